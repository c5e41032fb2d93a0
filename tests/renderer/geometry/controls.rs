use super::{TURN_ERROR, radians};
use crate::{
    properties::{
        numbers::{angle, any_number, vector},
        seeded,
    },
    support::{real, real_rotation, real_vector},
};
use embedded_graphics::prelude::*;
use glam::DVec3;
use mote3d::{Angle, Camera, FirstPerson, Fixed, Orbit, Turn, Vec3};
use proptest::prelude::*;

const LENS: Camera = Camera::perspective(Angle::degrees(60));
const SCREEN: Size = Size::new(320, 240);

fn degrees(Turn { right, up }: Turn) -> [i32; 2] {
    [right, up].map(|angle| angle.to_degrees().round())
}

/// Where a compass bearing and an elevation point.
fn heading(yaw: Angle, pitch: Angle) -> DVec3 {
    let (yaw, pitch) = (radians(yaw), radians(pitch));
    DVec3::new(yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_orbit_faces_its_target_from_its_distance(target in vector(9.0), yaw in angle(), pitch in -90..=90) {
        let (mut orbit, pitch) = (Orbit::new(target, 5), Angle::degrees(pitch));
        orbit.turn(Turn { right: yaw, up: pitch });
        orbit.zoom(2);
        let camera = orbit.aim(LENS);
        assert_near!(real_rotation(camera.rotation) * DVec3::NEG_Z, heading(yaw, pitch), 2e-5);
        assert_near!(real_vector(camera.position), real_vector(target) - 2.5 * heading(yaw, pitch), 3.0 * TURN_ERROR);
    }

    #[test]
    fn a_walker_looks_about_and_steps_on_the_level(start in vector(9.0), yaw in angle(), pitch in -90..=90) {
        let (mut walker, pitch) = (FirstPerson::new(start), Angle::degrees(pitch));
        walker.turn(Turn { right: yaw, up: pitch });
        let (camera, ahead) = (walker.aim(LENS), heading(yaw, Angle::ZERO));
        assert_eq!(camera.position, start);
        assert_near!(real_rotation(camera.rotation) * DVec3::NEG_Z, heading(yaw, pitch), 2e-5);
        assert_near!(real_vector(walker.step(2, 0.5)), 2.0 * ahead + 0.5 * ahead.cross(DVec3::Y), 3.0 * TURN_ERROR);
    }

    #[test]
    fn any_input_leaves_an_orbit_upright_and_away_from_its_target(
        (moved, screen) in (any::<[i32; 2]>(), any::<[u32; 2]>(), 0..32).prop_map(|(moved, sides, down)| {
            (Point::from(moved), Size::from(sides.map(|side| side >> down)))
        }),
        [right, up, factor] in [any_number(), any_number(), any_number()],
        step in angle(),
    ) {
        let mut orbit = Orbit::new(Vec3::ZERO, 5);
        orbit.turn(Turn::pointer(moved, screen));
        orbit.turn(Turn::joystick(right, up, step));
        orbit.zoom(factor);
        assert!(real(orbit.pitch.to_degrees()).abs() <= 90.0 && orbit.distance > Fixed::ZERO);
    }
}

#[test]
fn buttons_a_joystick_and_a_pointer_give_turns() {
    let step = Angle::degrees(40);
    assert_eq!(degrees(Turn::buttons(true, false, true, false, step)), [-40, 40]);
    assert_eq!(degrees(Turn::buttons(true, true, false, true, step)), [0, -40]);
    assert_eq!(degrees(Turn::joystick(0.55, -1, step)), [20, -40]);
    assert_eq!(degrees(Turn::joystick(7, f32::NAN, step)), [40, 0]);
    assert_eq!(Turn::joystick(0.09, -0.09, step), Turn::default());
    assert_eq!(degrees(Turn::pointer(Point::new(120, 60), SCREEN)), [90, -45]);
}

#[test]
fn the_near_side_of_a_target_follows_a_drag() {
    let mut orbit = Orbit::new(Vec3::ZERO, 5);
    orbit.turn(Turn::pointer(Point::new(20, 10), SCREEN));
    let moved = orbit.aim(LENS).project(Vec3::Z, SCREEN).unwrap().point() - SCREEN / 2;
    assert!(moved.x > moved.y && moved.y > 0, "{moved}");
}

#[test]
fn however_long_a_drag_is_it_stops_at_the_pole_that_it_heads_for() {
    for (pixels, pole) in [130, 239, 240, 300, 480, 5000].into_iter().flat_map(|pixels| [(pixels, -90), (-pixels, 90)])
    {
        let (mut orbit, mut walker) = (Orbit::new(Vec3::ZERO, 5), FirstPerson::default());
        for _ in 0..2 {
            orbit.turn(Turn::pointer(Point::new(0, pixels), SCREEN));
            walker.turn(Turn::pointer(Point::new(0, pixels), SCREEN));
            assert_eq!([orbit.pitch, walker.pitch], [Angle::degrees(pole); 2], "after {pixels} pixels");
        }
    }
}
