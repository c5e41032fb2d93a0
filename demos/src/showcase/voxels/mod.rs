//! A walk through a world of textured blocks.

mod faces;
mod textures;
mod world;

use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use faces::{Faces, MESHES, SCALE};
use mote3d::{
    Angle, Camera, Color, FirstPerson, Fixed, Light, Object, PanelColor, Pose, Scene, Style, Turn, Vec3, fixed, vec3,
};
use world::{EYE_HEIGHT, footing};

const SKY: Color = Color::hex(0x88C0F8);
/// They reach the walls and leave the ground black.
const LEVEL_LIGHTS: [Light; 2] = [Light::from_direction(vec3!(1, 0, 3)), Light::from_direction(vec3!(-1, 0, -3))];
/// The x and z of each place that it walks to by itself, round and round, and of what it looks at on the way.
const ROUTE: [[(i8, i8); 2]; 6] = [
    [(0, 2), (0, -10)],
    [(0, -3), (-8, -9)],
    [(5, -5), (-8, 0)],
    [(9, -4), (-4, 3)],
    [(8, 9), (-2, -1)],
    [(0, 9), (0, -3)],
];
const PACE: Fixed = fixed!(0.05);
const STRIDE: Fixed = fixed!(0.14);

#[derive(Clone)]
pub struct Voxels {
    walker: FirstPerson,
    /// The height of what it stands on. The eye follows a little later.
    ground: Fixed,
    /// The place in the route that it is heading for. `None` once the user steers.
    goal: Option<usize>,
    /// The way that it walks on the route.
    heading: Angle,
}

impl Default for Voxels {
    fn default() -> Self {
        let walker = FirstPerson::new(Vec3 { y: EYE_HEIGHT, ..vec3!(0, 0, 9) });
        Self { walker, ground: Fixed::ZERO, goal: Some(0), heading: Angle::ZERO }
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
            let [way, sight] =
                ROUTE[goal].map(|(x, z)| Vec3::new(i32::from(x), 0, i32::from(z)) - self.walker.position);
            let steered = |from: Angle, to: Vec3, rate| from + (Angle::atan2(to.x, -to.z) - from).scaled(rate);
            self.heading = steered(self.heading, way, fixed!(0.05));
            self.walker.yaw = steered(self.walker.yaw, sight, fixed!(0.02));
            self.walk(Vec3::new(self.heading.sin(), 0, -self.heading.cos()) * PACE);
            if way.x.abs() + way.z.abs() < fixed!(1.5) {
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
        let scene = Scene::new(&camera, &objects);
        draw(&if is_one_bit::<C>() {
            scene.with_ambient(0).with_lights(&LEVEL_LIGHTS)
        } else {
            scene.with_background(SKY)
        });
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

#[cfg(test)]
mod tests {
    use super::*;
    use embedded_graphics::prelude::Size;

    /// Where it stands after walking from a place towards −z for a long time.
    fn walk_from(x: f32, z: f32) -> [f32; 3] {
        let mut demo = Voxels { walker: FirstPerson::new(Vec3::new(x, 0, z)), ..Voxels::default() };
        (0..400).for_each(|_| demo.input(Input::Up, &Stage { size: Size::new(240, 240), tick: 0, models: &[] }));
        Vec3 { y: demo.ground, ..demo.walker.position }.into()
    }

    #[test]
    fn it_stops_at_walls_and_at_the_edge_but_climbs_steps_and_passes_the_gate() {
        for (x, ground, z) in [(2.0, 0.0, 1.4), (-0.5, 0.0, -9.6), (5.5, 1.0, -11.6), (8.0, 2.0, -11.6)] {
            let end = walk_from(x, 2.5);
            assert!(end[..2] == [x, ground] && (z..z + 0.15).contains(&end[2]), "{end:?}");
        }
    }

    #[test]
    fn the_tour_never_gets_stuck() {
        let (mut demo, mut reached) = (Voxels::default(), 0);
        for _ in 0..5 * 60 * 60 {
            let before = demo.clone();
            demo.step();
            reached += usize::from(demo.goal != before.goal);
            assert!((demo.walker.position - before.walker.position).length() > PACE * 0.9, "{:?}", demo.walker);
        }
        assert!(reached > 10 * ROUTE.len());
    }
}
