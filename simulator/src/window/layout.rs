//! What the window shows: the panel, enlarged, with the help beside it.

use crate::{screen::Picture, session::Session};
use embedded_graphics::{
    mono_font::{
        MonoFont, MonoTextStyle,
        iso_8859_1::{FONT_7X14, FONT_9X18_BOLD},
    },
    pixelcolor::Rgb888,
    prelude::*,
    text::{Baseline, Text},
};
use embedded_graphics_simulator::{BinaryColorTheme, OutputSettings, OutputSettingsBuilder};

const HELP_WIDTH: u32 = 330;
const MARGIN: u32 = 16;
const KEY_WIDTH: u32 = 104;

const DESK: Rgb888 = Rgb888::new(0x26, 0x29, 0x30);
const PAPER: Rgb888 = Rgb888::new(0x1A, 0x1C, 0x21);
const INK: Rgb888 = Rgb888::new(0xC8, 0xCC, 0xD4);
const KEY_INK: Rgb888 = Rgb888::new(0xFF, 0xC0, 0x60);
const PROBLEM_INK: Rgb888 = Rgb888::new(0xFF, 0x70, 0x70);

pub struct Layout {
    /// The window's size, or more if the panel does not fit. The window then shrinks the whole.
    pub size: Size,
    help_width: u32,
    panel_corner: Point,
    /// Window pixels for each of the panel's.
    pitch: u32,
}

impl Layout {
    pub fn new(window: Size, session: &Session) -> Self {
        let panel = session.screen().size();
        let has_help = (session.shows_help || session.problem().is_some()) && window.width >= 2 * HELP_WIDTH;
        let help = Size::new(if has_help { HELP_WIDTH } else { 0 }, 0);
        let size = window.component_max(panel + help);
        let room = size - help;
        let pitch = (room.width / panel.width).min(room.height / panel.height);
        Self { size, help_width: help.width, panel_corner: Point::zero() + (room - panel * pitch) / 2, pitch }
    }

    /// The panel's pixel at a place in the window.
    pub fn pixel_at(&self, place: Point) -> Point {
        let offset = place - self.panel_corner;
        Point::new(offset.x.div_euclid(self.pitch as i32), offset.y.div_euclid(self.pitch as i32))
    }

    /// The window's pixels, as `0xRRGGBB`.
    pub fn paint(&self, session: &Session) -> Vec<u32> {
        let mut pixels = vec![DESK.into_storage(); (self.size.width * self.size.height) as usize];
        let look = if session.screen().is_one_bit() {
            let gap = u32::from(self.pitch >= 4);
            OutputSettingsBuilder::new().theme(BinaryColorTheme::OledBlue).scale(self.pitch - gap).pixel_spacing(gap)
        } else {
            OutputSettingsBuilder::new().scale(self.pitch)
        };
        self.paste(&session.picture(), &look.build(), self.panel_corner, &mut pixels);
        if self.help_width > 0 {
            let corner = Point::new((self.size.width - self.help_width) as i32, 0);
            self.paste(&help(session, self.size.height), &OutputSettings::default(), corner, &mut pixels);
        }
        pixels
    }

    fn paste(&self, picture: &Picture, look: &OutputSettings, corner: Point, pixels: &mut [u32]) {
        let image = picture.to_rgb_output_image(look);
        let rows = pixels.chunks_mut(self.size.width as usize).skip(corner.y as usize);
        for (row, source) in rows.zip(image.as_image_buffer().rows()) {
            for (pixel, color) in row[corner.x as usize..].iter_mut().zip(source) {
                *pixel = u32::from_be_bytes([0, color[0], color[1], color[2]]);
            }
        }
    }
}

fn help(session: &Session, height: u32) -> Picture {
    let mut page = Picture::with_default_color(Size::new(HELP_WIDTH, height), PAPER);
    // Gives the top of the line after the text.
    let mut write = |text: &str, indent: u32, top: u32, font: &MonoFont, ink: Rgb888| {
        let text = textwrap::fill(text, ((HELP_WIDTH - 2 * MARGIN - indent) / font.character_size.width) as usize);
        let corner = Point::new((MARGIN + indent) as i32, top as i32);
        let Ok(_) = Text::with_baseline(&text, corner, MonoTextStyle::new(font, ink), Baseline::Top).draw(&mut page);
        top + text.lines().count() as u32 * font.character_size.height + 4
    };

    let mut top = write(&session.title(), 0, MARGIN, &FONT_9X18_BOLD, Rgb888::WHITE);
    top = write(session.about(), 0, top, &FONT_7X14, INK);
    if let Some(problem) = session.problem() {
        top = write(problem, 0, top + MARGIN, &FONT_7X14, PROBLEM_INK);
    }
    for group in session.controls() {
        top += MARGIN;
        for (key, effect) in group {
            write(key, 0, top, &FONT_7X14, KEY_INK);
            top = write(effect, KEY_WIDTH, top, &FONT_7X14, INK);
        }
    }
    page
}
