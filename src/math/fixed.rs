use super::int::saturate;
use core::{fmt, ops};

/// A number from −32768 to just under 32768, in steps of 1/65536 (Q16.16).
///
/// Arithmetic saturates and never panics. Most functions take `impl Into<Fixed>`, so `2` and `1.5` both work;
/// [`fixed!`](crate::fixed!) makes a constant.
///
/// ```
/// use mote3d::{Fixed, fixed};
///
/// assert_eq!(fixed!(1.5) * 3, Fixed::from(4.5));
/// assert_eq!(Fixed::MAX + 1, Fixed::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fixed(pub(crate) i32);

/// A [`Fixed`] from a constant, converted when the program is compiled.
#[macro_export]
macro_rules! fixed {
    ($value:expr) => {
        const { $crate::Fixed::from_f64($value as f64) }
    };
}

impl Fixed {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(1 << 16);
    /// The lowest value, −32768.
    pub const MIN: Self = Self(i32::MIN);
    /// The highest value, just under 32768.
    pub const MAX: Self = Self(i32::MAX);

    /// The nearest value to an integer.
    pub const fn from_int(value: i32) -> Self {
        Self(saturate((value as i64) << 16))
    }

    /// `numerator / denominator`. Division by zero saturates.
    pub const fn from_ratio(numerator: i32, denominator: i32) -> Self {
        match ((numerator as i64) << 16).checked_div(denominator as i64) {
            Some(quotient) => Self(saturate(quotient)),
            None => Self(numerator.signum() * i32::MAX),
        }
    }

    /// The nearest value to a float. NaN becomes zero.
    pub const fn from_f32(value: f32) -> Self {
        Self((value * 65536.0 + 0.5f32.copysign(value)) as i32)
    }

    /// The nearest value to a double, for constants. NaN becomes zero.
    pub const fn from_f64(value: f64) -> Self {
        Self((value * 65536.0 + 0.5f64.copysign(value)) as i32)
    }

    /// The number that is `bits` / 65536.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number times 65536.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The nearest float.
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / 65536.0
    }

    /// The largest integer that is not above the number.
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// The nearest integer; halves round up.
    pub const fn round(self) -> i32 {
        ((self.0 >> 15) + 1) >> 1
    }

    /// The number without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The square root; zero for a negative number.
    pub const fn sqrt(self) -> Self {
        if self.0 < 0 { Self::ZERO } else { Self(((self.0 as u64) << 16).isqrt() as i32) }
    }

    /// The point that is `amount` of the way to `other`.
    pub fn lerp(self, other: impl Into<Self>, amount: impl Into<Self>) -> Self {
        let step = (i64::from(other.into().0) - i64::from(self.0)).saturating_mul(amount.into().0.into());
        Self(saturate(i64::from(self.0) + (step >> 16)))
    }

    /// Rounds a product of two numbers' bits, or a sum of such products.
    pub(crate) const fn from_product(product: i64) -> Self {
        Self(saturate(product.saturating_add(0x8000) >> 16))
    }

    /// 0 to 1 as 0 to 255, clamped.
    pub(crate) const fn to_level(self) -> u8 {
        match self.0 {
            ..0 => 0,
            bits @ 0..0x1_0000 => ((bits * 255 + 0x8000) >> 16) as u8,
            _ => 255,
        }
    }
}

impl From<i32> for Fixed {
    fn from(value: i32) -> Self {
        Self::from_int(value)
    }
}

impl From<f32> for Fixed {
    #[inline]
    fn from(value: f32) -> Self {
        Self::from_f32(value)
    }
}

impl From<Fixed> for f32 {
    fn from(value: Fixed) -> Self {
        value.to_f32()
    }
}

macro_rules! operator {
    ($op:ident $method:ident $assign:ident $assign_method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<T: Into<Fixed>> ops::$op<T> for Fixed {
            type Output = Self;
            #[inline]
            fn $method(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                $result
            }
        }

        impl<T: Into<Fixed>> ops::$assign<T> for Fixed {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = ops::$op::$method(*self, other);
            }
        }
    };
}

operator!(Add add AddAssign add_assign, |a, b| Self(a.saturating_add(b)));
operator!(Sub sub SubAssign sub_assign, |a, b| Self(a.saturating_sub(b)));
operator!(Mul mul MulAssign mul_assign, |a, b| Self::from_product(i64::from(a) * i64::from(b)));
operator!(Div div DivAssign div_assign, |a, b| Self::from_ratio(a, b));

impl ops::Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Prints up to five decimals, three by default, without floating point.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(3).min(5);
        let unit = 10u64.pow(decimals as u32);
        let scaled = (u64::from(self.0.unsigned_abs()) * unit + 0x8000) >> 16;
        let digits: heapless::String<11> = match decimals {
            0 => heapless::format!("{scaled}"),
            _ => heapless::format!("{}.{:02$}", scaled / unit, scaled % unit, decimals),
        }?;
        f.pad_integral(self.0 >= 0 || scaled == 0, "", &digits)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.5}")
    }
}
