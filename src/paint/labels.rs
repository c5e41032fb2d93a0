//! Text and images in a scene.

use crate::{
    Frame, PanelColor,
    pipeline::Eye,
    pixel::Format,
    raster::{Bounds, Canvas, SUBPIXELS},
};
use embedded_graphics::prelude::*;

pub(crate) fn labels<C: PanelColor>(frame: &Frame<'_, C>, canvas: &mut Canvas<'_, C::Format>) {
    let view = &frame.view;
    for label in frame.scene.labels.map_or(&[][..], |(labels, _)| labels) {
        let seen = label.anchor.map(|anchor| frame.scene.camera.project(anchor, frame.size()));
        let offset = match seen {
            None => Point::zero(),
            Some(Some(seen)) => seen.point(),
            Some(None) => continue,
        };
        let own = Bounds::of(&label.sprite.area());
        let bounds = Bounds {
            left: own.left + offset.x,
            top: own.top + offset.y,
            right: own.right + offset.x,
            bottom: own.bottom + offset.y,
        };
        if !bounds.overlaps(&canvas.window) {
            continue;
        }
        let depth = label.anchor.filter(|_| view.depth.gain != 0).map_or(u16::MAX, |anchor| {
            // The projected point's own distance stops at the end of `Fixed`, short of the far side of the world.
            let distance = -Eye::new(frame.scene.camera, view, &mut None).offset_of(anchor)[2];
            let depth = view.depth.at(view, distance).clamp(256, 0xFFFF);
            // A label on a surface is not hidden by that surface.
            (depth + view.depth.across(view, depth as u16, 2 * SUBPIXELS)).min(0xFFFF) as u16
        });
        canvas.touch(&bounds);
        label.sprite.for_each_pixel(&mut |Pixel(point, color)| {
            if own.contains(point.x, point.y) && Some(color) != label.transparent {
                canvas.at(point.x + offset.x, point.y + offset.y, depth, |fragment| {
                    if fragment.is_visible() {
                        fragment.cover(C::Format::ink(color.into()));
                    }
                });
            }
        });
    }
}
