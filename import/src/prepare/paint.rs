//! Colours: from textures, and made to show on a black screen.

use glam::Vec2;

use super::surface::Face;
use crate::model::{Paint, Rgb, Texture, Wrap, rgb, unit};

/// For the parts of a coloured model that have no colour.
pub const UNPAINTED: Rgb = [204; 3];

/// Whether no face blends colours, so that one for each face says everything.
pub fn is_by_face(faces: &[Face]) -> bool {
    faces.iter().all(|face| match face.paint {
        Some(Paint::Colors([a, b, c])) => a == b && a == c,
        Some(Paint::Texture(..)) => false,
        None => true,
    })
}

/// Replaces textures with the colour that they have at each corner.
pub fn textures_to_colors(faces: &mut [Face], textures: &[Texture]) {
    for face in faces {
        if let Some(Paint::Texture(texture, uvs)) = face.paint {
            let colors = uvs.map(|uv| textures[texture as usize].sample(uv)).map(|[r, g, b, _]| [r, g, b]);
            face.paint = Some(Paint::Colors(colors));
        }
    }
}

/// Lightens a colour that would be lost against a black background once it is shaded.
pub fn visible(color: Rgb) -> Rgb {
    const DARKEST: f32 = 0.2;
    rgb(unit(color) + (DARKEST - unit(color).max_element()).max(0.0))
}

impl Texture {
    /// The nearest texel.
    pub fn sample(&self, uv: Vec2) -> [u8; 4] {
        let texel = |at: f32, wrap: Wrap, side: u32| {
            let within = match wrap {
                // The far edge of an image that is used once belongs to it, not to its next repeat.
                Wrap::Repeat if !(0.0..=1.0).contains(&at) => at.rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (at.rem_euclid(2.0) - 1.0).abs(),
                _ => at,
            };
            ((within * side as f32) as u32).min(side - 1)
        };
        let (width, height) = self.image.dimensions();
        self.image[(texel(uv.x, self.wrap[0], width), texel(uv.y, self.wrap[1], height))].0
    }
}
