//! The last resort of simplifying: one skin over a model that has more separate parts than the budget can hold.

use anyhow::Result;
use foldhash::HashMap;
use glam::Vec3;
use meshoptimizer_rs::{Positions, REMESH_SOLVE, remesh};

use super::simplify::workspace;
use super::surface::{Face, Surface};
use crate::model::Paint;

/// Replaces the faces with the outside of the voxels that they touch, in the colours of the nearest old corners.
///
/// The voxels are about as large as the triangles that `budget` allows.
pub fn cover(surface: &mut Surface, budget: usize) -> Result<()> {
    let resolution = budget.isqrt().clamp(8, 64);
    let corners: Vec<[f32; 3]> = surface.faces.iter().flat_map(|face| surface.corners(face)).map(Into::into).collect();
    let indices: Vec<u32> = (0..corners.len() as u32).collect();
    let skin = remesh(&indices, Positions::from_packed(&corners), resolution, REMESH_SOLVE, &mut workspace())?;

    // Grids from fine to coarse: a corner takes its colour from the finest that has one there.
    let cells = |place: Vec3| {
        (0..7)
            .rev()
            .map(move |level| (level, (place * (1 << level) as f32).round().to_array().map(|steps| steps as i32)))
    };
    let mut colors = HashMap::default();
    for (face, own) in surface.faces.iter().filter_map(|face| Some((face, face.colors()?))) {
        colors.extend(
            surface
                .corners(face)
                .into_iter()
                .zip(own)
                .flat_map(|(corner, color)| cells(corner).map(move |cell| (cell, color))),
        );
    }
    let color_at = |place: Vec3| cells(place).find_map(|cell| colors.get(&cell).copied());

    let mut known = HashMap::default();
    surface.faces.clear();
    for corners in skin.as_chunks::<3>().0 {
        let vertices = corners.map(|corner| {
            *known.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                surface.positions.push(corner.into());
                surface.positions.len() as u32 - 1
            })
        });
        let [a, b, c] = corners.map(|corner| color_at(corner.into()));
        let paint = a.zip(b).zip(c).map(|((a, b), c)| Paint::Colors([a, b, c]));
        surface.faces.push(Face { vertices, normals: None, paint });
    }
    Ok(())
}
