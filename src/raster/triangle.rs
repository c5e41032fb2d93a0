//! The triangle walker. A pixel belongs to a triangle if its centre is inside. A centre on an edge goes to just one of
//! the two triangles that share it.

use super::{Bounds, Edge, Extent, SUBPIXELS, Spot, Trapezoid, center_of};
use crate::{
    hint::{fence, keep_branch, keep_loop_rolled, rarely},
    math::reciprocal::{ratio, small_inverse},
};

/// Twice the signed area between three corners, in square subpixels. It is negative if they run counter-clockwise on
/// the screen.
#[inline(always)]
pub(crate) fn area_of([a, b, c]: [Spot; 3]) -> i32 {
    let ([bx, by], [cx, cy]) = (a.to(b), a.to(c));
    bx.wrapping_mul(cy).wrapping_sub(by.wrapping_mul(cx))
}

/// Finds the trapezoids of triangles in a window.
#[repr(C)]
pub(crate) struct Tracer {
    /// The centre of the window's first row.
    top: Spot,
    height: u32,
    /// The edge that runs down x = 0.
    upright: Edge,
    /// From here and for so many subpixels, columns are inside the window and noted in `columns` already.
    known: (i32, u32),
    /// The subpixel columns that the triangles span.
    pub columns: Extent,
}

impl Tracer {
    /// The most rows that a window of this width can have, since its pixels are counted in 16 bits.
    #[inline(always)]
    pub(crate) fn max_rows(width: usize) -> usize {
        if width <= 256 { 240 } else { 56 }
    }

    #[inline(always)]
    pub(crate) fn new(window: &Bounds) -> Self {
        Self {
            top: Spot::new(0, center_of(window.top)),
            height: window.height() as u32,
            upright: Edge { in_first_row: 0x7FFF - (window.left << 16), per_row: (window.width() as i32) << 16 },
            known: (i32::MAX, 0),
            columns: Extent::NONE,
        }
    }

    /// Sets the upper and the lower part of a triangle whose corners run counter-clockwise.
    #[inline(always)]
    pub(crate) fn trace(&self, corners: [Spot; 3], [upper, lower]: &mut [Trapezoid; 2]) {
        let [mut top, mut middle, mut bottom] = corners.map(|corner| Spot(corner.0.wrapping_sub(self.top.0)));
        // The side that the middle corner is on. Each swap reverses the direction in which the corners run.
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
        upper.rows[0] = self.row_of(top);
        fence();
        upper.rows[1] = self.row_of(middle);
        lower.rows[0] = upper.rows[1];
        fence();
        lower.rows[1] = self.row_of(bottom);
        fence();
        let long = self.edge(top, bottom);
        (upper.edges[side ^ 1], lower.edges[side ^ 1]) = (long, long);
        fence();
        if upper.rows[0] < upper.rows[1] {
            upper.edges[side] = self.edge(top, middle);
        }
        fence();
        if lower.rows[0] < lower.rows[1] {
            lower.edges[side] = self.edge(middle, bottom);
        }
    }

    /// The first row of the window at or below a corner.
    #[inline(always)]
    fn row_of(&self, corner: Spot) -> usize {
        let row = (corner.y() + SUBPIXELS - 1) >> 4;
        if row as u32 > self.height {
            keep_branch();
            return (self.height & !(row >> 31) as u32) as usize;
        }
        row as usize
    }

    /// It depends only on the edge's ends, so neighbouring triangles agree on every pixel.
    #[inline(always)]
    fn edge(&self, from: Spot, to: Spot) -> Edge {
        let [run, rise] = from.to(to);
        let (x, slope) = if (((run + 2047) as u32) >> 4 | rise as u32) < 256 {
            // Times 2^12.
            let slope = run.wrapping_mul(small_inverse(rise)) >> 8;
            ((from.x() << 12).wrapping_sub(slope.wrapping_mul(from.y())), slope << 4)
        } else {
            long_edge(from, run, rise)
        };
        Edge {
            in_first_row: x.wrapping_add(self.upright.in_first_row),
            per_row: slope.wrapping_add(self.upright.per_row),
        }
    }

    /// Notes a triangle's columns, and says whether it is surely between the window's sides.
    #[inline(always)]
    pub(crate) fn fits(&mut self, [a, b, c]: [Spot; 3], window: &Bounds) -> bool {
        let is_known = |corner: Spot| corner.x().wrapping_sub(self.known.0) as u32 <= self.known.1;
        if is_known(a) && is_known(b) && is_known(c) {
            return true;
        }
        rarely();
        let across = Extent::of(a.x(), b.x(), c.x());
        self.widen(across, window)
    }

    #[inline(never)]
    fn widen(&mut self, across: Extent, window: &Bounds) -> bool {
        self.columns.join(across);
        // A triangle within these stays in the window, however its edges round.
        let (left, right) = (window.left * SUBPIXELS + 1, window.right * SUBPIXELS - 1);
        let (least, most) = (self.columns.least.max(left), self.columns.most.min(right));
        if least <= most {
            self.known = (least, (most - least) as u32);
        }
        across.least >= left && across.most <= right
    }
}

/// An edge's x in the window's first row and its slope, both in pixels times 2^16.
#[inline(never)]
fn long_edge(from: Spot, run: i32, rise: i32) -> (i32, i32) {
    let (slope, row) = (ratio(run, rise as u32 & 0xFFFF), (from.y() + SUBPIXELS - 1) >> 4);
    let x = (from.x() << 12).wrapping_add(slope.wrapping_mul(row * SUBPIXELS - from.y()) >> 4);
    (x.wrapping_sub(slope.wrapping_mul(row)), slope)
}

impl Trapezoid {
    /// Splits off its first rows, as far as the same edges bound them inside a window of this width.
    #[inline(never)]
    pub(crate) fn take_inside(&mut self, width: usize, part: &mut Self) {
        let ([first, after], mut sides) = (self.rows, 0);
        *part = *self;
        for row in first..after {
            let mut own_sides = 0;
            for (edge, held) in self.edges.iter().zip(&mut part.edges) {
                let column = i32::from(((edge.in_row(row) >> 16) as usize).wrapping_sub(row * width) as i16);
                own_sides <<= 2;
                if column as usize > width {
                    own_sides |= 1 + u32::from(column > 0);
                    if row == first {
                        *held = Edge { per_row: (width << 16) as i32, ..Edge::at(if column > 0 { width } else { 0 }) };
                    }
                }
                keep_loop_rolled();
            }
            if row > first && own_sides != sides {
                part.rows[1] = row;
                break;
            }
            sides = own_sides;
        }
        self.rows[0] = part.rows[1];
    }
}
