//! The types of `jiff`.

use alloc::string::ToString;

use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime, civil};
use json_time::rfc3339::split_annotations;
use json_time::{Date, DateTime, Duration, Error as Cause, Time};

use super::duration::DurationValue;
use super::instant::{FromDateTime, ReadAnnotated, Spellings, TimeStyle, ToDateTime};
use super::markers::public::RFC9557;
use crate::error::{Error, ErrorKind, Result};
use crate::text::Encoder;
use crate::typed::adapter::Own;
use crate::typed::format::{MarshalFormat, UnmarshalFormat};

time_impls!(TimeFormat: Timestamp, ZonedDateTime);
time_impls!(SuitsDateTime: civil::DateTime);
time_impls!(SuitsDate: civil::Date);
time_impls!(SuitsTime: civil::Time);
duration_impls!(SignedDuration);

#[inline]
fn date_of(date: civil::Date) -> Result<Date, Cause> {
    Date::new(
        date.year().into(),
        date.month().cast_unsigned(),
        date.day().cast_unsigned(),
    )
}

#[inline]
fn time_of(time: civil::Time) -> Result<Time, Cause> {
    let [hour, minute, second] = [time.hour(), time.minute(), time.second()].map(i8::cast_unsigned);
    Time::new(
        hour,
        minute,
        second,
        time.subsec_nanosecond().cast_unsigned(),
    )
}

impl ToDateTime for Timestamp {
    const NAME: &'static str = "jiff::Timestamp";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        let (second, nanosecond) = self.as_duration().to_duration().to_floor()?;
        DateTime::from_unix(second, nanosecond, 0)
    }
}

impl FromDateTime for Timestamp {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        Self::new(value.unix_second(), value.time().nanosecond().cast_signed())
            .map_err(|_| Cause::Overflow)
    }
}

impl ToDateTime for ZonedDateTime {
    const NAME: &'static str = "jiff::ZonedDateTime";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        DateTime::new(
            date_of(self.date())?,
            time_of(self.time())?,
            self.offset().seconds(),
        )
    }
}

impl FromDateTime for ZonedDateTime {
    const READ_ANNOTATED: Option<ReadAnnotated<Self>> = Some(read_annotated);

    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let offset = Offset::from_seconds(value.offset()).map_err(|_| Cause::Overflow)?;
        Ok(Self::new(
            Timestamp::from_date_time(value)?,
            TimeZone::fixed(offset),
        ))
    }
}

fn read_annotated(text: &[u8], spellings: Spellings) -> Option<Result<ZonedDateTime>> {
    let annotated = split_annotations(text)?;
    let stamp = spellings.parse(annotated.stamp);
    // jiff prints UTC by name, but looks that name up in a database which may not be there.
    let is_utc = annotated.zone == Some(b"UTC") && stamp.is_ok_and(|stamp| stamp.offset() == 0);
    if annotated.zone.is_none() || is_utc {
        return stamp.and_then(ZonedDateTime::from_date_time).ok().map(Ok);
    }
    // jiff would guess a missing time or offset. It does print years that RFC 3339 has no form for.
    let has_sign = text.starts_with(b"-");
    let zoned =
        (stamp.is_ok() || has_sign).then(|| DateTimeParser::new().parse_zoned_datetime(text))?;
    Some(zoned.map_err(|cause| {
        let message = "not an RFC 9557 timestamp: its time zone is unknown, or does not have that \
                       offset at that time";
        Error::new(ErrorKind::InvalidValue, message).with_source(cause)
    }))
}

impl MarshalFormat<RFC9557> for ZonedDateTime {
    fn marshal_format(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal_as::<str, Own>(&self.to_string())
    }
}

impl<'de> UnmarshalFormat<'de, RFC9557> for ZonedDateTime {
    format_through!('de, Own);
}

impl ToDateTime for civil::DateTime {
    const NAME: &'static str = "jiff::civil::DateTime";
    const STYLE: TimeStyle = TimeStyle::IsoDateTime;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        Ok(DateTime::utc(date_of(self.date())?, time_of(self.time())?))
    }
}

impl FromDateTime for civil::DateTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        Ok(civil::Date::from_date_time(value)?.to_datetime(civil::Time::from_date_time(value)?))
    }
}

impl ToDateTime for civil::Date {
    const NAME: &'static str = "jiff::civil::Date";
    const STYLE: TimeStyle = TimeStyle::IsoDate;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        date_of(*self).map(DateTime::from)
    }
}

impl FromDateTime for civil::Date {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let date = value.date();
        let year = date.year().try_into().map_err(|_| Cause::Overflow)?;
        Self::new(year, date.month().cast_signed(), date.day().cast_signed())
            .map_err(|_| Cause::Overflow)
    }
}

impl ToDateTime for civil::Time {
    const NAME: &'static str = "jiff::civil::Time";
    const STYLE: TimeStyle = TimeStyle::IsoTime;

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        time_of(*self).map(DateTime::from)
    }
}

impl FromDateTime for civil::Time {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let time = value.time();
        let [hour, minute, second] =
            [time.hour(), time.minute(), time.second()].map(u8::cast_signed);
        Self::new(hour, minute, second, time.nanosecond().cast_signed())
            .map_err(|_| Cause::Overflow)
    }
}

impl DurationValue for SignedDuration {
    const NAME: &'static str = "jiff::SignedDuration";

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
