//! `mote3d convert`: a model file to a `.m3d` mesh.

use crate::info;
use anyhow::Result;
use mote3d_import::Options;
use std::path::PathBuf;

/// From this many triangles, each stage takes long enough to be worth naming.
const SLOW_TO_PREPARE: usize = 200_000;

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// An STL, OBJ, PLY, glTF, GLB or 3MF file
    file: PathBuf,
    /// The .m3d file to write
    #[arg(short, long, value_name = "OUT.m3d")]
    output: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: ConvertArgs) -> Result<()> {
    let model = info::read(&args.file)?;
    let imported = model.import(&args.options, |stage| {
        if model.triangles() >= SLOW_TO_PREPARE {
            eprintln!("{stage} {} triangles...", model.triangles());
        }
    })?;
    imported.save(&args.output)?;
    info::print(&imported.report, &imported.report.warnings, args.json)
}
