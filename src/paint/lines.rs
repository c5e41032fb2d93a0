//! Edges as lines.

use super::{
    pen::{Pen, stroke_colors, stroke_opacity},
    wide::WidePen,
};
use crate::{
    Color,
    color::{Levels, Veil},
    pipeline::{
        Prepared,
        edges::{self, Paint, Part},
        facing,
    },
    pixel::Format,
    raster::{Canvas, Line, Plotter, SUBPIXELS},
};

type ForEachSegment<'a> = &'a dyn Fn(Paint<'_>);

/// Every edge, one pixel wide and opaque.
pub(super) fn draw_thin<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, ink) = (canvas.window, F::stroke_ink(object.look.line_color));
    let is_plain = object.setup.is_simple != 0 && !object.mesh.edges.is_empty() && stroke_colors(object).is_empty();
    if is_plain && window.holds(&object.setup.bounds) && !canvas.has_depth() && F::can_mark(ink) {
        canvas.touch(&object.setup.bounds);
        canvas.sheet(ink).mark_edges(object.mesh, object.vertices);
    } else {
        draw_opaque(object, canvas, &|paint| edges::for_each_segment(object, &window, edges::all, Part::Front, paint));
    }
}

#[inline(never)]
fn draw_opaque<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>, for_each_segment: ForEachSegment<'_>) {
    let is_colored = !stroke_colors(object).is_empty();
    canvas.touch(&object.setup.bounds);
    let mut plotter = Plotter::new(canvas, F::stroke_ink(object.look.line_color));
    for_each_segment(&mut move |a, b, edge| {
        if is_colored {
            plotter.ink = F::stroke_ink(color(object, edge));
        }
        plotter.draw(a, b);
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
    let is_wide = i32::from(look.line_width) > SUBPIXELS || look.antialiased && !F::ONE_BIT;
    // Back edges that are not left out for a surface to hide go first, so that the others cross in front.
    let back_opacity = look
        .back_opacity
        .filter(|_| look.shows_back())
        .map(|opacity| if opacity == 0 { stroke_opacity(object) } else { opacity });
    for (back, opacity) in [(true, back_opacity), (false, Some(stroke_opacity(object)))] {
        let Some(opacity) = opacity else { continue };
        let for_each_segment = |paint: Paint<'_>| facing::for_each_segment(object, &window, back, paint);
        if is_wide || look.hidden_dotted || opacity < 255 && (F::ONE_BIT || canvas.see_through) {
            draw_with_pen(object, opacity, is_wide, canvas, &for_each_segment);
        } else if opacity < 255 {
            draw_translucent(object, opacity, canvas, &for_each_segment);
        } else {
            draw_opaque(object, canvas, &for_each_segment);
        }
    }
}

/// One pixel wide, on a canvas on which every pixel can blend.
#[inline(never)]
fn draw_translucent<F: Format>(
    object: &Prepared<'_>,
    opacity: u8,
    canvas: &mut Canvas<'_, F>,
    for_each_segment: ForEachSegment<'_>,
) {
    canvas.touch(&object.setup.bounds);
    let mut plotter = Plotter::new(canvas, F::stroke_ink(object.look.line_color));
    let veil_of = |color: Color| Veil::new(Levels::of(color), opacity);
    let (mut veil, is_colored) = (veil_of(object.look.line_color), !stroke_colors(object).is_empty());
    for_each_segment(&mut |a, b, edge| {
        if is_colored {
            veil = veil_of(color(object, edge));
        }
        plotter.mix(a, b, veil);
    });
}

#[inline(always)]
fn draw_with_pen<F: Format>(
    object: &Prepared<'_>,
    opacity: u8,
    is_wide: bool,
    canvas: &mut Canvas<'_, F>,
    for_each_segment: ForEachSegment<'_>,
) {
    let (window, look) = (canvas.window, object.look);
    let pen = Pen::<F>::new(look.line_color, opacity, look.hidden_dotted, canvas);
    let mut wide = WidePen::new(pen, look.line_width.into(), look.antialiased);
    let is_colored = !stroke_colors(object).is_empty();
    for_each_segment(&mut |a, b, edge| {
        if is_colored {
            wide.pen = Pen::new(color(object, edge), opacity, look.hidden_dotted, canvas);
        }
        if is_wide {
            wide.draw(a, b, canvas);
        } else {
            canvas.touch(&Line::bounds(a, b));
            let is_steep = Line::is_steep(a, b);
            for (x, y, depth) in Line::in_window(a, b, &window) {
                wide.pen.plot(canvas, [x, y], depth, if is_steep { y } else { x });
            }
        }
    });
}
