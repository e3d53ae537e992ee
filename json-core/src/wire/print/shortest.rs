//! Prints the shortest digits that read back as a float, laid out as ECMAScript does.
//!
//! Floats from about 0.0001 up to the largest with a fraction are printed here, in about half the
//! time that zmij takes: for them the power of ten fits one word, so the arithmetic is exact. The
//! rest go to zmij, or without that feature to ryu. All three give the same digits.

use core::hint::select_unpredictable;

use super::{NUMBER_ROOM, Room, TRIPLES, integer, leading_nine, six_digits, store_six};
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

/// The magnitude of a price or a measurement: below 10^9, with at most six decimal places. No two
/// numbers of 15 digits read as the same `f64`, so one that reads as `value` is the shortest.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn millionths(value: f64) -> Option<u64> {
    // From here on the last place of an `f64` is 1, so adding this rounds to an integer.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    const ROUNDS_EACH_STEP: bool = !cfg!(all(target_arch = "x86", not(target_feature = "sse2")));
    let rounded = value.abs() * 1e6 + WHOLE;
    let is_exact = ROUNDS_EACH_STEP && value.abs() < 1e9 && (rounded - WHOLE) / 1e6 == value.abs();
    is_exact.then(|| rounded.to_bits() - WHOLE.to_bits())
}

/// Prints so many [`millionths`] as [`float`] would, and returns the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn few_places(
    room: &mut Room,
    negative: bool,
    millionths: u64,
    keeps_point: bool,
) -> usize {
    let (whole, fraction) = (millionths / 1_000_000, (millionths % 1_000_000) as u32);
    let [high, low] = six_digits(fraction);
    room[0] = b'-';
    let point = leading_nine(room, usize::from(negative), whole as u32);
    room[point % 32] = b'.';
    store_six(room, point + 1, [high, low]);
    let with_point = (high[3].cast_signed() + 1).max(low[3].cast_signed() + 4);
    point + with_point.max(2 * i8::from(keeps_point)) as usize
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
    if !(1..=u64::from(F::FRACTION_BITS) + 14).contains(&scale) {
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
    let last = select_unpredictable(2 * remainder < five, 0, nearest);
    let last = select_unpredictable(2 * (one - remainder) < five, 10, last);
    let point = integer(room, negative, whole);
    Some(match leading * 10 + last {
        0 => point,
        digits => decimal_places(room, point, digits, places + 1),
    })
}

/// Prints `significand` × 10^`exponent`, of at most 19 digits, as a float of those digits would be.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn decimal(room: &mut Room, negative: bool, significand: u64, exponent: i16) -> usize {
    if let -18..=0 = exponent {
        let places = usize::from(exponent.unsigned_abs());
        let one = POWERS_OF_FIVE[places] << places;
        let (whole, fraction) = (significand / one, significand % one);
        if fraction == 0 {
            return integer(room, negative, whole);
        }
        // A smaller number takes an exponent, and a larger one leaves too little room.
        if significand > one / 1_000_000 && whole < 10_u64.pow(16) {
            let point = integer(room, negative, whole);
            return decimal_places(room, point, fraction, places);
        }
    }
    unusual_decimal(room, negative, significand, exponent)
}

#[inline(never)]
fn unusual_decimal(room: &mut Room, negative: bool, significand: u64, exponent: i16) -> usize {
    let len = integer(room, negative, significand);
    if significand == 0 {
        return len;
    }
    let (mut text, mut buffer) = (*room, itoa::Buffer::new());
    let exponent = buffer.format(exponent).as_bytes();
    text[len] = b'e';
    text[len + 1..][..exponent.len()].copy_from_slice(exponent);
    lay_out(room, &text[..len + 1 + exponent.len()])
}

/// Prints a point and `places` digits, not all zero, without the zeros at their end.
#[cfg_attr(not(debug_assertions), inline(always))]
fn decimal_places(room: &mut Room, point: usize, digits: u64, places: usize) -> usize {
    // There are at most eighteen digits; any places beyond eighteen are zeros before them.
    let (missing, zeros) = (
        18_usize.saturating_sub(places),
        places.saturating_sub(18) % 4,
    );
    let digits = digits * (POWERS_OF_FIVE[missing] << missing);
    let point = point.min(17);
    room[point..][..4].copy_from_slice(b".000");
    let room = &mut room[point + 1 + zeros..][..19];
    // The length is in the top byte, as an entry's count is, and the bytes below do not matter.
    let mut len = i32::MIN;
    for (half, nine) in [digits / 1_000_000_000, digits % 1_000_000_000]
        .into_iter()
        .enumerate()
    {
        // Prices and measurements have few places.
        if half == 1 && nine == 0 {
            break;
        }
        let (millions, thousands) = (nine as u32 / 1_000_000, nine as u32 / 1_000);
        let triples = [
            millions,
            thousands - millions * 1_000,
            nine as u32 - thousands * 1_000,
        ];
        for (index, triple) in (3 * half..).zip(triples) {
            let entry = TRIPLES[triple as usize % TRIPLES.len()];
            room[3 * index..][..4].copy_from_slice(&entry);
            len = len.max(i32::from_le_bytes(entry) + ((3 * index as i32) << 24));
        }
    }
    point + 1 + zeros + (len >> 24) as usize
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
    use super::{Float, NUMBER_ROOM, few_places, float, lay_out, millionths, unusual};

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
            if let Some(count) = millionths(wide).filter(|_| size_of::<F>() == size_of::<f64>()) {
                let short = print(&|room| few_places(room, wide < 0.0, count, false));
                assert_eq!(short, by_ryu, "{wide:e}");
            }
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
            let six_places = (bits >> (bits >> 25 & 63)) as f64 / 1e6;
            let any = f64::from_bits(bits);
            for value in [any, power_of_two, few_bits, -few_digits, six_places] {
                for neighbour in [value.next_down(), value, value.next_up()] {
                    check(neighbour);
                }
                check(value as f32);
                check((value as f32).next_up());
            }
        }
    }
}
