//! The demos of [`mote3d`], and a [`Gallery`] that runs them in the simulator and on every board.
//!
//! Each demo is one short file that uses only the renderer's public API, so it can be copied into your own program.
//!
//! ```
//! # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565, prelude::*};
//! use mote3d::Renderer;
//! use mote3d_demos::{Exhibit, Gallery};
//!
//! # let mut display = MockDisplay::<Rgb565>::new();
//! let mut renderer = Renderer::new();
//! let demos = [Exhibit::CUBE, Exhibit::BALL];
//! let mut gallery = Gallery::new(&demos, display.size());
//! gallery.advance_to(90); // a second and a half
//! gallery.show(|scene| renderer.draw(scene, &mut display))?;
//! # Ok::<(), core::convert::Infallible>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod classic;
mod demo;
mod exhibit;
mod gallery;
mod showcase;
mod text;

pub use demo::Input;
pub use exhibit::{Exhibit, NAMES};
pub use gallery::Gallery;
pub use mote3d_boards::TICKS_PER_SECOND;
pub use showcase::model::Model;
