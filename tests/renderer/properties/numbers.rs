//! Random numbers, poses and cameras.

use crate::support::Lens;
use mote3d::{Angle, Color, Fixed, Mat4, Pose, Quat, Vec3};
use proptest::{prelude::*, sample::select};
use std::ops::Range;

/// How far from everyday use a case strays.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Reach {
    /// A few units from the camera, at about its own size.
    Everyday,
    /// Any valid position and scale.
    Extreme,
    /// Also settings out of range, NaN, infinity and faulty meshes.
    Faulty,
}

pub fn color() -> impl Strategy<Value = Color> {
    prop_oneof![4 => (0..=0xFF_FFFFu32).prop_map(Color::hex), 2 => Just(Color::WHITE), 1 => Just(Color::BLACK)]
}

/// A setting with a documented range.
pub fn setting(range: Range<f32>, reach: Reach) -> BoxedStrategy<f32> {
    let odd = [0.0, -1.0, 1e-30, 255.0, 32768.0, f32::MAX, f32::MIN, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    match reach {
        Reach::Faulty => prop_oneof![2 => range, 1 => select(odd.to_vec()), 1 => any::<f32>()].boxed(),
        _ => range.boxed(),
    }
}

/// Every magnitude is as likely as any other, and the ends of the range are likely too.
pub fn any_number() -> impl Strategy<Value = Fixed> {
    prop_oneof![
        4 => (any::<i32>(), 0..32).prop_map(|(bits, down)| Fixed::from_bits(bits >> down)),
        1 => select(vec![Fixed::ZERO, Fixed::ONE, Fixed::MIN, Fixed::MAX, -Fixed::MAX, Fixed::from_bits(1)]),
    ]
}

pub fn any_vector() -> impl Strategy<Value = Vec3> {
    [any_number(), any_number(), any_number()].prop_map(Vec3::from)
}

/// Often on a coarse grid, so that faces are coplanar, edges are level and the camera sits on a vertex.
pub fn vector(limit: f32) -> impl Strategy<Value = Vec3> {
    let steps = (2.0 * limit) as i32;
    prop_oneof![
        2 => prop::array::uniform3(-limit..limit).prop_map(Vec3::from),
        1 => prop::array::uniform3(-steps..=steps).prop_map(|halves| Vec3::from(halves) / 2),
    ]
}

pub fn angle() -> impl Strategy<Value = Angle> {
    prop_oneof![
        3 => any::<i32>().prop_map(|steps| Angle::turns(steps, i32::MAX)),
        1 => (0..8).prop_map(|eighths| Angle::turns(eighths, 8)),
    ]
}

pub fn rotation(reach: Reach) -> impl Strategy<Value = Quat> {
    prop_oneof![
        Just(Quat::IDENTITY),
        (angle(), angle(), angle()).prop_map(|(roll, pitch, yaw)| Quat::from_roll_pitch_yaw(roll, pitch, yaw)),
        prop::array::uniform4(setting(-1.0..1.0, reach)).prop_map(|[w, x, y, z]| Quat::from_wxyz(w, x, y, z)),
    ]
}

pub fn place(limit: f32, reach: Reach) -> BoxedStrategy<Vec3> {
    match reach {
        Reach::Everyday => vector(limit).boxed(),
        _ => prop_oneof![2 => vector(limit), 1 => any_vector()].boxed(),
    }
}

fn scale(reach: Reach) -> BoxedStrategy<Vec3> {
    let factor = || prop_oneof![3 => 0.3f32..2.0, 1 => -2.0f32..-0.3];
    let everyday = prop_oneof![
        Just(Vec3::ONE),
        factor().prop_map(Vec3::splat),
        [factor(), factor(), factor()].prop_map(Vec3::from)
    ];
    match reach {
        Reach::Everyday => everyday.boxed(),
        _ => prop_oneof![2 => everyday, 2 => any_number().prop_map(Vec3::splat), 1 => any_vector()].boxed(),
    }
}

pub fn pose(reach: Reach) -> impl Strategy<Value = Pose> {
    (place(1.0, reach), rotation(reach), scale(reach)).prop_map(|(position, rotation, scale)| Pose {
        position,
        rotation,
        scale,
    })
}

pub fn parent(reach: Reach) -> impl Strategy<Value = Option<Mat4>> {
    let columns = prop::array::uniform4(place(1.0, reach)).prop_map(|[x, y, z, at]| Mat4::from_columns(x, y, z, at));
    prop::option::weighted(0.25, prop_oneof![2 => pose(reach).prop_map(|pose| pose.matrix()), 1 => columns])
}

pub fn lens(reach: Reach) -> impl Strategy<Value = Lens> {
    let sizes = move |everyday: Range<f32>, least: f32| match reach {
        Reach::Extreme => prop_oneof![everyday, (least.log2()..15.0).prop_map(f32::exp2)].boxed(),
        _ => setting(everyday, reach),
    };
    prop_oneof![
        3 => setting(if reach == Reach::Everyday { 20.0..120.0 } else { 2.0..170.0 }, reach).prop_map(Lens::Degrees),
        1 => sizes(8.0..80.0, 1.0).prop_map(Lens::FocalPixels),
        2 => sizes(1.0..6.0, 0.002).prop_map(Lens::Orthographic),
    ]
}
