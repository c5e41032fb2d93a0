//! Translucent faces of all objects, from far to near.

use super::{least::Least, pen::scaled};
use crate::{
    Frame, Object, PanelColor,
    math::{int::mul_q16, reciprocal::ratio},
    pipeline::{Prepared, distances},
    raster::{Bounds, Canvas},
    scene::Look,
};
use core::cell::Cell;
use heapless::Vec;

/// Parts of objects are drawn in rising order of this; those at one distance, in the order of the scene. A part is a
/// face, or a whole side of a convex mesh.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(i64);

impl Key {
    const BACK: u16 = 0;
    const FRONT: u16 = 1;

    /// `nearness` is as [`distances`] gives it.
    #[inline(always)]
    fn new(nearness: i32, object: u16, part: u16) -> Self {
        Self(i64::from(nearness) << 32 | i64::from(object) << 16 | i64::from(part))
    }

    fn nearness(self) -> i32 {
        (self.0 >> 32) as i32
    }

    fn object(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    fn part(self) -> u16 {
        self.0 as u16
    }
}

/// Sorting every part at once would take memory, so each search picks out up to this many.
const BATCH: usize = 128;

/// Finds the next parts to draw.
struct Search {
    /// The last one that has been dealt with.
    drawn: Key,
    /// The greatest nearness that it looks at. That is a guess at what will fill the batch.
    limit: i32,
    has_nearer: bool,
    batch: Least<Key, BATCH>,
}

impl Search {
    /// Looks through an object, which has this index in its keys.
    #[inline(never)]
    fn look_at(&mut self, object: &Prepared<'_>, index: u16, window: &Bounds) {
        if object.mesh.convex {
            for side in [Key::BACK, Key::FRONT] {
                self.offer(Key::new(distances::side_nearness(object, side == Key::BACK), index, side));
            }
        } else {
            let range = [self.drawn.nearness(), self.limit];
            let offer = |face: usize, nearness: i32| self.offer(Key::new(nearness, index, face as u16));
            self.has_nearer |= distances::for_each_between(object, window, range, offer);
        }
    }

    #[inline(always)]
    fn offer(&mut self, key: Key) {
        if key.nearness() > self.limit {
            self.has_nearer = true;
        } else if key > self.drawn {
            self.batch.offer(key);
        }
    }

    /// Moves on from a batch that has been sorted and drawn, unless that was the last.
    fn advance(&mut self) -> bool {
        let (keys, mut start) = (self.batch.items(), self.drawn.nearness());
        self.drawn = match keys {
            [first, .., last] if self.batch.has_left_out() => {
                start = first.nearness();
                *last
            }
            _ if self.has_nearer => Key::new(self.limit, u16::MAX, u16::MAX),
            _ => return false,
        };
        // Parts are likely to go on being as far apart as these were.
        let covered = self.drawn.nearness().abs_diff(start).min(1 << 28) as i32;
        let growth = ratio(BATCH as i32 * 7 / 8, keys.len().max(BATCH / 4) as u32);
        self.limit = self.drawn.nearness().saturating_add(mul_q16(covered, growth as u32) + 1);
        self.has_nearer = false;
        self.batch.clear();
        true
    }
}

pub(crate) fn translucent_faces<C: PanelColor>(frame: &Frame<'_, C>, canvas: &mut Canvas<'_, C::Format>) {
    // No microcontroller has room for more objects than keys can tell apart. Those after them are drawn afterwards.
    for first in (0..frame.scene.objects.len()).step_by(1 << 16) {
        draw_sorted(frame, first, canvas);
    }
}

/// Draws the faces of up to 2^16 objects.
fn draw_sorted<C: PanelColor>(frame: &Frame<'_, C>, first: usize, canvas: &mut Canvas<'_, C::Format>) {
    let window = canvas.window;
    let mut search = Search { drawn: Key(i64::MIN), limit: i32::MAX, has_nearer: false, batch: Least::new() };
    loop {
        for (index, object) in frame.scene.objects.iter().enumerate().skip(first).take(1 << 16) {
            if object.translucent.is_some() && frame.may_show(index, &window) {
                frame.with_object(index, object, &window, &mut |object| search.look_at(object, index as u16, &window));
            }
        }
        // Fog has been laid over everything else; a face that is deep in it fades away.
        let clear =
            |key: &Key| frame.scene.fog.map_or(255, |(fog, _)| 255 - fog.amount(key.nearness().saturating_neg()));
        search.batch.sort();
        for run in search.batch.items().chunk_by(|a, b| a.object() == b.object() && clear(a) == clear(b)) {
            draw(frame, first + run[0].object(), run, clear(&run[0]), canvas);
        }
        if !search.advance() {
            return;
        }
    }
}

/// Draws some parts of one object, with `clear` / 255 of its opacity.
fn draw<C: PanelColor>(frame: &Frame<'_, C>, index: usize, run: &[Key], clear: u8, canvas: &mut Canvas<'_, C::Format>) {
    let window = canvas.window;
    let Some(object @ Object { passes: [Some(pass), ..], .. }) = frame.scene.objects.get(index) else { return };
    frame.with_object(index, object, &window, &mut |object| {
        let look = Look { opacity: scaled(object.look.opacity, clear), ..*object.look };
        for_each_list(object, &window, run, &mut |faces| {
            let drawn = Cell::new(0);
            let next_face = || faces.get(drawn.replace(drawn.get() + 1)).map(|key| key.part().into());
            (pass.draw)(&Prepared { chosen_faces: Some(&next_face), look: &look, ..*object }, canvas);
        });
    });
}

/// Calls `visit` with the faces of some parts of an object, in order.
#[inline(never)]
fn for_each_list(object: &Prepared<'_>, window: &Bounds, parts: &[Key], visit: &mut dyn FnMut(&[Key])) {
    if !object.mesh.convex {
        return visit(parts);
    }
    let mut faces = Vec::<Key, 16>::new();
    for side in parts {
        distances::for_each_of_side(object, window, side.part() == Key::BACK, &mut |face| {
            if faces.is_full() {
                visit(&faces);
                faces.clear();
            }
            faces.push(Key::new(0, 0, face as u16)).ok();
        });
    }
    if !faces.is_empty() {
        visit(&faces);
    }
}
