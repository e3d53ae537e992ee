//! Every beginning of a document that fits is accepted, and holds nothing that the whole does not.

use std::fmt::Debug;

use json_core::{Decoder, Document, ErrorKind, JsonUnmarshalOwned, Kind, Options, Value};

use super::case::{Case, position};
use super::comments::relaxed;
use super::models::{Dynamic, EmbeddedEnums, Embeds, Enums, Flat, Internal, Untagged};

/// Of a longer text, only about this many prefixes are tried.
const MOST_CUTS: usize = 24;

/// Takes the text and the lengths of its prefixes.
pub type Check = fn(&Options, &[u8], &[usize]);

/// The first eight suit the examples of the models.
pub const CHECKS: [Check; 11] = [
    check_as::<Flat>,
    check_as::<Embeds>,
    check_as::<Vec<Internal>>,
    check_as::<EmbeddedEnums>,
    check_as::<Untagged>,
    check_as::<Enums>,
    check_as::<Dynamic>,
    check_as::<Internal>,
    check_as::<Document>,
    check_value,
    check_borrowed,
];

pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else { return };
    let (text, step) = (case.text, 1 + case.text.len() / MOST_CUTS);
    let first = data.iter().map(|&byte| usize::from(byte)).sum::<usize>() % step;
    let cuts = Vec::from_iter((first..text.len()).step_by(step).chain([text.len()]));
    let options = relaxed(&case.options);
    CHECKS[usize::from(case.choice) % CHECKS.len()](&options, text, &cuts);
}

fn check_as<T: JsonUnmarshalOwned + Debug>(options: &Options, text: &[u8], cuts: &[usize]) {
    let whole = options.unmarshal::<T>(text);
    for prefix in cuts.iter().map(|&cut| &text[..cut]) {
        let so_far = options.unmarshal_partial::<T>(prefix);
        match (&so_far, options.validate(prefix)) {
            (Err(error), _) if whole.is_ok() => panic!("{error} in {}", prefix.escape_ascii()),
            (Ok(_), Err(fault)) => assert_eq!(fault.kind(), ErrorKind::UnexpectedEnd),
            (_, Ok(())) if !prefix.last().is_some_and(u8::is_ascii_digit) => assert_eq!(
                format!("{:?}", so_far.as_ref().map_err(position)),
                format!(
                    "{:?}",
                    options
                        .unmarshal::<T>(prefix)
                        .map(Some)
                        .as_ref()
                        .map_err(position)
                )
            ),
            _ => {}
        }
    }
}

fn check_value(options: &Options, text: &[u8], cuts: &[usize]) {
    check_as::<Value>(options, text, cuts);
    let options = options.clone().allow_duplicate_names(false);
    let Ok(whole) = options.unmarshal::<Value>(text) else {
        return;
    };
    for prefix in cuts.iter().map(|&cut| &text[..cut]) {
        let so_far = options.unmarshal_partial::<Value>(prefix).unwrap();
        let count = so_far.map_or(0, |so_far| count_if_beginning(&so_far, &whole, true));
        let finished = count_finished(&options, prefix);
        // A decoder gives a number that the input ends in, and no string that it ends in.
        assert!(count.abs_diff(finished) <= 1, "{count} of {finished}");
    }
}

/// Borrowed text must be the caller's, and not the copy that has the closers.
fn check_borrowed(options: &Options, text: &[u8], cuts: &[usize]) {
    for prefix in cuts.iter().map(|&cut| &text[..cut]) {
        let texts = options.unmarshal_partial::<Vec<&str>>(prefix);
        for borrowed in texts.into_iter().flatten().flatten() {
            assert!(str::from_utf8(borrowed.as_bytes()).is_ok());
            assert!(borrowed.is_empty() || prefix.as_ptr_range().contains(&borrowed.as_ptr()));
        }
    }
}

/// How many values `part` has. It must equal `whole`, or stop short of it if it `is_last`.
fn count_if_beginning(part: &Value, whole: &Value, is_last: bool) -> usize {
    assert!(is_last || part == whole, "{part} for {whole}");
    let pairs = match (part, whole) {
        (Value::String(part), Value::String(whole)) if whole.starts_with(part) => Vec::new(),
        (Value::Array(part), Value::Array(whole)) if part.len() <= whole.len() => {
            Vec::from_iter(part.iter().zip(whole))
        }
        (Value::Object(part), Value::Object(whole))
            if part.keys().eq(whole.keys().take(part.len())) =>
        {
            Vec::from_iter(part.values().zip(whole.values()))
        }
        _ if part == whole => Vec::new(),
        _ => panic!("{part} does not begin {whole}"),
    };
    let counts = (pairs.iter().rev().enumerate())
        .map(|(index, (part, whole))| count_if_beginning(part, whole, index == 0));
    1 + counts.sum::<usize>()
}

/// How many scalars and opening brackets a decoder gives, names apart.
fn count_finished(options: &Options, prefix: &[u8]) -> usize {
    let (mut dec, mut count) = (Decoder::from_slice(prefix, options), 0);
    // For each open container, whether it is an object and how many tokens it has had.
    let mut open = vec![(false, 0)];
    while let Ok(Some(token)) = dec.read_token() {
        if matches!(token.kind(), Kind::EndArray | Kind::EndObject) {
            open.pop();
            continue;
        }
        let (is_object, tokens) = open.last_mut().unwrap();
        *tokens += 1;
        count += usize::from(!*is_object || *tokens % 2 == 0);
        if matches!(token.kind(), Kind::BeginArray | Kind::BeginObject) {
            open.push((token.kind() == Kind::BeginObject, 0));
        }
    }
    count
}
