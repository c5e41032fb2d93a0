//! Opaque thin lines, cut to a window and tested for depth.

use super::{Bounds, Extent, Line, Vertex};
use crate::{
    hint::{fence, in_memory},
    pixel::Format,
};

/// A canvas, made ready for lines.
#[repr(C)]
pub(crate) struct Plotter<'a, F: Format> {
    pub ink: F::Ink,
    pub(super) window: Bounds,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: &'a mut [F::Cell],
    pub(super) depth: &'a mut [u16],
    /// The subpixel columns that its lines span.
    pub columns: Extent,
}

impl<F: Format> Plotter<'_, F> {
    #[inline(always)]
    pub(crate) fn draw(&mut self, a: &Vertex, b: &Vertex) {
        let this = in_memory(self);
        this.columns.include(a.spot.x());
        this.columns.include(b.spot.x());
        let mut line = Line::in_window(a, b, &this.window);
        for (x, y, depth) in in_memory(&mut line) {
            fence();
            this.plot(x, y, depth);
        }
    }

    #[inline(always)]
    fn plot(&mut self, x: i32, y: i32, depth: u16) {
        let (column, row) = ((x - self.window.left) as usize, (y - self.window.top) as usize);
        if column >= self.width || row >= self.height {
            return;
        }
        let mut index = row * self.width + column;
        if let Some(nearest) = self.depth.get_mut(index) {
            if depth < *nearest {
                return;
            }
            *nearest = depth;
        }
        fence();
        if F::ONE_BIT {
            index = ((y >> F::ROW_BITS) - (self.window.top >> F::ROW_BITS)) as usize * self.width + column;
        }
        if let Some(cell) = self.cells.get_mut(index) {
            F::stroke(cell, self.ink, y);
        }
    }
}
