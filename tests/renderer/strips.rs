//! One picture, however memory is shared out and whichever way it leaves.

use crate::reference::{STRICT, Stock, judge};
use crate::support::{
    Look, Screen, Stage, Thing,
    gallery::{self, AMBER, ROSE, SQUARE, TEAL, test_each_stage},
    turned,
    ways::{Plan, drawn_over, in_strips, with_renderer},
};
use embedded_graphics::{pixelcolor::*, prelude::*, primitives::Rectangle};
use mote3d::{BufferError, Changes, Color, DepthBuffer, PanelColor, Renderer, Strip, vec3};

fn is_the_same_every_way<C: Stock>(stage: &Stage<'_>) {
    let (whole, full) = (stage.size.height, stage.cache_words());
    let wanted = in_strips::<C>(stage, Plan { rows: whole, depth_rows: whole, cache_words: full, stride: 1 });
    for (rows, depth_rows, cache_words, stride) in [
        (whole, whole, 0, 1),
        (whole, 5, full, 1),
        (1, 1, full, 7),
        (3, 2, full / 2, 11),
        (8, 8, 40, -1),
        (16, 1, full - 9, 1),
        (37, 37, full / 5, -1),
    ] {
        let plan = Plan { rows, depth_rows, cache_words, stride };
        in_strips::<C>(stage, plan).assert_same(&wanted, format_args!("{plan:?}"));
    }
    with_renderer::<C, 6001>(stage, Point::new(7, 3)).assert_same(&wanted, format_args!("6001 bytes"));
    stage.draw::<C>().assert_same(&wanted, format_args!("the default renderer"));

    let (mut screen, mut changes) = (Screen::new(stage.size), Changes::<131>::new());
    for stage in [&Stage { size: stage.size, background: stage.background, ..gallery::instances() }, stage] {
        stage.with_scene(|scene| Renderer::new().draw_changes(scene, &mut screen, &mut changes)).unwrap();
    }
    screen.assert_same(&wanted, format_args!("draw_changes"));

    let over = drawn_over::<C, 6001>(stage);
    let tiled = with_renderer::<C, 256>(stage, Point::new(-40, 1000));
    if stage.has_textures() {
        judge(stage, &tiled, STRICT).unwrap().assert_right(&tiled);
    } else {
        tiled.assert_same(&wanted, format_args!("256 bytes"));
        drawn_over::<C, 256>(stage).assert_same(&over, format_args!("draw_over in 256 bytes"));
    }
    if !stage.blends() {
        over.assert_same(&wanted, format_args!("draw_over"));
    }
}

fn is_the_same_in_each_format(stage: &Stage<'_>) {
    is_the_same_every_way::<Rgb565>(stage);
    is_the_same_every_way::<BinaryColor>(stage);
    is_the_same_every_way::<Rgb888>(stage);
}

test_each_stage!(is_the_same_in_each_format);

/// Three squares in one slanted plane.
fn coplanar(opacity: f32) -> Stage<'static> {
    let square = |(color, x)| {
        let (slant, look) = (turned(10, 40, 25), Look::unlit(color).with_opacity(opacity));
        Thing::new(SQUARE, look).rotated(slant).scaled(0.7).at(slant * vec3!(0.4, 0.1, 0) * x)
    };
    Stage::new([(AMBER, -1), (TEAL, 1), (ROSE, 0)].map(square))
}

#[test]
fn coplanar_faces() {
    is_the_same_in_each_format(&coplanar(1.0));
}

#[test]
fn coplanar_translucent_faces() {
    is_the_same_in_each_format(&coplanar(0.5));
}

#[test]
fn of_two_surfaces_equally_near_the_later_shows() {
    let twins = [AMBER, TEAL].map(|color| Thing::new(SQUARE, Look::unlit(color)).rotated(turned(10, 40, 25)));
    Stage::new(twins).draw::<Rgb888>().assert_same(&Stage::new([twins[1]]).draw(), format_args!("twins"));
}

#[test]
fn at_every_strip_height() {
    let stage = gallery::translucent_through_opaque();
    let (color, one_bit) = (stage.draw::<Rgb565>(), stage.draw::<BinaryColor>());
    for rows in 1..=stage.size.height + 1 {
        let plan = Plan { rows, depth_rows: rows, cache_words: stage.cache_words(), stride: -1 };
        in_strips(&stage, plan).assert_same(&color, format_args!("{plan:?}"));
        in_strips(&stage, plan).assert_same(&one_bit, format_args!("{plan:?}"));
    }
}

#[test]
fn at_every_cache_size() {
    let stage = Stage { size: Size::new(40, 30), ..gallery::mirrored() };
    let wanted = stage.draw::<Rgb565>();
    for cache_words in 0..=stage.cache_words() {
        let plan = Plan { rows: 16, depth_rows: 16, cache_words, stride: 1 };
        in_strips(&stage, plan).assert_same(&wanted, format_args!("{plan:?}"));
    }
}

#[test]
fn two_threads_share_a_frame() {
    let stage = gallery::smooth();
    let mut cache = vec![0; stage.cache_words()];
    stage.with_scene::<Rgb565, _>(|scene| {
        let frame = scene.prepare(stage.size, &mut cache);
        let bytes = |rows| {
            let (mut pixels, mut depths) = ([0; Strip::<Rgb565>::words(101, 75)], [0; DepthBuffer::words(101, 8)]);
            let mut strip = Strip::new(&mut pixels);
            frame.draw_strip(rows, &mut strip, &mut DepthBuffer::new(&mut depths)).unwrap();
            strip.bytes().to_vec()
        };
        let halves = std::thread::scope(|scope| {
            [0..40, 40..75].map(|rows| scope.spawn(move || bytes(rows))).map(|thread| thread.join().unwrap())
        });
        assert_eq!(halves.concat(), bytes(0..75));
    });
}

/// The bytes of a whole 3 × 9 screen that is black but for one pixel at (1, 8).
fn bytes_of<C: PanelColor>(color: C) -> Vec<u8> {
    let mut pixels = [u32::MAX; 27];
    let mut strip = Strip::new(&mut pixels);
    Stage::new([]).with_scene(|scene| {
        scene.prepare(Size::new(3, 9), &mut []).draw_strip(0..9, &mut strip, &mut DepthBuffer::default()).unwrap();
    });
    let Ok(()) = Pixel(Point::new(1, 8), color).draw(&mut strip);
    strip.bytes().to_vec()
}

#[test]
fn strips_are_in_panel_order() {
    assert_eq!(bytes_of(BinaryColor::On), [0, 0, 0, 0, 1, 0]);
    assert_eq!(bytes_of(Rgb565::new(31, 0, 1))[48..], [0, 0, 0xF8, 0x01, 0, 0]);
    assert_eq!(bytes_of(Bgr565::new(31, 0, 1))[48..], [0, 0, 0xF8, 0x01, 0, 0]);
    assert_eq!(bytes_of(Rgb888::new(1, 2, 3))[96..], [0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0]);
}

#[test]
fn buffers_that_are_too_small_are_named() {
    gallery::smooth().with_scene::<Rgb565, _>(|scene| {
        let frame = scene.prepare(Size::new(100, 80), &mut []);
        let draw = |strip_words, depth_words| {
            let (mut pixels, mut depths) = (vec![0; strip_words], vec![0; depth_words]);
            frame.draw_strip(8..12, &mut Strip::new(&mut pixels), &mut DepthBuffer::new(&mut depths))
        };
        assert_eq!(draw(199, 50), Err(BufferError::StripTooSmall { words: 200 }));
        assert_eq!(draw(200, 49), Err(BufferError::DepthTooSmall { words: 50 }));
        assert_eq!(draw(200, 50), Ok(()));
    });
}

#[test]
fn only_scenes_with_overlaps_need_depth() {
    fn needs_depth<C: PanelColor>(stage: Stage<'_>) -> bool {
        stage.with_scene::<C, _>(|scene| scene.prepare(stage.size, &mut []).needs_depth())
    }
    assert!(!needs_depth::<Rgb565>(gallery::wire()));
    assert!(!needs_depth::<Rgb565>(gallery::flat_and_convex()));
    assert!(!needs_depth::<BinaryColor>(gallery::wires_in_depth_order()));
    assert!(needs_depth::<Rgb565>(gallery::wires_in_depth_order()));
    assert!(needs_depth::<BinaryColor>(gallery::flat()));
}

#[test]
fn drawing_over_leaves_the_rest_alone_and_dithers_translucency() {
    let pane = |opacity| Stage::new([Thing::new(SQUARE, Look::unlit(AMBER).with_opacity(opacity))]);
    let area = Rectangle::new(Point::new(32, 16), Size::new(32, 32));
    for (opacity, share) in [(1.0, 1024), (0.5, 512), (0.25, 256), (0.0, 0)] {
        let mut screen = Screen::<Rgb888>::new(Size::new(101, 75));
        pane(opacity).with_scene(|scene| Renderer::new().draw_over(scene, &mut screen)).unwrap();
        assert_eq!(screen.get(Point::new(10, 30)), None);
        assert_eq!(screen.count(|color: Color| color != AMBER), 0);
        assert_eq!(area.points().filter_map(|point| screen.get(point)).count(), share, "at opacity {opacity}");
    }
}
