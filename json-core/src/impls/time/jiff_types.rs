//! The types of `jiff`.

use alloc::string::ToString;

use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime, civil};
use json_time::rfc3339::split_annotations;
use json_time::{Date, DateTime, Duration, Error as Cause, Time};

use super::instant::{FromDateTime, Parse, ToDateTime, checked, write};
use super::markers::public::RFC9557;
use crate::error::{Error, ErrorKind, Result};
use crate::text::Encoder;
use crate::typed::adapter::Own;
use crate::typed::format::{MarshalFormat, UnmarshalFormat};

time_impls!([] ZonedDateTime, TimeFormat, from Self);

time_types! {
    Instant Timestamp, "jiff::Timestamp":
        |value| DateTime::from_epoch(Duration::from_signed(value.as_second(), value.subsec_nanosecond())),
        |parts| Self::new(parts.unix_second(), parts.time().nanosecond().cast_signed()).or(Err(Cause::Overflow));
    DateTime civil::DateTime, "jiff::civil::DateTime":
        |value| Ok(DateTime::utc(date_of(value.date())?, time_of(value.time())?)),
        |parts| Ok(civil::Date::from_date_time(parts)?.to_datetime(civil::Time::from_date_time(parts)?));
    Date civil::Date, "jiff::civil::Date":
        |value| date_of(*value).map(DateTime::from),
        |parts| {
            let date = parts.date();
            let year = date.year().try_into().or(Err(Cause::Overflow))?;
            Self::new(year, date.month().cast_signed(), date.day().cast_signed()).or(Err(Cause::Overflow))
        };
    Time civil::Time, "jiff::civil::Time":
        |value| time_of(*value).map(DateTime::from),
        |parts| {
            let time = parts.time();
            let [hour, minute, second] = [time.hour(), time.minute(), time.second()].map(u8::cast_signed);
            Self::new(hour, minute, second, time.nanosecond().cast_signed()).or(Err(Cause::Overflow))
        };
}

duration_impls!(SignedDuration, "jiff::SignedDuration":
    |value| Duration::new(value.is_negative(), value.unsigned_abs()),
    |signed| signed.to_signed().map(|(seconds, nanoseconds)| Self::new(seconds, nanoseconds)));

#[inline]
fn date_of(date: civil::Date) -> Result<Date, Cause> {
    let [month, day] = [date.month(), date.day()].map(i8::cast_unsigned);
    Date::new(date.year().into(), month, day)
}

#[inline]
fn time_of(time: civil::Time) -> Result<Time, Cause> {
    let [hour, minute, second] = [time.hour(), time.minute(), time.second()].map(i8::cast_unsigned);
    let nanosecond = time.subsec_nanosecond().cast_unsigned();
    Time::new(hour, minute, second, nanosecond)
}

impl ToDateTime for ZonedDateTime {
    const NAME: &'static str = "jiff::ZonedDateTime";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        let offset = self.offset().seconds();
        DateTime::new(date_of(self.date())?, time_of(self.time())?, offset)
    }

    /// Takes the form of RFC 9557, unless the zone is UTC or has no name, so that the offset says all.
    #[inline]
    fn write_own(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        match self.time_zone().iana_name() {
            None | Some("UTC") => write(enc, pos, self, Self::STYLE),
            Some(_) => Ok(enc.string(pos, &self.to_string())),
        }
    }
}

impl FromDateTime for ZonedDateTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let offset = Offset::from_seconds(value.offset()).map_err(|_| Cause::Overflow)?;
        let timestamp = Timestamp::from_date_time(value)?;
        Ok(Self::new(timestamp, TimeZone::fixed(offset)))
    }

    fn from_annotated(text: &[u8], parse: Parse<'_>) -> Option<Result<Self>> {
        let annotated = split_annotations(text)?;
        let stamp = parse(annotated.stamp).and_then(checked::<Self>);
        // jiff prints UTC by name, but looks that name up in a database which may not be there.
        let is_utc = annotated.zone == Some(b"UTC") && stamp.is_ok_and(|stamp| stamp.offset() == 0);
        if annotated.zone.is_none() || is_utc {
            return stamp.and_then(Self::from_date_time).ok().map(Ok);
        }
        // jiff would guess a missing time or offset. It does print years that RFC 3339 has no form for.
        let has_sign = text.starts_with(b"-") && !text.windows(3).any(|second| second == b":60");
        let zoned = (stamp.is_ok() || has_sign)
            .then(|| DateTimeParser::new().parse_zoned_datetime(text))?;
        Some(zoned.map_err(|cause| {
            let message = "not an RFC 9557 timestamp: its time zone is unknown, or does not have \
                           that offset at that time";
            Error::new(ErrorKind::InvalidValue, message).with_source(cause)
        }))
    }
}

impl MarshalFormat<RFC9557> for ZonedDateTime {
    fn marshal_format(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal_as::<str, Own>(&self.to_string())
    }
}

impl<'de> UnmarshalFormat<'de, RFC9557> for ZonedDateTime {
    format_through!('de, Own);
}
