//! No text or layout makes a time parser panic, and what one reads is written and read back.

use std::time::{Duration as Elapsed, SystemTime};

use json_core::{JsonMarshal, JsonUnmarshal, Options};
use json_time::decimal::{self, Unit};
use json_time::rfc3339::{self, Precision, Syntax};
use json_time::{Buffer, DateTime, Layout, Suggestion, civil, iso_duration, named, units};

const NAMED: [&Layout<'_>; 8] = [
    &named::ANSIC,
    &named::UNIX_DATE,
    &named::RUBY_DATE,
    &named::RFC822,
    &named::RFC850,
    &named::RFC1123Z,
    &named::KITCHEN,
    &named::STAMP_NANO,
];

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Fields {
    a: Option<SystemTime>,
    #[json(format = "unix")]
    b: Option<SystemTime>,
    #[json(format = "unixnano")]
    c: Option<SystemTime>,
    #[json(format = "milli")]
    d: Option<Elapsed>,
    #[json(format = "units")]
    e: Option<Elapsed>,
    #[json(format = "iso8601")]
    f: Option<Elapsed>,
}

/// The bytes are a text, and then perhaps a line break and a layout.
pub fn check(data: &[u8]) {
    let mut lines = data.splitn(2, |&byte| byte == b'\n');
    let text = lines.next().unwrap_or_default();
    match lines.next().map(std::str::from_utf8) {
        Some(Ok(pattern)) => check_pattern(pattern, text),
        Some(Err(_)) => {}
        None => {
            NAMED.iter().for_each(|layout| check_layout(layout, text));
            check_instants(text);
            check_durations(text);
            check_fields(text);
        }
    }
}

fn check_pattern(pattern: &str, text: &[u8]) {
    match Layout::compile(pattern) {
        Ok(layout) => {
            check_layout(&layout, text);
            if let Ok(value) = rfc3339::parse(text, Syntax::Strict) {
                write_and_read(&layout, &value);
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    if let Some(suggestion) = Suggestion::new(pattern) {
        assert!(!suggestion.to_string().is_empty());
    }
}

fn check_layout(layout: &Layout<'_>, text: &[u8]) {
    match layout.parse(text) {
        Ok(value) => write_and_read(layout, &value),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// A layout may lose parts or run them together, so only the form of the results is certain.
fn write_and_read(layout: &Layout<'_>, value: &DateTime) {
    let mut out = Buffer::new();
    if layout.write(value, &mut out).is_ok() {
        assert_eq!(out.as_str().as_bytes(), out.as_bytes());
        if let Ok(read) = layout.parse(out.as_bytes()) {
            assert_eq!(
                DateTime::new(read.date(), read.time(), read.offset()),
                Ok(read)
            );
        }
    }
}

fn check_instants(text: &[u8]) {
    let (strict, loose) = (
        rfc3339::parse(text, Syntax::Strict),
        rfc3339::parse(text, Syntax::Loose),
    );
    if let Some((value, len)) = rfc3339::parse_prefix(text) {
        assert_eq!(rfc3339::parse(&text[..len], Syntax::Strict), Ok(value));
    }
    if let Ok(value) = strict {
        assert_eq!(loose, Ok(value));
        let mut out = [0; rfc3339::MAX_LEN];
        let len = rfc3339::write(&value, Precision::Nanoseconds, &mut out).unwrap();
        assert_eq!(rfc3339::parse(&out[..len], Syntax::Strict), Ok(value));
    }
    let mut out = Buffer::new();
    if let Ok(value) = civil::parse_date(text) {
        civil::write_date(value, &mut out).unwrap();
        assert_eq!(civil::parse_date(out.as_bytes()), Ok(value));
    }
    if let Ok(value) = civil::parse_time(text) {
        civil::write_time(value, &mut out);
        assert_eq!(civil::parse_time(out.as_bytes()), Ok(value));
    }
    if let Ok(value) = civil::parse_date_time(text) {
        civil::write_date_time(&value, &mut out).unwrap();
        assert_eq!(civil::parse_date_time(out.as_bytes()), Ok(value));
    }
}

fn check_durations(text: &[u8]) {
    let mut out = Buffer::new();
    for unit in [
        Unit::Second,
        Unit::Millisecond,
        Unit::Microsecond,
        Unit::Nanosecond,
    ] {
        if let Ok(value) = decimal::from_digits(false, text, -3, unit) {
            decimal::write(value, unit, &mut out);
            let places = out
                .as_str()
                .split_once('.')
                .map_or(0, |parts| parts.1.len());
            assert_eq!(
                decimal::from_digits(false, out.as_bytes(), -(places as i64), unit),
                Ok(value)
            );
        }
    }
    if let Ok(value) = units::parse(text) {
        units::write(value, &mut out);
        assert_eq!(units::parse(out.as_bytes()), Ok(value));
    }
    if let Ok(value) = iso_duration::parse(text) {
        iso_duration::write(value, &mut out);
        assert_eq!(iso_duration::parse(out.as_bytes()), Ok(value));
    }
}

fn check_fields(text: &[u8]) {
    for (name, quote) in [
        ("a", "\""),
        ("b", ""),
        ("c", ""),
        ("d", ""),
        ("e", "\""),
        ("f", "\""),
    ] {
        let (start, end) = (format!("{{\"{name}\":{quote}"), format!("{quote}}}"));
        let input = [start.as_bytes(), text, end.as_bytes()].concat();
        // An offset can carry a time past the years that RFC 3339 can spell in UTC.
        if let Ok(value) = Options::new().unmarshal::<Fields>(&input)
            && let Ok(output) = json_core::marshal(&value)
        {
            assert_eq!(json_core::unmarshal::<Fields>(&output).unwrap(), value);
        }
    }
}
