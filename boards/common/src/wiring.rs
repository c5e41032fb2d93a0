//! Which pin carries which signal, and whether the chip can do that.

use crate::named::named_enum;
use crate::{Board, Panel};
use core::fmt;

named_enum! {
    /// How the panel is connected.
    pub enum Bus {
        /// Two wires; OLEDs only.
        I2c = "i2c",
        /// Clock, data and D/C, with optional CS and reset.
        Spi = "spi",
    }
}

named_enum! {
    /// A wire to the panel, a sensor, the LED or a button. Buttons connect their pin to ground.
    pub enum Signal {
        /// I2C data, for an OLED, an MPU-6050 or both.
        Sda = "sda",
        /// I2C clock.
        Scl = "scl",
        /// SPI clock; modules label it SCL, SCK, CLK or D0.
        Sck = "sck",
        /// SPI data; modules label it SDA, DIN or D1.
        Mosi = "mosi",
        /// Data or command.
        Dc = "dc",
        /// Chip select.
        Cs = "cs",
        /// The panel's reset.
        Rst = "rst",
        /// The backlight, lit when high.
        Bl = "bl",
        /// The LED that blinks while no display answers.
        Led = "led",
        /// Joystick up.
        Up = "up",
        /// Joystick down.
        Down = "down",
        /// Joystick left.
        Left = "left",
        /// Joystick right.
        Right = "right",
        /// The demo's main switch.
        Action = "action",
        /// Nearer.
        ZoomIn = "zoom-in",
        /// Further away.
        ZoomOut = "zoom-out",
        /// The previous demo.
        Previous = "previous",
        /// The next demo.
        Next = "next",
    }
}

impl Signal {
    /// The signals that are buttons.
    pub const BUTTONS: &'static [Self] = Self::ALL.split_at(Self::Up as usize).1;
}

impl Bus {
    /// The signals that a panel on this bus can use.
    pub const fn signals(self) -> &'static [Signal] {
        use Signal::*;
        match self {
            Self::I2c => &[Sda, Scl, Rst],
            Self::Spi => &[Sck, Mosi, Dc, Cs, Rst, Bl],
        }
    }
}

/// A GPIO number for each signal that is wired. On the Blue Pill, PA0 is 0, PB0 is 16 and PC13 is 45.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::NoUninit))]
#[repr(transparent)]
pub struct Pins([u8; Signal::ALL.len()]);

impl Pins {
    const UNWIRED: u8 = u8::MAX;
    /// Nothing wired.
    pub const NONE: Self = Self([Self::UNWIRED; Signal::ALL.len()]);

    /// The board's usual wiring for a bus.
    pub const fn standard(board: Board, bus: Bus) -> Self {
        use Signal::*;
        let (always, spi): (&[_], &[_]) = match board {
            Board::Pico | Board::Pico2 => (
                &[
                    (Sda, 4),
                    (Scl, 5),
                    (Led, 25),
                    (Up, 10),
                    (Down, 11),
                    (Left, 12),
                    (Right, 13),
                    (Action, 14),
                    (Next, 15),
                ],
                &[(Dc, 16), (Cs, 17), (Sck, 18), (Mosi, 19), (Rst, 20), (Bl, 21)],
            ),
            Board::BluePill => (
                &[
                    (Sda, 23),
                    (Scl, 22),
                    (Led, 45),
                    (Up, 28),
                    (Down, 29),
                    (Left, 30),
                    (Right, 31),
                    (Action, 24),
                    (Next, 25),
                ],
                &[(Rst, 0), (Dc, 1), (Bl, 2), (Cs, 4), (Sck, 5), (Mosi, 7)],
            ),
            Board::Esp32c3 => (
                &[(Sda, 5), (Scl, 6), (Led, 8), (Action, 0), (Next, 9)],
                &[(Rst, 1), (Dc, 3), (Sck, 4), (Mosi, 7), (Cs, 10)],
            ),
        };
        Self::NONE.with(always).with(if matches!(bus, Bus::Spi) { spi } else { &[] })
    }

    /// Wires these signals, taking each pin away from any other signal.
    pub const fn with(mut self, mut wires: &[(Signal, u8)]) -> Self {
        while let [(signal, pin), rest @ ..] = wires {
            let mut other = 0;
            while other < self.0.len() {
                if self.0[other] == *pin {
                    self.0[other] = Self::UNWIRED;
                }
                other += 1;
            }
            self.0[*signal as usize] = *pin;
            wires = rest;
        }
        self
    }

    /// Leaves a signal unwired.
    pub const fn without(mut self, signal: Signal) -> Self {
        self.0[signal as usize] = Self::UNWIRED;
        self
    }

    /// The pin of a signal, if it is wired. No two signals have the same pin.
    pub const fn get(&self, signal: Signal) -> Option<u8> {
        match self.0[signal as usize] {
            Self::UNWIRED => None,
            pin => Some(pin),
        }
    }

    /// Calls `input` with the pin of each button that is wired. A signal, as `usize`, indexes the result.
    pub fn buttons<T>(&self, mut input: impl FnMut(u8) -> T) -> [Option<T>; Signal::ALL.len()] {
        core::array::from_fn(|at| self.get(Signal::ALL[at]).filter(|_| at >= Signal::Up as usize).map(&mut input))
    }

    /// Whether the board can drive this panel on these pins.
    pub const fn check(&self, board: Board, panel: Panel, bus: Bus) -> Result<(), WiringError> {
        use Signal::*;
        if matches!(bus, Bus::I2c) && !panel.is_monochrome() {
            return Err(WiringError::NeedsSpi(panel));
        }
        let mut signals = Signal::ALL;
        while let [signal, rest @ ..] = signals {
            let is_needed = matches!((bus, signal), (Bus::I2c, Sda | Scl) | (Bus::Spi, Sck | Mosi | Dc));
            match self.get(*signal) {
                None if is_needed => return Err(WiringError::Missing(*signal)),
                Some(pin) if pin >= 64 || board.pins_for(*signal) >> pin & 1 == 0 => {
                    return Err(WiringError::WrongPin(board, *signal));
                }
                _ => signals = rest,
            }
        }
        if matches!(board, Board::Pico | Board::Pico2) {
            // Each pin belongs to one of the two I2C blocks and one of the two SPI blocks.
            if matches!((self.get(Sda), self.get(Scl)), (Some(sda), Some(scl)) if (sda ^ scl) & 2 != 0) {
                return Err(WiringError::DifferentBlocks(Sda, Scl));
            }
            if matches!((self.get(Sck), self.get(Mosi)), (Some(sck), Some(mosi)) if (sck ^ mosi) & 8 != 0) {
                return Err(WiringError::DifferentBlocks(Sck, Mosi));
            }
        }
        Ok(())
    }
}

impl Board {
    /// Bit `n` is set if GPIO `n` can carry the signal.
    const fn pins_for(self, signal: Signal) -> u64 {
        match (self, signal) {
            (Self::Pico | Self::Pico2, Signal::Sda) => 0x1555_5555,
            (Self::Pico | Self::Pico2, Signal::Scl) => 0x2AAA_AAAA,
            (Self::Pico | Self::Pico2, Signal::Sck) => 0x0444_4444,
            (Self::Pico | Self::Pico2, Signal::Mosi) => 0x0888_8888,
            (Self::Pico | Self::Pico2, _) => 0x3FFF_FFFF,
            (Self::BluePill, Signal::Sda) => 1 << 23,
            (Self::BluePill, Signal::Scl) => 1 << 22,
            (Self::BluePill, Signal::Sck) => 1 << 5,
            (Self::BluePill, Signal::Mosi) => 1 << 7,
            // Not the debug port (PA13 to PA15, PB3, PB4), nor the crystal's pins.
            (Self::BluePill, _) => 0x2000_FFE7_1FFF,
            // Not the flash chip's pins (11 to 17), nor USB (18, 19).
            (Self::Esp32c3, _) => 0x30_07FF,
        }
    }

    /// A pin as the board's silkscreen names it.
    pub fn pin_name(self, pin: u8) -> impl fmt::Display {
        PinName(self, pin)
    }
}

struct PinName(Board, u8);

impl fmt::Display for PinName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(Board::Pico | Board::Pico2, pin) => write!(f, "GP{pin}"),
            Self(Board::BluePill, pin) => write!(f, "P{}{}", char::from(b'A' + pin / 16), pin % 16),
            Self(Board::Esp32c3, pin) => write!(f, "GPIO{pin}"),
        }
    }
}

/// Why a wiring cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WiringError {
    /// The panel has no I2C interface.
    NeedsSpi(Panel),
    /// The bus needs this signal.
    Missing(Signal),
    /// The chip cannot put this signal on its pin.
    WrongPin(Board, Signal),
    /// The two pins belong to different peripherals.
    DifferentBlocks(Signal, Signal),
    /// A bus clock is too slow or too fast.
    Clock,
    /// The offset is beyond this one, and puts the glass outside the controller's RAM.
    Offset([u16; 2]),
}

impl fmt::Display for WiringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NeedsSpi(panel) => write!(f, "{panel} is an SPI panel, even where its pins are marked SDA and SCL"),
            Self::Clock => f.write_str("the clock must be 100 kHz to 1 MHz on I2C, and 500 kHz to 80 MHz on SPI"),
            Self::Offset([column, row]) => write!(f, "this panel's offset can be at most {column},{row}"),
            Self::Missing(signal) => write!(f, "{signal} needs a pin of its own"),
            Self::WrongPin(board, signal) => {
                write!(f, "on {board}, {signal} must be one of:")?;
                let mut pins = (0..64).filter(|pin| board.pins_for(signal) >> pin & 1 != 0);
                pins.try_for_each(|pin| write!(f, " {}", board.pin_name(pin)))
            }
            Self::DifferentBlocks(first, second) => {
                write!(f, "{first} and {second} are on different peripherals; put {second} on the pin after {first}")
            }
        }
    }
}

impl core::error::Error for WiringError {}
