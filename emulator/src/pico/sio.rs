//! Single-cycle I/O: pin outputs, spinlocks, the FIFOs between the cores, and the boot ROM's launch of core 1.

use crate::memory::Chip;
use std::collections::VecDeque;

const FIFO_DEPTH: usize = 4;

#[derive(Default)]
pub struct Sio {
    /// Output levels, then output enables.
    pins: [u32; 2],
    spinlocks: u32,
    /// What each core has yet to read.
    inbox: [VecDeque<u32>; 2],
    handshake: Vec<u32>,
    is_launched: bool,
}

impl Sio {
    /// The pins that are outputs and set.
    pub fn high(&self) -> u32 {
        self.pins[0] & self.pins[1]
    }

    pub fn read(&mut self, chip: &Chip, offset: u32) -> Option<u32> {
        let core = chip.core;
        Some(match offset {
            0 => core as u32,
            0x10 => self.pins[0],
            0x50 => u32::from(!self.inbox[core].is_empty()) | u32::from(self.inbox[1 - core].len() < FIFO_DEPTH) << 1,
            0x58 => self.inbox[core].pop_front().unwrap_or(0),
            0x100..0x180 => {
                let claimed = 1 << (offset / 4 % 32) & !self.spinlocks;
                self.spinlocks |= claimed;
                claimed
            }
            _ => return None,
        })
    }

    pub fn write(&mut self, chip: &mut Chip, offset: u32, value: u32, stride: u32) -> Option<()> {
        match offset {
            0x10.. if offset < 0x10 + 8 * stride && offset.is_multiple_of(stride) => {
                let index = ((offset - 0x10) / stride) as usize;
                let old = self.pins[index / 4];
                self.pins[index / 4] = [value, old | value, old & !value, old ^ value][index % 4];
            }
            0x50 => {}
            0x54 if self.is_launched => self.inbox[1 - chip.core].push_back(value),
            0x54 => {
                // The ROM on core 1 echoes each word, and jumps after 0, 0, 1, vector table, stack, entry.
                self.handshake.push(value);
                self.inbox[0].push_back(value);
                if let [.., 0, 0, 1, vector_table, stack, entry] = self.handshake[..] {
                    (chip.launch, self.is_launched) = (Some([vector_table, stack, entry]), true);
                }
            }
            0x100..0x180 => self.spinlocks &= !(1 << (offset / 4 % 32)),
            _ => return None,
        }
        Some(())
    }
}
