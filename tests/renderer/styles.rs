//! Every style and option against the reference, on every kind of panel.

use crate::{
    reference::{DITHER, STRICT, assert_matches, hits, judge},
    support::{
        Lamp, Stage,
        gallery::{self, test_each_stage},
    },
};
use embedded_graphics::{mock_display::MockDisplay, pixelcolor::*, prelude::*, primitives::Rectangle};
use mote3d::{Camera, Color, Mesh, Object, Renderer, Scene, Style, Vec3, vec3};

fn matches_the_reference(stage: &Stage<'_>) {
    assert_matches::<Rgb888>(stage);
    assert_matches::<Rgb565>(stage);
    assert_matches::<BinaryColor>(stage);
    assert_matches::<Gray4>(stage);
}

test_each_stage!(matches_the_reference);

#[test]
fn the_other_stock_colors() {
    for stage in [gallery::smooth(), gallery::translucent_with_edges(), gallery::texture_lit(), gallery::fog()] {
        assert_matches::<Gray2>(&stage);
        assert_matches::<Gray8>(&stage);
        assert_matches::<Rgb555>(&stage);
        assert_matches::<Bgr555>(&stage);
        assert_matches::<Bgr565>(&stage);
        assert_matches::<Rgb666>(&stage);
        assert_matches::<Bgr666>(&stage);
        assert_matches::<Bgr888>(&stage);
    }
}

#[test]
fn the_reference_notices_small_errors() {
    let stage = gallery::smooth();
    let dimmer = vec![Lamp { towards: vec3!(1, 2, 3), strength: 0.76, follows_camera: true }];
    for (error, wrong) in [
        ("a shift of a fifth of a pixel", Stage { eye: vec3!(0.007, 0, 3), ..stage.clone() }),
        ("5% less light", Stage { lighting: Some((0.2, dimmer)), ..stage.clone() }),
    ] {
        assert!(!judge(&stage, &wrong.draw::<Rgb888>(), STRICT).unwrap().faults.is_empty(), "{error} passes");
    }
}

#[test]
fn one_bit_dither_has_64_evenly_spread_levels() {
    let mut darkest = DITHER.clone();
    darkest.sort();
    for (rank, level) in darkest.into_iter().enumerate() {
        assert!(level.abs_diff(4 * rank + 2) <= 1, "pixel {rank} of 64 turns on at {level}");
    }
}

#[test]
fn picking_gives_the_face_that_shows() {
    for stage in [gallery::unlit(), gallery::flat_and_convex(), gallery::parents(), gallery::two_sided()] {
        let stage = Stage { size: Size::new(48, 37), ..stage };
        let pixels = Rectangle::new(Point::zero(), stage.size).points();
        stage.with_scene::<Rgb565, _>(|scene| {
            for (pixel, right) in pixels.zip(hits(&stage)) {
                let hit = scene.pick(pixel, stage.size);
                assert!(right.contains(&hit), "{pixel} gives {hit:?}, not one of {right:?}");
            }
            assert_eq!(scene.pick(Point::new(i32::MIN, i32::MAX), stage.size), None);
        });
    }
}

#[test]
fn an_option_may_come_before_the_lines_or_points_that_it_applies_to() {
    let picture = |style: Style<Rgb565>| {
        let (camera, objects) =
            (Camera::orthographic(4).at(Vec3::ONE).look_at(Vec3::ZERO), [Object::new(&Mesh::CUBE, style)]);
        let mut display = MockDisplay::new();
        Renderer::new().draw(&Scene::new(&camera, &objects), &mut display).unwrap();
        display
    };
    let (solid, ink) = (Style::flat(Color::WHITE), Color::hex(0xFF0000));
    let options: [fn(Style<Rgb565>) -> Style<Rgb565>; 4] = [
        |style| style.with_line_width(3),
        |style| style.with_round_dots(5),
        Style::antialiased,
        Style::with_hidden_dotted,
    ];
    for option in options {
        let plain = solid.with_edges(ink).with_points(ink);
        assert_ne!(picture(option(plain)), picture(plain));
        assert_eq!(picture(option(solid).with_edges(ink).with_points(ink)), picture(option(plain)));
    }
}
