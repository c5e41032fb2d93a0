//! The triangle walker. A pixel belongs to a triangle if its centre is inside. A centre on an edge goes to just one of
//! the two triangles that share it.

use super::{Bounds, Edge, Extent, SUBPIXELS, Spot, Trapezoid, Vertex, center_of, extent_of, pixel_of};
use crate::{
    hint::{IS_SMALL_CORE, keep_branch, keep_loop_rolled, rolled, rolled_mut},
    math::reciprocal::{Reciprocal, small_inverse},
};
use core::hint::cold_path;

/// Twice the signed area between three corners, in square subpixels. It is negative if they run counter-clockwise on
/// the screen.
#[inline(always)]
pub(crate) fn area_of([a, b, c]: [Spot; 3]) -> i32 {
    let ([bx, by], [cx, cy]) = (a.to(b), a.to(c));
    bx.wrapping_mul(cy).wrapping_sub(by.wrapping_mul(cx))
}

/// With so many subpixels added to a distance below a row's centre, the whole pixels in it round it up.
const ABOVE: i32 = SUBPIXELS - 1;

/// Finds the trapezoids of triangles in a window.
#[repr(C)]
pub(crate) struct Tracer {
    /// Corners are counted down from here: [`ABOVE`] the centre of the window's first row, as the upper half of a word.
    top: i32,
    height: i32,
    /// The edge that runs down x = 0.
    upright: Edge,
    /// From here and for so many subpixels, columns are inside the window and noted in `columns` already.
    known: (Spot, u32),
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
            top: (center_of(window.top) - ABOVE) << 16,
            height: window.height() as i32,
            upright: Edge {
                in_first_row: 0x7FFF - (Spot::new(window.left * SUBPIXELS, 0).0 << 12),
                per_row: (window.width() as i32) << 16,
            },
            known: (Spot::new(0, 1), 0),
            columns: Extent::NONE,
        }
    }

    /// Sets the upper and the lower part of a triangle whose corners run counter-clockwise. Says no if it has no
    /// row in the window.
    #[inline(always)]
    pub(crate) fn trace(&self, corners: [Spot; 3], [upper, lower]: &mut [Trapezoid; 2]) -> bool {
        let [mut top, mut middle, mut bottom] = corners.map(|corner| Spot(corner.0.wrapping_sub(self.top)));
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
        // The first row at or below each corner.
        let row_of = |corner: Spot| pixel_of(corner.y());
        let (first, after) = (row_of(top).max(0), row_of(bottom).min(self.height));
        if first >= after {
            return false;
        }
        let bend = row_of(middle).max(first).min(after) as usize;
        (upper.rows, lower.rows) = ([first as usize, bend], [bend, after as usize]);
        let long = self.edge(top, bottom);
        (upper.edges[side ^ 1], lower.edges[side ^ 1]) = (long, long);
        if upper.rows[0] < upper.rows[1] {
            upper.edges[side] = self.edge(top, middle);
        }
        if lower.rows[0] < lower.rows[1] {
            lower.edges[side] = self.edge(middle, bottom);
        }
        true
    }

    /// It depends only on the edge's ends, so neighbouring triangles agree on every pixel.
    #[inline(always)]
    fn edge(&self, from: Spot, to: Spot) -> Edge {
        let way = to.0.wrapping_sub(from.0);
        let (run, shifted, x) = (i32::from(way as i16), way.wrapping_add(0x800) as u32, (from.0 as u32) << 16 >> 4);
        // Whether it is under 16 pixels tall and 128 wide.
        let (slope, x) = if shifted & 0xFF00_F000 == 0 {
            // Times 2^12.
            let slope = run.wrapping_mul(small_inverse((shifted >> 16) as i32)) >> 8;
            (slope << 4, (x as i32).wrapping_sub(slope.wrapping_mul(from.y() - ABOVE)))
        } else {
            long_edge(from, to)
        };
        Edge {
            in_first_row: x.wrapping_add(self.upright.in_first_row),
            per_row: slope.wrapping_add(self.upright.per_row),
        }
    }

    /// Notes a triangle's columns, and says whether it is surely between the window's sides.
    #[inline(always)]
    pub(crate) fn fits(&mut self, corners @ [a, b, c]: &[Vertex; 3], window: &Bounds) -> bool {
        let is_known =
            |corner: &Vertex| u32::from(corner.spot.0 as u16).wrapping_sub(self.known.0.0 as u32) <= self.known.1;
        if is_known(a) && is_known(b) && is_known(c) {
            return true;
        }
        cold_path();
        self.widen(corners, window)
    }

    #[inline(never)]
    fn widen(&mut self, [a, b, c]: &[Vertex; 3], window: &Bounds) -> bool {
        // In line it is quicker, but on a small core it takes much more code.
        let across = (if IS_SMALL_CORE { extent_of } else { Extent::of })(a.spot.x(), b.spot.x(), c.spot.x());
        self.columns.join(across);
        // A triangle within these stays in the window, however its edges round.
        let (left, right) = (window.left * SUBPIXELS + 1, window.right * SUBPIXELS - 1);
        let (least, most) = (self.columns.least.max(left), self.columns.most.min(right));
        if least <= most {
            self.known = (Spot::new(least, 0), (most - least) as u32);
        }
        (across.least - left) | (right - across.most) >= 0
    }
}

/// An edge's slope and its x, with a spot's bias, in the window's first row. Both are pixels times 2^16.
#[inline(never)]
fn long_edge(from: Spot, to: Spot) -> (i32, i32) {
    let ([run, rise], row) = (from.to(to), pixel_of(from.y()));
    let slope = Reciprocal::of(rise as u32).times([run, 0])[0];
    let x = ((from.0 as u32) << 16 >> 4).wrapping_add_signed(slope.wrapping_mul(!from.y() & ABOVE) >> 4);
    (slope, (x as i32).wrapping_sub(slope.wrapping_mul(row)))
}

impl Trapezoid {
    /// Splits off its first rows, as far as the same edges bound them inside a window of this width.
    #[inline(never)]
    pub(crate) fn take_inside(&mut self, width: usize, part: &mut Self) {
        let [mut row, after] = self.rows;
        *part = *self;
        while row < part.rows[1] {
            for (edge, held) in rolled(&self.edges).iter().zip(rolled_mut(&mut part.edges)) {
                let column = ((edge.in_row(row) >> 16) as usize).wrapping_sub(row * width) as i16 as isize;
                let mut own = *edge;
                if column as usize > width {
                    own = Edge { per_row: (width << 16) as i32, ..Edge::at(if column > 0 { width } else { 0 }) };
                }
                if row == self.rows[0] {
                    *held = own;
                } else if own.in_row(row) != held.in_row(row) {
                    part.rows[1] = row;
                }
                keep_loop_rolled();
            }
            row += 1;
        }
        self.rows = [part.rows[1], after];
    }
}
