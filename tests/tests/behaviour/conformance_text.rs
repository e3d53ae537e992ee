use json_core::{Decoder, Options, RawValue, Result, Token};
use serde_json::{Value, json};
use tests::{OneByte, position};

use crate::cases;

fn tokens(mut dec: Decoder<'_>) -> Result<Value> {
    let mut all = Vec::new();
    while let Some(token) = dec.read_token()? {
        let (kind, text) = match token {
            Token::Null => ("n", "null"),
            Token::Bool(true) => ("t", "true"),
            Token::Bool(false) => ("f", "false"),
            Token::String(text) => ("\"", text),
            Token::Number(text) => ("0", text),
            Token::BeginObject => ("{", "{"),
            Token::EndObject => ("}", "}"),
            Token::BeginArray => ("[", "["),
            Token::EndArray => ("]", "]"),
        };
        let text = text.to_owned();
        all.push(json!([
            kind,
            text,
            dec.pointer().as_str(),
            dec.depth(),
            dec.offset()
        ]));
    }
    Ok(all.into())
}

fn reformat_from_reader(options: &Options, input: &[u8]) -> Result<String> {
    options.marshal(&options.unmarshal_read::<RawValue>(OneByte(input))?)
}

#[test]
fn every_case_from_a_slice_and_a_one_byte_reader() {
    cases::run(include_str!("../../conformance/text.jsonl"), 791, |case| {
        let (options, input) = (case.options(), &case.inputs()[0]);
        let (member, from_slice, from_reader) = match case.text("op") {
            "reformat" => (
                "output",
                options.reformat(input).map(Value::from),
                reformat_from_reader(&options, input).map(Value::from),
            ),
            _ => (
                "tokens",
                tokens(Decoder::from_slice(input, &options)),
                tokens(Decoder::from_reader(&mut OneByte(input), &options)),
            ),
        };
        if from_slice.as_ref().map_err(position) != from_reader.as_ref().map_err(position) {
            return Err(format!(
                "a slice gives {from_slice:?}, and a reader {from_reader:?}"
            ));
        }
        case.expect(member, from_slice.map_err(|error| ("read", error)))
    });
}
