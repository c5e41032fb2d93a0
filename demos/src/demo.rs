//! What a demo is, and what it is given.

use crate::Model;
use embedded_graphics::prelude::*;
use mote3d::{Fixed, PanelColor, Quat, Scene, Turn, fixed};

/// Something that the user did. A held arrow repeats about 30 times a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The left arrow, or a joystick pushed that way.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The space bar, or a board's button: each demo's main switch.
    Action,
    /// A lower-case letter or a digit.
    Key(char),
    /// Steps towards what is shown, or away from it if negative: the wheel, or plus and minus.
    Zoom(i8),
    /// The pointer is over this pixel.
    Pointer(Point),
    /// The pointer moved by this many pixels with its button down.
    Drag(Point),
    /// The pointer's button was pressed and let go on this pixel.
    Click(Point),
    /// A sensor's attitude, in the renderer's axes.
    Orientation(Quat),
}

impl Input {
    /// A sensor and a passing pointer send inputs that nobody meant.
    pub(crate) fn is_deliberate(self) -> bool {
        !matches!(self, Self::Orientation(_) | Self::Pointer(_))
    }

    /// The step that an arrow makes on the screen, where y runs down. Zero for any other input.
    pub(crate) fn arrow(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
            _ => Point::zero(),
        }
    }
}

/// A demo's state depends only on the ticks and the inputs so far.
pub(crate) trait Demo: Default {
    const ABOUT: &str;
    /// Each control, and what it does.
    const CONTROLS: &[(&str, &str)] = &[];

    /// Lets one tick pass.
    fn step(&mut self) {}

    fn input(&mut self, _input: Input, _stage: &Stage) {}

    /// Calls `draw` once, with the picture.
    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>);
}

pub(crate) type Draw<'a, C> = &'a mut dyn FnMut(&Scene<'_, C>);

/// Where and when a demo runs.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub size: Size,
    /// Ticks since the demo opened.
    pub tick: i32,
    pub models: &'a [Model<'a>],
}

impl Stage<'_> {
    pub fn center(&self) -> Point {
        Point::zero() + self.size / 2
    }

    pub fn short_side(&self) -> i32 {
        self.size.width.min(self.size.height) as i32
    }

    /// The turn that a drag or an arrow asks for. Zero for any other input.
    pub fn turn(&self, input: Input) -> Turn {
        match input {
            Input::Drag(moved) => Turn::pointer(moved, self.size),
            _ => Turn::pointer(input.arrow(), Size::new_equal(60)),
        }
    }

    /// Screen pixels for each pixel of a classic demo: one on its own square canvas, and on any other screen as many
    /// as make its content fill 90% of the width or the height.
    pub fn zoom(&self, canvas: u32, content: Size) -> Fixed {
        if self.size == Size::new_equal(canvas) {
            return Fixed::ONE;
        }
        let fit = |screen: u32, content: u32| Fixed::from_ratio(screen as i32, content as i32);
        fit(self.size.width, content.width).min(fit(self.size.height, content.height)) * fixed!(0.9)
    }
}

/// Whether a pixel can only be on or off.
pub(crate) const fn is_one_bit<C: PanelColor>() -> bool {
    <C::Raw as RawData>::BITS_PER_PIXEL == 1
}
