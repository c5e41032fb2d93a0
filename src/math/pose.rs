use super::{Angle, Fixed, Mat4, Quat, Vec3, int::mul_q15};
use crate::hint::keep_loop_rolled;

/// Where something is: it is scaled, then rotated, then moved.
///
/// ```
/// use mote3d::{Angle, Pose, vec3};
///
/// let mut pose = Pose::at(vec3!(0, 0, -3)).scaled(2);
/// pose.rotate_y(Angle::degrees(180));
/// assert_eq!(pose.matrix().transform_point(vec3!(1, 0, 0)), vec3!(-2, 0, -3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pose {
    /// Where its origin is.
    pub position: Vec3,
    /// Which way it faces.
    pub rotation: Quat,
    /// Its size along each of its own axes. A negative size mirrors.
    pub scale: Vec3,
}

impl Pose {
    /// At the origin, not rotated, at its own size.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// At a position, not rotated, at its own size.
    pub const fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// With this rotation in place of its own.
    pub const fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// With this scale along every axis.
    pub fn scaled(self, scale: impl Into<Fixed>) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// Turns it further where it stands, about its parent's axes (the world's, if it has none).
    pub fn rotate(&mut self, rotation: Quat) {
        self.rotation = rotation * self.rotation;
    }

    /// Turns it further, about its parent's x axis.
    pub fn rotate_x(&mut self, angle: Angle) {
        self.rotate(Quat::from_rotation_x(angle));
    }

    /// Turns it further, about its parent's y axis.
    pub fn rotate_y(&mut self, angle: Angle) {
        self.rotate(Quat::from_rotation_y(angle));
    }

    /// Turns it further, about its parent's z axis.
    pub fn rotate_z(&mut self, angle: Angle) {
        self.rotate(Quat::from_rotation_z(angle));
    }

    /// The pose that is `amount` of the way to `other`, moving and turning at a steady speed.
    pub fn lerp(self, other: Self, amount: impl Into<Fixed>) -> Self {
        let amount = amount.into();
        Self {
            position: self.position.lerp(other.position, amount),
            rotation: self.rotation.slerp(other.rotation, amount),
            scale: self.scale.lerp(other.scale, amount),
        }
    }

    /// The same transform as a matrix, to be the parent of other objects.
    #[inline(never)]
    pub fn matrix(&self) -> Mat4 {
        let mut rows = self.rotation.rows();
        for row in &mut rows {
            for (entry, scale) in row.iter_mut().zip(self.scale.bits()) {
                *entry = mul_q15(scale, *entry);
            }
            keep_loop_rolled();
        }
        Mat4 { rows, translation: self.position }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}
