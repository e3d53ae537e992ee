//! Each type, in its default form and in a format.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use json_core::{Options, marshal, unmarshal};

#[test]
fn instants_without_an_offset() {
    macro_rules! check {
        ($($type:ty = $value:expr;)*) => {$(
            let value: $type = $value;
            assert_form!($type, value, r#""1969-12-31T23:59:58.25Z""#);
            assert_form!($type, value, "-1.75", format = "unix");
            assert_form!(BTreeMap<$type, u8>, [(value, 1)].into(), r#"{"1969-12-31T23:59:58.25Z":1}"#);
            assert_eq!(unmarshal::<$type>(r#""1970-01-01t05:29:58.250+05:30""#).unwrap(), value);
        )*};
    }
    check! {
        SystemTime = UNIX_EPOCH - Duration::from_millis(1750);
        chrono::DateTime<chrono::Utc> = chrono::DateTime::from_timestamp_millis(-1750).unwrap();
        jiff::Timestamp = jiff::Timestamp::from_millisecond(-1750).unwrap();
        time::Timestamp = time::Timestamp::new(-2, 250_000_000).unwrap();
        time::UtcDateTime = time::UtcDateTime::from_unix_timestamp_nanos(-1_750_000_000).unwrap();
    }
}

#[test]
fn chrono_local_keeps_the_instant() {
    let local: chrono::DateTime<chrono::Local> =
        unmarshal(r#""1970-01-01T01:00:07+01:00""#).unwrap();
    assert_eq!(local.timestamp(), 7);
    let again: SystemTime = unmarshal(&marshal(&local).unwrap()).unwrap();
    assert_eq!(again, UNIX_EPOCH + Duration::from_secs(7));
}

#[test]
fn a_zone_with_rules_is_written_as_its_offset() {
    let zone = jiff::tz::TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").unwrap();
    let summer = jiff::civil::date(2024, 7, 1)
        .to_zoned_datetime(zone)
        .unwrap();
    assert_eq!(marshal(&summer).unwrap(), r#""2024-07-01T00:00:00-04:00""#);
}

#[test]
fn civil_types() {
    macro_rules! check {
        ($($date:ty = $day:expr, $time:ty = $clock:expr, $both:ty = $join:expr;)*) => {$(
            let (day, clock): ($date, $time) = ($day, $clock);
            assert_form!($date, day, r#""2024-02-29""#);
            assert_form!($date, day, r#""29/02/2024""#, format = "%d/%m/%Y");
            assert_form!($date, day, r#""2024-02-29""#, format = "DateOnly");
            assert_form!(BTreeMap<$date, u8>, [(day, 1)].into(), r#"{"2024-02-29":1}"#);
            assert_form!($time, clock, r#""13:05:09.12""#);
            assert_form!($time, clock, r#""1:05:09.120 pm""#, format = "3:04:05.000 pm");
            assert_form!($both, $join(day, clock), r#""2024-02-29T13:05:09.12""#);
            assert_form!($both, $join(day, clock), r#""2024-060 130509.12""#, format = "%Y-%j %H%M%S%.f");
        )*};
    }
    check! {
        chrono::NaiveDate = chrono::NaiveDate::from_ymd_opt(2024, 2, 29).unwrap(),
        chrono::NaiveTime = chrono::NaiveTime::from_hms_milli_opt(13, 5, 9, 120).unwrap(),
        chrono::NaiveDateTime = chrono::NaiveDateTime::new;

        jiff::civil::Date = jiff::civil::date(2024, 2, 29),
        jiff::civil::Time = jiff::civil::time(13, 5, 9, 120_000_000),
        jiff::civil::DateTime = jiff::civil::Date::to_datetime;

        time::Date = time::Date::from_ordinal_date(2024, 60).unwrap(),
        time::Time = time::Time::from_hms_milli(13, 5, 9, 120).unwrap(),
        time::PlainDateTime = time::PlainDateTime::new;
    }
}

#[test]
fn durations_reach_the_ends_of_their_types() {
    assert_form!(
        Duration,
        Duration::MAX,
        "18446744073709551615999999999",
        format = "nano"
    );
    assert_form!(
        Duration,
        Duration::MAX,
        r#""5124095576030431h0m15.999999999s""#,
        format = "units"
    );
    let least = "-9223372036854775808.999999999";
    assert_form!(
        jiff::SignedDuration,
        jiff::SignedDuration::MIN,
        least,
        format = "sec"
    );
    assert_form!(
        time::SignedDuration,
        time::SignedDuration::MIN,
        least,
        format = "sec"
    );
    assert_form!(
        chrono::TimeDelta,
        chrono::TimeDelta::MIN,
        -i64::MAX,
        format = "milli"
    );
}

#[test]
fn a_leap_second_is_kept_by_chrono_and_repeats_the_last_second_elsewhere() {
    let leap = r#""2016-12-31T23:59:60.5Z""#;
    let kept: chrono::DateTime<chrono::Utc> = unmarshal(leap).unwrap();
    assert_eq!(marshal(&kept).unwrap(), leap);
    let repeated = r#""2016-12-31T23:59:59.5Z""#;
    assert_eq!(
        marshal(&unmarshal::<SystemTime>(leap).unwrap()).unwrap(),
        repeated
    );
    assert_eq!(
        marshal(&unmarshal::<jiff::Timestamp>(leap).unwrap()).unwrap(),
        repeated
    );
    assert_eq!(
        marshal(&unmarshal::<time::OffsetDateTime>(leap).unwrap()).unwrap(),
        repeated
    );
}

#[test]
fn the_zones_of_rfc_822_have_their_offsets() {
    holder!(Mail: chrono::DateTime<chrono::FixedOffset>, format = "RFC1123");
    let mail: Mail =
        super::read(&Options::new(), r#"{"v":"Fri, 25 Dec 2026 08:00:00 PST"}"#).unwrap();
    assert_eq!(mail.v.to_rfc3339(), "2026-12-25T08:00:00-08:00");
    assert_form!(
        chrono::DateTime<chrono::FixedOffset>,
        mail.v,
        r#""Fri, 25 Dec 2026 08:00:00 -0800""#,
        format = "RFC1123"
    );
}
