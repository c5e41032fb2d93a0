//! Demos of what people build: a model viewer, an instrument, a plot, a toy, a game and a panel check.

pub mod model;
