//! Positions as pixels and dots.

use super::{
    lines::draw_wide,
    pen::{Pen, scaled, stroke_colors, stroke_opacity},
};
use crate::{
    Color, Position,
    hint::keep_loop_rolled,
    math::reciprocal::ratio,
    pipeline::{Prepared, Projection},
    pixel::{Format, dither},
    raster::{Bounds, Canvas, SUBPIXELS, Sheet, Vertex, first_center, pixel_of},
};

/// One opaque pixel for each position.
pub(super) fn draw_pixels<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let ink = F::stroke_ink(object.look.point_color);
    let is_plain = stroke_colors(object).is_empty() && !canvas.has_depth() && F::can_mark(ink);
    let projection = &object.setup.projection;
    let (early, late) = object
        .mesh
        .positions
        .split_at_checked(object.vertices.len())
        .filter(|_| is_plain && projection.is_tame())
        .unwrap_or((object.mesh.positions, &[]));
    canvas.touch(&object.setup.bounds);
    let window = canvas.window;
    for_each_point(object, early.len(), &window, |index, vertex| {
        let [x, y] = vertex.spot.pixel();
        canvas.at(x, y, vertex.depth, |fragment| {
            if fragment.is_visible() {
                fragment.cover(if is_plain { ink } else { F::stroke_ink(color(object, index)) });
            }
        });
    });
    project_and_mark(projection, late, window.left, &mut canvas.sheet(ink));
}

/// Points need no cache: each can go straight from the mesh to the screen.
#[inline(never)]
fn project_and_mark<F: Format>(projection: &Projection, positions: &[Position], left: i32, sheet: &mut Sheet<'_, F>) {
    for position in positions {
        let [x, y] = projection.tame_place(position);
        let (x, y) = (pixel_of(x), pixel_of(y));
        // A row outside the window is outside the sheet's cells.
        if ((x - left) as usize) < sheet.width {
            sheet.mark([x, y]);
        }
        keep_loop_rolled();
    }
}

/// Visits those of the first `count` points whose centres are in the window's rows.
#[inline(always)]
fn for_each_point(object: &Prepared<'_>, count: usize, window: &Bounds, mut visit: impl FnMut(usize, Vertex)) {
    let rows = window.top * SUBPIXELS..window.bottom * SUBPIXELS;
    for index in 0..count.min(crate::Mesh::MAX_COUNT) {
        if let Some(vertex) =
            object.vertex(index as u16).filter(|vertex| rows.contains(&vertex.spot.y()) && vertex.outside == 0)
        {
            visit(index, vertex);
        }
    }
}

fn color(object: &Prepared<'_>, index: usize) -> Color {
    stroke_colors(object).get(index).map_or(object.look.point_color, |own| own.tinted(object.look.point_color))
}

/// With every option.
pub(super) fn draw_dots<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, look, view) = (canvas.window, object.look, object.view);
    for_each_point(object, object.mesh.positions.len(), &window.grown(look.margin()), |index, mut vertex| {
        let (mut size, mut opacity) = (i32::from(look.dot.size), stroke_opacity(object));
        if let Some((far_size, far_opacity)) = look.dot.far {
            let farness = farness(object, index);
            size += ((i32::from(far_size) - size) * farness) >> 8;
            opacity = scaled(opacity, (255 - (((255 - i32::from(far_opacity)) * farness) >> 8)) as u8);
        }
        if F::ONE_BIT {
            // Faint dots are thinned out, always the same ones, so that none twinkles as it moves.
            if opacity < dither::threshold(index as i32, index as i32 >> 3) / 2 || opacity == 0 {
                return;
            }
            opacity = 255;
        }
        // A dot stands out of the lines and faces that meet in it, as a ball would.
        vertex.depth = (i32::from(vertex.depth) + view.depth.across(view, vertex.depth, 2 * size)).min(0xFFFF) as u16;
        let (pen, antialiased) = (Pen::<F>::new(color(object, index), opacity, false), look.antialiased && !F::ONE_BIT);
        // A disc under a pixel and a half across could fall between pixel centres.
        if look.dot.round && (antialiased || 2 * size > 3 * SUBPIXELS) {
            return draw_wide(&vertex, &vertex, size, antialiased, &pen, canvas);
        }
        let [left, top] = vertex.spot.xy().map(|center| center - size / 2 + 1);
        let [left, top, right, bottom] = [left, top, left + size, top + size].map(first_center);
        let square = Bounds { left, top, right, bottom }.within(&window);
        canvas.touch(&square);
        for y in square.top..square.bottom {
            (square.left..square.right).for_each(|x| pen.plot(canvas, [x, y], vertex.depth, x + y, 255));
        }
    });
}

/// From 0 at the front of the object's sphere to 256 at its back.
fn farness(object: &Prepared<'_>, index: usize) -> i32 {
    let projection = &object.setup.projection;
    let behind = object.mesh.positions.get(index).map_or(0, |position| projection.offset(position, 2));
    (128 + (ratio(behind, projection.radius.max(1) as u32) >> 9)).clamp(0, 256)
}
