//! Where in a texture each pixel of a face is. Perspective is exact every few pixels, and linear in between.

use super::sampler::{Place, Stretch};
use crate::{
    Uv,
    hint::{all_three, both, keep_loop_rolled, rolled, rolled_mut},
    math::{
        int::headroom,
        reciprocal::{LEAST_DIVISOR, Reciprocal, inverse, small_inverse},
        rows::portion,
    },
    pipeline::{Prepared, pieces::Piece},
    raster::{Basis, Gradient, SUBPIXELS, extent_of},
};
use core::{hint::cold_path, mem::replace};

/// Sampling stays this far inside a face's own part of the texture, so that rounding cannot reach its neighbour's.
const INSET: i32 = 32;

/// One texture coordinate across a piece. It counts 2^16 to the whole texture.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Axis {
    /// If the mapping is linear, the coordinate times 2^16. If not, its offset from `first`, over w.
    gradient: Gradient,
    /// The gradient at index 0 of the row that is being followed.
    in_row: i32,
    /// What is shifted out of the gradient times w, to leave the offset.
    spare_bits: u32,
    /// How far the last value that is sampled is beyond the first, and that first.
    range: u32,
    first: i32,
    /// At each corner, while it is being set up.
    corners: [i32; 3],
}

impl Axis {
    /// An offset from `first`, kept in range, given it over w and `2^44 / inverse_w`.
    #[inline(always)]
    fn offset(&self, over_w: i32, scale: i32) -> i32 {
        let offset = (over_w >> 14).wrapping_mul(scale).wrapping_shr(self.spare_bits);
        if offset as u32 > self.range {
            cold_path();
            keep_loop_rolled();
            return self.range as i32 & !(offset >> 31);
        }
        offset
    }
}

#[derive(Default)]
#[repr(C)]
pub(super) struct Mapping {
    inverse_w: Gradient,
    inverse_w_in_row: i32,
    axes: [Axis; 2],
    /// The place that offsets count from.
    first: Place,
    /// The pixels in each stretch but a row's last. A multiple of four.
    stride: usize,
    /// Whether no row is longer than that.
    pub is_narrow: bool,
}

/// What is left of a row.
pub(super) struct Trail {
    /// The index of its first pixel, and the offsets there.
    index: usize,
    offsets: [i32; 2],
    pub length: usize,
}

impl Mapping {
    /// More than any row has.
    const WHOLE_ROW: usize = 0x1_0000;
    /// Where there is perspective.
    const LONGEST_STRIDE: usize = 60;

    #[inline(never)]
    pub(super) fn set(&mut self, object: &Prepared<'_>, piece: &Piece, basis: &Basis) {
        let (mesh, indices) = (object.mesh, piece.indices(object));
        let at_position = |index: u16| *mesh.uvs.get(usize::from(index)).unwrap_or(&Uv([0; 2]));
        let uvs = mesh.corner_uvs.get(piece.face).copied().unwrap_or_else(|| all_three(indices, at_position));
        self.axes[0].corners = all_three(uvs, |Uv([u, _])| i32::from(u) << 6);
        self.axes[1].corners = all_three(uvs, |Uv([_, v])| i32::from(v) << 6);
        let mut ws = all_three([0, 1, 2], |corner| w_at(object, piece, corner, indices[corner]));
        for axis in rolled_mut(&mut self.axes) {
            // Blending a whole face changes nothing, but would copy the corners.
            if piece.fan.is_cut() {
                axis.corners = piece.fan.blend(axis.corners);
            }
            let extent = extent_of(axis.corners[0], axis.corners[1], axis.corners[2]);
            let inset = INSET.min(extent.length() >> 1);
            (axis.first, axis.range) = (extent.least + inset, (extent.length() - 2 * inset) as u32);
            keep_loop_rolled();
        }
        let (size, w, range) = (basis.size(), extent_of(ws[0], ws[1], ws[2]), self.axes[0].range | self.axes[1].range);
        // Taken as linear, a face strays by a quarter of its size times the relative change in w.
        if size <= 32 * SUBPIXELS && (w.length() >> 10) * size <= (w.least >> 10) * SUBPIXELS && range >> 16 == 0 {
            return self.set_linear(basis);
        }
        self.set_inverse_w(basis, &mut ws, w.least);
        for axis in rolled_mut(&mut self.axes) {
            let down = (17 - headroom(axis.range + 2 * INSET as u32)).max(0);
            axis.spare_bits = 15 - down as u32;
            let over_w = |corner: usize| portion(ws[corner], (axis.corners[corner] - axis.first) >> down);
            axis.gradient = basis.fine_gradient(all_three([0, 1, 2], over_w));
            keep_loop_rolled();
        }
        self.first = Place::new([self.axes[0].first, self.axes[1].first]);
    }

    /// For a face too small for perspective to show.
    #[inline(always)]
    fn set_linear(&mut self, basis: &Basis) {
        for axis in rolled_mut(&mut self.axes) {
            let last = axis.first + axis.range as i32;
            axis.gradient = basis.shared_gradient(all_three(axis.corners, |value| value.min(last).max(axis.first)));
            keep_loop_rolled();
        }
        (self.stride, self.is_narrow) = (Self::WHOLE_ROW, true);
    }

    /// Turns w at each corner into its inverse, scaled so that the largest is under 2^30, and picks a stride to suit.
    #[inline(always)]
    fn set_inverse_w(&mut self, basis: &Basis, ws: &mut [i32; 3], least_w: i32) {
        let (most_zeros, mut least) = (headroom(least_w as u32) as u32, i32::MAX);
        for w in rolled_mut(ws) {
            let inverse = Reciprocal::of(*w as u32);
            *w = (inverse.mantissa * 16_000).wrapping_shr(most_zeros.wrapping_sub(inverse.zeros));
            least = least.min(*w);
            keep_loop_rolled();
        }
        self.inverse_w = basis.fine_gradient(*ws);

        // A stretch of n pixels strays by n² / 4 times the relative change in w with each. This allows 5/8 of a pixel.
        let (change, allowed) = ((self.inverse_w.per_x.unsigned_abs() >> 12) as usize, 5 * (least >> 13) as usize);
        let mut stride = 0;
        for more in rolled(&[32u8, 16, 8, 4]).iter().map(|&more| usize::from(more)) {
            if (stride + more) * (stride + more) * change <= allowed {
                stride += more;
            }
            keep_loop_rolled();
        }
        self.stride = stride.max(4);
        self.is_narrow = basis.columns() < self.stride as i32 * SUBPIXELS - 1;
    }

    #[inline(always)]
    fn is_linear(&self) -> bool {
        self.stride > Self::LONGEST_STRIDE
    }

    /// For some pixels of a row, from one in the window, if the piece is narrow.
    #[inline(always)]
    pub(super) fn only_stretch(&mut self, index: usize, row: usize, length: usize) -> Stretch {
        if !self.is_linear() {
            return self.first_stretch(index, row, length);
        }
        self.linear_from(index, both([0, 1], |axis| self.axes[axis].gradient.at(0, row)))
    }

    #[inline(never)]
    fn first_stretch(&mut self, index: usize, row: usize, length: usize) -> Stretch {
        let mut trail = self.start(index, row, length);
        self.next_stretch(&mut trail).0
    }

    #[inline(always)]
    fn linear_from(&self, index: usize, in_row: [i32; 2]) -> Stretch {
        let per_x = both([0, 1], |axis| self.axes[axis].gradient.per_x);
        let [u, v] = both([0, 1], |axis| in_row[axis].wrapping_add(per_x[axis].wrapping_mul(index as i32)));
        Stretch {
            first: Place::new([(u as u32 >> 16) as i32, v >> 16]),
            step: Place::new(both(per_x, |step| step >> 16)),
        }
    }

    /// Starts on some pixels of a row, from one in the window.
    #[inline(always)]
    pub(super) fn start(&mut self, index: usize, row: usize, length: usize) -> Trail {
        self.inverse_w_in_row = self.inverse_w.at(0, row);
        for axis in &mut self.axes {
            axis.in_row = axis.gradient.at(0, row);
        }
        Trail { index, length, offsets: if self.is_linear() { [0; 2] } else { self.offsets_at(index).into() } }
    }

    /// Takes a stretch off a trail, and gives its length too. A row's last is aimed at its last pixel; any other, at
    /// the first pixel of the next.
    #[inline(always)]
    pub(super) fn next_stretch(&self, trail: &mut Trail) -> (Stretch, usize) {
        if self.is_linear() {
            cold_path();
            let stretch = self.linear_from(trail.index, both([0, 1], |axis| self.axes[axis].in_row));
            return (stretch, replace(&mut trail.length, 0));
        }
        let (mut length, mut steps) = (self.stride, self.stride);
        if trail.length <= length {
            (length, steps) = (trail.length, trail.length - 1);
        }
        (trail.index, trail.length) = (trail.index + steps, trail.length - length);
        let after: [i32; 2] = self.offsets_at(trail.index).into();
        let (before, per_pixel) = (replace(&mut trail.offsets, after), small_inverse(steps as i32) >> 4);
        let step = both([0, 1], |axis| (after[axis] - before[axis]).wrapping_mul(per_pixel).wrapping_add(0x8000) >> 16);
        (Stretch { step: Place::new(step), first: self.first.plus(Place::new(before)) }, length)
    }

    /// At a pixel of the row that is being followed.
    #[inline(never)]
    fn offsets_at(&self, index: usize) -> (i32, i32) {
        let value = |in_row: i32, gradient: &Gradient| in_row.wrapping_add(gradient.per_x.wrapping_mul(index as i32));
        let mut inverse_w = value(self.inverse_w_in_row, &self.inverse_w);
        let mut over_w = both([0, 1], |axis| value(self.axes[axis].in_row, &self.axes[axis].gradient));
        if inverse_w < LEAST_DIVISOR {
            cold_path();
            inverse_w = inverse_w.max(1);
            while inverse_w < 4 * LEAST_DIVISOR {
                (over_w, inverse_w) = (both(over_w, |value| value << 1), inverse_w << 1);
                keep_loop_rolled();
            }
        }
        let scale = (inverse(inverse_w) >> 14) as i32;
        (self.axes[0].offset(over_w[0], scale), self.axes[1].offset(over_w[1], scale))
    }
}

/// At one of a piece's corners, given the position at that corner of the whole face.
#[inline(never)]
fn w_at(object: &Prepared<'_>, piece: &Piece, corner: usize, index: u16) -> i32 {
    let projection = &object.setup.projection;
    projection.w(match piece.fan.cut(corner) {
        Some(cut) => cut.point[2],
        None => object.position(index).map_or(0, |position| projection.distance(position)),
    })
}
