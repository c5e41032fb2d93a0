//! The firmware neither hangs nor panics, and comes back with a whole picture.

use super::{Gallery, matching};
use crate::emulate::{Frame, WARM_UP};
use anyhow::{Context, Result, ensure};
use mote3d_boards::{Board, Signal, TICKS_PER_SECOND};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

/// Absent at the start, then unplugged in the middle of a frame, with a moving picture and a still one.
pub fn missing_on_i2c(gallery: &Gallery) -> Result<()> {
    // The Blue Pill's tour has no still demo.
    for demo in ["cube", "order"].iter().take(if gallery.board == Board::BluePill { 1 } else { 2 }) {
        let (firmware, mut rig) = gallery.start(&format!("--panel ssd1306 --demo {demo}"))?;
        for when in ["absent", "unplugged"] {
            rig.circuit().unplug();
            rig.wait(SECOND / 10)?;
            let before = rig.circuit().traffic.led_changes;
            ensure!(rig.wait(SECOND / 2)?.is_empty(), "{demo}, {when}: frames count as shown");
            ensure!(rig.circuit().traffic.led_changes >= before + 3, "{demo}, {when}: the LED does not blink");

            rig.circuit().plug_in();
            let frames = matching(&firmware, rig.frames(WARM_UP)?).with_context(|| format!("{demo}, {when}"))?;
            ensure!(frames[0].traffic.led_changes == frames[WARM_UP - 1].traffic.led_changes, "the LED still blinks");
            rig.wait(SECOND / 100)?;
        }
    }
    Ok(())
}

/// SPI gets no answer, so the panel is set up again every two seconds for as long as the picture moves.
pub fn missing_on_spi(gallery: &Gallery) -> Result<()> {
    let families = ["--panel st7789-240x135", "--panel ssd1306 --bus spi"];
    // The Blue Pill's firmware is for one family.
    for line in &families[..if gallery.board == Board::BluePill { 1 } else { 2 }] {
        let (firmware, mut rig) = gallery.start(&format!("{line} --demo cube"))?;
        for when in ["absent", "unplugged"] {
            rig.circuit().unplug();
            rig.wait(SECOND / 2)?;
            rig.circuit().plug_in();
            rig.wait(5 * SECOND)?;
            matching(&firmware, rig.frames(WARM_UP)?).with_context(|| format!("{line}, {when}"))?;
        }
    }
    Ok(())
}

/// A byte is refused in the middle of a frame, and later the clock line is held low for a while.
pub fn failed_transfer(gallery: &Gallery) -> Result<()> {
    let (firmware, mut rig) = gallery.start("--panel ssd1306 --demo cube")?;
    for bytes in [500, 0, 37] {
        rig.circuit().refuse_after = Some(bytes);
        matching(&firmware, rig.frames(WARM_UP)?).with_context(|| format!("refused after {bytes} bytes"))?;
        ensure!(rig.circuit().refuse_after.is_none(), "no byte was refused");
    }
    rig.circuit().i2c_stuck = true;
    ensure!(rig.wait(SECOND / 2)?.is_empty(), "frames count as shown on a stuck bus");
    rig.circuit().i2c_stuck = false;
    matching(&firmware, rig.frames(WARM_UP)?).map(drop).context("after a stuck bus")
}

/// A Pico's alarms count microseconds in 32 bits.
pub fn timer_wrap(gallery: &Gallery) -> Result<()> {
    let wrap = Duration::from_micros(1 << 32);
    let (firmware, mut rig) = gallery.start("--panel ssd1306 --demo cube")?;
    rig.frames(WARM_UP)?;
    let now = rig.machine.now();
    rig.machine.skip(wrap - now - SECOND);
    rig.wait(SECOND * 3 / 4)?;
    let frames = matching(&firmware, rig.wait(SECOND / 2)?)?;
    let wrap_tick = (wrap * TICKS_PER_SECOND).as_secs() as u32;
    ensure!((frames[0].tick..frames[frames.len() - 1].tick).contains(&wrap_tick), "the frames do not span the wrap");
    ensure_smooth(&frames, 1)
}

/// Each frame follows the last by at most this many ticks, both by its own count and by the emulator's clock.
pub fn ensure_smooth(frames: &[Frame], most_ticks: u32) -> Result<()> {
    for (before, after) in frames.iter().zip(&frames[1..]) {
        let is_prompt = after.time - before.time <= SECOND * (most_ticks + 1) / TICKS_PER_SECOND;
        let is_next = (1..=most_ticks).contains(&after.tick.wrapping_sub(before.tick));
        ensure!(is_prompt && is_next, "motion jumps from tick {} to {}", before.tick, after.tick);
    }
    Ok(())
}

pub fn dimming(gallery: &Gallery) -> Result<()> {
    for bus in ["i2c", "spi"] {
        let (firmware, mut rig) = gallery.start(&format!("--panel ssd1306 --bus {bus} --demo order"))?;
        let mut contrast_after = |seconds| {
            rig.machine.skip(seconds * SECOND);
            matching(&firmware, rig.frames(WARM_UP)?)?;
            rig.circuit().contrast().context("no OLED")
        };
        let [bright, early, late] = [contrast_after(0)?, contrast_after(298)?, contrast_after(3)?];
        ensure!(early == bright && late < bright / 8, "on {bus} the contrast is {bright}, {early} and then {late}");
        rig.circuit().press(&[Signal::Next]);
        rig.frames(WARM_UP)?;
        ensure!(rig.circuit().contrast() == Some(bright), "on {bus} a new picture stays dim");
    }
    Ok(())
}
