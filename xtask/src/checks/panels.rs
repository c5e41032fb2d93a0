//! Each panel, wiring and demo shows the host's pictures.

use super::{Gallery, matching};
use crate::emulate::first_mismatch;
use anyhow::{Context, Result, ensure};
use mote3d_boards::{Panel, Preset, Rotation, Setup, Signal};
use mote3d_emulator::{Circuit, Picture};
use std::time::Duration;

/// The first frame, which is sent whole, those drawn while the panel started, and some that follow a jump in time.
const FRAMES: usize = 7;

pub fn every_panel(gallery: &Gallery) -> Result<()> {
    for (panel, rotation) in Panel::ALL.iter().flat_map(|panel| Rotation::ALL.iter().map(move |turn| (panel, turn))) {
        gallery.show(&format!("--panel {panel} --rotate {rotation} --demo solid"), FRAMES)?;
        // It reaches every edge of the glass.
        gallery.show(&format!("--panel {panel} --rotate {rotation} --demo testcard"), 1)?;
    }
    Ok(())
}

pub fn both_families(gallery: &Gallery) -> Result<()> {
    gallery.show("--panel ssd1306 --model KNOT", 2 * FRAMES)?;
    gallery.show("--panel ssd1306 --bus spi --demo cube", FRAMES)?;
    knot_in_color(gallery)
}

pub fn knot_in_color(gallery: &Gallery) -> Result<()> {
    for line in ["--panel st7789", "--panel st7789-320x240", "--panel st7789-240x135 --rotate 90"] {
        gallery.show(&format!("{line} --model KNOT"), FRAMES)?;
    }
    Ok(())
}

pub fn other_wirings(gallery: &Gallery) -> Result<()> {
    both_families(gallery)?;
    for line in [
        "--panel ssd1306 --pins sda=26,scl=27",
        "--panel ssd1306 --bus-hz 100000",
        "--panel ssd1306 --one-core",
        "--panel sh1106 --bus spi",
        "--panel ssd1306-128x32 --bus spi --pins cs=none,rst=none",
        "--panel st7789 --pins cs=none",
        "--panel st7789 --pins sck=10,mosi=11,dc=0,rst=none,bl=none,sda=none",
        // A slow clock shows up a D/C that changes before the last bit has left.
        "--panel st7789-240x135 --bus-hz 8000000",
    ] {
        gallery.show(&format!("{line} --demo solid"), FRAMES)?;
    }
    let (firmware, mut rig) = gallery.start("--panel ssd1306 --demo solid")?;
    rig.circuit().oled_address = 0x3D;
    matching(&firmware, rig.frames(FRAMES)?).map(drop).context("at address 0x3D")
}

pub fn presets(gallery: &Gallery) -> Result<()> {
    for preset in Preset::ALL.iter().filter(|preset| preset.on(gallery.board).is_some()) {
        gallery.show(&format!("--preset {preset} --demo solid"), FRAMES)?;
    }
    Ok(())
}

/// On a standard module, each override does to the picture what it would undo on an odd one.
pub fn overrides(gallery: &Gallery) -> Result<()> {
    type Effect = fn(&Picture, usize, usize) -> u16;
    let mirrored: Effect = |plain, x, y| plain.pixels[y * plain.width + plain.width - 1 - x];
    let negative: Effect = |plain, x, y| !plain.pixels[y * plain.width + x];
    let swapped: Effect = |plain, x, y| {
        let pixel = plain.pixels[y * plain.width + x];
        pixel << 11 | pixel & 0x07E0 | pixel >> 11
    };
    for (panel, rotation) in [("ssd1306-72x40", 0), ("sh1106", 90), ("st7789-240x135", 0), ("st7789", 180)] {
        let line = format!("--panel {panel} --rotate {rotation} --demo testcard");
        let plain = gallery.show(&line, 1)?.remove(0).picture;
        for (option, effect) in [("--mirror", mirrored), ("--invert", negative), ("--swap-red-blue", swapped)] {
            let shown = gallery.start(&format!("{line} {option}"))?.1.frames(1)?.remove(0).picture;
            let expected = Picture::from_fn(plain.width, plain.height(), |x, y| effect(&plain, x, y));
            ensure!(shown == expected, "{line} {option} has another effect");
        }
    }
    Ok(())
}

/// The emulator would notice.
pub fn wrong_wirings(gallery: &Gallery) -> Result<()> {
    for (panel, mistake) in [
        (Panel::Ssd1306, "--pins sda=0,scl=1"),
        (Panel::Ssd1306_72x40, "--offset 30,0"),
        (Panel::St7789, "--pins sck=2"),
        (Panel::St7789, "--pins mosi=3"),
        (Panel::St7789, "--pins dc=0"),
        (Panel::St7789, "--pins rst=0"),
        (Panel::St7789_240x135, "--offset 53,40"),
    ] {
        let (firmware, mut rig) = gallery.start(&format!("--panel {panel} {mistake} --demo testcard"))?;
        let Setup { bus, pins, .. } = Setup::new(gallery.board, panel);
        *rig.circuit() = Circuit::new(panel, bus, pins.without(Signal::Led));
        let frames = Vec::from_iter(rig.try_frame(Duration::from_millis(500))?);
        ensure!(frames.is_empty() || first_mismatch(&firmware, &frames)?.is_some(), "{panel} works with {mistake}");
    }
    Ok(())
}

pub fn every_demo(gallery: &Gallery) -> Result<()> {
    for (name, panel) in mote3d_demos::NAMES.iter().flat_map(|name| [(name, "ssd1306"), (name, "st7789")]) {
        gallery.show(&format!("--panel {panel} --demo {name}"), FRAMES)?;
    }
    Ok(())
}

/// The Blue Pill's few demos, and its clock's wrap in the first second.
pub fn short_tour(gallery: &Gallery, panel: Panel) -> Result<()> {
    let (firmware, mut rig) = gallery.start(&format!("--panel {panel}"))?;
    let frames = matching(&firmware, rig.wait(Duration::from_millis(1200))?)?;
    super::faults::ensure_smooth(&frames[2..], 6)?;
    rig.circuit().press(&[Signal::Next]);
    rig.frames(3)?;
    ensure!(first_mismatch(&firmware, &rig.frames(1)?)?.is_some(), "the next demo did not open");
    Ok(())
}
