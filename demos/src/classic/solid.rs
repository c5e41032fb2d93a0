//! A filled cube that the pointer spins.

use super::{spin::Spin, with_canvas_axes};
use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use embedded_graphics::prelude::Size;
use mote3d::{Camera, Color, Mesh, Object, PanelColor, Pose, Scene, Style, fixed};

/// Two triangles each for +z, −z, +x, −x, +y and −y.
const FACES: [[Color; 2]; 6] = [
    [Color::hex(0x66CC66); 2],
    [Color::hex(0xCCCC66); 2],
    [Color::hex(0x66CCCC); 2],
    [Color::hex(0xCC66CC); 2],
    [Color::hex(0x666666); 2],
    [Color::hex(0xCCCCCC); 2],
];

pub static PAINTED_CUBE: Mesh = Mesh::CUBE.with_face_colors(FACES.as_flattened()).frozen();

/// The faces' own colours. Those dither to much the same grey, so one bit has darker faces and bright edges.
pub fn filled<C: PanelColor>() -> Style<C> {
    match is_one_bit::<C>() {
        true => Style::unlit(Color::hex(0xA00040)).with_edges(Color::WHITE),
        false => Style::unlit(Color::WHITE),
    }
}

#[derive(Clone, Default)]
pub struct Solid {
    spin: Spin,
    translucent: bool,
}

impl Demo for Solid {
    const ABOUT: &str = "A filled cube that the pointer spins";
    const CONTROLS: &[(&str, &str)] = &[Spin::CONTROL, ("space", "translucent faces")];

    fn step(&mut self) {
        self.spin.step();
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        self.spin.input(input, stage);
        self.translucent ^= input == Input::Action;
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let camera = with_canvas_axes(Camera::focal_length(stage.zoom(400, Size::new_equal(140)) * 500), 500);
        let style = if self.translucent { filled().with_opacity(fixed!(0.2)) } else { filled() };
        let pose = Pose::IDENTITY.rotated(self.spin.rotation).scaled(40);
        draw(&Scene::new(&camera, &[Object::new(&PAINTED_CUBE, style).with_pose(pose)]));
    }
}
