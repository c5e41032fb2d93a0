use crate::{
    Color,
    pipeline::{pieces::ForEachPiece, shading::SetShading},
    raster::SUBPIXELS,
};

/// The settings of a style. Levels run from 0 to 255, and sizes are in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Look {
    /// `None` paints the background, to hide what is behind.
    pub surface_color: Option<Color>,
    pub line_color: Color,
    pub point_color: Color,
    pub opacity: u8,
    /// Set if it is lit.
    pub light: Option<SetShading>,
    pub smooth: bool,
    pub textured: bool,
    pub dithered: bool,
    pub specular: u8,
    /// Set if lines or points lie on a surface, which must give way to them.
    pub recess: Option<ForEachPiece>,
    pub has_surface: bool,
    pub line_width: u16,
    pub outline: bool,
    pub antialiased: bool,
    pub hidden_dotted: bool,
    /// The opacity of back edges, if they differ from the rest.
    pub back_opacity: Option<u8>,
    pub dot: Dot,
    pub margin: u8,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Dot {
    pub round: bool,
    pub size: u16,
    /// The size and opacity at the back of the object. With no size, they are as at the front.
    pub far_size: u16,
    pub far_opacity: u8,
}

impl Look {
    /// A function, since copying part of a constant can link `memcpy`.
    #[inline(always)]
    pub(super) const fn nothing() -> Self {
        Self {
            surface_color: None,
            line_color: Color::WHITE,
            point_color: Color::WHITE,
            opacity: 255,
            light: None,
            smooth: false,
            textured: false,
            dithered: false,
            specular: 0,
            recess: None,
            has_surface: false,
            line_width: SUBPIXELS as u16,
            outline: false,
            antialiased: false,
            hidden_dotted: false,
            back_opacity: None,
            dot: Dot { round: false, size: SUBPIXELS as u16, far_size: 0, far_opacity: 255 },
            margin: 1,
        }
    }

    /// Whether no option has been set that applies to lines.
    #[inline(always)]
    pub(super) fn has_plain_lines(&self) -> bool {
        self.has_plain_strokes()
            && self.line_width == Self::nothing().line_width
            && !self.minds_facing()
            && !self.hidden_dotted
    }

    /// Whether no option has been set that applies to points.
    #[inline(always)]
    pub(super) fn has_plain_points(&self) -> bool {
        self.has_plain_strokes()
            && self.dot.size == Self::nothing().dot.size
            && !self.dot.round
            && self.dot.far_size == 0
    }

    #[inline(always)]
    fn has_plain_strokes(&self) -> bool {
        !self.antialiased && (self.has_surface || self.opacity == 255)
    }

    /// Whether its lines depend on which way faces turn.
    #[inline(always)]
    pub(crate) const fn minds_facing(&self) -> bool {
        self.outline || self.back_opacity.is_some()
    }

    /// Whether edges at the back of a mesh that [minds facing](Self::minds_facing) can be seen at all.
    #[inline(always)]
    pub(crate) fn shows_back(&self) -> bool {
        self.back_opacity != Some(0) || self.hidden_dotted || (self.opacity < 255 && self.has_surface)
    }

    /// How many pixels its strokes can reach beyond their vertices.
    #[inline(always)]
    pub(crate) fn margin(&self) -> i32 {
        self.margin.into()
    }

    /// Call it after a change to the size of its strokes.
    #[inline(always)]
    pub(super) fn remeasured(self) -> Self {
        let widest = i32::from(self.line_width.max(self.dot.size).max(self.dot.far_size));
        Self { margin: (widest / (2 * SUBPIXELS) + 1) as u8 + u8::from(widest > SUBPIXELS || self.antialiased), ..self }
    }
}
