//! A wireframe cube in perspective: divide by z and join the corners.

use crate::demo::{Demo, Draw, Input, Stage};
use embedded_graphics::prelude::Size;
use mote3d::{Angle, Camera, Color, Fixed, Mesh, Object, PanelColor, Pose, Scene, Style, Vec3, fixed, mesh};

static LOOPS: Mesh = mesh! {
    positions: [(1, 1, 1), (-1, 1, 1), (-1, -1, 1), (1, -1, 1), (1, 1, -1), (-1, 1, -1), (-1, -1, -1), (1, -1, -1)],
    polygons: [[0, 1, 2, 3], [7, 6, 5, 4], [0, 4], [1, 5], [2, 6], [3, 7]],
};

const COLORS: [Color; 4] = [Color::hex(0x50FF50), Color::hex(0x50C8FF), Color::hex(0xFFB030), Color::hex(0xFF60C0)];

#[derive(Clone)]
pub struct Cube {
    /// In tenths of the usual speed.
    speed: i32,
    /// The speeds of all ticks so far, added up.
    progress: i32,
    color: usize,
    half_side: Fixed,
    distance: Fixed,
    markers: bool,
    tumbles: bool,
}

impl Default for Cube {
    fn default() -> Self {
        let (half_side, distance) = (fixed!(0.25), fixed!(1));
        Self { speed: 10, progress: 0, color: 0, half_side, distance, markers: false, tumbles: false }
    }
}

impl Demo for Cube {
    const ABOUT: &str = "A wireframe cube in perspective";
    const CONTROLS: &[(&str, &str)] = &[
        ("left right", "speed"),
        ("up down", "distance"),
        ("+ -", "size"),
        ("c", "colour"),
        ("m", "corner markers"),
        ("space", "tumble"),
    ];

    fn step(&mut self) {
        self.progress = self.progress.wrapping_add(self.speed);
    }

    fn input(&mut self, input: Input, _: &Stage) {
        self.speed = (self.speed + input.arrow().x).clamp(-50, 50);
        self.distance = (self.distance - fixed!(1.0 / 32.0) * input.arrow().y).clamp(fixed!(-1), fixed!(8));
        match input {
            Input::Zoom(steps) => {
                self.half_side = (self.half_side + fixed!(0.02) * i32::from(steps)).clamp(fixed!(0.03), fixed!(1));
            }
            Input::Key('c') => self.color = (self.color + 1) % COLORS.len(),
            Input::Key('m') => self.markers = !self.markers,
            Input::Action => self.tumbles = !self.tumbles,
            _ => {}
        }
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let zoom = stage.zoom(800, Size::new_equal(if self.tumbles { 388 } else { 312 }));
        let camera = Camera::focal_length(zoom * 400).at(Vec3::Z * self.distance);

        let mut pose = Pose::IDENTITY.scaled(self.half_side);
        pose.rotate_y(const { Angle::turns(1, 1200) } * self.progress);
        if self.tumbles {
            pose.rotate_x(const { Angle::turns(-7, 12000) } * self.progress);
        }

        let color = COLORS[self.color];
        let mut style = Style::wire(color).with_line_width((zoom * 3).round());
        if self.markers {
            style = style.with_points(color).with_square_dots(zoom * 20);
        }
        draw(&Scene::new(&camera, &[Object::new(&LOOPS, style).with_pose(pose)]).with_background(Color::hex(0x101010)));
    }
}
