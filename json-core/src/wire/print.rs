//! Prints numbers.

use super::float::Float;

/// Room for any number of up to 64 bits, and for the whole words that printing it stores.
pub(crate) const NUMBER_ROOM: usize = 40;
pub(crate) type Room = [u8; NUMBER_ROOM];

/// By value: three digits, and then how many are left without the zeros at the end.
static TRIPLES: [[u8; 4]; 1000] = digit_table(false);
/// By value: its digits without the zeros in front, and in the last byte how many there are.
static LEADING: [[u8; 4]; 1000] = digit_table(true);

const fn digit_table(is_leading: bool) -> [[u8; 4]; 1000] {
    let (mut table, mut value) = ([[0; 4]; 1000], 0);
    while value < table.len() {
        let [a, b, c] = [
            b'0' + (value / 100) as u8,
            b'0' + (value / 10 % 10) as u8,
            b'0' + (value % 10) as u8,
        ];
        table[value] = match (is_leading, [a, b, c]) {
            (true, [b'0', b'0', _]) => [c, 0, 0, 1],
            (true, [b'0', _, _]) => [b, c, 0, 2],
            (false, [_, b'0', b'0']) => [a, b, c, 1],
            (false, [_, _, b'0']) => [a, b, c, 2],
            _ => [a, b, c, 3],
        };
        value += 1;
    }
    table
}

/// Stores a table's entry, and returns its count. No number is long enough for the mask to matter.
#[inline(always)]
fn store(room: &mut Room, at: usize, entry: [u8; 4]) -> usize {
    room[at % 32..][..4].copy_from_slice(&entry);
    usize::from(entry[3])
}

/// Prints a value below 10^9.
#[inline(always)]
fn leading_nine(room: &mut Room, at: usize, value: u32) -> usize {
    if value < 1_000 {
        return at + store(room, at, LEADING[value as usize]);
    }
    if value < 1_000_000 {
        let at = at + store(room, at, LEADING[value as usize / 1_000]);
        store(room, at, TRIPLES[value as usize % 1_000]);
        return at + 3;
    }
    let at = at + store(room, at, LEADING[(value / 1_000_000).min(999) as usize]);
    last_six(room, at, value % 1_000_000)
}

#[inline(always)]
fn last_six(room: &mut Room, at: usize, value: u32) -> usize {
    let room = &mut room[at % 32..][..7];
    room[..4].copy_from_slice(&TRIPLES[(value / 1_000) as usize]);
    room[3..].copy_from_slice(&TRIPLES[(value % 1_000) as usize]);
    at + 6
}

/// Prints a value of 10^15 or more.
#[inline]
fn long(room: &mut Room, at: usize, value: u64) -> usize {
    let (high, low) = (value / 1_000_000_000_000, value % 1_000_000_000_000);
    let at = leading_nine(room, at, high as u32);
    let at = last_six(room, at, (low / 1_000_000) as u32 % 1_000_000);
    last_six(room, at, (low % 1_000_000) as u32)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn digits(room: &mut Room, at: usize, value: u64) -> usize {
    match value {
        ..1_000_000_000 => leading_nine(room, at, value as u32),
        1_000_000_000..1_000_000_000_000_000 => {
            let at = leading_nine(room, at, (value / 1_000_000) as u32);
            last_six(room, at, (value % 1_000_000) as u32)
        }
        _ => long(room, at, value),
    }
}

/// Prints an integer and returns its length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn integer(room: &mut Room, negative: bool, magnitude: u64) -> usize {
    room[0] = b'-';
    digits(room, usize::from(negative), magnitude)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn signed(room: &mut Room, value: i64) -> usize {
    if value < 0 {
        negative(room, value)
    } else {
        digits(room, 0, value.cast_unsigned())
    }
}

#[inline(never)]
fn negative(room: &mut Room, value: i64) -> usize {
    integer(room, true, value.unsigned_abs())
}

/// Prints the shortest digits that read back as the finite `value`, laid out as ECMAScript does
/// except that negative zero keeps its sign, and returns their length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn float<F: Float>(room: &mut Room, value: F) -> usize {
    let wide: f64 = value.into();
    // Adding 2^52 rounds to an integer, and leaves that in the low bits.
    const ROUNDER: f64 = (1_u64 << 52) as f64;
    let rounded = wide.abs() * 1e3 + ROUNDER;
    let thousandths = rounded.to_bits() - ROUNDER.to_bits();
    // No two decimals this short read as the same float, so one that reads back is the shortest.
    if thousandths < F::DISTINCT_BELOW
        && F::from_f64((rounded - ROUNDER) / 1e3).into() == wide.abs()
    {
        return three_places(room, wide.is_sign_negative(), thousandths);
    }
    let len = shortest(room, value);
    lay_out(room, len, wide.abs())
}

/// Prints a count of thousandths, without the zeros that end its fraction.
#[inline]
fn three_places(room: &mut Room, negative: bool, count: u64) -> usize {
    let (point, fraction) = (integer(room, negative, count / 1_000), count % 1_000);
    if fraction == 0 {
        return point;
    }
    room[point % 32] = b'.';
    point + 1 + store(room, point + 1, TRIPLES[fraction as usize])
}

/// Prints the shortest digits in zmij's own layout, straight into `room`: a copy would have to
/// wait for zmij's many small stores.
#[cfg(feature = "zmij")]
#[inline(always)]
fn shortest<F: Float>(room: &mut Room, value: F) -> usize {
    const { assert!(size_of::<zmij::Buffer>() == 24 && align_of::<zmij::Buffer>() == 1) };
    let start = room.as_mut_ptr();
    // SAFETY: a `Buffer` is 24 bytes that may hold anything, and zmij stores only text in them.
    let text = value.print_with_zmij(unsafe { &mut *start.cast() });
    assert!(text.as_ptr() == start);
    text.len()
}

#[cfg(not(feature = "zmij"))]
use shortest_by_ryu as shortest;

#[cfg(any(test, not(feature = "zmij")))]
#[inline]
fn shortest_by_ryu<F: Float>(room: &mut Room, value: F) -> usize {
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format_finite(value).as_bytes();
    room[..text.len()].copy_from_slice(text);
    text.len()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn lay_out(room: &mut Room, len: usize, magnitude: f64) -> usize {
    // In this range both printers write plain decimals, and only a large number is whole here.
    if (1e-4..1e12).contains(&magnitude) {
        let is_whole = magnitude >= 1e3 && room[..len].ends_with(b".0");
        return len - 2 * usize::from(is_whole);
    }
    lay_out_extreme(room, len)
}

/// Lays out a nonzero `[-]digits[.digits][e[±]digits]` anew.
#[inline(never)]
fn lay_out_extreme(room: &mut Room, len: usize) -> usize {
    let text = &{ *room }[..len];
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

#[cfg(all(test, feature = "zmij"))]
mod tests {
    use super::{Float, NUMBER_ROOM, float, lay_out, shortest_by_ryu};

    fn check<F: Float>(value: F) {
        let wide: f64 = value.into();
        if wide.is_finite() && wide != 0.0 {
            let (mut zmij, mut ryu) = ([0; NUMBER_ROOM], [0; NUMBER_ROOM]);
            let zmij_len = float(&mut zmij, value);
            let ryu_len = shortest_by_ryu(&mut ryu, value);
            let ryu_len = lay_out(&mut ryu, ryu_len, wide.abs());
            let ryu = &ryu[..ryu_len];
            assert_eq!(
                &zmij[..zmij_len],
                ryu.strip_suffix(b".0").unwrap_or(ryu),
                "{wide:e}"
            );
        }
    }

    #[test]
    fn zmij_and_ryu_print_the_same() {
        let mut bits = 1_u64;
        for _ in 0..100_000 {
            bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            check(f64::from_bits(bits));
            check(f32::from_bits((bits >> 32) as u32));
            let everyday = (bits >> 44) as f64 * 10_f64.powi((bits >> 8 & 31) as i32 - 14);
            check(everyday);
            let short = (bits >> (bits & 63)) as f64 / 1e3;
            check(short);
            check(short as f32);
            check(everyday as f32);
        }
    }
}
