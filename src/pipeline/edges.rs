//! Finding the edges that a style draws and that reach a window.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP},
    clip::cut_line,
};
use crate::{
    Mesh,
    hint::{keep_loop_rolled, rarely},
    raster::{Bounds, Extent, SUBPIXELS, Vertex},
};

/// Where a mesh has no edges, lines go round its triangles. Each takes this many indices, the last of them unused,
/// which spares a division.
pub(super) const SIDES: usize = 4;

/// The number of indices that a mesh's lines take.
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
    let (projection, ends) = (&object.setup.projection, [object.vertex(a)?, object.vertex(b)?]);
    if ends[0].outside | ends[1].outside == 0 {
        return Some(ends);
    } else if ends[0].outside & ends[1].outside != 0 {
        return None;
    }
    let [a, b] = cut_line([object.position(a)?, object.position(b)?], projection)?;
    Some([projection.nearest_vertex(a), projection.nearest_vertex(b)])
}

/// What becomes of a group of edges, a bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub shown: u8,
    /// Those of them that are at the back.
    pub back: u8,
    /// Those of the rest that are on the rim of a surface.
    pub rim: u8,
}

/// A way to choose edges.
pub(crate) struct Selector {
    pub select: fn(&Prepared<'_>, usize) -> Selection,
    /// How far to bring forward an edge on the rim, given its index and its ends.
    pub lift: fn(&Prepared<'_>, usize, [&Vertex; 2]) -> u16,
}

/// Selects every edge.
pub(crate) const ALL: Selector =
    Selector { select: |_, _| Selection { shown: u8::MAX, back: 0, rim: 0 }, lift: |_, _, _| 0 };

/// Prepares lines that take no notice of faces.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    bin_all(draft, &ALL);
}

#[inline(never)]
pub(super) fn bin_all(draft: &mut Draft<'_>, selector: &Selector) {
    let object = Prepared::new(draft.view, draft.body.mesh, draft.look, draft.setup);
    let object = Prepared { vertices: draft.vertices, face_bins: draft.face_bins, ..object };
    let margin = (draft.look.margin() - 1) * SUBPIXELS;
    for (group, bin) in draft.edge_bins.iter_mut().enumerate() {
        let (Selection { shown, back, rim }, mut rows) = ((selector.select)(&object, group), Extent::NONE);
        for_each_of(&object, group, shown, |[a, b], _| {
            rows.include(a.spot.y());
            rows.include(b.spot.y());
        });
        // An edge on the rim is stored as at the back but not shown.
        *bin = Bin::new(shown ^ rim, back | rim, Extent { least: rows.least - margin, most: rows.most + margin });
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
                rarely();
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

type Paint<'a> = &'a mut dyn FnMut(&Vertex, &Vertex, usize);

/// Calls `paint` with the ends and the index of each selected edge, at the `back` or not, that may
/// show in the window.
#[inline(never)]
pub(crate) fn for_each_segment(
    object: &Prepared<'_>,
    window: &Bounds,
    selector: &Selector,
    back: bool,
    paint: Paint<'_>,
) {
    let rows = window.grown(object.look.margin() - 1);
    let (above, below) = (rows.top * SUBPIXELS, rows.bottom * SUBPIXELS);
    let fours = Bin::rows_of(window);
    for group in 0..count(object.mesh).div_ceil(GROUP) {
        let own = match object.edge_bins.get(group) {
            Some(bin) if !bin.reaches(fours) => continue,
            Some(&Bin { shown, back, .. }) => Selection { shown: shown | back, back: shown & back, rim: back & !shown },
            None => (selector.select)(object, group),
        };
        for_each_of(object, group, if back { own.back } else { own.shown ^ own.back }, |[a, b], edge| {
            let [a_y, b_y] = [a.spot.y(), b.spot.y()];
            if (a_y >= above || b_y >= above) && (a_y < below || b_y < below) {
                if own.rim >> (edge % GROUP) & 1 == 0 {
                    paint(a, b, edge);
                } else {
                    paint_lifted(object, selector, edge, [*a, *b], paint);
                }
            }
        });
    }
}

#[inline(never)]
fn paint_lifted(
    object: &Prepared<'_>,
    selector: &Selector,
    edge: usize,
    [mut a, mut b]: [Vertex; 2],
    paint: Paint<'_>,
) {
    let lift = (selector.lift)(object, edge, [&a, &b]);
    (a.depth, b.depth) = (a.depth.saturating_add(lift), b.depth.saturating_add(lift));
    paint(&a, &b, edge);
}
