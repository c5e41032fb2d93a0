//! Where in a texture each pixel of a face is. Perspective is exact every few pixels, and linear in between.

use crate::{
    Texture, Uv,
    hint::{keep_loop_rolled, rarely},
    math::{
        int::{headroom, mul_q15, shift},
        reciprocal::{LEAST_DIVISOR, Reciprocal, inverse, small_inverse},
    },
    pipeline::{Prepared, pieces::Piece},
    raster::{Basis, Extent, Gradient, SUBPIXELS},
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

pub(super) enum Mapping {
    Linear(Linear),
    Perspective(Perspective),
}

impl Mapping {
    /// No run has more pixels.
    pub(super) const LONGEST_RUN: usize = 34;

    #[inline(never)]
    pub(super) fn new(object: &Prepared<'_>, piece: &Piece) -> Self {
        let (mesh, projection, indices) = (object.mesh, &object.setup.projection, piece.indices(object));
        let (mut places, mut ws) = ([[0; 3]; 2], [0; 3]);
        for corner in 0..3 {
            let at_corner = mesh.corner_uvs.get(piece.face).map(|uvs| &uvs[corner]);
            if let Some(Uv([u, v])) = at_corner.or_else(|| mesh.uvs.get(usize::from(indices[corner]))) {
                (places[0][corner], places[1][corner]) = (i32::from(*u) << 6, i32::from(*v) << 6);
            }
            ws[corner] = projection.w(match piece.fan.cut(corner) {
                Some(cut) => cut.point[2],
                None => object.position(indices[corner]).map_or(0, |position| projection.distance(position)),
            });
            keep_loop_rolled();
        }
        let (size, w) = (piece.basis.size(), Extent::of(ws[0], ws[1], ws[2]));
        // Taken as linear, a face strays by a quarter of its size times the relative change in w.
        let mut is_linear = size <= 32 * SUBPIXELS && (w.length() >> 10) * size <= (w.least >> 10) * SUBPIXELS;
        let mut linear = [Gradient::default(); 2];
        for (places, gradient) in places.iter_mut().zip(&mut linear) {
            *places = piece.fan.blend(*places);
            let extent = Extent::of(places[0], places[1], places[2]);
            is_linear &= extent.length() <= 0x1_0000;
            if is_linear {
                // Each step is rounded down, by up to one place.
                let inset = INSET.min(extent.length() / 2);
                let offset = |place: i32| (place - extent.least).min(extent.length() - inset).max(inset);
                *gradient = piece.basis.shared_gradient([offset(places[0]), offset(places[1]), offset(places[2])]);
                gradient.origin = gradient.origin.wrapping_add(extent.least << 16);
            }
            keep_loop_rolled();
        }
        if is_linear {
            Self::Linear(Linear(linear))
        } else {
            Self::Perspective(Perspective::new(&piece.basis, &places, &ws))
        }
    }

    /// Cuts `length` pixels from a place in the window into runs. Gives each one's length, and its first place and the
    /// step to the next as a [`Sampler`] takes them.
    #[inline(always)]
    pub(super) fn runs(&self, index: usize, row: usize, length: usize, mut visit: impl FnMut(usize, u32, u32)) {
        match self {
            Self::Linear(linear) => visit(length, linear.place(index, row), linear.step()),
            Self::Perspective(perspective) => perspective.runs(index, row, length, visit),
        }
    }
}

#[inline(always)]
fn packed(u: i32, v: i32) -> u32 {
    (v << 16).wrapping_add(u) as u32
}

/// For a face too small for perspective to show: u and v, as places times 2^16.
pub(super) struct Linear([Gradient; 2]);

impl Linear {
    #[inline(always)]
    pub(super) fn place(&self, index: usize, row: usize) -> u32 {
        packed((self.0[0].at(index, row) as u32 >> 16) as i32, self.0[1].at(index, row) >> 16)
    }

    #[inline(always)]
    pub(super) fn step(&self) -> u32 {
        packed(self.0[0].per_x >> 16, self.0[1].per_x >> 16)
    }
}

pub(super) struct Perspective {
    inverse_w: Gradient,
    axes: [Axis; 2],
    /// Exact places are this many pixels apart, up to 32.
    stride: usize,
}

impl Perspective {
    /// From u, v and w at each corner.
    #[inline(never)]
    fn new(basis: &Basis, places: &[[i32; 3]; 2], ws: &[i32; 3]) -> Self {
        let mut inverses = [Reciprocal::default(); 3];
        for (inverse, &w) in inverses.iter_mut().zip(ws) {
            *inverse = Reciprocal::of(w as u32);
            keep_loop_rolled();
        }
        // The largest is just under 2^30.
        let most_zeros = inverses[0].zeros.max(inverses[1].zeros).max(inverses[2].zeros);
        let inverse_ws = inverses.map(|inverse| (inverse.mantissa * 16_000).wrapping_shr(most_zeros - inverse.zeros));
        let inverse_w = basis.fine_gradient(inverse_ws);

        let mut axes: [Axis; 2] = Default::default();
        for (axis, places) in axes.iter_mut().zip(places) {
            let Extent { least, most } = Extent::of(places[0], places[1], places[2]);
            let (up, mut over_w) = ((headroom((most - least) as u32) - 17).min(14), [0; 3]);
            for corner in 0..3 {
                over_w[corner] = mul_q15(inverse_ws[corner], shift(places[corner] - least, up));
                keep_loop_rolled();
            }
            let range = (most - least - 2 * INSET).max(0) as u32;
            *axis = Axis {
                over_w: basis.fine_gradient(over_w),
                first: least + INSET.min((most - least) / 2),
                range,
                down: (15 + up) as u32,
            };
        }

        // A run of n pixels strays by n² / 4 times the relative change in w with each. This allows 5/8 of a pixel.
        let least = inverse_ws[0].min(inverse_ws[1]).min(inverse_ws[2]);
        let (change, allowed) = ((inverse_w.per_x.unsigned_abs() >> 10) as usize, 5 * (least >> 11) as usize);
        let mut stride = 4;
        for more in [16, 8, 4, 2] {
            if stride + more <= 32 && (stride + more) * (stride + more) * change <= allowed {
                stride += more;
            }
            keep_loop_rolled();
        }
        Self { inverse_w, axes, stride }
    }

    #[inline(always)]
    fn at(&self, index: usize, row: usize) -> (i32, i32) {
        let inverse_w = self.inverse_w.at(index, row);
        if inverse_w < LEAST_DIVISOR {
            return self.at_far(index, row);
        }
        let scale = (inverse(inverse_w) >> 14) as i32;
        (self.axes[0].at(index, row, scale, 0), self.axes[1].at(index, row, scale, 0))
    }

    #[cold]
    #[inline(never)]
    fn at_far(&self, index: usize, row: usize) -> (i32, i32) {
        let inverse_w = self.inverse_w.at(index, row).max(1);
        let up = headroom(inverse_w as u32) as u32 - 2;
        let scale = (inverse(inverse_w << up) >> 14) as i32;
        (self.axes[0].at(index, row, scale, up), self.axes[1].at(index, row, scale, up))
    }

    #[inline(always)]
    fn runs(&self, mut index: usize, row: usize, length: usize, mut visit: impl FnMut(usize, u32, u32)) {
        let (mut start, last) = (self.at(index, row), index + length.saturating_sub(1));
        loop {
            let steps = self.stride.min(last - index);
            index += steps;
            let (end, per_pixel) = (self.at(index, row), small_inverse(steps as i32) >> 4);
            let step = |from: i32, to: i32| (to - from).wrapping_mul(per_pixel) >> 16;
            // The last run ends on the last pixel; any other, on the first of the next run.
            let length = steps + usize::from(index == last);
            visit(length, packed(start.0, start.1), packed(step(start.0, end.0), step(start.1, end.1)));
            if index == last {
                return;
            }
            start = end;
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
