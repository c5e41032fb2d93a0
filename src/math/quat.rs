use super::{Angle, Fixed, Mat4, Vec3, int::mul_q30};
use crate::hint::{keep_loop_rolled, rolled, rolled_mut};
use core::ops;

/// A rotation, as a unit quaternion with parts from −1 to 1 in steps of 2^-30 (Q2.30).
///
/// Every product is renormalised, so small rotations can be applied for ever. `a * b` turns by `b` first.
///
/// ```
/// use mote3d::{Angle, Quat, Vec3};
///
/// assert_eq!(Quat::from_rotation_z(Angle::degrees(180)) * Vec3::X, -Vec3::X);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Quat {
    w: i32,
    x: i32,
    y: i32,
    z: i32,
}

const ONE: i32 = 1 << 30;

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self { w: ONE, x: 0, y: 0, z: 0 };

    /// A rotation about the x axis.
    #[inline]
    pub const fn from_rotation_x(angle: Angle) -> Self {
        let (x, w) = angle.half_sin_cos_q30();
        Self { w, x, y: 0, z: 0 }
    }

    /// A rotation about the y axis.
    #[inline]
    pub const fn from_rotation_y(angle: Angle) -> Self {
        let (y, w) = angle.half_sin_cos_q30();
        Self { w, x: 0, y, z: 0 }
    }

    /// A rotation about the z axis.
    #[inline]
    pub const fn from_rotation_z(angle: Angle) -> Self {
        let (z, w) = angle.half_sin_cos_q30();
        Self { w, x: 0, y: 0, z }
    }

    /// A rotation about an axis of any length; none if the axis is zero.
    pub fn from_axis_angle(axis: Vec3, angle: Angle) -> Self {
        if axis == Vec3::ZERO {
            return Self::IDENTITY;
        }
        let (sin, w) = angle.half_sin_cos_q30();
        let [x, y, z] = axis.normalized().bits().map(|part| mul_q30(part << 14, sin));
        Self::normalized([w, x, y, z])
    }

    /// The attitude of an aircraft whose nose is along −z, with y up. Positive roll lowers the right wing, positive
    /// pitch raises the nose, and positive yaw turns right, as a compass counts.
    pub fn from_roll_pitch_yaw(roll: Angle, pitch: Angle, yaw: Angle) -> Self {
        Self::from_rotation_y(-yaw) * Self::from_rotation_x(pitch) * Self::from_rotation_z(-roll)
    }

    /// The inverse of [`from_roll_pitch_yaw`](Self::from_roll_pitch_yaw).
    pub fn to_roll_pitch_yaw(self) -> (Angle, Angle, Angle) {
        let (roll, pitch) = roll_and_pitch(self.inverse() * Vec3::Y);
        // Taken from what is left, so that the three agree even with the nose straight up.
        let heading = self * Self::from_roll_pitch_yaw(roll, pitch, Angle::ZERO).inverse();
        (roll, pitch, Angle::atan2(Fixed(heading.y), Fixed(heading.w)) * -2)
    }

    /// The roll and pitch, with no yaw, of a body that sees `up` in its own axes. An accelerometer at rest measures
    /// that direction; [`SensorAxes`](crate::SensorAxes) brings its reading into our axes.
    pub fn from_up(up: Vec3) -> Self {
        let (roll, pitch) = roll_and_pitch(up);
        Self::from_roll_pitch_yaw(roll, pitch, Angle::ZERO)
    }

    /// From floats of any common scale, the scalar part first. Zero, NaN and infinity give no rotation.
    pub fn from_wxyz(w: f32, x: f32, y: f32, z: f32) -> Self {
        let length = libm::hypotf(libm::hypotf(w, x), libm::hypotf(y, z));
        if !length.is_normal() {
            return Self::IDENTITY;
        }
        let [w, x, y, z] = [w, x, y, z].map(|part| (part / length * ONE as f32) as i32);
        Self::normalized([w, x, y, z])
    }

    /// The four parts as floats, the scalar part first.
    pub fn to_wxyz(self) -> [f32; 4] {
        self.parts().map(|part| part as f32 / ONE as f32)
    }

    /// The rotation that undoes this one.
    pub const fn inverse(self) -> Self {
        Self { w: self.w, x: -self.x, y: -self.y, z: -self.z }
    }

    /// The rotation that is `amount` of the way to `other`, by the shortest path and at a steady speed.
    pub fn slerp(self, other: Self, amount: impl Into<Fixed>) -> Self {
        let Self { w, x, y, z } = self.inverse() * other;
        let axis = Vec3::from_bits([x, y, z]);
        let half = Angle::atan2(axis.length(), Fixed(w.abs()));
        self * Self::from_axis_angle(if w < 0 { -axis } else { axis }, half.scaled(amount) * 2)
    }

    /// The same turn about another axis, given by rearranging this one's.
    pub(crate) fn with_axis(self, rearrange: impl FnOnce([i32; 3]) -> [i32; 3]) -> Self {
        let [x, y, z] = rearrange([self.x, self.y, self.z]);
        Self { w: self.w, x, y, z }
    }

    pub(crate) const fn is_identity(&self) -> bool {
        self.x | self.y | self.z == 0
    }

    /// The rows of the rotation matrix, times 2^15.
    pub(crate) const fn rows(&self) -> [[i32; 3]; 3] {
        let mut rows = [[0; 3]; 3];
        self.inverse().set_columns(&mut rows);
        rows
    }

    /// Sets the columns of the rotation matrix, times 2^15.
    #[inline(never)]
    pub(crate) const fn set_columns(&self, columns: &mut [[i32; 3]; 3]) {
        const fn coarse(part: i32) -> i32 {
            ((part >> 14) + 1) >> 1
        }
        const fn twice(product: i32) -> i32 {
            ((product >> 13) + 1) >> 1
        }
        let (w, x, y, z) = (-coarse(self.w), coarse(self.x), coarse(self.y), coarse(self.z));
        *columns = [
            [32768 - twice(y * y + z * z), twice(x * y - w * z), twice(x * z + w * y)],
            [twice(x * y + w * z), 32768 - twice(x * x + z * z), twice(y * z - w * x)],
            [twice(x * z - w * y), twice(y * z + w * x), 32768 - twice(x * x + y * y)],
        ]
    }

    const fn parts(self) -> [i32; 4] {
        [self.w, self.x, self.y, self.z]
    }

    /// One step of Newton's method, which is enough for a length within 2^-16 of one.
    fn normalized(mut parts: [i32; 4]) -> Self {
        // The squares of the high halves, and what the low halves add to those, times 2^13.
        let (mut high, mut low) = (-ONE, 0);
        for &part in rolled(&parts) {
            (high, low) = (high + (part >> 15) * (part >> 15), low + (part >> 15) * ((part as u32) << 17 >> 18) as i32);
            keep_loop_rolled();
        }
        let excess = high + (low >> 13);
        for part in rolled_mut(&mut parts) {
            *part -= ((((*part >> 16) * excess) >> 14) + 1) >> 1;
            keep_loop_rolled();
        }
        let [w, x, y, z] = parts;
        Self { w, x, y, z }
    }
}

fn roll_and_pitch(up: Vec3) -> (Angle, Angle) {
    let up = up.normalized();
    (Angle::atan2(-up.x, up.y), Angle::atan2(-up.z, Vec3 { z: Fixed::ZERO, ..up }.length()))
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl ops::Mul for Quat {
    type Output = Self;

    // Inlined so that the zeros of a rotation about one axis fold away.
    #[inline]
    fn mul(self, b: Self) -> Self {
        let (a, m) = (self, mul_q30);
        Self::normalized([
            m(a.w, b.w) - m(a.x, b.x) - m(a.y, b.y) - m(a.z, b.z),
            m(a.w, b.x) + m(a.x, b.w) + m(a.y, b.z) - m(a.z, b.y),
            m(a.w, b.y) - m(a.x, b.z) + m(a.y, b.w) + m(a.z, b.x),
            m(a.w, b.z) + m(a.x, b.y) - m(a.y, b.x) + m(a.z, b.w),
        ])
    }
}

impl ops::Mul<Vec3> for Quat {
    type Output = Vec3;
    fn mul(self, vector: Vec3) -> Vec3 {
        Mat4::rotation(self).transform_vector(vector)
    }
}
