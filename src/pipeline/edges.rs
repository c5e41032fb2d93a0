//! Finding the edges that a style draws and that reach a window.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP},
    clip::cut_line,
};
use crate::{
    Mesh,
    hint::keep_loop_rolled,
    raster::{Bounds, Extent, SUBPIXELS, Vertex, pixel_of},
};
use core::hint::cold_path;

/// Where a mesh has no edges, lines go round its triangles. Each takes this many indices, the last of them unused,
/// which spares a division.
pub(super) const SIDES: usize = 4;

/// The number of indices that a mesh's lines take.
#[inline]
pub(crate) const fn count(mesh: &Mesh<'_>) -> usize {
    if mesh.edges.is_empty() { SIDES * mesh.triangles.len() } else { mesh.edges.len() }
}

pub(crate) fn indices(mesh: &Mesh<'_>, edge: usize) -> Option<[u16; 2]> {
    if !mesh.edges.is_empty() {
        return mesh.edges.get(edge).copied();
    }
    let (corners, side) = (mesh.triangles.get(edge / SIDES)?, edge % SIDES);
    Some([*corners.get(side)?, corners[if side < 2 { side + 1 } else { 0 }]])
}

/// The ends of what clipping leaves of an edge, whether or not its vertices are cached.
#[inline(never)]
fn cut(object: &Prepared<'_>, edge: usize) -> Option<[Vertex; 2]> {
    let [a, b] = indices(object.mesh, edge)?;
    let (projection, mut ends) = (&object.setup.projection, [object.vertex(a)?, object.vertex(b)?]);
    if ends[0].outside | ends[1].outside == 0 {
        return Some(ends);
    } else if ends[0].outside & ends[1].outside != 0 {
        return None;
    }
    let points = cut_line([object.position(a)?, object.position(b)?], projection)?;
    projection.set_nearest(&mut ends[0], &points[0]);
    projection.set_nearest(&mut ends[1], &points[1]);
    Some(ends)
}

/// The edges that are drawn in one go. Each has a pattern of two bits; an edge with neither is not drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// All but the others.
    Front = 0b01,
    /// On the rim of a surface.
    Rim = 0b10,
    /// With every face turned away.
    Back = 0b11,
}

impl Part {
    /// Its edges in a group, from the low and the high bits of them all.
    #[inline(always)]
    fn of(self, [low, high]: [u8; 2]) -> u8 {
        (low ^ (self as u8 & 1).wrapping_sub(1)) & (high ^ (self as u8 >> 1).wrapping_sub(1))
    }
}

/// Gives the low and the high bits of the [`Part`] of each edge in a group.
pub(crate) type Selector = fn(&Prepared<'_>, usize) -> [u8; 2];

/// Selects every edge.
pub(crate) fn all(_: &Prepared<'_>, _group: usize) -> [u8; 2] {
    [u8::MAX, 0]
}

/// Prepares lines that take no notice of faces.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    bin_all(draft, all);
}

#[inline(never)]
pub(super) fn bin_all(draft: &mut Draft<'_>, select: Selector) {
    let margin = (draft.look.margin() - 1) * SUBPIXELS;
    let (object, face_bins, edge_bins) = draft.split();
    let object = Prepared { face_bins, ..object };
    for (group, bin) in edge_bins.iter_mut().enumerate() {
        let ([low, high], mut rows) = (select(&object, group), Extent::NONE);
        for_each_of(&object, group, low | high, |[a, b], _| {
            rows.include(a.spot.y());
            rows.include(b.spot.y());
        });
        *bin = Bin::new(low, high, [pixel_of(rows.least - margin), pixel_of(rows.most + margin)], object.view);
    }
}

/// Calls `visit` with the ends and the index of each chosen edge of a group.
#[inline(always)]
fn for_each_of(object: &Prepared<'_>, group: usize, chosen: u8, mut visit: impl FnMut([&Vertex; 2], usize)) {
    let (mut chosen, mut edge) = (u32::from(chosen), group * GROUP);
    while chosen != 0 {
        if chosen & 1 != 0 {
            let clipped;
            let ends = if let Some(ends) = object.mesh.edges.get(edge)
                && let Some(a) = object.vertices.get(usize::from(ends[0]))
                && let Some(b) = object.vertices.get(usize::from(ends[1]))
                && a.outside == 0
                && b.outside == 0
            {
                Some([a, b])
            } else {
                cold_path();
                clipped = cut(object, edge);
                clipped.as_ref().map(|[a, b]| [a, b])
            };
            if let Some(ends) = ends {
                visit(ends, edge);
            }
        }
        (chosen, edge) = (chosen >> 1, edge + 1);
        keep_loop_rolled();
    }
}

pub(crate) type Paint<'a> = &'a mut dyn FnMut(&Vertex, &Vertex, usize);

/// Calls `paint` with the ends and the index of each edge of a part that may show in the window.
#[inline(never)]
pub(crate) fn for_each_segment(object: &Prepared<'_>, window: &Bounds, select: Selector, part: Part, paint: Paint<'_>) {
    let rows = window.grown(object.look.margin() - 1);
    let (above, below) = (rows.top * SUBPIXELS, rows.bottom * SUBPIXELS);
    let bands = Bin::rows_of(window, object.view);
    for group in 0..count(object.mesh).div_ceil(GROUP) {
        let bits = match object.edge_bins.get(group) {
            Some(bin) if !bin.reaches(bands) => continue,
            Some(bin) => [bin.shown, bin.back],
            None => select(object, group),
        };
        for_each_of(object, group, part.of(bits), |[a, b], edge| {
            let [a_y, b_y] = [a.spot.y(), b.spot.y()];
            if (a_y >= above || b_y >= above) && (a_y < below || b_y < below) {
                paint(a, b, edge);
            }
        });
    }
}
