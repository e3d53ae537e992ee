//! What it costs valid input to be read for all its mistakes, or under constraints.

use anyhow::ensure;
use bench_harness::{Group, Input, Target};
use bench_peers::Contender;
use json_core::{JsonMarshal, JsonUnmarshal, marshal, unmarshal, unmarshal_all};

use super::row;

#[derive(JsonMarshal, JsonUnmarshal)]
struct Free {
    id: u64,
    name: String,
    email: String,
    active: bool,
    score: f64,
    tags: Vec<String>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Constrained {
    #[json(range = ..10_000_000)]
    id: u64,
    #[json(len = 1..=64)]
    name: String,
    #[json(len = 3..=254)]
    email: String,
    active: bool,
    #[json(range = 0.0..=100.0)]
    score: f64,
    #[json(len = ..=16)]
    tags: Vec<String>,
}

pub fn group() -> Group {
    let all = row("all_", Input::Records, |session, text| {
        let ours = Contender::new("unmarshal_all", || unmarshal_all::<Vec<Free>>(text));
        let outcome = session.race(text.len(), ours, vec![plain(text)])?;
        same_records(text, &marshal(&unmarshal_all::<Vec<Free>>(text)?)?)?;
        Ok(outcome.target(Target::AtLeast(0.97)))
    });
    let constrained = row("constrained_", Input::Records, |session, text| {
        let ours = Contender::new("constrained", || unmarshal::<Vec<Constrained>>(text));
        let outcome = session.race(text.len(), ours, vec![plain(text)])?;
        same_records(text, &marshal(&unmarshal::<Vec<Constrained>>(text)?)?)?;
        Ok(outcome.target(Target::AtLeast(0.9)))
    });
    Group::new(
        "errors",
        "Valid records through `unmarshal_all`, and with a `range` or `len` on five of their six fields, over plain `unmarshal`.",
        [all, constrained],
    )
}

fn plain(text: &[u8]) -> Contender<'_> {
    Contender::new("unmarshal", move || unmarshal::<Vec<Free>>(text))
}

fn same_records(text: &[u8], written: &str) -> anyhow::Result<()> {
    let expected = marshal(&unmarshal::<Vec<Free>>(text)?)?;
    ensure!(written == expected, "the records differ");
    Ok(())
}
