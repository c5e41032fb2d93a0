//! Cutting a polygon, convex or not, into triangles by clipping ears.

use super::{Position, attributes::area_vector};

pub(super) const MAX_CORNERS: usize = 64;

/// Corners that were modelled in line may be this many steps of a [`Position`] out of it.
const ROUNDING: i64 = 2;

/// What is left of a polygon.
pub(super) struct Ears {
    /// Indices into the polygon's list of corners.
    left: [u8; MAX_CORNERS],
    count: usize,
    /// Seen along the axis nearest to its normal, so that they run counter-clockwise.
    points: [[i16; 2]; MAX_CORNERS],
}

impl Ears {
    /// For up to [`MAX_CORNERS`] valid indices.
    pub(super) const fn new(corners: &[u16], positions: &[Position]) -> Self {
        let (mut normal, mut at) = ([0; 3], 2);
        while at < corners.len() {
            let [a, b, c] = [corners[0] as usize, corners[at - 1] as usize, corners[at] as usize];
            normal = add(normal, area_vector([positions[a], positions[b], positions[c]]));
            at += 1;
        }
        let [x, y, z] = [normal[0].unsigned_abs(), normal[1].unsigned_abs(), normal[2].unsigned_abs()];
        let axis = if x > y && x > z { 0 } else { 1 + (z >= y) as usize };
        let [across, up] = if normal[axis] < 0 { [axis + 2, axis + 1] } else { [axis + 1, axis + 2] };

        let mut ears = Self { left: [0; MAX_CORNERS], count: corners.len(), points: [[0; 2]; MAX_CORNERS] };
        at = 0;
        while at < corners.len() {
            let steps = positions[corners[at] as usize].steps();
            (ears.left[at], ears.points[at]) = (at as u8, [steps[across % 3] as i16, steps[up % 3] as i16]);
            at += 1;
        }
        ears
    }

    /// Cuts off a triangle, and gives its corners' places in the polygon. A convex polygon comes off as a fan.
    pub(super) const fn next(&mut self) -> Option<[usize; 3]> {
        if self.count < 3 {
            return None;
        }
        // A tiny polygon may have no ear with room to spare, and one that crosses itself may have none at all.
        let mut tip = match self.find_ear(ROUNDING) {
            Some(tip) => tip,
            None => match self.find_ear(0) {
                Some(tip) => tip,
                None => 1,
            },
        };
        let triangle = self.around(tip);
        self.count -= 1;
        while tip < self.count {
            self.left[tip] = self.left[tip + 1];
            tip += 1;
        }
        Some(triangle)
    }

    const fn around(&self, tip: usize) -> [usize; 3] {
        let (before, after) = ((tip + self.count - 1) % self.count, (tip + 1) % self.count);
        [self.left[before] as usize, self.left[tip] as usize, self.left[after] as usize]
    }

    const fn find_ear(&self, margin: i64) -> Option<usize> {
        let mut tip = 1;
        while self.count > 3 && tip <= self.count {
            if self.is_ear(tip % self.count, margin) {
                return Some(tip % self.count);
            }
            tip += 1;
        }
        None
    }

    /// Whether a corner bulges, and no other is inside its triangle or within a margin of it.
    const fn is_ear(&self, tip: usize, margin: i64) -> bool {
        let [a, b, c] = self.around(tip);
        let [a, b, c] = [self.points[a], self.points[b], self.points[c]];
        let mut step = 2;
        while step < self.count - 1 {
            let other = self.points[self.left[(tip + step) % self.count] as usize];
            let is_outside = is_right_of(a, b, other, margin)
                || is_right_of(b, c, other, margin)
                || is_right_of(c, a, other, margin);
            // An outline passes twice through the ends of a bridge to a hole.
            if !(is_outside || is_same(other, a) || is_same(other, b) || is_same(other, c)) {
                return false;
            }
            step += 1;
        }
        is_right_of(a, c, b, margin)
    }
}

const fn is_same(a: [i16; 2], b: [i16; 2]) -> bool {
    a[0] == b[0] && a[1] == b[1]
}

/// Whether a point is more than a margin to the right of a line.
const fn is_right_of(from: [i16; 2], to: [i16; 2], point: [i16; 2], margin: i64) -> bool {
    let [x, y] = [from[0] as i64, from[1] as i64];
    let [run, rise] = [to[0] as i64 - x, to[1] as i64 - y];
    rise * (point[0] as i64 - x) - run * (point[1] as i64 - y) > margin * (run.abs() + rise.abs())
}

pub(super) const fn add(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    [a[0].saturating_add(b[0]), a[1].saturating_add(b[1]), a[2].saturating_add(b[2])]
}
