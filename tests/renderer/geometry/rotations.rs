use super::{STEP, TURN_ERROR, assert_same_rotation, in_range, radians};
use crate::{
    properties::{
        numbers::{Reach, angle, any_vector, rotation},
        seeded,
    },
    support::{real, real_rotation, real_vector, turned},
};
use glam::{DQuat, DVec3, EulerRot};
use mote3d::{Quat, Vec3};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn about_an_axis(axis in any_vector(), angle in angle()) {
        assert_same_rotation(Quat::from_rotation_x(angle), DQuat::from_rotation_x(radians(angle)), 1e-5);
        assert_same_rotation(Quat::from_rotation_y(angle), DQuat::from_rotation_y(radians(angle)), 1e-5);
        assert_same_rotation(Quat::from_rotation_z(angle), DQuat::from_rotation_z(radians(angle)), 1e-5);
        let wanted = DQuat::from_scaled_axis(real_vector(axis).normalize_or_zero() * radians(angle));
        assert_same_rotation(Quat::from_axis_angle(axis, angle), wanted, 6e-5);
    }

    #[test]
    fn products_inverses_and_vectors(a in rotation(Reach::Faulty), b in rotation(Reach::Faulty), vector in any_vector()) {
        let (p, q, v) = (real_rotation(a), real_rotation(b), real_vector(vector));
        assert_same_rotation(a * b, p * q, 1e-6);
        assert_same_rotation(a.inverse(), p.inverse(), 1e-9);
        assert_near!(real_vector(a * vector), in_range(p * v), TURN_ERROR * v.length() + STEP);
    }

    #[test]
    fn roll_pitch_and_yaw_both_ways(roll in angle(), pitch in angle(), yaw in angle()) {
        let wanted = DQuat::from_euler(EulerRot::YXZ, -radians(yaw), radians(pitch), -radians(roll));
        let attitude = Quat::from_roll_pitch_yaw(roll, pitch, yaw);
        assert_same_rotation(attitude, wanted, 2e-5);
        let (roll, pitch, yaw) = attitude.to_roll_pitch_yaw();
        assert!(real(pitch.to_degrees()).abs() <= 90.01);
        assert_same_rotation(Quat::from_roll_pitch_yaw(roll, pitch, yaw), wanted, 3e-4);
    }

    #[test]
    fn from_the_direction_of_up(up in any_vector()) {
        let attitude = real_rotation(Quat::from_up(up));
        assert_near!(attitude * real_vector(up).normalize_or(DVec3::Y), DVec3::Y, 1e-4);
        assert_near!((attitude * DVec3::NEG_Z).x, 0.0, 1e-5);
    }

    #[test]
    fn from_floats_of_any_scale(parts in prop::array::uniform4(-1.0f32..1.0), exponent in -100..120) {
        let [w, x, y, z] = parts.map(|part| part * 2f32.powi(exponent));
        let wanted = DQuat::from_array([x, y, z, w].map(f64::from)).normalize();
        assert_same_rotation(Quat::from_wxyz(w, x, y, z), wanted, 1e-6);
    }

    #[test]
    fn slerp_takes_the_short_way_at_a_steady_speed(
        a in rotation(Reach::Everyday),
        b in rotation(Reach::Everyday),
        amount in prop_oneof![Just(0.0), Just(1.0), 0.0f32..1.0],
    ) {
        let (p, q) = (real_rotation(a), real_rotation(b));
        // Half a turn has no short way.
        if p.dot(q).abs() > 1e-4 {
            assert_same_rotation(a.slerp(b, amount), p.slerp(q, amount.into()), 2e-4);
        }
    }
}

#[test]
fn roll_pitch_and_yaw_are_a_pilot_s() {
    let (nose, right_wing) = (-Vec3::Z, Vec3::X);
    assert_near!(real_vector(turned(90, 0, 0) * right_wing), DVec3::NEG_Y, TURN_ERROR);
    assert_near!(real_vector(turned(0, 90, 0) * nose), DVec3::Y, TURN_ERROR);
    assert_near!(real_vector(turned(0, 0, 90) * nose), DVec3::X, TURN_ERROR);
    let (roll, pitch, yaw) = turned(-100, 35, 170).to_roll_pitch_yaw();
    assert_eq!([roll, pitch, yaw].map(|angle| angle.to_degrees().round()), [-100, 35, 170]);
}

#[test]
fn a_sensor_s_zero_nan_or_infinity_is_no_rotation() {
    for [w, x] in [[0.0, 0.0], [f32::NAN, 1.0], [1.0, f32::INFINITY], [f32::NEG_INFINITY, f32::NAN]] {
        assert_eq!(Quat::from_wxyz(w, x, 0.0, 0.0), Quat::IDENTITY);
    }
    assert_eq!(Quat::from_up([f32::NAN; 3].into()), Quat::IDENTITY);
}
