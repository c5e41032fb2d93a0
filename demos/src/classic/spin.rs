//! A spin that follows the pointer.

use crate::demo::{Input, Stage};
use embedded_graphics::prelude::Point;
use mote3d::{Angle, Quat};

const TURN_PER_PIXEL: Angle = Angle::from_radians(0.0001);

#[derive(Clone)]
pub struct Spin {
    /// The pointer's offset from the centre of a canvas 400 pixels wide.
    pointer: Point,
    /// In a canvas's axes: y down and z away.
    pub rotation: Quat,
}

impl Spin {
    pub const CONTROL: (&str, &str) = ("mouse, arrows", "steer the spin");

    /// Turns a little further, about the screen's axes.
    pub fn step(&mut self) {
        let Point { x, y } = self.pointer;
        self.rotation =
            Quat::from_rotation_x(TURN_PER_PIXEL * y) * Quat::from_rotation_y(TURN_PER_PIXEL * -x) * self.rotation;
    }

    pub fn input(&mut self, input: Input, stage: &Stage) {
        let pointer = match input {
            Input::Pointer(pixel) => (pixel - stage.center()) * 400 / stage.short_side().max(1),
            _ => self.pointer + input.arrow() * 10,
        };
        self.pointer = pointer.component_max(Point::new_equal(-800)).component_min(Point::new_equal(800));
    }
}

impl Default for Spin {
    fn default() -> Self {
        Self { pointer: Point::new(150, 100), rotation: Quat::IDENTITY }
    }
}
