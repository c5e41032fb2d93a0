//! Faces of one colour each.

use super::{blended, surface};
use crate::{
    Color,
    color::Levels,
    hint::keep_loop_rolled,
    pipeline::{
        Prepared,
        pieces::{Piece, paint_pieces},
    },
    pixel::Format,
    raster::{Canvas, Runs},
};
use core::hint::cold_path;

/// For a lit mesh with face normals and no colours of its own, on a canvas with depth.
pub(super) fn draw_deep<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (Some(color), Some(shading)) = (object.look.surface_color, object.shading) else { return };
    let (normals, levels, light) = (object.mesh.face_normals, Levels::of(color), shading.sole_light());
    paint_pieces(object, canvas, move |piece, canvas| {
        let Some(normal) = normals.get(piece.face) else { return };
        let ink = F::lit_ink(levels.shaded(match &light {
            Some(light) => light.shade(normal, piece.back),
            None => {
                cold_path();
                shading.shade_by_all(normal, piece.back)
            }
        }));
        piece.slant_inline(&mut None);
        canvas.cover(&piece.runs, ink);
    });
}

/// As [`draw_deep`], on any canvas.
pub(super) fn draw_plain<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    draw(object, canvas, |object, piece, color| {
        let lighting = object.shading.zip(object.mesh.face_normals.get(piece.face));
        color.shaded(lighting.map_or(255, |(shading, normal)| shading.shade(normal, piece.back)))
    });
}

/// For a mesh with no colours of its own.
pub(super) fn draw_plain_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    draw(object, canvas, |_, _, color| color.shaded(255));
}

#[inline(never)]
pub(super) fn draw_any<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    draw(object, canvas, |object, piece, _| {
        Levels::of(own_color(object, piece)).shaded(surface::face_shade(object, piece.face, piece.back))
    });
}

/// Without light there is time to blend vertex colours across each face.
pub(super) fn draw_any_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if !surface::vertex_colors(object).is_empty() {
        return blended::draw_plain(object, canvas);
    }
    draw_any(object, canvas);
}

/// A surface that only hides what is behind it. On a canvas that is still all background, depth alone does that.
pub(super) fn draw_blank<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(slant) = object.view.depth.code.slant.filter(|_| canvas.touched.is_empty()) else {
        return draw_plain_unlit(object, canvas);
    };
    paint_pieces(object, canvas, |piece, canvas| {
        if !piece.is_recessed {
            slant(piece);
        }
        canvas.hide(&piece.runs);
    });
}

/// `tint` gives the colour of a piece under its light, from the style's.
#[inline(always)]
fn draw<F: Format>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    tint: impl Fn(&Prepared<'_>, &Piece, Levels) -> Levels,
) {
    let levels = Levels::of(*object.look.surface_color.as_ref().unwrap_or(&canvas.background));
    paint_pieces(object, canvas, move |piece, canvas| {
        let ink = F::lit_ink(tint(object, piece, levels));
        if let Some(slant) = object.view.depth.code.slant.filter(|_| !piece.is_recessed) {
            slant(piece);
        }
        match canvas.cover {
            Some(cover) => cover(canvas, &piece.runs, ink),
            None => fill(&piece.runs, ink, canvas),
        }
    });
}

#[inline(never)]
fn fill<F: Format>(runs: &Runs, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    canvas.spans::<false>(runs, |span| {
        let (x, y) = (span.x, span.y);
        F::fill(span.into_cells(), ink, x, y);
    });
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
