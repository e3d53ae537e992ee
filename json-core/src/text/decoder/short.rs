//! Reads the values that most input is made of: short integers, decimals, strings and booleans. No
//! branch depends on a length, which a processor cannot predict. `None` leaves the value, whatever is
//! wrong or unusual about it, to the steps that read any.

use super::Decoder;
use crate::wire::boolean;
use crate::wire::number::combine_eight;
use crate::wire::simd::{self, WIDTH};

/// How many bytes these steps look at: a name's pattern, and one byte on each side.
pub(crate) const AHEAD: usize = 2 * WIDTH + 2;

const LOW_NIBBLES: u64 = u64::from_le_bytes([0x0f; 8]);
/// Whether a byte after digits is more of the number.
const GOES_ON: &[bool; 256] = &{
    let mut goes_on = [false; 256];
    (
        goes_on[b'.' as usize],
        goes_on[b'e' as usize],
        goes_on[b'E' as usize],
    ) = (true, true, true);
    goes_on
};
static POWERS_OF_TEN: [f64; WIDTH] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];

/// A number with no exponent, whose digits and point take fewer than [`WIDTH`] bytes.
#[derive(Clone, Copy)]
pub(crate) struct ShortNumber {
    pub(crate) is_negative: bool,
    pub(crate) digits: u64,
    /// How many of them follow the point.
    pub(crate) decimals: usize,
    pub(crate) end: usize,
}

impl ShortNumber {
    /// Both operands are exact, so the quotient is correctly rounded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn to_f64(self) -> f64 {
        let magnitude = self.digits.cast_signed() as f64 / POWERS_OF_TEN[self.decimals % WIDTH];
        f64::from_bits(magnitude.to_bits() | u64::from(self.is_negative) << 63)
    }

    /// Whether `-0` is an integer depends on the type and its modes, so it is none here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn to_integer<T: TryFrom<i64>>(self) -> Option<T> {
        let sign = -i64::from(self.is_negative);
        let integer = (self.digits.cast_signed() ^ sign) - sign;
        let is_integer = self.decimals == 0 && self.digits >= u64::from(self.is_negative);
        T::try_from(integer).ok().filter(|_| is_integer)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn word(bytes: &[u8], at: usize) -> u64 {
    let word = bytes[at..].first_chunk();
    u64::from_le_bytes(*word.expect("the word lies in the bytes"))
}

/// The value of the first `len` bytes of `word`, which are one to eight digits.
#[cfg_attr(not(debug_assertions), inline(always))]
fn value_of(word: u64, len: usize) -> u64 {
    combine_eight(word.wrapping_shl((8 * len as u32).wrapping_neg()) & LOW_NIBBLES)
}

impl Decoder<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_bool(&self, pos: usize) -> Option<(bool, usize)> {
        let (value, len) = boolean(self.ahead(pos)?.first_chunk()?)?;
        Some((value, pos + len))
    }

    /// The integer at `pos` and its end, if it is a `T`. Only a type that `IS_SIGNED` takes a sign.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_integer<T: TryFrom<i64>, const IS_SIGNED: bool>(
        &self,
        pos: usize,
    ) -> Option<(T, usize)> {
        let number = self.short_number::<IS_SIGNED, false>(pos)?;
        Some((number.to_integer()?, number.end))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_float(&self, pos: usize) -> Option<(f64, usize)> {
        let number = self.short_number::<true, true>(pos)?;
        Some((number.to_f64(), number.end))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_number<const HAS_SIGN: bool, const HAS_POINT: bool>(
        &self,
        pos: usize,
    ) -> Option<ShortNumber> {
        let ahead = self.ahead(pos)?;
        let is_negative = HAS_SIGN && ahead[0] == b'-';
        let text: &[u8; AHEAD - 1] = ahead[usize::from(is_negative)..].first_chunk()?;
        // The highest bits end any run of digits, and keep the indices in bounds.
        let others = !simd::digits(text.first_chunk()?) | u32::MAX << WIDTH;
        let whole = others.trailing_zeros() as usize;
        let has_point = HAS_POINT && text[whole] == b'.';
        let len = (others & (others - u32::from(has_point))).trailing_zeros() as usize;
        if len >= WIDTH {
            return None;
        }
        let count = len - usize::from(has_point);
        // A zero and then a digit, or a byte that can end no number either.
        let has_leading_zero = word(text, 0) as u16 & 0xf0ff == 0x3030;
        if whole == 0
            || has_leading_zero
            || GOES_ON[usize::from(text[len])]
            || has_point & (count == whole)
        {
            return None;
        }
        let digits = if count <= 8 {
            // The digits after a point move one place, to stand in for it.
            let before = !(u64::MAX << (4 * whole) << (4 * whole));
            let joined = match HAS_POINT {
                true => word(text, 0) & before | word(text, 1) & !before,
                false => word(text, 0),
            };
            value_of(joined, count)
        } else if has_point {
            return None;
        } else {
            value_of(word(text, 0), count - 8) * 100_000_000 + value_of(word(text, count - 8), 8)
        };
        Some(ShortNumber {
            is_negative,
            digits,
            decimals: count - whole,
            end: pos + usize::from(is_negative) + len,
        })
    }
}
