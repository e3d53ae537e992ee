//! Checks `range`, `len`, `pattern` and `validate` on a field. The compiler checks their types.

use syn::LitStr;

use crate::attr::CONSTRAINT_KEYS;
use crate::mistakes::Mistakes;
use crate::model::{Container, Direction, Field, Shape};

pub fn check(container: &Container<'_>, field: &Field<'_>, mistakes: &mut Mistakes) {
    let idle = if !field.passes(Direction::Unmarshal) {
        Some("this field is never read; remove it")
    } else if container.converts(Direction::Unmarshal) {
        Some("this type is read by a conversion and not field by field; put `validate` on the type")
    } else if is_unknown_tag(container, field) {
        Some("this field holds a tag that no variant has; put `validate` on the enum")
    } else {
        None
    };
    if let Some(reason) = idle {
        for (key, span) in field.keys.among(CONSTRAINT_KEYS) {
            mistakes.at(
                span,
                format!("`{key}` is checked when reading, but {reason}"),
            );
        }
    }
    if let (Some(span), false) = (
        field.keys.span("message"),
        field.keys.has_any(CONSTRAINT_KEYS),
    ) {
        let message = "`message` is given when a constraint fails, and this field has none; add \
                       `range`, `len`, `pattern` or `validate`, or remove it";
        mistakes.at(span, message);
    }
    for bounds in field.attrs.range.iter().chain(&field.attrs.len) {
        if bounds.is_plainly_empty() {
            mistakes.over(&bounds.0, "this range is empty, so no value could be read");
        }
    }
    if let Some(pattern) = &field.attrs.pattern
        && let Err(message) = compile(pattern)
    {
        mistakes.at(pattern.span(), message);
    }
}

fn is_unknown_tag(container: &Container<'_>, field: &Field<'_>) -> bool {
    let Shape::Enum(variants) = &container.shape else {
        return false;
    };
    let others = variants.iter().filter(|variant| variant.other().is_some());
    (others.flat_map(|variant| &variant.body.fields)).any(|held| std::ptr::eq(held, field))
}

#[cfg(feature = "regex")]
fn compile(pattern: &LitStr) -> Result<(), String> {
    use std::error::Error as _;

    use regex_automata::nfa::thompson::NFA;

    /// What the regex crate allows.
    const MOST_BYTES: usize = 10 << 20;
    let config = NFA::config().nfa_size_limit(Some(MOST_BYTES));
    let compiled = NFA::compiler().configure(config).build(&pattern.value());
    compiled.map(drop).map_err(|error| {
        let cause = error
            .source()
            .map_or(error.to_string(), ToString::to_string);
        format!("`pattern` takes a regular expression, and this one is bad: {cause}")
    })
}

#[cfg(not(feature = "regex"))]
fn compile(_: &LitStr) -> Result<(), String> {
    Err("`pattern` needs json-core's `regex` feature; turn it on in Cargo.toml".into())
}

#[cfg(all(test, feature = "regex"))]
#[test]
fn a_bad_pattern_is_explained() {
    assert!(compile(&syn::parse_quote!("[a-z]")).is_ok());
    let message = compile(&syn::parse_quote!("[a-z")).unwrap_err();
    assert!(message.contains("unclosed character class"), "{message}");
}
