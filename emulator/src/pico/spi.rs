//! The PL022 as a transmitter of bytes, and the DMA channel that feeds it.

use crate::{SECOND, Time, memory::Chip};
use std::collections::VecDeque;

/// The byte being shifted out, and the eight FIFO entries behind it.
const CAPACITY: usize = 9;

#[derive(Clone, Copy)]
pub struct Dma {
    pub channel: u32,
    pub from: u32,
    pub count: u32,
}

#[derive(Default)]
pub struct Spi {
    /// Whether its clock and data reach the panel's wires.
    pub is_wired: bool,
    pub dma: Option<Dma>,
    queue: VecDeque<u8>,
    received: usize,
    byte_ends: Time,
    byte_time: Time,
    hz: u64,
    mode: u32,
    is_enabled: bool,
}

impl Spi {
    pub fn read(&mut self, offset: u32) -> Option<u32> {
        let queued = self.queue.len();
        match offset {
            8 => {
                self.received = self.received.saturating_sub(1);
                Some(0)
            }
            12 => Some(
                u32::from(queued <= 1)
                    | u32::from(queued < CAPACITY) << 1
                    | u32::from(self.received > 0) << 2
                    | u32::from(queued > 0) << 4,
            ),
            _ => None,
        }
    }

    pub fn write(&mut self, chip: &Chip, base: u32, offset: u32, source_hz: u64) {
        if offset == 8 {
            return self.push(chip.register(base + 8) as u8, chip.now);
        }
        let [format, control, prescale] = [0, 4, 16].map(|offset| chip.register(base + offset));
        self.hz = source_hz / u64::from((prescale & 0xFE) * (1 + (format >> 8 & 255))).max(1);
        self.mode = (format >> 6 & 1) << 1 | format >> 7 & 1;
        // With clock phase 0 the PL022 pauses for a bit and a half between bytes.
        self.byte_time = SECOND * if self.mode & 1 == 0 { 19 } else { 16 } / (2 * self.hz).max(1);
        self.is_enabled = control & 2 != 0 && format & 0x3F == 7;
    }

    fn push(&mut self, byte: u8, now: Time) {
        if self.queue.is_empty() {
            self.byte_ends = now + self.byte_time;
        }
        if self.queue.len() < CAPACITY {
            self.queue.push_back(byte);
        }
    }

    /// Sends the bytes that are due. Returns the bit of a DMA channel that has finished, or 0.
    pub fn advance(&mut self, chip: &mut Chip) -> u32 {
        let mut finished = 0;
        loop {
            // Memory is read as the bus drains, so drawing into a strip that is being sent shows.
            while let Some(dma) = self.dma.as_mut().filter(|_| self.queue.len() < CAPACITY) {
                let [byte] = chip.bytes(dma.from).unwrap_or_default();
                (dma.from, dma.count) = (dma.from + 1, dma.count.saturating_sub(1));
                finished |= self.dma.take_if(|dma| dma.count == 0).map_or(0, |dma| 1 << dma.channel);
                self.push(byte, chip.now);
            }
            let is_due = self.is_enabled && self.byte_ends <= chip.now;
            let Some(&byte) = self.queue.front().filter(|_| is_due) else { break };
            self.queue.pop_front();
            if self.is_wired {
                chip.circuit.now = self.byte_ends;
                chip.circuit.spi_byte(byte, self.hz, self.mode);
            }
            self.received = (self.received + 1).min(8);
            self.byte_ends += self.byte_time;
        }
        if let Some(dma) = self.dma.filter(|_| self.is_enabled) {
            chip.next_event = chip.next_event.min(self.byte_ends + Time::from(dma.count - 1) * self.byte_time);
        }
        finished
    }
}
