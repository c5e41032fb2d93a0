//! The gallery on a Blue Pill. Set your panel below, connect an ST-Link, and `cargo run --release`; for an ST7789
//! add `--features color`.
#![no_std]
#![no_main]

use mote3d_bluepill::{BOARD, entry, run};
use mote3d_boards::{Panel, Setup};
use mote3d_gallery::{Exhibit, Launch};

const SETUP: Setup = Setup::new(BOARD, if cfg!(feature = "color") { Panel::St7789 } else { Panel::Ssd1306 });
const _: () = assert!(SETUP.check().is_ok(), "this board cannot drive that panel on those pins");

#[cfg(feature = "color")]
type Color = mote3d_gallery::Rgb565;
#[cfg(not(feature = "color"))]
type Color = mote3d_gallery::BinaryColor;

#[unsafe(no_mangle)]
static MOTE3D_LAUNCH: Launch = Launch::new(SETUP);

#[entry]
fn main() -> ! {
    let launch = MOTE3D_LAUNCH.read();
    let model = if cfg!(feature = "model") { launch.model() } else { None };
    let exhibits: &[Exhibit<Color>] = if cfg!(feature = "model") { &[Exhibit::MODEL] } else { &[Exhibit::CUBE] };
    run(&launch.setup, launch.tour(exhibits, model.as_slice()).without_sensor())
}
