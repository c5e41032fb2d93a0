//! Small matrices of integers. These run once for each object, so they are out of line and take little code.

use super::int::dot;
use crate::hint::keep_loop_rolled;

pub(crate) type Rows = [[i32; 3]; 3];

/// [`dot`], out of line.
#[inline(never)]
pub(crate) fn product(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    dot(*a, *b)
}

/// The sum of the rows, each times its weight.
#[inline(never)]
pub(crate) fn mixed(rows: &Rows, weights: &[i32; 3]) -> [i32; 3] {
    core::array::from_fn(|axis| {
        keep_loop_rolled();
        dot([rows[0][axis], rows[1][axis], rows[2][axis]], *weights)
    })
}
