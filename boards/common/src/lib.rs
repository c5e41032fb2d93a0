//! The panels and boards that mote3d supports.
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
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod board;
mod named;
mod panel;
mod style;

pub use board::Board;
pub use named::UnknownName;
pub use panel::{Controller, Panel, Rotation};
pub use style::StyleName;
