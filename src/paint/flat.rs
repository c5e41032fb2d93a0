//! Faces of one colour each.

use super::{blended, surface};
use crate::{
    Color,
    hint::keep_loop_rolled,
    pipeline::{
        Prepared,
        pieces::{Piece, paint_pieces},
    },
    pixel::Format,
    raster::{Canvas, Runs},
};

#[inline(never)]
pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (mesh, look) = (object.mesh, object.look);
    let one_color = match look.surface_color {
        None => Some(canvas.background),
        color => color.filter(|_| mesh.face_colors.is_empty() && mesh.vertex_colors.is_empty()),
    };
    // Most faces take the quick way: one colour, one light, and a normal that the mesh has ready.
    let quick = one_color.zip(object.setup.shading.sole_light()).filter(|_| look.lit);
    let (normals, (color, light)) = (quick.map_or(&[][..], |_| mesh.face_normals), quick.unwrap_or_default());
    let levels = [color.r, color.g, color.b].map(u32::from);
    paint_pieces(object, canvas, move |piece, canvas| {
        let ink = match normals.get(piece.face).filter(|_| !piece.back) {
            Some(normal) => {
                let shade = light.shade(normal);
                F::ink(Color::under_light(levels, shade))
            }
            None => ink::<F>(object, piece, one_color),
        };
        if canvas.has_depth() { cover(&piece.runs, ink, canvas) } else { fill(&piece.runs, ink, canvas) }
    });
}

#[inline(never)]
fn ink<F: Format>(object: &Prepared<'_>, piece: &Piece<'_>, one_color: Option<Color>) -> F::Ink {
    let color = one_color.unwrap_or_else(|| own_color(object, piece));
    F::ink(color.shaded(surface::face_shade(object, piece.face, piece.back)))
}

/// A surface that only hides what is behind it. On a canvas that is still all background, depth alone does that.
pub(super) fn draw_blank<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if !canvas.touched.is_empty() || !canvas.has_depth() {
        return draw(object, canvas);
    }
    paint_pieces(object, canvas, |piece, canvas| canvas.hide(&piece.runs));
}

/// Without light there is time to blend vertex colours across each face.
pub(super) fn draw_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if surface::vertex_colors(object).is_empty() { draw(object, canvas) } else { blended::draw_plain(object, canvas) }
}

#[inline(always)]
fn cover<F: Format>(runs: &Runs<'_>, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    canvas.spans::<true>(runs, |span| span.paint((), |()| (), |fragment, ()| fragment.cover(ink)));
}

#[inline(never)]
fn fill<F: Format>(runs: &Runs<'_>, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    canvas.spans::<false>(runs, |span| F::fill(span.cells, ink, span.x, span.y));
}

#[inline(never)]
fn own_color(object: &Prepared<'_>, piece: &Piece<'_>) -> Color {
    let color = surface::face_color(object, piece.face, Color::BLACK);
    let (own, mut sums) = (surface::vertex_colors(object), [0u32; 3]);
    if own.is_empty() {
        return color;
    }
    for index in piece.indices(object) {
        let Color { r, g, b } = own.get(usize::from(index)).copied().unwrap_or(Color::WHITE);
        sums = [sums[0] + u32::from(r), sums[1] + u32::from(g), sums[2] + u32::from(b)];
        keep_loop_rolled();
    }
    let third = |sum: u32| ((sum * 21_846) >> 16) as u8;
    color.tinted(Color::new(third(sums[0]), third(sums[1]), third(sums[2])))
}
