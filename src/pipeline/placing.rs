//! Setting up an object's projection, in place.

use super::{
    Eye,
    eye::Sphere,
    projection::{Projection, guard},
};
use crate::{
    hint::{keep_loop_rolled, rolled_mut},
    math::{
        int::{headroom, shift_all},
        reciprocal::LEAST_DIVISOR,
        rows::portion,
    },
    raster::{Bounds, Spot, Vertex},
};
use bytemuck::Zeroable;

impl Projection {
    /// Brings an object's sphere into clip space. Says whether any of it is within so many pixels of the window.
    #[inline(never)]
    pub(crate) fn place(&mut self, eye: &Eye<'_>, sphere: &Sphere, window: &Bounds, margin: i32) -> bool {
        let (&Sphere { center: [x, y, distance], reach, radius, .. }, view) = (sphere, eye.view);
        let (along, mut lengthwise) = if view.is_orthographic() {
            (view.flat_height.max(2 * reach) as u32, [-reach, radius, view.flat_height])
        } else if distance < view.depth.near - radius {
            return false;
        } else {
            (distance.unsigned_abs() + reach as u32, [distance, radius, view.depth.near])
        };
        let across = x.unsigned_abs().max(y.unsigned_abs()) + reach as u32;
        // Rounding in the columns can take a small object's vertices a little beyond its sphere.
        let scale = headroom(across >> (5 - eye.zoom_exponent) | (along + (along >> 12)) >> 5) - 7;
        (self.view_center, self.scale) = (distance, scale as i16);
        let mut sideways = [x, y, radius];
        shift_all(&mut sideways, scale + eye.zoom_exponent);
        self.transform.center[0] = portion(sideways[0], eye.zoom);
        self.transform.center[1] = portion(sideways[1], eye.zoom);
        self.half_width = portion(sideways[2], eye.zoom);
        shift_all(&mut lengthwise, scale);
        (self.transform.center[2], self.radius, self.least_w) =
            (lengthwise[0], lengthwise[1], lengthwise[2].max(1 << 13));

        let ([x, y, _], Bounds { right: width, bottom: height, .. }) = (self.transform.center, view.screen);
        self.reaches(x, 2 * (window.right + margin) - width)
            && self.reaches(-x, width - 2 * (window.left - margin))
            && self.reaches(y, 2 * (window.bottom + margin) - height)
            && self.reaches(-y, height - 2 * (window.top - margin))
    }

    /// Whether any of its sphere, centred at this offset, is inside a plane through the eye. That meets the screen
    /// at `edge` half pixels from its centre.
    #[inline(never)]
    fn reaches(&self, center: i32, edge: i32) -> bool {
        (center - self.half_width) >> 1 <= edge * ((self.extreme_w(edge >= 0) >> 12) + i32::from(edge >= 0))
    }

    /// The `w` at the back of its sphere, or the least that is visible.
    #[inline(never)]
    pub(crate) fn extreme_w(&self, at_back: bool) -> i32 {
        self.w(self.transform.center[2] + if at_back { self.radius } else { -self.radius })
    }

    /// Finishes it, once it is [placed](Self::place) and its columns hold the object's [axes](Eye::set_axes).
    #[inline(never)]
    pub(crate) fn aim(&mut self, eye: &Eye<'_>, sphere: &Sphere, axes_scale: i32) {
        let (view, scale) = (eye.view, i32::from(self.scale));
        (self.depth_offset, self.depth_gain) = ((view.depth.code.offset)(view, sphere, scale), view.depth.gain);
        self.near = if view.is_orthographic() { -1 << 30 } else { self.least_w };
        self.transform.middle = Spot::new(view.screen.right * 8, view.screen.bottom * 8);
        let [x, y, distance] = self.transform.center;
        let nearest = distance - self.radius;
        let room = guard(nearest) - self.half_width;
        self.tame = (nearest >= self.least_w.max(LEAST_DIVISOR) && x.abs() < room && y.abs() < room).into();

        let down = 30 + axes_scale - scale;
        let scaled = |entry: i32, down: i32| ((entry >> down.clamp(0, 31)) + 1) >> 1;
        let (zoom, across) = (eye.zoom, down - eye.zoom_exponent);
        for [x, y, z] in rolled_mut(&mut self.transform.columns) {
            (*x, *y) = (scaled(x.wrapping_mul(zoom), across), scaled(y.wrapping_mul(-zoom), across));
            *z = scaled(z.wrapping_mul(-1 << 15), down);
            keep_loop_rolled();
        }
    }

    /// Sets bounds to the pixels that the object's sphere can reach.
    pub(crate) fn fit_sphere(&self, bounds: &mut Bounds) {
        let (mut corners, mut offset) = ([Vertex::zeroed(); 4], self.half_width);
        for (at, corner) in rolled_mut(&mut corners).iter_mut().enumerate() {
            let [x, y, _] = self.transform.center;
            self.set_nearest(corner, &[x + offset, y + offset, self.extreme_w(at & 2 == 0)]);
            offset = -offset;
            keep_loop_rolled();
        }
        bounds.fit(&corners);
    }
}
