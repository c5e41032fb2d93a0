//! What a panel shows.

use mote3d_boards::Rotation;

/// RGB565 pixels in rows. A lit OLED pixel is white.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Row after row.
    pub pixels: Vec<u16>,
}

impl Picture {
    /// Asks for each pixel by column and row.
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u16) -> Self {
        Self { width, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Turns the panel so that a picture drawn at this rotation is upright.
    pub fn upright(self, rotation: Rotation) -> Self {
        (0..rotation as u8).fold(self, |old, _| {
            Self::from_fn(old.height(), old.width, |x, y| old.pixels[x * old.width + old.width - 1 - y])
        })
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lit = self.pixels.iter().filter(|&&pixel| pixel != 0).count();
        write!(f, "{}x{} picture with {lit} lit pixels", self.width, self.height())
    }
}
