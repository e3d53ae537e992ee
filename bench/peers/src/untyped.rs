//! Work on JSON of no particular type: trees, validation and reformatting.

use anyhow::Result;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{Contender, SERDE_JSON, SONIC_RS, compare};

/// Builds a `serde_json::Value`.
#[inline(never)]
pub fn value_decoder(input: &[u8]) -> Contender<'_> {
    Contender::new(SERDE_JSON, move || serde_json::from_slice::<Value>(input))
}

/// Writes the `serde_json::Value` that `input` holds.
#[inline(never)]
pub fn value_encoder(input: &[u8]) -> Result<Contender<'static>> {
    let value = compare::exact_value(input)?;
    Ok(Contender::new(SERDE_JSON, move || {
        serde_json::to_vec(&value)
    }))
}

/// Builds a `sonic_rs::Value`, which lives in an arena.
#[inline(never)]
pub fn arena_decoder(input: &[u8]) -> Contender<'_> {
    Contender::new(SONIC_RS, move || {
        sonic_rs::from_slice::<sonic_rs::Value>(input)
    })
}

/// Builds a `sonic_rs::Value` and writes it.
#[inline(never)]
pub fn arena_round_trip(input: &[u8]) -> Contender<'_> {
    Contender::new(SONIC_RS, move || {
        sonic_rs::to_vec(&sonic_rs::from_slice::<sonic_rs::Value>(input)?)
    })
}

/// Skips the value, without checking UTF-8 or looking for duplicate names.
#[inline(never)]
pub fn validator(input: &[u8]) -> Contender<'_> {
    Contender::new(SERDE_JSON, move || {
        serde_json::from_slice::<IgnoredAny>(input)
    })
}

/// Finds the value at a pointer that needs no escapes, checking the text on the way there.
#[inline(never)]
pub fn getter<'a>(input: &'a [u8], pointer: &str) -> Result<Contender<'a>> {
    use sonic_rs::PointerNode;

    let whole = compare::exact_value(input)?;
    let (mut path, mut value) = (Vec::new(), &whole);
    for token in pointer.split('/').skip(1) {
        if value.is_array() {
            let index = token.parse()?;
            path.push(PointerNode::Index(index));
            value = &value[index];
        } else {
            path.push(PointerNode::Key(token.to_owned().into()));
            value = &value[token];
        }
    }
    let found = sonic_rs::get(input, &path)?;
    compare::same_json(&serde_json::to_vec(value)?, found.as_raw_str().as_bytes())?;
    Ok(Contender::new(SONIC_RS, move || {
        sonic_rs::get(input, &path)
    }))
}

/// Removes whitespace: serde_json as a stream, through serde-transcode, and sonic-rs through its tree.
#[inline(never)]
pub fn compacters(input: &[u8]) -> Vec<Contender<'_>> {
    vec![
        Contender::new(SERDE_JSON, move || {
            transcode(input, serde_json::ser::CompactFormatter)
        }),
        arena_round_trip(input),
    ]
}

/// Indents by two spaces, in the same ways as [`compacters`].
#[inline(never)]
pub fn indenters(input: &[u8]) -> Vec<Contender<'_>> {
    vec![
        Contender::new(SERDE_JSON, move || {
            transcode(input, serde_json::ser::PrettyFormatter::new())
        }),
        Contender::new(SONIC_RS, move || {
            sonic_rs::to_vec_pretty(&sonic_rs::from_slice::<sonic_rs::Value>(input)?)
        }),
    ]
}

/// `input` without its whitespace, by serde_json.
#[inline(never)]
pub fn compacted(input: &[u8]) -> Result<Vec<u8>> {
    transcode(input, serde_json::ser::CompactFormatter)
}

/// `input` indented by two spaces, by serde_json.
#[inline(never)]
pub fn indented(input: &[u8]) -> Result<String> {
    Ok(String::from_utf8(transcode(
        input,
        serde_json::ser::PrettyFormatter::new(),
    )?)?)
}

fn transcode(input: &[u8], formatter: impl serde_json::ser::Formatter) -> Result<Vec<u8>> {
    let mut reader = serde_json::Deserializer::from_slice(input);
    let mut writer =
        serde_json::Serializer::with_formatter(Vec::with_capacity(input.len()), formatter);
    serde_transcode::transcode(&mut reader, &mut writer)?;
    reader.end()?;
    Ok(writer.into_inner())
}

/// Sorts names. A round trip through `serde_json::Value` does that, though it falls short of RFC 8785 on numbers
/// and on names outside the basic plane; serde_json_canonicalizer joins it under `float-roundtrip`.
#[inline(never)]
pub fn canonicalizers(input: &[u8]) -> Vec<Contender<'_>> {
    vec![
        Contender::new(SERDE_JSON, move || {
            serde_json::to_vec(&serde_json::from_slice::<Value>(input)?)
        }),
        #[cfg(feature = "float-roundtrip")]
        Contender::new("serde_json_canonicalizer", move || rfc_8785(input)),
    ]
}

#[cfg(feature = "float-roundtrip")]
fn rfc_8785(input: &[u8]) -> Result<Vec<u8>> {
    Ok(serde_json_canonicalizer::to_vec(
        &serde_json::from_slice::<Value>(input)?,
    )?)
}

/// Checks that `ours` holds the value of `input`, with every number rounded to an `f64` and its names sorted.
/// Under `float-roundtrip` it must also equal serde_json_canonicalizer's output byte for byte.
#[inline(never)]
pub fn check_canonical(input: &[u8], ours: &[u8]) -> Result<()> {
    #[cfg(feature = "float-roundtrip")]
    anyhow::ensure!(
        rfc_8785(input)? == ours,
        "serde_json_canonicalizer wrote other bytes"
    );

    let mut wanted = compare::exact_value(input)?;
    round_integers(&mut wanted);
    compare::same_json(&serde_json::to_vec(&wanted)?, ours)?;
    check_sorted(&sonic_rs::from_slice(ours)?)
}

fn round_integers(value: &mut Value) {
    match value {
        Value::Number(number) => *value = number.as_f64().into(),
        Value::Array(elements) => elements.iter_mut().for_each(round_integers),
        Value::Object(members) => members.values_mut().for_each(round_integers),
        _ => {}
    }
}

fn check_sorted(value: &sonic_rs::Value) -> Result<()> {
    use sonic_rs::JsonContainerTrait;

    if let Some(members) = value.as_object() {
        let sorted = members
            .iter()
            .is_sorted_by(|left, right| left.0.encode_utf16().lt(right.0.encode_utf16()));
        anyhow::ensure!(sorted, "an object's names are out of order");
        members
            .iter()
            .try_for_each(|(_, member)| check_sorted(member))?;
    }
    value
        .as_array()
        .into_iter()
        .flat_map(|elements| elements.iter())
        .try_for_each(check_sorted)
}
