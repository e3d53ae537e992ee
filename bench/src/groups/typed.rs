//! Derived types against the peers' derived types.
//!
//! Here and in the other groups, results are checked after the timing: the checks free large blocks, which
//! would move the thresholds of malloc's default settings.

use anyhow::{Context, Result};
use bench_harness::{Group, Input, Outcome, Row, Session, Target};
use bench_peers::compare::{same_debug_text, same_json};
use bench_peers::typed::peers;

use super::row;
use crate::codec::codec;

type Measure = fn(&Session, Input, &[u8]) -> Result<Outcome>;

pub fn decode() -> Group {
    Group::new(
        "decode",
        "`unmarshal` into structs with owned strings, over the fastest peer.",
        rows(measure_decoding, |input| match input {
            Input::SortedNames => 1.4,
            Input::Canada => 1.55,
            Input::Small => 1.8,
            _ => 1.75,
        }),
    )
}

pub fn encode() -> Group {
    Group::new(
        "encode",
        "`marshal` of the same structs into a new string, over the fastest peer.",
        rows(measure_encoding, |input| match input {
            Input::Canada => 1.2,
            Input::Small => 3.0,
            _ => 2.2,
        }),
    )
}

pub fn events() -> Group {
    Group::new(
        "events",
        "10,000 internally tagged enums, over serde_json.",
        [
            typed_row("decode_", Input::EventsTagFirst, measure_decoding, 2.0),
            typed_row("decode_", Input::EventsTagLast, measure_decoding, 2.0),
            typed_row("encode_", Input::EventsTagFirst, measure_encoding, 1.0),
        ],
    )
}

pub fn time() -> Group {
    Group::new(
        "time",
        "10,000 RFC 3339 timestamps as chrono's `DateTime<Utc>`, over serde_json.",
        [
            typed_row("decode_", Input::Timestamps, measure_decoding, 2.0),
            typed_row("encode_", Input::Timestamps, measure_encoding, 2.0),
        ],
    )
}

fn rows(measure: Measure, main_target: fn(Input) -> f64) -> Vec<Row> {
    let mut rows =
        Vec::from(Input::TYPED.map(|input| typed_row("", input, measure, main_target(input))));
    rows.push(typed_row(
        "",
        Input::SortedNames,
        measure,
        main_target(Input::SortedNames),
    ));
    rows.push(typed_row("", Input::RandomStatuses, measure, 1.2));
    rows.push(
        typed_row("default_malloc_", Input::RandomStatuses, measure, 1.2).with_default_malloc(),
    );
    rows.extend(Input::STRINGS.map(|input| typed_row("", input, measure, 1.0)));
    rows
}

fn typed_row(prefix: &str, input: Input, measure: Measure, target: f64) -> Row {
    row(prefix, input, move |session, text| {
        Ok(measure(session, input, text)?.target(Target::AtLeast(target)))
    })
}

pub fn measure_decoding(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let (ours, peers) = (codec(input.shape()), peers(input.shape()));
    let outcome = session.race(text.len(), ours.decoder(text, None), peers.decoders(text))?;
    Ok(outcome.remark(peers.check_decoded(text, &ours.decode(text, None)?.debug_text())?))
}

pub fn measure_encoding(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let (ours, peers) = (codec(input.shape()), peers(input.shape()));
    let value = ours.decode(text, None)?;
    let output = value.encode(None)?;
    let outcome = session.race(output.len(), value.encoder(None), peers.encoders(text)?)?;

    peers.check_encoded(text, output.as_bytes())?;
    let again = ours.decode(output.as_bytes(), None)?;
    same_debug_text(&value.debug_text(), &again.debug_text(), false)
        .context("the round trip changed the value")?;
    // One time has several spellings.
    if input != Input::Timestamps {
        same_json(text, output.as_bytes()).context("the structs lose part of the input")?;
    }
    Ok(outcome)
}
