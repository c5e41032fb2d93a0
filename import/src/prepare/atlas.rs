//! Brings all of a model's textures and plain colours into the one small image that a mesh can have.

use std::collections::BTreeMap;

use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};

use super::paint::{UNPAINTED, visible};
use super::surface::Face;
use crate::model::{Paint, Rgb, Texture, Wrap};

/// Returns an image with power-of-two sides of at most `side`, and points every face into it as texture 0.
///
/// No coordinate ends up further than `reach` from 0.
pub fn pack(faces: &mut [Face], textures: &[Texture], side: u32, reach: f32) -> RgbaImage {
    let mut regions: BTreeMap<u32, Region> = BTreeMap::new();
    let mut swatches: BTreeMap<Rgb, u32> = BTreeMap::new();
    for face in faces.iter_mut() {
        if let Some(Paint::Texture(texture, uvs)) = &mut face.paint {
            let (low, _) = bounds(uvs);
            let repeats = Vec2::from(textures[*texture as usize].wrap.map(period));
            let shift = Vec2::select(repeats.cmpgt(Vec2::ZERO), ((low + 1e-3) / repeats).floor() * repeats, Vec2::ZERO);
            *uvs = uvs.map(|uv| (uv - shift).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST)));
            let (low, high) = bounds(uvs);
            let region = regions.entry(*texture).or_insert(Region { low, high, corner: Vec2::ZERO });
            (region.low, region.high) = (region.low.min(low), region.high.max(high));
        } else {
            swatches.insert(swatch(face), 0);
        }
    }

    if let (Some((&only, region)), 1, 0) = (regions.first_key_value(), regions.len(), swatches.len()) {
        let texture = &textures[only as usize];
        let stays_inside = region.low.min_element() > -1e-3 && region.high.max_element() < 1.001;
        let in_reach = region.low.abs().max(region.high.abs()).max_element() <= reach;
        if stays_inside || texture.wrap == [Wrap::Repeat; 2] && in_reach {
            let (width, height) = texture.image.dimensions();
            let [width, height] = [width, height].map(|length| length.next_power_of_two().min(side));
            // An image that is used once must not wrap round to its far side at an edge.
            let margin = 0.5 / Vec2::new(width as f32, height as f32);
            for face in faces {
                if let Some(Paint::Texture(_, uvs)) = face.paint {
                    let inside = |uv: Vec2| if stays_inside { uv.clamp(margin, 1.0 - margin) } else { uv };
                    face.paint = Some(Paint::Texture(0, uvs.map(inside)));
                }
            }
            return imageops::thumbnail(&texture.image, width, height);
        }
    }

    // Each texture gets a tile, which shows it as often as its faces repeat it. Colours get a texel, in rows below.
    let mut atlas = RgbaImage::from_pixel(side, side, Rgba([0, 0, 0, u8::MAX]));
    let swatch_rows = (swatches.len() as u32).div_ceil(side).min(side / 2);
    let columns = (regions.len() as f32).sqrt().ceil().max(1.0) as u32;
    let rows = (regions.len() as u32).div_ceil(columns).max(1);
    let (width, height) = ((side / columns).max(1), ((side - swatch_rows) / rows).max(1));
    let tile_size = Vec2::new(width as f32, height as f32);
    for ((&texture, region), index) in regions.iter_mut().zip(0..) {
        let (x, y) = (index % columns * width % side, index / columns * height % side);
        region.corner = Vec2::new(x as f32, y as f32);
        imageops::replace(&mut atlas, &region.tile(&textures[texture as usize], width, height), x.into(), y.into());
    }
    for ((&[r, g, b], place), index) in swatches.iter_mut().zip(0..) {
        *place = side * side - 1 - index.min(swatch_rows * side - 1);
        atlas[(*place % side, *place / side)] = Rgba([r, g, b, u8::MAX]);
    }
    for face in faces {
        let texels = if let Some(Paint::Texture(texture, uvs)) = face.paint {
            let Region { low, high, corner } = regions[&texture];
            uvs.map(|uv| corner + (uv - low) / (high - low).max(Vec2::splat(1e-6)) * (tile_size - 1.0))
        } else {
            let place = swatches[&swatch(face)];
            [Vec2::new((place % side) as f32, (place / side) as f32); 3]
        };
        face.paint = Some(Paint::Texture(0, texels.map(|texel| (texel + 0.5) / side as f32)));
    }
    atlas
}

/// Past this many repeats across one face, a texture is only its average colour.
const FARTHEST: f32 = 256.0;

/// The range of coordinates that faces use in one texture, and where its tile is.
#[derive(Clone, Copy)]
struct Region {
    low: Vec2,
    high: Vec2,
    corner: Vec2,
}

impl Region {
    fn tile(&self, texture: &Texture, width: u32, height: u32) -> RgbaImage {
        const SAMPLES: u32 = 4;
        let (fine_width, fine_height) = (width * SAMPLES, height * SAMPLES);
        let step = (self.high - self.low) / Vec2::new(fine_width as f32, fine_height as f32);
        let sample = |x, y| Rgba(texture.sample(self.low + (Vec2::new(x as f32, y as f32) + 0.5) * step));
        imageops::thumbnail(&RgbaImage::from_fn(fine_width, fine_height, sample), width, height)
    }
}

fn bounds(&[a, b, c]: &[Vec2; 3]) -> (Vec2, Vec2) {
    (a.min(b).min(c), a.max(b).max(c))
}

/// How far coordinates can shift without changing the picture.
fn period(wrap: Wrap) -> f32 {
    match wrap {
        Wrap::Repeat => 1.0,
        Wrap::Mirror => 2.0,
        Wrap::Clamp => 0.0,
    }
}

/// A face's colour, to four bits a channel so that a model cannot have too many.
fn swatch(face: &Face) -> Rgb {
    let color = if let Some(Paint::Colors([first, ..])) = face.paint { first } else { UNPAINTED };
    visible(color).map(|channel| (channel >> 4) * 17)
}
