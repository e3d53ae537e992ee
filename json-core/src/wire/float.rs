//! Turns a scanned decimal into the nearest float.
//!
//! This is the Eisel-Lemire method with 64-bit powers of ten. The few inputs that it cannot
//! decide go to core's parser, so the result is always correctly rounded.

use core::str::FromStr;

use super::number::{Decimal, SAFE_DIGITS};

/// `f32` or `f64`.
pub(crate) trait Float: Copy + FromStr + ryu::Float + Into<f64> {
    const NAME: &'static str;
    const FRACTION_BITS: u32;
    const EXPONENT_BIAS: i64;
    fn from_parts(negative: bool, magnitude: u64) -> Self;
    /// The sign, and the other bits.
    fn into_parts(self) -> (bool, u64);
    /// Rounds to nearest; exact for infinities and NaN.
    fn from_f64(value: f64) -> Self;
    #[cfg(feature = "zmij")]
    fn print_with_zmij(self, buffer: &mut zmij::Buffer) -> &str;
}

macro_rules! float {
    ($float:ident, $bits:ident) => {
        impl Float for $float {
            const NAME: &'static str = stringify!($float);
            const FRACTION_BITS: u32 = $float::MANTISSA_DIGITS - 1;
            const EXPONENT_BIAS: i64 = $float::MAX_EXP as i64 - 1;

            #[inline]
            fn from_parts(negative: bool, magnitude: u64) -> Self {
                Self::from_bits($bits::from(negative) << ($bits::BITS - 1) | magnitude as $bits)
            }

            #[inline]
            fn into_parts(self) -> (bool, u64) {
                (self.is_sign_negative(), self.abs().to_bits().into())
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as $float
            }

            #[cfg(feature = "zmij")]
            #[inline]
            fn print_with_zmij(self, buffer: &mut zmij::Buffer) -> &str {
                buffer.format_finite(self)
            }
        }
    };
}
float!(f32, u32);
float!(f64, u64);

const LEAST_POWER: i64 = -326;
const POWER_COUNT: usize = (309 - LEAST_POWER) as usize;

/// The leading 64 bits of each power of ten, rounded down.
static POWERS: [u64; POWER_COUNT] = leading_bits_of_powers();

/// Ten and five have the same leading bits in every power, so this works with fives, in an
/// integer of 14 little-endian words.
const fn leading_bits_of_powers() -> [u64; POWER_COUNT] {
    const WORDS: usize = 14;
    const fn leading(number: &[u64; WORDS]) -> u64 {
        let mut top = WORDS - 1;
        while number[top] == 0 {
            top -= 1;
        }
        let pair = (number[top] as u128) << 64 | number[top - 1] as u128;
        (pair << pair.leading_zeros() >> 64) as u64
    }
    let mut table = [0; POWER_COUNT];
    let (mut rising, mut falling) = ([0; WORDS], [0; WORDS]);
    (rising[1], falling[WORDS - 1]) = (1, 1 << 63);
    let (one, mut step) = (-LEAST_POWER as usize, 0);
    while step <= one {
        table[one - step] = leading(&falling);
        if one + step < POWER_COUNT {
            table[one + step] = leading(&rising);
        }
        let (mut carry, mut remainder, mut word) = (0, 0, 0);
        while word < WORDS {
            let product = rising[word] as u128 * 5 + carry;
            (rising[word], carry) = (product as u64, product >> 64);
            let dividend = remainder << 64 | falling[WORDS - 1 - word] as u128;
            (falling[WORDS - 1 - word], remainder) = ((dividend / 5) as u64, dividend % 5);
            word += 1;
        }
        step += 1;
    }
    table
}

/// The nearest float, if it is finite and 64 bits are enough to tell which it is.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn estimate<F: Float>(decimal: &Decimal) -> Option<F> {
    if decimal.digits > SAFE_DIGITS {
        return None;
    }
    nearest(decimal.negative, decimal.significand, decimal.exponent)
}

/// As [`estimate`], for ±`significand` × 10^`exponent`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn nearest<F: Float>(negative: bool, significand: u64, exponent: i64) -> Option<F> {
    if significand == 0 {
        return Some(F::from_parts(negative, 0));
    }
    let power = *POWERS.get(usize::try_from(exponent - LEAST_POWER).ok()?)?;
    let zeros = significand.leading_zeros();
    let product = u128::from(significand << zeros) * u128::from(power);
    let high = (product >> 64) as u64;
    let top_bit = 62 + (high >> 63) as u32;
    let dropped = top_bit - F::FRACTION_BITS;

    // The true product is larger by less than one in `high`, which matters only around a tie.
    let half = 1 << (dropped - 1);
    let remainder = high & (2 * half - 1);
    if remainder == half - 1 || (remainder == half && product as u64 == 0) {
        return None;
    }
    let rounded = (high >> dropped) + u64::from(remainder >= half);

    let log2_of_power = (exponent * 217_706) >> 16;
    let biased = log2_of_power + 1 + i64::from(top_bit) - i64::from(zeros) + F::EXPONENT_BIAS;
    // `rounded` still has its leading bit, which adds one to the exponent.
    (1..2 * F::EXPONENT_BIAS).contains(&biased).then(|| {
        let magnitude = (((biased - 1) as u64) << F::FRACTION_BITS) + rounded;
        F::from_parts(negative, magnitude)
    })
}

/// The float nearest to a valid number; infinite if it overflows.
pub(crate) fn parse<F: Float>(text: &str) -> F {
    text.parse().unwrap_or(F::from_f64(f64::NAN))
}
