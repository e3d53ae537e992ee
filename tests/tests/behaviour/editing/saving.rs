//! `update_text`.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use json_core::patch::update_text;
use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal};

use crate::editing::relaxed;

#[derive(JsonMarshal, JsonUnmarshal)]
struct Settings {
    #[json(alias = "title")]
    name: String,
    #[json(default = 4, range = 1..)]
    workers: u8,
    #[json(format = "units")]
    timeout: Duration,
    #[json(omitzero)]
    proxy: Option<String>,
    log: Log,
    routes: Vec<Route>,
    limits: BTreeMap<String, f64>,
    flags: HashSet<u8>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Log {
    #[json(default = 3)]
    level: u8,
    file: String,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Route {
    path: String,
    weight: u8,
}

const TEXT: &str = r#"{
  "title": "sh\u006fp", // an alias
  "timeout": "90s",
  // through the office
  "proxy": "p",
  "theme": {"dark": true},
  "routes": [
    {"path": "/a", "note": 1}, // first
    {"path": "/b"} // second
  ],
  "limits": {"z": 1.50, "a": 2e0},
  "flags": [3, 1, 2]
}
"#;

#[track_caller]
fn changes(change: fn(&mut Settings), old: &str, new: &str) {
    let mut settings = relaxed().unmarshal(TEXT).unwrap();
    change(&mut settings);
    assert!(TEXT.contains(old));
    let saved = update_text(TEXT, &settings, &relaxed()).unwrap();
    assert_eq!(saved, TEXT.replacen(old, new, 1));
}

#[test]
fn only_what_differs_is_written() {
    changes(|_| (), "", "");
    changes(|s| s.name = "b".into(), r"sh\u006fp", "b");
    changes(|s| s.timeout /= 2, "90s", "45s");
    changes(
        |s| s.proxy = None,
        "  // through the office\n  \"proxy\": \"p\",\n",
        "",
    );
    changes(|s| s.workers = 8, "2]\n", "2],\n  \"workers\": 8\n");
    changes(
        |s| s.log.level = 1,
        "2]\n",
        "2],\n  \"log\": {\n    \"level\": 1\n  }\n",
    );
    changes(|s| _ = s.limits.remove("z"), r#""z": 1.50, "#, "");
    changes(|s| _ = s.flags.insert(0), "2]\n", "2, 0]\n");
}

#[test]
fn elements_keep_their_comments_and_unknown_members() {
    let (first, second) = (r#"{"path": "/a", "note": 1}"#, r#"{"path": "/b"}"#);
    changes(|s| s.routes[0].weight = 2, "1}", r#"1, "weight": 2}"#);
    changes(
        |s| _ = s.routes.remove(0),
        &format!("    {first}, // first\n"),
        "",
    );
    changes(
        |s| s.routes.reverse(),
        &format!("{first}, // first\n    {second} // second"),
        &format!("{second}, // second\n    {first} // first"),
    );
}

#[test]
fn an_unknown_member_that_the_new_variant_reads_cannot_stay() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(tag = "to")]
    enum Sink {
        Screen,
        File {
            #[json(omitzero)]
            size: u8,
        },
    }
    let save = |text| update_text(text, &Sink::File { size: 0 }, &relaxed());
    assert_eq!(
        save(r#"{"to":"Screen","size":1,"x":2}"#).unwrap(),
        r#"{"to":"File","x":2}"#
    );
    let error = save(r#"{"to":"Screen","size":"big"}"#).unwrap_err();
    assert!(error.message().contains("/size"), "{error}");
}

#[test]
fn what_could_not_be_loaded_is_not_saved() {
    let mut settings: Settings = relaxed().unmarshal(TEXT).unwrap();
    let error = update_text(r#"{"workers": true}"#, &settings, &relaxed()).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::WrongKind, 12));
    settings.workers = 0;
    let error = update_text(TEXT, &settings, &relaxed()).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::Constraint, "/workers")
    );
}
