//! Loads a settings file, and prints each mistake under its line.
//!
//! ```sh
//! cargo run --example config --features report -- settings.json
//! ```
//!
//! With no file, it checks a sample that has several mistakes.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use json_core::{JsonMarshal, JsonUnmarshal, Options};

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Settings {
    #[json(len = 1..=64)]
    name: String,
    server: Server,
    log: Level,
    #[json(len = ..=16)]
    limits: BTreeMap<String, u32>,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Server {
    #[json(validate = is_host)]
    host: String,
    #[json(default = 8080, range = 1..)]
    port: u16,
    #[json(default = 4, range = 1..=256)]
    workers: u16,
    #[json(default = Duration::from_secs(30), format = "units")]
    timeout: Duration,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(rename_all = "lowercase")]
enum Level {
    Debug,
    #[json(default)]
    Info,
    Warning,
}

fn is_host(host: &str) -> Result<(), &'static str> {
    match host.is_empty() || host.contains('/') {
        true => Err("expected a host's name or address, with no scheme or path"),
        false => Ok(()),
    }
}

const SAMPLE: &str = r#"{
  "name": "shop",
  "server": {
    "host": "localhost",
    "prot": 443,
    "workers": 0
  },
  "log": "warnign",
  "limits": {"connections": "many"}
}
"#;

/// The settings, or a report of every mistake in them.
fn load(name: &str, input: &[u8]) -> Result<Settings, String> {
    // A misspelled setting should not pass for one that was left out.
    let options = Options::new().reject_unknown_members(true);
    (options.unmarshal_all(input)).map_err(|errors| errors.report(name, input).to_string())
}

fn run() -> Result<Settings, String> {
    let Some(path) = env::args_os().nth(1) else {
        return load("sample.json", SAMPLE.as_bytes());
    };
    let name = path.to_string_lossy();
    let input = fs::read(&path).map_err(|error| format!("error: cannot read {name}: {error}"))?;
    load(&name, &input)
}

fn main() -> ExitCode {
    match run() {
        Ok(settings) => {
            println!("{settings:#?}");
            ExitCode::SUCCESS
        }
        Err(report) => {
            eprintln!("{report}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn what_is_left_out_takes_its_default() {
    let settings = load(
        "good.json",
        br#"{"name": "shop", "server": {"host": "::1"}}"#,
    )
    .unwrap();
    assert_eq!((settings.server.port, settings.server.workers), (8080, 4));
}

#[test]
fn a_mistake_is_shown_under_its_line() {
    let report = load("sample.json", SAMPLE.as_bytes()).unwrap_err();
    assert!(
        report.contains("5 |     \"prot\": 443,\n  |     ^^^^^^ at /server/prot"),
        "{report}"
    );
}
