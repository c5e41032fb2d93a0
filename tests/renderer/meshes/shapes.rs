use crate::reference::Shape;
use glam::{DVec3, Vec3Swizzles};
use mote3d::Mesh;
use std::{collections::HashSet, f64::consts::PI};

/// How far a point is outside a true solid; it need only be right near the surface.
type Field = fn(DVec3) -> f64;

/// Each with its field, its true volume and its count of triangles.
const SOLIDS: [(Mesh, Field, f64, usize); 5] = [
    (Mesh::CUBE, |at| at.abs().max_element() - 1.0, 8.0, 12),
    (Mesh::SPHERE, |at| at.length() - 1.0, 4.0 / 3.0 * PI, 288),
    (Mesh::CYLINDER, |at| at.xz().length().max(at.y.abs()) - 1.0, 2.0 * PI, 92),
    (Mesh::CONE, |at| (at.xz().length() - (1.0 - at.y) / 2.0).max(-1.0 - at.y), 2.0 / 3.0 * PI, 46),
    (Mesh::TORUS, |at| (at.xz().length() - 0.7).hypot(at.y) - 0.3, 2.0 * PI * PI * 0.7 * 0.09, 480),
];

fn faces(shape: &Shape) -> std::ops::Range<usize> {
    0..shape.triangles.len()
}

#[test]
fn solids_lie_on_their_true_surfaces_and_nearly_fill_them() {
    for (mesh, field, true_volume, triangles) in SOLIDS {
        let shape = Shape::of(&mesh);
        assert_eq!(shape.triangles.len(), triangles);
        assert!(shape.positions.iter().all(|&at| field(at).abs() < 1e-4), "the solid of {triangles} triangles");
        let volume = faces(&shape).map(|face| shape.area_vector(face).dot(shape.corners(face)[0]) / 6.0).sum::<f64>();
        assert!((0.92..=1.0).contains(&(volume / true_volume)), "{volume} of {true_volume}");
    }
}

#[test]
fn solids_are_closed_and_convex_if_they_say_so() {
    for shape in SOLIDS.map(|(mesh, ..)| Shape::of(&mesh)) {
        let corners = faces(&shape).map(|face| shape.corners(face).map(|at| at.to_array().map(f64::to_bits)));
        let sides = HashSet::<_>::from_iter(corners.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]));
        assert_eq!(sides.len(), 3 * shape.triangles.len());
        assert!(sides.iter().all(|&[a, b]| sides.contains(&[b, a])));

        let height = |face, at: DVec3| shape.area_vector(face).normalize().dot(at - shape.corners(face)[0]);
        let is_convex = faces(&shape).all(|face| shape.positions.iter().all(|&at| height(face, at) < 1e-3));
        assert_eq!(shape.convex, is_convex);
    }
}

#[test]
fn normals_point_straight_out() {
    for (mesh, field, _, triangles) in SOLIDS {
        let shape = Shape::of(&mesh);
        for face in faces(&shape) {
            assert!(shape.face_normals[face].angle_between(shape.area_vector(face)) < 0.01);
            // A rim belongs to two surfaces, so the true normal is taken a little way into the face.
            let middle = shape.corners(face).into_iter().sum::<DVec3>() / 3.0;
            for index in shape.triangles[face].into_iter().filter(|_| !shape.normals.is_empty()) {
                let at = shape.positions[index].lerp(middle, 0.05);
                let slope = DVec3::from(DVec3::AXES.map(|axis| field(at + axis * 1e-7) - field(at - axis * 1e-7)));
                let is_tip = triangles == 46 && shape.positions[index] == DVec3::Y;
                let error = shape.normals[index].angle_between(slope);
                assert!(is_tip || error < 0.1, "position {index} of the solid of {triangles} is out by {error}");
            }
        }
    }
}

#[test]
fn edges_know_their_faces_and_are_never_diagonals_of_flat_ones() {
    for shape in SOLIDS.map(|(mesh, ..)| Shape::of(&mesh)) {
        for (ends, &[first, second]) in shape.edges.iter().zip(&shape.edge_faces) {
            for face in [first, second].into_iter().filter(|&face| face != Shape::NO_FACE) {
                assert!(ends.iter().all(|end| shape.triangles[face].contains(end)));
            }
            if first != Shape::NO_FACE {
                let degrees = shape.area_vector(first).angle_between(shape.area_vector(second)).to_degrees();
                assert!((first < second) == (degrees < 40.0), "{ends:?} bends by {degrees}");
            }
        }
    }
    // The sides of their polygons, with rims counted twice.
    assert_eq!(SOLIDS.map(|(mesh, ..)| mesh.edges().len()), [12, 16 * (10 + 9), 24 * 5, 24 * 3, 24 * 10 * 2]);
}

#[test]
fn a_texture_reads_the_right_way_round_on_the_cube_and_the_sphere() {
    for shape in [Mesh::CUBE, Mesh::SPHERE].map(|mesh| Shape::of(&mesh)) {
        // Since v runs down, a face that is counter-clockwise from outside is clockwise in the texture.
        assert!(shape.corner_uvs.iter().all(|&[a, b, c]| (b - a).perp_dot(c - a) < 0.0));
    }
    let globe = Shape::of(&Mesh::SPHERE);
    for (at, uv) in faces(&globe).flat_map(|face| globe.corners(face).into_iter().zip(globe.corner_uvs[face])) {
        let (longitude, from_pole) = (2.0 * PI * uv.x, PI * uv.y);
        let wanted = DVec3::new(longitude.sin() * from_pole.sin(), from_pole.cos(), longitude.cos() * from_pole.sin());
        assert!(at.distance(wanted) < 0.003, "{uv} is at {at}");
    }
}

#[test]
fn the_grid_has_nine_lines_each_way() {
    let grid = Shape::of(&Mesh::GRID);
    let lines = Vec::from_iter(grid.edges.iter().map(|ends| ends.map(|end| grid.positions[end])));
    assert_eq!(lines.len(), 18);
    for offset in (-4..=4).map(|step| f64::from(step) / 4.0) {
        let along_z = [-1.0, 1.0].map(|z| DVec3::new(offset, 0.0, z));
        assert!(lines.contains(&along_z) && lines.contains(&along_z.map(DVec3::zyx)));
    }
}

#[test]
fn the_axes_are_red_green_and_blue() {
    let axes = Shape::of(&Mesh::AXES);
    assert_eq!((axes.edges.len(), Mesh::AXES.has_colors(), Mesh::GRID.has_colors()), (3, true, false));
    for (axis, ends) in axes.edges.iter().enumerate() {
        assert_eq!(ends.map(|end| axes.positions[end]), [DVec3::ZERO, DVec3::AXES[axis]]);
        assert_eq!(ends.map(|end| axes.vertex_colors[end].max_position()), [axis; 2]);
    }
}

#[test]
fn the_point_sphere_is_evenly_covered() {
    let points = Shape::of(&Mesh::POINT_SPHERE).positions;
    let spacing = (4.0 * PI / 500.0).sqrt();
    assert_eq!(points.len(), 500);
    for &point in &points {
        let others = points.iter().filter(|&&other| other != point);
        let nearest = others.map(|other| other.distance(point)).fold(f64::INFINITY, f64::min);
        assert!((point.length() - 1.0).abs() < 1e-4 && (0.85..1.1).contains(&(nearest / spacing)), "{point}");
    }
}
