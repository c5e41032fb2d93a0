//! Lines one pixel wide. If its ends are `n` pixels apart along the longer axis, a line takes the `n + 1` pixels that
//! hold evenly spaced points of it. So it has no gaps, starts and ends in its vertices' own pixels, and follows their
//! sub-pixel positions in between. Points are counted from the upper end, whichever way round the ends are given.

use super::{Bounds, Extent, Spot, Vertex};
use crate::{
    hint::{keep_branch, keep_loop_rolled, rarely},
    math::reciprocal::{ratio, small_inverse},
};

/// A line's points, in pixels times 2^16.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(super) point: [i32; 2],
    pub(super) step: [i32; 2],
    /// The number of points after the first.
    pub(super) steps: i32,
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
        (length * small_inverse(steps)) >> 8
    } else {
        rarely();
        long_step(length, steps)
    }
}

impl Line {
    /// From the upper end to the lower.
    #[inline(always)]
    pub(super) fn new(top: Spot, bottom: Spot, steps: i32) -> Self {
        let [across, down] = top.to(bottom);
        let step = [step_of(across, steps), step_of(down, steps)];
        Self { point: top.xy().map(fine), step, steps }
    }

    /// The pixels that a line between two vertices can reach.
    #[inline(always)]
    pub(crate) fn bounds(a: &Vertex, b: &Vertex) -> Bounds {
        let (a, b) = (a.spot, b.spot);
        Extent::of(a.x(), b.x(), b.x()).by(Extent::of(a.y(), b.y(), b.y()))
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, count: i32) {
        self.point = [self.point[0] + count * self.step[0], self.point[1] + count * self.step[1]];
        self.steps -= count;
    }

    /// Visits at least its pixels in the window's rows, with their depth and their coordinate along the longer axis.
    #[inline(always)]
    pub(crate) fn walk<'a>(
        mut a: &'a Vertex,
        mut b: &'a Vertex,
        window: &Bounds,
        mut visit: impl FnMut(i32, i32, u16, i32),
    ) {
        if b.spot < a.spot {
            keep_branch();
            (a, b) = (b, a);
        }
        let [across, down] = pixels_apart(a.spot, b.spot);
        let mut line = Self::new(a.spot, b.spot, across.abs().max(down));
        // Times 2^12.
        let (mut depth, rise) = (fine(a.depth.into()), i32::from(b.depth) - i32::from(a.depth));
        let mut depth_step = (rise * (small_inverse(line.steps) >> 5)) >> 3;
        if line.steps > 16 {
            rarely();
            let (first, last) = line.steps_in(window);
            depth_step = ratio(rise, 16 * line.steps as u32);
            line.advance(first);
            (line.steps, depth) = (last - first, depth + first * depth_step);
        }
        while line.steps >= 0 {
            let [x, y] = [line.point[0] >> 16, line.point[1] >> 16];
            visit(x, y, (depth >> 12) as u16, if down > across.abs() { y } else { x });
            line.advance(1);
            depth += depth_step;
            keep_loop_rolled();
        }
    }

    /// The first and last of a run of points that includes all those in the window's rows.
    #[inline(never)]
    fn steps_in(self, window: &Bounds) -> (i32, i32) {
        let slope = self.step[1] as u32;
        if slope < 256 {
            return (0, self.steps);
        }
        // Each row's edge is moved out by a subpixel, and each count by two, for the rounding.
        let reaches = |edge: i32| ratio(edge - (self.point[1] >> 12), slope) >> 4;
        let (first, last) = (reaches(16 * window.top - 1) - 2, reaches(16 * window.bottom + 1) + 2);
        (first.max(0).min(self.steps), last.min(self.steps))
    }
}
