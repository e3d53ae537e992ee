//! Times of day, and their place on the time line.

use crate::duration::NANOS_PER_SECOND;
use crate::{Date, Duration, Error, Field};

const SECONDS_PER_DAY: i64 = 86_400;

/// A time of day. Its second is 60 during a leap second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    pub(crate) hour: u8,
    pub(crate) minute: u8,
    pub(crate) second: u8,
    pub(crate) nanosecond: u32,
}

impl Time {
    /// 00:00:00, the time of a text that shows none.
    pub const MIDNIGHT: Self = Self {
        hour: 0,
        minute: 0,
        second: 0,
        nanosecond: 0,
    };

    /// The time with these fields, or an error that names the first one out of range.
    #[inline]
    pub const fn new(hour: u8, minute: u8, second: u8, nanosecond: u32) -> Result<Self, Error> {
        if hour > 23 {
            Err(Error::OutOfRange(Field::Hour))
        } else if minute > 59 {
            Err(Error::OutOfRange(Field::Minute))
        } else if second > 60 {
            Err(Error::OutOfRange(Field::Second))
        } else if nanosecond >= NANOS_PER_SECOND {
            Err(Error::OutOfRange(Field::Nanosecond))
        } else {
            Ok(Self {
                hour,
                minute,
                second,
                nanosecond,
            })
        }
    }

    /// The hour, 0 to 23.
    #[inline]
    pub const fn hour(self) -> u8 {
        self.hour
    }

    /// The minute, 0 to 59.
    #[inline]
    pub const fn minute(self) -> u8 {
        self.minute
    }

    /// The second, 0 to 59: a leap second repeats the one before it.
    #[inline]
    pub const fn second(self) -> u8 {
        self.second - self.is_leap_second() as u8
    }

    /// Whether the second is written `60`.
    #[inline]
    pub const fn is_leap_second(self) -> bool {
        self.second == 60
    }

    /// The fraction of the second.
    #[inline]
    pub const fn nanosecond(self) -> u32 {
        self.nanosecond
    }

    /// The whole seconds since midnight.
    #[inline]
    pub const fn second_of_day(self) -> u32 {
        self.hour as u32 * 3600 + self.minute as u32 * 60 + self.second() as u32
    }
}

/// A wall clock's date and time, with its offset from UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DateTime {
    pub(crate) date: Date,
    pub(crate) time: Time,
    pub(crate) offset: i32,
}

impl DateTime {
    /// This wall clock in UTC. Civil values, which have no offset, take this form too.
    #[inline]
    pub const fn utc(date: Date, time: Time) -> Self {
        Self {
            date,
            time,
            offset: 0,
        }
    }

    /// This wall clock at `offset` seconds east of UTC, which must be less than a day.
    #[inline]
    pub const fn new(date: Date, time: Time, offset: i32) -> Result<Self, Error> {
        if offset.unsigned_abs() >= SECONDS_PER_DAY as u32 {
            return Err(Error::OutOfRange(Field::Offset));
        }
        Ok(Self { date, time, offset })
    }

    /// The wall clock at `offset`, `second` and then `nanosecond` after 1970-01-01T00:00:00Z.
    #[inline]
    pub fn from_unix(second: i64, nanosecond: u32, offset: i32) -> Result<Self, Error> {
        if nanosecond >= NANOS_PER_SECOND {
            return Err(Error::OutOfRange(Field::Nanosecond));
        }
        let local = second.saturating_add(offset.into());
        let date = Date::from_unix_days(local.div_euclid(SECONDS_PER_DAY))?;
        let of_day = local.rem_euclid(SECONDS_PER_DAY) as u32;
        let time = Time {
            hour: (of_day / 3600) as u8,
            minute: (of_day / 60 % 60) as u8,
            second: (of_day % 60) as u8,
            nanosecond,
        };
        Self::new(date, time, offset)
    }

    /// The wall clock in UTC, this long after 1970-01-01T00:00:00Z.
    #[inline]
    pub fn from_epoch(since: Duration) -> Result<Self, Error> {
        let (second, nanosecond) = since.to_floor()?;
        Self::from_unix(second, nanosecond, 0)
    }

    /// The time since 1970-01-01T00:00:00Z.
    #[inline]
    pub const fn since_epoch(&self) -> Duration {
        Duration::from_signed(self.unix_second(), self.time.nanosecond.cast_signed())
    }

    /// The seconds since 1970-01-01T00:00:00Z, rounded down.
    #[inline]
    pub const fn unix_second(&self) -> i64 {
        self.date.unix_days() * SECONDS_PER_DAY + self.time.second_of_day() as i64
            - self.offset as i64
    }

    /// Refuses a leap second that does not end a month in UTC. If the offset is not known, it may
    /// be any whole number of quarter hours. [`Date::ZERO`] stands for any date.
    #[inline]
    pub fn check_leap_second(self, knows_offset: bool) -> Result<Self, Error> {
        match !self.time.is_leap_second() || self.ends_a_month(knows_offset) {
            true => Ok(self),
            false => Err(Error::MisplacedLeapSecond),
        }
    }

    #[cold]
    fn ends_a_month(&self, knows_offset: bool) -> bool {
        let most_quarters = if knows_offset { 0 } else { 14 * 4 };
        (-most_quarters..=most_quarters).any(|quarters| {
            Self::from_unix(self.unix_second() + 1 + 900 * quarters, 0, 0).is_ok_and(|next| {
                next.time == Time::MIDNIGHT && (next.date.day == 1 || self.date == Date::ZERO)
            })
        })
    }

    /// The wall clock's date.
    #[inline]
    pub const fn date(&self) -> Date {
        self.date
    }

    /// The wall clock's time.
    #[inline]
    pub const fn time(&self) -> Time {
        self.time
    }

    /// The seconds east of UTC.
    #[inline]
    pub const fn offset(&self) -> i32 {
        self.offset
    }
}

/// Midnight on that date, in UTC.
impl From<Date> for DateTime {
    #[inline]
    fn from(date: Date) -> Self {
        Self::utc(date, Time::MIDNIGHT)
    }
}

/// That time on 0000-01-01, in UTC.
impl From<Time> for DateTime {
    #[inline]
    fn from(time: Time) -> Self {
        Self::utc(Date::ZERO, time)
    }
}
