//! What users describe: a camera, lights, and objects with styles.

mod camera;
mod label;
mod light;
mod look;
mod object;
mod style;

pub(crate) use camera::Lens;
pub use camera::{Camera, Projected};
pub use label::{Label, Sprite};
pub use light::Light;
pub(crate) use light::Lighting;
pub(crate) use look::{Dot, Look};
pub(crate) use object::Body;
pub use object::Object;
pub use style::{BackEdges, Style};

use crate::{
    Color, Fixed, PanelColor,
    paint::{self, FitDepth, Fog, Layer},
    pipeline::depth::DepthScale,
    pixel::Format,
};
use core::fmt;

/// Everything in a picture. It only borrows, so make a new one for each frame.
///
/// `C` is the display's colour type, and is usually inferred. By default the background is black, and the light is
/// 20% ambient and 80% from above the viewer's right shoulder.
#[derive(Clone, Copy, Hash)]
pub struct Scene<'a, C: PanelColor> {
    pub(crate) camera: &'a Camera,
    pub(crate) objects: &'a [Object<'a, C>],
    pub(crate) lighting: Lighting<'a>,
    pub(crate) background: Color,
    pub(crate) fog: Option<(Fog, Layer<C>)>,
    pub(crate) labels: Option<(&'a [Label<'a, C>], Layer<C>)>,
    /// Whether there are several objects, or fog or a label that would use a depth buffer.
    pub(crate) overlaps: bool,
    /// Set if it needs depth whatever the styles.
    pub(crate) fit_depth: Option<FitDepth<C>>,
}

impl<C: PanelColor + fmt::Debug> fmt::Debug for Scene<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("camera", self.camera).field("objects", &self.objects).finish_non_exhaustive()
    }
}

impl<'a, C: PanelColor> Scene<'a, C> {
    /// Objects seen by a camera. Where two surfaces are equally near, the later object shows.
    #[inline(always)]
    pub const fn new(camera: &'a Camera, objects: &'a [Object<'a, C>]) -> Self {
        Self {
            camera,
            objects,
            lighting: Lighting::DEFAULT,
            background: Color::BLACK,
            fog: None,
            labels: None,
            overlaps: false,
            fit_depth: None,
        }
        .overlapping(objects.len() > 1)
    }

    /// On a 1-bit panel only surfaces need depth, so there it is left to the objects.
    #[inline(always)]
    const fn overlapping(self, overlaps: bool) -> Self {
        match overlaps {
            true if C::Format::ONE_BIT => Self { overlaps, ..self },
            true => Self { overlaps, fit_depth: Some(DepthScale::fit), ..self },
            false => self,
        }
    }

    /// With this colour wherever nothing is drawn. On a 1-bit panel it is on or off, never dithered.
    #[inline]
    pub fn with_background(self, color: impl Into<Color>) -> Self {
        let color = color.into();
        let background =
            if C::Format::ONE_BIT { embedded_graphics::pixelcolor::BinaryColor::from(color).into() } else { color };
        Self { background, ..self }
    }

    /// With light from all round, from 0 to 1.
    #[inline]
    pub fn with_ambient(self, strength: impl Into<Fixed>) -> Self {
        Self { lighting: Lighting { ambient: strength.into().to_level(), ..self.lighting }, ..self }
    }

    /// With up to four directional lights in place of the default one.
    pub const fn with_lights<const N: usize>(self, lights: &'a [Light; N]) -> Self {
        const { assert!(N <= Lighting::MAX_LIGHTS, "a scene has at most four lights") };
        Self { lighting: Lighting { lights, ..self.lighting }, ..self }
    }

    /// With everything fading into the background between two distances in front of the camera. On a wireframe this
    /// is depth cueing.
    pub fn with_fog(self, start: impl Into<Fixed>, end: impl Into<Fixed>) -> Self {
        Self {
            fog: Some((Fog::new(start.into(), end.into()), paint::fog)),
            overlaps: true,
            fit_depth: Some(DepthScale::fit),
            ..self
        }
    }

    /// With text and images, drawn last and in this order.
    pub const fn with_labels(self, labels: &'a [Label<'a, C>]) -> Self {
        let (mut is_anchored, mut at) = (false, 0);
        while at < labels.len() {
            (is_anchored, at) = (is_anchored || labels[at].anchor.is_some(), at + 1);
        }
        Self { labels: Some((labels, paint::labels)), ..self }.overlapping(is_anchored && !self.objects.is_empty())
    }

    /// Its camera.
    pub const fn camera(&self) -> &'a Camera {
        self.camera
    }

    /// Its objects.
    pub const fn objects(&self) -> &'a [Object<'a, C>] {
        self.objects
    }
}
