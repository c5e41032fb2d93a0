//! Frame buffers that are quick to draw into, so that the counts are the renderers' own.

use core::{arch::asm, convert::Infallible};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};

/// Both screens take RGB565, the only colour that embedded-3dgfx draws.
pub trait Screen: DrawTarget<Color = Rgb565, Error = Infallible> + OriginDimensions {
    const SIZE: Size;
    const BLANK: Self;

    fn words(&mut self) -> &mut [u32];
}

/// In place of `.rept`, whose length the compiler misjudges when it places constants.
macro_rules! four_times {
    ($text:expr) => {
        concat!($text, $text, $text, $text)
    };
}

/// Sets a multiple of 64 words, with the multiple stores that `slice::fill` does not use.
#[inline(always)]
pub fn fill(words: &mut [u32], value: u32) {
    for block in words.as_chunks_mut::<64>().0 {
        // SAFETY: 16 stores of 4 words cover the block exactly.
        unsafe {
            asm!(
                four_times!(four_times!("stmia r0!, {{r1-r4}}\n")),
                inout("r0") block.as_mut_ptr() => _, in("r1") value, in("r2") value, in("r3") value, in("r4") value,
                options(nostack, preserves_flags),
            );
        }
    }
}

macro_rules! screen {
    ($(#[$doc:meta])* $name:ident, $width:literal x $height:literal x $bits:literal) => {
        $(#[$doc])*
        pub struct $name([u32; $width * $height * $bits / 32]);

        impl Screen for $name {
            const SIZE: Size = Size::new($width, $height);
            const BLANK: Self = Self([0; _]);

            fn words(&mut self) -> &mut [u32] {
                &mut self.0
            }
        }

        impl OriginDimensions for $name {
            fn size(&self) -> Size {
                Self::SIZE
            }
        }
    };
}

screen!(
    /// In the SSD1306's layout. Whatever is drawn is lit.
    Oled, 128 x 64 x 1
);
screen!(
    /// Rows of RGB565 in the processor's byte order.
    Tft, 240 x 240 x 16
);

impl DrawTarget for Oled {
    type Color = Rgb565;
    type Error = Infallible;

    #[inline(always)]
    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0);
        for Pixel(point, _) in pixels {
            if let (x @ ..128, y @ ..64) = (point.x as usize, point.y as usize) {
                bytes[y / 8 * 128 + x] |= 1 << (y % 8);
            }
        }
        Ok(())
    }
}

impl DrawTarget for Tft {
    type Color = Rgb565;
    type Error = Infallible;

    #[inline(always)]
    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let halves: &mut [u16] = bytemuck::cast_slice_mut(&mut self.0);
        for Pixel(point, color) in pixels {
            if let (x @ ..240, y @ ..240) = (point.x as usize, point.y as usize) {
                halves[y * 240 + x] = color.into_storage();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), Infallible> {
        let clip = |start: i32, length: u32| [start, start + length as i32].map(|end| end.clamp(0, 240) as usize);
        let ([left, right], [top, bottom]) =
            (clip(area.top_left.x, area.size.width), clip(area.top_left.y, area.size.height));
        let (halves, color): (&mut [u16], _) = (bytemuck::cast_slice_mut(&mut self.0), color.into_storage());
        for y in top..bottom {
            let (first, pairs, last) = bytemuck::pod_align_to_mut(&mut halves[y * 240..][left..right]);
            pairs.fill(u32::from(color) * 0x1_0001);
            for end in [first, last] {
                if let [pixel] = end {
                    *pixel = color;
                }
            }
        }
        Ok(())
    }
}
