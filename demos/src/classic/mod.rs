//! The well-known ways of teaching 3D on a flat canvas. On its own canvas each has exactly the geometry that
//! docs/simulator.md gives.

pub mod ball;
pub mod cube;
pub mod cubes;
pub mod matrix;
pub mod moving;
pub mod order;
pub mod ortho;
pub mod solid;
mod spin;
pub mod tags;

use mote3d::{Angle, Camera, Fixed, Quat, Vec3};

/// The camera, turned over so that the world has a canvas's axes: y down and z away. It is `distance` from the origin.
fn with_canvas_axes(mut camera: Camera, distance: impl Into<Fixed>) -> Camera {
    camera.rotation = const { Quat::from_rotation_x(Angle::degrees(180)) };
    camera.at(-Vec3::Z * distance)
}

/// The numbers that label corners and squares.
const DIGITS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];
