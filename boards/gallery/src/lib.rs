//! The program that every board runs: the demos, worked by buttons.
#![no_std]
#![warn(missing_docs)]

mod launch;
mod tour;

pub use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
pub use launch::Launch;
pub use mote3d_demos::{Exhibit, Model, NAMES};
pub use tour::Tour;

use mote3d_boards::Family;

/// The demos of a board that has no room for them all.
pub const fn few<C: Family>() -> [Exhibit<C>; 4] {
    [Exhibit::CUBE, Exhibit::MOVE, Exhibit::ORTHO, Exhibit::CUBES]
}
