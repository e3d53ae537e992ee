//! Errors for the person who wrote the JSON, and constraints.

mod collecting;
mod constraints;
mod derived;
mod report;
mod responses;
mod spans;
mod wording;

use std::fmt::Debug;

use json_core::{Error, ErrorKind, JsonUnmarshalOwned, Options, Result};
use tests::{OneByte, position};

/// All that a program can learn from an error.
fn details(error: &Error) -> impl Debug + PartialEq + use<> {
    (position(error), error.span(), error.message().to_owned())
}

/// Reads from a slice, from a reader, with no fast path and with `unmarshal_all`, which must agree.
#[track_caller]
fn read_with<T: JsonUnmarshalOwned + Debug + PartialEq>(
    options: &Options,
    input: &str,
) -> Result<T> {
    let outcome = options.unmarshal::<T>(input);
    let others = [
        options.unmarshal_read(OneByte(input.as_bytes())),
        options.clone().__general_paths_only().unmarshal(input),
        (options.unmarshal_all(input)).map_err(|errors| errors[0].clone()),
    ];
    for other in others {
        assert_eq!(
            other.as_ref().map_err(details),
            outcome.as_ref().map_err(details),
            "{input}"
        );
    }
    outcome
}

#[track_caller]
fn read<T: JsonUnmarshalOwned + Debug + PartialEq>(input: &str) -> Result<T> {
    read_with(&Options::new(), input)
}

/// Checks the kind and pointer of every error in `input`.
#[track_caller]
fn assert_errors_with<T: JsonUnmarshalOwned + Debug + PartialEq>(
    options: &Options,
    input: &str,
    expected: &[(ErrorKind, &str)],
) {
    assert_eq!(
        read_with::<T>(options, input).is_ok(),
        expected.is_empty(),
        "{input}"
    );
    let errors = Vec::from_iter(
        options
            .unmarshal_all::<T>(input)
            .err()
            .into_iter()
            .flatten(),
    );
    let found = Vec::from_iter(
        errors
            .iter()
            .map(|error| (error.kind(), error.pointer().as_str())),
    );
    assert_eq!(found, expected, "{input}");
}

#[track_caller]
fn assert_errors<T: JsonUnmarshalOwned + Debug + PartialEq>(
    input: &str,
    expected: &[(ErrorKind, &str)],
) {
    assert_errors_with::<T>(&Options::new(), input, expected);
}
