//! Runs Arm firmware without hardware.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cpu;
pub mod cycles;
