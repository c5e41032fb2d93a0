//! From a motion sensor's axes to ours.

use crate::{Quat, Vec3};

/// One of a sensor's axes, as printed on its board, or the opposite direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Axis {
    /// Along x.
    X,
    /// Along y.
    Y,
    /// Along z.
    Z,
    /// Against x.
    MinusX,
    /// Against y.
    MinusY,
    /// Against z.
    MinusZ,
}

impl Axis {
    /// The part of a vector in this direction.
    const fn part_of(self, vector: [i32; 3]) -> i32 {
        let part = vector[self as usize % 3];
        if self as usize >= 3 { part.saturating_neg() } else { part }
    }
}

/// How a right-handed sensor is mounted: which of its axes points at the model's nose (our −z), and which up (our y).
///
/// ```
/// use mote3d::{Quat, SensorAxes};
///
/// // At rest with its x axis raised by 30°, an accelerometer reads this, in any unit.
/// let attitude = Quat::from_up(SensorAxes::X_FORWARD_Z_UP.vector([0.5, 0.0, 0.866]));
/// let (roll, pitch, _yaw) = attitude.to_roll_pitch_yaw();
/// assert_eq!((roll.to_degrees().round(), pitch.to_degrees().round()), (0, 30));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SensorAxes {
    right: Axis,
    up: Axis,
    forward: Axis,
}

impl SensorAxes {
    /// A breakout board lying face up with its x arrow forwards, such as an MPU-6050's. Also ROS's convention.
    pub const X_FORWARD_Z_UP: Self = Self::new(Axis::X, Axis::Z).unwrap();
    /// A board lying face up with its y arrow forwards. Also Android's convention.
    pub const Y_FORWARD_Z_UP: Self = Self::new(Axis::Y, Axis::Z).unwrap();
    /// The aerospace convention, or a board lying face down with its x arrow forwards.
    pub const X_FORWARD_Z_DOWN: Self = Self::new(Axis::X, Axis::MinusZ).unwrap();

    /// Any mounting. `None` if the two are along one line.
    pub const fn new(forward: Axis, up: Axis) -> Option<Self> {
        const ALL: [Axis; 6] = [Axis::X, Axis::Y, Axis::Z, Axis::MinusX, Axis::MinusY, Axis::MinusZ];
        let (ahead, above) = (forward as usize, up as usize);
        if ahead % 3 == above % 3 {
            return None;
        }
        // Right is forward × up.
        let negative = ((ahead + 1) % 3 != above % 3) ^ (ahead >= 3) ^ (above >= 3);
        Some(Self { right: ALL[3 - ahead % 3 - above % 3 + 3 * negative as usize], up, forward })
    }

    /// A reading, such as an acceleration, in our axes.
    pub fn vector(self, reading: impl Into<Vec3>) -> Vec3 {
        Vec3::from_bits(self.rearrange(reading.into().bits()))
    }

    /// The model's orientation, from the sensor's in a world with z up, as most fusion filters give it.
    pub fn rotation(self, orientation: Quat) -> Quat {
        self.rotation_in(Vec3::Z, orientation)
    }

    /// The model's orientation, from the sensor's in a world with z down, such as north-east-down.
    pub fn rotation_ned(self, orientation: Quat) -> Quat {
        self.rotation_in(-Vec3::Z, orientation)
    }

    /// The filter's world does not turn with the mounting, so its up is first brought onto ours.
    fn rotation_in(self, world_up: Vec3, orientation: Quat) -> Quat {
        Quat::from_up(self.vector(world_up)) * orientation.with_axis(|axis| self.rearrange(axis))
    }

    const fn rearrange(self, vector: [i32; 3]) -> [i32; 3] {
        [self.right.part_of(vector), self.up.part_of(vector), self.forward.part_of(vector).saturating_neg()]
    }
}
