use json_time::decimal::{self, Unit};
use json_time::rfc3339::{self, Precision, Syntax};
use json_time::{
    Buffer, Date, DateTime, Error, Field, Layout, LayoutError, Time, civil, iso_duration, named,
    units,
};

#[test]
fn rfc3339_causes() {
    for (text, cause) in [
        ("2026-02-29T00:00:00Z", Error::OutOfRange(Field::Day)),
        ("2026-13-01T00:00:00Z", Error::OutOfRange(Field::Month)),
        ("2026-01-01T24:00:00Z", Error::OutOfRange(Field::Hour)),
        ("2026-01-01T00:60:00Z", Error::OutOfRange(Field::Minute)),
        ("2026-01-01T00:00:61Z", Error::OutOfRange(Field::Second)),
        (
            "2026-01-01T00:00:00+24:00",
            Error::OutOfRange(Field::Offset),
        ),
        ("2026-01-01T00:00:00.5", Error::MissingOffset),
        ("2026-01-01", Error::MissingTime),
        (
            "2026-01-01 00:00:00Z",
            Error::Expected {
                what: "`T`",
                at: 10,
            },
        ),
        (
            "2026-01-01T00:00:00.Z",
            Error::Expected {
                what: "a digit",
                at: 20,
            },
        ),
    ] {
        for syntax in [Syntax::Strict, Syntax::Loose] {
            assert_eq!(
                rfc3339::parse(text.as_bytes(), syntax),
                Err(cause),
                "{text}"
            );
        }
    }
}

#[test]
fn layout_causes() {
    for (pattern, text, cause) in [
        ("2006-01-02", "2026-04-31", Error::OutOfRange(Field::Day)),
        ("2006-01-02", "2026-04-30T00:00:00Z", Error::UnexpectedTime),
        ("2006-01-02 15:04", "2026-04-30", Error::MissingTime),
        ("15:04 -0700", "10:00", Error::MissingOffset),
        ("15:04 MST", "10:00 CET", Error::UnknownZone),
        ("-0700 MST", "+0100 CET", Error::UnknownZone),
        ("15:04:05", "23:59:60", Error::OutOfRange(Field::Second)),
        ("2006-002", "2026-366", Error::OutOfRange(Field::DayOfYear)),
        (
            "2006-002 Jan",
            "2026-032 Jan",
            Error::Inconsistent(Field::Month),
        ),
        (
            "%a %F",
            "Mon 2026-12-25",
            Error::Inconsistent(Field::Weekday),
        ),
        ("%H %p", "13 AM", Error::Inconsistent(Field::Meridiem)),
        ("%G-%V", "2025-53", Error::OutOfRange(Field::IsoWeek)),
        ("%s", "9223372036854775807", Error::OutOfRange(Field::Year)),
        ("%s", "9223372036854775808", Error::Overflow),
    ] {
        assert_eq!(
            Layout::new(pattern).parse(text.as_bytes()),
            Err(cause),
            "{pattern}"
        );
    }
}

#[test]
fn zones_with_a_known_offset_are_not_errors() {
    for (pattern, text, hours) in [
        ("MST", "PDT", -7),
        ("MST", "+03", 3),
        ("-0700 MST", "+0800 CST", 8),
    ] {
        let offset = Layout::new(pattern)
            .parse(text.as_bytes())
            .map(|value| value.offset());
        assert_eq!(offset, Ok(hours * 3600), "{text}");
    }
}

#[test]
fn civil_and_duration_causes() {
    assert_eq!(
        civil::parse_date(b"2026-01-01T00:00:00"),
        Err(Error::UnexpectedTime)
    );
    assert_eq!(
        civil::parse_date_time(b"2026-01-01T00:00:00Z"),
        Err(Error::UnexpectedOffset)
    );
    assert_eq!(units::parse(b"1"), Err(Error::MissingUnit));
    assert_eq!(units::parse(b"1d"), Err(Error::UnknownUnit));
    assert_eq!(
        units::parse(b"18446744073709551615s1s"),
        Err(Error::Overflow)
    );
    assert_eq!(
        units::parse(format!("{}h", "9".repeat(50)).as_bytes()),
        Err(Error::Overflow)
    );
    assert_eq!(iso_duration::parse(b"P1DT1H"), Err(Error::CalendarUnit));
    assert_eq!(
        decimal::from_digits(false, b"18446744073709551616", 0, Unit::Second),
        Err(Error::Overflow)
    );
    assert_eq!(
        units::parse(b"-1ns").unwrap().to_unsigned(),
        Err(Error::Negative)
    );
}

#[test]
fn values_that_cannot_be_written() {
    let write = |value| rfc3339::write(&value, Precision::Seconds, &mut [0; rfc3339::MAX_LEN]);
    for year in [-1, 10_000] {
        let value = DateTime::utc(Date::new(year, 1, 1).unwrap(), Time::MIDNIGHT);
        assert_eq!(write(value), Err(Error::UnwritableYear));
        assert_eq!(
            named::DATE_ONLY.write(&value, &mut Buffer::new()),
            Err(Error::UnwritableYear)
        );
        assert_eq!(
            civil::write_date(value.date(), &mut Buffer::new()),
            Err(Error::UnwritableYear)
        );
    }
    assert_eq!(
        write(DateTime::from_unix(0, 0, 1172).unwrap()),
        Err(Error::UnwritableOffset)
    );
}

#[test]
fn patterns_that_are_not_layouts() {
    for (pattern, cause) in [
        ("Janet Month", LayoutError::NoElement),
        ("2023-01-02", LayoutError::NotTheReferenceTime),
        ("%Y %Q", LayoutError::UnknownDirective(3)),
        ("%:d", LayoutError::UnknownDirective(0)),
        ("%21d", LayoutError::BadWidth),
        ("%.0f", LayoutError::BadWidth),
        ("05.0000000000", LayoutError::BadWidth),
        (&"%F".repeat(20), LayoutError::TooLong),
        (&"%B".repeat(40), LayoutError::TooLong),
    ] {
        assert_eq!(Layout::compile(pattern).err(), Some(cause), "{pattern}");
    }
}
