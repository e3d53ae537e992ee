//! The token calls agree between a slice and a reader, with `validate`, and with `reformat`.

use json_core::{Category, Decoder, Encoder, ErrorKind, Options, Result};

use super::case::{Case, position};

pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else { return };
    let input = case.padded(case.text);
    let mut reader = case.reader(&input);
    assert_eq!(
        transcript(Decoder::from_slice(&input, &case.options), case.choice),
        transcript(
            Decoder::from_reader(&mut reader, &case.options),
            case.choice
        ),
    );

    // Tokens keep neither their spelling nor their object.
    let options = case
        .unlimited()
        .preserve_raw_strings(false)
        .reorder_raw_objects(false);
    match (
        options.reformat(case.text),
        copy_tokens(case.text, &options),
    ) {
        (Ok(text), Ok(copy)) => assert_eq!((text + "\n").as_bytes(), copy),
        (Ok(_), Err(error)) => panic!("only the tokens fail: {error}"),
        (Err(error), _) if error.kind() == ErrorKind::TrailingData => {}
        (Err(error), Ok(copy)) => assert!(copy.is_empty(), "only the whole fails: {error}"),
        (Err(whole), Err(token)) => {
            assert_eq!(
                (whole.kind(), whole.offset()),
                (token.kind(), token.offset())
            );
        }
    }
}

/// Makes the calls that `choice` spells, two bits each, over and over until the input ends.
fn transcript(mut dec: Decoder<'_>, mut choice: u8) -> Vec<String> {
    let mut lines = Vec::new();
    loop {
        choice = choice.rotate_right(2);
        match step(&mut dec, choice & 3) {
            Ok(None) => return lines,
            Ok(Some(read)) => lines.push(format!(
                "{read} {} {} {}",
                dec.pointer(),
                dec.depth(),
                dec.offset()
            )),
            Err(error) => {
                assert_ne!(error.category(), Category::Semantic);
                let again = dec.read_token().expect_err("a failure is final");
                assert_eq!(position(&error), position(&again));
                lines.push(format!("{:?}", position(&error)));
                return lines;
            }
        }
    }
}

fn step(dec: &mut Decoder<'_>, call: u8) -> Result<Option<String>> {
    use json_core::Kind::{EndArray, EndObject};
    let starts_value = call > 0 && !matches!(dec.peek_kind()?, None | Some(EndArray | EndObject));
    Ok(match call {
        2 if starts_value => Some(dec.read_value()?.as_str().into()),
        3 if starts_value => Some(format!("{:?}", dec.skip_value()?)),
        _ => dec.read_token()?.map(|token| format!("{token:?}")),
    })
}

fn copy_tokens(input: &[u8], options: &Options) -> Result<Vec<u8>> {
    let mut output = Vec::new();
    let mut dec = Decoder::from_slice(input, options);
    let mut enc = Encoder::new(&mut output, options);
    while let Some(token) = dec.read_token()? {
        enc.write_token(token)
            .expect("what was read can be written");
    }
    Ok(output)
}
