//! Work on text, with no type involved.

use anyhow::ensure;
use bench_harness::{Group, Input, OURS, Target};
use bench_peers::compare::same_json;
use bench_peers::{Contender, untyped};
use json_core::Options;

use super::{large_and_strings, margin_if_large, row};

pub fn validate() -> Group {
    let rows = large_and_strings().map(|input| {
        row("", input, move |session, text| {
            let ours = Contender::new(OURS, || json_core::validate(text));
            let outcome = session.race(text.len(), ours, vec![untyped::validator(text)])?;
            let truncated = &text[..text.trim_ascii_end().len() - 1];
            ensure!(
                json_core::validate(truncated).is_err(),
                "the text passed without its last bracket"
            );
            Ok(outcome.target(margin_if_large(input, 1.1)))
        })
    });
    Group::new(
        "validate",
        "`validate`, over serde_json's `IgnoredAny`, which checks neither UTF-8 nor duplicate names.",
        rows,
    )
}

pub fn reformat() -> Group {
    let rows = |prefix, options: fn() -> Options, peers: fn(&[u8]) -> Vec<Contender<'_>>| {
        large_and_strings().map(move |input| {
            row(prefix, input, move |session, text| {
                let options = options();
                let outcome = session.race(
                    text.len(),
                    Contender::new(OURS, || options.reformat(text)),
                    peers(text),
                )?;
                same_json(text, options.reformat(text)?.as_bytes())?;
                Ok(outcome.target(Target::AtLeast(1.0)))
            })
        })
    };
    let compact = rows("compact_", Options::new, untyped::compacters);
    let indent = rows(
        "indent_",
        || Options::new().indent("  "),
        untyped::indenters,
    );
    Group::new(
        "reformat",
        "`reformat`, over the faster of serde_json through serde-transcode and sonic-rs through its `Value`.",
        compact.chain(indent),
    )
}

pub fn canonicalize() -> Group {
    let rows = Input::LARGE.map(|input| {
        row("", input, |session, text| {
            let ours = Contender::new(OURS, || json_core::canonicalize(text));
            let outcome = session.race(text.len(), ours, untyped::canonicalizers(text))?;
            untyped::check_canonical(text, json_core::canonicalize(text)?.as_bytes())?;
            Ok(outcome.target(Target::AtLeast(1.0)))
        })
    });
    Group::new(
        "canonicalize",
        "`canonicalize`, over a round trip through serde_json's `Value`, which sorts names but is not RFC 8785. \
         With `--features float-roundtrip`, serde_json_canonicalizer, which is, runs too.",
        rows,
    )
}
