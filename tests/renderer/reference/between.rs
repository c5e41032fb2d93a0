//! Intervals: what a value may be, once rounding is allowed for.

use glam::DVec3;
use mote3d::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Between<T = f64> {
    pub low: T,
    pub high: T,
}

/// Red, green and blue, each from 0 to 255.
pub type Tint = Between<DVec3>;

pub fn rgb(color: Color) -> DVec3 {
    DVec3::new(color.r.into(), color.g.into(), color.b.into())
}

impl<T: Copy> Between<T> {
    pub fn exactly(value: T) -> Self {
        Self { low: value, high: value }
    }

    /// Through a function that never falls.
    pub fn map<U>(self, rising: impl Fn(T) -> U) -> Between<U> {
        Between { low: rising(self.low), high: rising(self.high) }
    }
}

impl Between {
    pub fn all(values: impl IntoIterator<Item = f64>) -> Self {
        let nothing = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
        values.into_iter().fold(nothing, |all, value| Self { low: all.low.min(value), high: all.high.max(value) })
    }

    pub fn widened(self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    /// Held within 0 to 1.
    pub fn share(self) -> Self {
        self.map(|value| value.clamp(0.0, 1.0))
    }

    /// For values that are not negative.
    pub fn times(self, other: Self) -> Self {
        Self { low: self.low * other.low, high: self.high * other.high }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}

impl Tint {
    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn widened(self, levels: f64) -> Self {
        Self { low: self.low - levels, high: self.high + levels }.map(|end| end.clamp(DVec3::ZERO, DVec3::splat(255.0)))
    }

    pub fn shaded(self, light: Between) -> Self {
        Self { low: self.low * light.low, high: self.high * light.high }
    }

    pub fn mixed(self, other: Self, amount: Between) -> Self {
        let at = |amount| Self { low: self.low.lerp(other.low, amount), high: self.high.lerp(other.high, amount) };
        at(amount.low).joined(at(amount.high))
    }
}
