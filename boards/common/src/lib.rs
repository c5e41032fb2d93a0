//! The panels and boards that mote3d supports, and a frame loop that drives them.
//!
//! A [`Setup`] says what is wired where. With the `drivers` feature, a `Show` says what to draw, and a `Pipeline`
//! draws it on one or two cores while a blocking or DMA bus sends what changed.
//!
//! ```
//! use mote3d_boards::{Panel, Rotation};
//!
//! let panel: Panel = "st7789-240x135".parse()?;
//! assert_eq!(panel.size(), (240, 135));
//! assert_eq!(panel.rotated_size(Rotation::Deg90), (135, 240));
//! # Ok::<(), mote3d_boards::UnknownName>(())
//! ```
#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod board;
#[cfg(feature = "drivers")]
mod display;
#[cfg(feature = "drivers")]
mod frames;
mod named;
mod panel;
mod preset;
mod setup;
mod style;
mod wiring;

pub use board::Board;
#[cfg(feature = "drivers")]
pub use display::{Family, Wires};
#[cfg(feature = "drivers")]
pub use frames::{Clock, Director, Input, Pipeline, Plan, Scratch, Show, run_blocking};
pub use named::UnknownName;
pub use panel::{Controller, Panel, Rotation};
pub use preset::Preset;
pub use setup::Setup;
pub use style::StyleName;
pub use wiring::{Bus, Pins, Signal, WiringError};

/// Time is counted in whole ticks, and at most one frame is drawn for each. A slow board skips ticks.
pub const TICKS_PER_SECOND: u32 = 60;
