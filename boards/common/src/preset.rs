//! Products that come with a panel already wired.

use crate::named::named_enum;
use crate::{Board, Panel, Pins, Rotation, Setup, Signal::*};

named_enum! {
    /// A display hat, or a board with a panel on it.
    pub enum Preset {
        /// Waveshare Pico-LCD-1.3, with a joystick and four keys.
        WaveshareLcd13 = "waveshare-lcd-1.3",
        /// Waveshare Pico-LCD-1.14, with a joystick and two keys.
        WaveshareLcd114 = "waveshare-lcd-1.14",
        /// Pimoroni Pico Display, with four keys.
        PicoDisplay = "pico-display",
        /// Pimoroni Pico Display 2.0, with four keys.
        PicoDisplay2 = "pico-display-2",
        /// The ESP32-C3 board with a 0.42" OLED.
        Esp32c3Oled = "esp32c3-oled-0.42",
    }
}

impl Preset {
    /// The product's setup on this board, unless it does not fit the board.
    pub const fn on(self, board: Board) -> Option<Setup> {
        const PICO: Pins = Pins::NONE.with(&[(Sda, 4), (Scl, 5), (Led, 25)]);
        const WAVESHARE: Pins = PICO.with(&[(Dc, 8), (Cs, 9), (Sck, 10), (Mosi, 11), (Rst, 12), (Bl, 13)]).with(&[
            (Up, 2),
            (Down, 18),
            (Left, 16),
            (Right, 20),
            (Action, 15),
            (Next, 17),
            (Previous, 3),
        ]);
        const PIMORONI: Pins = PICO.with(&[(Dc, 16), (Cs, 17), (Sck, 18), (Mosi, 19), (Bl, 20)]).with(&[
            (Action, 12),
            (Left, 13),
            (Next, 14),
            (Right, 15),
        ]);

        let (panel, pins) = match (self, board) {
            (Self::WaveshareLcd13, Board::Pico | Board::Pico2) => {
                (Panel::St7789, WAVESHARE.with(&[(ZoomIn, 19), (ZoomOut, 21)]))
            }
            (Self::WaveshareLcd114, Board::Pico | Board::Pico2) => (Panel::St7789_240x135, WAVESHARE),
            (Self::PicoDisplay, Board::Pico | Board::Pico2) => (Panel::St7789_240x135, PIMORONI),
            (Self::PicoDisplay2, Board::Pico | Board::Pico2) => (Panel::St7789_320x240, PIMORONI),
            (Self::Esp32c3Oled, Board::Esp32c3) => return Some(Setup::new(board, Panel::Ssd1306_72x40)),
            _ => return None,
        };
        // The 1.3" glass is mounted a quarter turn from its keys.
        let rotation = if matches!(self, Self::WaveshareLcd13) { Rotation::Deg90 } else { Rotation::Deg0 };
        Some(Setup { pins, rotation, ..Setup::new(board, panel) })
    }
}
