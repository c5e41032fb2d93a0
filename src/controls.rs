//! Moving a camera with buttons, a joystick or a pointer.

use crate::{Angle, Camera, Fixed, Quat, Vec3, fixed};
use embedded_graphics::prelude::{Point, Size};

const QUARTER_TURN: Angle = Angle::degrees(90);

/// A pitch raised by an angle, as far as straight up or down.
fn tilted(pitch: Angle, up: Angle) -> Angle {
    Angle((pitch.0 as i32).saturating_add(up.0 as i32) as u32).within(QUARTER_TURN)
}

/// A turn to the right and upwards, from any kind of input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Turn {
    /// To the right.
    pub right: Angle,
    /// Upwards.
    pub up: Angle,
}

impl Turn {
    /// A `step` in the direction of the buttons that are held.
    pub fn buttons(left: bool, right: bool, up: bool, down: bool, step: Angle) -> Self {
        Self { right: step * (i32::from(right) - i32::from(left)), up: step * (i32::from(up) - i32::from(down)) }
    }

    /// Up to a `step`, for a stick whose axes run from −1 to 1. The first tenth of its travel counts as rest.
    pub fn joystick(right: impl Into<Fixed>, up: impl Into<Fixed>, step: Angle) -> Self {
        let turn = |axis: Fixed| {
            let travel = (axis.abs().min(Fixed::ONE) - fixed!(0.1)).max(Fixed::ZERO) / fixed!(0.9);
            step.scaled(if axis < Fixed::ZERO { -travel } else { travel })
        };
        Self { right: turn(right.into()), up: turn(up.into()) }
    }

    /// For a pointer that moved by some pixels: half a turn across the screen's shorter side.
    pub fn pointer(moved: Point, screen: Size) -> Self {
        let side = screen.width.min(screen.height).min(1 << 20) as i32;
        let per_pixel = Angle::turns(1, 2 * side);
        // Half a turn up would wrap round to half a turn down.
        Self { right: per_pixel * moved.x, up: -(per_pixel * moved.y.min(side - 1).max(1 - side)) }
    }
}

/// A camera that circles a target.
///
/// ```
/// use mote3d::{Angle, Camera, Orbit, Turn, Vec3};
///
/// let mut orbit = Orbit::new(Vec3::ZERO, 5);
/// orbit.turn(Turn::buttons(false, true, false, false, Angle::degrees(2)));
/// let camera = orbit.aim(Camera::perspective(Angle::degrees(60)));
/// assert!(camera.position.x.to_f32() < 0.0); // so the model seems to turn right
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Orbit {
    /// What it looks at.
    pub target: Vec3,
    /// How far away it stays.
    pub distance: Fixed,
    /// The way it faces, turning right from −z.
    pub yaw: Angle,
    /// The way it faces, from −90° (down, from above) to 90°.
    pub pitch: Angle,
}

impl Orbit {
    /// Level with the target, on its +z side.
    pub fn new(target: Vec3, distance: impl Into<Fixed>) -> Self {
        Self { target, distance: distance.into(), yaw: Angle::ZERO, pitch: Angle::ZERO }
    }

    /// Moves so that the near side of the target seems to follow the input. It stops straight above and below.
    pub fn turn(&mut self, turn: Turn) {
        (self.yaw, self.pitch) = (self.yaw + turn.right, tilted(self.pitch, turn.up));
    }

    /// Makes the target look this many times larger.
    pub fn zoom(&mut self, factor: impl Into<Fixed>) {
        self.distance = (self.distance / factor).max(fixed!(0.01));
    }

    /// The camera, moved here.
    pub fn aim(&self, mut camera: Camera) -> Camera {
        camera.rotation = Quat::from_roll_pitch_yaw(Angle::ZERO, self.pitch, self.yaw);
        camera.at(self.target + camera.rotation * Vec3::Z * self.distance)
    }
}

/// A camera that walks and looks about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FirstPerson {
    /// Where its eye is.
    pub position: Vec3,
    /// The way it faces, turning right from −z.
    pub yaw: Angle,
    /// The way it faces, from −90° (down) to 90°.
    pub pitch: Angle,
}

impl FirstPerson {
    /// Looking level along −z.
    pub const fn new(position: Vec3) -> Self {
        Self { position, yaw: Angle::ZERO, pitch: Angle::ZERO }
    }

    /// Looks further right and up. It stops straight up and down.
    pub fn turn(&mut self, turn: Turn) {
        (self.yaw, self.pitch) = (self.yaw + turn.right, tilted(self.pitch, turn.up));
    }

    /// A level step forwards and to the right, to add to its position once any collisions are settled.
    pub fn step(&self, forward: impl Into<Fixed>, right: impl Into<Fixed>) -> Vec3 {
        Quat::from_rotation_y(-self.yaw) * Vec3::new(right, 0, -forward.into())
    }

    /// The camera, moved here.
    pub fn aim(&self, mut camera: Camera) -> Camera {
        camera.rotation = Quat::from_roll_pitch_yaw(Angle::ZERO, self.pitch, self.yaw);
        camera.at(self.position)
    }
}
