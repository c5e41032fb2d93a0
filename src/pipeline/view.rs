//! The camera's side of a frame.

use super::depth::DepthScale;
use crate::{
    Camera, Vec3,
    hint::keep_loop_rolled,
    math::int::{dot, headroom, mul_q15, normalize, shift},
    raster::Bounds,
    scene::{Body, Lens},
};
use embedded_graphics::prelude::Size;

/// 65,000 units: a mesh of radius 2 at the largest scale.
const MAX_RADIUS: i32 = 65_000 << 14;

/// A camera and a screen. Its lengths are world units times 2^14 (Q18.14), so that differences cannot overflow.
pub(crate) struct View {
    eye: [i32; 3],
    /// From the world's axes to the camera's, times 2^15, unless they are the same.
    rotation: Option<[[i32; 3]; 3]>,
    /// The focal length over 1024 pixels is `zoom * 2^(zoom_exponent - 15)`, with `zoom` from 2^14 to 2^15.
    pub zoom: i32,
    pub zoom_exponent: i32,
    /// The height of an orthographic view; zero in perspective.
    pub flat_height: i32,
    pub screen: Bounds,
    pub depth: DepthScale,
}

/// A sphere round an object, in the camera's axes and a [`View`]'s lengths.
pub(crate) struct Sphere {
    /// To the right, down the screen and away.
    pub center: [i32; 3],
    /// No less than for a mesh of radius 1.
    pub reach: i32,
    /// No more than `reach`.
    pub radius: i32,
    /// The bits of a `Fixed` factor that no length in the mesh grows by more than.
    pub stretch: i32,
}

/// From an object's axes to the camera's.
pub(crate) struct Axes {
    /// Within ±2^15: the bits of `Fixed` numbers times `2^scale`.
    pub rows: [[i32; 3]; 3],
    pub scale: i32,
}

/// A visible [`Sphere`] in clip space, scaled so that all its coordinates are below 2^30. At `x == w` a point is
/// 1024 pixels from the screen's centre.
pub(crate) struct Placed {
    /// x, y and distance.
    pub center: [i32; 3],
    /// Along x and y, and along the distance.
    pub radii: [i32; 2],
    /// `w` is the larger of this and the distance. Without perspective, distances are negative and it is this.
    pub least_w: i32,
    /// A view's length times `2^scale` is a length here.
    pub scale: i32,
}

impl View {
    /// The longest side of a screen, in pixels.
    pub(crate) const MAX_SIDE: u32 = 1024;

    #[inline]
    pub(crate) fn limited(screen: Size) -> Size {
        screen.component_min(Size::new_equal(Self::MAX_SIDE))
    }

    #[inline]
    pub(crate) fn new(camera: &Camera, screen: Size) -> Self {
        let Size { width, height } = Self::limited(screen);
        let focal = camera.lens.focal_pixels(height).to_bits() as u32;
        let zeros = normalize(focal).1 as i32;
        Self {
            eye: coarse(camera.position),
            rotation: (!camera.rotation.is_identity()).then(|| camera.rotation.inverse().rows()),
            zoom: (focal << zeros >> 17) as i32,
            zoom_exponent: 6 - zeros,
            flat_height: if let Lens::Orthographic(height) = camera.lens { height.to_bits() >> 2 } else { 0 },
            screen: Bounds { left: 0, top: 0, right: width as i32, bottom: height as i32 },
            depth: DepthScale::UNUSED,
        }
    }

    #[inline(always)]
    pub(crate) fn is_orthographic(&self) -> bool {
        self.flat_height != 0
    }

    /// A vector of the world in the camera's axes: x right, y up and z towards the viewer.
    #[inline(always)]
    pub(crate) fn turned(&self, vector: [i32; 3]) -> [i32; 3] {
        #[inline(never)]
        fn turn(rows: &[[i32; 3]; 3], [x, y, z]: [i32; 3]) -> [i32; 3] {
            let mut result = [0; 3];
            for (part, row) in result.iter_mut().zip(rows) {
                *part = mul_q15(x, row[0]).wrapping_add(mul_q15(y, row[1])).wrapping_add(mul_q15(z, row[2]));
                keep_loop_rolled();
            }
            result
        }
        self.rotation.as_ref().map_or(vector, |rows| turn(rows, vector))
    }

    /// From the eye to a point of the world, in the camera's axes and a view's lengths.
    #[inline(always)]
    pub(crate) fn offset_of(&self, point: Vec3) -> [i32; 3] {
        let [x, y, z] = coarse(point);
        self.turned([x - self.eye[0], y - self.eye[1], z - self.eye[2]])
    }

    pub(crate) fn sphere(&self, body: &Body<'_>) -> Sphere {
        let (center, stretch) = body.center_and_stretch();
        let [x, y, z] = self.offset_of(center);
        // A little roomy, to cover the rounding in matrices.
        let radius = mul_q15(stretch, i32::from(body.mesh.radius / 2) + 64).min(MAX_RADIUS) + 2;
        Sphere { center: [x, -y, -z], reach: radius.max((stretch >> 2) + 2), radius, stretch }
    }

    /// `None` if no part of the sphere can be seen in the window.
    pub(crate) fn place(&self, sphere: &Sphere, window: &Bounds) -> Option<Placed> {
        let (&Sphere { center: [x, y, distance], reach, radius, .. }, near) = (sphere, self.depth.near);
        if !self.is_orthographic() && distance.saturating_add(radius) < near {
            return None;
        }
        let across = x.unsigned_abs().max(y.unsigned_abs()) + reach as u32;
        let along = if self.is_orthographic() {
            self.flat_height.max(2 * reach) as u32
        } else {
            distance.unsigned_abs() + reach as u32
        };
        // Rounding in a projection's rows can take a small object's vertices a little beyond its sphere.
        let scale = (headroom(across >> (5 - self.zoom_exponent) | (along + (along >> 12)) >> 5) - 7).min(24);

        let zoomed = |length: i32| mul_q15(shift(length, scale + self.zoom_exponent), self.zoom);
        let radii = [zoomed(radius), shift(radius, scale)];
        let (distance, least_w) = match self.is_orthographic() {
            true => (-shift(reach, scale), shift(self.flat_height, scale)),
            false => (shift(distance, scale), shift(near, scale)),
        };
        let placed = Placed { center: [zoomed(x), zoomed(y), distance], radii, least_w: least_w.max(1 << 13), scale };

        // Each edge of the window is a plane through the eye. Its offset from the centre counts half pixels.
        let [nearest, farthest] = placed.w_range().map(|w| w >> 12);
        let beyond =
            |center: i32, edge: i32| (center - radii[0]) >> 1 > edge * if edge < 0 { nearest } else { farthest + 1 };
        let (width, height, [x, y, _]) = (self.screen.right, self.screen.bottom, placed.center);
        let hidden = beyond(x, 2 * window.right - width)
            || beyond(-x, width - 2 * window.left)
            || beyond(y, 2 * window.bottom - height)
            || beyond(-y, height - 2 * window.top);
        (!hidden).then_some(placed)
    }

    /// An object's matrix in the camera's axes.
    pub(crate) fn axes(&self, body: &Body<'_>, sphere: &Sphere) -> Axes {
        let scale = headroom(sphere.stretch as u32 + (sphere.stretch as u32 >> 8)) - 17;
        let mut rows = body.rows(scale);
        if let Some(rotation) = &self.rotation {
            for axis in 0..3 {
                let column = [rows[0][axis], rows[1][axis], rows[2][axis]];
                for (row, turn) in rows.iter_mut().zip(rotation) {
                    row[axis] = dot(*turn, column).wrapping_add(0x4000) >> 15;
                    keep_loop_rolled();
                }
                keep_loop_rolled();
            }
        }
        Axes { rows, scale }
    }
}

impl Placed {
    /// The least and the greatest `w` of its visible points.
    #[inline(always)]
    pub(crate) fn w_range(&self) -> [i32; 2] {
        [(self.center[2] - self.radii[1]).max(self.least_w), (self.center[2] + self.radii[1]).max(self.least_w)]
    }
}

#[inline(always)]
fn coarse(point: Vec3) -> [i32; 3] {
    let [x, y, z] = point.bits();
    [x >> 2, y >> 2, z >> 2]
}
