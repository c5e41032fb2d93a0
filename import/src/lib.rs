//! Turns STL, OBJ, PLY, glTF and 3MF files into meshes that [`mote3d`] draws in place from flash.
//!
//! A model may be in any unit, position and size. It is centred, stood upright, repaired, and simplified to suit the
//! board and the panel. Call [`build`] from a build script, or [`import`] from a program:
//!
//! ```no_run
//! use mote3d_import::{Options, Panel, import};
//!
//! let gear = import("gear.stl", &Options { panel: Panel::Ssd1306, ..Options::default() })?;
//! print!("{}", gear.report);
//! gear.save("gear.m3d")?;
//! # Ok::<(), mote3d_import::Error>(())
//! ```
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod error;
mod import;
mod info;
mod limits;
mod model;
mod options;
mod plan;
mod prepare;
mod read;
mod report;
mod write;

pub use error::Error;
pub use import::{Imported, Stage, build, import};
pub use info::Info;
pub use model::Model;
pub use mote3d_boards::{Board, Panel, StyleName};
pub use options::{Options, Up};
pub use report::{Changes, Report};
