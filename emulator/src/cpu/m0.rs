//! The Cortex-M0+, with the timing of its Technical Reference Manual.

use super::{Bus, Cpu, EXCEPTION_NUMBER, PC, SP, THUMB_STATE, waiting_lines};
use rp2040_emu::bus::ppb::Ppb;
use rp2040_emu::core::{CoreBus, CortexM0Plus, Nvic};

pub struct M0<B> {
    cores: [CortexM0Plus; 2],
    port: Port<B>,
}

struct Port<B> {
    bus: B,
    /// Serves only the system control space and the event flags.
    system: rp2040_emu::Bus,
    used_io_port: bool,
}

impl<B: Bus> Cpu<B> for M0<B> {
    fn new(bus: B) -> Self {
        let port = Port { bus, system: rp2040_emu::Bus::new(), used_io_port: false };
        Self { cores: [0, 1].map(CortexM0Plus::with_id), port }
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
        self.port.system.ppb[core].vtor = vector_table;
    }

    fn exception(&self, core: usize) -> u32 {
        self.cores[core].regs.xpsr & EXCEPTION_NUMBER
    }

    #[inline]
    fn step(&mut self, core: usize, interrupts: u64) -> Option<u64> {
        let exception = self.exception(core);
        let (cpu, system) = (&mut self.cores[core], &mut self.port.system);
        system.nvics[core].pending |= waiting_lines(interrupts, exception) as u32;
        if system.wfe_waiting[core] || cpu.is_halted() {
            // The crate wakes WFE on SEV only; an interrupt must wake it too.
            let event = system.wfe_waiting[core] && std::mem::take(&mut system.event_flag[core]);
            if !event && system.nvics[core].pending_and_enabled() == 0 {
                return None;
            }
            system.wfe_waiting[core] = false;
            cpu.wake();
        }
        system.set_active_core(core);
        let pc = cpu.regs.r[PC];
        let opcode = self.port.bus.read::<2>(pc);
        let cycles = cpu.step(&mut self.port);
        if cpu.regs.xpsr & EXCEPTION_NUMBER != exception {
            self.port.system.event_flag[core] = true;
        }
        // The crate charges branches as on the three-stage Cortex-M0. The two-stage M0+ refills a cycle sooner.
        let branched = match opcode >> 8 {
            0x44..=0x47 | 0xD0..=0xE7 => cycles == 3, // B, BX, BLX, MOV PC, ADD PC
            0xBD => true,                             // POP with PC
            0xF0..=0xF7 => self.port.bus.read::<2>(pc + 2) >= 0xC000, // BL
            _ => false,
        };
        let single_cycle_io = std::mem::take(&mut self.port.used_io_port);
        Some(u64::from(cycles) - u64::from(branched || single_cycle_io))
    }
}

macro_rules! accesses {
    ($($read:ident $write:ident $word:ty),*) => {$(
        #[inline]
        fn $read(&mut self, address: u32) -> $word {
            if address >> 28 == 0xE {
                return self.system.$read(address);
            }
            self.used_io_port |= address >> 28 == 0xD;
            self.bus.read::<{ size_of::<$word>() }>(address) as $word
        }

        #[inline]
        fn $write(&mut self, address: u32, value: $word) {
            if address >> 28 == 0xE {
                return self.system.$write(address, value);
            }
            self.used_io_port |= address >> 28 == 0xD;
            self.bus.write::<{ size_of::<$word>() }>(address, value.into())
        }
    )*};
}

#[rustfmt::skip]
impl<B: Bus> CoreBus for Port<B> {
    accesses!(read8 write8 u8, read16 write16 u16, read32 write32 u32);

    fn ppb(&self, core: usize) -> &Ppb { &self.system.ppb[core] }
    fn ppb_mut(&mut self, core: usize) -> &mut Ppb { &mut self.system.ppb[core] }
    fn nvic(&self, core: usize) -> &Nvic { &self.system.nvics[core] }
    fn nvic_mut(&mut self, core: usize) -> &mut Nvic { &mut self.system.nvics[core] }
    fn active_core(&self) -> usize { self.system.active_core() }
    fn event_flag(&self, core: usize) -> bool { self.system.event_flag[core] }
    fn consume_event_flag(&mut self, core: usize) -> bool { std::mem::take(&mut self.system.event_flag[core]) }
    fn set_wfe_waiting(&mut self, core: usize, waiting: bool) { self.system.wfe_waiting[core] = waiting }
    fn signal_sev(&mut self) { self.system.signal_sev() }

    fn set_active_pc(&mut self, _: u32) {}
    fn bus_fault(&self) -> bool { false }
    fn bus_fault_addr(&self) -> u32 { 0 }
    fn clear_bus_fault(&mut self) {}
}
