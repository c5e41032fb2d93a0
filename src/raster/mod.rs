//! Which pixels a triangle, a line or a dot covers, and the memory that they land in.

mod bounds;
mod canvas;
mod capsule;
mod fragment;
mod gradient;
mod line;
mod plotter;
mod runs;
mod sheet;
mod span;
mod triangle;

pub(crate) use bounds::{Bounds, Extent, extent_of};
pub(crate) use canvas::Canvas;
pub(crate) use capsule::Capsule;
pub(crate) use fragment::Fragment;
pub(crate) use gradient::{Basis, Gradient, Grid};
pub(crate) use line::Line;
pub(crate) use plotter::Plotter;
pub(crate) use runs::{Edge, Run, Runs, Trapezoid};
use sheet::Sheet;
pub(crate) use span::Span;
pub(crate) use triangle::{Tracer, area_of};

use crate::hint::keep_branch;
use bytemuck::{Pod, Zeroable};

/// Screen positions count sixteenths of a pixel. Pixel `n` runs from `16 * n`, and its centre is at `16 * n + 8`.
pub(crate) const SUBPIXELS: i32 = 16;

/// The pixel that holds a position.
#[inline(always)]
pub(crate) const fn pixel_of(position: i32) -> i32 {
    position >> 4
}

/// The first pixel whose centre is at or after a position.
#[inline(always)]
pub(crate) const fn first_center(position: i32) -> i32 {
    (position + 7) >> 4
}

/// The last pixel whose centre is before a position.
#[inline(always)]
pub(crate) const fn last_center(position: i32) -> i32 {
    first_center(position - SUBPIXELS)
}

#[inline(always)]
pub(crate) const fn center_of(pixel: i32) -> i32 {
    pixel * SUBPIXELS + 8
}

/// A place on the screen in subpixels, within 768 pixels of its centre. With y in the upper half of the word and x in
/// the lower, one takes a single register, and spots sort from the top down. A bias keeps x from borrowing from y.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Spot(i32);

impl Spot {
    const BIAS: i32 = 0x3000;
    /// Above and to the left of every other.
    pub(crate) const NOWHERE: Self = Self::new(-Self::BIAS, -Self::BIAS);

    #[inline(always)]
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self((y << 16).wrapping_add(x + Self::BIAS))
    }

    #[inline(always)]
    pub(crate) const fn x(self) -> i32 {
        (self.0 & 0xFFFF) - Self::BIAS
    }

    /// Its x with the bias, and its y.
    #[inline(always)]
    pub(crate) const fn halves(self) -> [i32; 2] {
        [self.0 & 0xFFFF, self.y()]
    }

    #[inline(always)]
    pub(crate) const fn from_halves([x, y]: [i32; 2]) -> Self {
        Self(y << 16 | x & 0xFFFF)
    }

    /// One that sorts after every other with this y.
    #[inline(always)]
    pub(crate) const fn end_of_row(y: i32) -> Self {
        Self(y << 16 | 0xFFFF)
    }

    /// Whether it is in the box from a top left corner to a bottom right one.
    #[inline(always)]
    pub(crate) const fn is_between(self, least: Self, most: Self) -> bool {
        (self.0.wrapping_sub(least.0) | most.0.wrapping_sub(self.0)) as u32 & 0x8000_8000 == 0
    }

    /// Picks each coordinate from this or another.
    #[inline(always)]
    pub(crate) fn each(self, other: Self, pick: impl Fn(i32, i32) -> i32) -> Self {
        Self(pick(self.y(), other.y()) << 16 | pick(self.0 & 0xFFFF, other.0 & 0xFFFF))
    }

    #[inline(always)]
    pub(crate) const fn y(self) -> i32 {
        self.0 >> 16
    }

    #[inline(always)]
    pub(crate) const fn xy(self) -> [i32; 2] {
        [self.x(), self.y()]
    }

    /// The way to another.
    #[inline(always)]
    pub(crate) const fn to(self, other: Self) -> [i32; 2] {
        [other.0.wrapping_sub(self.0) as i16 as i32, other.y() - self.y()]
    }

    /// The upper of two, and the lower.
    #[inline(always)]
    pub(crate) fn downwards(self, other: Self) -> [Self; 2] {
        if other < self {
            keep_branch();
            return [other, self];
        }
        [self, other]
    }

    #[inline(always)]
    pub(crate) const fn pixel(self) -> [i32; 2] {
        [pixel_of(self.0 & 0xFFFF) - pixel_of(Self::BIAS), pixel_of(self.y())]
    }
}

/// A vertex on the screen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub spot: Spot,
    /// Larger is nearer; zero is kept for pixels that nothing covers.
    pub depth: u16,
    /// The light on it, from 0 to 255, if the style asks.
    pub shade: u8,
    /// A bit for each clipping plane that it is beyond. If any is set, it has no place on the screen.
    pub outside: u8,
}

impl Vertex {
    #[inline(always)]
    pub(crate) fn new(spot: Spot, depth: u16) -> Self {
        // Its last three fields take one store.
        bytemuck::must_cast([spot.0 as u32, bytemuck::must_cast([depth, 0])])
    }
}
