//! How a line or a dot colours one pixel.

use crate::{
    Color,
    color::{Levels, Veil},
    pipeline::Prepared,
    pixel::{Format, dither},
    raster::{Canvas, Fragment},
};
use core::hint::cold_path;

pub(super) struct Pen<F: Format> {
    levels: Levels,
    pub ink: F::Ink,
    opacity: u8,
    hidden_dotted: bool,
    /// As the canvas is.
    see_through: bool,
}

impl<F: Format> Pen<F> {
    #[inline(always)]
    pub(super) fn new(color: Color, opacity: u8, hidden_dotted: bool, canvas: &Canvas<'_, F>) -> Self {
        let (levels, ink) = (Levels::of(color), F::stroke_ink(color));
        Self { levels, ink, opacity, hidden_dotted, see_through: canvas.see_through }
    }

    /// Whether all that it does is cover pixels that show.
    #[inline(always)]
    pub(super) fn is_solid(&self) -> bool {
        self.opacity == 255 && !self.hidden_dotted
    }

    /// Draws a whole pixel, at `step` in the pattern of dots that stands in for opacity.
    #[inline(never)]
    pub(super) fn plot(&self, canvas: &mut Canvas<'_, F>, [x, y]: [i32; 2], depth: u16, step: i32) {
        canvas.at(x, y, depth, |fragment| self.paint(fragment, 255, |_| step));
    }

    /// As [`plot`](Self::plot), for a pixel that is `coverage` / 255 covered.
    #[inline(always)]
    pub(super) fn paint(&self, fragment: Fragment<'_, F>, coverage: u8, step: impl Fn(&Fragment<'_, F>) -> i32) {
        if !fragment.is_visible() {
            if self.hidden_dotted && step(&fragment) & 3 == 0 && coverage >= 128 {
                fragment.stain(self.ink);
            }
        } else if self.opacity & coverage == 255 {
            fragment.stroke(self.ink);
        } else if fragment.can_blend(self.see_through) {
            fragment.mix(Veil::new(self.levels, scaled(self.opacity, coverage)));
        } else if !F::ONE_BIT && coverage < 255 {
            cold_path();
            fragment.scatter(self.ink, scaled(self.opacity, coverage));
        } else if dither::is_dot(self.opacity, step(&fragment)) {
            fragment.stain(self.ink);
        }
    }
}

pub(super) fn scaled(level: u8, by: u8) -> u8 {
    ((u32::from(level) * (u32::from(by) + 1)) >> 8) as u8
}

/// The opacity of an object's lines and points. A style's own is its surface's, if it has one.
pub(super) fn stroke_opacity(object: &Prepared<'_>) -> u8 {
    if object.look.has_surface { 255 } else { object.look.opacity }
}

/// The mesh's own colours for its lines and points, where they apply.
#[inline(always)]
pub(super) fn stroke_colors<'a>(object: &Prepared<'a>) -> &'a [Color] {
    if object.look.has_surface { &[] } else { object.mesh.vertex_colors }
}
