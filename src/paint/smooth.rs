//! A surface of one colour, with its light blended from the corners of each face.

use super::{blended, flat, surface};
use crate::{
    Color,
    pipeline::{
        Prepared,
        faces::{Piece, for_each_piece},
    },
    pixel::Format,
    raster::Canvas,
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
    let (window, ramp) = (canvas.window, ramp::<F>(object.look.surface_color.unwrap_or(Color::WHITE)));
    for_each_piece(object, &window, &mut |piece| paint(object, piece, &ramp, canvas));
}

fn ramp<F: Format>(color: Color) -> [F::Ink; RAMP] {
    let mut ramp = [F::ink(color); RAMP];
    for (step, ink) in ramp[..RAMP - 2].iter_mut().enumerate() {
        *ink = F::ink(color.shaded(((step.saturating_sub(1) * 1071) >> 8) as u8));
        crate::keep_loop_rolled();
    }
    ramp
}

/// A shade's place in the ramp, times 2^10: from the middle of entry 1 to the middle of entry 62.
#[inline(always)]
fn place_in_ramp(shade: i32) -> i32 {
    shade * 245 + 1536
}

#[inline(always)]
fn paint<F: Format>(object: &Prepared<'_>, piece: &Piece<'_>, ramp: &[F::Ink; RAMP], canvas: &mut Canvas<'_, F>) {
    let Some((triangle, back)) = surface::triangle(object, piece, &canvas.window) else { return };
    let shades = if object.setup.is_simple != 0 && !back {
        piece.corners.each_ref().map(|corner| corner.shade.into())
    } else {
        piece.blend(surface::corner_shades(object, piece, back))
    };
    let inverse_area = triangle.inverse_area();
    let light = triangle.gradient(inverse_area, shades.map(place_in_ramp));
    let depth = surface::depth(object, piece, &triangle, inverse_area);
    let step = |place: u32| place.wrapping_add_signed(light.per_x);
    canvas.spans(&triangle, canvas.has_depth().then_some(depth), |span| {
        let start = light.at(span.x, span.y) as u32;
        span.paint(start, step, |fragment, place| fragment.cover(ramp[(place >> 26) as usize]));
    });
}
