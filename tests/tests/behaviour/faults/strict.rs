//! `#[json(strict)]` holds for a type and all inside it, and ends where the value ends.

use std::collections::BTreeMap;
use std::fmt::Debug;

use json_core::{ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Options};

use super::read;

#[derive(Debug, PartialEq, JsonUnmarshal)]
struct Plain {
    n: u8,
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(strict)]
struct Strict {
    list: Vec<Plain>,
    map: Option<BTreeMap<String, Plain>>,
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(strict, tag = "t")]
enum Tagged {
    A { inner: Plain },
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(strict, untagged)]
enum Untagged {
    A { inner: Plain },
    B(Vec<u8>),
}

/// The default options must give what `Options::strict()` gives, and accept the first input only.
#[track_caller]
fn reads_strictly<T: JsonUnmarshalOwned + Debug + PartialEq>(inputs: &[&str]) {
    for (index, input) in inputs.iter().enumerate() {
        let expected = Options::strict().unmarshal::<T>(input);
        assert_eq!(expected.is_ok(), index == 0, "{input}");
        assert_eq!(
            read::<T>(input).map_err(|error| error.to_string()),
            expected.map_err(|error| error.to_string()),
        );
    }
}

#[test]
fn every_type_inside_is_read_strictly() {
    reads_strictly::<Strict>(&[
        r#"{"list":[{"n":1}],"map":null}"#,
        "null",
        "{}",
        r#"{"list":null}"#,
        r#"{"list":[],"x":1}"#,
        r#"{"list":[{}]}"#,
        r#"{"list":[null]}"#,
        r#"{"list":[{"n":null}]}"#,
        r#"{"list":[],"map":{"k":{"n":1,"x":1}}}"#,
    ]);
    reads_strictly::<Tagged>(&[
        r#"{"inner":{"n":1},"t":"A"}"#,
        r#"{"t":"A"}"#,
        r#"{"t":"A","inner":{}}"#,
        r#"{"x":1,"inner":{"n":1},"t":"A"}"#,
    ]);
    reads_strictly::<Untagged>(&[r#"{"inner":{"n":1}}"#, r#"{"inner":{}}"#, "[null]"]);
}

#[test]
fn strictness_ends_with_the_value() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Either {
        First(Strict),
        Second(Plain),
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Lax {
        strict: Option<Strict>,
        after: Plain,
        absent: u8,
    }
    let lax: Lax = read(r#"{"strict":{"list":[]},"after":{"n":null,"x":1},"x":1}"#).unwrap();
    assert_eq!(lax.after, Plain { n: 0 });
    let error = read::<Lax>(r#"{"strict":{}}"#).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingMember);
    // Nor does it outlast an attempt that failed.
    let either: Either = read(r#"{"n":1,"x":1}"#).unwrap();
    assert_eq!(either, Either::Second(Plain { n: 1 }));
}
