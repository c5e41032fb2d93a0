//! Edges as lines.

use super::pen::{Pen, stroke_colors, stroke_opacity};
use crate::{
    Color,
    pipeline::{
        Prepared,
        edges::{self, Segment, for_each_segment},
    },
    pixel::Format,
    raster::{Canvas, Capsule, Line, SUBPIXELS, Vertex},
};

/// Every edge, one pixel wide and opaque.
pub(super) fn draw_thin<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, ink) = (canvas.window, F::stroke_ink(object.look.line_color));
    let is_plain = object.setup.is_simple != 0 && !object.mesh.edges.is_empty() && stroke_colors(object).is_empty();
    if is_plain && window.holds(&object.bounds) && !canvas.has_depth() && F::can_mark(ink) {
        canvas.touch(&object.bounds);
        mark_all(object.mesh.edges, object.vertices, ink, canvas);
    } else {
        for_each_segment(object, &window, edges::all, false, |segment| {
            draw_opaque(segment, color(object, segment), canvas)
        });
    }
}

#[inline(never)]
fn mark_all<F: Format>(edges: &[[u16; 2]], vertices: &[Vertex], ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    for &[a, b] in edges {
        if let (Some(a), Some(b)) = (vertices.get(usize::from(a)), vertices.get(usize::from(b))) {
            Line::mark(canvas, a, b, ink);
        }
    }
}

#[inline(never)]
fn draw_opaque<F: Format>(Segment { ends: [a, b], .. }: &Segment, color: Color, canvas: &mut Canvas<'_, F>) {
    let (window, bounds, ink) = (canvas.window, Line::bounds(a, b), F::stroke_ink(color));
    if !bounds.overlaps(&window) {
        return;
    }
    canvas.touch(&bounds);
    if window.holds(&bounds) && !canvas.has_depth() && F::can_mark(ink) {
        return mark_all(&[[0, 1]], &[*a, *b], ink, canvas);
    }
    Line::walk(a, b, &window, |x, y, depth, _| {
        canvas.at(x, y, depth, |fragment| {
            if fragment.is_visible() {
                fragment.cover(ink);
            }
        });
    });
}

/// A line takes the colour halfway between its ends'.
#[inline(always)]
fn color(object: &Prepared<'_>, segment: &Segment) -> Color {
    #[inline(never)]
    fn halfway(a: &Color, b: &Color, filter: Color) -> Color {
        a.zip(*b, |a, b| (a + b) >> 1).tinted(filter)
    }
    match segment.indices.map(|index| stroke_colors(object).get(usize::from(index))) {
        [Some(a), Some(b)] => halfway(a, b, object.look.line_color),
        _ => object.look.line_color,
    }
}

/// With every option.
pub(super) fn draw_styled<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, look) = (canvas.window, object.look);
    let (width, antialiased) = (i32::from(look.line_width), look.antialiased && !F::ONE_BIT);
    // Back edges that are not left out for a surface to hide go first, so that the others cross in front.
    let back_opacity = look.back_opacity.map(|opacity| if opacity == 0 { stroke_opacity(object) } else { opacity });
    for (back, opacity) in [(true, back_opacity), (false, Some(stroke_opacity(object)))] {
        let Some(opacity) = opacity else { continue };
        for_each_segment(object, &window, edges::by_facing, back, |segment| {
            let ([a, b], color) = (&segment.ends, color(object, segment));
            let pen = Pen::<F>::new(color, opacity, look.hidden_dotted);
            if width > SUBPIXELS || antialiased {
                draw_wide(a, b, width, antialiased, &pen, canvas);
            } else if opacity == 255 && !look.hidden_dotted {
                draw_opaque(segment, color, canvas);
            } else if Line::bounds(a, b).overlaps(&window) {
                canvas.touch(&Line::bounds(a, b));
                Line::walk(a, b, &window, |x, y, depth, step| pen.plot(canvas, [x, y], depth, step, 255));
            }
        });
    }
}

#[inline(never)]
pub(super) fn draw_wide<F: Format>(
    a: &Vertex,
    b: &Vertex,
    width: i32,
    antialiased: bool,
    pen: &Pen<F>,
    canvas: &mut Canvas<'_, F>,
) {
    let window = canvas.window;
    if Line::bounds(a, b).grown(width / SUBPIXELS).overlaps(&window) {
        let capsule = Capsule::new(a, b, width, antialiased);
        // The dots of a wide line are about as long as it is wide.
        let dot_bits = (width / SUBPIXELS).max(1).ilog2();
        canvas.touch(&capsule.bounds);
        capsule
            .walk(&window, |x, y, depth, step, coverage| pen.plot(canvas, [x, y], depth, step >> dot_bits, coverage));
    }
}
