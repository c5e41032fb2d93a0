//! Translucent faces of all objects, from far to near.

use super::{least::Least, pen::scaled};
use crate::{
    Frame, Object, PanelColor,
    hint::fence,
    math::int::dot,
    pipeline::{
        Prepared,
        faces::{RowTest, for_each_face, whole_face},
        fan::Fan,
    },
    raster::{Bounds, Canvas},
    scene::Look,
};
use core::cell::Cell;

/// Faces are drawn in rising order of this; those at one distance, in the order of the scene.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(i64);

impl Key {
    /// `nearness` is of a face's centre, in a view's lengths, negated. A convex mesh has one for all its back faces
    /// and one for all its front faces, which puts them in exactly the right order.
    #[inline(always)]
    fn new(nearness: i32, object: u16, face: u16) -> Self {
        Self(i64::from(nearness) << 32 | i64::from(object) << 16 | i64::from(face))
    }

    fn nearness(self) -> i32 {
        (self.0 >> 32) as i32
    }

    fn object(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    fn face(self) -> usize {
        usize::from(self.0 as u16)
    }
}

/// Sorting every face at once would take memory, so each search picks out this many.
type Batch = Least<Key, 128>;

pub(crate) fn translucent_faces<C: PanelColor>(frame: &Frame<'_, C>, canvas: &mut Canvas<'_, C::Format>) {
    // No microcontroller has room for more objects than keys can tell apart. Those after them are drawn afterwards.
    for first in (0..frame.scene.objects.len()).step_by(1 << 16) {
        draw_sorted(frame, first, canvas);
    }
}

/// Draws the faces of up to 2^16 objects.
fn draw_sorted<C: PanelColor>(frame: &Frame<'_, C>, first: usize, canvas: &mut Canvas<'_, C::Format>) {
    let (window, mut batch, mut drawn) = (canvas.window, Batch::new(), Key(i64::MIN));
    loop {
        for (index, object) in frame.scene.objects.iter().enumerate().skip(first).take(1 << 16) {
            if object.translucent.is_some() && frame.may_show(index, &window) {
                frame.with_object(index, object, &window, &mut |object| {
                    search(object, index as u16, &window, drawn, &mut batch);
                });
            }
        }
        // Fog has been laid over everything else; a face that is deep in it fades away.
        let clear =
            |key: &Key| frame.scene.fog.map_or(255, |(fog, _)| 255 - fog.amount(key.nearness().saturating_neg()));
        let (has_more, keys) = (batch.has_left_out(), batch.sort());
        for run in keys.chunk_by(|a, b| a.object() == b.object() && clear(a) == clear(b)) {
            draw(frame, first + run[0].object(), run, clear(&run[0]), canvas);
        }
        match keys.last() {
            Some(&last) if has_more => drawn = last,
            _ => return,
        }
        batch.clear();
    }
}

/// Draws some faces of one object, with `clear` / 255 of its opacity.
fn draw<C: PanelColor>(frame: &Frame<'_, C>, index: usize, run: &[Key], clear: u8, canvas: &mut Canvas<'_, C::Format>) {
    let (window, drawn) = (canvas.window, Cell::new(0));
    let Some(object @ Object { passes: [Some(pass), ..], .. }) = frame.scene.objects.get(index) else { return };
    let next_face = || run.get(drawn.replace(drawn.get() + 1)).map(|key| key.face());
    frame.with_object(index, object, &window, &mut |object| {
        let look = Look { opacity: scaled(object.look.opacity, clear), ..*object.look };
        (pass.draw)(&Prepared { chosen_faces: Some(&next_face), look: &look, ..*object }, canvas);
    });
}

/// Offers those of an object's faces that come after one that has been drawn.
#[inline(never)]
fn search(object: &Prepared<'_>, index: u16, window: &Bounds, drawn: Key, batch: &mut Batch) {
    let rows = RowTest::of(window);
    for_each_face(object, window, |face, indices| {
        if whole_face(object.vertices, object.setup.is_simple != 0, indices).is_some_and(|corners| rows.misses(corners))
        {
            return;
        }
        let nearness = if object.mesh.convex { side_nearness(object, indices) } else { nearness(object, indices) };
        let key = Key::new(nearness, index, face as u16);
        if key > drawn {
            batch.offer(key);
        }
    });
}

#[inline(never)]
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
        let own = fan.area();
        area = if own.unsigned_abs() > i32::unsigned_abs(area) { own } else { area };
        has_more = fan.advance(object);
    }
    let offset = projection.radius / 2;
    projection.view_distance(if object.setup.is_back(area) { offset } else { -offset }).saturating_neg()
}
