//! The types of `chrono`, which alone can hold a leap second.

use chrono::{
    Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeDelta, TimeZone,
    Timelike,
};
use json_time::{Date, DateTime, Duration, Error as Cause, Time};

use super::instant::{FromDateTime, ToDateTime};

/// chrono counts a leap second as a fraction of this much or more.
const LEAP: u32 = 1_000_000_000;

// The bound takes in `Utc`, `FixedOffset` and `Local`, without asking for chrono's `clock`.
// chrono's own serde impls read a fixed offset too, and convert it.
time_impls!([Tz: TimeZone + 'static] chrono::DateTime<Tz>, TimeFormat, from chrono::DateTime<FixedOffset>);

time_types! {
    DateTime NaiveDateTime, "chrono::NaiveDateTime":
        |value| Ok(DateTime::utc(date_of(value.date())?, time_of(value.time())?)),
        |parts| Ok(Self::new(NaiveDate::from_date_time(parts)?, NaiveTime::from_date_time(parts)?));
    Date NaiveDate, "chrono::NaiveDate":
        |value| date_of(*value).map(DateTime::from),
        |parts| {
            let date = parts.date();
            Self::from_ymd_opt(date.year(), date.month().into(), date.day().into()).ok_or(Cause::Overflow)
        };
    Time NaiveTime, "chrono::NaiveTime":
        |value| time_of(*value).map(DateTime::from),
        |parts| {
            let time = parts.time();
            let nanosecond = time.nanosecond() + u32::from(time.is_leap_second()) * LEAP;
            Self::from_num_seconds_from_midnight_opt(time.second_of_day(), nanosecond).ok_or(Cause::Overflow)
        };
}

duration_impls!(TimeDelta, "chrono::TimeDelta":
    |value| Duration::from_signed(value.num_seconds(), value.subsec_nanos()),
    |signed| {
        let (seconds, nanoseconds) = signed.to_floor()?;
        Self::new(seconds, nanoseconds).ok_or(Cause::Overflow)
    }
);

#[inline]
fn date_of(date: NaiveDate) -> Result<Date, Cause> {
    Date::new(date.year(), date.month() as u8, date.day() as u8)
}

#[inline]
fn time_of(time: NaiveTime) -> Result<Time, Cause> {
    let leap = u32::from(time.nanosecond() >= LEAP);
    let [hour, minute, second] = [time.hour(), time.minute(), time.second() + leap];
    let nanosecond = time.nanosecond() - leap * LEAP;
    Time::new(hour as u8, minute as u8, second as u8, nanosecond)
}

impl<Tz: TimeZone> ToDateTime for chrono::DateTime<Tz> {
    const NAME: &'static str = "chrono::DateTime";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        let (utc, offset) = (self.naive_utc(), self.offset().fix());
        let seconds = offset.local_minus_utc();
        let local = match seconds {
            0 => utc,
            _ => utc.checked_add_offset(offset).ok_or(Cause::Overflow)?,
        };
        DateTime::new(date_of(local.date())?, time_of(local.time())?, seconds)
    }
}

impl<Tz: TimeZone> FromDateTime for chrono::DateTime<Tz>
where
    Self: From<chrono::DateTime<FixedOffset>>,
{
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let offset = FixedOffset::east_opt(value.offset()).ok_or(Cause::Overflow)?;
        let local = NaiveDateTime::from_date_time(value)?;
        let utc = match value.offset() {
            0 => local,
            _ => local.checked_sub_offset(offset).ok_or(Cause::Overflow)?,
        };
        Ok(chrono::DateTime::<FixedOffset>::from_naive_utc_and_offset(utc, offset).into())
    }
}
