//! A model file that is imported again, in the background, when it or the options change.

use crate::convert::import_with_progress;
use anyhow::{Context, Result, anyhow};
use mote3d::Mesh;
use mote3d_boards::{Panel, StyleName};
use mote3d_demos::Model;
use mote3d_import::{Imported, Options, Report, import};
use std::{
    fs,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::{Duration, Instant, SystemTime},
};

const LOOK_EVERY: Duration = Duration::from_millis(150);

/// Each file's length and time of change, if it is there.
type Stamps = Vec<Option<(u64, SystemTime)>>;

struct Loaded {
    /// A valid `.m3d` file.
    bytes: Vec<u8>,
    /// `None` if the file was a `.m3d` already.
    report: Option<Report>,
    files: Vec<PathBuf>,
    summary: String,
}

pub struct Watched {
    path: PathBuf,
    name: String,
    options: Options,
    /// The last good import. It stays on the screen while the file is broken.
    loaded: Loaded,
    problem: Option<String>,
    /// Whether the style was asked for only as the next one, so that it may be skipped.
    is_cycling: bool,
    /// What the latest import started from.
    tried: (Options, Stamps),
    last_look: (Instant, Stamps),
    worker: Option<JoinHandle<Result<Loaded>>>,
}

impl Watched {
    pub fn open(path: PathBuf, options: Options) -> Result<Self> {
        let loaded = load(&path, || import_with_progress(&path, &options))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
        for warning in loaded.report.iter().flat_map(|report| &report.warnings) {
            eprintln!("warning: {name}: {warning}");
        }
        let seen = stamps(&loaded.files);
        let (tried, last_look) = ((options.clone(), seen.clone()), (Instant::now(), seen));
        Ok(Self { path, name, options, loaded, problem: None, is_cycling: false, tried, last_look, worker: None })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn summary(&self) -> &str {
        &self.loaded.summary
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Whether the model is read from this file, as it may be from a texture.
    pub fn is_read_from(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|path| self.loaded.files.iter().flat_map(fs::canonicalize).any(|file| file == path))
    }

    pub fn is_imported(&self) -> bool {
        self.loaded.report.is_some()
    }

    pub fn model(&self) -> Model<'_> {
        Model::new(self.mesh(), self.style())
    }

    fn mesh(&self) -> Mesh<'_> {
        Mesh::from_bytes(&self.loaded.bytes).expect("checked when loaded")
    }

    fn style(&self) -> Option<StyleName> {
        self.loaded.report.as_ref().map(|report| report.style).or(self.options.styles.first().copied())
    }

    pub fn set_panel(&mut self, panel: Panel) {
        self.options.panel = panel;
    }

    pub fn next_style(&mut self) {
        let asked = self.options.styles.first().copied().or(self.style()).unwrap_or(StyleName::Smooth);
        self.options.styles = vec![StyleName::ALL[(asked as usize + 1) % StyleName::ALL.len()]];
        self.is_cycling = true;
    }

    /// Imports it again, and waits for that.
    pub fn reload(&mut self) -> Result<()> {
        self.loaded = load(&self.path, || Ok(import(&self.path, &self.options)?))?;
        Ok(())
    }

    /// Takes in a finished import, and starts another if one is due.
    pub fn update(&mut self) {
        if let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) {
            match worker.join().unwrap_or_else(|_| Err(anyhow!("the importer failed"))) {
                Ok(loaded) => {
                    (self.loaded, self.problem) = (loaded, None);
                    // Such as textured, for a file with no texture.
                    let is_impossible = self.options.styles.first().copied() != self.style();
                    if self.is_cycling && is_impossible && self.options == self.tried.0 {
                        self.next_style();
                    }
                }
                Err(error) => self.problem = Some(format!("{error:#}")),
            }
        }
        if self.worker.is_some() || self.last_look.0.elapsed() < LOOK_EVERY {
            return;
        }
        let wanted = (self.options.clone(), stamps(&self.loaded.files));
        // A file that differs from one look to the next is still being written.
        let is_settled = wanted.1 == self.last_look.1;
        self.last_look = (Instant::now(), wanted.1.clone());
        if is_settled && wanted != self.tried {
            let (path, options) = (self.path.clone(), self.options.clone());
            (self.tried, self.worker) =
                (wanted, Some(thread::spawn(move || load(&path, || Ok(import(&path, &options)?)))));
        }
    }
}

fn stamps(files: &[PathBuf]) -> Stamps {
    files.iter().map(|file| fs::metadata(file).and_then(|data| Ok((data.len(), data.modified()?))).ok()).collect()
}

fn load(path: &Path, import: impl FnOnce() -> Result<Imported>) -> Result<Loaded> {
    let (bytes, report, files) = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("m3d")) {
        (fs::read(path).with_context(|| format!("{path:?}"))?, None, vec![path.to_owned()])
    } else {
        let Imported { bytes, report, files, .. } = import()?;
        (bytes, Some(report), files)
    };
    let triangles = Mesh::from_bytes(&bytes).with_context(|| format!("{path:?}"))?.triangles().len();
    let style = report.as_ref().map(|report| format!("{}, ", report.style)).unwrap_or_default();
    let shape = if triangles == 0 { String::new() } else { format!("{triangles} triangles, ") };
    let summary = format!("{style}{shape}{} bytes of flash", bytes.len());
    Ok(Loaded { bytes, report, files, summary })
}
