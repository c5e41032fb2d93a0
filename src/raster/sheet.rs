//! The quick way to draw thin lines, for when there is no depth and nothing to clip. The pixels are a [`Line`](super::Line)'s.

use super::{
    Spot, Vertex,
    line::{fine, pixels_apart, step_of},
};
use crate::{
    Mesh,
    hint::{fence, in_memory, keep_branch, keep_loop_rolled, rarely},
    pixel::Format,
};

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

    /// Marks a line along each of a mesh's edges.
    #[inline(always)]
    pub(crate) fn mark_edges(&mut self, mesh: &Mesh<'_>, vertices: &[Vertex]) {
        self.mark_between_ends(mesh.edges, vertices);
        if mesh.all_ends { self.mark_vertices(vertices) } else { self.mark_ends(mesh.edges, vertices) }
    }

    #[inline(never)]
    fn mark_vertices(&mut self, vertices: &[Vertex]) {
        let this = in_memory(self);
        for vertex in vertices {
            this.mark(vertex.spot.pixel());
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
        let this = in_memory(self);
        for ends in edges {
            let Some([a, b]) = spots(ends, vertices) else { continue };
            let [across, down] = pixels_apart(a, b);
            match across * across + down * down {
                ..=2 => {}
                3..=8 => this.mark([(a.x() + b.x() + 1) >> 5, (a.y() + b.y() + 1) >> 5]),
                9..64 => this.mark_short(a, b),
                64.. => this.mark_long(a, b),
            }
            keep_loop_rolled();
        }
    }

    /// Marks the pixels of a line of a few steps, apart from those at its ends.
    #[inline(never)]
    fn mark_short(&mut self, a: Spot, b: Spot) {
        let [top, bottom] = a.downwards(b);
        let [across, down] = pixels_apart(top, bottom);
        let steps = across.abs().max(down) & 7;
        let [run, rise] = top.to(bottom);
        let (step, mut point) = ([step_of(run, steps), step_of(rise, steps)], [fine(top.x()), fine(top.y())]);
        for _ in 1..steps {
            point = [point[0] + step[0], point[1] + step[1]];
            self.mark([point[0] >> 16, point[1] >> 16]);
            keep_loop_rolled();
        }
    }

    /// As [`mark_short`](Self::mark_short). Each point is a pixel on along the longer axis, so only the other is followed.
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

#[inline(always)]
fn spots(ends: &[u16; 2], vertices: &[Vertex]) -> Option<[Spot; 2]> {
    let first = vertices.get(usize::from(ends[0]))?.spot;
    keep_branch();
    Some([first, vertices.get(usize::from(ends[1]))?.spot])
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
        let Self { mut index, mut row_bit, sideways, .. } = *self;
        let (cells, ink, width) = (&mut *self.sheet.cells, self.sheet.ink, self.sheet.width);
        let go_down = |index: &mut usize, row_bit: &mut u32| {
            *row_bit <<= 1;
            if !F::ONE_BIT || *row_bit >> 8 != 0 {
                rarely();
                keep_loop_rolled();
                (*index, *row_bit) = (index.wrapping_add(width), 1);
            }
        };
        loop {
            progress = progress.wrapping_add(step);
            if progress << 16 == 0 {
                return;
            }
            if progress < step {
                keep_loop_rolled();
                if STEEP { index = index.wrapping_add(sideways) } else { go_down(&mut index, &mut row_bit) }
            }
            if STEEP {
                go_down(&mut index, &mut row_bit)
            } else {
                index = index.wrapping_add(sideways)
            }
            let Some(cell) = cells.get_mut(index) else { return };
            F::mark(cell, ink, row_bit);
        }
    }
}
