use fastrand::Rng;
use jiff::fmt::strtime;
use jiff::tz::{Offset, TimeZone};
use json_time::rfc3339::{self, Precision, Syntax};
use json_time::{Date, DateTime, Layout};

use crate::{CASES, random_time, written};

fn zoned(value: &DateTime) -> jiff::ZonedDateTime {
    let (date, time) = (value.date(), value.time());
    jiff::civil::date(date.year() as i16, date.month() as i8, date.day() as i8)
        .at(
            time.hour() as i8,
            time.minute() as i8,
            time.second() as i8,
            time.nanosecond() as i32,
        )
        .to_zoned_datetime(TimeZone::fixed(
            Offset::from_seconds(value.offset()).unwrap(),
        ))
        .unwrap()
}

#[test]
fn calendar() {
    let epoch = jiff::civil::date(1970, 1, 1);
    let mut rng = Rng::with_seed(1);
    let one_cycle = -73_000..74_000;
    for days in one_cycle.chain((0..50_000).map(|_| rng.i64(-4_371_000..2_932_000))) {
        let theirs = epoch
            .checked_add(jiff::SignedDuration::from_hours(24 * days))
            .unwrap();
        let ours = Date::from_unix_days(days).unwrap();
        let (year, month) = (theirs.year().into(), theirs.month() as u8);
        assert_eq!(Date::new(year, month, theirs.day() as u8), Ok(ours));
        assert!(Date::new(year, month, theirs.days_in_month() as u8 + 1).is_err());
        assert_eq!(ours.unix_days(), days);
        assert_eq!(
            ours.iso_weekday(),
            theirs.weekday().to_monday_one_offset() as u8
        );
        assert_eq!(ours.day_of_year(), theirs.day_of_year() as u16);
        let week = theirs.iso_week_date();
        assert_eq!(ours.iso_week(), (week.year().into(), week.week() as u8));
    }
}

#[test]
fn rfc3339_text_and_instant() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..CASES {
        let value = random_time(&mut rng);
        let mut out = [0; rfc3339::MAX_LEN];
        let len = rfc3339::write(&value, Precision::Nanoseconds, &mut out).unwrap();
        let theirs = zoned(&value);
        let text = theirs.strftime("%FT%T%.f%:z").to_string();
        assert_eq!(&out[..len], text.replace("+00:00", "Z").as_bytes());
        assert_eq!(rfc3339::parse(text.as_bytes(), Syntax::Strict), Ok(value));
        assert_eq!(
            i128::from(value.unix_second()) * 1_000_000_000 + i128::from(value.time().nanosecond()),
            theirs.timestamp().as_nanosecond()
        );
    }
}

#[test]
fn strftime_writes() {
    let mut patterns: Vec<String> =
        "%D %F %R %T %f %.f %3f %.3f %.9f %N %6N %z %:z %::z %:::z %%%n%t%d"
            .split(' ')
            .map(str::to_owned)
            .collect();
    for letter in "AaBbhCdeGgHIjklMmPpqSUuVWwYy".chars() {
        patterns.extend(
            ["", "_", "-", "0", "^", "#", "5", "_5", "012"].map(|flag| format!("%{flag}{letter}")),
        );
    }
    let mut rng = Rng::with_seed(3);
    for pattern in &patterns {
        let layout = Layout::new(pattern);
        for _ in 0..200 {
            let value = random_time(&mut rng);
            let theirs = strtime::format(pattern, &zoned(&value)).unwrap();
            assert_eq!(written(&layout, &value), theirs, "{pattern}");
        }
    }
}

#[test]
fn strftime_reads() {
    let mut rng = Rng::with_seed(4);
    for pattern in [
        "%Y-%m-%dT%H:%M:%S%.f%:z",
        "%Y%m%d%H%M%S%z",
        "%A, %B %e %Y %l:%M:%S %p %::z",
        "%a %-d %^b %Y %k:%M:%S.%f %:::z",
        "%Y-%j %T%.3f %z",
        "%G-W%V-%u %R %z",
        "%Y %U %w %I %P %z",
        "%Y %W %a %H %z",
        "%D %T %z",
        "%05d/%_m/%Y %T.%N %z",
    ] {
        let layout = Layout::new(pattern);
        for _ in 0..CASES {
            let text = written(&layout, &random_time(&mut rng));
            let ours = layout
                .parse(text.as_bytes())
                .ok()
                .map(|value| zoned(&value));
            let theirs = jiff::ZonedDateTime::strptime(pattern, &text).ok();
            assert_eq!(ours, theirs, "{pattern}: {text}");
            assert!(
                ours.is_some() || pattern.contains("%D"),
                "{pattern}: {text}"
            );
        }
    }
}
