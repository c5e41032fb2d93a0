//! mote3d on the Blue Pill: 64 KiB of flash, 20 KiB of RAM, and buses that block.
#![no_std]
#![warn(missing_docs)]

mod clock;

use embassy_embedded_hal::adapter::BlockingAsync;
use embassy_stm32::gpio::{AnyPin, Input, Level, Output, Pull, Speed};
use embassy_stm32::{i2c, rcc, spi, time::Hertz};
use embassy_time::{Duration, Instant};
use mote3d_boards::{Board, Family, Setup, Show, Signal, Wires, run_blocking};
use static_cell::ConstStaticCell;

pub use cortex_m_rt::entry;

/// This board.
pub const BOARD: Board = Board::BluePill;

const SYSTEM_HZ: u32 = clock::CYCLES_PER_MICROSECOND * 1_000_000;
/// The chip's own limit.
const FASTEST_SPI_HZ: u32 = 18_000_000;
/// Enough to see that a scene of two objects stands still.
const SNAPSHOT_BYTES: usize = 512;

/// Takes over the chip and runs the show, with 11 KiB for drawing and 9 KiB of stack.
///
/// # Panics
///
/// If the setup fails its [check](Setup::check), or `C` is not the panel's colour.
pub fn run<C: Family>(setup: &Setup, show: impl Show<C>) -> ! {
    static MEMORY: ConstStaticCell<[u32; 11 * 256]> = ConstStaticCell::new([0; _]);
    run_in(MEMORY.take(), setup, show)
}

/// As [`run`], in at least 2 KiB of your own. A scene of many objects needs more stack, and so less of this.
pub fn run_in<C: Family>(memory: &mut [u32], setup: &Setup, show: impl Show<C>) -> ! {
    assert!(setup.board == BOARD && setup.check().is_ok());
    let chip = embassy_stm32::init(clocks());
    clock::start();

    let i2c = setup.pins.get(Signal::Sda).and(setup.pins.get(Signal::Scl)).map(|_| {
        let mut config = i2c::Config::default();
        (config.frequency, config.timeout) = (Hertz(setup.i2c_hz), Duration::from_millis(120));
        BlockingAsync::new(i2c::I2c::new_blocking(chip.I2C1, chip.PB6, chip.PB7, config))
    });
    let spi = setup.pins.get(Signal::Sck).and(setup.pins.get(Signal::Mosi)).map(|_| {
        let mut config = spi::Config::default();
        // The HAL would take the nearest divider, which can be too fast.
        config.frequency = Hertz(SYSTEM_HZ / SYSTEM_HZ.div_ceil(setup.spi_hz.min(FASTEST_SPI_HZ)).next_power_of_two());
        config.mode = spi::MODE_3;
        BlockingAsync::new(spi::Spi::new_blocking_txonly(chip.SPI1, chip.PA5, chip.PA7, config))
    });
    // SAFETY: `Pins` gives a pin to one signal only, and the check found that the chip has it.
    let pin = |number| unsafe { AnyPin::steal(number) };
    let mut wires = Wires::new(setup, i2c, spi, |number| Output::new(pin(number), Level::Low, Speed::Low));
    let buttons = setup.pins.buttons(|number| Input::new(pin(number), Pull::Up));
    let is_held = |button: Signal| buttons[button as usize].as_ref().is_some_and(Input::is_low);
    // Half of the memory is left for the cache.
    let strip_pixels = memory.len() as u32 / 2;
    run_blocking::<_, _, SNAPSHOT_BYTES>(
        setup,
        &mut wires,
        (strip_pixels, memory),
        || Instant::now().as_micros(),
        is_held,
        show,
    )
}

/// 72 MHz from the board's 8 MHz crystal.
fn clocks() -> embassy_stm32::Config {
    let mut config = embassy_stm32::Config::default();
    config.rcc.hse = Some(rcc::Hse { freq: Hertz::mhz(8), mode: rcc::HseMode::Oscillator });
    config.rcc.pll = Some(rcc::Pll { src: rcc::PllSource::HSE, prediv: rcc::PllPreDiv::DIV1, mul: rcc::PllMul::MUL9 });
    (config.rcc.sys, config.rcc.apb1_pre) = (rcc::Sysclk::PLL1_P, rcc::APBPrescaler::DIV2);
    config
}

/// Stops in the HardFault handler, where a debugger or the emulator finds it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
