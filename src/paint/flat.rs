//! Faces of one colour each.

use super::{blended, surface};
use crate::{
    Color,
    pipeline::{
        Prepared,
        faces::{Piece, for_each_piece},
    },
    pixel::Format,
    raster::Canvas,
};

pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let window = canvas.window;
    if canvas.has_depth() {
        for_each_piece(object, &window, &mut |piece| paint::<F, true>(object, piece, canvas));
    } else {
        for_each_piece(object, &window, &mut |piece| paint::<F, false>(object, piece, canvas));
    }
}

/// Without light there is time to blend vertex colours across each face.
pub(super) fn draw_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if object.mesh.vertex_colors.is_empty() { draw(object, canvas) } else { blended::draw(object, canvas) }
}

#[inline(always)]
fn paint<F: Format, const DEPTH: bool>(object: &Prepared<'_>, piece: &Piece<'_>, canvas: &mut Canvas<'_, F>) {
    let Some((triangle, back)) = surface::triangle(object, piece, &canvas.window) else { return };
    let ink = ink::<F>(object, piece, back, canvas.background);
    if DEPTH {
        let depth = surface::depth(object, piece, &triangle, triangle.inverse_area());
        canvas.spans(&triangle, Some(depth), |span| span.paint((), |()| (), |fragment, ()| fragment.cover(ink)));
    } else {
        canvas.spans(&triangle, None, |span| F::fill(span.cells, ink, span.x, span.y));
    }
}

#[inline(never)]
fn ink<F: Format>(object: &Prepared<'_>, piece: &Piece<'_>, back: bool, background: Color) -> F::Ink {
    let mut color = surface::face_color(object, piece.face, background);
    if let Some([a, b, c]) = surface::corner_colors(object, piece) {
        color = color.tinted(a.mix(b, 127).mix(c, 85));
    }
    F::ink(color.shaded(surface::face_shade(object, piece.face, back)))
}
