//! Translucent faces of all objects, from far to near.

use super::pen::scaled;
use crate::{
    Frame, Object, PanelColor,
    hint::{fence, keep_loop_rolled},
    math::int::dot,
    pipeline::{
        Prepared,
        faces::{for_each_face, whole_face},
        fan::Fan,
    },
    raster::{Bounds, Canvas, Extent, area_of, first_center},
    scene::Look,
};
use core::cell::Cell;
use heapless::Vec;

/// Faces are drawn in rising order of this; those at one distance, in the order of the scene.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Of a face's centre, in a view's lengths, negated. A convex mesh has one for all its back faces and one for all
    /// its front faces, which puts them in exactly the right order.
    nearness: i32,
    object: u32,
    face: u32,
}

/// Sorting every face at once would take memory, so each search picks out this many.
const BATCH: usize = 64;

/// The faces that come next.
struct Batch {
    /// In order.
    keys: Vec<Key, BATCH>,
    /// The last face that was drawn.
    drawn: Option<Key>,
    /// The least and the greatest nearness that can still get in.
    wanted: [i32; 2],
}

pub(crate) fn translucent_faces<C: PanelColor>(frame: &Frame<'_, C>, canvas: &mut Canvas<'_, C::Format>) {
    let window = canvas.window;
    let mut batch = Batch { keys: Vec::new(), drawn: None, wanted: [i32::MIN, i32::MAX] };
    loop {
        for (index, object) in frame.scene.objects.iter().enumerate() {
            if object.translucent.is_some() && frame.may_show(index, &window) {
                frame.with_object(index, object, &window, &mut |object| batch.search(object, index, &window));
            }
        }
        // Fog has been laid over everything else; a face that is deep in it fades away.
        let clear = |key: &Key| frame.scene.fog.map_or(255, |(fog, _)| 255 - fog.amount(key.nearness.saturating_neg()));
        for run in batch.keys.chunk_by(|a, b| a.object == b.object && clear(a) == clear(b)) {
            draw(frame, run, clear(&run[0]), canvas);
        }
        let Some(&last) = batch.keys.get(BATCH - 1) else { return };
        batch.keys.clear();
        (batch.drawn, batch.wanted) = (Some(last), [last.nearness, i32::MAX]);
    }
}

/// Draws some faces of one object, with `clear` / 255 of its opacity.
fn draw<C: PanelColor>(frame: &Frame<'_, C>, run: &[Key], clear: u8, canvas: &mut Canvas<'_, C::Format>) {
    let (index, window, drawn) = (run[0].object as usize, canvas.window, Cell::new(0));
    let Some(object @ Object { passes: [Some(pass), ..], .. }) = frame.scene.objects.get(index) else { return };
    let next_face = || run.get(drawn.replace(drawn.get() + 1)).map(|key| key.face as usize);
    frame.with_object(index, object, &window, &mut |object| {
        let look = Look { opacity: scaled(object.look.opacity, clear), ..*object.look };
        (pass.draw)(&Prepared { chosen_faces: Some(&next_face), look: &look, ..*object }, canvas);
    });
}

impl Batch {
    /// Takes in those of an object's faces that come before the ones that it has.
    #[inline(never)]
    fn search(&mut self, object: &Prepared<'_>, index: usize, window: &Bounds) {
        for_each_face(object, window, |face, indices| {
            let nearness = if object.mesh.convex { side_nearness(object, indices) } else { nearness(object, indices) };
            if (self.wanted[0]..=self.wanted[1]).contains(&nearness) && may_have_rows(object, indices, window) {
                self.offer(Key { nearness, object: index as u32, face: face as u32 });
            }
        });
    }

    #[inline(never)]
    fn offer(&mut self, key: Key) {
        if Some(key) <= self.drawn || self.keys.get(BATCH - 1).is_some_and(|last| *last < key) {
            return;
        }
        self.keys.push(key).ok();
        // Faces are offered in the order of the scene, which settles ties.
        let mut keys = self.keys.as_mut_slice();
        while let [.., before, place] = keys
            && before.nearness > key.nearness
        {
            *place = *before;
            keys.split_off_last_mut();
            keep_loop_rolled();
        }
        if let Some(place) = keys.last_mut() {
            *place = key;
        }
        self.wanted[1] = self.keys.get(BATCH - 1).map_or(i32::MAX, |last| last.nearness);
    }
}

#[inline(never)]
fn may_have_rows(object: &Prepared<'_>, indices: &[u16; 3], window: &Bounds) -> bool {
    whole_face(object.vertices, false, indices).is_none_or(|[a, b, c]| {
        let rows = Extent::of(a.spot.y(), b.spot.y(), c.spot.y());
        first_center(rows.least).max(window.top) < first_center(rows.most).min(window.bottom)
    })
}

#[inline(always)]
fn nearness(object: &Prepared<'_>, indices: &[u16; 3]) -> i32 {
    let (projection, positions) = (&object.setup.projection, object.mesh.positions);
    let mut sum = [0; 3];
    let mut add = |index: u16| {
        if let Some(position) = positions.get(usize::from(index)) {
            let [x, y, z] = position.steps();
            sum = [sum[0] + x, sum[1] + y, sum[2] + z];
        }
        fence();
    };
    add(indices[0]);
    add(indices[1]);
    add(indices[2]);
    let [x, y, z] = &projection.transform.columns;
    // Three quarters of the way to the centre.
    let behind = dot([x[2], y[2], z[2]], [sum[0] >> 2, sum[1] >> 2, sum[2] >> 2]);
    projection.view_distance((behind >> 8).wrapping_mul(341)).saturating_neg()
}

/// For a face of a convex mesh.
#[inline(never)]
fn side_nearness(object: &Prepared<'_>, indices: &[u16; 3]) -> i32 {
    let (mut fan, mut area, projection) = (Fan::new(), 0, &object.setup.projection);
    let mut has_more = fan.start(object, indices);
    while has_more {
        let own = area_of(fan.spots());
        area = if own.unsigned_abs() > i32::unsigned_abs(area) { own } else { area };
        has_more = fan.advance(object);
    }
    let offset = projection.radius / 2;
    projection.view_distance(if object.setup.is_back(area) { offset } else { -offset }).saturating_neg()
}
