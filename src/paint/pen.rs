//! How a line or a dot colours one pixel.

use crate::{
    Color,
    pipeline::Prepared,
    pixel::{Format, dither},
    raster::Canvas,
};

pub(super) struct Pen<F: Format> {
    color: Color,
    ink: F::Ink,
    opacity: u8,
    hidden_dotted: bool,
}

impl<F: Format> Pen<F> {
    pub(super) fn new(color: Color, opacity: u8, hidden_dotted: bool) -> Self {
        Self { color, ink: F::stroke_ink(color), opacity, hidden_dotted }
    }

    /// Draws a pixel that is `coverage` / 255 covered, at `step` in the pattern of dots that stands in for opacity.
    #[inline(never)]
    pub(super) fn plot(&self, canvas: &mut Canvas<'_, F>, [x, y]: [i32; 2], depth: u16, step: i32, coverage: u8) {
        let see_through = canvas.see_through;
        canvas.at(x, y, depth, |fragment| {
            if !fragment.is_visible() {
                if self.hidden_dotted && step & 3 == 0 && coverage >= 128 {
                    fragment.stain(self.ink);
                }
            } else if self.opacity & coverage == 255 {
                fragment.cover(self.ink);
            } else if fragment.can_blend(see_through) || (!F::ONE_BIT && coverage < 255) {
                fragment.blend(self.color, scaled(self.opacity, coverage), see_through);
            } else if dither::is_dot(self.opacity, step) {
                fragment.stain(self.ink);
            }
        });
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
