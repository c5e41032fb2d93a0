//! One reader for each format, and the choice between them.

mod files;
mod gltf;
mod mtl;
mod obj;
mod ply;
mod polygon;
mod stl;
mod text;
mod threemf;

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::{Error, Model};

const FORMATS: &str = "STL, OBJ, PLY, glTF, GLB or 3MF";

impl Model {
    /// Reads an STL, OBJ, PLY, glTF, GLB or 3MF file, with the materials and textures that it names.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(&files::read(path).map_err(|cause| Error::new(path, cause))?, path)
    }

    /// Reads a file that is already in memory. `path` gives its extension, and the folder of the files that it names.
    pub fn from_bytes(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut model = Self { path: path.as_ref().to_owned(), ..Self::default() };
        read_any(bytes, &mut model).map_err(|cause| Error::new(path.as_ref(), cause))?;
        Ok(model)
    }
}

/// The contents decide where they can, and the extension otherwise.
fn read_any(bytes: &[u8], model: &mut Model) -> Result<()> {
    let extension = model.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if stl::is_whole_binary(bytes) {
        stl::read_binary(bytes, model)?;
    } else if bytes.starts_with(b"PK\x03\x04") {
        threemf::read(bytes, model)?;
    } else if bytes.starts_with(b"glTF") {
        gltf::read_binary(bytes, model)?;
    } else {
        let text = text::decode(bytes);
        let start = text.trim_ascii_start();
        let starts = |prefix: &str| text::starts_with(start, prefix);
        let is_text = !start.iter().take(512).any(|&byte| byte == 0);
        ensure!(!start.is_empty(), "the file is empty");
        ensure!(!starts("version https://git-lfs"), "this is a Git LFS pointer, not the model: run `git lfs pull`");
        ensure!(!(is_text && starts("<")), "this is a web page (HTML or XML), not a model: download the raw file");
        match extension.as_str() {
            _ if starts("ply") => ply::read(start, model)?,
            _ if is_text && starts("solid") => stl::read_text(&text, model)?,
            "gltf" | "glb" if starts("{") => gltf::read(start, None, model)?,
            "obj" => obj::read(&text, model)?,
            "stl" if !is_text => stl::read_binary(bytes, model)?,
            "stl" | "ply" | "gltf" | "glb" | "3mf" => {
                bail!("it does not start as a .{extension} file does, but with {}", text::first_line(start))
            }
            _ => bail!("this is not a format that can be read: export the model as {FORMATS}"),
        }
    }
    ensure!(model.elements() > 0, "it holds no triangles, lines or points");
    Ok(())
}
