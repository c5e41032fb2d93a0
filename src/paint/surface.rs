//! What every painter of faces needs.

use crate::{
    Color,
    hint::{all_three, both, in_memory},
    math::reciprocal::ratio,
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

/// From a gradient of levels times 2^22, the level times 2^24 at a run's first pixel, and its step.
#[inline(always)]
pub(super) fn level_along<F: Format>(levels: &Gradient, run: &Span<'_, F>) -> [u32; 2] {
    let (mut first, mut step, steps) = (levels.at(run.index, run.row), levels.per_x, run.length() as i32 - 1);
    let last = first.wrapping_add(step.wrapping_mul(steps));
    if (first | last) >> 30 != 0 {
        cold_path();
        // Read again, so that rows that are in range need not keep the last level.
        let per_x = in_memory(levels).per_x;
        (first, step) = held_in_range(first, first.wrapping_add(per_x.wrapping_mul(steps)), steps);
    }
    [(first as u32) << 2, (step as u32) << 2]
}

/// The rounding at a thin face's edge can take a level out of range. Gives a first level and a step that stay in it.
#[inline(never)]
fn held_in_range(first: i32, last: i32, steps: i32) -> (i32, i32) {
    // A quarter of a level at each end covers the error in the step.
    let [first, last] = both([first, last], |level| level.clamp(1 << 20, (1 << 30) - (1 << 20)));
    (first, ratio((last - first) >> 16, steps.max(1) as u32))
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
    all_three(piece.indices(object), |index| vertex_shade(object, index.into(), back).into())
}

#[inline(never)]
fn vertex_shade(object: &Prepared<'_>, index: usize, back: bool) -> u8 {
    match (object.mesh.normals.get(index), object.vertices.get(index)) {
        (None, _) => 0,
        (_, Some(vertex)) if !back => vertex.shade,
        (Some(normal), _) => object.shading.map_or(255, |shading| shading.shade(normal, back)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_that_overshoot_still_change_along_a_run() {
        let ends = [-300, -2, 0, 77, 255, 256, 400].map(|level| level << 22);
        for (first, last) in ends.into_iter().flat_map(|first| ends.map(|last| (first, last))) {
            for steps in [1, 2, 17, 239, 1023] {
                let (start, step) = held_in_range(first, last, steps);
                for (got, wanted) in [(start, first), (start + step * steps, last)] {
                    assert!((0..1 << 30).contains(&got), "{first} to {last} in {steps}");
                    assert!(got.abs_diff(wanted.clamp(0, 1 << 30)) < 1 << 21, "{first} to {last} in {steps}");
                }
            }
        }
    }
}
