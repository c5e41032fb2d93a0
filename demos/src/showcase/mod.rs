//! Demos of what people build: a model viewer, an instrument, a plot, a toy, a game and a panel check.

pub mod attitude;
pub mod model;
pub mod plot;
pub mod puzzle;
pub mod testcard;
pub mod voxels;
