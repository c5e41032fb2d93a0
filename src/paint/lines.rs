//! Edges as lines.

use super::pen::{Pen, stroke_colors, stroke_opacity};
use crate::{
    Color,
    pipeline::{
        Prepared,
        edges::{self, Selector, for_each_segment},
    },
    pixel::Format,
    raster::{Canvas, Capsule, Extent, Line, SUBPIXELS, Vertex},
};

/// Every edge, one pixel wide and opaque.
pub(super) fn draw_thin<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, ink) = (canvas.window, F::stroke_ink(object.look.line_color));
    let is_plain = object.setup.is_simple != 0 && !object.mesh.edges.is_empty() && stroke_colors(object).is_empty();
    if is_plain && window.holds(&object.bounds) && !canvas.has_depth() && F::can_mark(ink) {
        canvas.touch(&object.bounds);
        canvas.sheet(ink).mark_edges(object.mesh, object.vertices);
    } else {
        draw_all_opaque(object, edges::all, None, false, canvas);
    }
}

type Lift = fn(&Prepared<'_>, usize, [&Vertex; 2]) -> [Vertex; 2];

#[inline(never)]
fn draw_all_opaque<F: Format>(
    object: &Prepared<'_>,
    select: Selector,
    lift: Option<Lift>,
    back: bool,
    canvas: &mut Canvas<'_, F>,
) {
    let (window, own_ink, is_colored) =
        (canvas.window, F::stroke_ink(object.look.line_color), !stroke_colors(object).is_empty());
    let mut columns = Extent::NONE;
    for_each_segment(object, &window, select, back, &mut |a, b, edge| {
        let [a, b] = &lift.map_or([*a, *b], |lift| lift(object, edge, [a, b]));
        columns.include(a.spot.x());
        columns.include(b.spot.x());
        draw_opaque(a, b, if is_colored { F::stroke_ink(color(object, edge)) } else { own_ink }, canvas);
    });
    canvas.touch_columns(columns, &object.bounds);
}

#[inline(always)]
fn draw_opaque<F: Format>(a: &Vertex, b: &Vertex, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    let window = canvas.window;
    Line::walk(a, b, &window, |x, y, depth, _| {
        canvas.at(x, y, depth, |fragment| {
            if fragment.is_visible() {
                fragment.cover(ink);
            }
        });
    });
}

/// A line takes the colour halfway between its ends'.
#[inline(never)]
fn color(object: &Prepared<'_>, edge: usize) -> Color {
    match edges::indices(object.mesh, edge)
        .unwrap_or_default()
        .map(|index| stroke_colors(object).get(usize::from(index)))
    {
        [Some(a), Some(b)] => a.zip(*b, |a, b| (a + b) >> 1).tinted(object.look.line_color),
        _ => object.look.line_color,
    }
}

/// With every option.
pub(super) fn draw_styled<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, look) = (canvas.window, object.look);
    let (width, antialiased) = (i32::from(look.line_width), look.antialiased && !F::ONE_BIT);
    let lift = (look.minds_facing() && look.has_surface).then_some::<Lift>(edges::lifted);
    // Back edges that are not left out for a surface to hide go first, so that the others cross in front.
    let back_opacity = look.back_opacity.map(|opacity| if opacity == 0 { stroke_opacity(object) } else { opacity });
    for (back, opacity) in [(true, back_opacity), (false, Some(stroke_opacity(object)))] {
        let Some(opacity) = opacity else { continue };
        let is_wide = width > SUBPIXELS || antialiased;
        if !is_wide && opacity == 255 && !look.hidden_dotted {
            draw_all_opaque(object, edges::by_facing, lift, back, canvas);
            continue;
        }
        for_each_segment(object, &window, edges::by_facing, back, &mut |a, b, edge| {
            let [a, b] = &lift.map_or([*a, *b], |lift| lift(object, edge, [a, b]));
            let pen = Pen::<F>::new(color(object, edge), opacity, look.hidden_dotted);
            if is_wide {
                draw_wide(a, b, width, antialiased, &pen, canvas);
            } else {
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
    if Line::bounds(a, b).grown(width / SUBPIXELS + 1).overlaps(&window) {
        let capsule = Capsule::new(a, b, width, antialiased);
        // The dots of a wide line are about as long as it is wide.
        let dot_bits = (width / SUBPIXELS).max(1).ilog2();
        canvas.touch(&capsule.bounds);
        capsule
            .walk(&window, |x, y, depth, step, coverage| pen.plot(canvas, [x, y], depth, step >> dot_bits, coverage));
    }
}
