use super::Format;
use crate::Color;

/// A byte each of red, green and blue, and one unused.
pub struct Rgbx8888;

impl Format for Rgbx8888 {
    type Cell = u32;
    type Ink = u32;

    #[inline(always)]
    fn ink(color: Color) -> u32 {
        u32::from_ne_bytes([color.r, color.g, color.b, 0])
    }

    #[inline(always)]
    fn pattern(color: Color) -> u32 {
        Self::ink(color)
    }

    #[inline(always)]
    fn put(cell: &mut u32, ink: u32, _x: i32, _y: i32) {
        *cell = ink;
    }

    #[inline(always)]
    fn get(cell: u32, _y: i32) -> Color {
        let [r, g, b, _] = cell.to_ne_bytes();
        Color::new(r, g, b)
    }
}
