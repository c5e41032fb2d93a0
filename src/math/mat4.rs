use super::{
    Angle, Fixed, Quat, Vec3,
    int::{dot, saturate, to_14_bits, wide_cross, wide_dot},
    rows::transposed,
};
use crate::hint::keep_loop_rolled;
use core::ops;

/// An affine 4×4 matrix of [`Fixed`] numbers. Its last row is always 0, 0, 0, 1 and is not stored.
///
/// Vectors are columns, so in `a * b` it is `b` that acts first.
///
/// ```
/// use mote3d::{Mat4, Vec3, vec3};
///
/// let (shift, grow) = (Mat4::translation(Vec3::X), Mat4::scale(vec3!(2, 2, 2)));
/// assert_eq!((shift * grow).transform_point(Vec3::X), vec3!(3, 0, 0));
/// assert_eq!((grow * shift).transform_point(Vec3::X), vec3!(4, 0, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mat4 {
    /// The rows of the upper left 3×3 part, as the bits of [`Fixed`] numbers.
    pub(crate) rows: [[i32; 3]; 3],
    pub(crate) translation: Vec3,
}

impl Mat4 {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scale(Vec3::ONE);

    /// From its columns: where the three axes and the origin end up.
    pub const fn from_columns(x: Vec3, y: Vec3, z: Vec3, translation: Vec3) -> Self {
        Self { rows: transposed([x.bits(), y.bits(), z.bits()]), translation }
    }

    /// Where the three axes and the origin end up.
    pub const fn columns(&self) -> [Vec3; 4] {
        let [x, y, z] = transposed(self.rows);
        [Vec3::from_bits(x), Vec3::from_bits(y), Vec3::from_bits(z), self.translation]
    }

    /// Moves by an offset.
    pub const fn translation(offset: Vec3) -> Self {
        Self { translation: offset, ..Self::IDENTITY }
    }

    /// Stretches each axis. A negative factor mirrors, and faces keep their outside.
    pub const fn scale(Vec3 { x, y, z }: Vec3) -> Self {
        Self { rows: [[x.0, 0, 0], [0, y.0, 0], [0, 0, z.0]], translation: Vec3::ZERO }
    }

    /// Turns by a rotation, about any axis.
    pub const fn rotation(rotation: Quat) -> Self {
        const fn doubled([x, y, z]: [i32; 3]) -> [i32; 3] {
            [2 * x, 2 * y, 2 * z]
        }
        let [x, y, z] = rotation.rows();
        Self { rows: [doubled(x), doubled(y), doubled(z)], translation: Vec3::ZERO }
    }

    /// Turns about the x axis.
    pub const fn rotation_x(angle: Angle) -> Self {
        Self::rotation(Quat::from_rotation_x(angle))
    }

    /// Turns about the y axis.
    pub const fn rotation_y(angle: Angle) -> Self {
        Self::rotation(Quat::from_rotation_y(angle))
    }

    /// Turns about the z axis.
    pub const fn rotation_z(angle: Angle) -> Self {
        Self::rotation(Quat::from_rotation_z(angle))
    }

    /// Where a point ends up.
    #[inline(never)]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.transform_vector(point) + self.translation
    }

    /// Where a direction ends up: the translation does not apply.
    #[inline(never)]
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        let mut result = [0; 3];
        for (part, row) in result.iter_mut().zip(&self.rows) {
            *part = Fixed::from_product(wide_dot(*row, vector.bits())).0;
            keep_loop_rolled();
        }
        Vec3::from_bits(result)
    }

    /// Replaces `child` with `self * child`.
    #[inline(never)]
    pub(crate) fn carry(&self, child: &mut Self) {
        for axis in 0..3 {
            let [x, y, z] = &mut child.rows;
            [x[axis], y[axis], z[axis]] = self.transform_vector(Vec3::from_bits([x[axis], y[axis], z[axis]])).bits();
            keep_loop_rolled();
        }
        child.translation = self.transform_point(child.translation);
    }

    /// No less than what a length grows to. The factor is the largest sum along a row or a column.
    #[inline(never)]
    pub(crate) fn stretched(&self, length: Fixed) -> Fixed {
        let (size, mut largest) = (|entry: i32| u64::from(entry.unsigned_abs()), 0);
        for &[a, b, c] in [self.rows, transposed(self.rows)].as_flattened() {
            largest = largest.max(size(a) + size(b) + size(c));
            keep_loop_rolled();
        }
        // A product of matrices can round up by two steps.
        Fixed(saturate(((largest * size(length.0)) >> 16) as i64 + 2))
    }

    /// Whether it turns a right hand into a left one.
    pub(crate) fn mirrors(&self) -> bool {
        let [x, y, z] = transposed(self.rows).map(|mut column| {
            to_14_bits(&mut column);
            column
        });
        dot(x, wide_cross(y, z).map(|part| (part >> 14) as i32)) < 0
    }
}

impl Default for Mat4 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl ops::Mul for Mat4 {
    type Output = Self;
    fn mul(self, mut first: Self) -> Self {
        self.carry(&mut first);
        first
    }
}
