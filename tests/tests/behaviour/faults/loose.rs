//! Other spellings of the same value, and the forms of times that need no switch.

use std::fmt::Debug;
use std::num::NonZeroU8;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use jiff::ZonedDateTime;
use json_core::ErrorKind::{self, InvalidValue, OutOfRange, WrongKind};
use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, Value, marshal};
use tests::{Random, unmarshal_both};

use crate::faults::read;

const LOOSE: Options = Options::new().allow_loose_values(true);

/// `input` gives `expected` under the switch, and without it an error that names the switch.
#[track_caller]
fn takes<T: JsonUnmarshalOwned + Debug + PartialEq>(input: &str, expected: T) {
    assert_eq!(
        unmarshal_both::<T>(&LOOSE, input).unwrap(),
        expected,
        "{input}"
    );
    let error = read::<T>(input).unwrap_err();
    assert!(
        error
            .hint()
            .is_some_and(|hint| hint.contains("allow_loose_values")),
        "{error}"
    );
    assert!(!error.reason().contains("loose"), "{error}");
}

#[track_caller]
fn refuses<T: JsonUnmarshalOwned + Debug + PartialEq>(input: &str, kind: ErrorKind) {
    assert_eq!(
        unmarshal_both::<T>(&LOOSE, input).unwrap_err().kind(),
        kind,
        "{input}"
    );
}

macro_rules! formatted {
    ($($name:ident($type:ty, $format:literal);)*) => {$(
        #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
        struct $name(#[json(format = $format)] $type);
    )*};
}

formatted! {
    Unix(SystemTime, "unix");
    Millis(Duration, "milli");
    Iso(Duration, "iso8601");
    Token(Vec<u8>, "base64url_nopad");
    Hex(Vec<u8>, "hex");
    Zoned(ZonedDateTime, "RFC9557");
    Shouted(SystemTime, "%^c");
}

#[test]
fn whole_numbers_are_integers() {
    for input in [
        "25.0",
        "2.5e1",
        "2500E-2",
        "0.00025e+5",
        r#""25""#,
        r#""25.0""#,
    ] {
        takes(input, 25_u8);
    }
    takes("9007199254740993.0", 9_007_199_254_740_993_u64);
    takes("-9.223372036854775808e18", i64::MIN);
    takes("3.40282366920938463463374607431768211455e38", u128::MAX);
    takes("1.0", NonZeroU8::MIN);
    for zero in [
        "-0.0",
        "0e99999999999999999999",
        "0.0e-99999999999999999999",
    ] {
        takes(zero, 0_u8);
    }
    for input in [
        "25.5",
        "25.00000000000000000000001",
        "1e-1",
        "1e-99999999999999999999",
    ] {
        refuses::<u64>(input, WrongKind);
        assert_eq!(read::<u64>(input).unwrap_err().hint(), None);
    }
    for input in ["256.0", "-1.0", "1e39", "1e99999999999999999999"] {
        refuses::<u8>(input, OutOfRange);
    }
}

#[test]
fn moving_the_point_never_changes_an_integer() {
    let mut random = Random(14);
    for _ in 0..2000 {
        let value = random.bits().cast_signed() >> random.below(64);
        let digits = value.unsigned_abs().to_string();
        let (whole, fraction) = digits.split_at(1 + random.below(digits.len()));
        let sign = if value < 0 { "-" } else { "" };
        let exponent = fraction.len();
        takes(&format!("{sign}{whole}.{fraction}0e{exponent}"), value);
        refuses::<i64>(&format!("{sign}{whole}.{fraction}01e{exponent}"), WrongKind);
    }
}

#[test]
fn quotes_are_optional() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Id(#[json(string)] u64);

    takes(r#""1.5""#, 1.5_f64);
    takes("7", Id(7));
    takes(r#""1500""#, Millis(Duration::from_millis(1500)));
    assert_eq!(LOOSE.marshal(&(Id(7), 7)).unwrap(), r#"["7",7]"#);
    assert_eq!(LOOSE.unmarshal::<Value>(r#""7""#).unwrap(), "7");
    for input in [
        r#""""#,
        r#"" 7""#,
        r#""07""#,
        r#""+7""#,
        r#""null""#,
        r#""NaN""#,
    ] {
        refuses::<f64>(input, InvalidValue);
    }
    refuses::<bool>(r#""true""#, WrongKind);
    refuses::<String>("7", WrongKind);
}

#[cfg(feature = "ecosystem")]
#[test]
fn the_bridge_is_loose_too() {
    use json_core::Serde;

    takes("2.5e1", Serde(25_u8));
    takes("-25.0", Serde(-25_i32));
    takes(r#""25""#, Serde(25_u64));
    refuses::<Serde<u8>>("2.5", WrongKind);
}

#[test]
fn counts_of_time_take_an_exponent() {
    takes(
        "1.7500000001250E9",
        Unix(UNIX_EPOCH + Duration::new(1_750_000_000, 125_000_000)),
    );
    takes("-1e0", Unix(UNIX_EPOCH - Duration::from_secs(1)));
    takes("2.5e-05", Millis(Duration::from_nanos(25)));
    takes("0e99999999999999999999", Millis(Duration::ZERO));
    refuses::<Millis>("1e99999999999999999999", OutOfRange);
    refuses::<Millis>(r#""1e""#, InvalidValue);
}

#[test]
fn base64_is_of_any_kind() {
    for input in [r#""-_8=""#, r#""-_8""#, r#""+/8""#] {
        takes(input, vec![0xfb_u8, 0xff]);
        takes(input, [0xfb_u8, 0xff]);
    }
    takes(r#""+/8=""#, Token(vec![0xfb, 0xff]));
    for input in [r#""-/8=""#, r#""QQ=""#, r#""Q""#] {
        refuses::<Vec<u8>>(input, InvalidValue);
    }
    refuses::<Hex>(r#""+/8=""#, InvalidValue);
}

/// Long enough for the vector engine, with a bad byte slid through every position.
#[test]
fn long_base64_is_as_strict_as_short() {
    let bytes = Vec::from_iter(0..=254_u8);
    let text = marshal(&bytes).unwrap();
    let by_threes = bytes
        .chunks(3)
        .map(|three| marshal(three).unwrap().replace('"', ""));
    assert_eq!(text.trim_matches('"'), by_threes.collect::<String>());
    assert_eq!(read::<Vec<u8>>(&text).unwrap(), bytes);
    for at in 1..text.len() - 1 {
        let bad = [&text[..at], "-", &text[at + 1..]].concat();
        assert_eq!(
            json_core::unmarshal::<Vec<u8>>(&bad).unwrap_err().kind(),
            InvalidValue
        );
    }
}

#[test]
fn instants_take_related_spellings() {
    for input in [
        "1970-01-01 03:00:00+03:00",
        "1970-01-01T03:00:00+0300",
        "1969-12-31 21:00:00-03",
        "1970-01-01T01:00:00+01:00[Europe/Paris]",
        "1970-01-01T05:30:00+05:30[!+05:30][u-ca=iso8601]",
    ] {
        takes(&format!(r#""{input}""#), UNIX_EPOCH);
    }
    for rest in [
        "", "[UTC]", "+3", "+030", "+03:", "Z[", "Z[]", "Z[UTC]x", "Z[a][b]", "Z[!a=b]",
    ] {
        refuses::<SystemTime>(&format!(r#""1970-01-01T00:00:00{rest}""#), InvalidValue);
    }
}

#[test]
fn durations_take_days_and_weeks() {
    let hours = |count: u64| Iso(Duration::from_secs(count * 3600));
    for (input, count) in [
        ("P0D", 0),
        ("P1DT2H", 26),
        ("P1W", 168),
        ("p1w1d", 192),
        ("P0.5D", 12),
    ] {
        takes(&format!(r#""{input}""#), hours(count));
    }
    for input in [
        "P1M", "P1Y", "P0Y1D", "P", "P1DT", "P1D1W", "PT1D", "P0.5DT1H", "P1D2H",
    ] {
        refuses::<Iso>(&format!(r#""{input}""#), InvalidValue);
    }
}

#[test]
fn a_zoned_time_reads_what_jiff_prints() {
    for text in [
        "2024-02-29T12:00:00.5+05:30[+05:30]",
        "-000044-03-15T12:00:00-01:00[-01:00]",
    ] {
        let (zoned, quoted): (ZonedDateTime, _) = (text.parse().unwrap(), format!(r#""{text}""#));
        assert_eq!(read::<ZonedDateTime>(&quoted).unwrap().to_string(), text);
        assert_eq!(marshal(&Zoned(zoned)).unwrap(), quoted);
        assert_eq!(read::<Zoned>(&quoted).unwrap().0.to_string(), text);
    }
    let utc = r#""2024-02-29T12:00:00+00:00[UTC]""#;
    assert_eq!(marshal(&read::<Zoned>(utc).unwrap()).unwrap(), utc);
    let plain = r#""2024-02-29T12:00:00+05:30""#;
    assert_eq!(marshal(&read::<Zoned>(plain).unwrap().0).unwrap(), plain);
    for rest in ["+01:00[UTC]", "+01:00[Nowhere/Town]", "[UTC]"] {
        let error = read::<ZonedDateTime>(&format!(r#""2024-02-29T12:00:00{rest}""#));
        assert_eq!(error.unwrap_err().kind(), InvalidValue, "{rest}");
    }
}

#[test]
fn the_upper_case_flag_reaches_into_a_shorthand() {
    let text = marshal(&Shouted(UNIX_EPOCH)).unwrap();
    assert_eq!(text, r#""THU JAN  1 00:00:00 1970""#);
    assert_eq!(read::<Shouted>(&text).unwrap(), Shouted(UNIX_EPOCH));
}
