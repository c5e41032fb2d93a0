//! Writes the sample models into `models/`, and imports them into `demos/meshes/`: `cargo run -p mote3d-models`.

mod aircraft;
mod gear;
mod knot;
mod planet;
mod shape;

use anyhow::Result;
use mote3d_import::{Options, StyleName, import};
use std::{fs, path::Path};

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    aircraft::aircraft().save_obj(folder, "aircraft")?;
    knot::knot().save_obj(folder, "knot")?;
    planet::planet().save_obj(folder, "planet")?;
    planet::map().save(folder.join(planet::MAP_FILE))?;
    fs::write(folder.join("gear.stl"), gear::gear().stl())?;

    use StyleName::*;
    let styles = vec![Textured, Smooth, Flat, Outline, HiddenLine, Wire];
    for file in ["aircraft.obj", "gear.stl", "knot.obj", "planet.obj"] {
        let mesh = import(folder.join(file), &Options { styles: styles.clone(), ..Options::default() })?;
        println!("{file}: {} triangles, {} bytes", mesh.report.triangles, mesh.bytes.len());
        mesh.save(folder.join("../demos/meshes").join(file).with_extension("m3d"))?;
    }
    Ok(())
}
