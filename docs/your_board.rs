//! Stands in for a board's HAL, so that `cargo test` can run the manual's examples. Its buses lead nowhere.

use core::convert::Infallible;
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_hal::{delay::DelayNs, digital, i2c, spi};

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../demos/README.md")]
    mod demos {}
    #[doc = include_str!("getting-started.md")]
    mod getting_started {}
    #[doc = include_str!("styles.md")]
    mod styles {}
    #[doc = include_str!("models.md")]
    mod models {}
    #[doc = include_str!("buffers.md")]
    mod buffers {}
    #[doc = include_str!("conventions.md")]
    mod conventions {}
}

const SCREEN: Size = Size::new(240, 240);

pub fn display() -> impl DrawTarget<Color = Rgb565, Error = Infallible> {
    SimulatorDisplay::new(SCREEN)
}

pub fn i2c() -> impl i2c::I2c {
    Unwired
}

pub fn spi() -> impl spi::SpiDevice {
    Unwired
}

pub fn output_pin() -> impl digital::OutputPin {
    Unwired
}

pub fn delay() -> impl DelayNs {
    Unwired
}

/// # Panics
/// If the bytes do not fill the window, or the window leaves the screen.
pub fn start_dma(window: Rectangle, bytes: &[u8]) {
    assert_eq!(bytes.len() as u32, 2 * window.size.width * window.size.height);
    assert_eq!(window.intersection(&Rectangle::new(Point::zero(), SCREEN)), window);
}

pub fn wait_for_dma() {}

struct Unwired;

impl i2c::ErrorType for Unwired {
    type Error = Infallible;
}

impl i2c::I2c for Unwired {
    fn transaction(&mut self, _: u8, _: &mut [i2c::Operation<'_>]) -> Result<(), Infallible> {
        Ok(())
    }
}

impl spi::ErrorType for Unwired {
    type Error = Infallible;
}

impl spi::SpiDevice for Unwired {
    fn transaction(&mut self, _: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        Ok(())
    }
}

impl digital::ErrorType for Unwired {
    type Error = Infallible;
}

impl digital::OutputPin for Unwired {
    fn set_low(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl DelayNs for Unwired {
    fn delay_ns(&mut self, _: u32) {}
}
