use crate::Color;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};

/// Lets scenes be drawn on a display with a colour type of its own, such as three-colour e-paper. A function picks
/// the display's colour for each of ours.
///
/// ```
/// # use embedded_graphics::{mock_display::MockDisplay, prelude::*};
/// # use mote3d::*;
/// # #[derive(Clone, Copy, PartialEq)] enum Ink { Paper, Black, Red }
/// # impl PixelColor for Ink { type Raw = (); }
/// # let (mut display, camera) = (MockDisplay::<Ink>::new(), Camera::orthographic(4));
/// let mut paper = Recolored::new(&mut display, |color: Color| match color {
///     Color::BLACK => Ink::Paper,
///     Color::WHITE => Ink::Black,
///     _ => Ink::Red,
/// });
/// let cube = Object::new(&Mesh::CUBE, Style::unlit(Color::hex(0xFF0000)).with_edges(Color::WHITE));
/// Renderer::new().draw(&Scene::new(&camera, &[cube]), &mut paper)?;
/// # assert!(display.get_pixel(Point::new(32, 32)) == Some(Ink::Red));
/// # Ok::<(), core::convert::Infallible>(())
/// ```
pub struct Recolored<'a, D, F> {
    display: &'a mut D,
    pick: F,
}

impl<'a, D: DrawTarget, F: FnMut(Color) -> D::Color> Recolored<'a, D, F> {
    /// Wraps a display.
    pub fn new(display: &'a mut D, pick: F) -> Self {
        Self { display, pick }
    }
}

impl<D: DrawTarget, F> Dimensions for Recolored<'_, D, F> {
    fn bounding_box(&self) -> Rectangle {
        self.display.bounding_box()
    }
}

impl<D: DrawTarget, F: FnMut(Color) -> D::Color> DrawTarget for Recolored<'_, D, F> {
    type Color = Rgb888;
    type Error = D::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), D::Error> {
        self.display.draw_iter(pixels.into_iter().map(|Pixel(point, color)| Pixel(point, (self.pick)(color.into()))))
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb888>>(&mut self, area: &Rectangle, colors: I) -> Result<(), D::Error> {
        self.display.fill_contiguous(area, colors.into_iter().map(|color| (self.pick)(color.into())))
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb888) -> Result<(), D::Error> {
        self.display.fill_solid(area, (self.pick)(color.into()))
    }
}
