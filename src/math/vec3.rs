use super::{
    Fixed,
    int::{headroom, shift, wide_cross, wide_dot},
};
use core::ops;

/// A point or a direction. Space is right-handed: x right, y up, z towards the viewer.
///
/// ```
/// use mote3d::{Vec3, vec3};
///
/// assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
/// assert_eq!(vec3!(3, 0, 4).length().to_f32(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vec3 {
    /// To the right.
    pub x: Fixed,
    /// Up.
    pub y: Fixed,
    /// Towards the viewer.
    pub z: Fixed,
}

/// A [`Vec3`] from three constants, converted when the program is compiled. [`Vec3::new`] takes variables.
#[macro_export]
macro_rules! vec3 {
    ($x:expr, $y:expr, $z:expr $(,)?) => {
        $crate::Vec3 { x: $crate::fixed!($x), y: $crate::fixed!($y), z: $crate::fixed!($z) }
    };
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = vec3!(0, 0, 0);
    /// One along every axis: the scale that changes nothing.
    pub const ONE: Self = vec3!(1, 1, 1);
    /// One unit to the right.
    pub const X: Self = vec3!(1, 0, 0);
    /// One unit up.
    pub const Y: Self = vec3!(0, 1, 0);
    /// One unit towards the viewer.
    pub const Z: Self = vec3!(0, 0, 1);

    /// From integers, `f32`s or [`Fixed`] numbers.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>, z: impl Into<Fixed>) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into() }
    }

    /// The same value along every axis.
    pub fn splat(value: impl Into<Fixed>) -> Self {
        Self::from_bits([value.into().0; 3])
    }

    /// The dot product.
    pub const fn dot(self, other: Self) -> Fixed {
        Fixed::from_product(wide_dot(self.bits(), other.bits()))
    }

    /// The cross product.
    pub const fn cross(self, other: Self) -> Self {
        let [x, y, z] = wide_cross(self.bits(), other.bits());
        Self { x: Fixed::from_product(x), y: Fixed::from_product(y), z: Fixed::from_product(z) }
    }

    /// The distance from the origin.
    pub const fn length(self) -> Fixed {
        Fixed(super::int::saturate(wide_dot(self.bits(), self.bits()).isqrt()))
    }

    /// The same direction with length one. Zero stays zero.
    pub const fn normalized(self) -> Self {
        // Scaled first, so that short and long vectors are as precise as any.
        let [x, y, z] = self.bits();
        let by = headroom(x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs()) - 3;
        let Self { x, y, z } = Self::from_bits([shift(x, by), shift(y, by), shift(z, by)]);
        let length = Self { x, y, z }.length().0;
        Self { x: Fixed::from_ratio(x.0, length), y: Fixed::from_ratio(y.0, length), z: Fixed::from_ratio(z.0, length) }
    }

    /// The point that is `amount` of the way to `other`.
    pub fn lerp(self, other: Self, amount: impl Into<Fixed>) -> Self {
        let amount = amount.into();
        self.zip(other, |from, to| from.lerp(to, amount))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(Fixed, Fixed) -> Fixed) -> Self {
        Self { x: combine(self.x, other.x), y: combine(self.y, other.y), z: combine(self.z, other.z) }
    }

    pub(crate) const fn bits(self) -> [i32; 3] {
        [self.x.0, self.y.0, self.z.0]
    }

    pub(crate) const fn from_bits([x, y, z]: [i32; 3]) -> Self {
        Self { x: Fixed(x), y: Fixed(y), z: Fixed(z) }
    }
}

impl<T: Into<Fixed>> From<[T; 3]> for Vec3 {
    fn from([x, y, z]: [T; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for [f32; 3] {
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y, vector.z].map(Fixed::to_f32)
    }
}

impl ops::Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, ops::Add::add)
    }
}

impl ops::Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, ops::Sub::sub)
    }
}

impl ops::AddAssign for Vec3 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Vec3 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl ops::Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<T: Into<Fixed>> ops::Mul<T> for Vec3 {
    type Output = Self;
    fn mul(self, factor: T) -> Self {
        self.zip(Self::splat(factor), ops::Mul::mul)
    }
}

impl<T: Into<Fixed>> ops::Div<T> for Vec3 {
    type Output = Self;
    fn div(self, divisor: T) -> Self {
        self.zip(Self::splat(divisor), ops::Div::div)
    }
}
