//! Faults that people have reported against other renderers, each with the right result.

use crate::{
    reference::{STRICT, assert_matches, judge},
    support::{
        Dots, Lens, Lines, Look, Screen, Stage, Surface, Thing,
        gallery::{self, AMBER, FLOOR, SQUARE, TEAL, WHITE},
        real, real_vector, turned,
        ways::with_renderer,
    },
};
use embedded_graphics::{pixelcolor::*, prelude::*};
use mote3d::{
    Angle, Axis, Color, Fixed, Mat4, Mesh, Normal, Object, Pose, Position, Quat, SensorAxes, Style, Texture, Uv, Vec3,
    position, vec3,
};

const WIRE: Look = Look::wire(Lines::of(WHITE));

fn is_drawn(color: Color) -> bool {
    color != Color::BLACK
}

#[test]
fn a_floor_with_one_corner_behind_the_camera_is_drawn() {
    for look in [Look::flat(TEAL), Look::smooth(TEAL), WIRE, Look::hidden_line(Lines::of(WHITE))] {
        let floor = Thing::new(FLOOR, look).scaled(10).rotated(turned(0, 0, 45));
        let stage = Stage::new([floor]).seen_from(vec3!(1, 1.5, 6), vec3!(0, 0, 0));
        assert_matches::<Rgb565>(&stage);
        assert_matches::<BinaryColor>(&stage);
    }
}

#[test]
fn a_vertex_that_projects_enormously_far_gives_the_right_pixels() {
    // The last corner is one step in front of the camera, and lands a million pixels away.
    let grazing = Position::new(Vec3::new(1.9, 1.2, Fixed::from_bits(-4)));
    let corners = [position!(-0.6, 0.3, -1.9), position!(-0.2, -0.5, -1.9), grazing];
    for look in [Look::flat(AMBER), WIRE, Look::wire(Lines { width: 3.0, ..Lines::of(WHITE) })] {
        let spike = Thing::new(Mesh::new(&corners).with_triangles(&[[0, 1, 2]]), look);
        let stage = Stage { eye: Vec3::ZERO, ..Stage::new([spike]) };
        let picture = stage.draw::<Rgb565>();
        judge(&stage, &picture, STRICT).unwrap().assert_right(&picture);
        assert!(picture.count(is_drawn) > 100);
    }
}

#[test]
fn a_smooth_triangle_with_no_area_draws_nothing() {
    let corners = [position!(-1, -1, 0), position!(0, 0, 0), position!(1, 1, 0)];
    let normals = [Vec3::X, Vec3::Y, Vec3::Z].map(Normal::new);
    let slivers = Mesh::new(&corners).with_triangles(&[[0, 1, 2], [2, 1, 0], [0, 0, 2], [1, 1, 1]]);
    let stage = Stage::new([Thing::new(slivers.with_normals(&normals).two_sided(), Look::smooth(WHITE))]);
    assert_eq!(Stage { size: Size::new(75, 75), ..stage.clone() }.draw::<Rgb565>().count(is_drawn), 0);
    assert_eq!(stage.draw::<Rgb888>().count(is_drawn), 0);
}

/// A lone convex mesh is drawn with no depth, and so with no gradients.
#[test]
fn a_convex_card_seen_edge_on_draws_nothing() {
    for (step, look) in (1..40).flat_map(|step| [(step, Look::unlit(WHITE)), (step, Look::flat(WHITE))]) {
        let corner = |along: i32, z: i32| Position::new(Vec3::new(along, along, z) / 64);
        let corners = [corner(-step, 0), corner(3, -32), corner(step + 20, 0)];
        let card = Mesh::new(&corners).with_triangles(&[[0, 1, 2], [2, 1, 0]]).convex();
        let stage = Stage { size: Size::new(75, 75), ..Stage::new([Thing::new(card, look)]) };
        assert_eq!(stage.draw::<Rgb565>().count(is_drawn), 0, "at step {step}");
    }
}

/// Tests are built with overflow checks, so a pass also means that a release build computes the same.
#[test]
fn the_largest_coordinates_give_the_same_picture_as_small_ones() {
    for look in [Look::smooth(AMBER), WIRE, Look::points(Dots::of(WHITE))] {
        let torus = Thing::new(Mesh::TORUS, look).rotated(turned(17, 48, 5));
        let (near, offset) = (Stage::new([torus]), vec3!(32767, -32768, 32764));
        let far = Stage { eye: near.eye + offset, ..Stage::new([torus.at(offset)]) };
        far.draw::<Rgb565>().assert_same(&near.draw(), format_args!("moved to the corner of the world"));

        let across_the_world = Stage::new([torus.scaled(22_000).at(vec3!(0, 0, -32766))]);
        assert_matches::<Rgb565>(&Stage { eye: vec3!(0, 0, 32767), ..across_the_world });
    }
}

/// The screen panics at any pixel outside it.
#[test]
fn shapes_that_cross_the_edges_send_nothing_outside() {
    let wide = Look { antialiased: true, ..Look::wire(Lines { width: 9.0, ..Lines::of(WHITE) }) };
    let dots = Look::points(Dots { size: Some(15.0), ..Dots::of(WHITE) });
    for look in [Look::flat(WHITE), WIRE, wide, dots] {
        for corner in [vec3!(-1.8, 1.3, 0), vec3!(1.8, -1.3, 0)] {
            let stage = Stage::new([Thing::new(Mesh::SPHERE, look).scaled(0.7).at(corner)]);
            let wanted = assert_matches::<Rgb565>(&stage);
            with_renderer::<_, 3001>(&stage, Point::new(35, -7)).assert_same(&wanted, format_args!("{look:?}"));
        }
    }
}

/// Translucency counts the layers: a pixel drawn twice is too bright, and one that is missed is black.
#[test]
fn a_pixel_on_a_shared_edge_is_drawn_exactly_once() {
    let grid = |at: u16| Vec3::new(i32::from(at % 9) - 4, i32::from(at / 9) - 4, 0) / 2;
    let positions = Vec::from_iter((0..81).map(|at| Position::new(grid(at))));
    let cells = (0..72).filter(|at| at % 9 < 8);
    let triangles = Vec::from_iter(cells.flat_map(|at| [[at, at + 1, at + 10], [at, at + 10, at + 9]]));
    let sheet = Thing::new(Mesh::new(&positions).with_triangles(&triangles), Look::unlit(WHITE).with_opacity(0.5));
    // From edges through pixel centres to faces that reach behind the camera and are clipped.
    for (step, scale) in (0..40).flat_map(|step| [(step, 12), (step, 500)]) {
        let stage = Stage::new([sheet.scaled(scale).rotated(turned(45 * step, step, -step / 2))]);
        let picture = stage.draw::<Rgb888>();
        assert_eq!(picture.count(|color| color.r.abs_diff(128) > 1), 0, "at step {step} and scale {scale}");
    }
}

#[test]
fn of_long_faces_that_overlap_the_nearer_wins_at_every_pixel() {
    // Each plank lies on the next, round a triangle, so no order of drawing is right.
    let plank = |(color, roll)| {
        let pose = turned(roll, 0, 0) * turned(0, 0, 12);
        Thing::new(SQUARE, Look::unlit(color)).stretched(vec3!(1.3, 0.15, 1)).rotated(pose).at(pose * vec3!(0, -0.4, 0))
    };
    assert_matches::<Rgb888>(&Stage::new([(AMBER, 0), (TEAL, 120), (WHITE, 240)].map(plank)));
}

#[test]
fn occlusion_is_right_in_a_scene_1_unit_deep_or_10_000() {
    for depth in [0.1, 1.0, 100.0, 10_000.0] {
        let mut stage = gallery::unlit();
        let grown = |thing: &Thing<'static>| thing.at(thing.pose.position * depth).stretched(thing.pose.scale * depth);
        (stage.things, stage.eye) = (stage.things.iter().map(grown).collect(), stage.eye * depth);
        assert_matches::<Rgb888>(&stage);
    }
}

#[test]
fn occlusion_is_right_close_by_with_a_backdrop_far_away() {
    let mut stage = gallery::unlit();
    stage.things.push(Thing::new(SQUARE, Look::unlit(WHITE)).scaled(3000).at(vec3!(0, 0, -10_000)));
    assert_matches::<Rgb888>(&stage);
}

#[test]
fn an_imu_s_pitch_shows_as_pitch_however_it_is_mounted() {
    let (sin, cos) = 30f32.to_radians().sin_cos();
    let upright = SensorAxes::new(Axis::MinusZ, Axis::X).unwrap();
    // What an accelerometer reads with the nose 30° up, and with the right wing 30° down.
    for (axes, nose_up, right_wing_down) in [
        (SensorAxes::X_FORWARD_Z_UP, [sin, 0.0, cos], [0.0, sin, cos]),
        (SensorAxes::Y_FORWARD_Z_UP, [0.0, sin, cos], [-sin, 0.0, cos]),
        (SensorAxes::X_FORWARD_Z_DOWN, [sin, 0.0, -cos], [0.0, -sin, -cos]),
        (upright, [cos, 0.0, -sin], [cos, sin, 0.0]),
    ] {
        let degrees = |reading: [f32; 3]| {
            let (roll, pitch, yaw) = Quat::from_up(axes.vector(reading)).to_roll_pitch_yaw();
            [roll, pitch, yaw].map(|angle| angle.to_degrees().round())
        };
        assert_eq!((degrees(nose_up), degrees(right_wing_down)), ([0, 30, 0], [30, 0, 0]), "{axes:?}");
    }
}

#[test]
fn ten_million_small_rotations_keep_size_and_shape() {
    let (mut pose, step) = (Pose::IDENTITY, Quat::from_axis_angle(vec3!(1, 2, 3), Angle::from_degrees(0.37)));
    (0..10_000_000).for_each(|_| pose.rotate(step));
    let [x, y, z, _] = pose.matrix().columns().map(real_vector);
    for error in [x.length() - 1.0, y.length() - 1.0, z.length() - 1.0, x.dot(y), y.dot(z), z.dot(x)] {
        assert!(error.abs() < 2e-4, "{x}, {y} and {z} are no longer square");
    }
    // The axis of the turn must not have wandered either.
    assert!(real((pose.rotation * vec3!(1, 2, 3) - vec3!(1, 2, 3)).length()) < 0.01);
}

/// The importer mends a closed model's winding; the renderer's part is to light either side of a two-sided one.
#[test]
fn a_two_sided_model_with_backward_winding_is_not_inside_out() {
    let backward = Vec::from_iter(Mesh::TORUS.triangles().iter().map(|&[a, b, c]| [a, c, b]));
    let [right, wrong] = [Mesh::TORUS.triangles(), &backward].map(|triangles| {
        let mesh = Mesh::new(Mesh::TORUS.positions()).with_triangles(triangles).two_sided();
        assert_matches::<Rgb888>(&Stage::new([Thing::new(mesh, Look::flat(WHITE)).rotated(turned(17, 48, 5))]))
    });
    assert_eq!(right.points().find(|&at| right.color(at).r.abs_diff(wrong.color(at).r) > 3), None);
}

#[test]
fn a_mirrored_model_is_not_inside_out() {
    let cube = Thing::new(Mesh::CUBE, Look::flat(WHITE)).rotated(turned(11, 27, 34));
    let wanted = Stage::new([cube.scaled(0.7)]).draw::<Rgb888>();
    for scale in [vec3!(-0.7, 0.7, 0.7), vec3!(0.7, -0.7, -0.7), vec3!(-0.7, -0.7, -0.7)] {
        let mirrored = assert_matches::<Rgb888>(&Stage::new([cube.stretched(scale)]));
        assert!(wanted.points().filter(|&at| wanted.color(at).r.abs_diff(mirrored.color(at).r) > 2).count() < 5);
    }
}

fn on_a_tft(stage: Stage<'_>) -> Screen<Rgb565> {
    Stage { size: Size::new(240, 240), ..stage }.draw()
}

#[test]
fn each_pixel_is_sent_once_a_frame() {
    for stage in [gallery::translucent_with_edges(), gallery::labels(), gallery::instances()] {
        assert!(on_a_tft(stage).writes.iter().all(|&writes| writes == 1));
    }
}

#[test]
fn drawing_reaches_the_driver_as_large_fills() {
    for stage in [gallery::smooth(), gallery::wire(), gallery::points()] {
        let calls = on_a_tft(stage).calls;
        assert!(240 * 240 / calls >= 500, "{calls} calls for one frame");
    }
}

#[test]
fn an_edge_with_no_position_leaves_the_others_drawn() {
    let ends = [position!(-1, 0, 0), position!(1, 0.5, 0)];
    let picture = |edges| Stage::new([Thing::new(Mesh::new(&ends).with_edges(edges), WIRE)]).draw::<BinaryColor>();
    picture(&[[0, 2], [0, 1]]).assert_same(&picture(&[[0, 1]]), format_args!("after a faulty edge"));
}

#[test]
fn a_tiny_parent_of_a_large_child_leaves_its_sphere_tight() {
    let parent = Mat4::scale(Vec3::splat(Fixed::from_bits(1)));
    let child = Object::<Rgb565>::new(&Mesh::SPHERE, Style::wire(WHITE)).with_pose(Pose::IDENTITY.scaled(8192));
    let radius = real(child.with_parent(&parent).bounding_sphere().1);
    assert!((0.125..0.126).contains(&radius), "{radius}");
}

#[test]
fn a_texture_that_repeats_far_one_way_stays_sharp_the_other() {
    let corners = [position!(0, 0.592, 0), position!(-0.5, -1, 0), position!(0, -1, -1.5)];
    let uvs = [[0.01f32, 31.9], [-0.016, -31.0], [0.0, -32.0]].map(|[u, v]| Uv::new(u.into(), v.into()));
    let stripes = Texture::rgb565(2, 1, &[0xF800, 0xFFFF]).unwrap();
    let road = Mesh::new(&corners).with_triangles(&[[0, 1, 2]]).with_uvs(&uvs).with_texture(stripes);
    assert_matches::<Rgb565>(&Stage::new([Thing::new(road, Look::solid(Surface::Textured))]));
}

#[test]
fn a_huge_parent_of_a_tiny_child_has_a_sphere_that_holds_it() {
    // Each row of this matrix adds up to more than a `Fixed` can hold.
    let parent = Pose::IDENTITY.rotated(turned(45, 35, 0)).scaled(32_000).matrix();
    let child = Object::<Rgb565>::new(&Mesh::SPHERE, Style::wire(WHITE)).with_pose(Pose::IDENTITY.scaled(0.125));
    let radius = real(child.with_parent(&parent).bounding_sphere().1);
    assert!((4000.0..4000.0 * 3f64.sqrt() + 10.0).contains(&radius), "{radius}");
}

/// Clipping can leave two corners all but together, and rounding can then turn the sliver between them over.
#[test]
fn a_clipped_face_that_is_turned_away_draws_nothing() {
    for step in 0..2000 {
        // One corner is just inside the left guard plane, and the next is well beyond it.
        let (inside, height) = (Fixed::from_bits(4 * (step % 20) - 98_304), Fixed::from_bits(-37 * (step / 20)));
        let beside_plane = Position::new(Vec3::new(inside, height, 0));
        let corners = [position!(-1.9, -0.16, 0), beside_plane, position!(0.5, 0.05, 0)];
        for face in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let faces = [face];
            let thing = Thing::new(Mesh::new(&corners).with_triangles(&faces), Look::unlit(WHITE));
            let (size, lens) = (Size::new(96, 64), Lens::FocalPixels(512.0));
            let stage = Stage { size, lens, eye: vec3!(0, 0, 1), ..Stage::new([thing]) };
            assert_eq!(stage.draw::<Rgb565>().count(is_drawn), 0, "at step {step}, as {face:?}");
        }
    }
}
