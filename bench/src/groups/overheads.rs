//! What a feature costs: json-core with it, over json-core without.

use anyhow::{Result, ensure};
use bench_harness::{Group, Input, Outcome, Session, Target};
use bench_peers::compare::{same_debug_text, same_json};
use json_core::{
    Decoder, Encoder, JsonMarshal, JsonUnmarshal, Map, Marshalers, Options, RawValue, Unmarshalers,
    Value,
};

use super::row;
use crate::codec::{Codec, codec, codec_of};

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
            Ok(outcome.target(Target::AtLeast(0.9)))
        })
    });
    Group::new(
        "reader",
        "`unmarshal_read`, over `unmarshal` from a slice.",
        rows,
    )
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Identity {
    id: u64,
    name: String,
    email: String,
}

/// Has a field for every member of a record, so it does the flat struct's work.
#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Embedding {
    #[json(embed)]
    identity: Identity,
    active: bool,
    score: f64,
    tags: Vec<String>,
    #[json(embed)]
    rest: Map<RawValue>,
}

/// Leaves half of a record's members to its catch-all.
#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Catching {
    #[json(embed)]
    identity: Identity,
    #[json(embed)]
    rest: Map<RawValue>,
}

/// Spells two of a record's names with a prefix.
#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Prefixing {
    id: u64,
    name: String,
    email: String,
    active: bool,
    #[json(embed, prefix = "s")]
    score: Core,
    #[json(embed, prefix = "t")]
    tags: Ags,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Core {
    core: f64,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Ags {
    ags: Vec<String>,
}

pub fn embed() -> Group {
    let rows = |prefix: &str, embedding: fn() -> Box<dyn Codec>, target| {
        let decode = row(
            &format!("decode_{prefix}"),
            Input::Records,
            move |session, text| {
                let (embedding, flat) = (embedding(), codec(Input::Records.shape()));
                let flat = flat.decoder(text, None).named("flat");
                let outcome = session.race(
                    text.len(),
                    embedding.decoder(text, None).named("embedded"),
                    vec![flat],
                )?;
                same_json(text, embedding.decode(text, None)?.encode(None)?.as_bytes())?;
                Ok(outcome.target(target))
            },
        );
        let encode = row(
            &format!("encode_{prefix}"),
            Input::Records,
            move |session, text| {
                let (embedded, flat) = (
                    embedding().decode(text, None)?,
                    codec(Input::Records.shape()).decode(text, None)?,
                );
                let output = embedded.encode(None)?;
                let flat = flat.encoder(None).named("flat");
                let outcome = session.race(
                    output.len(),
                    embedded.encoder(None).named("embedded"),
                    vec![flat],
                )?;
                same_json(text, output.as_bytes())?;
                Ok(outcome.target(target))
            },
        );
        [decode, encode]
    };
    let known = rows("", codec_of::<Vec<Embedding>>, Target::AtLeast(0.9));
    // Taking 1.2 times as long is running at 0.83 of the speed.
    let prefixed = rows(
        "prefixed_",
        codec_of::<Vec<Prefixing>>,
        Target::AtLeast(0.83),
    );
    let half_caught = rows("half_caught_", codec_of::<Vec<Catching>>, Target::None);
    Group::new(
        "embed",
        "Records through an embedded struct and a catch-all, over the flat struct. \
         In the `prefixed` rows two members come from embeds with a `prefix`, and in the `half_caught` rows the \
         catch-all takes three of the six.",
        known.into_iter().chain(prefixed).chain(half_caught),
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
    let dynamic = Input::LARGE.map(|input| {
        row("value_", input, move |session, text| {
            measure(session, &*codec_of::<Value>(), text)
        })
    });
    Group::new(
        "v1",
        "Decoding with `Options::v1()`, over the defaults.",
        typed.into_iter().chain(dynamic),
    )
}

pub fn switches() -> Group {
    let switches = [
        ("strict", Options::strict()),
        ("loose", Options::new().allow_loose_values(true)),
    ];
    let rows = switches.map(|(name, options)| {
        row(&format!("{name}_"), Input::Records, move |session, text| {
            let codec = codec(Input::Records.shape());
            // Taking 7% longer is running at 0.935 of the speed.
            Ok(decode_with(session, &*codec, text, name, &options)?.target(Target::AtLeast(0.935)))
        })
    });
    Group::new(
        "switches",
        "Decoding with `Options::strict()` or `allow_loose_values`, over the defaults.",
        rows,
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

pub fn decode_with(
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
