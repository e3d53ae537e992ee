//! Loads a settings file, which may have comments, and prints each mistake under its line. `set`
//! changes one setting and leaves the rest of the file as it is.
//!
//! ```sh
//! cargo run --example config --features patch,report -- settings.json
//! cargo run --example config --features patch,report -- settings.json set /server/port 8443
//! ```
//!
//! With no file, it checks a sample that has several mistakes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, ExitCode};
use std::time::Duration;

use json_core::{JsonMarshal, JsonUnmarshal, Options, Value, patch};

const USAGE: &str = "\
usage: config [FILE [set POINTER VALUE]]

POINTER is a setting's place, such as /server/port. VALUE is JSON, but a string needs no quotes.";

// A misspelled setting should not pass for one that was left out, nor a `null` for a zero.
const OPTIONS: Options = Options::new()
    .reject_unknown_members(true)
    .reject_null(true)
    .allow_comments(true)
    .allow_trailing_commas(true);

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
  "log": "warnign", // less than the default
  "limits": {"connections": "many"}
}
"#;

/// The settings, or a report of every mistake in them.
fn load(name: &str, input: &[u8]) -> Result<Settings, String> {
    (OPTIONS.unmarshal_all(input)).map_err(|errors| errors.report(name, input).to_string())
}

/// The settings with `value` at `pointer`, checked as a file's are.
fn changed(settings: &Settings, pointer: &str, value: &str) -> json_core::Result<Settings> {
    let mut tree = OPTIONS.to_value(settings)?;
    let is_text = tree.pointer(pointer).and_then(Value::as_str).is_some();
    let parsed = (value.parse().ok()).filter(|json: &Value| !is_text || json.as_str().is_some());
    tree.pointer_insert(pointer, parsed.unwrap_or_else(|| value.into()))?;
    OPTIONS.from_value(&tree)
}

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
fn save(path: &Path, text: &str) -> io::Result<()> {
    // A link stays a link, and a file that may not be written stays as it is.
    let path = fs::canonicalize(path)?;
    let permissions = File::options()
        .write(true)
        .open(&path)?
        .metadata()?
        .permissions();
    let temporary = path.with_extension(format!("{}.tmp", process::id()));
    let mut file = File::create_new(&temporary)?;
    (file.set_permissions(permissions))
        .and_then(|()| file.write_all(text.as_bytes()))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&temporary, &path))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Loads the file, and saves it again if there is a pointer and a value to set.
fn open(path: &Path, change: Option<(&str, &str)>) -> Result<Settings, String> {
    let name = path.to_string_lossy();
    let input = fs::read(path).map_err(|error| format!("error: cannot read {name}: {error}"))?;
    let settings = load(&name, &input)?;
    let Some((pointer, value)) = change else {
        return Ok(settings);
    };
    let refusal =
        |error: json_core::Error| format!("error: cannot set {pointer}: {}", error.reason());
    let settings = changed(&settings, pointer, value).map_err(refusal)?;
    let text = patch::update_text(&input, &settings, &OPTIONS).map_err(refusal)?;
    save(path, &text).map_err(|error| format!("error: cannot write {name}: {error}"))?;
    Ok(settings)
}

fn run() -> Result<Settings, String> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let words = Vec::from_iter(arguments.iter().map(|argument| argument.to_str()));
    match words[..] {
        [] => load("sample.json", SAMPLE.as_bytes()),
        [_] => open(arguments[0].as_ref(), None),
        [_, Some("set"), Some(pointer), Some(value)] => {
            open(arguments[0].as_ref(), Some((pointer, value)))
        }
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == "--help" || first == "-h")
    {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    match run() {
        Ok(settings) => {
            // Whoever reads the output may have seen enough, as `head` has.
            writeln!(io::stdout(), "{settings:#?}").ok();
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

#[test]
fn set_changes_one_setting_or_nothing() {
    let path = std::env::temp_dir().join(format!("config-example-{}.json", process::id()));
    let text = "{\r\n  \"name\": \"shop\", // ours\r\n  \"server\": {\"host\": \"a\"},\r\n}";
    fs::write(&path, text).unwrap();
    for refused in [
        ("/server/port", "0"),
        ("/server/prot", "1"),
        ("log", "info"),
    ] {
        assert!(open(&path, Some(refused)).unwrap_err().contains(refused.0));
    }
    open(&path, Some(("/name", "2024"))).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    fs::remove_file(path).unwrap();
    assert_eq!(saved, text.replace("shop", "2024"));
}
