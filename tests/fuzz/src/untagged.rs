//! A value of an untagged enum reads back as itself, or as a variant that is written the same.

use std::collections::BTreeMap;

use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Value, marshal, unmarshal};

use super::case::Case;

/// Each variant would take much of what the later ones write, by inventing zeros.
#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Either {
    Text(String),
    Numbers(Vec<i64>),
    Sparse(Vec<Option<i64>>),
    Pair(bool, Vec<String>),
    Point(Point),
    Points(Vec<Point>),
    Counts(BTreeMap<String, u16>),
    Rows(BTreeMap<String, Vec<Option<Point>>>),
    List(Vec<Either>),
    Any(Value),
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(reject_unknown)]
struct Point {
    a0: u16,
    a1: Vec<String>,
}

/// The text is any value. It makes one value of each variant that can read it.
pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else {
        return;
    };
    reads_back(&case, Either::Text);
    reads_back(&case, Either::Numbers);
    reads_back(&case, Either::Sparse);
    reads_back(&case, |(flag, names)| Either::Pair(flag, names));
    reads_back(&case, Either::Point);
    reads_back(&case, Either::Points);
    reads_back(&case, Either::Counts);
    reads_back(&case, Either::Rows);
    reads_back(&case, Either::List);
    reads_back(&case, Either::Any);
}

fn reads_back<T: JsonUnmarshalOwned>(case: &Case<'_>, variant: fn(T) -> Either) {
    let Ok(written) = case.options.unmarshal(case.text).map(variant) else {
        return;
    };
    let text = marshal(&written).unwrap();
    let sliced: Either = unmarshal(&text).unwrap();
    let streamed: Either = json_core::unmarshal_read(case.reader(text.as_bytes())).unwrap();
    for read in [sliced, streamed] {
        let [before, after] = [&written, &read].map(|value| json_core::to_value(value).unwrap());
        assert_eq!(after, before, "{written:?} came back as {read:?}");
    }
}
