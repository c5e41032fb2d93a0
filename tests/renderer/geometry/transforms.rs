use super::{STEP, TURN_ERROR, assert_same_rotation, radians};
use crate::{
    properties::{
        numbers::{Reach, angle, any_vector, parent, pose, rotation, vector},
        seeded,
    },
    support::{real, real_matrix, real_pose, real_rotation, real_vector},
};
use embedded_graphics::pixelcolor::Rgb565;
use glam::{DAffine3, DQuat};
use mote3d::{Color, Mat4, Mesh, Object, Plane, Style, Vec3, vec3};
use proptest::{collection::vec, prelude::*};

/// One elementary transform, as ours and as glam's.
fn step() -> impl Strategy<Value = (Mat4, DAffine3)> {
    prop_oneof![
        vector(9.0).prop_map(|by| (Mat4::translation(by), DAffine3::from_translation(real_vector(by)))),
        vector(2.0).prop_map(|by| (Mat4::scale(by), DAffine3::from_scale(real_vector(by)))),
        angle().prop_map(|by| (Mat4::rotation_x(by), DAffine3::from_rotation_x(radians(by)))),
        angle().prop_map(|by| (Mat4::rotation_y(by), DAffine3::from_rotation_y(radians(by)))),
        angle().prop_map(|by| (Mat4::rotation_z(by), DAffine3::from_rotation_z(radians(by)))),
        rotation(Reach::Everyday).prop_map(|by| (Mat4::rotation(by), DAffine3::from_quat(real_rotation(by)))),
    ]
}

#[track_caller]
fn assert_same_matrix(got: Mat4, wanted: DAffine3, tolerance: f64) {
    assert!(real_matrix(got).abs_diff_eq(wanted, tolerance), "{} is not {wanted}", real_matrix(got));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn matrices_compose_in_any_order(steps in vec(step(), 1..6), point in vector(50.0)) {
        let mut product = Mat4::IDENTITY;
        for (ours, theirs) in steps {
            assert_same_matrix(ours, theirs, TURN_ERROR);
            assert_same_matrix(product * ours, real_matrix(product) * real_matrix(ours), STEP);
            product = product * ours;
        }
        let wanted = real_matrix(product);
        assert_near!(real_vector(product.transform_point(point)), wanted.transform_point3(real_vector(point)), STEP);
        assert_near!(real_vector(product.transform_vector(point)), wanted.transform_vector3(real_vector(point)), STEP);
    }

    #[test]
    fn a_pose_scales_then_turns_then_moves(pose in pose(Reach::Extreme)) {
        let size = real_vector(pose.scale).abs().max_element();
        let matrix = pose.matrix();
        // Beyond this, rounding can take an entry out of the range of `Fixed`.
        if size < 32766.0 {
            assert_same_matrix(matrix, real_pose(pose), TURN_ERROR * size + STEP);
        }
    }

    #[test]
    fn a_pose_turns_about_its_parent_s_axes(start in pose(Reach::Everyday), x in angle(), y in angle(), z in angle()) {
        let mut pose = start;
        pose.rotate_x(x);
        pose.rotate_y(y);
        pose.rotate_z(z);
        let turn = DQuat::from_euler(glam::EulerRot::ZYX, radians(z), radians(y), radians(x));
        assert_same_rotation(pose.rotation, turn * real_rotation(start.rotation), 2e-5);
        assert_eq!((pose.position, pose.scale), (start.position, start.scale));
    }

    #[test]
    fn poses_interpolate(a in pose(Reach::Everyday), b in pose(Reach::Everyday), amount in 0.0f32..1.0) {
        let between = a.lerp(b, amount);
        let wanted = |from, to| real_vector(from).lerp(real_vector(to), amount.into());
        assert_near!(real_vector(between.position), wanted(a.position, b.position), 4.0 * STEP);
        assert_near!(real_vector(between.scale), wanted(a.scale, b.scale), 4.0 * STEP);
        assert_eq!(between.rotation, a.rotation.slerp(b.rotation, amount));
    }

    #[test]
    fn a_child_follows_its_parent_and_stays_in_its_sphere(pose in pose(Reach::Everyday), parent in parent(Reach::Everyday)) {
        let parent = parent.unwrap_or_default();
        let child = Object::<Rgb565>::new(&Mesh::CUBE, Style::flat(Color::WHITE)).with_pose(pose).with_parent(&parent);
        let wanted = real_matrix(parent) * real_pose(pose);
        assert_same_matrix(child.matrix(), wanted, 6.0 * TURN_ERROR);
        let (center, radius) = child.bounding_sphere();
        for corner in Mesh::CUBE.positions() {
            let corner = wanted.transform_point3(real_vector(corner.to_vec3()));
            assert!(corner.distance(real_vector(center)) <= real(radius) + 2.0 * STEP);
        }
    }

    #[test]
    fn a_line_meets_a_plane(point in any_vector(), normal in any_vector(), a in any_vector(), b in any_vector()) {
        let meeting = Plane::new(point, normal).intersect_line(a, b);
        // The plane keeps its normal at length one, which `vectors` tests.
        let [point, normal, a, b] = [point, normal.normalized(), a, b].map(real_vector);
        let wanted = a + (b - a) * (point - a).dot(normal) / (b - a).dot(normal);
        match meeting {
            Some(meeting) => assert_near!(real_vector(meeting), wanted, 2.0 * STEP),
            None => assert!(!wanted.is_finite() || wanted.abs().max_element() > 32767.0, "missed {wanted}"),
        }
    }
}

#[test]
fn a_parallel_line_meets_no_plane() {
    let slope = Plane::new(Vec3::ZERO, vec3!(1, 1, 0));
    assert_eq!(slope.intersect_line(vec3!(0, 2, 0), vec3!(3, -1, 7)), None);
    assert_eq!(slope.intersect_line(Vec3::X, Vec3::X), None);
}
