//! `cargo xtask emulate`: runs a firmware, and rebuilds its pictures from the bytes on the bus.

pub mod host;
mod rig;

pub use rig::{Frame, Rig, first_mismatch};

use crate::firmware::{Elf, Firmware, Options};
use anyhow::{Context, Result, bail};
use embedded_graphics::{pixelcolor::Rgb565, pixelcolor::Rgb888, pixelcolor::raw::RawU16, prelude::*};
use mote3d_boards::TICKS_PER_SECOND;
use mote3d_emulator::Picture;
use mote3d_flash::Image;
use std::path::{Path, PathBuf};

/// Frames that were begun while the panel started up, and say nothing about speed.
pub const WARM_UP: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// How many frames to measure
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..=3600))]
    frames: u16,
    /// Save the last frame, as the panel shows it
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long, conflicts_with = "profile")]
    json: bool,
    /// List the functions that the cores spend their cycles in
    #[arg(long)]
    profile: bool,
    /// Run this program of your own, in place of the gallery; the options say how the panel is wired
    #[arg(long, value_name = "FILE", conflicts_with_all = ["demo", "model", "unpaced"])]
    elf: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// Averages over a run of frames.
pub struct Speed {
    pub fps: f64,
    pub bus_bytes_per_frame: u64,
}

impl Speed {
    /// Over the frames after the [`WARM_UP`].
    pub fn of(frames: &[Frame], is_paced: bool) -> Self {
        let (before, last, count) = (&frames[WARM_UP - 1], &frames[frames.len() - 1], frames.len() - WARM_UP);
        // Ticks follow the clock without the jitter of a frame's own length.
        let seconds = match is_paced {
            true => f64::from(last.tick.wrapping_sub(before.tick)) / f64::from(TICKS_PER_SECOND),
            false => (last.time - before.time).as_secs_f64(),
        };
        Self {
            fps: (10.0 * count as f64 / seconds).round() / 10.0,
            bus_bytes_per_frame: (last.traffic.bus_bytes - before.traffic.bus_bytes) / count as u64,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let setup = args.options.setup()?;
    if !setup.board.is_emulated() {
        bail!("{} can be built but not emulated", setup.board);
    }
    let (firmware, elf, image) = match &args.elf {
        Some(path) => {
            let elf = Elf::read(path)?;
            let image = Image::from_elf(&elf.0).with_context(|| path.display().to_string())?;
            (None, elf, image)
        }
        None => {
            let firmware = Firmware::new(&args.options, None)?;
            let (elf, image) = (firmware.elf.clone(), firmware.image()?);
            (Some(firmware), elf, image)
        }
    };
    let mut rig = Rig::new(&setup, &elf, &image)?;
    let mut frames = rig.frames(WARM_UP)?;
    if args.profile {
        rig.machine.start_profile();
    }
    frames.extend(rig.frames(args.frames.into())?);

    let mismatch = firmware.as_ref().map(|firmware| first_mismatch(firmware, &frames)).transpose()?;
    let last = mismatch.flatten().unwrap_or(&frames[frames.len() - 1]);
    if let Some(path) = &args.png {
        save(&last.picture, path).with_context(|| format!("writing {path:?}"))?;
    }
    let Speed { fps, bus_bytes_per_frame } = Speed::of(&frames, !args.options.unpaced);
    let results = serde_json::json!({
        "board": setup.board.name(),
        "panel": setup.panel.name(),
        "frames": args.frames,
        "last_tick": last.tick,
        "fps": fps,
        "bus_bytes_per_frame": bus_bytes_per_frame,
        "matches_host": mismatch.map(|frame| frame.is_none()),
        "flash_bytes": image.bytes.len(),
        "static_ram_bytes": elf.sizes()?.1,
        "peak_stack_bytes": rig.machine.peak_stacks(),
    });
    match results.as_object().filter(|_| !args.json) {
        Some(rows) => {
            rows.iter().for_each(|(name, value)| println!("{name:<20} {}", value.to_string().trim_matches('"')))
        }
        None => println!("{results}"),
    }
    for (function, cycles) in rig.machine.profile(&elf.0)?.iter().take(30) {
        println!("{:>9} cycles a frame  {function}", cycles / u64::from(args.frames));
    }
    if let Some(frame) = mismatch.flatten() {
        bail!("the panel differs from the host's picture at tick {}; --png saves that frame", frame.tick);
    }
    Ok(())
}

fn save(picture: &Picture, path: &Path) -> Result<()> {
    let colors = picture.pixels.iter().map(|&pixel| Rgb888::from(Rgb565::from(RawU16::new(pixel))));
    let bytes: Vec<u8> = colors.flat_map(|color| [color.r(), color.g(), color.b()]).collect();
    let (width, height) = (picture.width as u32, picture.height() as u32);
    Ok(image::save_buffer_with_format(path, &bytes, width, height, image::ColorType::Rgb8, image::ImageFormat::Png)?)
}
