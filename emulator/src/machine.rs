//! A board running firmware.

use crate::cpu::{Cpu, M0, M33, PC, SP};
use crate::cycles::Profile;
use crate::memory::{Chip, Peripherals, System};
use crate::{Circuit, MICROSECOND, SECOND, Time, bluepill::BluePill, pico::Pico};
use anyhow::{Result, bail};
use mote3d_boards::Board;
use std::{collections::BTreeMap, marker::PhantomData, ops::Range, time::Duration};

/// How far one core may run ahead of the other.
const QUANTUM: Time = MICROSECOND / 2;
/// NMI, HardFault and the other fault exceptions.
const FAULTS: Range<u32> = 2..8;

/// Firmware as it lies in flash.
pub struct Program<'a> {
    /// The board that it is for.
    pub board: Board,
    /// Where flash starts.
    pub address: u32,
    /// The contents of flash.
    pub flash: &'a [u8],
    /// The address of the word that the firmware sets to a frame's tick once the panel shows that frame.
    pub shown_tick: u32,
}

/// A frame that the firmware says is on the panel.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    /// The tick that it was drawn for.
    pub tick: u32,
    /// When it was complete, from power-on.
    pub time: Duration,
}

/// An emulated board, with a circuit on its pins.
pub struct Machine(Box<dyn Run>);

impl Machine {
    /// Powers the board on. There is no boot ROM: core 0 starts from the vector table.
    pub fn new(program: &Program, circuit: Circuit) -> Result<Self> {
        let chip = |hz| Chip::new(program, program.board.ram(), circuit, SECOND / hz);
        Ok(Self(match program.board {
            Board::Pico => Scheduler::<M0<_>, _>::boot(chip(12_000_000), Pico::rp2040(), program.address + 0x100),
            Board::Pico2 => Scheduler::<M33<_>, _>::boot(chip(12_000_000), Pico::rp2350(), program.address),
            Board::BluePill => Scheduler::<M33<_>, _>::boot(chip(8_000_000), BluePill::default(), program.address),
            board => bail!("{board} can be built but not emulated"),
        }))
    }

    /// The panel, buttons and sensor.
    pub fn circuit(&mut self) -> &mut Circuit {
        &mut self.0.chip().circuit
    }

    /// Time since power-on.
    pub fn now(&mut self) -> Duration {
        Duration::from_nanos(self.0.chip().now / 1000)
    }

    /// Moves the chip's timer on, as if this much time had passed with nothing happening.
    pub fn skip(&mut self, time: Duration) {
        let chip = self.0.chip();
        chip.timer_lead += picoseconds(time);
        chip.next_event = 0;
    }

    /// Runs until the next frame is shown, or for `patience` if none is.
    /// A CPU fault, a panic or an access to something that is not modelled is an error.
    pub fn next_frame(&mut self, patience: Duration) -> Result<Option<Shown>> {
        let deadline = self.0.chip().now + picoseconds(patience);
        let tick = self.0.run(deadline)?;
        Ok(tick.map(|tick| Shown { tick, time: self.now() }))
    }

    /// The most bytes of stack that each core has used.
    pub fn peak_stacks(&mut self) -> [u32; 2] {
        self.0.chip().stacks.clone().map(|stack| stack.len() as u32)
    }

    /// Counts the cycles of each instruction from now on.
    pub fn start_profile(&mut self) {
        self.0.chip().profile = Some(BTreeMap::new());
    }

    /// The cycles that both cores have spent in each function of the firmware's ELF file, costliest first.
    pub fn profile(&mut self, elf: &[u8]) -> Result<Vec<(String, u64)>> {
        let mut profile = Profile::new(&elf::ElfBytes::minimal_parse(elf)?)?;
        self.0.chip().profile.iter().flatten().for_each(|(&pc, &cycles)| profile.add(pc, cycles));
        Ok(profile.ranking())
    }
}

fn picoseconds(time: Duration) -> Time {
    time.as_nanos() as Time * 1000
}

trait Run {
    fn chip(&mut self) -> &mut Chip;
    fn run(&mut self, deadline: Time) -> Result<Option<u32>>;
}

struct Scheduler<C, P> {
    cpu: C,
    /// When each core that has been started can begin its next instruction.
    ready: Vec<Time>,
    peripherals: PhantomData<P>,
}

impl<C: Cpu<System<P>> + 'static, P: Peripherals + 'static> Scheduler<C, P> {
    fn boot(chip: Chip, peripherals: P, vector_table: u32) -> Box<dyn Run> {
        let [stack, entry] = [0, 4].map(|at| chip.bytes(vector_table + at).map_or(0, u32::from_le_bytes));
        let mut cpu = C::new(System { chip, peripherals });
        cpu.start(0, vector_table, stack, entry);
        cpu.bus().chip.stacks[0] = stack..stack;
        Box::new(Self { cpu, ready: vec![0], peripherals: PhantomData })
    }

    /// Runs a core from `start` to `end`, or until it sleeps or a frame is shown. Returns whether it ran at all.
    fn run_core(&mut self, core: usize, start: Time, end: Time) -> Result<bool> {
        let mut time = self.ready[core].max(start);
        let mut ran = time >= end;
        self.chip().core = core;
        while time < end && self.chip().announced.is_none() {
            let chip = self.chip();
            // Peripherals never see time go back, although the other core may have run ahead.
            chip.now = chip.now.max(time);
            if chip.next_event <= chip.now {
                self.cpu.bus().advance();
            }
            let (interrupts, pc) = (self.chip().interrupts, self.cpu.registers(core)[PC]);
            let Some(cycles) = self.cpu.step(core, interrupts) else { break };
            if FAULTS.contains(&self.cpu.exception(core)) {
                bail!("core {core} faulted or panicked at {pc:#010x}");
            }
            let stack = self.cpu.registers(core)[SP];
            let chip = self.chip();
            if let Some(reason) = &chip.fault {
                bail!("core {core} at {pc:#010x}: {reason}");
            }
            chip.stacks[core].start = chip.stacks[core].start.min(stack);
            if let Some(profile) = &mut chip.profile {
                *profile.entry(pc).or_default() += cycles;
            }
            time += cycles.max(1) * chip.cycle;
            ran = true;
        }
        self.ready[core] = time;
        Ok(ran)
    }
}

impl<C: Cpu<System<P>> + 'static, P: Peripherals + 'static> Run for Scheduler<C, P> {
    #[inline]
    fn chip(&mut self) -> &mut Chip {
        &mut self.cpu.bus().chip
    }

    fn run(&mut self, deadline: Time) -> Result<Option<u32>> {
        while self.chip().now < deadline {
            let start = self.chip().now;
            let mut ran = false;
            for core in 0..self.ready.len() {
                ran |= self.run_core(core, start, start + QUANTUM)?;
            }
            let chip = self.chip();
            let announced = chip.announced.take();
            if announced.is_none() {
                chip.now = chip.now.max(if ran { start + QUANTUM } else { chip.next_event.min(deadline) });
            }
            if let Some([vector_table, stack, entry]) = chip.launch.take() {
                self.cpu.start(1, vector_table, stack, entry);
                self.chip().stacks[1] = stack..stack;
                self.ready.resize(2, 0);
            }
            if announced.is_some() || self.chip().next_event <= self.chip().now {
                self.cpu.bus().advance();
            }
            // Start-up code sets the word to all ones, which is no frame.
            if let Some(tick) = announced.filter(|&tick| tick != u32::MAX) {
                return Ok(Some(tick));
            }
        }
        self.cpu.bus().advance();
        Ok(None)
    }
}
