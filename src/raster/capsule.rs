//! Wide lines and round dots: everything within a radius of a segment.

use super::{Bounds, Extent, SUBPIXELS, Vertex, center_of, first_center};
use crate::{
    hint::{fence, keep_branch},
    math::{
        int::direction,
        reciprocal::{Reciprocal, ratio},
    },
};
use core::{hint::cold_path, ops::Range};

/// From a capsule's start to a pixel's centre, in pixels times 2^18.
#[derive(Clone, Copy)]
pub(crate) struct Offset {
    along: i32,
    aside: i32,
}

/// The part of a segment with round ends that is in some bounds, taken a row at a time.
#[repr(C)]
pub(crate) struct Capsule {
    /// The present row, and some columns that hold all of its pixels.
    pub y: i32,
    pub columns: Range<i32>,
    /// What each column adds to an offset.
    step: Offset,
    /// At column 0 of the present row.
    in_row: Offset,
    /// As offsets count, its length, and how far from the segment a pixel has any coverage.
    length: i32,
    reach: i32,
    /// Before they are cut to the bounds, the columns run from here for this breadth, in pixels times 2^12.
    left: i32,
    breadth: i32,
    /// What each row adds to `left`.
    run: i32,
    bounds: Bounds,
    depth: i32,
    /// The change in depth with each subpixel of length, times 2^15.
    depth_slope: i32,
}

impl Capsule {
    /// The pixels that one can reach. `reach` is in subpixels.
    #[inline(always)]
    pub(crate) fn bounds(a: &Vertex, b: &Vertex, reach: i32) -> Bounds {
        let pixels = |from: i32, to: i32| {
            let Extent { least, most } = Extent::of(from, to, to);
            (first_center(least - reach), first_center(most + reach + 1))
        };
        let ((left, right), (top, bottom)) = (pixels(a.spot.x(), b.spot.x()), pixels(a.spot.y(), b.spot.y()));
        Bounds { left, top, right, bottom }
    }

    /// It stands before the first row of a part, not empty, of its [bounds](Self::bounds).
    #[inline(never)]
    pub(crate) fn new(a: &Vertex, b: &Vertex, reach: i32, bounds: &Bounds) -> Self {
        let [wide, tall] = a.spot.to(b.spot);
        let [across, down, _] = if [wide, tall] == [0; 2] { [1 << 14, 0, 0] } else { direction([wide, tall, 0]) };
        let length = (wide * across + tall * down + 0x2000) >> 14;
        let (closing, [x, y]) = (i32::from(b.depth) - i32::from(a.depth), a.spot.xy());
        let (beside, below) = (center_of(0) - x, center_of(bounds.top - 1) - y);

        // A line that is all but level can cover any column of its few rows.
        let (mut run, mut slack) = (0, 1 << 18);
        if down.abs() >= 64 {
            [run, slack] = Reciprocal::of(down.unsigned_abs()).times([if down < 0 { -across } else { across }, reach]);
            // `run` is rounded, which shows further from the start.
            let farthest = below.abs() + SUBPIXELS * (bounds.height() as i32 + 1);
            (run, slack) = (run >> 8, (slack >> 2) + (slack >> 13) + (farthest >> 7) + 4);
        }
        Self {
            y: bounds.top - 1,
            columns: 0..0,
            step: Offset { along: SUBPIXELS * across, aside: -SUBPIXELS * down },
            in_row: Offset { along: beside * across + below * down, aside: below * across - beside * down },
            length: length << 14,
            reach: reach << 14,
            left: ((x - slack + SUBPIXELS / 2 - 1) << 8) + below * run,
            breadth: (2 * slack + 1) << 8,
            run: run * SUBPIXELS,
            bounds: *bounds,
            depth: a.depth.into(),
            depth_slope: if closing == 0 { 0 } else { ratio(closing, 2 * length.max(1) as u32) },
        }
    }

    /// Whether it goes further down than across.
    #[inline(always)]
    pub(crate) fn is_steep(&self) -> bool {
        self.step.aside.abs() > self.step.along.abs()
    }

    /// Moves to the next row, if there is one. Its columns may be an empty range.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> bool {
        fence();
        self.y += 1;
        if self.y >= self.bounds.bottom {
            return false;
        }
        self.left += self.run;
        let (mut left, mut right) = (self.left >> 12, (self.left + self.breadth) >> 12);
        if left < self.bounds.left {
            keep_branch();
            left = self.bounds.left;
        }
        if right > self.bounds.right {
            keep_branch();
            right = self.bounds.right;
        }
        self.columns = left..right;
        fence();
        self.in_row = Offset { along: self.in_row.along - self.step.aside, aside: self.in_row.aside + self.step.along };
        true
    }

    /// At a column of the present row. It wraps for one that is not in the bounds.
    #[inline(always)]
    pub(crate) fn offset(&self, column: i32) -> Offset {
        let at = |first: i32, step: i32| first.wrapping_add(column.wrapping_mul(step));
        Offset { along: at(self.in_row.along, self.step.along), aside: at(self.in_row.aside, self.step.aside) }
    }

    /// For the pixel to the right.
    #[inline(always)]
    pub(crate) fn next(&self, Offset { along, aside }: Offset) -> Offset {
        Offset { along: along + self.step.along, aside: aside + self.step.aside }
    }

    /// The columns of the row that have any coverage. They are all together, since it is convex.
    #[inline(always)]
    pub(crate) fn covered_columns(&self) -> Range<i32> {
        let Range { mut start, mut end } = self.columns;
        while start < end && self.coverage(self.offset(start), false) == 0 {
            start += 1;
            fence();
        }
        fence();
        while start + 1 < end && self.coverage(self.offset(end - 1), false) == 0 {
            end -= 1;
            fence();
        }
        start..end
    }

    /// The depth of the segment's point that is nearest to a pixel.
    #[inline(always)]
    pub(crate) fn depth(&self, Offset { mut along, .. }: Offset) -> u16 {
        if along as u32 > self.length as u32 {
            along = self.length & !(along >> 31);
        }
        (self.depth + (self.depth_slope.wrapping_mul(along >> 14) >> 15)) as u16
    }

    /// From 0 for none to 255, or more, for all. If it `is_antialiased`, that fades over the last pixel of its reach.
    #[inline(always)]
    pub(crate) fn coverage(&self, Offset { along, aside }: Offset, is_antialiased: bool) -> u32 {
        // A centre on the edge counts on one side only, so that a level line is exactly as wide as it should be.
        let inside = self.reach - (aside ^ aside >> 31);
        if inside <= 0 {
            return 0;
        }
        let mut room = inside >> 10;
        if along as u32 > self.length as u32 {
            keep_branch();
            let beyond = if along < 0 { -along } else { along - self.length };
            if beyond >= self.reach {
                return 0;
            }
            let square = |length: i32| (length >> 10).pow(2) as u32;
            let distance = square(aside) + square(beyond);
            if distance > square(self.reach) {
                return 0;
            } else if is_antialiased {
                cold_path();
                room = room_inside(self.reach >> 10, distance);
            }
        }
        if is_antialiased { room as u32 } else { 255 }
    }
}

/// `reach - square.isqrt()`, up to 255, for a reach of 255 or more. Finding only those eight bits needs no division.
#[inline(never)]
fn room_inside(reach: i32, square: u32) -> i32 {
    let mut outside = reach + 1;
    for bit in [128, 64, 32, 16, 8, 4, 2, 1] {
        if (outside - bit).pow(2) as u32 > square {
            keep_branch();
            outside -= bit;
        }
    }
    reach + 1 - outside
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Spot;

    #[test]
    fn the_columns_of_a_row_hold_all_its_pixels() {
        let screen = Bounds { left: 0, top: 0, right: 1024, bottom: 1024 };
        for seed in 1..1500u32 {
            let random = |prime: u32, limit: i32| (seed.wrapping_mul(prime) >> 8) as i32 % limit;
            let place = |prime: u32| random(prime, 24_000) - 4000;
            let (start, end) = (Spot::new(place(2_654_435_761), place(2_246_822_519)), place(3_266_489_917));
            // Many are all but level.
            let end = Spot::new(end, start.y() + ((place(668_265_263) - start.y()) >> (seed % 9)));
            let ([a, b], reach) =
                ([start, end].map(|spot| Vertex::new(spot, 0)), 8 + (random(374_761_393, 2040) >> (seed % 8)));
            let bounds = Capsule::bounds(&a, &b, reach).within(&screen);
            if bounds.is_empty() {
                continue;
            }
            let mut capsule = Capsule::new(&a, &b, reach, &bounds);
            while capsule.advance() {
                let Range { start, end } = capsule.columns;
                for x in [start - 1, end].map(|x| x.clamp(bounds.left, bounds.right - 1)) {
                    let is_left_out = !capsule.columns.contains(&x);
                    assert!(!is_left_out || capsule.coverage(capsule.offset(x), true) == 0, "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn the_room_inside_an_end_is_the_reach_less_the_distance() {
        for reach in [256, 257, 400, 32_767] {
            for square in (0..=reach * reach).step_by(reach as usize / 64) {
                assert_eq!(room_inside(reach, square as u32), (reach - i32::isqrt(square)).min(255));
            }
        }
    }
}
