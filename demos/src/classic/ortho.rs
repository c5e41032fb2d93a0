//! A cube turning about all three axes, with and without perspective.

use super::with_canvas_axes;
use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use embedded_graphics::prelude::Size;
use mote3d::{Angle, Camera, Color, Fixed, Mesh, Object, PanelColor, Pose, Scene, Style};

const DISTANCE: i32 = 300;

#[derive(Clone, Default)]
pub struct Ortho {
    perspective: bool,
}

impl Demo for Ortho {
    const ABOUT: &str = "A cube turning about three axes, without perspective";
    const CONTROLS: &[(&str, &str)] = &[("space", "orthographic or perspective")];

    fn input(&mut self, input: Input, _: &Stage) {
        self.perspective ^= input == Input::Action;
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let zoom = stage.zoom(400, Size::new_equal(178));
        let lens = match self.perspective {
            true => Camera::focal_length(zoom * DISTANCE),
            false => Camera::orthographic(Fixed::from(stage.size.height as i32) / zoom),
        };

        let mut pose = Pose::IDENTITY.scaled(50);
        pose.rotate_x(const { Angle::from_radians(0.01) } * stage.tick);
        pose.rotate_y(const { Angle::from_radians(0.015) } * stage.tick);
        pose.rotate_z(const { Angle::from_radians(0.005) } * stage.tick);

        // Where dots cannot be red, they must be larger to stand out.
        let dot = zoom * if is_one_bit::<C>() { 12 } else { 6 };
        let style = Style::wire(Color::hex(0x00FF00)).with_line_width((zoom * 2).round());
        let style = style.with_points(Color::hex(0xFF0000)).with_round_dots(dot);
        draw(&Scene::new(&with_canvas_axes(lens, DISTANCE), &[Object::new(&Mesh::CUBE, style).with_pose(pose)]));
    }
}
