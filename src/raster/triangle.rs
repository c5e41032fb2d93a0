//! The triangle walker. A pixel belongs to a triangle if its centre is inside, or on a left or top edge.

use super::{Bounds, SUBPIXELS, Vertex, center_of, first_center};
use crate::{
    hint::{keep_branch, keep_loop_rolled},
    math::{
        int::mul_q15,
        reciprocal::{Reciprocal, ratio, small_inverse},
    },
};

/// Twice the signed area between three corners, in square subpixels. It is negative if they run counter-clockwise on
/// the screen.
#[inline(always)]
pub(crate) fn area_of([a, b, c]: [&Vertex; 3]) -> i32 {
    let ([ax, ay], [bx, by], [cx, cy]) = (a.place(), b.place(), c.place());
    (bx - ax).wrapping_mul(cy - ay).wrapping_sub((by - ay).wrapping_mul(cx - ax))
}

/// The pixels of a triangle in some rows of a window.
pub(crate) struct Runs<'a> {
    pub top: i32,
    /// For each row, the first column and the one after the last, counted from the window's left edge. The row is
    /// empty unless the first is the lower.
    pub columns: &'a [[u16; 2]],
    /// Times 2^16.
    pub depth: Gradient,
}

/// A walk down a triangle.
pub(crate) struct Walk<'a> {
    top: &'a Vertex,
    middle: &'a Vertex,
    bottom: &'a Vertex,
    /// 0 if the edge from top to bottom is the left one, and 1 if it is the right.
    long_side: usize,
}

impl<'a> Walk<'a> {
    /// `area` is from [`area_of`].
    #[inline(always)]
    pub(crate) fn new([mut top, mut middle, mut bottom]: [&'a Vertex; 3], mut area: i32) -> Self {
        // Each swap reverses the direction in which the corners run.
        if top.y > middle.y {
            keep_branch();
            (top, middle, area) = (middle, top, !area);
        }
        if middle.y > bottom.y {
            keep_branch();
            (middle, bottom, area) = (bottom, middle, !area);
            if top.y > middle.y {
                keep_branch();
                (top, middle, area) = (middle, top, !area);
            }
        }
        Self { top, middle, bottom, long_side: usize::from(area < 0) }
    }

    /// Its rows in a window.
    #[inline(always)]
    pub(crate) fn rows(&self, window: &Bounds) -> core::ops::Range<i32> {
        first_center(self.top.y.into()).max(window.top)..first_center(self.bottom.y.into()).min(window.bottom)
    }

    /// Fills in the columns of its rows from `row` down, counted from `left`. Those to the left of that wrap round.
    #[inline(always)]
    pub(crate) fn trace(&self, row: i32, left: i32, columns: &mut [[u16; 2]]) {
        let split = ((first_center(self.middle.y.into()) - row).max(0) as usize).min(columns.len());
        let place = Place { row, left, side: self.long_side };
        trace_edge([self.top, self.bottom], &place, columns);
        let (upper, lower) = columns.split_at_mut(split);
        if !upper.is_empty() {
            trace_edge([self.top, self.middle], &Place { side: place.side ^ 1, ..place }, upper);
        }
        if !lower.is_empty() {
            trace_edge(
                [self.middle, self.bottom],
                &Place { row: row + split as i32, left, side: place.side ^ 1 },
                lower,
            );
        }
    }
}

struct Place {
    row: i32,
    left: i32,
    side: usize,
}

/// Notes the first pixel to the right of an edge, in each row. That depends only on the edge's ends, so neighbouring
/// triangles agree on every pixel.
#[inline(always)]
fn trace_edge([from, to]: [&Vertex; 2], place: &Place, columns: &mut [[u16; 2]]) {
    let ([x, y], [end_x, end_y]) = (from.place(), to.place());
    let (run, rise) = (end_x - x, end_y - y);
    // Times 2^16.
    let slope = if (((run + 2047) as u32) >> 4 | rise as u32) < 256 {
        run.wrapping_mul(small_inverse(rise)) >> 4
    } else {
        ratio(run, rise as u32)
    };
    // In 2^-20 of a pixel.
    let start = ((x + 8 - place.left * SUBPIXELS) << 16).wrapping_sub(1);
    let mut x = start.wrapping_add(slope.wrapping_mul(center_of(place.row) - y));
    for ends in columns {
        ends[place.side & 1] = (x >> 20) as u16;
        x = x.wrapping_add(slope << 4);
        keep_loop_rolled();
    }
}

/// A value that changes evenly across the screen. It wraps, so it is only meaningful inside its triangle, and it
/// comes out the same at a pixel whichever strip asks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gradient {
    /// At the centre of pixel (0, 0).
    pub origin: i32,
    pub per_x: i32,
    pub per_y: i32,
}

impl Gradient {
    #[inline(always)]
    pub(crate) fn at(&self, x: i32, y: i32) -> i32 {
        self.origin.wrapping_add(self.per_y.wrapping_mul(y)).wrapping_add(self.per_x.wrapping_mul(x))
    }
}

/// What it takes to turn values at a triangle's corners into a gradient.
pub(crate) struct Basis {
    /// From the first corner to the centre of pixel (0, 0).
    to_origin: [i32; 2],
    /// From the first corner to the other two, negated if the area is negative.
    sides: [[i32; 2]; 2],
    inverse_area: Reciprocal,
}

impl Basis {
    /// `area` is from [`area_of`], and not zero.
    #[inline(always)]
    pub(crate) fn new([a, b, c]: [&Vertex; 3], area: i32) -> Self {
        let (sign, [x, y]) = (area >> 31 | 1, a.place());
        let side = |[to_x, to_y]: [i32; 2]| [(to_x - x) * sign, (to_y - y) * sign];
        Self {
            to_origin: [center_of(0) - x, center_of(0) - y],
            sides: [side(b.place()), side(c.place())],
            inverse_area: Reciprocal::of(area.unsigned_abs()),
        }
    }

    /// The gradient, times 2^16, of a value from 0 to 65535 at each corner.
    #[inline(always)]
    pub(crate) fn gradient(&self, [a, b, c]: [i32; 3]) -> Gradient {
        self.solve(a << 16 | 0x8000, [b - a, c - a], i32::wrapping_mul)
    }

    /// The gradient of a value from 0 to 2^30 at each corner.
    #[inline(never)]
    pub(crate) fn fine_gradient(&self, [a, b, c]: [i32; 3]) -> Gradient {
        self.solve(a, [b.wrapping_sub(a) >> 1, c.wrapping_sub(a) >> 1], mul_q15)
    }

    #[inline(always)]
    fn solve(&self, first: i32, [to_b, to_c]: [i32; 2], times: fn(i32, i32) -> i32) -> Gradient {
        let [[bx, by], [cx, cy]] = self.sides;
        let across = times(to_b, cy).wrapping_sub(times(to_c, by));
        let [per_x, per_y] = self.inverse_area.times([across, times(to_c, bx).wrapping_sub(times(to_b, cx))]);
        Gradient {
            origin: Gradient { origin: first, per_x, per_y }.at(self.to_origin[0], self.to_origin[1]),
            per_x: per_x.wrapping_mul(SUBPIXELS),
            per_y: per_y.wrapping_mul(SUBPIXELS),
        }
    }
}
