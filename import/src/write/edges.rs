//! The edges that line styles draw, and the faces beside each.

use anyhow::Result;
use glam::Vec3;
use mote3d::{EdgeFaces, Normal};
use mote3d_boards::StyleName::{HiddenLine, Wire};

use crate::plan::Plan;
use crate::prepare::Prepared;
use crate::prepare::crease::Bend;
use crate::prepare::surface::{Adjacency, Side, Surface, TOLERANCE};
use crate::prepare::thin::in_spatial_order;

/// One side of each edge to store, with neighbours together.
pub fn choose(prepared: &Prepared, adjacency: &Adjacency, plan: &Plan) -> Result<Vec<(Side, EdgeFaces)>> {
    let Prepared { surface, creases, two_sided, .. } = prepared;
    let normals = surface.face_normals();
    let draws_every_edge = plan.has(&[Wire, HiddenLine]);
    let draws_all_bends = plan.all_edges || *two_sided || draws_every_edge;
    // Faces whose stored normals differ at all turn away at different moments, and between those the edge is outline.
    let stored_normal = |side: &Side| Normal::new(super::fixed(normals[side.face as usize]));
    let may_outline = |sides: &[Side]| matches!(sides, [a, b] if stored_normal(a) != stored_normal(b));
    let stored = |sides: &[Side]| {
        let face = |side: &Side| side.face as u16;
        let faces = match (sides, creases.bend(sides, surface, &normals)) {
            ([only], _) => EdgeFaces::border(face(only)),
            ([a, b], Bend::Crease) => EdgeFaces::crease(face(a), face(b)),
            (_, Bend::Flat) if !plan.all_edges && (draws_every_edge || !may_outline(sides)) => return None,
            // Where a valley is on the silhouette, the surface around it hides it.
            ([a, b], _) if !draws_all_bends && rise(surface, &normals, a, b) > TOLERANCE => return None,
            ([a, b], _) => EdgeFaces::smooth(face(a), face(b)),
            // No two of several faces can say whether the edge shows, so depth alone decides.
            _ => EdgeFaces::LOOSE,
        };
        Some((sides[0], faces))
    };
    let edges: Vec<_> = adjacency.edges().filter_map(stored).collect();
    in_spatial_order(&edges, |(side, _)| side.ends.map(|end| surface.positions[end as usize]).into_iter().sum())
}

/// Reorders and turns edges so that each starts where the last one ended, wherever one is left that does.
///
/// The walk always takes the earliest edge that it can, and so keeps close to the order that it was given.
pub fn chained(edges: &[[u16; 2]], vertices: usize) -> Vec<[u16; 2]> {
    let mut leaving = vec![Vec::new(); vertices];
    for (edge, &[a, b]) in edges.iter().enumerate().rev() {
        leaving[usize::from(a)].push((edge, b));
        leaving[usize::from(b)].push((edge, a));
    }
    let (mut chain, mut used) = (Vec::with_capacity(edges.len()), vec![false; edges.len()]);
    for &[mut from, _] in edges {
        while let Some((edge, to)) = leaving[usize::from(from)].pop() {
            if !std::mem::replace(&mut used[edge], true) {
                chain.push([from, to]);
                from = to;
            }
        }
    }
    chain
}

/// One closed piece with no valley is convex, and can be drawn with no depth buffer.
pub fn is_convex(prepared: &Prepared, adjacency: &Adjacency) -> bool {
    let normals = prepared.surface.face_normals();
    let is_ridge = |sides: &[Side]| matches!(sides, [a, b] if rise(&prepared.surface, &normals, a, b) <= TOLERANCE);
    prepared.one_piece && !prepared.two_sided && prepared.lines.is_empty() && adjacency.edges().all(is_ridge)
}

/// How far the lower of two faces that share an edge rises above the other's plane. It is negative along a ridge.
fn rise(surface: &Surface, normals: &[Vec3], a: &Side, b: &Side) -> f32 {
    let above = |own: &Side, other: &Side| {
        let apex = surface.faces[own.face as usize].vertices.into_iter().find(|vertex| !own.ends.contains(vertex));
        let [apex, end] = [apex.unwrap_or(own.ends[0]), own.ends[0]].map(|vertex| surface.positions[vertex as usize]);
        (apex - end).dot(normals[other.face as usize])
    };
    above(a, b).min(above(b, a))
}
