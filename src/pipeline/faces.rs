//! Finding the faces that reach a window.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP, Lists, Setup},
    fan::Fan,
};
use crate::{
    hint::{IS_SMALL_CORE, keep_loop_rolled},
    raster::{Bounds, Extent, SUBPIXELS, Spot, Vertex, area_of, center_of, extent_of, first_center, last_center},
    scene::{Body, Look},
};
use core::hint::cold_path;

impl Setup {
    /// Notes which way front faces run, and whether the others are drawn.
    #[inline(always)]
    pub(crate) fn orient(&mut self, body: &Body<'_>, look: &Look) {
        self.mirrored = body.is_mirrored().into();
        self.hidden_sign = if body.mesh.two_sided || look.opacity < 255 { 0 } else { 1 - 2 * self.mirrored as i8 };
    }

    /// Whether a triangle with this signed area shows its back.
    #[inline(always)]
    pub(crate) fn is_back(&self, area: i32) -> bool {
        (area > 0) != (self.mirrored != 0)
    }
}

/// Whether a triangle with this signed area is drawn. One with no area is not: rounding could give it a pixel, whose
/// depth would be a guess.
#[inline(always)]
pub(super) fn is_drawn(area: i32, hidden_sign: i32) -> bool {
    area.wrapping_mul(hidden_sign) <= 0 && {
        // Tested apart, so that faces that are turned away do not pay for it.
        keep_loop_rolled();
        area != 0
    }
}

/// Prepares any surface.
#[inline(never)]
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    draft.setup.orient(draft.body, draft.look);
    let (object, bins, _) = draft.split();
    let Bounds { left, right, .. } = object.setup.bounds;
    // Looking for faces beside the screen pays only if a fair part of the object is there.
    let spare = (right - left) >> 3;
    let is_plain = object.setup.is_simple != 0 && (left + spare) | (object.view.screen.right + spare - right) >= 0;
    let (vertices, mut faces) = (if is_plain { object.vertices } else { &[] }, object.mesh.triangles);
    for bin in bins {
        let group;
        (group, faces) = faces.split_at(faces.len().min(GROUP));
        *bin = bin_of(&object, vertices, group);
        keep_loop_rolled();
    }
}

/// Prepares a surface that is lit at its vertices.
pub(crate) fn prepare_smooth(draft: &mut Draft<'_>) {
    prepare(draft);
    if let (Lists { shading: Some(shading), vertices, .. }, true) = (&mut draft.lists, draft.look.smooth) {
        let light = shading.sole_light();
        for (vertex, normal) in vertices.iter_mut().zip(draft.body.mesh.normals) {
            vertex.shade =
                light.as_ref().map_or_else(|| shading.shade_by_all(normal, false), |light| light.shade(normal, false));
            keep_loop_rolled();
        }
    }
}

/// The cached vertices of a face, unless it has to be clipped.
#[inline(always)]
pub(crate) fn whole_face<'a>(vertices: &'a [Vertex], is_simple: bool, indices: &[u16; 3]) -> Option<[&'a Vertex; 3]> {
    let vertex = |corner: usize| vertices.get(usize::from(indices[corner]));
    let [a, b, c] = [vertex(0)?, vertex(1)?, vertex(2)?];
    (is_simple || a.outside | b.outside | c.outside == 0).then_some([a, b, c])
}

/// Tells faces that have no row in a window.
pub(crate) struct RowTest {
    above: Spot,
    below: Spot,
}

impl RowTest {
    #[inline(always)]
    pub(crate) fn of(window: &Bounds) -> Self {
        Self { above: Spot::end_of_row(center_of(window.top)), below: Spot::end_of_row(center_of(window.bottom - 1)) }
    }

    /// Whether all the corners are at or above the centre of its first row, or below that of its last.
    #[inline(always)]
    pub(crate) fn misses(&self, [a, b, c]: [&Vertex; 3]) -> bool {
        match a.spot <= self.above {
            true => b.spot <= self.above && c.spot <= self.above,
            false => a.spot > self.below && b.spot > self.below && c.spot > self.below,
        }
    }
}

/// `vertices` is empty if any face may need clipping, or many may be beside the screen.
#[inline(always)]
fn bin_of(object: &Prepared<'_>, vertices: &[Vertex], faces: &[[u16; 3]]) -> Bin {
    let (mut shown, mut all_rows, hidden_sign) = (0, Extent::NONE, i32::from(object.setup.hidden_sign));
    for indices in faces.iter().rev() {
        shown <<= 1;
        let rows = if let Some([a, b, c]) = whole_face(vertices, true, indices) {
            let spots = [a.spot, b.spot, c.spot];
            if !is_drawn(area_of(spots), hidden_sign) {
                continue;
            }
            Extent::of(spots[0].y(), spots[1].y(), spots[2].y())
        } else {
            rows_on_screen(object, indices)
        };
        // Whether they hold a pixel's centre.
        if first_center(rows.least) < first_center(rows.most) {
            shown |= 1;
            all_rows.join(rows);
        }
    }
    // Only the rows whose centres they hold.
    Bin::new(shown, 0, [first_center(all_rows.least), last_center(all_rows.most)], object.view)
}

/// The rows of what is drawn of any face.
#[inline(never)]
fn rows_on_screen(object: &Prepared<'_>, indices: &[u16; 3]) -> Extent {
    let (mut fan, mut rows) = (Fan::new(), Extent::NONE);
    let mut has_more = fan.start(object, indices);
    while has_more {
        let [a, b, c] = fan.spots();
        let columns = extent_of(a.x(), b.x(), c.x());
        if columns.most >= 0 && columns.least <= object.view.screen.right * SUBPIXELS {
            rows.join(extent_of(a.y(), b.y(), c.y()));
        }
        has_more = fan.advance(object);
    }
    rows
}

/// Calls `visit` with the index of each face that may show in the window, in the mesh's order.
#[inline(always)]
pub(crate) fn for_each_face<'a>(object: &Prepared<'a>, window: &Bounds, visit: impl FnMut(usize, &'a [u16; 3])) {
    for_each_face_of(object, window, |_| true, visit);
}

/// As [`for_each_face`]. Of the groups that have bins, it leaves out those that are not wanted.
#[inline(always)]
pub(super) fn for_each_face_of<'a>(
    object: &Prepared<'a>,
    window: &Bounds,
    mut is_wanted: impl FnMut(usize) -> bool,
    mut visit: impl FnMut(usize, &'a [u16; 3]),
) {
    let (triangles, rows) = (object.mesh.triangles, Bin::rows_of(window, object.view));
    // The faces that are left of a group, as bits that start at `first`; and the group after it. Chosen faces come
    // after the last of the mesh's order, so with those it starts far beyond that.
    let (mut shown, mut first, mut group) = (0u32, 0, usize::from(object.chosen_faces.is_some()) << 27);
    loop {
        while shown == 0 {
            // Past the last bin, every face may show.
            shown = u8::MAX.into();
            for bin in object.face_bins.get(group..).unwrap_or_default() {
                keep_loop_rolled();
                if bin.reaches(rows) {
                    shown = if is_wanted(group) { bin.shown.into() } else { 0 };
                    break;
                }
                group += 1;
            }
            (first, group) = (group * GROUP, group + 1);
        }
        let mut skipped = if IS_SMALL_CORE { 0 } else { shown.trailing_zeros() };
        while IS_SMALL_CORE && shown & 1 == 0 {
            (shown, skipped) = (shown >> 1, skipped + 1);
            keep_loop_rolled();
        }
        let mut face = first + skipped as usize;
        (shown, first) = if IS_SMALL_CORE { (shown >> 1, face + 1) } else { (shown & (shown - 1), first) };
        while face >= triangles.len() {
            cold_path();
            let Some(chosen) = object.chosen_faces.and_then(|next| next()) else { return };
            face = chosen;
        }
        visit(face, &triangles[face]);
    }
}
