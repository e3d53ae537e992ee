//! The records, with strings and vectors that keep their contents inline.

use anyhow::{Result, ensure};
use arrayvec::{ArrayString, ArrayVec};
use bench_harness::{Group, Input, Outcome, Session, heap};
use compact_str::CompactString;
use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, marshal, unmarshal};
use smallvec::SmallVec;

use super::row;
use crate::codec::{codec, codec_of};

/// Takes any input. An address of more than 24 bytes goes to the heap.
#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Compact {
    id: u64,
    name: CompactString,
    email: CompactString,
    active: bool,
    score: f64,
    tags: SmallVec<[CompactString; 3]>,
}

/// Never allocates, and refuses what does not fit.
#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Bounded {
    id: u64,
    name: ArrayString<28>,
    email: ArrayString<44>,
    active: bool,
    score: f64,
    tags: ArrayVec<ArrayString<12>, 4>,
}

pub fn group() -> Group {
    Group::new(
        "inline",
        "`unmarshal` of the records into inline strings and vectors, over `String` and `Vec`.",
        [
            row("compact_", Input::Records, measure::<Compact>),
            row("bounded_", Input::Records, measure::<Bounded>),
        ],
    )
}

fn measure<T>(session: &Session, text: &[u8]) -> Result<Outcome>
where
    T: std::fmt::Debug + JsonMarshal + JsonUnmarshalOwned + 'static,
{
    let owned = codec(Input::Records.shape());
    let outcome = session.race(
        text.len(),
        codec_of::<Vec<T>>().decoder(text, None).named("inline"),
        vec![owned.decoder(text, None).named("owned")],
    )?;
    let (records, usage) = heap::measure(|| unmarshal::<Vec<T>>(text))?;
    let (model, model_usage) = heap::measure(|| owned.decode(text, None))?;
    ensure!(
        marshal(&records)? == model.encode(None)?,
        "the records differ"
    );
    let (ours, theirs) = (usage.allocations, model_usage.allocations);
    Ok(outcome.remark(format!("{ours} allocations against {theirs}")))
}
