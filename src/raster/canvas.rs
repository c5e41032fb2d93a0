use super::{Bounds, Extent, Run, Runs, SUBPIXELS, Sheet, Spot};
use crate::{
    Color,
    color::{Levels, Veil},
    hint::{IS_SMALL_CORE, keep_loop_rolled},
    pixel::{Format, dither},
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
}

/// A pixel that something lands on, at a depth.
pub(crate) struct Fragment<'a, F: Format> {
    cell: &'a mut F::Cell,
    nearest: &'a mut u16,
    pub depth: u16,
    pub x: i32,
    pub y: i32,
}

/// A run of pixels in one row.
pub(crate) struct Span<'a, F: Format> {
    pub cells: &'a mut [F::Cell],
    /// As long as `cells`, if the scene has depth.
    nearest: Option<&'a mut [u16]>,
    /// The depth at the first pixel and its change with each, times 2^16.
    depth: [u32; 2],
    /// Where its first pixel is in the window, as [`Gradient::at`](super::Gradient::at) takes it.
    pub index: usize,
    pub row: usize,
    /// Where that pixel is on the screen.
    pub x: i32,
    pub y: i32,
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
        let Some(rest) = self.cells.get_mut(self.window.cell_index::<F>(x, y, self.stride)..) else { return };
        let Some(cells) = rest.get_mut(..length) else { return };
        let mut visit = |cell: &mut F::Cell, nearest: &mut u16| {
            visit(Fragment { cell, nearest, depth: 0, x, y });
            x += 1;
            keep_loop_rolled();
        };
        match self.depth.get_mut(self.window.pixel_index(columns.start, y)..).and_then(|rest| rest.get_mut(..length)) {
            Some(nearest) => cells.iter_mut().zip(nearest).for_each(|(cell, nearest)| visit(cell, nearest)),
            None => cells.iter_mut().for_each(|cell| visit(cell, &mut 0)),
        }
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
        let per_x = runs.depth.per_x;
        runs.for_each(has_depth != Some(false), |Run { row, start: index, end, depth }| {
            let (column, y) = (index.wrapping_sub(row * window.width()), window.top + row as i32);
            let x = window.left.wrapping_add(column as i32);
            let cell = if F::ONE_BIT { window.cell_index::<F>(x, y, stride) } else { index };
            let Some(cells) = cells.get_mut(cell..cell.wrapping_add(end - index)) else { return cold_path() };
            let nearest = nearest.get_mut(index..end).filter(|_| has_depth != Some(false));
            if nearest.is_none() && has_depth == Some(true) {
                return cold_path();
            }
            let depth = if has_depth == Some(false) { [0; 2] } else { [depth, per_x as u32] };
            visit(Span { cells, nearest, depth, index, row, x, y });
        });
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

impl<'a, F: Format> Span<'a, F> {
    /// Calls `paint` for each pixel that nothing hides. `value` is advanced by `step` from each pixel to the next.
    #[inline(always)]
    pub(crate) fn paint<V: Copy>(self, mut value: V, step: impl Fn(V) -> V, paint: impl Fn(Fragment<'_, F>, V)) {
        let Self { cells, nearest, depth: [mut depth, depth_step], mut x, y, .. } = self;
        let mut visit = |cell: &mut F::Cell, nearest: &mut u16| {
            let own = (depth >> 16) as u16;
            // One way needs a register fewer, and the other a cycle fewer.
            if if IS_SMALL_CORE { depth >= u32::from(*nearest) << 16 } else { own >= *nearest } {
                keep_loop_rolled();
                paint(Fragment { cell, nearest, depth: own, x, y }, value);
            } else {
                cold_path();
            }
            (value, depth, x) = (step(value), depth.wrapping_add(depth_step), x + 1);
            keep_loop_rolled();
        };
        match nearest {
            Some(nearest) => cells.iter_mut().zip(nearest).for_each(|(cell, nearest)| visit(cell, nearest)),
            None => cells.iter_mut().for_each(|cell| visit(cell, &mut 0)),
        }
    }

    /// As [`paint`](Self::paint), with one loop whether or not there is depth, for painters that take much code.
    #[inline(always)]
    pub(crate) fn paint_compactly<V: Copy>(
        self,
        mut value: V,
        step: impl Fn(V) -> V,
        paint: impl Fn(Fragment<'_, F>, V),
    ) {
        let Self { cells, nearest, depth: [mut depth, depth_step], x, y, .. } = self;
        let mut nearest = nearest.unwrap_or_default().iter_mut();
        for (cell, x) in cells.iter_mut().zip(x..) {
            let mut unused = 0;
            let fragment =
                Fragment { cell, nearest: nearest.next().unwrap_or(&mut unused), depth: (depth >> 16) as u16, x, y };
            if fragment.is_visible() {
                paint(fragment, value);
            }
            (value, depth) = (step(value), depth.wrapping_add(depth_step));
            keep_loop_rolled();
        }
    }

    /// Splits off its first pixels; all of them, if it has fewer.
    #[inline(always)]
    pub(crate) fn take(&mut self, count: usize) -> Self {
        let nearest = self.nearest.as_mut().map(|nearest| split(nearest, count));
        let head = Self { cells: split(&mut self.cells, count), nearest, ..*self };
        self.depth[0] = self.depth[0].wrapping_add(self.depth[1].wrapping_mul(count as u32));
        (self.index, self.x) = (self.index + count, self.x + count as i32);
        head
    }
}

#[inline(always)]
pub(crate) fn split<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let whole = core::mem::take(slice);
    let head;
    (head, *slice) = whole.split_at_mut(count.min(whole.len()));
    head
}

impl<F: Format> Fragment<'_, F> {
    /// Whether nothing nearer has been drawn here. Of two at one depth, the later wins.
    #[inline(always)]
    pub(crate) fn is_visible(&self) -> bool {
        self.depth >= *self.nearest
    }

    /// The depth of what is drawn here already.
    #[inline(always)]
    pub(crate) fn nearest(&self) -> u16 {
        *self.nearest
    }

    /// Colours the pixel and hides what comes behind it.
    #[inline(always)]
    pub(crate) fn cover(self, ink: F::Ink) {
        *self.nearest = self.depth;
        F::put(self.cell, ink, self.x, self.y);
    }

    /// A quicker [`cover`](Self::cover), for an ink from [`Format::stroke_ink`].
    #[inline(always)]
    pub(crate) fn stroke(self, ink: F::Ink) {
        *self.nearest = self.depth;
        F::stroke(self.cell, ink, self.y);
    }

    /// Colours the pixel and hides nothing. Where nothing is behind it, the top byte of its depth is kept for fog.
    #[inline(always)]
    pub(crate) fn stain(self, ink: F::Ink) {
        *self.nearest = (*self.nearest).max(self.depth >> 8 | 1);
        F::put(self.cell, ink, self.x, self.y);
    }

    /// Whether the pixel has a colour to blend with.
    #[inline(always)]
    pub(crate) fn can_blend(&self, see_through: bool) -> bool {
        !F::ONE_BIT && (!see_through || *self.nearest != 0)
    }

    /// For a pixel that [can blend](Self::can_blend).
    #[inline(always)]
    pub(crate) fn mix(self, veil: Veil) {
        let ink = self.mixed(veil);
        self.stain(ink);
    }

    /// As [`mix`](Self::mix), where nothing will ask whether the pixel was drawn on.
    #[inline(always)]
    pub(crate) fn tint(self, veil: Veil) {
        let ink = self.mixed(veil);
        F::put(self.cell, ink, self.x, self.y);
    }

    #[inline(always)]
    fn mixed(&self, veil: Veil) -> F::Ink {
        F::lit_ink(veil.over(|share| F::share(*self.cell, self.y, share)))
    }

    /// Mixes a colour in, or failing that, draws it on that share of the pixels.
    #[inline]
    pub(crate) fn blend(self, color: Color, opacity: u8, see_through: bool) {
        if self.can_blend(see_through) {
            self.mix(Veil::new(Levels::of(color), opacity));
        } else if F::ONE_BIT {
            // Only pixels that would come out the same over black and over white change, so that the pattern stays even.
            let is_on = |under: Color| under.mix(color, opacity).luma() > dither::threshold(self.x, self.y);
            if is_on(Color::BLACK) {
                self.stain(F::ink(Color::WHITE));
            } else if !is_on(Color::WHITE) {
                self.stain(F::ink(Color::BLACK));
            }
        } else {
            self.scatter(F::ink(color), opacity);
        }
    }

    /// Draws on the share of the pixels that an opacity gives.
    #[inline(always)]
    pub(crate) fn scatter(self, ink: F::Ink, opacity: u8) {
        if opacity > dither::threshold(self.x, self.y) {
            self.stain(ink);
        }
    }
}
