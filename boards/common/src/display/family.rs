//! What differs between the OLEDs and the LCDs. A firmware links only the family that it names.

use super::{script::Script, wires::BusError, wires::Wires};
use crate::Setup;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_hal::digital::OutputPin;
use embedded_hal_async::{i2c::I2c, spi::SpiBus};
use mote3d::{PanelColor, Strip};

/// The colour of a family of panels: `BinaryColor` for the OLEDs and `Rgb565` for the LCDs.
pub trait Family: PanelColor + Send + Driver {}
impl Family for BinaryColor {}
impl Family for Rgb565 {}

/// Of the picture's strips or pages, every this-manyth is in one share.
pub const SHARES: u32 = 10;

/// What is known about a strip before it is compared with the panel.
#[derive(Clone, Copy)]
pub struct Hint {
    /// Its place in the frame.
    pub index: u32,
    /// The scene is the one that the panel shows.
    pub is_still: bool,
    /// The share of the picture that must be sent even if it has not changed.
    pub due_share: Option<u32>,
}

#[allow(async_fn_in_trait)]
pub trait Driver: Sized {
    const IS_OLED: bool;
    /// What the panel shows.
    type Record: Default + Send;

    fn forget(record: &mut Self::Record);

    /// Everything before Display On. Sending it again changes nothing.
    fn configure(setup: &Setup) -> Script;

    fn switch_on() -> Script;

    /// Sends commands, then pixels.
    async fn send(
        wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
        script: &Script,
        pixels: &[u8],
    ) -> Result<(), BusError>;

    /// Sends what the panel lacks of a strip, and returns whether the picture has changed.
    async fn send_strip(
        setup: &Setup,
        wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
        record: &mut Self::Record,
        strip: &mut Strip<'_, Self>,
        hint: Hint,
    ) -> Result<bool, BusError>;
}
