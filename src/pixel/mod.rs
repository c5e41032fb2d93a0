//! How pixels are stored. Geometry knows nothing of this; only the innermost loops do.

pub(crate) mod dither;
pub(crate) mod fill;
mod pages;
mod rgb565;
mod rgb888;

use crate::{Color, color::Levels, hint::keep_loop_rolled};
use bytemuck::Pod;
use core::hash::Hash;
use embedded_graphics::pixelcolor::*;

/// A layout of pixels in memory.
pub trait Format: 'static {
    /// The unit of storage: one pixel, or a column of several.
    type Cell: Pod;
    /// A colour made ready for [`put`](Self::put).
    type Ink: Copy;

    /// A cell holds `1 << ROW_BITS` rows.
    const ROW_BITS: u32 = 0;
    /// Whether a pixel can only be on or off.
    const ONE_BIT: bool = Self::ROW_BITS > 0;
    /// The distance between the levels of red, green and blue that it can store; zero where banding cannot show.
    const BANDS: [u8; 3] = [0; 3];

    fn ink(color: Color) -> Self::Ink;

    /// For a colour that has been shaded.
    #[inline(always)]
    fn lit_ink(levels: Levels) -> Self::Ink {
        Self::ink(levels.color())
    }

    /// For a line or a dot, which dither would break up.
    #[inline(always)]
    fn stroke_ink(color: Color) -> Self::Ink {
        Self::ink(color)
    }

    /// For an RGB565 texel.
    #[inline(always)]
    fn texel_ink(texel: u16) -> Self::Ink {
        Self::ink(Color::from_565(texel))
    }

    /// For an RGB565 texel under a light of strength `shade` / 255.
    #[inline(always)]
    fn shaded_texel_ink(texel: u16, shade: u8) -> Self::Ink {
        Self::ink(Color::from_565(texel).shaded(shade))
    }

    /// For a cell of one pixel, which an ink covers `coverage` / 255 of. It is as fine as the format's own levels.
    #[inline(always)]
    fn feathered(cell: Self::Cell, ink: Self::Ink, coverage: u32) -> Self::Ink {
        let mut covered = cell;
        Self::put(&mut covered, ink, 0, 0);
        Self::ink(Self::get(cell, 0).mix(Self::get(covered, 0), coverage as u8))
    }

    /// A word of cells that all have this colour.
    fn pattern(color: Color) -> u32;

    /// Colours the pixel at (`x`, `y`) on the screen, which `cell` holds.
    fn put(cell: &mut Self::Cell, ink: Self::Ink, x: i32, y: i32);

    /// Puts RGB565 texels in two cells, the first of which is at (`x`, `y`).
    #[inline(always)]
    fn put_texels([first, second]: &mut [Self::Cell; 2], texel: &mut impl FnMut() -> u16, x: i32, y: i32) {
        Self::put(first, Self::texel_ink(texel()), x, y);
        Self::put(second, Self::texel_ink(texel()), x + 1, y);
    }

    /// A quicker `put`, for an ink from [`stroke_ink`](Self::stroke_ink).
    #[inline(always)]
    fn stroke(cell: &mut Self::Cell, ink: Self::Ink, y: i32) {
        Self::put(cell, ink, 0, y);
    }

    /// Whether [`mark`](Self::mark) does the same as `put` with this ink.
    #[inline(always)]
    fn can_mark(_ink: Self::Ink) -> bool {
        true
    }

    /// A quicker `put`, given the row as a bit of the cell.
    #[inline(always)]
    fn mark(cell: &mut Self::Cell, ink: Self::Ink, _row_bit: u32) {
        Self::put(cell, ink, 0, 0);
    }

    /// Colours a run of pixels that starts at (`x`, `y`).
    #[inline(always)]
    fn fill(cells: &mut [Self::Cell], ink: Self::Ink, x: i32, y: i32) {
        for (cell, x) in cells.iter_mut().zip(x..) {
            Self::put(cell, ink, x, y);
            keep_loop_rolled();
        }
    }

    fn get(cell: Self::Cell, y: i32) -> Color;

    /// A share, from 0 to 256, of what [`get`](Self::get) gives.
    #[inline(always)]
    fn share(cell: Self::Cell, y: i32, share: u32) -> Levels {
        Levels::of(Self::get(cell, y)).share(share)
    }
}

/// A display colour that scenes can be drawn in: any of embedded-graphics' own. For another, wrap the display in
/// [`Recolored`](crate::Recolored).
///
/// | Colour | A [`Strip`](crate::Strip) holds |
/// |---|---|
/// | `BinaryColor` | SSD1306 pages: a byte is eight rows, with the top one in bit 0 |
/// | `Rgb565`, `Bgr565`, `Rgb555`, `Bgr555` | RGB565, high byte first, row by row |
/// | the others | red, green, blue and a zero byte, row by row |
pub trait PanelColor: PixelColor + Into<Color> + From<Color> + Hash + Sync + 'static {
    #[doc(hidden)]
    type Format: Format;

    #[doc(hidden)]
    #[inline(always)]
    fn from_cell(cell: Cell<Self>, _x: i32, y: i32) -> Self {
        Self::Format::get(cell, y).into()
    }
}

pub(crate) type Cell<C> = <<C as PanelColor>::Format as Format>::Cell;

impl PanelColor for BinaryColor {
    type Format = pages::Pages;

    #[inline(always)]
    fn from_cell(cell: u8, _x: i32, y: i32) -> Self {
        (cell >> (y & 7) & 1 != 0).into()
    }
}

impl PanelColor for Rgb565 {
    type Format = rgb565::BigEndian565;

    #[inline(always)]
    fn from_cell(cell: u16, _x: i32, _y: i32) -> Self {
        raw::RawU16::new(u16::from_be(cell)).into()
    }
}

macro_rules! converted {
    ($format:ty: $($color:ty),*) => {$(
        impl PanelColor for $color {
            type Format = $format;
        }
    )*};
}

converted!(rgb565::BigEndian565: Bgr565, Rgb555, Bgr555);
converted!(rgb888::Rgbx8888: Gray8, Rgb666, Bgr666, Rgb888, Bgr888);

macro_rules! dithered_greys {
    ($($color:ty: $top:literal),*) => {$(
        impl PanelColor for $color {
            type Format = rgb888::Rgbx8888;

            #[inline(always)]
            fn from_cell(cell: u32, x: i32, y: i32) -> Self {
                let scaled = (u32::from(Self::Format::get(cell, y).luma()) * $top * 257) >> 8;
                Self::new(((scaled + u32::from(dither::threshold(x, y))) >> 8) as u8)
            }
        }
    )*};
}

dithered_greys!(Gray2: 3, Gray4: 15);
