//! Small matrices of integers. These run once for each object, so they are out of line and take little code.

use super::int::{dot, mul_q15};

pub(crate) type Rows = [[i32; 3]; 3];

/// [`dot`], out of line.
#[inline(never)]
pub(crate) fn product(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    dot(*a, *b)
}

/// [`mul_q15`], out of line.
#[inline(never)]
pub(crate) fn portion(value: i32, unit: i32) -> i32 {
    mul_q15(value, unit)
}

/// Rounds away 15 bits.
#[inline(always)]
pub(crate) fn rounded(value: i32) -> i32 {
    ((value >> 14) + 1) >> 1
}

pub(crate) const fn transposed<T: Copy>([x, y, z]: [[T; 3]; 3]) -> [[T; 3]; 3] {
    [[x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]]]
}
