//! Faces with an image on them.

use super::{
    blended, flat,
    mapping::Mapping,
    sampler::{Place, Sampler, Stretch},
    surface,
};
use crate::{
    Color, Texture,
    hint::{keep_loop_rolled, rarely},
    mesh::Texels,
    pipeline::{Prepared, pieces::paint_pieces},
    pixel::Format,
    raster::{Canvas, Gradient, Runs, Span, split},
    scene::Look,
};
use core::hint::black_box;

/// Paints a span that has just been [cut](Mapping::cut).
type PaintSpan<F> = fn(&mut Span<'_, F>, &Mapping, &Brush<'_>);

/// Paints a whole piece with a linear mapping on a canvas with depth. A model's small faces would spend longer on spans
/// than on pixels.
type PaintLinear<F> = fn(&Runs, &Mapping, &Brush<'_>, &mut Canvas<'_, F>);

/// The loops that suit one kind of texture.
struct Loops<F: Format> {
    span: PaintSpan<F>,
    linear: Option<PaintLinear<F>>,
}

impl<F: Format> Loops<F> {
    #[inline(always)]
    fn opaque<const INDEXED: bool, const LIT: bool>() -> Self {
        Self { span: cover_span::<F, INDEXED, LIT>, linear: Some(cover_linear::<F, INDEXED, LIT>) }
    }
}

pub(super) fn draw_plain_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return };
    let is_copied = texture.transparent.is_none() && !canvas.has_depth();
    let loops = if is_copied { Loops { span: copy, linear: None } } else { Loops::opaque::<false, false>() };
    draw::<F, false>(object, texture, &loops, canvas);
}

pub(super) fn draw_plain_lit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return };
    draw::<F, true>(object, texture, &Loops::opaque::<false, true>(), canvas);
}

pub(super) fn draw_any_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return flat::draw_any(object, canvas) };
    draw::<F, false>(object, texture, &Loops::opaque::<true, false>(), canvas);
}

pub(super) fn draw_any_lit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return flat::draw_any(object, canvas) };
    draw::<F, true>(object, texture, &Loops::opaque::<true, true>(), canvas);
}

pub(super) fn draw_translucent<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    match object.mesh.usable_texture() {
        Some(texture) => draw::<F, true>(object, texture, &Loops { span: blend, linear: None }, canvas),
        None => {
            let look = Look { smooth: false, specular: 0, dithered: false, ..*object.look };
            blended::draw(&Prepared { look: &look, ..*object }, canvas);
        }
    }
}

#[inline(never)]
fn draw<F: Format, const LIT: bool>(
    object: &Prepared<'_>,
    texture: &Texture<'_>,
    loops: &Loops<F>,
    canvas: &mut Canvas<'_, F>,
) {
    let (indices, colors) = match texture.texels {
        Texels::Rgb565(texels) => (&[][..], texels),
        Texels::Indexed { indices, palette } => (indices, palette),
    };
    let mut brush = Brush {
        sampler: Sampler::new(texture),
        indices,
        colors,
        hole: texture.transparent.map_or(u32::MAX, u32::from),
        light: Gradient::default(),
        opacity: object.look.opacity,
        see_through: canvas.see_through,
    };
    let mut mapping = Mapping::default();
    paint_pieces(object, canvas, |piece, canvas| {
        if LIT {
            let [a, b, c] = surface::piece_shades(object, surface::has_cached_shades(object), piece);
            brush.light = piece.basis.shared_gradient([a << 6 | 32, b << 6 | 32, c << 6 | 32]);
        }
        mapping.set(object, piece);
        if let Some(paint) = loops.linear.filter(|_| mapping.is_linear() && canvas.has_depth()) {
            return paint(&piece.runs, &mapping, &brush, canvas);
        }
        paint_spans(&piece.runs, &mut mapping, &brush, loops.span, canvas);
    });
}

#[inline(never)]
fn paint_spans<F: Format>(
    runs: &Runs,
    mapping: &mut Mapping,
    brush: &Brush<'_>,
    paint: PaintSpan<F>,
    canvas: &mut Canvas<'_, F>,
) {
    canvas.spans_with(None, runs, |mut span| {
        if span.cells.len() > mapping.batch() {
            rarely();
            paint_batches(&mut span, mapping, brush, paint);
        }
        mapping.cut(span.index, span.row, span.cells.len());
        paint(&mut span, mapping, brush);
    });
}

/// Paints a long span until one batch is left of it.
#[inline(never)]
fn paint_batches<F: Format>(span: &mut Span<'_, F>, mapping: &mut Mapping, brush: &Brush<'_>, paint: PaintSpan<F>) {
    while span.cells.len() > mapping.batch() {
        mapping.cut(span.index, span.row, mapping.batch() + 1);
        paint(&mut span.take(mapping.batch()), mapping, brush);
    }
}

struct Brush<'a> {
    sampler: Sampler,
    /// Empty unless `colors` is a palette.
    indices: &'a [u8],
    colors: &'a [u16],
    hole: u32,
    /// The shade times 2^22.
    light: Gradient,
    opacity: u8,
    see_through: bool,
}

impl Brush<'_> {
    /// `None` at a hole.
    #[inline(always)]
    fn texel(&self, place: Place, is_indexed: bool) -> Option<u16> {
        let mut index = self.sampler.index(place);
        if is_indexed {
            index = usize::from(*self.indices.get(index)?);
        }
        self.colors.get(index).copied().filter(|&texel| u32::from(texel) != self.hole)
    }

    /// The light at the first pixel of a run and its step, held in range where a thin face's rounding would leave it.
    #[inline(always)]
    fn light<F: Format>(&self, run: &Span<'_, F>) -> [u32; 2] {
        let (first, step) = (self.light.at(run.index, run.row), self.light.per_x);
        let last = first.wrapping_add(step.wrapping_mul(run.cells.len() as i32 - 1));
        if (first | last) >> 30 == 0 { [first as u32, step as u32] } else { [first.clamp(0, (1 << 30) - 1) as u32, 0] }
    }
}

/// RGB565 texels as they are, where there is no depth.
fn copy<F: Format>(span: &mut Span<'_, F>, mapping: &Mapping, brush: &Brush<'_>) {
    let (mut rest, mut x, y, sampler, texels) =
        ((&mut *span.cells, mapping.stretches(), mapping.stride), span.x, span.y, brush.sampler, brush.colors);
    // There are a power of two of them, so this mask only saves a bounds check.
    let Some(last) = texels.len().checked_sub(1) else { return };
    black_box(&mut rest);
    while let Some(&(mut stretch)) = rest.1.split_off_first() {
        let mut put = |cell: &mut F::Cell| {
            F::put(cell, F::texel_ink(texels[sampler.index(stretch.advance()) & last]), x, y);
            x += 1;
        };
        let (fours, odd) = split(&mut rest.0, rest.2).as_chunks_mut::<4>();
        for four in fours {
            four.iter_mut().for_each(&mut put);
            keep_loop_rolled();
        }
        // Only the last stretch is not a multiple of four long.
        if rest.0.is_empty() {
            return odd.iter_mut().for_each(|cell| {
                put(cell);
                keep_loop_rolled();
            });
        }
    }
}

fn cover_span<F: Format, const INDEXED: bool, const LIT: bool>(
    span: &mut Span<'_, F>,
    mapping: &Mapping,
    brush: &Brush<'_>,
) {
    for stretch in mapping.stretches() {
        cover::<F, INDEXED, LIT>(span.take(mapping.stride), *stretch, brush);
        if span.cells.is_empty() {
            return;
        }
    }
}

fn cover_linear<F: Format, const INDEXED: bool, const LIT: bool>(
    runs: &Runs,
    mapping: &Mapping,
    brush: &Brush<'_>,
    canvas: &mut Canvas<'_, F>,
) {
    canvas.spans::<true>(runs, |span| {
        let stretch = mapping.linear_stretch(span.index, span.row);
        cover::<F, INDEXED, LIT>(span, stretch, brush);
    });
}

#[inline(always)]
fn cover<F: Format, const INDEXED: bool, const LIT: bool>(run: Span<'_, F>, stretch: Stretch, brush: &Brush<'_>) {
    let [light, light_step] = if LIT { brush.light(&run) } else { [0; 2] };
    let advance = |(place, light): (Place, u32)| (place.plus(stretch.step), light.wrapping_add(light_step));
    run.paint((stretch.first, light), advance, |fragment, (place, light)| {
        if let Some(texel) = brush.texel(place, INDEXED) {
            fragment.cover(if LIT { F::shaded_texel_ink(texel, (light >> 22) as u8) } else { F::texel_ink(texel) });
        }
    });
}

fn blend<F: Format>(span: &mut Span<'_, F>, mapping: &Mapping, brush: &Brush<'_>) {
    for stretch in mapping.stretches() {
        let run = span.take(mapping.stride);
        let [light, light_step] = brush.light(&run);
        let advance = |(place, light): (Place, u32)| (place.plus(stretch.step), light.wrapping_add(light_step));
        run.paint_compactly((stretch.first, light), advance, |fragment, (place, light)| {
            let Some(texel) = brush.texel(place, !brush.indices.is_empty()) else { return };
            let color = Color::from_565(texel).shaded((light >> 22) as u8);
            if brush.opacity == 255 {
                fragment.cover(F::ink(color))
            } else {
                fragment.blend(color, brush.opacity, brush.see_through)
            }
        });
        if span.cells.is_empty() {
            return;
        }
    }
}
