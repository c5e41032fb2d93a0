use super::{
    Prepared, View,
    cache::{Setup, Slot},
    setup::{set_up_all, with_cached, with_uncached},
};
use crate::{
    Object, PanelColor, Scene,
    hint::keep_loop_rolled,
    paint::{Layer, Layers},
    raster::{Bounds, Canvas},
};
use core::hint::black_box;
use embedded_graphics::prelude::Size;

pub(super) type Visit<'a> = &'a mut dyn FnMut(&Prepared<'_>);

/// A scene, projected and ready. Any strip of it can be drawn, in any order, on any core, and the picture is the same.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// use mote3d::{Angle, Camera, DepthBuffer, Mesh, Object, Scene, Strip, Style, vec3};
///
/// let camera = Camera::perspective(Angle::degrees(60)).at(vec3!(0, 1, 3));
/// let objects = [Object::new(&Mesh::TORUS, Style::smooth(Rgb565::CYAN))];
/// let scene = Scene::new(&camera, &objects);
///
/// let mut cache = [0; Mesh::TORUS.cache_words()];
/// let mut pixels = [0; Strip::<Rgb565>::words(240, 16)];
/// let mut depths = [0; DepthBuffer::words(240, 16)];
/// let (mut strip, mut depth) = (Strip::<Rgb565>::new(&mut pixels), DepthBuffer::new(&mut depths));
///
/// let frame = scene.prepare(Size::new(240, 240), &mut cache);
/// for top in (0..240).step_by(16) {
///     frame.draw_strip(top..top + 16, &mut strip, &mut depth)?;
///     assert_eq!(strip.bytes().len(), 240 * 16 * 2); // ready for the panel
/// }
/// # Ok::<(), mote3d::BufferError>(())
/// ```
pub struct Frame<'a, C: PanelColor> {
    pub(crate) scene: &'a Scene<'a, C>,
    pub(crate) view: View,
    /// For the first objects; as many as there was room for.
    slots: &'a [Slot],
    store: &'a [u32],
    translucent: Option<Layer<C>>,
    needs_depth: bool,
    layers: Layers,
}

impl<'a, C: PanelColor> Scene<'a, C> {
    /// Projects the scene for a screen of up to 1024 × 1024 pixels; a larger size is cut down to that.
    ///
    /// A `cache` of [`Mesh::cache_words`](crate::Mesh::cache_words) for each object in view gives full speed. With
    /// less, or none, the picture is the same and takes longer.
    #[inline(always)]
    pub fn prepare(&'a self, screen: Size, cache: &'a mut [u32]) -> Frame<'a, C> {
        Frame::new(self, screen, cache, 0, &mut &mut [][..])
    }
}

impl<'a, C: PanelColor> Frame<'a, C> {
    /// Sets `rest` to the words of the cache that it did not use, which are at least `reserved`.
    #[inline]
    pub(crate) fn new(
        scene: &'a Scene<'a, C>,
        screen: Size,
        cache: &'a mut [u32],
        reserved: usize,
        rest: &mut &'a mut [u32],
    ) -> Self {
        let objects = scene.objects;
        let (mut layers, mut translucent) = (Layers::NONE, None);
        let mut fit_depth = scene.fit_depth;
        for object in objects {
            layers = layers.or(object.layers);
            (fit_depth, translucent) = (object.fit_depth.or(fit_depth), object.translucent.or(translucent));
            keep_loop_rolled();
        }
        let fit_depth = fit_depth.filter(|_| scene.overlaps || layers.has(Layers::OVERLAPPING));

        let room = cache.len() - reserved;
        let slot_count = if objects.len() * Slot::WORDS <= room { objects.len() } else { room / 4 };
        let (slots, store) = cache.split_at_mut(slot_count * Slot::WORDS);
        let slots: &mut [Slot] = bytemuck::must_cast_slice_mut(slots.as_chunks_mut::<{ Slot::WORDS }>().0);
        let (depth, used) = set_up_all(scene, screen, fit_depth, slots, &mut store[..room - slot_count * Slot::WORDS]);
        let (store, unused) = store.split_at_mut(used.min(store.len()));
        *rest = unused;
        let view = View { depth, ..View::new(scene.camera, screen) };
        Self { scene, view, slots, store, translucent, needs_depth: fit_depth.is_some(), layers }
    }

    /// Holds everything that is drawn in a window.
    pub(crate) fn reach(&self, window: &Bounds) -> Bounds {
        if self.slots.len() < self.scene.objects.len() || self.scene.labels.is_some() {
            return *window;
        }
        let mut reach = Bounds::NONE;
        for slot in self.slots.iter().filter(|slot| slot.reaches(window)) {
            let Some((setup, _)) = self.store.get(slot.start as usize..).and_then(Setup::read) else {
                return *window;
            };
            reach.include(&setup.bounds);
            keep_loop_rolled();
        }
        reach.within(window)
    }

    /// Whether one of the scene's objects may have a row in the window.
    #[inline(always)]
    pub(crate) fn may_show(&self, index: usize, window: &Bounds) -> bool {
        self.slots.get(index).is_none_or(|slot| slot.reaches(window))
    }

    /// Calls `visit` with one of the scene's objects that [may show](Self::may_show), unless it turns out not to.
    #[inline(always)]
    pub(crate) fn with_object(&self, index: usize, object: &Object<'_, C>, window: &Bounds, visit: Visit<'_>) {
        match self.slots.get(index).and_then(|slot| self.store.get(slot.start as usize..)) {
            Some(words) => with_cached(object, &self.view, words, visit),
            None => with_uncached(self.scene, object, &self.view, window, visit),
        }
    }

    /// Draws everything that shows in the canvas's window. Lines come after every opaque surface, so that they know
    /// what hides them, and translucent faces after those.
    #[inline(always)]
    pub(crate) fn paint(&self, canvas: &mut Canvas<'_, C::Format>) {
        if self.layers.has(Layers::OPAQUE) {
            self.paint_objects(Layers::OPAQUE, canvas);
        }
        if self.layers.has(Layers::STROKES) {
            self.paint_objects(Layers::STROKES, canvas);
        }
        if let Some((_, fog)) = self.scene.fog {
            fog(self, canvas);
        }
        if let Some(translucent) = self.translucent {
            translucent(self, canvas);
        }
        if let Some((_, labels)) = self.scene.labels {
            labels(self, canvas);
        }
    }

    /// Draws the objects that have [`Layers::OPAQUE`] or [`Layers::STROKES`], as `layer` says.
    #[inline(never)]
    fn paint_objects(&self, layer: Layers, canvas: &mut Canvas<'_, C::Format>) {
        let (this, window, mut index) = (black_box(self), canvas.window, 0);
        loop {
            for slot in this.slots.get(index..).unwrap_or_default() {
                if slot.reaches(&window) {
                    break;
                }
                index += 1;
                keep_loop_rolled();
            }
            let Some(object) = this.scene.objects.get(index) else { return };
            if object.layers.has(layer) {
                let (surface, strokes) = object.passes.split_at(1);
                let passes = if black_box(layer) == Layers::OPAQUE { surface } else { strokes };
                let canvas = &mut *canvas;
                this.with_object(index, object, &window, &mut move |prepared| {
                    for pass in passes {
                        pass.inspect(|pass| (pass.draw)(prepared, canvas));
                        keep_loop_rolled();
                    }
                });
            }
            index += 1;
            keep_loop_rolled();
        }
    }

    /// The size of its screen.
    pub fn size(&self) -> Size {
        Size::new(self.view.screen.right as u32, self.view.screen.bottom as u32)
    }

    /// Whether drawing it takes a [`DepthBuffer`](crate::DepthBuffer) with room for a row. Lines and points on a
    /// 1-bit panel do not, nor does a wireframe of one colour or a convex mesh that is alone in its scene.
    #[inline]
    pub fn needs_depth(&self) -> bool {
        self.needs_depth
    }
}
