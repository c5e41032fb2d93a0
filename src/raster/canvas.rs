use super::{Bounds, Extent, Fragment, Run, Runs, SUBPIXELS, Sheet, Span, Spot};
use crate::{
    Color,
    hint::{IS_SMALL_CORE, keep_loop_rolled},
    pixel::Format,
};
use core::{hint::cold_path, ops::Range};

/// The part of the screen that is being drawn.
pub(crate) struct Canvas<'a, F: Format> {
    /// Row by row, from the window's first pixel to the end of its last row.
    pub cells: &'a mut [F::Cell],
    /// The cells in a row. Only a 1-bit canvas with depth can have more than the window is wide.
    pub stride: usize,
    /// Row by row, as wide as the window. Empty if the scene needs none.
    pub depth: &'a mut [u16],
    pub window: Bounds,
    /// Holds every pixel drawn so far; it may reach beyond the window.
    pub touched: Bounds,
    pub background: Color,
    /// Whether pixels with no depth will be left as the display has them, so that nothing can blend with them.
    pub see_through: bool,
    /// [`cover`](Self::cover), if it has depth. As a pointer, that costs no flash in a program that never has any.
    pub cover: Option<fn(&mut Self, &Runs, F::Ink)>,
}

impl<F: Format> Canvas<'_, F> {
    #[inline(always)]
    pub(crate) fn has_depth(&self) -> bool {
        !self.depth.is_empty()
    }

    #[inline(always)]
    pub(crate) fn touch(&mut self, bounds: &Bounds) {
        self.touched.include(bounds);
    }

    /// Notes that these subpixel columns of an object were drawn on.
    pub(crate) fn touch_columns(&mut self, columns: Extent, object: &Bounds) {
        if columns.least <= columns.most {
            self.touch(&Bounds { top: object.top, bottom: object.bottom, ..columns.by(columns) });
        }
    }

    /// For marking with an ink that [can](Format::can_mark), where there is no depth.
    #[inline(always)]
    pub(crate) fn sheet(&mut self, ink: F::Ink) -> Sheet<'_, F> {
        let top = self.window.top >> F::ROW_BITS << F::ROW_BITS;
        Sheet {
            cells: self.cells,
            width: self.stride,
            origin: Spot::new(self.window.left * SUBPIXELS, top * SUBPIXELS),
            ink,
        }
    }

    /// Visits the pixel, if it is in the window.
    #[inline(always)]
    pub(crate) fn at(&mut self, x: i32, y: i32, depth: u16, visit: impl FnOnce(Fragment<'_, F>)) {
        if self.window.contains(x, y) {
            let (index, mut unused) = (self.window.cell_index::<F>(x, y, self.stride), 0);
            let nearest = self.depth.get_mut(self.window.pixel_index(x, y)).unwrap_or(&mut unused);
            if let Some(cell) = self.cells.get_mut(index) {
                visit(Fragment { cell, nearest, depth, x, y });
            }
        }
    }

    /// Visits some pixels of one of the window's rows, whether or not they are hidden, at no depth.
    #[inline(always)]
    pub(crate) fn along_row(&mut self, y: i32, columns: Range<i32>, mut visit: impl FnMut(Fragment<'_, F>)) {
        let (mut x, length) = (columns.start, (columns.end - columns.start) as usize);
        let index = self.window.cell_index::<F>(x, y, self.stride);
        let Some(cells) = self.cells.get_mut(index..index.wrapping_add(length)) else { return };
        let mut visit = |cell: &mut F::Cell, nearest: &mut u16| {
            visit(Fragment { cell, nearest, depth: 0, x, y });
            x += 1;
            keep_loop_rolled();
        };
        if self.depth.is_empty() {
            return cells.iter_mut().for_each(|cell| visit(cell, &mut 0));
        }
        let index = if F::ONE_BIT { self.window.pixel_index(columns.start, y) } else { index };
        let nearest = self.depth.get_mut(index..index.wrapping_add(length)).unwrap_or_default();
        cells.iter_mut().zip(nearest).for_each(|(cell, nearest)| visit(cell, nearest));
    }

    /// Visits each run that is not empty. `DEPTH` says whether the canvas [has depth](Self::has_depth).
    #[inline(always)]
    pub(crate) fn spans<const DEPTH: bool>(&mut self, runs: &Runs, visit: impl FnMut(Span<'_, F>)) {
        self.spans_with(Some(DEPTH), runs, visit);
    }

    /// As [`spans`](Self::spans); with `None`, whether or not there is depth.
    #[inline(always)]
    pub(crate) fn spans_with(&mut self, has_depth: Option<bool>, runs: &Runs, mut visit: impl FnMut(Span<'_, F>)) {
        let (window, stride, mut cells, mut nearest) = (self.window, self.stride, &mut *self.cells, &mut *self.depth);
        if has_depth == Some(true) && !F::ONE_BIT {
            // Equal lengths let one bounds check serve both.
            let length = cells.len().min(nearest.len());
            (cells, nearest) = (&mut cells[..length], &mut nearest[..length]);
        }
        // A large core reaches colour and depth by one index, and has no need to cut off what comes before a span.
        let (per_x, is_indexed) = (runs.depth.per_x, has_depth == Some(true) && !F::ONE_BIT && !IS_SMALL_CORE);
        runs.for_each(
            has_depth != Some(false),
            #[inline(always)]
            |Run { row, start: index, end, depth }| {
                let (column, y) = (index.wrapping_sub(row * window.width()), window.top + row as i32);
                let x = window.left.wrapping_add(column as i32);
                let cell = if F::ONE_BIT { window.cell_index::<F>(x, y, stride) } else { index };
                let start = if is_indexed { index } else { 0 };
                let Some(cells) = cells.get_mut(cell - start..cell.wrapping_add(end - index)) else {
                    return cold_path();
                };
                let nearest = nearest.get_mut(index - start..end).filter(|_| has_depth != Some(false));
                if nearest.is_none() && has_depth == Some(true) {
                    return cold_path();
                }
                let depth = if has_depth == Some(false) { [0; 2] } else { [depth, per_x as u32] };
                visit(Span { cells, nearest, start, depth, index, row, x, y });
            },
        );
    }

    /// Colours the pixels of some runs that nothing hides, if it has depth.
    #[inline(always)]
    pub(crate) fn cover(&mut self, runs: &Runs, ink: F::Ink) {
        self.spans::<true>(runs, |span| span.paint((), |()| (), |fragment, ()| fragment.cover(ink)));
    }

    /// Hides what comes behind some runs, and leaves their colour.
    #[inline(always)]
    pub(crate) fn hide(&mut self, runs: &Runs) {
        runs.for_each(false, |Run { start, end, mut depth, .. }| {
            for nearest in self.depth.get_mut(start..end).unwrap_or_default() {
                *nearest = (*nearest).max((depth >> 16) as u16);
                depth = depth.wrapping_add_signed(runs.depth.per_x);
                keep_loop_rolled();
            }
        });
    }
}
