//! A `Value` or a `Document` that was returned can be used on the thread that read it.

use std::hash::{BuildHasher, RandomState};

use json_core::{Document, Options, Value};

use super::{ARRAYS, OBJECTS, deepest, nest, on_each_stack, unless_too_deep};

fn use_and_drop(mut value: Value, text: &str, options: &Options) {
    let (copy, hasher) = (value.clone(), RandomState::new());
    assert!(copy == value);
    assert_eq!(hasher.hash_one(&copy), hasher.hash_one(&value));
    let (displayed, debugged) = (value.to_string(), format!("{value:?}"));
    assert!(displayed == text && debugged.len() >= text.len());
    assert!(options.marshal(&value).unwrap() == text);
    assert!(options.clone().deterministic(true).marshal(&value).unwrap() == text);
    unless_too_deep(options.to_value(&value));
    unless_too_deep(options.from_value::<Value>(&value));
    unless_too_deep(options.unmarshal_into(text, &mut value));
    options.unmarshal_into("1", &mut value).unwrap();
    #[cfg(feature = "ecosystem")]
    {
        if let Some(theirs) = unless_too_deep(serde_json::Value::try_from(copy.clone())) {
            assert!(Value::from(theirs) == copy);
        }
        match serde_json::to_string(&json_core::AsSerde(&copy)) {
            Ok(written) => assert!(written == text),
            Err(error) => assert!(error.to_string().contains("nesting"), "{error}"),
        }
    }
}

#[test]
fn values() {
    on_each_stack(|| {
        for (nesting, most) in [(ARRAYS, 1024), (OBJECTS, 1024), (OBJECTS, Value::MAX_DEPTH)] {
            let options = Options::new().max_depth(most);
            let depth = deepest(most, |depth| {
                let text = nest(nesting, depth);
                let value = unless_too_deep(options.unmarshal::<Value>(&text));
                value
                    .map(|value| use_and_drop(value, &text, &options))
                    .is_some()
            });
            assert!(depth >= 128, "only {depth} levels fit");
        }
    });
}

#[test]
fn a_value_that_is_left_half_built() {
    on_each_stack(|| {
        deepest(1023, |depth| {
            let text = format!("[{},!", nest(OBJECTS, depth));
            let error = json_core::unmarshal::<Value>(&text).unwrap_err();
            error.kind() == json_core::ErrorKind::InvalidSyntax
        });
    });
}

#[test]
fn documents_and_text() {
    on_each_stack(|| {
        let options = Options::new().max_depth(usize::MAX);
        for nesting in [ARRAYS, OBJECTS] {
            let text = nest(nesting, 10_000);
            let document: Document = options.unmarshal(&text).unwrap();
            assert!(document.clone() == document);
            assert!(options.marshal(&document).unwrap() == text);
            assert!(unless_too_deep(document.root().to_value()).is_none());
            assert!(options.canonicalize(&text).unwrap() == text);
            assert!(unless_too_deep(json_core::validate(&text)).is_none());
        }
    });
}
