//! The gallery on an ESP32-C3. Set your panel below, plug the board in, and `cargo run --release`.
#![no_std]
#![no_main]

use mote3d_boards::{Panel, Setup};
use mote3d_esp32c3::{BOARD, run};
use mote3d_gallery::{BinaryColor, Exhibit, Launch, Model, Rgb565};

const SETUP: Setup = Setup::new(BOARD, Panel::Ssd1306);
const _: () = assert!(SETUP.check().is_ok(), "this board cannot drive that panel on those pins");

#[unsafe(no_mangle)]
static MOTE3D_LAUNCH: Launch = Launch::new(SETUP);

/// Where `cargo xtask firmware` puts the user's model. The bootloader maps only what the linker laid out.
#[unsafe(no_mangle)]
static MOTE3D_MODEL_SPACE: [u32; 64 * 1024] = [u32::MAX; 64 * 1024];

#[esp_hal::main]
fn main() -> ! {
    core::hint::black_box(&MOTE3D_MODEL_SPACE);
    let launch = MOTE3D_LAUNCH.read();
    let model = launch.model();
    let models = if model.is_some() { model.as_slice() } else { Model::SAMPLES };
    if launch.setup.panel.is_monochrome() {
        run(&launch.setup, launch.tour::<BinaryColor>(Exhibit::ALL, models))
    } else {
        run(&launch.setup, launch.tour::<Rgb565>(Exhibit::ALL, models))
    }
}
