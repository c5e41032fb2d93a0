//! Where each classic demo's corners land on its own canvas, in double precision and in the demo's own axes.

use glam::{DMat3, DMat4, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use std::f64::consts::PI;

/// Round the near side, then round the far one.
fn cube(half_side: f64) -> impl Iterator<Item = DVec3> {
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    [-1.0, 1.0].into_iter().flat_map(move |z| square.map(|(x, y)| dvec3(x, y, z) * half_side))
}

pub fn corners(demo: &str, frame: u32) -> Vec<DVec2> {
    let (n, rx, ry, rz) = (f64::from(frame), DMat3::from_rotation_x, DMat3::from_rotation_y, DMat3::from_rotation_z);
    match demo {
        "cube" => {
            let turned = cube(0.25).map(|corner| ry(-PI * n / 60.0) * corner);
            turned.map(|point| dvec2(point.x, -point.y) / (point.z + 1.0) * 400.0 + 400.0).collect()
        }
        "move" => cube(40.0).map(|point| (60.0 * point.xy() / (point.z + 320.0)).floor() + 20.5).collect(),
        "ortho" => {
            cube(50.0).map(|corner| (rz(0.005 * n) * ry(0.015 * n) * rx(0.01 * n) * corner).xy() + 200.0).collect()
        }
        "order" => {
            let shift = |x, y| DMat4::from_translation(dvec3(x, y, 0.0));
            let (turn, double) = (DMat4::from_rotation_z(PI / 4.0), DMat4::from_scale(dvec3(2.0, 2.0, 1.0)));
            let far = shift(650.0, 150.0);
            [DMat4::IDENTITY, shift(200.0, 100.0), shift(400.0, 100.0) * turn, far * turn * double, turn * far * double]
                .into_iter()
                .flat_map(|matrix| cube(50.0).take(4).map(move |corner| matrix.transform_point3(corner).xy()))
                .collect()
        }
        "matrix" => {
            let turn = rx(15f64.to_radians()) * ry(n.to_radians()) * rz(n.to_radians());
            cube(150.0).map(|corner| (turn * corner).xy() + 400.0).collect()
        }
        "solid" => {
            let turn = (0..frame).fold(DMat3::IDENTITY, |turn, _| rx(0.01) * ry(-0.015) * turn);
            cube(40.0).map(|corner| turn * corner).map(|point| point.xy() * 500.0 / (500.0 + point.z) + 200.0).collect()
        }
        _ => panic!("{demo} has no formula"),
    }
}
