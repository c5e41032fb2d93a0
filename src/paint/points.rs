//! Positions as pixels and dots.

use super::{
    pen::{Pen, scaled, stroke_colors, stroke_opacity},
    wide::WidePen,
};
use crate::{
    Color, Position,
    hint::{both, keep_loop_rolled, on_stack},
    math::reciprocal::ratio,
    pipeline::{Middle, Prepared, Transform},
    pixel::{Format, dither},
    raster::{Bounds, Canvas, SUBPIXELS, Vertex, first_center, pixel_of},
    scene::Dot,
};
use bytemuck::Zeroable;
use core::slice;

/// One opaque pixel for each position.
pub(super) fn draw_any_pixels<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    if stroke_colors(object).is_empty() {
        return draw_plain_pixels(object, canvas);
    }
    canvas.touch(&object.setup.bounds);
    cover(object, canvas, |index| F::stroke_ink(color(object, index)));
}

/// For a mesh with no colours of its own.
#[inline(never)]
pub(super) fn draw_plain_pixels<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    canvas.touch(&object.setup.bounds);
    let (ink, projection, positions) =
        (F::stroke_ink(object.look.point_color), &object.setup.projection, object.mesh.positions);
    if object.setup.is_simple == 0 && projection.is_tame() && !canvas.has_depth() && F::can_mark(ink) {
        project_and_mark(&projection.transform, positions, canvas, ink);
    } else {
        cover(object, canvas, move |_| ink);
    }
}

#[inline(never)]
fn cover<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>, ink: impl Fn(usize) -> F::Ink) {
    let window = canvas.window;
    for_each_point(object, &window, |index, vertex| stroke(canvas, &vertex, ink(index)));
}

#[inline(never)]
fn stroke<F: Format>(canvas: &mut Canvas<'_, F>, vertex: &Vertex, ink: F::Ink) {
    let [x, y] = vertex.spot.pixel();
    canvas.at(x, y, vertex.depth, |fragment| {
        if fragment.is_visible() {
            fragment.stroke(ink);
        }
    });
}

/// Points need no cache: each can go straight from the mesh to the screen.
#[inline(always)]
fn project_and_mark<F: Format>(transform: &Transform, positions: &[Position], canvas: &mut Canvas<'_, F>, ink: F::Ink) {
    let (mut transform, mut sheet) = (*transform, canvas.sheet(ink));
    on_stack(&mut transform);
    let middle = Middle::new(sheet.origin.to(transform.middle));
    for position in positions {
        let pixel = both(transform.tame_place(position, middle), |subpixels| pixel_of(subpixels) as u32);
        // A row outside the window is outside the sheet's cells.
        if (pixel[0] as usize) < sheet.width {
            sheet.mark(pixel);
        }
        keep_loop_rolled();
    }
}

/// Visits the points whose centres are in the window's rows.
#[inline(always)]
fn for_each_point(object: &Prepared<'_>, window: &Bounds, mut visit: impl FnMut(usize, Vertex)) {
    // One that needs clipping is above any window.
    let (rows, mut spare) = (window.top * SUBPIXELS..window.bottom * SUBPIXELS, Vertex::zeroed());
    for (index, position) in object.mesh.positions.iter().enumerate() {
        let vertex = object.vertices.get(index).unwrap_or_else(|| {
            object.setup.projection.project(object.view, slice::from_ref(position), slice::from_mut(&mut spare));
            &spare
        });
        if rows.contains(&vertex.spot.y()) {
            visit(index, *vertex);
        }
        keep_loop_rolled();
    }
}

fn color(object: &Prepared<'_>, index: usize) -> Color {
    stroke_colors(object).get(index).map_or(object.look.point_color, |own| own.tinted(object.look.point_color))
}

/// With every option.
pub(super) fn draw_dots<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, look, view) = (canvas.window, object.look, object.view);
    for_each_point(object, &window.grown(look.margin()), |index, mut vertex| {
        let (mut size, mut opacity) = (i32::from(look.dot.size), stroke_opacity(object));
        if let Dot { far_size: far_size @ 1.., far_opacity, .. } = look.dot {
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
        let (pen, antialiased) =
            (Pen::<F>::new(color(object, index), opacity, false, canvas), look.antialiased && !F::ONE_BIT);
        // A disc under a pixel and a half across could fall between pixel centres.
        if look.dot.round && (antialiased || 2 * size > 3 * SUBPIXELS) {
            return WidePen::new(pen, size, antialiased).draw(&vertex, &vertex, canvas);
        }
        let [left, top] = vertex.spot.xy().map(|center| center - size / 2 + 1);
        let [left, top, right, bottom] = [left, top, left + size, top + size].map(first_center);
        let square = Bounds { left, top, right, bottom }.within(&window);
        canvas.touch(&square);
        for y in square.top..square.bottom {
            (square.left..square.right).for_each(|x| pen.plot(canvas, [x, y], vertex.depth, x + y));
        }
    });
}

/// From 0 at the front of the object's sphere to 256 at its back.
fn farness(object: &Prepared<'_>, index: usize) -> i32 {
    let projection = &object.setup.projection;
    let behind = object.mesh.positions.get(index).map_or(0, |position| projection.transform.offset(position, 2));
    (128 + (ratio(behind, projection.radius.max(1) as u32) >> 9)).clamp(0, 256)
}
