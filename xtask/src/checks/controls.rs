//! Buttons and the motion sensor drive the demos.

use super::{Gallery, matching};
use crate::emulate::{Frame, WARM_UP, host};
use crate::firmware::Firmware;
use anyhow::{Result, ensure};
use mote3d::Quat;
use mote3d_boards::{Input, Signal};
use std::time::Duration;

/// Whether the frames are the host's for a button that went down at one of them, and stayed down.
fn shows_a_press(firmware: &Firmware, frames: &[Frame], button: Signal) -> Result<bool> {
    let matches = |first: usize| {
        let input = |at: usize| Input::from_buttons(|signal| signal == button && at >= first);
        let script: Vec<_> = frames.iter().enumerate().map(|(at, frame)| (frame.tick, input(at))).collect();
        anyhow::Ok(host::pictures(firmware, &script)?.iter().eq(frames.iter().map(|frame| &frame.picture)))
    };
    let found: Vec<_> = (0..=frames.len()).map(matches).collect::<Result<_>>()?;
    Ok(found.contains(&true) && !found[frames.len()])
}

pub fn tour_and_buttons(gallery: &Gallery) -> Result<()> {
    let (firmware, mut rig) = gallery.start("--panel ssd1306")?;
    let mut frames = rig.frames(WARM_UP)?;
    for _ in 0..2 {
        rig.machine.skip(Duration::from_secs(10));
        frames.extend(rig.frames(WARM_UP)?);
    }
    ensure!(matching(&firmware, frames)?.iter().any(|frame| frame.tick > 1200), "the clock did not move on");

    for &button in Signal::BUTTONS {
        let (firmware, mut rig) = gallery.start("--preset waveshare-lcd-1.3 --demo cube")?;
        rig.frames(WARM_UP)?;
        rig.circuit().press(&[button]);
        ensure!(shows_a_press(&firmware, &rig.frames(6)?, button)?, "{button} does not do what it does on the host");
    }
    Ok(())
}

/// A sensor that is held still with its nose up, plugged in after the start, beside a panel of either family.
pub fn motion_sensor(gallery: &Gallery) -> Result<()> {
    for panel in ["ssd1306", "st7789-240x135"] {
        let (firmware, mut rig) = gallery.start(&format!("--panel {panel} --demo attitude"))?;
        matching(&firmware, rig.frames(WARM_UP)?)?;
        rig.circuit().hold_sensor([0.5, 0.0, 0.866]);
        let shown = rig.frames(20)?.remove(19);

        let difference = |degrees: i32| {
            // The sensor's x rises when it turns backwards about its y.
            let mut input = Input::default();
            input.orientation = Some(Quat::from_rotation_y(mote3d::Angle::degrees(-degrees)));
            let expected = host::pictures(&firmware, &[(shown.tick, input)])?.remove(0);
            anyhow::Ok((expected.pixels.iter().zip(&shown.picture.pixels).filter(|(a, b)| a != b).count(), degrees))
        };
        let nearest = (-45..=45).step_by(3).map(difference).collect::<Result<Vec<_>>>()?.into_iter().min();
        ensure!(matches!(nearest, Some((_, 30))), "{panel} is nearest to (pixels, degrees) {nearest:?}, not to 30°");
    }
    Ok(())
}
