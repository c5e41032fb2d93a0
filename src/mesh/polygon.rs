//! Cutting a polygon, convex or not, into triangles by clipping ears.

use super::{Position, attributes::area_vector};
use crate::math::int::{to_14_bits, wide_dot};

pub(super) const MAX_CORNERS: usize = 64;

/// What is left of a polygon.
pub(super) struct Ears {
    /// Indices into the polygon's list of corners.
    left: [u8; MAX_CORNERS],
    count: usize,
    points: [Position; MAX_CORNERS],
    normal: [i32; 3],
}

impl Ears {
    /// For up to [`MAX_CORNERS`] valid indices.
    pub(super) const fn new(corners: &[u16], positions: &[Position]) -> Self {
        let mut ears = Self {
            left: [0; MAX_CORNERS],
            count: corners.len(),
            points: [Position::ZERO; MAX_CORNERS],
            normal: [0; 3],
        };
        let mut at = 0;
        while at < corners.len() {
            (ears.left[at], ears.points[at]) = (at as u8, positions[corners[at] as usize]);
            if at >= 2 {
                ears.normal = add(ears.normal, area_vector([ears.points[0], ears.points[at - 1], ears.points[at]]));
            }
            at += 1;
        }
        ears.normal = to_14_bits(ears.normal);
        ears
    }

    /// Cuts off a triangle, and gives its corners' places in the polygon. A convex polygon comes off as a fan.
    pub(super) const fn next(&mut self) -> Option<[usize; 3]> {
        if self.count < 3 {
            return None;
        }
        // A polygon that crosses itself may have no ear; the search then ends on any corner.
        let mut tip = 1;
        while self.count > 3 && tip < self.count && !self.is_ear(tip) {
            tip += 1;
        }
        tip %= self.count;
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

    const fn turn(&self, a: usize, b: usize, c: usize) -> i64 {
        wide_dot(area_vector([self.points[a], self.points[b], self.points[c]]), self.normal)
    }

    const fn is_ear(&self, tip: usize) -> bool {
        let [a, b, c] = self.around(tip);
        let mut step = 2;
        while step < self.count - 1 {
            let other = self.left[(tip + step) % self.count] as usize;
            if self.turn(c, a, other) >= 0 && self.turn(a, b, other) > 0 && self.turn(b, c, other) > 0 {
                return false;
            }
            step += 1;
        }
        self.turn(a, b, c) > 0
    }
}

pub(super) const fn add(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    [a[0].saturating_add(b[0]), a[1].saturating_add(b[1]), a[2].saturating_add(b[2])]
}
