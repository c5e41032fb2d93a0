//! Finding what is at a pixel.

use crate::{
    PanelColor, Scene,
    pipeline::{Prepared, depth::DepthScale, pieces::for_each_piece},
    raster::Bounds,
};
use embedded_graphics::prelude::*;

/// The face that shows at a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hit {
    /// Its object's place in the scene's list.
    pub object: usize,
    /// Its place in the mesh's list of triangles.
    pub face: usize,
}

impl<C: PanelColor> Scene<'_, C> {
    /// The nearest face at a pixel of a screen of this size. Faces count whatever their style, so a wireframe can be
    /// picked between its lines, and a texture through its holes.
    ///
    /// ```
    /// # use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
    /// # use mote3d::*;
    /// let objects = [Object::<Rgb565>::new(&Mesh::CUBE, Style::flat(Color::WHITE))];
    /// let hit = Scene::new(&Camera::orthographic(4), &objects).pick(Point::new(40, 40), Size::new(64, 64));
    /// assert_eq!(hit, Some(Hit { object: 0, face: 0 }));
    /// ```
    pub fn pick(&self, pixel: Point, screen: Size) -> Option<Hit> {
        let mut frame = self.prepare(screen, &mut []);
        if !frame.view.screen.contains(pixel.x, pixel.y) {
            return None;
        } else if !frame.needs_depth() {
            frame.view.depth = DepthScale::fit(self, &frame.view, &mut []);
        }
        let (window, mut nearest) = (Bounds::pixel(pixel.x, pixel.y), None);
        for (index, object) in self.objects.iter().enumerate() {
            frame.with_object(index, object, &window, &mut |prepared| {
                let mut setup = *prepared.setup;
                setup.orient(&object.body(), prepared.look);
                for_each_piece(&Prepared { setup: &setup, ..*prepared }, &window, &mut |piece| {
                    piece.slant(&mut None);
                    let depth = piece.runs.depth.at(0, 0) as u32 >> 16;
                    if !piece.runs.is_short_and_empty() {
                        nearest = nearest.max(Some((depth, index, piece.face)));
                    }
                });
            });
        }
        nearest.map(|(_, object, face)| Hit { object, face })
    }
}
