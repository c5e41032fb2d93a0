//! Runs Arm firmware without hardware: whole boards with a panel wired to them ([`Machine`]), or one core with a
//! cycle counter ([`cycles`]).
//!
//! Bus time comes from the divider registers that the firmware wrote, and CPU time from instruction costs. Flash
//! cache misses, bus contention and signal rise times are not modelled, so speeds are optimistic.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bluepill;
mod circuit;
mod cpu;
pub mod cycles;
mod machine;
mod memory;
mod pico;

pub use circuit::{Circuit, Picture, Traffic};
pub use machine::{Machine, Program, Shown};

/// Picoseconds since power-on.
type Time = u64;

const MICROSECOND: Time = 1_000_000;
const MILLISECOND: Time = 1000 * MICROSECOND;
const SECOND: Time = 1000 * MILLISECOND;
