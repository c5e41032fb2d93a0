//! Turns model files into meshes that mote3d draws from flash.

#![allow(dead_code)]
mod error;
mod limits;
mod model;
mod options;
mod read;

pub use error::Error;
pub use model::Model;
pub use options::Up;
