//! `cargo xtask firmware`: a file to flash.
//!
//! A board is compiled once. Its panel, wiring and demo are then written into a block in its flash, and the model
//! behind the program.

mod build;
mod options;

pub use build::{Elf, cargo, folder};
pub use options::Options;

use crate::emulate::{Rig, WARM_UP};
use anyhow::{Context, Result, bail, ensure};
use mote3d_boards::{Board, Setup, Signal};
use mote3d_flash::Image;
use mote3d_gallery::Launch;
use mote3d_import::{Imported, Model};
use std::{fs, path::Path, path::PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write [default: target/firmware/BOARD-PANEL.uf2, or .bin]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// A program with its panel, wiring and model filled in.
#[derive(Clone)]
pub struct Firmware {
    pub launch: Launch,
    pub model: Option<Imported>,
    /// Without the model, on the boards that keep it behind the program.
    pub elf: Elf,
}

impl Firmware {
    /// Compiles the board unless `elf` is given, and imports the model, simplified to the flash that is left.
    pub fn new(options: &Options, elf: Option<&Elf>) -> Result<Self> {
        let setup = options.setup()?;
        // Before the slow step, so that a bad file is refused at once.
        let source = options.model.as_ref().map(Model::read).transpose()?;
        let whole = source.as_ref().map(|source| source.import(&options.import, |_| {})).transpose()?;
        let demo = if source.is_some() { Some("model".into()) } else { options.demo.as_deref().map(str::to_lowercase) };
        let build = || Elf::build(&setup, demo.as_deref(), whole.as_ref().map(|model| model.report.style));
        let mut elf = elf.cloned().map_or_else(build, Ok)?;

        let mut launch = Launch::new(setup).with_demo(demo.as_deref().unwrap_or_default());
        launch.is_paced = !options.unpaced;
        let mut model = None;
        if let Some((source, whole)) = source.zip(whole) {
            let space = model_space(setup.board, &elf)?;
            let Imported { bytes, report, .. } = model.insert(fit(&source, whole, &options.import, space.len())?);
            report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
            launch = launch.with_model(space.start, bytes.len() as u32, report.style);
            if setup.board == Board::Esp32c3 {
                elf.patch(ESP_MODEL_SPACE, bytes)?;
            }
        }
        elf.patch("MOTE3D_LAUNCH", bytemuck::bytes_of(&launch))?;
        Ok(Self { launch, model, elf })
    }

    /// The contents of an Arm board's flash.
    pub fn image(&self) -> Result<Image> {
        let mut image = Image::from_elf(&self.elf.0)?;
        if let Some(model) = &self.model {
            image.bytes.resize((model_space(self.launch.setup.board, &self.elf)?.start - image.address) as usize, 0xFF);
            image.bytes.extend(&model.bytes);
        }
        Ok(image)
    }

    /// Bytes of flash, and of RAM without the main stack.
    pub fn sizes(&self) -> Result<(usize, usize)> {
        let (flash, ram) = self.elf.sizes()?;
        Ok((if self.launch.setup.board == Board::Esp32c3 { flash } else { self.image()?.bytes.len() }, ram))
    }

    /// The file that the board's flashing tools take.
    pub fn file(&self) -> Result<Vec<u8>> {
        match self.launch.setup.board {
            Board::Pico | Board::Pico2 => self.image()?.uf2(),
            Board::BluePill => Ok(self.image()?.bytes),
            Board::Esp32c3 => {
                let [elf, image] = ["elf", "image"].map(|kind| folder().join("esp32c3").with_extension(kind));
                fs::write(&elf, &self.elf.0)?;
                let mut command = cargo(Board::Esp32c3, "run");
                command.args(["--target=host-tuple", "--no-default-features", "--features=image", "--bin=image", "--"]);
                crate::shell::run(command.args([&elf, &image]))?;
                Ok(fs::read(image)?)
            }
        }
    }
}

/// The ESP32-C3's bootloader maps only what the linker laid out, so its firmware reserves room for a model.
const ESP_MODEL_SPACE: &str = "MOTE3D_MODEL_SPACE";

/// The addresses that a model may take.
fn model_space(board: Board, elf: &Elf) -> Result<std::ops::Range<u32>> {
    if board == Board::Esp32c3 {
        return elf.symbol(ESP_MODEL_SPACE);
    }
    let Image { address, bytes } = Image::from_elf(&elf.0)?;
    Ok(address + (bytes.len() as u32).next_multiple_of(4)..address + board.flash())
}

/// Imports a model again with fewer triangles until it fits in `room` bytes, unless the user has named a count.
fn fit(model: &Model, mut imported: Imported, wanted: &mote3d_import::Options, room: usize) -> Result<Imported> {
    const FEWEST_TRIANGLES: u32 = 50;
    let mut options = wanted.clone();
    loop {
        let (bytes, report) = (imported.bytes.len(), &imported.report);
        if bytes <= room {
            return Ok(imported);
        }
        let count =
            options.triangles.unwrap_or(if report.triangles > 0 { report.triangles } else { report.vertices } as u32);
        let fewer = (u64::from(count) * room as u64 / bytes as u64) as u32 * 15 / 16;
        if wanted.triangles.is_some() || fewer < FEWEST_TRIANGLES {
            let advice = if wanted.triangles.is_some() { "; leave out --triangles to have it simplified" } else { "" };
            bail!("the model takes {bytes} bytes of flash, and {} has {room} left{advice}", wanted.board);
        }
        options.triangles = Some(fewer);
        imported = model.import(&options, |_| {})?;
    }
}

pub fn run(args: &Args) -> Result<()> {
    let Setup { board, panel, .. } = args.options.setup()?;
    let kind = if matches!(board, Board::Pico | Board::Pico2) { "uf2" } else { "bin" };
    let path = args.output.clone().unwrap_or_else(|| folder().join(format!("{board}-{panel}.{kind}")));
    let extension = path.extension().unwrap_or_default();
    ensure!(extension.eq_ignore_ascii_case(kind), "firmware for {board} is a .{kind} file, so {path:?} is misnamed");

    let firmware = Firmware::new(&args.options, None)?;
    if board == Board::BluePill {
        // The linker cannot tell whether the stack fits. Other faults are for `emulate` to report.
        let mut rig = Rig::of(&firmware)?;
        _ = rig.frames(WARM_UP);
        rig.check_stacks().with_context(|| format!("this does not fit {board}"))?;
    }
    fs::write(&path, firmware.file()?).with_context(|| format!("writing {path:?}"))?;
    if let Some(Imported { report, .. }) = &firmware.model {
        println!("{report}");
    }
    println!("{}", wiring(&firmware.launch.setup));
    let (flash, ram) = firmware.sizes()?;
    println!("Wrote {}", path.display());
    println!("It takes {flash} of {} bytes of flash, and {ram} of {} bytes of RAM.", board.flash(), board.ram());
    println!("{}", how_to_flash(board, &path));
    Ok(())
}

fn wiring(setup: &Setup) -> String {
    let sensor: &[_] = if setup.board == Board::BluePill { &[] } else { &[Signal::Sda, Signal::Scl] };
    let parts = [
        ("panel", setup.bus.signals(), ", vcc 3V3, gnd GND"),
        ("buttons", Signal::BUTTONS, " (optional, each to GND)"),
        ("MPU-6050", sensor, " (optional)"),
        ("on the board", &[Signal::Led], ""),
    ];
    let wired = parts.iter().filter(|(_, signals, _)| signals.iter().any(|&signal| setup.pins.get(signal).is_some()));
    let rows = wired.map(|(part, signals, note)| format!("  {part:<14}{}{note}\n", setup.describe(signals)));
    format!("Wiring of {} with {} on {}:\n{}", setup.board, setup.panel, setup.bus, rows.collect::<String>())
}

fn how_to_flash(board: Board, path: &Path) -> String {
    match board {
        Board::Pico | Board::Pico2 => {
            "Hold BOOTSEL while you plug the board in, and drag the file onto its drive.".into()
        }
        Board::BluePill => format!("Connect an ST-Link and run: st-flash --reset write {path:?} 0x8000000"),
        Board::Esp32c3 => format!("Plug the board in and run: espflash write-bin 0 {path:?}"),
    }
}
