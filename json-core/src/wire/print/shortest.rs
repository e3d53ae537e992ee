//! Prints the shortest digits that read back as a float, laid out as ECMAScript does.
//!
//! Floats from about 0.0001 up to the largest with a fraction are printed here, in about half the
//! time that zmij takes: for them the power of ten fits one word, so the arithmetic is exact. The
//! rest go to zmij, or without that feature to ryu. All three give the same digits.

use super::{NUMBER_ROOM, Room, integer};
use crate::wire::float::Float;

/// The most decimal places that [`everyday`] prints.
const MOST_PLACES: usize = 20;

static POWERS_OF_FIVE: [u64; MOST_PLACES] = {
    let (mut powers, mut exponent) = ([0; MOST_PLACES], 0);
    while exponent < MOST_PLACES {
        powers[exponent] = 5_u64.pow(exponent as u32);
        exponent += 1;
    }
    powers
};

/// Prints the finite `value`, whose negative zero keeps its sign, and returns the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn float<F: Float>(room: &mut Room, value: F) -> usize {
    everyday(room, value).unwrap_or_else(|| unusual(room, value))
}

/// The reals that read as a float lie within half a unit in its last place. With enough decimal
/// places to resolve that unit, the range holds at most one number that ends in zero, which is then
/// the shortest; failing that, the nearest is.
#[cfg_attr(not(debug_assertions), inline(always))]
fn everyday<F: Float>(room: &mut Room, value: F) -> Option<usize> {
    let (negative, bits) = value.into_parts();
    let hidden_bit = 1 << F::FRACTION_BITS;
    let significand = bits & (hidden_bit - 1) | hidden_bit;
    // The value is significand / 2^scale.
    let scale = (F::EXPONENT_BIAS as u64 + u64::from(F::FRACTION_BITS))
        .wrapping_sub(bits >> F::FRACTION_BITS);
    if !(1..=66).contains(&scale) || bits >> F::FRACTION_BITS < F::EXPONENT_BIAS as u64 - 14 {
        return None;
    }
    // All the places but the last; the constant is log10(2).
    let places = ((scale * 315_653) >> 20) as usize;
    let (five, shift) = (*POWERS_OF_FIVE.get(places)?, scale as u32 - places as u32);
    let whole = significand.checked_shr(scale as u32).unwrap_or(0);
    let fraction = significand - whole.wrapping_shl(scale as u32);
    let product = u128::from(fraction) * u128::from(five);
    let (one, leading) = (1 << (shift % 64), (product >> (shift % 64)) as u64);
    let remainder = product as u64 & (one - 1);
    if significand == hidden_bit && remainder != 0 {
        // Below a power of two the range is narrower.
        return None;
    }
    // In these units the last place of the float is `five`, which is odd, so there are no ties.
    let tenths = remainder * 10;
    let nearest = (tenths + (one / 2 - 1) + (tenths >> (shift % 64) & 1)) >> (shift % 64);
    let last = if 2 * remainder < five { 0 } else { nearest };
    let last = if 2 * (one - remainder) < five {
        10
    } else {
        last
    };
    let point = integer(room, negative, whole);
    Some(match leading * 10 + last {
        0 => point,
        digits => decimal_places(room, point, digits, places + 1),
    })
}

/// Prints a point and `places` digits, without the zeros at their end.
#[cfg_attr(not(debug_assertions), inline(always))]
fn decimal_places(room: &mut Room, point: usize, mut digits: u64, places: usize) -> usize {
    const SIXTEEN_DIGITS: u64 = 10_u64.pow(16);
    let mut at = point % 18 + 1;
    room[at - 1..][..8].copy_from_slice(b".0000000");
    match 16_usize.checked_sub(places) {
        Some(missing) => digits *= POWERS_OF_FIVE[missing] << missing,
        None => {
            // There are at most seventeen digits, and zeros before them.
            at += (places - 16) % 5;
            room[at - 1] = b'0' + (digits / SIXTEEN_DIGITS) as u8;
            digits %= SIXTEEN_DIGITS;
        }
    }
    let digits = u128::from(spread_eight(digits % 100_000_000)) << 64
        | u128::from(spread_eight(digits / 100_000_000));
    room[at..at + 16].copy_from_slice(&(digits | u128::from_le_bytes([b'0'; 16])).to_le_bytes());
    at + 16 - digits.leading_zeros() as usize / 8
}

/// Spreads a value below 10^8 over eight bytes, the most significant digit in the lowest.
#[inline(always)]
fn spread_eight(value: u64) -> u64 {
    let quads = (value << 32) - ((value * 109_951_163) >> 40) * ((10_000 << 32) - 1);
    let pairs = (quads << 16) - (((quads * 10_486) >> 20) & 0x7f_0000_007f) * ((100 << 16) - 1);
    (pairs << 8) - (((pairs * 103) >> 10) & 0x000f_000f_000f_000f) * ((10 << 8) - 1)
}

#[inline(never)]
fn unusual<F: Float>(room: &mut Room, value: F) -> usize {
    if let (negative, 0) = value.into_parts() {
        return integer(room, negative, 0);
    }
    #[cfg(feature = "zmij")]
    return lay_out(
        room,
        value.print_with_zmij(&mut zmij::Buffer::new()).as_bytes(),
    );
    #[cfg(not(feature = "zmij"))]
    lay_out(room, ryu::Buffer::new().format_finite(value).as_bytes())
}

/// Lays out a nonzero `[-]digits[.digits][e[±]digits]` anew.
fn lay_out(room: &mut Room, text: &[u8]) -> usize {
    let sign = usize::from(text[0] == b'-');
    let mut parts = text[sign..].split(|&byte| byte == b'e');
    let mantissa = parts.next().unwrap_or_default();
    let exponent = parts
        .next()
        .and_then(|part| core::str::from_utf8(part).ok()?.parse::<isize>().ok());

    // The value is 0.digits × 10^point.
    let whole = mantissa.iter().take_while(|&&byte| byte != b'.').count();
    let mut point = whole as isize + exponent.unwrap_or(0);
    let (mut digits, mut count) = ([b'0'; NUMBER_ROOM], 0);
    for &byte in mantissa.iter().filter(|&&byte| byte != b'.') {
        if count == 0 && byte == b'0' {
            point -= 1;
        } else {
            digits[count] = byte;
            count += 1;
        }
    }
    while digits[count - 1] == b'0' {
        count -= 1;
    }

    let mut len = 0;
    let mut push = |bytes: &[u8]| {
        room[len..len + bytes.len()].copy_from_slice(bytes);
        len += bytes.len();
    };
    push(&text[..sign]);
    if (-5..=0).contains(&point) {
        push(&b"0.00000"[..2 + point.unsigned_abs()]);
        push(&digits[..count]);
        return len;
    }
    let scientific = !(1..=21).contains(&point);
    let before = if scientific { 1 } else { point.unsigned_abs() };
    push(&digits[..before]);
    if count > before {
        push(b".");
        push(&digits[before..count]);
    }
    if scientific {
        push(if point > 0 { b"e+" } else { b"e" });
        push(itoa::Buffer::new().format(point - 1).as_bytes());
    }
    len
}

#[cfg(test)]
mod tests {
    use super::{Float, NUMBER_ROOM, float, lay_out, unusual};

    fn check<F: Float>(value: F) {
        let wide: f64 = value.into();
        if wide.is_finite() && wide != 0.0 {
            let print = |how: &dyn Fn(&mut [u8; NUMBER_ROOM]) -> usize| {
                let mut room = [0; NUMBER_ROOM];
                let len = how(&mut room);
                room[..len].to_vec()
            };
            let by_ryu = print(&|room| lay_out(room, ryu::Buffer::new().format(value).as_bytes()));
            assert_eq!(print(&|room| float(room, value)), by_ryu, "{wide:e}");
            assert_eq!(print(&|room| unusual(room, value)), by_ryu, "{wide:e}");
        }
    }

    #[test]
    fn every_printer_gives_the_digits_of_ryu() {
        let mut bits = 1_u64;
        for _ in 0..30_000 {
            bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let power_of_two = 2_f64.powi((bits >> 20 & 127) as i32 - 72);
            // Few significant bits make ties between two last digits.
            let few_bits = (bits >> (bits >> 30 & 63)) as f64 * power_of_two;
            let few_digits = (bits >> 44) as f64 / 10_f64.powi((bits >> 12 & 15) as i32);
            for value in [f64::from_bits(bits), power_of_two, few_bits, -few_digits] {
                for neighbour in [value.next_down(), value, value.next_up()] {
                    check(neighbour);
                }
                check(value as f32);
                check((value as f32).next_up());
            }
        }
    }
}
