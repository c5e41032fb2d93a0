//! A picture as rows of characters.

use crate::screen::Picture;
use crossterm::style::{Color, Colors, ResetColor, SetColors};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};

/// How one character shows some pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    /// `o` for a pixel that is on, and `_` for one that is off.
    Letter,
    /// One pixel above another, each in its own colour.
    HalfBlock,
    /// Two by four pixels, each on or off.
    Braille,
}

/// The pixel of each bit of a Braille character.
const DOTS: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

/// A way to fit a picture into some columns and rows.
#[derive(Clone, Copy)]
pub struct Grid {
    cell: Cell,
    /// The side of the square of the picture's pixels that becomes one of a cell's.
    shrink: u32,
    /// The picture's pixel at the top left.
    corner: Point,
    /// In characters.
    size: Size,
}

impl Cell {
    fn size(self) -> Size {
        match self {
            Self::Letter => Size::new(1, 1),
            Self::HalfBlock => Size::new(1, 2),
            Self::Braille => Size::new(2, 4),
        }
    }
}

impl Grid {
    /// A picture that does not fit is shrunk. As letters, it shows only its middle.
    pub fn new(cell: Cell, picture: Size, room: Size) -> Self {
        let room = room.component_max(Size::new(1, 1));
        let cover = |whole: Size, by: Size| Size::new(whole.width.div_ceil(by.width), whole.height.div_ceil(by.height));
        if cell == Cell::Letter {
            let size = picture.component_min(room);
            return Self { cell, shrink: 1, corner: Point::zero() + (picture - size) / 2, size };
        }
        let excess = cover(cover(picture, cell.size()), room);
        let shrink = excess.width.max(excess.height);
        Self { cell, shrink, corner: Point::zero(), size: cover(picture, cell.size() * shrink) }
    }

    /// The picture's pixel in the middle of a character.
    pub fn pixel_at(&self, column: u16, row: u16) -> Point {
        let span = Point::zero() + self.cell.size() * self.shrink;
        self.corner + Point::new(column.into(), row.into()).component_mul(span) + span / 2
    }

    pub fn rows(&self, picture: &Picture) -> Vec<String> {
        (0..self.size.height as i32).map(|row| self.row(picture, row)).collect()
    }

    fn row(&self, picture: &Picture, row: i32) -> String {
        let (mut text, mut colors) = (String::new(), None);
        for column in 0..self.size.width as i32 {
            let first = Point::new(column, row).component_mul(Point::zero() + self.cell.size());
            let color = |x: i32, y: i32| self.brightest(picture, first + Point::new(x, y));
            let is_on = |x: i32, y: i32| brightness(color(x, y)) >= 64;
            match self.cell {
                Cell::Letter => text.push(if is_on(0, 0) { 'o' } else { '_' }),
                Cell::Braille => {
                    let bits = DOTS.iter().zip(0..).map(|(&(x, y), bit)| u32::from(is_on(x, y)) << bit).sum::<u32>();
                    text.extend(char::from_u32(0x2800 + bits));
                }
                Cell::HalfBlock => {
                    let [top, bottom] = [0, 1].map(|y| color(0, y)).map(|it| Color::from((it.r(), it.g(), it.b())));
                    if colors.replace([top, bottom]) != Some([top, bottom]) {
                        text += &SetColors(Colors::new(top, bottom)).to_string();
                    }
                    text.push('▀');
                }
            }
        }
        if colors.is_some() { text + &ResetColor.to_string() } else { text }
    }

    /// An average would fade thin lines away.
    fn brightest(&self, picture: &Picture, place: Point) -> Rgb888 {
        let square = Rectangle::new(self.corner + place * self.shrink as i32, Size::new_equal(self.shrink));
        let colors = square.intersection(&picture.bounding_box()).points().map(|point| picture.get_pixel(point));
        colors.max_by_key(|&color| brightness(color)).unwrap_or_default()
    }
}

fn brightness(color: Rgb888) -> u8 {
    color.r().max(color.g()).max(color.b())
}
