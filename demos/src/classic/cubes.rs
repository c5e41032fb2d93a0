//! Several cubes, each with its own spin, passing in front of one another.

use super::{
    solid::{PAINTED_CUBE, filled},
    spin::Spin,
    with_canvas_axes,
};
use crate::demo::{Demo, Draw, Input, Stage};
use core::array;
use mote3d::{Angle, Camera, Color, Fixed, Object, PanelColor, Pose, Quat, Scene, Style, Vec3, fixed};

const COUNT: usize = 5;
const DISTANCE: i32 = 18;

#[derive(Clone, Default)]
pub struct Cubes {
    spin: Spin,
    wireframe: bool,
}

impl Demo for Cubes {
    const ABOUT: &str = "Five cubes that pass in front of one another";
    const CONTROLS: &[(&str, &str)] = &[Spin::CONTROL, ("space", "filled or wireframe")];

    fn step(&mut self) {
        self.spin.step();
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        self.spin.input(input, stage);
        self.wireframe ^= input == Input::Action;
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        // The screen's shorter side is 7.5 units, and the cubes' path stretches to suit the longer one.
        let pixels_per_unit = Fixed::from_ratio(stage.short_side() * 2, 15);
        let camera = with_canvas_axes(Camera::focal_length(pixels_per_unit * DISTANCE), DISTANCE);
        let reach = |side: u32| Fixed::from(side as i32) / pixels_per_unit * fixed!(0.42) - fixed!(1.5);
        let (across, down) = (reach(stage.size.width), reach(stage.size.height));

        let style = if self.wireframe { Style::wire(Color::hex(0x66CCCC)) } else { filled() };
        let cubes: [_; COUNT] = array::from_fn(|index| {
            let place = const { Angle::turns(1, COUNT as i32) } * index as i32;
            let lap = place + const { Angle::turns(1, 600) } * stage.tick;
            let position = Vec3::new(across * lap.sin(), down * (lap * 2).sin(), lap.cos() * fixed!(2.4));
            let own_spin = Quat::from_rotation_z(place + const { Angle::turns(1, 900) } * stage.tick * index as i32);
            let pose = Pose::at(position).rotated(self.spin.rotation * own_spin).scaled(fixed!(0.85));
            Object::new(&PAINTED_CUBE, style).with_pose(pose)
        });
        draw(&Scene::new(&camera, &cubes));
    }
}
