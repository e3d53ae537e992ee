//! Runs `time.jsonl` on every type that keeps an offset and every signed duration.

use std::fmt::Debug;

use json_core::{JsonMarshal, JsonUnmarshalOwned};

use crate::cases::{self, Case};

/// `holder` builds the struct from a case's value, with the time crate's own parser.
fn check<H: JsonMarshal + JsonUnmarshalOwned + Debug>(
    case: &Case,
    holder: impl Fn(&str) -> H,
) -> Result<(), String> {
    if case.text("op").starts_with("write") {
        let written = case.options().marshal(&holder(case.text("value")));
        return case.expect(
            "output",
            written.map(Into::into).map_err(|error| ("marshal", error)),
        );
    }
    let input = String::from_utf8(case.inputs().remove(0)).unwrap();
    let outcome = super::read::<H>(&case.options(), &input).map(|found| {
        match case.0["want"]["value"].as_str() {
            // `==` on instants ignores the offset; `Debug` shows it.
            Some(wanted) if format!("{:?}", holder(wanted)) == format!("{found:?}") => {
                wanted.into()
            }
            _ => format!("{found:?}").into(),
        }
    });
    case.expect("value", outcome.map_err(|error| ("unmarshal", error)))
}

macro_rules! check_with_format {
    ($case:ident, $type:ty, $parse:expr, $($format:tt)*) => {
        match $case.text("format") {
            "" => {
                holder!(Holder: $type);
                check($case, |text| Holder { v: $parse(text) })
            }
            $($format => {
                holder!(Holder: $type, format = $format);
                check($case, |text| Holder { v: $parse(text) })
            })*
            other => panic!("no struct has the format {other}"),
        }
    };
}

macro_rules! run_cases {
    ($time:ty, $parse_time:expr, $duration:ty, $from_nanos:expr) => {
        let parse_duration = |text: &str| $from_nanos(text.parse().unwrap());
        cases::run(include_str!("../../../conformance/time.jsonl"), 963, |case| match case.text("op") {
            "read_time" | "write_time" => check_with_format!(case, $time, $parse_time,
                "ANSIC" "UnixDate" "RubyDate" "RFC822" "RFC822Z" "RFC850" "RFC1123" "RFC1123Z"
                "RFC3339" "RFC3339Nano" "Kitchen" "Stamp" "StampMilli" "StampMicro" "StampNano"
                "DateTime" "DateOnly" "TimeOnly" "unix" "unixmilli" "unixmicro" "unixnano"
                "2006-01-02" "02/01/2006 15:04" "20060102T150405Z0700" "2006-002" "_2.1.06 4:5 -07"
                "Monday, January 2 2006 3:04:05.000 pm" "2006-01-02 15:04:05.999999 -07:00"
                "2006-01-02T15:04:05,000Z07:00:00"
            ),
            "read_duration" | "write_duration" => check_with_format!(case, $duration, parse_duration,
                "sec" "milli" "micro" "nano" "units" "iso8601"
            ),
            other => panic!("no op named {other}"),
        })
    };
}

fn chrono_time(text: &str) -> chrono::DateTime<chrono::FixedOffset> {
    chrono::DateTime::parse_from_rfc3339(text).unwrap()
}

fn jiff_time(text: &str) -> jiff::ZonedDateTime {
    let offset = jiff::tz::Offset::from_seconds(chrono_time(text).offset().local_minus_utc());
    text.parse::<jiff::Timestamp>()
        .unwrap()
        .to_zoned_datetime(offset.unwrap().to_time_zone())
}

fn time_time(text: &str) -> time::OffsetDateTime {
    let zoned = jiff_time(text);
    time::OffsetDateTime::from_unix_timestamp_nanos(zoned.timestamp().as_nanosecond())
        .unwrap()
        .to_offset(time::UtcOffset::from_whole_seconds(zoned.offset().seconds()).unwrap())
}

#[test]
fn chrono_types() {
    use chrono::{DateTime, FixedOffset, TimeDelta};
    run_cases!(
        DateTime<FixedOffset>,
        chrono_time,
        TimeDelta,
        TimeDelta::nanoseconds
    );
}

#[test]
fn jiff_types() {
    use jiff::{SignedDuration, ZonedDateTime};
    run_cases!(
        ZonedDateTime,
        jiff_time,
        SignedDuration,
        SignedDuration::from_nanos
    );
}

#[test]
fn time_types() {
    use time::{OffsetDateTime, SignedDuration};
    run_cases!(
        OffsetDateTime,
        time_time,
        SignedDuration,
        SignedDuration::nanoseconds
    );
}
