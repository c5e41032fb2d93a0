use crate::{
    properties::{
        numbers::{Reach, place, rotation},
        seeded,
    },
    reference::Shape,
};
use glam::DVec3;
use mote3d::{Mesh, MeshBuilder, MeshError, Position, Quat, Vec3, mesh, position};
use proptest::{collection::vec, prelude::*};
use std::f32::consts::TAU;

/// Corners round the origin, at any distance from it.
fn star() -> impl Strategy<Value = Vec<[f32; 2]>> {
    vec(0.2f32..1.9, 3..=64).prop_map(|radii| {
        let angles = (0..radii.len()).map(|at| at as f32 * TAU / radii.len() as f32);
        angles.zip(&radii).map(|(angle, radius)| [radius * angle.cos(), radius * angle.sin()]).collect()
    })
}

/// A bar chart, with many corners in line.
fn skyline() -> impl Strategy<Value = Vec<[f32; 2]>> {
    vec(1..5u8, 1..12).prop_map(|heights| {
        let tops = heights.iter().enumerate().rev().flat_map(|(bar, &top)| [[bar as u8 + 1, top], [bar as u8, top]]);
        let mut corners = Vec::from_iter((0..=heights.len() as u8).map(|x| [x, 0]).chain(tops));
        corners.dedup();
        corners.into_iter().map(|corner| corner.map(|steps| f32::from(steps) / 8.0)).collect()
    })
}

/// A square with a square hole, joined by a bridge.
const FRAME: [[f32; 2]; 10] = [
    [-1., -1.],
    [1., -1.],
    [1., 1.],
    [-1., 1.],
    [-1., -1.],
    [-0.5, -0.5],
    [-0.5, 0.5],
    [0.5, 0.5],
    [0.5, -0.5],
    [-0.5, -0.5],
];

fn one_polygon(positions: &[Position], corners: &[u16]) -> Shape {
    Shape::of(&MeshBuilder::<64, 62, 64>::from_polygons(positions, &[corners]).unwrap().mesh())
}

proptest! {
    #![proptest_config(seeded(500))]

    /// The signed areas of any triangulation add up to the polygon's; none overlap only if all have one sign.
    #[test]
    fn a_concave_polygon_is_covered_exactly_once(
        outline in prop_oneof![star(), skyline(), Just(FRAME.to_vec())],
        first in 0..64usize,
        rotation in rotation(Reach::Everyday),
    ) {
        let positions = Vec::from_iter(outline.iter().map(|&[x, y]| Position::new(rotation * Vec3::new(x, y, 0))));
        let corners = Vec::from_iter((0..outline.len()).map(|at| ((at + first) % outline.len()) as u16));
        let shape = one_polygon(&positions, &corners);
        let next = shape.positions.iter().cycle().skip(1);
        let wanted = shape.positions.iter().zip(next).map(|(a, b)| a.cross(*b)).sum::<DVec3>().length();
        let area = (0..shape.triangles.len()).map(|face| shape.area_vector(face).length()).sum::<f64>();
        assert!((area - wanted).abs() < 0.004, "{area} is not {wanted}");
        assert_eq!((shape.triangles.len(), shape.edges.len()), (corners.len() - 2, corners.len()));
        for (ends, &[none, face]) in shape.edges.iter().zip(&shape.edge_faces) {
            assert!(none == Shape::NO_FACE && ends.iter().all(|end| shape.triangles[face].contains(end)));
        }
    }

    #[test]
    fn any_polygons_give_a_valid_mesh_or_leave_the_builder_as_it_was(
        points in vec(place(2.0, Reach::Extreme), 8),
        polygons in vec(vec(prop_oneof![30 => 0..8u16, 1 => any::<u16>()], 0..9), 1..8),
    ) {
        let positions = Vec::from_iter(points.into_iter().map(Position::new));
        let mut builder = MeshBuilder::<8, 16, 20>::from_polygons(&positions, &[]).unwrap();
        for corners in polygons {
            let before = format!("{:?}", builder.mesh());
            if builder.add_polygon(&corners).is_err() {
                assert_eq!(format!("{:?}", builder.mesh()), before);
            }
        }
        builder.update_normals();
        assert_eq!(builder.mesh().check(), Ok(()));
    }
}

#[test]
fn faces_share_edges_and_loops_and_lines_have_none() {
    const TENT: Mesh = mesh! {
        positions: [(0, 1, -1), (0, 1, 1), (1, 0, 1), (1, 0, -1), (-1, 0, 1), (-1, 0, -1), (0, 2, 1)],
        polygons: [[0, 1, 2, 3], [1, 0, 5, 4], [1, 6]],
    };
    let tent = Shape::of(&TENT);
    let faces_of = |ends| tent.edge_faces[tent.edges.iter().position(|&edge| edge == ends).unwrap()];
    assert_eq!((tent.triangles.len(), tent.edges.len()), (4, 8));
    assert_eq!([[0, 1], [2, 3], [1, 6]].map(faces_of), [[2, 0], [Shape::NO_FACE, 1], [Shape::NO_FACE; 2]]);

    let mut builder = MeshBuilder::<7, 0, 3>::from_polygons(TENT.positions(), &[]).unwrap();
    builder.add_loop(&[1, 2, 4]).unwrap();
    assert_eq!(builder.mesh().edges(), [[1, 2], [2, 4], [1, 4]]);
}

#[test]
fn normals_follow_positions_that_move_in_ram() {
    let corners = [position!(0, 0, 0), position!(1, 0, 0), position!(0, 1, 0)];
    let mut builder = MeshBuilder::<3, 1, 3>::from_polygons(&corners, &[&[0, 1, 2]]).unwrap();
    let turn = Quat::from_rotation_y(mote3d::Angle::degrees(90));
    builder.positions_mut().iter_mut().for_each(|at| *at = Position::new(turn * at.to_vec3()));
    builder.update_normals();
    let shape = Shape::of(&builder.mesh());
    assert_eq!((shape.face_normals, shape.normals), (vec![DVec3::X], vec![DVec3::X; 3]));
}

#[test]
fn each_refusal_names_its_cause() {
    let mut builder = MeshBuilder::<4, 1, 3>::from_polygons(&[Position::ZERO; 4], &[]).unwrap();
    assert_eq!(builder.add_position(Position::ZERO), Err(MeshError::BuilderFull));
    assert_eq!(builder.add_polygon(&[0, 1, 2, 3]), Err(MeshError::BuilderFull));
    assert_eq!(builder.add_loop(&[0, 1, 2, 3]), Err(MeshError::BuilderFull));
    assert_eq!(builder.add_polygon(&[0, 1, 4]), Err(MeshError::IndexOutOfRange));
    assert_eq!(builder.add_polygon(&[0; 65]), Err(MeshError::PolygonTooLarge));
    assert_eq!(builder.add_polygon(&[0, 1, 2]), Ok(()));
}
