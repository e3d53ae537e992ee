//! What a feature costs: json-core with it, over json-core without.

use anyhow::{Result, ensure};
use bench_harness::{Group, Input, Outcome, Session, Target};
use bench_peers::compare::same_debug_text;
use json_core::{Decoder, Encoder, JsonMarshal, JsonUnmarshal, Marshalers, Options, Unmarshalers};

use super::row;
use crate::codec::{Codec, codec};

pub fn reader() -> Group {
    let rows = Input::LARGE.map(|input| {
        row("", input, move |session, text| {
            let codec = codec(input.shape());
            let from_slice = codec.decoder(text, None).named("slice");
            let outcome = session.race(
                text.len(),
                codec.reader(text).named("reader"),
                vec![from_slice],
            )?;
            same_debug_text(
                &codec.read(text)?.debug_text(),
                &codec.decode(text, None)?.debug_text(),
                false,
            )?;
            Ok(outcome.target(Target::AtLeast(0.85)))
        })
    });
    Group::new(
        "reader",
        "`unmarshal_read`, over `unmarshal` from a slice.",
        rows,
    )
}

pub fn v1() -> Group {
    let measure = |session: &Session, codec: &dyn Codec, text: &[u8]| {
        Ok(decode_with(session, codec, text, "v1", &Options::v1())?.target(Target::AtLeast(0.7)))
    };
    let typed = Input::TYPED.map(|input| {
        row("typed_", input, move |session, text| {
            measure(session, &*codec(input.shape()), text)
        })
    });
    Group::new(
        "v1",
        "Decoding with `Options::v1()`, over the defaults.",
        typed,
    )
}

/// Occurs in no input.
#[derive(JsonMarshal, JsonUnmarshal)]
struct Money {
    cents: i64,
}

pub fn registry() -> Group {
    /// Taking 15% longer is running at 0.87 of the speed.
    const TARGET: Target = Target::AtLeast(0.87);

    let decode = Input::TYPED.map(|input| {
        row("decode_", input, move |session, text| {
            let read_money = |dec: &mut Decoder<'_>| dec.unmarshal().map(|cents| Money { cents });
            let options = Options::new().unmarshalers(Unmarshalers::new().with(read_money));
            ensure!(
                options.unmarshal::<Money>("5")?.cents == 5,
                "the function is not registered"
            );
            Ok(decode_with(
                session,
                &*codec(input.shape()),
                text,
                "registered",
                &options,
            )?
            .target(TARGET))
        })
    });
    let encode = Input::TYPED.map(|input| {
        row("encode_", input, move |session, text| {
            let write_money = |enc: &mut Encoder<'_>, money: &Money| enc.marshal(&money.cents);
            let options = Options::new().marshalers(Marshalers::new().with(write_money));
            ensure!(
                options.marshal(&Money { cents: 5 })? == "5",
                "the function is not registered"
            );
            let value = codec(input.shape()).decode(text, None)?;
            let output = value.encode(Some(&options))?;
            ensure!(
                output == value.encode(None)?,
                "the function changed other types' output"
            );
            let defaults = value.encoder(None).named("defaults");
            Ok(session
                .race(
                    output.len(),
                    value.encoder(Some(options)).named("registered"),
                    vec![defaults],
                )?
                .target(TARGET))
        })
    });
    Group::new(
        "registry",
        "With one function registered for an unrelated type, over none.",
        decode.into_iter().chain(encode),
    )
}

fn decode_with(
    session: &Session,
    codec: &dyn Codec,
    text: &[u8],
    name: &'static str,
    options: &Options,
) -> Result<Outcome> {
    let defaults = codec.decoder(text, None).named("defaults");
    let outcome = session.race(
        text.len(),
        codec.decoder(text, Some(options.clone())).named(name),
        vec![defaults],
    )?;
    same_debug_text(
        &codec.decode(text, Some(options))?.debug_text(),
        &codec.decode(text, None)?.debug_text(),
        false,
    )?;
    Ok(outcome)
}
