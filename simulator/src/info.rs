//! `mote3d info`: a model's figures as it was read, and what it would cost on a board.

use anyhow::Result;
use mote3d_import::{Info, Model, Options};
use serde::Serialize;
use std::{
    fmt::Display,
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
};

/// A file of this many bytes takes long enough to read that silence would worry.
const SLOW_TO_READ: u64 = 50 << 20;

#[derive(clap::Args)]
pub struct InfoArgs {
    /// An STL, OBJ, PLY, glTF, GLB or 3MF file
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: InfoArgs) -> Result<()> {
    let info = Info::new(&read(&args.file)?, &args.options);
    print(&info, info.warnings(), args.json)
}

pub fn read(file: &Path) -> Result<Model> {
    // In a log, a bad file gets its one line and no other.
    if std::io::stderr().is_terminal() && file.metadata().is_ok_and(|metadata| metadata.len() > SLOW_TO_READ) {
        eprintln!("reading...");
    }
    Ok(Model::read(file)?)
}

/// Warnings go to standard error, so that standard output is the report alone.
pub fn print(report: &(impl Display + Serialize), warnings: &[String], json: bool) -> Result<()> {
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let text = if json { serde_json::to_string(report)? + "\n" } else { report.to_string() };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
