//! Pictures of the demos.

use super::sheet::{Sheet, caption, column, row, screen};
use anyhow::Result;
use embedded_graphics::{
    pixelcolor::{BinaryColor, Rgb565, Rgb888},
    prelude::Size,
};
use image::RgbImage;
use mote3d::PanelColor;
use mote3d_demos::{Exhibit, Gallery, Model, NAMES};

const LCD: Size = Size::new(240, 240);
const OLED: Size = Size::new(128, 64);
const TICKS_PER_TURN: u32 = 360;
const TICKS_PER_FRAME: u32 = 4;
const HUNDREDTHS_PER_FRAME: u16 = 5;

fn shot<C: PanelColor + Into<Rgb888>>(demo: &str, model: usize, tick: u32, size: Size, scale: u32) -> RgbImage {
    let mut gallery = Gallery::<C>::new(Exhibit::ALL, size).with_models(&Model::SAMPLES[model..=model]);
    gallery.open(demo);
    gallery.advance_to(tick);
    gallery.show(|scene| screen(scene, size, scale))
}

/// A GIF of one turn of three of the sample models.
pub fn turning() -> Result<Vec<u8>> {
    let frames = (0..TICKS_PER_TURN).step_by(TICKS_PER_FRAME as usize).map(|tick| {
        let oleds = [1, 2].map(|model| shot::<BinaryColor>("model", model, tick, OLED, 2));
        Sheet::new(&row(&[shot::<Rgb565>("model", 0, tick, LCD, 1), column(&oleds)])).0
    });
    let frames: Vec<_> = frames.collect();
    let (width, height) = (frames[0].width() as u16, frames[0].height() as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for frame in frames {
        encoder
            .write_frame(&gif::Frame { delay: HUNDREDTHS_PER_FRAME, ..gif::Frame::from_rgb(width, height, &frame) })?;
    }
    Ok(encoder.into_inner()?)
}

/// Every demo, on both families of panel.
pub fn gallery() -> Sheet {
    const TICK: u32 = 70;
    let tile = |&demo: &&str| {
        column(&[caption(demo), shot::<Rgb565>(demo, 3, TICK, LCD, 1), shot::<BinaryColor>(demo, 1, TICK, OLED, 1)])
    };
    let rows: Vec<_> = NAMES.chunks(5).map(|demos| row(&demos.iter().map(tile).collect::<Vec<_>>())).collect();
    Sheet::new(&column(&rows))
}
