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
        let style = Style::points(Color::hex(0x70D8FF)).with_round_dots(side / 42);
        let ball =
            |style| Object::new(&Mesh::POINT_SPHERE, style).with_pose(Pose::IDENTITY.rotated(self.spin.rotation));
        if is_one_bit::<C>() {
            // A pixel cannot be faint, so a black ball hides the far ones.
            let core =
                Object::new(&Mesh::SPHERE, Style::unlit(Color::BLACK)).with_pose(Pose::IDENTITY.scaled(fixed!(0.94)));
            draw(&Scene::new(&camera, &[core, ball(Style::points(Color::WHITE))]));
        } else {
            draw(&Scene::new(&camera, &[ball(style.with_far_dots(side / 160, fixed!(0.15)))]));
        }
    }
}
