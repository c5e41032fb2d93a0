use super::{MeshError, error::attempt};
use crate::Color;

/// An image for [`Style::textured`](crate::Style::textured), read in place. Rows run from the top, and each side is
/// a power of two up to 256.
///
/// ```
/// use mote3d::{Mesh, Texture, or_compile_error};
///
/// const CHECKS: Texture = or_compile_error!(Texture::rgb565(2, 2, &[0xFFFF, 0xF800, 0xF800, 0xFFFF]));
/// static CRATE: Mesh = Mesh::CUBE.with_texture(CHECKS);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    pub(crate) texels: Texels<'a>,
    pub(crate) width_bits: u8,
    pub(crate) height_bits: u8,
    /// The RGB565 value that is not drawn.
    pub(crate) transparent: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Texels<'a> {
    Rgb565(&'a [u16]),
    Indexed { indices: &'a [u8], palette: &'a [u16] },
}

impl<'a> Texture<'a> {
    /// The longest side that a texture can have.
    pub const MAX_SIDE: usize = 256;

    /// From one RGB565 value for each texel.
    pub const fn rgb565(width: usize, height: usize, texels: &'a [u16]) -> Result<Self, MeshError> {
        Self::new(width, height, texels.len(), Texels::Rgb565(texels))
    }

    /// From one byte for each texel, which picks an RGB565 value from a palette of up to 256.
    pub const fn indexed(
        width: usize,
        height: usize,
        indices: &'a [u8],
        palette: &'a [u16],
    ) -> Result<Self, MeshError> {
        let palette = if palette.len() > 256 { palette.split_at(256).0 } else { palette };
        let texture = attempt!(Self::new(width, height, indices.len(), Texels::Indexed { indices, palette }));
        let mut at = 0;
        while at < indices.len() {
            if indices[at] as usize >= palette.len() {
                return Err(MeshError::IndexOutOfRange);
            }
            at += 1;
        }
        Ok(texture)
    }

    const fn new(width: usize, height: usize, count: usize, texels: Texels<'a>) -> Result<Self, MeshError> {
        const fn is_side(length: usize) -> bool {
            length.is_power_of_two() && length <= Texture::MAX_SIDE
        }
        if !(is_side(width) && is_side(height) && width * height == count) {
            return Err(MeshError::TextureSize);
        }
        Ok(Self { texels, width_bits: width.ilog2() as u8, height_bits: height.ilog2() as u8, transparent: None })
    }

    /// With holes wherever a texel has this colour, cut to RGB565.
    pub const fn with_transparent(self, color: Color) -> Self {
        Self { transparent: Some(color.to_565()), ..self }
    }
}
