//! From places in a texture to its texels.

use crate::Texture;

/// A place in a texture, or a step from one to another: v in the upper half and u in the lower, each counting 2^16 to
/// the whole texture and wrapping.
#[derive(Clone, Copy, Default)]
pub(super) struct Place(u32);

impl Place {
    #[inline(always)]
    pub(super) fn new([u, v]: [i32; 2]) -> Self {
        Self((v << 16).wrapping_add(u) as u32)
    }

    #[inline(always)]
    pub(super) fn plus(self, step: Self) -> Self {
        Self(self.0.wrapping_add(step.0))
    }
}

/// Pixels of a row whose places are evenly spaced.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    pub step: Place,
    pub first: Place,
}

impl Stretch {
    /// Takes off its first pixel.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Place {
        let place = self.first;
        self.first = place.plus(self.step);
        place
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sampler {
    /// The bits of a place that are whole texels.
    mask: u32,
    /// Moves a copy of the column's bits up against the row's.
    gather: u32,
    shift: u32,
}

impl Sampler {
    pub(super) fn new(texture: &Texture<'_>) -> Self {
        let (width, height) = (u32::from(texture.width_bits), u32::from(texture.height_bits));
        let mask = !(u32::MAX >> height) | 0xFFFF & !(0xFFFF >> width);
        Self { mask, gather: 1 + (0x1_0000 >> height), shift: (32 - width - height) & 31 }
    }

    /// No [index](Self::index) is greater. It is the last texel's, if there are at least two.
    #[inline(always)]
    pub(super) fn last_index(&self) -> usize {
        u32::MAX.wrapping_shr(self.shift) as usize
    }

    #[inline(always)]
    pub(super) fn index(&self, place: Place) -> usize {
        (place.0 & self.mask).wrapping_mul(self.gather).wrapping_shr(self.shift) as usize
    }
}
