//! The command line's way to say what a firmware shows, and on which panel.

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, FromArgMatches};
use mote3d_boards::{Board, Bus, Preset, Rotation, Setup, Signal};
use std::{ffi::OsString, path::PathBuf};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub import: mote3d_import::Options,
    /// Stay on this demo [default: a tour of all that fit]
    #[arg(long, value_parser = PossibleValuesParser::new(mote3d_demos::NAMES), ignore_case = true)]
    #[arg(conflicts_with_all = ["model", "styles", "triangles", "up"])]
    pub demo: Option<String>,
    /// Show this STL, OBJ, PLY, glTF or 3MF file
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Draw frames as fast as possible, one tick apart, to measure speed beyond 60 a second
    #[arg(long)]
    pub unpaced: bool,
    #[command(flatten)]
    wiring: Wiring,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Wiring")]
#[command(mut_arg("board", |board| board.long(None).required(true).default_value(None)))]
#[command(mut_arg("panel", |panel| panel.default_value_ifs(preset_panels())))]
#[command(mut_args(|arg| if ["styles", "triangles", "up"].contains(&arg.get_id().as_str()) { arg.requires("model") } else { arg }))]
struct Wiring {
    #[arg(long, value_name = "NAME", help = format!("A hat or a board with a panel: {}", Preset::NAMES.join(", ")))]
    preset: Option<Preset>,
    /// The panel's bus [default: i2c for an OLED, else spi]
    #[arg(long, value_name = "i2c|spi", conflicts_with = "preset")]
    bus: Option<Bus>,
    /// Pins that differ from the standard ones, such as sda=0,scl=1 or cs=none,dc=PB0
    #[arg(long, value_name = "SIGNAL=PIN", value_delimiter = ',')]
    pins: Vec<String>,
    /// Turn the picture clockwise by this many degrees
    #[arg(long, value_name = "0|90|180|270")]
    rotate: Option<Rotation>,
    /// For a panel that shows a negative
    #[arg(long)]
    invert: bool,
    /// For a panel that swaps red and blue
    #[arg(long)]
    swap_red_blue: bool,
    /// For a panel that shows a mirror image
    #[arg(long)]
    mirror: bool,
    /// The first column and row of the controller's RAM that the glass shows
    #[arg(long, value_name = "COLUMN,ROW", value_parser = parse_offset)]
    offset: Option<[u16; 2]>,
    /// The fastest clock for the panel's bus [default: the controller's limit]
    #[arg(long, value_name = "HZ")]
    bus_hz: Option<u32>,
    /// Leave a Pico's second core idle
    #[arg(long)]
    one_core: bool,
}

impl Options {
    /// From the words that follow `cargo xtask firmware`.
    pub fn parse(words: impl IntoIterator<Item: Into<OsString> + Clone>) -> Result<Self> {
        let command = Self::augment_args(clap::Command::new("firmware").no_binary_name(true));
        Ok(Self::from_arg_matches(&command.try_get_matches_from(words)?)?)
    }

    /// The panel and wiring that these options describe, if the board can drive them.
    pub fn setup(&self) -> Result<Setup> {
        let (board, panel, wiring) = (self.import.board, self.import.panel, &self.wiring);
        let mut setup = match (wiring.preset, wiring.bus) {
            (Some(preset), _) => {
                let setup = preset.on(board).with_context(|| format!("{preset} is not for {board}"))?;
                ensure!(setup.panel == panel, "the panel of {preset} is {}, not {panel}", setup.panel);
                setup
            }
            (None, Some(bus)) => Setup::on_bus(board, panel, bus),
            (None, None) => Setup::new(board, panel),
        };
        for wire in &wiring.pins {
            setup.pins = match parse_wire(board, wire).with_context(|| format!("--pins {wire:?}"))? {
                (signal, Some(pin)) => setup.pins.with(&[(signal, pin)]),
                (signal, None) => setup.pins.without(signal),
            };
        }
        // A preset's own rotation makes it upright, and this one comes on top.
        setup.rotation = Rotation::ALL[(setup.rotation as usize + wiring.rotate.unwrap_or_default() as usize) % 4];
        (setup.invert, setup.swap_red_blue, setup.mirror) = (wiring.invert, wiring.swap_red_blue, wiring.mirror);
        setup.offset = wiring.offset.unwrap_or(setup.offset);
        let clock = if setup.bus == Bus::I2c { &mut setup.i2c_hz } else { &mut setup.spi_hz };
        *clock = wiring.bus_hz.unwrap_or(*clock);
        setup.second_core = !wiring.one_core;
        setup.check()?;
        Ok(setup)
    }
}

fn preset_panels() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let panel = |preset: Preset| Some(Board::ALL.iter().find_map(|&board| preset.on(board))?.panel);
    Preset::ALL.iter().filter_map(move |&preset| Some(("preset", preset.name(), panel(preset)?.name())))
}

fn parse_offset(text: &str) -> Result<[u16; 2]> {
    let (column, row) = text.split_once(',').context("expected a column and a row, such as 35,0")?;
    Ok([column.trim().parse()?, row.trim().parse()?])
}

/// A signal and its pin, by number or as the silkscreen names it.
fn parse_wire(board: Board, text: &str) -> Result<(Signal, Option<u8>)> {
    let (signal, name) = text.split_once('=').context("expected a signal and a pin, such as sda=0")?;
    let (signal, name) = (signal.trim().parse()?, name.trim());
    if name.eq_ignore_ascii_case("none") {
        return Ok((signal, None));
    }
    let is_named = |&pin: &u8| name.parse() == Ok(pin) || board.pin_name(pin).to_string().eq_ignore_ascii_case(name);
    let pin =
        (0..64).find(is_named).with_context(|| format!("expected a pin such as {}, or none", board.pin_name(4)))?;
    Ok((signal, Some(pin)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use mote3d_boards::Panel;

    fn setup(line: &str) -> Result<Setup> {
        Options::parse(line.split(' '))?.setup()
    }

    #[test]
    fn pins_are_numbers_or_names() {
        let pins = setup("bluepill --pins dc=pb0,rst=17,cs=none").unwrap().pins;
        assert_eq!([Signal::Dc, Signal::Rst, Signal::Cs].map(|signal| pins.get(signal)), [Some(16), Some(17), None]);
    }

    #[test]
    fn a_preset_chooses_the_panel() {
        assert_eq!(setup("pico2 --preset pico-display").unwrap().panel, Panel::St7789_240x135);
    }

    #[test]
    fn a_setup_that_cannot_work_is_refused_with_its_cause() {
        for (line, cause) in [
            ("pico --bus i2c", "st7789 is an SPI panel"),
            ("pico --panel ssd1306 --pins sda=1", "sda must be one of: GP0 GP2"),
            ("pico --panel ssd1306 --pins sda=2", "different peripherals"),
            ("pico --pins dc=18", "sck needs a pin"),
            ("pico --pins dc=255", "expected a pin such as GP4"),
            ("pico --pins clock=2", "expected one of: sda scl sck"),
            ("pico --bus-hz 0", "clock"),
            ("pico --offset 1,0", "offset"),
            ("pico --style flat", "--model"),
            ("bluepill --preset pico-display", "is not for bluepill"),
            ("pico --preset pico-display --panel ssd1306", "is st7789-240x135"),
        ] {
            let error = format!("{:#}", setup(line).unwrap_err());
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
