//! The ways that a picture can leave the library.

use super::{Screen, Stage};
use embedded_graphics::prelude::*;
use mote3d::{DepthBuffer, PanelColor, Renderer, Strip};

/// How to share out memory for drawing in strips.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub rows: u32,
    pub depth_rows: u32,
    pub cache_words: usize,
    /// Strips are drawn in the order of their number times this, modulo 13.
    pub stride: i32,
}

/// Every buffer starts full of rubbish.
pub fn in_strips<C: PanelColor>(stage: &Stage<'_>, plan: Plan) -> Screen<C> {
    let (Size { width, height }, rubbish) = (stage.size, 0xA5C3_F00F);
    // A 1-bit strip that does not start on a page reaches into one more.
    let mut pixels =
        vec![rubbish; Strip::<C>::words(width, plan.rows + if plan.rows.is_multiple_of(8) { 0 } else { 8 })];
    let (mut depths, mut cache) =
        (vec![rubbish; DepthBuffer::words(width, plan.depth_rows)], vec![rubbish; plan.cache_words]);
    let (mut strip, mut depth) = (Strip::new(&mut pixels), DepthBuffer::new(&mut depths));
    let mut tops = Vec::from_iter((0..height).step_by(plan.rows as usize));
    tops.sort_by_key(|top| ((top / plan.rows) as i32 * plan.stride).rem_euclid(13));

    let mut screen = Screen::new(stage.size);
    stage.with_scene(|scene| {
        let frame = scene.prepare(stage.size, &mut cache);
        for top in tops {
            frame.draw_strip(top..top + plan.rows, &mut strip, &mut depth).unwrap();
            strip.send(&strip.bounding_box(), &mut screen).unwrap();
        }
    });
    screen
}

/// Also checks that each pixel is sent exactly once.
pub fn with_renderer<C: PanelColor, const BYTES: usize>(stage: &Stage<'_>, origin: Point) -> Screen<C> {
    let mut screen = Screen::at(origin, stage.size);
    stage.with_scene(|scene| Renderer::<BYTES>::sized().draw(scene, &mut screen)).unwrap();
    assert!(screen.writes.iter().all(|&writes| writes == 1), "a pixel was not sent exactly once");
    screen
}

/// Over a display that shows the background. Also checks that no pixel is sent twice.
pub fn drawn_over<C: PanelColor, const BYTES: usize>(stage: &Stage<'_>) -> Screen<C> {
    let mut screen = Screen::at(Point::new(-3, 5), stage.size);
    screen.clear(stage.background.into()).unwrap();
    stage.with_scene(|scene| Renderer::<BYTES>::sized().draw_over(scene, &mut screen)).unwrap();
    assert!(screen.writes.iter().all(|&writes| writes <= 2), "a pixel was sent twice");
    screen
}
