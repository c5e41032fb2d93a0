//! Wide lines and round dots: everything within a radius of a segment.

use super::{Bounds, SUBPIXELS, Vertex, center_of, first_center, pixel_of};
use crate::{
    hint::keep_loop_rolled,
    math::{int::direction, reciprocal::ratio},
};

/// A segment with round ends. Lengths are in subpixels.
pub(crate) struct Capsule {
    start: [i32; 2],
    /// From the start to the end, with length 2^14.
    heading: [i32; 2],
    length: i32,
    radius: i32,
    /// How far either side of the radius coverage fades.
    feather: i32,
    depths: [i32; 2],
    pub bounds: Bounds,
}

impl Capsule {
    pub(crate) fn new(a: &Vertex, b: &Vertex, width: i32, antialiased: bool) -> Self {
        let ([x, y], [end_x, end_y]) = (a.spot.xy(), b.spot.xy());
        let [across, down, _] =
            if [x, y] == [end_x, end_y] { [1 << 14, 0, 0] } else { direction([end_x - x, end_y - y, 0]) };
        let (radius, feather) = (width / 2, if antialiased { SUBPIXELS / 2 } else { 0 });
        let reach = radius + feather;
        Self {
            start: [x, y],
            heading: [across, down],
            length: ((end_x - x) * across + (end_y - y) * down + 0x2000) >> 14,
            radius,
            feather,
            depths: [a.depth.into(), b.depth.into()],
            bounds: Bounds {
                left: first_center(x.min(end_x) - reach),
                top: first_center(y.min(end_y) - reach),
                right: first_center(x.max(end_x) + reach + 1),
                bottom: first_center(y.max(end_y) + reach + 1),
            },
        }
    }

    /// Visits each covered pixel in the window once, with its depth, its coordinate along the longer axis and its
    /// coverage from 1 to 255.
    #[inline(always)]
    pub(crate) fn walk(&self, window: &Bounds, mut visit: impl FnMut(i32, i32, u16, i32, u8)) {
        let (bounds, [across, down]) = (self.bounds.within(window), self.heading);
        let reach = self.radius + self.feather;
        let depth_slope = ratio(self.depths[1] - self.depths[0], 2 * self.length.max(1) as u32);
        // A line that is all but level can cover any column of its few rows.
        let slant = (down.abs() >= 64).then(|| {
            (ratio(across * down.signum(), down.unsigned_abs()) >> 8, ratio(reach + 2, down.unsigned_abs()) >> 2)
        });
        for y in bounds.top..bounds.bottom {
            let below = center_of(y) - self.start[1];
            let (mut left, mut right) = (bounds.left, bounds.right);
            if let Some((run, half_width)) = slant {
                let (middle, slack) = (self.start[0] + ((below * run) >> 8), half_width + (below.abs() >> 7));
                (left, right) = (left.max(first_center(middle - slack)), right.min(pixel_of(middle + slack) + 1));
            }
            for x in left..right {
                let beside = center_of(x) - self.start[0];
                let (along, off) = ((beside * across + below * down) >> 14, (below * across - beside * down) >> 10);
                let nearest = along.clamp(0, self.length);
                let coverage = self.coverage(off, (along - nearest) << 4);
                if coverage > 0 {
                    let depth = self.depths[0] + (depth_slope.wrapping_mul(nearest) >> 15);
                    visit(x, y, depth as u16, if down.abs() > across.abs() { y } else { x }, coverage);
                }
                keep_loop_rolled();
            }
        }
    }

    /// For a pixel this far to the side and beyond an end, in 256ths of a pixel.
    #[inline(always)]
    fn coverage(&self, off: i32, beyond: i32) -> u8 {
        let reach = (self.radius + self.feather) << 4;
        if off < -reach || off >= reach || beyond.abs() >= reach {
            return 0;
        }
        let square = (off * off) as u32 + (beyond * beyond) as u32;
        if self.feather == 0 {
            return if square <= (reach * reach) as u32 { 255 } else { 0 };
        }
        let distance = if beyond == 0 { off.abs() } else { square.isqrt() as i32 };
        (reach - distance).clamp(0, 255) as u8
    }
}
