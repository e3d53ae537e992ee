//! A gateway that changes the members it knows and passes on every other as it came.
//!
//! ```text
//! cargo run --example gateway                 # a built-in sample
//! cargo run --example gateway message.json
//! cargo run --example gateway < message.json
//! ```

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use json_core::{JsonMarshal, JsonUnmarshal, Map, Options, RawValue};

const SAMPLE: &str = r#"{
  "hops": 1,
  "via": ["edge"],
  "order": {"id": 12345678901234567890123, "total": 19.90},
  "note": "caf\u00e9"
}"#;

#[derive(JsonMarshal, JsonUnmarshal)]
struct Message {
    hops: u32,
    via: Vec<String>,
    /// Every other member, in its order and with its numbers as they were spelled.
    #[json(embed)]
    rest: Map<RawValue>,
}

fn forward(input: impl Read, mut output: impl Write) -> Result<(), Box<dyn Error>> {
    let options = Options::new().indent("  ").preserve_raw_strings(true);
    let mut message: Message = options.unmarshal_read(input)?;
    message.hops = message.hops.checked_add(1).ok_or("too many hops")?;
    message.via.push("gateway".into());
    options.marshal_write(&mut output, &message)?;
    Ok(writeln!(output)?)
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut stdin, stdout) = (io::stdin().lock(), io::stdout().lock());
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] if stdin.is_terminal() || stdin.fill_buf()?.is_empty() => {
            eprintln!("gateway: no input given, so this is the built-in sample");
            forward(SAMPLE.as_bytes(), stdout)
        }
        [] => forward(stdin, stdout),
        [dash] if dash == "-" => forward(stdin, stdout),
        [path] => File::open(path)
            .map_err(Into::into)
            .and_then(|file| forward(file, stdout))
            .map_err(|error| format!("{}: {error}", Path::new(path).display()).into()),
        _ => Err("usage: gateway [FILE]".into()),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gateway: {error}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_known_members_and_keeps_the_rest() {
        let mut output = Vec::new();
        forward(SAMPLE.as_bytes(), &mut output).unwrap();
        let expected = r#"{
  "hops": 2,
  "via": [
    "edge",
    "gateway"
  ],
  "order": {
    "id": 12345678901234567890123,
    "total": 19.90
  },
  "note": "caf\u00e9"
}
"#;
        assert_eq!(String::from_utf8(output).unwrap(), expected);
    }

    #[test]
    fn forwards_nothing_of_bad_input() {
        for (input, place) in [
            (r#"{"x": {"a": 1, "a": 2}}"#, "/x/a, line 1, column 16"),
            ("{\n\"hops\": \"1\"}", "/hops, line 2, column 9"),
            (r#"{"hops": 4294967295}"#, "too many hops"),
        ] {
            let mut output = Vec::new();
            let error = forward(input.as_bytes(), &mut output).unwrap_err();
            assert!(error.to_string().contains(place), "{error}");
            assert!(output.is_empty());
        }
    }
}
