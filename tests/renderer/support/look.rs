//! A style as plain data, which the reference can read.

use mote3d::{BackEdges, Color, PanelColor, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// Hides what is behind it, as in a hidden-line drawing.
    Blank,
    Unlit(Color),
    Flat(Color),
    Smooth(Color),
    Textured,
    TexturedUnlit,
}

#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub color: Color,
    pub outline: bool,
    pub width: f32,
    /// `None` leaves the style's own choice.
    pub back: Option<BackEdges>,
    pub dotted: bool,
}

impl Lines {
    pub const fn of(color: Color) -> Self {
        Self { color, outline: false, width: 1.0, back: None, dotted: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Dots {
    pub color: Color,
    /// `None` for single pixels.
    pub size: Option<f32>,
    pub round: bool,
    /// Size and opacity at the back.
    pub far: Option<(f32, f32)>,
}

impl Dots {
    pub const fn of(color: Color) -> Self {
        Self { color, size: None, round: false, far: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub surface: Option<Surface>,
    pub lines: Option<Lines>,
    pub dots: Option<Dots>,
    pub opacity: f32,
    pub specular: f32,
    pub dithered: bool,
    pub antialiased: bool,
}

impl Look {
    pub const NOTHING: Self = Self {
        surface: None,
        lines: None,
        dots: None,
        opacity: 1.0,
        specular: 0.0,
        dithered: false,
        antialiased: false,
    };

    pub const fn solid(surface: Surface) -> Self {
        Self { surface: Some(surface), ..Self::NOTHING }
    }

    pub const fn unlit(color: Color) -> Self {
        Self::solid(Surface::Unlit(color))
    }

    pub const fn flat(color: Color) -> Self {
        Self::solid(Surface::Flat(color))
    }

    pub const fn smooth(color: Color) -> Self {
        Self::solid(Surface::Smooth(color))
    }

    pub const fn wire(lines: Lines) -> Self {
        Self { lines: Some(lines), ..Self::NOTHING }
    }

    pub const fn hidden_line(lines: Lines) -> Self {
        Self { lines: Some(lines), ..Self::solid(Surface::Blank) }
    }

    pub const fn points(dots: Dots) -> Self {
        Self { dots: Some(dots), ..Self::NOTHING }
    }

    pub const fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Names only the options that are set, since each option selects other drawing code.
    pub fn style<C: PanelColor>(&self) -> Style<C> {
        let mut style = match (self.surface, self.lines, self.dots) {
            (Some(Surface::Blank), Some(lines), _) if lines.outline => Style::outline(lines.color),
            (Some(Surface::Blank), Some(lines), _) => Style::hidden_line(lines.color),
            (Some(Surface::Unlit(color)), ..) => Style::unlit(color),
            (Some(Surface::Flat(color)), ..) => Style::flat(color),
            (Some(Surface::Smooth(color)), ..) => Style::smooth(color),
            (Some(Surface::Textured), ..) => Style::textured(),
            (Some(Surface::TexturedUnlit), ..) => Style::textured_unlit(),
            (None, Some(lines), _) => Style::wire(lines.color),
            (None, None, Some(dots)) => Style::points(dots.color),
            (None | Some(Surface::Blank), ..) => panic!("no style draws {self:?}"),
        };
        if let Some(lines) = self.lines {
            style = if lines.outline { style.with_outline(lines.color) } else { style.with_edges(lines.color) };
            style = if lines.width != 1.0 { style.with_line_width(lines.width) } else { style };
            style = lines.back.map_or(style, |back| style.with_back_edges(back));
            style = if lines.dotted { style.with_hidden_dotted() } else { style };
        }
        if let Some(dots) = self.dots {
            style = style.with_points(dots.color);
            if let Some(size) = dots.size {
                style = if dots.round { style.with_round_dots(size) } else { style.with_square_dots(size) };
            }
            style = dots.far.map_or(style, |(size, opacity)| style.with_far_dots(size, opacity));
        }
        style = if self.opacity != 1.0 { style.with_opacity(self.opacity) } else { style };
        style = if self.specular != 0.0 { style.with_specular(self.specular) } else { style };
        style = if self.dithered { style.dithered() } else { style };
        if self.antialiased { style.antialiased() } else { style }
    }
}
