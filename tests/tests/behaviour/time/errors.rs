//! Each failure has its kind, its position and its cause.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use json_core::ErrorKind::{InvalidValue, OutOfRange, Unsupported, WrongKind};
use json_core::{Options, marshal};

macro_rules! assert_refused {
    ($type:ty, $json:expr, $kind:expr, $cause:expr $(, $($attribute:tt)*)?) => {{
        holder!(Holder: $type $(, $($attribute)*)?);
        let error = super::read::<Holder>(&Options::new(), &format!(r#"{{"v": {}}}"#, $json)).unwrap_err();
        assert_eq!((error.kind(), error.pointer().as_str(), error.offset()), ($kind, "/v", 6), "{error}");
        assert!(error.message().contains($cause), "{error}");
        assert!(!error.message().contains($json.trim_matches('"')) || $json == "null", "{error}");
    }};
}

#[test]
fn timestamps() {
    for (json, kind, cause) in [
        (
            r#""2026-02-29T00:00:00Z""#,
            InvalidValue,
            "day out of range",
        ),
        (
            r#""2026-02-28T00:00:00+24:00""#,
            InvalidValue,
            "offset out of range",
        ),
        (r#""2026-02-28T00:00:00""#, InvalidValue, "missing offset"),
        (r#""2026-02-28""#, InvalidValue, "a date with no time"),
        (
            r#""2026-02-28 00:00:00Z""#,
            InvalidValue,
            "expected `T` at byte 10",
        ),
        (
            r#""2026-02-28T0:00:00Z""#,
            InvalidValue,
            "`parse_time_with_loose_rfc3339`",
        ),
        ("1700000000", WrongKind, r#"`format = "unix"`"#),
        ("null", WrongKind, "found null"),
    ] {
        assert_refused!(SystemTime, json, kind, cause);
    }
}

#[test]
fn layouts_and_civil_types() {
    assert_refused!(
        SystemTime,
        r#""25 Dec 26 08:00 CET""#,
        InvalidValue,
        "unknown zone",
        format = "RFC822"
    );
    assert_refused!(
        SystemTime,
        r#""25 Dec 26 08:00""#,
        InvalidValue,
        "missing offset",
        format = "RFC822Z"
    );
    assert_refused!(
        SystemTime,
        r#""Mon 2026-12-25""#,
        InvalidValue,
        "weekday contradicts",
        format = "%a %F"
    );
    assert_refused!(
        SystemTime,
        r#""25.12.2026""#,
        InvalidValue,
        "layout `%d/%m/%Y`",
        format = "%d/%m/%Y"
    );
    assert_refused!(
        chrono::NaiveDate,
        r#""2026-12-25T00:00:00Z""#,
        InvalidValue,
        "a time of day after"
    );
    assert_refused!(
        jiff::civil::DateTime,
        r#""2026-12-25T00:00:00Z""#,
        InvalidValue,
        "found an offset"
    );
    assert_refused!(
        time::Time,
        r#""24:00:00""#,
        InvalidValue,
        "hour out of range"
    );
}

#[test]
fn values_beyond_the_type() {
    assert_refused!(
        jiff::Timestamp,
        r#""9999-12-31T23:59:59Z""#,
        OutOfRange,
        "`jiff::Timestamp`"
    );
    assert_refused!(
        time::UtcDateTime,
        r#""9999-12-31T23:59:59-01:00""#,
        OutOfRange,
        "out of range"
    );
    assert_refused!(
        time::OffsetDateTime,
        "1700000000000",
        OutOfRange,
        "out of range",
        format = "unix"
    );
    assert_refused!(
        chrono::DateTime<chrono::Utc>,
        "9000000000000",
        OutOfRange,
        "out of range",
        format = "unix"
    );
    assert_refused!(
        SystemTime,
        "9".repeat(40),
        OutOfRange,
        "out of range",
        format = "unixnano"
    );
    assert_refused!(Duration, "-0.5", OutOfRange, "negative", format = "sec");
    assert_refused!(
        Duration,
        r#""-1ns""#,
        OutOfRange,
        "negative",
        format = "units"
    );
    assert_refused!(
        chrono::TimeDelta,
        "9223372036854775808",
        OutOfRange,
        "out of range",
        format = "milli"
    );
    assert_refused!(
        jiff::SignedDuration,
        "9223372036854775808",
        OutOfRange,
        "out of range",
        format = "sec"
    );
}

#[test]
fn durations() {
    assert_refused!(Duration, "15", Unsupported, "`format`");
    assert_refused!(Duration, "1e3", InvalidValue, "exponent", format = "sec");
    assert_refused!(
        Duration,
        r#""15""#,
        WrongKind,
        "`#[json(string)]`",
        format = "sec"
    );
    assert_refused!(Duration, "15", WrongKind, "a string", format = "units");
    assert_refused!(
        Duration,
        r#""15""#,
        InvalidValue,
        "missing unit",
        format = "units"
    );
    assert_refused!(
        Duration,
        r#""1d""#,
        InvalidValue,
        "unknown unit",
        format = "units"
    );
    assert_refused!(
        Duration,
        r#""P1D""#,
        InvalidValue,
        "no fixed length",
        format = "iso8601"
    );
}

#[test]
fn values_that_cannot_be_written() {
    let year_10000 = UNIX_EPOCH + Duration::from_secs(253_402_300_800);
    let mean_time = chrono::FixedOffset::east_opt(1172).unwrap();
    holder!(Dated: SystemTime, format = "DateOnly");
    for (outcome, pointer, kind, cause) in [
        (marshal(&[UNIX_EPOCH, year_10000]), "/1", OutOfRange, "year"),
        (marshal(&Dated { v: year_10000 }), "/v", OutOfRange, "year"),
        (marshal(&[jiff::Timestamp::MIN]), "/0", OutOfRange, "year"),
        (marshal(&[chrono::NaiveDate::MAX]), "/0", OutOfRange, "year"),
        (
            marshal(&[chrono::DateTime::UNIX_EPOCH.with_timezone(&mean_time)]),
            "/0",
            OutOfRange,
            "offset",
        ),
        (marshal(&[Duration::ZERO]), "/0", Unsupported, "`format`"),
    ] {
        let error = outcome.unwrap_err();
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (kind, pointer),
            "{error}"
        );
        assert!(error.message().contains(cause), "{error}");
    }
    assert_form!(SystemTime, year_10000, "253402300800", format = "unix");
}
