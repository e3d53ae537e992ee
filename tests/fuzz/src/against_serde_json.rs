//! `Value` and `Document` accept what `serde_json` does, and read the same data.

use json_core::{Document, ErrorKind, Options, Value};
use serde_json::Value as Theirs;

use super::case::{Case, check_output, position};

pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else { return };
    // As `serde_json` does: the last of two members wins, and 128 levels are too many.
    let options = Options::new()
        .allow_duplicate_names(true)
        .merge_with_legacy_semantics(true)
        .reject_bom(true)
        .max_depth(127);
    match (
        options.unmarshal::<Value>(case.text),
        serde_json::from_slice(case.text),
    ) {
        (Ok(ours), Ok(theirs)) => {
            assert!(is_same(&ours, &theirs), "{ours} and {theirs}");
            let text = json_core::marshal(&ours).unwrap();
            assert!(
                is_same(&ours, &serde_json::from_str(&text).unwrap()),
                "{text}"
            );
        }
        // Only `Value` holds an integer too long for an `f64`.
        (Ok(_), Err(error)) => assert!(error.to_string().contains("out of range"), "{error}"),
        (Err(error), Ok(_)) => panic!("only we fail: {error}"),
        (Err(_), Err(_)) => {}
    }
    check_document(&case);
}

fn check_document(case: &Case<'_>) {
    let (options, input) = (&case.options, case.padded(case.text));
    let text = |value: &dyn json_core::JsonMarshal| json_core::marshal(value).unwrap();
    let value = options.unmarshal::<Value>(&input);
    let expected = value.as_ref().map(|value| text(value)).map_err(position);
    let streamed = options.unmarshal_read::<Value>(case.reader(&input));
    assert_eq!(
        streamed.as_ref().map(|value| text(value)).map_err(position),
        expected
    );
    for document in [
        options.unmarshal::<Document>(&input),
        options.unmarshal_read(case.reader(&input)),
    ] {
        assert_eq!(
            document.as_ref().map(|value| text(value)).map_err(position),
            expected
        );
    }
    match value {
        Ok(value) => check_output(options, &options.marshal(&value).unwrap()),
        Err(error) => {
            assert!(error.kind() == ErrorKind::OutOfRange || options.validate(&input).is_err())
        }
    }
}

fn is_same(ours: &Value, theirs: &Theirs) -> bool {
    match (ours, theirs) {
        (Value::Null, Theirs::Null) => true,
        (Value::Bool(ours), Theirs::Bool(theirs)) => ours == theirs,
        (Value::String(ours), Theirs::String(theirs)) => ours == theirs,
        (Value::Number(ours), Theirs::Number(theirs)) => match (ours.as_u64(), theirs.as_u64()) {
            (Some(ours), Some(theirs)) if ours < 1 << 53 => ours == theirs,
            _ => ours.as_f64() == theirs.as_f64(),
        },
        (Value::Array(ours), Theirs::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(ours), Theirs::Object(theirs)) => {
            let has = |(name, theirs): (&String, _)| {
                ours.get(name).is_some_and(|ours| is_same(ours, theirs))
            };
            ours.len() == theirs.len() && theirs.iter().all(has)
        }
        _ => false,
    }
}
