//! The largest and the smallest of everything.

use crate::{
    reference::assert_matches,
    support::{
        Dots, Lens, Lines, Look, Screen, Stage, Surface, Tag, Thing,
        gallery::{self, AMBER, SQUARE, TEAL, WHITE},
        turned,
        ways::with_renderer,
    },
};
use embedded_graphics::{pixelcolor::*, prelude::*, primitives::Rectangle};
use mote3d::{Fixed, Mat4, Mesh, Object, Pose, Renderer, Style, Texture, Vec3, vec3};

#[test]
fn a_screen_beyond_1024_pixels_is_drawn_in_its_top_left() {
    let stage = Stage { lens: Lens::Orthographic(0.01), size: Size::new(1100, 3), ..gallery::flat_and_convex() };
    let picture = stage.draw::<Rgb565>();
    assert_eq!(picture.count(|_| true), 1024 * 3);
    assert_eq!(picture.get(Point::new(1024, 0)), None);
}

#[test]
fn the_largest_screen_matches_the_reference() {
    for size in [Size::new(1024, 40), Size::new(40, 1024)] {
        assert_matches::<Rgb565>(&Stage { size, lens: Lens::FocalPixels(1300.0), ..gallery::smooth() });
        assert_matches::<BinaryColor>(&Stage {
            size,
            lens: Lens::FocalPixels(1300.0),
            ..gallery::outline_over_shading()
        });
    }
}

#[test]
fn a_screen_with_no_pixels_is_sent_nothing() {
    for size in [Size::zero(), Size::new(0, 64), Size::new(64, 0)] {
        let (stage, mut screen) = (gallery::labels(), Screen::<Rgb565>::new(size));
        stage.with_scene(|scene| Renderer::new().draw(scene, &mut screen)).unwrap();
        stage.with_scene(|scene| Renderer::new().draw_over(scene, &mut screen)).unwrap();
        assert_eq!(screen.calls, 0);
    }
}

#[test]
fn a_screen_of_one_pixel_shows_what_is_straight_ahead() {
    let stage = Stage { size: Size::new(1, 1), ..Stage::new([Thing::new(Mesh::CUBE, Look::unlit(AMBER))]) };
    assert_eq!(stage.draw::<Rgb888>().color(Point::zero()), AMBER);
}

#[test]
fn a_display_may_start_anywhere() {
    let stage = gallery::labels();
    for origin in [Point::new_equal(i32::MIN), Point::new_equal(i32::MAX) - stage.size] {
        with_renderer::<Rgb565, 3001>(&stage, origin).assert_same(&stage.draw(), format_args!("at {origin}"));
    }
}

#[test]
fn an_object_of_no_size_has_no_faces_and_spoils_nothing() {
    let mut stage = gallery::smooth();
    stage.things.push(Thing::new(Mesh::TORUS, Look::smooth(WHITE)).scaled(0).at(vec3!(0.1, 0.1, 0)));
    stage.draw::<Rgb565>().assert_same(&gallery::smooth().draw(), format_args!("with a point of a torus"));
}

/// Each object is scaled so that its distance just fits a power of two, and rounding must not take it over.
#[test]
fn a_speck_stays_a_speck_as_it_recedes() {
    for distance in (-200..200).map(|step| Fixed::from_bits((1024 << 16) + 32 * step)) {
        let speck = Thing::new(Mesh::CUBE, Look::wire(Lines::of(WHITE))).scaled(0.014).rotated(turned(45, 55, 0));
        let stage = Stage { eye: Vec3::Z * distance, ..Stage::new([speck.at(vec3!(300, 200, 0))]) };
        assert_eq!(stage.draw::<BinaryColor>().count(|color| color == WHITE), 1, "at {distance}");
    }
}

/// The child's matrix counts single steps, so rounding makes it larger than its scale says.
#[test]
fn the_smallest_child_of_a_large_parent_stays_in_its_sphere() {
    let parent = Mat4::scale(Vec3::splat(8000));
    for degrees in 0..90 {
        let pose = Pose::IDENTITY.rotated(turned(degrees, 2 * degrees, 45)).scaled(Fixed::from_bits(1));
        let child = Object::<Rgb565>::new(&Mesh::CUBE, Style::wire(WHITE)).with_pose(pose).with_parent(&parent);
        for corner in Mesh::CUBE.positions() {
            let reach = child.matrix().transform_point(corner.to_vec3()).length();
            assert!(reach <= child.bounding_sphere().1, "a corner is {reach} away at {degrees}°");
        }
    }
}

#[test]
fn a_wall_hides_a_label_on_the_far_side_of_the_world() {
    let wall = Thing::new(SQUARE, Look::unlit(AMBER)).scaled(9000).at(vec3!(0, 0, -10_000));
    let area = Rectangle::new(Point::zero(), Size::new(3, 3));
    for (z, pixels) in [(-20_000, 0), (-5000, 9)] {
        let tags = vec![Tag { anchor: Some(Vec3::new(0, 0, z)), area, color: WHITE }];
        let stage = Stage { eye: vec3!(0, 0, 30_000), tags, ..Stage::new([wall]) };
        assert_eq!(stage.draw::<Rgb888>().count(|color| color == WHITE), pixels, "at {z}");
    }
}

/// All but the last few of its positions and triangles are one point, so that those few decide the picture.
#[test]
fn the_last_triangles_of_the_largest_mesh_are_drawn() {
    let start = Mesh::MAX_COUNT - 8;
    let positions = [&vec![Mesh::CUBE.positions()[0]; start], Mesh::CUBE.positions()].concat();
    let moved = Mesh::CUBE.triangles().iter().map(|corners| corners.map(|index| index + start as u16));
    let triangles = Vec::from_iter(vec![[0; 3]; Mesh::MAX_COUNT - 12].into_iter().chain(moved));
    let meshes = [
        Mesh::new(&positions).with_triangles(&triangles),
        Mesh::new(Mesh::CUBE.positions()).with_triangles(Mesh::CUBE.triangles()),
    ];
    for look in [
        Look::flat(TEAL),
        Look::flat(TEAL).with_opacity(0.5),
        Look::wire(Lines::of(WHITE)),
        Look::points(Dots::of(WHITE)),
    ] {
        let [large, small] = meshes
            .map(|mesh| Stage::new([Thing::new(mesh, look).scaled(0.7).rotated(turned(11, 27, 34))]).draw::<Rgb565>());
        large.assert_same(&small, format_args!("{look:?}"));
    }
}

#[test]
fn thousands_of_objects_out_of_sight_change_nothing() {
    let mut stage = gallery::smooth();
    let around = (0..3000).map(|at| turned(0, 0, 90 + at % 180) * Vec3::Z * -(5 + at) + stage.eye);
    stage.things.splice(0..0, around.map(|place| Thing::new(Mesh::TORUS, Look::flat(WHITE)).at(place)));
    stage.draw::<Rgb565>().assert_same(&gallery::smooth().draw(), format_args!("in a crowd"));
}

#[test]
fn each_texel_of_the_largest_textures_lands_on_its_own_pixel() {
    let uvs = [mote3d::uv!(0, 1), mote3d::uv!(1, 1), mote3d::uv!(1, 0), mote3d::uv!(0, 0)];
    let texels = Vec::from_iter(0..=u16::MAX);
    for (width, height) in [(256, 256), (256, 1), (1, 256), (1, 1)] {
        let texture = Texture::rgb565(width, height, &texels[..width * height]).unwrap();
        let poster = Thing::new(SQUARE.with_uvs(&uvs).with_texture(texture), Look::solid(Surface::TexturedUnlit));
        let picture =
            Stage { size: Size::new(256, 256), lens: Lens::Orthographic(2.0), ..Stage::new([poster]) }.draw::<Rgb565>();
        let wanted = |Point { x, y }| texels[y as usize * height / 256 * width + x as usize * width / 256];
        assert_eq!(
            picture.points().find(|&at| picture.get(at).unwrap().into_storage() != wanted(at)),
            None,
            "{width} × {height}"
        );
    }
}
