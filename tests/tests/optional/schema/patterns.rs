//! A field's `pattern`, in the dialects that read a schema.

use std::io::Write;
use std::process::{Command, Stdio};

use json_core::schema::{self, Generator};
use json_core::{JsonSchema, JsonUnmarshal, Options};
use serde_json::{Value, json};

use crate::schema::judge::{theirs, validator};

const TEXTS: &[&str] = &[
    "", "a", "aa", "aaaaaa", "x", "xxx", "A", "k", "K", "\u{212a}", "é", "É", "Ω", "😀", "😀😀",
    "7", "٣", "𝟗", " ", "\u{85}", "\u{feff}", "\u{1c}", "\r", "a\nb", "a\rb", "a b", "ab", "abab",
    "b", "c", "-", "]", "[", "}", "^", "\\", "&", "~", "#", "/", "_", ".", "a-b_9",
];

struct Case {
    source: &'static str,
    schema: Value,
    /// Whether each of the texts is read.
    verdicts: Vec<bool>,
}

macro_rules! cases {
    ($($source:literal),* $(,)?) => {
        vec![$({
            #[derive(JsonUnmarshal, JsonSchema)]
            struct Text(#[json(pattern = $source)] String);

            let is_read = |text| json_core::unmarshal::<Text>(&json!(text).to_string()).is_ok();
            Case {
                source: $source,
                schema: theirs(&schema::for_marshal::<Text>().unwrap()),
                verdicts: TEXTS.iter().map(is_read).collect(),
            }
        }),*]
    };
}

/// These are spelled alike in every dialect.
fn common() -> Vec<Case> {
    cases![
        r"^[a-z0-9_-]+$",
        r"^(a|b){1,2}?(?:ab)*$",
        r"^[^\]\\.]\/?$",
        "^é|😀+$",
        r"[a\-z]"
    ]
}

fn translated() -> Vec<Case> {
    cases![
        "^a{2}{3}$",
        "^x++$",
        "^x?*$",
        r"^\p{Lc}$",
        r"^\p{Greek}$",
        r"^\s$",
        r"^\S$",
        r"^[\s\d]$",
        r"^\D$",
        r"^\w+$",
        r"^[^\W_]$",
        "^a.b$",
        "(?s)^a.b$",
        "(?i)^k$",
        "(?i)^É$",
        "(?x) ^ a \\  b $ # note",
        r"\A(?P<first>ab)+\z",
        "^(?<n>a|bb)c?$",
        "^[[:alpha:]]$",
        "^[a-c&&[^b]]$",
        "^[a-c--b]$",
        "^[a~~ab]$",
        "^[]]$",
        "^[^]]$",
        "^]$",
        "^}$",
        "^[a-b-c]$",
        "^[--/]$",
        "^[a||]$",
        r"^\#$",
        r"^\-$",
        r"^[\&\~\^\[]$",
        r"^\x{1F600}{2}$",
        r"^\u0085$",
        r"^\U0001F600$",
        "^a{ 1, 2 }$",
        "^*a",
        "^(?-u:\\d)$",
        "^[a&&b]$",
        r"^(?:\.|ab|)+$",
        r"^\a?$",
    ]
}

#[test]
fn a_pattern_keeps_its_meaning() {
    for Case {
        source,
        schema,
        verdicts,
    } in common().into_iter().chain(translated())
    {
        assert!(schema["pattern"].is_string(), "{source}");
        let validator = validator(&schema);
        for (text, is_read) in TEXTS.iter().zip(verdicts) {
            assert_eq!(
                validator.is_valid(&json!(text)),
                is_read,
                "{text:?} under {source}"
            );
        }
    }
    for case in common() {
        assert_eq!(case.schema["pattern"], case.source);
    }
}

#[test]
fn what_the_dialects_disagree_on_is_a_sentence() {
    for case in cases![r"\ba\b", "(?m)^a$", r"\<a"] {
        let words = format!("It must match the regular expression `{}`.", case.source);
        assert_eq!(
            (case.schema.get("pattern"), &case.schema["$comment"]),
            (None, &json!(words))
        );
    }
}

#[test]
fn a_long_translation_is_published_as_a_sentence() {
    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "it is only described")]
    struct Word(#[json(pattern = r"^\w+$")] String);

    let mut generator = Generator::default();
    generator.add_unmarshal::<Word>().unwrap();
    assert_eq!(
        theirs(&generator.definitions()["Word"]),
        json!({"description": r"It must match the regular expression `^\w+$`.", "type": "string"})
    );
}

/// The patterns that built-in types and options give.
fn built_in() -> Vec<String> {
    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "it is only described")]
    struct All {
        addresses: (
            std::net::IpAddr,
            std::net::SocketAddr,
            url::Url,
            uuid::Uuid,
            json_core::Pointer,
        ),
        times: (
            jiff::Timestamp,
            jiff::ZonedDateTime,
            jiff::civil::DateTime,
            jiff::civil::Time,
        ),
        bytes: (Vec<u8>, [u8; 5]),
        #[json(format = "units")]
        units: std::time::Duration,
        #[json(format = "iso8601")]
        iso: jiff::SignedDuration,
        #[json(string, rename = "é.k+")]
        numbers: (i64, f64),
        #[json(string = "legacy")]
        text: String,
        #[json(embed, prefix = "x-(")]
        rest: json_core::Map<u8>,
    }

    let found = std::cell::RefCell::new(Vec::new());
    for options in [
        Options::new(),
        Options::v1(),
        Options::new().allow_loose_values(true),
    ] {
        let schema = theirs(&Generator::new(&options).for_unmarshal::<All>().unwrap());
        crate::schema::excuses::any_part(&schema, &|part| {
            let names = part["patternProperties"]
                .as_object()
                .into_iter()
                .flat_map(|all| all.keys().cloned());
            found
                .borrow_mut()
                .extend(names.chain(part["pattern"].as_str().map(String::from)));
            false
        });
    }
    found.into_inner()
}

#[test]
#[ignore = "it needs node and python3; tests/clients/run runs it"]
fn ecmascript_and_python_agree() {
    const NODE: &str =
        "const [patterns, texts] = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        console.log(JSON.stringify(patterns.map(p => texts.map(t => new RegExp(p, 'u').test(t)))))";
    const PYTHON: &str = "import json, re, sys; patterns, texts = json.load(sys.stdin.buffer); \
        print(json.dumps([[bool(re.search(p, t)) for t in texts] for p in patterns]))";

    let cases = Vec::from_iter(common().into_iter().chain(translated()));
    let patterns = cases.iter().map(|case| case.schema["pattern"].clone());
    let patterns = Vec::from_iter(patterns.chain(built_in().into_iter().map(Value::from)));
    assert!(patterns.len() > cases.len() + 30);
    for (program, arguments) in [
        ("node", &["-e", NODE][..]),
        ("python3", &["-W", "error", "-c", PYTHON]),
    ] {
        let mut command = Command::new(program);
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let input = json!([patterns, TEXTS]).to_string();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let verdicts: Vec<Vec<bool>> =
            serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(verdicts.len(), patterns.len());
        for (case, verdicts) in cases.iter().zip(verdicts) {
            assert_eq!(verdicts, case.verdicts, "{} in {program}", case.source);
        }
    }
}
