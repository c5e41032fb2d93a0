//! The SSD1306 as its datasheet describes it, and the SH1106's differences.

use super::{Picture, noise};
use crate::{MILLISECOND, Time};
use mote3d_boards::Panel;

/// The glass lights this long after Display On.
const LIGHTING_TIME: Time = 100 * MILLISECOND;

#[derive(Clone, Copy, PartialEq)]
enum Addressing {
    Horizontal,
    Vertical,
    Page,
}

pub struct Oled {
    panel: Panel,
    /// Indexed by page and segment driver.
    ram: [[u8; 132]; 8],
    command: Vec<u8>,
    addressing: Addressing,
    columns: (usize, usize),
    pages: (usize, usize),
    column: usize,
    page: usize,
    segments_reversed: bool,
    commons_reversed: bool,
    commons_interleaved: bool,
    commons_swapped: bool,
    rows: usize,
    start_line: usize,
    display_offset: usize,
    charge_pump: bool,
    internal_reference: bool,
    lit_at: Option<Time>,
    inverted: bool,
    all_on: bool,
    pub contrast: u8,
}

impl Oled {
    /// The state after a reset. RAM holds noise.
    pub fn new(panel: Panel) -> Self {
        Self {
            panel,
            ram: std::array::from_fn(|page| std::array::from_fn(|segment| noise(page * 132 + segment) as u8)),
            command: Vec::new(),
            addressing: Addressing::Page,
            columns: (0, 127),
            pages: (0, 7),
            column: 0,
            page: 0,
            segments_reversed: false,
            commons_reversed: false,
            commons_interleaved: true,
            commons_swapped: false,
            rows: 64,
            start_line: 0,
            display_offset: 0,
            charge_pump: panel == Panel::Sh1106,
            internal_reference: false,
            lit_at: None,
            inverted: false,
            all_on: false,
            contrast: 0x7F,
        }
    }

    fn is_sh1106(&self) -> bool {
        self.panel == Panel::Sh1106
    }

    fn segments(&self) -> usize {
        if self.is_sh1106() { 132 } else { 128 }
    }

    /// Takes one byte of a command. A command that is cut short takes its arguments from the next one.
    pub fn command(&mut self, byte: u8, now: Time) {
        self.command.push(byte);
        let arguments = match (self.command[0], self.is_sh1106()) {
            (0x81 | 0xA8 | 0xAD | 0xD3 | 0xD5 | 0xD9 | 0xDA | 0xDB, _) | (0x20 | 0x8D, false) => 1,
            (0x21 | 0x22 | 0xA3, false) => 2,
            (0x29 | 0x2A, false) => 5,
            (0x26 | 0x27, false) => 6,
            _ => 0,
        };
        if self.command.len() > arguments {
            let command = std::mem::take(&mut self.command);
            self.execute(&command, now);
        }
    }

    fn execute(&mut self, command: &[u8], now: Time) {
        let paged = self.addressing == Addressing::Page;
        match *command {
            [low @ 0x00..=0x0F] if paged => self.column = self.column & 0xF0 | usize::from(low),
            [high @ 0x10..=0x1F] if paged => self.column = self.column & 0x0F | usize::from(high & 15) << 4,
            [page @ 0xB0..=0xB7] if paged => self.page = usize::from(page & 7),
            [0x20, 0] => self.addressing = Addressing::Horizontal,
            [0x20, 1] => self.addressing = Addressing::Vertical,
            [0x20, 2] => self.addressing = Addressing::Page,
            [0x21, first, last] if !paged => {
                self.columns = (usize::from(first & 127), usize::from(last & 127));
                self.column = self.columns.0;
            }
            [0x22, first, last] if !paged => {
                self.pages = (usize::from(first & 7), usize::from(last & 7));
                self.page = self.pages.0;
            }
            [line @ 0x40..=0x7F] => self.start_line = usize::from(line & 63),
            [0x81, contrast] => self.contrast = contrast,
            [0x8D, setting] => self.charge_pump = setting & 4 != 0,
            [0xAD, setting] if self.is_sh1106() => self.charge_pump = setting == 0x8B,
            [0xAD, setting] => self.internal_reference = setting & 0x10 != 0,
            [remap @ (0xA0 | 0xA1)] => self.segments_reversed = remap == 0xA1,
            [all @ (0xA4 | 0xA5)] => self.all_on = all == 0xA5,
            [invert @ (0xA6 | 0xA7)] => self.inverted = invert == 0xA7,
            [0xA8, ratio] if ratio & 63 >= 15 => self.rows = usize::from(ratio & 63) + 1,
            [0xAE] => self.lit_at = None,
            // The pump must already be running.
            [0xAF] if self.charge_pump => self.lit_at = self.lit_at.or(Some(now + LIGHTING_TIME)),
            [scan @ (0xC0 | 0xC8)] => self.commons_reversed = scan == 0xC8,
            [0xD3, offset] => self.display_offset = usize::from(offset & 63),
            [0xDA, pins] => (self.commons_interleaved, self.commons_swapped) = (pins & 0x10 != 0, pins & 0x20 != 0),
            _ => {}
        }
    }

    /// Takes one byte of pixels. The segment remap applies now, not to what RAM already holds.
    pub fn data(&mut self, byte: u8) {
        let last = self.segments() - 1;
        if self.column <= last {
            self.ram[self.page][if self.segments_reversed { last - self.column } else { self.column }] = byte;
        }
        let advance = |at: &mut usize, (first, last): (usize, usize)| {
            let wraps = *at >= last;
            *at = if wraps { first } else { *at + 1 };
            wraps
        };
        match self.addressing {
            Addressing::Page if self.is_sh1106() => self.column += 1,
            Addressing::Page => _ = advance(&mut self.column, (0, last)),
            Addressing::Horizontal => {
                _ = advance(&mut self.column, self.columns) && advance(&mut self.page, self.pages)
            }
            Addressing::Vertical => _ = advance(&mut self.page, self.pages) && advance(&mut self.column, self.columns),
        }
    }

    /// What the glass shows. Modules are mounted so that they are upright with both remaps on.
    pub fn picture(&self, now: Time) -> Picture {
        let (width, height, first_column, interleaved) = match self.panel {
            Panel::Ssd1306_128x32 => (128, 32, 0, false),
            Panel::Ssd1306_72x40 => (72, 40, 28, true),
            Panel::Sh1106 => (128, 64, 2, true),
            _ => (128, 64, 0, true),
        };
        // The 0.42" module has no resistor to set the segment current.
        let has_current = self.internal_reference || self.panel != Panel::Ssd1306_72x40;
        let is_lit = has_current && self.charge_pump && self.lit_at.is_some_and(|at| at <= now);
        let pad = |common: usize, interleaved| if interleaved { common / 2 + common % 2 * 32 } else { common };
        let ram_rows: Vec<_> = (0..height)
            .map(|y| {
                let wired = pad(height - 1 - y, interleaved) ^ if self.commons_swapped { 32 } else { 0 };
                let common = (0..self.rows).find(|&common| pad(common, self.commons_interleaved) == wired)?;
                let scanned = if self.commons_reversed { self.rows - 1 - common } else { common };
                Some((scanned + self.start_line + self.display_offset) % 64)
            })
            .collect();
        Picture::from_fn(width, height, |x, y| {
            let segment = self.segments() - 1 - first_column - x;
            let is_set =
                |row: usize| self.all_on || (self.ram[row / 8][segment] >> (row % 8) & 1 != 0) != self.inverted;
            if is_lit && ram_rows[y].is_some_and(is_set) { 0xFFFF } else { 0 }
        })
    }
}
