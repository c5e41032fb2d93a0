//! `cargo xtask bench`: builds the programs in `bench/` and counts their cycles.

mod meshes;
mod peers;
mod programs;
mod record;

use anyhow::{Result, ensure};
use mote3d_emulator::cycles::Core;
use programs::{Build, Program};
use std::path::PathBuf;

/// Each is a program in `bench/src/bin`.
const SCENES: [&str; 9] = [
    "cube-wire",
    "mesh-wire",
    "points",
    "cube-flat",
    "mesh-flat",
    "mesh-smooth",
    "cube-textured",
    "mesh-hidden-line",
    "mesh-outline",
];

#[derive(clap::Args, Default)]
pub struct Args {
    /// The model of the mesh scenes [default: models/knot.obj]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Only the scenes, without the survey of other styles, screens and ways out
    #[arg(long)]
    quick: bool,
    /// Also measure embedded-3dgfx, and plain f32 code that draws with embedded-graphics
    #[arg(long)]
    peers: bool,
    /// Make these counts the ones that CI compares with
    #[arg(long, conflicts_with_all = ["model", "quick"])]
    record: bool,
}

/// One measurement.
struct Row {
    build: &'static str,
    name: String,
    cycles: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let rows = measure(args)?;
    if args.peers {
        peers::run()?;
    }
    if args.record { record::write(&rows) } else { Ok(()) }
}

/// For CI: lints the programs, and fails if a count has risen or a program links what it should not.
pub fn check() -> Result<()> {
    let rows = measure(&Args::default())?;
    programs::lint()?;
    record::compare(&rows)
}

fn measure(args: &Args) -> Result<Vec<Row>> {
    meshes::write(&args.model.clone().unwrap_or_else(|| crate::shell::root().join("models/knot.obj")))?;
    let mut rows = Vec::new();
    println!("{:8} {:32} {:>12} {:>8} {:>14} {:>8}", "build", "scene", "cycles", "RAM", "of which stack", "flash");
    for build in [Build::M0, Build::M33, Build::M0_SMALL].iter().take(if args.quick { 2 } else { 3 }) {
        for program in build.programs(&SCENES)? {
            let (report, (flash, ram)) = (program.run()?, program.elf.sizes()?);
            let (cycles, ram) = (report.mean_cycles(), ram + report.peak_stack as usize);
            println!("{:8} {:32} {cycles:>12} {ram:>8} {:>14} {flash:>8}", build.name, program.name, report.peak_stack);
            check_symbols(&program)?;
            rows.push(Row { build: build.name, name: program.name.into(), cycles });
        }
    }
    if !args.quick {
        for program in Build::M0.programs(&["survey"])? {
            let report = program.run()?;
            let names: Vec<&str> = str::from_utf8(&report.dump)?.lines().collect();
            for (name, regions) in names.iter().zip(report.regions.chunks(report.regions.len() / names.len())) {
                let cycles = regions.iter().sum::<u64>() / regions.len() as u64;
                println!("{:8} {name:32} {cycles:>12}", Build::M0.name);
                rows.push(Row { build: Build::M0.name, name: name.to_string(), cycles });
            }
            check_symbols(&program)?;
        }
    }
    Ok(rows)
}

/// Rendering needs no allocator and no floating point, and lines and points need no triangles.
fn check_symbols(program: &Program) -> Result<()> {
    let mut unwanted = vec!["__rust_alloc", "compiler_builtins::float", "__aeabi_f", "__aeabi_d", "libm::"];
    if program.name.ends_with("wire") || program.name == "points" {
        unwanted.extend(["raster::triangle", "pipeline::faces", "paint::flat", "paint::smooth", "paint::textured"]);
    }
    let functions = program.functions()?;
    ensure!(functions.iter().any(|name| name.contains("mote3d::")), "{} has no symbols to check", program.name);
    if program.core == Core::M0 {
        let linked: Vec<_> = functions.iter().filter(|name| unwanted.iter().any(|part| name.contains(part))).collect();
        ensure!(linked.is_empty(), "{} links {linked:?}", program.name);
    }
    Ok(())
}
