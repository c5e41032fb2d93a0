use super::{Format, dither};
use crate::Color;

/// One bit a pixel, as the SSD1306 stores it: a byte is a column of eight rows, with the top one in bit 0.
pub struct Pages;

impl Format for Pages {
    type Cell = u8;
    /// Brightness.
    type Ink = u8;

    const ROW_BITS: u32 = 3;

    #[inline(always)]
    fn ink(color: Color) -> u8 {
        color.luma()
    }

    /// Any colour that would show against black is on: a blue line must not vanish.
    #[inline(always)]
    fn stroke_ink(color: Color) -> u8 {
        if color.r | color.g | color.b >= 64 { 255 } else { 0 }
    }

    /// A scene makes its background black or white.
    #[inline(always)]
    fn pattern(color: Color) -> u32 {
        if color.g >= 128 { u32::MAX } else { 0 }
    }

    #[inline(always)]
    fn put(cell: &mut u8, ink: u8, x: i32, y: i32) {
        let bit = 1 << (y & 7);
        *cell = if ink > dither::threshold(x, y) { *cell | bit } else { *cell & !bit };
    }

    #[inline(always)]
    fn stroke(cell: &mut u8, ink: u8, y: i32) {
        *cell ^= (*cell ^ ink) & 1 << (y & 7);
    }

    #[inline(always)]
    fn can_mark(ink: u8) -> bool {
        ink == 255
    }

    #[inline(always)]
    fn mark(cell: &mut u8, _ink: u8, row_bit: u32) {
        *cell |= row_bit as u8;
    }

    #[inline(always)]
    fn get(cell: u8, y: i32) -> Color {
        if cell >> (y & 7) & 1 != 0 { Color::WHITE } else { Color::BLACK }
    }
}
