//! Silhouettes by the plainest method, sharing no code with the importer or the renderer.

use glam::{DVec2, DVec3};
use mote3d::Mesh;

use super::Shape;

pub type Triangle = [DVec3; 3];

/// Centred and scaled as the importer promises.
pub fn of_shape(shape: &Shape) -> Vec<Triangle> {
    let triangles: Vec<Triangle> =
        shape.corners().map(|corners| corners.map(|corner| corner.map(f64::from).into())).collect();
    let corners = || triangles.as_flattened().iter().copied();
    let centre = corners().fold(DVec3::MAX, DVec3::min).midpoint(corners().fold(DVec3::MIN, DVec3::max));
    let radius = corners().map(|corner| corner.distance(centre)).fold(0.0, f64::max);
    triangles.iter().map(|triangle| triangle.map(|corner| (corner - centre) / radius)).collect()
}

pub fn of_mesh(mesh: &Mesh) -> Vec<Triangle> {
    let position = |index: u16| <[f32; 3]>::from(mesh.positions()[usize::from(index)].to_vec3()).map(f64::from).into();
    mesh.triangles().iter().map(|triangle| triangle.map(position)).collect()
}

/// The least intersection over union of two shapes' silhouettes, along the axes and 47 other directions.
pub fn worst_overlap(a: &[Triangle], b: &[Triangle]) -> f64 {
    let spread = (0..47).map(|step| {
        let (height, turn) = ((f64::from(step) + 0.5) / 47.0, f64::from(step) * 2.399_963);
        (DVec2::from_angle(turn) * (1.0 - height * height).sqrt()).extend(height)
    });
    spread.chain(DVec3::AXES).map(|direction| overlap(a, b, direction)).fold(1.0, f64::min)
}

pub fn overlap(a: &[Triangle], b: &[Triangle], direction: DVec3) -> f64 {
    let (a, b) = (covered(a, direction), covered(b, direction));
    let count = |test: fn(bool, bool) -> bool| a.iter().zip(&b).filter(|&(&a, &b)| test(a, b)).count() as f64;
    count(|a, b| a && b) / count(|a, b| a || b)
}

fn covered(triangles: &[Triangle], direction: DVec3) -> Vec<bool> {
    const SIDE: usize = 240;
    let (right, up) = direction.any_orthonormal_pair();
    let mut pixels = vec![false; (SIDE + 1) * (SIDE + 1)];
    for triangle in triangles {
        let [a, b, c] =
            triangle.map(|corner| (DVec2::new(corner.dot(right), corner.dot(up)) + 1.0) * SIDE as f64 / 2.0);
        let (low, high) = (a.min(b).min(c).ceil(), a.max(b).max(c));
        for y in low.y as usize..=high.y as usize {
            for x in low.x as usize..=high.x as usize {
                let point = DVec2::new(x as f64, y as f64);
                let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
                pixels[y * (SIDE + 1) + x] |=
                    sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            }
        }
    }
    pixels
}
