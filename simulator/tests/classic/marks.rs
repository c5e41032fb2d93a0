//! What should be in a picture, and whether it is there to within a pixel.

use glam::{DVec2, dvec2};
use image::RgbImage;
use std::ops::RangeInclusive;

const TOLERANCE: f64 = 1.0;

/// A point, a line or a convex polygon, grown by a radius.
pub struct Mark {
    corners: Vec<DVec2>,
    radius: f64,
    /// The least and the most of each channel, as `0xRRGGBB`.
    colors: RangeInclusive<u32>,
    /// Text only has to be somewhere in its area.
    is_text: bool,
}

impl Mark {
    pub fn new(corners: impl Into<Vec<DVec2>>, radius: f64, color: u32) -> Self {
        Self { corners: corners.into(), radius, colors: color..=color, is_text: false }
    }

    pub fn text(middle: DVec2, radius: f64, color: u32) -> Self {
        Self { is_text: true, ..Self::new([middle], radius, color) }
    }

    pub fn up_to(self, brightest: u32) -> Self {
        Self { colors: *self.colors.start()..=brightest, ..self }
    }

    fn has_color(&self, color: u32) -> bool {
        let [least, own, most] = [*self.colors.start(), color, *self.colors.end()].map(u32::to_be_bytes);
        (1..4).all(|channel| (least[channel]..=most[channel]).contains(&own[channel]))
    }

    fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// From its edge; negative inside.
    fn distance(&self, point: DVec2) -> f64 {
        let to_side = |(from, to): (DVec2, DVec2)| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
            point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        let turns = || self.sides().map(|(from, to)| (to - from).perp_dot(point - from));
        let is_inside = turns().all(|turn| turn > 0.0) || turns().all(|turn| turn < 0.0);
        self.sides().map(to_side).fold(f64::MAX, f64::min) * if is_inside { -1.0 } else { 1.0 } - self.radius
    }
}

/// The middle and the colour of each pixel whose middle is in a box.
fn pixels(image: &RgbImage, least: DVec2, most: DVec2) -> impl Iterator<Item = (DVec2, u32)> {
    let (first, end) = ((least - 0.5).ceil(), (most + 0.5).floor());
    let columns = first.x as u32..(end.x as u32).min(image.width());
    (first.y as u32..(end.y as u32).min(image.height())).flat_map(move |y| {
        columns.clone().map(move |x| {
            let [red, green, blue] = image[(x, y)].0;
            (dvec2(x.into(), y.into()) + 0.5, u32::from_be_bytes([0, red, green, blue]))
        })
    })
}

/// Later marks may cover earlier ones.
pub fn compare(image: &RgbImage, background: u32, marks: &[Mark]) -> Result<(), String> {
    let size = dvec2(image.width().into(), image.height().into());
    let explains = |marks: &[Mark], (place, color)| {
        marks.iter().any(|mark| mark.has_color(color) && mark.distance(place) <= TOLERANCE)
    };
    if let Some((place, color)) =
        pixels(image, DVec2::ZERO, size).find(|&pixel| pixel.1 != background && !explains(marks, pixel))
    {
        return Err(format!("{color:06X} at {place} is not near anything of that colour"));
    }

    for (index, mark) in marks.iter().enumerate() {
        let [least, most] = [DVec2::min, DVec2::max].map(|pick| mark.corners.iter().copied().reduce(pick).unwrap());
        if most.cmplt(DVec2::ZERO).any() {
            continue;
        }
        let mut area = pixels(image, least - mark.radius, most + mark.radius);
        if mark.is_text {
            area.find(|&(_, color)| mark.has_color(color)).ok_or(format!("there is no text at {least}"))?;
            continue;
        }
        let is_thick = mark.radius > TOLERANCE || mark.corners.len() > 2;
        if is_thick
            && let Some((place, _)) =
                area.find(|&(place, color)| color == background && mark.distance(place) < -TOLERANCE)
        {
            return Err(format!("there is a hole at {place}"));
        }
        // A polygon can be too thin to hold a pixel.
        for (from, to) in mark.sides().filter(|_| mark.corners.len() <= 2) {
            let steps = from.distance(to).ceil().max(1.0);
            for place in (0..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)) {
                // A pixel reaches half a pixel beyond its middle.
                let mut near = pixels(image, place - TOLERANCE - 0.5, place + TOLERANCE + 0.5);
                near.find(|&pixel| explains(&marks[index..], pixel)).ok_or(format!("nothing is drawn at {place}"))?;
            }
        }
    }
    Ok(())
}
