//! What is drawn on, and drawing on it as the firmware does.

use embedded_graphics::{
    pixelcolor::{BinaryColor, Rgb565, Rgb888},
    prelude::*,
};
use embedded_graphics_simulator::SimulatorDisplay;
use mote3d::{PanelColor, Renderer};
use mote3d_boards::Panel;
use mote3d_demos::{Exhibit, Gallery};
use std::fmt;

const LONGEST_SIDE: u32 = 1024;

/// A screen's pixels, widened to 24 bits.
pub type Picture = SimulatorDisplay<Rgb888>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Panel(Panel),
    /// In 24-bit colour.
    Plain(Size),
}

impl Screen {
    pub fn size(self) -> Size {
        match self {
            Self::Panel(panel) => Size::new(panel.size().0.into(), panel.size().1.into()),
            Self::Plain(size) => size,
        }
    }

    pub fn is_one_bit(self) -> bool {
        matches!(self, Self::Panel(panel) if panel.is_monochrome())
    }

    /// The panel after this one. The two common ones come first.
    pub fn next_panel(self) -> Panel {
        let common = [Panel::St7789, Panel::Ssd1306];
        let panels = || common.iter().chain(Panel::ALL.iter().filter(|panel| !common.contains(panel))).copied();
        panels().skip_while(|&panel| self != Self::Panel(panel)).nth(1).unwrap_or(common[0])
    }

    /// The gallery's picture, drawn in this screen's own colour type.
    pub fn draw(self, gallery: Gallery<Rgb888>) -> Picture {
        match self {
            Self::Panel(_) if self.is_one_bit() => draw_as::<BinaryColor>(gallery, self.size()),
            Self::Panel(_) => draw_as::<Rgb565>(gallery, self.size()),
            Self::Plain(size) => draw_as::<Rgb888>(gallery, size),
        }
    }
}

fn draw_as<C: PanelColor + Into<Rgb888>>(gallery: Gallery<Rgb888>, size: Size) -> Picture {
    let (mut picture, mut renderer) = (Picture::new(size), Renderer::<{ 128 << 10 }>::sized());
    let gallery = gallery.on_screen(Exhibit::<C>::ALL, size);
    let Ok(()) = gallery.show(|scene| renderer.draw(scene, &mut picture.color_converted()));
    picture
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Panel(panel) => panel.fmt(f),
            Self::Plain(size) => write!(f, "{}x{}", size.width, size.height),
        }
    }
}

pub fn parse_size(text: &str) -> Result<Size, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("expected a width and a height from 1 to {LONGEST_SIDE}, such as 400x300"))
}
