use super::{Fixed, int::mul_q15};
use core::{f32::consts::TAU, ops};

/// The sine, times 2^30, at each 128th of a turn up to a quarter.
const SINES: &[i32; 33] = &{
    let (mut table, mut entry) = ([0; 33], 0);
    while entry < 33 {
        let angle = entry as f64 * core::f64::consts::PI / 64.0;
        let (mut sine, mut term, mut power) = (0.0, angle, 1.0);
        while power < 20.0 {
            (sine, term, power) = (sine + term, -term * angle * angle / ((power + 1.0) * (power + 2.0)), power + 2.0);
        }
        table[entry] = (sine * (1 << 30) as f64 + 0.5) as i32;
        entry += 1;
    }
    table
};

/// An angle, as a fraction of a turn in 2^32 steps. It wraps round, so it can grow for ever without losing precision.
///
/// Positive is counter-clockwise when the axis points at you.
///
/// ```
/// use mote3d::Angle;
///
/// assert_eq!(Angle::degrees(270) + Angle::degrees(180), Angle::degrees(90));
/// assert_eq!(Angle::degrees(30).sin().to_f32(), 0.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Angle(pub(crate) u32);

impl Angle {
    /// No rotation.
    pub const ZERO: Self = Self(0);

    /// A whole number of degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self::turns(degrees, 360)
    }

    /// The fraction `numerator / denominator` of a full turn; zero if the denominator is.
    pub const fn turns(numerator: i32, denominator: i32) -> Self {
        if denominator == 0 {
            Self::ZERO
        } else {
            Self(((numerator as i64) << 32).wrapping_div(denominator as i64) as u32)
        }
    }

    /// From degrees as a float. NaN and infinity give zero.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self::from_turns(degrees / 360.0)
    }

    /// From radians. NaN and infinity give zero.
    pub const fn from_radians(radians: f32) -> Self {
        Self::from_turns(radians / TAU)
    }

    const fn from_turns(turns: f32) -> Self {
        if turns.is_finite() { Self((turns * 4_294_967_296.0) as i64 as u32) } else { Self::ZERO }
    }

    /// Degrees, from −180 up to 180.
    pub const fn to_degrees(self) -> Fixed {
        Fixed::from_product(self.0 as i32 as i64 * 360)
    }

    /// Radians, from −π up to π.
    pub const fn to_radians(self) -> f32 {
        self.0 as i32 as f32 * (TAU / 4_294_967_296.0)
    }

    /// The sine.
    pub const fn sin(self) -> Fixed {
        Fixed((self.sin_cos_q30().0 + 0x2000) >> 14)
    }

    /// The cosine.
    pub const fn cos(self) -> Fixed {
        Fixed((self.sin_cos_q30().1 + 0x2000) >> 14)
    }

    /// The angle from the x axis to the point (`x`, `y`); zero at the origin.
    pub const fn atan2(y: Fixed, x: Fixed) -> Self {
        if y.0 == 0 {
            return Self(if x.0 < 0 { 1 << 31 } else { 0 });
        }
        // Bisection, within the half turn that the sign of y gives.
        let (mut angle, mut step) = (if y.0 < 0 { 1 << 31 } else { 0 }, 1 << 30);
        while step >= 1 << 10 {
            let (sin, cos) = Self(angle + step).sin_cos_q30();
            if y.0 as i64 * cos as i64 >= x.0 as i64 * sin as i64 {
                angle += step;
            }
            step >>= 1;
        }
        Self(angle)
    }

    /// The angle, taken as −180° up to 180°, times a factor.
    pub fn scaled(self, factor: impl Into<Fixed>) -> Self {
        Self(((i64::from(self.0 as i32) * i64::from(factor.into().0)) >> 16) as u32)
    }

    /// The angle, taken as −180° up to 180°, held within ±`limit`.
    pub(crate) fn within(self, limit: Self) -> Self {
        Self((self.0 as i32).clamp(-(limit.0 as i32), limit.0 as i32) as u32)
    }

    /// Sine and cosine of half the angle, times 2^30.
    pub(crate) const fn half_sin_cos_q30(self) -> (i32, i32) {
        Self(self.0 >> 1).sin_cos_q30()
    }

    /// Sine and cosine times 2^30, within 4 parts in a million: Taylor series about the nearest entry of a table.
    #[inline(never)]
    pub(crate) const fn sin_cos_q30(self) -> (i32, i32) {
        let nearest = self.0.wrapping_add(1 << 24) >> 25;
        let entry = nearest as usize % 32;
        let (near_sin, near_cos) = (SINES[entry], SINES[32 - entry]);
        // In radians times 2^30; the factor is π/4.
        let offset = mul_q15(((self.0 << 7) as i32) >> 6, 25_736);
        let half_square = ((offset >> 10) * (offset >> 10)) >> 11;
        let sin = near_sin + mul_q15(offset, near_cos >> 15) - (((half_square >> 3) * (near_sin >> 16)) >> 11);
        let cos = near_cos - mul_q15(offset, near_sin >> 15) - (((half_square >> 3) * (near_cos >> 16)) >> 11);
        match nearest / 32 {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }
}

impl ops::Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl ops::Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl ops::AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl ops::Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// The angle that many times over, such as a step times a count of ticks.
impl ops::Mul<i32> for Angle {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times as u32))
    }
}
