//! `mote3d new`: a firmware crate of the user's own.

mod project;

use anyhow::{Context, Result, ensure};
use clap::Args;
use mote3d_boards::{Preset, Setup};
use mote3d_import::{Imported, Options, import};
use project::{Model, Project, Source};
use std::{
    fs,
    io::{self, Write},
    path::{self, Component, Path, PathBuf},
};

#[derive(Args)]
pub struct NewArgs {
    /// The folder to make; it may exist if it is empty
    dir: PathBuf,
    /// The STL, OBJ, PLY, glTF or 3MF file to show, which is copied into the folder [default: a torus]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[arg(long, value_name = "NAME", conflicts_with = "panel")]
    #[arg(help = format!("A hat or a board with a panel: {}", Preset::NAMES.join(", ")))]
    preset: Option<Preset>,
    /// Depend on the mote3d repository at this URL
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Depend on the checkout of mote3d in this folder [default: the one that this program was built from]
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

pub fn run(NewArgs { dir, model, mut options, preset, git, path }: NewArgs) -> Result<()> {
    let dir = tidy(&dir)?;
    let is_free = match fs::read_dir(&dir) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => true,
        entries => entries.with_context(|| format!("{dir:?}"))?.next().is_none(),
    };
    ensure!(is_free, "{dir:?} is not empty");
    let setup = match preset {
        Some(preset) => preset.on(options.board).with_context(|| format!("{preset} is not for {}", options.board))?,
        None => Setup::new(options.board, options.panel),
    };
    options.panel = setup.panel;
    let source = git.map_or_else(|| checkout(path).map(Source::Path), |url| Ok(Source::Git(url)))?;

    let (mut files, mut shown, mut summary) = (Vec::new(), None, String::new());
    if let Some(model) = &model {
        let Imported { report, files: originals, .. } = import(model, &options)?;
        report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        summary = format!("{report}\n");
        let originals = originals.iter().filter(|file| file.is_file()).map(|file| tidy(file));
        let (originals, model) = (originals.collect::<Result<Vec<_>>>()?, tidy(model)?);
        // A model finds its materials and textures by their places relative to it.
        let top = model.ancestors().skip(1).find(|top| originals.iter().all(|file| file.starts_with(top)));
        let copy = |file: &Path| anyhow::Ok(Path::new("model").join(file.strip_prefix(top.unwrap_or(Path::new("")))?));
        for file in &originals {
            files.push((copy(file)?, fs::read(file).with_context(|| format!("{file:?}"))?));
        }
        shown = Some(Model { path: copy(&model)?, style: report.style, is_colored: report.colored });
    }

    let name = dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let project = Project { name, options, preset, setup, model: shown, source };
    files.extend(project.files()?.into_iter().map(|(file, text)| (file.into(), text.into_bytes())));
    for (file, bytes) in files {
        let file = dir.join(file);
        let written = fs::create_dir_all(file.parent().unwrap_or(&dir)).and_then(|()| fs::write(&file, bytes));
        written.with_context(|| format!("writing {file:?}"))?;
    }
    Ok(writeln!(io::stdout(), "{summary}Wrote {dir:?}.\n{}", project.next_steps())?)
}

fn checkout(chosen: Option<PathBuf>) -> Result<PathBuf> {
    let folder = tidy(&chosen.unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("..")))?;
    ensure!(
        folder.join("boards/common/Cargo.toml").is_file(),
        "{folder:?} is not a checkout of mote3d; name one with --path DIR, or its repository with --git URL"
    );
    Ok(folder)
}

/// An absolute path without `..`. Links keep their names, since a model's files name each other by those.
fn tidy(path: &Path) -> Result<PathBuf> {
    let mut tidy = PathBuf::new();
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir { _ = tidy.pop() } else { tidy.push(part) }
    }
    Ok(tidy)
}
