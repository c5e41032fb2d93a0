//! Faces of one colour each, with their light blended from their corners.

use super::{blended, shaded, surface};
use crate::{
    Color,
    color::Levels,
    hint::keep_loop_rolled,
    pipeline::{Prepared, pieces::paint_pieces},
    pixel::Format,
    raster::{Canvas, Span},
};
use core::hint::cold_path;

/// The inks of a colour from dark to bright: one for about every four shades, and a spare at each end for rounding.
struct Ramp<F: Format> {
    inks: [F::Ink; 64],
    color: Color,
}

impl<F: Format> Ramp<F> {
    #[inline(never)]
    fn set(&mut self, color: Color) {
        let (mut levels, step) = (Levels::of(Color::BLACK), Levels::part_of(color, 61));
        let [_, _, inks @ .., _] = &mut self.inks;
        for ink in inks {
            levels = levels.plus(step);
            *ink = F::lit_ink(levels);
            keep_loop_rolled();
        }
        (self.inks[63], self.color) = (self.inks[62], color);
    }

    /// Takes a face's own colour.
    #[inline(never)]
    fn follow(&mut self, object: &Prepared<'_>, face: usize) {
        let color = surface::face_color(object, face, Color::BLACK);
        if color != self.color {
            self.set(color);
        }
    }

    /// A shade's place among the inks, times 2^10: from the middle of entry 1 to the middle of entry 62.
    #[inline(always)]
    fn place(shade: i32) -> i32 {
        shade * 245 + 1536
    }
}

pub(super) fn draw_any<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if surface::vertex_colors(object).is_empty() { draw(object, canvas) } else { blended::draw_plain(object, canvas) }
}

/// For a mesh with no vertex colours.
#[inline(never)]
pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    // RGB565 and dither have no more levels than a ramp; other colours would show its steps.
    if !F::ONE_BIT && F::BANDS == [0; 3] {
        return shaded::draw_opaque(object, canvas);
    }
    let mut ramp = Ramp::<F> { inks: [F::ink(Color::BLACK); 64], color: Color::BLACK };
    let (has_own_colors, is_cached) = (!object.mesh.face_colors.is_empty(), surface::has_cached_shades(object));
    if !has_own_colors {
        ramp.set(surface::face_color(object, 0, Color::BLACK));
    }
    let ramp = &mut ramp;
    paint_pieces(object, canvas, move |piece, canvas| {
        if has_own_colors {
            cold_path();
            ramp.follow(object, piece.face);
        }
        let room = &mut None;
        let basis = piece.slant_inline(room);
        let [a, b, c] = surface::piece_shades(object, is_cached, piece);
        let light = basis.gradient([Ramp::<F>::place(a), Ramp::<F>::place(b), Ramp::<F>::place(c)]);
        let paint_span = |span: Span<'_, F>| {
            let (start, step) =
                (light.at(span.index, span.row) as u32, |place: u32| place.wrapping_add_signed(light.per_x));
            span.paint(start, step, |fragment, place| fragment.cover_with(|| ramp.inks[(place >> 26) as usize]));
        };
        if canvas.has_depth() {
            canvas.spans::<true>(&piece.runs, paint_span);
        } else {
            // Not rare, but the other loop needs the registers more.
            cold_path();
            canvas.spans::<false>(&piece.runs, paint_span);
        }
    });
}
