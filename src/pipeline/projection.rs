//! From a mesh's positions to the screen.

use super::{View, depth::FARTHEST};
use crate::{
    Position,
    hint::{keep_loop_rolled, on_stack, rolled_mut},
    math::{
        int::{dot, mul_q16, shift},
        reciprocal::{LEAST_DIVISOR, inverse},
        rows::Rows,
    },
    raster::{Spot, Vertex},
};
use bytemuck::{Pod, Zeroable};

/// A point in an object's clip space: x, y and distance, scaled so that those in its sphere are below 2^30. At
/// `x == w` a point is 1024 pixels from the screen's centre.
pub(crate) type Clip = [i32; 3];

/// The planes that primitives are cut at: the near one, and four that stand 768 pixels from the screen's centre.
/// Only the rasteriser stops at the screen's own edges.
pub(crate) const PLANES: usize = 5;

/// What it takes to find a position's place on the screen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Transform {
    /// To clip space, for positions in their own steps.
    pub columns: Rows,
    pub center: Clip,
    /// The screen's centre.
    pub middle: Spot,
}

impl Transform {
    /// From the object's centre to a position, along one axis of clip space.
    #[inline(always)]
    pub(crate) fn offset(&self, position: &Position, axis: usize) -> i32 {
        let [x, y, z] = &self.columns;
        dot([x[axis], y[axis], z[axis]], position.steps())
    }

    #[inline(always)]
    pub(crate) fn clip(&self, position: &Position) -> Clip {
        let along = |axis: usize| self.offset(position, axis).wrapping_add(self.center[axis]);
        [along(0), along(1), along(2)]
    }

    /// Where a position of a [tame](Projection::is_tame) object is, given the [`Middle`] that it is counted from.
    #[inline(always)]
    pub(crate) fn tame_place(&self, position: &Position, middle: Middle) -> [i32; 2] {
        middle.divide(self.clip(position)).0
    }
}

/// The screen's centre in 32nds of a pixel, plus one to round with.
#[derive(Clone, Copy)]
pub(crate) struct Middle([i32; 2]);

impl Middle {
    /// From subpixels.
    #[inline(always)]
    pub(crate) fn new([x, y]: [i32; 2]) -> Self {
        Self([2 * x + 1, 2 * y + 1])
    }

    /// The place of a point in subpixels, and one over `w`, given `w` from 2^27 to 2^30.
    #[inline(always)]
    fn divide(self, [x, y, w]: Clip) -> ([i32; 2], i32) {
        let inverse_w = (inverse(w) >> 14) as i32;
        let place = |offset: i32, middle: i32| (((offset >> 13).wrapping_mul(inverse_w) >> 16) + middle) >> 1;
        ([place(x, self.0[0]), place(y, self.0[1])], inverse_w)
    }
}

/// How to project one object's positions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Projection {
    pub transform: Transform,
    /// Half the extent of the object's sphere in distance, and in x and y.
    pub radius: i32,
    pub(super) half_width: i32,
    /// The least distance that is drawn.
    pub(super) near: i32,
    /// `w` is the larger of this and the distance. Without perspective, distances are negative and it is this.
    pub(super) least_w: i32,
    /// `(depth_offset - distance * depth_gain / 2^16) / w` runs from 0 at the back of the scene to 1 at its front.
    pub(super) depth_offset: i32,
    pub(super) depth_gain: u32,
    /// The distance of the object's centre in a view's lengths, and the power of two from those to clip space.
    pub(super) view_center: i32,
    pub(super) scale: i16,
    /// 1 if it [`is_tame`](Self::is_tame).
    pub(super) tame: u16,
}

impl Projection {
    /// The last part of [`Transform::clip`].
    #[inline(always)]
    pub(crate) fn distance(&self, position: &Position) -> i32 {
        self.transform.offset(position, 2).wrapping_add(self.transform.center[2])
    }

    /// The distance, in a view's lengths, of a point this far behind the object's centre in clip space.
    pub(crate) fn view_distance(&self, behind: i32) -> i32 {
        self.view_center.saturating_add(shift(behind, -i32::from(self.scale)))
    }

    #[inline(always)]
    pub(crate) fn w(&self, distance: i32) -> i32 {
        distance.max(self.least_w)
    }

    /// How far a point is on the visible side of each of the [`PLANES`].
    #[inline(always)]
    pub(crate) fn clearances(&self, &[x, y, distance]: &Clip) -> [i32; PLANES] {
        let limit = guard(self.w(distance));
        [
            distance.wrapping_sub(self.near),
            limit.wrapping_add(x),
            limit.wrapping_sub(x),
            limit.wrapping_add(y),
            limit.wrapping_sub(y),
        ]
    }

    /// One of the [`clearances`](Self::clearances).
    #[inline(never)]
    pub(crate) fn clearance(&self, point: &Clip, plane: usize) -> i32 {
        self.clearances(point).get(plane).copied().unwrap_or(0)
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

    /// Sets as many vertices as there are positions.
    #[inline(always)]
    pub(crate) fn project(&self, view: &View, positions: &[Position], vertices: &mut [Vertex]) {
        (if self.is_tame() { view.depth.code.project_tame } else { Self::project_checked })(self, positions, vertices);
    }

    #[inline(never)]
    fn project_checked(&self, positions: &[Position], vertices: &mut [Vertex]) {
        for (vertex, position) in rolled_mut(vertices).iter_mut().zip(positions) {
            self.set_checked(vertex, position);
            keep_loop_rolled();
        }
    }

    pub(super) fn project_tame<const DEPTH: bool>(&self, positions: &[Position], vertices: &mut [Vertex]) {
        let (mut transform, middle) = (self.transform, Middle::new(self.transform.middle.halves()));
        on_stack(&mut transform);
        for (vertex, position) in vertices.iter_mut().zip(positions) {
            let point = transform.clip(position);
            let (place, inverse_w) = middle.divide(point);
            *vertex = Vertex::new(
                Spot::from_halves(place),
                if DEPTH { Self::depth(self.closeness(point[2]), inverse_w) } else { FARTHEST },
            );
            keep_loop_rolled();
        }
    }

    #[inline(always)]
    fn set_checked(&self, vertex: &mut Vertex, position: &Position) {
        let point = self.clip_one(position);
        match self.clearances(&point).into_iter().fold(0, |outside, clearance| outside << 1 | u8::from(clearance < 0)) {
            0 => self.set_nearest(vertex, &point),
            outside => *vertex = Vertex { outside, ..Vertex::new(Spot::NOWHERE, 0) },
        }
    }

    /// [`Transform::clip`], out of line for code that is not hot.
    #[inline(never)]
    pub(crate) fn clip_one(&self, position: &Position) -> Clip {
        self.transform.clip(position)
    }

    /// Sets the vertex of a point, moved onto the side planes if it is beyond them.
    #[inline(never)]
    pub(crate) fn set_nearest(&self, vertex: &mut Vertex, &[x, y, distance]: &Clip) {
        let mut w = self.w(distance);
        let mut closeness = self.closeness(distance).max(0).min(w - (w >> 5));
        let limit = guard(w);
        let (mut x, mut y) = (x.max(-limit).min(limit), y.max(-limit).min(limit));
        while w < LEAST_DIVISOR {
            (x, y, w, closeness) = (x << 3, y << 3, w << 3, closeness << 3);
            keep_loop_rolled();
        }
        let (place, inverse_w) = Middle::new(self.transform.middle.halves()).divide([x, y, w]);
        *vertex = Vertex::new(Spot::from_halves(place), Self::depth(closeness, inverse_w));
    }
}

/// The greatest x and y that need no clipping.
#[inline(always)]
pub(super) fn guard(w: i32) -> i32 {
    w - (w >> 2)
}
