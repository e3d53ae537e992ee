//! `Error::span` and `Spanned`.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use json_core::{
    ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, Spanned, Value, marshal,
    unmarshal, unmarshal_into,
};
use tests::OneByte;

use crate::errors::read;

#[track_caller]
fn marked<T: JsonUnmarshalOwned + Debug + PartialEq>(input: &str) -> Option<&str> {
    let span = read::<T>(input).unwrap_err().span()?;
    Some(&input[span.start as usize..span.end as usize])
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(reject_unknown, required)]
struct Point {
    x: u8,
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(try_from = "Vec<u16>")]
struct Never;

impl TryFrom<Vec<u16>> for Never {
    type Error = &'static str;

    fn try_from(_: Vec<u16>) -> Result<Self, Self::Error> {
        Err("never")
    }
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(tag = "t")]
enum Tagged {
    Only,
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(untagged)]
enum Either {
    Flag(bool),
    Point(Point),
}

#[test]
fn an_error_spans_its_value_or_name() {
    assert_eq!(marked::<Point>(r#"{"x": 256 }"#), Some("256"));
    assert_eq!(marked::<Point>(r#"{"x": "a\"b" }"#), Some(r#""a\"b""#));
    assert_eq!(marked::<Point>(r#"{"y\n" : 1}"#), Some(r#""y\n""#));
    assert_eq!(marked::<Vec<Point>>("[ { } ]"), Some("{ }"));
    assert_eq!(marked::<Vec<Never>>("[ [1, 2] ]"), Some("[1, 2]"));
    assert_eq!(marked::<Vec<[u16; 2]>>("[ [1] ]"), Some("[1]"));
    assert_eq!(
        marked::<BTreeMap<u8, u8>>(r#"{"300": 1}"#),
        Some(r#""300""#)
    );
    assert_eq!(
        marked::<Value>(r#"{"a": 1, "\u0061": 2}"#),
        Some(r#""\u0061""#)
    );
    assert_eq!(marked::<Value>("[1e999]"), Some("1e999"));
    assert_eq!(
        marked::<Tagged>(r#"{"a": 1, "t": "Other"}"#),
        Some(r#""Other""#)
    );
    assert_eq!(marked::<Vec<Either>>(r#"[{"x": -1}]"#), Some("-1"));
}

#[test]
fn an_unknown_end_gives_no_span() {
    assert_eq!(marked::<Point>(r#"{"x": [1]}"#), None);
    assert_eq!(marked::<Point>(r#"{"x": ?}"#), None);
    assert_eq!(marshal(&f64::NAN).unwrap_err().span(), None);
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Route {
    #[json(string)]
    id: Spanned<u64>,
    #[json(format = "units", omitzero)]
    wait: Option<Spanned<Duration>>,
    hops: Spanned<BTreeMap<Spanned<String>, Spanned<bool>>>,
}

#[test]
fn spanned_is_read_and_written_as_its_value() {
    let input = r#"{"id":"7","wait":"1s","hops":{"a":true}}"#;
    let from_reader = Options::new().unmarshal_read::<Route>(OneByte(input.as_bytes()));
    for route in [unmarshal::<Route>(input).unwrap(), from_reader.unwrap()] {
        let (key, value) = route.hops.get_key_value("a").unwrap();
        let spans = [
            &route.id.span,
            &route.wait.as_ref().unwrap().span,
            &route.hops.span,
            &key.span,
            &value.span,
        ];
        assert_eq!(spans, [&(6..9), &(17..21), &(29..39), &(30..33), &(34..38)]);
        assert_eq!(marshal(&route).unwrap(), input);
    }
    let twice = unmarshal::<Route>(r#"{"hops":{"a":true,"a":true}}"#);
    assert_eq!(twice.unwrap_err().kind(), ErrorKind::DuplicateName);
}

#[test]
fn an_absent_value_has_an_empty_span_until_it_is_merged() {
    let mut route: Route = unmarshal(r#"{"id":null,"hops":{"a":true}}"#).unwrap();
    assert_eq!((route.id.value, route.id.span.clone()), (0, 6..10));
    unmarshal_into(r#"{"hops":{"b":true}}"#, &mut route).unwrap();
    assert_eq!((route.hops.len(), route.hops.span), (2, 8..18));
    assert_eq!(unmarshal::<Route>("{}").unwrap().id.span, 0..0);
}
