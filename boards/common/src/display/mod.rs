//! Gets strips onto a panel: only what changed, and everything again after a fault.

mod family;
mod mpu6050;
mod script;
mod ssd1306;
mod st7789;
mod wires;

pub use family::Family;
pub(crate) use mpu6050::Motion;
pub use wires::Wires;

use crate::{Bus, Setup, Signal, TICKS_PER_SECOND};
use embedded_hal::digital::OutputPin;
use embedded_hal_async::{delay::DelayNs, i2c::I2c, spi::SpiBus};
use family::{Hint, SHARES};
use mote3d::Strip;
use mpu6050::Mpu6050;
use script::Script;
use wires::BusError;

/// An OLED whose picture has stood this long is dimmed.
const DIM_AFTER: u32 = 5 * 60 * TICKS_PER_SECOND;
/// An OLED lights this long after Display On.
const LIGHTING_MS: u16 = 100;
/// A panel that has just got power ignores a shorter reset.
const RESET_MS: u16 = 10;

// SPI cannot tell that a panel was unplugged. So while the picture moves, the panel is set up and drawn again, a step
// at a time: wake, configure, a share of the strips in each further step, switch on.
/// Long enough for an LCD to wake between two steps.
const TICKS_PER_STEP: u32 = 9;
const STEPS: u32 = SHARES + 3;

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
    /// The share of the picture that this frame carries for the step.
    due_share: Option<u32>,
}

impl<'a, C: Family, I: I2c, S: SpiBus, P: OutputPin, D: DelayNs> Display<'a, C, I, S, P, D> {
    pub fn new(setup: &'a Setup, wires: &'a mut Wires<I, S, P>, delay: D) -> Self {
        let (record, sensor, led, has_changed, due_share) = Default::default();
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
            due_share,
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
        let (has_reset_pin, pause_ms) = (self.wires.set(Signal::Rst, false), self.setup.start_delay_ms);
        // One `await` for all stages, since each costs a hundred bytes of flash.
        for stage in 0..4 {
            let (script, pause_ms) = match stage {
                0 => (Script::default(), RESET_MS),
                1 if C::IS_OLED || has_reset_pin => (Script::default(), pause_ms),
                1 => (st7789::reset(), pause_ms),
                2 if C::IS_OLED => continue,
                2 => (st7789::wake(), pause_ms),
                _ => (C::configure(self.setup), 0),
            };
            self.run(&script, pause_ms).await?;
            self.wires.set(Signal::Rst, true);
        }
        Ok(())
    }

    /// Sends commands, and then leaves the panel alone for a while.
    async fn run(&mut self, script: &Script, pause_ms: u16) -> Result<(), BusError> {
        C::send(self.wires, script, &[]).await?;
        if pause_ms > 0 {
            self.delay.delay_ms(pause_ms.into()).await;
        }
        Ok(())
    }

    /// Sends what the panel lacks of a frame's strip number `index`. `is_still` promises that nothing has changed.
    pub async fn send_strip(&mut self, strip: &mut Strip<'_, C>, index: u32, is_still: bool) {
        if self.state != State::Lost {
            let hint = Hint { index, is_still: is_still && self.state != State::Dark, due_share: self.due_share };
            match C::send_strip(self.setup, self.wires, &mut self.record, strip, hint).await {
                Ok(has_changed) => self.has_changed |= has_changed,
                Err(BusError) => self.state = State::Lost,
            }
        }
    }

    /// Returns whether the panel now shows the frame.
    pub async fn end_frame(&mut self, tick: u32) -> bool {
        if self.state == State::Lost {
            return false;
        }
        let (script, pause_ms) = self.upkeep(tick);
        if self.run(&script, pause_ms).await.is_err() {
            self.state = State::Lost;
            return false;
        }
        self.wires.set(Signal::Bl, true);
        true
    }

    /// What the panel needs between two frames, and for how many milliseconds it must then be left alone.
    fn upkeep(&mut self, tick: u32) -> (Script, u16) {
        let has_changed = core::mem::take(&mut self.has_changed);
        self.due_share = None;
        if self.state == State::Dark {
            (self.state, self.changed_at, self.stepped_at) = (State::On, tick, tick);
            return (C::switch_on(), if C::IS_OLED { LIGHTING_MS } else { 0 });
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
        if C::IS_OLED && self.setup.bus == Bus::I2c {
            // A frame that sends nothing must still find out whether the panel is there.
            return (if has_changed { Script::default() } else { ssd1306::ping() }, 0);
        }
        if self.steps_left == 0 || tick.wrapping_sub(self.stepped_at) < TICKS_PER_STEP {
            return (Script::default(), 0);
        }
        (self.step, self.stepped_at, self.steps_left) = ((self.step + 1) % STEPS, tick, self.steps_left - 1);
        self.due_share = self.step.checked_sub(2).filter(|&share| share < SHARES);
        match self.step {
            0 if !C::IS_OLED => (st7789::wake(), st7789::DEAF_MS),
            1 => (C::configure(self.setup), 0),
            step if step == STEPS - 1 => (C::switch_on(), 0),
            _ => (Script::default(), 0),
        }
    }

    /// Reads the MPU-6050, if one answers.
    pub async fn sense(&mut self) -> Option<Motion> {
        self.sensor.read(self.wires.i2c.as_mut()?).await
    }
}
