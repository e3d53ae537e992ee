//! The options that the cases run under.

use json_core::{Decoder, Encoder, Error, Kind, Marshalers, Options, Unmarshalers};
use tests::Random;

use crate::models::Leaf;

const CHANGES: &[fn(Options) -> Options] = &[
    |options| options.allow_duplicate_names(true),
    |options| options.allow_duplicate_names(true),
    |options| options.allow_invalid_utf8(true),
    |options| options.match_case_insensitive_names(true),
    |options| options.reject_unknown_members(true),
    |options| options.reject_missing_members(true),
    |options| options.reject_null(true),
    |options| options.merge_with_legacy_semantics(true),
    |options| options.stringify_numbers(true),
    |options| options.max_depth(3),
    |options| options.max_value_bytes(100),
    |options| options.indent("  "),
    |options| options.multiline(true).indent_prefix(" "),
    |options| options.space_after_colon(true),
    |options| options.space_after_comma(true),
    |options| options.escape_for_html(true).escape_for_js(true),
    |options| options.deterministic(true),
    |options| options.omit_zero_struct_fields(true),
    |options| options.omit_empty_with_legacy_semantics(true),
    |options| options.format_nil_slice_as_null(true),
    |options| options.format_nil_map_as_null(true),
    for_scalars,
    for_a_struct,
];

pub fn random_options(random: &mut Random) -> Options {
    let base = match random.below(8) {
        0 => Options::v1(),
        1 => Options::strict(),
        _ => Options::new(),
    };
    (0..random.below(4)).fold(base, |options, _| random.pick(CHANGES)(options))
}

/// Functions that change, refuse or decline the types that the drivers would handle themselves.
fn for_scalars(options: Options) -> Options {
    let marshalers = Marshalers::new()
        .with(|enc: &mut Encoder<'_>, number: &u32| match number {
            13 => Err(Error::custom("unlucky")),
            7 => enc.marshal("seven"),
            _ => Err(Error::decline()),
        })
        .with(|enc: &mut Encoder<'_>, flag: &bool| enc.marshal(&flag.then_some(1u8)));
    let unmarshalers = Unmarshalers::new()
        .with(|dec: &mut Decoder<'_>| match dec.peek_kind()? {
            Some(Kind::Number) => dec.unmarshal::<u8>().map(|byte| u32::from(byte) ^ 1),
            _ => Err(Error::decline()),
        })
        .with(|dec: &mut Decoder<'_>| dec.unmarshal::<char>().map(String::from).or(Ok("?".into())));
    options.marshalers(marshalers).unmarshalers(unmarshalers)
}

fn for_a_struct(options: Options) -> Options {
    let marshalers = Marshalers::new().with(|enc: &mut Encoder<'_>, leaf: &Leaf| match leaf.x {
        0 => enc.marshal(""),
        7 => Err(Error::decline()),
        _ => enc.marshal(&[leaf.x]),
    });
    let unmarshalers = Unmarshalers::new().with(|dec: &mut Decoder<'_>| match dec.peek_kind()? {
        Some(Kind::BeginArray) => dec.unmarshal().map(|[x]: [u32; 1]| Leaf { x, y: None }),
        _ => Err(Error::decline()),
    });
    options.marshalers(marshalers).unmarshalers(unmarshalers)
}
