//! Numbers, rotations, cameras and controls, against the same sums in doubles.

/// Compares two numbers or two vectors.
macro_rules! assert_near {
    ($got:expr, $wanted:expr, $tolerance:expr $(,)?) => {{
        let (got, wanted, tolerance) = ($got, $wanted, $tolerance);
        let error = (glam::DVec3::ONE * (got - wanted)).abs();
        assert!(error.cmple(glam::DVec3::splat(tolerance)).all(), "{got} is not within {tolerance} of {wanted}");
    }};
}

mod cameras;
mod controls;
mod numbers;
mod rotations;
mod sensors;
mod transforms;

use crate::support::real_rotation;
use glam::{DQuat, DVec3};
use mote3d::{Angle, Quat};

/// The step between two `Fixed` numbers.
const STEP: f64 = 1.0 / 65536.0;

/// The error of a rotation matrix with 15 bits after the point, relative to the length that it turns.
const TURN_ERROR: f64 = 1.5e-4;

fn radians(angle: Angle) -> f64 {
    angle.to_radians().into()
}

fn in_range(vector: DVec3) -> DVec3 {
    vector.clamp(DVec3::splat(-32768.0), DVec3::splat(32768.0 - STEP))
}

#[track_caller]
fn assert_same_rotation(got: Quat, wanted: DQuat, radians: f64) {
    let error = 2.0 * (real_rotation(got) * wanted.inverse()).xyz().length();
    assert!(error <= radians, "{} is {error} radians from {wanted}", real_rotation(got));
}
