//! An image in the renderer's formats: a palette where that loses nothing and is smaller, and RGB565 otherwise.

use image::{Rgba, RgbaImage};
use mote3d::{Color, MeshError, Texture};

use crate::prepare::paint::visible;

/// Magenta marks holes. A texel that really has this colour gets the least step of green.
const HOLE: Color = Color::new(255, 0, 255);
const HOLE_565: u16 = 0xF81F;
const LEAST_GREEN: u16 = 1 << 5;

pub struct Image {
    pub size: [usize; 2],
    texels: Vec<u16>,
    palette: Vec<u16>,
    /// Empty unless the palette is used.
    indices: Vec<u8>,
}

impl Image {
    pub fn new(image: &RgbaImage) -> Self {
        let texels: Vec<u16> = image.pixels().map(texel).collect();
        let mut palette = texels.clone();
        palette.sort_unstable();
        palette.dedup();
        let is_smaller = palette.len() <= 256 && palette.len() * 2 < texels.len();
        let indices =
            texels.iter().filter(|_| is_smaller).map(|texel| palette.partition_point(|entry| entry < texel) as u8);
        Self { size: [image.width() as usize, image.height() as usize], indices: indices.collect(), texels, palette }
    }

    pub fn texture(&self) -> Result<Texture<'_>, MeshError> {
        let [width, height] = self.size;
        let texture = match self.indices[..] {
            [] => Texture::rgb565(width, height, &self.texels)?,
            _ => Texture::indexed(width, height, &self.indices, &self.palette)?,
        };
        Ok(if self.palette.contains(&HOLE_565) { texture.with_transparent(HOLE) } else { texture })
    }
}

fn texel(&Rgba([r, g, b, alpha]): &Rgba<u8>) -> u16 {
    let [r, g, b] = visible([r, g, b]).map(u16::from);
    let steps = |channel: u16, most: u16| (channel * most + 127) / 255;
    match steps(r, 31) << 11 | steps(g, 63) << 5 | steps(b, 31) {
        _ if alpha < 128 => HOLE_565,
        HOLE_565 => HOLE_565 | LEAST_GREEN,
        color => color,
    }
}
