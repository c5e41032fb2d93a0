//! A trefoil knot: one smooth, closed tube of 1,008 triangles.

use crate::shape::Shape;
use glam::DVec3;
use std::f64::consts::TAU;

const RINGS: usize = 63;
const SIDES: usize = 8;
const TUBE_RADIUS: f64 = 0.56;

/// Twice round the z axis, while it winds three times through the hole.
fn path(angle: f64) -> DVec3 {
    let radius = 2.0 + (3.0 * angle).cos();
    DVec3::new(radius * (2.0 * angle).sin(), radius * (2.0 * angle).cos(), 1.2 * (3.0 * angle).sin())
}

pub fn knot() -> Shape {
    let mut shape = Shape::default();
    let index = |ring: usize, side: usize| ring % RINGS * SIDES + side % SIDES;
    for ring in 0..RINGS {
        let angle = TAU * ring as f64 / RINGS as f64;
        let along = (path(angle + 0.001) - path(angle - 0.001)).normalize();
        let across = along.cross(DVec3::Z).normalize();
        for side in 0..SIDES {
            let (sin, cos) = (TAU * side as f64 / SIDES as f64).sin_cos();
            let normal = across * cos + along.cross(across) * sin;
            shape.positions.push(path(angle) + normal * TUBE_RADIUS);
            shape.normals.push(normal);
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(on, round)| index(ring + on, side + round));
            shape.faces.extend([vec![a, b, c], vec![a, c, d]]);
        }
    }
    shape
}
