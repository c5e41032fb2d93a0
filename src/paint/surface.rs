//! What every painter of faces needs.

use crate::{
    Color,
    math::reciprocal::Reciprocal,
    pipeline::{Prepared, faces::Piece},
    raster::{Bounds, Gradient, SUBPIXELS, Triangle},
};

/// Sets up a piece, if it shows in the window, and says whether it is its back that shows.
#[inline(always)]
pub(super) fn triangle(object: &Prepared<'_>, piece: &Piece<'_>, window: &Bounds) -> Option<(Triangle, bool)> {
    let triangle = Triangle::new(&piece.corners, window)?;
    let back = object.is_back(triangle.area);
    (!back || object.shows_backs()).then_some((triangle, back))
}

#[inline(always)]
pub(super) fn depth(
    object: &Prepared<'_>,
    piece: &Piece<'_>,
    triangle: &Triangle,
    inverse_area: Reciprocal,
) -> Gradient {
    let [a, b, c] = &piece.corners;
    let mut depth = triangle.gradient(inverse_area, [a.depth.into(), b.depth.into(), c.depth.into()]);
    if object.look.recessed {
        depth.origin = depth.origin.wrapping_sub(recess(object, piece, depth.per_x, depth.per_y) << 16);
    }
    depth
}

/// How far a face steps back so that the lines on it show whole. A line's pixels lie beside the edge itself, where a
/// slanted face is nearer, and a neighbouring face can be nearer by about a pixel's width.
#[inline(never)]
fn recess(object: &Prepared<'_>, piece: &Piece<'_>, per_x: i32, per_y: i32) -> i32 {
    let [a, b, c] = piece.corners.map(|corner| corner.depth);
    let (farthest, nearest) = (a.min(b).min(c), a.max(b).max(c));
    let reach = (i32::from(object.look.line_width) + SUBPIXELS) / 2;
    let slant = (((per_x.unsigned_abs() >> 16) + (per_y.unsigned_abs() >> 16)) as i32 * reach) >> 4;
    let recess =
        slant.min(2 * i32::from(nearest - farthest)) + object.view.depth.across(object.view, nearest, reach) + 4;
    recess.min(i32::from(farthest) - 256)
}

/// The style's colour, through the mesh's own for this face.
#[inline(always)]
pub(super) fn face_color(object: &Prepared<'_>, face: usize, background: Color) -> Color {
    match (object.look.surface_color, object.mesh.face_colors.get(face)) {
        (None, _) => background,
        (Some(color), None) => color,
        (Some(color), Some(own)) => own.tinted(color),
    }
}

/// The mesh's own colours at a face's corners, if that is where it has them.
#[inline(always)]
pub(super) fn corner_colors(object: &Prepared<'_>, piece: &Piece<'_>) -> Option<[Color; 3]> {
    let colors = object.mesh.vertex_colors;
    if colors.is_empty() || !object.mesh.face_colors.is_empty() || object.look.surface_color.is_none() {
        return None;
    }
    Some(piece.indices.map(|index| colors.get(usize::from(index)).copied().unwrap_or(Color::WHITE)))
}

#[inline(always)]
pub(super) fn is_smooth(object: &Prepared<'_>) -> bool {
    object.look.smooth && !object.mesh.normals.is_empty()
}

/// The light on a face as a whole.
#[inline(always)]
pub(super) fn face_shade(object: &Prepared<'_>, face: usize, back: bool) -> u8 {
    if object.look.lit { object.setup.shading.shade(&object.mesh.face_normal(face), back) } else { 255 }
}

/// The light at the corners of the whole face, from 0 to 255.
#[inline(never)]
pub(super) fn corner_shades(object: &Prepared<'_>, piece: &Piece<'_>, back: bool) -> [i32; 3] {
    if !is_smooth(object) {
        return [face_shade(object, piece.face, back).into(); 3];
    }
    let mut shades = [0; 3];
    for (shade, index) in shades.iter_mut().zip(piece.indices.map(usize::from)) {
        *shade = i32::from(match (object.vertices.get(index), object.mesh.normals.get(index)) {
            (_, None) => 0,
            (Some(vertex), _) if !back => vertex.shade,
            (_, Some(normal)) => object.setup.shading.shade(normal, back),
        });
        crate::keep_loop_rolled();
    }
    shades
}
