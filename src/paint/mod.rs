//! Colouring pixels: one painter for each kind of style. Styles refer to the painters they use, so the linker drops
//! the rest.

mod blended;
mod flat;
mod fog;
mod labels;
mod lines;
mod mapping;
mod pen;
mod points;
mod smooth;
mod surface;
mod textured;
mod translucent;

pub(crate) use fog::{Fog, fog};
pub(crate) use labels::labels;
pub(crate) use translucent::translucent_faces;

use crate::{
    Frame, PanelColor, Scene,
    pipeline::{Draft, Prepared, View, depth::DepthScale, edges, faces, facing},
    pixel::Format,
    raster::Canvas,
};
use core::marker::PhantomData;

/// Draws something for the whole scene.
pub(crate) type Layer<C> = fn(&Frame<'_, C>, &mut Canvas<'_, <C as PanelColor>::Format>);
pub(crate) type FitDepth<C> = fn(&Scene<'_, C>, &View) -> DepthScale;
type Draw<C> = fn(&Prepared<'_>, &mut Canvas<'_, <C as PanelColor>::Format>);

/// How to draw an object's surface, its lines or its points.
pub(crate) struct Pass<C: PanelColor> {
    /// Runs once a frame.
    pub prepare: Option<fn(&mut Draft<'_>)>,
    /// Runs for each strip.
    pub draw: Draw<C>,
}

impl<C: PanelColor> core::hash::Hash for Pass<C> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.draw.hash(state);
    }
}

impl<C: PanelColor> Pass<C> {
    const fn prepared(prepare: fn(&mut Draft<'_>), draw: Draw<C>) -> Self {
        Self { prepare: Some(prepare), draw }
    }
}

pub(crate) struct Painters<C>(PhantomData<C>);

impl<C: PanelColor> Painters<C> {
    pub(crate) const FLAT: &'static Pass<C> = &Pass::prepared(faces::prepare, flat::draw);
    pub(crate) const UNLIT: &'static Pass<C> = &Pass::prepared(faces::prepare_unlit, flat::draw_unlit);
    pub(crate) const SMOOTH: &'static Pass<C> = &Pass::prepared(faces::prepare_smooth, smooth::draw);
    pub(crate) const BLENDED: &'static Pass<C> = &Pass::prepared(faces::prepare_smooth, blended::draw);
    pub(crate) const TEXTURED: &'static Pass<C> = &Pass::prepared(faces::prepare_smooth, textured::draw_lit);
    pub(crate) const TEXTURED_UNLIT: &'static Pass<C> = &Pass::prepared(faces::prepare_unlit, textured::draw_unlit);
    pub(crate) const TEXTURED_TRANSLUCENT: &'static Pass<C> =
        &Pass::prepared(faces::prepare_smooth, textured::draw_translucent);
    pub(crate) const BLANK: &'static Pass<C> = &Pass::prepared(faces::prepare_unlit, flat::draw_blank);
    /// A 1-bit screen is usually one strip, where binning would be wasted.
    pub(crate) const THIN_LINES: &'static Pass<C> =
        &Pass { prepare: if C::Format::ONE_BIT { None } else { Some(edges::prepare) }, draw: lines::draw_thin };
    pub(crate) const STYLED_LINES: &'static Pass<C> = &Pass::prepared(facing::prepare, lines::draw_styled);
    pub(crate) const PIXELS: &'static Pass<C> = &Pass { prepare: None, draw: points::draw_pixels };
    pub(crate) const DOTS: &'static Pass<C> = &Pass { prepare: None, draw: points::draw_dots };
}
