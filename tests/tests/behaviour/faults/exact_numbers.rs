//! A number keeps its value in a tree, and in its canonical form unless it is a fraction.

use std::hash::{BuildHasher, RandomState};

use json_core::{
    Document, ErrorKind, JsonMarshal, JsonUnmarshal, Number, Options, RawValue, Value,
};
use json_core::{canonicalize, from_value, json, marshal, to_value, unmarshal};
use tests::Random;

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

/// The sign, the significant digits and the power of ten of the last of them.
fn exact(text: &str) -> (bool, String, i64) {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{}{fraction}", whole.trim_start_matches('-'));
    let zeros = all.len() - all.trim_end_matches('0').len();
    let power = exponent.parse::<i64>().unwrap() + zeros as i64 - fraction.len() as i64;
    match all.trim_matches('0') {
        "" => (text.starts_with('-'), String::new(), 0),
        digits => (text.starts_with('-'), digits.into(), power),
    }
}

fn any_number(rng: &mut Random) -> String {
    fn digits(rng: &mut Random, most: usize) -> String {
        let pool: &[u8] = [&b"0123456789"[..], b"0001", b"9990"][rng.below(3)];
        (0..=rng.below(most))
            .map(|_| char::from(pool[rng.below(pool.len())]))
            .collect()
    }
    let most = [3, 10, 20, 40][rng.below(4)];
    let whole = digits(rng, most);
    let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty());
    let mut text = format!("{}{}", ["", "-"][rng.below(2)], whole.unwrap_or("0"));
    if rng.below(4) > 0 {
        text += &format!(".{}", digits(rng, most));
    }
    match rng.below(8) {
        0 => format!("{text}e{}", rng.below(25)),
        1 => format!("{text}E+{}", rng.below(260)),
        2 => format!("{text}e-{}", rng.below(25)),
        3 => format!("{text}e-{}", digits(rng, 6)),
        _ => text,
    }
}

#[test]
fn no_number_changes_its_value_on_its_way_through_a_tree() {
    let (mut rng, hasher) = (Random(8785), RandomState::new());
    let indented = Options::new().multiline(true).format_float_with_point(true);
    for _ in 0..20_000 {
        let text = any_number(&mut rng);
        let listed = format!("[{text}]");
        let value: Value = super::read(&listed).unwrap();
        let document: Document = super::read(&listed).unwrap();
        let written = marshal(&value[0]).unwrap();
        for trip in [
            &written,
            &number(&text).to_string(),
            &document[0].to_string(),
            &document.to_value().unwrap()[0].to_string(),
            &indented.marshal(&value.clone()[0]).unwrap(),
            &from_value::<RawValue>(&value[0]).unwrap().to_string(),
            &to_value(&RawValue::parse(&text).unwrap())
                .unwrap()
                .to_string(),
        ] {
            assert_eq!(exact(trip), exact(&text), "{text} became {trip}");
        }

        let float: f64 = text.parse().unwrap();
        assert_eq!(value[0].as_f64().map(f64::to_bits), Some(float.to_bits()));
        let shortest = marshal(&float).unwrap();
        let is_float = exact(&shortest) == exact(&text);
        assert_eq!(
            value[0].as_number() == Number::from_f64(float).as_ref(),
            is_float,
            "{text}"
        );
        assert!(
            !is_float || !value[0].is_f64() || written == shortest,
            "{text} as {written}"
        );

        let (negative, digits, power) = exact(&text);
        let sign = if negative { "-" } else { "" };
        let respelled = number(&format!(
            "{sign}0.0{digits}00e{}",
            power + 1 + digits.len() as i64
        ));
        assert_eq!(respelled, number(&text));
        assert_eq!(hasher.hash_one(&respelled), hasher.hash_one(number(&text)));
        assert_ne!(number(&format!("{sign}{digits}1e{}", power - 1)), respelled);

        let stays = is_float || power < 0;
        assert_eq!(canonicalize(&listed).is_ok(), stays, "{text}");
    }
}

#[test]
fn digits_beyond_those_of_a_float_are_kept() {
    for text in [
        "1234567890123456.78",
        "1e-400",
        "1e-99999999999999999999",
        "0.1000000000000000000000000001",
    ] {
        assert_eq!(unmarshal::<Value>(text).unwrap().to_string(), text);
    }
    assert_ne!(number("1234567890123456.78"), number("1234567890123456.79"));
    assert_ne!(
        number("1e-99999999999999999999"),
        number("1e-99999999999999999998")
    );
    let whole: Value = unmarshal("9007199254740993.0").unwrap();
    assert_eq!(from_value::<u64>(&whole).unwrap(), 9_007_199_254_740_993);
    for beyond in ["1e999", "-1.8e308"] {
        assert_eq!(
            unmarshal::<Value>(beyond).unwrap_err().kind(),
            ErrorKind::OutOfRange
        );
    }
}

#[test]
fn a_precision_rounds_the_exact_value() {
    let shown = |text: &str| format!("{:.2} {:.0}", number(text), number(text));
    assert_eq!(
        shown("1234567890123456.78"),
        "1234567890123456.78 1234567890123457"
    );
    assert_eq!(
        shown("-9999999999999999.999"),
        "-10000000000000000.00 -10000000000000000"
    );
    assert_eq!(shown("0.00500000000000000000001"), "0.01 0");
    assert_eq!(shown("1e-99999999999"), "0.00 0");
}

#[test]
fn omission_and_ranges_go_by_the_exact_value() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Share {
        #[json(omitzero, range = 0..=100)]
        percent: Number,
    }
    let tiny = r#"{"percent":1e-400}"#;
    assert_eq!(marshal(&unmarshal::<Share>(tiny).unwrap()).unwrap(), tiny);
    for outside in ["100.000000000000000001", "-1e-400"] {
        assert!(unmarshal::<Share>(&format!(r#"{{"percent":{outside}}}"#)).is_err());
    }
}

#[test]
fn a_tree_holds_a_nan_and_cannot_be_written() {
    let tree = json!({"a": [1, f64::NAN], "b": Some(f32::NEG_INFINITY)});
    assert!(tree["a"][1].as_f64().unwrap().is_nan());
    assert_eq!(tree, tree.clone());
    assert_eq!(tree.to_string(), r#"{"a":[1,NaN],"b":-Infinity}"#);
    for error in [
        marshal(&tree).unwrap_err(),
        from_value::<RawValue>(&tree).unwrap_err(),
    ] {
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (ErrorKind::OutOfRange, "/a/1")
        );
    }
}

#[test]
fn canonicalize_gives_no_two_integers_one_signature() {
    let rounding = Options::new()
        .canonicalize_raw_ints(true)
        .canonicalize_raw_floats(true);
    for (text, as_in_go) in [
        ("9007199254740993", "9007199254740992"),
        ("9007199254740993.0", "9007199254740992"),
        ("-1e999", "-1.7976931348623157e+308"),
    ] {
        let error = canonicalize(&format!(r#"{{"id": [0, {text}]}}"#)).unwrap_err();
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (ErrorKind::OutOfRange, "/id/1")
        );
        assert_eq!(error.offset(), 11);
        assert_eq!(rounding.reformat(text).unwrap(), as_in_go);
    }
    let kept = canonicalize("[9007199254740992, 1E30, 333333333.33333329, 1e-400]");
    assert_eq!(
        kept.unwrap(),
        "[9007199254740992,1e+30,333333333.3333333,0]"
    );
}
