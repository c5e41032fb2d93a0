//! A cube's corners, each seen where its line to the eye meets the picture plane.

use super::with_canvas_axes;
use crate::demo::{Demo, Draw, Input, Stage};
use embedded_graphics::prelude::Size;
use mote3d::{Camera, Color, Mesh, Object, PanelColor, Pose, Scene, Style, Vec3};

const EYE_TO_ORIGIN: i32 = 320;
const EYE_TO_PLANE: i32 = 60;

#[derive(Clone, Default)]
pub struct Move {
    position: Vec3,
    edges: bool,
}

impl Demo for Move {
    const ABOUT: &str = "Move a cube's corners and watch the perspective change";
    const CONTROLS: &[(&str, &str)] = &[("arrows", "move along x and y"), ("+ -", "move along z"), ("space", "edges")];

    fn input(&mut self, input: Input, _: &Stage) {
        match input {
            Input::Action => self.edges = !self.edges,
            Input::Zoom(steps) => self.position.z -= 10 * i32::from(steps),
            _ => self.position += Vec3::new(input.arrow().x, input.arrow().y, 0) * 4,
        }
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let zoom = stage.zoom(40, Size::new_equal(18));
        let camera = with_canvas_axes(Camera::focal_length(zoom * EYE_TO_PLANE), EYE_TO_ORIGIN);
        let (points, dot) = (Style::points(Color::WHITE), zoom.round());
        let mut style = if dot < 5 { points.with_square_dots(dot) } else { points.with_round_dots(dot) };
        if self.edges {
            style = style.with_edges(Color::hex(0x6080A0));
        }
        draw(&Scene::new(&camera, &[Object::new(&Mesh::CUBE, style).with_pose(Pose::at(self.position).scaled(40))]));
    }
}
