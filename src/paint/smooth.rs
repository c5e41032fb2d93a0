//! A surface of one colour, with its light blended from the corners of each face.

use super::{blended, flat, surface};
use crate::hint::keep_loop_rolled;
use crate::{
    Color,
    pipeline::{
        Prepared,
        pieces::{Piece, paint_pieces},
    },
    pixel::Format,
    raster::{Canvas, Span},
};

/// The inks of a colour from dark to bright: one for about every four shades, and a spare at each end for rounding.
const RAMP: usize = 64;

pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let mesh = object.mesh;
    // RGB565 and dither have no more levels than the ramp; other colours would show its steps.
    let has_fine_levels = !F::ONE_BIT && F::BANDS == [0; 3];
    if !mesh.vertex_colors.is_empty()
        || (surface::is_smooth(object) && (has_fine_levels || !mesh.face_colors.is_empty()))
    {
        return blended::draw(object, canvas);
    } else if !surface::is_smooth(object) {
        return flat::draw(object, canvas);
    }
    let (color, mut ramp) = (object.look.surface_color.unwrap_or(Color::WHITE), [F::ink(Color::BLACK); RAMP]);
    let mut levels = [0; 3];
    let steps = [color.r, color.g, color.b].map(|level| (2 * u32::from(level) + 1) * (0x8000 / (RAMP as u32 - 3)));
    for ink in &mut ramp[2..RAMP - 1] {
        levels = [0, 1, 2].map(|channel| levels[channel] + steps[channel]);
        *ink = F::ink(Color::new((levels[0] >> 16) as u8, (levels[1] >> 16) as u8, (levels[2] >> 16) as u8));
        keep_loop_rolled();
    }
    ramp[RAMP - 1] = ramp[RAMP - 2];
    paint_pieces(object, canvas, |piece, canvas| paint(object, piece, &ramp, canvas));
}

/// A shade's place in the ramp, times 2^10: from the middle of entry 1 to the middle of entry 62.
#[inline(always)]
fn place_in_ramp(shade: i32) -> i32 {
    shade * 245 + 1536
}

#[inline(always)]
fn paint<F: Format>(object: &Prepared<'_>, piece: &Piece<'_>, ramp: &[F::Ink; RAMP], canvas: &mut Canvas<'_, F>) {
    let [a, b, c] = surface::piece_shades(object, piece);
    let light = piece.basis.gradient([place_in_ramp(a), place_in_ramp(b), place_in_ramp(c)]);
    let paint_span = |span: Span<'_, F>| {
        let (start, step) =
            (light.at(span.index, span.row) as u32, |place: u32| place.wrapping_add_signed(light.per_x));
        span.paint(start, step, |fragment, place| fragment.cover(ramp[(place >> 26) as usize]));
    };
    if canvas.has_depth() {
        canvas.spans::<true>(&piece.runs, paint_span)
    } else {
        canvas.spans::<false>(&piece.runs, paint_span)
    }
}
