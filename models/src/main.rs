//! Writes the sample models: `cargo run -p mote3d-models`.

mod knot;
mod shape;

use anyhow::Result;
use std::{fs, path::Path};

fn main() -> Result<()> {
    Ok(fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("knot.obj"), knot::knot().obj()?)?)
}
