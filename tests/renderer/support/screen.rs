//! A display of any size that refuses stray pixels, counts what it is sent, and can be made to fail.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use mote3d::{Color, PanelColor};

/// Says which call failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BusError(pub usize);

#[derive(Clone)]
pub struct Screen<C> {
    area: Rectangle,
    /// Row by row; `None` until drawn.
    pixels: Vec<Option<C>>,
    /// How often each pixel was sent.
    pub writes: Vec<u32>,
    pub calls: usize,
    /// The call, counted from zero, that breaks off halfway.
    pub failing_call: Option<usize>,
}

impl<C: PanelColor> Screen<C> {
    pub fn new(size: Size) -> Self {
        Self::at(Point::zero(), size)
    }

    pub fn at(origin: Point, size: Size) -> Self {
        let (area, count) = (Rectangle::new(origin, size), (size.width * size.height) as usize);
        Self { area, pixels: vec![None; count], writes: vec![0; count], calls: 0, failing_call: None }
    }

    /// Counted from its top left corner, wherever that is.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<C> {
        Rectangle::new(Point::zero(), self.area.size).points()
    }

    pub fn get(&self, point: Point) -> Option<C> {
        self.pixels[point.y as usize * self.area.size.width as usize + point.x as usize]
    }

    pub fn color(&self, point: Point) -> Color {
        self.get(point).unwrap_or_else(|| panic!("{point} was never drawn")).into()
    }

    pub fn count(&self, is_wanted: impl Fn(Color) -> bool) -> usize {
        self.pixels.iter().flatten().filter(|&&color| is_wanted(color.into())).count()
    }

    #[track_caller]
    pub fn assert_same(&self, wanted: &Self, context: std::fmt::Arguments<'_>) {
        assert_eq!(self.area.size, wanted.area.size, "{context}");
        if self.pixels != wanted.pixels {
            let wrong = Vec::from_iter(self.points().filter(|&point| self.get(point) != wanted.get(point)));
            let [got, wanted] = [self, wanted].map(|screen| screen.get(wrong[0]).map(Into::<Color>::into));
            panic!("{context}: {} pixels differ; {} is {got:?} and not {wanted:?}", wrong.len(), wrong[0]);
        }
    }

    fn receive(&mut self, pixels: &mut dyn Iterator<Item = Pixel<C>>, half: usize) -> Result<(), BusError> {
        let failure = self.failing_call.filter(|&call| call == self.calls);
        self.calls += 1;
        for Pixel(point, color) in pixels.take(failure.map_or(usize::MAX, |_| half)) {
            let Point { x, y } = point - self.area.top_left;
            let Size { width, height } = self.area.size;
            assert!((x as u32) < width && (y as u32) < height, "{point} is outside {:?}", self.area);
            let index = y as usize * width as usize + x as usize;
            self.pixels[index] = Some(color);
            self.writes[index] += 1;
        }
        failure.map_or(Ok(()), |call| Err(BusError(call)))
    }
}

impl<C> Dimensions for Screen<C> {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl<C: PanelColor> DrawTarget for Screen<C> {
    type Color = C;
    type Error = BusError;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), BusError> {
        self.receive(&mut pixels.into_iter(), 0)
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(&mut self, area: &Rectangle, colors: I) -> Result<(), BusError> {
        let (mut colors, count) = (colors.into_iter(), area.size.width * area.size.height);
        let mut pixels = area.points().map(|point| Pixel(point, colors.next().expect("too few colours for the area")));
        self.receive(&mut pixels, count as usize / 2)
    }
}
