//! Several screens, side by side on one picture.

use anyhow::Result;
use embedded_graphics::{
    mono_font::{MonoTextStyle, ascii::FONT_9X15},
    pixelcolor::Rgb888,
    prelude::*,
    text::{Baseline, Text},
};
use embedded_graphics_simulator::{OutputSettings, OutputSettingsBuilder, SimulatorDisplay};
use image::{
    Rgb, RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    imageops,
};
use mote3d::{PanelColor, Renderer, Scene};

/// The pixels between screens, and round them.
const GAP: u32 = 8;
const BEZEL: Rgb888 = Rgb888::new(0x30, 0x34, 0x3C);

pub struct Sheet(pub RgbImage);

/// What a display of this colour type shows, with each pixel `scale` times as wide.
pub fn screen<C: PanelColor + Into<Rgb888>>(scene: &Scene<'_, C>, size: Size, scale: u32) -> RgbImage {
    let mut display = SimulatorDisplay::new(size);
    let Ok(()) = Renderer::new().draw(scene, &mut display.color_converted());
    to_image(&display, &OutputSettingsBuilder::new().scale(scale).pixel_spacing(0).build())
}

pub fn caption(text: &str) -> RgbImage {
    let text = Text::with_baseline(text, Point::zero(), MonoTextStyle::new(&FONT_9X15, Rgb888::WHITE), Baseline::Top);
    let mut display = SimulatorDisplay::with_default_color(text.bounding_box().size, BEZEL);
    let Ok(_) = text.draw(&mut display);
    to_image(&display, &OutputSettings::default())
}

fn to_image(display: &SimulatorDisplay<Rgb888>, settings: &OutputSettings) -> RgbImage {
    let output = display.to_rgb_output_image(settings);
    let pixels = output.as_image_buffer();
    RgbImage::from_fn(pixels.width(), pixels.height(), |x, y| pixels[(x, y)])
}

/// Pictures from left to right, each in the middle of the height.
pub fn row(parts: &[RgbImage]) -> RgbImage {
    let width = parts.iter().map(|part| part.width() + GAP).sum::<u32>() - GAP;
    let height = parts.iter().map(RgbImage::height).max().unwrap_or(0);
    let (mut row, mut left) = (blank(width, height), 0);
    for part in parts {
        imageops::replace(&mut row, part, left.into(), ((height - part.height()) / 2).into());
        left += part.width() + GAP;
    }
    row
}

/// Pictures from top to bottom, each in the middle of the width.
pub fn column(parts: &[RgbImage]) -> RgbImage {
    imageops::rotate90(&row(&parts.iter().map(imageops::rotate270).collect::<Vec<_>>()))
}

fn blank(width: u32, height: u32) -> RgbImage {
    RgbImage::from_pixel(width, height, Rgb([BEZEL.r(), BEZEL.g(), BEZEL.b()]))
}

impl Sheet {
    /// A picture with a border.
    pub fn new(content: &RgbImage) -> Self {
        let mut sheet = blank(content.width() + 2 * GAP, content.height() + 2 * GAP);
        imageops::replace(&mut sheet, content, GAP.into(), GAP.into());
        Self(sheet)
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        // Filters only get in the way of runs of one colour.
        self.0.write_with_encoder(PngEncoder::new_with_quality(
            &mut bytes,
            CompressionType::Best,
            FilterType::NoFilter,
        ))?;
        Ok(bytes)
    }
}
