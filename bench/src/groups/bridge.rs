//! The peers' serde types, run on json-core through `Serde<T>`.

use std::fmt::Debug;

use anyhow::Result;
use bench_harness::{Group, Input, OURS, Outcome, Row, Session, Target};
use bench_peers::models::{canada, citm_catalog, golang_source, records, twitter};
use bench_peers::typed::peers;
use bench_peers::{Contender, SERDE_JSON};
use json_core::{Serde, marshal, unmarshal};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::row;

#[derive(Clone, Copy)]
enum Direction {
    Decode,
    Encode,
}

pub fn decode() -> Group {
    Group::new(
        "bridge-decode",
        "Decoding serde's types through `Serde<T>`, over serde_json.",
        rows(Direction::Decode),
    )
}

pub fn encode() -> Group {
    Group::new(
        "bridge-encode",
        "Encoding serde's types through `Serde<T>`, over serde_json.",
        rows(Direction::Encode),
    )
}

fn rows(direction: Direction) -> [Row; 8] {
    [
        bridge_row::<twitter::Twitter>(Input::Twitter, direction),
        bridge_row::<citm_catalog::Catalog>(Input::CitmCatalog, direction),
        bridge_row::<canada::Canada>(Input::Canada, direction),
        bridge_row::<golang_source::Source>(Input::GolangSource, direction),
        bridge_row::<Vec<records::Record>>(Input::Records, direction),
        bridge_row::<records::Record>(Input::Small, direction),
        bridge_row::<citm_catalog::Names>(Input::StringUnicode, direction),
        bridge_row::<citm_catalog::Names>(Input::StringEscaped, direction),
    ]
}

fn bridge_row<T: Debug + Serialize + DeserializeOwned + 'static>(
    input: Input,
    direction: Direction,
) -> Row {
    row("", input, move |session, text| {
        let outcome = match direction {
            Direction::Decode => measure_decoding::<T>(session, input, text)?,
            Direction::Encode => measure_encoding::<T>(session, input, text)?,
        };
        Ok(outcome.target(Target::AtLeast(1.1)))
    })
}

fn measure_decoding<T: Debug + DeserializeOwned>(
    session: &Session,
    input: Input,
    text: &[u8],
) -> Result<Outcome> {
    let peers = peers(input.shape());
    let ours = Contender::new(OURS, || unmarshal::<Serde<T>>(text));
    let outcome = session.race(text.len(), ours, only_serde_json(peers.decoders(text)))?;
    let Serde(value) = unmarshal::<Serde<T>>(text)?;
    Ok(outcome.remark(peers.check_decoded(text, &format!("{value:?}"))?))
}

fn measure_encoding<T: Serialize + DeserializeOwned>(
    session: &Session,
    input: Input,
    text: &[u8],
) -> Result<Outcome> {
    let peers = peers(input.shape());
    let value = unmarshal::<Serde<T>>(text)?;
    let output = marshal(&value)?;
    let ours = Contender::new(OURS, || marshal(&value));
    let outcome = session.race(output.len(), ours, only_serde_json(peers.encoders(text)?))?;
    peers.check_encoded(text, output.as_bytes())?;
    Ok(outcome)
}

fn only_serde_json(mut contenders: Vec<Contender<'_>>) -> Vec<Contender<'_>> {
    contenders.retain(|contender| contender.name == SERDE_JSON);
    contenders
}
