//! The frame loop on one core, with a bus that blocks.

use super::{Clock, Director, Pipeline, Plan, Show};
use crate::{Family, Setup, Signal, Wires};
use core::task::{Context, Waker};
use embedded_hal::digital::OutputPin;
use embedded_hal_async::{delay::DelayNs, i2c::I2c, spi::SpiBus};

/// Draws a strip, sends it, and so on for ever. `micros` is the board's clock and `is_held` reads a button;
/// [`Plan`] explains `strip_pixels` and `memory`, and [`Director`] explains `SNAPSHOT`.
pub fn run_blocking<C: Family, S: Show<C>, const SNAPSHOT: usize>(
    setup: &Setup,
    wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
    (strip_pixels, memory): (u32, &mut [u32]),
    micros: fn() -> u64,
    is_held: impl FnMut(Signal) -> bool,
    show: S,
) -> ! {
    let (pipeline, [scratch]) = Pipeline::<C, 1>::new(setup, Plan { strip_pixels, wake_cores: || () }, memory);
    let mut sender = core::pin::pin!(pipeline.send::<S>(wires, Spin(micros)));
    let director = Director::<_, _, SNAPSHOT>::new(show, Clock::start(micros), is_held);
    pipeline.draw(&director, scratch, &mut || _ = sender.as_mut().poll(&mut Context::from_waker(Waker::noop())))
}

struct Spin(fn() -> u64);

impl DelayNs for Spin {
    async fn delay_ns(&mut self, ns: u32) {
        let end = self.0() + u64::from(ns.div_ceil(1000));
        while self.0() <= end {}
    }
}
