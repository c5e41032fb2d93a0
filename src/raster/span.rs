//! Visiting the pixels of a row that nothing hides.

use super::Fragment;
use crate::{
    hint::{IS_SMALL_CORE, keep_loop_rolled},
    pixel::Format,
};
use core::hint::cold_path;

/// A run of pixels in one row.
pub(crate) struct Span<'a, F: Format> {
    /// They end with its last pixel, and its first is at `start`.
    pub(super) cells: &'a mut [F::Cell],
    /// As long as `cells`, if the scene has depth.
    pub(super) nearest: Option<&'a mut [u16]>,
    pub(super) start: usize,
    /// The depth at the first pixel and its change with each, times 2^16.
    pub(super) depth: [u32; 2],
    /// Where its first pixel is in the window, as [`Gradient::at`](super::Gradient::at) takes it.
    pub index: usize,
    pub row: usize,
    /// Where that pixel is on the screen.
    pub x: i32,
    pub y: i32,
}

impl<'a, F: Format> Span<'a, F> {
    #[inline(always)]
    pub(crate) fn length(&self) -> usize {
        self.cells.len() - self.start
    }

    /// Its pixels, hidden or not.
    #[inline(always)]
    pub(crate) fn into_cells(self) -> &'a mut [F::Cell] {
        own(self.cells, self.start)
    }

    /// Calls `paint` for each pixel that nothing hides. `value` is advanced by `step` from each pixel to the next.
    #[inline(always)]
    pub(crate) fn paint<V: Copy>(self, mut value: V, step: impl Fn(V) -> V, paint: impl Fn(Fragment<'_, F>, V)) {
        let Self { cells, nearest, start, depth: [mut depth, depth_step], mut x, y, .. } = self;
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
            Some(nearest) if !IS_SMALL_CORE => {
                let mut at = start;
                while at < cells.len() && at < nearest.len() {
                    visit(&mut cells[at], &mut nearest[at]);
                    // A count in 16 bits stays one index. The compiler would make a wider one into two pointers.
                    at = (at as u16).wrapping_add(1).into();
                }
            }
            Some(nearest) => {
                own(cells, start).iter_mut().zip(own(nearest, start)).for_each(|(cell, nearest)| visit(cell, nearest))
            }
            None => own(cells, start).iter_mut().for_each(|cell| visit(cell, &mut 0)),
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
        let Self { cells, nearest, start, depth: [mut depth, depth_step], x, y, .. } = self;
        let mut nearest = own(nearest.unwrap_or_default(), start).iter_mut();
        for (cell, x) in own(cells, start).iter_mut().zip(x..) {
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
    pub(crate) fn take(&mut self, count: usize) -> Span<'_, F> {
        let end = self.cells.len().min(self.start + count);
        let nearest = self.nearest.as_mut().and_then(|nearest| nearest.get_mut(..end));
        let head = Span { cells: &mut self.cells[..end], nearest, ..*self };
        self.depth[0] = self.depth[0].wrapping_add(self.depth[1].wrapping_mul(count as u32));
        (self.start, self.index, self.x) = (end, self.index + count, self.x + count as i32);
        head
    }
}

#[inline(always)]
fn own<T>(items: &mut [T], start: usize) -> &mut [T] {
    items.get_mut(start..).unwrap_or_default()
}
