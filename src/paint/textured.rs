//! Faces with an image on them.

use super::{
    blended, flat,
    mapping::{Linear, Mapping, Sampler},
    surface,
};
use crate::{
    Color, Texture,
    hint::keep_loop_rolled,
    mesh::Texels,
    pipeline::{Prepared, pieces::paint_pieces},
    pixel::Format,
    raster::{Canvas, Gradient, Runs, Span},
    scene::Look,
};

/// Paints the first so many pixels of a span and takes them off it, given their first place in the texture and the
/// step to the next.
type PaintRun<F> = fn(&mut Span<'_, F>, usize, u32, u32, &Brush<'_>);

/// Paints a whole piece on a canvas with depth. A model's small faces would spend longer on runs than on pixels.
type PaintLinear<F> = fn(&Runs, &Linear, &Brush<'_>, &mut Canvas<'_, F>);

/// The loops that suit one kind of texture.
struct Loops<F: Format> {
    run: PaintRun<F>,
    linear: Option<PaintLinear<F>>,
}

impl<F: Format> Loops<F> {
    #[inline(always)]
    fn opaque<const INDEXED: bool, const LIT: bool>() -> Self {
        Self { run: cover_run::<F, INDEXED, LIT>, linear: Some(cover_linear::<F, INDEXED, LIT>) }
    }
}

pub(super) fn draw_plain_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return };
    let is_copied = texture.transparent.is_none() && !canvas.has_depth();
    let loops = if is_copied { Loops { run: copy, linear: None } } else { Loops::opaque::<false, false>() };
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
        Some(texture) => draw::<F, true>(object, texture, &Loops { run: blend, linear: None }, canvas),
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
    paint_pieces(object, canvas, |piece, canvas| {
        if LIT {
            let [a, b, c] = surface::piece_shades(object, surface::has_cached_shades(object), piece);
            brush.light = piece.basis.shared_gradient([a << 6 | 32, b << 6 | 32, c << 6 | 32]);
        }
        let mapping = Mapping::new(object, piece);
        if let (Mapping::Linear(linear), Some(paint), true) = (&mapping, loops.linear, canvas.has_depth()) {
            return paint(&piece.runs, linear, &brush, canvas);
        }
        canvas.any_spans(&piece.runs, &mut |span| {
            mapping.runs(span.index, span.row, span.cells.len(), |length, place, step| {
                (loops.run)(span, length, place, step, &brush)
            });
        });
    });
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
    fn texel(&self, place: u32, is_indexed: bool) -> Option<u16> {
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
fn copy<F: Format>(span: &mut Span<'_, F>, length: usize, mut place: u32, step: u32, brush: &Brush<'_>) {
    let run = span.take(length);
    let (sampler, texels, x, y) = (brush.sampler, brush.colors, run.x, run.y);
    for (cell, x) in run.cells.iter_mut().zip(x..) {
        let Some(&texel) = texels.get(sampler.index(place)) else { return };
        F::put(cell, F::texel_ink(texel), x, y);
        place = place.wrapping_add(step);
        keep_loop_rolled();
    }
}

fn cover_run<F: Format, const INDEXED: bool, const LIT: bool>(
    span: &mut Span<'_, F>,
    length: usize,
    place: u32,
    step: u32,
    brush: &Brush<'_>,
) {
    cover::<F, INDEXED, LIT>(span.take(length), place, step, brush);
}

fn cover_linear<F: Format, const INDEXED: bool, const LIT: bool>(
    runs: &Runs,
    mapping: &Linear,
    brush: &Brush<'_>,
    canvas: &mut Canvas<'_, F>,
) {
    let step = mapping.step();
    canvas.spans::<true>(runs, |span| {
        let place = mapping.place(span.index, span.row);
        cover::<F, INDEXED, LIT>(span, place, step, brush);
    });
}

#[inline(always)]
fn cover<F: Format, const INDEXED: bool, const LIT: bool>(run: Span<'_, F>, place: u32, step: u32, brush: &Brush<'_>) {
    let [light, light_step] = if LIT { brush.light(&run) } else { [0; 2] };
    let advance = |(place, light): (u32, u32)| (place.wrapping_add(step), light.wrapping_add(light_step));
    run.paint((place, light), advance, |fragment, (place, light)| {
        if let Some(texel) = brush.texel(place, INDEXED) {
            fragment.cover(if LIT { F::shaded_texel_ink(texel, (light >> 22) as u8) } else { F::texel_ink(texel) });
        }
    });
}

fn blend<F: Format>(span: &mut Span<'_, F>, length: usize, place: u32, step: u32, brush: &Brush<'_>) {
    let run = span.take(length);
    let [light, light_step] = brush.light(&run);
    let advance = |(place, light): (u32, u32)| (place.wrapping_add(step), light.wrapping_add(light_step));
    run.paint_compactly((place, light), advance, |fragment, (place, light)| {
        let Some(texel) = brush.texel(place, !brush.indices.is_empty()) else { return };
        let color = Color::from_565(texel).shaded((light >> 22) as u8);
        if brush.opacity == 255 {
            fragment.cover(F::ink(color))
        } else {
            fragment.blend(color, brush.opacity, brush.see_through)
        }
    });
}
