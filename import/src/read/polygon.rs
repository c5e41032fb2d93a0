//! Splits polygons, concave ones included, into triangles.

use anyhow::{Result, ensure};
use earcut::Earcut;
use glam::DVec3;

use crate::model::Corner;
use crate::{Model, limits};

impl Model {
    /// Adds n - 2 triangles for n corners, wound as the polygon is.
    pub(super) fn add_polygon(&mut self, corners: &[Corner], texture: Option<u32>) -> Result<()> {
        let count = corners.len();
        ensure!(count >= 3, "a face has only {count} corners: the file is cut off or damaged");
        ensure!(
            count <= limits::POLYGON_CORNERS,
            "a face has more than the limit of {} corners",
            limits::POLYGON_CORNERS
        );
        let position = |corner: &Corner| self.positions[corner.vertex as usize];
        let triangles: &[[usize; 3]] = match corners {
            [_, _, _] => &[[0, 1, 2]],
            [a, b, c, d] => split_quad([a, b, c, d].map(position)),
            _ => &split(&corners.iter().map(position).collect::<Vec<_>>()),
        };
        triangles.iter().try_for_each(|triangle| self.add_triangle(triangle.map(|corner| corners[corner]), texture))
    }
}

fn split_quad([a, b, c, d]: [DVec3; 4]) -> &'static [[usize; 3]] {
    let halves_agree = (b - a).cross(c - a).dot((c - a).cross(d - a)) > 0.0;
    if halves_agree { &[[0, 1, 2], [0, 2, 3]] } else { &[[1, 2, 3], [1, 3, 0]] }
}

fn split(points: &[DVec3]) -> Vec<[usize; 3]> {
    let normal_of = |triangle: [usize; 3]| {
        let [a, b, c] = triangle.map(|corner| points[corner]);
        (b - a).cross(c - a)
    };
    let normal: DVec3 = (2..points.len()).map(|last| normal_of([0, last - 1, last])).sum();
    // Dropping an axis is exact, so the two sides of a bridge to a hole still coincide.
    let axis = normal.abs().max_position();
    let mut indices: Vec<usize> = Vec::new();
    Earcut::new().earcut(points.iter().map(|point| [point[(axis + 1) % 3], point[(axis + 2) % 3]]), &[], &mut indices);
    let mut triangles = indices.as_chunks().0.to_vec();
    if triangles.iter().map(|&triangle| normal_of(triangle)).sum::<DVec3>().dot(normal) < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    // Earcut omits triangles with no area, but they are part of the file's count.
    triangles.resize(triangles.len().max(points.len() - 2), [0; 3]);
    triangles
}
