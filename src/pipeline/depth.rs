//! Fitting 16 bits of depth to what is in view, so that nobody has to tune near and far planes.

use super::{
    Slot, View,
    clip::Polygon,
    eye::{Eye, Sphere},
    pieces::Piece,
    projection::{Clip, Projection},
};
use crate::{
    Mesh, Object, PanelColor, Position, Scene,
    hint::keep_loop_rolled,
    math::{
        int::{mul_q16, shift},
        reciprocal::ratio,
    },
    raster::{Bounds, Extent, Vertex},
};
use bytemuck::Zeroable;

/// The depth of the farthest point in view. The room below it is for surfaces that give way to lines.
pub(crate) const FARTHEST: u16 = 1536;

/// Depth is linear in one over the distance, or without perspective in the distance itself, and spans 31/32 of 16 bits.
#[derive(Clone, Copy)]
pub(crate) struct DepthScale {
    /// The distance with the greatest depth, in a [`View`]'s lengths. In perspective, nothing nearer is drawn.
    pub near: i32,
    /// 2^16 times the slope of `depth * w` against distance, with depth from 0 to 1. Zero if there is no depth.
    pub gain: u32,
    /// 2^16 over the focal length in pixels.
    per_pixel: u32,
    pub code: &'static DepthCode,
}

/// What the pipeline needs of depth. As pointers, it costs flash only in programs that have any.
pub(crate) struct DepthCode {
    /// A [`Projection`]'s depth offset, for an object with this scale.
    pub offset: fn(&View, &Sphere, i32) -> i32,
    pub project_tame: fn(&Projection, &[Position], &mut [Vertex]),
    pub slant: Option<fn(&mut Piece)>,
}

fn span_of(length: i32) -> i32 {
    length - (length >> 5)
}

impl DepthScale {
    pub(crate) const UNUSED: Self = Self {
        near: 1,
        gain: 0,
        per_pixel: 0,
        code: &DepthCode { offset: |_, _, _| 0, project_tame: Projection::project_tame::<false>, slant: None },
    };

    /// For the objects of a scene that are in view. It notes in their slots which those are.
    pub(crate) fn fit<C: PanelColor>(scene: &Scene<'_, C>, view: &View, slots: &mut [Slot]) -> Self {
        let mut rows = None;
        let eye = &Eye::new(scene.camera, view, &mut rows);
        let mut for_each_in_view = |visit: &mut dyn FnMut(&Object<'_, C>, &Sphere, &mut Projection)| {
            let mut projection = Projection::zeroed();
            for (index, object) in scene.objects.iter().enumerate() {
                let sphere = eye.sphere(&object.body());
                let is_in_view = projection.place(eye, &sphere, &view.screen, object.look.margin());
                if let Some(slot) = slots.get_mut(index) {
                    slot.set_in_view(is_in_view);
                }
                if is_in_view {
                    visit(object, &sphere, &mut projection);
                }
            }
        };
        let front = |sphere: &Sphere| sphere.center[2].saturating_sub(sphere.radius);
        let (mut near, mut far) = (i32::MAX, i32::MIN);
        for_each_in_view(&mut |_, sphere, _| {
            (near, far) = (near.min(front(sphere)), far.max(sphere.center[2].saturating_add(sphere.radius)));
        });
        if near > far {
            return Self::UNUSED;
        }
        // A sphere that comes this close says little about its object, such as a floor, so look at the object itself.
        let close = far / 16;
        if !view.is_orthographic() && near < close {
            near = far / 4;
            for_each_in_view(&mut |object, sphere, projection| {
                near = match front(sphere) {
                    front if front >= close.min(near) => near.min(front),
                    _ => {
                        let ([_, lines, points], mesh) = (object.passes, object.mesh);
                        let edges = if lines.is_some() { mesh.edges } else { &[] };
                        let points = if points.is_some() { mesh.positions.len().min(Mesh::MAX_COUNT) } else { 0 };
                        let axes_scale = eye.set_axes(&mut projection.transform.columns, &object.body(), sphere);
                        projection.aim(eye, sphere, axes_scale);
                        near.min(nearest_in_view(
                            projection,
                            &view.screen.grown(object.look.margin()),
                            mesh,
                            (edges, points),
                        ))
                    }
                };
            });
            near = near.max(far >> 16).max(1);
        }

        let w = if view.is_orthographic() { view.flat_height } else { near };
        let range = far.abs_diff(near).max(w as u32 / 256).max(1);
        let gain = ratio(span_of(w), range) as u32;
        let per_pixel = shift(ratio(32, eye.zoom as u32) << 16, -16 - eye.zoom_exponent) as u32;
        let code = &DepthCode {
            offset: Self::offset,
            project_tame: Projection::project_tame::<true>,
            slant: Some(|piece| _ = piece.slant_inline(&mut None)),
        };
        // Rounded down, so that the farthest point keeps a depth of its own.
        Self { near, gain: (gain - (gain >> 13)).max(1), per_pixel: per_pixel.max(1), code }
    }

    fn offset(view: &View, sphere: &Sphere, scale: i32) -> i32 {
        let this = &view.depth;
        if view.is_orthographic() {
            let behind = sphere.center[2].wrapping_add(sphere.reach).wrapping_sub(this.near);
            span_of(shift(view.flat_height, scale)).wrapping_sub(shift(mul_q16(behind, this.gain), scale))
        } else {
            let near = shift(this.near, scale);
            span_of(near).wrapping_add(mul_q16(near, this.gain))
        }
    }

    /// The depth of anything at a distance, in a [`View`]'s lengths; it may be outside the buffer's range.
    pub(crate) fn at(&self, view: &View, distance: i32) -> i32 {
        let (front, w) =
            if view.is_orthographic() { (view.flat_height, view.flat_height) } else { (self.near, distance.max(1)) };
        let scaled =
            (i64::from(span_of(front)) << 16) - (i64::from(distance) - i64::from(self.near)) * i64::from(self.gain);
        (scaled / i64::from(w)).clamp(-0x10_0000, 0x10_0000) as i32 + i32::from(FARTHEST)
    }

    /// The change in depth, near `depth`, over a distance as long as `subpixels` are wide there.
    #[inline]
    pub(crate) fn across(&self, view: &View, depth: u16, subpixels: i32) -> i32 {
        let growth = if view.is_orthographic() { 0 } else { i32::from(depth.saturating_sub(FARTHEST)) };
        (mul_q16(self.gain as i32 + growth, self.per_pixel).min(0xFFFF) * subpixels) >> 4
    }
}

/// The least distance of any part on the screen of an object's faces, these edges and so many of its points.
#[inline(never)]
fn nearest_in_view(
    projection: &Projection,
    window: &Bounds,
    mesh: &Mesh<'_>,
    (edges, points): (&[[u16; 2]], usize),
) -> i32 {
    let mut nearest = projection.extreme_w(true);

    let sides = [window.width() as i32, window.height() as i32];
    let clearance = |point: &Clip, plane: usize| match plane.checked_sub(1) {
        None => projection.clearance(point, 0),
        Some(side) => side_clearance(projection, sides, point, side),
    };
    for at in 0..mesh.triangles.len() + edges.len() + points {
        let edge = at.wrapping_sub(mesh.triangles.len());
        let point = [edge.wrapping_sub(edges.len()) as u16];
        let indices = match (mesh.triangles.get(at), edges.get(edge)) {
            (Some(corners), _) => &corners[..],
            (_, Some(ends)) => ends,
            _ => &point,
        };
        let mut distances = Extent { least: i32::MAX, most: i32::MIN };
        let positions = indices.iter().filter_map(|&index| mesh.positions.get(usize::from(index)));
        for position in positions.clone() {
            distances.include(projection.distance(position));
            keep_loop_rolled();
        }
        if distances.least < nearest && distances.most >= projection.least_w && !is_beside(projection, sides, positions)
        {
            let mut polygon = Polygon::new();
            polygon.cut(mesh, indices, projection, &clearance);
            nearest = nearest.min(polygon.least_distance());
        }
    }
    let nearest = shift(nearest, -i32::from(projection.scale));
    nearest - (nearest >> 4)
}

/// Whether some positions are all beyond one side of a window of this size. That is far quicker than cutting them.
#[inline(always)]
fn is_beside<'a>(projection: &Projection, sides: [i32; 2], positions: impl Iterator<Item = &'a Position>) -> bool {
    // The sign of each says whether all are beyond that side.
    let mut beyond = [-1; 4];
    for position in positions {
        let point = projection.clip_one(position);
        for (side, beyond) in beyond.iter_mut().enumerate() {
            *beyond &= side_clearance(projection, sides, &point, side);
        }
        keep_loop_rolled();
    }
    beyond.into_iter().fold(0, |any, beyond| any | beyond) < 0
}

/// How far a point is inside the plane through the left, right, top or bottom edge of a window. `sides` are its size
/// in pixels, which is twice the edges' offsets.
#[inline(always)]
fn side_clearance(projection: &Projection, sides: [i32; 2], point: &Clip, side: usize) -> i32 {
    let (axis, sign) = (side / 2 % 2, if side.is_multiple_of(2) { 1 } else { -1 });
    (projection.w(point[2]) >> 11).wrapping_mul(sides[axis]).wrapping_add(point[axis].wrapping_mul(sign))
}
