//! What the tests share: scenes as plain data, and a display that watches what it is sent.

pub mod gallery;
mod look;
mod screen;
mod stage;
pub mod ways;

pub use look::{Dots, Lines, Look, Surface};
pub use screen::{BusError, Screen};
pub use stage::{Lamp, Lens, Stage, Tag, Thing};

use glam::{DAffine3, DQuat, DVec3};
use mote3d::{Angle, Fixed, Mat4, Pose, Quat, Vec3};

pub fn real(number: Fixed) -> f64 {
    f64::from(number.to_bits()) / 65536.0
}

pub fn real_vector(vector: Vec3) -> DVec3 {
    DVec3::new(real(vector.x), real(vector.y), real(vector.z))
}

pub fn real_rotation(rotation: Quat) -> DQuat {
    let [w, x, y, z] = rotation.to_wxyz().map(f64::from);
    DQuat::from_xyzw(x, y, z, w).normalize()
}

pub fn real_pose(Pose { position, rotation, scale }: Pose) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(real_vector(scale), real_rotation(rotation), real_vector(position))
}

pub fn real_matrix(matrix: Mat4) -> DAffine3 {
    let [x, y, z, origin] = matrix.columns().map(real_vector);
    DAffine3::from_cols(x, y, z, origin)
}

/// From roll, pitch and yaw in degrees.
pub fn turned(roll: i32, pitch: i32, yaw: i32) -> Quat {
    Quat::from_roll_pitch_yaw(Angle::degrees(roll), Angle::degrees(pitch), Angle::degrees(yaw))
}
