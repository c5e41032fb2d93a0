//! The quick way to draw thin lines, for when there is no depth and nothing to clip. The pixels are a [`Line`](super::Line)'s.

use super::{
    Spot, Vertex,
    line::{fine, pixels_apart, step_of},
};
use crate::{
    Mesh,
    hint::{in_memory, keep_branch, keep_loop_rolled, rarely},
    pixel::Format,
};

/// One in each half of a word.
const BOTH: u32 = 0x1_0001;

/// Cells that can be marked, with no regard to depth or to the window's edges.
pub(crate) struct Sheet<'a, F: Format> {
    pub cells: &'a mut [F::Cell],
    pub width: usize,
    /// The top left corner of the first cell.
    pub origin: Spot,
    pub ink: F::Ink,
}

impl<F: Format> Sheet<'_, F> {
    /// The cell of a pixel, counted from the origin.
    #[inline(always)]
    fn index(&self, [x, y]: [u32; 2]) -> usize {
        ((y as i32 >> F::ROW_BITS) as usize).wrapping_mul(self.width).wrapping_add(x as usize)
    }

    /// Marks a pixel, counted from the origin, if there is a cell for it.
    #[inline(always)]
    pub(crate) fn mark(&mut self, pixel @ [_, y]: [u32; 2]) -> Option<()> {
        let index = self.index(pixel);
        self.cells.get_mut(index).map(|cell| F::mark(cell, self.ink, 1 << (y & 7)))
    }

    /// The way from the origin to a spot, with y in the upper half of the word and x in the lower.
    #[inline(always)]
    fn offset(&self, spot: Spot) -> u32 {
        spot.0.wrapping_sub(self.origin.0) as u32
    }

    /// Marks the pixel at an [offset](Self::offset) times `2^extra_bits`.
    #[inline(always)]
    fn mark_offset(&mut self, offset: u32, extra_bits: u32) -> Option<()> {
        self.mark([u32::from(offset as u16) >> (4 + extra_bits), offset >> (20 + extra_bits)])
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
            let Some(()) = self.mark_offset(self.offset(vertex.spot), 0) else { return };
            keep_loop_rolled();
        }
    }

    #[inline(never)]
    fn mark_ends(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        for ends in edges {
            if let Some(spots) = spots(ends, vertices) {
                self.mark_vertices(&spots.map(|spot| Vertex::new(spot, 0)));
            }
            keep_loop_rolled();
        }
    }

    #[inline(never)]
    fn mark_between_ends(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        for ends in edges {
            keep_loop_rolled();
            if let Some([a, b]) = spots(ends, vertices)
                && self.mark_between(a, b).is_none()
            {
                return;
            }
        }
    }

    /// Most of a model's edges take under five steps, and their few points need no division.
    #[inline(always)]
    fn mark_between(&mut self, a: Spot, b: Spot) -> Option<()> {
        let in_pixels = |spot: Spot| spot.0 as u32 & !(15 * BOTH);
        let apart = in_pixels(b).wrapping_sub(in_pixels(a));
        let is_within = |steps: u32| {
            let limit = 16 * steps * BOTH;
            (limit.wrapping_add(apart) | limit.wrapping_sub(apart)) & (0x8000 * BOTH) == 0
        };
        if is_within(1) {
            return Some(());
        }
        // In quarters of a subpixel, from the middle of one.
        let (origin, way) = (self.origin, b.0.wrapping_sub(a.0) as u32);
        let quarter = |count: u32| {
            ((a.0.wrapping_sub(origin.0) as u32) << 2).wrapping_add(way.wrapping_mul(count)).wrapping_add(2 * BOTH)
        };
        if is_within(2) {
            return self.mark_offset(quarter(2), 2);
        }
        keep_loop_rolled();
        if !is_within(4) {
            let [across, down] = pixels_apart(a, b);
            if down * down > across * across {
                self.walk::<true>(a, b)
            } else {
                self.walk::<false>(a, b)
            }
            return Some(());
        }
        keep_loop_rolled();
        let (mut near, mut far) = (quarter(1), quarter(3));
        if is_within(3) {
            // Each half is made positive, divided by three and rounded.
            let third = ((way.wrapping_add(67 * BOTH) * 171) >> 9 & (127 * BOTH)).wrapping_sub(22 * BOTH);
            (near, far) = (near.wrapping_add(third), far.wrapping_sub(third));
        } else {
            self.mark_offset(quarter(2), 2)?;
        }
        self.mark_offset(near, 2)?;
        self.mark_offset(far, 2)
    }

    /// Leaves out the lower end. Each point is a pixel on along the longer axis, so only the other is followed.
    #[inline(never)]
    fn walk<const STEEP: bool>(&mut self, a: Spot, b: Spot) {
        let [top, bottom] = a.downwards(b);
        let ([across, down], [run, rise]) = (pixels_apart(top, bottom), top.to(bottom));
        let (steps, mut fraction, mut slope) = match STEEP {
            true => (down, fine(top.x()) ^ run >> 31, step_of(run, down).abs()),
            false => (across.abs(), fine(top.y()), step_of(rise, across.abs())),
        };
        if !STEEP && down == steps {
            rarely();
            keep_loop_rolled();
            // On a diagonal every step turns, although the slope may be just over or under one.
            (fraction, slope) = (-1, -1);
        }
        // A fraction of a pixel is in the upper half of each word. The lower counts the pixels, up to zero.
        let (progress, step) = ((fraction << 16).wrapping_add(0x1_0000 - steps) as u32, (slope << 16 | 1) as u32);
        let (offset, sideways) = (self.offset(top), (run >> 31 | 1) as usize);
        let index = self.index([offset << 16 >> 20, offset >> 20]);
        // Hidden from the compiler, which would spend registers on what it knew of them.
        let (mut progress, step, mut index, mut row_bit) = in_memory((progress, step, index, 1 << (offset >> 20 & 7)));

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
