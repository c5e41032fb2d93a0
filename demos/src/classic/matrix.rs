//! A cube of twelve triangles under one matrix, with those that face away dimmed.

use super::{DIGITS, with_canvas_axes};
use crate::{
    demo::{Demo, Draw, Input, Stage, is_one_bit},
    text::{centered, font_for},
};
use core::array;
use embedded_graphics::prelude::{Point, Size};
use mote3d::{
    Angle, BackEdges, Camera, Color, Fixed, Label, Mat4, Mesh, Object, PanelColor, Scene, Style, Vec3, fixed, mesh,
};

static TRIANGLES: Mesh = mesh! {
    positions: [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)],
    polygons: [
        [2, 1, 0], [3, 2, 0], [1, 5, 4], [0, 1, 4], [6, 5, 1], [2, 6, 1],
        [3, 0, 4], [7, 3, 4], [6, 2, 3], [7, 6, 3], [7, 4, 5], [6, 7, 5],
    ],
};

const CORNER_COLORS: [u32; 8] = [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0xFF9390, 0xFF9200];
const BACKS: [BackEdges; 3] = [BackEdges::Dimmed(fixed!(32.0 / 255.0)), BackEdges::Hidden, BackEdges::Shown];

#[derive(Clone, Default)]
pub struct Matrix {
    backs: usize,
}

impl Demo for Matrix {
    const ABOUT: &str = "Twelve triangles under one matrix, with back faces dimmed";
    const CONTROLS: &[(&str, &str)] = &[("space", "back faces dim, hidden or shown")];

    fn input(&mut self, input: Input, _: &Stage) {
        self.backs = (self.backs + usize::from(input == Input::Action)) % BACKS.len();
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let zoom = stage.zoom(800, Size::new_equal(if stage.short_side() < 100 { 590 } else { 540 }));
        let camera = with_canvas_axes(Camera::orthographic(Fixed::from(stage.size.height as i32) / zoom), 400);
        let angle = const { Angle::degrees(1) } * stage.tick;
        let matrix = const { Mat4::rotation_x(Angle::degrees(15)) }
            * Mat4::rotation_y(angle)
            * Mat4::rotation_z(angle)
            * Mat4::scale(Vec3::splat(150));

        let opacity = if is_one_bit::<C>() { Fixed::ONE } else { fixed!(187.0 / 255.0) };
        let style = Style::wire(Color::WHITE).with_opacity(opacity).with_back_edges(BACKS[self.backs]);

        // Each number stands a little outside its corner.
        let font = font_for(stage.short_side());
        let outwards = Fixed::from(font.character_size.height as i32) / (zoom * 360) + 1;
        let corner = |at: usize| matrix.transform_point(TRIANGLES.positions()[at].to_vec3() * outwards);
        let digits: [_; 8] =
            array::from_fn(|at| centered(DIGITS[at], Point::zero(), font, Color::hex(CORNER_COLORS[at])));
        let labels: [_; 8] = array::from_fn(|at| Label::at(corner(at), &digits[at]));
        draw(&Scene::new(&camera, &[Object::new(&TRIANGLES, style).with_parent(&matrix)]).with_labels(&labels));
    }
}
