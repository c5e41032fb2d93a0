//! Faces with an image on them. Perspective is exact every few pixels, and linear in between.

use super::{flat, surface};
use crate::{
    Color, Texture, Uv,
    math::{
        int::{headroom, mul_q15, shift},
        reciprocal::Reciprocal,
    },
    mesh::Texels,
    pipeline::{
        Prepared,
        faces::{Piece, for_each_piece},
    },
    pixel::Format,
    raster::{Canvas, Gradient, Span, Triangle},
};

pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let (window, mesh) = (canvas.window, object.mesh);
    match &mesh.texture {
        Some(texture) if !(mesh.uvs.is_empty() && mesh.corner_uvs.is_empty()) => {
            for_each_piece(object, &window, &mut |piece| paint(object, piece, texture, canvas));
        }
        _ => flat::draw(object, canvas),
    }
}

/// One texture coordinate across a triangle. Places count 2^16 to the whole texture.
struct Axis {
    /// The offset from `least`, over w.
    over_w: Gradient,
    least: i32,
    /// The greatest offset that is sampled.
    most: i32,
    down: u32,
}

/// Sampling stays this far inside a face's own part of the texture, so that rounding cannot reach its neighbour's.
const INSET: i32 = 32;

impl Axis {
    fn new(triangle: &Triangle, inverse_area: Reciprocal, [a, b, c]: [i32; 3], inverse_ws: [i32; 3]) -> Self {
        let least = a.min(b).min(c);
        let extent = a.max(b).max(c) - least;
        let up = (headroom(extent as u32) - 17).min(14);
        let over_w = |place: i32, inverse_w: i32| mul_q15(inverse_w, shift(place - least, up));
        let corners = [over_w(a, inverse_ws[0]), over_w(b, inverse_ws[1]), over_w(c, inverse_ws[2])];
        Self {
            over_w: triangle.fine_gradient(inverse_area, corners),
            least,
            most: (extent - INSET).max(0),
            down: (16 + up) as u32,
        }
    }

    #[inline(always)]
    fn at(&self, x: i32, y: i32, inverse_w: i32, w: Reciprocal) -> i32 {
        let scaled = (self.over_w.at(x, y).max(0).min(inverse_w) as u32).wrapping_shl(w.zeros) >> 16;
        self.least + ((scaled.wrapping_mul(w.mantissa as u32) >> self.down) as i32).max(INSET).min(self.most)
    }
}

/// Where in the texture each pixel of a triangle is.
struct Mapping {
    inverse_w: Gradient,
    axes: [Axis; 2],
    /// Exact places are `1 << stride_bits` pixels apart.
    stride_bits: u32,
}

/// 2^9 over each length of a run.
static PER_PIXEL: [u16; 33] = {
    let (mut table, mut length) = ([0; 33], 1);
    while length < 33 {
        table[length] = 512 / length as u16;
        length += 1;
    }
    table
};

impl Mapping {
    #[inline(never)]
    fn new(object: &Prepared<'_>, piece: &Piece<'_>, triangle: &Triangle, inverse_area: Reciprocal) -> Self {
        let (mesh, projection) = (object.mesh, &object.setup.projection);
        let at_position = |index: u16| mesh.uvs.get(usize::from(index)).copied().unwrap_or_default();
        let uvs: [Uv; 3] = mesh.corner_uvs.get(piece.face).copied().unwrap_or_else(|| piece.indices.map(at_position));

        let mut inverses = [Reciprocal { mantissa: 0, zeros: 0 }; 3];
        for (corner, inverse) in inverses.iter_mut().enumerate() {
            let distance = match piece.cut {
                Some(cut) => cut[corner].point()[2],
                None => object.position(piece.indices[corner]).map_or(0, |position| projection.clip(position)[2]),
            };
            *inverse = Reciprocal::of(projection.w(distance) as u32);
            crate::keep_loop_rolled();
        }
        let most_zeros = inverses.iter().fold(0, |most, inverse| most.max(inverse.zeros));
        let inverse_ws = inverses.map(|inverse| inverse.mantissa << 14 >> (most_zeros - inverse.zeros));
        let inverse_w = triangle.fine_gradient(inverse_area, inverse_ws);

        // A run of n pixels strays by n² / 4 times the relative change in w with each.
        let room = headroom(inverse_w.per_x.unsigned_abs())
            - headroom(inverse_ws[0].min(inverse_ws[1]).min(inverse_ws[2]) as u32);
        let axis = |axis: usize| {
            Axis::new(triangle, inverse_area, piece.blend(uvs.map(|uv| i32::from(uv.0[axis]) << 6)), inverse_ws)
        };
        Self { inverse_w, axes: [axis(0), axis(1)], stride_bits: ((room + 1) >> 1).clamp(2, 5) as u32 }
    }

    #[inline(always)]
    fn at(&self, x: i32, y: i32) -> [i32; 2] {
        let inverse_w = self.inverse_w.at(x, y).max(1);
        let w = Reciprocal::of(inverse_w as u32);
        [self.axes[0].at(x, y, inverse_w, w), self.axes[1].at(x, y, inverse_w, w)]
    }

    /// Cuts a span into runs, and gives each with its first place and the step to the next, as [`Sampler`] takes them.
    #[inline(always)]
    fn runs<'a, F: Format>(&self, mut span: Span<'a, F>, mut visit: impl FnMut(Span<'a, F>, u32, u32)) {
        let packed = |[u, v]: [i32; 2]| (u << 16).wrapping_add(v) as u32;
        let (stride, mut start) = (1 << self.stride_bits, self.at(span.x, span.y));
        while !span.cells.is_empty() {
            // The last run ends on the span's last pixel; any other, on the first of the next run.
            let is_last = span.cells.len() <= stride + 1;
            let steps = if is_last { span.cells.len() - 1 } else { stride };
            let end = if steps == 0 { start } else { self.at(span.x + steps as i32, span.y) };
            let per_pixel = i32::from(PER_PIXEL[steps.min(32)]);
            let step = [((end[0] - start[0]) * per_pixel) >> 9, ((end[1] - start[1]) * per_pixel) >> 9];
            visit(span.take(steps + usize::from(is_last)), packed(start), packed(step));
            start = end;
        }
    }
}

/// Finds the texel at a place that has u in its upper half and v in its lower.
#[derive(Clone, Copy)]
struct Sampler {
    column_shift: u32,
    row_mask: u32,
    row_shift: u32,
}

impl Sampler {
    fn new(texture: &Texture<'_>) -> Self {
        let (width, height) = (u32::from(texture.width_bits), u32::from(texture.height_bits));
        Self { column_shift: 31 - width, row_mask: 0xFFFF & !(0xFFFF >> height), row_shift: 16 - width - height }
    }

    #[inline(always)]
    fn index(self, place: u32) -> usize {
        ((place >> 1).wrapping_shr(self.column_shift) | (place & self.row_mask).wrapping_shr(self.row_shift)) as usize
    }
}

fn paint<F: Format>(object: &Prepared<'_>, piece: &Piece<'_>, texture: &Texture<'_>, canvas: &mut Canvas<'_, F>) {
    let Some((triangle, back)) = surface::triangle(object, piece, &canvas.window) else { return };
    let (inverse_area, look) = (triangle.inverse_area(), object.look);
    let (mapping, sampler) = (Mapping::new(object, piece, &triangle, inverse_area), Sampler::new(texture));
    let depth = canvas.has_depth().then(|| surface::depth(object, piece, &triangle, inverse_area));
    let light = look.lit.then(|| {
        let shades = piece.blend(surface::corner_shades(object, piece, back));
        triangle.fine_gradient(inverse_area, shades.map(|shade| (2 * shade + 1) << 21))
    });
    let brush = Brush { texture, sampler, light, opacity: look.opacity, see_through: canvas.see_through };
    canvas.spans(&triangle, depth, |span| brush.paint(&mapping, span));
}

struct Brush<'a> {
    texture: &'a Texture<'a>,
    sampler: Sampler,
    /// The shade times 2^22.
    light: Option<Gradient>,
    opacity: u8,
    see_through: bool,
}

impl Brush<'_> {
    #[inline(never)]
    fn paint<F: Format>(&self, mapping: &Mapping, span: Span<'_, F>) {
        let is_solid = self.texture.transparent.is_none() && self.opacity == 255;
        mapping.runs(span, |run, place, step| match (self.texture.texels, self.light) {
            (Texels::Rgb565(texels), None) if is_solid => copy_run(run, place, step, self.sampler, texels),
            _ => self.shade_run(run, place, step),
        });
    }

    #[inline(never)]
    fn shade_run<F: Format>(&self, run: Span<'_, F>, place: u32, step: u32) {
        let (light, light_step) = self.light.map_or((255 << 22, 0), |light| (light.at(run.x, run.y), light.per_x));
        let (sampler, texels, opacity) = (self.sampler, self.texture.texels, self.opacity);
        let hole = self.texture.transparent.map_or(u32::MAX, u32::from);
        let advance = |(place, light): (u32, i32)| (place.wrapping_add(step), light.wrapping_add(light_step));
        run.paint((place, light), advance, |fragment, (place, light)| {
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

#[inline(never)]
fn copy_run<F: Format>(run: Span<'_, F>, place: u32, step: u32, sampler: Sampler, texels: &[u16]) {
    run.paint(
        place,
        |place| place.wrapping_add(step),
        |fragment, place| {
            if let Some(&texel) = texels.get(sampler.index(place)) {
                fragment.cover(F::texel_ink(texel));
            }
        },
    );
}
