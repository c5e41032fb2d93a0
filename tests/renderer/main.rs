//! The library, through its public API, against a double-precision reference and against stated facts.

mod reference;
mod support;

mod changes;
mod coverage;
mod faults;
mod geometry;
mod hidden_lines;
mod limits;
mod meshes;
mod properties;
mod sorting;
mod strips;
mod styles;
