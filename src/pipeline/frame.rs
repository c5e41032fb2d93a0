use super::{
    Draft, Prepared, View,
    cache::{Lists, Setup, Slot},
    view::Placed,
};
use crate::{
    Object, PanelColor, Scene,
    hint::{in_memory, keep_loop_rolled, rolled},
    paint::Layer,
    raster::{Bounds, Canvas},
};
use bytemuck::Zeroable;
use core::ops::Range;
use embedded_graphics::prelude::Size;

type Visit<'a> = &'a mut dyn FnMut(&Prepared<'_>);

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
    pub(crate) needs_depth: bool,
    translucent: Option<Layer<C>>,
    pub(crate) has_surfaces: bool,
    has_strokes: bool,
}

impl<'a, C: PanelColor> Scene<'a, C> {
    /// Projects the scene for a screen of up to 1024 × 1024 pixels; a larger size is cut down to that.
    ///
    /// A `cache` of [`Mesh::cache_words`](crate::Mesh::cache_words) for each object in view gives full speed. With
    /// less, or none, the picture is the same and takes longer.
    #[inline(always)]
    pub fn prepare(&'a self, screen: Size, cache: &'a mut [u32]) -> Frame<'a, C> {
        let mut frame = Frame::new(self, screen);
        frame.fill_cache(cache, 0);
        frame
    }
}

impl<'a, C: PanelColor> Frame<'a, C> {
    /// To be followed by [`fill_cache`](Self::fill_cache).
    #[inline(always)]
    pub(crate) fn new(scene: &'a Scene<'a, C>, screen: Size) -> Self {
        Self {
            scene,
            view: View::new(scene.camera, screen),
            slots: &[],
            store: &[],
            needs_depth: false,
            translucent: None,
            has_surfaces: false,
            has_strokes: false,
        }
    }

    /// Looks at what the styles need.
    fn survey(&mut self) {
        let scene = self.scene;
        let (mut fit_depth, mut overlaps) = (scene.fit_depth, scene.overlaps);
        for object in scene.objects {
            let [surface, lines, points] = object.passes;
            self.has_surfaces |= surface.is_some();
            self.has_strokes |= lines.or(points).is_some();
            self.translucent = self.translucent.or(object.translucent);
            (fit_depth, overlaps) = (fit_depth.or(object.fit_depth), overlaps | object.overlaps);
            keep_loop_rolled();
        }
        if overlaps && let Some(fit_depth) = fit_depth {
            self.view.depth = fit_depth(scene, &self.view);
            self.needs_depth = true;
        }
    }

    /// Gives back the words of the cache that it did not use, which are at least `reserved`.
    #[inline(never)]
    pub(crate) fn fill_cache(&mut self, cache: &'a mut [u32], reserved: usize) -> &'a mut [u32] {
        self.survey();
        let (objects, room) = (self.scene.objects, cache.len() - reserved);
        let slot_count = if objects.len() * Slot::WORDS <= room { objects.len() } else { room / 4 };
        let Some((slots, store)) = cache.split_at_mut_checked(slot_count * Slot::WORDS) else { return &mut [] };
        let slots: &mut [Slot] = bytemuck::must_cast_slice_mut(slots.as_chunks_mut::<{ Slot::WORDS }>().0);
        let (mut used, room) = (0, store.len().saturating_sub(reserved));
        for (slot, object) in slots.iter_mut().zip(objects) {
            *slot = Slot { rows: [0; 2], start: u32::MAX };
            match store[..room].get_mut(used..).and_then(<[u32]>::split_first_chunk_mut::<{ Setup::WORDS }>) {
                Some((setup, rest)) => {
                    let setup = bytemuck::must_cast_mut(setup);
                    if self.set_up(object, &self.view.screen, setup, rest) {
                        (*slot, used) = (Slot { rows: setup.rows(), start: used as u32 }, used + setup.words());
                    }
                }
                None => {
                    self.with_uncached(object, &self.view.screen, &mut |prepared| slot.rows = prepared.setup.rows())
                }
            }
            keep_loop_rolled();
        }
        let Some((store, rest)) = store.split_at_mut_checked(used) else { return &mut [] };
        (self.slots, self.store) = (slots, store);
        rest
    }

    /// Holds everything that is drawn in a window.
    pub(crate) fn reach(&self, window: &Bounds) -> Bounds {
        if self.slots.len() < self.scene.objects.len() || self.scene.labels.is_some() {
            return *window;
        }
        let mut reach = Bounds::NONE;
        for slot in self.slots.iter().filter(|slot| slot.reaches(window)) {
            let Some(words) = self.store.get(slot.start as usize..).and_then(<[u32]>::first_chunk::<{ Setup::WORDS }>)
            else {
                return *window;
            };
            reach.include(&bytemuck::must_cast_ref::<_, Setup>(words).bounds);
            keep_loop_rolled();
        }
        reach.within(window)
    }

    /// Fills in a setup, and as many of its lists as fit in `rest`, unless the object is outside the window.
    #[inline(never)]
    fn set_up(&self, object: &Object<'_, C>, window: &Bounds, setup: &mut Setup, rest: &mut [u32]) -> bool {
        let (view, body, look, mesh) = (&self.view, object.body(), &object.look, object.mesh);
        let mut placed = Placed::default();
        if !view.place(&body, window, look.margin(), &mut placed) {
            return false;
        }
        let axes = view.axes(&body, &placed);
        setup.projection.set(view, &placed, &axes);

        let Lists { face_bins, edge_bins, vertices } = setup.lay_out(rest, object.bins, mesh.positions.len());
        setup.projection.project(view, mesh.positions, vertices);
        let is_simple = vertices.len() == mesh.positions.len() && setup.bounds.fit(vertices);
        if !is_simple {
            setup.projection.fit_sphere(&mut setup.bounds, &placed);
        }
        (setup.is_simple, setup.bounds) = (is_simple.into(), setup.bounds.grown(look.margin()));
        if !setup.bounds.overlaps(window) {
            return false;
        }

        let (lighting, axes) = (&self.scene.lighting, &axes.columns);
        let mut draft = Draft { view, lighting, body, look, axes, setup, vertices, face_bins, edge_bins };
        for pass in rolled(&object.passes) {
            keep_loop_rolled();
            if let Some(prepare) = pass.and_then(|pass| pass.prepare) {
                prepare(&mut draft);
            }
        }
        true
    }

    #[inline(never)]
    fn with_uncached(&self, object: &Object<'_, C>, window: &Bounds, visit: Visit<'_>) {
        let mut setup = Setup::zeroed();
        if self.set_up(object, window, &mut setup, &mut []) {
            visit(&Prepared::new(&self.view, object.mesh, &object.look, &setup));
        }
    }

    /// Whether one of the scene's objects may have a row in the window.
    #[inline(always)]
    pub(crate) fn may_show(&self, index: usize, window: &Bounds) -> bool {
        self.slots.get(index).is_none_or(|slot| slot.reaches(window))
    }

    /// Calls `visit` with one of the scene's objects that [may show](Self::may_show), unless it turns out not to.
    #[inline(never)]
    pub(crate) fn with_object(&self, index: usize, window: &Bounds, visit: Visit<'_>) {
        let Some(object) = self.scene.objects.get(index) else { return };
        if let Some(slot) = self.slots.get(index)
            && let Some(words) = self.store.get(slot.start as usize..)
            && let Some(prepared) = &Prepared::read(&self.view, object.mesh, &object.look, words)
        {
            return visit(prepared);
        }
        self.with_uncached(object, window, visit);
    }

    /// Draws everything that shows in the canvas's window. Lines come after every opaque surface, so that they know
    /// what hides them, and translucent faces after those.
    #[inline(always)]
    pub(crate) fn paint(&self, canvas: &mut Canvas<'_, C::Format>) {
        if self.has_surfaces {
            self.paint_objects(0..1, canvas);
        }
        if self.has_strokes {
            self.paint_objects(1..3, canvas);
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

    /// Draws some of each object's passes.
    #[inline(never)]
    fn paint_objects(&self, passes: Range<usize>, canvas: &mut Canvas<'_, C::Format>) {
        let (this, window) = (in_memory(self), canvas.window);
        for (index, object) in this.scene.objects.iter().enumerate() {
            if this.may_show(index, &window) {
                let first = passes.start.max(object.translucent.is_some().into());
                for pass in rolled(object.passes.get(first..passes.end).unwrap_or_default()) {
                    if let Some(pass) = pass {
                        this.with_object(index, &window, &mut |prepared| (pass.draw)(prepared, canvas));
                    }
                    keep_loop_rolled();
                }
            }
        }
    }

    /// The size of its screen.
    pub fn size(&self) -> Size {
        Size::new(self.view.screen.right as u32, self.view.screen.bottom as u32)
    }

    /// Whether drawing it takes a [`DepthBuffer`](crate::DepthBuffer) with room for a row. Lines and points on a
    /// 1-bit panel do not, nor does a wireframe of one colour or a convex mesh that is alone in its scene.
    pub fn needs_depth(&self) -> bool {
        self.needs_depth
    }
}
