//! A chip's flash and RAM, and what every chip model has in common.

use crate::{Circuit, Program, Time, cpu::Bus};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

const RAM: u32 = 0x2000_0000;
/// RAM starts full of this, since firmware must not count on zeros.
const UNTOUCHED: u8 = 0xA5;

/// The peripherals of one kind of chip.
pub trait Peripherals {
    /// Reads a whole register, or returns `None` if it is not modelled.
    fn read(&mut self, chip: &mut Chip, address: u32) -> Option<u32>;
    /// Writes a register, or returns `None` if it is not modelled.
    fn write(&mut self, chip: &mut Chip, address: u32, value: u32) -> Option<()>;
    /// Catches up with `chip.now`, and sets `chip.interrupts` and `chip.next_event`.
    fn advance(&mut self, chip: &mut Chip);
}

/// The state that the cores, the peripherals and the scheduler share.
pub struct Chip {
    flash_start: u32,
    flash: Vec<u8>,
    ram: Vec<u8>,
    /// The last value written to each peripheral register.
    registers: HashMap<u32, u32>,
    pub circuit: Circuit,
    pub now: Time,
    /// How far the chip's timer is ahead of `now`.
    pub timer_lead: Time,
    /// The length of a CPU cycle.
    pub cycle: Time,
    pub next_event: Time,
    pub interrupts: u64,
    /// The core that is running.
    pub core: usize,
    /// The vector table, stack and entry point that core 1 is to start from.
    pub launch: Option<[u32; 3]>,
    watched: u32,
    /// What was just written to the watched word.
    pub announced: Option<u32>,
    pub fault: Option<String>,
    /// The addresses that each core's stack has reached.
    pub stacks: [Range<u32>; 2],
    /// Cycles by the address of the instruction.
    pub profile: Option<BTreeMap<u32, u64>>,
}

impl Chip {
    pub fn new(program: &Program, ram_size: u32, circuit: Circuit, cycle: Time) -> Self {
        let mut flash = program.flash.to_vec();
        flash.resize(program.board.flash() as usize, 0xFF);
        Self {
            flash_start: program.address,
            flash,
            ram: vec![UNTOUCHED; ram_size as usize],
            registers: HashMap::new(),
            circuit,
            now: 0,
            timer_lead: 0,
            cycle,
            next_event: 0,
            interrupts: 0,
            core: 0,
            launch: None,
            watched: program.shown_tick,
            announced: None,
            fault: None,
            stacks: [0..0, 0..0],
            profile: None,
        }
    }

    #[inline]
    pub fn bytes<const N: usize>(&self, address: u32) -> Option<[u8; N]> {
        let (memory, start) = if address >= RAM { (&self.ram, RAM) } else { (&self.flash, self.flash_start) };
        memory.get(address.wrapping_sub(start) as usize..)?.first_chunk().copied()
    }

    pub fn register(&self, address: u32) -> u32 {
        self.register_or(address, 0)
    }

    pub fn register_or(&self, address: u32, reset_value: u32) -> u32 {
        self.registers.get(&address).copied().unwrap_or(reset_value)
    }

    pub fn set_register(&mut self, address: u32, value: u32) {
        self.registers.insert(address, value);
    }

    /// Stops the run with this reason.
    pub fn fail(&mut self, reason: String) {
        self.fault.get_or_insert(reason);
        self.next_event = 0;
    }
}

/// A chip as its cores see it.
pub struct System<P> {
    pub chip: Chip,
    pub peripherals: P,
}

impl<P: Peripherals> System<P> {
    pub fn advance(&mut self) {
        self.peripherals.advance(&mut self.chip);
        self.chip.circuit.now = self.chip.now;
    }

    #[cold]
    fn access(&mut self, address: u32, written: Option<u32>) -> u32 {
        self.advance();
        let Self { chip, peripherals } = self;
        let result = match written {
            Some(value) => peripherals.write(chip, address, value).map(|()| 0),
            None => peripherals.read(chip, address & !3).map(|word| word >> (address % 4 * 8)),
        };
        if result.is_none() {
            chip.fail(format!("access to {address:#010x}, which is not modelled"));
        }
        self.advance();
        result.unwrap_or(0)
    }
}

impl<P: Peripherals> Bus for System<P> {
    #[inline]
    fn read<const N: usize>(&mut self, address: u32) -> u32 {
        let Some(bytes) = self.chip.bytes::<N>(address) else { return self.access(address, None) };
        let mut word = [0; 4];
        word[..N].copy_from_slice(&bytes);
        u32::from_le_bytes(word)
    }

    #[inline]
    fn write<const N: usize>(&mut self, address: u32, value: u32) {
        match self.chip.ram.get_mut(address.wrapping_sub(RAM) as usize..).and_then(|rest| rest.first_chunk_mut::<N>()) {
            Some(place) => place.copy_from_slice(&value.to_le_bytes()[..N]),
            None => _ = self.access(address, Some(value)),
        }
        if address == self.chip.watched {
            self.chip.announced = Some(value);
        }
    }
}
