//! The quick way to draw thin lines, for when there is no depth and nothing to clip. The pixels are a [`Line`]'s.

use super::{
    Line, Spot, Vertex,
    line::{fine, pixels_apart, step_of},
};
use crate::{
    hint::{fence, in_memory, keep_branch, keep_loop_rolled, rarely},
    pixel::Format,
};
use bytemuck::Zeroable;

/// The square of the length, in pixels, of the longest line that has fewer than eight steps.
const SHORT: i32 = 63;

/// Cells that can be marked, with no regard to depth or to the window's edges.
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
    pub(crate) fn mark(&mut self, [x, y]: [i32; 2]) {
        if let Some(cell) = self.cells.get_mut(self.index(x, y)) {
            let row_bit = 1 << (y & 7);
            fence();
            F::mark(cell, self.ink, row_bit);
        }
    }

    /// Marks a line along each edge.
    #[inline(never)]
    pub(crate) fn mark_edges(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        // So many vertices are known to be ends of edges, and are marked once each, last of all. The importer numbers
        // them so that this comes to hold them all.
        let (this, mut known) = (in_memory(self), 0);
        for ends in edges {
            let (first, second) = (usize::from(ends[0]), usize::from(ends[1]));
            let Some(a) = vertices.get(first) else { continue };
            keep_branch();
            let Some(b) = vertices.get(second) else { continue };
            let (a, b) = (a.spot, b.spot);
            let [across, down] = pixels_apart(a, b);
            let square = across * across + down * down;
            if first >= known || second >= known {
                rarely();
                for (index, spot) in [(first, a), (second, b)] {
                    if index == known {
                        known += 1;
                    } else if index > known && square <= SHORT {
                        this.mark_vertices(&[Vertex { spot, ..Vertex::zeroed() }]);
                    }
                }
            }
            match square {
                ..=2 => {}
                3..=8 => this.mark([(a.x() + b.x() + 1) >> 5, (a.y() + b.y() + 1) >> 5]),
                9..=SHORT => this.mark_short(a, b),
                _ => this.mark_long(a, b),
            }
            keep_loop_rolled();
        }
        this.mark_vertices(vertices.get(..known).unwrap_or_default());
    }

    #[inline(never)]
    fn mark_vertices(&mut self, vertices: &[Vertex]) {
        for vertex in vertices {
            self.mark(vertex.spot.pixel());
            keep_loop_rolled();
        }
    }

    /// Marks the pixels of a line of a few steps, apart from those at its ends.
    #[inline(never)]
    fn mark_short(&mut self, a: Spot, b: Spot) {
        let [top, bottom] = a.downwards(b);
        let [across, down] = pixels_apart(top, bottom);
        let steps = across.abs().max(down) & 7;
        let mut line = Line::new(top, bottom, steps);
        while line.steps > 1 {
            line.advance(1);
            self.mark([line.point[0] >> 16, line.point[1] >> 16]);
            keep_loop_rolled();
        }
    }

    /// Each point is one pixel on along the longer axis, so only the other has to be followed.
    #[inline(never)]
    fn mark_long(&mut self, a: Spot, b: Spot) {
        let [top, bottom] = a.downwards(b);
        let ([across, down], [run, rise]) = (pixels_apart(top, bottom), top.to(bottom));
        let (across, leftwards) = (across.abs(), run >> 31);
        let ([x, y], sideways) = (top.pixel(), (leftwards | 1) as usize);
        let mut walk = Walk { index: self.index(x, y), row_bit: 1 << (y & 7), sideways, sheet: self };
        // A fraction of a pixel is in the upper half of each word. The lower counts the pixels, up to zero.
        let start = |fraction: i32, steps: i32| (fraction << 16).wrapping_add(0x1_0000 - steps) as u32;
        let step = |slope: i32| (slope << 16 | 1) as u32;
        if down > across {
            walk.run::<true>(start(fine(top.x()) ^ leftwards, down), step(step_of(run, down).abs()));
        } else if down < across {
            walk.run::<false>(start(fine(top.y()), across), step(step_of(rise, across)));
        } else {
            walk.run::<false>(start(0xFFFF, across), step(0xFFFF));
        }
    }
}

struct Walk<'a, 'b, F: Format> {
    sheet: &'a mut Sheet<'b, F>,
    index: usize,
    row_bit: u32,
    sideways: usize,
}

impl<F: Format> Walk<'_, '_, F> {
    #[inline(never)]
    fn run<const STEEP: bool>(&mut self, mut progress: u32, step: u32) {
        let Self { sheet: &mut ref mut sheet, mut index, mut row_bit, sideways } = *self;
        let go_down = |index: &mut usize, row_bit: &mut u32, width: usize| {
            *row_bit <<= 1;
            if !F::ONE_BIT || *row_bit >> 8 != 0 {
                rarely();
                keep_loop_rolled();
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
                keep_loop_rolled();
                if STEEP {
                    index = index.wrapping_add(sideways)
                } else {
                    go_down(&mut index, &mut row_bit, sheet.width)
                }
            }
            if STEEP { go_down(&mut index, &mut row_bit, sheet.width) } else { index = index.wrapping_add(sideways) }
        }
    }
}
