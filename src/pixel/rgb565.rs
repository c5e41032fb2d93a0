use super::Format;
use crate::{
    Color,
    color::Levels,
    hint::{IS_SMALL_CORE, fence},
};

/// RGB565 with the high byte first, as TFT controllers take it.
pub struct BigEndian565;

const SPREAD: u32 = 0x07E0_F81F;

/// Moves green to the upper half word, so that one multiplication, by up to 32, scales all three channels.
#[inline(always)]
fn spread(raw: u16) -> u32 {
    (u32::from(raw) << 16 | u32::from(raw)) & SPREAD
}

/// From 32 times a [`spread`] colour.
#[inline(always)]
fn gathered(scaled: u32) -> u16 {
    let spread = scaled >> 5 & SPREAD;
    (spread >> 16 | spread) as u16
}

#[inline(always)]
fn in_32nds(level: u32) -> u32 {
    (level + 4) >> 3
}

impl Format for BigEndian565 {
    type Cell = u16;
    type Ink = u16;

    const BANDS: [u8; 3] = [8, 4, 8];

    #[inline(always)]
    fn ink(color: Color) -> u16 {
        color.to_565().to_be()
    }

    #[inline(always)]
    fn lit_ink(levels: Levels) -> u16 {
        levels.to_565().to_be()
    }

    #[inline(always)]
    fn texel_ink(texel: u16) -> u16 {
        texel.to_be()
    }

    #[inline(always)]
    fn shaded_texel_ink(texel: u16, shade: u8) -> u16 {
        gathered(spread(texel) * in_32nds(shade.into())).to_be()
    }

    #[inline(always)]
    fn feathered(cell: u16, ink: u16, coverage: u32) -> u16 {
        const HALVES: u32 = 0x0200_8010;
        let (under, own) = (spread(u16::from_be(cell)), spread(u16::from_be(ink)));
        gathered(own.wrapping_sub(under).wrapping_mul(in_32nds(coverage)).wrapping_add((under << 5) + HALVES)).to_be()
    }

    #[inline(always)]
    fn pattern(color: Color) -> u32 {
        u32::from(Self::ink(color)) * 0x1_0001
    }

    #[inline(always)]
    fn put(cell: &mut u16, ink: u16, _x: i32, _y: i32) {
        *cell = ink;
    }

    /// Swaps and stores both at once, where a core can store a word at any address.
    #[inline(always)]
    fn put_texels(cells: &mut [u16; 2], texel: &mut impl FnMut() -> u16, _x: i32, _y: i32) {
        if IS_SMALL_CORE {
            cells[0] = texel().to_be();
            fence();
            cells[1] = texel().to_be();
            fence();
        } else {
            *cells = bytemuck::must_cast((u32::from(texel()) << 16 | u32::from(texel())).to_be());
        }
    }

    /// Stores two pixels at a time.
    #[inline(always)]
    fn fill(cells: &mut [u16], ink: u16, _x: i32, _y: i32) {
        if let Some(last) = cells.last_mut() {
            *last = ink;
            cells[0] = ink;
            super::fill::fill_words(bytemuck::pod_align_to_mut(cells).1, u32::from(ink) * 0x1_0001);
        }
    }

    #[inline(always)]
    fn get(cell: u16, _y: i32) -> Color {
        Color::from_565(u16::from_be(cell))
    }

    #[inline(always)]
    fn share(cell: u16, _y: i32, share: u32) -> Levels {
        Levels::share_of_565(u16::from_be(cell), share)
    }
}
