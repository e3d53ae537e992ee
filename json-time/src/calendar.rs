//! The proleptic Gregorian calendar.

use crate::{Error, Field};

/// Added to a year so that the arithmetic can be unsigned. A multiple of the 400-year cycle.
const YEAR_SHIFT: i32 = 1_000_000;
const DAYS_PER_CYCLE: u32 = 146_097;
/// Days from 1 March of the shifted year 0 to 1970-01-01.
const EPOCH_SHIFT: i32 = 719_468 + YEAR_SHIFT / 400 * DAYS_PER_CYCLE as i32;

/// A day in the years -999,999 to 999,999 of the proleptic Gregorian calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub(crate) year: i32,
    pub(crate) month: u8,
    pub(crate) day: u8,
}

impl Date {
    /// 0000-01-01, the date of a text that shows none.
    pub const ZERO: Self = Self {
        year: 0,
        month: 1,
        day: 1,
    };
    const MIN: Self = Self {
        year: 1 - YEAR_SHIFT,
        month: 1,
        day: 1,
    };
    const MAX: Self = Self {
        year: YEAR_SHIFT - 1,
        month: 12,
        day: 31,
    };

    /// The date with these fields, or an error that names the first one out of range.
    #[inline]
    pub const fn new(year: i32, month: u8, day: u8) -> Result<Self, Error> {
        if year < Self::MIN.year || year > Self::MAX.year {
            Err(Error::OutOfRange(Field::Year))
        } else if month < 1 || month > 12 {
            Err(Error::OutOfRange(Field::Month))
        } else if day < 1 || day > days_in_month(year, month) {
            Err(Error::OutOfRange(Field::Day))
        } else {
            Ok(Self { year, month, day })
        }
    }

    /// The date that is `days` after 1970-01-01.
    #[inline]
    pub const fn from_unix_days(days: i64) -> Result<Self, Error> {
        if days < Self::MIN.unix_days() || days > Self::MAX.unix_days() {
            return Err(Error::OutOfRange(Field::Year));
        }
        // Years start in March here, which puts each leap day last. Counting quarter days makes
        // the mean lengths of a century and of a year whole numbers.
        let quarters = 4 * (days as i32 + EPOCH_SHIFT) as u32 + 3;
        let century = quarters / DAYS_PER_CYCLE;
        let quarters = (quarters % DAYS_PER_CYCLE) | 3;
        let year = (100 * century + quarters / 1461) as i32 - YEAR_SHIFT;
        let since_march = quarters % 1461 / 4;
        let months = (5 * since_march + 2) / 153;
        let next_year = months >= 10;
        Ok(Self {
            year: year + next_year as i32,
            month: (months + 3 - 12 * next_year as u32) as u8,
            day: (since_march - (153 * months + 2) / 5 + 1) as u8,
        })
    }

    /// The days from 1970-01-01 to this date.
    #[inline]
    pub const fn unix_days(self) -> i64 {
        let before_march = self.month < 3;
        let year = (self.year + YEAR_SHIFT) as u32 - before_march as u32;
        let months = self.month as u32 + 12 * before_march as u32 - 3;
        let century = year / 100;
        let year_start = 1461 * year / 4 - century + century / 4;
        (year_start + (153 * months + 2) / 5 + self.day as u32 - 1) as i64 - EPOCH_SHIFT as i64
    }

    /// The year; 0 is 1 BC.
    #[inline]
    pub const fn year(self) -> i32 {
        self.year
    }

    /// The month, from 1.
    #[inline]
    pub const fn month(self) -> u8 {
        self.month
    }

    /// The day of the month, from 1.
    #[inline]
    pub const fn day(self) -> u8 {
        self.day
    }

    /// The day of the week, from Monday as 1 to Sunday as 7.
    pub const fn iso_weekday(self) -> u8 {
        // 1970-01-01 was a Thursday.
        (self.unix_days() + 3).rem_euclid(7) as u8 + 1
    }

    /// The day of the year, from 1.
    pub const fn day_of_year(self) -> u16 {
        let new_year = Self {
            year: self.year,
            ..Self::ZERO
        };
        (self.unix_days() - new_year.unix_days() + 1) as u16
    }

    /// The ISO 8601 week, after the year that it belongs to: the year of its Thursday.
    pub const fn iso_week(self) -> (i32, u8) {
        let thursday = self.day_of_year() as i32 + 4 - self.iso_weekday() as i32;
        let (year, thursday) = if thursday < 1 {
            (self.year - 1, thursday + days_in_year(self.year - 1))
        } else if thursday > days_in_year(self.year) {
            (self.year + 1, thursday - days_in_year(self.year))
        } else {
            (self.year, thursday)
        };
        (year, ((thursday + 6) / 7) as u8)
    }
}

#[inline]
const fn is_leap(year: i32) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

const fn days_in_year(year: i32) -> i32 {
    365 + is_leap(year) as i32
}

#[inline]
const fn days_in_month(year: i32, month: u8) -> u8 {
    if month == 2 {
        28 + is_leap(year) as u8
    } else {
        // Odd months are long up to July, even ones from August.
        30 + ((month ^ (month >> 3)) & 1)
    }
}
