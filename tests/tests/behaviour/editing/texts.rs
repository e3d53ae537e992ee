//! What `apply_to_text` writes, byte for byte.

use json_core::ErrorKind;
use json_core::patch::Patch;

use crate::editing::relaxed;

/// Each line of `script` is an operation, its path, and its value or `from`.
fn patch(script: &str) -> Patch {
    let operation = |line: &str| {
        let words = Vec::from_iter(line.splitn(3, ' '));
        let rest = match words[..] {
            ["move" | "copy", _, from] => format!(r#","from":"{from}""#),
            [_, _, value] => format!(r#","value":{value}"#),
            _ => String::new(),
        };
        format!(r#"{{"op":"{}","path":"{}"{rest}}}"#, words[0], words[1])
    };
    let operations = Vec::from_iter(script.lines().map(operation));
    format!("[{}]", operations.join(",")).parse().unwrap()
}

/// Checks the edit with each kind of line end.
#[track_caller]
fn edits(text: &str, script: &str, expected: &str) {
    for line_end in ["\n", "\r\n", "\r"] {
        let edited = patch(script).apply_to_text(&text.replace('\n', line_end), &relaxed());
        assert_eq!(edited.unwrap(), expected.replace('\n', line_end));
    }
}

const SETTINGS: &str = r#"// Settings
{
    // The name
    "n\u0061me": "shop", // short

    /* Network */

    "port" : 8.0e1,
    "tags": ["a", "b"],
    "limits": {
        "cpu": 1 // cores
    }
} // end
"#;

/// Checks that the script changes one stretch of the settings.
#[track_caller]
fn changes(script: &str, old: &str, new: &str) {
    assert!(SETTINGS.contains(old));
    edits(SETTINGS, script, &SETTINGS.replacen(old, new, 1));
}

#[test]
fn only_the_value_changes() {
    changes("replace /name 1", r#""shop""#, "1");
    changes("add /port 443", "8.0e1", "443");
    changes("replace /port 80\ntest /tags/0 \"a\"", "", "");
    changes("replace /tags [1,2]", r#"["a", "b"]"#, "[1, 2]");
    edits("\u{feff} 1 // a", "replace  true", "\u{feff} true // a");
}

#[test]
fn new_items_are_laid_out_as_their_neighbours() {
    changes("add /tags/0 0", r#"["a""#, r#"[0, "a""#);
    changes("add /tags/- 0", r#""b"]"#, r#""b", 0]"#);
    changes(
        "add /limits/ram 2",
        "1 // cores",
        "1, // cores\n        \"ram\": 2",
    );
    changes(
        r#"add /tls {"on":true,"ports":[1,2]}"#,
        "    }\n",
        "    },\n    \"tls\": {\n        \"on\": true,\n        \"ports\": [1, 2]\n    }\n",
    );
    edits(
        r#"{"a":[]}"#,
        r#"add /b {"c":[1,2]}"#,
        r#"{"a":[],"b":{"c":[1,2]}}"#,
    );
    edits(
        r#"{ "a": 1 }"#,
        "add /b {\"c\":2}",
        r#"{ "a": 1, "b": { "c": 2 } }"#,
    );
    edits("[\n\t1,\n]", "add /- 2", "[\n\t1,\n\t2,\n]");
    edits(
        "{\n  \"a\": {}\n}",
        "add /a/b 1",
        "{\n  \"a\": {\n    \"b\": 1\n  }\n}",
    );
    edits("{\n  // none\n}", "add /a 1", "{\n  \"a\": 1\n  // none\n}");
}

#[test]
fn a_comment_goes_where_its_item_goes() {
    changes(
        "remove /name",
        "\n    // The name\n    \"n\\u0061me\": \"shop\", // short",
        "",
    );
    changes("remove /port", "    \"port\" : 8.0e1,\n", "");
    edits("[\n  1, // a\n  2 // b\n]", "remove /1", "[\n  1 // a\n]");
    edits(
        "[\n  1, // a\n  2 // b\n]",
        "move /0 /1",
        "[\n  2, // b\n  1 // a\n]",
    );
    edits("[/* a */ 1, /* b */ 2]", "remove /0", "[/* b */ 2]");
    edits(
        "{\n  // a\n  \"a\": [\n    1\n  ],\n  \"b\": {\n    \"c\": 2\n  }\n}",
        "move /b/d /a",
        "{\n  \"b\": {\n    \"c\": 2,\n    // a\n    \"d\": [\n      1\n    ]\n  }\n}",
    );
}

#[test]
fn text_that_cannot_be_edited_is_refused() {
    let lenient = relaxed()
        .allow_duplicate_names(true)
        .allow_invalid_utf8(true);
    let kind = |text: &[u8]| {
        patch("add /a 1")
            .apply_to_text(text, &lenient)
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind(b""), ErrorKind::UnexpectedEnd);
    assert_eq!(kind(b"{} // \xe9"), ErrorKind::InvalidUtf8);
    assert_eq!(kind(br#"{"a":2,"a":3}"#), ErrorKind::DuplicateName);
}
