//! The Cortex-M33 with FPU, and repairs for the instructions that `rp2350-emu` decodes wrongly.

use super::{Bus, Cpu, EXCEPTION_NUMBER, PC, SP, THUMB_STATE, fpu, waiting_lines};
use rp2350_emu::core::{CoreBus, CortexM33};
use rp2350_emu::threaded::CoreAtomics;
use std::sync::Arc;

const NOP_W: u32 = 0xF3AF_8000;
const USAGE_FAULT: u32 = 6;

pub struct M33<B> {
    cores: [CortexM33; 2],
    port: Port<B>,
}

struct Port<B> {
    bus: B,
    atomics: Arc<CoreAtomics>,
    pc: u32,
    /// What the crate is shown at `pc`, first halfword on top.
    instruction: u32,
}

/// The crate lacks load-acquire and store-release. Memory is strictly ordered here, so the Armv7-M forms do the same.
fn without_ordering(op: u32) -> u32 {
    if op & 0xFFE0_0F80 != 0xE8C0_0F80 {
        return op;
    }
    let (operands, size) = (op & 0x001F_F000, op >> 4 & 3);
    match (op & 0x40 != 0, size) {
        (false, _) => 0xF880_0000 | size << 21 | operands, // LDR and STR of any width
        (true, 2) => 0xE840_0000 | operands | (op & 15) << 8, // LDREX, STREX
        (true, _) => op & !0x80,                           // LDREXB, LDREXH, STREXB, STREXH
    }
}

impl<B: Bus> Cpu<B> for M33<B> {
    fn new(bus: B) -> Self {
        let atomics = Arc::new(CoreAtomics::default());
        let cores = [0, 1].map(|id| CortexM33::new(id, atomics.clone()));
        Self { cores, port: Port { bus, atomics, pc: 0, instruction: 0 } }
    }

    fn bus(&mut self) -> &mut B {
        &mut self.port.bus
    }

    fn registers(&mut self, core: usize) -> &mut [u32; 16] {
        &mut self.cores[core].regs.r
    }

    fn start(&mut self, core: usize, vector_table: u32, stack: u32, entry: u32) {
        let regs = &mut self.cores[core].regs;
        (regs.msp, regs.r[SP], regs.r[PC], regs.xpsr) = (stack, stack, entry & !1, THUMB_STATE);
        self.cores[core].ppb.vtor = vector_table;
    }

    fn exception(&self, core: usize) -> u32 {
        self.cores[core].regs.xpsr & EXCEPTION_NUMBER
    }

    #[inline]
    fn step(&mut self, core: usize, interrupts: u64) -> Option<u64> {
        let exception = self.exception(core);
        let (cpu, port) = (&mut self.cores[core], &mut self.port);
        if cpu.is_wfe_waiting() || cpu.is_halted() {
            let event = cpu.is_wfe_waiting() && port.atomics.event_flag_consume(core);
            if !event && !cpu.ppb.any_pending_enabled(interrupts) {
                return None;
            }
            port.atomics.clear_wfe_waiting(core);
            port.atomics.clear_halted(core);
        }

        let pc = cpu.regs.r[PC];
        let op = port.bus.read::<2>(pc) << 16 | port.bus.read::<2>(pc + 2);
        let is_ours = fpu::handles(op);
        let it = cpu.it_state();
        let runs_here = is_ours && (it & 15 == 0 || cpu.regs.condition_passed(it >> 4));
        port.pc = pc;
        port.instruction = if is_ours { NOP_W } else { without_ordering(op) };
        let before = cpu.cycles();
        // The DWT cycle counter reads this.
        cpu.ppb.update_latest_cycles(before);
        match waiting_lines(interrupts, exception) {
            0 => cpu.step_no_atomics(port),
            lines => {
                port.atomics.set_irq_pending(core, lines);
                cpu.step(port);
            }
        }

        let mut extra = 0;
        if cpu.regs.xpsr & EXCEPTION_NUMBER != exception {
            port.atomics.set_event_flag(core);
        } else if runs_here {
            match fpu::execute(op, pc, &mut cpu.regs, &mut port.bus) {
                Some(cycles) => extra = cycles.saturating_sub(1),
                None => cpu.regs.xpsr = cpu.regs.xpsr & !EXCEPTION_NUMBER | USAGE_FAULT,
            }
        }
        Some(cpu.cycles() - before + extra)
    }
}

#[rustfmt::skip]
impl<B: Bus> CoreBus for Port<B> {
    #[inline]
    fn read16(&mut self, address: u32, _: u8) -> u16 {
        match address.wrapping_sub(self.pc) {
            0 => (self.instruction >> 16) as u16,
            2 => self.instruction as u16,
            _ => self.bus.read::<2>(address) as u16,
        }
    }
    fn read8(&mut self, address: u32, _: u8) -> u8 { self.bus.read::<1>(address) as u8 }
    fn read32(&mut self, address: u32, _: u8) -> u32 { self.bus.read::<4>(address) }
    fn write8(&mut self, address: u32, value: u8, _: u8) { self.bus.write::<1>(address, value.into()) }
    fn write16(&mut self, address: u32, value: u16, _: u8) { self.bus.write::<2>(address, value.into()) }
    fn write32(&mut self, address: u32, value: u32, _: u8) { self.bus.write::<4>(address, value) }
    fn atomics(&self) -> &Arc<CoreAtomics> { &self.atomics }

    // Every fetch looks sequential, which turns off the crate's address-dependent SRAM bank penalty:
    // a count must not depend on where the linker put the code.
    fn set_active_pc(&mut self, _: u32, _: u8) {}
    fn last_fetch_addr(&self) -> u32 { self.pc.wrapping_sub(2) }
    fn set_last_fetch_addr(&mut self, _: u32) {}

    // There are no wait states, and no GPIO coprocessor.
    fn bus_fault(&self, _: u8) -> bool { false }
    fn bus_fault_addr(&self, _: u8) -> u32 { 0 }
    fn clear_bus_fault(&mut self, _: u8) {}
    fn set_burst_mode(&mut self, _: bool) {}
    fn add_extra_wait_states(&mut self, _: u32) {}
    fn take_extra_wait_states(&mut self) -> u32 { 0 }
    fn extra_wait_states(&self) -> u32 { 0 }
    fn reset_extra_wait_states(&mut self) {}
    fn gpio_read_out(&self) -> u32 { 0 }
    fn gpio_write_out(&mut self, _: u32) {}
    fn gpio_set_out(&mut self, _: u32) {}
    fn gpio_clear_out(&mut self, _: u32) {}
    fn gpio_xor_out(&mut self, _: u32) {}
    fn gpio_read_oe(&self) -> u32 { 0 }
    fn gpio_write_oe(&mut self, _: u32) {}
    fn gpio_set_oe(&mut self, _: u32) {}
    fn gpio_clear_oe(&mut self, _: u32) {}
    fn gpio_xor_oe(&mut self, _: u32) {}
    fn gpio_read_in(&self) -> u32 { 0 }
    fn mmio_trace_enabled(&self) -> bool { false }
    fn emit_mmio_trace(&mut self, _: char, _: u32, _: u32, _: u32, _: u8) {}
}
