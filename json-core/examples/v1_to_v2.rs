//! Moves from the behaviour of Go's `encoding/json` to that of v2, one switch at a time, and shows
//! what each step changes for one message.

use json_core::{JsonMarshal, JsonUnmarshal, Options};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Account {
    name: String,
    note: String,
    roles: Vec<String>,
    #[json(omitempty)]
    credit: u32,
}

/// An old client's message, with a name in the wrong case and another sent twice.
const MESSAGE: &str = r#"{"Name": "Ada", "note": "", "note": "a<b"}"#;

type Switch = fn(Options, bool) -> Options;

const STEPS: [(&str, Switch); 5] = [
    ("escape_for_html", Options::escape_for_html),
    (
        "format_nil_slice_as_null",
        Options::format_nil_slice_as_null,
    ),
    (
        "omit_empty_with_legacy_semantics",
        Options::omit_empty_with_legacy_semantics,
    ),
    (
        "match_case_insensitive_names",
        Options::match_case_insensitive_names,
    ),
    ("allow_duplicate_names", Options::allow_duplicate_names),
];

fn echo(options: &Options) -> String {
    options
        .unmarshal::<Account>(MESSAGE)
        .and_then(|account| options.marshal(&account))
        .unwrap_or_else(|error| format!("{:?} at {}", error.kind(), error.pointer()))
}

fn report() -> String {
    let mut options = Options::v1();
    let mut lines = vec![format!("v1\n  {}", echo(&options))];
    for (name, switch) in STEPS {
        options = switch(options, false);
        lines.push(format!("{name}(false)\n  {}", echo(&options)));
    }
    lines.push(format!("v2\n  {}", echo(&Options::new())));
    lines.join("\n")
}

fn main() {
    println!("{}", report());
}

#[test]
fn output() {
    let expected = r#"v1
  {"name":"Ada","note":"a\u003cb","roles":null}
escape_for_html(false)
  {"name":"Ada","note":"a<b","roles":null}
format_nil_slice_as_null(false)
  {"name":"Ada","note":"a<b","roles":[]}
omit_empty_with_legacy_semantics(false)
  {"name":"Ada","note":"a<b","roles":[],"credit":0}
match_case_insensitive_names(false)
  {"name":"","note":"a<b","roles":[],"credit":0}
allow_duplicate_names(false)
  DuplicateName at /note
v2
  DuplicateName at /note"#;
    assert_eq!(report(), expected);
}
