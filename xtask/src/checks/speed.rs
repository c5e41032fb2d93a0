//! Frame rates and bus traffic, in emulated time.

use super::Gallery;
use crate::emulate::{Speed, WARM_UP};
use anyhow::{Result, ensure};

fn measure(gallery: &Gallery, line: &str, frames: usize) -> Result<Speed> {
    let speed = Speed::of(&gallery.show(line, WARM_UP + frames)?, !line.contains("--unpaced"));
    println!("{} {line}: {} fps, {} bytes a frame", gallery.board, speed.fps, speed.bus_bytes_per_frame);
    Ok(speed)
}

pub fn frame_rates(gallery: &Gallery) -> Result<()> {
    for (line, least) in [
        ("--panel ssd1306 --demo cube", 60.0),
        ("--panel ssd1306 --model KNOT", 55.0),
        ("--panel st7789 --model KNOT", 60.0),
        ("--panel st7789 --demo voxels", 30.0),
    ] {
        let fps = measure(gallery, line, 30)?.fps;
        ensure!(fps >= least, "{line} gives {fps} fps, not {least}");
    }
    Ok(())
}

/// On a scene and a bus that leave the cores as the limit.
pub fn second_core(gallery: &Gallery) -> Result<()> {
    for panel in ["st7789", "ssd1306 --bus spi"] {
        let line = format!("--panel {panel} --model KNOT --unpaced");
        let ratio = measure(gallery, &line, 16)?.fps / measure(gallery, &format!("{line} --one-core"), 16)?.fps;
        ensure!(ratio >= 1.6, "on {panel} two cores are {ratio:.2} times as fast as one");
    }
    Ok(())
}

pub fn bus_traffic(gallery: &Gallery) -> Result<()> {
    for panel in ["ssd1306", "ssd1306 --bus spi", "st7789"] {
        let frames = gallery.show(&format!("--panel {panel} --demo order"), 25)?;
        let sent = frames[24].traffic.pixel_bytes - frames[0].traffic.pixel_bytes;
        ensure!(sent == 0, "a still picture on {panel} takes {sent} bytes of pixels");
    }
    let bytes = measure(gallery, "--panel st7789 --model KNOT", 30)?.bus_bytes_per_frame;
    ensure!(bytes * 100 < 240 * 240 * 2 * 60, "a turning model sends {bytes} bytes a frame");
    Ok(())
}
