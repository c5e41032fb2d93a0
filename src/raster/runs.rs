//! The pixels of a triangle in a window, as painters take them.

use super::Gradient;
use crate::hint::{keep_loop_rolled, rolled};

/// Where an edge crosses the rows of a window: the index, times 2^16, of the first pixel to its right. Pixels are
/// counted row by row from the window's first.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Edge {
    pub in_first_row: i32,
    pub per_row: i32,
}

impl Edge {
    /// One that has this index in every row.
    #[inline(always)]
    pub(crate) fn at(index: usize) -> Self {
        Self { in_first_row: (index << 16) as i32, per_row: 0 }
    }

    #[inline(always)]
    pub(super) fn in_row(&self, row: usize) -> u32 {
        self.in_first_row.wrapping_add(self.per_row.wrapping_mul(row as i32)) as u32
    }
}

/// What lies between two edges in some rows of a window.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Trapezoid {
    /// The left one and the right.
    pub edges: [Edge; 2],
    /// The first, and the one after the last.
    pub rows: [usize; 2],
}

/// The pixels of a triangle in a window, or some of them.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Runs {
    pub parts: [Trapezoid; 2],
    /// Times 2^16.
    pub depth: Gradient,
}

impl Runs {
    /// Visits each row that has pixels, with the index of the first and of the one after the last.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize, usize, usize)) {
        for &Trapezoid { edges: [left, right], rows: [first, after] } in rolled(&self.parts) {
            let (mut start, mut end) = (left.in_row(first), right.in_row(first));
            for row in first..after {
                if start >> 16 < end >> 16 {
                    visit(row, (start >> 16) as usize, (end >> 16) as usize);
                }
                (start, end) = (start.wrapping_add_signed(left.per_row), end.wrapping_add_signed(right.per_row));
                keep_loop_rolled();
            }
            keep_loop_rolled();
        }
    }

    /// It need not have been cut at the window's sides yet.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        for Trapezoid { edges: [left, right], rows: [first, after] } in rolled(&self.parts) {
            for row in *first..*after {
                if (right.in_row(row) >> 16).wrapping_sub(left.in_row(row) >> 16) as i16 > 0 {
                    return false;
                }
                keep_loop_rolled();
            }
            keep_loop_rolled();
        }
        true
    }
}
