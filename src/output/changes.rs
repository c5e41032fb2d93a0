//! Sending only what changed. The bus, not the renderer, sets the frame rate of most panels.

use super::Strip;
use crate::{PanelColor, raster::Bounds};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};

/// Remembers which columns of each row of the panel show more than the background, for a screen of up to `ROWS` rows.
/// Rows beyond those are always sent whole.
///
/// ```
/// # use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// # fn send_by_dma(_: embedded_graphics::primitives::Rectangle, _: &[u8]) {}
/// # let mut strip = mote3d::Strip::<Rgb565>::new(&mut []);
/// let mut changes = mote3d::Changes::<240>::new();
/// // For each strip, once the scene and any overlay are on it:
/// strip.crop(&changes.update(&strip));
/// send_by_dma(strip.bounding_box(), strip.bytes());
/// ```
pub struct Changes<const ROWS: usize> {
    /// The first and last group of four columns in use; none if the first is the greater.
    rows: [[u8; 2]; ROWS],
    background: u32,
}

const UNKNOWN: [u8; 2] = [0, 255];
const EMPTY: [u8; 2] = [255, 0];

impl<const ROWS: usize> Changes<ROWS> {
    /// Knows nothing of what the panel shows, so the first frame is sent whole.
    pub const fn new() -> Self {
        Self { rows: [UNKNOWN; ROWS], background: 0 }
    }

    /// Has the next frame sent whole. Call it when a transfer fails, or when something else draws on the panel.
    pub fn forget(&mut self) {
        self.rows.fill(UNKNOWN);
    }

    /// The part of a strip that must be sent, which it then takes as sent: what is drawn now, joined with what was
    /// drawn before. Strips may come in any order and height, but must span the screen's width.
    pub fn update<C: PanelColor>(&mut self, strip: &Strip<'_, C>) -> Rectangle {
        if strip.background != self.background {
            self.forget();
            self.background = strip.background;
        }
        let (window, touched, mut changed) = (Bounds::of(&strip.bounding_box()), strip.touched, Bounds::NONE);
        for y in window.top..window.bottom {
            let is_drawn = (touched.top..touched.bottom).contains(&y);
            let now = if is_drawn { [(touched.left / 4) as u8, ((touched.right - 1) / 4) as u8] } else { EMPTY };
            // A renderer too small for a whole row sends tiles, which one span cannot describe.
            let kept = if window.left == 0 { now } else { UNKNOWN };
            let before = self.rows.get_mut(y as usize).map_or(UNKNOWN, |row| core::mem::replace(row, kept));
            let [first, last] = if window.left == 0 { [now[0].min(before[0]), now[1].max(before[1])] } else { UNKNOWN };
            if first <= last {
                changed.include(&Bounds {
                    left: 4 * i32::from(first),
                    top: y,
                    right: 4 * i32::from(last) + 4,
                    bottom: y + 1,
                });
            }
        }
        changed.within(&window).to_rectangle()
    }
}

impl<const ROWS: usize> Default for Changes<ROWS> {
    fn default() -> Self {
        Self::new()
    }
}

/// A copy of what a 1-bit panel shows, to find exactly the bytes that differ. `BYTES` is the panel's width times its
/// pages; anything beyond that is always sent.
pub struct PageCopy<const BYTES: usize = 1024> {
    bytes: [u8; BYTES],
    /// A bit for each page that the copy is true of.
    known: u128,
}

/// Bytes of one page that must be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PageRun<'a> {
    /// The page: its rows start at eight times this.
    pub page: u32,
    /// The column of the first byte.
    pub column: u32,
    /// One for each column.
    pub bytes: &'a [u8],
}

impl<const BYTES: usize> PageCopy<BYTES> {
    /// Knows nothing of what the panel shows, so the first frame is sent whole.
    pub const fn new() -> Self {
        Self { bytes: [0; BYTES], known: 0 }
    }

    /// Has the next frame sent whole. Call it when a transfer fails.
    pub fn forget(&mut self) {
        self.known = 0;
    }

    /// The runs of a strip, of whole pages and the screen's width, that differ from the panel. Each is taken as sent
    /// once it is handed out. Runs up to `gap` bytes apart are joined: pass what it costs to start a new one.
    pub fn update<'a>(&mut self, strip: &'a Strip<'_, BinaryColor>, gap: usize) -> impl Iterator<Item = PageRun<'a>> {
        let area = strip.bounding_box();
        let (width, first_page) = (area.size.width as usize, area.top_left.y as usize / 8);
        let mut at = 0;
        core::iter::from_fn(move || {
            while let Some(row) = strip.bytes().get(at..).filter(|rest| !rest.is_empty()) {
                let (page, column) = (first_page + at / width, at % width);
                let (row, page_bit) = (&row[..width - column], 1 << page);
                let copy = self.bytes.get_mut(page * width + column..(page + 1) * width);
                let run = match &copy {
                    Some(copy) if self.known & page_bit != 0 => differing(row, copy, gap),
                    _ => 0..row.len(),
                };
                if let Some(copy) = copy {
                    copy[run.clone()].copy_from_slice(&row[run.clone()]);
                    self.known |= page_bit;
                }
                at += run.end;
                if !run.is_empty() {
                    return Some(PageRun { page: page as u32, column: (column + run.start) as u32, bytes: &row[run] });
                }
            }
            None
        })
    }
}

/// The first run in which two rows differ; an empty one at their end if they do not.
fn differing(row: &[u8], copy: &[u8], gap: usize) -> core::ops::Range<usize> {
    let mut places = row.iter().zip(copy).enumerate().filter(|(_, (new, old))| new != old).map(|(at, _)| at);
    let Some(start) = places.next() else { return row.len()..row.len() };
    let mut end = start + 1;
    while let Some(next) = places.next().filter(|&next| next - end <= gap) {
        end = next + 1;
    }
    start..end
}

impl<const BYTES: usize> Default for PageCopy<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}
