//! From a mesh's positions to the screen.

use super::view::{Placed, Sphere, View};
use crate::{
    Position,
    math::{
        int::{dot, mul_q16, shift},
        reciprocal::Reciprocal,
    },
    raster::{Bounds, Vertex, pixel_of},
};
use bytemuck::{Pod, Zeroable};

/// A point in an object's clip space: x, y and distance, as [`Placed`] describes.
pub(crate) type Clip = [i32; 3];

/// The planes that primitives are cut at: the near one, and four that stand 768 pixels from the screen's centre.
/// Only the rasteriser stops at the screen's own edges.
pub(crate) const PLANES: usize = 5;

/// How to project one object's positions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Projection {
    /// To clip space, for positions in their own steps.
    pub rows: [[i32; 3]; 3],
    pub center: Clip,
    /// Half the object's extent in distance.
    pub radius: i32,
    /// The least distance that is drawn.
    near: i32,
    least_w: i32,
    /// The screen's centre in 32nds of a pixel, plus one to round with.
    middle: [i32; 2],
    /// `(depth_offset - distance * depth_gain / 2^16) / w` runs from 0 at the back of the scene to 1 at its front.
    depth_offset: i32,
    depth_gain: u32,
    /// The distance of the object's centre in a view's lengths, and the power of two from those to clip space.
    view_center: i32,
    scale: i32,
}

impl Projection {
    /// `axes` and `axes_scale` are from [`View::axes`].
    #[inline]
    pub(crate) fn new(view: &View, sphere: &Sphere, placed: &Placed, axes: &[[i32; 3]; 3], axes_scale: i32) -> Self {
        let mut rows = *axes;
        let down = 31 + axes_scale - placed.scale;
        let sideways = down - view.zoom_exponent;
        for (row, (factor, down)) in
            rows.iter_mut().zip([(view.zoom, sideways), (-view.zoom, sideways), (-1 << 15, down)])
        {
            let down = (down - 1).clamp(0, 31);
            *row = row.map(|entry| ((entry.wrapping_mul(factor) >> down) + 1) >> 1);
            crate::keep_loop_rolled();
        }
        let depth_offset = if view.depth.gain == 0 { 0 } else { view.depth.offset(view, sphere, placed.scale) };
        Self {
            rows,
            center: placed.center,
            radius: placed.radii[1],
            near: if view.is_orthographic() { i32::MIN } else { placed.least_w },
            least_w: placed.least_w,
            middle: [view.screen.right * 16 + 1, view.screen.bottom * 16 + 1],
            depth_offset,
            depth_gain: view.depth.gain,
            view_center: sphere.center[2],
            scale: placed.scale,
        }
    }

    #[inline(always)]
    pub(crate) fn has_depth(&self) -> bool {
        self.depth_gain != 0
    }

    #[inline(always)]
    pub(crate) fn clip(&self, position: &Position) -> Clip {
        let along = |axis: usize| dot(self.rows[axis], position.steps()).wrapping_add(self.center[axis]);
        [along(0), along(1), along(2)]
    }

    /// The distance, in a view's lengths, of a point this far behind the object's centre in clip space.
    pub(crate) fn view_distance(&self, behind: i32) -> i32 {
        self.view_center.saturating_add(shift(behind, -self.scale))
    }

    #[inline(always)]
    pub(crate) fn w(&self, distance: i32) -> i32 {
        distance.max(self.least_w)
    }

    /// How far a point is on the visible side of one of the [`PLANES`].
    #[inline(always)]
    pub(crate) fn clearance(&self, [x, y, distance]: Clip, plane: usize) -> i32 {
        let offset = if plane < 3 { x } else { y };
        match plane {
            0 => distance.saturating_sub(self.near),
            1 | 3 => guard(self.w(distance)).wrapping_add(offset),
            _ => guard(self.w(distance)).wrapping_sub(offset),
        }
    }

    #[inline(always)]
    pub(crate) fn is_inside(&self, [x, y, distance]: Clip) -> bool {
        let limit = guard(self.w(distance)) as u32;
        distance >= self.near && limit.wrapping_add_signed(x) <= 2 * limit && limit.wrapping_add_signed(y) <= 2 * limit
    }

    /// The vertex of a point that [`is_inside`](Self::is_inside).
    #[inline(always)]
    pub(crate) fn screen<const DEPTH: bool>(&self, [x, y, distance]: Clip) -> Vertex {
        let w = self.w(distance);
        let Reciprocal { mantissa, zeros } = Reciprocal::of(w as u32);
        let divided = |value: i32| (value.wrapping_shl(zeros.wrapping_sub(1)) >> 15).wrapping_mul(mantissa);
        let place = |value: i32, middle: i32| (((divided(value) >> 16) + middle) >> 1) as i16;
        let closeness = || self.depth_offset.wrapping_sub(mul_q16(distance, self.depth_gain)).max(0).min(w - (w >> 5));
        let depth = super::depth::FARTHEST + if DEPTH { (divided(closeness()) >> 15) as u16 } else { 0 };
        Vertex { x: place(x, self.middle[0]), y: place(y, self.middle[1]), depth, shade: 0, outside: 0 }
    }

    #[inline(always)]
    pub(crate) fn vertex<const DEPTH: bool>(&self, position: &Position) -> Vertex {
        let point = self.clip(position);
        if self.is_inside(point) { self.screen::<DEPTH>(point) } else { self.outside(point[0], point[1], point[2]) }
    }

    #[cold]
    #[inline(never)]
    fn outside(&self, x: i32, y: i32, distance: i32) -> Vertex {
        let mut outside = 0;
        for plane in 0..PLANES {
            outside |= u8::from(self.clearance([x, y, distance], plane) < 0) << plane;
            crate::keep_loop_rolled();
        }
        Vertex { outside, ..Vertex::zeroed() }
    }

    /// [`clip`](Self::clip), out of line for code that is not hot.
    #[inline(never)]
    pub(crate) fn clip_one(&self, position: &Position) -> Clip {
        self.clip(position)
    }

    /// The vertex of a point, moved onto the side planes if it is beyond them. Out of line for code that is not hot.
    #[inline(never)]
    pub(crate) fn nearest_vertex(&self, [x, y, distance]: Clip) -> Vertex {
        let limit = guard(self.w(distance));
        self.screen::<true>([x.max(-limit).min(limit), y.max(-limit).min(limit), distance])
    }

    /// [`vertex`](Self::vertex), out of line for code that is not hot.
    #[inline(never)]
    pub(crate) fn one_vertex(&self, position: &Position) -> Vertex {
        let point = self.clip_one(position);
        if self.is_inside(point) { self.nearest_vertex(point) } else { self.outside(point[0], point[1], point[2]) }
    }

    /// The pixels that the object's sphere can reach.
    #[inline(never)]
    pub(crate) fn sphere_bounds(&self, placed: &Placed) -> Bounds {
        let ([x, y, _], radius, mut bounds) = (placed.center, placed.radii[0], Bounds::NONE);
        for corner in 0..4 {
            let offset = if corner & 1 == 0 { -radius } else { radius };
            let vertex = self.nearest_vertex([x + offset, y + offset, placed.w_range()[corner >> 1]]);
            bounds = bounds.joined(&Bounds::pixel(pixel_of(vertex.x.into()), pixel_of(vertex.y.into())));
            crate::keep_loop_rolled();
        }
        bounds
    }
}

#[inline(always)]
fn guard(w: i32) -> i32 {
    w - (w >> 2)
}
