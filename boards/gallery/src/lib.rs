//! The program that every board runs: the demos, worked by buttons.
#![no_std]
#![warn(missing_docs)]

mod launch;
mod tour;

pub use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
pub use launch::Launch;
pub use mote3d_demos::{Exhibit, Model};
pub use tour::Tour;
