//! Faces with an image on them.

use super::{
    flat,
    mapping::{Mapping, Sampler},
    surface,
};
use crate::{
    Color, Texture,
    hint::keep_loop_rolled,
    mesh::Texels,
    pipeline::{Prepared, pieces::paint_pieces},
    pixel::Format,
    raster::{Canvas, Gradient, Span},
};

pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (mesh, look) = (object.mesh, object.look);
    let Some(texture) = mesh.texture.as_ref().filter(|_| mesh.is_textured()) else {
        return flat::draw(object, canvas);
    };
    let sampler = Sampler::new(texture);
    let is_plain = !look.lit && texture.transparent.is_none() && look.opacity == 255 && !canvas.has_depth();
    paint_pieces(object, canvas, |piece, canvas| {
        let mapping = Mapping::new(object, piece);
        if let (Texels::Rgb565(texels), true) = (texture.texels, is_plain) {
            return canvas.any_spans(&piece.runs, &mut |span| copy(span, &mapping, sampler, texels));
        }
        let mut light = Gradient { origin: 255 << 22, per_x: 0, per_row: 0 };
        if look.lit {
            let shades = piece.blend(surface::corner_shades(object, piece));
            light.origin = (2 * shades[0] + 1) << 21;
            if shades != [shades[0]; 3] {
                light = piece.basis.fine_gradient(shades.map(|shade| (2 * shade + 1) << 21));
            }
        }
        let brush = Brush { texture, sampler, light, opacity: look.opacity, see_through: canvas.see_through };
        canvas.any_spans(&piece.runs, &mut |mut span| {
            mapping.runs(span.index, span.row, span.cells.len(), |length, place, step| {
                brush.paint(span.take(length), place, step)
            });
        });
    });
}

/// Texels as they are, where there is no depth.
#[inline(always)]
fn copy<F: Format>(
    Span { mut cells, index, row, mut x, y, .. }: Span<'_, F>,
    mapping: &Mapping,
    sampler: Sampler,
    texels: &[u16],
) {
    #[inline(never)]
    fn copy_run<F: Format>(
        cells: &mut [F::Cell],
        mut place: u32,
        step: u32,
        (sampler, texels): &(Sampler, &[u16]),
        [x, y]: [i32; 2],
    ) {
        for (cell, x) in cells.iter_mut().zip(x..) {
            let Some(&texel) = texels.get(sampler.index(place)) else { return };
            F::put(cell, F::texel_ink(texel), x, y);
            place = place.wrapping_add(step);
            keep_loop_rolled();
        }
    }
    mapping.runs(index, row, cells.len(), |length, place, step| {
        copy_run::<F>(cells.split_off_mut(..length).unwrap_or_default(), place, step, &(sampler, texels), [x, y]);
        x += length as i32;
    });
}

struct Brush<'a> {
    texture: &'a Texture<'a>,
    sampler: Sampler,
    /// The shade times 2^22.
    light: Gradient,
    opacity: u8,
    see_through: bool,
}

impl Brush<'_> {
    #[inline(never)]
    fn paint<F: Format>(&self, run: Span<'_, F>, place: u32, step: u32) {
        let (sampler, texels, opacity) = (self.sampler, self.texture.texels, self.opacity);
        let hole = self.texture.transparent.map_or(u32::MAX, u32::from);
        let start = (place, self.light.at(run.index, run.row));
        let advance = |(place, light): (u32, i32)| (place.wrapping_add(step), light.wrapping_add(self.light.per_x));
        run.paint_compactly(start, advance, |fragment, (place, light)| {
            let texel = match texels {
                Texels::Rgb565(texels) => texels.get(sampler.index(place)),
                Texels::Indexed { indices, palette } => {
                    indices.get(sampler.index(place)).and_then(|&at| palette.get(usize::from(at)))
                }
            };
            let shade = if light >> 30 == 0 { (light >> 22) as u8 } else { !(light >> 31) as u8 };
            match texel.copied().filter(|&texel| u32::from(texel) != hole) {
                Some(texel) if opacity == 255 => fragment.cover(F::shaded_texel_ink(texel, shade)),
                Some(texel) => fragment.blend(Color::from_565(texel).shaded(shade), opacity, self.see_through),
                None => {}
            }
        });
    }
}
