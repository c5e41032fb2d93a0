//! Draws a mesh as a user's firmware would.

use embedded_graphics::Pixel;
use embedded_graphics::prelude::*;
use mote3d::{Camera, Color, Mesh, Object, PanelColor, Quat, Renderer, Scene, Style, vec3};
use mote3d_import::StyleName;

pub const SIDE: usize = 64;

/// Rows of pixels. One that is drawn outside them is a panic.
pub struct Screen<C>(pub [[Option<C>; SIDE]; SIDE]);

impl<C> OriginDimensions for Screen<C> {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl<C: PixelColor> DrawTarget for Screen<C> {
    type Color = C;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Self::Error> {
        pixels.into_iter().for_each(|Pixel(at, color)| self.0[at.y as usize][at.x as usize] = Some(color));
        Ok(())
    }
}

/// From +Z, with the unit sphere just filling the screen.
pub fn from_the_front() -> Camera {
    Camera::orthographic(2).at(vec3!(0, 0, 3))
}

pub fn draw<C: PanelColor>(mesh: &Mesh, style: StyleName, camera: &Camera, rotation: Quat) -> Screen<C> {
    let style = match style {
        StyleName::Points => Style::points(Color::WHITE),
        StyleName::Wire => Style::wire(Color::WHITE),
        StyleName::HiddenLine => Style::hidden_line(Color::WHITE),
        StyleName::Outline => Style::outline(Color::WHITE),
        StyleName::Flat => Style::flat(Color::WHITE),
        StyleName::Smooth => Style::smooth(Color::WHITE),
        StyleName::Textured => Style::textured(),
    };
    let mut object = Object::new(mesh, style);
    object.pose.rotation = rotation;
    let mut screen = Screen([[None; SIDE]; SIDE]);
    Renderer::new().draw(&Scene::new(camera, &[object]), &mut screen).unwrap();
    screen
}
