//! The quick way to draw thin lines, for when there is no depth and nothing to clip. The pixels are a [`Line`](super::Line)'s.

use super::{
    Spot, Vertex,
    line::{fine, pixels_apart, short_step_of, step_of},
};
use crate::{
    Mesh,
    hint::{keep_branch, keep_loop_rolled, rarely},
    pixel::Format,
};
use core::hint::black_box;

/// The square of a length in pixels. [`short_step_of`] serves any line that is shorter.
const LONGEST: i32 = 128 * 128;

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
        let (index, row_bit) = (self.index(x, y), 1 << (y & 7));
        if let Some(cell) = self.cells.get_mut(index) {
            F::mark(cell, self.ink, row_bit);
        }
    }

    /// Marks a line along each of a mesh's edges.
    #[inline(always)]
    pub(crate) fn mark_edges(&mut self, mesh: &Mesh<'_>, vertices: &[Vertex]) {
        self.mark_between_ends(mesh.edges, vertices);
        if mesh.all_ends { self.mark_vertices(vertices) } else { self.mark_ends(mesh.edges, vertices) }
    }

    #[inline(never)]
    fn mark_vertices(&mut self, vertices: &[Vertex]) {
        for vertex in vertices {
            self.mark(vertex.spot.pixel());
            keep_loop_rolled();
        }
    }

    #[inline(never)]
    fn mark_ends(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        for ends in edges {
            for spot in spots(ends, vertices).into_iter().flatten() {
                self.mark(spot.pixel());
                keep_loop_rolled();
            }
        }
    }

    #[inline(never)]
    fn mark_between_ends(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        for ends in edges {
            let Some([a, b]) = spots(ends, vertices) else { continue };
            let [across, down] = pixels_apart(a, b);
            match across * across + down * down {
                ..=2 => {}
                3..=8 => self.mark([(a.x() + b.x() + 1) >> 5, (a.y() + b.y() + 1) >> 5]),
                9..32 => self.mark_evenly(a, b),
                32..LONGEST if down * down > across * across => self.mark_long::<true>(a, b),
                32..LONGEST if down * down < across * across => self.mark_long::<false>(a, b),
                32.. => self.mark_evenly(a, b),
            }
            keep_loop_rolled();
        }
    }

    /// Marks the pixels of any line, apart from those at its ends.
    #[inline(never)]
    fn mark_evenly(&mut self, a: Spot, b: Spot) {
        let [top, bottom] = a.downwards(b);
        let [across, down] = pixels_apart(top, bottom);
        let (mut steps, [run, rise]) = (across.abs().max(down), top.to(bottom));
        let (step, mut point) = ([step_of(run, steps), step_of(rise, steps)], [fine(top.x()), fine(top.y())]);
        while steps > 1 {
            (point, steps) = ([point[0] + step[0], point[1] + step[1]], steps - 1);
            self.mark([point[0] >> 16, point[1] >> 16]);
            keep_loop_rolled();
        }
    }

    /// Leaves out the lower end. Each point is a pixel on along the longer axis, so only the other is followed.
    #[inline(never)]
    fn mark_long<const STEEP: bool>(&mut self, a: Spot, b: Spot) {
        let [top, bottom] = a.downwards(b);
        let ([across, down], [run, rise]) = (pixels_apart(top, bottom), top.to(bottom));
        let (steps, fraction, length) =
            if STEEP { (down, fine(top.x()) ^ run >> 31, run) } else { (across.abs(), fine(top.y()), rise) };
        // A fraction of a pixel is in the upper half of each word. The lower counts the pixels, up to zero.
        let progress = (fraction << 16).wrapping_add(0x1_0000 - steps) as u32;
        let slope = short_step_of(length, steps);
        let step = ((if STEEP { slope.abs() } else { slope }) << 16 | 1) as u32;
        let ([x, y], sideways) = (top.pixel(), (run >> 31 | 1) as usize);
        // Hidden from the compiler, which would spend registers on what it knew of them.
        let (mut progress, step, mut index, mut row_bit) = black_box((progress, step, self.index(x, y), 1 << (y & 7)));

        let (cells, ink, width) = (&mut *self.cells, self.ink, self.width);
        let go_down = |index: &mut usize, row_bit: &mut u32| {
            *row_bit <<= 1;
            if !F::ONE_BIT || *row_bit >> 8 != 0 {
                rarely();
                keep_loop_rolled();
                (*index, *row_bit) = (index.wrapping_add(width), 1);
            }
        };
        while let Some(cell) = cells.get_mut(index) {
            F::mark(cell, ink, row_bit);
            progress = progress.wrapping_add(step);
            if progress << 16 == 0 {
                return;
            }
            if progress < step {
                keep_loop_rolled();
                if STEEP { index = index.wrapping_add(sideways) } else { go_down(&mut index, &mut row_bit) }
            }
            if STEEP { go_down(&mut index, &mut row_bit) } else { index = index.wrapping_add(sideways) }
        }
    }
}

#[inline(always)]
fn spots(ends: &[u16; 2], vertices: &[Vertex]) -> Option<[Spot; 2]> {
    let first = vertices.get(usize::from(ends[0]))?.spot;
    keep_branch();
    Some([first, vertices.get(usize::from(ends[1]))?.spot])
}
