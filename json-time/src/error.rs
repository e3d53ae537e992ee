//! Why a text could not be read, or a value written.

use core::fmt;

/// The cause of a failure. Its message never repeats the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text departs from the format.
    Expected {
        /// What the format calls for.
        what: &'static str,
        /// Where in the text, in bytes.
        at: usize,
    },
    /// A field has a value that the calendar or the clock does not have.
    OutOfRange(Field),
    /// A field contradicts the others, as a weekday can its date.
    Inconsistent(Field),
    /// A timestamp ends before its offset.
    MissingOffset,
    /// A date stands where a date and a time belong.
    MissingTime,
    /// A time of day follows a date that should stand alone.
    UnexpectedTime,
    /// An offset follows a civil time, which has no place to keep it.
    UnexpectedOffset,
    /// A zone abbreviation has no agreed offset.
    UnknownZone,
    /// A second of 60 is not the last of a month in UTC.
    MisplacedLeapSecond,
    /// A time zone is marked as critical, and is not just the timestamp's own offset.
    CriticalZone,
    /// A number in a duration has no unit.
    MissingUnit,
    /// A duration has a unit other than `ns`, `us`, `µs`, `ms`, `s`, `m` and `h`.
    UnknownUnit,
    /// A duration counts days, weeks, months or years, whose lengths vary.
    CalendarUnit,
    /// The value is too large for the type that is to hold it.
    Overflow,
    /// The value is negative and the type that is to hold it is unsigned.
    Negative,
    /// The format has no way to write the year.
    UnwritableYear,
    /// The format has no way to write an offset that is not a whole number of minutes.
    UnwritableOffset,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Expected { what, at } => {
                return write!(f, "expected {what} at byte {at} of the text");
            }
            Self::OutOfRange(field) => return write!(f, "{field} out of range"),
            Self::Inconsistent(field) => {
                return write!(f, "the {field} contradicts the rest of the text");
            }
            Self::MissingOffset => "missing offset, such as `Z` or `+01:00`",
            Self::MissingTime => "found a date with no time of day",
            Self::UnexpectedTime => "found a time of day after the date",
            Self::UnexpectedOffset => "found an offset, which a civil time cannot keep",
            Self::UnknownZone => {
                "unknown zone abbreviation; only UTC, GMT and those of RFC 822 have an agreed offset"
            }
            Self::MisplacedLeapSecond => "a second of 60 can only end a month in UTC",
            Self::CriticalZone => "the zone marked with `!` is not the offset, and cannot be kept",
            Self::MissingUnit => "missing unit after a number",
            Self::UnknownUnit => "unknown unit; expected ns, us, µs, ms, s, m or h",
            Self::CalendarUnit => "days, weeks, months and years have no fixed length",
            Self::Overflow => "value out of range",
            Self::Negative => "negative value for an unsigned duration",
            Self::UnwritableYear => "year out of range for a format with four-digit years",
            Self::UnwritableOffset => "the offset is not a whole number of minutes",
        })
    }
}

impl core::error::Error for Error {}

/// A quantity that a date or a time can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// The whole year.
    Year,
    /// The year without its last two digits.
    Century,
    /// The last two digits of the year.
    YearOfCentury,
    /// The year that the ISO 8601 week belongs to.
    IsoYear,
    /// The last two digits of the ISO 8601 week's year.
    IsoYearOfCentury,
    /// The quarter of the year, from 1.
    Quarter,
    /// The month, from 1.
    Month,
    /// The ISO 8601 week, from 1.
    IsoWeek,
    /// The week of the year, where the first Sunday starts week 1.
    SundayWeek,
    /// The week of the year, where the first Monday starts week 1.
    MondayWeek,
    /// The day of the year, from 1.
    DayOfYear,
    /// The day of the month, from 1.
    Day,
    /// The day of the week, from Sunday as 0.
    Weekday,
    /// The day of the week, from Monday as 1.
    IsoWeekday,
    /// The hour, 0 to 23.
    Hour,
    /// The hour, 1 to 12.
    Hour12,
    /// The half of the day: 0 for AM, 1 for PM.
    Meridiem,
    /// The minute.
    Minute,
    /// The second, which is 60 in a leap second.
    Second,
    /// The fraction of the second.
    Nanosecond,
    /// The offset from UTC.
    Offset,
    /// The seconds since 1970-01-01T00:00:00Z.
    UnixSecond,
}

impl Field {
    pub(crate) const COUNT: usize = Self::UnixSecond as usize + 1;
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Year | Self::YearOfCentury => "year",
            Self::Century => "century",
            Self::IsoYear | Self::IsoYearOfCentury => "week-based year",
            Self::Quarter => "quarter",
            Self::Month => "month",
            Self::IsoWeek | Self::SundayWeek | Self::MondayWeek => "week",
            Self::DayOfYear => "day of the year",
            Self::Day => "day",
            Self::Weekday | Self::IsoWeekday => "weekday",
            Self::Hour | Self::Hour12 => "hour",
            Self::Meridiem => "AM or PM",
            Self::Minute => "minute",
            Self::Second => "second",
            Self::Nanosecond => "fraction of a second",
            Self::Offset => "offset",
            Self::UnixSecond => "Unix time",
        })
    }
}
