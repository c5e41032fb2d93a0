//! Lines one pixel wide. In each column from one end's to the other's (each row, if it is steep), a line takes the
//! pixel that it crosses the middle of.

use super::{Bounds, Canvas, Vertex, pixel_of};
use crate::{math::reciprocal::ratio, pixel::Format};

/// A walk along a line, from its upper end.
pub(crate) struct Line {
    x: i32,
    y: i32,
    /// The direction of x: 1 or −1.
    sideways: i32,
    steep: bool,
    /// Pixels to go after this one.
    steps: i32,
    /// The line's extent along its longer and shorter axis, in subpixels.
    long: i32,
    short: i32,
    /// From `-long` up to zero, where the line enters the next pixel across.
    error: i32,
}

impl Line {
    /// From `upper` to `lower`, which must not be above it.
    #[inline(always)]
    fn new([x, y]: [i32; 2], [end_x, end_y]: [i32; 2]) -> Self {
        // Mirrored, if it runs left, so that both coordinates grow.
        let flip = (end_x - x) >> 31;
        let (from_x, to_x) = (x ^ flip, end_x ^ flip);
        let steep = end_y - y > to_x - from_x;
        let (along, along_end, across, across_end) =
            if steep { (y, end_y, from_x, to_x) } else { (from_x, to_x, y, end_y) };
        let (long, short) = ((along_end - along).max(1), across_end - across);
        let mut error = (((across & 15) * long + (8 - (along & 15)) * short) >> 4) - long;
        let mut across = pixel_of(across);
        if error >= 0 {
            (across, error) = (across + 1, error - long);
        } else if error < -long {
            (across, error) = (across - 1, error + long);
        }
        let (x, y) = if steep { (across, pixel_of(along)) } else { (pixel_of(along), across) };
        Self {
            x: x ^ flip,
            y,
            sideways: flip | 1,
            steep,
            steps: pixel_of(along_end) - pixel_of(along),
            long,
            short,
            error,
        }
    }

    /// The pixels that a line between two vertices can reach.
    #[inline(always)]
    pub(crate) fn bounds(a: &Vertex, b: &Vertex) -> Bounds {
        let pixel = |vertex: &Vertex| Bounds::pixel(pixel_of(vertex.x.into()), pixel_of(vertex.y.into()));
        pixel(a).joined(&pixel(b)).grown(1)
    }

    /// Draws a line whose [`bounds`](Self::bounds) are all in the window, with no regard to depth.
    #[inline(always)]
    pub(crate) fn mark<F: Format>(canvas: &mut Canvas<'_, F>, a: &Vertex, b: &Vertex, ink: F::Ink) {
        let (upper, lower) = if a.y <= b.y { (a, b) } else { (b, a) };
        let Self { x, y, sideways, steep, mut steps, long, short, mut error } = Self::new(upper.place(), lower.place());
        let (stride, mut index) = (canvas.window.width(), canvas.cell_index(x, y));
        let mut row_bit = 1 << (y & ((1 << F::ROW_BITS) - 1));
        let go_down = |index: &mut usize, row_bit: &mut u32| {
            *row_bit <<= 1;
            if !F::ONE_BIT || *row_bit > 0xFF {
                (*index, *row_bit) = (*index + stride, 1);
            }
        };
        // One loop for each slope, so that neither has to ask.
        let mut walk = |steep: bool| {
            while let Some(cell) = canvas.cells.get_mut(index) {
                F::mark(cell, ink, row_bit);
                steps -= 1;
                if steps < 0 {
                    break;
                }
                error += short;
                let crosses = error >= 0;
                if crosses {
                    error -= long;
                }
                if crosses || !steep {
                    index = index.wrapping_add_signed(sideways as isize);
                }
                if crosses || steep {
                    go_down(&mut index, &mut row_bit);
                }
                crate::keep_loop_rolled();
            }
        };
        if steep { walk(true) } else { walk(false) }
    }

    /// Visits the pixels in the window's rows, with their depth and their coordinate along the longer axis.
    #[inline(always)]
    pub(crate) fn walk(a: &Vertex, b: &Vertex, window: &Bounds, mut visit: impl FnMut(i32, i32, u16, i32)) {
        let (upper, lower) = if a.y <= b.y { (a, b) } else { (b, a) };
        let mut line = Self::new(upper.place(), lower.place());
        // Depths, times 2^15, go evenly from the first pixel to the last.
        let rise = i32::from(lower.depth) - i32::from(upper.depth);
        let depth_step = if rise == 0 || line.steps == 0 { 0 } else { ratio(rise, 2 * line.steps as u32) };
        let skipped = line.skip_to(window.top);
        let mut depth = (i32::from(upper.depth) << 15).wrapping_add(depth_step.wrapping_mul(skipped));
        while line.steps >= 0 && line.y < window.bottom {
            visit(line.x, line.y, (depth >> 15) as u16, if line.steep { line.y } else { line.x });
            line.advance(1, i32::from(line.error + line.short >= 0));
            depth = depth.wrapping_add(depth_step);
        }
    }

    #[inline(always)]
    fn advance(&mut self, along: i32, across: i32) {
        let (sideways, down) = if self.steep { (across, along) } else { (along, across) };
        (self.x, self.y) = (self.x + sideways * self.sideways, self.y + down);
        (self.steps, self.error) = (self.steps - along, self.error + along * self.short - across * self.long);
    }

    /// Jumps to its first pixel in or below a row, and says how many it passed.
    #[inline(always)]
    fn skip_to(&mut self, row: i32) -> i32 {
        let rows = row - self.y;
        if rows <= 0 {
            return 0;
        }
        let divide = |dividend: i32, divisor: i32| (dividend as u32).checked_div(divisor as u32).map(|n| n as i32);
        let (along, across) = if self.steep {
            (rows, divide(self.error + rows * self.short + self.long, self.long).unwrap_or(0))
        } else {
            let to_go = (rows - 1) * self.long - self.error;
            (divide(to_go + self.short - 1, self.short).unwrap_or(i32::MAX).min(self.steps + 1), rows)
        };
        self.advance(along, across);
        along
    }
}
