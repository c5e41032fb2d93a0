//! Convex polygons, and the files that hold them.

use anyhow::Result;
use glam::{DVec2, DVec3};
use std::{collections::BTreeSet, fmt::Write, fs, path::Path};

const CREDIT: &str = "Written by `cargo run -p mote3d-models`. MIT OR Apache-2.0.";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// As `0xRRGGBB`.
    Color(u32),
    /// An image beside the model.
    Texture(&'static str),
}

#[derive(Default)]
pub struct Shape {
    pub positions: Vec<DVec3>,
    /// One for each position, or none.
    pub normals: Vec<DVec3>,
    /// One for each position, or none.
    pub uvs: Vec<DVec2>,
    /// Counter-clockwise, seen from outside.
    pub faces: Vec<Vec<usize>>,
    /// One for each face, or none.
    pub paints: Vec<Paint>,
}

impl Shape {
    /// Adds positions, and gives their indices.
    pub fn add_ring(&mut self, ring: impl IntoIterator<Item = DVec3>) -> Vec<usize> {
        let first = self.positions.len();
        self.positions.extend(ring);
        (first..self.positions.len()).collect()
    }

    /// Adds a band of quads between two rings that run counter-clockwise, seen from beyond the second.
    pub fn join(&mut self, from: &[usize], to: &[usize]) {
        let after = |at: usize| (at + 1) % from.len();
        self.faces.extend((0..from.len()).map(|at| vec![from[at], from[after(at)], to[after(at)], to[at]]));
    }

    /// Paints the faces that have been added since the last call.
    pub fn paint(&mut self, paint: Paint) {
        self.paints.resize(self.faces.len(), paint);
    }

    /// Writes `NAME.obj`, and `NAME.mtl` if it is painted.
    pub fn save_obj(&self, folder: &Path, name: &str) -> Result<()> {
        let mut obj = format!("# {CREDIT}\n");
        if !self.paints.is_empty() {
            writeln!(obj, "mtllib {name}.mtl")?;
            fs::write(folder.join(name).with_extension("mtl"), self.mtl()?)?;
        }
        for (keyword, vectors) in [("v", &self.positions), ("vn", &self.normals)] {
            for DVec3 { x, y, z } in vectors.iter().copied().map(rounded) {
                writeln!(obj, "{keyword} {x} {y} {z}")?;
            }
        }
        for DVec3 { x, y, .. } in self.uvs.iter().map(|uv| rounded(uv.extend(0.0))) {
            writeln!(obj, "vt {x} {y}")?;
        }
        let corner = |index: &usize| match (self.uvs.is_empty(), self.normals.is_empty()) {
            (true, true) => format!(" {}", index + 1),
            (true, false) => format!(" {0}//{0}", index + 1),
            (false, true) => format!(" {0}/{0}", index + 1),
            (false, false) => format!(" {0}/{0}/{0}", index + 1),
        };
        let mut in_use = None;
        for (at, face) in self.faces.iter().enumerate() {
            if let Some(paint) = self.paints.get(at).filter(|&paint| in_use.replace(paint) != Some(paint)) {
                writeln!(obj, "usemtl {}", paint.name())?;
            }
            writeln!(obj, "f{}", face.iter().map(corner).collect::<String>())?;
        }
        Ok(fs::write(folder.join(name).with_extension("obj"), obj)?)
    }

    fn mtl(&self) -> Result<String> {
        let mut mtl = format!("# {CREDIT}\n");
        for paint in BTreeSet::from_iter(&self.paints) {
            writeln!(mtl, "newmtl {}", paint.name())?;
            match paint {
                Paint::Color(color) => {
                    let [_, red, green, blue] = color.to_be_bytes().map(|level| f64::from(level) / 255.0);
                    writeln!(mtl, "Kd {red:.3} {green:.3} {blue:.3}")?;
                }
                Paint::Texture(file) => writeln!(mtl, "Kd 1 1 1\nmap_Kd {file}")?,
            }
        }
        Ok(mtl)
    }

    /// As a binary STL file.
    pub fn stl(&self) -> Vec<u8> {
        let triangles = self.faces.iter().flat_map(|face| face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
        let mut stl = format!("{CREDIT:80}").into_bytes();
        stl.extend((triangles.clone().count() as u32).to_le_bytes());
        for [a, b, c] in triangles.map(|corners| corners.map(|index| self.positions[index])) {
            let vectors = [(b - a).cross(c - a).normalize(), a, b, c].map(|vector| rounded(vector).to_array());
            stl.extend(vectors.as_flattened().iter().flat_map(|&number| (number as f32).to_le_bytes()));
            stl.extend([0, 0]);
        }
        stl
    }
}

impl Paint {
    fn name(self) -> String {
        match self {
            Self::Color(color) => format!("{color:06x}"),
            Self::Texture(file) => file.replace('.', "-"),
        }
    }
}

/// Drops what differs between maths libraries: the last digits, and by adding zero, the sign of a zero.
fn rounded(vector: DVec3) -> DVec3 {
    (vector * 1e4).round() / 1e4 + 0.0
}
