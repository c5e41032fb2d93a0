//! The ST7789 behind IPS glass.

use super::{Picture, noise};
use crate::{MILLISECOND, Time};
use mote3d_boards::Panel;

const COLUMNS: usize = 240;
const ROWS: usize = 320;
/// Commands are lost for this long after a reset or Sleep Out.
const DEAF_TIME: Time = 5 * MILLISECOND;
/// Sleep Out is lost for this long after a reset, and on some modules MADCTL after Sleep Out.
const SETTLING_TIME: Time = 120 * MILLISECOND;

const MIRROR_ROWS: u8 = 0x80;
const MIRROR_COLUMNS: u8 = 0x40;
const EXCHANGE: u8 = 0x20;
const BGR: u8 = 0x08;

pub struct Lcd {
    panel: Panel,
    ram: Vec<u16>,
    command: u8,
    arguments: Vec<u8>,
    deaf_until: Time,
    settled_at: Time,
    asleep: bool,
    on: bool,
    inverted: bool,
    madctl: u8,
    is_rgb565: bool,
    columns: (usize, usize),
    rows: (usize, usize),
    at: (usize, usize),
}

impl Lcd {
    /// The state after a reset that ends now. RAM holds noise.
    pub fn new(panel: Panel, now: Time) -> Self {
        Self {
            panel,
            ram: (0..COLUMNS * ROWS).map(noise).collect(),
            command: 0,
            arguments: Vec::new(),
            deaf_until: now + DEAF_TIME,
            settled_at: now + SETTLING_TIME,
            asleep: true,
            on: false,
            inverted: false,
            madctl: 0,
            is_rgb565: false,
            columns: (0, COLUMNS - 1),
            rows: (0, ROWS - 1),
            at: (0, 0),
        }
    }

    pub fn command(&mut self, byte: u8, now: Time) {
        self.command = if now < self.deaf_until { 0 } else { byte };
        self.arguments.clear();
        match self.command {
            0x01 => *self = Self::new(self.panel, now),
            0x10 => (self.asleep, self.deaf_until, self.settled_at) = (true, now + DEAF_TIME, now + SETTLING_TIME),
            0x11 if now >= self.settled_at => {
                self.deaf_until = now + DEAF_TIME;
                if std::mem::take(&mut self.asleep) {
                    self.settled_at = now + SETTLING_TIME;
                }
            }
            0x20 | 0x21 => self.inverted = byte == 0x21,
            0x28 | 0x29 => self.on = byte == 0x29,
            0x2C => self.at = (self.columns.0, self.rows.0),
            _ => {}
        }
    }

    /// Takes an argument or half a pixel, and returns whether it was the latter.
    pub fn data(&mut self, byte: u8, now: Time) -> bool {
        self.arguments.push(byte);
        let word = |high, low| usize::from(u16::from_be_bytes([high, low]));
        match (self.command, &self.arguments[..]) {
            (0x2A, &[a, b, c, d]) => self.columns = (word(a, b), word(c, d)),
            (0x2B, &[a, b, c, d]) => self.rows = (word(a, b), word(c, d)),
            (0x36, &[madctl]) if self.asleep || now >= self.settled_at => self.madctl = madctl,
            (0x3A, &[format]) => self.is_rgb565 = format & 7 == 5,
            (0x2C | 0x3C, &[high, low]) if self.is_rgb565 => self.store(u16::from_be_bytes([high, low])),
            (0x2C | 0x3C, &[red, green, blue]) => {
                self.store(u16::from(red >> 3) << 11 | u16::from(green >> 2) << 5 | u16::from(blue >> 3));
            }
            _ => {}
        }
        matches!(self.command, 0x2C | 0x3C)
    }

    fn store(&mut self, pixel: u16) {
        self.arguments.clear();
        let (column, row) = self.at;
        let (x, y) = if self.madctl & EXCHANGE != 0 { (row, column) } else { (column, row) };
        if x < COLUMNS && y < ROWS {
            let x = if self.madctl & MIRROR_COLUMNS != 0 { COLUMNS - 1 - x } else { x };
            let y = if self.madctl & MIRROR_ROWS != 0 { ROWS - 1 - y } else { y };
            self.ram[y * COLUMNS + x] = pixel;
        }
        self.at = match (column < self.columns.1, row < self.rows.1) {
            (true, _) => (column + 1, row),
            (false, true) => (self.columns.0, row + 1),
            (false, false) => (self.columns.0, self.rows.0),
        };
    }

    /// What the glass shows. Oblong glass is seen on its side, with the controller's first row at the left.
    pub fn picture(&self, backlight: bool) -> Picture {
        let (columns, rows) = match self.panel {
            Panel::St7789_240x135 => (52..187, 40..280),
            Panel::St7789_280x240 => (0..240, 20..300),
            Panel::St7789_320x172 => (34..206, 0..320),
            Panel::St7789_320x240 => (0..240, 0..320),
            _ => (0..240, 0..240),
        };
        let upright = columns.len() == rows.len();
        Picture::from_fn(rows.len(), columns.len(), |x, y| {
            let (column, row) = if upright { (x, y) } else { (columns.end - 1 - y, rows.start + x) };
            // IPS glass shows a negative unless the controller inverts.
            let pixel = self.ram[row * COLUMNS + column] ^ if self.inverted { 0 } else { 0xFFFF };
            match (backlight && self.on && !self.asleep, self.madctl & BGR != 0) {
                (false, _) => 0,
                (true, false) => pixel,
                (true, true) => pixel << 11 | pixel & 0x07E0 | pixel >> 11,
            }
        })
    }
}
