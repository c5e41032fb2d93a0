//! Division as a table look-up and a multiplication.

use super::int::normalize;
use crate::hint::IS_SMALL_CORE;
use core::hint::cold_path;

/// One over a positive integer, as `mantissa / 2^(47 - zeros)`. The relative error is below 2^-14.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reciprocal {
    /// From about 2^15 to 2^16.
    pub mantissa: i32,
    /// Leading zeros of the divisor, from 0 to 31.
    pub zeros: u32,
}

/// The divisors that [`inverse`] takes start here, and end at eight times this.
pub(crate) const LEAST_DIVISOR: i32 = 1 << 27;

/// 2^20 divided by each number, or 2^16 for those up to 16. The first entry stands for 256.
static INVERSES: [u16; 256] = {
    let (mut table, mut divisor) = ([u16::MAX; 256], 2);
    while divisor <= 256 {
        table[divisor % 256] = (((1 << if divisor <= 16 { 16 } else { 20 }) + divisor / 2) / divisor) as u16;
        divisor += 1;
    }
    table
};

/// `2^58 / divisor`, from 2^28 to 2^31: a step of Newton's method from the nearest entry of the table. The relative
/// error is about 2^-12 at most, and below 2^-14 from 2^29 up.
#[inline(always)]
pub(crate) fn inverse(divisor: i32) -> u32 {
    let guess = u32::from(INVERSES[((divisor as usize >> 21) + 1) >> 1 & 255]);
    ((divisor as u32 >> 11).wrapping_mul(guess).wrapping_neg() >> 15).wrapping_mul(guess)
}

/// `2^20 / divisor` to one part in 8,000, for a divisor from 1 to 255.
#[inline(always)]
pub(crate) fn small_inverse(divisor: i32) -> i32 {
    let entry = i32::from(INVERSES[divisor as usize & 255]);
    if divisor <= 16 { entry << 4 } else { entry }
}

impl Reciprocal {
    #[inline(always)]
    pub(crate) fn of(divisor: u32) -> Self {
        let (scaled, zeros) = normalize(divisor);
        Self { mantissa: (inverse((scaled >> 2) as i32) >> 13) as i32, zeros }
    }

    /// Each `numerator * 2^16 / divisor`, modulo 2^32.
    #[inline(always)]
    pub(crate) fn times(self, [a, b]: [i32; 2]) -> [i32; 2] {
        if IS_SMALL_CORE { self.times_in_halves([a, b]) } else { [self.times_whole(a), self.times_whole(b)] }
    }

    #[inline(always)]
    fn times_whole(self, numerator: i32) -> i32 {
        let product = i64::from(numerator) * i64::from(self.mantissa);
        (product as u32).wrapping_shr(!self.zeros) as i32 | ((product >> 32) as i32).wrapping_shl(self.zeros) << 1
    }

    #[inline(always)]
    fn times_in_halves(self, [a, b]: [i32; 2]) -> [i32; 2] {
        let high = |numerator: i32| (numerator >> 16).wrapping_mul(self.mantissa);
        let low = |numerator: i32| (numerator as u32 & 0xFFFF).wrapping_mul(self.mantissa as u32);
        let up = self.zeros.wrapping_sub(15);
        if up <= 16 {
            [
                (high(a) << up).wrapping_add((low(a) >> (16 - up)) as i32),
                (high(b) << up).wrapping_add((low(b) >> (16 - up)) as i32),
            ]
        } else {
            cold_path();
            let down = up.wrapping_neg() & 31;
            [high(a).wrapping_add((low(a) >> 16) as i32) >> down, high(b).wrapping_add((low(b) >> 16) as i32) >> down]
        }
    }
}

/// `numerator * 2^16 / divisor`, out of line for code that is not hot.
#[inline(never)]
pub(crate) fn ratio(numerator: i32, divisor: u32) -> i32 {
    Reciprocal::of(divisor).times([numerator, 0])[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_multiply_agree() {
        for seed in 1..50_000i32 {
            let (numerator, inverse) = (
                seed.wrapping_mul(15_485_863) >> (seed % 31),
                Reciprocal::of(seed.unsigned_abs().pow(2) >> (seed % 29) | 1),
            );
            assert_eq!(inverse.times_in_halves([numerator; 2]), [inverse.times_whole(numerator); 2]);
        }
    }

    #[test]
    fn is_close_to_true_division() {
        for divisor in (1..70_000).chain((1..60_000).map(|n| n * 71_537)) {
            let numerator = (divisor / 2).max(1) as i32;
            for numerator in [numerator, -numerator] {
                let exact = f64::from(numerator) * 65536.0 / f64::from(divisor);
                assert!((f64::from(ratio(numerator, divisor)) - exact).abs() <= 2.5, "{numerator} / {divisor}");
            }
        }
    }
}
