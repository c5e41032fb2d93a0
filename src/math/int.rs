//! Arithmetic for cores with no 64-bit multiply, no divide and no count-leading-zeros.

use crate::hint::{IS_SMALL_CORE, fence, keep_branch, keep_loop_rolled, rolled_mut};

/// `a * unit / 2^15`, for `unit` within ±2^15.
#[inline(always)]
pub(crate) const fn mul_q15(a: i32, unit: i32) -> i32 {
    (a >> 15).wrapping_mul(unit).wrapping_add(((a & 0x7FFF).wrapping_mul(unit).wrapping_add(0x4000)) >> 15)
}

/// `a * b / 2^30`, for both within ±2^30. The product of the low halves is below one step and left out.
#[inline(always)]
pub(crate) const fn mul_q30(a: i32, b: i32) -> i32 {
    let cross = (a >> 15).wrapping_mul(b & 0x7FFF).wrapping_add((a & 0x7FFF).wrapping_mul(b >> 15));
    (a >> 15).wrapping_mul(b >> 15).wrapping_add(cross.wrapping_add(0x4000) >> 15)
}

/// `a * gain / 2^16`, modulo 2^32, for a gain below 2^31.
#[inline(always)]
pub(crate) const fn mul_q16(a: i32, gain: u32) -> i32 {
    if IS_SMALL_CORE { mul_q16_in_halves(a, gain) } else { ((a as i64 * gain as i32 as i64) >> 16) as i32 }
}

#[inline(always)]
const fn mul_q16_in_halves(a: i32, gain: u32) -> i32 {
    let (whole, fraction) = (gain >> 16, gain & 0xFFFF);
    let low = ((a as u32 & 0xFFFF) * fraction) >> 16;
    a.wrapping_mul(whole as i32).wrapping_add((a >> 16).wrapping_mul(fraction as i32)).wrapping_add(low as i32)
}

/// `value * 2^by`, for `by` within ±31.
#[inline(always)]
pub(crate) const fn shift(value: i32, by: i32) -> i32 {
    if by >= 0 { value.wrapping_shl(by as u32) } else { value.wrapping_shr(by.unsigned_abs()) }
}

pub(crate) const fn saturate(value: i64) -> i32 {
    if value as i32 as i64 == value {
        value as i32
    } else if value < 0 {
        i32::MIN
    } else {
        i32::MAX
    }
}

/// Shifts `value` left until its top bit is set, and says by how much. Zero stays zero, with a count of 31 or 32.
#[inline(always)]
pub(crate) const fn normalize(value: u32) -> (u32, u32) {
    if IS_SMALL_CORE {
        normalize_in_steps(value)
    } else {
        (value.wrapping_shl(value.leading_zeros()), value.leading_zeros())
    }
}

#[inline(always)]
const fn normalize_in_steps(mut value: u32) -> (u32, u32) {
    let mut count = 0;
    macro_rules! step {
        ($($bits:literal)*) => {$(
            if value >> (32 - $bits) == 0 {
                keep_branch();
                (value, count) = (value << $bits, count + $bits);
            }
        )*};
    }
    step!(16 8 4 2 1);
    (value, count)
}

/// The number of zero bits above the highest set bit; 31 for zero.
#[inline(never)]
pub(crate) const fn headroom(value: u32) -> i32 {
    normalize(value | 1).1 as i32
}

#[inline(always)]
pub(crate) const fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    a[0].wrapping_mul(b[0]).wrapping_add(a[1].wrapping_mul(b[1])).wrapping_add(a[2].wrapping_mul(b[2]))
}

/// [`dot`], reading `b` a part at a time, for loops that are short of registers.
#[inline(always)]
pub(crate) fn dot_in_turn(a: [i32; 3], b: &[i32; 3]) -> i32 {
    let mut sum = 0;
    for (a, b) in a.into_iter().zip(b) {
        sum = a.wrapping_mul(*b).wrapping_add(sum);
        fence();
    }
    sum
}

/// The cross product of vectors whose parts are within ±2^15.
pub(crate) const fn cross(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    [
        a[1].wrapping_mul(b[2]).wrapping_sub(a[2].wrapping_mul(b[1])),
        a[2].wrapping_mul(b[0]).wrapping_sub(a[0].wrapping_mul(b[2])),
        a[0].wrapping_mul(b[1]).wrapping_sub(a[1].wrapping_mul(b[0])),
    ]
}

pub(crate) const fn wide_cross(a: [i32; 3], b: [i32; 3]) -> [i64; 3] {
    let ([ax, ay, az], [bx, by, bz]) = (widen(a), widen(b));
    [(ay * bz).saturating_sub(az * by), (az * bx).saturating_sub(ax * bz), (ax * by).saturating_sub(ay * bx)]
}

pub(crate) const fn wide_dot(a: [i32; 3], b: [i32; 3]) -> i64 {
    let ([ax, ay, az], [bx, by, bz]) = (widen(a), widen(b));
    (ax * bx).saturating_add(ay * by).saturating_add(az * bz)
}

const fn widen([x, y, z]: [i32; 3]) -> [i64; 3] {
    [x as i64, y as i64, z as i64]
}

/// Scales some numbers by a power of two, so that the largest has 14 bits.
#[inline(never)]
pub(crate) const fn to_14_bits(parts: &mut [i32]) {
    let (parts, mut bits, mut at) = (rolled_mut(parts), 0, 0);
    while at < parts.len() {
        (bits, at) = (bits | parts[at].unsigned_abs(), at + 1);
        keep_loop_rolled();
    }
    shift_all(parts, headroom(bits) - 18);
}

/// [`shift`] for each of some numbers.
#[inline(never)]
pub(crate) const fn shift_all(mut parts: &mut [i32], by: i32) {
    let (up, down) = if by >= 0 { (by as u32, 0) } else { (0, by.unsigned_abs()) };
    while let [part, rest @ ..] = parts {
        (*part, parts) = (part.wrapping_shl(up).wrapping_shr(down), rest);
        keep_loop_rolled();
    }
}

/// Gives a vector the length 2^14, to about one part in 5,000. Zero stays zero.
#[inline(never)]
pub(crate) const fn to_unit(vector: &mut [i32; 3]) {
    to_14_bits(vector);
    let [x, y, z] = *vector;
    let scale = inverse_root(dot([x, y, z], [x, y, z]) as u32);
    *vector = [(x * scale + 0x2000) >> 14, (y * scale + 0x2000) >> 14, (z * scale + 0x2000) >> 14];
}

/// What [`to_unit`] makes of a vector.
#[inline(always)]
pub(crate) const fn direction(mut vector: [i32; 3]) -> [i32; 3] {
    to_unit(&mut vector);
    vector
}

/// `2^28 / sqrt(square)`, for `square` from 2^26 to 2^30.
pub(crate) const fn inverse_root(square: u32) -> i32 {
    /// Over 2^8.
    const GUESSES: [u8; 64] = {
        let mut table = [0; 64];
        let mut index = 4;
        while index < 64 {
            table[index] = ((1u64 << 19) / (2 * index as u64 + 1)).isqrt().div_ceil(2) as u8;
            index += 1;
        }
        table
    };
    const fn newton(guess: u32, square: u32) -> u32 {
        let error = (((square >> 14) * guess) >> 13) * guess;
        (guess * (((3 << 29) - error) >> 15)) >> 15
    }
    let guess = GUESSES[(square >> 24) as usize & 63] as u32 * 256;
    newton(newton(guess, square), square) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_normalize_agree() {
        for value in (0..32).flat_map(|bit| [1u32 << bit, (1 << bit) | 1, u32::MAX >> bit]) {
            assert_eq!(normalize_in_steps(value), (value << value.leading_zeros(), value.leading_zeros()));
        }
    }

    #[test]
    fn both_ways_to_multiply_agree() {
        for seed in 1..20_000i32 {
            let (a, gain) =
                (seed.wrapping_mul(1_299_709) >> (seed % 31), seed.wrapping_mul(15_485_863) as u32 >> (1 + seed % 29));
            assert_eq!(mul_q16_in_halves(a, gain), ((i64::from(a) * i64::from(gain)) >> 16) as i32);
        }
    }

    #[test]
    fn directions_have_unit_length() {
        for seed in 1..20_000i32 {
            let vector = [7919, -104_729, 1_299_709].map(|prime| seed.wrapping_mul(prime) >> (seed % 12));
            let length = libm::sqrt(direction(vector).iter().map(|&part| f64::from(part * part)).sum());
            assert!((length - 16384.0).abs() < 5.0, "{vector:?} has length {length}");
        }
        assert_eq!(direction([0; 3]), [0; 3]);
    }
}
