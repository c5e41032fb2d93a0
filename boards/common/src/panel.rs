//! The display modules, and where each one's glass sits in its controller's RAM.

use crate::named::named_enum;

named_enum! {
    /// A display module. Every panel is at least as wide as it is tall until it is rotated.
    pub enum Panel {
        /// The common 0.96" OLED, 128×64.
        Ssd1306 = "ssd1306",
        /// The 0.91" OLED.
        Ssd1306_128x32 = "ssd1306-128x32",
        /// The 0.42" OLED.
        Ssd1306_72x40 = "ssd1306-72x40",
        /// The 1.3" OLED, 128×64, often sold as an SSD1306.
        Sh1106 = "sh1106",
        /// The 1.3" and 1.54" colour panels, 240×240.
        St7789 = "st7789",
        /// The 1.14" colour panel.
        St7789_240x135 = "st7789-240x135",
        /// The 1.69" colour panel.
        St7789_280x240 = "st7789-280x240",
        /// The 1.47" colour panel.
        St7789_320x172 = "st7789-320x172",
        /// The 2.0" and 2.4" colour panels.
        St7789_320x240 = "st7789-320x240",
    }
}

named_enum! {
    /// How far the picture is turned clockwise on the panel.
    #[derive(Default)]
    pub enum Rotation {
        /// Upright.
        #[default]
        Deg0 = "0",
        /// A quarter turn: width and height swap.
        Deg90 = "90",
        /// Upside down.
        Deg180 = "180",
        /// Three quarter turns: width and height swap.
        Deg270 = "270",
    }
}

impl Rotation {
    /// Whether width and height swap.
    pub const fn is_sideways(self) -> bool {
        matches!(self, Self::Deg90 | Self::Deg270)
    }
}

/// The chip that drives a panel's glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// 1-bit OLED controller with 128×64 bits of RAM.
    Ssd1306,
    /// 1-bit OLED controller with 132×64 bits of RAM.
    Sh1106,
    /// RGB565 LCD controller with 240×320 pixels of RAM.
    St7789,
}

impl Controller {
    /// Columns and rows of the controller's RAM.
    pub const fn ram_size(self) -> (u16, u16) {
        match self {
            Self::Ssd1306 => (128, 64),
            Self::Sh1106 => (132, 64),
            Self::St7789 => (240, 320),
        }
    }
}

impl Panel {
    /// The panel's controller.
    pub const fn controller(self) -> Controller {
        match self {
            Self::Ssd1306 | Self::Ssd1306_128x32 | Self::Ssd1306_72x40 => Controller::Ssd1306,
            Self::Sh1106 => Controller::Sh1106,
            _ => Controller::St7789,
        }
    }

    /// Whether a pixel is one bit. Otherwise it is RGB565.
    pub const fn is_monochrome(self) -> bool {
        !matches!(self.controller(), Controller::St7789)
    }

    /// Width and height in pixels, not rotated.
    pub const fn size(self) -> (u16, u16) {
        match self {
            Self::Ssd1306 | Self::Sh1106 => (128, 64),
            Self::Ssd1306_128x32 => (128, 32),
            Self::Ssd1306_72x40 => (72, 40),
            Self::St7789 => (240, 240),
            Self::St7789_240x135 => (240, 135),
            Self::St7789_280x240 => (280, 240),
            Self::St7789_320x172 => (320, 172),
            Self::St7789_320x240 => (320, 240),
        }
    }

    /// Width and height of the picture at a rotation.
    pub const fn rotated_size(self, rotation: Rotation) -> (u16, u16) {
        let (width, height) = self.size();
        if rotation.is_sideways() { (height, width) } else { (width, height) }
    }

    /// The first column and row of the controller's RAM that the glass shows, along the controller's own axes.
    pub const fn offset(self) -> (u16, u16) {
        match self {
            Self::Ssd1306_72x40 => (28, 0),
            Self::Sh1106 => (2, 0),
            Self::St7789_240x135 => (52, 40),
            Self::St7789_280x240 => (0, 20),
            Self::St7789_320x172 => (34, 0),
            _ => (0, 0),
        }
    }
}
