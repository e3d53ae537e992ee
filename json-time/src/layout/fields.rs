//! From a time to the fields that a layout shows, and back.

use core::ops::RangeInclusive;

use crate::{Date, DateTime, Error, Field, Time};

#[inline]
pub(super) fn value_of(field: Field, value: &DateTime) -> i64 {
    let DateTime { date, time, offset } = *value;
    let week_from = |first_weekday: i64| {
        let into_week = (i64::from(date.iso_weekday()) - first_weekday).rem_euclid(7);
        (i64::from(date.day_of_year()) + 6 - into_week) / 7
    };
    match field {
        Field::Year => date.year.into(),
        Field::Century => (date.year / 100).into(),
        Field::YearOfCentury => (date.year % 100).into(),
        Field::IsoYear => date.iso_week().0.into(),
        Field::IsoYearOfCentury => (date.iso_week().0 % 100).into(),
        Field::Quarter => date.month.div_ceil(3).into(),
        Field::Month => date.month.into(),
        Field::IsoWeek => date.iso_week().1.into(),
        Field::SundayWeek => week_from(SUNDAY),
        Field::MondayWeek => week_from(MONDAY),
        Field::DayOfYear => date.day_of_year().into(),
        Field::Day => date.day.into(),
        Field::Weekday => (date.iso_weekday() % 7).into(),
        Field::IsoWeekday => date.iso_weekday().into(),
        Field::Hour => time.hour.into(),
        Field::Hour12 => ((time.hour + 11) % 12 + 1).into(),
        Field::Meridiem => (time.hour / 12).into(),
        Field::Minute => time.minute.into(),
        Field::Second => time.second.into(),
        Field::Nanosecond => time.nanosecond.into(),
        Field::Offset => offset.into(),
        Field::UnixSecond => value.unix_second(),
    }
}

const MONDAY: i64 = 1;
const SUNDAY: i64 = 7;

/// The fields that a text has shown so far.
pub(super) struct Fields<const IS_GO: bool> {
    /// A bit for each field. The values of the others are zero.
    shown: u32,
    values: [i64; Field::COUNT],
}

impl<const IS_GO: bool> Fields<IS_GO> {
    pub fn new() -> Self {
        Self {
            shown: 0,
            values: [0; Field::COUNT],
        }
    }

    pub fn get(&self, field: Field) -> Option<i64> {
        (self.shown >> field as u32 & 1 != 0).then_some(self.values[field as usize])
    }

    #[inline]
    pub fn set(&mut self, field: Field, value: i64) -> Result<(), Error> {
        if !Self::range(field).contains(&value) {
            return Err(Error::OutOfRange(field));
        } else if self.get(field).is_some_and(|earlier| earlier != value) {
            return Err(Error::Inconsistent(field));
        }
        (self.shown, self.values[field as usize]) = (self.shown | 1 << field as u32, value);
        Ok(())
    }

    fn range(field: Field) -> RangeInclusive<i64> {
        match field {
            Field::Year | Field::IsoYear => -9999..=9999,
            Field::Century => -99..=99,
            Field::YearOfCentury | Field::IsoYearOfCentury => 0..=99,
            Field::Quarter => 1..=4,
            Field::Month => 1..=12,
            Field::IsoWeek => 1..=53,
            Field::SundayWeek | Field::MondayWeek => 0..=53,
            Field::DayOfYear => 1..=366,
            Field::Day => 1..=31,
            Field::Weekday => 0..=6,
            Field::IsoWeekday => 1..=7,
            Field::Hour => 0..=23,
            Field::Hour12 if IS_GO => 0..=12,
            Field::Hour12 => 1..=12,
            Field::Second if !IS_GO => 0..=60,
            Field::Minute | Field::Second => 0..=59,
            Field::Meridiem | Field::Nanosecond | Field::Offset | Field::UnixSecond => {
                i64::MIN..=i64::MAX
            }
        }
    }

    /// The time that the fields describe, with the rest taken from 0000-01-01T00:00:00Z.
    pub fn resolve(&self) -> Result<DateTime, Error> {
        let or_zero = |field| self.values[field as usize];
        let (offset, nanosecond) = (
            or_zero(Field::Offset) as i32,
            or_zero(Field::Nanosecond) as u32,
        );
        if let Some(second) = self.get(Field::UnixSecond) {
            return DateTime::from_unix(second, nanosecond, offset);
        }
        let (minute, second) = (or_zero(Field::Minute) as u8, or_zero(Field::Second) as u8);
        let time = Time::new(self.hour() as u8, minute, second, nanosecond)?;
        DateTime::new(self.date()?, time, offset)
    }

    /// Whether any field is shown that `resolve` does not simply copy, and that must agree with it.
    pub fn may_disagree(&self) -> bool {
        use Field::{Day, Hour, Minute, Month, Nanosecond, Offset, Second, Weekday, Year};
        let copied = [Year, Month, Day, Hour, Minute, Second, Nanosecond, Offset];
        let trusted = u32::from(IS_GO) << Weekday as u32;
        self.shown
            & !copied
                .iter()
                .fold(trusted, |bits, &field| bits | 1 << field as u32)
            != 0
    }

    /// Whether the text shows another `field` than `resolved` has.
    pub fn contradict(&self, field: Field, resolved: &DateTime) -> bool {
        let differs = |shown| self.must_agree(field) && shown != value_of(field, resolved);
        self.get(field).is_some_and(differs)
    }

    /// Whether `resolve` must agree with the text about `field`. It need not where it had to
    /// assume a year or a day, and Go takes a weekday and a 12-hour clock on trust.
    fn must_agree(&self, field: Field) -> bool {
        let has = |field| self.get(field).is_some();
        match field {
            // Without an offset, the wall clock beside a Unix time could be anywhere's.
            _ if has(Field::UnixSecond) => has(Field::Offset),
            Field::Weekday | Field::Hour | Field::Hour12 | Field::Meridiem if IS_GO => false,
            Field::Hour12 => has(Field::Hour),
            Field::Hour | Field::Meridiem => has(Field::Hour) || has(Field::Hour12),
            _ => IS_GO || self.shows_whole_date(),
        }
    }

    fn shows_whole_date(&self) -> bool {
        let has = |field| self.get(field).is_some();
        if has(Field::DayOfYear) || has(Field::Day) {
            return self.year().is_some() && (has(Field::DayOfYear) || has(Field::Month));
        }
        let has_week = if has(Field::IsoWeek) {
            self.iso_year().or(self.year()).is_some()
        } else {
            self.year().is_some() && (has(Field::SundayWeek) || has(Field::MondayWeek))
        };
        has_week && self.weekday().is_some()
    }

    fn hour(&self) -> i64 {
        let hour = self
            .get(Field::Hour)
            .or(self.get(Field::Hour12))
            .unwrap_or(0);
        match (self.get(Field::Meridiem), hour) {
            (Some(0), 12) => 0,
            (Some(1), 0..12) => hour + 12,
            _ => hour,
        }
    }

    fn year(&self) -> Option<i64> {
        self.get(Field::Year).or(
            match (self.get(Field::Century), self.get(Field::YearOfCentury)) {
                (Some(century), year) => Some(century * 100 + year.unwrap_or(0)),
                (None, year) => year.map(widen_year),
            },
        )
    }

    fn iso_year(&self) -> Option<i64> {
        self.get(Field::IsoYear)
            .or(self.get(Field::IsoYearOfCentury).map(widen_year))
    }

    fn weekday(&self) -> Option<i64> {
        self.get(Field::IsoWeekday).or(self.get(Field::Weekday))
    }

    fn date(&self) -> Result<Date, Error> {
        let year = self.year().or(self.iso_year()).unwrap_or(0) as i32;
        if let Some(day) = self.get(Field::DayOfYear) {
            return nth_day(year, day - 1, Field::DayOfYear);
        }
        if self.get(Field::Day).is_none() {
            if let Some(week) = self.get(Field::IsoWeek) {
                return self.iso_week_date(self.iso_year().map_or(year, |year| year as i32), week);
            }
            for (field, first_weekday) in [(Field::SundayWeek, SUNDAY), (Field::MondayWeek, MONDAY)]
            {
                if let Some(week) = self.get(field) {
                    let new_year = i64::from(Date::new(year, 1, 1)?.iso_weekday());
                    let start = (first_weekday - new_year).rem_euclid(7) + 7 * (week - 1);
                    let day = match self.weekday() {
                        Some(weekday) => start + (weekday - first_weekday).rem_euclid(7),
                        None => start.max(0),
                    };
                    return nth_day(year, day, field);
                }
            }
        }
        let month = self
            .get(Field::Month)
            .or(self.get(Field::Quarter).map(|quarter| 3 * quarter - 2));
        Date::new(
            year,
            month.unwrap_or(1) as u8,
            self.get(Field::Day).unwrap_or(1) as u8,
        )
    }

    fn iso_week_date(&self, year: i32, week: i64) -> Result<Date, Error> {
        // 4 January is always in the first week.
        let fourth = Date::new(year, 1, 4)?;
        let first_monday = fourth.unix_days() - (i64::from(fourth.iso_weekday()) - MONDAY);
        let into_week = (self.weekday().unwrap_or(MONDAY) - MONDAY).rem_euclid(7);
        let date = Date::from_unix_days(first_monday + 7 * (week - 1) + into_week)?;
        (date.iso_week().0 == year)
            .then_some(date)
            .ok_or(Error::OutOfRange(Field::IsoWeek))
    }
}

/// Two digits stand for 1969 to 2068.
fn widen_year(year: i64) -> i64 {
    year + if year >= 69 { 1900 } else { 2000 }
}

/// The date `days` after 1 January. If that is in another year, `field` is to blame.
fn nth_day(year: i32, days: i64, field: Field) -> Result<Date, Error> {
    let date = Date::from_unix_days(Date::new(year, 1, 1)?.unix_days() + days)?;
    (date.year == year)
        .then_some(date)
        .ok_or(Error::OutOfRange(field))
}
