//! Counts the cycles of a bare-metal program on one core.
//!
//! Link code at `0x1000_0000` and data at `0x2000_0000`. Execution starts at the entry point with `.data` in place
//! and SP at `0x2100_0000`. There are no interrupts and no wait states; the only peripheral is the RP2040's divider,
//! on [`Core::M0`]. The program talks through `bkpt` instructions, which cost no cycles:
//!
//! | Marker | Meaning |
//! |---|---|
//! | `bkpt 0` | Exit |
//! | `bkpt 1`, `bkpt 2` | Start and stop a measured region |
//! | `bkpt 3` | Append `r1` bytes at address `r0` to [`Report::dump`] |

mod memory;
mod profile;

use crate::cpu::{self, Bus, Cpu, PC};
use anyhow::{Context, Result, bail, ensure};
use elf::{ElfBytes, abi, endian::LittleEndian};
use memory::{Memory, STACK_TOP};
pub(crate) use profile::Profile;

type Elf<'a> = ElfBytes<'a, LittleEndian>;

const CYCLE_LIMIT: u64 = 10_000_000_000;
const EXIT: u32 = 0xBE00;
const START: u32 = 0xBE01;
const STOP: u32 = 0xBE02;
const DUMP: u32 = 0xBE03;

/// The processor to count on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    /// Cortex-M0+ (`thumbv6m-none-eabi`), timed as in its Technical Reference Manual.
    M0,
    /// Cortex-M33 with FPU (`thumbv8m.main-none-eabihf`). An estimate without a pipeline: use it for ratios.
    M33,
}

/// What a run measured.
#[derive(Debug, Default)]
pub struct Report {
    /// Cycles in each region.
    pub regions: Vec<u64>,
    /// The deepest stack of the whole run, in bytes.
    pub peak_stack: u32,
    /// The bytes that the program dumped.
    pub dump: Vec<u8>,
    /// Each function's cycles inside the regions, without its callees, costliest first.
    pub profile: Vec<(String, u64)>,
}

impl Report {
    /// Mean cycles of a region, rounded.
    pub fn mean_cycles(&self) -> u64 {
        let count = self.regions.len().max(1) as u64;
        (self.regions.iter().sum::<u64>() + count / 2) / count
    }
}

/// Runs an ELF file to its exit marker. A fault, an unmapped access or any other `bkpt` is an error.
pub fn run(core: Core, elf: &[u8]) -> Result<Report> {
    let elf = Elf::minimal_parse(elf)?;
    ensure!(elf.ehdr.e_machine == abi::EM_ARM, "not an Arm ELF");
    let mut memory = Memory::new(core == Core::M0);
    for segment in elf.segments().context("no segments")?.iter().filter(|s| s.p_type == abi::PT_LOAD) {
        let data = elf.segment_data(&segment)?;
        // Loading at the run address too makes start-up code optional.
        for address in [segment.p_vaddr, segment.p_paddr] {
            let place = memory.slice(address as u32, data.len());
            place.with_context(|| format!("segment at {address:#010x} is not mapped"))?.copy_from_slice(data);
        }
    }
    let (entry, profile) = (elf.ehdr.e_entry as u32, Profile::new(&elf)?);
    match core {
        Core::M0 => count(cpu::M0::new(memory), entry, profile),
        Core::M33 => count(cpu::M33::new(memory), entry, profile),
    }
}

fn count(mut cpu: impl Cpu<Memory>, entry: u32, mut profile: Profile) -> Result<Report> {
    cpu.start(0, 0, STACK_TOP, entry);
    let mut report = Report::default();
    let mut started = None;
    while cpu.bus().now <= CYCLE_LIMIT {
        let [r0, r1, .., sp, _, pc] = *cpu.registers(0);
        report.peak_stack = report.peak_stack.max(STACK_TOP.saturating_sub(sp));
        let opcode = cpu.bus().read::<2>(pc);
        if opcode >> 8 == 0xBE {
            match (opcode, started) {
                (EXIT, None) => return Ok(Report { profile: profile.ranking(), ..report }),
                (START, None) => started = Some(cpu.bus().now),
                (STOP, Some(start)) => {
                    report.regions.push(cpu.bus().now - start);
                    started = None;
                }
                (DUMP, _) => report.dump.extend(&*cpu.bus().slice(r0, r1 as usize).context("dump is not mapped")?),
                _ => bail!("unexpected bkpt {} at {pc:#010x}", opcode as u8),
            }
            cpu.registers(0)[PC] = pc + 2;
            continue;
        }
        let cycles = cpu.step(0, 0).filter(|_| cpu.exception(0) == 0);
        let cycles = cycles.with_context(|| format!("exception or sleep at {pc:#010x}"))?;
        if let Some(address) = cpu.bus().fault {
            bail!("access to unmapped {address:#010x} at {pc:#010x}");
        }
        cpu.bus().now += cycles;
        if started.is_some() {
            profile.add(pc, cycles);
        }
    }
    bail!("no exit within {CYCLE_LIMIT} cycles")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cycles for 100 turns of `body; subs; bne`.
    fn m0_loop(body: &[u16]) -> u64 {
        let back = 0xD100 | (0xFD - body.len() as u16);
        let code = [&[0x2064, START as u16], body, &[0x3801, back, STOP as u16, EXIT as u16]].concat();
        let mut memory = Memory::new(true);
        (0x1000_0000..).step_by(2).zip(code).for_each(|(address, op)| memory.write::<2>(address, op.into()));
        count(cpu::M0::new(memory), 0x1000_0000, Profile::unnamed()).unwrap().regions[0]
    }

    #[test]
    fn m0_timing_follows_the_technical_reference_manual() {
        assert_eq!(m0_loop(&[]), 299, "subs 1, taken branch 2");
        assert_eq!(m0_loop(&[0x4351]), 399, "muls 1");
        assert_eq!(m0_loop(&[0xB406, 0xBC06]), 899, "push and pop 1 + N");
        assert_eq!(m0_loop(&[0xE7FF]), 499, "b 2");
    }
}
