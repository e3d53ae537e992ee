//! Text stays text: nothing in the data can end a script element or forge a line in a log.

use std::collections::BTreeMap;
use std::time::SystemTime;

use json_core::{
    Document, Encoder, Error, JsonMarshal, JsonUnmarshal, Options, RawValue, Token, Value, json,
    unmarshal,
};

const MARKUP: &str = "</script>&\u{2028}";

#[derive(JsonMarshal)]
#[json(tag = "<tag>", content = "<content>")]
enum Tagged {
    #[json(rename = "<variant>")]
    Variant(char),
}

#[derive(JsonMarshal)]
enum Named {
    #[json(rename = "a&b")]
    Unit,
    #[json(rename = "c&d")]
    Holding(u8),
}

#[derive(JsonMarshal)]
struct Page {
    #[json(rename = "<field>")]
    text: &'static str,
    #[json(string = "legacy")]
    quoted: String,
    names: BTreeMap<&'static str, u8>,
    chars: BTreeMap<char, u8>,
    raw: [RawValue; 2],
    value: Value,
    document: Document,
    #[json(format = "<2006> & <01>")]
    layout: SystemTime,
    #[json(format = "<%Y> & <%m>")]
    pattern: SystemTime,
    named: [Named; 2],
    #[json(embed)]
    tagged: Tagged,
    #[json(embed)]
    rest: RawValue,
}

fn escaping_options() -> [Options; 4] {
    let escaping = Options::new().escape_for_html(true).escape_for_js(true);
    [
        escaping.clone().preserve_raw_strings(true),
        escaping.clone().indent(" ").reorder_raw_objects(true),
        escaping,
        Options::v1(),
    ]
}

#[track_caller]
fn assert_inert(output: &str) {
    assert!(
        !output.contains(['<', '>', '&', '\u{2028}', '\u{2029}']),
        "{output}"
    );
}

#[test]
fn no_markup_survives_anywhere() {
    let object = format!(r#"{{"{MARKUP}":["{MARKUP}\n"]}}"#);
    let raw = |text: &str| RawValue::parse(text).unwrap();
    let page = Page {
        text: MARKUP,
        quoted: "<".into(),
        names: BTreeMap::from([(MARKUP, 1), ("&", 2)]),
        chars: BTreeMap::from([('<', 1), ('>', 2)]),
        raw: [raw(&object), raw("\"<\"")],
        value: unmarshal(&object).unwrap(),
        document: unmarshal(&object).unwrap(),
        layout: SystemTime::UNIX_EPOCH,
        pattern: SystemTime::UNIX_EPOCH,
        named: [Named::Unit, Named::Holding(1)],
        tagged: Tagged::Variant('&'),
        rest: raw(&object),
    };
    // Legacy quoting escapes the inner string too, so that member differs.
    let data = |text: &str| {
        let mut value: Value = unmarshal(text).unwrap();
        value["quoted"] = unmarshal(value["quoted"].as_str().unwrap()).unwrap();
        value
    };
    let plain = json_core::marshal(&page).unwrap();
    assert!(plain.contains("\"<1970> & <01>\""), "{plain}");
    for options in escaping_options() {
        for output in [
            options.marshal(&page).unwrap(),
            options.reformat(&plain).unwrap(),
        ] {
            assert_inert(&output);
            assert_eq!(data(&output), data(&plain));
        }
        let mut output = Vec::new();
        let mut enc = Encoder::from_vec(&mut output, &options);
        for token in [
            Token::BeginObject,
            Token::String(MARKUP),
            Token::String(MARKUP),
            Token::EndObject,
        ] {
            enc.write_token(token).unwrap();
        }
        enc.write_value(&object).unwrap();
        assert_inert(std::str::from_utf8(&output).unwrap());
    }
}

/// Slides each special character through strings of every length around the vector width, which
/// also holds the vector scanners to `serde_json` at every alignment and at the end of a buffer.
#[test]
fn every_special_character_in_every_position() {
    let escaping = Options::new().escape_for_html(true).escape_for_js(true);
    for special in [
        '<', '>', '&', '"', '\\', '\n', '\0', '\x1f', '\x7f', 'é', '\u{2028}', '\u{2029}', '€',
    ] {
        for (before, after) in
            (0..36).flat_map(|before| [0, 1, 2, 3, 7, 8, 15, 16, 17].map(|after| (before, after)))
        {
            let text = format!("{}{special}{}", "a".repeat(before), "b".repeat(after));
            let plain = json_core::marshal(&text).unwrap();
            assert_eq!(plain, serde_json::to_string(&text).unwrap());
            let escaped = escaping.marshal(&text).unwrap();
            assert_inert(&escaped);
            for output in [plain, escaped] {
                assert_eq!(unmarshal::<String>(&output).unwrap(), text);
            }
            let spaced = format!("{}[{}]", " ".repeat(before), "\n".repeat(after));
            assert_eq!(unmarshal::<Value>(&spaced).unwrap(), json!([]));
        }
    }
}

#[derive(Debug, JsonUnmarshal)]
#[json(reject_unknown)]
struct Strict {
    number: u8,
    choice: Option<Choice>,
    address: Option<std::net::IpAddr>,
    time: Option<SystemTime>,
    bytes: Vec<u8>,
    keyed: BTreeMap<u8, u8>,
}

#[derive(Debug, JsonUnmarshal)]
enum Choice {
    Only,
}

#[test]
fn messages_escape_what_the_input_holds() {
    for name in [r"\n\u001b[2J\u0000", r"\r\u007f\u0085", r"\u2028\u202e"] {
        let errors = [
            unmarshal::<Strict>(&format!(r#"{{"{name}":1}}"#)).unwrap_err(),
            unmarshal::<Strict>(&format!(r#"{{"keyed":{{"{name}":1}}}}"#)).unwrap_err(),
            unmarshal::<Value>(&format!(r#"{{"{name}":1,"{name}":2}}"#)).unwrap_err(),
            unmarshal::<Value>(&format!(r#"{{"{name}":{{"{name}":?}}}}"#)).unwrap_err(),
            unmarshal::<Value>("[\x1b]").unwrap_err(),
            Error::custom("bad\n\x1b[2J"),
        ];
        for error in errors {
            let shown = format!("{error} {error:?}");
            assert!(
                shown.chars().all(|c| c == ' ' || c.is_ascii_graphic()),
                "{shown:?}"
            );
        }
    }
}

#[test]
fn messages_never_quote_a_string_value_and_stay_short() {
    for name in ["number", "choice", "address", "time", "bytes", "keyed"] {
        let error = unmarshal::<Strict>(&format!(r#"{{"{name}":"hunter2!"}}"#)).unwrap_err();
        assert!(!error.to_string().contains("hunter"), "{error}");
    }
    let (long, digits) = ("n".repeat(10_000), "9".repeat(10_000));
    for error in [
        unmarshal::<Strict>(&format!(r#"{{"{long}":1}}"#)).unwrap_err(),
        unmarshal::<Strict>(&format!(r#"{{"number":{digits}}}"#)).unwrap_err(),
        unmarshal::<Value>(&"[".repeat(2000)).unwrap_err(),
    ] {
        assert!(error.to_string().len() < 300, "{error}");
    }
}
