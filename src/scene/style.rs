use super::look::{Dot, Look};
use crate::{
    Color, Fixed, PanelColor,
    paint::{self, FitDepth, Layer, Painter},
    pipeline::{
        depth::DepthScale,
        pieces::ForEachPiece,
        recess::for_each_recessed,
        shading::{SetShading, Shading},
    },
    pixel::Format,
};
use core::fmt;

/// How an object looks: any mix of a surface, lines and points.
///
/// Each constructor and option brings in its own drawing code, so a program pays flash only for those it names.
/// A style's colour multiplies the mesh's own colours, if it has any; white leaves them as they are.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// use mote3d::{BackEdges, Color, Style};
///
/// let gem: Style<Rgb565> = Style::flat(Rgb565::CYAN).with_opacity(0.5).with_edges(Color::WHITE);
/// let cage: Style<Rgb565> = Style::wire(Color::hex(0x50FF50)).with_line_width(3).with_back_edges(BackEdges::Hidden);
/// ```
#[derive(Clone, Copy, Hash)]
pub struct Style<C: PanelColor> {
    pub(crate) look: Look,
    pub(crate) surface: Option<&'static Painter<C>>,
    pub(crate) lines: Option<&'static Painter<C>>,
    pub(crate) points: Option<&'static Painter<C>>,
    /// Draws the scene's translucent faces. Set if this style's are among them.
    pub(crate) translucent: Option<Layer<C>>,
    /// Set if the order in which it draws can show.
    pub(crate) fit_depth: Option<FitDepth<C>>,
}

/// What becomes of edges whose faces all look away from the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum BackEdges {
    /// They look like the others.
    Shown,
    /// They have this opacity, from 0 to 1. On a 1-bit panel they are dotted.
    Dimmed(Fixed),
    /// They are left out.
    Hidden,
}

impl<C: PanelColor> fmt::Debug for Style<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lines, points) = (self.lines.is_some(), self.points.is_some());
        f.debug_struct("Style").field("look", &self.look).field("lines", &lines).field("points", &points).finish()
    }
}

/// From 1 to 255 pixels.
#[inline]
fn subpixels(pixels: impl Into<Fixed>) -> u16 {
    (pixels.into().to_bits().clamp(1 << 16, 255 << 16) >> 12) as u16
}

impl<C: PanelColor> Style<C> {
    #[inline(always)]
    const fn nothing() -> Self {
        Self { look: Look::nothing(), surface: None, lines: None, points: None, translucent: None, fit_depth: None }
    }

    /// For lines and points alone. In one bit, they look the same whichever is in front.
    #[inline(always)]
    fn bare() -> Self {
        Self { fit_depth: if C::Format::ONE_BIT { None } else { Some(DepthScale::fit) }, ..Self::nothing() }
    }

    #[inline(always)]
    fn solid(painter: &'static Painter<C>, surface_color: Option<Color>, lit: bool, smooth: bool) -> Self {
        let light = lit.then_some(Shading::set as SetShading);
        let look = Look { surface_color, light, smooth, has_surface: true, ..Look::nothing() };
        Self { look, surface: Some(painter), fit_depth: Some(DepthScale::fit), ..Self::nothing() }
    }

    /// One pixel for every position.
    #[inline]
    pub fn points(color: impl Into<Color>) -> Self {
        Self::bare().with_points(color)
    }

    /// A line along every edge, with nothing hidden.
    #[inline]
    pub fn wire(color: impl Into<Color>) -> Self {
        Self::bare().with_edges(color)
    }

    /// A line along every edge that no surface hides.
    #[inline]
    pub fn hidden_line(color: impl Into<Color>) -> Self {
        Self::solid(Painter::BLANK, None, false, false).with_edges(color).with_back_edges(BackEdges::Hidden)
    }

    /// Only the silhouettes, creases and borders that no surface hides, as in a technical drawing.
    #[inline]
    pub fn outline(color: impl Into<Color>) -> Self {
        Self::solid(Painter::BLANK, None, false, false).with_outline(color)
    }

    /// Faces that take no notice of light.
    #[inline]
    pub fn unlit(color: impl Into<Color>) -> Self {
        Self::solid(Painter::UNLIT, Some(color.into()), false, false)
    }

    /// Each face lit as a whole, in one colour.
    #[inline]
    pub fn flat(color: impl Into<Color>) -> Self {
        Self::solid(Painter::FLAT, Some(color.into()), true, false)
    }

    /// Light blended across each face from the normals at its corners.
    #[inline]
    pub fn smooth(color: impl Into<Color>) -> Self {
        Self::solid(Painter::SMOOTH, Some(color.into()), true, true)
    }

    /// The mesh's texture, lit. A mesh without one is drawn as by [`flat`](Self::flat).
    #[inline]
    pub fn textured() -> Self {
        Self::with_texture(Painter::TEXTURED, true)
    }

    /// The mesh's texture as it is, which is quicker.
    #[inline]
    pub fn textured_unlit() -> Self {
        Self::with_texture(Painter::TEXTURED_UNLIT, false)
    }

    #[inline(always)]
    fn with_texture(painter: &'static Painter<C>, lit: bool) -> Self {
        let mut style = Self::solid(painter, Some(Color::WHITE), lit, lit);
        style.look.textured = true;
        style
    }

    /// With a line along every edge.
    #[inline(always)]
    pub fn with_edges(mut self, color: impl Into<Color>) -> Self {
        (self.look.line_color, self.look.recess) = (color.into(), self.recess());
        Self {
            lines: Some(if self.look.has_plain_lines() { Painter::THIN_LINES } else { Painter::STYLED_LINES }),
            ..self
        }
    }

    /// With lines along the silhouettes, creases and borders.
    #[inline]
    pub fn with_outline(mut self, color: impl Into<Color>) -> Self {
        self.look.outline = true;
        self.look.back_opacity = self.look.back_opacity.or(Some(0));
        self.with_edges(color).with_styled_lines()
    }

    /// With a pixel at every position.
    #[inline(always)]
    pub fn with_points(mut self, color: impl Into<Color>) -> Self {
        (self.look.point_color, self.look.recess) = (color.into(), self.recess());
        Self { points: Some(if self.look.has_plain_points() { Painter::PIXELS } else { Painter::DOTS }), ..self }
    }

    /// With lines from 1 to 255 pixels wide, with round ends.
    #[inline]
    pub fn with_line_width(mut self, pixels: impl Into<Fixed>) -> Self {
        self.look.line_width = subpixels(pixels);
        self.with_styled_lines()
    }

    /// With edges at the back of the mesh shown, dimmed or hidden. It looks only at which way faces turn, so it
    /// needs no depth buffer; [`hidden_line`](Self::hidden_line) also hides what other parts cover.
    #[inline]
    pub fn with_back_edges(mut self, back_edges: BackEdges) -> Self {
        self.look.back_opacity = match back_edges {
            BackEdges::Shown => None,
            BackEdges::Dimmed(opacity) => Some(opacity.to_level()),
            BackEdges::Hidden => Some(0),
        };
        self.with_styled_lines()
    }

    /// With lines dotted, not left out, where a surface hides them.
    #[inline]
    pub fn with_hidden_dotted(mut self) -> Self {
        self.look.hidden_dotted = true;
        self.with_styled_lines()
    }

    /// With smooth-edged lines and round dots, except on 1-bit panels.
    #[inline]
    pub fn antialiased(mut self) -> Self {
        self.look.antialiased = true;
        self.with_styled_lines()
    }

    /// With points as squares, from 1 to 255 pixels wide.
    #[inline]
    pub fn with_square_dots(mut self, pixels: impl Into<Fixed>) -> Self {
        self.look.dot = Dot { round: false, size: subpixels(pixels), ..self.look.dot };
        self.with_styled_points()
    }

    /// With points as discs, from 1 to 255 pixels across.
    #[inline]
    pub fn with_round_dots(mut self, pixels: impl Into<Fixed>) -> Self {
        self.look.dot = Dot { round: true, size: subpixels(pixels), ..self.look.dot };
        self.with_styled_points()
    }

    /// With points changing, from the front of the object to its back, to this size and this opacity.
    #[inline]
    pub fn with_far_dots(mut self, pixels: impl Into<Fixed>, opacity: impl Into<Fixed>) -> Self {
        self.look.dot = Dot { far_size: subpixels(pixels), far_opacity: opacity.into().to_level(), ..self.look.dot };
        self.with_styled_points()
    }

    /// With an opacity from 0 to 1: of the surface if there is one, and otherwise of the lines and points. A
    /// translucent surface shows its back faces too.
    #[inline]
    pub fn with_opacity(mut self, opacity: impl Into<Fixed>) -> Self {
        self.look.opacity = opacity.into().to_level();
        if self.surface.is_none() {
            return self.with_styled_lines().with_styled_points();
        }
        self.translucent = (self.look.opacity < 255).then_some(paint::translucent_faces);
        if self.look.textured {
            Self { surface: Some(Painter::TEXTURED_TRANSLUCENT), ..self }
        } else {
            self.with_blended_surface()
        }
    }

    /// With white highlights, of a strength from 0 to 1, where a lit, untextured surface mirrors a light.
    #[inline]
    pub fn with_specular(mut self, strength: impl Into<Fixed>) -> Self {
        self.look.specular = strength.into().to_level();
        self.look.light = self.look.light.and(Some(Shading::set_glossy));
        self.with_blended_surface()
    }

    /// With a fine pattern in place of the bands that shading makes in RGB565, on an untextured surface.
    #[inline]
    pub fn dithered(mut self) -> Self {
        self.look.dithered = true;
        self.with_blended_surface()
    }

    #[inline(always)]
    fn recess(&self) -> Option<ForEachPiece> {
        self.surface.and(Some(for_each_recessed))
    }

    #[inline(always)]
    fn with_blended_surface(self) -> Self {
        if self.look.textured { self } else { Self { surface: self.surface.and(Some(Painter::BLENDED)), ..self } }
    }

    #[inline(always)]
    fn with_styled_lines(self) -> Self {
        Self { look: self.look.remeasured(), lines: self.lines.and(Some(Painter::STYLED_LINES)), ..self }
    }

    #[inline(always)]
    fn with_styled_points(self) -> Self {
        Self { look: self.look.remeasured(), points: self.points.and(Some(Painter::DOTS)), ..self }
    }

    #[inline(always)]
    pub(super) const fn has_strokes(&self) -> bool {
        self.lines.is_some() || self.points.is_some()
    }
}
