//! Polygons, and the OBJ file that holds them.

use anyhow::Result;
use glam::DVec3;
use std::fmt::Write;

#[derive(Default)]
pub struct Shape {
    pub positions: Vec<DVec3>,
    /// One for each position, or none.
    pub normals: Vec<DVec3>,
    /// Counter-clockwise, seen from outside.
    pub faces: Vec<Vec<usize>>,
}

impl Shape {
    pub fn obj(&self) -> Result<String> {
        let mut obj = String::from("# Written by `cargo run -p mote3d-models`. MIT OR Apache-2.0.\n");
        for (keyword, vectors) in [("v", &self.positions), ("vn", &self.normals)] {
            for vector in vectors {
                // Adding zero drops the sign of a negative zero, which differs between maths libraries.
                let DVec3 { x, y, z } = (vector * 1e4).round() / 1e4 + 0.0;
                writeln!(obj, "{keyword} {x} {y} {z}")?;
            }
        }
        for face in &self.faces {
            let corner = |index: &usize| match self.normals.is_empty() {
                true => format!(" {}", index + 1),
                false => format!(" {0}//{0}", index + 1),
            };
            writeln!(obj, "f{}", face.iter().map(corner).collect::<String>())?;
        }
        Ok(obj)
    }
}
