//! How often the heap is called.

use anyhow::{Result, ensure};
use bench_harness::{Group, Input, Outcome, Target, heap};
use json_core::{Decoder, JsonUnmarshal, Options, marshal, marshal_append, unmarshal};

use super::row;
use crate::models::records::Record;

/// A record's scalars and strings; its tags are skipped.
#[derive(JsonUnmarshal)]
struct Borrowing<'a> {
    id: u64,
    name: &'a str,
    email: &'a str,
    active: bool,
    score: f64,
}

pub fn group() -> Group {
    let mut rows = vec![
        row("marshal_", Input::Small, |_, text| count_marshal(text)),
        row("marshal_append_", Input::Small, |_, text| {
            count_marshal_append(text)
        }),
        row("borrowing_unmarshal_", Input::Small, |_, text| {
            count_borrowing_unmarshal(text)
        }),
    ];
    for input in Input::LARGE {
        rows.push(row("tokens_slice_", input, |_, text| {
            count_token_reading(|options| read_tokens(Decoder::from_slice(text, options)))
        }));
        rows.push(row("tokens_reader_", input, |_, mut text| {
            count_token_reading(|options| read_tokens(Decoder::from_reader(&mut text, options)))
        }));
    }
    Group::new(
        "allocations",
        "Calls that allocate or reallocate: for one small record, and to read every token of a file.",
        rows,
    )
}

fn outcome(usage: heap::Usage, most: f64) -> Outcome {
    Outcome::amount(usage.allocations as f64, "calls").target(Target::AtMost(most))
}

fn count_marshal(text: &[u8]) -> Result<Outcome> {
    let record: Record = unmarshal(text)?;
    Ok(outcome(heap::measure(|| marshal(&record))?.1, 1.0))
}

fn count_marshal_append(text: &[u8]) -> Result<Outcome> {
    let record: Record = unmarshal(text)?;
    let mut output = Vec::with_capacity(1024);
    let ((), usage) = heap::measure(|| marshal_append(&mut output, &record))?;
    ensure!(
        output == marshal(&record)?.as_bytes(),
        "`marshal` wrote other bytes"
    );
    Ok(outcome(usage, 0.0))
}

fn count_borrowing_unmarshal(text: &[u8]) -> Result<Outcome> {
    let (
        Borrowing {
            id,
            name,
            email,
            active,
            score,
        },
        usage,
    ) = heap::measure(|| unmarshal(text))?;
    let owned: Record = unmarshal(text)?;
    ensure!(
        (id, name, email, active, score)
            == (
                owned.id,
                &*owned.name,
                &*owned.email,
                owned.active,
                owned.score
            ),
        "the owning struct holds other values"
    );
    Ok(outcome(usage, 0.0))
}

fn count_token_reading(read: impl FnOnce(&Options) -> Result<u64>) -> Result<Outcome> {
    let (tokens, usage) = heap::measure(|| read(&Options::new()))?;
    // Buffers may be made and refilled; an allocation for any one kind of token would far exceed this.
    let most = (tokens / 100) as f64;
    Ok(outcome(usage, most).remark(format!("{tokens} tokens")))
}

fn read_tokens(mut decoder: Decoder<'_>) -> Result<u64> {
    let mut tokens = 0;
    while decoder.read_token()?.is_some() {
        tokens += 1;
    }
    Ok(tokens)
}
