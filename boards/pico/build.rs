//! Gives the linker the memory map of the target's chip.

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let map = if env::var("CARGO_CFG_TARGET_ABI")? == "eabihf" { "rp2350.x" } else { "rp2040.x" };
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::copy(map, out.join("memory.x"))?;
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rerun-if-changed={map}");
    Ok(())
}
