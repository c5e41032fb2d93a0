//! Everything that can differ between two builds for one board.

use crate::{Board, Bus, Controller, Panel, Pins, Rotation, Signal, WiringError};
use core::fmt;

/// A panel and its wiring. [`Setup::new`] gives defaults that suit the common modules; this is the one place to
/// override them.
///
/// ```
/// use mote3d_boards::{Board, Panel, Rotation, Setup};
///
/// const SETUP: Setup = Setup { rotation: Rotation::Deg180, ..Setup::new(Board::Pico, Panel::St7789) };
/// assert_eq!(SETUP.check(), Ok(()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::NoUninit))]
#[repr(C)]
pub struct Setup {
    /// The fastest SPI clock to use, in Hz. The default is the controller's limit.
    pub spi_hz: u32,
    /// The fastest I2C clock to use, in Hz. The default is the controller's limit.
    pub i2c_hz: u32,
    /// The first column and row of the controller's RAM that the glass shows; see [`Panel::offset`].
    pub offset: [u16; 2],
    /// How long the controller gets after a reset and after leaving sleep, in milliseconds.
    pub start_delay_ms: u16,
    /// The pins.
    pub pins: Pins,
    /// The board.
    pub board: Board,
    /// The panel.
    pub panel: Panel,
    /// The panel's bus.
    pub bus: Bus,
    /// How the picture is turned.
    pub rotation: Rotation,
    /// For a module that shows a negative.
    pub invert: bool,
    /// For a module that swaps red and blue.
    pub swap_red_blue: bool,
    /// For a module that shows a mirror image.
    pub mirror: bool,
    /// Whether a chip's second core renders too.
    pub second_core: bool,
}

impl Setup {
    /// The defaults: an OLED on I2C or an LCD on SPI, on the board's standard pins.
    pub const fn new(board: Board, panel: Panel) -> Self {
        Self::on_bus(board, panel, if panel.is_monochrome() { Bus::I2c } else { Bus::Spi })
    }

    /// The defaults for a panel on this bus.
    pub const fn on_bus(board: Board, panel: Panel, bus: Bus) -> Self {
        let (spi_hz, start_delay_ms) = match panel.controller() {
            Controller::Ssd1306 => (10_000_000, 100),
            Controller::Sh1106 => (2_000_000, 100),
            Controller::St7789 => (62_500_000, 125),
        };
        Self {
            spi_hz,
            i2c_hz: 400_000,
            offset: [panel.offset().0, panel.offset().1],
            start_delay_ms,
            pins: Pins::standard(board, bus),
            board,
            panel,
            bus,
            rotation: Rotation::Deg0,
            invert: false,
            swap_red_blue: false,
            mirror: false,
            second_core: true,
        }
    }

    /// Width and height of the picture.
    pub const fn size(&self) -> (u16, u16) {
        self.panel.rotated_size(self.rotation)
    }

    /// Those of these signals that are wired, with their pins: `sda GP4, scl GP5`.
    pub fn describe<'a>(&'a self, signals: &'a [Signal]) -> impl fmt::Display {
        Description(self, signals)
    }

    /// Whether the board can drive the panel on these pins, at these clocks and this offset.
    pub const fn check(&self) -> Result<(), WiringError> {
        // Beyond these, some chip's divider runs out, or a transfer outlasts its time limit.
        if !matches!((self.i2c_hz, self.spi_hz), (100_000..=1_000_000, 500_000..=80_000_000)) {
            return Err(WiringError::Clock);
        }
        let ((ram_columns, ram_rows), (long, short)) = (self.panel.controller().ram_size(), self.panel.size());
        // An OLED's rows wrap round.
        let most =
            if self.panel.is_monochrome() { [ram_columns - long, 63] } else { [ram_columns - short, ram_rows - long] };
        if self.offset[0] > most[0] || self.offset[1] > most[1] {
            return Err(WiringError::Offset(most));
        }
        self.pins.check(self.board, self.panel, self.bus)
    }
}

struct Description<'a>(&'a Setup, &'a [Signal]);

impl fmt::Display for Description<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Setup { board, pins, .. }, signals) = self;
        let wires = signals.iter().filter_map(|&signal| Some((signal, board.pin_name(pins.get(signal)?))));
        wires
            .enumerate()
            .try_for_each(|(at, (signal, pin))| write!(f, "{}{signal} {pin}", if at > 0 { ", " } else { "" }))
    }
}
