//! One square under five matrices. The last two have the same factors in another order.

use super::{DIGITS, with_canvas_axes};
use crate::{
    demo::{Demo, Draw, Stage, is_one_bit},
    text::{centered, font_for},
};
use core::array;
use embedded_graphics::prelude::{Point, Size};
use mote3d::{
    Angle, Camera, Color, Fixed, Label, Mat4, Mesh, Object, PanelColor, Pose, Scene, Style, Vec3, position, vec3,
};

static SQUARE: Mesh = Mesh::new(&[position!(-1, -1, 0), position!(1, -1, 0), position!(1, 1, 0), position!(-1, 1, 0)])
    .with_edges(&[[0, 1], [1, 2], [2, 3], [3, 0]])
    .frozen();
static PAINTED_SQUARE: Mesh = SQUARE
    .with_vertex_colors(&[Color::hex(0xFF0000), Color::hex(0x00FF00), Color::hex(0x0000FF), Color::hex(0xFFFF00)])
    .frozen();

#[derive(Clone, Default)]
pub struct Order;

impl Demo for Order {
    const ABOUT: &str = "The order of matrices matters: 3 is T R S, and 4 is R T S";

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let (turn, double) = (Mat4::rotation_z(Angle::degrees(45)), Mat4::scale(vec3!(2, 2, 1)));
        let matrices = [
            Mat4::IDENTITY,
            Mat4::translation(vec3!(200, 100, 0)),
            Mat4::translation(vec3!(400, 100, 0)) * turn,
            Mat4::translation(vec3!(650, 150, 0)) * turn * double,
            turn * Mat4::translation(vec3!(650, 150, 0)) * double,
        ];

        // The canvas cuts off the first square, and a panel shows it whole.
        let (zoom, on_canvas) = (stage.zoom(800, Size::new(842, 758)), stage.size == Size::new_equal(800));
        let mut camera = with_canvas_axes(Camera::orthographic(Fixed::from(stage.size.height as i32) / zoom), 1);
        camera.position += if on_canvas { vec3!(400, 400, 0) } else { vec3!(371, 329, 0) };

        let dot = (zoom * 10).round().max(if is_one_bit::<C>() { 1 } else { 5 });
        let mut style = Style::points(Color::WHITE).with_square_dots(dot);
        if !on_canvas {
            style = style.with_edges(Color::WHITE);
        }
        let square = Object::new(if is_one_bit::<C>() { &SQUARE } else { &PAINTED_SQUARE }, style)
            .with_pose(Pose::IDENTITY.scaled(50));

        let font = font_for(stage.short_side());
        let digits: [_; 5] = array::from_fn(|at| centered(DIGITS[at], Point::zero(), font, Color::WHITE));
        let labels: [_; 5] = array::from_fn(|at| Label::at(matrices[at].transform_point(Vec3::ZERO), &digits[at]));
        draw(&Scene::new(&camera, &matrices.each_ref().map(|matrix| square.with_parent(matrix))).with_labels(&labels));
    }
}
