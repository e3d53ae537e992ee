//! The types of the `time` crate.

use json_time::{Date, DateTime, Duration, Error as Cause, Time};
use time::{
    Month, OffsetDateTime, PlainDateTime, SignedDuration, Timestamp, UtcDateTime, UtcOffset,
};

time_types! {
    Instant OffsetDateTime, "time::OffsetDateTime":
        |value| DateTime::new(date_of(value.date())?, time_of(value.time())?, value.offset().whole_seconds()),
        |parts| {
            let offset = UtcOffset::from_whole_seconds(parts.offset()).or(Err(Cause::Overflow))?;
            Ok(PlainDateTime::from_date_time(parts)?.assume_offset(offset))
        };
    Instant UtcDateTime, "time::UtcDateTime":
        |value| Ok(DateTime::utc(date_of(value.date())?, time_of(value.time())?)),
        |parts| OffsetDateTime::from_date_time(parts)?.checked_to_utc().ok_or(Cause::Overflow);
    Instant Timestamp, "time::Timestamp":
        |value| DateTime::from_unix(value.as_seconds(), value.nanosecond(), 0),
        |parts| Self::new(parts.unix_second(), parts.time().nanosecond()).or(Err(Cause::Overflow));
    DateTime PlainDateTime, "time::PlainDateTime":
        |value| Ok(DateTime::utc(date_of(value.date())?, time_of(value.time())?)),
        |parts| Ok(Self::new(time::Date::from_date_time(parts)?, time::Time::from_date_time(parts)?));
    Date time::Date, "time::Date":
        |value| date_of(*value).map(DateTime::from),
        |parts| Month::try_from(parts.date().month())
            .and_then(|month| Self::from_calendar_date(parts.date().year(), month, parts.date().day()))
            .or(Err(Cause::Overflow));
    Time time::Time, "time::Time":
        |value| time_of(*value).map(DateTime::from),
        |parts| {
            let time = parts.time();
            Self::from_hms_nano(time.hour(), time.minute(), time.second(), time.nanosecond())
                .or(Err(Cause::Overflow))
        };
}

duration_impls!(SignedDuration, "time::SignedDuration":
    |value| Duration::new(value.is_negative(), value.unsigned_abs()),
    |signed| signed.to_signed().map(|(seconds, nanoseconds)| Self::new(seconds, nanoseconds)));

#[inline]
fn date_of(date: time::Date) -> Result<Date, Cause> {
    let (year, month, day) = date.to_calendar_date();
    Date::new(year, month.into(), day)
}

#[inline]
fn time_of(time: time::Time) -> Result<Time, Cause> {
    let (hour, minute, second, nanosecond) = time.as_hms_nano();
    Time::new(hour, minute, second, nanosecond)
}
