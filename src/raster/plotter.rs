//! Thin lines, cut to a window and tested for depth.

use super::{Bounds, Canvas, Fragment, Line, Vertex};
use crate::{color::Veil, hint::fence, pixel::Format};

/// A canvas, made ready for lines.
#[repr(C)]
pub(crate) struct Plotter<'a, F: Format> {
    /// From [`Format::stroke_ink`].
    pub ink: F::Ink,
    window: Bounds,
    width: usize,
    stride: usize,
    cells: &'a mut [F::Cell],
    /// Empty, or one for each pixel of the window.
    depth: &'a mut [u16],
}

impl<'a, F: Format> Plotter<'a, F> {
    #[inline(always)]
    pub(crate) fn new(canvas: &'a mut Canvas<'_, F>, ink: F::Ink) -> Self {
        let (window, pixels) = (canvas.window, canvas.window.width() * canvas.window.height());
        let depth = canvas.depth.get_mut(..pixels).unwrap_or_default();
        Self { ink, window, width: window.width(), stride: canvas.stride, cells: canvas.cells, depth }
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self, a: &Vertex, b: &Vertex) {
        let line = Line::in_window(a, b, &self.window);
        match (F::ONE_BIT, self.depth.is_empty()) {
            (false, true) => self.draw_in_color::<false>(line),
            (false, false) => self.draw_in_color::<true>(line),
            (true, true) => self.draw_bits_without_depth(line),
            (true, false) => line.for_each(|(x, y, depth)| self.plot_bit(x, y, depth.into())),
        }
    }

    #[inline(never)]
    fn draw_in_color<const DEPTH: bool>(&mut self, line: Line) {
        let ink = self.ink;
        self.for_each_visible::<DEPTH>(line, |fragment| fragment.stroke(ink));
    }

    /// Draws a translucent line, where every pixel [can blend](Fragment::can_blend).
    #[inline(never)]
    pub(crate) fn mix(&mut self, a: &Vertex, b: &Vertex, veil: Veil) {
        let line = Line::in_window(a, b, &self.window);
        if self.depth.is_empty() {
            self.for_each_visible::<false>(line, |fragment| fragment.tint(veil));
        } else {
            self.for_each_visible::<true>(line, |fragment| fragment.mix(veil));
        }
    }

    /// Where a cell is one pixel, one index serves it and its depth, and a row outside the window is outside the cells.
    #[inline(always)]
    fn for_each_visible<const DEPTH: bool>(&mut self, line: Line, visit: impl Fn(Fragment<'_, F>)) {
        let length = if DEPTH { self.cells.len().min(self.depth.len()) } else { self.cells.len() };
        let Bounds { left, top, .. } = self.window;
        for (x, y, depth) in line.counted_from([left, top]) {
            let index = (y as usize).wrapping_mul(self.width).wrapping_add(x as usize);
            if (x as usize) < self.width && index < length {
                let nearest = if DEPTH { &mut self.depth[index] } else { &mut 0 };
                let fragment = Fragment { cell: &mut self.cells[index], nearest, depth, x: left + x, y: top + y };
                if fragment.is_visible() {
                    visit(fragment);
                }
            }
        }
    }

    #[inline(never)]
    fn draw_bits_without_depth(&mut self, line: Line) {
        let first_row = self.window.top & ((1 << F::ROW_BITS) - 1);
        let rows = first_row..first_row + self.window.height() as i32;
        for (x, y, _) in line.counted_from([self.window.left, self.window.top - first_row]) {
            let index = ((y >> F::ROW_BITS) as usize).wrapping_mul(self.stride).wrapping_add(x as usize);
            if (x as usize) < self.width
                && rows.contains(&y)
                && let Some(cell) = self.cells.get_mut(index)
            {
                F::stroke(cell, self.ink, y);
            }
        }
    }

    #[inline(never)]
    fn plot_bit(&mut self, x: i32, y: i32, depth: u32) {
        let column = (x - self.window.left) as usize;
        if column >= self.width {
            return;
        }
        let index = ((y - self.window.top) as usize).wrapping_mul(self.width).wrapping_add(column);
        match self.depth.get_mut(index) {
            Some(nearest) if depth >= u32::from(*nearest) => *nearest = depth as u16,
            _ => return,
        }
        fence();
        let line = (y >> F::ROW_BITS) - (self.window.top >> F::ROW_BITS);
        if let Some(cell) = self.cells.get_mut(line as usize * self.stride + column) {
            F::stroke(cell, self.ink, y);
        }
    }
}
