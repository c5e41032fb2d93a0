//! Ordered dither. The pattern is tied to the screen, so it stands still while things move.

/// Bayer's 8 × 8 matrix, spread from 2 to 254.
static THRESHOLDS: [[u8; 8]; 8] = {
    let (mut table, mut at) = ([[0; 8]; 8], 0);
    while at < 64 {
        let (y, mixed) = (at / 8, (at / 8) ^ (at % 8));
        let rank = (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2 | (y & 2) << 1 | (mixed & 4) >> 1 | (y & 4) >> 2;
        table[y][at % 8] = rank as u8 * 4 + 2;
        at += 1;
    }
    table
};

/// A level above this turns the pixel on.
#[inline(always)]
pub(crate) fn threshold(x: i32, y: i32) -> u8 {
    THRESHOLDS[y as usize & 7][x as usize & 7]
}

/// Whether the pixel at `step` along a line of this opacity is drawn, where it cannot be blended.
#[inline]
pub(crate) fn is_dot(opacity: u8, step: i32) -> bool {
    match opacity {
        0 => false,
        1..64 => step & 3 == 0,
        64..160 => step & 1 == 0,
        160.. => true,
    }
}
