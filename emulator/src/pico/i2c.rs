//! The DesignWare I2C block as a controller, with its interrupts.

use crate::{SECOND, Time, memory::Chip};
use std::collections::VecDeque;

const FIFO_DEPTH: usize = 16;
// Flags of a word in the transmit FIFO.
const READ: u32 = 1 << 8;
const STOP: u32 = 1 << 9;
const RESTART: u32 = 1 << 10;
// Reasons for an abort.
const ADDRESS_REFUSED: u32 = 1;
const DATA_REFUSED: u32 = 1 << 3;

#[derive(Default)]
pub struct I2c {
    /// Whether its clock and data reach the circuit's wires.
    pub is_wired: bool,
    is_enabled: bool,
    target: u8,
    bit_time: Time,
    queue: VecDeque<u32>,
    received: VecDeque<u8>,
    /// The word on the wires, and when it ends.
    current: Option<(u32, Time)>,
    /// The direction of the transfer in progress: `READ` or 0.
    open: Option<u32>,
    abort: u32,
    stopped: bool,
    interrupt_mask: u32,
    receive_level: usize,
    transmit_level: usize,
}

impl I2c {
    fn raw_interrupts(&self) -> u32 {
        u32::from(self.received.len() > self.receive_level) << 2
            | u32::from(self.is_enabled && self.queue.len() <= self.transmit_level) << 4
            | u32::from(self.abort != 0) << 6
            | u32::from(self.stopped) << 9
    }

    pub fn read(&mut self, offset: u32) -> Option<u32> {
        Some(match offset {
            0x10 => self.received.pop_front().unwrap_or(0).into(),
            0x34 => self.raw_interrupts(),
            0x54 => std::mem::take(&mut self.abort),
            0x60 => std::mem::take(&mut self.stopped).into(),
            0x74 => self.queue.len() as u32,
            0x78 => self.received.len() as u32,
            0x80 => self.abort,
            _ => return None,
        })
    }

    pub fn write(&mut self, chip: &Chip, base: u32, offset: u32) {
        let value = chip.register(base + offset);
        match offset {
            0x04 if !self.is_enabled => self.target = value as u8,
            // After an abort the FIFO stays flushed until the abort is cleared.
            0x10 if self.is_enabled && self.abort == 0 && self.queue.len() < FIFO_DEPTH => self.queue.push_back(value),
            0x30 => self.interrupt_mask = value,
            0x38 => self.receive_level = value as usize,
            0x3C => self.transmit_level = value as usize,
            0x6C => {
                self.is_enabled = value & 1 != 0;
                (self.current, self.open) = (None, None);
                self.queue.clear();
                self.received.clear();
                // The block runs from the system clock, and lengthens both halves of SCL.
                let [high, low, spike] = [0x1C, 0x20, 0xA0].map(|offset| Time::from(chip.register(base + offset)));
                self.bit_time = (high + spike + 7 + low + 1) * chip.cycle;
            }
            _ => {}
        }
    }

    fn needs_start(&self, word: u32) -> bool {
        self.open != Some(word & READ) || word & RESTART != 0
    }

    fn finish(&mut self, word: u32, chip: &mut Chip) {
        let (circuit, is_read) = (&mut chip.circuit, word & READ != 0);
        if self.needs_start(word) && !(self.is_wired && circuit.i2c_start(self.target, is_read, SECOND / self.bit_time))
        {
            self.abort = ADDRESS_REFUSED;
        } else if is_read {
            self.received.push_back(circuit.i2c_read());
        } else if !circuit.i2c_write(word as u8) {
            self.abort = DATA_REFUSED;
        }
        self.open = (word & STOP == 0 && self.abort == 0).then_some(word & READ);
        self.stopped |= self.open.is_none();
        if self.abort != 0 {
            self.queue.clear();
        }
    }

    /// Moves the words that are due. Returns the level of the interrupt line.
    pub fn advance(&mut self, chip: &mut Chip) -> bool {
        while !(self.is_wired && chip.circuit.i2c_stuck) {
            if let Some((word, _)) = self.current.take_if(|(_, ends)| *ends <= chip.now) {
                chip.circuit.now = chip.now;
                self.finish(word, chip);
            } else if let Some((_, ends)) = self.current {
                chip.next_event = chip.next_event.min(ends);
                break;
            } else if let Some(word) = self.queue.pop_front() {
                let bits = 9 + if self.needs_start(word) { 10 } else { 0 } + Time::from(word & STOP != 0);
                self.current = Some((word, chip.now + bits * self.bit_time));
            } else {
                break;
            }
        }
        self.raw_interrupts() & self.interrupt_mask != 0
    }
}
