//! What every stage knows of the camera and the screen.

use super::depth::DepthScale;
use crate::{Camera, raster::Bounds, scene::Lens};
use embedded_graphics::prelude::Size;

/// A screen and what a camera shows on it. Its lengths are world units times 2^14 (Q18.14), so that differences cannot
/// overflow.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub screen: Bounds,
    /// The height of an orthographic view; zero in perspective.
    pub flat_height: i32,
    pub depth: DepthScale,
}

impl View {
    /// The longest side of a screen, in pixels.
    pub(crate) const MAX_SIDE: u32 = 1024;

    #[inline]
    pub(crate) fn limited(screen: Size) -> Size {
        screen.component_min(Size::new_equal(Self::MAX_SIDE))
    }

    #[inline]
    pub(crate) fn new(camera: &Camera, screen: Size) -> Self {
        let Size { width, height } = Self::limited(screen);
        Self {
            screen: Bounds { left: 0, top: 0, right: width as i32, bottom: height as i32 },
            flat_height: if let Lens::Orthographic(height) = camera.lens { height.to_bits() >> 2 } else { 0 },
            depth: DepthScale::UNUSED,
        }
    }

    /// Its rows make at most 256 bands, of `1 << band_bits` each.
    #[inline(always)]
    pub(crate) fn band_bits(&self) -> i32 {
        (self.screen.bottom - 1) >> 8 & 3
    }

    #[inline(always)]
    pub(crate) fn is_orthographic(&self) -> bool {
        self.flat_height != 0
    }
}
