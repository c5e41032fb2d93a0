//! How near translucent faces are, and finding those in a range of that without looking at the rest.
//!
//! Nearness is the distance in a view's lengths, negated.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP},
    faces::{self, RowTest, for_each_face_of, whole_face},
    fan::Fan,
};
use crate::{
    Mesh,
    hint::{fence, keep_loop_rolled},
    math::int::{dot, headroom, shift},
    raster::{Bounds, Extent, area_of},
};

/// How many more bins a mesh's faces take if they are translucent. These follow the others, and each spans a group's
/// [`Tiers`] in place of rows. A small mesh is as quickly searched whole, and a convex one is not searched.
#[inline(always)]
pub(crate) const fn bin_count(mesh: &Mesh<'_>) -> usize {
    if mesh.triangles.len() > 1024 && !mesh.convex { mesh.triangles.len().div_ceil(GROUP) } else { 0 }
}

/// Divides the nearness of an object's sphere into 128 to 256 tiers.
#[derive(Clone, Copy)]
struct Tiers {
    center: i32,
    bits: u32,
}

impl Tiers {
    fn of(object: &Prepared<'_>) -> Self {
        let projection = &object.setup.projection;
        let radius = shift(projection.radius, -i32::from(projection.scale));
        Self { center: projection.view_center, bits: (25 - headroom(radius as u32)).max(0) as u32 }
    }

    #[inline(always)]
    fn at(self, nearness: i32) -> i32 {
        (nearness.saturating_add(self.center) >> self.bits).clamp(-128, 127) + 128
    }
}

/// Prepares a surface that may be translucent.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    faces::prepare_smooth(draft);
    let (object, bins, _) = draft.split();
    let groups = object.mesh.triangles.chunks(GROUP);
    let Some(bins @ [_, ..]) = bins.get_mut(groups.len()..) else { return };
    let tiers = Tiers::of(&object);
    for (bin, group) in bins.iter_mut().zip(groups) {
        let mut extent = Extent { least: i32::MAX, most: i32::MIN };
        for indices in group {
            extent.include(nearness(&object, indices));
            keep_loop_rolled();
        }
        *bin = Bin::spanning([tiers.at(extent.least) as u8, tiers.at(extent.most) as u8]);
    }
}

/// Calls `visit` with the index and the nearness of at least those faces that may show in the window and are in a
/// range of nearness. Says whether it passed over any that are nearer.
#[inline(always)]
pub(crate) fn for_each_between(
    object: &Prepared<'_>,
    window: &Bounds,
    [least, most]: [i32; 2],
    mut visit: impl FnMut(usize, i32),
) -> bool {
    let (tiers, rows, mut has_nearer) = (Tiers::of(object), RowTest::of(window), false);
    let range = [tiers.at(least), tiers.at(most)];
    let (face_bins, bins) =
        object.face_bins.split_at(object.mesh.triangles.len().div_ceil(GROUP).min(object.face_bins.len()));
    let is_in_range = |group: usize| {
        bins.get(group).is_none_or(|bin| {
            has_nearer |= !bin.reaches([0, range[1]]);
            bin.reaches(range)
        })
    };
    for_each_face_of(&Prepared { face_bins, ..*object }, window, is_in_range, |face, indices| {
        if !whole_face(object.vertices, object.setup.is_simple != 0, indices).is_some_and(|face| rows.misses(face)) {
            visit(face, nearness(object, indices));
        }
    });
    has_nearer
}

/// Of a face's centre.
#[inline(never)]
fn nearness(object: &Prepared<'_>, indices: &[u16; 3]) -> i32 {
    let (projection, positions) = (&object.setup.projection, object.mesh.positions);
    let mut sum = [0; 3];
    let mut add = |index: u16| {
        if let Some(position) = positions.get(usize::from(index)) {
            let [x, y, z] = position.steps();
            sum = [sum[0] + x, sum[1] + y, sum[2] + z];
        }
        fence();
    };
    add(indices[0]);
    add(indices[1]);
    add(indices[2]);
    let [x, y, z] = &projection.transform.columns;
    // Three quarters of the way to the centre.
    let behind = dot([x[2], y[2], z[2]], [sum[0] >> 2, sum[1] >> 2, sum[2] >> 2]);
    projection.view_distance((behind >> 8).wrapping_mul(341)).saturating_neg()
}

/// Of all the back faces of a convex mesh, or all its front faces. That puts them in exactly the right order.
pub(crate) fn side_nearness(object: &Prepared<'_>, back: bool) -> i32 {
    let projection = &object.setup.projection;
    let offset = projection.radius / 2;
    projection.view_distance(if back { offset } else { -offset }).saturating_neg()
}

/// Calls `visit` with the index of each back face, or each front face, that may show in the window.
#[inline(never)]
pub(crate) fn for_each_of_side(object: &Prepared<'_>, window: &Bounds, back: bool, visit: &mut dyn FnMut(usize)) {
    let rows = RowTest::of(window);
    faces::for_each_face(object, window, |face, indices| {
        let area = match whole_face(object.vertices, object.setup.is_simple != 0, indices) {
            Some(corners) if rows.misses(corners) => return,
            Some([a, b, c]) => area_of([a.spot, b.spot, c.spot]),
            None => largest_area(object, indices),
        };
        if object.setup.is_back(area) == back {
            visit(face);
        }
    });
}

/// Of the triangles that clipping leaves of a face.
#[inline(never)]
fn largest_area(object: &Prepared<'_>, indices: &[u16; 3]) -> i32 {
    let (mut fan, mut area) = (Fan::new(), 0);
    let mut has_more = fan.start(object, indices);
    while has_more {
        let own = fan.area();
        area = if own.unsigned_abs() > i32::unsigned_abs(area) { own } else { area };
        has_more = fan.advance(object);
    }
    area
}
