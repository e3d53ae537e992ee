//! Peak heap while decoding and encoding, the result included.

use bench_harness::{Group, Input, Target};
use bench_peers::typed::peers;
use bench_peers::untyped;

use super::{dynamic, row};
use crate::codec::codec;

/// Level with the leanest peer, give or take a scratch buffer.
const TARGET: Target = Target::AtMost(1.02);

pub fn group() -> Group {
    let decode = Input::LARGE.map(|input| {
        row("decode_", input, move |session, text| {
            let ours = codec(input.shape()).decoder(text, None);
            Ok(session
                .compare_peaks(ours, peers(input.shape()).decoders(text))?
                .target(TARGET))
        })
    });
    let encode = Input::LARGE.map(|input| {
        row("encode_", input, move |session, text| {
            let value = codec(input.shape()).decode(text, None)?;
            Ok(session
                .compare_peaks(value.encoder(None), peers(input.shape()).encoders(text)?)?
                .target(TARGET))
        })
    });
    let value = Input::LARGE.map(|input| {
        row("value_", input, |session, text| {
            Ok(session
                .compare_peaks(
                    dynamic::value_decoder(text),
                    vec![untyped::value_decoder(text)],
                )?
                .target(TARGET))
        })
    });
    let document = Input::LARGE.map(|input| {
        row("document_", input, |session, text| {
            Ok(session
                .compare_peaks(
                    dynamic::document_decoder(text),
                    vec![untyped::arena_decoder(text)],
                )?
                .target(TARGET))
        })
    });
    Group::new(
        "memory",
        "Peak heap of one call, with its result and spare capacity but not its input, over the leanest peer.",
        [decode, encode, value, document].into_iter().flatten(),
    )
}
