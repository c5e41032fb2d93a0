//! The triangle walker. A pixel belongs to a triangle if its centre is inside. A centre on an edge goes to just one of
//! the two triangles that share it.

use super::{Bounds, Extent, Gradient, SUBPIXELS, Spot, center_of};
use crate::{
    hint::{fence, keep_branch, keep_loop_rolled, rarely},
    math::reciprocal::{Reciprocal, small_inverse},
};
use core::ops::Range;

/// Twice the signed area between three corners, in square subpixels. It is negative if they run counter-clockwise on
/// the screen.
#[inline(always)]
pub(crate) fn area_of([a, b, c]: [Spot; 3]) -> i32 {
    let ([bx, by], [cx, cy]) = (a.to(b), a.to(c));
    bx.wrapping_mul(cy).wrapping_sub(by.wrapping_mul(cx))
}

/// The first pixel of a triangle in one row and the one after its last, counted row by row from the window's first.
/// It is empty unless the first is the lower.
pub(crate) type Run = [u16; 2];

/// The pixels of a triangle in a window.
pub(crate) struct Runs<'a> {
    /// The row of the window that the first is in.
    pub first_row: usize,
    pub rows: &'a [Run],
    /// Times 2^16.
    pub depth: Gradient,
}

/// Where an edge crosses the rows of a window: the index, times 2^16, of the first pixel to its right. It depends only
/// on the edge's ends, so neighbouring triangles agree on every pixel.
#[derive(Clone, Copy, Default)]
struct Edge {
    in_first_row: i32,
    per_row: i32,
}

/// Finds the runs of triangles in a window.
#[repr(C)]
pub(crate) struct Tracer {
    /// The present triangle's, from the top down, with y counted from `top`.
    corners: [Spot; 3],
    /// The first row of the window at or below each corner.
    rows: [usize; 3],
    /// The left one and the right.
    edges: [Edge; 2],
    /// The centre of the window's first row.
    top: Spot,
    height: i32,
    /// The edge that runs down x = 0.
    upright: Edge,
    /// From here and for so many subpixels, columns are inside the window and noted in `columns` already.
    known: (i32, u32),
    /// The subpixel columns that the triangles span.
    pub columns: Extent,
    pub window: Bounds,
    runs: [Run; Self::MAX_ROWS],
}

impl Tracer {
    /// The tallest window.
    pub(crate) const MAX_ROWS: usize = 32;

    #[inline(always)]
    pub(crate) fn new(window: &Bounds) -> Self {
        Self {
            corners: [Spot(0); 3],
            rows: [0; 3],
            edges: [Edge::default(); 2],
            top: Spot::new(0, center_of(window.top)),
            height: window.height().min(Self::MAX_ROWS) as i32,
            upright: Edge { in_first_row: 0x7FFF - (window.left << 16), per_row: (window.width() as i32) << 16 },
            known: (i32::MAX, 0),
            columns: Extent::NONE,
            window: *window,
            runs: [[0; 2]; Self::MAX_ROWS],
        }
    }

    #[inline(always)]
    pub(crate) fn runs(&self, rows: Range<usize>) -> Option<&[Run]> {
        self.runs.get(rows)
    }

    /// Finds the runs of a triangle whose corners run counter-clockwise. Gives their rows, from the first that has a
    /// pixel.
    #[inline(never)]
    pub(crate) fn trace(&mut self, a: Spot, b: Spot, c: Spot) -> Range<usize> {
        let [mut top, mut middle, mut bottom] = [a, b, c].map(|corner| Spot(corner.0.wrapping_sub(self.top.0)));
        // The side that the middle corner is on. Each swap reverses the direction in side the corners run.
        let mut side = 0;
        if middle < top {
            keep_branch();
            (top, middle, side) = (middle, top, 1);
        }
        if bottom < middle {
            keep_branch();
            (middle, bottom, side) = (bottom, middle, side ^ 1);
            if middle < top {
                keep_branch();
                (top, middle, side) = (middle, top, side ^ 1);
            }
        }
        self.corners = [top, middle, bottom];
        let height = self.height;
        let row_of = |corner: Spot| ((corner.y() + SUBPIXELS - 1) >> 4).max(0).min(height) as usize;
        self.rows[0] = row_of(top);
        fence();
        self.rows[1] = row_of(middle);
        fence();
        self.rows[2] = row_of(bottom);
        self.set_edge(side ^ 1, top, bottom);
        self.trace_half(side, 0);
        self.trace_half(side, 1);

        let is_known = |corner: Spot| corner.x().wrapping_sub(self.known.0) as u32 <= self.known.1;
        if !(is_known(self.corners[0]) && is_known(self.corners[1]) && is_known(self.corners[2])) {
            rarely();
            self.widen();
        }
        let [mut first, _, last] = self.rows;
        while let Some([start, end]) = self.runs.get(first)
            && start >= end
        {
            first += 1;
            if first >= last {
                break;
            }
            keep_loop_rolled();
        }
        first..last
    }

    #[inline(always)]
    fn set_edge(&mut self, side: usize, from: Spot, to: Spot) {
        let [run, rise] = from.to(to);
        if (((run + 2047) as u32) >> 4 | rise as u32) < 256 {
            // Times 2^12.
            let slope = run.wrapping_mul(small_inverse(rise)) >> 8;
            self.edges[side & 1] = self.edge((from.x() << 12).wrapping_sub(slope.wrapping_mul(from.y())), slope << 4);
        } else {
            self.set_long_edge(side, from, to);
        }
        fence();
    }

    #[inline(never)]
    fn set_long_edge(&mut self, side: usize, from: Spot, to: Spot) {
        let [run, rise] = from.to(to);
        let (slope, row) = (Reciprocal::of(rise as u32 & 0xFFFF).times([run, 0])[0], (from.y() + SUBPIXELS - 1) >> 4);
        let x = (from.x() << 12).wrapping_add(slope.wrapping_mul(row * SUBPIXELS - from.y()) >> 4);
        self.edges[side & 1] = self.edge(x.wrapping_sub(slope.wrapping_mul(row)), slope);
    }

    /// From its x in the window's first row and its slope, both in pixels times 2^16.
    #[inline(always)]
    fn edge(&self, x: i32, slope: i32) -> Edge {
        Edge {
            in_first_row: x.wrapping_add(self.upright.in_first_row),
            per_row: slope.wrapping_add(self.upright.per_row),
        }
    }

    /// Sets the runs from one corner down to the next, whose edge is on this side.
    #[inline(always)]
    fn trace_half(&mut self, side: usize, corner: usize) {
        if self.rows[corner] >= self.rows[corner + 1] {
            return;
        }
        self.set_edge(side, self.corners[corner], self.corners[corner + 1]);
        let (first, after) = (self.rows[corner], self.rows[corner + 1]);
        if first < after && after <= Self::MAX_ROWS {
            let at =
                |edge: Edge| (edge.in_first_row.wrapping_add(edge.per_row.wrapping_mul(first as i32)), edge.per_row);
            let (mut start, start_step) = at(self.edges[0]);
            fence();
            let (mut end, end_step) = at(self.edges[1]);
            for run in &mut self.runs[first..after] {
                *run = [(start >> 16) as u16, (end >> 16) as u16];
                (start, end) = (start.wrapping_add(start_step), end.wrapping_add(end_step));
                keep_loop_rolled();
            }
        }
    }

    /// Notes a triangle's columns, and cuts its runs at the window's sides.
    #[inline(never)]
    fn widen(&mut self) {
        let ([a, b, c], rows) = (self.corners, self.rows[0]..self.rows[2]);
        let across = Extent::of(a.x(), b.x(), c.x());
        self.columns.join(across);
        // A triangle within these stays in the window, however its edges round.
        let (left, right) = (self.window.left * SUBPIXELS + 1, self.window.right * SUBPIXELS - 1);
        let (least, most) = (self.columns.least.max(left), self.columns.most.min(right));
        if least <= most {
            self.known = (least, (most - least) as u32);
        }
        if across.least < left || across.most > right {
            let width = self.window.width() as u16;
            let mut row_start = rows.start as u16 * width;
            for run in self.runs.get_mut(rows).unwrap_or_default() {
                for index in run {
                    *index = row_start + (index.wrapping_sub(row_start) as i16).max(0).min(width as i16) as u16;
                }
                row_start += width;
                keep_loop_rolled();
            }
        }
    }
}
