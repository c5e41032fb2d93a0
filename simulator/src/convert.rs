//! `mote3d convert`: a model file to a `.m3d` mesh.

use crate::info;
use anyhow::Result;
use mote3d_import::{Imported, Options};
use std::path::{Path, PathBuf};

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
    let imported = import_with_progress(&args.file, &args.options)?;
    imported.save(&args.output)?;
    info::print(&imported.report, &imported.report.warnings, args.json)
}

/// Names each slow stage on standard error.
pub fn import_with_progress(file: &Path, options: &Options) -> Result<Imported> {
    let model = info::read(file)?;
    Ok(model.import(options, |stage| {
        if model.triangles() >= SLOW_TO_PREPARE {
            eprintln!("{stage} {} triangles...", model.triangles());
        }
    })?)
}
