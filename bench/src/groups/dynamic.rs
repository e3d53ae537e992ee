//! `Value` and `Document` against the peers' trees.

use bench_harness::{Group, OURS};
use bench_peers::compare::same_json;
use bench_peers::{Contender, untyped};
use json_core::{Document, Value, marshal, unmarshal};

use super::{large_and_strings, margin_if_large, row};

pub fn value_decoder(text: &[u8]) -> Contender<'_> {
    Contender::new(OURS, move || unmarshal::<Value>(text))
}

pub fn document_decoder(text: &[u8]) -> Contender<'_> {
    Contender::new(OURS, move || unmarshal::<Document>(text))
}

pub fn value_decode() -> Group {
    let rows = large_and_strings().map(|input| {
        row("", input, move |session, text| {
            let outcome = session.race(
                text.len(),
                value_decoder(text),
                vec![untyped::value_decoder(text)],
            )?;
            same_json(text, marshal(&unmarshal::<Value>(text)?)?.as_bytes())?;
            Ok(outcome.target(margin_if_large(input, 1.8)))
        })
    });
    Group::new(
        "value-decode",
        "Decoding a `Value`, over serde_json's `Value`.",
        rows,
    )
}

pub fn value_encode() -> Group {
    let rows = large_and_strings().map(|input| {
        row("", input, move |session, text| {
            let value: Value = unmarshal(text)?;
            let output = marshal(&value)?;
            let ours = Contender::new(OURS, || marshal(&value));
            let outcome = session.race(output.len(), ours, vec![untyped::value_encoder(text)?])?;
            same_json(text, output.as_bytes())?;
            Ok(outcome.target(margin_if_large(input, 1.5)))
        })
    });
    Group::new(
        "value-encode",
        "Encoding a `Value`, over serde_json's `Value`.",
        rows,
    )
}

pub fn document() -> Group {
    let rows = large_and_strings().map(|input| {
        row("", input, move |session, text| {
            let outcome = session.race(
                text.len(),
                document_decoder(text),
                vec![untyped::arena_decoder(text)],
            )?;
            same_json(text, marshal(&unmarshal::<Document>(text)?)?.as_bytes())?;
            Ok(outcome.target(margin_if_large(input, 1.3)))
        })
    });
    Group::new(
        "document",
        "Decoding a `Document`, over sonic-rs's `Value`, which also lives in an arena.",
        rows,
    )
}
