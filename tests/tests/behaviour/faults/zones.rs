//! Zones and leap seconds are kept, or refused.

use std::time::SystemTime;

use jiff::{Timestamp, ZonedDateTime, civil, tz::TimeZone};
use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, marshal};

fn takes<T: JsonUnmarshalOwned>(text: &str) -> bool {
    let read = Options::new()
        .allow_loose_values(true)
        .unmarshal::<T>(&format!(r#""{text}""#));
    read.inspect_err(|error| assert_eq!(error.kind(), ErrorKind::InvalidValue))
        .is_ok()
}

#[test]
fn a_named_zone_is_written_unless_a_format_leaves_it_out() {
    #[derive(JsonMarshal)]
    struct Plain(#[json(format = "RFC3339")] ZonedDateTime);

    // RFC 8536: no transitions, and one kind of local time, an hour east of UTC.
    let counts = [0_u32, 0, 0, 0, 1, 4].map(u32::to_be_bytes).concat();
    let tzif = [
        b"TZif",
        &[0; 16][..],
        &counts,
        &3600_i32.to_be_bytes(),
        b"\0\0CET\0",
    ]
    .concat();
    let zoned = |zone| ZonedDateTime::new(Timestamp::UNIX_EPOCH, zone);
    let oslo = zoned(TimeZone::tzif("Europe/Oslo", &tzif).unwrap());
    assert_eq!(
        marshal(&oslo).unwrap(),
        r#""1970-01-01T01:00:00+01:00[Europe/Oslo]""#
    );
    assert_eq!(
        marshal(&Plain(oslo)).unwrap(),
        r#""1970-01-01T01:00:00+01:00""#
    );
    assert_eq!(
        marshal(&zoned(TimeZone::UTC)).unwrap(),
        r#""1970-01-01T00:00:00Z""#
    );
}

#[test]
fn a_leap_second_only_ends_a_month_in_utc() {
    #[derive(JsonUnmarshal)]
    struct Laid(#[json(format = "%+")] SystemTime);

    for (text, is_leap) in [
        ("2016-12-31T23:59:60+00:00", true),
        ("2017-01-01T05:29:60.5+05:30", true),
        ("2015-06-30T16:59:60-07:00", true),
        ("2016-12-31T10:15:60+00:00", false),
        ("2016-12-30T23:59:60+00:00", false),
        ("2016-12-31T23:59:60+01:00", false),
    ] {
        let annotated = format!("{text}[{}]", &text[text.len() - 6..]);
        let taken = [
            takes::<SystemTime>(text),
            takes::<Laid>(text),
            takes::<chrono::DateTime<chrono::Utc>>(text),
            takes::<time::OffsetDateTime>(text),
            takes::<ZonedDateTime>(&annotated),
        ];
        assert_eq!(taken, [is_leap; 5], "{text}");
    }
    // A wall clock may be in any zone.
    assert!(takes::<civil::DateTime>("2017-01-01T00:59:60") && takes::<civil::Time>("05:29:60"));
    assert!(!takes::<civil::DateTime>("2017-01-15T00:59:60") && !takes::<civil::Time>("10:15:60"));
    let misplaced = chrono::NaiveTime::from_hms_milli_opt(10, 15, 59, 1000);
    assert_eq!(
        marshal(&misplaced).unwrap_err().kind(),
        ErrorKind::OutOfRange
    );
}

#[test]
fn a_critical_zone_is_honoured_or_refused() {
    for (rest, is_taken) in [
        ("+05:00[Europe/Paris]", true),
        ("+05:00[!+05:00]", true),
        ("Z[!UTC]", true),
        ("+05:00[!Europe/Paris]", false),
        ("+05:00[!+01:00]", false),
        ("+05:00[!UTC]", false),
    ] {
        let text = format!("2024-02-29T12:00:00{rest}");
        assert_eq!(takes::<SystemTime>(&text), is_taken, "{rest}");
        assert_eq!(
            takes::<chrono::DateTime<chrono::FixedOffset>>(&text),
            is_taken,
            "{rest}"
        );
        assert!(is_taken || !takes::<ZonedDateTime>(&text), "{rest}");
    }
}
