//! `cargo xtask pictures`: everything in `docs/images`. Apart from the chart, the renderer draws them, from our
//! own models.

mod chart;
mod demos;
mod sheet;
mod styles;

use crate::shell;
use anyhow::{Context, Result};
use std::fs;

pub fn run() -> Result<()> {
    let mut files = vec![("turning.gif".into(), demos::turning()?), ("gallery.png".into(), demos::gallery().png()?)];
    for (name, sheet) in styles::swatches() {
        files.push((format!("styles/{name}.png"), sheet.png()?));
    }
    let figures = fs::read_to_string(shell::root().join("docs/performance.md"))?;
    files.push(("speed.svg".into(), chart::svg(&figures)?));
    let folder = shell::root().join("docs/images");
    fs::create_dir_all(folder.join("styles"))?;
    for (name, bytes) in &files {
        fs::write(folder.join(name), bytes).with_context(|| format!("writing {name} in {folder:?}"))?;
    }
    let bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    println!("Wrote {} pictures, {bytes} bytes, in {folder:?}", files.len());
    Ok(())
}
