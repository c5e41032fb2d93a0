//! Every demo, through the gallery.

use embedded_graphics::{
    pixelcolor::{BinaryColor, Rgb565},
    prelude::*,
};
use mote3d::{PanelColor, Quat, Renderer};
use mote3d_boards::Panel;
use mote3d_demos::{Exhibit, Gallery, Input, Model, NAMES};
use std::convert::Infallible;

#[derive(PartialEq)]
struct Picture<C> {
    size: Size,
    pixels: Vec<Option<C>>,
}

impl<C> OriginDimensions for Picture<C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor> DrawTarget for Picture<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            self.pixels[(y * self.size.width as i32 + x) as usize] = Some(color);
        }
        Ok(())
    }
}

fn open<C: PanelColor>(name: &str, size: Size) -> Gallery<'static, C> {
    let mut gallery = Gallery::new(Exhibit::ALL, size).with_models(Model::SAMPLES);
    assert!(gallery.open(name));
    gallery
}

fn picture<C: PanelColor>(gallery: &Gallery<C>, size: Size) -> Picture<C> {
    let mut picture = Picture { size, pixels: vec![None; (size.width * size.height) as usize] };
    let Ok(()) = gallery.show(|scene| Renderer::new().draw(scene, &mut picture));
    picture
}

const TFT: Size = Size::new(240, 240);

/// The greater share of the width or the height that a demo spans over ten seconds, and whether it meets an edge.
fn extent<C: PanelColor>(name: &str, size: Size) -> (f32, bool) {
    let (mut gallery, mut least, mut most) = (open::<C>(name, size), Point::zero() + size, Point::zero());
    for tick in (0..600).step_by(23) {
        gallery.advance_to(tick);
        let Picture { pixels, .. } = picture(&gallery, size);
        let background = pixels[size.width as usize - 1];
        for (at, _) in (0..).zip(pixels).filter(|(_, color)| *color != background) {
            let point = Point::new(at % size.width as i32, at / size.width as i32);
            (least, most) = (least.component_min(point), most.component_max(point + Size::new(1, 1)));
        }
    }
    let span = most - least;
    let meets_edge = least.x == 0 || least.y == 0 || most.x == size.width as i32 || most.y == size.height as i32;
    ((span.x as f32 / size.width as f32).max(span.y as f32 / size.height as f32), meets_edge)
}

#[test]
fn every_demo_fills_every_panel() {
    let mut faults = Vec::new();
    for (&name, &panel) in NAMES.iter().flat_map(|name| Panel::ALL.iter().map(move |panel| (name, panel))) {
        let size = Size::new(panel.size().0.into(), panel.size().1.into());
        let (share, meets_edge) =
            if panel.is_monochrome() { extent::<BinaryColor> } else { extent::<Rgb565> }(name, size);
        let may_meet_edge = size.height < 64 || ["attitude", "voxels", "testcard"].contains(&name);
        if share < 0.8 || meets_edge && !may_meet_edge {
            faults.push(format!("{name} on {panel} spans {share}; meets an edge: {meets_edge}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_tour_moves_on_every_ten_seconds_until_the_user_acts() {
    let mut gallery = Gallery::<Rgb565>::new(Exhibit::ALL, TFT);
    for (turn, &name) in (0..).zip(NAMES.iter().chain(NAMES)) {
        for tick in [600 * turn, 600 * turn + 599] {
            gallery.advance_to(tick);
            gallery.input(Input::Orientation(Quat::IDENTITY));
            assert_eq!(gallery.current().name, name);
        }
    }
    gallery.input(Input::Left);
    gallery.advance_to(gallery.tick() + 1000);
    assert_eq!(gallery.current().name, NAMES[NAMES.len() - 1]);
}

#[test]
fn every_control_changes_the_picture() {
    use Input::*;
    let controls: [(&str, &[Input]); 12] = [
        ("cube", &[Left, Up, Zoom(1), Key('c'), Key('m'), Action]),
        ("move", &[Left, Up, Zoom(1), Action]),
        ("ortho", &[Action]),
        ("matrix", &[Action]),
        ("solid", &[Pointer(Point::zero()), Left, Action]),
        ("cubes", &[Up, Action]),
        ("ball", &[Up]),
        ("tags", &[Up]),
        ("model", &[Drag(Point::new(9, 0)), Up, Zoom(1), Action, Key('m'), Key('t')]),
        ("plot", &[Drag(Point::new(9, 0)), Up, Action]),
        ("puzzle", &[Click(Point::new(85, 135)), Key('5'), Left]),
        ("attitude", &[Left, Up, Key('a'), Orientation(Quat::IDENTITY)]),
    ];
    for (name, inputs) in controls {
        let after = |input: Option<Input>| {
            let mut gallery = open::<Rgb565>(name, TFT);
            input.into_iter().for_each(|input| gallery.input(input));
            gallery.advance_to(20);
            picture(&gallery, TFT)
        };
        inputs.iter().for_each(|&input| assert!(after(Some(input)) != after(None), "{input:?} in {name}"));
    }
}

#[test]
fn a_click_turns_the_puzzle_s_side_and_replay_solves_it() {
    let after = |inputs: &[Input]| {
        let mut gallery = open::<Rgb565>("puzzle", TFT);
        inputs.iter().for_each(|&input| gallery.input(input));
        gallery.advance_to(600);
        picture(&gallery, TFT)
    };
    let solved = picture(&open("puzzle", TFT), TFT);
    // The right, the top and the front are the last layers along x, y and z.
    for (x, y, key) in [(180, 130, '3'), (120, 58, '6'), (85, 135, '9')] {
        assert!(after(&[Input::Click(Point::new(x, y))]) == after(&[Input::Key(key)]), "{key}");
    }
    let twists = ['1', '5', '9', '2', '6', '7', '4'].map(Input::Key);
    assert!(after(&twists) != solved && after(&[Input::Action]) != solved);
    assert!(after(&[&twists[..], &[Input::Action]].concat()) == solved);
}

#[test]
fn the_test_card_has_a_whole_border_and_pure_colours() {
    let Picture { pixels, .. } = picture(&open::<Rgb565>("testcard", TFT), TFT);
    let at = |x: usize, y: usize| pixels[y * 240 + x].unwrap();
    for (inset, color) in [(0, Rgb565::WHITE), (1, Rgb565::BLACK)] {
        let far = 239 - inset;
        assert!(
            (inset..=far)
                .all(|along| [at(along, inset), at(along, far), at(inset, along), at(far, along)] == [color; 4])
        );
    }
    assert_eq!([at(8, 150), at(86, 150), at(164, 150)], [Rgb565::RED, Rgb565::GREEN, Rgb565::BLUE]);
}

fn mash_keys<C: PanelColor>(name: &str, size: Size, random: &mut fastrand::Rng) {
    let mut gallery = open::<C>(name, size);
    for _ in 0..12 {
        let reach = [3, 300, 30_000][random.usize(..3)];
        let point = Point::new(random.i32(-reach..reach), random.i32(-reach..reach));
        let others = [Input::Zoom(random.i8(..)), Input::Pointer(point), Input::Drag(point), Input::Click(point)];
        let keys = "acdmtu159".chars().map(Input::Key).chain([
            Input::Left,
            Input::Right,
            Input::Up,
            Input::Down,
            Input::Action,
        ]);
        let input = random.choice(Vec::from_iter(keys.chain(others))).unwrap();
        (0..random.choice([1, 3, 200]).unwrap()).for_each(|_| gallery.input(input));
        gallery.advance_to(gallery.tick() + random.u32(..90));
        assert!(picture(&gallery, size).pixels.iter().all(Option::is_some), "{name} at {size}");
    }
}

#[test]
fn any_input_on_any_screen_gives_a_whole_picture() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in NAMES {
        for (width, height) in [(1, 1), (5, 3), (1, 1024), (1024, 1), (32, 128), (128, 64)] {
            mash_keys::<BinaryColor>(name, Size::new(width, height), &mut random);
            mash_keys::<Rgb565>(name, Size::new(width, height), &mut random);
        }
    }
}
