//! Typed values agree between a slice and a reader, fresh and merging, and survive a round trip.

use std::fmt::Debug;
use std::marker::PhantomData;

use json_core::{
    Category, Decoder, ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, Result,
};

use super::case::{Case, Position, check_output, position};
use super::models::{Dynamic, EmbeddedEnums, Embeds, Enums, Flat, Internal, Untagged};

const CHECKS: [fn(&Case<'_>); 8] = [
    check_as::<Flat>,
    check_as::<Embeds>,
    check_as::<Vec<Internal>>,
    check_as::<EmbeddedEnums>,
    check_as::<Untagged>,
    check_as::<Enums>,
    check_as::<Dynamic>,
    check_as::<Internal>,
];

/// The text is a value, and then any further values to merge into it, each after a NUL.
pub fn check(data: &[u8]) {
    if let Some(case) = Case::new(data) {
        CHECKS[usize::from(case.choice) % CHECKS.len()](&case);
    }
}

fn check_as<T: JsonMarshal + JsonUnmarshalOwned + Debug>(case: &Case<'_>) {
    let options = &case.options;
    let mut inputs = case
        .text
        .split(|&byte| byte == 0)
        .map(|text| case.padded(text));
    let first = inputs.next().unwrap_or_default();
    assert_eq!(
        each_value::<T>(Decoder::from_slice(&first, options)),
        each_value::<T>(Decoder::from_reader(&mut case.reader(&first), options)),
    );
    let (sliced, streamed) = (
        options.unmarshal::<T>(&first),
        options.unmarshal_read::<T>(case.reader(&first)),
    );
    assert_eq!(outcome(&sliced), outcome(&streamed));
    check_strictness(options, &first, &sliced);
    check_discarding::<T>(case, &first);
    let (Ok(mut sliced), Ok(mut streamed)) = (sliced, streamed) else {
        return;
    };
    for input in inputs {
        let merged = options.unmarshal_into(&input, &mut sliced);
        let also_merged = options.unmarshal_read_into(case.reader(&input), &mut streamed);
        assert_eq!(outcome(&merged), outcome(&also_merged));
        check_strictness(options, &input, &merged);
        // Even after a failure there must be whole values to print.
        let (left, right) = (format!("{sliced:?}"), format!("{streamed:?}"));
        if merged.is_err() {
            return check_writing(&case.unlimited(), &sliced);
        }
        assert_eq!(left, right);
    }
    check_writing(&case.unlimited(), &sliced);
    check_round_trip(&sliced);
}

fn outcome<T: Debug>(result: &Result<T>) -> Result<String, Position> {
    result
        .as_ref()
        .map(|value| format!("{value:?}"))
        .map_err(position)
}

/// Reads a stream of values, going on after each that does not fit.
fn each_value<T: JsonUnmarshalOwned + Debug>(
    mut dec: Decoder<'_>,
) -> Vec<Result<String, Position>> {
    let mut outcomes = Vec::new();
    while let Ok(Some(_)) = dec.peek_kind() {
        let (before, result) = (dec.offset(), dec.unmarshal::<T>());
        outcomes.push(outcome(&result));
        if result.is_err_and(|error| error.category() != Category::Semantic)
            || dec.peek_kind().is_err()
        {
            break;
        }
        assert!(dec.offset() > before && dec.depth() == 0, "{dec:?}");
    }
    outcomes
}

/// No type lets bad JSON through, or calls good JSON bad.
fn check_strictness<T>(options: &Options, input: &[u8], result: &Result<T>) {
    match (result, options.validate(input)) {
        (Ok(_), Err(error)) => panic!("only `validate` fails: {error}"),
        // Two names may differ and still mean one field or key.
        (Err(error), Ok(())) if error.kind() != ErrorKind::DuplicateName => {
            assert_ne!(error.category(), Category::Syntax, "{error}");
        }
        _ => {}
    }
}

/// Reads a `T`, and discards it or its error.
#[derive(Debug)]
struct Discarding<T>(PhantomData<T>);

impl<'de, T: JsonUnmarshal<'de>> JsonUnmarshal<'de> for Discarding<T> {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        drop(dec.unmarshal::<T>());
        Ok(Self(PhantomData))
    }
}

/// An impl that discards an error lets no bad JSON through either.
fn check_discarding<T: JsonUnmarshalOwned + Debug>(case: &Case<'_>, input: &[u8]) {
    let options = &case.options;
    let sliced = options.unmarshal::<Discarding<T>>(input);
    let streamed = options.unmarshal_read::<Discarding<T>>(case.reader(input));
    assert_eq!(outcome(&sliced), outcome(&streamed));
    check_strictness(options, input, &sliced);
}

fn check_writing<T: JsonMarshal>(options: &Options, value: &T) {
    let mut streamed = Vec::new();
    match (
        options.marshal(value),
        options.marshal_write(&mut streamed, value),
    ) {
        (Ok(text), Ok(())) => {
            check_output(options, &text);
            assert_eq!(text.as_bytes(), streamed);
        }
        (text, written) => assert_eq!(outcome(&text.map(drop)), outcome(&written)),
    }
}

/// The first trip may lose what is not written, or settle which variant a text belongs to.
fn check_round_trip<T: JsonMarshal + JsonUnmarshalOwned>(value: &T) {
    // Lenient options and merging can leave a raw value with a name twice.
    let Ok(text) = json_core::marshal(value) else {
        return;
    };
    let trip = |text: &str| json_core::marshal(&json_core::unmarshal::<T>(text)?);
    let settled = trip(&text).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(trip(&settled).unwrap(), settled);
}
