//! The frame loop.

mod blocking;
mod pipeline;
mod queue;

pub use blocking::run_blocking;
pub use pipeline::{Pipeline, Plan, Scratch};

use crate::{Family, Motion, Signal};
use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, mutex::Mutex};
use mote3d::{Scene, Strip};

/// Time is counted in whole ticks, and at most one frame is drawn for each.
pub const TICKS_PER_SECOND: u32 = 60;

/// What the firmware draws. With two cores, each draws from a clone of its own.
pub trait Show<C: Family>: Clone + Send + Sync {
    /// Moves on to a tick. A slow board skips ticks, so work motion out from the tick and not from the number of calls.
    ///
    /// Returns whether the picture may have changed. If not, nothing is sent; [`mote3d::Snapshot`] can tell.
    fn advance(&mut self, tick: u32, input: &Input) -> bool;

    /// Calls `draw` once, with the scene.
    fn scene(&self, draw: &mut dyn FnMut(&Scene<'_, C>));

    /// Draws on top of one strip of the scene.
    fn overlay(&self, _strip: &mut Strip<'_, C>) {}

    /// Whether to read an MPU-6050 into [`Input::motion`].
    fn wants_motion(&self) -> bool {
        false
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
    /// The latest reading, if a sensor answers and the show [wants it](Show::wants_motion).
    pub motion: Option<Motion>,
}

impl Input {
    /// Asks `is_held` about each of [`Signal::BUTTONS`].
    pub fn from_buttons(mut is_held: impl FnMut(Signal) -> bool) -> Self {
        let held = Signal::BUTTONS.iter().fold(0, |held, &button| held | u32::from(is_held(button)) << button as u8);
        Self { held, motion: None }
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

/// A show, its clock and its buttons, which the cores take turns to move on.
pub struct Director<S, B>(Mutex<CriticalSectionRawMutex, Directed<S, B>>);

struct Directed<S, B> {
    show: S,
    is_held: B,
    clock: Clock,
    /// The tick of the latest frame.
    tick: u32,
}

impl<S, B: FnMut(Signal) -> bool> Director<S, B> {
    /// `is_held` says whether a button is down.
    pub fn new(show: S, clock: Clock, is_held: B) -> Self {
        Self(Mutex::new(Directed { show, is_held, clock, tick: u32::MAX }))
    }
}
