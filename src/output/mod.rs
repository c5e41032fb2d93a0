//! The ways out: strips of bytes, any `DrawTarget`, and knowing what need not be sent again.

mod changes;
mod depth_buffer;
mod recolored;
mod renderer;
mod snapshot;
mod strip;

pub use changes::{Changes, PageCopy, PageRun};
pub use depth_buffer::DepthBuffer;
pub use recolored::Recolored;
pub use renderer::Renderer;
pub use snapshot::Snapshot;
pub use strip::Strip;

use crate::{
    Frame, PanelColor,
    hint::keep_loop_rolled,
    pixel::{
        Format,
        fill::{fill_around, fill_columns},
    },
    raster::{Bounds, Canvas, Tracer},
};
use core::{fmt, ops::Range};

type Emit<'a, C> = &'a mut dyn FnMut(&Canvas<'_, <C as PanelColor>::Format>);

/// A buffer is too small for what was asked of it. Nothing has been drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum BufferError {
    /// The [`Strip`] cannot hold that many rows.
    StripTooSmall {
        /// The words that it would need.
        words: usize,
    },
    /// The scene needs a [`DepthBuffer`], and this one cannot hold a single row.
    DepthTooSmall {
        /// The words that one row needs.
        words: usize,
    },
}

impl fmt::Display for BufferError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StripTooSmall { words } => write!(f, "the strip needs {words} words to hold these rows"),
            Self::DepthTooSmall { words } => write!(f, "the depth buffer needs at least {words} words for this scene"),
        }
    }
}

impl core::error::Error for BufferError {}

impl<C: PanelColor> Frame<'_, C> {
    /// Draws some rows, over the background, in place of whatever the strip held. Rows below the screen are left out.
    ///
    /// The depth buffer may have fewer rows than the strip, which is then drawn in several bands.
    #[inline]
    pub fn draw_strip(
        &self,
        rows: Range<u32>,
        strip: &mut Strip<'_, C>,
        depth: &mut DepthBuffer<'_>,
    ) -> Result<(), BufferError> {
        let screen = self.view.screen;
        let bottom = rows.end.min(screen.bottom as u32);
        self.draw_window(
            Bounds { top: rows.start.min(bottom) as i32, bottom: bottom as i32, ..screen },
            strip,
            depth,
            None,
        )
    }

    /// With `emit`, the background is left out, and each band is handed over while its depths still say what is drawn.
    fn draw_window(
        &self,
        window: Bounds,
        strip: &mut Strip<'_, C>,
        depth: &mut DepthBuffer<'_>,
        mut emit: Option<Emit<'_, C>>,
    ) -> Result<(), BufferError> {
        let (has_depth, capacity) = (self.needs_depth() || emit.is_some(), depth.capacity());
        let is_short = capacity == 0 || capacity < window.width();
        if has_depth && is_short && !window.is_empty() {
            return Err(BufferError::DepthTooSmall { words: DepthBuffer::words(window.width() as u32, 1) });
        }
        strip.start(window, self.scene.background)?;

        let (mut area, mut band_rows, has_depth) = (window, Tracer::max_rows(window.width()), has_depth && !is_short);
        if has_depth {
            // Depth is far larger than 1-bit pixels, so there it is spent only on the columns in use.
            if C::Format::ONE_BIT && emit.is_none() {
                area = self.reach(&window);
            }
            if area.is_empty() {
                return Ok(());
            }
            band_rows = band_rows.min(area.height());
            while band_rows > 1 && band_rows * area.width() > capacity {
                band_rows -= 1;
                keep_loop_rolled();
            }
        }
        let mut band = area;
        while band.top < area.bottom {
            band.bottom = area.bottom.min(band.top + band_rows as i32);
            self.draw_band(&band, strip, if has_depth { depth.words } else { &mut [] }, &mut emit);
            band.top = band.bottom;
        }
        Ok(())
    }

    #[inline(never)]
    fn draw_band(&self, band: &Bounds, strip: &mut Strip<'_, C>, depth: &mut [u32], emit: &mut Option<Emit<'_, C>>) {
        let mut canvas = Canvas {
            stride: strip.width(),
            cells: strip.cells_of(band),
            cover: (!depth.is_empty()).then_some(Canvas::cover),
            depth: bytemuck::must_cast_slice_mut(depth),
            window: *band,
            touched: Bounds::NONE,
            background: self.scene.background,
            see_through: emit.is_some(),
        };
        self.paint(&mut canvas);
        canvas.touched = canvas.touched.within(band);
        if canvas.touched.is_empty() {
            return;
        }
        if let Some(emit) = emit {
            emit(&canvas);
        }
        let touched = canvas.touched;
        if !depth.is_empty() {
            Layout::DEPTH.wipe::<C::Format>(depth, band, &touched, 0);
        }
        strip.touch(&touched);
    }
}

/// How a window's pixels lie in a buffer.
#[derive(Clone, Copy)]
struct Layout {
    /// A cell is `1 << byte_bits` bytes, and holds `1 << row_bits` rows.
    byte_bits: u32,
    row_bits: u32,
}

impl Layout {
    const DEPTH: Self = Self { byte_bits: 1, row_bits: 0 };

    const fn of<F: Format>() -> Self {
        Self { byte_bits: size_of::<F::Cell>().ilog2(), row_bits: F::ROW_BITS }
    }

    /// The rows of cells that hold some rows of a window.
    #[inline(always)]
    const fn lines(self, window: &Bounds, part: &Bounds) -> Range<usize> {
        let first = window.top >> self.row_bits;
        ((part.top >> self.row_bits) - first) as usize..(((part.bottom - 1) >> self.row_bits) + 1 - first) as usize
    }

    #[inline(always)]
    const fn bytes(self, window: &Bounds) -> usize {
        if window.is_empty() { 0 } else { (self.lines(window, window).end * window.width()) << self.byte_bits }
    }

    /// Sets the words that hold a part of the window, and a few beside them: that spares each row from counting out
    /// its ends.
    #[inline(never)]
    fn wipe<F: Format>(self, words: &mut [u32], window: &Bounds, part: &Bounds, pattern: u32) {
        if part.is_empty() {
            return;
        }
        let (lines, stride) = (self.lines(window, part), window.width() << self.byte_bits);
        let (rows, offset) =
            (lines.start * stride..lines.end * stride, |x: i32| ((x - window.left) as usize) << self.byte_bits);
        if F::ONE_BIT {
            // Its rows are so short that skipping their ends would take longer.
            fill_around(words, rows, pattern);
        } else {
            fill_columns(words, rows, stride, offset(part.left)..offset(part.right), pattern);
        }
    }
}
