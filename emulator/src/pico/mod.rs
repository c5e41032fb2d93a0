//! The peripherals of the RP2040 and RP2350 that the firmware uses. Any other block is an error; a register of a
//! modelled block that is not named here reads back what was written.

mod i2c;
mod map;
mod sio;
mod spi;

use crate::memory::{Chip, Peripherals};
use crate::{MICROSECOND, SECOND, Time};
use map::{Block, Map};
use mote3d_boards::Signal;

const CRYSTAL_HZ: u64 = 12_000_000;
const DMA: u32 = 0x5000_0000;
const DMA_ENABLED_INTERRUPTS: u32 = 0x404;
const SPI_FUNCTION: u32 = 1;
const I2C_FUNCTION: u32 = 3;
const SIO_FUNCTION: u32 = 5;

pub struct Pico {
    map: &'static Map,
    sio: sio::Sio,
    spi: [spi::Spi; 2],
    i2c: [i2c::I2c; 2],
    /// When the timer's first alarm rings, on the timer's own clock.
    alarm: Option<Time>,
    alarm_rang: bool,
    /// A bit for each of the timer's interrupts.
    timer_enabled: u32,
    timer_forced: u32,
    dma_done: u32,
    dma_enabled: u32,
    /// Each pin's function, and whether its pad can drive and is pulled up.
    pads: [Pad; 30],
}

#[derive(Clone, Copy, Default)]
struct Pad {
    function: u32,
    drives: bool,
    reads: bool,
    pulled_up: bool,
}

impl Pico {
    pub fn rp2040() -> Self {
        Self::new(&map::RP2040)
    }

    pub fn rp2350() -> Self {
        Self::new(&map::RP2350)
    }

    fn new(map: &'static Map) -> Self {
        let (sio, spi, i2c, pads) = Default::default();
        Self {
            map,
            sio,
            spi,
            i2c,
            pads,
            alarm: None,
            alarm_rang: false,
            timer_enabled: 0,
            timer_forced: 0,
            dma_done: 0,
            dma_enabled: 0,
        }
    }

    fn pll_hz(chip: &Chip, pll: u32) -> u64 {
        let [control, feedback, post] = [0, 8, 12].map(|offset| u64::from(chip.register(pll + offset)));
        CRYSTAL_HZ * feedback / ((control & 63) * (post >> 16 & 7) * (post >> 12 & 7)).max(1)
    }

    fn system_hz(&self, chip: &Chip) -> u64 {
        let is_on_pll = chip.register(self.map.clocks + 0x3C) & 1 != 0;
        if is_on_pll { Self::pll_hz(chip, self.map.plls[0]) } else { CRYSTAL_HZ }
    }

    fn peripheral_hz(&self, chip: &Chip) -> u64 {
        match chip.register(self.map.clocks + 0x48) >> 5 & 7 {
            0 => self.system_hz(chip),
            source @ (1 | 2) => Self::pll_hz(chip, self.map.plls[source as usize - 1]),
            _ => CRYSTAL_HZ,
        }
    }

    fn pins_where(&self, condition: impl Fn(&Pad) -> bool) -> u32 {
        self.pads.iter().rev().fold(0, |mask, pad| mask << 1 | u32::from(condition(pad)))
    }

    /// Works out, after a change to a pin or its pad, what reaches the circuit.
    fn connect(&mut self, chip: &mut Chip) {
        let high = self.sio.high() & self.pins_where(|pad| pad.drives && pad.function == SIO_FUNCTION);
        chip.circuit.drive(high.into());
        let carries = |signal, function, (mask, role): (u8, u8)| {
            let pin = chip.circuit.pin(signal).filter(|pin| pin & mask == role);
            pin.and_then(|pin| self.pads.get(usize::from(pin)))
                .is_some_and(|pad| pad.drives && pad.function == function)
        };
        for n in 0..2 {
            // The roles of the pins repeat every 16 for SPI and every 4 for I2C.
            self.spi[usize::from(n)].is_wired = carries(Signal::Sck, SPI_FUNCTION, (11, 8 * n + 2))
                && carries(Signal::Mosi, SPI_FUNCTION, (11, 8 * n + 3));
            self.i2c[usize::from(n)].is_wired =
                carries(Signal::Sda, I2C_FUNCTION, (3, 2 * n)) && carries(Signal::Scl, I2C_FUNCTION, (3, 2 * n + 1));
        }
    }

    fn start_dma(&mut self, chip: &mut Chip, channel: u32, control: u32) -> Option<()> {
        const BYTES_INCREMENTING: u32 = 0x10;
        let [from, to, count] = [0, 4, 8].map(|offset| chip.register(DMA + 64 * channel + offset));
        let n = self.map.spi.iter().position(|base| base + 8 == to)?;
        let is_paced = control >> self.map.dma_request_shift & 63 == self.map.spi_requests[n];
        if !is_paced || control & 0x1C != BYTES_INCREMENTING || count == 0 {
            chip.fail("DMA must move one or more bytes to SPI, paced by that SPI".into());
        }
        self.spi[n].dma = Some(spi::Dma { channel, from, count });
        Some(())
    }

    fn is_dma_busy(&self, channel: u32) -> bool {
        self.spi.iter().any(|spi| spi.dma.is_some_and(|dma| dma.channel == channel))
    }
}

impl Peripherals for Pico {
    fn read(&mut self, chip: &mut Chip, address: u32) -> Option<u32> {
        let (block, offset) = (self.map.block(address)?, address & 0xFFF);
        let micros = (chip.now + chip.timer_lead) / MICROSECOND;
        Some(match (block, offset) {
            (Block::Sio, 4) => {
                let high = self.pins_where(|pad| pad.pulled_up) | self.sio.high();
                high & self.pins_where(|pad| pad.reads) & !chip.circuit.pressed() as u32
            }
            (Block::Sio, _) => self.sio.read(chip, offset)?,
            // Clock switches, resets, the crystal and the PLLs are all ready at once.
            (Block::Clocks, 0x38) => 1 << (chip.register(address - 8) & 3),
            (Block::Clocks, 0x44) => 1 << (chip.register(address - 8) & 1),
            (Block::Resets, 8) => !chip.register(address - 8),
            (Block::Crystal, 4) | (Block::Pll, 0) => chip.register(address) | 1 << 31,
            (Block::Pads, 4..) => chip.register_or(address, self.map.pad_at_reset),
            (Block::Timer, 0x24) => (micros >> 32) as u32,
            (Block::Timer, 0x28) => micros as u32,
            (Block::Spi(n), _) => self.spi[n].read(offset).unwrap_or_else(|| chip.register(address)),
            (Block::I2c(n), _) => self.i2c[n].read(offset).unwrap_or_else(|| chip.register(address)),
            (Block::Dma, 0x40C) => self.dma_done & self.dma_enabled,
            (Block::Dma, _) if offset == self.map.dma_abort => 0,
            (Block::Dma, ..0x400) if offset % 64 == 12 => {
                chip.register(address) | u32::from(self.is_dma_busy(offset / 64)) << self.map.dma_busy_bit
            }
            _ => chip.register(address),
        })
    }

    fn write(&mut self, chip: &mut Chip, alias: u32, bits: u32) -> Option<()> {
        let (block, offset) = (self.map.block(alias)?, alias & 0xFFF);
        if block == Block::Sio {
            let before = self.sio.high();
            self.sio.write(chip, offset, bits, self.map.sio_stride)?;
            if self.sio.high() != before {
                self.connect(chip);
            }
            return Some(());
        }
        // Address bits 12 and 13 choose between write, toggle, set and clear.
        let (address, base) = (alias & !0x3000, alias & !0x3FFF);
        let old = chip.register_or(address, if block == Block::Pads { self.map.pad_at_reset } else { 0 });
        let value = [bits, old ^ bits, old | bits, old & !bits][alias as usize >> 12 & 3];
        chip.set_register(address, value);
        let resets = chip.register(self.map.resets);
        match (block, offset) {
            (Block::Clocks, _) => chip.cycle = SECOND / self.system_hz(chip).max(1),
            (Block::Resets, 0) => {
                for n in (0..2).filter(|n| value >> (self.map.i2c_reset_bit + n) & 1 != 0) {
                    self.i2c[n] = i2c::I2c::default();
                }
                self.connect(chip);
            }
            (Block::Functions | Block::Pads, 4..0xF4) => {
                for (pin, pad) in (0..).zip(&mut self.pads) {
                    let bits = chip.register_or(self.map.pads + 4 + 4 * pin, self.map.pad_at_reset);
                    let function = chip.register_or(self.map.functions + 4 + 8 * pin, 31) & 31;
                    // Bit 8 isolates the pad, 7 disables its output, 6 enables its input and 3 pulls it up.
                    *pad = Pad {
                        function,
                        drives: bits & 0x180 == 0,
                        reads: bits & 0x40 != 0,
                        pulled_up: bits & 0x108 == 8,
                    };
                }
                self.connect(chip);
            }
            (Block::Timer, 0x10) => {
                let micros = (chip.now + chip.timer_lead) / MICROSECOND;
                self.alarm = Some((micros + u64::from(value.wrapping_sub(micros as u32))) * MICROSECOND);
            }
            (Block::Timer, 0x20) if bits & 1 != 0 => self.alarm = None,
            (Block::Timer, _) if offset == self.map.timer_interrupts => self.alarm_rang &= bits & 1 == 0,
            (Block::Timer, _) if offset == self.map.timer_interrupts + 4 => self.timer_enabled = value,
            (Block::Timer, _) if offset == self.map.timer_interrupts + 8 => self.timer_forced = value,
            (Block::Spi(n), _) if resets >> (self.map.spi_reset_bit + n) & 1 == 0 => {
                let source_hz = self.peripheral_hz(chip);
                self.spi[n].write(chip, base, offset, source_hz);
            }
            (Block::I2c(n), _) if resets >> (self.map.i2c_reset_bit + n) & 1 == 0 => {
                self.i2c[n].write(chip, base, offset)
            }
            (Block::Dma, DMA_ENABLED_INTERRUPTS) => self.dma_enabled = value,
            (Block::Dma, 0x40C) => self.dma_done &= !bits,
            (Block::Dma, _) if offset == self.map.dma_abort => {
                self.spi.iter_mut().for_each(|spi| _ = spi.dma.take_if(|dma| bits >> dma.channel & 1 != 0));
            }
            (Block::Dma, ..0x400) if offset % 64 == 12 && value & 1 != 0 => self.start_dma(chip, offset / 64, value)?,
            _ => {}
        }
        Some(())
    }

    fn advance(&mut self, chip: &mut Chip) {
        self.alarm_rang |= self.alarm.take_if(|at| *at <= chip.now + chip.timer_lead).is_some();
        chip.next_event = self.alarm.map_or(Time::MAX, |at| at - chip.timer_lead);
        chip.interrupts = u64::from((u32::from(self.alarm_rang) | self.timer_forced) & self.timer_enabled & 15);
        for n in 0..2 {
            self.dma_done |= self.spi[n].advance(chip);
            chip.interrupts |= u64::from(self.i2c[n].advance(chip)) << (self.map.i2c_interrupt + n);
        }
        chip.interrupts |= u64::from(self.dma_done & self.dma_enabled != 0) << self.map.dma_interrupt;
    }
}
