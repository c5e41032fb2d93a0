//! The buses and control pins that lead to a panel.

use crate::{Bus, Setup, Signal};
use embedded_hal::digital::OutputPin;
use embedded_hal_async::i2c::{I2c, Operation};
use embedded_hal_async::spi::SpiBus;

/// A transfer failed, or nothing answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusError;

/// What a byte means to the controller.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Payload {
    Command,
    Data,
}

/// A board's buses and output pins. A blocking bus serves through `embassy_embedded_hal::adapter::BlockingAsync`.
pub struct Wires<I, S, P> {
    pub(crate) i2c: Option<I>,
    spi: Option<S>,
    pub(crate) bus: Bus,
    oled_address: u8,
    /// In the order of [`Self::OUTPUTS`].
    outputs: [Option<P>; 5],
}

impl<I: I2c, S: SpiBus, P: OutputPin> Wires<I, S, P> {
    const OUTPUTS: &[Signal] = &[Signal::Dc, Signal::Cs, Signal::Rst, Signal::Bl, Signal::Led];

    /// Takes the buses, and asks `output` for each control pin that the setup names.
    /// SPI must be in mode 3, which modules without a CS pin need and the others accept.
    pub fn new(setup: &Setup, i2c: Option<I>, spi: Option<S>, mut output: impl FnMut(u8) -> P) -> Self {
        let outputs = core::array::from_fn(|index| setup.pins.get(Self::OUTPUTS[index]).map(&mut output));
        let mut wires = Self { i2c, spi, bus: setup.bus, oled_address: 0x3C, outputs };
        wires.set(Signal::Cs, true);
        wires.set(Signal::Bl, false);
        wires
    }

    /// Drives a pin, and returns whether it is wired.
    pub(crate) fn set(&mut self, signal: Signal, high: bool) -> bool {
        let pin = self.outputs.get_mut((signal as usize).wrapping_sub(Signal::Dc as usize));
        pin.and_then(Option::as_mut).is_some_and(|pin| pin.set_state(high.into()).is_ok())
    }

    /// An OLED answers at 0x3C or 0x3D.
    pub(crate) fn try_other_address(&mut self) {
        self.oled_address ^= 1;
    }

    pub(crate) async fn send_i2c(&mut self, payload: Payload, bytes: &[u8]) -> Result<(), BusError> {
        let (i2c, control) = (self.i2c.as_mut().ok_or(BusError)?, if payload == Payload::Data { 0x40 } else { 0x00 });
        let control = [control];
        let mut writes = [Operation::Write(&control), Operation::Write(bytes)];
        i2c.transaction(self.oled_address, &mut writes).await.or(Err(BusError))
    }

    pub(crate) async fn send_spi(&mut self, payload: Payload, bytes: &[u8]) -> Result<(), BusError> {
        self.set(Signal::Dc, payload == Payload::Data);
        self.set(Signal::Cs, false);
        let spi = self.spi.as_mut().ok_or(BusError)?;
        // The panel reads D/C and CS as the last bit leaves.
        let sent = spi.write(bytes).await.is_ok() && spi.flush().await.is_ok();
        self.set(Signal::Cs, true);
        if sent { Ok(()) } else { Err(BusError) }
    }
}
