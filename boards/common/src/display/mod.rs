//! Gets strips onto a panel: only what changed, and everything again after a fault.

mod mpu6050;
mod script;
mod ssd1306;
mod st7789;
mod wires;

pub(crate) use mpu6050::Motion;
pub use wires::Wires;

use crate::{Bus, Setup, Signal, frames::TICKS_PER_SECOND};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use embedded_hal::digital::OutputPin;
use embedded_hal_async::{delay::DelayNs, i2c::I2c, spi::SpiBus};
use mote3d::{Changes, PageCopy, PanelColor, Strip};
use mpu6050::Mpu6050;
use script::Script;
use wires::{BusError, Payload};

/// An OLED whose picture has stood this long is dimmed.
const DIM_AFTER: u32 = 5 * 60 * TICKS_PER_SECOND;
/// An OLED lights this long after Display On.
const LIGHTING_MS: u32 = 100;
/// What it costs on I2C to start a new run of bytes.
const SEEK_BYTES: u32 = 7;

// SPI cannot tell that a panel was unplugged. So while the picture moves, the panel is set up and drawn again, a step
// at a time: wake, configure, a share of the strips in each further step, switch on.
/// Long enough for an LCD to wake between two steps.
const TICKS_PER_STEP: u32 = 9;
const REDRAW_STEPS: u32 = 10;
const STEPS: u32 = REDRAW_STEPS + 3;

/// The colour of a family of panels: `BinaryColor` for the OLEDs and `Rgb565` for the LCDs.
pub trait Family: PanelColor + Send + sealed::Family {}
impl Family for BinaryColor {}
impl Family for Rgb565 {}

pub(crate) mod sealed {
    use super::*;

    /// A strip, with the record of what its panel shows.
    pub enum Update<'a, 's> {
        Oled(&'a Strip<'s, BinaryColor>, &'a mut PageCopy),
        Lcd(&'a mut Strip<'s, Rgb565>, &'a mut Changes<320>),
    }

    pub trait Family: Sized {
        const IS_OLED: bool;
        type Record: Default + Send;
        fn forget(record: &mut Self::Record);
        fn update<'a, 's>(strip: &'a mut Strip<'s, Self>, record: &'a mut Self::Record) -> Update<'a, 's>;
    }

    impl Family for BinaryColor {
        const IS_OLED: bool = true;
        type Record = PageCopy;

        fn forget(record: &mut PageCopy) {
            record.forget();
        }

        fn update<'a, 's>(strip: &'a mut Strip<'s, Self>, record: &'a mut PageCopy) -> Update<'a, 's> {
            Update::Oled(strip, record)
        }
    }

    impl Family for Rgb565 {
        const IS_OLED: bool = false;
        type Record = Changes<320>;

        fn forget(record: &mut Changes<320>) {
            record.forget();
        }

        fn update<'a, 's>(strip: &'a mut Strip<'s, Self>, record: &'a mut Changes<320>) -> Update<'a, 's> {
            Update::Lcd(strip, record)
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Not set up, or a transfer has failed since.
    Lost,
    /// Set up, and waiting for a whole frame before it is switched on.
    Dark,
    On,
    Dimmed,
}

/// A panel on its wires, and an MPU-6050 if there is one.
pub(crate) struct Display<'a, C: Family, I, S, P, D> {
    setup: &'a Setup,
    wires: &'a mut Wires<I, S, P>,
    delay: D,
    record: C::Record,
    sensor: Mpu6050,
    state: State,
    led: bool,
    /// Whether this frame differs from the last.
    has_changed: bool,
    changed_at: u32,
    step: u32,
    stepped_at: u32,
    steps_left: u32,
    /// Whether this frame carries the step's share of the picture.
    is_redrawing: bool,
}

impl<'a, C: Family, I: I2c, S: SpiBus, P: OutputPin, D: DelayNs> Display<'a, C, I, S, P, D> {
    pub fn new(setup: &'a Setup, wires: &'a mut Wires<I, S, P>, delay: D) -> Self {
        let (record, sensor, led, has_changed, is_redrawing) = Default::default();
        let (changed_at, step, stepped_at, steps_left) = Default::default();
        let state = State::Lost;
        Self {
            setup,
            wires,
            delay,
            record,
            sensor,
            state,
            led,
            has_changed,
            changed_at,
            step,
            stepped_at,
            steps_left,
            is_redrawing,
        }
    }

    /// Sets the panel up if it needs that. While it does not answer, each call takes a while and toggles the LED.
    pub async fn begin_frame(&mut self) {
        if self.state != State::Lost {
            return;
        }
        if self.start().await.is_ok() {
            C::forget(&mut self.record);
            (self.state, self.led) = (State::Dark, false);
        } else {
            self.wires.try_other_address();
            self.led = !self.led;
        }
        self.wires.set(Signal::Led, self.led != self.setup.board.led_is_active_low());
    }

    async fn start(&mut self) -> Result<(), BusError> {
        // A software reset is lost until the controller has come out of its power-on reset.
        let has_reset_pin = self.wires.set(Signal::Rst, false);
        self.delay.delay_ms(10).await;
        self.wires.set(Signal::Rst, true);
        if !C::IS_OLED {
            let reset = if has_reset_pin { Script::default() } else { st7789::reset() };
            for script in [reset, st7789::wake()] {
                self.run(script).await?;
                self.delay.delay_ms(self.setup.start_delay_ms.into()).await;
            }
        } else {
            self.delay.delay_ms(self.setup.start_delay_ms.into()).await;
        }
        self.run(self.configuration()).await
    }

    fn configuration(&self) -> Script {
        if C::IS_OLED { ssd1306::configure(self.setup) } else { st7789::configure(self.setup) }
    }

    fn switch_on() -> Script {
        if C::IS_OLED { ssd1306::switch_on() } else { st7789::switch_on() }
    }

    async fn run(&mut self, script: Script) -> Result<(), BusError> {
        send::<C, _, _, _>(self.wires, script, &[]).await
    }

    /// Sends what the panel lacks of a frame's strip number `index`. `is_still` promises that nothing has changed.
    pub async fn send_strip(&mut self, strip: &mut Strip<'_, C>, index: u32, is_still: bool) {
        if self.state != State::Lost && self.try_send_strip(strip, index, is_still).await.is_err() {
            self.state = State::Lost;
        }
    }

    async fn try_send_strip(&mut self, strip: &mut Strip<'_, C>, index: u32, is_still: bool) -> Result<(), BusError> {
        let (setup, whole) = (self.setup, strip.bounding_box());
        let is_due = |index: u32| self.is_redrawing && index % REDRAW_STEPS == self.step - 2;
        match C::update(strip, &mut self.record) {
            sealed::Update::Lcd(strip, changes) if !C::IS_OLED => {
                let changed = changes.update(strip);
                self.has_changed |= !is_still;
                if is_still && self.state != State::Dark && !is_due(index) {
                    return Ok(());
                }
                strip.crop(if is_due(index) { &whole } else { &changed });
                if !strip.bytes().is_empty() {
                    send::<C, _, _, _>(self.wires, st7789::window(setup, &strip.bounding_box()), strip.bytes()).await?;
                }
            }
            sealed::Update::Oled(strip, copy) if C::IS_OLED => {
                let mut pages = ssd1306::ChangedPages::new(setup, copy.update(strip, SEEK_BYTES as usize));
                self.has_changed |= pages.any();
                (0..8).filter(|&page| is_due(page)).for_each(|page| pages.add_page(page as usize));
                let mut bytes = [0; 128];
                while let Some((seek, run)) = pages.next_run(strip.bytes(), SEEK_BYTES, &mut bytes) {
                    send::<C, _, _, _>(self.wires, seek, run).await?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Returns whether the panel now shows the frame.
    pub async fn end_frame(&mut self, tick: u32) -> bool {
        if self.state == State::Lost {
            return false;
        }
        let (script, pause_ms) = self.upkeep(tick);
        if self.run(script).await.is_err() {
            self.state = State::Lost;
            return false;
        }
        if pause_ms > 0 {
            self.delay.delay_ms(pause_ms).await;
        }
        self.wires.set(Signal::Bl, true);
        true
    }

    /// What the panel needs between two frames, and for how many milliseconds it must then be left alone.
    fn upkeep(&mut self, tick: u32) -> (Script, u32) {
        let has_changed = core::mem::take(&mut self.has_changed);
        self.is_redrawing = false;
        if self.state == State::Dark {
            (self.state, self.changed_at, self.stepped_at) = (State::On, tick, tick);
            return (Self::switch_on(), if C::IS_OLED { LIGHTING_MS } else { 0 });
        }
        if has_changed {
            // A panel that was plugged in during one round of steps is only right after the next.
            (self.changed_at, self.steps_left) = (tick, 2 * STEPS);
        }
        if C::IS_OLED && (has_changed || tick.wrapping_sub(self.changed_at) >= DIM_AFTER) {
            let before = core::mem::replace(&mut self.state, if has_changed { State::On } else { State::Dimmed });
            if self.state != before {
                return (ssd1306::contrast(self.state == State::Dimmed), 0);
            }
        }
        if self.setup.bus == Bus::I2c {
            // A frame that sends nothing must still find out whether the panel is there.
            return (if has_changed { Script::default() } else { ssd1306::ping() }, 0);
        }
        if self.steps_left == 0 || tick.wrapping_sub(self.stepped_at) < TICKS_PER_STEP {
            return (Script::default(), 0);
        }
        (self.step, self.stepped_at, self.steps_left) = ((self.step + 1) % STEPS, tick, self.steps_left - 1);
        self.is_redrawing = (2..2 + REDRAW_STEPS).contains(&self.step);
        match self.step {
            0 if !C::IS_OLED => (st7789::wake(), st7789::DEAF_MS),
            1 => (self.configuration(), 0),
            step if step == STEPS - 1 => (Self::switch_on(), 0),
            _ => (Script::default(), 0),
        }
    }

    /// Reads the MPU-6050, if one answers.
    pub async fn sense(&mut self) -> Option<Motion> {
        self.sensor.read(self.wires.i2c.as_mut()?).await
    }
}

/// Sends commands, then pixels.
async fn send<C: Family, I: I2c, S: SpiBus, P: OutputPin>(
    wires: &mut Wires<I, S, P>,
    script: Script,
    pixels: &[u8],
) -> Result<(), BusError> {
    for (payload, bytes) in script.transfers(C::IS_OLED).chain([(Payload::Data, pixels)]) {
        wires.send(payload, bytes).await?;
    }
    Ok(())
}
