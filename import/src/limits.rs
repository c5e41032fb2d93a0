//! Sizes past which a file is refused. `docs/models.md` lists them.

use anyhow::{Result, ensure};

/// Bytes in one file, and in all the parts unpacked from one archive.
pub const BYTES: u64 = 2 << 30;
/// Triangles, line segments and points together, counting every instance.
pub const ELEMENTS: u64 = 20_000_000;
/// Vertices, counting every instance: enough for triangles that share none.
pub const VERTICES: u64 = 3 * ELEMENTS;
/// Corners of one polygon.
pub const POLYGON_CORNERS: usize = 100_000;
/// Depth of glTF nodes and 3MF components.
pub const NESTING: usize = 256;
/// Placed primitives in a glTF scene.
pub const INSTANCES: usize = 1_000_000;
/// Texture images in use.
pub const TEXTURES: usize = 1024;

pub fn check_elements(count: u64) -> Result<()> {
    ensure!(count <= ELEMENTS, "it has more than the limit of {ELEMENTS} triangles, lines and points");
    Ok(())
}

pub fn check_vertices(count: u64) -> Result<()> {
    ensure!(count <= VERTICES, "it has more than the limit of {VERTICES} vertices");
    Ok(())
}
