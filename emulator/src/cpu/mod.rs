//! The Cortex-M0+ and Cortex-M33 cores of `rp2040-emu` and `rp2350-emu`, on a bus of our own.

mod fpu;
mod m0;
mod m33;

pub use m0::M0;
pub use m33::M33;

/// Index of the stack pointer among the registers.
pub const SP: usize = 13;
/// Index of the program counter.
pub const PC: usize = 15;

const THUMB_STATE: u32 = 1 << 24;
const EXCEPTION_NUMBER: u32 = 0x1FF;

/// Memory and peripherals. A bus remembers bad accesses itself; the cores never see a bus fault.
pub trait Bus {
    /// Reads `N` bytes, little-endian.
    fn read<const N: usize>(&mut self, address: u32) -> u32;
    /// Writes the low `N` bytes of `value`.
    fn write<const N: usize>(&mut self, address: u32, value: u32);
}

/// Two cores on one bus.
pub trait Cpu<B: Bus> {
    /// Both cores wait to be started.
    fn new(bus: B) -> Self;
    fn bus(&mut self) -> &mut B;
    fn registers(&mut self, core: usize) -> &mut [u32; 16];
    fn start(&mut self, core: usize, vector_table: u32, stack: u32, entry: u32);
    /// The exception being handled, or 0 in thread mode.
    fn exception(&self, core: usize) -> u32;
    /// Runs one instruction, given the level of each interrupt line. Returns its cycles, or `None` if the core sleeps.
    fn step(&mut self, core: usize, interrupts: u64) -> Option<u64>;
}

/// Lines are levels: the one being served must not pend again until its handler has returned.
fn waiting_lines(interrupts: u64, exception: u32) -> u64 {
    exception.checked_sub(16).map_or(interrupts, |served| interrupts & !(1 << served))
}
