//! Reads and writes instants, dates and times of day.

use alloc::format;
use core::fmt::{self, Display};
use core::marker::PhantomData;

use json_time::decimal::Unit;
use json_time::rfc3339::{self, Precision, Syntax};
use json_time::{Buffer, DateTime, Error as Cause, Layout, civil};

use super::markers::TimeFormat;
use super::steps::{counted, read_decimal, unreadable, write_decimal};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::PARSE_TIME_WITH_LOOSE_RFC3339;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{MarshalAs, UnmarshalAs};
use crate::typed::spelling::LOOSE_HINT;

#[derive(Clone, Copy)]
pub enum TimeStyle {
    Rfc3339(Precision),
    Unix(Unit),
    Layout(&'static Layout<'static>),
    IsoDate,
    IsoTime,
    IsoDateTime,
}

/// A civil type stands for its wall clock in UTC, with the parts that it lacks at zero.
pub(crate) trait ToDateTime: Sized {
    /// The type, as errors name it.
    const NAME: &'static str;
    /// The form that the type takes with no `format`.
    const STYLE: TimeStyle = TimeStyle::Rfc3339(Precision::Nanoseconds);

    fn to_date_time(&self) -> Result<DateTime, Cause>;

    /// Writes the value as it is with no `format`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_own(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        write(enc, pos, self, Self::STYLE)
    }
}

/// Refuses a leap second that cannot be one, for the type that it goes to or comes from.
#[inline]
pub(super) fn checked<T: ToDateTime>(value: DateTime) -> Result<DateTime, Cause> {
    value.check_leap_second(matches!(T::STYLE, TimeStyle::Rfc3339(_)))
}

pub(super) trait FromDateTime: ToDateTime {
    fn from_date_time(value: DateTime) -> Result<Self, Cause>;

    /// For a type that can keep a time zone: reads a timestamp that has annotations, with `parse`
    /// for what stands before them. `None` leaves it to be read as any other.
    #[inline]
    fn from_annotated(_text: &[u8], _parse: Parse<'_>) -> Option<Result<Self>> {
        None
    }
}

pub(super) type Parse<'a> = &'a dyn Fn(&[u8]) -> Result<DateTime, Cause>;

/// The adapter for the time format `F`.
pub(super) struct Styled<F>(PhantomData<F>);

impl<F: TimeFormat, T: ToDateTime> MarshalAs<T> for Styled<F> {
    writes_as!(|value: &T, enc, pos| write(enc, pos, value, F::STYLE));
}

impl<'de, F: TimeFormat, T: FromDateTime> UnmarshalAs<'de, T> for Styled<F> {
    reads_as!('de, T, |dec, pos, out| out.take(read(dec, pos, F::STYLE)));
}

/// `style` is a constant wherever this is inlined, so one arm is left.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write<T: ToDateTime>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
    style: TimeStyle,
) -> Result<usize> {
    let written = match value.to_date_time().and_then(checked::<T>) {
        Ok(parts) => print(enc, pos, &parts, style),
        Err(cause) => Err(cause),
    };
    written.map_err(|cause| enc.reject(unwritable(cause, T::NAME), pos))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn print(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &DateTime,
    style: TimeStyle,
) -> Result<usize, Cause> {
    let mut text = Buffer::new();
    match style {
        // No option escapes any character of a timestamp, so it goes straight into the output.
        TimeStyle::Rfc3339(precision) => {
            let room = enc.room::<{ rfc3339::MAX_LEN + 2 }>(pos);
            let [opening, inside @ .., _] = room;
            *opening = b'"';
            let len = rfc3339::write(value, precision, inside)?;
            room[len + 1] = b'"';
            return Ok(pos + len + 2);
        }
        TimeStyle::Unix(unit) => return Ok(write_decimal(enc, pos, value.since_epoch(), unit)),
        TimeStyle::Layout(layout) => layout.write(value, &mut text)?,
        TimeStyle::IsoDate => civil::write_date(value.date(), &mut text)?,
        TimeStyle::IsoTime => civil::write_time(value.time(), &mut text),
        TimeStyle::IsoDateTime => civil::write_date_time(value, &mut text)?,
    }
    Ok(enc.string(pos, text.as_str()))
}

#[cold]
fn unwritable(cause: Cause, type_name: &str) -> Error {
    let hint = match cause {
        Cause::UnwritableOffset => "convert it to UTC, or use a layout with `Z07:00:00`",
        _ => "",
    };
    let message = format!("cannot write this `{type_name}`: {cause}");
    Error::new(ErrorKind::OutOfRange, message).with_hint(hint)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read<T: FromDateTime>(
    dec: &mut Decoder<'_>,
    pos: usize,
    style: TimeStyle,
) -> Result<(T, usize)> {
    // A timestamp in the common spelling has no escape, so reading it finds the end of the string.
    if let TimeStyle::Rfc3339(_) = style
        && let Some([b'"', rest @ ..]) = dec.bytes().get(pos..)
        && let Some((value, len)) = rfc3339::parse_prefix(rest)
        && rest.get(len) == Some(&b'"')
        && let Ok(value) = checked::<T>(value).and_then(T::from_date_time)
    {
        return Ok((value, pos + len + 2));
    }
    match style {
        TimeStyle::Unix(unit) => read_decimal(dec, pos, unit, T::NAME, None, |since_epoch| {
            T::from_date_time(DateTime::from_epoch(since_epoch)?)
        }),
        _ => read_string(dec, pos, style),
    }
}

#[inline(never)]
fn read_string<T: FromDateTime>(
    dec: &mut Decoder<'_>,
    pos: usize,
    style: TimeStyle,
) -> Result<(T, usize)> {
    match (dec.byte(pos), style) {
        (b'"', _) => {}
        (b'-' | b'0'..=b'9', TimeStyle::Rfc3339(_)) => {
            let hint = "`format = \"unix\"` would take a number";
            return Err(dec.wrong_kind_with_hint(pos, style, hint));
        }
        // `null` comes here under any format, so the default form would mislead.
        (b'n', _) => return Err(dec.wrong_kind(pos, format_args!("a `{}`", T::NAME))),
        _ => return Err(dec.wrong_kind(pos, style)),
    }
    let (start, is_loose) = (dec.offset_of(pos), dec.reads_loosely());
    let syntax = match dec.options.has(PARSE_TIME_WITH_LOOSE_RFC3339) {
        true => Syntax::Loose,
        false => Syntax::Strict,
    };
    let parse = |text: &[u8]| match style {
        TimeStyle::Layout(layout) => layout.parse(text),
        TimeStyle::IsoDate => civil::parse_date(text).map(DateTime::from),
        TimeStyle::IsoTime => civil::parse_time(text).map(DateTime::from),
        TimeStyle::IsoDateTime => civil::parse_date_time(text),
        _ if is_loose => rfc3339::parse_related(text, syntax),
        _ => rfc3339::parse(text, syntax),
    };
    let (text, span) = dec.string(pos)?;
    let text = text.as_bytes();
    let annotated = matches!(style, TimeStyle::Rfc3339(_)).then(|| T::from_annotated(text, &parse));
    let value = annotated.flatten().unwrap_or_else(|| {
        let error = |cause, hint| unreadable(cause, T::NAME, &style, hint);
        let parts = parse(text).map_err(|cause| error(cause, hint(text, style, cause)))?;
        (checked::<T>(parts).and_then(T::from_date_time)).map_err(|cause| error(cause, ""))
    });
    let value = value.map_err(|error| dec.reject(error, start, span.end))?;
    Ok((value, span.end))
}

/// What would have let `text` through.
#[cold]
#[inline]
fn hint(text: &[u8], style: TimeStyle, cause: Cause) -> &'static str {
    match (style, cause) {
        (TimeStyle::Rfc3339(_), _) if rfc3339::parse(text, Syntax::Loose).is_ok() => {
            "`parse_time_with_loose_rfc3339` would allow it"
        }
        (TimeStyle::Rfc3339(_), _) if rfc3339::parse_related(text, Syntax::Strict).is_ok() => {
            LOOSE_HINT
        }
        (TimeStyle::Rfc3339(_), Cause::MissingTime) => {
            "a date type, or `format = \"DateOnly\"`, would take it"
        }
        (TimeStyle::Rfc3339(_), Cause::MissingOffset) => {
            "a civil type would take it, and `format = \"2006-01-02T15:04:05\"` would read it as UTC"
        }
        (TimeStyle::Layout(_), _) => "",
        (_, Cause::Expected { .. }) => "the `format` attribute selects another layout",
        _ => "",
    }
}

impl Display for TimeStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rfc3339(_) => "an RFC 3339 timestamp",
            Self::Unix(unit) => counted(*unit),
            Self::Layout(layout) => {
                return write!(f, "a time in the layout `{}`", layout.pattern());
            }
            Self::IsoDate => "an ISO 8601 date",
            Self::IsoTime => "an ISO 8601 time of day",
            Self::IsoDateTime => "an ISO 8601 date and time",
        })
    }
}
