//! mote3d on the Raspberry Pi Pico and Pico 2: both cores draw while DMA or interrupts feed the panel.
#![no_std]
#![cfg(target_os = "none")]
#![warn(missing_docs)]

mod background;
mod buses;

use core::pin::pin;
use cortex_m::asm::{sev, wfe};
use embassy_futures::join::join;
use embassy_rp::gpio::{self, AnyPin, Level, Output, Pull};
use embassy_rp::multicore::{Stack, spawn_core1};
use embassy_time::{Delay, Instant, Timer};
use mote3d_boards::{Board, Clock, Director, Family, Pipeline, Plan, Setup, Show, Signal, Wires};
use static_cell::ConstStaticCell;

pub use cortex_m_rt::entry;

/// The board that the target is for.
pub const BOARD: Board = if cfg!(target_abi = "eabihf") { Board::Pico2 } else { Board::Pico };

const STRIPS: usize = 6;
const PLAN: Plan = Plan { strip_pixels: 240 * 16, wake_cores: sev };
/// Enough to see that a scene with a few lines of text stands still.
const SNAPSHOT_BYTES: usize = 8192;
/// On the Pico this leaves 49 KiB for the first core's stack.
const MEMORY_WORDS: usize = if matches!(BOARD, Board::Pico2) { 400 } else { 180 } * 256;

static MEMORY: ConstStaticCell<[u32; MEMORY_WORDS]> = ConstStaticCell::new([0; MEMORY_WORDS]);
static CORE1_STACK: ConstStaticCell<Stack<{ 34 * 1024 }>> = ConstStaticCell::new(Stack::new());

/// Takes over the chip and runs the show.
///
/// # Panics
///
/// If the setup fails its [check](Setup::check), or `C` is not the panel's colour.
pub fn run<C: Family, S: Show<C>>(setup: &Setup, show: S) -> ! {
    assert!(setup.board == BOARD && setup.check().is_ok());
    let chip = embassy_rp::init(embassy_rp::config::Config::new(clocks()));
    // SAFETY: `Pins` gives a pin to one signal only, the check found that the chip has it, and `chip`'s go unused.
    let pin = |number| unsafe { AnyPin::steal(number) };
    let i2c = buses::I2c::new(setup, chip.I2C0, chip.I2C1);
    let spi = buses::Spi::new(setup, chip.SPI0, chip.SPI1, chip.DMA_CH0);
    let mut wires = Wires::new(setup, i2c, spi, |number| Output::new(pin(number), Level::Low));
    let buttons = setup.pins.buttons(|number| gpio::Input::new(pin(number), Pull::Up));
    let is_held = |button: Signal| buttons[button as usize].as_ref().is_some_and(gpio::Input::is_low);

    let clock = Clock::start(|| Instant::now().as_micros());
    let director = Director::<_, _, SNAPSHOT_BYTES>::new(show, clock, is_held);
    let (pipeline, [first, second]) = Pipeline::<C, STRIPS>::new(setup, PLAN, MEMORY.take());
    let ticks = async {
        loop {
            Timer::at(Instant::from_micros(clock.next_tick_at())).await;
            sev();
        }
    };
    let mut task: background::Task = pin!(async { _ = join(pipeline.send::<S>(&mut wires, Delay), ticks).await });
    let mut second = Some(second);
    let core1: &mut (dyn FnMut() + Send) =
        &mut || _ = second.take().map(|scratch| pipeline.draw(&director, scratch, &mut wfe));
    // SAFETY: this function never returns and a panic never unwinds, so its locals last for ever.
    let core1 = unsafe {
        background::start(&mut task);
        core::mem::transmute::<&mut (dyn FnMut() + Send), &'static mut (dyn FnMut() + Send)>(core1)
    };
    if setup.second_core {
        spawn_core1(chip.CORE1, CORE1_STACK.take(), move || {
            loop {
                core1()
            }
        });
    }
    pipeline.draw(&director, first, &mut wfe)
}

/// The Pico 2's 150 MHz would give SPI 37.5 or 75 MHz, so its unused USB PLL makes 125 MHz for the peripherals.
fn clocks() -> embassy_rp::clocks::ClockConfig {
    use embassy_rp::clocks::{ClockConfig, PeriClkSrc, PllConfig};
    let mut clocks = ClockConfig::crystal(12_000_000);
    if let (Board::Pico2, Some(crystal)) = (BOARD, &mut clocks.xosc) {
        crystal.usb_pll = Some(PllConfig { refdiv: 1, fbdiv: 125, post_div1: 6, post_div2: 2 });
        (clocks.peri_clk_src, clocks.usb_clk, clocks.adc_clk) = (Some(PeriClkSrc::PllUsb), None, None);
    }
    clocks
}

/// Stops in the HardFault handler, where a debugger or the emulator finds it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
