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
    fn at(&self, index: usize, row: usize, scale: i32, up: u32) -> i32 {
        let mut offset =
            (self.over_w.at(index, row).wrapping_shl(up) >> 14).wrapping_mul(scale).wrapping_shr(self.down) - INSET;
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
    pub(super) fn new(object: &Prepared<'_>, piece: &Piece<'_>) -> Self {
        let (mesh, projection, indices) = (object.mesh, &object.setup.projection, piece.indices(object));
        let (mut uvs, mut inverses) = ([Uv::default(); 3], [Reciprocal::default(); 3]);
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

        // A run of n pixels strays by n² / 4 times the relative change in w with each.
        let least = inverse_ws[0].min(inverse_ws[1]).min(inverse_ws[2]);
        let room = headroom(inverse_w.per_x.unsigned_abs()) - headroom(least as u32);
        Self { inverse_w, axes, stride: 1 << ((room + 1) >> 1).clamp(2, 5) }
    }

    #[inline(always)]
    fn at(&self, index: usize, row: usize) -> [i32; 2] {
        let inverse_w = self.inverse_w.at(index, row);
        if inverse_w < LEAST_DIVISOR {
            return self.at_far(index, row);
        }
        let scale = (inverse(inverse_w) >> 14) as i32;
        [self.axes[0].at(index, row, scale, 0), self.axes[1].at(index, row, scale, 0)]
    }

    #[cold]
    #[inline(never)]
    fn at_far(&self, index: usize, row: usize) -> [i32; 2] {
        let inverse_w = self.inverse_w.at(index, row).max(1);
        let up = headroom(inverse_w as u32) as u32 - 2;
        let scale = (inverse(inverse_w << up) >> 14) as i32;
        [self.axes[0].at(index, row, scale, up), self.axes[1].at(index, row, scale, up)]
    }

    /// Cuts `length` pixels from a place in the window into runs. Gives each one's length, and its first place and the step to
    /// the next as a [`Sampler`] takes them.
    #[inline(always)]
    pub(super) fn runs(&self, mut index: usize, row: usize, mut length: usize, mut visit: impl FnMut(usize, u32, u32)) {
        let packed = |u: i32, v: i32| (v << 16).wrapping_add(u) as u32;
        let (mut start, mut steps) = (None::<[i32; 2]>, 0);
        loop {
            let end = self.at(index, row);
            if let Some([u, v]) = start {
                let per_pixel = small_inverse(steps as i32) >> 4;
                let step = |from: i32, to: i32| (to - from).wrapping_mul(per_pixel) >> 16;
                let step = packed(step(u, end[0]), step(v, end[1]));
                // The last run ends on the last pixel; any other, on the first of the next run.
                visit(steps + usize::from(length <= 1), packed(u, v), step);
                if length <= 1 {
                    return;
                }
            }
            steps = self.stride.min(length.saturating_sub(1));
            (start, index, length) = (Some(end), index + steps, length - steps);
            keep_loop_rolled();
        }
    }
}

/// Finds the texel at a place that has v in its upper half and u in its lower.
#[derive(Clone, Copy)]
pub(super) struct Sampler {
    /// The bits that are whole texels.
    mask: u32,
    /// Moves a copy of the column's bits up against the row's.
    gather: u32,
    shift: u32,
}

impl Sampler {
    pub(super) fn new(texture: &Texture<'_>) -> Self {
        let (width, height) = (u32::from(texture.width_bits), u32::from(texture.height_bits));
        let mask = !(u32::MAX >> height) | 0xFFFF & !(0xFFFF >> width);
        Self { mask, gather: 1 + (0x1_0000 >> height), shift: (32 - width - height) & 31 }
    }

    #[inline(always)]
    pub(super) fn index(self, place: u32) -> usize {
        (place & self.mask).wrapping_mul(self.gather).wrapping_shr(self.shift) as usize
    }
}
