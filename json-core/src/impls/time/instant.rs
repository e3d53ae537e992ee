//! Reads and writes instants, dates and times of day.

use alloc::format;
use alloc::string::String;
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
pub(crate) trait ToDateTime {
    /// The type, as errors name it.
    const NAME: &'static str;
    /// The form that the type takes with no `format`.
    const STYLE: TimeStyle = TimeStyle::Rfc3339(Precision::Nanoseconds);

    fn to_date_time(&self) -> Result<DateTime, Cause>;

    /// The form of RFC 9557, if the value has a zone that would be lost without it.
    #[inline]
    fn with_named_zone(&self) -> Option<String> {
        None
    }
}

/// Refuses a leap second that cannot be one, for the type that it goes to or comes from.
#[inline]
pub(super) fn checked<T: ToDateTime>(value: DateTime) -> Result<DateTime, Cause> {
    value.check_leap_second(matches!(T::STYLE, TimeStyle::Rfc3339(_)))
}

/// Reads a timestamp that has annotations. `None` leaves it to be read as any other.
pub(super) type ReadAnnotated<T> = fn(&[u8], Spellings) -> Option<Result<T>>;

pub(super) trait FromDateTime: ToDateTime + Sized {
    /// For a type that can keep a time zone.
    const READ_ANNOTATED: Option<ReadAnnotated<Self>> = None;

    fn from_date_time(value: DateTime) -> Result<Self, Cause>;
}

/// The spellings of an RFC 3339 timestamp that the options allow.
#[derive(Clone, Copy)]
pub(super) struct Spellings {
    syntax: Syntax,
    is_loose: bool,
}

impl Spellings {
    fn of(dec: &Decoder<'_>) -> Self {
        Self {
            syntax: match dec.options.has(PARSE_TIME_WITH_LOOSE_RFC3339) {
                true => Syntax::Loose,
                false => Syntax::Strict,
            },
            is_loose: dec.reads_loosely(),
        }
    }

    pub(super) fn parse(self, text: &[u8]) -> Result<DateTime, Cause> {
        match self.is_loose {
            true => rfc3339::parse_related(text, self.syntax),
            false => rfc3339::parse(text, self.syntax),
        }
    }
}

/// The adapter for the time format `F`.
pub(super) struct Styled<F>(PhantomData<F>);

impl<F: TimeFormat, T: ToDateTime> MarshalAs<T> for Styled<F> {
    writes_as!(|value: &T, enc, pos| write(enc, pos, value, F::STYLE));
}

impl<'de, F: TimeFormat, T: FromDateTime> UnmarshalAs<'de, T> for Styled<F> {
    reads_as!('de, T, |dec, pos, out| out.take(read(dec, pos, F::STYLE)));
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_own<T: ToDateTime>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
) -> Result<usize> {
    match value.with_named_zone() {
        Some(text) => Ok(enc.string(pos, &text)),
        None => write(enc, pos, value, T::STYLE),
    }
}

/// `style` is a constant wherever this is inlined, so one arm is left.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write<T: ToDateTime>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
    style: TimeStyle,
) -> Result<usize> {
    let (mut text, parts) = (Buffer::new(), value.to_date_time().and_then(checked::<T>));
    let written = match (parts, style) {
        (Err(cause), _) => Err(cause),
        (Ok(parts), TimeStyle::Rfc3339(precision)) => write_rfc3339(enc, pos, &parts, precision),
        (Ok(parts), TimeStyle::Unix(unit)) => {
            Ok(write_decimal(enc, pos, parts.since_epoch(), unit))
        }
        (Ok(parts), _) => print(&parts, style, &mut text).map(|()| enc.string(pos, text.as_str())),
    };
    written.map_err(|cause| enc.reject(unwritable(cause, T::NAME), pos))
}

/// Writes straight into the output: no option escapes any character of a timestamp.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_rfc3339(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &DateTime,
    precision: Precision,
) -> Result<usize, Cause> {
    let room = enc.room::<{ rfc3339::MAX_LEN + 2 }>(pos);
    let [opening, text @ .., _] = room;
    *opening = b'"';
    let len = rfc3339::write(value, precision, text)?;
    room[len + 1] = b'"';
    Ok(pos + len + 2)
}

#[inline]
fn print(value: &DateTime, style: TimeStyle, text: &mut Buffer) -> Result<(), Cause> {
    match style {
        TimeStyle::Layout(layout) => return layout.write(value, text),
        TimeStyle::IsoDate => civil::write_date(value.date(), text)?,
        TimeStyle::IsoTime => civil::write_time(value.time(), text),
        _ => civil::write_date_time(value, text)?,
    }
    Ok(())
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
        _ => read_any(dec, pos, style),
    }
}

#[inline(never)]
fn read_any<T: FromDateTime>(
    dec: &mut Decoder<'_>,
    mut pos: usize,
    style: TimeStyle,
) -> Result<(T, usize)> {
    let start = dec.offset_of(pos);
    if let (Some(read), TimeStyle::Rfc3339(_), b'"') = (T::READ_ANNOTATED, style, dec.byte(pos)) {
        let spellings = Spellings::of(dec);
        let (text, span) = dec.string(pos)?;
        match read(text.as_bytes(), spellings) {
            Some(Ok(value)) => return Ok((value, span.end)),
            Some(Err(error)) => return Err(dec.reject(error, start, span.end)),
            None => pos = span.quote,
        }
    }
    let (value, end) = read_string(dec, pos, style, T::NAME)?;
    match checked::<T>(value).and_then(T::from_date_time) {
        Ok(value) => Ok((value, end)),
        Err(cause) => Err(dec.reject(unreadable(cause, T::NAME, &style, ""), start, end)),
    }
}

#[inline]
fn read_string(
    dec: &mut Decoder<'_>,
    pos: usize,
    style: TimeStyle,
    type_name: &str,
) -> Result<(DateTime, usize)> {
    match (dec.byte(pos), style) {
        (b'"', _) => {}
        (b'-' | b'0'..=b'9', TimeStyle::Rfc3339(_)) => {
            let hint = "`format = \"unix\"` would take a number";
            return Err(dec.wrong_kind_with_hint(pos, style, hint));
        }
        // `null` comes here under any format, so the default form would mislead.
        (b'n', _) => return Err(dec.wrong_kind(pos, format_args!("a `{type_name}`"))),
        _ => return Err(dec.wrong_kind(pos, style)),
    }
    let start = dec.offset_of(pos);
    let spellings = Spellings::of(dec);
    let (text, span) = dec.string(pos)?;
    let text = text.as_bytes();
    let parsed = match style {
        TimeStyle::Layout(layout) => layout.parse(text),
        TimeStyle::IsoDate => civil::parse_date(text).map(DateTime::from),
        TimeStyle::IsoTime => civil::parse_time(text).map(DateTime::from),
        TimeStyle::IsoDateTime => civil::parse_date_time(text),
        _ => spellings.parse(text),
    };
    match parsed {
        Ok(value) => Ok((value, span.end)),
        Err(cause) => {
            let error = unreadable(cause, type_name, &style, hint(text, style, cause));
            Err(dec.reject(error, start, span.end))
        }
    }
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
