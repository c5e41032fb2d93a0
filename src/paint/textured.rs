//! Faces with an image on them.

use super::{
    blended, flat,
    mapping::Mapping,
    sampler::{Place, Sampler, Stretch},
    surface,
};
use crate::{
    Color, Texture,
    hint::{in_memory, keep_loop_rolled, masked},
    mesh::Texels,
    pipeline::{Prepared, pieces::paint_pieces},
    pixel::Format,
    raster::{Canvas, Gradient, Runs, Span},
    scene::Look,
};

/// Paints one piece, whose mapping is set.
type Paint<F> = fn(&Runs, &mut Mapping, &Brush<'_>, &mut Canvas<'_, F>);

pub(super) fn draw_plain_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return };
    let is_one_texel = texture.width_bits + texture.height_bits == 0;
    let is_copied = texture.transparent.is_none() && !canvas.has_depth() && !is_one_texel;
    draw::<F, false>(object, texture, if is_copied { copy } else { cover_piece::<F, false, false> }, canvas);
}

pub(super) fn draw_plain_lit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return };
    draw::<F, true>(object, texture, cover_piece::<F, false, true>, canvas);
}

pub(super) fn draw_any_unlit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return flat::draw_any(object, canvas) };
    draw::<F, false>(object, texture, cover_piece::<F, true, false>, canvas);
}

pub(super) fn draw_any_lit<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let Some(texture) = object.mesh.usable_texture() else { return flat::draw_any(object, canvas) };
    draw::<F, true>(object, texture, cover_piece::<F, true, true>, canvas);
}

pub(super) fn draw_translucent<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    match object.mesh.usable_texture() {
        Some(texture) => draw::<F, true>(object, texture, blend, canvas),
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
    paint: Paint<F>,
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
        let room = &mut None;
        let basis = piece.slant(room);
        if LIT {
            brush.light = surface::light(object, piece, basis);
        }
        mapping.set(object, piece, basis);
        paint(&piece.runs, &mut mapping, &brush, canvas);
    });
}

/// Paints and splits off so many of a span's pixels.
type PaintStretch<F> = fn(&mut Span<'_, F>, usize, Stretch, &Brush<'_>);

/// Paints the stretches of a piece, whether or not there is depth.
#[inline(never)]
fn for_each_stretch<F: Format>(
    runs: &Runs,
    mapping: &mut Mapping,
    brush: &Brush<'_>,
    canvas: &mut Canvas<'_, F>,
    paint: PaintStretch<F>,
) {
    canvas.spans_with(None, runs, |mut span| {
        let mut trail = mapping.start(span.index, span.row, span.length());
        while trail.length != 0 {
            let (stretch, length) = mapping.next_stretch(&mut trail);
            paint(&mut span, length, stretch, brush);
        }
    });
}

#[derive(Clone, Copy)]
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
}

/// RGB565 texels as they are, where there is no depth.
fn copy<F: Format>(runs: &Runs, mapping: &mut Mapping, brush: &Brush<'_>, canvas: &mut Canvas<'_, F>) {
    let (sampler, texels, last, mapping) =
        (brush.sampler, brush.colors, brush.sampler.last_index(), in_memory(mapping));
    // Never so, but it proves every index below to be in bounds.
    if last >= texels.len() {
        return;
    }
    canvas.spans::<false>(runs, |span @ Span { index, row, mut x, y, .. }| {
        let mut cells = span.into_cells();
        let mut trail = mapping.start(index, row, cells.len());
        loop {
            let (mut stretch, length) = mapping.next_stretch(&mut trail);
            let texel = &mut || masked(texels, last, sampler.index(stretch.advance()));
            let (fours, odd) = split(&mut cells, length).as_chunks_mut::<4>();
            for four in fours {
                let [first, second]: &mut [[F::Cell; 2]; 2] = bytemuck::must_cast_mut(four);
                F::put_texels(first, texel, x, y);
                F::put_texels(second, texel, x + 2, y);
                x += 4;
                keep_loop_rolled();
            }
            // Only the last stretch is not a multiple of four long.
            if cells.is_empty() {
                return odd.iter_mut().for_each(|cell| {
                    F::put(cell, F::texel_ink(texel()), x, y);
                    x += 1;
                    keep_loop_rolled();
                });
            }
        }
    });
}

/// Takes off the first items; all of them, if there are fewer.
#[inline(always)]
fn split<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let whole = core::mem::take(slice);
    let head;
    (head, *slice) = whole.split_at_mut(count.min(whole.len()));
    head
}

fn cover_piece<F: Format, const INDEXED: bool, const LIT: bool>(
    runs: &Runs,
    mapping: &mut Mapping,
    brush: &Brush<'_>,
    canvas: &mut Canvas<'_, F>,
) {
    if !(mapping.is_narrow && canvas.has_depth()) {
        return for_each_stretch(runs, mapping, brush, canvas, cover_stretch::<F, INDEXED, LIT>);
    }
    // A model's small faces would spend longer on stretches than on pixels.
    canvas.spans::<true>(runs, |span| {
        let stretch = mapping.only_stretch(span.index, span.row, span.length());
        cover::<F, INDEXED, LIT>(span, stretch, brush);
    });
}

fn cover_stretch<F: Format, const INDEXED: bool, const LIT: bool>(
    span: &mut Span<'_, F>,
    length: usize,
    stretch: Stretch,
    brush: &Brush<'_>,
) {
    // The loop reads a copy on the stack a little faster.
    cover::<F, INDEXED, LIT>(span.take(length), stretch, &{ *brush });
}

#[inline(always)]
fn cover<F: Format, const INDEXED: bool, const LIT: bool>(run: Span<'_, F>, stretch: Stretch, brush: &Brush<'_>) {
    let [light, light_step] = if LIT { surface::level_along(&brush.light, &run) } else { [0; 2] };
    let advance = |(place, light): (Place, u32)| (place.plus(stretch.step), light.wrapping_add(light_step));
    run.paint((stretch.first, light), advance, |fragment, (place, light)| {
        if let Some(texel) = brush.texel(place, INDEXED) {
            fragment.cover(if LIT { F::shaded_texel_ink(texel, (light >> 24) as u8) } else { F::texel_ink(texel) });
        }
    });
}

fn blend<F: Format>(runs: &Runs, mapping: &mut Mapping, brush: &Brush<'_>, canvas: &mut Canvas<'_, F>) {
    for_each_stretch(runs, mapping, brush, canvas, |span, length, stretch, brush| {
        let run = span.take(length);
        let [light, light_step] = surface::level_along(&brush.light, &run);
        let advance = |(place, light): (Place, u32)| (place.plus(stretch.step), light.wrapping_add(light_step));
        run.paint_compactly((stretch.first, light), advance, |fragment, (place, light)| {
            let Some(texel) = brush.texel(place, !brush.indices.is_empty()) else { return };
            let color = Color::from_565(texel).shaded((light >> 24) as u8);
            if brush.opacity == 255 {
                fragment.cover(F::ink(color))
            } else {
                fragment.blend(color, brush.opacity, brush.see_through)
            }
        });
    });
}
