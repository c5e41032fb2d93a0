//! Colouring pixels: one painter for each kind of style. Styles refer to the painters they use, so the linker drops
//! the rest.

mod blended;
mod flat;
mod fog;
mod labels;
mod least;
mod lines;
mod mapping;
mod pen;
mod points;
mod sampler;
mod shaded;
mod smooth;
mod surface;
mod textured;
mod translucent;
mod wide;

pub(crate) use fog::{Fog, fog};
pub(crate) use labels::labels;
pub(crate) use translucent::translucent_faces;

use crate::{
    Frame, PanelColor, Scene,
    flags::flags,
    mesh::Quirks,
    pipeline::{Draft, Prepared, Slot, View, depth::DepthScale, distances, edges, faces, facing},
    pixel::Format,
    raster::Canvas,
};
use core::hash::{Hash, Hasher};

/// Draws something for the whole scene.
pub(crate) type Layer<C> = fn(&Frame<'_, C>, &mut Canvas<'_, <C as PanelColor>::Format>);
pub(crate) type FitDepth<C> = fn(&Scene<'_, C>, &View, &mut [Slot]) -> DepthScale;
type Draw<C> = fn(&Prepared<'_>, &mut Canvas<'_, <C as PanelColor>::Format>);

flags! {
    /// What some objects have to draw.
    Layers {
        OPAQUE = 0,
        /// Lines or points.
        STROKES = 1,
        /// Parts of one object whose order can show.
        OVERLAPPING = 2,
    }
}

/// How to draw an object's surface, its lines or its points.
pub(crate) struct Pass<C: PanelColor> {
    /// Runs once a frame.
    pub prepare: Option<fn(&mut Draft<'_>)>,
    /// Runs for each strip.
    pub draw: Draw<C>,
}

impl<C: PanelColor> Hash for Pass<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.draw.hash(state);
    }
}

/// A pass that serves any mesh, and perhaps some that are quicker or take less code. An object picks one when it is
/// made, so where the compiler can see the mesh, the others are not linked.
#[derive(Hash)]
pub(crate) struct Painter<C: PanelColor> {
    any: &'static Pass<C>,
    /// In order of preference, each with what it cannot draw.
    special: &'static [(&'static Pass<C>, Quirks)],
}

macro_rules! painter {
    ($prepare:expr, $any:path $(, $special:path => $unless:expr)*) => {
        &Painter {
            any: &Pass { prepare: $prepare, draw: $any },
            special: &[$((&Pass { prepare: $prepare, draw: $special }, $unless)),*],
        }
    };
}

impl<C: PanelColor> Painter<C> {
    pub(crate) const FLAT: &'static Self = painter!(
        Some(faces::prepare),
        flat::draw_any,
        flat::draw_deep => Quirks::COLORS.or(Quirks::NO_FACE_NORMALS).or(Quirks::CONVEX),
        flat::draw_plain => Quirks::COLORS.or(Quirks::NO_FACE_NORMALS)
    );
    pub(crate) const UNLIT: &'static Self =
        painter!(Some(faces::prepare), flat::draw_any_unlit, flat::draw_plain_unlit => Quirks::COLORS);
    pub(crate) const SMOOTH: &'static Self =
        painter!(Some(faces::prepare_smooth), smooth::draw_any, smooth::draw => Quirks::COLORS);
    pub(crate) const BLENDED: &'static Self = painter!(Some(distances::prepare), blended::draw);
    pub(crate) const TEXTURED: &'static Self = painter!(
        Some(faces::prepare_smooth),
        textured::draw_any_lit,
        textured::draw_plain_lit => Quirks::NO_RGB_TEXTURE
    );
    pub(crate) const TEXTURED_UNLIT: &'static Self =
        painter!(Some(faces::prepare), textured::draw_any_unlit, textured::draw_plain_unlit => Quirks::NO_RGB_TEXTURE);
    pub(crate) const TEXTURED_TRANSLUCENT: &'static Self =
        painter!(Some(distances::prepare), textured::draw_translucent);
    pub(crate) const BLANK: &'static Self = painter!(Some(faces::prepare), flat::draw_blank);
    /// A 1-bit screen is usually one strip, where binning would be wasted.
    pub(crate) const THIN_LINES: &'static Self =
        painter!(if C::Format::ONE_BIT { None } else { Some(edges::prepare) }, lines::draw_thin);
    pub(crate) const STYLED_LINES: &'static Self = painter!(Some(facing::prepare), lines::draw_styled);
    pub(crate) const PIXELS: &'static Self =
        painter!(None, points::draw_any_pixels, points::draw_plain_pixels => Quirks::COLORS);
    pub(crate) const DOTS: &'static Self = painter!(None, points::draw_dots);

    #[inline(always)]
    pub(crate) const fn pass(painter: Option<&Self>, mesh: Quirks) -> Option<&'static Pass<C>> {
        let Some(&Self { any, mut special }) = painter else { return None };
        while let [(pass, unless), rest @ ..] = special {
            if !mesh.has(*unless) {
                return Some(pass);
            }
            special = rest;
        }
        Some(any)
    }
}
