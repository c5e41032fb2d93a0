use crate::{PanelColor, Vec3};
use core::{
    convert::Infallible,
    fmt,
    hash::{Hash, Hasher},
};
use embedded_graphics::{prelude::*, primitives::Rectangle};

/// Text, an image or any other embedded-graphics drawing, placed in a scene.
///
/// ```
/// use embedded_graphics::{mono_font::{MonoTextStyle, ascii::FONT_6X10}, pixelcolor::Rgb565, prelude::*, text::Text};
/// use mote3d::{Label, vec3};
///
/// let font = MonoTextStyle::new(&FONT_6X10, Rgb565::WHITE);
/// let (name, title) = (Text::new("nose", Point::new(3, 0), font), Text::new("Ship", Point::new(0, 8), font));
/// let labels = [Label::at(vec3!(0, 0, -1), &name), Label::on_screen(&title)];
/// ```
#[derive(Clone, Copy)]
pub struct Label<'a, C: PanelColor> {
    pub(crate) anchor: Option<Vec3>,
    pub(crate) sprite: &'a dyn Sprite<C>,
    pub(crate) transparent: Option<C>,
}

impl<'a, C: PanelColor> Label<'a, C> {
    /// With the drawing's own (0, 0) at a point in the world. Nearer surfaces hide it, pixel by pixel.
    pub const fn at(anchor: Vec3, sprite: &'a dyn Sprite<C>) -> Self {
        Self { anchor: Some(anchor), sprite, transparent: None }
    }

    /// In screen coordinates, in front of everything.
    pub const fn on_screen(sprite: &'a dyn Sprite<C>) -> Self {
        Self { anchor: None, sprite, transparent: None }
    }

    /// With pixels of this colour left out.
    pub const fn with_transparent(self, color: C) -> Self {
        Self { transparent: Some(color), ..self }
    }
}

impl<C: PanelColor> fmt::Debug for Label<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Label").field("anchor", &self.anchor).field("area", &self.sprite.area()).finish_non_exhaustive()
    }
}

impl<C: PanelColor> Hash for Label<'_, C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.anchor, self.transparent).hash(state);
        self.sprite.for_each_pixel(&mut |Pixel(Point { x, y }, color)| (x as i16, y as i16, color).hash(state));
    }
}

/// What a [`Label`] can show: every embedded-graphics `Drawable` that has `Dimensions`.
pub trait Sprite<C: PixelColor>: Sync {
    /// A rectangle that holds all its pixels.
    fn area(&self) -> Rectangle;

    /// Hands over each of its pixels.
    fn for_each_pixel(&self, visit: &mut dyn FnMut(Pixel<C>));
}

impl<C: PixelColor, T: Drawable<Color = C> + Dimensions + Sync> Sprite<C> for T {
    fn area(&self) -> Rectangle {
        self.bounding_box()
    }

    fn for_each_pixel(&self, visit: &mut dyn FnMut(Pixel<C>)) {
        let Ok(_) = self.draw(&mut Visitor { area: self.bounding_box(), visit });
    }
}

struct Visitor<'a, C: PixelColor> {
    area: Rectangle,
    visit: &'a mut dyn FnMut(Pixel<C>),
}

impl<C: PixelColor> Dimensions for Visitor<'_, C> {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl<C: PixelColor> DrawTarget for Visitor<'_, C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        pixels.into_iter().for_each(&mut self.visit);
        Ok(())
    }
}
