//! Faces with a colour at each corner: vertex colours, highlights, dither and translucency.

use super::{shaded, surface};
use crate::{
    Color,
    color::{Levels, Veil},
    hint::{all_three, keep_loop_rolled},
    pipeline::{
        Prepared,
        pieces::{Piece, paint_pieces},
    },
    pixel::{Format, dither},
    raster::{Canvas, Fragment, Gradient, Runs, Span},
    scene::Look,
};

/// Red, green and blue, each a level times 2^22.
type Channels = [Gradient; 3];

/// Opaque, with no highlights or dither.
#[inline(never)]
pub(super) fn draw_plain<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    paint_pieces(object, canvas, |piece, canvas| {
        let channels = channels(piece, &lit_colors(object, piece, canvas.background), [0; 3]);
        cover::<F, false>(&piece.runs, &channels, canvas);
    });
}

/// With every option.
pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let look = object.look;
    let bands = if look.dithered { F::BANDS } else { [0; 3] };
    let can_mix = look.opacity < 255 && bands == [0; 3] && !F::ONE_BIT && !canvas.see_through;
    if look.specular == 0 && surface::vertex_colors(object).is_empty() {
        if can_mix {
            return shaded::draw_translucent(object, canvas);
        } else if look.opacity == 255 && bands != [0; 3] {
            return shaded::draw_dithered(object, canvas);
        }
    }
    paint_pieces(object, canvas, |piece, canvas| {
        let mut colors = lit_colors(object, piece, canvas.background);
        if look.specular > 0 && object.shading.is_some() {
            add_highlights(object, piece, &mut colors);
        }
        let channels = channels(piece, &colors, bands);
        match (look.opacity, bands) {
            (255, [0, 0, 0]) => cover::<F, false>(&piece.runs, &channels, canvas),
            (255, _) => cover::<F, true>(&piece.runs, &channels, canvas),
            (opacity, _) if can_mix => mix(&piece.runs, &channels, opacity, canvas),
            _ => blend(&piece.runs, &channels, look, canvas),
        }
    });
}

/// The colour at each corner of the whole face.
#[inline(never)]
fn lit_colors(object: &Prepared<'_>, piece: &Piece, background: Color) -> [Color; 3] {
    let mut colors = [surface::face_color(object, piece.face, background); 3];
    let (own, cached) =
        (surface::vertex_colors(object), surface::cached_shades(surface::has_cached_shades(object), piece));
    let shades = cached.unwrap_or_else(|| surface::corner_shades(object, piece));
    for ((color, shade), index) in colors.iter_mut().zip(shades).zip(piece.indices(object)) {
        *color = own.get(usize::from(index)).map_or(*color, |own| own.tinted(*color)).shaded(shade as u8);
        keep_loop_rolled();
    }
    colors
}

#[inline(never)]
fn add_highlights(object: &Prepared<'_>, piece: &Piece, colors: &mut [Color; 3]) {
    for (color, index) in colors.iter_mut().zip(piece.indices(object)) {
        let at_corner = object.mesh.normals.get(usize::from(index)).filter(|_| object.look.smooth);
        let normal = at_corner.copied().unwrap_or_else(|| object.mesh.face_normal(piece.face));
        let gloss = object.shading.map_or(0, |shading| shading.gloss(&normal, piece.back));
        *color = color.zip(Color::WHITE.shaded(gloss).shaded(object.look.specular), |a, b| (a + b).min(255));
        keep_loop_rolled();
    }
}

/// Each starts from the middle of its step, and leaves room above for dither across its band.
#[inline(never)]
fn channels(piece: &mut Piece, colors: &[Color; 3], bands: [u8; 3]) -> Channels {
    let room = &mut None;
    let basis = piece.slant(room);
    let ([a, b, c], mut channels): (&[[u8; 3]; 3], _) = (bytemuck::must_cast_ref(colors), Channels::default());
    for (at, channel) in channels.iter_mut().enumerate() {
        let level = |corner: &[u8; 3]| (i32::from(corner[at]) * (256 - i32::from(bands[at])) + 128) >> 2;
        *channel = basis.shared_gradient(piece.fan.blend([level(a), level(b), level(c)]));
        keep_loop_rolled();
    }
    channels
}

#[inline(never)]
fn cover<F: Format, const DITHERED: bool>(runs: &Runs, channels: &Channels, canvas: &mut Canvas<'_, F>) {
    canvas.spans_with(None, runs, |span| {
        let (start, step) = along(channels, &span);
        span.paint(start, step, |fragment, levels| {
            let levels = if DITHERED { dithered(levels, &fragment) } else { levels };
            fragment.cover_with(|| F::ink(color(levels)));
        });
    });
}

/// For a canvas on which every pixel can blend.
#[inline(never)]
fn mix<F: Format>(runs: &Runs, channels: &Channels, opacity: u8, canvas: &mut Canvas<'_, F>) {
    canvas.spans_with(None, runs, |span| {
        let (start, step) = along(channels, &span);
        span.paint(start, step, |fragment, levels| {
            fragment.tint(Veil::new(Levels::of(color(levels)), opacity));
        });
    });
}

/// For any translucent face.
#[inline(never)]
fn blend<F: Format>(runs: &Runs, channels: &Channels, look: &Look, canvas: &mut Canvas<'_, F>) {
    let see_through = canvas.see_through;
    canvas.spans_with(None, runs, |span| {
        let (start, step) = along(channels, &span);
        span.paint_compactly(start, step, |fragment, levels| {
            let color = color(if look.dithered { dithered(levels, &fragment) } else { levels });
            fragment.blend(color, look.opacity, see_through);
        });
    });
}

#[inline(always)]
fn dithered<F: Format>([r, g, b]: [u32; 3], fragment: &Fragment<'_, F>) -> [u32; 3] {
    let threshold = u32::from(dither::threshold(fragment.x, fragment.y)) << 16;
    let raised = |level: u32, band: u8| level.saturating_add(threshold * u32::from(band));
    [raised(r, F::BANDS[0]), raised(g, F::BANDS[1]), raised(b, F::BANDS[2])]
}

/// The levels times 2^24 at a span's first pixel, and what takes them to the next.
#[inline(always)]
fn along<F: Format>(channels: &Channels, span: &Span<'_, F>) -> ([u32; 3], impl Fn([u32; 3]) -> [u32; 3] + use<F>) {
    let [r, g, b] = all_three(channels.each_ref(), |channel| surface::level_along(channel, span));
    ([r[0], g[0], b[0]], move |[x, y, z]: [u32; 3]| [x.wrapping_add(r[1]), y.wrapping_add(g[1]), z.wrapping_add(b[1])])
}

#[inline(always)]
fn color([r, g, b]: [u32; 3]) -> Color {
    Color::new((r >> 24) as u8, (g >> 24) as u8, (b >> 24) as u8)
}
