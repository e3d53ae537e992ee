//! Streams and prefixes give nothing that the whole input would not, and hide nothing that it would.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use json_core::stream::{self, Feed};
use json_core::{Decoder, ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Options, Result, Value};
use json_core::{unmarshal, unmarshal_partial};
use tests::OneByte;

type Next<'a, T> = Box<dyn FnMut() -> Option<Result<T>> + 'a>;

fn fed<T: JsonUnmarshalOwned>(mut feed: Feed, input: &str) -> Next<'static, T> {
    feed.push(input).unwrap();
    feed.finish();
    Box::new(move || feed.next_value())
}

fn pulled<'a, T>(mut items: impl Iterator<Item = Result<T>> + 'a) -> Next<'a, T> {
    Box::new(move || items.next())
}

const DEFAULTS: &Options = &Options::new();

fn element_streams<'a, T: JsonUnmarshalOwned + 'a>(input: &'a str) -> Vec<Next<'a, T>> {
    vec![
        pulled(stream::elements(input.as_bytes(), "", DEFAULTS)),
        pulled(stream::elements(OneByte(input.as_bytes()), "", DEFAULTS)),
        fed(Feed::elements("", DEFAULTS), input),
    ]
}

/// The outcomes of the items in every kind of stream, where a panic has none.
fn outcomes<T: JsonUnmarshalOwned>(items: &[&str]) -> Vec<Vec<Result<T, ErrorKind>>> {
    let (array, lines) = (format!("[{}]", items.join(",")), items.join("\n"));
    let mut streams = element_streams(&array);
    streams.extend([
        pulled(stream::values(lines.as_bytes(), DEFAULTS)),
        pulled(stream::lines(lines.as_bytes(), DEFAULTS)),
        fed(Feed::new(DEFAULTS), &lines),
        fed(Feed::lines(DEFAULTS), &lines),
    ]);
    streams.into_iter().map(drain).collect()
}

fn drain<T>(mut next: Next<'_, T>) -> Vec<Result<T, ErrorKind>> {
    let survived = (0..20).filter_map(|_| catch_unwind(AssertUnwindSafe(&mut next)).ok());
    let items = survived.map_while(|item| item);
    items
        .map(|item| item.map_err(|error| error.kind()))
        .collect()
}

#[test]
fn a_number_that_may_have_been_cut_is_no_item() {
    for input in ["[1,23", "[1,2.5", "[1,-2e1"] {
        for items in element_streams::<f64>(input) {
            assert_eq!(drain(items), [Ok(1.0), Err(ErrorKind::UnexpectedEnd)]);
        }
        for items in element_streams::<Value>(input) {
            assert_eq!(drain(items), [Ok(1.into()), Err(ErrorKind::UnexpectedEnd)]);
        }
    }
    for items in element_streams::<u8>("[1,23 ") {
        assert_eq!(drain(items), [Ok(1), Ok(23), Err(ErrorKind::UnexpectedEnd)]);
    }
}

#[test]
fn no_stream_ends_quietly_after_a_panic() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(validate = panics_at_two)]
    struct Count {
        n: u8,
    }
    fn panics_at_two(count: &Count) -> Result<(), &'static str> {
        assert_ne!(count.n, 2);
        Ok(())
    }
    for items in outcomes::<Count>(&[r#"{"n":1}"#, r#"{"n":2}"#, r#"{"n":3}"#]) {
        let is_right = matches!(items[..], [Ok(Count { n: 1 }), Ok(Count { n: 3 }) | Err(_)]);
        assert!(is_right, "{items:?}");
    }
}

#[test]
fn an_open_string_counts_only_where_it_stays_text() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(try_from = "String")]
    struct Cents(u32);
    impl TryFrom<String> for Cents {
        type Error = std::num::ParseIntError;
        fn try_from(text: String) -> Result<Self, Self::Error> {
            text.parse().map(Self)
        }
    }
    fn first_token(dec: &mut Decoder<'_>) -> Result<Option<String>> {
        Ok(Some(format!("{:?}", dec.read_token()?)))
    }
    #[derive(Debug, Default, PartialEq, JsonUnmarshal)]
    struct Bill {
        cents: Option<Cents>,
        #[json(default, unmarshal_with = first_token)]
        token: Option<String>,
        note: String,
    }
    for prefix in [r#"{"cents":"12"#, r#"{"token":"12"#] {
        assert_eq!(unmarshal_partial(prefix).unwrap(), Some(Bill::default()));
    }
    let bill: Bill = unmarshal_partial(r#"{"cents":"125","note":"pa"#)
        .unwrap()
        .unwrap();
    assert_eq!((bill.cents, &*bill.note), (Some(Cents(125)), "pa"));
}

#[test]
fn what_a_prefix_has_shown_does_not_vanish() {
    #[derive(Debug, JsonUnmarshal)]
    #[json(validate = ordered)]
    struct Span {
        start: u32,
        end: u32,
        #[json(validate = trimmed)]
        label: String,
    }
    fn ordered(span: &Span) -> Result<(), &'static str> {
        (span.start <= span.end)
            .then_some(())
            .ok_or("it ends before it starts")
    }
    fn trimmed(label: &String) -> Result<(), &'static str> {
        (label.trim() == label)
            .then_some(())
            .ok_or("it ends in a space")
    }
    let long = format!(r#"{{"start":3,"other":"{}","end":9}}"#, "x".repeat(60));
    let text = format!(r#"[{{"start":3,"end":9}}, {long},{{"end":5,"label":"é b  c","start":1}}]"#);
    let mut shown = (0, 0);
    for cut in 1..=text.len() {
        let spans: Vec<Span> = unmarshal_partial(&text.as_bytes()[..cut]).unwrap().unwrap();
        assert!(
            spans
                .iter()
                .all(|span| ordered(span).and(trimmed(&span.label)).is_ok())
        );
        let now = (spans.len(), spans.last().map_or(0, |span| span.label.len()));
        assert!(now >= shown, "{now:?} after {shown:?}, at {cut}");
        shown = now;
    }
    assert_eq!(shown, (3, 7));

    let far = format!(r#"[{{"start":3,"other":[{}"#, "1,".repeat(100_000));
    assert_eq!(
        unmarshal_partial::<Vec<Span>>(&far).unwrap().unwrap().len(),
        1
    );
}

#[test]
fn messages_name_json5_numbers_and_the_record_separator() {
    for (input, wanted) in [
        ("\u{1e}{}", "RFC 7464"),
        ("0xC8", "hexadecimal"),
        ("[0XC8]", "hexadecimal"),
        (r#"{"a":-0xC8}"#, "hexadecimal"),
        ("[+1]", "plus sign"),
        ("[.5]", "before the point"),
        ("[5.]", "`5.0`"),
    ] {
        let message = unmarshal::<Value>(input).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn valid_json_that_does_not_fit_is_never_the_last_item() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Aliased {
        #[json(alias = "b")]
        a: u8,
        #[json(case = "ignore")]
        id: u8,
        counts: BTreeMap<i8, u8>,
        choice: Option<Choice>,
        #[json(embed)]
        rest: BTreeMap<String, u8>,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    enum Choice {
        #[json(alias = "Old")]
        New(u8),
    }
    let counts = |item| {
        Vec::from_iter(
            outcomes::<Aliased>(&[item, r#"{"a":3}"#])
                .iter()
                .map(|items| {
                    assert_eq!(items[0], Err(ErrorKind::DuplicateName), "{item}");
                    items.iter().filter(|item| item.is_ok()).count()
                }),
        )
    };
    for valid in [
        r#"{"a":1,"b":2}"#,
        r#"{"b":1,"a":[{}],"x":2}"#,
        r#"{"ID":1,"Id":2,"id":3}"#,
        r#"{"counts":{"0":1,"-0":2}}"#,
        r#"{"choice":{"New":1,"Old":2}}"#,
    ] {
        assert_eq!(counts(valid), [1; 7], "{valid}");
    }
    // Only JSON Lines goes on after what is not valid.
    for invalid in [
        r#"{"a":1,"a":2}"#,
        r#"{"b":1,"b":2}"#,
        r#"{"b":1,"a":2,"a":3}"#,
        r#"{"a":1,"b":2,"a":3}"#,
        r#"{"x":1,"x":2}"#,
        r#"{"counts":{"0":1,"0":2}}"#,
        r#"{"choice":{"New":1,"New":2}}"#,
    ] {
        assert_eq!(counts(invalid), [0, 0, 0, 0, 1, 0, 1], "{invalid}");
    }
}
