//! The types and calls that programs have beyond plain structs.

use anyhow::{Context, Result, ensure};
use bench_harness::{Group, Input, OURS, Outcome, Row, Session, Target};
use bench_peers::compare::{same_debug_text, same_json};
use bench_peers::typed::peers;
use bench_peers::{Contender, layouts, untyped};
use json_core::{
    JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, RawValue, marshal, stream,
    unmarshal, unmarshal_reusing,
};

use super::overheads::decode_with;
use super::row;
use super::typed::{measure_decoding, measure_encoding};
use crate::codec::codec;
use crate::models::records::Record;

const AHEAD: Target = Target::AtLeast(1.2);
const LEVEL: Target = Target::AtLeast(1.0);
/// Taking 7% longer is running at 0.935 of the speed.
const NEARLY_FREE: Target = Target::AtLeast(0.935);

type Measure = fn(&Session, Input, &[u8]) -> Result<Outcome>;

pub fn group() -> Group {
    use Input::*;
    use Target::AtLeast;

    let mut rows = Vec::<Row>::new();
    let mut add = |prefix, inputs: &[Input], measure: Measure, target| {
        rows.extend(inputs.iter().map(|&input| {
            row(prefix, input, move |session, text| {
                Ok(measure(session, input, text)?.target(target))
            })
        }));
    };
    for (input, decoding, encoding) in [
        (EnumNames, 1.5, 2.0),
        (ExternalTag, 1.6, 2.0),
        (InternalTag, 2.0, 2.2),
        (AdjacentTag, 2.0, 2.4),
        (UntaggedStructs, 1.7, 2.0),
        (UntaggedScalars, 1.6, 1.2),
        (SyntheaFhir, 1.55, 2.0),
        (CdpBrowserProtocol, 1.6, 2.0),
        (Sparse, 1.7, 2.0),
        (TreeMaps, 1.3, 1.6),
    ] {
        add("decode_", &[input], measure_decoding, AtLeast(decoding));
        add("encode_", &[input], measure_encoding, AtLeast(encoding));
    }
    add(
        "decode_",
        &[LateInternalTag, FewFields],
        measure_decoding,
        AHEAD,
    );
    add(
        "beside_validate_",
        &[FewFields],
        beside_validate,
        Target::AtLeast(0.75),
    );
    add("decode_", &[HashMaps], decode_unordered, AtLeast(1.3));
    add("encode_", &[HashMaps], encode_unordered, AtLeast(1.6));
    let indented = [Twitter, Records, CdpBrowserProtocol];
    add("indent_", &indented, indent, AtLeast(1.8));
    add("read_lines_", &[Records], read_lines, AtLeast(1.6));
    add("reuse_", &[Records], reuse, AtLeast(3.5));
    add("reuse_lines_", &[Records], reuse_lines, AtLeast(2.5));
    add("write_lines_", &[Records], write_lines, AtLeast(1.8));
    let pages = [CompactTwitter, Twitter];
    add("gateway_", &pages, pass_on::<Page>, AtLeast(1.5));
    add("gateway_", &[Records], pass_on::<Vec<Account>>, LEVEL);
    let whole = [Twitter, CitmCatalog, Records, Small];
    add("merge_", &whole, merge, NEARLY_FREE);
    add("reject_missing_", &whole, reject_missing, NEARLY_FREE);
    Group::new(
        "everyday",
        "Enums, optional fields, maps, indentation and JSON Lines, over the fastest peer. A `gateway` row reads and \
         writes two fields and a `Map<RawValue>`, over a round trip through sonic-rs's `Value`. The `merge` and \
         `reject_missing` rows are over a plain `unmarshal`, and `beside_validate` is over `validate`.",
        rows,
    )
}

fn beside_validate(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let validating = Contender::new("validate", || json_core::validate(text));
    session.race(
        text.len(),
        codec(input.shape()).decoder(text, None),
        vec![validating],
    )
}

fn decode_unordered(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let (ours, peers) = (codec(input.shape()), peers(input.shape()));
    let outcome = session.race(text.len(), ours.decoder(text, None), peers.decoders(text))?;
    check_round_trips(input, text)?;
    Ok(outcome)
}

fn encode_unordered(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let value = codec(input.shape()).decode(text, None)?;
    let others = peers(input.shape()).encoders(text)?;
    let outcome = session.race(value.encode(None)?.len(), value.encoder(None), others)?;
    check_round_trips(input, text)?;
    Ok(outcome)
}

/// The check for hash maps, whose `Debug` texts differ in order.
fn check_round_trips(input: Input, text: &[u8]) -> Result<()> {
    same_json(
        text,
        codec(input.shape())
            .decode(text, None)?
            .encode(None)?
            .as_bytes(),
    )?;
    peers(input.shape()).check_round_trips(text)
}

fn indent(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let options = Options::new().indent("  ");
    let value = codec(input.shape()).decode(text, None)?;
    let output = value.encode(Some(&options))?;
    let others = layouts::indenters(input.shape(), text)?;
    let outcome = session.race(output.len(), value.encoder(Some(options)), others)?;
    same_json(text, output.as_bytes())?;
    ensure!(
        untyped::indented(output.as_bytes())?.lines().count() == output.lines().count(),
        "serde_json breaks other lines"
    );
    Ok(outcome)
}

fn lines_of(records: &[Record]) -> json_core::Result<Vec<u8>> {
    let mut writer = stream::Writer::lines(Vec::new(), &Options::new());
    records.iter().try_for_each(|record| writer.write(record))?;
    writer.finish()
}

fn read_lines(session: &Session, _: Input, array: &[u8]) -> Result<Outcome> {
    let text = lines_of(&unmarshal::<Vec<Record>>(array)?)?;
    let records = || stream::Lines::<Record, _>::new(&text[..], &Options::new());
    let ours = Contender::new(OURS, || {
        records().try_for_each(|record| std::hint::black_box(record).map(drop))
    });
    let outcome = session.race(text.len(), ours, layouts::line_readers(&text))?;
    let read: Vec<_> = records().collect::<Result<_, _>>()?;
    layouts::check_lines(&text, &format!("{read:?}"))?;
    Ok(outcome)
}

fn reuse(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let (mut records, peers) = (Vec::<Record>::new(), peers(input.shape()));
    let ours = Contender::new(OURS, || unmarshal_reusing(text, &mut records));
    let outcome = session.race(text.len(), ours, peers.decoders(text))?;
    Ok(outcome.remark(peers.check_decoded(text, &format!("{records:?}"))?))
}

fn reuse_lines(session: &Session, _: Input, array: &[u8]) -> Result<Outcome> {
    let text = lines_of(&unmarshal::<Vec<Record>>(array)?)?;
    let each_record = |visit: &mut dyn FnMut(&Record)| -> json_core::Result<()> {
        let mut lines = stream::Lines::new(&text[..], &Options::new());
        let mut record: Record = unmarshal("{}")?;
        while let Some(outcome) = lines.next_reusing(&mut record) {
            outcome.map(|()| visit(&record))?;
        }
        Ok(())
    };
    let ours = Contender::new(OURS, || each_record(&mut |_| ()));
    let outcome = session.race(text.len(), ours, layouts::line_readers(&text))?;
    let mut read = Vec::new();
    each_record(&mut |record| read.push(format!("{record:?}")))?;
    layouts::check_lines(&text, &format!("[{}]", read.join(", ")))?;
    Ok(outcome)
}

fn write_lines(session: &Session, _: Input, array: &[u8]) -> Result<Outcome> {
    let records: Vec<Record> = unmarshal(array)?;
    let output = lines_of(&records)?;
    let ours = Contender::new(OURS, || lines_of(&records));
    let outcome = session.race(output.len(), ours, layouts::line_writers(array)?)?;
    layouts::same_lines(array, &output)?;
    Ok(outcome)
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Page {
    statuses: Vec<Post>,
    #[json(embed)]
    rest: Map<RawValue>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Post {
    id: u64,
    lang: String,
    #[json(embed)]
    rest: Map<RawValue>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Account {
    id: u64,
    active: bool,
    #[json(embed)]
    rest: Map<RawValue>,
}

fn pass_on<T: JsonMarshal + JsonUnmarshalOwned>(
    session: &Session,
    _: Input,
    text: &[u8],
) -> Result<Outcome> {
    let round_trip = || marshal(&unmarshal::<T>(text)?);
    let ours = Contender::new(OURS, round_trip);
    let outcome = session.race(text.len(), ours, vec![untyped::arena_round_trip(text)])?;
    same_json(text, round_trip()?.as_bytes())?;
    Ok(outcome)
}

/// Merges the text into the value that it gave before, as a program does that reloads a file.
fn merge(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let codec = codec(input.shape());
    let empty: &[u8] = if text.starts_with(b"[") { b"[]" } else { b"{}" };
    let mut value = codec.decode(empty, None)?;
    value.merge(text)?;
    let merging = Contender::new("merging", || value.merge(text));
    let outcome = session.race(
        text.len(),
        merging,
        vec![codec.decoder(text, None).named("defaults")],
    )?;
    same_debug_text(
        &value.debug_text(),
        &codec.decode(text, None)?.debug_text(),
        false,
    )
    .context("merging gave another value")?;
    Ok(outcome)
}

fn reject_missing(session: &Session, input: Input, text: &[u8]) -> Result<Outcome> {
    let options = Options::new().reject_missing_members(true);
    ensure!(
        options.unmarshal::<Record>("{}").is_err(),
        "the option is not in force"
    );
    decode_with(session, &*codec(input.shape()), text, "rejecting", &options)
}
