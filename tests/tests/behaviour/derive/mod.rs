//! The derives. Every input is read both from a slice and a byte at a time.

mod adapters;
mod containers;
mod conversions;
mod discriminants;
mod embedded_enums;
mod enums;
mod fields;
mod functions;
mod generics;
mod hygiene;
mod lifting;
mod lints;
mod modes;
mod untagged;
mod variants;

use std::fmt::Debug;

use json_core::{Error, ErrorKind, JsonMarshal, JsonUnmarshalOwned, Options};
use tests::{OneByte, position};

/// Reads `input` both ways, and holds the two outcomes equal.
#[track_caller]
pub fn outcome<T: JsonUnmarshalOwned + Debug>(options: &Options, input: &str) -> Result<T, Error> {
    let summary = |outcome: &Result<T, Error>| match outcome {
        Ok(value) => format!("{value:?}"),
        Err(e) => format!("{:?}", position(e)),
    };
    let from_slice = options.unmarshal::<T>(input);
    let from_reader = options.unmarshal_read::<T>(OneByte(input.as_bytes()));
    assert_eq!(summary(&from_slice), summary(&from_reader), "{input}");
    from_slice
}

#[track_caller]
pub fn read<T: JsonUnmarshalOwned + Debug>(input: &str) -> T {
    match outcome(&Options::new(), input) {
        Ok(value) => value,
        Err(error) => panic!("{input}: {error}"),
    }
}

#[track_caller]
pub fn write<T: JsonMarshal>(value: &T) -> String {
    let text = json_core::marshal(value).unwrap();
    let mut streamed = Vec::new();
    json_core::marshal_write(&mut streamed, value).unwrap();
    assert_eq!(text.as_bytes(), streamed);
    text
}

/// `value` is written as `text`, and `text` is read as `value`.
#[track_caller]
pub fn both_ways<T: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq>(value: T, text: &str) {
    assert_eq!(write(&value), text);
    assert_eq!(read::<T>(text), value);
}

/// What is written after reading `input`.
#[track_caller]
pub fn rewrite<T: JsonMarshal + JsonUnmarshalOwned + Debug>(input: &str) -> String {
    write(&read::<T>(input))
}

#[track_caller]
pub fn error<T: JsonUnmarshalOwned + Debug>(input: &str) -> Error {
    match outcome::<T>(&Options::new(), input) {
        Ok(value) => panic!("{input} was read as {value:?}"),
        Err(error) => error,
    }
}

#[track_caller]
pub fn fails<T: JsonUnmarshalOwned + Debug>(input: &str, kind: ErrorKind, pointer: &str) -> Error {
    let error = error::<T>(input);
    let found = (error.kind(), error.pointer().as_str());
    assert_eq!(found, (kind, pointer), "{input}: {error}");
    error
}

/// Reading fails at `pointer`, at the first place where `input` holds `culprit`.
#[track_caller]
pub fn fails_at<T: JsonUnmarshalOwned + Debug>(input: &str, pointer: &str, culprit: &str) -> Error {
    let error = error::<T>(input);
    let offset = input.find(culprit).unwrap() as u64;
    let found = (error.pointer().as_str(), error.offset());
    assert_eq!(found, (pointer, offset), "{input}: {error}");
    error
}

#[track_caller]
pub fn merged<T: JsonUnmarshalOwned>(mut value: T, input: &str) -> T {
    json_core::unmarshal_into(input, &mut value).unwrap();
    value
}
