//! Division as a table look-up and a multiplication.

use super::int::normalize;

/// One over a positive integer, as `mantissa / 2^(47 - zeros)`. The relative error is below 2^-14.
#[derive(Clone, Copy)]
pub(crate) struct Reciprocal {
    /// From 2^15 to 2^16.
    pub mantissa: i32,
    /// Leading zeros of the divisor, from 0 to 31.
    pub zeros: u32,
}

/// For each 128th of an octave: the mantissa at its start times 2^15, with its fall in the low 9 bits.
static SEGMENTS: [u32; 128] = {
    let mut table = [0; 128];
    let mut index = 0;
    while index < 128 {
        let (start, end) = ((1u64 << 38) / (128 + index), (1u64 << 38) / (129 + index));
        // A chord lies above the curve, by this much on average; that offsets the final rounding down.
        let sag = (start - end) / (128 + index) / 6;
        table[index as usize] = ((start + 0x4000 - sag) & !511 | (start - end + 0x4000) >> 15) as u32;
        index += 1;
    }
    table
};

impl Reciprocal {
    #[inline(always)]
    pub(crate) fn of(divisor: u32) -> Self {
        let (scaled, zeros) = normalize(divisor);
        let segment = SEGMENTS[(scaled >> 24) as usize & 127];
        Self { mantissa: ((segment - (segment & 511) * (scaled << 8 >> 17)) >> 15) as i32, zeros }
    }

    /// `numerator * 2^16 / divisor`, modulo 2^32.
    #[inline(always)]
    pub(crate) fn times(self, numerator: i32) -> i32 {
        let high = (numerator >> 16).wrapping_mul(self.mantissa);
        let low = (numerator as u32 & 0xFFFF).wrapping_mul(self.mantissa as u32);
        if self.zeros >= 15 {
            let down = 31u32.wrapping_sub(self.zeros);
            high.wrapping_shl(self.zeros - 15).wrapping_add(low.wrapping_shr(down) as i32)
        } else {
            high.wrapping_add((low >> 16) as i32) >> (15 - self.zeros)
        }
    }
}

/// `numerator * 2^16 / divisor`, out of line for code that is not hot.
#[inline(never)]
pub(crate) fn ratio(numerator: i32, divisor: u32) -> i32 {
    Reciprocal::of(divisor).times(numerator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_close_to_true_division() {
        for divisor in (1..70_000).chain((1..60_000).map(|n| n * 71_537)) {
            let numerator = (divisor / 2).max(1) as i32;
            for numerator in [numerator, -numerator] {
                let exact = f64::from(numerator) * 65536.0 / f64::from(divisor);
                assert!((f64::from(ratio(numerator, divisor)) - exact).abs() <= 2.5, "{numerator} / {divisor}");
            }
            assert!((1 << 15..=1 << 16).contains(&Reciprocal::of(divisor).mantissa));
        }
    }
}
