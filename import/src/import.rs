//! The whole way from a model to the bytes of a `.m3d` file, and from those to disk.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mote3d::MeshError;
use mote3d_boards::StyleName;

use crate::error::printable;
use crate::plan::Plan;
use crate::prepare::{Prepared, prepare};
use crate::write::Sections;
use crate::{Error, Model, Options, Report};

/// A step of the work, for showing progress. Each can take seconds on a model of millions of triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Welding, dropping faces and mending the winding.
    Repairing,
    /// Cutting the model down to its budget.
    Simplifying,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Repairing => "repairing",
            Self::Simplifying => "simplifying",
        })
    }
}

/// A mesh that is ready for a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The contents of its `.m3d` file, for [`mote3d::Mesh::from_bytes`]. The same input always gives the same bytes.
    pub bytes: Vec<u8>,
    /// What it holds and costs, and the style to show it in.
    pub report: Report,
    /// The files that it was made from.
    pub files: Vec<PathBuf>,
}

/// Reads a model file and makes a mesh of it.
pub fn import(path: impl AsRef<Path>, options: &Options) -> Result<Imported, Error> {
    Model::read(path)?.import(options, |_| {})
}

/// Imports a model from a build script, and has Cargo run the script again when the model's files change.
///
/// `models/ship.stl` becomes `ship.m3d` in `OUT_DIR`. Warnings become Cargo's.
///
/// ```no_run
/// fn main() -> Result<(), mote3d_import::Error> {
///     mote3d_import::build("models/ship.stl", &Default::default())?;
///     Ok(())
/// }
/// ```
///
/// The firmware then has `static SHIP: Mesh = include_mesh!(concat!(env!("OUT_DIR"), "/ship.m3d"));`.
pub fn build(path: impl AsRef<Path>, options: &Options) -> Result<Report, Error> {
    let path = path.as_ref();
    let folder =
        std::env::var_os("OUT_DIR").ok_or_else(|| Error::new(path, "OUT_DIR is not set: call this from build.rs"))?;
    let imported = import(path, options)?;
    imported.save(Path::new(&folder).join(path.with_extension("m3d").file_name().unwrap_or_default()))?;
    for file in &imported.files {
        println!("cargo::rerun-if-changed={}", printable(&file.to_string_lossy()));
    }
    for warning in &imported.report.warnings {
        println!("cargo::warning={}", Error::new(path, warning));
    }
    Ok(imported.report)
}

impl Model {
    /// Centres, scales and repairs the model, fits it to the board and the panel, and encodes it.
    pub fn import(&self, options: &Options, mut progress: impl FnMut(Stage)) -> Result<Imported, Error> {
        self.try_import(options, &mut progress).map_err(|cause| Error::new(&self.path, cause))
    }

    fn try_import(&self, options: &Options, progress: &mut dyn FnMut(Stage)) -> anyhow::Result<Imported> {
        let mut plan = Plan::new(self, options);
        loop {
            let mut prepared = prepare(self, options.up.unwrap_or(self.up), &plan, progress)?;
            let sections = Sections::new(&mut prepared, &self.textures, &plan)?;
            match self.encode(&sections, prepared, &plan, options) {
                Ok(imported) if plan.has_room_for(imported.report.bytes, imported.report.ram_bytes) => {
                    return Ok(imported);
                }
                Ok(_) | Err(MeshError::TooLarge) => plan.shrink(),
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn encode(
        &self,
        sections: &Sections,
        prepared: Prepared,
        plan: &Plan,
        options: &Options,
    ) -> Result<Imported, MeshError> {
        let mesh = sections.mesh()?;
        let mut bytes = Vec::new();
        mesh.write_m3d(|piece| bytes.extend_from_slice(piece))?;

        let style = match plan.styles[0] {
            StyleName::Textured if sections.image.is_none() => StyleName::Smooth,
            style => style,
        };
        let mut warnings = self.warnings.clone();
        if let Some(wanted) = options.styles.first().filter(|&&wanted| wanted != style) {
            warnings.push(format!("it has nothing for the {wanted} style to draw, so it is shown as {style}"));
        }
        let report = Report {
            board: options.board,
            panel: options.panel,
            style,
            triangles: prepared.surface.faces.len(),
            vertices: mesh.positions().len(),
            edges: mesh.edges().len(),
            texture: sections.image.as_ref().map(|image| image.size),
            colored: mesh.has_colors(),
            two_sided: prepared.two_sided,
            bytes: bytes.len(),
            ram_bytes: mesh.cache_words() * size_of::<u32>(),
            changes: prepared.changes,
            warnings,
        };
        Ok(Imported { bytes, report, files: self.files().map(Path::to_owned).collect() })
    }
}

impl Imported {
    /// Writes the `.m3d` file. If that fails, a file already at `path` is left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.replace(path.as_ref()).context("it cannot be written").map_err(|cause| Error::new(path.as_ref(), cause))
    }

    fn replace(&self, path: &Path) -> anyhow::Result<()> {
        // Renaming would replace a link or a device instead of writing to it.
        if path.exists() && !path.is_file() {
            return Ok(std::fs::write(path, &self.bytes)?);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let is_source = self.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == target));
        ensure!(!is_source, "the model itself was read from it");
        let folder = target.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
        // Made as any other file is, since a temporary file's own permissions are private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(&self.bytes)?;
        file.persist(target)?;
        Ok(())
    }
}
