use super::{BufferError, Layout};
use crate::{
    Color, PanelColor,
    pixel::{Cell, Format, fill::units_for},
    raster::Bounds,
};
use core::{convert::Infallible, marker::PhantomData};
use embedded_graphics::{prelude::*, primitives::Rectangle};

/// Some rows of the screen, in memory that the caller owns, laid out as the panel takes them ([`PanelColor`] says
/// how). A whole frame buffer is one tall strip.
///
/// It is a `DrawTarget` in screen coordinates, so text can go on top before the strip is sent, without flicker. It
/// remembers where it was drawn on and clears only that, so keep it from frame to frame.
pub struct Strip<'a, C> {
    words: &'a mut [u32],
    window: Bounds,
    /// The bytes that hold the window.
    length: usize,
    /// The first `clean_words` all hold the background, apart from those under `touched`.
    pub(super) touched: Bounds,
    clean_words: usize,
    pub(super) background: u32,
    color: PhantomData<C>,
}

impl<'a, C: PanelColor> Strip<'a, C> {
    const LAYOUT: Layout = Layout::of::<C::Format>();

    /// The words that hold this many rows. 1-bit rows are stored in pages of eight, counted from the top of the
    /// screen, so start such strips on a multiple of eight.
    pub const fn words(width: u32, rows: u32) -> usize {
        units_for(Self::LAYOUT.bytes(&Bounds { left: 0, top: 0, right: width as i32, bottom: rows as i32 }), 4)
    }

    /// An empty strip in this memory. [`Frame::draw_strip`](crate::Frame::draw_strip) fills it.
    pub const fn new(words: &'a mut [u32]) -> Self {
        let window = Bounds { left: 0, top: 0, right: 0, bottom: 0 };
        Self { words, window, length: 0, touched: Bounds::NONE, clean_words: 0, background: 0, color: PhantomData }
    }

    /// Its pixels.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::must_cast_slice(self.words).get(..self.length).unwrap_or_default()
    }

    /// A rectangle outside which it holds nothing but the background.
    pub fn touched(&self) -> Rectangle {
        self.touched.to_rectangle()
    }

    /// Shrinks it to the part inside `area`, moving the pixels together so that one transfer can send its
    /// [`bytes`](Self::bytes).
    pub fn crop(&mut self, area: &Rectangle) {
        let part = Bounds::of(area).within(&self.window);
        if part == self.window {
            return;
        }
        if !part.is_empty() {
            let (lines, bits) = (Self::LAYOUT.lines(&self.window, &part), Self::LAYOUT.byte_bits);
            let [stride, skip, length] =
                [self.window.width(), (part.left - self.window.left) as usize, part.width()].map(|cells| cells << bits);
            for (to, from) in lines.enumerate() {
                let (from, to) = (from * stride + skip, to * length);
                if (from | to | length) % 4 == 0 {
                    let words = core::cell::Cell::from_mut(self.words).as_slice_of_cells();
                    words[to / 4..]
                        .iter()
                        .zip(&words[from / 4..][..length / 4])
                        .for_each(|(to, from)| to.set(from.get()));
                } else {
                    // `copy_within` would link 1.6 KB of `memmove`.
                    let bytes = bytemuck::must_cast_slice_mut::<_, u8>(self.words);
                    (0..length).for_each(|at| bytes[to + at] = bytes[from + at]);
                }
            }
        }
        if !self.touched.is_empty() {
            self.clean_words = 0;
        }
        self.touched = self.touched.within(&part);
        self.window = if part.is_empty() { Bounds { left: 0, top: 0, right: 0, bottom: 0 } } else { part };
        self.length = Self::LAYOUT.bytes(&self.window);
    }

    /// Sends the part inside `area` to a display, each pixel once and in a few large fills. The screen's (0, 0) is
    /// the display's top left corner.
    pub fn send<D: DrawTarget<Color = C>>(&self, area: &Rectangle, display: &mut D) -> Result<(), D::Error> {
        let (origin, part) = (display.bounding_box().top_left, Bounds::of(area).within(&self.window));
        let placed = |bounds: Bounds| bounds.to_rectangle().translate(origin);
        let background: Cell<C> = bytemuck::cast_slice(&[self.background])[0];
        // A dithered grey is not one solid colour.
        let is_solid = C::from_cell(background, 0, 0) == C::from_cell(background, 0, 7);
        let drawn = if is_solid { self.touched.within(&part) } else { part };
        let margins = match drawn.is_empty() {
            true => [part, Bounds::NONE, Bounds::NONE, Bounds::NONE],
            false => [
                Bounds { bottom: drawn.top, ..part },
                Bounds { left: part.left, right: drawn.left, ..drawn },
                Bounds { left: drawn.right, right: part.right, ..drawn },
                Bounds { top: drawn.bottom, ..part },
            ],
        };
        for margin in margins.into_iter().filter(|margin| !margin.is_empty()) {
            display.fill_solid(&placed(margin), C::from_cell(background, 0, 0))?;
        }
        if drawn.is_empty() {
            return Ok(());
        }
        display.fill_contiguous(&placed(drawn), Colors::new(self.cells(), self.window, drawn))
    }

    /// Takes on a window, filled with the background.
    #[inline(always)]
    pub(super) fn start(&mut self, window: Bounds, background: Color) -> Result<(), BufferError> {
        let length = Self::LAYOUT.bytes(&window);
        let (words, background) = (units_for(length, 4), C::Format::pattern(background));
        if words > self.words.len() {
            return Err(BufferError::StripTooSmall { words });
        }
        if words > self.clean_words || background != self.background {
            (self.window, self.touched, self.clean_words, self.background) = (window, window, words, background);
        }
        Self::LAYOUT.wipe::<C::Format>(self.words, &self.window, &self.touched, background);
        (self.window, self.length, self.touched) = (window, length, Bounds::NONE);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.window.width()
    }

    #[inline(always)]
    pub(super) fn touch(&mut self, bounds: &Bounds) {
        self.touched.include(bounds);
    }

    fn cells(&self) -> &[Cell<C>] {
        bytemuck::must_cast_slice(self.words)
    }

    /// The cells from the first of a part to the end of that part's last row.
    #[inline(always)]
    pub(super) fn cells_of(&mut self, part: &Bounds) -> &mut [Cell<C>] {
        let (lines, width) = (Self::LAYOUT.lines(&self.window, part), self.window.width());
        let start = lines.start * width + (part.left - self.window.left) as usize;
        bytemuck::must_cast_slice_mut(self.words).get_mut(start..lines.end * width).unwrap_or_default()
    }
}

/// The colours of a part of a window, row by row.
pub(super) struct Colors<'a, C: PanelColor> {
    cells: &'a [Cell<C>],
    window: Bounds,
    part: Bounds,
    row: core::slice::Iter<'a, Cell<C>>,
    y: i32,
}

impl<'a, C: PanelColor> Colors<'a, C> {
    pub(super) fn new(cells: &'a [Cell<C>], window: Bounds, part: Bounds) -> Self {
        Self { cells, window, part, row: [].iter(), y: part.top - 1 }
    }

    fn next_row(&mut self) -> Option<&'a Cell<C>> {
        self.y = Some(self.y + 1).filter(|&y| y < self.part.bottom)?;
        let start = self.window.cell_index::<C::Format>(self.part.left, self.y, self.window.width());
        self.row = self.cells.get(start..start + self.part.width())?.iter();
        self.row.next()
    }
}

impl<C: PanelColor> Iterator for Colors<'_, C> {
    type Item = C;

    #[inline(always)]
    fn next(&mut self) -> Option<C> {
        let cell = self.row.next().or_else(|| self.next_row())?;
        Some(C::from_cell(*cell, self.part.right - 1 - self.row.len() as i32, self.y))
    }
}

/// The part of the screen that it holds.
impl<C> Dimensions for Strip<'_, C> {
    fn bounding_box(&self) -> Rectangle {
        self.window.to_rectangle()
    }
}

impl<C: PanelColor> DrawTarget for Strip<'_, C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let window = self.window;
        for Pixel(Point { x, y }, color) in pixels.into_iter().filter(|Pixel(at, _)| window.contains(at.x, at.y)) {
            self.touch(&Bounds::pixel(x, y));
            C::Format::put(&mut self.cells_of(&Bounds::pixel(x, y))[0], C::Format::ink(color.into()), x, y);
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: C) -> Result<(), Infallible> {
        let (part, ink) = (Bounds::of(area).within(&self.window), C::Format::ink(color.into()));
        self.touch(&part);
        for y in part.top..part.bottom {
            C::Format::fill(&mut self.cells_of(&Bounds::pixel(part.left, y))[..part.width()], ink, part.left, y);
        }
        Ok(())
    }
}
