//! The frame loop.

mod blocking;
mod pipeline;
mod queue;

pub use blocking::run_blocking;
pub use pipeline::{Pipeline, Plan, Scratch};

use crate::{Family, Signal, TICKS_PER_SECOND, display::Motion};
use dcmimu::DCMIMU;
use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, mutex::Mutex};
use mote3d::{Angle, Quat, Scene, Snapshot};

/// What the firmware draws. With two cores, each draws from a clone of its own.
pub trait Show<C: Family>: Clone + Send + Sync {
    /// Whether it ever reads an MPU-6050. If not, that code is left out.
    const HAS_SENSOR: bool = false;

    /// Moves on to a tick. A slow board skips ticks, so work motion out from the tick and not from the number of calls.
    fn advance(&mut self, tick: u32, input: &Input);

    /// Calls `draw` once, with the scene. Text goes in as [`mote3d::Label`]s. If the scene is the same as the last one,
    /// nothing is sent.
    fn scene(&self, draw: &mut dyn FnMut(&Scene<'_, C>));

    /// Whether to read the MPU-6050 into [`Input::orientation`] now.
    fn wants_orientation(&self) -> bool {
        Self::HAS_SENSOR
    }

    /// Whether ticks follow the clock. If not, frames come as fast as they can, a tick apart, which measures speed.
    fn is_paced(&self) -> bool {
        true
    }
}

/// The buttons and the motion sensor at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    held: u32,
    /// The sensor's orientation in its own axes, with z up when level; [`mote3d::SensorAxes::rotation`] converts it.
    /// `None` unless a sensor answers and the show [wants it](Show::wants_orientation).
    pub orientation: Option<Quat>,
}

impl Input {
    /// Asks `is_held` about each of [`Signal::BUTTONS`].
    pub fn from_buttons(mut is_held: impl FnMut(Signal) -> bool) -> Self {
        let held = Signal::BUTTONS.iter().fold(0, |held, &button| held | u32::from(is_held(button)) << button as u8);
        Self { held, orientation: None }
    }

    /// Whether a button is down.
    pub fn is_held(&self, button: Signal) -> bool {
        self.held >> button as u8 & 1 != 0
    }
}

/// Turns a board's microseconds into ticks.
#[derive(Clone, Copy)]
pub struct Clock {
    micros: fn() -> u64,
    start: u64,
}

impl Clock {
    /// Tick 0 is now.
    pub fn start(micros: fn() -> u64) -> Self {
        Self { micros, start: micros() }
    }

    fn ticks(&self) -> u64 {
        ((self.micros)() - self.start) * u64::from(TICKS_PER_SECOND) / 1_000_000
    }

    /// The board's microseconds at which the next tick begins.
    pub fn next_tick_at(&self) -> u64 {
        self.start + ((self.ticks() + 1) * 1_000_000).div_ceil(TICKS_PER_SECOND.into())
    }
}

/// A show with its clock and inputs, which the cores take turns to move on.
///
/// `SNAPSHOT` is the size of the [`Snapshot`] that finds out when the scene stands still.
pub struct Director<S, B, const SNAPSHOT: usize>(Mutex<CriticalSectionRawMutex, Directed<S, B, SNAPSHOT>>);

impl<S, B: FnMut(Signal) -> bool, const SNAPSHOT: usize> Director<S, B, SNAPSHOT> {
    /// `is_held` says whether a button is down.
    pub fn new(show: S, clock: Clock, is_held: B) -> Self {
        Self(Mutex::new(Directed { show, is_held, clock, tick: u32::MAX, fusion: None, snapshot: Snapshot::new() }))
    }
}

struct Directed<S, B, const SNAPSHOT: usize> {
    show: S,
    is_held: B,
    clock: Clock,
    /// The tick of the latest frame.
    tick: u32,
    fusion: Option<DCMIMU>,
    snapshot: Snapshot<SNAPSHOT>,
}

impl<S, B: FnMut(Signal) -> bool, const SNAPSHOT: usize> Directed<S, B, SNAPSHOT> {
    fn advance<C: Family>(&mut self, tick: u32, motion: Option<Motion>)
    where
        S: Show<C>,
    {
        let ticks = tick.wrapping_sub(core::mem::replace(&mut self.tick, tick)).min(TICKS_PER_SECOND);
        let orientation = motion.filter(|_| S::HAS_SENSOR && self.show.wants_orientation()).map(|motion| {
            let seconds = ticks as f32 / TICKS_PER_SECOND as f32;
            let fusion = self.fusion.get_or_insert_with(DCMIMU::new);
            let (angles, _) = fusion.update(motion.spin().into(), motion.acceleration().into(), seconds);
            let [roll, pitch, yaw] = [angles.roll, angles.pitch, angles.yaw].map(Angle::from_radians);
            Quat::from_rotation_z(yaw) * Quat::from_rotation_y(pitch) * Quat::from_rotation_x(roll)
        });
        self.show.advance(tick, &Input { orientation, ..Input::from_buttons(&mut self.is_held) });
    }
}
