//! Values that change evenly across a triangle.

use super::{Bounds, Extent, SUBPIXELS, Spot, area_of, center_of};
use crate::{
    hint::keep_loop_rolled,
    math::{int::mul_q15, reciprocal::Reciprocal},
};

/// A value at each pixel of a window. It wraps, so it is only meaningful inside its triangle, and it comes out the
/// same at a pixel whichever window asks.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Gradient {
    /// At the window's first pixel. It stands beside `per_row`, so that one instruction can load both.
    pub origin: i32,
    /// What a row adds, over and above `per_x` for each of its pixels.
    pub per_row: i32,
    pub per_x: i32,
}

impl Gradient {
    /// This value everywhere, times 2^16.
    #[inline(always)]
    pub(crate) fn level(value: u16) -> Self {
        Self { origin: i32::from(value) << 16, ..Self::default() }
    }

    /// At a pixel, counted row by row from the window's first, that lies in this row of the window.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize, row: usize) -> i32 {
        let row_start = self.origin.wrapping_add(self.per_row.wrapping_mul(row as i32));
        row_start.wrapping_add(self.per_x.wrapping_mul(index as i32))
    }

    #[inline(always)]
    pub(crate) fn per_y(&self, window: &Bounds) -> i32 {
        self.at(window.width(), 1).wrapping_sub(self.origin)
    }
}

/// Where a window's pixels are.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// The centre of the first, as a spot's [halves](Spot::halves).
    origin: [i32; 2],
    width: i32,
}

impl Grid {
    #[inline(always)]
    pub(crate) fn of(window: &Bounds) -> Self {
        Self { origin: [center_of(window.left) + Spot::BIAS, center_of(window.top)], width: window.width() as i32 }
    }
}

/// What it takes to turn values at a triangle's corners into a gradient.
pub(crate) struct Basis {
    /// From the first corner to the other two.
    sides: [[i32; 2]; 2],
    /// The triangle's [area](area_of).
    pub area: i32,
    inverse_area: Reciprocal,
    /// From the first corner to the grid's origin.
    to_origin: [i32; 2],
    width: i32,
}

impl Basis {
    /// Takes a triangle's corners. It gives gradients after [`finish`](Self::finish).
    #[inline(always)]
    pub(crate) fn new(corners @ [a, b, c]: [Spot; 3], grid: &Grid) -> Self {
        Self {
            sides: [a.to(b), a.to(c)],
            area: area_of(corners),
            inverse_area: Reciprocal::default(),
            to_origin: [grid.origin[0] - a.halves()[0], grid.origin[1] - a.y()],
            width: grid.width,
        }
    }

    /// For a positive area, which becomes negative. Gradients stay the same.
    #[inline(always)]
    pub(crate) fn turn_over(&mut self) {
        self.area = -self.area;
        for part in self.sides.as_flattened_mut() {
            *part = -*part;
            keep_loop_rolled();
        }
    }

    /// For a negative area.
    #[inline(always)]
    pub(crate) fn finish(&mut self) {
        self.inverse_area = Reciprocal::of(self.area.wrapping_neg() as u32);
    }

    /// The gradient, times 2^16, of a value from 0 to 65535 at each corner.
    #[inline(always)]
    pub(crate) fn gradient(&self, [a, b, c]: [i32; 3]) -> Gradient {
        self.solve(a << 16 | 0x8000, [b - a, c - a], i32::wrapping_mul)
    }

    /// [`gradient`](Self::gradient), out of line for painters that take several.
    #[inline(never)]
    pub(crate) fn shared_gradient(&self, values: [i32; 3]) -> Gradient {
        self.gradient(values)
    }

    /// The greater of the triangle's width and height, in subpixels.
    #[inline(always)]
    pub(crate) fn size(&self) -> i32 {
        self.columns().max(Extent::of(0, self.sides[0][1], self.sides[1][1]).length())
    }

    /// The triangle's width, in subpixels.
    #[inline(always)]
    pub(crate) fn columns(&self) -> i32 {
        Extent::of(0, self.sides[0][0], self.sides[1][0]).length()
    }

    /// The gradient of a value from 0 to 2^30 at each corner.
    #[inline(never)]
    pub(crate) fn fine_gradient(&self, [a, b, c]: [i32; 3]) -> Gradient {
        self.solve(a, [b.wrapping_sub(a) >> 1, c.wrapping_sub(a) >> 1], mul_q15)
    }

    #[inline(always)]
    fn solve(&self, first: i32, [to_b, to_c]: [i32; 2], times: fn(i32, i32) -> i32) -> Gradient {
        let [[bx, by], [cx, cy]] = self.sides;
        let across = times(to_c, by).wrapping_sub(times(to_b, cy));
        let down = times(to_b, cx).wrapping_sub(times(to_c, bx));
        // For each subpixel.
        let [per_x, per_y] = self.inverse_area.times([across, down]);
        let offset = per_x.wrapping_mul(self.to_origin[0]).wrapping_add(per_y.wrapping_mul(self.to_origin[1]));
        Gradient {
            origin: first.wrapping_add(offset),
            per_x: per_x.wrapping_mul(SUBPIXELS),
            per_row: per_y.wrapping_sub(per_x.wrapping_mul(self.width)).wrapping_mul(SUBPIXELS),
        }
    }
}
