//! Points on a sphere, smaller and fainter with depth.

use super::{spin::Spin, with_canvas_axes};
use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use mote3d::{Camera, Color, Fixed, Mesh, Object, PanelColor, Pose, Scene, Style, fixed};

#[derive(Clone, Default)]
pub struct Ball {
    spin: Spin,
}

impl Demo for Ball {
    const ABOUT: &str = "500 points on a sphere, smaller and fainter with depth";
    const CONTROLS: &[(&str, &str)] = &[Spin::CONTROL];

    fn step(&mut self) {
        self.spin.step();
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        self.spin.input(input, stage);
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let side = Fixed::from(stage.short_side());
        let camera = with_canvas_axes(Camera::focal_length(side * fixed!(1.28)), 3);
        let far_opacity = if is_one_bit::<C>() { Fixed::ZERO } else { fixed!(0.15) };
        let style =
            Style::points(Color::hex(0x70D8FF)).with_round_dots(side / 42).with_far_dots(side / 160, far_opacity);
        let pose = Pose::IDENTITY.rotated(self.spin.rotation);
        draw(&Scene::new(&camera, &[Object::new(&Mesh::POINT_SPHERE, style).with_pose(pose)]));
    }
}
