//! Faces of one colour each.

use super::{blended, surface};
use crate::{
    Color, Normal,
    color::Levels,
    hint::keep_loop_rolled,
    pipeline::{
        Prepared,
        pieces::{Piece, paint_plain_pieces},
    },
    pixel::Format,
    raster::{Canvas, Runs},
};

/// The colour of a piece under its light, given the style's.
type Tint = fn(&Prepared<'_>, &Piece, Levels) -> Levels;

/// For a lit mesh with face normals and no colours of its own.
pub(super) fn draw_plain<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    draw(object, canvas, object.mesh.face_normals, |object, piece, color| {
        let normal = object.mesh.face_normals.get(piece.face).unwrap_or(&Normal::ZERO);
        color.shaded(object.shading.map_or(255, |shading| shading.shade_by_all(normal, piece.back)))
    });
}

/// For a mesh with no colours of its own.
pub(super) fn draw_plain_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    draw(object, canvas, &[], |_, _, color| color.shaded(255));
}

pub(super) fn draw_any<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let normals = if object.mesh.has_colors() { &[] } else { object.mesh.face_normals };
    draw(object, canvas, normals, |object, piece, _| {
        Levels::of(own_color(object, piece)).shaded(surface::face_shade(object, piece.face, piece.back))
    });
}

/// Without light there is time to blend vertex colours across each face.
pub(super) fn draw_any_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if !surface::vertex_colors(object).is_empty() {
        return blended::draw_plain(object, canvas);
    }
    draw(object, canvas, &[], |object, piece, _| {
        Levels::of(surface::face_color(object, piece.face, Color::BLACK)).shaded(255)
    });
}

/// A surface that only hides what is behind it. On a canvas that is still all background, depth alone does that.
pub(super) fn draw_blank<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if !canvas.touched.is_empty() || !canvas.has_depth() {
        return draw_plain_unlit(object, canvas);
    }
    paint_plain_pieces(object, canvas, |piece, canvas| canvas.hide(&piece.runs));
}

/// Under one light, front faces that have one of these normals take the style's colour without a call to `tint`.
#[inline(never)]
fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>, normals: &[Normal], tint: Tint) {
    let color = *object.look.surface_color.as_ref().unwrap_or(&canvas.background);
    let light = object.shading.and_then(|shading| shading.sole_light());
    let (normals, light, levels) =
        (if light.is_some() { normals } else { &[] }, light.unwrap_or_default(), Levels::of(color));
    paint_plain_pieces(object, canvas, move |piece, canvas| {
        let lit = match normals.get(piece.face).filter(|_| !piece.back) {
            Some(normal) => levels.shaded(light.shade(normal)),
            None => tint(object, piece, levels),
        };
        let ink = F::lit_ink(lit);
        if canvas.has_depth() { cover(&piece.runs, ink, canvas) } else { fill(&piece.runs, ink, canvas) }
    });
}

#[inline(always)]
fn cover<F: Format>(runs: &Runs, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    canvas.spans::<true>(runs, |span| span.paint((), |()| (), |fragment, ()| fragment.cover(ink)));
}

#[inline(never)]
fn fill<F: Format>(runs: &Runs, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    canvas.spans::<false>(runs, |span| F::fill(span.cells, ink, span.x, span.y));
}

#[inline(never)]
fn own_color(object: &Prepared<'_>, piece: &Piece) -> Color {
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
