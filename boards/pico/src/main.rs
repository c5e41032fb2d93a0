//! The gallery on a Pico or Pico 2. Set your panel below, hold BOOTSEL while you plug in, and `cargo run --release`.
#![no_std]
#![no_main]

use mote3d_boards::{Panel, Setup};
use mote3d_gallery::{BinaryColor, Exhibit, Launch, Model, Rgb565};
use mote3d_pico::{BOARD, entry, run};

const SETUP: Setup = Setup::new(BOARD, Panel::Ssd1306);
const _: () = assert!(SETUP.check().is_ok(), "this board cannot drive that panel on those pins");

#[unsafe(no_mangle)]
static MOTE3D_LAUNCH: Launch = Launch::new(SETUP);

#[entry]
fn main() -> ! {
    let launch = MOTE3D_LAUNCH.read();
    let model = launch.model();
    let models = if model.is_some() { model.as_slice() } else { Model::SAMPLES };
    if launch.setup.panel.is_monochrome() {
        run(&launch.setup, launch.tour::<BinaryColor>(Exhibit::ALL, models))
    } else {
        run(&launch.setup, launch.tour::<Rgb565>(Exhibit::ALL, models))
    }
}
