//! An aircraft that follows a motion sensor, seen from behind.

use crate::{
    demo::{Demo, Draw, Input, Stage, is_one_bit},
    text::{caption, centered, font_for},
};
use core::{array, fmt::Write};
use embedded_graphics::prelude::Point;
use mote3d::{
    Angle, Camera, Color, Fixed, Label, Mesh, Object, Orbit, PanelColor, Pose, Quat, Scene, Style, Vec3, fixed,
    include_mesh, vec3,
};

/// Its nose is along −z, and it fits in a sphere of radius 1.
pub const AIRCRAFT: Mesh = include_mesh!("../../meshes/aircraft.m3d");

/// The name, the tip and the colour of each line of [`Mesh::AXES`].
const AXES: [(&str, Vec3, u32); 3] =
    [("x", vec3!(1.14, 0, 0), 0xFF5050), ("y", vec3!(0, 0.86, 0), 0x50FF50), ("z", vec3!(0, 0, 1.26), 0x70A0FF)];

#[derive(Clone, Default)]
pub struct Attitude {
    /// `None` until a sensor or the user speaks. Until then it flies by itself.
    given: Option<Quat>,
    /// The heading that counts as straight ahead.
    north: Angle,
}

impl Demo for Attitude {
    const ABOUT: &str = "An aircraft that follows a motion sensor";
    const CONTROLS: &[(&str, &str)] = &[
        ("arrows", "roll and pitch"),
        ("a d", "yaw"),
        ("space", "make this heading zero"),
        ("sensor", "its x is the nose (our -z), its z is up (our y); --axes changes that"),
    ];

    fn input(&mut self, input: Input, stage: &Stage) {
        let (now, step, arrow) = (self.attitude(stage.tick), const { Angle::degrees(3) }, input.arrow());
        let nudged = |roll, pitch, yaw| Some(now * Quat::from_roll_pitch_yaw(step * roll, step * pitch, step * yaw));
        match input {
            Input::Orientation(attitude) => self.given = Some(attitude),
            Input::Action => self.north = now.to_roll_pitch_yaw().2,
            Input::Key('a') => self.given = nudged(0, 0, -1),
            Input::Key('d') => self.given = nudged(0, 0, 1),
            _ if arrow != Point::zero() => self.given = nudged(arrow.x, -arrow.y, 0),
            _ => {}
        }
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let rotation = Quat::from_rotation_y(self.north) * self.attitude(stage.tick);
        let font = font_for((stage.size.width as i32).min(3 * stage.size.height as i32));

        let (roll, pitch, yaw) = rotation.to_roll_pitch_yaw();
        let mut readout = heapless::String::<24>::new();
        for (name, angle) in [('R', roll), ('P', pitch), ('Y', yaw)] {
            writeln!(readout, "{name}{:4}", angle.to_degrees().round()).ok();
        }
        let readout = caption(readout.trim_ascii_end(), Point::new(1, 1), font, Color::WHITE);

        // A wide screen has room for the aircraft beside the readout.
        let spare = (stage.size.width as i32 - stage.short_side()).min(5 * font.character_size.width as i32);
        let target = Vec3::X * -Fixed::from_ratio(spare, stage.short_side().max(1));
        let lens = const { Camera::perspective(Angle::degrees(30)) };
        let reach = if is_one_bit::<C>() { fixed!(0.9) } else { fixed!(1.12) };
        let distance = lens.fit_sphere(Vec3::ZERO, reach, stage.size).position.z;
        let camera = Orbit { pitch: Angle::degrees(-20), ..Orbit::new(target, distance) }.aim(lens);

        let pose = Pose::IDENTITY.rotated(rotation);
        let look = if is_one_bit::<C>() { Style::outline(Color::WHITE) } else { Style::flat(Color::WHITE) };
        let objects = [
            Object::new(&AIRCRAFT, look).with_pose(pose),
            Object::new(&Mesh::AXES, Style::wire(Color::WHITE))
                .with_pose(Pose { scale: vec3!(1.05, 0.76, 1.15), ..pose }),
            Object::new(&Mesh::GRID, Style::wire(Color::hex(0x305070))).with_pose(Pose::at(-Vec3::Y).scaled(2)),
        ];

        let names = AXES.map(|(name, _, color)| centered(name, Point::zero(), font, Color::hex(color)));
        let labels: [_; 4] = array::from_fn(|at| match AXES.get(at) {
            Some(&(_, tip, _)) => Label::at(rotation * tip, &names[at]),
            None => Label::on_screen(&readout),
        });
        // On one bit, the axes' colours and the ground would only blur the outline.
        let scene = match is_one_bit::<C>() {
            true => Scene::new(&camera, &objects[..1]).with_labels(&labels[3..]),
            false => Scene::new(&camera, &objects).with_labels(&labels).with_background(Color::hex(0x081828)),
        };
        draw(&scene.with_ambient(fixed!(0.3)));
    }
}

impl Attitude {
    fn attitude(&self, tick: i32) -> Quat {
        let sway = |degrees, period| Angle::degrees(degrees).scaled((Angle::turns(1, period) * tick).sin());
        self.given.unwrap_or_else(|| Quat::from_roll_pitch_yaw(sway(35, 300), sway(20, 420), sway(60, 600)))
    }
}
