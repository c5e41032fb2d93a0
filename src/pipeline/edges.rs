//! Finding the edges that a style draws and that reach a window.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP},
    clip::cut_line,
};
use crate::hint::keep_loop_rolled;
use crate::{
    Mesh,
    math::int::{dot, wide_cross},
    raster::{Bounds, Extent, SUBPIXELS, Vertex},
};

/// The number of lines in a mesh: its edges, or failing those, the sides of its triangles.
pub(crate) const fn count(mesh: &Mesh<'_>) -> usize {
    if mesh.edges.is_empty() { 3 * mesh.triangles.len() } else { mesh.edges.len() }
}

/// The triangle that a side belongs to, and the corner that it starts at.
fn side(edge: usize) -> (usize, usize) {
    (edge / 3, edge % 3)
}

#[inline(always)]
fn indices(mesh: &Mesh<'_>, edge: usize) -> Option<[u16; 2]> {
    #[inline(never)]
    fn of_side(mesh: &Mesh<'_>, edge: usize) -> Option<[u16; 2]> {
        let (face, corner) = side(edge);
        let [a, b, c] = *mesh.triangles.get(face).filter(|_| mesh.edges.is_empty())?;
        let [from, to] = [[a, b], [b, c], [c, a]][corner];
        // In one order whichever triangle asks, so that both draw the same pixels.
        Some([from.min(to), from.max(to)])
    }
    mesh.edges.get(edge).copied().or_else(|| of_side(mesh, edge))
}

/// The ends of what clipping leaves of an edge, whether or not its vertices are cached.
#[inline(never)]
fn cut(object: &Prepared<'_>, [a, b]: [u16; 2]) -> Option<[Vertex; 2]> {
    let (projection, ends) = (&object.setup.projection, [object.vertex(a)?, object.vertex(b)?]);
    if ends[0].outside | ends[1].outside == 0 {
        return Some(ends);
    } else if ends[0].outside & ends[1].outside != 0 {
        return None;
    }
    let [a, b] = cut_line([object.position(a)?, object.position(b)?], projection)?;
    Some([projection.nearest_vertex(a), projection.nearest_vertex(b)])
}

/// Says which edges of a group are drawn, and which of those are at the back, a bit for each.
pub(crate) type Selector = fn(&Prepared<'_>, usize) -> (u8, u8);

/// Selects every edge.
pub(crate) fn all(_: &Prepared<'_>, _group: usize) -> (u8, u8) {
    (u8::MAX, 0)
}

/// Selects edges by the way that their faces turn.
pub(crate) fn by_facing(object: &Prepared<'_>, group: usize) -> (u8, u8) {
    let (look, mesh) = (object.look, object.mesh);
    if !look.minds_facing() {
        return all(object, group);
    }
    let shows_back = look.back_opacity != Some(0) || look.hidden_dotted || (look.opacity < 255 && look.has_surface);
    let (mut shown, mut back) = (0, 0);
    for (edge, bit) in (group * GROUP..count(mesh)).zip(0..GROUP) {
        let (turns, smooth) = match mesh.edge_faces.get(edge) {
            Some(faces) => (faces.0.map(|face| is_front(object, face.into())), faces.is_smooth()),
            None => ([None, mesh.edges.is_empty().then(|| is_front(object, side(edge).0)).flatten()], false),
        };
        // The far side of a sheet is as visible as the near one; only its depth can hide it.
        let seen_from_behind = mesh.two_sided && look.has_surface;
        let is_back = matches!(turns, [None | Some(false), Some(false)]) && !seen_from_behind;
        let is_drawn = !(look.outline && smooth && turns[0] == turns[1]) && (shows_back || !is_back);
        shown |= u8::from(is_drawn) << bit;
        back |= u8::from(is_back) << bit;
    }
    (shown, back)
}

/// [`faces_eye`], from the bins if they have it.
#[inline(always)]
fn is_front(object: &Prepared<'_>, face: usize) -> Option<bool> {
    match object.face_bins.get(face / GROUP) {
        Some(bin) if face < object.mesh.triangles.len() => Some(bin.back >> (face % GROUP) & 1 == 0),
        _ => work_out_facing(object, face),
    }
}

#[inline(never)]
fn work_out_facing(object: &Prepared<'_>, face: usize) -> Option<bool> {
    (face < object.mesh.triangles.len()).then(|| faces_eye(object, face))
}

/// Whether a face's front is in view. It goes by the normal, since the area of a tiny face on the screen is noise.
#[inline(always)]
fn faces_eye(object: &Prepared<'_>, face: usize) -> bool {
    let Some(corner) = object.mesh.triangles.get(face).and_then(|corners| object.position(corners[0])) else {
        return false;
    };
    let (normal, [x, y, z, weight]) = (object.mesh.face_normal(face).steps(), object.setup.eye.map(i32::from));
    dot(normal, [x, y, z]) > ((dot(normal, corner.steps()) >> 7) * weight) >> 7
}

/// Prepares lines that take no notice of faces.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    bin_all(draft, all);
}

/// Prepares lines that are selected [`by_facing`].
pub(crate) fn prepare_by_facing(draft: &mut Draft<'_>) {
    if !draft.look.minds_facing() {
        return prepare(draft);
    }
    // The eye is the one point, perhaps at infinity, that projects to x = y = w = 0.
    let projection = &draft.setup.projection;
    let [x, y, mut w] = projection.rows;
    if draft.view.is_orthographic() {
        w = [0; 3];
    }
    let origin = [projection.center[0], projection.center[1], projection.w(projection.center[2])]
        .map(|part| i64::from(part >> 14));
    let adjugate = [wide_cross(y, w), wide_cross(w, x), wide_cross(x, y)];
    let sum = |term: &dyn Fn(usize) -> i64| (0..3).map(term).fold(0, i64::wrapping_add);
    let part = |axis: usize| sum(&|row| adjugate[row][axis].wrapping_mul(origin[row]));
    // Positions count 2^14 to the unit, and so does the weight.
    let eye = [part(0), part(1), part(2), sum(&|axis| adjugate[0][axis].wrapping_mul(x[axis].into())).wrapping_neg()];
    let bits = 64 - eye.iter().fold(0, |bits, part| bits | part.unsigned_abs()).leading_zeros();
    let sign = if draft.body.is_mirrored() { 1 } else { -1 };
    draft.setup.eye = eye.map(|part| sign * (part >> bits.saturating_sub(14)) as i16);

    let object = Prepared::new(draft.view, draft.body.mesh, draft.look, draft.setup, draft.view.screen);
    for (group, bin) in draft.face_bins.iter_mut().enumerate() {
        if !draft.look.has_surface {
            *bin = Bin::ALL;
        }
        bin.back = (0..GROUP).fold(0, |back, bit| {
            keep_loop_rolled();
            back | u8::from(!faces_eye(&object, group * GROUP + bit)) << bit
        });
    }
    bin_all(draft, by_facing);
}

#[inline(never)]
fn bin_all(draft: &mut Draft<'_>, select: Selector) {
    let object = Prepared::new(draft.view, draft.body.mesh, draft.look, draft.setup, draft.view.screen);
    let object = Prepared { vertices: draft.vertices, face_bins: draft.face_bins, ..object };
    let margin = (draft.look.margin() - 1) * SUBPIXELS;
    for (group, bin) in draft.edge_bins.iter_mut().enumerate() {
        let ((shown, back), mut rows) = (select(&object, group), Extent::NONE);
        for_each_of(&object, group, shown, |[a, b], _| {
            rows.include(a.y.into());
            rows.include(b.y.into());
        });
        *bin = Bin::new(shown, back, Extent { least: rows.least - margin, most: rows.most + margin });
    }
}

/// Calls `visit` with the ends, on the screen and in the mesh, of each chosen edge of a group.
#[inline(always)]
fn for_each_of(object: &Prepared<'_>, group: usize, chosen: u8, mut visit: impl FnMut([&Vertex; 2], [u16; 2])) {
    let (mut chosen, mut edge) = (u32::from(chosen), group * GROUP);
    while chosen != 0 {
        if chosen & 1 != 0
            && let Some([first, second]) = indices(object.mesh, edge)
        {
            let clipped;
            let ends = if let Some(a) = object.vertices.get(usize::from(first))
                && let Some(b) = object.vertices.get(usize::from(second))
                && a.outside | b.outside == 0
            {
                Some([a, b])
            } else {
                clipped = cut(object, [first, second]);
                clipped.as_ref().map(<[Vertex; 2]>::each_ref)
            };
            if let Some(ends) = ends {
                visit(ends, [first, second]);
            }
        }
        (chosen, edge) = (chosen >> 1, edge + 1);
        keep_loop_rolled();
    }
}

/// Calls `paint` with the ends, on the screen and in the mesh, of each selected edge, at the `back` or not, that may
/// show in the window.
#[inline(never)]
pub(crate) fn for_each_segment(
    object: &Prepared<'_>,
    window: &Bounds,
    select: Selector,
    back: bool,
    paint: &mut dyn FnMut(&Vertex, &Vertex, [u16; 2]),
) {
    let rows = window.grown(object.look.margin() - 1);
    let (above, below) = (rows.top * SUBPIXELS, rows.bottom * SUBPIXELS);
    for group in 0..count(object.mesh).div_ceil(GROUP) {
        let (shown, at_back) = match object.edge_bins.get(group) {
            Some(bin) if !bin.reaches(window) => continue,
            Some(bin) => (bin.shown, bin.back),
            None => select(object, group),
        };
        for_each_of(object, group, shown & if back { at_back } else { !at_back }, |[a, b], indices| {
            let [a_y, b_y] = [a.y, b.y].map(i32::from);
            if (a_y >= above || b_y >= above) && (a_y < below || b_y < below) {
                paint(a, b, indices);
            }
        });
    }
}
