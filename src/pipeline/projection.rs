//! From a mesh's positions to the screen.

use super::{
    depth::FARTHEST,
    view::{Axes, Placed, Sphere, View},
};
use crate::{
    Position,
    hint::{fence, in_memory, keep_branch, keep_loop_rolled, rarely, rolled, rolled_mut},
    math::{
        int::{dot, mul_q16, shift},
        reciprocal::{LEAST_DIVISOR, inverse},
        rows::Rows,
    },
    raster::{Bounds, Spot, Vertex},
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
    pub columns: Rows,
    pub center: Clip,
    /// Half the object's extent in distance.
    pub radius: i32,
    /// 1 if it [`is_tame`](Self::is_tame).
    tame: u32,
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
    /// Sets it up in place, which spares a copy.
    #[inline(never)]
    pub(crate) fn set(&mut self, view: &View, sphere: &Sphere, placed: &Placed, axes: &Axes) {
        let (zoom, down) = (view.zoom, 30 + axes.scale - placed.scale);
        let [across, along] = [down - view.zoom_exponent, down].map(|down| down.clamp(0, 31));
        let scaled = |entry: i32, down: i32| ((entry >> down) + 1) >> 1;
        for (column, &[x, y, z]) in rolled_mut(&mut self.columns).iter_mut().zip(rolled(&axes.columns)) {
            *column = [
                scaled(x.wrapping_mul(zoom), across),
                scaled(y.wrapping_mul(-zoom), across),
                scaled(z.wrapping_mul(-1 << 15), along),
            ];
            keep_loop_rolled();
        }
        let depth_offset = if view.depth.gain == 0 { 0 } else { view.depth.offset(view, sphere, placed.scale) };
        let ([x, y, distance], [across, along]) = (placed.center, placed.radii);
        let nearest = distance - along;
        let tame = nearest >= placed.least_w.max(LEAST_DIVISOR) && x.abs().max(y.abs()) + across < guard(nearest);
        *self = Self {
            columns: self.columns,
            tame: tame.into(),
            center: placed.center,
            radius: placed.radii[1],
            near: if view.is_orthographic() { i32::MIN } else { placed.least_w },
            least_w: placed.least_w,
            middle: [view.screen.right * 16 + 1, view.screen.bottom * 16 + 1],
            depth_offset,
            depth_gain: view.depth.gain,
            view_center: sphere.center[2],
            scale: placed.scale,
        };
    }

    #[inline(always)]
    pub(crate) fn clip(&self, position: &Position) -> Clip {
        [0, 1, 2].map(|axis| self.offset(position, axis).wrapping_add(self.center[axis]))
    }

    /// From the object's centre to a position, along one axis of clip space.
    #[inline(always)]
    pub(crate) fn offset(&self, position: &Position, axis: usize) -> i32 {
        let [x, y, z] = &self.columns;
        dot([x[axis], y[axis], z[axis]], position.steps())
    }

    /// The last part of [`clip`](Self::clip).
    #[inline(always)]
    pub(crate) fn distance(&self, position: &Position) -> i32 {
        self.offset(position, 2).wrapping_add(self.center[2])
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

    /// The place of a point in subpixels, and one over `w`, given `w` from 2^27 to 2^30.
    #[inline(always)]
    fn divide(&self, [x, y]: [i32; 2], w: i32) -> ([i32; 2], i32) {
        let inverse_w = (inverse(w) >> 14) as i32;
        let place = |value: i32, middle: i32| (((value >> 13).wrapping_mul(inverse_w) >> 16) + middle) >> 1;
        ([place(x, self.middle[0]), place(y, self.middle[1])], inverse_w)
    }

    /// `closeness` is the depth times `w`.
    #[inline(always)]
    fn depth(closeness: i32, inverse_w: i32) -> u16 {
        FARTHEST.wrapping_add(((closeness >> 13).wrapping_mul(inverse_w) >> 15) as u16)
    }

    #[inline(always)]
    fn closeness(&self, distance: i32) -> i32 {
        self.depth_offset.wrapping_sub(mul_q16(distance, self.depth_gain))
    }

    /// Whether the whole object is inside the planes, and far enough away to be divided as it is.
    #[inline(always)]
    pub(crate) fn is_tame(&self) -> bool {
        self.tame != 0
    }

    /// Where a position of a [tame](Self::is_tame) object is on the screen, in subpixels.
    #[inline(always)]
    pub(crate) fn tame_place(&self, position: &Position) -> [i32; 2] {
        let [x, y, distance] = self.clip(position);
        self.divide([x, y], distance).0
    }

    /// Sets as many vertices as there are positions.
    #[inline(never)]
    pub(crate) fn project(&self, positions: &[Position], vertices: &mut [Vertex]) {
        let (this, pairs) = (in_memory(self), vertices.iter_mut().zip(positions));
        if !this.is_tame() {
            rarely();
            for (vertex, position) in pairs {
                *vertex = this.checked_vertex(position);
                keep_loop_rolled();
            }
            return;
        }
        for (vertex, position) in pairs {
            let [x, y, distance] = this.clip(position);
            let ([x, y], inverse_w) = this.divide([x, y], distance);
            *vertex = Vertex { spot: Spot::new(x, y), depth: FARTHEST, ..Vertex::zeroed() };
            fence();
            if this.depth_gain != 0 {
                keep_branch();
                vertex.depth = Self::depth(this.closeness(distance), inverse_w);
            }
            keep_loop_rolled();
        }
    }

    #[inline(never)]
    fn checked_vertex(&self, position: &Position) -> Vertex {
        let [x, y, distance] = self.clip_one(position);
        let limit = guard(self.w(distance)) as u32;
        let is_within = |offset: i32| limit.wrapping_add_signed(offset) <= 2 * limit;
        match distance >= self.near && is_within(x) && is_within(y) {
            true => self.inside_vertex(x, y, distance),
            false => self.outside(x, y, distance),
        }
    }

    #[inline(never)]
    fn inside_vertex(&self, mut x: i32, mut y: i32, distance: i32) -> Vertex {
        let mut w = self.w(distance);
        let mut closeness = self.closeness(distance).max(0).min(w - (w >> 5));
        while w < LEAST_DIVISOR {
            (x, y, w, closeness) = (x << 3, y << 3, w << 3, closeness << 3);
            keep_loop_rolled();
        }
        let ([x, y], inverse_w) = self.divide([x, y], w);
        Vertex { spot: Spot::new(x, y), depth: Self::depth(closeness, inverse_w), ..Vertex::zeroed() }
    }

    #[cold]
    #[inline(never)]
    fn outside(&self, x: i32, y: i32, distance: i32) -> Vertex {
        let mut outside = 0;
        for plane in 0..PLANES {
            outside |= u8::from(self.clearance([x, y, distance], plane) < 0) << plane;
            keep_loop_rolled();
        }
        Vertex { spot: Spot::NOWHERE, outside, ..Vertex::zeroed() }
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
        self.inside_vertex(x.max(-limit).min(limit), y.max(-limit).min(limit), distance)
    }

    /// The pixels that the object's sphere can reach.
    #[inline(never)]
    pub(crate) fn sphere_bounds(&self, placed: &Placed) -> Bounds {
        let ([x, y, _], radius, mut corners) = (placed.center, placed.radii[0], [Vertex::zeroed(); 4]);
        for (at, corner) in rolled_mut(&mut corners).iter_mut().enumerate() {
            let offset = if at & 1 == 0 { -radius } else { radius };
            *corner = self.nearest_vertex([x + offset, y + offset, placed.w_range[at >> 1 & 1]]);
            keep_loop_rolled();
        }
        bounds_of(&corners).unwrap_or(Bounds::NONE)
    }
}

/// The pixels that vertices fall in, unless there are none or some need clipping.
#[inline(never)]
pub(crate) fn bounds_of(vertices: &[Vertex]) -> Option<Bounds> {
    let [mut least, mut most] = [vertices.first()?.spot; 2];
    for &Vertex { spot, .. } in vertices {
        if !spot.is_between(least, most) {
            rarely();
            keep_loop_rolled();
            [least, most] = [least.each(spot, Ord::min), most.each(spot, Ord::max)];
        }
        keep_loop_rolled();
    }
    let ([left, top], [right, bottom]) = (least.pixel(), most.pixel());
    (least != Spot::NOWHERE).then_some(Bounds { left, top, right: right + 1, bottom: bottom + 1 })
}

#[inline(always)]
fn guard(w: i32) -> i32 {
    w - (w >> 2)
}
