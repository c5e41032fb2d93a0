//! Running one demo after another.

use crate::{Exhibit, Input, Model, demo::Stage, exhibit::State};
use embedded_graphics::prelude::Size;
use mote3d::{PanelColor, Scene};
use mote3d_boards::TICKS_PER_SECOND;

const TOUR_TICKS: i32 = 10 * TICKS_PER_SECOND as i32;

/// Some demos, one of which is running. It moves to the next every ten seconds until the user does something.
///
/// Its picture depends only on the tick, and on the ticks at which inputs came. A clone draws the same picture, so
/// each core can have its own.
#[derive(Clone)]
pub struct Gallery<'a, C: PanelColor> {
    exhibits: &'a [Exhibit<C>],
    current: usize,
    state: State,
    stage: Stage<'a>,
    clock: u32,
    touring: bool,
}

impl<'a, C: PanelColor> Gallery<'a, C> {
    /// At tick 0 of the first demo, on a screen of up to 1024 × 1024 pixels.
    ///
    /// # Panics
    /// If there are no demos.
    pub fn new(exhibits: &'a [Exhibit<C>], size: Size) -> Self {
        let stage = Stage { size, tick: 0, models: &[] };
        Self { exhibits, current: 0, state: (exhibits[0].start)(), stage, clock: 0, touring: true }
    }

    /// With the models that the `model` demo shows: your own, or [`Model::SAMPLES`].
    pub fn with_models(self, models: &'a [Model<'a>]) -> Self {
        Self { stage: Stage { models, ..self.stage }, ..self }
    }

    /// The same gallery on another screen. `exhibits` must name the same demos in the same order.
    pub fn on_screen<D: PanelColor>(self, exhibits: &'a [Exhibit<D>], size: Size) -> Gallery<'a, D> {
        let Self { current, state, stage, clock, touring, .. } = self;
        Gallery { exhibits, current, state, stage: Stage { size, ..stage }, clock, touring }
    }

    /// The demo that is running.
    pub fn current(&self) -> &'a Exhibit<C> {
        &self.exhibits[self.current]
    }

    /// The tick that it has reached.
    pub fn tick(&self) -> u32 {
        self.clock
    }

    /// Starts the demo of this name and stays on it. `false` if the gallery has none.
    pub fn open(&mut self, name: &str) -> bool {
        let found = self.exhibits.iter().position(|exhibit| exhibit.name == name);
        found.inspect(|&index| self.stay_on(index)).is_some()
    }

    /// Starts the next demo and stays on it.
    pub fn open_next(&mut self) {
        self.stay_on(self.current + 1);
    }

    /// Starts the previous demo and stays on it.
    pub fn open_previous(&mut self) {
        self.stay_on(self.current + self.exhibits.len() - 1);
    }

    /// Lets time pass until this tick. The count may wrap round; a tick in the past changes nothing.
    pub fn advance_to(&mut self, tick: u32) {
        while tick.wrapping_sub(self.clock) as i32 > 0 {
            self.clock = self.clock.wrapping_add(1);
            self.stage.tick = self.stage.tick.wrapping_add(1);
            (self.current().step)(&mut self.state);
            if self.touring && self.stage.tick == TOUR_TICKS && self.exhibits.len() > 1 {
                self.start(self.current + 1);
            }
        }
    }

    /// Hands an input to the running demo.
    pub fn input(&mut self, input: Input) {
        self.touring &= !input.is_deliberate();
        (self.current().input)(&mut self.state, input, &self.stage);
    }

    /// Calls `draw` with the whole picture, text included, and gives its result.
    pub fn show<R>(&self, draw: impl FnOnce(&Scene<'_, C>) -> R) -> R {
        let (mut draw, mut result) = (Some(draw), None);
        (self.current().show)(&self.state, &self.stage, &mut |scene| result = draw.take().map(|draw| draw(scene)));
        result.expect("every demo shows one scene")
    }

    fn stay_on(&mut self, index: usize) {
        self.touring = false;
        self.start(index);
    }

    fn start(&mut self, index: usize) {
        self.current = index % self.exhibits.len();
        (self.state, self.stage.tick) = ((self.current().start)(), 0);
    }
}
