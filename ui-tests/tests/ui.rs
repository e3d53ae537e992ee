//! Compile-fail cases, one file per rule.
//!
//! `ui/` holds the mistakes that the derives find, each with its exact output beside it. After
//! changing a message, run `TRYBUILD=overwrite cargo test -p ui-tests` and read the diff.
//!
//! `compiler/` holds those that type checking or constant evaluation finds. That output quotes
//! `json-core`'s source and differs between Rust releases, so a case states only what matters: a
//! `//~ words ... more words` comment expects an error with those words on the next line of code.
//! Any other error fails the case.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use json_core::JsonUnmarshal;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn mistakes_that_the_derives_find() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}

#[test]
fn mistakes_that_the_compiler_finds() {
    let topics = entries(&Path::new(ROOT).join("tests/compiler"));
    let cases: Vec<_> = topics.iter().flat_map(|topic| entries(topic)).collect();
    assert!(!cases.is_empty());
    let errors = check(&cases);
    let mut faults = String::new();
    for case in &cases {
        let expected = expectations(&fs::read_to_string(case).unwrap());
        assert!(!expected.is_empty(), "{} expects nothing", case.display());
        let found = errors.iter().filter(|error| error.target.src_path == *case);
        let found: Vec<_> = found.map(|error| &error.message).collect();
        for wanted in &expected {
            if !found.iter().any(|error| wanted.is_met_by(error)) {
                let Expectation { line, words } = wanted;
                writeln!(faults, "{}:{line}: no error says {words}", case.display()).unwrap();
            }
        }
        for error in found {
            if !expected.iter().any(|wanted| wanted.is_met_by(error)) {
                writeln!(faults, "unexpected {}", error.rendered).unwrap();
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

struct Expectation {
    line: usize,
    words: String,
}

impl Expectation {
    fn is_met_by(&self, error: &Diagnostic) -> bool {
        let mut spans = error.spans.iter();
        // The excerpt could hold the expectation's own comment.
        let said = error.rendered.lines().filter(|line| !line.contains("//~"));
        let said: String = said.collect();
        spans.any(|span| span.is_primary && span.line_start == self.line)
            && self.words.split(" ... ").all(|words| said.contains(words))
    }
}

fn expectations(source: &str) -> Vec<Expectation> {
    let (mut expected, mut pending) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(source.lines()) {
        match text.trim().strip_prefix("//~ ") {
            Some(words) => pending.push(words.to_owned()),
            None => expected.extend(pending.drain(..).map(|words| Expectation { line, words })),
        }
    }
    expected
}

/// One line of Cargo's JSON output.
#[derive(JsonUnmarshal)]
#[json(tag = "reason")]
enum Event {
    #[json(rename = "compiler-message")]
    Message(Report),
    #[json(other)]
    Progress,
}

#[derive(JsonUnmarshal)]
struct Report {
    target: Target,
    message: Diagnostic,
}

#[derive(JsonUnmarshal)]
struct Target {
    src_path: PathBuf,
}

#[derive(JsonUnmarshal)]
struct Diagnostic {
    level: String,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(JsonUnmarshal)]
struct Span {
    is_primary: bool,
    line_start: usize,
}

/// Runs one `cargo check` over a scratch package that has each case as a binary.
fn check(cases: &[PathBuf]) -> Vec<Report> {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let package = scratch.join("compiler-cases");
    let mut manifest = format!(
        "package = {{ name = 'compiler-cases', edition = '2024' }}\n\
         dependencies.chrono = {{ version = '0.4', default-features = false }}\n\
         dependencies.json-core = {{ path = '{ROOT}/../json-core', features = ['chrono'] }}\n\
         dependencies.ui-tests.path = '{ROOT}'\n\
         [workspace]\n"
    );
    for (number, case) in cases.iter().enumerate() {
        let path = case.display();
        writeln!(manifest, "[[bin]]\nname = 'case{number}'\npath = '{path}'").unwrap();
    }
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(format!("{ROOT}/../Cargo.lock"), package.join("Cargo.lock")).unwrap();

    // Sharing the workspace's target folder saves building the derives' dependencies again.
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--bins", "--keep-going"])
        .args(["--message-format=json", "--target-dir"])
        .arg(scratch.parent().unwrap())
        .current_dir(&package)
        // As under trybuild: a sanitizer's flags, say, would keep the derives from loading.
        .env_remove("RUSTFLAGS")
        .output()
        .unwrap();
    let mut errors = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        if let Event::Message(report) = json_core::unmarshal(line).unwrap()
            && report.message.level == "error"
        {
            errors.push(report);
        }
    }
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(!errors.is_empty(), "{log}");
    errors
}
