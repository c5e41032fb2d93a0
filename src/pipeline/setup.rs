//! Running the pipeline's stages for one object.

use super::{
    Draft, Eye, Prepared, View,
    cache::{Lists, Setup, Slot},
    depth::DepthScale,
    frame::Visit,
    shading::Shading,
};
use crate::{
    Object, PanelColor, Scene,
    hint::{keep_loop_rolled, rolled},
    paint::FitDepth,
    raster::Bounds,
};
use embedded_graphics::prelude::Size;

/// Fills in a slot for each of a scene's first objects, and as many setups as fit. Gives the scale of depths, and
/// the words that the setups take.
#[inline(never)]
pub(super) fn set_up_all<C: PanelColor>(
    scene: &Scene<'_, C>,
    screen: Size,
    fit_depth: Option<FitDepth<C>>,
    slots: &mut [Slot],
    store: &mut [u32],
) -> (DepthScale, usize) {
    let view = &mut View::new(scene.camera, screen);
    if let Some(fit_depth) = fit_depth {
        view.depth = fit_depth(scene, view, slots);
    }
    let (mut rows, mut used) = (None, 0);
    let eye = Eye::new(scene.camera, view, &mut rows);
    for (slot, object) in slots.iter_mut().zip(scene.objects) {
        let is_out_of_view = fit_depth.is_some() && !slot.is_in_view();
        *slot = Slot::EMPTY;
        if is_out_of_view {
            continue;
        }
        let Some(free) = store.get_mut(used..) else { break };
        if free.len() < object.counts.least_words() {
            with_uncached(scene, object, view, &view.screen, &mut |prepared| slot.span(prepared.setup));
        } else if let Some(setup) = set_up(scene, object, &eye, &view.screen, free) {
            slot.span(setup);
            (slot.start, used) = (used as u32, used + setup.counts.words());
        }
        keep_loop_rolled();
    }
    (view.depth, used)
}

/// Fills in a setup and as many of its lists as fit, unless the object is outside the window.
#[inline(never)]
fn set_up<'a, C: PanelColor>(
    scene: &Scene<'_, C>,
    object: &Object<'_, C>,
    eye: &Eye<'_>,
    window: &Bounds,
    words: &'a mut [u32],
) -> Option<&'a Setup> {
    let (setup, rest) = words.split_first_chunk_mut::<{ Setup::WORDS }>()?;
    let (setup, margin): (&mut Setup, _) = (bytemuck::must_cast_mut(setup), object.look.margin());
    let (body, projection) = (object.body(), &mut setup.projection);
    let sphere = eye.sphere(&body);
    if !projection.place(eye, &sphere, window, margin) {
        return None;
    }
    let axes_scale = eye.set_axes(&mut projection.transform.columns, &body, &sphere);
    if let Some((light, words)) = object.look.light.zip(rest.first_chunk_mut::<{ Shading::WORDS }>()) {
        light(bytemuck::must_cast_mut(words), &scene.lighting, eye, &projection.transform.columns, &body);
    }
    projection.aim(eye, &sphere, axes_scale);

    setup.counts = object.counts;
    let (lists, positions) = (Lists::lay_out(&mut setup.counts, rest), object.mesh.positions);
    projection.project(eye.view, positions, lists.vertices);
    let is_simple = lists.vertices.len() == positions.len() && setup.bounds.fit(lists.vertices);
    if !is_simple {
        projection.fit_sphere(&mut setup.bounds);
    }
    (setup.is_simple, setup.bounds) = (is_simple.into(), setup.bounds.grown(margin));

    let mut draft = Draft { view: eye.view, body: &body, look: &object.look, setup, lists };
    for pass in rolled(&object.passes) {
        if let Some(prepare) = pass.and_then(|pass| pass.prepare) {
            prepare(&mut draft);
        }
        keep_loop_rolled();
    }
    Some(setup)
}

/// The stack that an object with no place in the cache can borrow: enough for about 20 vertices.
const SPARE_WORDS: usize = Setup::LIT_WORDS + 44;

/// Calls `visit` with an object that has no place in the cache, unless it is outside the window.
#[inline(never)]
pub(super) fn with_uncached<C: PanelColor>(
    scene: &Scene<'_, C>,
    object: &Object<'_, C>,
    view: &View,
    window: &Bounds,
    visit: Visit<'_>,
) {
    // Lists that would fit only in part are not worth filling for one window.
    let whole = object.counts.words();
    let length = if whole <= SPARE_WORDS { whole } else { Setup::LIT_WORDS };
    // Setting an array would take much more code, or link `memclr`.
    let mut words = heapless::Vec::<u32, SPARE_WORDS>::new();
    while words.len() < length && words.push(0).is_ok() {
        keep_loop_rolled();
    }
    if set_up(scene, object, &Eye::new(scene.camera, view, &mut None), window, &mut words).is_some() {
        with_cached(object, view, &words, visit);
    }
}

/// Calls `visit` with an object, from the words that start with its setup.
#[inline(never)]
pub(super) fn with_cached<C: PanelColor>(object: &Object<'_, C>, view: &View, words: &[u32], visit: Visit<'_>) {
    if let Some(prepared) = &Prepared::read(view, object.mesh, &object.look, words) {
        visit(prepared);
    }
}
