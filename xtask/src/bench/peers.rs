//! `cargo xtask bench --peers`: the same scenes drawn by other renderers, in `bench/peers`.

use super::{
    meshes,
    programs::{self, Build},
};
use crate::shell;
use anyhow::{Context, Result, ensure};
use glam::Vec3;
use mote3d::Mesh;
use mote3d_emulator::cycles;
use std::{fs, process::Command};

const FRAMES: usize = 32;
/// How far a frame's count of drawn pixels may be from ours. Renderers round differently at edges.
const COVERAGE_TOLERANCE: f64 = 0.1;

const PLAIN: &str = "plain f32";
const TUNED: &str = "plain f32, tuned";
const GFX: &str = "embedded-3dgfx";
const ONE_BIT: &[&str] = &["cube-wire", "mesh-wire", "points"];

/// A renderer and its scenes.
type Part = (&'static str, &'static [&'static str]);

/// Each program, its features, and what it draws in order.
const PROGRAMS: [(&str, &str, &[Part]); 8] = [
    ("plain", "", &[(PLAIN, ONE_BIT), (PLAIN, &["cube-flat", "mesh-flat"]), (TUNED, ONE_BIT)]),
    ("3dgfx-cube-wire", "", &[(GFX, &["cube-wire"])]),
    ("3dgfx-mesh-wire", "", &[(GFX, &["mesh-wire"])]),
    ("3dgfx-points", "", &[(GFX, &["points"])]),
    ("3dgfx-cube-flat", "lighting", &[(GFX, &["cube-flat"])]),
    ("3dgfx-mesh-flat", "lighting", &[(GFX, &["mesh-flat"])]),
    ("3dgfx-mesh-smooth", "lighting", &[(GFX, &["mesh-smooth"])]),
    ("3dgfx-cube-textured", "textured", &[(GFX, &["cube-textured"])]),
];

fn cargo(subcommand: &str) -> Command {
    let mut command = programs::cargo(subcommand);
    command.current_dir(shell::root().join("bench/peers"));
    command
}

/// Needs the meshes in place.
pub fn lint() -> Result<()> {
    write_models()?;
    shell::run(cargo("fmt").arg("--check"))?;
    shell::run(cargo("clippy").args(["--quiet", "--locked", "--all-features", "--", "-D", "warnings"]))
}

/// Prints each renderer's cycles and drawn pixels as multiples of ours. Needs the meshes in place.
pub fn run() -> Result<()> {
    write_models()?;
    println!("\n{:8} {:18} {:14} {:>12} {:>8} {:>8}", "build", "renderer", "scene", "cycles", "ratio", "pixels");
    for build in [Build::M0, Build::M33] {
        for (program, features, parts) in PROGRAMS {
            let options = ["--quiet", "--locked", "--release", "--target", build.target, "--features", features];
            shell::run(cargo("build").args(options).args(["--bin", program]))?;
            let path = shell::root().join("target/bench/build").join(build.target).join("release").join(program);
            let report = cycles::run(build.core, &fs::read(&path)?).with_context(|| format!("running {program}"))?;
            fs::write(path.with_extension("frames"), &report.dump)?;

            let (mut turns, mut dump) = (report.regions.chunks(FRAMES), report.dump.as_slice());
            for (renderer, scene) in parts.iter().flat_map(|(name, scenes)| scenes.iter().map(move |s| (name, *s))) {
                let ours = build.programs(&[scene])?[0].run()?;
                let missing = || format!("{program} does not draw {scene}");
                let cycles = turns.next().with_context(missing)?.iter().sum::<u64>() as f64 / FRAMES as f64;
                let frames = dump.split_off(..ours.dump.len()).with_context(missing)?;
                let pixels = coverage(frames, &ours.dump, ONE_BIT.contains(&scene))
                    .with_context(|| format!("{renderer} draws another picture for {scene}"))?;
                let ratio = cycles / ours.mean_cycles() as f64;
                println!("{:8} {renderer:18} {scene:14} {cycles:>12.0} {ratio:>8.2} {pixels:>8.3}", build.name);
            }
        }
    }
    Ok(())
}

/// Their drawn pixels as a multiple of ours. Fails if any frame is out of tolerance.
fn coverage(theirs: &[u8], ours: &[u8], one_bit: bool) -> Result<f64> {
    let drawn = |bytes: &[u8]| match one_bit {
        true => bytes.iter().map(|byte| f64::from(byte.count_ones())).sum(),
        false => bytes.chunks(2).filter(|pixel| *pixel != [0, 0]).count() as f64,
    };
    let size = ours.len() / FRAMES;
    for (frame, (theirs, ours)) in theirs.chunks(size).map(drawn).zip(ours.chunks(size).map(drawn)).enumerate() {
        ensure!((theirs - ours).abs() <= ours * COVERAGE_TOLERANCE, "frame {frame} has {theirs} pixels, not {ours}");
    }
    Ok(drawn(theirs) / drawn(ours))
}

/// Writes the meshes that our programs draw as Rust source.
fn write_models() -> Result<()> {
    // A texture needs four corners for each side, whose two triangles share their first and third.
    let cube = Mesh::CUBE;
    let sides = cube.triangles().chunks(2).flat_map(|pair| [pair[0][0], pair[0][1], pair[0][2], pair[1][2]]);
    let corners: Vec<_> = sides.map(|vertex| cube.positions()[usize::from(vertex)]).collect();
    let halves: Vec<_> = (0..24).step_by(4).flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]]).collect();

    let cube_scale = 3f32.sqrt().recip();
    let mut source = geometry("CUBE", &cube, cube_scale)
        + &geometry("SPLIT_CUBE", &Mesh::new(&corners).with_triangles(&halves), cube_scale)
        + &geometry("POINTS", &Mesh::POINT_SPHERE, 1.0);
    for style in ["wire", "flat", "smooth"] {
        let bytes = fs::read(meshes::folder().join(style).with_extension("m3d"))?;
        source += &geometry(&style.to_uppercase(), &Mesh::from_bytes(&bytes)?, 1.0);
    }
    // An unchanged file is left alone, so that nothing is built again for it.
    let path = meshes::folder().join("peers.rs");
    if fs::read_to_string(&path).ok().as_ref() != Some(&source) {
        fs::write(path, source)?;
    }
    Ok(())
}

/// A constant of embedded-3dgfx's `Geometry`, with normals weighted by area.
fn geometry(name: &str, mesh: &Mesh<'_>, scale: f32) -> String {
    let points = mesh.positions().iter().map(|position| position.to_vec3());
    let vertices: Vec<_> = points.map(|p| Vec3::new(p.x.to_f32(), p.y.to_f32(), p.z.to_f32()) * scale).collect();
    let (mut normals, mut vertex_normals) = (Vec::new(), vec![Vec3::ZERO; vertices.len()]);
    for triangle in mesh.triangles().iter().map(|triangle| triangle.map(usize::from)) {
        let [a, b, c] = triangle.map(|vertex| vertices[vertex]);
        let normal = (b - a).cross(c - a);
        normals.push(normal);
        triangle.iter().for_each(|&vertex| vertex_normals[vertex] += normal);
    }
    let vertices: Vec<_> = vertices.iter().map(Vec3::to_array).collect();
    let [normals, vertex_normals] =
        [normals, vertex_normals].map(|list| list.iter().map(|n| n.normalize_or_zero().to_array()).collect::<Vec<_>>());
    format!(
        "pub const {name}: Geometry<'static> = Geometry::new(&{vertices:?}, &{:?})\
         .with_lines(&{:?}).with_normals(&{normals:?}).with_vertex_normals(&{vertex_normals:?});\n",
        mesh.triangles(),
        mesh.edges(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_blank_frame_is_another_picture() {
        let (ours, mut theirs) = ([0x0F; 4 * FRAMES], [0xF0; 4 * FRAMES]);
        for one_bit in [true, false] {
            assert_eq!(coverage(&theirs, &ours, one_bit).unwrap(), 1.0);
        }
        theirs[20..24].fill(0);
        assert_eq!(coverage(&theirs, &ours, true).unwrap_err().to_string(), "frame 5 has 0 pixels, not 16");
        assert_eq!(coverage(&theirs, &ours, false).unwrap_err().to_string(), "frame 5 has 0 pixels, not 2");
    }
}
