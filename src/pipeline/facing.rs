//! Choosing edges by the way that their faces turn: outlines, and edges at the back.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP},
    edges::{self, Paint, Part, SIDES, bin_all},
};
use crate::{
    EdgeFaces, Normal,
    hint::{in_memory, keep_loop_rolled},
    math::{
        int::{dot, dot_in_turn, wide_cross},
        reciprocal::ratio,
        rows::transposed,
    },
    raster::{Bounds, Extent, SUBPIXELS, Vertex, area_of},
};
use core::hint::cold_path;

/// Calls `paint` with the ends and the index of each edge, at the `back` or not, that may show in the window.
pub(crate) fn for_each_segment(object: &Prepared<'_>, window: &Bounds, back: bool, paint: Paint<'_>) {
    edges::for_each_segment(object, window, select, if back { Part::Back } else { Part::Front }, paint);
    if !back && object.look.has_surface && object.look.minds_facing() {
        edges::for_each_segment(object, window, select, Part::Rim, &mut |a, b, edge| {
            let lift = lift(object, edge, [a, b]);
            let raised = |end: &Vertex| Vertex { depth: end.depth.saturating_add(lift), ..*end };
            paint(&raised(a), &raised(b), edge);
        });
    }
}

fn select(object: &Prepared<'_>, group: usize) -> [u8; 2] {
    let (look, mesh) = (object.look, object.mesh);
    if !look.minds_facing() {
        return edges::all(object, group);
    }
    let [first_back, second_back, smooth, border] = turns_of(object, group).to_le_bytes();
    // The far side of a sheet is as visible as the near one; only its depth can hide it.
    let has_back = look.back_opacity.is_some() && !(mesh.two_sided && look.has_surface);
    let (back, silhouette) = (if has_back { first_back & second_back } else { 0 }, first_back ^ second_back);
    let mut shown = if look.outline { !smooth | silhouette } else { u8::MAX };
    if !look.shows_back() {
        shown &= !back;
    }
    let rim = if look.has_surface { (silhouette | border) & !back } else { 0 };
    [shown ^ rim, shown & back | rim]
}

/// Four bytes with a bit for each edge of a group: whether its first face is turned away, whether its second is,
/// whether they meet smoothly, and whether it has only one, which then counts as both.
#[inline(never)]
fn turns_of(object: &Prepared<'_>, group: usize) -> u32 {
    let (mesh, mut turns) = (object.mesh, 0);
    if mesh.edges.is_empty() {
        for edge in (group * GROUP..(group + 1) * GROUP).rev() {
            turns = turns << 1 | (0x101 * work_out_turn(object, edge / SIDES));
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
        } else if first == EdgeFaces::NO_FACE {
            (turns >> 8 & 1) | 1 << 24
        } else {
            is_back(first)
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
            cold_path();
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
    let [x, y, z, weight] = object.setup.eye.map(i32::from);
    // Most faces turn so far one way that it does not matter where in the mesh they are.
    let (eye, doubt, mut backs) = ([x, y, z], (i32::from(object.mesh.radius) * weight.abs()) >> 7, 0u32);
    let (eye, weight) = in_memory((&eye, &weight));
    for (corners, normal) in faces.iter().zip(normals).rev() {
        let mut towards_eye = dot_in_turn(normal.steps(), eye);
        if towards_eye.abs() <= doubt
            && let Some(corner) = object.position(corners[0])
        {
            cold_path();
            towards_eye -= ((dot(normal.steps(), corner.steps()) >> 7) * weight) >> 7;
        }
        backs = backs << 1 | (towards_eye - 1) as u32 >> 31;
        keep_loop_rolled();
    }
    backs as u8
}

/// A pixel's worth of the slope of the face that shows beside an edge on the rim. A face there can be under a pixel
/// wide, and the edge's pixels then land on the next one, which is much nearer.
fn lift(object: &Prepared<'_>, edge: usize, ends: [&Vertex; 2]) -> u16 {
    let mesh = object.mesh;
    let third_corner = || {
        let ([first, second], own) = (mesh.edge_faces.get(edge)?.0, mesh.edges.get(edge)?);
        let is_first = first != EdgeFaces::NO_FACE && turn_of(object, object.face_bins, second) != 0;
        let [a, b, c] = mesh.triangles.get(usize::from(if is_first { first } else { second }))?;
        object.vertex(a ^ b ^ c ^ own[0] ^ own[1])
    };
    third_corner().filter(|third| third.outside == 0).map_or(0, |third| rise_across(object, ends, &third))
}

/// How much nearer a triangle's plane comes within a pixel of its first side. It is held to little more than the
/// triangle's own range of depth, or an edge would show through what covers its face.
fn rise_across(object: &Prepared<'_>, [a, b]: [&Vertex; 2], c: &Vertex) -> u16 {
    let ([b_x, b_y], [c_x, c_y]) = (a.spot.to(b.spot), a.spot.to(c.spot));
    // A line's pixels stray along its shorter axis, so the slope is taken along that.
    let (mut to_b, mut to_c) = if b_x.abs() > b_y.abs() { (b_x, c_x) } else { (b_y, c_y) };
    if to_b < 0 {
        (to_b, to_c) = (-to_b, -to_c);
    }
    let area = area_of([a.spot, b.spot, c.spot]).abs().max(to_b * SUBPIXELS / 2).max(1);
    let (a, b, c) = (i32::from(a.depth), i32::from(b.depth), i32::from(c.depth));
    let rise = ((c - a) * to_b).saturating_sub((b - a) * to_c).max(0);
    let lift = if rise >> 12 >= area { 0xFFFF } else { ratio(rise, area as u32) >> 12 };
    let (range, view) = (Extent::of(a, b, c).length(), object.view);
    if lift <= range {
        return lift as u16;
    }
    // A convex mesh has nothing of its own to show through, and the small faces of a curve need a little more.
    let more = if object.mesh.convex { range } else { view.depth.across(view, c as u16, 2 * SUBPIXELS) - range / 4 };
    lift.min(range + more.clamp(0, range)).min(0xFFFF) as u16
}

/// Prepares lines that may depend on the way that faces turn.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    if !draft.look.minds_facing() {
        return edges::prepare(draft);
    }
    // The eye is the one point, perhaps at infinity, that projects to x = y = w = 0.
    let projection = &draft.setup.projection;
    let [x, y, mut w] = transposed(projection.transform.columns);
    let mut origin = projection.transform.center;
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

    let (object, face_bins, _) = draft.split();
    for (group, bin) in face_bins.iter_mut().enumerate() {
        if !object.look.has_surface {
            *bin = Bin::ALL;
        }
        let (first, mesh) = (group * GROUP, object.mesh);
        let last = mesh.triangles.len().min(first + GROUP);
        bin.back = match mesh.triangles.get(first..last).zip(mesh.face_normals.get(first..last)) {
            Some((faces, normals)) => backs(&object, faces, normals),
            None => (first..last).rev().fold(0, |backs, face| backs << 1 | work_out_turn(&object, face) as u8),
        };
    }
    bin_all(draft, select);
}
