//! The gallery on a Blue Pill. Set your panel below, connect an ST-Link, and `cargo run --release`; for an ST7789
//! add `--features color`. `MOTE3D_DEMO=ball` in the environment builds that demo alone.
#![no_std]
#![no_main]

use mote3d_bluepill::{BOARD, entry, run_in};
use mote3d_boards::{Panel, Setup, StyleName};
use mote3d_gallery::{Exhibit, Launch, NAMES};
use static_cell::ConstStaticCell;

const SETUP: Setup = Setup::new(BOARD, if cfg!(feature = "color") { Panel::St7789 } else { Panel::Ssd1306 });
const _: () = assert!(SETUP.check().is_ok(), "this board cannot drive that panel on those pins");

#[cfg(feature = "color")]
type Color = mote3d_gallery::Rgb565;
#[cfg(not(feature = "color"))]
type Color = mote3d_gallery::BinaryColor;

/// `cargo xtask firmware` sets this for a model, which then has the flash that other styles would take.
const MODEL_STYLE: Option<&str> = option_env!("MOTE3D_MODEL_STYLE");

const EXHIBITS: &[Exhibit<Color>] = match (MODEL_STYLE, option_env!("MOTE3D_DEMO")) {
    (Some(style), _) => &[Exhibit::model_in(StyleName::ALL[position(StyleName::NAMES, style)])],
    (None, Some(demo)) => &[Exhibit::ALL[position(NAMES, demo)]],
    (None, None) => &mote3d_gallery::few(),
};

/// A model needs the cache, and the demos need the stack.
const MEMORY_KIB: usize = if MODEL_STYLE.is_some() { 11 } else { 7 };
static MEMORY: ConstStaticCell<[u32; MEMORY_KIB * 256]> = ConstStaticCell::new([0; _]);

#[unsafe(no_mangle)]
static MOTE3D_LAUNCH: Launch = Launch::new(SETUP);

#[entry]
fn main() -> ! {
    let launch = MOTE3D_LAUNCH.read();
    let model = MODEL_STYLE.and_then(|_| launch.model());
    run_in(MEMORY.take(), &launch.setup, launch.tour(EXHIBITS, model.as_slice()).without_sensor())
}

const fn position(names: &[&str], name: &str) -> usize {
    match names {
        [first, ..] if first.eq_ignore_ascii_case(name) => 0,
        [_, rest @ ..] => 1 + position(rest, name),
        [] => panic!("there is no demo or style of that name"),
    }
}
