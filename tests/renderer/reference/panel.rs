//! What a kind of panel can show of a colour.

use super::{Between, Tint, rgb};
use crate::support::{Lens, Look, Stage, Thing};
use embedded_graphics::{pixelcolor::*, prelude::*};
use glam::DVec3;
use mote3d::{Color, Mesh, PanelColor};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    OneBit,
    /// With its highest level.
    Grey(f64),
    /// With the highest level of red and blue, and of green.
    Rgb(f64, f64),
}

/// A stock colour type.
pub trait Stock: PanelColor {
    const PANEL: Panel;
}

macro_rules! stock {
    ($($panel:expr => $($color:ty),*;)*) => {$($(
        impl Stock for $color {
            const PANEL: Panel = $panel;
        }
    )*)*};
}

stock! {
    Panel::OneBit => BinaryColor;
    Panel::Grey(3.0) => Gray2;
    Panel::Grey(15.0) => Gray4;
    Panel::Grey(255.0) => Gray8;
    Panel::Rgb(31.0, 31.0) => Rgb555, Bgr555;
    Panel::Rgb(31.0, 63.0) => Rgb565, Bgr565;
    Panel::Rgb(63.0, 63.0) => Rgb666, Bgr666;
    Panel::Rgb(255.0, 255.0) => Rgb888, Bgr888;
}

/// For each pixel of an 8 × 8 tile, the darkest grey that turns it on. The library does not say which ordered dither
/// it uses, so this is measured; a test checks that the greys are evenly spread.
pub static DITHER: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let mut darkest = vec![0; 64];
    for level in 0..=255 {
        let wall = Stage::new([Thing::new(Mesh::CUBE, Look::unlit(Color::new(level, level, level)))]);
        let screen = Stage { size: Size::new(8, 8), lens: Lens::Orthographic(1.0), ..wall }.draw::<BinaryColor>();
        for (darkest, point) in darkest.iter_mut().zip(screen.points()) {
            *darkest += usize::from(screen.color(point) == Color::BLACK);
        }
    }
    darkest
});

/// With the weights that embedded-graphics uses.
pub fn luma(color: DVec3) -> f64 {
    color.dot(DVec3::new(77.0, 150.0, 29.0)) / 256.0
}

/// Reaches down and up to levels that exist.
fn on_levels(tint: Tint, highest: DVec3) -> Tint {
    let levels = tint.map(|end| end * highest / 255.0);
    Tint { low: (levels.low + 1e-6).floor(), high: (levels.high - 1e-6).ceil() }.map(|level| level * 255.0 / highest)
}

impl Panel {
    fn is_16_bit(self) -> bool {
        matches!(self, Self::Rgb(31.0, _))
    }

    /// Smooth shading picks from about 62 shades where the panel has no more.
    pub fn ramp_error(self) -> f64 {
        if self.is_16_bit() || self == Self::OneBit { 3.0 } else { 0.0 }
    }

    /// A 16-bit texel is lit by a 5-bit shade.
    pub fn texel_shade_error(self) -> f64 {
        if self.is_16_bit() { 5.0 } else { 0.0 }
    }

    /// Dither takes either of the two nearest levels, as any colour may; scaling for it rounds once more.
    pub fn dither_error(self) -> f64 {
        if self.is_16_bit() { 1.0 } else { 0.0 }
    }

    /// What a strip holds of a colour, for later layers to blend with.
    pub fn stored(self, tint: Tint) -> Tint {
        if self.is_16_bit() { on_levels(tint, DVec3::new(31.0, 63.0, 31.0)) } else { tint }
    }

    /// On one bit, a stroke is on if it would show against black.
    pub fn stroke_tint(self, tint: Tint) -> Tint {
        let on_or_off = |color: DVec3| DVec3::splat(if color.max_element() >= 64.0 { 255.0 } else { 0.0 });
        if self == Self::OneBit { tint.map(on_or_off) } else { tint }
    }

    /// A label is drawn in the panel's own colour type.
    pub fn label_tint(self, color: Color) -> Tint {
        self.shown(Tint::exactly(self.plain(color)), Point::zero())
    }

    /// A colour that is not dithered on one bit.
    pub fn plain(self, color: Color) -> DVec3 {
        rgb(if self == Self::OneBit { BinaryColor::from(color).into() } else { color })
    }

    /// What the panel may show at a pixel: either of the two nearest levels, or what the dither pattern says.
    pub fn shown(self, tint: Tint, pixel: Point) -> Tint {
        let grey = tint.map(luma);
        match self {
            Self::OneBit => {
                let darkest = DITHER[(pixel.y % 8 * 8 + pixel.x % 8) as usize] as f64;
                grey.map(|grey| DVec3::splat(if grey + 1e-6 >= darkest { 255.0 } else { 0.0 }))
            }
            Self::Grey(highest) => {
                on_levels(Between { low: grey.low.floor(), ..grey }.map(DVec3::splat), DVec3::splat(highest))
            }
            Self::Rgb(outer, green) => on_levels(tint, DVec3::new(outer, green, outer)),
        }
    }
}
