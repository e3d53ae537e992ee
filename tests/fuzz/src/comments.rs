//! A comment or a trailing comma means what as many spaces would, in every way of reading.

use std::ops::Range;

use json_core::stream::{self, Feed};
use json_core::{
    Decoder, Document, JsonMarshal, JsonUnmarshalOwned, Options, RawValue, Result, Value,
};

use super::case::{Case, position};
use super::models::{Dynamic, EmbeddedEnums, Embeds, Enums, Flat, Internal, Untagged};

/// Gives what it reads, as JSON.
pub type Way = fn(&Case<'_>, &Options, &[u8]) -> Result<String>;

/// The first eight suit the examples of the models.
pub const WAYS: [Way; 22] = [
    typed::<Flat>,
    typed::<Embeds>,
    typed::<Vec<Internal>>,
    typed::<EmbeddedEnums>,
    typed::<Untagged>,
    typed::<Enums>,
    typed::<Dynamic>,
    typed::<Internal>,
    typed::<Value>,
    typed::<Document>,
    typed::<RawValue>,
    |_, options, text| {
        let all = options.unmarshal_all::<Vec<Internal>>(text);
        all.map_or_else(
            |errors| Err(errors[errors.len() - 1].clone()),
            |all| written(Ok(all)),
        )
    },
    |_, options, text| {
        let mut target: Value = json_core::json!({"a0": {"b": 1}});
        written(options.unmarshal_into(text, &mut target).map(|()| target))
    },
    |_, options, text| options.reformat(text),
    |_, options, text| options.canonicalize(text),
    |_, options, text| written(options.unmarshal_at::<Value>(text, "/1")),
    |case, options, text| tokens(Decoder::from_reader(&mut case.reader(text), options)),
    |_, options, text| tokens(Decoder::from_slice(text, options)),
    |case, options, text| all(stream::values(case.reader(text), options)),
    |case, options, text| all(stream::elements(case.reader(text), "", options)),
    |case, options, text| fed(Feed::new(options), case, text),
    |case, options, text| fed(Feed::elements("", options), case, text),
];

pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else { return };
    let (way, text) = (
        WAYS[usize::from(case.choice) % WAYS.len()],
        case.padded(case.text),
    );
    let plain = case.unlimited();
    let outcome = way(&case, &relaxed(&plain), &text);
    let Some((blanked, has_same_faults)) = blanked(&text, &plain) else {
        return assert!(outcome.is_err(), "{outcome:?}");
    };
    match (outcome, way(&case, &plain, &blanked)) {
        (Err(error), Err(expected)) => {
            assert!(!has_same_faults || position(&error) == position(&expected));
        }
        (outcome, expected) => assert_eq!(
            outcome.map_err(|error| error.to_string()),
            expected.map_err(|error| error.to_string())
        ),
    }
    // Under a size limit there is nothing to compare with, but nothing may panic.
    drop(way(&case, &relaxed(&case.options), &text));
}

pub fn relaxed(options: &Options) -> Options {
    let options = options.clone().allow_comments(true);
    options.allow_trailing_commas(true)
}

/// Where the comments are, by a plain loop. One that is never closed goes past the text's end.
pub fn find_comments(text: &[u8]) -> Vec<Range<usize>> {
    let (mut comments, mut at, mut is_in_string) = (Vec::new(), 0, false);
    while at < text.len() {
        let after = |end: &dyn Fn(&[u8]) -> bool| (at + 2..text.len()).find(|&at| end(&text[at..]));
        let end = match (is_in_string, &text[at..]) {
            (false, [b'/', b'/', ..]) => {
                after(&|rest| matches!(rest[0], b'\n' | b'\r')).unwrap_or(text.len())
            }
            (false, [b'/', b'*', ..]) => {
                after(&|rest| rest.starts_with(b"*/")).unwrap_or(text.len()) + 2
            }
            (_, rest) => {
                at += if is_in_string && rest[0] == b'\\' {
                    2
                } else {
                    1
                };
                is_in_string ^= rest[0] == b'"';
                continue;
            }
        };
        comments.push(at..end);
        at = end;
    }
    comments
}

/// `text` with spaces for its comments and trailing commas, and whether a fault in it must be
/// reported just as in `text`. `None` if a comment is faulty itself.
fn blanked(text: &[u8], options: &Options) -> Option<(Vec<u8>, bool)> {
    let (mut blanked, mut has_same_faults) = (text.to_vec(), true);
    for range in find_comments(text) {
        let comment = blanked.get_mut(range)?;
        (options.get_allow_invalid_utf8() || str::from_utf8(comment).is_ok()).then_some(())?;
        has_same_faults &= comment.is_ascii();
        for byte in comment.iter_mut().filter(|byte| !b"\r\n".contains(byte)) {
            *byte = b' ';
        }
    }
    let (mut at, mut is_in_string) = (0, false);
    while let Some(&byte) = blanked.get(at) {
        if !is_in_string && byte == b',' {
            let before = blanked[..at].trim_ascii_end().last();
            let after = blanked[at + 1..].trim_ascii_start().first();
            if matches!(after, Some(b']' | b'}')) && !matches!(before, Some(b'[' | b'{' | b',')) {
                (blanked[at], has_same_faults) = (b' ', false);
            }
        }
        has_same_faults &= is_in_string || byte != b'/';
        is_in_string ^= byte == b'"';
        at += if is_in_string && byte == b'\\' { 2 } else { 1 };
    }
    Some((blanked, has_same_faults))
}

fn written<T: JsonMarshal>(value: Result<T>) -> Result<String> {
    let options = Options::new().allow_duplicate_names(true);
    Ok(options.marshal(&value?).unwrap_or_default())
}

fn typed<T: JsonMarshal + JsonUnmarshalOwned>(
    case: &Case<'_>,
    options: &Options,
    text: &[u8],
) -> Result<String> {
    let sliced = written(options.unmarshal::<T>(text));
    let streamed = written(options.unmarshal_read::<T>(case.reader(text)));
    assert_eq!(
        sliced.as_ref().map_err(position),
        streamed.as_ref().map_err(position)
    );
    sliced
}

fn tokens(mut dec: Decoder<'_>) -> Result<String> {
    let mut tokens = String::new();
    while let Some(token) = dec.read_token()? {
        tokens += &format!("{token:?}");
        tokens += &dec.offset().to_string();
    }
    Ok(tokens)
}

fn all(values: impl Iterator<Item = Result<Value>>) -> Result<String> {
    written(values.collect::<Result<Vec<_>>>())
}

fn fed(mut feed: Feed, case: &Case<'_>, text: &[u8]) -> Result<String> {
    let mut values = Vec::<Value>::new();
    for chunk in case.chunks(text).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => feed.push(chunk)?,
            None => feed.finish(),
        }
        while let Some(value) = feed.next_value() {
            values.push(value?);
        }
    }
    written(Ok(values))
}
