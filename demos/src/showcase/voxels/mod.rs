//! A walk through a world of textured blocks.

mod faces;
mod textures;
mod world;

use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use faces::{Faces, MESHES, SCALE};
use mote3d::{
    Angle, Camera, Color, FirstPerson, Fixed, Object, PanelColor, Pose, Scene, Style, Turn, Vec3, fixed, vec3,
};
use world::{EYE_HEIGHT, footing};

const SKY: Color = Color::hex(0x88C0F8);
/// The x and z of the places that it walks to by itself, round and round.
const ROUTE: [(i8, i8); 9] = [(0, 3), (0, -3), (4, -6), (8, -4), (8, 2), (8, 8), (2, 9), (-2, 7), (0, 5)];
const PACE: Fixed = fixed!(0.05);
const STRIDE: Fixed = fixed!(0.14);

#[derive(Clone)]
pub struct Voxels {
    walker: FirstPerson,
    /// The height of what it stands on. The eye follows a little later.
    ground: Fixed,
    /// The place in the route that it is heading for. `None` once the user steers.
    goal: Option<usize>,
}

impl Default for Voxels {
    fn default() -> Self {
        let walker = FirstPerson::new(Vec3 { y: EYE_HEIGHT, ..vec3!(0.6, 0, 9.5) });
        Self { walker, ground: Fixed::ZERO, goal: Some(0) }
    }
}

impl Demo for Voxels {
    const ABOUT: &str = "A walk through a world of textured blocks";
    const CONTROLS: &[(&str, &str)] = &[
        ("up down", "walk"),
        ("left right", "turn"),
        ("a d", "step sideways"),
        ("drag", "look about"),
        ("space", "stop, or walk the tour"),
    ];

    fn step(&mut self) {
        if let Some(goal) = self.goal {
            let way = Vec3::new(i32::from(ROUTE[goal].0), 0, i32::from(ROUTE[goal].1)) - self.walker.position;
            self.walker.yaw += (Angle::atan2(way.x, -way.z) - self.walker.yaw).scaled(fixed!(0.045));
            self.walk(self.walker.step(PACE, 0));
            if way.x.abs() + way.z.abs() < fixed!(2) {
                self.goal = Some((goal + 1) % ROUTE.len());
            }
        }
        self.walker.position.y = self.walker.position.y.lerp(self.ground + EYE_HEIGHT, fixed!(0.2));
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        match input {
            Input::Action if self.goal.is_none() => return *self = Self::default(),
            Input::Drag(moved) => self.walker.turn(Turn::pointer(moved, stage.size * 2)),
            Input::Left | Input::Right => self.walker.yaw += const { Angle::degrees(3) } * input.arrow().x,
            Input::Up | Input::Down => self.walk(self.walker.step(STRIDE * -input.arrow().y, 0)),
            Input::Key('a') => self.walk(self.walker.step(0, -STRIDE)),
            Input::Key('d') => self.walk(self.walker.step(0, STRIDE)),
            _ => {}
        }
        self.goal.take_if(|_| input.is_deliberate());
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let focal_length = Fixed::from((stage.size.width + stage.size.height) as i32) * fixed!(0.36);
        let camera = self.walker.aim(Camera::focal_length(focal_length));
        let mut faces = Faces::default();
        faces.gather(&camera, Fixed::from(stage.size.width as i32 / 2 + 2) / focal_length.max(Fixed::ONE));

        // Dithered, small texels are only noise.
        let style = if is_one_bit::<C>() {
            Style::flat(Color::hex(0x505050)).with_edges(Color::WHITE)
        } else {
            Style::textured_unlit()
        };
        let meshes: heapless::Vec<_, MESHES> = faces.meshes().collect();
        let objects: heapless::Vec<_, MESHES> =
            meshes.iter().map(|mesh| Object::new(mesh, style).with_pose(Pose::IDENTITY.scaled(SCALE))).collect();
        draw(&Scene::new(&camera, &objects).with_background(if is_one_bit::<C>() { Color::BLACK } else { SKY }));
    }
}

impl Voxels {
    /// One axis at a time, so that it slides along a wall.
    fn walk(&mut self, step: Vec3) {
        for part in [Vec3 { z: Fixed::ZERO, ..step }, Vec3 { x: Fixed::ZERO, ..step }] {
            let place = self.walker.position + part;
            if let Some(ground) = footing(Vec3 { y: self.ground, ..place }) {
                (self.walker.position, self.ground) = (place, ground);
            }
        }
    }
}
