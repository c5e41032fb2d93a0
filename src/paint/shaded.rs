//! Faces of one colour each, which every pixel scales by its own light. The mesh must have no vertex colours.

use super::surface;
use crate::{
    Color,
    color::{Levels, Veil},
    pipeline::{Prepared, pieces::paint_pieces},
    pixel::{Format, dither},
    raster::{Canvas, Fragment, Gradient, Runs},
};

#[inline(never)]
pub(super) fn draw_opaque<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    draw(object, canvas, |color| {
        move |fragment, shade| fragment.cover_with(|| F::lit_ink(Levels::of(color).shaded(shade)))
    });
}

#[inline(never)]
pub(super) fn draw_dithered<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let bands = Color::new(F::BANDS[0], F::BANDS[1], F::BANDS[2]);
    draw(object, canvas, |color| {
        // It leaves room above for dither across a band.
        let lowered = Levels::of(color.zip(bands, |level, band| (level * (256 - band) + 128) >> 8));
        move |fragment, shade| {
            let raise = Levels::of(bands).share(dither::threshold(fragment.x, fragment.y).into());
            fragment.cover(F::lit_ink(lowered.shaded(shade).plus(raise)));
        }
    });
}

/// For a canvas on which every pixel can blend.
#[inline(never)]
pub(super) fn draw_translucent<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    draw(object, canvas, |color| {
        let veil = Veil::to_be_lit(color, object.look.opacity);
        move |fragment, shade| fragment.tint(veil(shade))
    });
}

/// From a face's colour, `brush` makes what paints a pixel with a shade.
#[inline(always)]
fn draw<F: Format, P: Fn(Fragment<'_, F>, u8)>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    brush: impl Fn(Color) -> P,
) {
    paint_pieces(object, canvas, |piece, canvas| {
        let room = &mut None;
        let basis = piece.slant(room);
        let paint = brush(surface::face_color(object, piece.face, canvas.background));
        paint_runs(&piece.runs, &surface::light(object, piece, basis), paint, canvas);
    });
}

#[inline(never)]
fn paint_runs<F: Format>(
    runs: &Runs,
    light: &Gradient,
    paint: impl Fn(Fragment<'_, F>, u8),
    canvas: &mut Canvas<'_, F>,
) {
    canvas.spans_with(None, runs, |span| {
        let [first, step] = surface::level_along(light, &span);
        span.paint(first, |light| light.wrapping_add(step), |fragment, light| paint(fragment, (light >> 24) as u8));
    });
}
