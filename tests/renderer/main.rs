//! The library, through its public API, against a double-precision reference and against stated facts.

mod reference;
mod support;

mod strips;
mod styles;
