//! The types of `chrono`, which alone can hold a leap second.

use chrono::{
    Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeDelta, TimeZone,
    Timelike,
};
use json_time::{Date, DateTime, Duration, Error as Cause, Time};

use super::duration::DurationValue;
use super::instant::{FromDateTime, TimeStyle, ToDateTime};

/// chrono counts a leap second as a fraction of this much or more.
const LEAP: u32 = 1_000_000_000;

time_impls!(write [Tz: TimeZone + 'static] chrono::DateTime<Tz>, TimeFormat);
// The bound takes in `Utc`, `FixedOffset` and `Local`, without asking for chrono's `clock`.
time_impls!(read [Tz: TimeZone + 'static] chrono::DateTime<Tz>, TimeFormat,
    where Self: From<chrono::DateTime<FixedOffset>>);
time_impls!(SuitsDateTime: NaiveDateTime);
time_impls!(SuitsDate: NaiveDate);
time_impls!(SuitsTime: NaiveTime);
duration_impls!(TimeDelta);

#[inline]
fn date_of(date: NaiveDate) -> Result<Date, Cause> {
    Date::new(date.year(), date.month() as u8, date.day() as u8)
}

#[inline]
fn time_of(time: NaiveTime) -> Result<Time, Cause> {
    let leap = u32::from(time.nanosecond() >= LEAP);
    let second = time.second() + leap;
    Time::new(
        time.hour() as u8,
        time.minute() as u8,
        second as u8,
        time.nanosecond() - leap * LEAP,
    )
}

impl<Tz: TimeZone> ToDateTime for chrono::DateTime<Tz> {
    const NAME: &'static str = "chrono::DateTime";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        let offset = self.offset().fix();
        let local = match offset.local_minus_utc() {
            0 => self.naive_utc(),
            _ => self
                .naive_utc()
                .checked_add_offset(offset)
                .ok_or(Cause::Overflow)?,
        };
        DateTime::new(
            date_of(local.date())?,
            time_of(local.time())?,
            offset.local_minus_utc(),
        )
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

impl ToDateTime for NaiveDateTime {
    const NAME: &'static str = "chrono::NaiveDateTime";
    const STYLE: TimeStyle = TimeStyle::IsoDateTime;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        Ok(DateTime::utc(date_of(self.date())?, time_of(self.time())?))
    }
}

impl FromDateTime for NaiveDateTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        Ok(Self::new(
            NaiveDate::from_date_time(value)?,
            NaiveTime::from_date_time(value)?,
        ))
    }
}

impl ToDateTime for NaiveDate {
    const NAME: &'static str = "chrono::NaiveDate";
    const STYLE: TimeStyle = TimeStyle::IsoDate;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        date_of(*self).map(DateTime::from)
    }
}

impl FromDateTime for NaiveDate {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let date = value.date();
        Self::from_ymd_opt(date.year(), date.month().into(), date.day().into())
            .ok_or(Cause::Overflow)
    }
}

impl ToDateTime for NaiveTime {
    const NAME: &'static str = "chrono::NaiveTime";
    const STYLE: TimeStyle = TimeStyle::IsoTime;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        time_of(*self).map(DateTime::from)
    }
}

impl FromDateTime for NaiveTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let time = value.time();
        let nanosecond = time.nanosecond() + u32::from(time.is_leap_second()) * LEAP;
        Self::from_num_seconds_from_midnight_opt(time.second_of_day(), nanosecond)
            .ok_or(Cause::Overflow)
    }
}

impl DurationValue for TimeDelta {
    const NAME: &'static str = "chrono::TimeDelta";

    #[inline]
    fn to_duration(self) -> Duration {
        Duration::from_signed(self.num_seconds(), self.subsec_nanos())
    }

    #[inline]
    fn from_duration(value: Duration) -> Result<Self, Cause> {
        let (seconds, nanoseconds) = value.to_floor()?;
        Self::new(seconds, nanoseconds).ok_or(Cause::Overflow)
    }
}
