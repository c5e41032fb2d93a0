//! Cutting triangles, lines and points to the part that lies inside some planes.

use super::projection::{Clip, PLANES, Projection};
use crate::{
    Mesh, Position,
    hint::{keep_loop_rolled, rolled, rolled_mut},
};
use heapless::Vec;

/// A corner of a cut primitive.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    /// x, y and distance, then the shares, times 2^30, of the primitive's second and third corner.
    parts: [i32; 5],
}

impl Corner {
    #[inline(always)]
    pub(crate) fn point(&self) -> Clip {
        [self.parts[0], self.parts[1], self.parts[2]]
    }

    /// The value here, given those at the primitive's own corners.
    #[inline(never)]
    pub(crate) fn blend(&self, &[a, b, c]: &[i32; 3]) -> i32 {
        a + share(b - a, self.parts[3]) + share(c - a, self.parts[4])
    }
}

/// `value * fraction / 2^30`.
#[inline(never)]
fn share(value: i32, fraction: i32) -> i32 {
    ((i64::from(value) * i64::from(fraction) + (1 << 29)) >> 30) as i32
}

/// `part * 2^30 / whole`, for a part no larger than the whole. Long division, which needs no 64-bit routine.
fn fraction(mut part: u32, whole: u32) -> i32 {
    let mut quotient = 0;
    for _ in 0..30 {
        let fits = part >= whole - part;
        part = if fits { part - (whole - part) } else { 2 * part };
        quotient = 2 * quotient + i32::from(fits);
        keep_loop_rolled();
    }
    quotient
}

/// Where the way from a corner inside a plane to one outside crosses it. Always taken in that direction, so that two
/// triangles with an edge in common get the same point.
#[inline(never)]
fn crossing(inside: &Corner, clearance: i32, outside: &Corner, overshoot: i32) -> Corner {
    let (amount, mut result) = (fraction(clearance as u32, clearance.abs_diff(overshoot)), *inside);
    for (part, end) in rolled_mut(&mut result.parts).iter_mut().zip(rolled(&outside.parts)) {
        *part = part.wrapping_add(share(end.wrapping_sub(*part), amount));
        keep_loop_rolled();
    }
    result
}

/// The part of a line that is inside a projection's planes.
#[inline(never)]
pub(crate) fn cut_line(ends: [&Position; 2], projection: &Projection) -> Option<[Clip; 2]> {
    let [mut a, mut b] = [corner(ends[0], 0, projection), corner(ends[1], 1, projection)];
    for plane in 0..PLANES {
        let (to_a, to_b) = (projection.clearance(a.point(), plane), projection.clearance(b.point(), plane));
        match (to_a >= 0, to_b >= 0) {
            (true, true) => {}
            (true, false) => b = crossing(&a, to_a, &b, to_b),
            (false, true) => a = crossing(&b, to_b, &a, to_a),
            (false, false) => return None,
        }
        keep_loop_rolled();
    }
    Some([a.point(), b.point()])
}

fn corner(position: &Position, place: usize, projection: &Projection) -> Corner {
    let [x, y, distance] = projection.clip_one(position);
    Corner { parts: [x, y, distance, i32::from(place == 1) << 30, i32::from(place == 2) << 30] }
}

/// Each plane adds at most one corner to a triangle, and rounding now and then another.
type Corners = Vec<Corner, { 3 + PLANES + 2 }>;

/// A convex polygon.
pub(crate) struct Polygon {
    pub corners: Corners,
}

impl Polygon {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { corners: Vec::new() }
    }

    /// Becomes the part, of the shape between up to three positions, that has no negative clearance from any of the
    /// [`PLANES`].
    #[inline(never)]
    pub(crate) fn cut(
        &mut self,
        mesh: &Mesh<'_>,
        indices: &[u16],
        projection: &Projection,
        clearance: &dyn Fn(Clip, usize) -> i32,
    ) {
        const { assert!(PLANES % 2 == 1, "the last plane must leave its corners here, and not in the spare list") };
        let (mut whole, mut kept) = (&mut Corners::new(), &mut self.corners);
        for (place, &index) in rolled(indices).iter().enumerate() {
            if let Some(position) = mesh.positions.get(usize::from(index)) {
                push(whole, &corner(position, place, projection));
            }
            keep_loop_rolled();
        }
        for plane in 0..PLANES {
            kept.clear();
            if let Some(mut previous) = whole.last().map(|corner| (corner, clearance(corner.point(), plane))) {
                for corner in &*whole {
                    let current = (corner, clearance(corner.point(), plane));
                    if current.1 ^ previous.1 < 0 {
                        let (inside, outside) = if current.1 >= 0 { (current, previous) } else { (previous, current) };
                        push(kept, &crossing(inside.0, inside.1, outside.0, outside.1));
                    }
                    if current.1 >= 0 {
                        push(kept, corner);
                    }
                    previous = current;
                    keep_loop_rolled();
                }
            }
            (whole, kept) = (kept, whole);
            keep_loop_rolled();
        }
    }

    /// One of its first corner and its last two.
    #[inline(always)]
    pub(crate) fn last_triangle(&self, corner: usize) -> Option<&Corner> {
        self.corners.get(if corner == 0 { 0 } else { (self.corners.len() + corner).wrapping_sub(3) })
    }

    /// `i32::MAX` if nothing is left.
    pub(crate) fn least_distance(&self) -> i32 {
        let mut least = i32::MAX;
        for corner in &self.corners {
            least = least.min(corner.point()[2]);
            keep_loop_rolled();
        }
        least
    }
}

#[inline(never)]
fn push(corners: &mut Corners, corner: &Corner) {
    corners.push(*corner).ok();
}
