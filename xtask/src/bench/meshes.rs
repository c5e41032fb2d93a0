//! The benchmark's meshes, which come through the importer as a user's would.

use anyhow::Result;
use mote3d::{Mesh, Vec3};
use mote3d_import::{Model, Options, StyleName};
use std::{
    f64::consts::{PI, TAU},
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

pub fn folder() -> PathBuf {
    crate::shell::root().join("target/bench/meshes")
}

pub fn write(model: &Path) -> Result<()> {
    use StyleName::*;
    fs::create_dir_all(folder())?;
    let model = Model::read(model)?;
    for style in [Wire, Flat, Smooth, HiddenLine, Outline] {
        let options = Options { styles: vec![style], all_edges: style == Wire, ..Options::default() };
        save(&model, &options, &style.to_string())?;
    }

    let path = folder().join("cube.obj");
    fs::write(&path, cube()?)?;
    save(&Model::read(path)?, &Options { styles: vec![Flat], ..Options::default() }, "flat-cube")?;

    let path = folder().join("rock.obj");
    fs::write(&path, rock()?)?;
    let rock = Model::read(path)?;
    for triangles in [100, 1_000, 10_000] {
        let styles = vec![Smooth, Flat, Wire, HiddenLine, Outline];
        save(
            &rock,
            &Options { styles, triangles: Some(triangles), ..Options::default() },
            &format!("rock-{triangles}"),
        )?;
    }
    Ok(())
}

/// Leaves an unchanged file alone, so that nothing is built again for it.
fn save(model: &Model, options: &Options, name: &str) -> Result<()> {
    let (imported, path) = (model.import(options, |_| {})?, folder().join(name).with_extension("m3d"));
    if fs::read(&path).ok().as_ref() != Some(&imported.bytes) {
        imported.save(path)?;
    }
    Ok(())
}

/// The built-in cube, as an OBJ file.
fn cube() -> Result<String> {
    let mut obj = String::new();
    for Vec3 { x, y, z } in Mesh::CUBE.positions().iter().map(|position| position.to_vec3()) {
        writeln!(obj, "v {x} {y} {z}")?;
    }
    for [a, b, c] in Mesh::CUBE.triangles() {
        writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    Ok(obj)
}

/// A lumpy ball of about 14,000 triangles, as an OBJ file.
fn rock() -> Result<String> {
    const ROWS: usize = 60;
    const COLUMNS: usize = 120;
    let mut obj = String::new();
    for (row, column) in (0..=ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
        let (down, round) = (PI * row as f64 / ROWS as f64, TAU * column as f64 / COLUMNS as f64);
        let [x, y, z] = [down.sin() * round.sin(), down.cos(), down.sin() * round.cos()];
        let radius = 1.0 + 0.2 * (4.0 * x + 1.0).sin() * (5.0 * y).cos() + 0.1 * (6.0 * z + 2.0 * x).sin();
        writeln!(obj, "v {:.5} {:.5} {:.5}", radius * x, radius * y, radius * z)?;
        if row > 0 {
            let index = |row: usize, column: usize| row * COLUMNS + column % COLUMNS + 1;
            let corners = [(row - 1, column), (row, column), (row, column + 1), (row - 1, column + 1)];
            let [a, b, c, d] = corners.map(|(row, column)| index(row, column));
            writeln!(obj, "f {a} {b} {c} {d}")?;
        }
    }
    // A face may only name vertices that stand before it.
    let (vertices, faces): (Vec<&str>, Vec<&str>) = obj.lines().partition(|line| line.starts_with('v'));
    Ok([vertices, faces].concat().join("\n"))
}
