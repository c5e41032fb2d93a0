//! The triangle walker. A pixel belongs to a triangle if its centre is inside, or on a left or top edge.

use super::{Bounds, SUBPIXELS, Vertex, center_of, first_center};
use crate::math::{
    int::mul_q15,
    reciprocal::{Reciprocal, ratio},
};

/// A triangle that has rows in a window.
pub(crate) struct Triangle {
    /// The corners from top to bottom.
    sorted: [[i32; 2]; 3],
    /// Whether the edge from top to bottom is the left one.
    long_edge_left: bool,
    /// The first corner as given, and the steps from it to the other two.
    origin: [i32; 2],
    sides: [[i32; 2]; 2],
    /// Twice the signed area, in square subpixels; negative if the corners run counter-clockwise on the screen.
    pub area: i32,
    /// The part of its box that is in the window. No run leaves it, however an edge rounds.
    pub bounds: Bounds,
}

/// A value that changes evenly across the screen. It wraps, so it is only meaningful inside its triangle, and it
/// comes out the same at a pixel whichever strip asks.
#[derive(Clone, Copy)]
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

/// 2^20 divided by each small number.
static SMALL_RECIPROCALS: [i32; 256] = {
    let (mut table, mut divisor) = ([0; 256], 1);
    while divisor < 256 {
        table[divisor as usize] = ((1 << 20) + divisor / 2) / divisor;
        divisor += 1;
    }
    table
};

/// `change * 2^16 / steps`, for a positive number of steps.
#[inline(always)]
fn per_step(change: i32, steps: i32) -> i32 {
    if (((change + 2047) as u32) >> 4 | steps as u32) < 256 {
        change.wrapping_mul(SMALL_RECIPROCALS[steps as usize & 255]) >> 4
    } else {
        ratio(change, steps as u32)
    }
}

/// Where an edge crosses successive rows. It depends only on the edge's ends, so neighbours agree on every pixel.
#[derive(Clone, Copy)]
struct Edge {
    /// In 2^-20 of a pixel, offset so that its whole part is the first pixel to the right of the edge.
    x: i32,
    step: i32,
}

impl Edge {
    #[inline(always)]
    fn new([x, y]: [i32; 2], [end_x, end_y]: [i32; 2], row: i32) -> Self {
        let slope = per_step(end_x - x, end_y - y);
        let start = ((x + 8) << 16) - 1;
        Self { x: start.wrapping_add(slope.wrapping_mul(center_of(row) - y)), step: slope.wrapping_mul(SUBPIXELS) }
    }

    #[inline(always)]
    fn next_pixel(&mut self) -> i32 {
        let pixel = self.x >> 20;
        self.x = self.x.wrapping_add(self.step);
        pixel
    }
}

impl Triangle {
    /// Twice the signed area between three corners.
    #[inline(always)]
    pub(crate) fn area_of([a, b, c]: [[i32; 2]; 3]) -> i32 {
        (b[0] - a[0]).wrapping_mul(c[1] - a[1]).wrapping_sub((b[1] - a[1]).wrapping_mul(c[0] - a[0]))
    }

    /// The pixels whose centres lie in the box round three corners.
    #[inline(always)]
    pub(crate) fn bounds_of([a, b, c]: [[i32; 2]; 3]) -> Bounds {
        let span = |axis: usize| {
            let (low, high) = if a[axis] < b[axis] { (a[axis], b[axis]) } else { (b[axis], a[axis]) };
            (first_center(low.min(c[axis])), first_center(high.max(c[axis])))
        };
        let ((left, right), (top, bottom)) = (span(0), span(1));
        Bounds { left, top, right, bottom }
    }

    /// `None` if it has no area or no row in the window.
    #[inline(always)]
    pub(crate) fn new(corners: &[Vertex; 3], window: &Bounds) -> Option<Self> {
        let [a, b, c] = [corners[0].place(), corners[1].place(), corners[2].place()];
        let area = Self::area_of([a, b, c]);
        // Each swap reverses the direction in which the corners run.
        let (mut top, mut middle, mut bottom, mut turn) = (a, b, c, area);
        if top[1] > middle[1] {
            (top, middle, turn) = (middle, top, !turn);
        }
        if middle[1] > bottom[1] {
            (middle, bottom, turn) = (bottom, middle, !turn);
            if top[1] > middle[1] {
                (top, middle, turn) = (middle, top, !turn);
            }
        }
        let rows = (first_center(top[1]).max(window.top), first_center(bottom[1]).min(window.bottom));
        let Bounds { left, right, .. } = Self::bounds_of([a, b, c]);
        (area != 0 && rows.0 < rows.1).then(|| Self {
            sorted: [top, middle, bottom],
            long_edge_left: turn >= 0,
            origin: a,
            sides: [[b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]],
            area,
            bounds: Bounds { top: rows.0, bottom: rows.1, left: left.max(window.left), right: right.min(window.right) },
        })
    }

    /// Calls `visit` with the row, the first column and the column after the last, for each run of pixels.
    #[inline(always)]
    pub(crate) fn rows(&self, mut visit: impl FnMut(i32, i32, i32)) {
        let [top, middle, bottom] = self.sorted;
        let (mut row, end) = (self.bounds.top, self.bounds.bottom);
        let mut long = Edge::new(top, bottom, row);
        let (mut from, mut to, mut stop) = (top, middle, first_center(middle[1]).min(end));
        loop {
            if row < stop {
                let short = Edge::new(from, to, row);
                let (mut left, mut right) = if self.long_edge_left { (long, short) } else { (short, long) };
                while row < stop {
                    let (start, end) =
                        (left.next_pixel().max(self.bounds.left), right.next_pixel().min(self.bounds.right));
                    if start < end {
                        visit(row, start, end);
                    }
                    row += 1;
                }
                long = if self.long_edge_left { left } else { right };
            }
            if stop == end {
                return;
            }
            (from, to, stop) = (middle, bottom, end);
        }
    }

    /// One over the area, which every gradient needs.
    #[inline(always)]
    pub(crate) fn inverse_area(&self) -> Reciprocal {
        Reciprocal::of(self.area.unsigned_abs())
    }

    /// The gradient, times 2^16, of a value from 0 to 65535 at each corner.
    #[inline(always)]
    pub(crate) fn gradient(&self, inverse_area: Reciprocal, [a, b, c]: [i32; 3]) -> Gradient {
        self.solve(inverse_area, a << 16 | 0x8000, [b - a, c - a], i32::wrapping_mul)
    }

    /// The gradient of a value from 0 to 2^30 at each corner.
    #[inline(never)]
    pub(crate) fn fine_gradient(&self, inverse_area: Reciprocal, [a, b, c]: [i32; 3]) -> Gradient {
        self.solve(inverse_area, a, [(b - a) >> 1, (c - a) >> 1], mul_q15)
    }

    #[inline(always)]
    fn solve(&self, inverse_area: Reciprocal, first: i32, rises: [i32; 2], times: fn(i32, i32) -> i32) -> Gradient {
        let [to_b, to_c] = if self.area < 0 { [-rises[0], -rises[1]] } else { rises };
        let [[bx, by], [cx, cy]] = self.sides;
        let per_x = inverse_area.times(times(to_b, cy).wrapping_sub(times(to_c, by)));
        let per_y = inverse_area.times(times(to_c, bx).wrapping_sub(times(to_b, cx)));
        let per_subpixel = Gradient { origin: first, per_x, per_y };
        Gradient {
            origin: per_subpixel.at(center_of(0) - self.origin[0], center_of(0) - self.origin[1]),
            per_x: per_x.wrapping_mul(SUBPIXELS),
            per_y: per_y.wrapping_mul(SUBPIXELS),
        }
    }
}
