//! mote3d on the ESP32-C3, with buses that block.
#![no_std]
#![cfg(target_os = "none")]
#![warn(missing_docs)]

use embassy_embedded_hal::adapter::BlockingAsync;
use esp_hal::gpio::{AnyPin, Input, InputConfig, Level, Output, OutputConfig, Pull};
use esp_hal::time::{Instant, Rate};
use esp_hal::{clock::CpuClock, i2c::master as i2c, spi::Mode, spi::master as spi};
use mote3d_boards::{Board, Family, Setup, Show, Signal, Wires, run_blocking};
use static_cell::ConstStaticCell;

pub use esp_hal::main as entry;

esp_bootloader_esp_idf::esp_app_desc!();

/// This board.
pub const BOARD: Board = Board::Esp32c3;

/// SPI divides this by a whole number.
const PERIPHERAL_HZ: u32 = 80_000_000;
const STRIP_PIXELS: u32 = 240 * 32;
/// Enough to see that a scene with a few lines of text stands still.
const SNAPSHOT_BYTES: usize = 8192;
const MEMORY_WORDS: usize = 160 * 256;

static MEMORY: ConstStaticCell<[u32; MEMORY_WORDS]> = ConstStaticCell::new([0; MEMORY_WORDS]);

/// Takes over the chip and runs the show.
///
/// # Panics
///
/// If the setup fails its [check](Setup::check), or `C` is not the panel's colour.
pub fn run<C: Family>(setup: &Setup, show: impl Show<C>) -> ! {
    assert!(setup.board == BOARD && setup.check().is_ok());
    let chip = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));
    // SAFETY: `Pins` gives a pin to one signal only, the check found that the chip has it, and `chip`'s go unused.
    let pin = |number| unsafe { AnyPin::steal(number) };
    let pair = |first, second| setup.pins.get(first).zip(setup.pins.get(second));

    let i2c = pair(Signal::Sda, Signal::Scl).and_then(|(sda, scl)| {
        let bus = i2c::I2c::new(chip.I2C0, i2c::Config::default().with_frequency(Rate::from_hz(setup.i2c_hz))).ok()?;
        Some(BlockingAsync::new(bus.with_sda(pin(sda)).with_scl(pin(scl))))
    });
    let spi = pair(Signal::Sck, Signal::Mosi).and_then(|(sck, mosi)| {
        // The HAL would take the nearest divider, which can be too fast.
        let rate = Rate::from_hz(PERIPHERAL_HZ / PERIPHERAL_HZ.div_ceil(setup.spi_hz));
        let bus = spi::Spi::new(chip.SPI2, spi::Config::default().with_frequency(rate).with_mode(Mode::_3)).ok()?;
        Some(BlockingAsync::new(bus.with_sck(pin(sck)).with_mosi(pin(mosi))))
    });
    let mut wires = Wires::new(setup, i2c, spi, |number| Output::new(pin(number), Level::Low, OutputConfig::default()));
    let buttons = setup.pins.buttons(|number| Input::new(pin(number), InputConfig::default().with_pull(Pull::Up)));
    let is_held = |button: Signal| buttons[button as usize].as_ref().is_some_and(Input::is_low);
    let micros = || Instant::now().duration_since_epoch().as_micros();
    run_blocking::<_, _, SNAPSHOT_BYTES>(setup, &mut wires, (STRIP_PIXELS, MEMORY.take()), micros, is_held, show)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    esp_hal::system::software_reset()
}
