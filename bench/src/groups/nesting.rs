//! Hand-written unmarshalers that call each other. Were each to parse its own bytes again, the cost of a level
//! would grow with the depth.

use anyhow::{Result, ensure};
use bench_harness::{Group, Outcome, Row, Session, Target};
use bench_peers::Contender;
use json_core::{Decoder, Error, JsonUnmarshal, Token, unmarshal};

const DEPTHS: [(&str, usize); 3] = [("depth 400", 400), ("depth 100", 100), ("depth 10", 10)];

/// `{"next":{"next":null}}`, to any depth.
struct Chain(Option<Box<Chain>>);

impl<'de> JsonUnmarshal<'de> for Chain {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> json_core::Result<Self> {
        expect(dec, Token::BeginObject)?;
        expect(dec, Token::String("next"))?;
        let next = dec.unmarshal()?;
        expect(dec, Token::EndObject)?;
        Ok(Self(next))
    }
}

fn expect(dec: &mut Decoder<'_>, wanted: Token<'_>) -> json_core::Result<()> {
    if dec.read_token()? == Some(wanted) {
        Ok(())
    } else {
        Err(Error::custom("expected a link of a chain"))
    }
}

pub fn group() -> Group {
    Group::new(
        "nesting",
        "The cost of one level in a chain of hand-written unmarshalers: the dearer of the deep chains over the shallow one.",
        [Row::new("hand_written", measure)],
    )
}

fn measure(session: &mut Session) -> Result<()> {
    let texts = DEPTHS
        .map(|(_, depth)| format!("{}null{}", r#"{"next":"#.repeat(depth), "}".repeat(depth)));
    let mut contenders = Vec::new();
    for ((name, depth), text) in DEPTHS.into_iter().zip(&texts) {
        let chain: Chain = unmarshal(text)?;
        ensure!(
            std::iter::successors(Some(&chain), |link| link.0.as_deref()).count() == depth,
            "links were lost"
        );
        contenders.push(Contender::new(name, move || unmarshal::<Chain>(text)));
    }
    let seconds = session.seconds_each(&mut contenders)?;
    let per_level = |((name, depth), seconds): ((&str, usize), f64)| {
        (name.to_owned(), seconds * 1e9 / depth as f64)
    };
    let figures: Vec<_> = DEPTHS
        .into_iter()
        .zip(seconds)
        .map(per_level)
        .rev()
        .collect();
    let ratio = figures[1].1.max(figures[2].1) / figures[0].1;
    // Deep recursion outruns the processor's return predictor; quadratic work would score 40.
    session.record(Outcome::ratio(figures, "ns", ratio).target(Target::AtMost(1.5)));
    Ok(())
}
