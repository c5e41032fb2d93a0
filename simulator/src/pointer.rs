//! From where a mouse is to what a demo hears of it.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use mote3d_demos::Input;

/// A press that strays no further than this many pixels is a click.
const CLICK_SLACK: i32 = 2;

#[derive(Default)]
pub struct Pointer {
    last: Option<Point>,
    /// While the button is down: how far it has moved.
    travel: Option<i32>,
}

impl Pointer {
    pub fn update(&mut self, pixel: Point, is_down: bool, screen: Size) -> Option<Input> {
        let moved = pixel - self.last.replace(pixel).unwrap_or(pixel);
        let is_inside = Rectangle::new(Point::zero(), screen).contains(pixel);
        let travel = self.travel.map(|travel| travel.saturating_add(moved.x.abs() + moved.y.abs()));
        self.travel = is_down.then(|| travel.unwrap_or(0));
        match travel {
            Some(..=CLICK_SLACK) if !is_down => is_inside.then_some(Input::Click(pixel)),
            _ if moved == Point::zero() => None,
            Some(_) => Some(Input::Drag(moved)),
            None => is_inside.then_some(Input::Pointer(pixel)),
        }
    }
}
