//! Finding the edges that a style draws and that reach a window.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP},
    clip::cut_line,
};
use crate::{
    EdgeFaces, Mesh, Normal,
    hint::{fence, in_memory, keep_loop_rolled, rarely},
    math::{
        int::{dot, mul_q16, wide_cross},
        reciprocal::ratio,
    },
    raster::{Bounds, Extent, SUBPIXELS, Vertex, area_of},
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
pub(crate) fn indices(mesh: &Mesh<'_>, edge: usize) -> Option<[u16; 2]> {
    #[inline(never)]
    fn of_side(mesh: &Mesh<'_>, edge: usize) -> Option<[u16; 2]> {
        let (face, corner) = side(edge);
        let [a, b, c] = *mesh.triangles.get(face).filter(|_| mesh.edges.is_empty())?;
        Some([[a, b], [b, c], [c, a]][corner])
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
    let turns = turns_of(object, group);
    let [first_back, second_back, smooth] = [turns as u8, (turns >> 8) as u8, (turns >> 16) as u8];
    // The far side of a sheet is as visible as the near one; only its depth can hide it.
    let back =
        if mesh.two_sided && look.has_surface || look.back_opacity.is_none() { 0 } else { first_back & second_back };
    let mut shown = if look.outline { !smooth | (first_back ^ second_back) } else { u8::MAX };
    if look.back_opacity == Some(0) && !look.hidden_dotted && !(look.opacity < 255 && look.has_surface) {
        shown &= !back;
    }
    (shown, back)
}

/// Three bytes with a bit for each edge of a group: whether its first face is turned away, whether its second is, and
/// whether they meet smoothly. An edge with one face counts that twice.
#[inline(never)]
fn turns_of(object: &Prepared<'_>, group: usize) -> u32 {
    let (mesh, mut turns) = (object.mesh, 0);
    if mesh.edges.is_empty() {
        for edge in (group * GROUP..(group + 1) * GROUP).rev() {
            turns = turns << 1 | (0x101 * work_out_turn(object, side(edge).0));
            keep_loop_rolled();
        }
        return turns;
    }
    let (bins, faces) = (object.face_bins, mesh.edge_faces.get(group * GROUP..).unwrap_or_default());
    for faces in faces[..faces.len().min(GROUP)].iter().rev() {
        let is_back = |face: u16| turn_of(object, bins, face);
        let [first, second] = faces.0;
        turns = turns << 1 | is_back(second) << 8;
        turns |= if faces.is_smooth() {
            is_back(first) | 1 << 16
        } else {
            is_back(if first == EdgeFaces::NO_FACE { second } else { first })
        };
        keep_loop_rolled();
    }
    turns
}

/// 1 if a face is turned away, from the object's bins if they have it.
#[inline(always)]
fn turn_of(object: &Prepared<'_>, bins: &[Bin], face: u16) -> u32 {
    match bins.get(usize::from(face) / GROUP) {
        Some(bin) => u32::from(bin.back) >> (usize::from(face) % GROUP) & 1,
        None => {
            rarely();
            work_out_turn(object, face.into())
        }
    }
}

#[inline(never)]
fn work_out_turn(object: &Prepared<'_>, face: usize) -> u32 {
    let Some(corners) = object.mesh.triangles.get(face) else { return 0 };
    backs(object, core::slice::from_ref(corners), &[object.mesh.face_normal(face)]).into()
}

/// A bit for each of a few faces that is turned away. It goes by the normal, since the area of a tiny face on the
/// screen is noise.
#[inline(never)]
fn backs(object: &Prepared<'_>, faces: &[[u16; 3]], normals: &[Normal]) -> u8 {
    let (positions, eye, mut backs) = (object.mesh.positions, object.setup.eye.map(i32::from), 0u32);
    let ([x, y, z, weight], positions) = in_memory((&eye, positions));
    for (corners, normal) in faces.iter().zip(normals).rev() {
        backs <<= 1;
        if let Some(corner) = positions.get(usize::from(corners[0])) {
            let (normal, corner) = (normal.steps(), corner.steps());
            let offset = dot(normal, corner) >> 7;
            fence();
            backs |= u32::from(dot(normal, [*x, *y, *z]) <= (offset * weight) >> 7);
        }
        keep_loop_rolled();
    }
    backs as u8
}

/// The ends of an edge, brought forward by a pixel's worth of its face's slope if it is on the silhouette. A face there
/// can be under a pixel wide, and the edge's pixels then land on the next one, which is much nearer.
#[inline(never)]
pub(crate) fn lifted(object: &Prepared<'_>, edge: usize, ends: [&Vertex; 2]) -> [Vertex; 2] {
    let (mesh, mut lift) = (object.mesh, 0);
    if let (Some(&EdgeFaces([first, second])), Some(own)) = (mesh.edge_faces.get(edge), mesh.edges.get(edge)) {
        let is_back = |face: u16| turn_of(object, object.face_bins, face) != 0;
        let face = match is_back(second) {
            _ if first == EdgeFaces::NO_FACE => second,
            turn if turn == is_back(first) => EdgeFaces::NO_FACE,
            true => first,
            false => second,
        };
        if let Some(corners) = mesh.triangles.get(usize::from(face))
            && let Some(&third) = corners.iter().find(|&&corner| corner != own[0] && corner != own[1])
            && let Some(third) = object.vertex(third).filter(|third| third.outside == 0)
        {
            lift = rise_across(ends, &third);
        }
    }
    let raised = |end: &Vertex| Vertex { depth: end.depth.saturating_add(lift), ..*end };
    [raised(ends[0]), raised(ends[1])]
}

/// How much nearer a triangle comes within a pixel of its first side; at most twice as much as its third corner does.
fn rise_across([a, b]: [&Vertex; 2], c: &Vertex) -> u16 {
    let ([b_x, b_y], [c_x, c_y]) = (a.spot.to(b.spot), a.spot.to(c.spot));
    let (to_b, to_c) = ([b_x, b_y, 0], [c_x, c_y, 0]);
    let (area, pixel_wide) = (area_of([a.spot, b.spot, c.spot]).abs(), SUBPIXELS * b_x.abs().max(b_y.abs()));
    let (a, b, c) = (i32::from(a.depth), i32::from(b.depth), i32::from(c.depth));
    let along = ratio(dot(to_b, to_c), dot(to_b, to_b).max(1) as u32);
    let on_line = a.wrapping_add(mul_q16(b - a, along.unsigned_abs()).wrapping_mul(along.signum()));
    let across = c.wrapping_sub(on_line).min(a.max(b).max(c) - a.min(b).min(c)).max(0);
    let share = if 2 * area <= pixel_wide { 2 << 16 } else { ratio(pixel_wide, area as u32) };
    mul_q16(across, share as u32).min(0xFFFF) as u16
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
    let mut origin = projection.center;
    if draft.view.is_orthographic() {
        (w, origin[2]) = ([0; 3], projection.w(origin[2]));
    }
    let origin = origin.map(|part| i64::from(part >> 14));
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
        let (first, mesh) = (group * GROUP, object.mesh);
        let last = mesh.triangles.len().min(first + GROUP);
        bin.back = match mesh.triangles.get(first..last).zip(mesh.face_normals.get(first..last)) {
            Some((faces, normals)) => backs(&object, faces, normals),
            None => (first..last).rev().fold(0, |backs, face| backs << 1 | work_out_turn(&object, face) as u8),
        };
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
            rows.include(a.spot.y());
            rows.include(b.spot.y());
        });
        *bin = Bin::new(shown, back, Extent { least: rows.least - margin, most: rows.most + margin });
    }
}

/// Calls `visit` with the ends and the index of each chosen edge of a group.
#[inline(always)]
fn for_each_of(object: &Prepared<'_>, group: usize, chosen: u8, mut visit: impl FnMut([&Vertex; 2], usize)) {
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
                visit(ends, edge);
            }
        }
        (chosen, edge) = (chosen >> 1, edge + 1);
        keep_loop_rolled();
    }
}

/// Calls `paint` with the ends and the index of each selected edge, at the `back` or not, that may
/// show in the window.
#[inline(never)]
pub(crate) fn for_each_segment(
    object: &Prepared<'_>,
    window: &Bounds,
    select: Selector,
    back: bool,
    paint: &mut dyn FnMut(&Vertex, &Vertex, usize),
) {
    let rows = window.grown(object.look.margin() - 1);
    let (above, below) = (rows.top * SUBPIXELS, rows.bottom * SUBPIXELS);
    for group in 0..count(object.mesh).div_ceil(GROUP) {
        let (shown, at_back) = match object.edge_bins.get(group) {
            Some(bin) if !bin.reaches(Bin::rows_of(window)) => continue,
            Some(bin) => (bin.shown, bin.back),
            None => select(object, group),
        };
        for_each_of(object, group, shown & if back { at_back } else { !at_back }, |[a, b], edge| {
            let [a_y, b_y] = [a.spot.y(), b.spot.y()];
            if (a_y >= above || b_y >= above) && (a_y < below || b_y < below) {
                paint(a, b, edge);
            }
        });
    }
}
