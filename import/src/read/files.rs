//! Finds and reads the files that a model names. Only local, ordinary files are opened.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, ImageReader};

use crate::error::quoted;
use crate::model::{Texture, Wrap, rgb, unit};
use crate::{Model, limits};

/// Images are shrunk to this side as they are read, which is still more than a mesh can hold.
const TEXTURE_SIDE: u32 = 512;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    ensure!(metadata.is_file(), "this is not an ordinary file");
    ensure!(metadata.len() <= limits::BYTES, "it is larger than the limit of {} GiB", limits::BYTES >> 30);
    Ok(std::fs::read(path)?)
}

/// Reads the file that `owner` calls `name`, and returns where it was.
///
/// Names often come from another computer, with its separators, its disregard for case, or its whole path.
pub fn read_named(name: &str, owner: &Path, model: &mut Model) -> Result<(PathBuf, Vec<u8>)> {
    ensure!(!name.contains("://") || name.starts_with("file:"), "it is a network address, and those are not fetched");
    let folder = owner.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let parts: Vec<&str> = name.trim_matches('"').split(['/', '\\']).filter(|part| !part.is_empty()).collect();
    let base_name = parts.last().context("it has no name")?;
    let path = [&parts[..], &[base_name], &["textures", base_name]]
        .into_iter()
        .find_map(|parts| parts.iter().try_fold(folder.to_owned(), |path, part| child(&path, part)))
        .context("it was not found")?;
    let bytes = read(&path)?;
    if !model.files.contains(&path) {
        model.files.push(path.clone());
    }
    Ok((path, bytes))
}

fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    // A drive letter would replace the folder on Windows.
    Some(folder.join(name)).filter(|exact| exact.starts_with(folder) && exact.exists()).or_else(|| {
        let entries = std::fs::read_dir(folder).ok()?.flatten();
        entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path()).min()
    })
}

/// How a material uses an image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub wrap: [Wrap; 2],
    pub tint: [u8; 3],
    /// Whether the image's alpha cuts holes in the surface.
    pub cutout: bool,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { wrap: Default::default(), tint: [u8::MAX; 3], cutout: false }
    }
}

/// Decodes an image and returns its index in the model. One that cannot be had is only a warning.
pub fn add_texture(name: &str, file: Result<Vec<u8>>, sampling: Sampling, model: &mut Model) -> Result<Option<u32>> {
    ensure!(model.textures.len() < limits::TEXTURES, "it has more than the limit of {} textures", limits::TEXTURES);
    match file.and_then(|bytes| decode(&bytes, sampling)) {
        Ok(texture) => {
            model.textures.push(texture);
            Ok(Some(model.textures.len() as u32 - 1))
        }
        Err(cause) => {
            model.warn(format!("texture {} is left out: {cause:#}", quoted(name)));
            Ok(None)
        }
    }
}

fn decode(bytes: &[u8], sampling: Sampling) -> Result<Texture> {
    // TGA is the one format with no signature to guess from.
    let image = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga)
        .with_guessed_format()?
        .decode()
        .context("it cannot be read as PNG, JPEG, BMP or TGA")?;
    let (width, height) = (image.width().min(TEXTURE_SIDE), image.height().min(TEXTURE_SIDE));
    ensure!(width > 0 && height > 0, "it has no pixels");
    let mut image = image.thumbnail_exact(width, height).into_rgba8();
    let tint = unit(sampling.tint);
    // Tinted glass is better drawn solid than not at all.
    let cutout = sampling.cutout && image.pixels().any(|pixel| pixel[3] >= 128);
    for pixel in image.pixels_mut() {
        let [r, g, b, alpha] = pixel.0;
        let [r, g, b] = rgb(unit([r, g, b]) * tint);
        pixel.0 = [r, g, b, if cutout { alpha } else { u8::MAX }];
    }
    Ok(Texture { image, wrap: sampling.wrap })
}
