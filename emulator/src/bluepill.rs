//! The STM32F103's clocks, pins, SPI1 and I2C1, as polling firmware uses them.
//!
//! The Cortex-M33 model runs the Cortex-M3's instructions, at the M33's costs and with no flash wait states.

use crate::memory::{Chip, Peripherals};
use crate::{SECOND, Time};
use mote3d_boards::Signal;

const CRYSTAL_HZ: u64 = 8_000_000;
const CLOCK_CONTROL: u32 = 0x4002_1000;
const CLOCK_CONFIG: u32 = 0x4002_1004;
const CLOCK_STATUS: u32 = 0x4002_1024;
const PORT_A: u32 = 0x4001_0800;
const PORT_STRIDE: u32 = 0x400;
const PORTS_END: u32 = PORT_A + 3 * PORT_STRIDE;
const SPI_CONTROL: u32 = 0x4001_3000;
const SPI_STATUS: u32 = 0x4001_3008;
const SPI_DATA: u32 = 0x4001_300C;
const I2C_CONTROL: u32 = 0x4000_5400;
const I2C_DATA: u32 = 0x4000_5410;
const I2C_STATUS: u32 = 0x4000_5414;
const I2C_BUS_STATUS: u32 = 0x4000_5418;
const I2C_CLOCK: u32 = 0x4000_541C;

// Bits of the I2C status register.
const STARTED: u32 = 1;
const ADDRESSED: u32 = 1 << 1;
const BYTE_DONE: u32 = 1 << 2 | 1 << 7;
const RECEIVED: u32 = 1 << 6;
const REFUSED: u32 = 1 << 10;

#[derive(Default)]
pub struct BluePill {
    /// The output registers of ports A, B and C, 16 bits each.
    outputs: u64,
    /// The byte in SPI's shift register and when it ends, and the byte behind it.
    shifting: Option<(u8, Time)>,
    waiting: Option<u8>,
    spi_received: bool,
    spi_wired: bool,
    spi_hz: u64,
    spi_control: u32,
    i2c_status: u32,
    /// The status is not visible until the byte on the wires has ended.
    i2c_busy_until: Time,
}

fn system_hz(chip: &Chip) -> u64 {
    let config = u64::from(chip.register(CLOCK_CONFIG));
    let input = if config >> 16 & 3 == 1 { CRYSTAL_HZ } else { CRYSTAL_HZ / 2 };
    if config & 3 == 2 { input * ((config >> 18 & 15) + 2).min(16) } else { CRYSTAL_HZ }
}

/// The clock of the peripheral bus whose prescaler is at this bit.
fn bus_hz(chip: &Chip, prescaler: u32) -> u64 {
    system_hz(chip) >> (chip.register(CLOCK_CONFIG) >> prescaler & 7).saturating_sub(3)
}

/// The pins whose four configuration bits satisfy the condition.
fn pins_where(chip: &Chip, condition: impl Fn(u32) -> bool) -> u64 {
    let config =
        |pin: u32| chip.register_or(PORT_A + pin / 16 * PORT_STRIDE + pin / 8 % 2 * 4, 0x4444_4444) >> (pin % 8 * 4);
    (0..48).filter(|&pin| condition(config(pin) & 15)).fold(0, |mask, pin| mask | 1 << pin)
}

/// Whether these signals are wired to these pins, and the pins are given to their peripheral.
fn carries(chip: &Chip, wires: [(Signal, u8); 2]) -> bool {
    let alternate = pins_where(chip, |config| config & 8 != 0 && config & 3 != 0);
    wires.iter().all(|&(signal, pin)| chip.circuit.pin(signal) == Some(pin) && alternate >> pin & 1 != 0)
}

fn spi_hz(chip: &Chip) -> u64 {
    bus_hz(chip, 11) >> ((chip.register(SPI_CONTROL) >> 3 & 7) + 1)
}

impl BluePill {
    fn i2c_byte(&mut self, chip: &mut Chip, byte: u8) {
        let clock = u64::from(chip.register(I2C_CLOCK));
        let hz = bus_hz(chip, 8) / ((clock & 0xFFF) * [2, 2, 3, 25][clock as usize >> 14 & 3]).max(1);
        self.i2c_busy_until = chip.now + 9 * SECOND / hz;
        let is_wired = carries(chip, [(Signal::Scl, 22), (Signal::Sda, 23)]);
        self.i2c_status = match self.i2c_status & STARTED != 0 {
            true if is_wired && chip.circuit.i2c_start(byte >> 1, byte & 1 != 0, hz) => {
                ADDRESSED | if byte & 1 != 0 { RECEIVED } else { BYTE_DONE }
            }
            false if chip.circuit.i2c_write(byte) => BYTE_DONE,
            _ => REFUSED,
        };
    }
}

impl Peripherals for BluePill {
    fn read(&mut self, chip: &mut Chip, address: u32) -> Option<u32> {
        let value = chip.register(address);
        Some(match address {
            // Oscillators, the PLL and the clock switch are ready at once.
            CLOCK_CONTROL => value | 2 | (value & 0x0101_0000) << 1,
            CLOCK_CONFIG => value & !12 | (value & 3) << 2,
            CLOCK_STATUS => value | (value & 1) << 1,
            PORT_A..PORTS_END => {
                let shift = (address - PORT_A) / PORT_STRIDE * 16;
                match address % PORT_STRIDE {
                    0 | 4 => chip.register_or(address, 0x4444_4444),
                    8 => {
                        ((self.outputs & pins_where(chip, |config| config != 4) & !chip.circuit.pressed()) >> shift)
                            as u16 as u32
                    }
                    _ => (self.outputs >> shift) as u16 as u32,
                }
            }
            SPI_STATUS => {
                u32::from(self.spi_received)
                    | u32::from(self.waiting.is_none()) << 1
                    | u32::from(self.shifting.is_some()) << 7
            }
            SPI_DATA => {
                self.spi_received = false;
                0
            }
            I2C_STATUS if chip.now < self.i2c_busy_until || chip.circuit.i2c_stuck => 0,
            I2C_STATUS => self.i2c_status,
            I2C_BUS_STATUS => u32::from(self.i2c_status != 0) * 3,
            I2C_DATA => chip.circuit.i2c_read().into(),
            0x4000_0000..0x4003_0000 | 0xE004_2000..0xE004_2008 => value,
            _ => return None,
        })
    }

    fn write(&mut self, chip: &mut Chip, address: u32, value: u32) -> Option<()> {
        const START: u32 = 1 << 8;
        const STOP: u32 = 1 << 9;
        chip.set_register(address, value);
        match address {
            CLOCK_CONFIG => chip.cycle = SECOND.div_ceil(system_hz(chip)),
            PORT_A..PORTS_END => {
                let (clear, set) = match address % PORT_STRIDE {
                    12 => (0xFFFF, value),
                    16 => (value >> 16, value),
                    20 => (value, 0),
                    _ => (0, 0),
                };
                let [clear, set] =
                    [clear, set].map(|bits| u64::from(bits as u16) << ((address - PORT_A) / PORT_STRIDE * 16));
                self.outputs = self.outputs & !clear | set;
                chip.circuit.drive(self.outputs & pins_where(chip, |config| matches!(config, 1..=3)));
                self.spi_wired = carries(chip, [(Signal::Sck, 5), (Signal::Mosi, 7)]);
            }
            SPI_CONTROL => (self.spi_hz, self.spi_control) = (spi_hz(chip), value),
            SPI_DATA if self.spi_control & 0x40 == 0 => {}
            SPI_DATA if self.shifting.is_some() => self.waiting = Some(value as u8),
            SPI_DATA => self.shifting = Some((value as u8, chip.now + 8 * SECOND / self.spi_hz)),
            I2C_CONTROL => {
                chip.set_register(address, value & !(START | STOP));
                if value & START != 0 {
                    self.i2c_status = STARTED;
                }
            }
            I2C_STATUS => self.i2c_status &= value | !REFUSED,
            I2C_DATA => self.i2c_byte(chip, value as u8),
            0x4000_0000..0x4003_0000 | 0xE004_2000..0xE004_2008 => {}
            _ => return None,
        }
        Some(())
    }

    fn advance(&mut self, chip: &mut Chip) {
        chip.next_event = Time::MAX;
        while let Some((byte, ends)) = self.shifting.take_if(|(_, ends)| *ends <= chip.now) {
            if self.spi_wired {
                chip.circuit.now = ends;
                chip.circuit.spi_byte(byte, self.spi_hz, self.spi_control & 3);
            }
            self.shifting = self.waiting.take().map(|next| (next, ends + 8 * SECOND / self.spi_hz));
            self.spi_received = true;
        }
    }
}
