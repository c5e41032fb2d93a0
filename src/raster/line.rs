//! Lines one pixel wide. If its ends are `n` pixels apart along the longer axis, a line takes the `n + 1` pixels that
//! hold evenly spaced points of it. So it has no gaps, starts and ends in its vertices' own pixels, and follows their
//! sub-pixel positions in between. Points are counted from the upper end, whichever way round the ends are given.

use super::{Bounds, Extent, Spot, Vertex};
use crate::{
    hint::{keep_branch, keep_loop_rolled},
    math::reciprocal::{ratio, small_inverse},
};
use core::hint::cold_path;

/// What is left of a line.
pub(crate) struct Line {
    /// x and y in pixels times 2^16, and the depth times 2^12.
    point: [i32; 3],
    step: [i32; 3],
    /// The number of points after this one.
    steps: i32,
}

/// How many pixels there are from one spot to another, across and down.
#[inline(always)]
pub(super) fn pixels_apart(from: Spot, to: Spot) -> [i32; 2] {
    let ([x, y], [end_x, end_y]) = (from.pixel(), to.pixel());
    [end_x - x, end_y - y]
}

/// A coordinate as a line's points have it: in the middle of its subpixel, so that rounding keeps every point in the
/// right row or column.
#[inline(always)]
pub(super) fn fine(subpixels: i32) -> i32 {
    subpixels << 12 | 0x800
}

/// The share of a length in subpixels that each of so many steps takes, in pixels times 2^16.
#[inline(always)]
pub(super) fn step_of(length: i32, steps: i32) -> i32 {
    #[inline(never)]
    fn long_step(length: i32, steps: i32) -> i32 {
        // The estimate is corrected by what it misses the end by.
        let estimate = ratio(length, 16 * steps as u32);
        estimate + (ratio((length << 12) - estimate * steps, steps as u32) >> 16)
    }
    if steps < 128 {
        short_step_of(length, steps)
    } else {
        cold_path();
        long_step(length, steps)
    }
}

/// [`step_of`], for under 128 steps.
#[inline(always)]
fn short_step_of(length: i32, steps: i32) -> i32 {
    (length * small_inverse(steps)) >> 8
}

impl Line {
    /// The pixels that a line between two vertices can reach.
    #[inline(always)]
    pub(crate) fn bounds(a: &Vertex, b: &Vertex) -> Bounds {
        let (a, b) = (a.spot, b.spot);
        Extent::of(a.x(), b.x(), b.x()).by(Extent::of(a.y(), b.y(), b.y()))
    }

    /// At least the part of a line that is in a window's rows.
    #[inline(always)]
    pub(crate) fn in_window<'a>(mut a: &'a Vertex, mut b: &'a Vertex, window: &Bounds) -> Self {
        if b.spot < a.spot {
            keep_branch();
            (a, b) = (b, a);
        }
        let [across, down] = pixels_apart(a.spot, b.spot);
        let (steps, [run, rise]) = (across.abs().max(down), a.spot.to(b.spot));
        let (point, closing) =
            ([fine(a.spot.x()), fine(a.spot.y()), fine(a.depth.into())], i32::from(b.depth) - i32::from(a.depth));
        if steps <= 16 {
            let closing = (closing * (small_inverse(steps) >> 5)) >> 3;
            Self { point, step: [short_step_of(run, steps), short_step_of(rise, steps), closing], steps }
        } else {
            cold_path();
            let mut line = Self { point, step: [run, rise, closing], steps };
            line.divide_and_cut(window);
            line
        }
    }

    /// For a long line whose step is still the whole way.
    #[inline(never)]
    fn divide_and_cut(&mut self, window: &Bounds) {
        let ([run, rise, closing], steps) = (self.step, self.steps);
        self.step = [step_of(run, steps), step_of(rise, steps), ratio(closing, 16 * steps as u32)];
        if self.step[1] >= 256 {
            // Each row's edge is moved out by a subpixel, and each count by two, for the rounding.
            let reaches = |edge: i32| ratio(edge - (self.point[1] >> 12), self.step[1] as u32) >> 4;
            let (first, last) = (reaches(16 * window.top - 1) - 2, reaches(16 * window.bottom + 1) + 2);
            self.steps = last.min(steps);
            self.advance(first.max(0).min(steps));
        }
    }

    /// With another pixel as (0, 0).
    #[inline(always)]
    pub(super) fn counted_from(self, [left, top]: [i32; 2]) -> Self {
        let [x, y, depth] = self.point;
        Self { point: [x - (left << 16), y - (top << 16), depth], ..self }
    }

    /// Whether it goes further down than across.
    #[inline(always)]
    pub(crate) fn is_steep(a: &Vertex, b: &Vertex) -> bool {
        let [across, down] = pixels_apart(a.spot, b.spot);
        down.abs() > across.abs()
    }

    #[inline(always)]
    fn advance(&mut self, count: i32) {
        for axis in 0..3 {
            self.point[axis] += count * self.step[axis];
        }
        self.steps -= count;
    }
}

impl Iterator for Line {
    /// A pixel's x, y and depth.
    type Item = (i32, i32, u16);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let [x, y, depth] = self.point;
        if self.steps < 0 {
            return None;
        }
        self.advance(1);
        keep_loop_rolled();
        Some((x >> 16, y >> 16, (depth >> 12) as u16))
    }
}
