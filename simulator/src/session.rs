//! What the window and the terminal share: the gallery, its clock, the keys and the help.

use crate::{
    pointer::Pointer,
    screen::{Picture, Screen},
    sensor::Sensor,
    watch::Watched,
};
use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb888, prelude::Point};
use mote3d_boards::Panel;
use mote3d_demos::{Exhibit, Gallery, Input, Model, TICKS_PER_SECOND};
use std::time::{Duration, Instant};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// After a longer stall, such as a suspended laptop's, time goes on from where it stopped.
const LONGEST_STEP: Duration = Duration::from_secs(1);

const GALLERY_KEYS: &[(&str, &str)] = &[("tab", "next demo"), ("b", "back")];
const COMMON_KEYS: &[(&str, &str)] =
    &[("p", "next panel"), ("q", "quit"), ("h", "help"), ("enter", "pause"), ("r", "restart")];

pub struct Session {
    /// Holds the state for any screen; [`Screen::draw`] gives it the screen's colour type.
    gallery: Gallery<'static, Rgb888>,
    screen: Screen,
    file: Option<Watched>,
    pub sensor: Option<Sensor>,
    pointer: Pointer,
    /// When the gallery's present tick began.
    tick_began: Option<Instant>,
    paused: bool,
    pub shows_help: bool,
    pub is_over: bool,
}

impl Session {
    pub fn gallery() -> Self {
        let screen = Screen::Panel(Panel::St7789);
        Self {
            gallery: Gallery::new(Exhibit::ALL, screen.size()).with_models(Model::SAMPLES),
            screen,
            file: None,
            sensor: None,
            pointer: Pointer::default(),
            tick_began: None,
            paused: false,
            shows_help: true,
            is_over: false,
        }
    }

    pub fn demo(name: &str) -> Self {
        let mut session = Self::gallery();
        session.gallery.open(name);
        session
    }

    pub fn view(file: Watched) -> Self {
        Self { file: Some(file), ..Self::demo("model") }
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn set_screen(&mut self, screen: Screen) {
        self.screen = screen;
        self.gallery = self.gallery.clone().on_screen(Exhibit::ALL, screen.size());
        if let (Some(file), Screen::Panel(panel)) = (&mut self.file, screen) {
            file.set_panel(panel);
        }
    }

    pub fn demo_name(&self) -> &'static str {
        self.gallery.current().name
    }

    pub fn tick(&self) -> u32 {
        self.gallery.tick()
    }

    pub fn advance_to(&mut self, tick: u32) {
        self.gallery.advance_to(tick);
    }

    /// Catches up with the clock, the sensor and the file.
    pub fn update(&mut self) {
        let now = Instant::now();
        let began = self.tick_began.filter(|began| !self.paused && now - *began < LONGEST_STEP).unwrap_or(now);
        let ticks = (now - began).div_duration_f64(TICK) as u32;
        self.tick_began = Some(began + TICK * ticks);
        self.advance_to(self.tick().wrapping_add(ticks));
        self.read_sensor(usize::MAX, Duration::ZERO);
        if let Some(file) = &mut self.file {
            file.update();
        }
    }

    /// Waits until the file is imported for the present screen.
    pub fn finish_loading(&mut self) -> Result<()> {
        self.file.as_mut().map_or(Ok(()), Watched::reload)
    }

    /// Takes up to `count` readings, waiting for them no longer than `patience`.
    pub fn read_sensor(&mut self, count: usize, patience: Duration) {
        if let Some(orientation) = self.sensor.as_mut().and_then(|sensor| sensor.latest(count, patience)) {
            self.gallery.input(Input::Orientation(orientation));
        }
    }

    pub fn picture(&self) -> Picture {
        match &self.file {
            Some(file) => self.screen.draw(self.gallery.clone().with_models(&[file.model()])),
            None => self.screen.draw(self.gallery.clone()),
        }
    }

    pub fn input(&mut self, input: Input) {
        self.gallery.input(input);
    }

    /// Notes the pixel that the mouse is over, and whether its button is down.
    pub fn point(&mut self, pixel: Point, is_down: bool) {
        if let Some(input) = self.pointer.update(pixel, is_down, self.screen.size()) {
            self.input(input);
        }
    }

    pub fn key(&mut self, key: char) {
        match (key.to_ascii_lowercase(), &mut self.file) {
            ('q', _) => self.is_over = true,
            ('h' | '?', _) => self.shows_help = !self.shows_help,
            ('p', _) => self.set_screen(Screen::Panel(self.screen.next_panel())),
            ('\n', _) => self.paused = !self.paused,
            ('r', _) => _ = self.gallery.open(self.demo_name()),
            ('n', None) => self.gallery.open_next(),
            ('b', None) => self.gallery.open_previous(),
            // A mesh holds only what its style needs, so another style is another import.
            (' ', Some(file)) if file.is_imported() => file.next_style(),
            (' ', _) => self.input(Input::Action),
            ('+' | '=', _) => self.input(Input::Zoom(1)),
            ('-' | '_', _) => self.input(Input::Zoom(-1)),
            (key, _) if key.is_ascii_alphanumeric() => self.input(Input::Key(key)),
            _ => {}
        }
    }

    pub fn title(&self) -> String {
        let name = self.file.as_ref().map_or(self.demo_name(), Watched::name);
        format!("{name} on {}{}", self.screen, if self.paused { " (paused)" } else { "" })
    }

    pub fn about(&self) -> &str {
        self.file.as_ref().map_or(self.gallery.current().about, Watched::summary)
    }

    /// What is wrong with the file or with the sensor's lines.
    pub fn problem(&self) -> Option<&str> {
        self.file.as_ref().and_then(Watched::problem).or(self.sensor.as_ref().and_then(Sensor::problem))
    }

    /// The demo's controls, then the simulator's.
    pub fn controls(&self) -> [Vec<(&'static str, &'static str)>; 2] {
        let mut own = self.gallery.current().controls.to_vec();
        if self.file.is_none() {
            return [own, [GALLERY_KEYS, COMMON_KEYS].concat()];
        }
        own.retain(|&(key, _)| key != "m");
        [own, COMMON_KEYS.to_vec()]
    }
}
