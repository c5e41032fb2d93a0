//! Translucent faces of all objects, from far to near.

use crate::{
    Frame, Object, PanelColor,
    pipeline::{Prepared, faces::for_each_face, fan::Fan},
    raster::{Canvas, area_of},
    scene::Look,
};
use heapless::Vec;

/// Faces are drawn in rising order of this; those at one distance, in the order of the scene.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Of a face's centre, in a view's lengths, negated. A convex mesh has one for all its back faces and one for all
    /// its front faces, which puts them in exactly the right order.
    nearness: i32,
    object: u32,
    face: u16,
}

/// Sorting every face at once would take memory, so each search picks out this many.
const BATCH: usize = 24;

pub(crate) fn translucent_faces<C: PanelColor>(frame: &Frame<'_, C>, canvas: &mut Canvas<'_, C::Format>) {
    let (window, objects, mut last) = (canvas.window, frame.scene.objects, None);
    loop {
        let mut batch = Vec::<Key, BATCH>::new();
        for (index, object) in objects
            .iter()
            .enumerate()
            .filter(|(index, object)| object.translucent.is_some() && frame.may_show(*index, &window))
        {
            frame.with_object(index, object, &window, &mut |object| {
                for_each_face(object, &window, |face, indices| {
                    let key = Key { nearness: nearness(object, indices), object: index as u32, face: face as u16 };
                    if Some(key) > last && (!batch.is_full() || Some(&key) < batch.last()) {
                        batch.truncate(BATCH - 1);
                        batch.insert(batch.partition_point(|other| *other < key), key).ok();
                    }
                });
            });
        }
        for key in &batch {
            let Some(object @ Object { passes: [Some(pass), ..], .. }) = objects.get(key.object as usize) else {
                continue;
            };
            frame.with_object(key.object as usize, object, &window, &mut |object| {
                // Fog has been laid over everything else; a face that is deep in it fades away.
                let clear = frame.scene.fog.map_or(255, |(fog, _)| 255 - fog.amount(key.nearness.saturating_neg()));
                let look = Look { opacity: super::pen::scaled(object.look.opacity, clear), ..*object.look };
                (pass.draw)(&Prepared { only_face: Some(key.face.into()), look: &look, ..*object }, canvas);
            });
        }
        if !batch.is_full() {
            return;
        }
        last = batch.last().copied();
    }
}

fn nearness(object: &Prepared<'_>, indices: &[u16; 3]) -> i32 {
    let projection = &object.setup.projection;
    if object.mesh.convex {
        let (mut fan, mut area) = (Fan::new(), 0);
        let mut has_more = fan.start(object, indices);
        while has_more {
            let own = area_of(fan.spots());
            area = if own.unsigned_abs() > i32::unsigned_abs(area) { own } else { area };
            has_more = fan.advance(object);
        }
        let offset = projection.radius / 2;
        return projection.view_distance(if object.setup.is_back(area) { offset } else { -offset }).saturating_neg();
    }
    let along = |&index: &u16| object.position(index).map_or(0, |at| projection.transform.offset(at, 2) >> 8);
    projection.view_distance(indices.iter().map(along).sum::<i32>().wrapping_mul(85)).saturating_neg()
}
