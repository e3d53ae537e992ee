use fastrand::Rng;
use json_time::decimal::{self, Unit};
use json_time::rfc3339::{self, Precision, Syntax};
use json_time::{
    Buffer, Date, DateTime, Duration, Layout, Time, civil, iso_duration, named, units,
};

use crate::{CASES, random_duration, random_time, written};

const UNITS: [Unit; 4] = [
    Unit::Second,
    Unit::Millisecond,
    Unit::Microsecond,
    Unit::Nanosecond,
];

#[test]
fn whole_layouts_keep_the_value() {
    let mut rng = Rng::with_seed(5);
    for pattern in [
        "2006-01-02T15:04:05.999999999Z07:00",
        "Monday January _2 2006 3:4:5,000000000 pm MST",
        "2006 __2 03PM 04 05.000000000 -070000",
        "_2006_002_150405.999999999Z0700",
        "2006-01-02 15:04:05.999999999 -0700 MST",
        "15:04:05.01.02.2006 .000000000 -07:00:00",
        "%+",
        "%s%.f %z",
        "%c %N %Z",
        "%02C%y q%q %m %d %r %9f%z",
    ] {
        let layout = Layout::new(pattern);
        for _ in 0..CASES {
            let value = random_time(&mut rng);
            let text = written(&layout, &value);
            assert_eq!(
                layout.parse(text.as_bytes()),
                Ok(value),
                "{pattern}: {text}"
            );
        }
    }
}

#[test]
fn named_layouts_keep_the_text() {
    use named::*;
    let mut rng = Rng::with_seed(6);
    for layout in [
        &ANSIC,
        &UNIX_DATE,
        &RUBY_DATE,
        &RFC822,
        &RFC822Z,
        &RFC850,
        &RFC1123,
        &RFC1123Z,
        &KITCHEN,
        &STAMP,
        &STAMP_MILLI,
        &STAMP_MICRO,
        &STAMP_NANO,
        &DATE_TIME,
        &DATE_ONLY,
        &TIME_ONLY,
    ] {
        for _ in 0..CASES {
            // Within the years that two digits can stand for.
            let value = DateTime::from_unix(
                rng.i64(0..3_000_000_000),
                rng.u32(..1_000_000_000),
                rng.i32(-12..=12) * 1800,
            );
            let text = written(layout, &value.unwrap());
            assert_eq!(
                written(layout, &layout.parse(text.as_bytes()).unwrap()),
                text
            );
        }
    }
}

#[test]
fn negative_years_in_strftime() {
    let layout = Layout::new("%Y%m%d");
    let value = DateTime::utc(Date::new(-1, 2, 3).unwrap(), Time::MIDNIGHT);
    assert_eq!(written(&layout, &value), "-00010203");
    assert_eq!(layout.parse(b"-00010203"), Ok(value));
}

#[test]
fn civil_values() {
    let mut rng = Rng::with_seed(7);
    let mut out = Buffer::new();
    for _ in 0..CASES {
        let value = random_time(&mut rng);
        civil::write_date(value.date(), &mut out).unwrap();
        assert_eq!(civil::parse_date(out.as_bytes()), Ok(value.date()));
        civil::write_time(value.time(), &mut out);
        assert_eq!(civil::parse_time(out.as_bytes()), Ok(value.time()));
        civil::write_date_time(&value, &mut out).unwrap();
        assert_eq!(
            civil::parse_date_time(out.as_bytes()),
            Ok(DateTime::utc(value.date(), value.time()))
        );
    }
}

#[test]
fn durations() {
    let mut rng = Rng::with_seed(8);
    let mut out = Buffer::new();
    let extremes = [true, false].map(|negative| Duration::new(negative, core::time::Duration::MAX));
    for value in (0..CASES)
        .map(|_| random_duration(&mut rng))
        .chain(extremes)
    {
        for unit in UNITS {
            decimal::write(value, unit, &mut out);
            assert_eq!(
                decimal::from_digits(
                    value.is_negative(),
                    out.as_bytes(),
                    -(out
                        .as_str()
                        .split_once('.')
                        .map_or(0, |parts| parts.1.len()) as i64),
                    unit
                ),
                Ok(value),
                "{}",
                out.as_str()
            );
        }
        let sign = if value.is_negative() { -1 } else { 1 };
        let nanos = sign * value.magnitude().as_nanos() as i128;
        assert_eq!(out.as_str(), nanos.to_string());
        units::write(value, &mut out);
        assert_eq!(units::parse(out.as_bytes()), Ok(value), "{}", out.as_str());
        iso_duration::write(value, &mut out);
        assert_eq!(
            iso_duration::parse(out.as_bytes()),
            Ok(value),
            "{}",
            out.as_str()
        );

        if let (Ok((seconds, part)), Ok((floor, after))) = (value.to_signed(), value.to_floor()) {
            assert_eq!(i128::from(floor) * 1_000_000_000 + i128::from(after), nanos);
            assert_eq!(Duration::from_signed(seconds, part), value);
            assert_eq!(Duration::from_signed(floor, after as i32), value);
        }
    }
}

fn damaged(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut text = text.to_vec();
    let at = rng.usize(..text.len());
    let byte = if rng.bool() {
        rng.u8(..)
    } else {
        *rng.choice(b"0123456789:/-+., Z").unwrap()
    };
    match rng.u8(..4) {
        0 => text.insert(at, byte),
        1 => text.truncate(at),
        _ => text[at] = byte,
    }
    text
}

/// A lower-case `t` sends a text to the plain parser, so the two parsers can be compared.
#[test]
fn the_fast_rfc3339_parser_agrees_with_the_plain_one() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..50 * CASES {
        let value = random_time(&mut rng);
        let mut out = [0; rfc3339::MAX_LEN];
        let len = rfc3339::write(&value, Precision::Nanoseconds, &mut out).unwrap();
        assert_eq!(rfc3339::parse_prefix(&out), Some((value, len)));
        let text = damaged(&out[..len], &mut rng);
        assert_eq!(
            rfc3339::parse(&text, Syntax::Strict),
            rfc3339::parse(&text.to_ascii_lowercase(), Syntax::Strict),
            "{}",
            text.escape_ascii()
        );
    }
}

/// Whatever a random layout accepts, even from a damaged text, it can write and accept again.
#[test]
fn random_layouts_and_damaged_texts() {
    let go = [
        "2006", "Jan", "_2", "002", "15", "03", "04", "05", ".000", ".99", "PM", "MST", "Z07:00",
    ];
    let strftime = [
        "%Y", "%B", "%e", "%j", "%U", "%V", "%a", "%l", "%p", "%S", "%.f", "%:::z", "%20s",
    ];
    let mut rng = Rng::with_seed(10);
    let mut out = Buffer::new();
    let mut accepted = 0;
    for _ in 0..10 * CASES {
        let elements = if rng.bool() { go } else { strftime };
        let chosen: Vec<&str> = (0..rng.usize(1..7))
            .map(|_| elements[rng.usize(..elements.len())])
            .collect();
        let pattern = chosen.join("|") + "é";
        let layout = Layout::new(&pattern);
        let text = damaged(
            written(&layout, &random_time(&mut rng)).as_bytes(),
            &mut rng,
        );
        let Ok(value) = layout.parse(&text) else {
            continue;
        };
        if layout.write(&value, &mut out).is_ok() && !pattern.contains(['U', 'V', '.']) {
            assert!(
                layout.parse(out.as_bytes()).is_ok(),
                "{pattern}: {}",
                out.as_str()
            );
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
