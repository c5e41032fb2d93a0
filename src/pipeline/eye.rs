//! From the world to the camera's axes. Only setting objects up needs this, so a frame does not keep it.

use super::View;
use crate::{
    Camera, Vec3,
    hint::{keep_loop_rolled, rolled, rolled_mut},
    math::{
        int::{headroom, shift_all},
        rows::{Rows, portion, product, rounded},
    },
    raster::Bounds,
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
#[derive(Default)]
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
#[derive(Default)]
pub(crate) struct Axes {
    /// Within ±2^15: the bits of `Fixed` numbers times `2^scale`.
    pub columns: Rows,
    pub scale: i32,
}

/// A visible [`Sphere`] in clip space, scaled so that all its coordinates are below 2^30. At `x == w` a point is
/// 1024 pixels from the screen's centre.
#[derive(Default)]
pub(crate) struct Placed {
    pub sphere: Sphere,
    /// x, y and distance.
    pub center: [i32; 3],
    /// Along x and y, and along the distance.
    pub radii: [i32; 2],
    /// `w` is the larger of this and the distance. Without perspective, distances are negative and it is this.
    pub least_w: i32,
    /// The least and the greatest `w` of its visible points.
    pub w_range: [i32; 2],
    /// A view's length times `2^scale` is a length here.
    pub scale: i32,
}

impl<'a> Eye<'a> {
    /// It keeps the camera's rotation in `rows`.
    #[inline(never)]
    pub(crate) fn new(camera: &'a Camera, view: &'a View, rows: &'a mut Rows) -> Self {
        let focal = camera.lens.focal_pixels(view.screen.bottom as u32).to_bits() as u32;
        let zeros = headroom(focal);
        let rotation = (!camera.rotation.is_identity()).then(|| {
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

    #[inline(always)]
    fn sphere(&self, body: &Body<'_>) -> Sphere {
        let (center, stretch) = body.center_and_stretch();
        let [x, y, z] = self.offset_of(center);
        // A little roomy, to cover the rounding in matrices.
        let radius = portion(stretch, i32::from(body.mesh.radius / 2) + 64).min(MAX_RADIUS) + 2;
        Sphere { center: [x, -y, -z], reach: radius.max((stretch >> 2) + 2), radius, stretch }
    }

    /// Fills in `placed`, and says whether any of the object's sphere can be seen within so many pixels of the window.
    #[inline(never)]
    pub(crate) fn place(&self, body: &Body<'_>, window: &Bounds, margin: i32, placed: &mut Placed) -> bool {
        placed.sphere = self.sphere(body);
        let Sphere { center: [x, y, distance], reach, radius, .. } = placed.sphere;
        let (along, mut lengthwise) = if self.view.is_orthographic() {
            (self.view.flat_height.max(2 * reach) as u32, [-reach, radius, self.view.flat_height])
        } else if distance < self.view.depth.near - radius {
            return false;
        } else {
            (distance.unsigned_abs() + reach as u32, [distance, radius, self.view.depth.near])
        };
        let across = x.unsigned_abs().max(y.unsigned_abs()) + reach as u32;
        // Rounding in a projection's columns can take a small object's vertices a little beyond its sphere.
        let scale = headroom(across >> (5 - self.zoom_exponent) | (along + (along >> 12)) >> 5) - 7;
        let mut sideways = [x, y, radius];
        shift_all(&mut sideways, scale + self.zoom_exponent);
        shift_all(&mut lengthwise, scale);
        let [x, y, across] = sideways;
        [placed.center[0], placed.center[1], placed.radii[0]] =
            [portion(x, self.zoom), portion(y, self.zoom), portion(across, self.zoom)];
        let [distance, along, least_w] = lengthwise;
        (placed.center[2], placed.radii[1], placed.least_w, placed.scale) =
            (distance, along, least_w.max(1 << 13), scale);
        placed.w_range = [(distance - along).max(placed.least_w), (distance + along).max(placed.least_w)];

        placed.overlaps(placed.center[0], self.view.screen.right, window.left - margin, window.right + margin)
            && placed.overlaps(placed.center[1], self.view.screen.bottom, window.top - margin, window.bottom + margin)
    }

    /// Sets an object's matrix in the camera's axes.
    #[inline(always)]
    pub(crate) fn set_axes(&self, axes: &mut Axes, body: &Body<'_>, Placed { sphere, .. }: &Placed) {
        axes.scale = headroom(sphere.stretch as u32 + (sphere.stretch as u32 >> 8)) - 17;
        body.set_columns(&mut axes.columns, axes.scale);
        if self.rotation.is_some() {
            let [x, y, z] = &mut axes.columns;
            self.turn(x);
            self.turn(y);
            self.turn(z);
        }
    }
}

impl Placed {
    /// Whether any of it is between two of the rows or columns that cross a side of the screen.
    #[inline(never)]
    fn overlaps(&self, center: i32, side: i32, from: i32, to: i32) -> bool {
        // Each is a plane through the eye. Its offset from the screen's centre counts half pixels.
        let reaches = |center: i32, edge: i32| {
            (center - self.radii[0]) >> 1
                <= edge * ((self.w_range[usize::from(edge >= 0)] >> 12) + i32::from(edge >= 0))
        };
        reaches(center, 2 * to - side) && reaches(-center, side - 2 * from)
    }
}

#[inline(always)]
fn coarse(point: Vec3) -> [i32; 3] {
    let [x, y, z] = point.bits();
    [x >> 2, y >> 2, z >> 2]
}
