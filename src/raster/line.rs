//! Lines one pixel wide. If its ends are `n` pixels apart along the longer axis, a line takes the `n + 1` pixels that
//! hold evenly spaced points of it. So it has no gaps, starts and ends in its vertices' own pixels, and follows their
//! sub-pixel positions in between.

use super::{Bounds, Extent, Vertex, pixel_of};
use crate::{
    hint::{keep_branch, keep_loop_rolled},
    math::reciprocal::{ratio, small_inverse},
    pixel::Format,
};

/// A line's points, in pixels times 2^16.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    point: [i32; 2],
    step: [i32; 2],
    /// The number of points after the first.
    steps: i32,
}

/// Cells that lines can be marked on, with no regard to depth or to the window's edges.
pub(crate) struct Sheet<'a, F: Format> {
    pub cells: &'a mut [F::Cell],
    pub width: usize,
    /// Where pixel (0, 0) would be in `cells`, wrapped.
    pub origin: usize,
    pub ink: F::Ink,
}

impl<F: Format> Sheet<'_, F> {
    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        ((y >> F::ROW_BITS) as usize).wrapping_mul(self.width).wrapping_add(self.origin).wrapping_add(x as usize)
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, x: i32, y: i32) {
        if let Some(cell) = self.cells.get_mut(self.index(x, y)) {
            F::mark(cell, self.ink, 1 << (y & 7));
        }
    }
}

impl Line {
    /// How many pixels apart two vertices are, along the longer axis.
    #[inline(always)]
    pub(crate) fn steps(a: &Vertex, b: &Vertex) -> i32 {
        let apart = |from: i16, to: i16| (pixel_of(to.into()) - pixel_of(from.into())).abs();
        apart(a.x, b.x).max(apart(a.y, b.y))
    }

    /// Its points start in the middle of a subpixel, so that rounding keeps every one in the right row or column.
    #[inline(always)]
    pub(crate) fn new(a: &Vertex, b: &Vertex, steps: i32) -> Self {
        let ([x, y], [end_x, end_y]) = (a.place(), b.place());
        let step = match steps < 128 {
            true => [((end_x - x) * small_inverse(steps)) >> 8, ((end_y - y) * small_inverse(steps)) >> 8],
            false => [long_step(end_x - x, steps), long_step(end_y - y, steps)],
        };
        Self { point: [x << 12 | 0x800, y << 12 | 0x800], step, steps }
    }

    /// The pixels that a line between two vertices can reach.
    #[inline(always)]
    pub(crate) fn bounds(a: &Vertex, b: &Vertex) -> Bounds {
        let extent = |from: i16, to: i16| Extent::of(from.into(), to.into(), to.into());
        extent(a.x, b.x).by(extent(a.y, b.y))
    }

    #[inline(always)]
    fn advance(&mut self, count: i32) {
        self.point = [self.point[0] + count * self.step[0], self.point[1] + count * self.step[1]];
        self.steps -= count;
    }

    /// Marks its pixels, apart from the two at its ends.
    #[inline(always)]
    pub(crate) fn mark_between<F: Format>(mut self, sheet: &mut Sheet<'_, F>) {
        if self.steps > 8 {
            return self.mark_long(sheet);
        }
        while self.steps > 1 {
            self.advance(1);
            sheet.mark(self.point[0] >> 16, self.point[1] >> 16);
            keep_loop_rolled();
        }
    }

    /// Each point is one pixel on along the longer axis, so only the other has to be followed.
    #[inline(never)]
    fn mark_long<F: Format>(self, sheet: &mut Sheet<'_, F>) {
        let (first, last) = (self.point, Self::after(self, self.steps));
        // The same points are taken from the top down.
        let ([x, y], [step_x, step_y]) =
            if self.step[1] < 0 { (last, [-self.step[0], -self.step[1]]) } else { (first, self.step) };
        let spans = |axis: usize| ((last[axis] >> 16) - (first[axis] >> 16)).abs() == self.steps;
        let (sideways, flip) = (step_x >> 31 | 1, step_x >> 31);
        let (fraction, slope) = match (spans(0), spans(1)) {
            (true, true) => (0xFFFF, 0xFFFF),
            (true, false) => (y, step_y),
            (false, _) => (x ^ flip, step_x.abs()),
        };
        // The fraction is in the upper half of a word, and the lower counts up to zero with the pixels that are left.
        let progress = (fraction as u32) << 16 | (0x1_0000 - self.steps) as u32;
        let walk = LongWalk { index: sheet.index(x >> 16, y >> 16), row_bit: 1 << (y >> 16 & 7), progress };
        let step = (slope.min(0xFFFF) as u32) << 16 | 1;
        if spans(0) { walk.run::<F, false>(step, sideways, sheet) } else { walk.run::<F, true>(step, sideways, sheet) }
    }

    #[inline(always)]
    fn after(mut self, count: i32) -> [i32; 2] {
        self.advance(count);
        self.point
    }

    /// Visits at least its pixels in the window's rows, with their depth and their coordinate along the longer axis.
    #[inline(always)]
    pub(crate) fn walk(a: &Vertex, b: &Vertex, window: &Bounds, mut visit: impl FnMut(i32, i32, u16, i32)) {
        let mut line = Self::new(a, b, Self::steps(a, b));
        // Times 2^12.
        let rise = i32::from(b.depth) - i32::from(a.depth);
        let depth_step = match line.steps {
            ..2 => rise << 12,
            2..32 => (rise * (small_inverse(line.steps) >> 5)) >> 3,
            _ => ratio(rise, 16 * line.steps as u32),
        };
        let (mut depth, steep) = (i32::from(a.depth) << 12 | 0x800, line.step[1].abs() > line.step[0].abs());
        if line.steps > 16 {
            let (first, last) = line.steps_in(window);
            line.advance(first);
            (line.steps, depth) = (last - first, depth + first * depth_step);
        }
        while line.steps >= 0 {
            let [x, y] = [line.point[0] >> 16, line.point[1] >> 16];
            visit(x, y, (depth >> 12) as u16, if steep { y } else { x });
            line.advance(1);
            depth += depth_step;
            keep_loop_rolled();
        }
    }

    /// The first and last of a run of points that includes all those in the window's rows.
    #[inline(never)]
    fn steps_in(&self, window: &Bounds) -> (i32, i32) {
        let slope = self.step[1];
        if slope.abs() < 256 {
            return (0, self.steps);
        }
        let reaches =
            |row: i32| (ratio(((row << 16) - self.point[1]) >> 12, slope.unsigned_abs()) >> 4) * slope.signum();
        let (at_top, at_bottom) = (reaches(window.top), reaches(window.bottom));
        let slack = 2 + (ratio(1, slope.unsigned_abs()) >> 4);
        ((at_top.min(at_bottom) - slack).clamp(0, self.steps), (at_top.max(at_bottom) + slack).min(self.steps))
    }
}

struct LongWalk {
    index: usize,
    row_bit: u32,
    progress: u32,
}

impl LongWalk {
    #[inline(never)]
    fn run<F: Format, const STEEP: bool>(self, step: u32, sideways: i32, sheet: &mut Sheet<'_, F>) {
        let Self { mut index, mut row_bit, mut progress } = self;
        let go_down = |index: &mut usize, row_bit: &mut u32, width: usize| {
            *row_bit <<= 1;
            if !F::ONE_BIT || *row_bit >> 8 != 0 {
                keep_branch();
                (*index, *row_bit) = (index.wrapping_add(width), 1);
            }
        };
        while let Some(cell) = sheet.cells.get_mut(index) {
            F::mark(cell, sheet.ink, row_bit);
            progress = progress.wrapping_add(step);
            if progress << 16 == 0 {
                return;
            }
            if progress < step {
                keep_branch();
                if STEEP {
                    index = index.wrapping_add(sideways as usize)
                } else {
                    go_down(&mut index, &mut row_bit, sheet.width)
                }
            }
            if STEEP {
                go_down(&mut index, &mut row_bit, sheet.width)
            } else {
                index = index.wrapping_add(sideways as usize)
            }
            keep_loop_rolled();
        }
    }
}

#[inline(never)]
fn long_step(length: i32, steps: i32) -> i32 {
    // The estimate is corrected by what it misses the end by.
    let estimate = ratio(length, 16 * steps as u32);
    estimate + (ratio((length << 12) - estimate * steps, steps as u32) >> 16)
}
