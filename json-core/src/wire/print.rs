//! Prints numbers.

use super::float::Float;

/// Room for any number of up to 64 bits, and for the whole words that printing it stores.
pub(crate) const NUMBER_ROOM: usize = 32;
pub(crate) type Room = [u8; NUMBER_ROOM];

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const EIGHT_DIGITS: u64 = 100_000_000;

/// Spreads a value below 10^8 over eight bytes, the most significant digit in the lowest.
#[inline(always)]
fn spread_eight(value: u64) -> u64 {
    let quads = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((quads * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = hundreds | (quads - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - tens * 10) << 8
}

#[inline(always)]
fn store(room: &mut Room, at: usize, word: u64) {
    room[at..at + 8].copy_from_slice(&word.to_le_bytes());
}

/// Prints a value below 10^8 without its leading zeros.
#[inline(always)]
fn leading_group(room: &mut Room, at: usize, value: u64) -> usize {
    let digits = spread_eight(value);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    store(room, at, (digits | ZEROS) >> (8 * zeros));
    at + 8 - zeros
}

#[inline(always)]
fn full_group(room: &mut Room, at: usize, value: u64) -> usize {
    store(room, at, spread_eight(value) | ZEROS);
    at + 8
}

/// Prints an integer and returns its length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn integer(room: &mut Room, negative: bool, magnitude: u64) -> usize {
    room[0] = b'-';
    let at = usize::from(negative);
    if magnitude < 10 {
        room[at] = b'0' + magnitude as u8;
        return at + 1;
    }
    if magnitude < EIGHT_DIGITS {
        return leading_group(room, at, magnitude);
    }
    let (high, low) = (magnitude / EIGHT_DIGITS, magnitude % EIGHT_DIGITS);
    let at = if high < 100 {
        let (tens, ones) = (high as u8 / 10, high as u8 % 10);
        room[at] = b'0' + tens;
        let at = at + usize::from(tens != 0);
        room[at] = b'0' + ones;
        at + 1
    } else if high < EIGHT_DIGITS {
        leading_group(room, at, high)
    } else {
        let at = leading_group(room, at, high / EIGHT_DIGITS);
        full_group(room, at, high % EIGHT_DIGITS)
    };
    full_group(room, at, low)
}

/// Prints the shortest digits that read back as the finite `value`, laid out as ECMAScript does
/// except that negative zero keeps its sign, and returns their length.
#[inline]
pub(crate) fn float<F: Float>(room: &mut Room, value: F) -> usize {
    #[cfg(feature = "zmij")]
    let mut buffer = zmij::Buffer::new();
    #[cfg(feature = "zmij")]
    let text = value.print_with_zmij(&mut buffer);
    #[cfg(not(feature = "zmij"))]
    let mut buffer = ryu::Buffer::new();
    #[cfg(not(feature = "zmij"))]
    let text = buffer.format_finite(value);
    lay_out(room, text.as_bytes(), value.into().abs())
}

#[inline(always)]
fn lay_out(room: &mut Room, text: &[u8], magnitude: f64) -> usize {
    // In this range both printers write plain decimals for both widths.
    if (1e-4..1e12).contains(&magnitude) || magnitude == 0.0 {
        room[..text.len()].copy_from_slice(text);
        return text.strip_suffix(b".0").unwrap_or(text).len();
    }
    lay_out_extreme(room, text)
}

/// Lays out a nonzero `[-]digits[.digits][e[±]digits]` anew.
#[inline(never)]
fn lay_out_extreme(room: &mut Room, text: &[u8]) -> usize {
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
    use super::{Float, NUMBER_ROOM, float, lay_out};

    fn check<F: Float>(value: F) {
        let wide: f64 = value.into();
        if wide.is_finite() {
            let (mut zmij, mut ryu) = ([0; NUMBER_ROOM], [0; NUMBER_ROOM]);
            let zmij_len = float(&mut zmij, value);
            let mut buffer = ryu::Buffer::new();
            let ryu_len = lay_out(&mut ryu, buffer.format(value).as_bytes(), wide.abs());
            assert_eq!(zmij[..zmij_len], ryu[..ryu_len], "{wide:e}");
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
            check(everyday as f32);
        }
    }
}
