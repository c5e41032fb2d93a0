//! From a board's buttons and sensor to the gallery's inputs.

use mote3d::{Scene, SensorAxes};
use mote3d_boards::{Family, Input, Show, Signal};
use mote3d_demos::{Gallery, Input as Event};

/// A held direction repeats every this many ticks.
const REPEAT_TICKS: u32 = 2;
/// After a stall, a held direction does not make up for all the time lost.
const MOST_REPEATS: u32 = 8;

const REPEATING: [(Signal, Event); 6] = [
    (Signal::Up, Event::Up),
    (Signal::Down, Event::Down),
    (Signal::Left, Event::Left),
    (Signal::Right, Event::Right),
    (Signal::ZoomIn, Event::Zoom(1)),
    (Signal::ZoomOut, Event::Zoom(-1)),
];

/// A gallery as a board shows it. Without `SENSES` it leaves out the motion sensor's code.
#[derive(Clone)]
pub struct Tour<'a, C: Family, const SENSES: bool = true> {
    gallery: Gallery<'a, C>,
    before: Input,
    is_paced: bool,
}

impl<'a, C: Family> Tour<'a, C> {
    pub(crate) fn new(gallery: Gallery<'a, C>, is_paced: bool) -> Self {
        Self { gallery, before: Input::default(), is_paced }
    }

    /// For a board that has no room for sensor fusion.
    pub fn without_sensor(self) -> Tour<'a, C, false> {
        Tour { gallery: self.gallery, before: self.before, is_paced: self.is_paced }
    }
}

impl<C: Family, const SENSES: bool> Show<C> for Tour<'_, C, SENSES> {
    const HAS_SENSOR: bool = SENSES;

    fn advance(&mut self, tick: u32, input: &Input) {
        let before = core::mem::replace(&mut self.before, *input);
        let is_pressed = |button| input.is_held(button) && !before.is_held(button);
        let repeats = (tick / REPEAT_TICKS).wrapping_sub(self.gallery.tick() / REPEAT_TICKS).min(MOST_REPEATS);
        self.gallery.advance_to(tick);

        for (button, event) in REPEATING {
            let count = if is_pressed(button) { 1 } else { repeats * u32::from(input.is_held(button)) };
            (0..count).for_each(|_| self.gallery.input(event));
        }
        if is_pressed(Signal::Action) {
            self.gallery.input(Event::Action);
        }
        if is_pressed(Signal::Next) {
            self.gallery.open_next();
        }
        if is_pressed(Signal::Previous) {
            self.gallery.open_previous();
        }
        if let Some(orientation) = input.orientation {
            self.gallery.input(Event::Orientation(SensorAxes::X_FORWARD_Z_UP.rotation(orientation)));
        }
    }

    fn scene(&self, draw: &mut dyn FnMut(&Scene<'_, C>)) {
        self.gallery.show(draw);
    }

    fn wants_orientation(&self) -> bool {
        self.gallery.current().name == "attitude"
    }

    fn is_paced(&self) -> bool {
        self.is_paced
    }
}
