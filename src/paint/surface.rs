//! What every painter of faces needs.

use crate::{
    Color,
    hint::{keep_loop_rolled, rolled, rolled_mut},
    pipeline::{Prepared, pieces::Piece},
    pixel::Format,
    raster::{Basis, Gradient, Span},
};
use core::hint::cold_path;

/// The style's colour, through the mesh's own for this face.
#[inline(always)]
pub(super) fn face_color(object: &Prepared<'_>, face: usize, background: Color) -> Color {
    match (object.look.surface_color, object.mesh.face_colors.get(face)) {
        (None, _) => background,
        (Some(color), None) => color,
        (Some(color), Some(own)) => own.tinted(color),
    }
}

/// The mesh's own colours at its positions, if that is where its faces take them from.
#[inline(always)]
pub(super) fn vertex_colors<'a>(object: &Prepared<'a>) -> &'a [Color] {
    if object.mesh.face_colors.is_empty() && object.look.surface_color.is_some() {
        object.mesh.vertex_colors
    } else {
        &[]
    }
}

#[inline(always)]
pub(super) fn is_smooth(object: &Prepared<'_>) -> bool {
    object.look.smooth && !object.mesh.normals.is_empty()
}

/// The light on a face as a whole.
#[inline(never)]
pub(super) fn face_shade(object: &Prepared<'_>, face: usize, back: bool) -> u8 {
    object.shading.map_or(255, |shading| shading.shade(&object.mesh.face_normal(face), back))
}

/// Whether the vertices of its front faces all have their light.
#[inline(always)]
pub(super) fn has_cached_shades(object: &Prepared<'_>) -> bool {
    is_smooth(object) && object.setup.is_simple != 0
}

/// The light at the corners of a piece, from 0 to 255, given whether the object [`has_cached_shades`].
#[inline(always)]
pub(super) fn piece_shades(object: &Prepared<'_>, is_cached: bool, piece: &Piece) -> [i32; 3] {
    cached_shades(is_cached, piece).unwrap_or_else(|| {
        cold_path();
        piece.fan.blend(corner_shades(object, piece))
    })
}

/// The light across a piece: its shade times 2^22.
#[inline(always)]
pub(super) fn light(object: &Prepared<'_>, piece: &Piece, basis: &Basis) -> Gradient {
    let [a, b, c] = piece_shades(object, has_cached_shades(object), piece);
    basis.shared_gradient([a << 6 | 32, b << 6 | 32, c << 6 | 32])
}

/// The shade times 2^24 at a run's first pixel, and its step, held in range where a thin face's rounding would leave it.
#[inline(always)]
pub(super) fn light_along<F: Format>(light: &Gradient, run: &Span<'_, F>) -> [u32; 2] {
    let (first, step) = (light.at(run.index, run.row), light.per_x);
    let last = first.wrapping_add(step.wrapping_mul(run.length() as i32 - 1));
    if (first | last) >> 30 != 0 {
        cold_path();
        keep_loop_rolled();
        return [(first.clamp(0, (1 << 30) - 1) as u32) << 2, 0];
    }
    [(first as u32) << 2, (step as u32) << 2]
}

/// The [`corner_shades`], if they are at hand.
#[inline(always)]
pub(super) fn cached_shades(is_cached: bool, piece: &Piece) -> Option<[i32; 3]> {
    let [a, b, c] = &piece.fan.corners;
    (is_cached && !piece.back).then(|| [a.shade.into(), b.shade.into(), c.shade.into()])
}

/// The light at the corners of the whole face, from 0 to 255.
#[inline(never)]
pub(super) fn corner_shades(object: &Prepared<'_>, piece: &Piece) -> [i32; 3] {
    let back = piece.back;
    if !is_smooth(object) {
        return [face_shade(object, piece.face, back).into(); 3];
    }
    let mut shades = [0; 3];
    for (shade, index) in rolled_mut(&mut shades).iter_mut().zip(rolled(&piece.indices(object))) {
        let index = usize::from(*index);
        *shade = i32::from(match (object.vertices.get(index), object.mesh.normals.get(index)) {
            (_, None) => 0,
            (Some(vertex), _) if !back => vertex.shade,
            (_, Some(normal)) => object.shading.map_or(255, |shading| shading.shade(normal, back)),
        });
        keep_loop_rolled();
    }
    shades
}
