use crate::{Angle, Fixed, Object, PanelColor, Quat, Vec3, fixed, pipeline::View};
use embedded_graphics::prelude::{Point, Size};

/// A point of view. Unrotated, it looks along −z with y up.
///
/// There are no near and far planes to set: each frame takes them from what is in view.
///
/// ```
/// use embedded_graphics::prelude::*;
/// use mote3d::{Angle, Camera, vec3};
///
/// let camera = Camera::perspective(Angle::degrees(90)).at(vec3!(0, 0, 4));
/// let seen = camera.project(vec3!(1.1, 0, 0), Size::new(128, 64)).unwrap();
/// assert_eq!(seen.point(), Point::new(72, 32));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Camera {
    /// Where it is.
    pub position: Vec3,
    /// Which way it faces.
    pub rotation: Quat,
    pub(crate) lens: Lens,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Lens {
    /// The focal length in screen heights, below 32.
    Relative(Fixed),
    /// The focal length in pixels.
    Absolute(Fixed),
    /// The height of the view in world units.
    Orthographic(Fixed),
}

/// Where a point appears on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Projected {
    /// Pixels from the left edge; the first pixel runs from 0 to 1.
    pub x: Fixed,
    /// Pixels from the top edge.
    pub y: Fixed,
    /// How far in front of the camera it is, along the direction of view.
    pub distance: Fixed,
}

impl Projected {
    /// The pixel that it falls in.
    pub const fn point(&self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }
}

impl Camera {
    const fn new(lens: Lens) -> Self {
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, lens }
    }

    /// A camera at the origin that sees this angle from the top of the screen to the bottom, from 2° to 170°.
    pub const fn perspective(field_of_view: Angle) -> Self {
        const NARROWEST: u32 = Angle::degrees(2).0;
        const WIDEST: u32 = Angle::degrees(170).0;
        let (sin, cos) = match field_of_view.0 {
            ..NARROWEST => Angle(NARROWEST),
            WIDEST.. => Angle(WIDEST),
            _ => field_of_view,
        }
        .half_sin_cos_q30();
        Self::new(Lens::Relative(Fixed::from_ratio(cos / 2, sin)))
    }

    /// A perspective camera at the origin, for which one unit at distance one spans this many pixels (at least 1).
    pub fn focal_length(pixels: impl Into<Fixed>) -> Self {
        Self::new(Lens::Absolute(pixels.into()))
    }

    /// A camera without perspective that sees this many units from the top of the screen to the bottom. It also
    /// sees what is behind it.
    pub fn orthographic(height: impl Into<Fixed>) -> Self {
        Self::new(Lens::Orthographic(height.into().max(fixed!(0.001))))
    }

    /// Moved to a position.
    pub const fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Turned to face a point, with y up.
    pub fn look_at(self, target: Vec3) -> Self {
        let Vec3 { x, y, z } = self.offset_to(target).0.normalized();
        let pitch = Angle::atan2(y, Vec3 { x, y: Fixed::ZERO, z }.length());
        Self { rotation: Quat::from_roll_pitch_yaw(Angle::ZERO, pitch, Angle::atan2(x, -z)), ..self }
    }

    /// Moved, without turning, so that an object fills a screen of this size and stays inside it however it turns.
    pub fn fit<C: PanelColor>(self, object: &Object<'_, C>, screen: Size) -> Self {
        let (center, radius) = object.bounding_sphere();
        self.fit_sphere(center, radius, screen)
    }

    /// Moved, without turning, so that a sphere spans 96% of the screen's shorter side.
    pub fn fit_sphere(self, center: Vec3, radius: impl Into<Fixed>, screen: Size) -> Self {
        let (radius, screen) = (radius.into(), View::limited(screen));
        let half = fixed!(0.48) * screen.width.min(screen.height) as i32;
        let spread = self.lens.focal_pixels(screen.height) / half;
        let (lens, distance) = match self.lens {
            Lens::Orthographic(_) => (Self::orthographic(radius * spread).lens, radius * 2),
            lens => (lens, radius * Vec3::new(1, spread, 0).length()),
        };
        Self { position: center + self.rotation * Vec3::Z * distance, lens, ..self }
    }

    /// Where a point lands on, or beside, a screen of this size. `None` if it is not in front of a perspective camera.
    pub fn project(&self, point: Vec3, screen: Size) -> Option<Projected> {
        let screen = View::limited(screen);
        let (offset, up) = self.offset_to(point);
        let Vec3 { x, y, z } = self.rotation.inverse() * offset;
        let divisor = if let Lens::Orthographic(height) = self.lens { Fixed(height.0 >> up) } else { -z };
        let focal = i64::from(self.lens.focal_pixels(screen.height).0);
        let place = |offset: Fixed, side: u32| {
            Fixed(crate::math::int::saturate(
                i64::from(offset.0) * focal / i64::from(divisor.0) + (i64::from(side) << 15),
            ))
        };
        (divisor > Fixed::ZERO).then(|| Projected {
            x: place(x, screen.width),
            y: place(-y, screen.height),
            distance: -z * (1 << up),
        })
    }

    /// The way to a point, shrunk if it could leave the range of [`Fixed`], and the power of two that restores it.
    fn offset_to(&self, point: Vec3) -> (Vec3, u32) {
        let offset = point - self.position;
        if offset.bits().iter().all(|part| part.unsigned_abs() < 1 << 30) {
            return (offset, 0);
        }
        let [to, from] = [point, self.position].map(|end| Vec3::from_bits(end.bits().map(|part| part >> 2)));
        (to - from, 2)
    }
}

impl Lens {
    /// For a screen up to 1024 pixels high. Without perspective, everything is as if at the distance of the view's
    /// height.
    #[inline]
    pub(crate) fn focal_pixels(self, height: u32) -> Fixed {
        Fixed::ONE.max(match self {
            Self::Relative(heights) => Fixed(heights.0 * height as i32),
            Self::Absolute(pixels) => pixels,
            Self::Orthographic(_) => Fixed((height as i32) << 16),
        })
    }
}
