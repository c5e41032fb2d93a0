//! Where in a texture each pixel of a face is. Perspective is exact every few pixels, and linear in between.

use crate::{
    Texture, Uv,
    hint::{keep_loop_rolled, rarely},
    math::{
        int::{headroom, mul_q15, shift},
        reciprocal::{LEAST_DIVISOR, Reciprocal, inverse, small_inverse},
    },
    pipeline::{Prepared, pieces::Piece},
    raster::{Extent, Gradient},
};

/// Sampling stays this far inside a face's own part of the texture, so that rounding cannot reach its neighbour's.
const INSET: i32 = 32;

/// One texture coordinate across a triangle. Places count 2^16 to the whole texture.
#[derive(Default)]
struct Axis {
    /// The offset from the face's least place, over w.
    over_w: Gradient,
    /// The first place that is sampled, and how far the last is beyond it.
    first: i32,
    range: u32,
    down: u32,
}

impl Axis {
    /// `scale` is `2^44 / inverse_w`, and `up` is how far `inverse_w` was shifted for that.
    #[inline(always)]
    fn at(&self, x: i32, y: i32, scale: i32, up: u32) -> i32 {
        let mut offset =
            (self.over_w.at(x, y).wrapping_shl(up) >> 14).wrapping_mul(scale).wrapping_shr(self.down) - INSET;
        if offset as u32 > self.range {
            rarely();
            offset = if offset < 0 { 0 } else { self.range as i32 };
        }
        self.first + offset
    }
}

pub(super) struct Mapping {
    inverse_w: Gradient,
    axes: [Axis; 2],
    /// Exact places are this many pixels apart, up to 32.
    stride: usize,
}

impl Mapping {
    #[inline(never)]
    pub(super) fn new(object: &Prepared<'_>, piece: &Piece<'_>, texture: &Texture<'_>) -> Self {
        let (mesh, projection, indices) = (object.mesh, &object.setup.projection, piece.indices(object));
        let (mut uvs, mut inverses) = ([Uv::default(); 3], [Reciprocal { mantissa: 0, zeros: 0 }; 3]);
        for corner in 0..3 {
            let at_corner = mesh.corner_uvs.get(piece.face).map(|uvs| &uvs[corner]);
            uvs[corner] = at_corner.or(mesh.uvs.get(usize::from(indices[corner]))).copied().unwrap_or_default();
            let distance = match piece.cut {
                Some(cut) => cut[corner].point()[2],
                None => object.position(indices[corner]).map_or(0, |position| projection.clip(position)[2]),
            };
            inverses[corner] = Reciprocal::of(projection.w(distance) as u32);
            keep_loop_rolled();
        }
        // The largest is just under 2^30.
        let most_zeros = inverses[0].zeros.max(inverses[1].zeros).max(inverses[2].zeros);
        let inverse_ws = inverses.map(|inverse| (inverse.mantissa * 16_000).wrapping_shr(most_zeros - inverse.zeros));
        let inverse_w = piece.basis.fine_gradient(inverse_ws);

        let mut axes: [Axis; 2] = Default::default();
        for (at, axis) in axes.iter_mut().enumerate() {
            let places = piece.blend(uvs.map(|uv| i32::from(uv.0[at]) << 6));
            let Extent { least, most } = Extent::of(places[0], places[1], places[2]);
            let (up, mut over_w) = ((headroom((most - least) as u32) - 17).min(14), [0; 3]);
            for corner in 0..3 {
                over_w[corner] = mul_q15(inverse_ws[corner], shift(places[corner] - least, up));
                keep_loop_rolled();
            }
            let range = (most - least - 2 * INSET).max(0) as u32;
            *axis = Axis {
                over_w: piece.basis.fine_gradient(over_w),
                first: least + INSET.min((most - least) / 2),
                range,
                down: (15 + up) as u32,
            };
        }
        // A texture one texel wide has no bits for a column.
        if texture.width_bits == 0 {
            (axes[0].first, axes[0].range) = (0x1000, 0);
        }

        // A run of n pixels strays by n² / 4 times the relative change in w with each.
        let least = inverse_ws[0].min(inverse_ws[1]).min(inverse_ws[2]);
        let room = headroom(inverse_w.per_x.unsigned_abs()) - headroom(least as u32);
        Self { inverse_w, axes, stride: 1 << ((room + 1) >> 1).clamp(2, 5) }
    }

    #[inline(always)]
    fn at(&self, x: i32, y: i32) -> [i32; 2] {
        let inverse_w = self.inverse_w.at(x, y);
        if inverse_w < LEAST_DIVISOR {
            return self.at_far(x, y);
        }
        let scale = (inverse(inverse_w) >> 14) as i32;
        [self.axes[0].at(x, y, scale, 0), self.axes[1].at(x, y, scale, 0)]
    }

    #[cold]
    #[inline(never)]
    fn at_far(&self, x: i32, y: i32) -> [i32; 2] {
        let inverse_w = self.inverse_w.at(x, y).max(1);
        let up = headroom(inverse_w as u32) as u32 - 2;
        let scale = (inverse(inverse_w << up) >> 14) as i32;
        [self.axes[0].at(x, y, scale, up), self.axes[1].at(x, y, scale, up)]
    }

    /// Cuts `length` pixels from (`x`, `y`) into runs. Gives each one's length, and its first place and the step to
    /// the next as a [`Sampler`] takes them.
    #[inline(always)]
    pub(super) fn runs(&self, mut x: i32, y: i32, mut length: usize, mut visit: impl FnMut(usize, u32, u32)) {
        let packed = |u: i32, v: i32| (u << 16).wrapping_add(v) as u32;
        let (mut start, mut steps) = (None::<[i32; 2]>, 0);
        loop {
            let end = self.at(x, y);
            if let Some([u, v]) = start {
                let per_pixel = small_inverse(steps as i32) >> 11;
                let step = packed(((end[0] - u) * per_pixel) >> 9, ((end[1] - v) * per_pixel) >> 9);
                // The last run ends on the last pixel; any other, on the first of the next run.
                visit(steps + usize::from(length <= 1), packed(u, v), step);
                if length <= 1 {
                    return;
                }
            }
            steps = self.stride.min(length.saturating_sub(1));
            (start, x, length) = (Some(end), x + steps as i32, length - steps);
            keep_loop_rolled();
        }
    }
}

/// Finds the texel at a place that has u in its upper half and v in its lower.
#[derive(Clone, Copy)]
pub(super) struct Sampler {
    column_shift: u32,
    row_mask: u32,
    row_shift: u32,
}

impl Sampler {
    pub(super) fn new(texture: &Texture<'_>) -> Self {
        let (width, height) = (u32::from(texture.width_bits), u32::from(texture.height_bits));
        Self { column_shift: 32 - width.max(1), row_mask: 0xFFFF & !(0xFFFF >> height), row_shift: 16 - width - height }
    }

    #[inline(always)]
    pub(super) fn index(self, place: u32) -> usize {
        (place.wrapping_shr(self.column_shift) | (place & self.row_mask).wrapping_shr(self.row_shift)) as usize
    }
}
