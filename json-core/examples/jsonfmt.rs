//! Validates, compacts, indents or canonicalises a file or standard input.
//!
//! ```text
//! cargo run --release --example jsonfmt -- indent data.json
//! cargo run --release --example jsonfmt -- compact --stream < events.jsonl
//! ```
//!
//! All but `canonicalize` hold only one token, and the names of the open objects, at a time.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use json_core::{Decoder, Encoder, Error, ErrorKind, Options, Result};

const USAGE: &str = "\
usage: jsonfmt MODE [--stream] [--comments] [FILE]

Reads FILE, or standard input if there is none or it is `-`. MODE is one of:
  validate      print nothing if the input is valid
  compact       remove all whitespace
  indent        indent by two spaces
  canonicalize  write the form of RFC 8785, which rounds integers beyond 2^53

--stream takes any number of values, such as JSON Lines, instead of exactly one.
--comments takes comments and trailing commas, which the output leaves out.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Validate,
    Compact,
    Indent,
    Canonicalize,
}

#[derive(Debug, PartialEq)]
struct Job {
    mode: Mode,
    is_stream: bool,
    takes_comments: bool,
    path: Option<PathBuf>,
}

impl Job {
    fn parse(arguments: &[OsString]) -> Option<Self> {
        let is_flag = |argument: &&OsString| *argument == "--stream" || *argument == "--comments";
        let (flags, words): (Vec<_>, Vec<_>) = arguments.iter().partition(is_flag);
        let (mode, path) = match words[..] {
            [mode] => (mode, None),
            [mode, dash] if dash == "-" => (mode, None),
            [mode, path] => (mode, Some(path.into())),
            _ => return None,
        };
        let mode = match mode.to_str()?.trim_start_matches("--") {
            "validate" => Mode::Validate,
            "compact" => Mode::Compact,
            "indent" => Mode::Indent,
            "canonicalize" | "canonicalise" => Mode::Canonicalize,
            _ => return None,
        };
        Some(Self {
            mode,
            is_stream: flags.iter().any(|flag| *flag == "--stream"),
            takes_comments: flags.iter().any(|flag| *flag == "--comments"),
            path,
        })
    }

    fn run(&self) -> Result<()> {
        let mut output = io::stdout().lock();
        match &self.path {
            Some(path) => self.format(&mut File::open(path)?, &mut output),
            None => self.format(&mut io::stdin().lock(), &mut output),
        }
    }

    fn format(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
        let syntax = Options::new()
            .allow_comments(self.takes_comments)
            .allow_trailing_commas(self.takes_comments);
        let mut dec = Decoder::from_reader(input, &syntax);
        // The decoder refuses duplicates, so the encoder need not look for them again.
        let mut style = Options::new().allow_duplicate_names(true);
        if self.mode == Mode::Indent {
            style = style.indent("  ");
        }
        let mut enc = Encoder::new(output, &style);
        if !self.is_stream {
            self.format_value(&mut dec, &mut enc)?;
        }
        while dec.peek_kind()?.is_some() {
            if !self.is_stream {
                let message = format!(
                    "another value follows the one that ends at byte {}; `--stream` takes several",
                    dec.offset()
                );
                return Err(Error::new(ErrorKind::TrailingData, message));
            }
            self.format_value(&mut dec, &mut enc)?;
        }
        enc.flush()
    }

    fn format_value(&self, dec: &mut Decoder<'_>, enc: &mut Encoder<'_>) -> Result<()> {
        match self.mode {
            Mode::Validate => dec.skip_value(),
            Mode::Canonicalize => enc.write_value(dec.read_value()?.canonicalize()?),
            Mode::Compact | Mode::Indent => {
                while let Some(token) = dec.read_token()? {
                    enc.write_token(token)?;
                    if dec.depth() == 0 {
                        return Ok(());
                    }
                }
                Err(Error::new(ErrorKind::UnexpectedEnd, "the input is empty"))
            }
        }
    }
}

/// Whoever reads the output has seen enough, as `head` has.
fn is_closed_pipe(error: &Error) -> bool {
    io::Error::from(error.clone()).kind() == io::ErrorKind::BrokenPipe
}

fn needs_comments(error: &Error) -> bool {
    let hint = error.hint().unwrap_or_default();
    hint.contains("allow_comments") || hint.contains("allow_trailing_commas")
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    if arguments.iter().any(|a| a == "--help" || a == "-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let Some(job) = Job::parse(&arguments) else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    match job.run() {
        Err(error) if !is_closed_pipe(&error) => {
            let source = job.path.unwrap_or("standard input".into());
            eprintln!("jsonfmt: {}: {error}", source.display());
            if needs_comments(&error) {
                eprintln!("jsonfmt: `--comments` takes comments and trailing commas");
            }
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODES: [&str; 4] = ["validate", "compact", "indent", "canonicalize"];

    fn job(command: &str) -> Option<Job> {
        Job::parse(&Vec::from_iter(command.split_whitespace().map(Into::into)))
    }

    fn jsonfmt(command: &str, input: &str) -> Result<String> {
        let mut output = Vec::new();
        let job = job(command).unwrap();
        job.format(&mut input.as_bytes(), &mut output)?;
        Ok(String::from_utf8(output).unwrap())
    }

    #[test]
    fn each_mode_has_its_output() {
        let input = "\u{feff}{ \"b\": [1.50],\r\n \"a\": {} }\r\n";
        let outputs = [
            "",
            "{\"b\":[1.50],\"a\":{}}\n",
            "{\n  \"b\": [\n    1.50\n  ],\n  \"a\": {}\n}\n",
            "{\"a\":{},\"b\":[1.5]}\n",
        ];
        assert_eq!(MODES.map(|mode| jsonfmt(mode, input).unwrap()), outputs);
    }

    #[test]
    fn every_mode_takes_exactly_one_valid_value() {
        for (input, kind) in [
            (" ", ErrorKind::UnexpectedEnd),
            ("[1", ErrorKind::UnexpectedEnd),
            ("[1,]", ErrorKind::InvalidSyntax),
            ("{} {}", ErrorKind::TrailingData),
            (r#"{"a":1,"a":2}"#, ErrorKind::DuplicateName),
        ] {
            for mode in MODES {
                assert_eq!(jsonfmt(mode, input).unwrap_err().kind(), kind, "{mode}");
            }
        }
    }

    #[test]
    fn a_stream_has_any_number_of_values() {
        assert_eq!(jsonfmt("compact --stream", "[ 1 ] 2").unwrap(), "[1]\n2\n");
        assert_eq!(jsonfmt("compact --stream", "").unwrap(), "");
    }

    #[test]
    fn comments_need_their_flag() {
        for input in ["[1 /* one */] // end", "[1,]"] {
            assert_eq!(jsonfmt("compact --comments", input).unwrap(), "[1]\n");
            assert_eq!(jsonfmt("--comments canonicalize", input).unwrap(), "[1]\n");
            assert!(needs_comments(&jsonfmt("compact", input).unwrap_err()));
        }
    }

    #[test]
    fn bad_arguments_are_refused() {
        for command in ["", "data.json", "indent a.json b.json"] {
            assert_eq!(job(command), None);
        }
    }

    #[test]
    fn only_a_closed_pipe_is_quiet() {
        let (reader, mut writer) = io::pipe().unwrap();
        drop(reader);
        let outcome = job("indent").unwrap().format(&mut &b"[1]"[..], &mut writer);
        assert!(is_closed_pipe(&outcome.unwrap_err()));
        assert!(!is_closed_pipe(&jsonfmt("indent", "[").unwrap_err()));
    }
}
