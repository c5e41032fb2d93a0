use super::{
    Draft, Prepared, View,
    cache::{GROUP, Lists, Setup, Slot, lay_out},
    edges,
    projection::{Projection, bounds_of},
};
use crate::{
    Object, PanelColor, Scene,
    paint::Layer,
    raster::{Bounds, Canvas},
};
use bytemuck::Zeroable;
use embedded_graphics::prelude::Size;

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
        self.prepare_in(screen, cache, 0).0
    }

    /// Also gives back the words of the cache that it did not use, which are at least `reserved`.
    #[inline(always)]
    pub(crate) fn prepare_in(
        &'a self,
        screen: Size,
        cache: &'a mut [u32],
        reserved: usize,
    ) -> (Frame<'a, C>, &'a mut [u32]) {
        let mut frame = Frame::new(self, screen);
        let rest = frame.fill_cache(cache, reserved);
        (frame, rest)
    }
}

impl<'a, C: PanelColor> Frame<'a, C> {
    /// With nothing cached.
    #[inline(always)]
    pub(crate) fn new(scene: &'a Scene<'a, C>, screen: Size) -> Self {
        let view = View::new(scene.camera, screen);
        let mut frame = Self {
            scene,
            view,
            slots: &[],
            store: &[],
            needs_depth: false,
            translucent: None,
            has_surfaces: false,
            has_strokes: false,
        };
        frame.survey();
        frame
    }

    /// Looks at what the styles need.
    #[inline(never)]
    fn survey(&mut self) {
        let scene = self.scene;
        let mut fit_depth = None;
        let mut overlaps = scene.objects.len() > 1
            || scene.fog.is_some()
            || scene.labels.is_some_and(|(labels, _)| labels.iter().any(|label| label.anchor.is_some()));
        for Object { style, mesh, .. } in scene.objects {
            let has_strokes = style.lines.is_some() || style.points.is_some();
            self.has_strokes |= has_strokes;
            self.has_surfaces |= style.surface.is_some();
            self.translucent = self.translucent.or(style.translucent);
            for pass in style.passes().into_iter().flatten() {
                fit_depth = fit_depth.or(pass.fit_depth);
            }
            overlaps |= match style.surface {
                Some(_) => has_strokes || !mesh.convex || mesh.two_sided,
                None => !mesh.vertex_colors.is_empty(),
            };
        }
        if let Some(fit_depth) = scene.fog.map(|(fog, _)| fog.fit_depth).or(fit_depth).filter(|_| overlaps) {
            self.view.depth = fit_depth(scene, &self.view);
            self.needs_depth = true;
        }
    }

    #[inline(never)]
    fn fill_cache(&mut self, cache: &'a mut [u32], reserved: usize) -> &'a mut [u32] {
        let (objects, room) = (self.scene.objects, cache.len() - reserved);
        let slot_count = if objects.len() * Slot::WORDS <= room { objects.len() } else { room / 4 };
        let Some((slots, store)) = cache.split_at_mut_checked(slot_count * Slot::WORDS) else { return &mut [] };
        let slots: &mut [Slot] = bytemuck::try_cast_slice_mut(slots).unwrap_or_default();
        let mut used = 0;
        for (slot, object) in slots.iter_mut().zip(objects) {
            let (style, mesh, screen) = (&object.style, object.mesh, &self.view.screen);
            let wanted = [
                if style.surface.is_some() || (style.lines.is_some() && style.look.minds_facing()) {
                    mesh.triangles.len().div_ceil(GROUP)
                } else {
                    0
                },
                style.lines.filter(|pass| pass.prepare.is_some()).map_or(0, |_| edges::count(mesh).div_ceil(GROUP)),
                mesh.positions.len(),
            ];
            *slot = match store.get_mut(used..room - slot_count * Slot::WORDS).and_then(|free| lay_out(free, wanted)) {
                Some((setup, lists)) => {
                    let (start, words) = (used, lists.words());
                    let bounds = self.set_up(object, screen, setup, lists);
                    used += if bounds.is_empty() { 0 } else { words };
                    Slot::new(bounds, start as u32)
                }
                None => {
                    let mut bounds = Bounds::NONE;
                    self.with_uncached(object, screen, &mut |prepared| bounds = prepared.bounds);
                    Slot::new(bounds, u32::MAX)
                }
            };
        }
        let (store, rest) = store.split_at_mut_checked(used).unwrap_or_default();
        (self.slots, self.store) = (slots, store);
        rest
    }

    /// Fills in a setup and its lists, unless the object is outside the window. Gives the pixels that it can reach.
    #[inline(never)]
    fn set_up(&self, object: &Object<'_, C>, window: &Bounds, setup: &mut Setup, lists: Lists<'_>) -> Bounds {
        let (view, body, look) = (&self.view, object.body(), &object.style.look);
        let (sphere, margin) = (view.sphere(&body), look.margin());
        let Some(placed) = view.place(&sphere, &window.grown(margin)) else { return Bounds::NONE };
        let (axes, axes_scale) = view.axes(&body.matrix(), sphere.stretch);
        setup.projection = Projection::new(view, &sphere, &placed, &axes, axes_scale);

        let Lists { face_bins, edge_bins, vertices } = lists;
        setup.projection.project(body.mesh.positions, vertices);
        let extent = bounds_of(vertices).filter(|_| vertices.len() == body.mesh.positions.len());
        setup.is_simple = extent.is_some().into();
        setup.counts = [face_bins.len() as u16, edge_bins.len() as u16, vertices.len() as u16];
        let bounds = extent.unwrap_or_else(|| setup.projection.sphere_bounds(&placed)).grown(margin);
        if !bounds.overlaps(window) {
            return Bounds::NONE;
        }

        let lighting = &self.scene.lighting;
        let mut draft =
            Draft { view, lighting, body, look, axes: &axes, bounds, setup, vertices, face_bins, edge_bins };
        for prepare in [object.style.surface, object.style.lines].into_iter().filter_map(|pass| pass?.prepare) {
            prepare(&mut draft);
        }
        bounds
    }

    #[inline(never)]
    fn with_uncached(&self, object: &Object<'_, C>, window: &Bounds, visit: &mut dyn FnMut(&Prepared<'_>)) {
        let mut setup = Setup::zeroed();
        let bounds = self.set_up(object, window, &mut setup, Lists::default());
        if !bounds.is_empty() {
            visit(&Prepared::new(&self.view, object.mesh, &object.style.look, &setup, bounds));
        }
    }

    /// Calls `visit` with one of the scene's objects, if it may show in the window.
    #[inline(always)]
    pub(crate) fn with_object(&self, index: usize, window: &Bounds, visit: &mut dyn FnMut(&Prepared<'_>)) {
        let slot = self.slots.get(index);
        if slot.is_none_or(|slot| slot.bounds().overlaps(window))
            && let Some(object) = self.scene.objects.get(index)
        {
            let cached = slot.and_then(|slot| {
                Prepared::read(
                    &self.view,
                    object.mesh,
                    &object.style.look,
                    self.store.get(slot.start as usize..)?,
                    slot.bounds(),
                )
            });
            match &cached {
                Some(prepared) => visit(prepared),
                None => self.with_uncached(object, window, visit),
            }
        }
    }

    /// Draws everything that shows in the canvas's window. Lines come after every opaque surface, so that they know
    /// what hides them, and translucent faces after those.
    #[inline(never)]
    pub(crate) fn paint(&self, canvas: &mut Canvas<'_, C::Format>) {
        let window = canvas.window;
        for strokes in (usize::from(!self.has_surfaces)..=usize::from(self.has_strokes)).map(|round| round == 1) {
            for (index, Object { style, .. }) in self.scene.objects.iter().enumerate() {
                let passes = match strokes {
                    true => [style.lines, style.points],
                    false => [style.surface.filter(|_| style.translucent.is_none()), None],
                };
                if passes.iter().any(Option::is_some) {
                    self.with_object(index, &window, &mut |prepared| {
                        passes.iter().flatten().for_each(|pass| (pass.draw)(prepared, canvas));
                    });
                }
            }
        }
        let layers =
            [self.scene.fog.map(|(_, layer)| layer), self.translucent, self.scene.labels.map(|(_, layer)| layer)];
        for layer in layers.into_iter().flatten() {
            layer(self, canvas);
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
