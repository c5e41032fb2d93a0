//! Pictures as files.

use crate::session::Session;
use anyhow::{Context, Result};
use embedded_graphics_simulator::OutputSettings;
use mote3d_demos::TICKS_PER_SECOND;
use std::{fs, path::Path, time::Duration};

const TICKS_PER_GIF_FRAME: u32 = 2;
/// From 1, the best, to 30. It applies only to frames of more than 256 colours.
const PALETTE_SPEED: i32 = 20;
/// How long a file waits for a sensor's lines, since a pipe may never end.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn png(session: &mut Session, path: &Path) -> Result<()> {
    take_readings(session);
    let image = session.picture().to_rgb_output_image(&OutputSettings::default());
    image.save_png(path).with_context(|| format!("cannot write {path:?}"))
}

/// For a single frame, which shows a sensor's last line.
pub fn take_readings(session: &mut Session) {
    session.read_sensor(usize::MAX, PATIENCE);
    session.problem().inspect(|problem| eprintln!("warning: {problem}"));
}

pub fn gif(session: &mut Session, path: &Path, seconds: u32) -> Result<()> {
    let size = session.screen().size();
    let (width, height) = (size.width as u16, size.height as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let first = session.tick();
    let hundredths = |tick: u32| tick * 100 / TICKS_PER_SECOND;
    for tick in (0..seconds * TICKS_PER_SECOND).step_by(TICKS_PER_GIF_FRAME as usize) {
        session.advance_to(first + tick);
        session.read_sensor(1, if tick == 0 { PATIENCE } else { PATIENCE / 30 });
        let image = session.picture().to_rgb_output_image(&OutputSettings::default());
        let mut frame = gif::Frame::from_rgb_speed(width, height, &image.as_image_buffer(), PALETTE_SPEED);
        frame.delay = (hundredths(tick + TICKS_PER_GIF_FRAME) - hundredths(tick)) as u16;
        encoder.write_frame(&frame)?;
    }
    fs::write(path, encoder.into_inner()?).with_context(|| format!("cannot write {path:?}"))
}
