//! Fading into the background with distance. It works from the depth buffer, so it serves every style alike.

use crate::{
    Color, Fixed, Frame, PanelColor,
    color::{Levels, Veil},
    math::reciprocal::ratio,
    pixel::Format,
    raster::Canvas,
};
use core::hint::cold_path;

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
    let mut haze = Haze::at(0, 0, &limits, background);
    for y in area.top..area.bottom {
        canvas.along_row(y, area.left..area.right, |fragment| {
            let depth = match i32::from(fragment.nearest()) {
                0 => return,
                stain @ ..256 => stain << 8,
                depth => depth,
            };
            if depth.wrapping_sub(haze.least_depth) as u32 >= haze.depths {
                cold_path();
                haze = Haze::at(depth, haze.level, &limits, background);
            }
            match haze.level {
                0 => {}
                _ if C::Format::ONE_BIT => fragment.blend(background, opacity(haze.level), false),
                _ => fragment.tint(haze.veil),
            }
        });
    }
}

fn opacity(level: usize) -> u8 {
    (level * 255 / LEVELS) as u8
}

/// One level of fog. Most pixels have their neighbour's.
struct Haze {
    level: usize,
    /// It holds for so many depths, from this one.
    depths: u32,
    least_depth: i32,
    veil: Veil,
}

impl Haze {
    /// The search starts from `level`.
    #[inline(never)]
    fn at(depth: i32, mut level: usize, limits: &[i32; LEVELS], color: Color) -> Self {
        let (least, after) = loop {
            let least = limits.get(level).copied().unwrap_or(i32::MIN);
            let after = limits.get(level.wrapping_sub(1)).copied().unwrap_or(i32::MAX);
            if depth < least {
                level += 1;
            } else if depth >= after {
                level -= 1;
            } else {
                break (least, after);
            }
        };
        let veil = Veil::new(Levels::of(color), opacity(level));
        Self { level, depths: after.wrapping_sub(least) as u32, least_depth: least, veil }
    }
}
