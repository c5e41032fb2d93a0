use super::{STEP, TURN_ERROR};
use crate::{
    properties::{
        numbers::{Reach, any_number, any_vector, lens, pose, rotation, vector},
        seeded,
    },
    support::{Lens, Look, Stage, real, real_pose, real_rotation, real_vector},
};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use glam::{DAffine3, DVec2, DVec3};
use mote3d::{Angle, Camera, Color, Mesh, Object, Quat, Vec3, vec3};
use proptest::prelude::*;

fn screen() -> impl Strategy<Value = Size> {
    (32..=1024u32, 32..=1024u32).prop_map(Size::from)
}

fn camera(lens: Lens, eye: Vec3, facing: Quat) -> Camera {
    Stage { lens, eye, facing, ..Stage::new([]) }.camera()
}

/// Pixels from the middle of the screen.
fn off_center(camera: &Camera, point: DVec3, size: Size) -> DVec2 {
    let seen = camera.project(point.as_vec3().to_array().into(), size).expect("the point is behind the camera");
    DVec2::new(real(seen.x) - f64::from(size.width) / 2.0, real(seen.y) - f64::from(size.height) / 2.0)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_point_projects(
        lens in lens(Reach::Everyday),
        (eye, facing) in (vector(9.0), rotation(Reach::Everyday)),
        point in vector(9.0),
        size in screen(),
    ) {
        let seen = camera(lens, eye, facing).project(point, size);
        let to_world = DAffine3::from_rotation_translation(real_rotation(facing), real_vector(eye));
        let (point, height) = (to_world.inverse().transform_point3(real_vector(point)), f64::from(size.height));
        let (focal, w) = match lens {
            Lens::Degrees(degrees) => (height / 2.0 / (f64::from(degrees) / 2.0).to_radians().tan(), -point.z),
            Lens::FocalPixels(pixels) => (pixels.into(), -point.z),
            Lens::Orthographic(units) => (height / f64::from(units), 1.0),
        };
        if w < -0.01 {
            assert_eq!(seen, None);
        } else if w > 0.1 * point.length() {
            let (seen, slack) = (seen.unwrap(), TURN_ERROR * point.length() + STEP);
            let tolerance = (slack * focal / w) * (2.0 + point.truncate().length() / w);
            assert_near!(real(seen.x), f64::from(size.width) / 2.0 + focal * point.x / w, tolerance);
            assert_near!(real(seen.y), height / 2.0 - focal * point.y / w, tolerance);
            assert_near!(real(seen.distance), -point.z, slack);
            assert_eq!(seen.point(), Point::new(real(seen.x).floor() as i32, real(seen.y).floor() as i32));
        }
    }

    #[test]
    fn look_at_faces_its_target_with_y_up(eye in any_vector(), target in any_vector()) {
        let facing = real_rotation(Camera::orthographic(1).at(eye).look_at(target).rotation);
        let sight = (real_vector(target) - real_vector(eye)).normalize_or(DVec3::NEG_Z);
        assert_near!(facing * DVec3::NEG_Z, sight, 1e-4);
        assert_near!((facing * DVec3::X).y, 0.0, 1e-5);
        assert!((facing * DVec3::Y).y > -1e-4);
    }

    #[test]
    fn a_fitted_ball_spans_96_percent_of_the_shorter_side(
        lens in lens(Reach::Everyday),
        facing in rotation(Reach::Everyday),
        (center, radius) in (vector(9.0), 1.0f32..100.0),
        size in screen(),
    ) {
        let camera = camera(lens, Vec3::ZERO, facing).fit_sphere(center, radius, size);
        let (center, radius) = (real_vector(center), f64::from(radius));
        let distance = real_vector(camera.position).distance(center);
        // A line of sight touches the ball on the near side of its equator.
        let sine = if matches!(lens, Lens::Orthographic(_)) { 0.0 } else { radius / distance };
        let rim = center + real_rotation(facing) * DVec3::new((1.0 - sine * sine).sqrt(), 0.0, sine) * radius;
        let half = 0.48 * f64::from(size.width.min(size.height));
        assert_eq!(camera.rotation, facing);
        assert!(off_center(&camera, center, size).length() < 1.0);
        // Close to a ball, its outline magnifies any error in the distance.
        assert_near!(off_center(&camera, rim, size).x, half, 1.0 + 2.0 * TURN_ERROR * half / (1.0 - sine * sine));
    }

    #[test]
    fn a_fitted_object_is_all_on_the_screen(degrees in 10.0f32..120.0, pose in pose(Reach::Everyday), size in screen()) {
        let cube = Object::<Rgb565>::new(&Mesh::CUBE, Look::flat(Color::WHITE).style()).with_pose(pose);
        let camera = Camera::perspective(Angle::from_degrees(degrees)).fit(&cube, size);
        for corner in Mesh::CUBE.positions() {
            let corner = real_pose(pose).transform_point3(real_vector(corner.to_vec3()));
            assert!(off_center(&camera, corner, size).length() < f64::from(size.width.min(size.height)) / 2.0);
        }
    }

    #[test]
    fn any_camera_projects_and_fits_without_overflow(
        (lens, eye, facing) in (lens(Reach::Faulty), any_vector(), rotation(Reach::Faulty)),
        (point, radius) in (any_vector(), any_number()),
        size in [0, 0].map(|_| prop_oneof![0..3u32, 0..2000u32, any::<u32>()]),
    ) {
        let camera = camera(lens, eye, facing);
        for camera in [camera, camera.fit_sphere(point, radius, size.into())] {
            let is_seen = camera.project(point, size.into()).map(|seen| real(seen.distance) > 0.0);
            assert!(if matches!(lens, Lens::Orthographic(_)) { is_seen.is_some() } else { is_seen != Some(false) });
        }
    }
}

#[test]
fn a_field_of_view_is_held_from_2_to_170_degrees() {
    let lens = |degrees| Camera::perspective(Angle::degrees(degrees));
    assert_eq!([lens(0), lens(180)], [lens(2), lens(170)]);
}

#[test]
fn a_point_across_the_whole_world_projects() {
    let camera = Camera::perspective(Angle::degrees(90)).at(vec3!(0, 0, 30_000));
    let seen = camera.project(vec3!(30_000, 0, -30_000), Size::new(100, 100)).unwrap();
    assert_near!(real(seen.x), 75.0, 0.01);
}
