//! `cargo xtask check-firmware`: builds every board, and puts the emulated ones through their paces.
//!
//! Emulated time is exact, so these give the same result on every machine.

mod controls;
mod faults;
mod files;
mod own_crate;
mod panels;
mod speed;

use crate::emulate::{Frame, Rig, first_mismatch};
use crate::firmware::{self, Elf, Firmware, Options};
use crate::shell;
use anyhow::{Context, Result, bail, ensure};
use mote3d_boards::{Board, Panel};
use std::{thread, time::Instant};

type Check = fn(&Gallery) -> Result<()>;

const ON_THE_PICO: &[(&str, Check)] = &[
    ("UF2 file", files::uf2),
    ("panels and rotations", panels::every_panel),
    ("other wirings", panels::other_wirings),
    ("presets", panels::presets),
    ("overrides", panels::overrides),
    ("wrong wirings", panels::wrong_wirings),
    ("demos", panels::every_demo),
    ("tour and buttons", controls::tour_and_buttons),
    ("motion sensor", controls::motion_sensor),
    ("missing I2C panel", faults::missing_on_i2c),
    ("missing SPI panel", faults::missing_on_spi),
    ("failed transfer", faults::failed_transfer),
    ("timer wrap", faults::timer_wrap),
    ("dimming", faults::dimming),
    ("second core", speed::second_core),
    ("bus traffic", speed::bus_traffic),
    ("frame rates", speed::frame_rates),
];

const ON_THE_PICO_2: &[(&str, Check)] = &[
    ("UF2 file", files::uf2),
    ("both families", panels::both_families),
    ("motion sensor", controls::motion_sensor),
    ("missing I2C panel", faults::missing_on_i2c),
    ("missing SPI panel", faults::missing_on_spi),
    ("failed transfer", faults::failed_transfer),
    ("timer wrap", faults::timer_wrap),
    ("frame rates", speed::frame_rates),
];

/// A board's compiled gallery.
struct Gallery {
    board: Board,
    elf: Elf,
}

impl Gallery {
    fn build(board: Board, line: &str) -> Result<Self> {
        Ok(Self { board, elf: Firmware::new(&options(board, line)?, None)?.elf })
    }

    /// The firmware for these command-line options.
    fn firmware(&self, line: &str) -> Result<Firmware> {
        Firmware::new(&options(self.board, line)?, Some(&self.elf))
    }

    fn start(&self, line: &str) -> Result<(Firmware, Rig)> {
        let firmware = self.firmware(line)?;
        Rig::of(&firmware).map(|rig| (firmware, rig))
    }

    /// Runs it for some frames, each of which must be the host's.
    fn show(&self, line: &str, count: usize) -> Result<Vec<Frame>> {
        let run = |(firmware, mut rig): (Firmware, Rig)| matching(&firmware, rig.frames(count)?);
        self.start(line).and_then(run).with_context(|| line.to_owned())
    }

    fn check(&self, checks: &[(&str, Check)]) -> Result<()> {
        for (name, check) in checks {
            let start = Instant::now();
            check(self).with_context(|| format!("{}: {name}", self.board))?;
            println!("{}: {name}: ok in {:.1?}", self.board, start.elapsed());
        }
        Ok(())
    }
}

/// `KNOT` stands for our own model of 1,000 triangles.
fn options(board: Board, line: &str) -> Result<Options> {
    let word = |word: &str| if word == "KNOT" { shell::root().join("models/knot.obj") } else { word.into() };
    Options::parse([board.name()].into_iter().chain(line.split_whitespace()).map(word))
}

/// The frames, if there are some and each is the host's and not blank.
fn matching(firmware: &Firmware, frames: Vec<Frame>) -> Result<Vec<Frame>> {
    ensure!(!frames.is_empty(), "no frame was shown");
    if let Some(frame) = first_mismatch(firmware, &frames)? {
        bail!("the panel differs from the host's picture at tick {}", frame.tick);
    }
    ensure!(frames.iter().all(|frame| frame.picture.pixels.iter().any(|&pixel| pixel != 0)), "a frame is blank");
    Ok(frames)
}

/// Its flash holds one family and one style, so it is built for each. The emulator fails if its stack runs out.
fn blue_pill() -> Result<()> {
    let build = |line| Gallery::build(Board::BluePill, line);
    let knot = "--panel st7789 --model KNOT";
    let gallery = build(knot)?;
    let report = gallery.firmware(knot)?.model.context("no model")?.report;
    ensure!(report.triangles >= 1000, "bluepill has no room for 1,000 smooth triangles");
    gallery.check(&[("smooth model", panels::knot_in_color), ("flash", files::model_fits_or_is_refused)])?;
    build("--panel st7789")?
        .check(&[("tour", |it| panels::short_tour(it, Panel::St7789)), ("replugging", faults::missing_on_spi)])?;
    for line in ["--panel st7789 --demo testcard", "--panel ssd1306 --model KNOT"] {
        build(line)?.show(line, 2)?;
    }
    build("--panel ssd1306")?.check(&[
        ("tour", |it| panels::short_tour(it, Panel::Ssd1306)),
        ("missing I2C panel", faults::missing_on_i2c),
        ("failed transfer", faults::failed_transfer),
    ])
}

fn lint(board: Board) -> Result<()> {
    shell::run(firmware::cargo(board, "fmt").arg("--check"))?;
    let arguments = ["--quiet", "--release", "--target", board.target(), "--", "-D", "warnings"];
    shell::run(firmware::cargo(board, "clippy").args(arguments))
}

/// Needs the Rust target of each of [`Board::ALL`].
pub fn run() -> Result<()> {
    thread::scope(|scope| {
        // Linking takes one core, so each board is emulated while the next is built.
        let mut runs = Vec::new();
        for (board, checks) in [(Board::Pico, ON_THE_PICO), (Board::Pico2, ON_THE_PICO_2)] {
            let gallery = Gallery::build(board, "")?;
            runs.push(scope.spawn(move || gallery.check(checks)));
        }
        own_crate::check(Board::Pico, Panel::St7789)?;
        blue_pill()?;
        Gallery::build(Board::Esp32c3, "")?.check(&[("flash and RAM", files::fits)])?;
        Board::ALL.iter().try_for_each(|&board| lint(board))?;
        let runner =
            ["--release", "--target=host-tuple", "--no-default-features", "--features=flash", "--", "-Dwarnings"];
        shell::run(firmware::cargo(Board::Pico, "clippy").arg("--quiet").args(runner))?;
        runs.into_iter().try_for_each(|run| run.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
