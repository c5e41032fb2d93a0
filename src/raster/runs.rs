//! The pixels of a triangle in a window, as painters take them.

use super::Gradient;
use crate::hint::{IS_SMALL_CORE, keep_loop_rolled, on_stack};
use core::{
    hint::{black_box, cold_path},
    iter::successors,
    ptr,
};

/// Where an edge crosses the rows of a window: the index, times 2^16, of the first pixel to its right. Pixels are
/// counted row by row from the window's first.
#[derive(Clone, Copy)]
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
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Trapezoid {
    /// The left one and the right.
    pub edges: [Edge; 2],
    /// The first, and the one after the last.
    pub rows: [usize; 2],
}

impl Trapezoid {
    /// With no rows. Any value would do for the rest, and zeros would link `memclr`.
    #[inline(always)]
    pub(crate) fn none() -> Self {
        Self { edges: [Edge { in_first_row: 1, per_row: 1 }; 2], rows: [1; 2] }
    }
}

/// The pixels of a triangle in a window, or some of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Runs {
    pub parts: [Trapezoid; 2],
    /// Times 2^16.
    pub depth: Gradient,
}

/// The pixels of a triangle in one row of a window.
pub(crate) struct Run {
    pub row: usize,
    /// The index of the first, and of the one after the last.
    pub start: usize,
    pub end: usize,
    /// At the first, times 2^16.
    pub depth: u32,
}

impl Runs {
    /// Visits each row that has pixels. A visitor that `needs_registers` gets them all: nothing is carried from row to
    /// row but its number, and the rest is read again from memory.
    #[inline(always)]
    pub(crate) fn for_each(&self, needs_registers: bool, mut visit: impl FnMut(Run)) {
        let (per_x, this) = (self.depth.per_x, black_box(self));
        for Trapezoid { edges: [left, right], rows } in this.each_part(IS_SMALL_CORE || !needs_registers) {
            let mut next = rows[0];
            if needs_registers {
                on_stack(&mut next);
            }
            while next < rows[1] {
                let row = next;
                next += 1;
                let (start, end) = ((left.in_row(row) >> 16) as usize, (right.in_row(row) >> 16) as usize);
                if start < end {
                    visit(Run { row, start, end, depth: Gradient { per_x, ..this.depth }.at(start, row) as u32 });
                } else {
                    cold_path();
                }
                keep_loop_rolled();
            }
        }
    }

    /// To save flash, the lower part is hidden from the compiler, which would otherwise write a painter out twice.
    #[inline(always)]
    fn each_part(&self, saves_flash: bool) -> impl Iterator<Item = &Trapezoid> {
        let lower = if saves_flash { black_box(&self.parts[1]) } else { &self.parts[1] };
        successors(Some(&self.parts[0]), move |&part| (!ptr::eq(part, lower)).then_some(lower))
    }

    /// Whether it has no pixels, if it has few rows; taller triangles seldom miss every pixel's centre. It need not
    /// have been cut at the window's sides yet.
    #[inline(always)]
    pub(crate) fn is_short_and_empty(&self) -> bool {
        if self.parts[1].rows[1] > self.parts[0].rows[0] + 3 {
            return false;
        }
        for Trapezoid { edges: [left, right], rows: [first, after] } in self.each_part(true) {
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
