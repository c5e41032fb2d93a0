//! Fading into the background with distance. It works from the depth buffer, so it serves every style alike.

use crate::{Fixed, Frame, PanelColor, math::reciprocal::ratio, raster::Canvas};

#[derive(Clone, Copy, Hash)]
pub(crate) struct Fog {
    /// In a view's lengths; the second is the greater.
    start: i32,
    end: i32,
}

const LEVELS: usize = 32;

impl Fog {
    pub(crate) fn new(start: Fixed, end: Fixed) -> Self {
        let start = start.to_bits() >> 2;
        Self { start, end: (end.to_bits() >> 2).max(start + 1) }
    }

    /// From 0 to 255, at a distance in a view's lengths.
    pub(super) fn amount(&self, distance: i32) -> u8 {
        (ratio(distance.clamp(self.start, self.end) - self.start, self.end.abs_diff(self.start)) >> 8).min(255) as u8
    }
}

pub(crate) fn fog<C: PanelColor>(frame: &Frame<'_, C>, canvas: &mut Canvas<'_, C::Format>) {
    let (area, background) = (canvas.touched.within(&canvas.window), canvas.background);
    let Some((Fog { start, end }, _)) = frame.scene.fog.filter(|_| !area.is_empty()) else { return };
    // Anything with less depth than an entry is foggier than that entry's level.
    let limits: [i32; LEVELS] = core::array::from_fn(|level| {
        let distance = start + ((i64::from(end - start) * (2 * level as i64 + 1)) >> (LEVELS.ilog2() + 1)) as i32;
        frame.view.depth.at(&frame.view, distance)
    });
    let mut level = 0;
    for y in area.top..area.bottom {
        for x in area.left..area.right {
            canvas.at(x, y, 0, |fragment| {
                let depth = match i32::from(fragment.nearest()) {
                    0 => return,
                    stain @ ..256 => stain << 8,
                    depth => depth,
                };
                if depth >= limits[0] {
                    return;
                }
                // Neighbours are at about the same level, so the search starts from the last one's.
                while limits.get(level).is_some_and(|&limit| depth < limit) {
                    level += 1;
                }
                while limits.get(level.wrapping_sub(1)).is_some_and(|&limit| depth >= limit) {
                    level -= 1;
                }
                fragment.blend(background, (level * 255 / LEVELS) as u8, false);
            });
        }
    }
}
