//! The steps that times and durations share: a value as a string, or as an exact decimal.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;

use json_time::decimal::{self, Unit};
use json_time::{Buffer, Duration, Error as Cause, Field};

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::STRINGIFY_WITH_LEGACY_SEMANTICS;
use crate::text::{Decoder, Encoder};
use crate::typed::spelling::LOOSE_HINT;

/// Whether the text is sound, and only the value is more than the type or the format can hold.
fn is_out_of_range(cause: Cause) -> bool {
    matches!(
        cause,
        Cause::Overflow | Cause::Negative | Cause::OutOfRange(Field::Year)
    )
}

/// The error for a text that is not a `type_name` in the form `expected`.
#[cold]
pub(super) fn unreadable(
    cause: Cause,
    type_name: &str,
    expected: &dyn Display,
    hint: &'static str,
) -> Error {
    if is_out_of_range(cause) {
        Error::new(
            ErrorKind::OutOfRange,
            format!("cannot read a `{type_name}`: {cause}"),
        )
    } else {
        Error::new(ErrorKind::InvalidValue, format!("not {expected}: {cause}")).with_hint(hint)
    }
}

#[inline]
pub(super) fn write_decimal(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: Duration,
    unit: Unit,
) -> usize {
    let mut text = Buffer::new();
    decimal::write(value, unit, &mut text);
    enc.number_text(pos, text.as_str())
}

/// Reads the number at `pos`, in quotes if the options say so, and has `convert` make a `T` of it.
/// Go's v1 took a quoted `"null"` for the `zero`.
#[inline]
pub(super) fn read_decimal<T>(
    dec: &mut Decoder<'_>,
    pos: usize,
    unit: Unit,
    type_name: &str,
    zero: Option<T>,
    convert: impl FnOnce(Duration) -> Result<T, Cause>,
) -> Result<(T, usize)> {
    let start = dec.offset_of(pos);
    let (count, end) = scan_decimal(dec, pos, unit)?;
    match (count.and_then(convert), zero) {
        (Ok(value), _) => Ok((value, end)),
        (Err(_), Some(zero))
            if dec.context.quoted_null == start
                && dec.options.has(STRINGIFY_WITH_LEGACY_SEMANTICS) =>
        {
            Ok((zero, end))
        }
        (Err(cause), _) => {
            let hint = if cause == Cause::Exponent {
                LOOSE_HINT
            } else {
                ""
            };
            Err(dec.reject(
                unreadable(cause, type_name, &counted(unit), hint),
                start,
                end,
            ))
        }
    }
}

fn scan_decimal(
    dec: &mut Decoder<'_>,
    pos: usize,
    unit: Unit,
) -> Result<(Result<Duration, Cause>, usize)> {
    let (is_quoted, is_loose) = (dec.expects_quoted_number(pos), dec.reads_loosely());
    let parse = |text: &[u8]| match decimal::parse(text, unit) {
        Err(Cause::Exponent) if is_loose => decimal::parse_with_exponent(text, unit),
        count => count,
    };
    match dec.byte(pos) {
        b'-' | b'0'..=b'9' if !is_quoted => {
            let (start, number) = dec.number(pos)?;
            Ok((parse(&dec.bytes()[start..number.end]), number.end))
        }
        b'"' if is_quoted => {
            let is_legacy = dec.options.has(STRINGIFY_WITH_LEGACY_SEMANTICS);
            let (text, span) = dec.string(pos)?;
            let count = match parse(text.as_bytes()) {
                Err(_) if is_legacy => parse(&without_leading_zeros(text.as_bytes())),
                count => count,
            };
            if is_legacy && text == "null" {
                dec.context.quoted_null = dec.offset_of(span.quote);
            }
            Ok((count, span.end))
        }
        byte => {
            let (quoting, hint) = match (is_quoted, byte) {
                (true, b'-' | b'0'..=b'9') => (" in quotes", LOOSE_HINT),
                (true, _) => (" in quotes", ""),
                (false, b'"') => (
                    "",
                    "`string`, `loose` or the option `allow_loose_values` would take one in quotes",
                ),
                (false, _) => ("", ""),
            };
            Err(dec.wrong_kind_with_hint(pos, format_args!("{}{quoting}", counted(unit)), hint))
        }
    }
}

fn without_leading_zeros(text: &[u8]) -> Vec<u8> {
    let (sign, mut digits) = text.split_at(text.starts_with(b"-").into());
    while let [b'0', b'0'..=b'9', ..] = digits {
        digits = &digits[1..];
    }
    [sign, digits].concat()
}

pub(crate) fn counted(unit: Unit) -> &'static str {
    match unit {
        Unit::Second => "a number of seconds",
        Unit::Millisecond => "a number of milliseconds",
        Unit::Microsecond => "a number of microseconds",
        Unit::Nanosecond => "a number of nanoseconds",
    }
}
