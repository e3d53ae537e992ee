//! Every benchmark, by group.

mod allocations;
#[cfg(feature = "bridge")]
mod bridge;
mod build;
mod concurrency;
mod dynamic;
mod editing;
mod errors;
mod everyday;
mod growth;
mod inline;
mod memory;
mod nesting;
mod overheads;
#[cfg(simdjson)]
mod simdjson;
mod streams;
mod text;
mod typed;

use anyhow::Result;
use bench_harness::{Group, Input, Outcome, Row, Session, Target};

pub fn all() -> Vec<Group> {
    vec![
        typed::decode(),
        typed::encode(),
        typed::events(),
        typed::time(),
        everyday::group(),
        overheads::reader(),
        overheads::embed(),
        overheads::v1(),
        overheads::switches(),
        overheads::registry(),
        errors::group(),
        dynamic::value_decode(),
        dynamic::value_encode(),
        dynamic::document(),
        text::validate(),
        #[cfg(simdjson)]
        simdjson::group(),
        editing::pointer(),
        editing::comments(),
        text::reformat(),
        text::canonicalize(),
        #[cfg(feature = "bridge")]
        bridge::decode(),
        #[cfg(feature = "bridge")]
        bridge::encode(),
        allocations::group(),
        memory::group(),
        streams::group(),
        concurrency::async_streams(),
        concurrency::parallel(),
        inline::group(),
        nesting::group(),
        growth::group(),
        editing::patch_growth(),
        build::group(),
    ]
}

/// A row that measures one thing on the text of `input`. Its name is that of the input, after `prefix`.
fn row(
    prefix: &str,
    input: Input,
    measure: impl Fn(&Session, &[u8]) -> Result<Outcome> + 'static,
) -> Row {
    Row::new(format!("{prefix}{}", input.name()), move |session| {
        let outcome = measure(session, &input.load()?)?;
        session.record(outcome);
        Ok(())
    })
}

fn large_and_strings() -> impl Iterator<Item = Input> {
    Input::LARGE.into_iter().chain(Input::STRINGS)
}

/// The large files have a margin to keep; on the others it is enough to be level with the peer.
fn margin_if_large(input: Input, margin: f64) -> Target {
    Target::AtLeast(if Input::LARGE.contains(&input) {
        margin
    } else {
        1.0
    })
}
