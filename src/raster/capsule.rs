//! Wide lines and round dots: everything within a radius of a segment.

use super::{Bounds, SUBPIXELS, Vertex, center_of, first_center};
use crate::{
    hint::{keep_branch, keep_loop_rolled},
    math::{int::direction, reciprocal::ratio},
};
use core::ops::Range;

/// From a capsule's start to a pixel's centre, in subpixels times 2^14.
#[derive(Clone, Copy)]
pub(crate) struct Offset {
    along: i32,
    aside: i32,
}

/// Some columns that hold all of a capsule's pixels in one row of the screen.
pub(crate) struct Row {
    pub y: i32,
    pub columns: Range<i32>,
    pub first: Offset,
}

/// A segment with round ends. Lengths are in subpixels.
#[repr(C)]
pub(crate) struct Capsule {
    /// From the start to the end, with length 2^14.
    heading: [i32; 2],
    length: u32,
    /// How far from the segment a pixel has any coverage, in 256ths of a pixel.
    reach: i32,
    /// Whether coverage fades over the last pixel of that.
    is_antialiased: bool,
    depth: i32,
    /// The change in depth with each subpixel of length, times 2^15.
    depth_slope: i32,
    start: [i32; 2],
    pub bounds: Bounds,
}

impl Capsule {
    #[inline(always)]
    pub(crate) fn new(a: &Vertex, b: &Vertex, width: i32, is_antialiased: bool) -> Self {
        let ([x, y], [end_x, end_y]) = (a.spot.xy(), b.spot.xy());
        let [across, down, _] =
            if [x, y] == [end_x, end_y] { [1 << 14, 0, 0] } else { direction([end_x - x, end_y - y, 0]) };
        let reach = width / 2 + if is_antialiased { SUBPIXELS / 2 } else { 0 };
        let length = ((end_x - x) * across + (end_y - y) * down + 0x2000) as u32 >> 14;
        Self {
            heading: [across, down],
            length,
            reach: reach << 4,
            is_antialiased,
            depth: a.depth.into(),
            depth_slope: ratio(i32::from(b.depth) - i32::from(a.depth), 2 * length.max(1)),
            start: [x, y],
            bounds: Bounds {
                left: first_center(x.min(end_x) - reach),
                top: first_center(y.min(end_y) - reach),
                right: first_center(x.max(end_x) + reach + 1),
                bottom: first_center(y.max(end_y) + reach + 1),
            },
        }
    }

    /// Whether it goes further down than across.
    #[inline(always)]
    pub(crate) fn is_steep(&self) -> bool {
        self.heading[1].abs() > self.heading[0].abs()
    }

    #[inline(never)]
    pub(crate) fn for_each_row(&self, window: &Bounds, visit: &mut dyn FnMut(&mut Row)) {
        let (bounds, [across, down]) = (self.bounds.within(window), self.heading);
        // A line that is all but level can cover any column of its few rows.
        let (mut run, mut slack) = (0, 1 << 20);
        if down.abs() >= 64 {
            run = ratio(across * down.signum(), down.unsigned_abs()) >> 8;
            let farthest = (center_of(bounds.top) - self.start[1]).abs().max(center_of(bounds.bottom) - self.start[1]);
            slack = (ratio((self.reach >> 4) + 1, down.unsigned_abs()) >> 2) + (farthest >> 7) + 1;
        }
        for y in bounds.top..bounds.bottom {
            let below = center_of(y) - self.start[1];
            let middle = self.start[0] + ((below * run) >> 8);
            let (left, right) =
                (bounds.left.max(first_center(middle - slack)), bounds.right.min(first_center(middle + slack + 1)));
            if left < right {
                let beside = center_of(left) - self.start[0];
                let first = Offset { along: beside * across + below * down, aside: below * across - beside * down };
                visit(&mut Row { y, columns: left..right, first });
            }
            keep_loop_rolled();
        }
    }

    /// For the pixel so many to the right.
    #[inline(always)]
    pub(crate) fn moved(&self, Offset { along, aside }: Offset, pixels: i32) -> Offset {
        let [across, down] = self.heading;
        Offset { along: along + SUBPIXELS * pixels * across, aside: aside - SUBPIXELS * pixels * down }
    }

    /// Narrows a row to the pixels that have any coverage. They are all together, since it is convex.
    #[inline(always)]
    pub(crate) fn trim(&self, Row { columns, first, .. }: &mut Row) {
        while columns.start < columns.end && !self.covers(*first) {
            (columns.start, *first) = (columns.start + 1, self.moved(*first, 1));
        }
        while columns.start + 1 < columns.end && !self.covers(self.moved(*first, columns.end - 1 - columns.start)) {
            columns.end -= 1;
        }
    }

    #[inline(never)]
    fn covers(&self, offset: Offset) -> bool {
        self.coverage(offset) != 0
    }

    /// The depth of the segment's point that is nearest to a pixel.
    #[inline(always)]
    pub(crate) fn depth(&self, offset: Offset) -> u16 {
        let mut along = offset.along >> 14;
        if along as u32 > self.length {
            keep_branch();
            along = self.length as i32 & !(along >> 31);
        }
        (self.depth + (self.depth_slope.wrapping_mul(along) >> 15)) as u16
    }

    /// From 0 to 255.
    #[inline(always)]
    pub(crate) fn coverage(&self, offset: Offset) -> u8 {
        let (along, off) = (offset.along >> 10, offset.aside >> 10);
        if (off + self.reach) as u32 >= 2 * self.reach as u32 {
            0
        } else if along as u32 > self.length << 4 {
            keep_branch();
            self.coverage_beyond(off, if along < 0 { -along } else { along - ((self.length as i32) << 4) })
        } else if self.is_antialiased {
            (self.reach - off.abs()).min(255) as u8
        } else {
            255
        }
    }

    /// For a pixel this far to the side and beyond an end, in 256ths of a pixel.
    #[inline(always)]
    fn coverage_beyond(&self, off: i32, beyond: i32) -> u8 {
        if beyond >= self.reach {
            return 0;
        }
        let square = (off * off) as u32 + (beyond * beyond) as u32;
        if square > (self.reach * self.reach) as u32 {
            0
        } else if self.is_antialiased {
            room_inside(self.reach, square)
        } else {
            255
        }
    }
}

/// `reach - square.isqrt()`, up to 255. Finding only those eight bits needs no division.
#[inline(never)]
fn room_inside(reach: i32, square: u32) -> u8 {
    let (mut outside, mut bit) = (reach + 1, 128);
    while bit != 0 {
        let nearer = outside - bit;
        if nearer > 0 && (nearer * nearer) as u32 > square {
            outside = nearer;
        }
        bit >>= 1;
        keep_loop_rolled();
    }
    (reach + 1 - outside) as u8
}
