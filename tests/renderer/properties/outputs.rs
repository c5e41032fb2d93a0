//! Random uses of strips and of change tracking.

use super::{
    cases::{Case, case},
    numbers::{Reach, color},
    seeded,
};
use crate::support::{Screen, Stage, gallery};
use embedded_graphics::{pixelcolor::*, prelude::*, primitives::Rectangle};
use mote3d::{BufferError, Changes, Color, DepthBuffer, PanelColor, Renderer, Strip};
use proptest::{collection::vec, prelude::*};

const SIZE: Size = Size::new(37, 27);

fn area() -> impl Strategy<Value = Rectangle> {
    let (start, length) =
        (|| prop_oneof![5 => -9..40, 1 => any::<i32>()], || prop_oneof![5 => 0..40u32, 1 => any::<u32>()]);
    ((start(), start()), (length(), length())).prop_map(|(corner, size)| Rectangle::new(corner.into(), size.into()))
}

/// Unlike `Rectangle::contains`, it cannot overflow.
fn holds(area: &Rectangle, point: Point) -> bool {
    (0..2).all(|axis| {
        (0..i64::from(area.size[axis])).contains(&(i64::from(point[axis]) - i64::from(area.top_left[axis])))
    })
}

/// Rows, what is drawn on top of them, and what they are cropped to.
type Use = (std::ops::Range<u32>, Rectangle, Rectangle);

fn one_strip_serves_them_all<C: PanelColor>(uses: &[Use]) {
    let stage = Stage { size: SIZE, ..gallery::smooth() };
    let (picture, mut pixels, mut depths) = (stage.draw::<C>(), vec![7; Strip::<C>::words(37, 27)], [7; 50]);
    let (mut strip, mut depth) = (Strip::<C>::new(&mut pixels), DepthBuffer::new(&mut depths));
    for (rows, overlay, crop) in uses {
        stage
            .with_scene(|scene| scene.prepare(SIZE, &mut []).draw_strip(rows.clone(), &mut strip, &mut depth))
            .unwrap();
        let Ok(()) = strip.fill_solid(overlay, Color::WHITE.into());
        let Ok(()) = Pixel(overlay.top_left, Color::WHITE.into()).draw(&mut strip);
        strip.crop(crop);
        let mut screen = Screen::new(SIZE);
        strip.send(&screen.bounding_box(), &mut screen).unwrap();
        for at in screen.points() {
            let color = if holds(overlay, at) || at == overlay.top_left { Color::WHITE } else { picture.color(at) };
            let wanted = (rows.contains(&(at.y as u32)) && holds(crop, at)).then_some(color);
            assert_eq!(screen.get(at).map(Into::into), wanted, "at {at}");
        }
    }
}

fn sending_changes_keeps_up<C: PanelColor, const BYTES: usize>(film: &[Case], background: Color) {
    let (mut changes, mut panel) = (Changes::<24>::new(), Screen::<C>::at(film[0].origin, SIZE));
    for (frame, case) in film.iter().enumerate() {
        let (stage, mut wanted) = (Stage { background, ..case.stage() }, Screen::new(SIZE));
        stage.with_scene(|scene| Renderer::<BYTES>::sized().draw_changes(scene, &mut panel, &mut changes)).unwrap();
        stage.with_scene(|scene| Renderer::<BYTES>::sized().draw(scene, &mut wanted)).unwrap();
        panel.assert_same(&wanted, format_args!("frame {frame}"));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_rows_overlay_and_crop_send_just_their_pixels(
        uses in vec(((0..30u32, prop_oneof![0..30u32, any::<u32>()]).prop_map(|(top, end)| top..end), area(), area()), 1..5),
    ) {
        one_strip_serves_them_all::<Rgb565>(&uses);
        one_strip_serves_them_all::<BinaryColor>(&uses);
        one_strip_serves_them_all::<Rgb888>(&uses);
    }

    #[test]
    fn sending_only_changes_keeps_up_with_any_film(film in vec(case(Reach::Everyday), 2..5), background in color()) {
        sending_changes_keeps_up::<Rgb565, 1500>(&film, background);
        sending_changes_keeps_up::<Rgb565, 256>(&film, background);
        sending_changes_keeps_up::<BinaryColor, 1500>(&film, background);
    }

    #[test]
    fn a_buffer_of_the_size_that_an_error_names_is_enough(case in case(Reach::Faulty), mut sizes in [0..99usize, 0..20usize]) {
        let stage = case.stage();
        let draw = |[strip, depth]: [usize; 2]| stage.with_scene::<Rgb565, _>(|scene| {
            let (mut pixels, mut depths) = (vec![0; strip], vec![0; depth]);
            let frame = scene.prepare(stage.size, &mut []);
            frame.draw_strip(1..1 + case.plan.rows, &mut Strip::new(&mut pixels), &mut DepthBuffer::new(&mut depths))
        });
        for _ in 0..2 {
            match draw(sizes) {
                Err(BufferError::StripTooSmall { words }) => sizes[0] = words,
                Err(BufferError::DepthTooSmall { words }) => sizes[1] = words,
                Ok(()) => {}
            }
        }
        assert_eq!(draw(sizes), Ok(()));
    }
}
