//! The ways to colour one pixel.

use crate::{
    Color,
    color::{Levels, Veil},
    hint::keep_loop_rolled,
    pixel::{Format, dither},
};
use core::hint::cold_path;

/// A pixel that something lands on, at a depth.
pub(crate) struct Fragment<'a, F: Format> {
    pub(super) cell: &'a mut F::Cell,
    pub(super) nearest: &'a mut u16,
    pub depth: u16,
    pub x: i32,
    pub y: i32,
}

impl<F: Format> Fragment<'_, F> {
    /// Whether nothing nearer has been drawn here. Of two at one depth, the later wins.
    #[inline(always)]
    pub(crate) fn is_visible(&self) -> bool {
        self.depth >= *self.nearest
    }

    /// The depth of what is drawn here already.
    #[inline(always)]
    pub(crate) fn nearest(&self) -> u16 {
        *self.nearest
    }

    /// Colours the pixel and hides what comes behind it.
    #[inline(always)]
    pub(crate) fn cover(self, ink: F::Ink) {
        *self.nearest = self.depth;
        F::put(self.cell, ink, self.x, self.y);
    }

    /// As [`cover`](Self::cover). The ink is found last, so that it needs no register of its own.
    #[inline(always)]
    pub(crate) fn cover_with(self, ink: impl FnOnce() -> F::Ink) {
        *self.nearest = self.depth;
        keep_loop_rolled();
        F::put(self.cell, ink(), self.x, self.y);
    }

    /// A quicker [`cover`](Self::cover), for an ink from [`Format::stroke_ink`].
    #[inline(always)]
    pub(crate) fn stroke(self, ink: F::Ink) {
        *self.nearest = self.depth;
        F::stroke(self.cell, ink, self.y);
    }

    /// Covers `coverage` / 255 of a pixel that [can blend](Self::can_blend). Only the whole of it hides anything.
    #[inline(always)]
    pub(crate) fn cover_partly(self, ink: F::Ink, coverage: u32) {
        if coverage >= 255 {
            cold_path();
            return self.stroke(ink);
        }
        let ink = F::feathered(*self.cell, ink, coverage);
        self.stain(ink);
    }

    /// Colours the pixel and hides nothing. Where nothing is behind it, the top byte of its depth is kept for fog.
    #[inline(always)]
    pub(crate) fn stain(self, ink: F::Ink) {
        *self.nearest = (*self.nearest).max(self.depth >> 8 | 1);
        F::put(self.cell, ink, self.x, self.y);
    }

    /// Whether the pixel has a colour to blend with.
    #[inline(always)]
    pub(crate) fn can_blend(&self, see_through: bool) -> bool {
        !F::ONE_BIT && (!see_through || *self.nearest != 0)
    }

    /// For a pixel that [can blend](Self::can_blend).
    #[inline(always)]
    pub(crate) fn mix(self, veil: Veil) {
        let ink = self.mixed(veil);
        self.stain(ink);
    }

    /// As [`mix`](Self::mix), where nothing will ask whether the pixel was drawn on.
    #[inline(always)]
    pub(crate) fn tint(self, veil: Veil) {
        let ink = self.mixed(veil);
        F::put(self.cell, ink, self.x, self.y);
    }

    #[inline(always)]
    fn mixed(&self, veil: Veil) -> F::Ink {
        F::lit_ink(veil.over(|share| F::share(*self.cell, self.y, share)))
    }

    /// Mixes a colour in, or failing that, draws it on that share of the pixels.
    #[inline]
    pub(crate) fn blend(self, color: Color, opacity: u8, see_through: bool) {
        if self.can_blend(see_through) {
            self.mix(Veil::new(Levels::of(color), opacity));
        } else if F::ONE_BIT {
            // Only pixels that would come out the same over black and over white change, so that the pattern stays even.
            let is_on = |under: Color| under.mix(color, opacity).luma() > dither::threshold(self.x, self.y);
            if is_on(Color::BLACK) {
                self.stain(F::ink(Color::WHITE));
            } else if !is_on(Color::WHITE) {
                self.stain(F::ink(Color::BLACK));
            }
        } else {
            self.scatter(F::ink(color), opacity);
        }
    }

    /// Draws on the share of the pixels that an opacity gives.
    #[inline(always)]
    pub(crate) fn scatter(self, ink: F::Ink, opacity: u8) {
        if opacity > dither::threshold(self.x, self.y) {
            self.stain(ink);
        }
    }
}
