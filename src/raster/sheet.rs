//! The quick way to draw thin lines, for when there is no depth and nothing to clip. The pixels are a [`Line`](super::Line)'s.

use super::{
    Spot, Vertex,
    line::{fine, pixels_apart, step_of},
};
use crate::{
    Mesh,
    hint::{keep_branch, keep_loop_rolled},
    pixel::Format,
};
use core::hint::cold_path;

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
    /// The rows in a cell.
    const ROWS: u32 = 1 << F::ROW_BITS;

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
        // A few edges on a screen are long ones, and looking for short ones would be wasted.
        if mesh.edges.len() <= 32 {
            self.walk_each(mesh.edges, vertices)
        } else {
            self.mark_between_ends(mesh.edges, vertices)
        }
        if mesh.all_ends { self.mark_vertices(vertices) } else { self.mark_ends(mesh.edges, vertices) }
    }

    #[inline(never)]
    fn mark_vertices(&mut self, vertices: &[Vertex]) {
        for vertex in vertices {
            let Some(()) = self.mark_offset(self.offset(vertex.spot), 0) else { return };
        }
    }

    #[inline(never)]
    fn mark_ends(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        for ends in edges {
            if let Some([a, b]) = spots(ends, vertices) {
                self.mark_offset(self.offset(a), 0);
                self.mark_offset(self.offset(b), 0);
            }
        }
    }

    #[inline(never)]
    fn walk_each(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        for ends in edges {
            if let Some([a, b]) = spots(ends, vertices) {
                self.walk(a, b);
            }
        }
    }

    #[inline(never)]
    fn mark_between_ends(&mut self, edges: &[[u16; 2]], vertices: &[Vertex]) {
        for ends in edges {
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
        // In halves of a subpixel, from the middle of one.
        let middle = || self.offset(a).wrapping_add(self.offset(b)).wrapping_add(BOTH);
        if is_within(2) {
            return self.mark_offset(middle(), 1);
        }
        if !is_within(4) {
            cold_path();
            self.walk(a, b);
            return Some(());
        }
        // From the middle to the point on each side, in quarters of a subpixel.
        let (middle, mut reach) = (middle() << 1, b.0.wrapping_sub(a.0) as u32);
        if is_within(3) {
            // Each half is made positive, divided by three and rounded.
            let third = ((reach.wrapping_add(67 * BOTH) * 171) >> 9 & (127 * BOTH)).wrapping_sub(22 * BOTH);
            reach = reach.wrapping_sub(third);
        } else {
            self.mark_offset(middle, 2)?;
        }
        self.mark_offset(middle.wrapping_sub(reach), 2)?;
        self.mark_offset(middle.wrapping_add(reach), 2)
    }

    /// Marks any line, apart from its lower end. Each point is a pixel on along the longer axis, so only the other is
    /// followed.
    #[inline(always)]
    fn walk(&mut self, a: Spot, b: Spot) {
        let [top, bottom] = a.downwards(b);
        let [across, down] = pixels_apart(top, bottom);
        if down > across.abs() { self.walk_down(top, bottom, down) } else { self.walk_across(top, bottom, across) }
    }

    /// For a line that goes further down than across.
    #[inline(never)]
    fn walk_down(&mut self, top: Spot, bottom: Spot, steps: i32) {
        let (run, offset) = (top.to(bottom)[0], self.offset(top));
        // How far x is through its pixel in the way that it goes, times 2^32.
        let (mut progress, step) =
            (((fine(top.x()) ^ run >> 31) << 16) as u32, (step_of(run, steps).abs() << 16) as u32);
        let (mut index, first_row) = (self.index([offset << 16 >> 20, offset >> 20]), offset >> 20 & (Self::ROWS - 1));
        // Counted from the top of the present cell.
        let (mut rows, sideways, mut row_bit) = (steps as u32 + first_row, (run >> 31 | 1) as usize, 1u32 << first_row);
        loop {
            let end_bit = 1 << rows.min(Self::ROWS);
            while row_bit != end_bit {
                let (first_bit, Some(cell)) = (row_bit, self.cells.get_mut(index)) else { return };
                // The pixels that one cell holds are marked together.
                loop {
                    (row_bit, progress) = (row_bit << 1, progress.wrapping_add(step));
                    keep_loop_rolled();
                    if progress < step {
                        index = index.wrapping_add(sideways);
                        break;
                    }
                    if row_bit == end_bit {
                        break;
                    }
                }
                F::mark(cell, self.ink, row_bit - first_bit);
            }
            if rows <= Self::ROWS {
                return;
            }
            (rows, index, row_bit) = (rows - Self::ROWS, index.wrapping_add(self.width), 1);
        }
    }

    /// For any other line.
    #[inline(never)]
    fn walk_across(&mut self, top: Spot, bottom: Spot, across: i32) {
        let (down, offset) = (pixels_apart(top, bottom)[1], self.offset(top));
        let mut steps = across.unsigned_abs() as usize;
        // How far y is through its pixel, times 2^32.
        let (mut progress, mut step) =
            ((fine(top.y()) << 16) as u32, (step_of(top.to(bottom)[1], steps as i32) << 16) as u32);
        if down as usize == steps {
            cold_path();
            keep_loop_rolled();
            // On a diagonal every step turns, although the slope may be just over or under one.
            (progress, step) = (u32::MAX, u32::MAX);
        }
        let (mut start, mut row_bit) = (self.index([offset << 16 >> 20, offset >> 20]), 1u32 << (offset >> 20 & 7));
        let ink = self.ink;
        // Says whether the line stays in this row of cells.
        let mut mark = |cell: Option<&mut F::Cell>, row_bit: &mut u32| {
            F::mark(cell?, ink, *row_bit);
            progress = progress.wrapping_add(step);
            keep_loop_rolled();
            if progress < step {
                keep_loop_rolled();
                *row_bit <<= 1;
                return Some(F::ONE_BIT && *row_bit >> 8 == 0);
            }
            Some(true)
        };
        if across < 0 {
            keep_branch();
            start = start.wrapping_sub(steps - 1);
        }
        while let Some(cells) = self.cells.get_mut(start..).and_then(|rest| rest.get_mut(..steps)) {
            let mut cells = cells.iter_mut();
            if across < 0 {
                loop {
                    match mark(cells.next_back(), &mut row_bit) {
                        Some(true) => {}
                        Some(false) => break,
                        None => return,
                    }
                }
            } else {
                loop {
                    match mark(cells.next(), &mut row_bit) {
                        Some(true) => {}
                        Some(false) => break,
                        None => return,
                    }
                }
                start += steps - cells.len();
            }
            (start, steps, row_bit) = (start + self.width, cells.len(), 1);
        }
    }
}

#[inline(always)]
fn spots(ends: &[u16; 2], vertices: &[Vertex]) -> Option<[Spot; 2]> {
    Some([vertices.get(usize::from(ends[0]))?.spot, vertices.get(usize::from(ends[1]))?.spot])
}
