//! Which pixels a triangle, a line or a dot covers, and the memory that they land in.

mod bounds;
mod canvas;
mod capsule;
mod line;
mod triangle;

pub(crate) use bounds::{Bounds, Extent};
pub(crate) use canvas::{Canvas, Span};
pub(crate) use capsule::Capsule;
pub(crate) use line::{Line, Sheet};
pub(crate) use triangle::{Basis, Gradient, Runs, Walk, area_of};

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

#[inline(always)]
pub(crate) const fn center_of(pixel: i32) -> i32 {
    pixel * SUBPIXELS + 8
}

/// A vertex on the screen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Vertex {
    /// In sixteenths of a pixel, within 768 pixels of the screen's centre.
    pub x: i16,
    pub y: i16,
    /// Larger is nearer; zero is kept for pixels that nothing covers.
    pub depth: u16,
    /// The light on it, from 0 to 255, if the style asks.
    pub shade: u8,
    /// A bit for each clipping plane that it is beyond. If any is set, it has no place on the screen.
    pub outside: u8,
}

impl Vertex {
    #[inline(always)]
    pub(crate) fn place(&self) -> [i32; 2] {
        [self.x.into(), self.y.into()]
    }
}
