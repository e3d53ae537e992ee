//! `Decimal`, as a number that is read from its digits and never rounded.

use alloc::string::ToString;

use rust_decimal::Decimal;

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::FLOATS_MAY_BE_ROUNDED;
use crate::typed::adapter::{QuotableIn, QuotableOut};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::wire::number;

const LARGEST_SCALE: i64 = 28;
const LARGEST_MANTISSA: i128 = (1 << 96) - 1;

impl JsonMarshal for Decimal {
    writes!(|value, enc, pos| serde_form_or!(
        write(value, enc, pos),
        Ok(enc.number_text(pos, &value.to_string()))
    ));
    zero_when!(|value| value.is_zero());
    crate::registrable!();
}

impl<'de> JsonUnmarshal<'de> for Decimal {
    reads!('de, |dec, pos| serde_form_or!(read(dec, pos), {
        let may_be_rounded = dec.options.has(FLOATS_MAY_BE_ROUNDED) && dec.byte(pos) != b'"';
        let (value, end) = dec.typed_number(pos, "Decimal", |text, scanned| {
            convert(text, scanned, may_be_rounded)
        })?;
        Ok((value.unwrap_or_default(), end))
    }));
    default_is_zero!();
    crate::registrable!();
}

impl QuotableOut for Decimal {}
impl QuotableIn for Decimal {}

ranged!(Decimal, Decimal, |number, bound| number.partial_cmp(bound));
ranged!(Decimal, i64, |number, bound| number
    .partial_cmp(&Decimal::from(*bound)));

fn convert(text: &str, scanned: &number::Decimal, may_be_rounded: bool) -> Result<Decimal> {
    let message = match exactly(text, scanned) {
        Some(value) if may_be_rounded && !scanned.is_integer && fills_a_float(value) => {
            "the number has more than 15 digits, so it may have been rounded on its way"
        }
        Some(value) => return Ok(value),
        None => {
            "a Decimal cannot hold the number exactly: it has 96 bits of digits, at most 28 of \
             them after the point"
        }
    };
    Err(Error::new(ErrorKind::OutOfRange, message))
}

/// Any 15 digits survive a trip through an `f64`, which never gives more than 17.
fn fills_a_float(value: Decimal) -> bool {
    let digits = value.normalize().mantissa().unsigned_abs().to_string();
    digits.len() > 15 && digits.trim_end_matches('0').len() <= 17
}

/// rust_decimal's own parsers either round, or refuse exponents and zeros that lose nothing.
fn exactly(text: &str, scanned: &number::Decimal) -> Option<Decimal> {
    let tenfold = |mantissa: i128| Some(mantissa * 10).filter(|&next| next <= LARGEST_MANTISSA);
    let digits = text.bytes().take_while(|byte| !matches!(byte, b'e' | b'E'));
    // Zeros join the mantissa only once another digit follows them.
    let (mut mantissa, mut zeros) = (0, 0);
    for digit in digits.filter(u8::is_ascii_digit) {
        zeros += 1;
        if digit != b'0' {
            mantissa = (0..zeros).try_fold(mantissa, |mantissa, _| tenfold(mantissa))?;
            (mantissa, zeros) = (mantissa + i128::from(digit - b'0'), 0);
        }
    }
    let wanted = (-scanned.exponent).clamp(0, LARGEST_SCALE);
    let mut scale = if mantissa == 0 {
        wanted
    } else {
        -scanned.exponent - zeros
    };
    // Trailing zeros are kept as far as they fit.
    while let Some(next) = tenfold(mantissa).filter(|_| scale < wanted) {
        (mantissa, scale) = (next, scale + 1);
    }
    let sign = if scanned.negative { -1 } else { 1 };
    Decimal::try_from_i128_with_scale(sign * mantissa, scale.try_into().ok()?).ok()
}
