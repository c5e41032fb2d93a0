use bytemuck::{Pod, Zeroable};
use embedded_graphics::pixelcolor::*;

/// A colour with 8 bits of red, green and blue. Every embedded-graphics colour converts into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Color {
    /// Black, or off on a 1-bit panel.
    pub const BLACK: Self = Self::hex(0x00_00_00);
    /// White, or on. In a style it leaves a mesh's own colours as they are.
    pub const WHITE: Self = Self::hex(0xFF_FF_FF);

    /// From red, green and blue.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The colour that is `amount` / 255 of the way to `other`.
    #[inline]
    pub fn mix(self, other: Self, amount: u8) -> Self {
        Veil::new(Levels::of(other), amount).over(|share| Levels::of(self).share(share)).color()
    }

    /// As seen through a filter.
    #[inline]
    pub(crate) fn tinted(self, filter: Self) -> Self {
        self.zip(filter, |channel, filter| (channel * (filter + 1)) >> 8)
    }

    /// Under a light of strength `shade` / 255.
    #[inline(always)]
    pub(crate) fn shaded(self, shade: u8) -> Self {
        Levels::of(self).shaded(shade).color()
    }

    /// Brightness, with the weights that embedded-graphics uses.
    #[inline(always)]
    pub(crate) fn luma(self) -> u8 {
        ((u32::from(self.r) * 77 + u32::from(self.g) * 150 + u32::from(self.b) * 29) >> 8) as u8
    }

    #[inline(always)]
    pub(crate) const fn to_565(self) -> u16 {
        (self.r as u16 >> 3) << 11 | (self.g as u16 >> 2) << 5 | self.b as u16 >> 3
    }

    #[inline(always)]
    pub(crate) const fn from_565(raw: u16) -> Self {
        let (r, g, b) = ((raw >> 11) as u8, (raw >> 5) as u8 & 63, raw as u8 & 31);
        Self::new(r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2)
    }

    #[inline(always)]
    pub(crate) fn zip(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        let channel = |a: u8, b: u8| combine(a.into(), b.into()) as u8;
        Self::new(channel(self.r, other.r), channel(self.g, other.g), channel(self.b, other.b))
    }
}

/// A colour that two multiplications scale: red over blue in one word, and green in another. Each channel runs up to
/// 255 at first, and once it is [shaded](Self::shaded), up to 255 × 256.
#[derive(Clone, Copy)]
pub struct Levels(u32, u32);

impl Levels {
    #[inline(always)]
    pub(crate) fn of(color: Color) -> Self {
        Self(u32::from(color.r) << 16 | u32::from(color.b), color.g.into())
    }

    /// One of so many equal parts, up to 128. It counts as [shaded](Self::shaded), and they add up to the colour.
    #[inline(always)]
    pub(crate) fn part_of(color: Color, parts: u32) -> Self {
        let part = |level: u8| ((2 * u32::from(level) + 1) * ((128 << 16) / parts)) >> 16;
        Self(part(color.r) << 16 | part(color.b), part(color.g))
    }

    /// A share, from 0 to 256, of an RGB565 colour. It counts as [shaded](Self::shaded).
    #[inline(always)]
    pub(crate) fn share_of_565(raw: u16, share: u32) -> Self {
        // The share is what is stretched to eight bits, since it seldom changes from pixel to pixel.
        let (raw, stretched) = (u32::from(raw), |top: u32| (share * (255 * 256 / top + 1)) >> 8);
        Self((raw >> 11 << 16 | raw & 31) * stretched(31), (raw >> 5 & 63) * stretched(63))
    }

    /// A share of it, from 0 to 256. It counts as [shaded](Self::shaded).
    #[inline(always)]
    pub(crate) fn share(self, share: u32) -> Self {
        Self(self.0 * share, self.1 * share)
    }

    /// Under a light of strength `shade` / 255.
    #[inline(always)]
    pub(crate) fn shaded(self, shade: u8) -> Self {
        self.share(u32::from(shade) + 1)
    }

    /// For two that are shaded, and that stay in range together.
    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    /// Once it is shaded.
    #[inline(always)]
    pub(crate) fn color(self) -> Color {
        Color::new((self.0 >> 24) as u8, (self.1 >> 8) as u8, (self.0 >> 8) as u8)
    }

    /// The same as [`color`](Self::color) cut to RGB565.
    #[inline(always)]
    pub(crate) fn to_565(self) -> u16 {
        (self.0 >> 27 << 11 | self.1 >> 10 << 5 | self.0 << 16 >> 27) as u16
    }
}

/// A colour and its opacity, made ready to be mixed into others.
#[derive(Clone, Copy)]
pub(crate) struct Veil {
    /// Its own share, with a half to round with.
    own: Levels,
    /// The share of what is under it, from 0 to 256.
    clear: u32,
}

impl Veil {
    #[inline(always)]
    pub(crate) fn new(color: Levels, opacity: u8) -> Self {
        let weight = u32::from(opacity) + u32::from(opacity >> 7);
        Self { own: color.share(weight).plus(Levels(0x80_0080, 0x80)), clear: 256 - weight }
    }

    /// As [`new`](Self::new), for a colour that is yet to be given each pixel's shade.
    #[inline(always)]
    pub(crate) fn to_be_lit(color: Color, opacity: u8) -> impl Fn(u8) -> Self {
        let Self { own, clear } = Self::new(Levels::of(color), opacity);
        let own = Levels(own.0 >> 8 & 0xFF_00FF, own.1 >> 8);
        move |shade| Self { own: own.shaded(shade), clear }
    }

    /// Mixes it with what is under it, given as its [share](Levels::share).
    #[inline(always)]
    pub(crate) fn over(self, share_under: impl FnOnce(u32) -> Levels) -> Levels {
        self.own.plus(share_under(self.clear))
    }
}

macro_rules! conversions {
    ($($stock:ty),*: |$color:ident| $stored:expr) => {$(
        impl From<$stock> for Color {
            #[inline]
            fn from(color: $stock) -> Self {
                let color = Rgb888::from(color);
                Self::new(color.r(), color.g(), color.b())
            }
        }

        impl From<Color> for $stock {
            #[inline]
            fn from($color: Color) -> Self {
                let Color { r, g, b } = $stored;
                Rgb888::new(r, g, b).into()
            }
        }
    )*};
}

conversions!(BinaryColor, Gray2, Gray4, Gray8, Rgb666, Bgr666, Rgb888, Bgr888: |color| color);
// Cut as a strip cuts them, so that a display cleared to a scene's background matches it.
conversions!(Rgb555, Bgr555, Rgb565, Bgr565: |color| Color::from_565(color.to_565()));
