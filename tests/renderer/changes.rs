//! Sending only what changed, and failing to send, against panels that keep what they were last told.

use crate::support::{
    BusError, Look, Screen, Stage, Tag, Thing,
    gallery::{self, AMBER, NIGHT, TEAL},
    turned,
};
use embedded_graphics::{
    pixelcolor::{raw::RawU16, *},
    prelude::*,
    primitives::{PrimitiveStyle, Rectangle},
};
use mote3d::{
    Changes, Color, DepthBuffer, Mesh, PageCopy, PanelColor, Position, Recolored, Renderer, Snapshot, Strip, Vec3, vec3,
};

/// A torus that crosses the screen, leaves it and comes back, while the background changes once.
fn film(size: Size) -> impl Iterator<Item = Stage<'static>> {
    (0..14).map(move |frame| {
        let place = Vec3::new(frame % 9 - 3, frame % 3 - 1, 0) * 0.6;
        let torus = Thing::new(Mesh::TORUS, Look::flat(AMBER)).scaled(0.6).rotated(turned(0, 25 * frame, 9)).at(place);
        Stage { size, background: if frame < 10 { Color::BLACK } else { Color::WHITE }, ..Stage::new([torus]) }
    })
}

/// A box that moves, is sometimes absent, and is drawn straight on each strip.
fn overlay<C: PanelColor>(frame: usize, target: &mut impl DrawTarget<Color = C>) {
    let area = Rectangle::new(Point::new(7, 3) * frame as i32, Size::new(11, 13 * (frame as u32 % 3)));
    assert!(area.into_styled(PrimitiveStyle::with_stroke(TEAL.into(), 1)).draw(target).is_ok());
}

fn with_overlay<C: PanelColor>(frame: usize, stage: &Stage<'_>) -> Screen<C> {
    let mut screen = stage.draw();
    overlay(frame, &mut screen.clipped(&Rectangle::new(Point::zero(), stage.size)));
    screen
}

/// Memory that firmware keeps from frame to frame.
struct Buffers<C: 'static> {
    strip: Strip<'static, C>,
    depth: DepthBuffer<'static>,
}

impl<C: PanelColor> Buffers<C> {
    fn new() -> Self {
        Self { strip: Strip::new(vec![7; 8192].leak()), depth: DepthBuffer::new(vec![7; 2048].leak()) }
    }

    fn each_strip(&mut self, stage: &Stage<'_>, rows: u32, mut send: impl FnMut(&mut Strip<'_, C>)) {
        let mut cache = vec![0; stage.cache_words()];
        stage.with_scene(|scene| {
            let frame = scene.prepare(stage.size, &mut cache);
            for top in (0..stage.size.height).step_by(rows as usize).rev() {
                frame.draw_strip(top..top + rows, &mut self.strip, &mut self.depth).unwrap();
                send(&mut self.strip);
            }
        });
    }
}

/// As one DMA transfer into an ST7789's window. Gives the pixels sent.
fn send_cropped<const ROWS: usize>(
    strip: &mut Strip<'_, Rgb565>,
    changes: &mut Changes<ROWS>,
    panel: &mut Screen<Rgb565>,
) -> usize {
    strip.crop(&changes.update(strip));
    let (window, pixels) = (strip.bounding_box(), strip.bytes().as_chunks().0);
    assert_eq!(strip.bytes().len(), 2 * window.points().count());
    panel.fill_contiguous(&window, pixels.iter().map(|&pair| RawU16::new(u16::from_be_bytes(pair)).into())).unwrap();
    pixels.len()
}

#[test]
fn cropped_strips_keep_a_tft_right() {
    // The last has more rows than the tracker.
    for size in [Size::new(96, 64), Size::new(101, 75), Size::new(67, 90)] {
        let (mut buffers, mut changes, mut panel) = (Buffers::new(), Changes::<80>::new(), Screen::new(size));
        for (frame, stage) in film(size).enumerate() {
            buffers.each_strip(&stage, [16, 5, 1, 23][frame % 4], |strip| {
                overlay(frame, strip);
                send_cropped(strip, &mut changes, &mut panel);
            });
            panel.assert_same(&with_overlay(frame, &stage), format_args!("frame {frame} at {size}"));
        }
    }
}

#[test]
fn a_turning_model_sends_under_60_percent_and_an_empty_scene_nothing() {
    let size = Size::new(240, 240);
    let (mut buffers, mut changes, mut panel) = (Buffers::new(), Changes::<240>::new(), Screen::new(size));
    let mut sent = |things: &[Thing<'_>]| {
        let (stage, mut pixels) = (Stage { size, ..Stage::new(things) }, 0);
        buffers.each_strip(&stage, 16, |strip| pixels += send_cropped(strip, &mut changes, &mut panel));
        pixels
    };
    // This ball spans three quarters of the screen.
    let ball = |yaw| [Thing::new(Mesh::SPHERE, Look::smooth(TEAL)).rotated(turned(0, 20, yaw))];
    assert_eq!(sent(&ball(0)), 240 * 240);
    assert!(sent(&ball(2)) < 240 * 240 * 6 / 10);
    assert!(sent(&[]) > 0);
    assert_eq!(sent(&[]), 0);
}

fn keeps_a_display_right<C: PanelColor, const BYTES: usize>() {
    let size = Size::new(101, 75);
    let (mut changes, mut panel) = (Changes::<75>::new(), Screen::<C>::at(Point::new(9, -4), size));
    for (frame, stage) in film(size).enumerate() {
        stage.with_scene(|scene| Renderer::<BYTES>::sized().draw_changes(scene, &mut panel, &mut changes)).unwrap();
        panel.assert_same(&stage.draw(), format_args!("frame {frame} in {BYTES} bytes"));
    }
}

#[test]
fn draw_changes_keeps_any_display_right_even_in_tiles() {
    keeps_a_display_right::<Rgb565, 3001>();
    keeps_a_display_right::<Rgb565, 256>();
    keeps_a_display_right::<BinaryColor, 3001>();
    keeps_a_display_right::<BinaryColor, 256>();
    keeps_a_display_right::<Gray4, 3001>();
}

#[test]
fn a_dithered_background_is_the_same_inside_and_outside_what_is_drawn() {
    for grey in (0..=255).step_by(3) {
        let empty = Stage { size: Size::new(16, 16), background: Color::new(grey, grey, grey), ..Stage::new([]) };
        let dots = [(0, 0), (15, 15)].map(|corner| Tag {
            anchor: None,
            area: Rectangle::new(corner.into(), Size::new(1, 1)),
            color: Color::WHITE,
        });
        let (plain, marked) = (empty.draw::<Gray4>(), Stage { tags: dots.into(), ..empty }.draw::<Gray4>());
        let differing = plain.points().filter(|&at| plain.get(at) != marked.get(at)).count();
        assert!(differing <= 2, "{differing} pixels differ on grey {grey}");
    }
}

/// Writes the runs into an SSD1306's memory, and gives their number and their bytes.
fn send_pages<const BYTES: usize>(
    strip: &Strip<'_, BinaryColor>,
    copy: &mut PageCopy<BYTES>,
    gap: usize,
    panel: &mut Screen<BinaryColor>,
) -> (usize, usize) {
    copy.update(strip, gap).fold((0, 0), |(runs, bytes), run| {
        for (column, byte) in (run.column..).zip(run.bytes) {
            let pixel =
                |bit| Pixel(Point::new(column as i32, run.page as i32 * 8 + bit), (byte >> bit & 1 == 1).into());
            panel.draw_iter((0..8).map(pixel)).unwrap();
        }
        (runs + 1, bytes + run.bytes.len())
    })
}

#[test]
fn page_runs_keep_an_oled_right() {
    // The last has more bytes than the copy.
    for (size, gap) in [(Size::new(128, 64), 0), (Size::new(72, 40), 6), (Size::new(132, 72), 500)] {
        let (mut buffers, mut copy, mut panel) = (Buffers::new(), PageCopy::<1024>::new(), Screen::new(size));
        for (frame, stage) in film(size).enumerate() {
            buffers.each_strip(&stage, [64, 8, 24][frame % 3], |strip| {
                overlay(frame, strip);
                send_pages(strip, &mut copy, gap, &mut panel);
            });
            panel.assert_same(&with_overlay(frame, &stage), format_args!("frame {frame} at {size}"));
        }
    }
}

#[test]
fn page_runs_hold_only_what_differs() {
    let stage = Stage { size: Size::new(128, 64), ..gallery::outline() };
    let (mut buffers, mut copy, mut panel) = (Buffers::new(), PageCopy::<1024>::new(), Screen::new(stage.size));
    let mut sent = |columns: &[i32], gap, copy: &mut PageCopy| {
        let mut totals = (0, 0);
        buffers.each_strip(&stage, 64, |strip| {
            let Ok(()) = strip.draw_iter(columns.iter().map(|&x| Pixel(Point::new(x, 60), BinaryColor::On)));
            totals = send_pages(strip, copy, gap, &mut panel);
        });
        totals
    };
    assert_eq!(sent(&[], 3, &mut copy), (8, 1024));
    assert_eq!(sent(&[], 3, &mut copy), (0, 0), "a still scene");
    assert_eq!(sent(&[0, 4, 127], 3, &mut copy), (2, 6), "runs three bytes apart are joined");
    assert_eq!(sent(&[], 2, &mut copy), (3, 3), "but not if the gap is two");
    copy.forget();
    assert_eq!(sent(&[], 3, &mut copy), (8, 1024));
}

#[test]
fn a_snapshot_notices_every_change_to_a_scene() {
    let changes: [fn(&mut Stage<'_>); 12] = [
        |stage| stage.eye.x += 0.0001,
        |stage| stage.facing = turned(0, 0, 1),
        |stage| stage.lens = gallery::telephoto().lens,
        |stage| stage.background = NIGHT,
        |stage| stage.fog = Some((1.0, 2.0)),
        |stage| stage.lighting = gallery::four_lights().lighting,
        |stage| stage.things[0].pose.scale.z += 0.0001,
        |stage| stage.things[0].parent = gallery::parents().things[0].parent,
        |stage| stage.things[0].mesh = Mesh::CONE,
        |stage| stage.things[0].look = Look::smooth(TEAL),
        |stage| stage.tags[3].color = AMBER,
        |stage| stage.tags.truncate(4),
    ];
    let (mut stage, mut snapshot) = (gallery::labels(), Snapshot::<16_384>::new());
    let mut differs = |stage: &Stage<'_>| stage.with_scene::<Rgb565, _>(|scene| snapshot.update(scene));
    assert!(differs(&stage));
    for (number, change) in changes.iter().enumerate() {
        assert!(!differs(&stage), "a still scene, before change {number}");
        change(&mut stage);
        assert!(differs(&stage), "change {number}");
    }
}

#[test]
fn a_snapshot_notices_a_mesh_that_changes_in_place_and_never_trusts_what_does_not_fit() {
    let (mut positions, mut snapshot) = ([Position::ZERO; 3], Snapshot::<512>::new());
    assert!(snapshot.update(&Mesh::new(&positions)));
    assert!(!snapshot.update(&Mesh::new(&positions)));
    positions[2] = Position::new(vec3!(0, 0, 0.001));
    assert!(snapshot.update(&Mesh::new(&positions)));
    snapshot.forget();
    assert!(snapshot.update(&Mesh::new(&positions)));

    let too_large = [Position::ZERO; 100];
    assert!(snapshot.update(&Mesh::new(&too_large)) && snapshot.update(&Mesh::new(&too_large)));
}

/// Lets each call of a frame fail in turn.
fn recovers_from_any_failure(mut draw: impl FnMut(&Stage<'_>, &mut Screen<Rgb565>) -> Result<(), BusError>) {
    let frames = Vec::from_iter(film(Size::new(48, 32)).skip(2).take(3));
    let wanted = frames[2].draw();
    for call in 0.. {
        let mut panel = Screen::new(frames[0].size);
        draw(&frames[0], &mut panel).unwrap();
        (panel.calls, panel.failing_call) = (0, Some(call));
        let Err(error) = draw(&frames[1], &mut panel) else { return assert!(call > 3, "only {call} calls") };
        assert_eq!((error, panel.calls), (BusError(call), call + 1), "the error comes back at once");

        // A panel that lost power shows anything.
        panel.clear(Rgb565::RED).unwrap();
        draw(&frames[2], &mut panel).unwrap();
        panel.assert_same(&wanted, format_args!("after call {call} failed"));
    }
}

#[test]
fn a_display_s_error_comes_back_unchanged_and_the_next_frame_is_whole() {
    let (mut renderer, mut changes) = (Renderer::<3001>::sized(), Changes::<32>::new());
    recovers_from_any_failure(|stage, panel| stage.with_scene(|scene| renderer.draw(scene, panel)));
    recovers_from_any_failure(|stage, panel| {
        stage.with_scene(|scene| renderer.draw_changes(scene, panel, &mut changes))
    });
    recovers_from_any_failure(|stage, panel| {
        panel.clear(Rgb565::BLACK)?;
        stage.with_scene(|scene| renderer.draw_over(scene, panel))
    });
}

#[test]
fn a_recolored_display_gets_the_picked_colours_and_keeps_its_error() {
    let (stage, pick) = (gallery::unlit(), |color| BinaryColor::from(color == AMBER));
    let (wanted, mut panel) = (stage.draw::<Rgb888>(), Screen::at(Point::new(5, 5), stage.size));
    let draw = |panel: &mut Screen<BinaryColor>| {
        stage.with_scene(|scene| Renderer::new().draw(scene, &mut Recolored::new(panel, pick)))
    };
    draw(&mut panel).unwrap();
    assert_eq!(panel.points().find(|&at| panel.get(at) != Some(pick(wanted.color(at)))), None);
    (panel.calls, panel.failing_call) = (0, Some(2));
    assert_eq!(draw(&mut panel), Err(BusError(2)));
}
