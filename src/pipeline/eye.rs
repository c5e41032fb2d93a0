//! From the world to the camera's axes. Only setting objects up needs this, so a frame does not keep it.

use super::View;
use crate::{
    Camera, Vec3,
    hint::{keep_loop_rolled, rolled, rolled_mut},
    math::{
        int::headroom,
        rows::{Rows, portion, product, rounded},
    },
    scene::Body,
};

/// 65,000 units: a mesh of radius 2 at the largest scale.
const MAX_RADIUS: i32 = 65_000 << 14;

/// A camera, ready for placing objects.
pub(crate) struct Eye<'a> {
    pub view: &'a View,
    camera: &'a Camera,
    /// The focal length over 1024 pixels is `zoom * 2^(zoom_exponent - 15)`, with `zoom` from 2^14 to 2^15.
    pub zoom: i32,
    pub zoom_exponent: i32,
    /// From the world's axes to the camera's, times 2^15, if they differ.
    rotation: Option<&'a Rows>,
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

impl<'a> Eye<'a> {
    /// It keeps the camera's rotation in `rows`.
    #[inline(never)]
    pub(crate) fn new(camera: &'a Camera, view: &'a View, rows: &'a mut Option<Rows>) -> Self {
        let focal = camera.lens.focal_pixels(view.screen.bottom as u32).to_bits() as u32;
        let zeros = headroom(focal);
        let rotation = (!camera.rotation.is_identity()).then(|| {
            let rows = rows.insert(Rows::default());
            camera.rotation.set_columns(rows);
            &*rows
        });
        Self { view, camera, zoom: (focal << zeros >> 17) as i32, zoom_exponent: 6 - zeros, rotation }
    }

    /// Brings a vector of the world into the camera's axes: x right, y up and z towards the viewer.
    #[inline(never)]
    pub(crate) fn turn(&self, vector: &mut [i32; 3]) {
        if let Some(rows) = self.rotation {
            let [x, y, z] = *vector;
            let (high, low) = ([x >> 15, y >> 15, z >> 15], [x & 0x7FFF, y & 0x7FFF, z & 0x7FFF]);
            for (part, row) in rolled_mut(vector).iter_mut().zip(rolled(rows)) {
                *part = product(row, &high).wrapping_add(rounded(product(row, &low)));
                keep_loop_rolled();
            }
        }
    }

    /// From the eye to a point of the world, in the camera's axes and a view's lengths.
    #[inline(always)]
    pub(crate) fn offset_of(&self, point: Vec3) -> [i32; 3] {
        let ([x, y, z], eye) = (coarse(point), coarse(self.camera.position));
        let mut offset = [x - eye[0], y - eye[1], z - eye[2]];
        self.turn(&mut offset);
        offset
    }

    #[inline(never)]
    pub(crate) fn sphere(&self, body: &Body<'_>) -> Sphere {
        let (center, stretch) = body.center_and_stretch();
        let [x, y, z] = self.offset_of(center);
        // A little roomy, to cover the rounding in matrices.
        let radius = portion(stretch, i32::from(body.mesh.radius / 2) + 64).min(MAX_RADIUS) + 2;
        Sphere { center: [x, -y, -z], reach: radius.max((stretch >> 2) + 2), radius, stretch }
    }

    /// Sets the columns of an object's matrix in the camera's axes, within ±2^15. They are the bits of `Fixed` numbers
    /// times a power of two, which it gives.
    #[inline(always)]
    pub(crate) fn set_axes(&self, axes: &mut Rows, body: &Body<'_>, sphere: &Sphere) -> i32 {
        let scale = headroom(sphere.stretch as u32 + (sphere.stretch as u32 >> 8)) - 17;
        body.set_columns(axes, scale);
        if self.rotation.is_some() {
            let [x, y, z] = axes;
            self.turn(x);
            self.turn(y);
            self.turn(z);
        }
        scale
    }
}

#[inline(always)]
fn coarse(point: Vec3) -> [i32; 3] {
    let [x, y, z] = point.bits();
    [x >> 2, y >> 2, z >> 2]
}
