//! The types of the `time` crate.

use json_time::{Date, DateTime, Duration, Error as Cause, Time};
use time::{
    Month, OffsetDateTime, PlainDateTime, SignedDuration, Timestamp, UtcDateTime, UtcOffset,
};

use super::duration::DurationValue;
use super::instant::{FromDateTime, TimeStyle, ToDateTime};

time_impls!(TimeFormat: OffsetDateTime, UtcDateTime, Timestamp);
time_impls!(SuitsDateTime: PlainDateTime);
time_impls!(SuitsDate: time::Date);
time_impls!(SuitsTime: time::Time);
duration_impls!(SignedDuration);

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

impl ToDateTime for OffsetDateTime {
    const NAME: &'static str = "time::OffsetDateTime";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        DateTime::new(
            date_of(self.date())?,
            time_of(self.time())?,
            self.offset().whole_seconds(),
        )
    }
}

impl FromDateTime for OffsetDateTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let offset = UtcOffset::from_whole_seconds(value.offset()).map_err(|_| Cause::Overflow)?;
        Ok(PlainDateTime::from_date_time(value)?.assume_offset(offset))
    }
}

impl ToDateTime for UtcDateTime {
    const NAME: &'static str = "time::UtcDateTime";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        Ok(DateTime::utc(date_of(self.date())?, time_of(self.time())?))
    }
}

impl FromDateTime for UtcDateTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        OffsetDateTime::from_date_time(value)?
            .checked_to_utc()
            .ok_or(Cause::Overflow)
    }
}

impl ToDateTime for Timestamp {
    const NAME: &'static str = "time::Timestamp";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        DateTime::from_unix(self.as_seconds(), self.nanosecond(), 0)
    }
}

impl FromDateTime for Timestamp {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        Self::new(value.unix_second(), value.time().nanosecond()).map_err(|_| Cause::Overflow)
    }
}

impl ToDateTime for PlainDateTime {
    const NAME: &'static str = "time::PlainDateTime";
    const STYLE: TimeStyle = TimeStyle::IsoDateTime;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        Ok(DateTime::utc(date_of(self.date())?, time_of(self.time())?))
    }
}

impl FromDateTime for PlainDateTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        Ok(Self::new(
            time::Date::from_date_time(value)?,
            time::Time::from_date_time(value)?,
        ))
    }
}

impl ToDateTime for time::Date {
    const NAME: &'static str = "time::Date";
    const STYLE: TimeStyle = TimeStyle::IsoDate;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        date_of(*self).map(DateTime::from)
    }
}

impl FromDateTime for time::Date {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let date = value.date();
        Month::try_from(date.month())
            .and_then(|month| Self::from_calendar_date(date.year(), month, date.day()))
            .map_err(|_| Cause::Overflow)
    }
}

impl ToDateTime for time::Time {
    const NAME: &'static str = "time::Time";
    const STYLE: TimeStyle = TimeStyle::IsoTime;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        time_of(*self).map(DateTime::from)
    }
}

impl FromDateTime for time::Time {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let time = value.time();
        Self::from_hms_nano(time.hour(), time.minute(), time.second(), time.nanosecond())
            .map_err(|_| Cause::Overflow)
    }
}

impl DurationValue for SignedDuration {
    const NAME: &'static str = "time::SignedDuration";

    #[inline]
    fn to_duration(self) -> Duration {
        Duration::new(self.is_negative(), self.unsigned_abs())
    }

    #[inline]
    fn from_duration(value: Duration) -> Result<Self, Cause> {
        let (seconds, nanoseconds) = value.to_signed()?;
        Ok(Self::new(seconds, nanoseconds))
    }
}
