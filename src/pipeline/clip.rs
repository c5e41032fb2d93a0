//! Cutting triangles, lines and points to the part that lies inside some planes.

use super::projection::{Clip, PLANES, Projection};
use crate::{
    Mesh, Position,
    hint::{keep_loop_rolled, rolled, rolled_mut},
    math::int::mul_q30,
};
use bytemuck::{Pod, Zeroable, must_cast_mut, must_cast_ref};
use core::hint::black_box;
use heapless::Vec;

/// A corner of a cut primitive.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub point: Clip,
    /// The shares, times 2^30, of the primitive's second and third corner.
    shares: [i32; 2],
}

impl Corner {
    /// The value here, given those at the primitive's own corners.
    #[inline(never)]
    pub(crate) fn blend(&self, &[a, b, c]: &[i32; 3]) -> i32 {
        a + mul_q30(b - a, self.shares[0]) + mul_q30(c - a, self.shares[1])
    }
}

/// `part * 2^30 / whole`, for a part no larger than the whole. Long division, which needs no 64-bit routine.
fn fraction(mut part: u32, whole: u32) -> i32 {
    let mut quotient = 0;
    for _ in 0..black_box(30) {
        let fits = part >= whole - part;
        part = if fits { part - (whole - part) } else { 2 * part };
        quotient = 2 * quotient + i32::from(fits);
        keep_loop_rolled();
    }
    quotient
}

/// Moves a corner that is outside a plane to where the way from one inside crosses it. It is always taken in that
/// direction, so that two triangles with an edge in common get the same point.
fn move_to_crossing(outside: &mut Corner, overshoot: i32, inside: &Corner, clearance: i32) {
    let amount = fraction(clearance as u32, clearance.abs_diff(overshoot));
    let (parts, starts): (&mut [i32; 5], &[i32; 5]) = (must_cast_mut(outside), must_cast_ref(inside));
    for (part, start) in rolled_mut(parts).iter_mut().zip(rolled(starts)) {
        *part = start.wrapping_add(mul_q30(part.wrapping_sub(*start) >> 1, amount) << 1);
        keep_loop_rolled();
    }
}

/// The part of a line that is inside a projection's planes.
#[inline(never)]
pub(crate) fn cut_line([a, b]: [&Position; 2], projection: &Projection) -> Option<[Clip; 2]> {
    let corner = |position: &Position| Corner { point: projection.clip_one(position), shares: [0; 2] };
    let (mut a, mut b) = (corner(a), corner(b));
    for plane in 0..black_box(PLANES) {
        let (to_a, to_b) = (projection.clearance(&a.point, plane), projection.clearance(&b.point, plane));
        if to_a.max(to_b) < 0 {
            return None;
        } else if to_a.min(to_b) < 0 {
            let (inside, outside) = if to_a >= 0 { (&a, &mut b) } else { (&b, &mut a) };
            move_to_crossing(outside, to_a.min(to_b), inside, to_a.max(to_b));
        }
        keep_loop_rolled();
    }
    Some([a.point, b.point])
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
        clearance: &dyn Fn(&Clip, usize) -> i32,
    ) {
        const { assert!(PLANES % 2 == 1, "the last plane must leave its corners here, and not in the spare list") };
        let (mut whole, mut kept) = (&mut Corners::new(), &mut self.corners);
        // Its first two are the next corner's shares, in reverse.
        let mut shares = black_box([0, 0, 1 << 30]);
        for &index in rolled(indices) {
            if let Some(position) = mesh.positions.get(usize::from(index)) {
                push(whole, &Corner { point: projection.clip_one(position), shares: [shares[1], shares[0]] });
            }
            shares = [shares[1], shares[2], 0];
            keep_loop_rolled();
        }
        for plane in 0..black_box(PLANES) {
            kept.clear();
            if let Some(mut previous) = whole.last() {
                let mut before = clearance(&previous.point, plane);
                for corner in &*whole {
                    let own = clearance(&corner.point, plane);
                    if own ^ before < 0 {
                        let (inside, outside) = if own >= 0 { (corner, previous) } else { (previous, corner) };
                        let mut crossing = *outside;
                        move_to_crossing(&mut crossing, own.min(before), inside, own.max(before));
                        push(kept, &crossing);
                    }
                    if own >= 0 {
                        push(kept, corner);
                    }
                    (previous, before) = (corner, own);
                    keep_loop_rolled();
                }
            }
            (whole, kept) = (kept, whole);
        }
    }

    /// `i32::MAX` if nothing is left.
    pub(crate) fn least_distance(&self) -> i32 {
        let mut least = i32::MAX;
        for corner in &self.corners {
            least = least.min(corner.point[2]);
            keep_loop_rolled();
        }
        least
    }
}

#[inline(never)]
fn push(corners: &mut Corners, corner: &Corner) {
    corners.push(*corner).ok();
}
