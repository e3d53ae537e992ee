//! Reads and writes durations.

use alloc::format;
use core::marker::PhantomData;

use json_time::decimal::Unit;
use json_time::{Buffer, Duration, Error as Cause, iso_duration, units};

use super::markers::DurationFormat;
use super::steps::{read_decimal, unreadable, write_decimal};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::FORMAT_DURATION_AS_NANO;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{MarshalAs, Own, UnmarshalAs};
use crate::typed::spelling::LOOSE_HINT;

#[derive(Clone, Copy)]
pub enum DurationStyle {
    Decimal(Unit),
    Units,
    Iso8601,
}

pub(super) trait DurationValue: Copy + Default {
    /// The type, as errors name it.
    const NAME: &'static str;

    fn to_duration(self) -> Duration;

    fn from_duration(value: Duration) -> Result<Self, Cause>;
}

/// The adapter for the duration format `F`.
pub(super) struct Styled<F>(PhantomData<F>);

impl<F: DurationFormat, T: DurationValue> MarshalAs<T> for Styled<F> {
    writes_as!(|value: &T, enc, pos| Ok(write(enc, pos, value.to_duration(), F::STYLE)));
}

impl<'de, F: DurationFormat, T: DurationValue> UnmarshalAs<'de, T> for Styled<F> {
    reads_as!('de, T, |dec, pos, out| out.take(read(dec, pos, F::STYLE)));
}

#[inline]
fn write(enc: &mut Encoder<'_>, pos: usize, value: Duration, style: DurationStyle) -> usize {
    let print = match style {
        DurationStyle::Decimal(unit) => return write_decimal(enc, pos, value, unit),
        DurationStyle::Units => units::write,
        DurationStyle::Iso8601 => iso_duration::write,
    };
    let mut text = Buffer::new();
    print(value, &mut text);
    enc.string(pos, text.as_str())
}

#[inline]
fn read<T: DurationValue>(
    dec: &mut Decoder<'_>,
    pos: usize,
    style: DurationStyle,
) -> Result<(T, usize)> {
    const ISO: &str = "an ISO 8601 duration";
    type Parse = fn(&[u8]) -> Result<Duration, Cause>;
    let (parse, expected): (Parse, _) = match style {
        DurationStyle::Decimal(unit) => {
            let zero = Some(T::default());
            return read_decimal(dec, pos, unit, T::NAME, zero, T::from_duration);
        }
        DurationStyle::Units => (units::parse, "a duration such as \"1h30m\""),
        DurationStyle::Iso8601 if dec.reads_loosely() => (iso_duration::parse_with_days, ISO),
        DurationStyle::Iso8601 => (iso_duration::parse, ISO),
    };
    if dec.byte(pos) != b'"' {
        return Err(dec.wrong_kind(pos, format_args!("{expected}, in a string")));
    }
    let start = dec.offset_of(pos);
    let (text, span) = dec.string(pos)?;
    match parse(text.as_bytes()).and_then(T::from_duration) {
        Ok(value) => Ok((value, span.end)),
        Err(cause) => {
            let has_days = cause == Cause::CalendarUnit
                && iso_duration::parse_with_days(text.as_bytes()).is_ok();
            let hint = if has_days { LOOSE_HINT } else { "" };
            Err(dec.reject(unreadable(cause, T::NAME, &expected, hint), start, span.end))
        }
    }
}

pub(super) fn write_unformatted<T: DurationValue>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
) -> Result<usize> {
    if !enc.options().has(FORMAT_DURATION_AS_NANO) {
        return Err(enc.reject(needs_format(T::NAME), pos));
    }
    let value = value.to_duration();
    Ok(write_decimal(enc, pos, value, Unit::Nanosecond))
}

/// Also reads the `null` of a duration that has a format.
pub(super) fn read_unformatted<T: DurationValue>(
    dec: &mut Decoder<'_>,
    pos: usize,
) -> Result<(T, usize)> {
    if dec.byte(pos) == b'n' {
        Ok((T::default(), dec.null_as_zero(pos, &"a duration")?))
    } else if dec.options.has(FORMAT_DURATION_AS_NANO) {
        // To Go's v1 a duration is an integer, so unlike `format = "nano"` it takes no fraction.
        let start = dec.offset_of(pos);
        let (nanoseconds, end) = crate::typed::target::read::<i128, Own>(dec, pos)?;
        let value = Duration::from_nanos(nanoseconds < 0, nanoseconds.unsigned_abs());
        let reject = |cause| dec.reject(unreadable(cause, T::NAME, &"nanoseconds", ""), start, end);
        Ok((value.and_then(T::from_duration).map_err(reject)?, end))
    } else {
        Err(dec.refuse(needs_format(T::NAME), pos))
    }
}

#[cold]
fn needs_format(type_name: &str) -> Error {
    let message = format!("`{type_name}` has no default form");
    Error::new(ErrorKind::Unsupported, message).with_hint(
        "give the field a `format` (`units`, `iso8601`, `sec`, `milli`, `micro` or `nano`), or \
         turn on `format_duration_as_nano`",
    )
}
