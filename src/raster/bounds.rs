use super::{Spot, Vertex, pixel_of};
use crate::{
    hint::{keep_branch, keep_loop_rolled, rolled},
    pixel::Format,
};
use bytemuck::{Pod, Zeroable};
use core::hint::cold_path;
use embedded_graphics::{prelude::*, primitives::Rectangle};

/// A box of pixels, from `left` and `top` up to but not including `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    /// Holds nothing, and leaves any box that includes it as it was.
    pub(crate) const NONE: Self = Self { left: 0x7FFF, top: 0x7FFF, right: -0x7FFF, bottom: -0x7FFF };

    #[inline(always)]
    pub(crate) const fn pixel(x: i32, y: i32) -> Self {
        Self { left: x, top: y, right: x + 1, bottom: y + 1 }
    }

    /// Coordinates far off any screen are pulled in, so that sums cannot overflow.
    pub(crate) fn of(area: &Rectangle) -> Self {
        let near = |start: i32, length: u32| start.saturating_add_unsigned(length).clamp(-0x10_0000, 0x10_0000);
        let (Point { x, y }, Size { width, height }) = (area.top_left, area.size);
        Self { left: near(x, 0), top: near(y, 0), right: near(x, width), bottom: near(y, height) }
    }

    pub(crate) fn to_rectangle(self) -> Rectangle {
        if self.is_empty() {
            return Rectangle::zero();
        }
        Rectangle::new(Point::new(self.left, self.top), Size::new(self.width() as u32, self.height() as u32))
    }

    #[inline(always)]
    pub(crate) const fn width(&self) -> usize {
        (self.right - self.left) as usize
    }

    #[inline(always)]
    pub(crate) const fn height(&self) -> usize {
        (self.bottom - self.top) as usize
    }

    /// Where one of its pixels is in a list of them, row by row.
    #[inline(always)]
    pub(crate) const fn pixel_index(&self, x: i32, y: i32) -> usize {
        ((y - self.top) * (self.right - self.left) + x - self.left) as usize
    }

    /// Where one of its pixels is in rows of so many cells, the first of which holds its top left pixel.
    #[inline(always)]
    pub(crate) const fn cell_index<F: Format>(&self, x: i32, y: i32, stride: usize) -> usize {
        (((y >> F::ROW_BITS) - (self.top >> F::ROW_BITS)) * stride as i32 + x - self.left) as usize
    }

    #[inline(always)]
    pub(crate) const fn is_empty(&self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub(crate) const fn contains(&self, x: i32, y: i32) -> bool {
        (x.wrapping_sub(self.left) as u32) < self.width() as u32
            && (y.wrapping_sub(self.top) as u32) < self.height() as u32
    }

    #[inline(always)]
    pub(crate) const fn holds(&self, other: &Self) -> bool {
        other.left >= self.left && other.top >= self.top && other.right <= self.right && other.bottom <= self.bottom
    }

    #[inline(always)]
    pub(crate) const fn overlaps(&self, other: &Self) -> bool {
        other.top < self.bottom && other.bottom > self.top && other.left < self.right && other.right > self.left
    }

    #[inline(always)]
    pub(crate) const fn grown(&self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    /// Becomes the pixels that vertices fall in, and says whether there are some and none needs clipping.
    #[inline(never)]
    pub(crate) fn fit(&mut self, vertices: &[Vertex]) -> bool {
        let vertices = rolled(vertices);
        let Some(first) = vertices.first() else { return false };
        let [mut least, mut most] = [first.spot; 2];
        for &Vertex { spot, .. } in vertices {
            if !spot.is_between(least, most) {
                cold_path();
                keep_loop_rolled();
                [least, most] = [least.each(spot, Ord::min), most.each(spot, Ord::max)];
            }
            keep_loop_rolled();
        }
        let ([left, top], [right, bottom]) = (least.pixel(), most.pixel());
        *self = Self { left, top, right: right + 1, bottom: bottom + 1 };
        least != Spot::NOWHERE
    }

    /// Grows to hold another.
    #[inline(never)]
    pub(crate) fn include(&mut self, other: &Self) {
        (self.left, self.top) = (self.left.min(other.left), self.top.min(other.top));
        (self.right, self.bottom) = (self.right.max(other.right), self.bottom.max(other.bottom));
    }

    /// What the two share, or [`NONE`](Self::NONE).
    #[inline]
    pub(crate) fn within(&self, other: &Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let shared = Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) };
        if shared.is_empty() { Self::NONE } else { shared }
    }
}

/// The least and the greatest of some positions along one axis, in subpixels.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub least: i32,
    pub most: i32,
}

impl Extent {
    pub(crate) const NONE: Self = Self { least: 0x7FFF, most: -0x7FFF };

    #[inline(always)]
    pub(crate) fn include(&mut self, position: i32) {
        if position < self.least {
            keep_branch();
            self.least = position;
        }
        if position > self.most {
            keep_branch();
            self.most = position;
        }
    }

    #[inline(always)]
    pub(crate) fn of(a: i32, b: i32, c: i32) -> Self {
        let mut extent = Self { least: a, most: b };
        if a > b {
            keep_branch();
            extent = Self { least: b, most: a };
        }
        extent.include(c);
        extent
    }

    #[inline(always)]
    pub(crate) fn length(self) -> i32 {
        self.most - self.least
    }

    #[inline(always)]
    pub(crate) fn join(&mut self, other: Self) {
        if other.least < self.least {
            keep_branch();
            self.least = other.least;
        }
        if other.most > self.most {
            keep_branch();
            self.most = other.most;
        }
    }

    /// The pixels that hold these positions across and those down.
    #[inline(always)]
    pub(crate) fn by(self, down: Self) -> Bounds {
        Bounds {
            left: pixel_of(self.least),
            top: pixel_of(down.least),
            right: pixel_of(self.most) + 1,
            bottom: pixel_of(down.most) + 1,
        }
    }
}

/// [`Extent::of`], out of line.
#[inline(never)]
pub(crate) fn extent_of(a: i32, b: i32, c: i32) -> Extent {
    Extent::of(a, b, c)
}
