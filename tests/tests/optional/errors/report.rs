//! Errors shown under their lines.

use json_core::{Error, Map, Options, from_value, json, unmarshal_all};
use tests::Random;

fn report(input: impl AsRef<[u8]>) -> String {
    let errors = unmarshal_all::<Map<Vec<bool>>>(&input).unwrap_err();
    errors.report("in.json", &input).to_string()
}

/// The line of input in the first error, and the line under it.
fn marked(input: impl AsRef<[u8]>) -> [String; 2] {
    let report = report(input);
    let mut lines = report.lines().skip(3).map(|line| line[4..].to_owned());
    [lines.next().unwrap(), lines.next().unwrap()]
}

#[test]
fn each_error_is_under_its_line() {
    let expected = r#"error: expected a boolean, found a number
 --> in.json:2:9
  |
2 |   "a": [12],
  |         ^^ at /a/0

error: expected an array, found an object
 --> in.json:3:8
  |
3 |   "b": {
  |        ^ at /b"#;
    let input = "{\n  \"a\": [12],\n  \"b\": {\n  }\n}\n";
    assert_eq!(report(input), expected);
    assert_eq!(report(input.replace('\n', "\r\n")), expected);
}

#[test]
fn the_mark_allows_for_tabs_wide_characters_and_a_byte_order_mark() {
    assert_eq!(
        marked("{\n\t\"a\":\t1}"),
        [r#"    "a":    1}"#, "            ^ at /a"]
    );
    assert_eq!(
        marked(r#"{"名":"前"}"#),
        [r#"{"名":"前"}"#, "      ^^^^ at /名"]
    );
    assert_eq!(marked("\u{feff}[]"), ["[]", "^"]);
    assert_eq!(marked(r#"{"a":["#), [r#"{"a":["#, "      ^ at /a"]);
}

#[test]
fn control_characters_and_bad_bytes_are_spelled_out() {
    let line = &marked(b"{\"a\":1,\"\x1b[2J\xc2\x9b\xe2\x80\xae\xff\"}")[0];
    assert_eq!(line, r#"{"a":1,"\u{1b}[2J\u{9b}\u{202e}\xff"}"#);
    let custom = Error::custom("one\n\x1b[2J")
        .report("\x07.json", "")
        .to_string();
    assert!(
        custom.starts_with(r"error: one\n\u{1b}[2J") && custom.contains(r"\u{7}.json"),
        "{custom}"
    );
}

#[test]
fn dots_stand_only_for_what_was_cut() {
    for spaces in 50..70 {
        let [line, _] = marked(format!(r#"{{"a":[{}1]}}"#, " ".repeat(spaces)));
        assert_ne!(line.starts_with("..."), line.contains('{'), "{line}");
    }
}

#[test]
fn a_long_line_is_shortened() {
    let padding = "true,".repeat(100_000);
    let input = format!(r#"{{"a":[{padding}123,{padding}true]}}"#);
    let [line, mark] = marked(&input);
    assert!(
        line.len() < 160 && line.starts_with("...") && line.ends_with("..."),
        "{line}"
    );
    assert_eq!(
        (line.find("123"), mark.trim()),
        (mark.find('^'), "^^^ at /a/100000")
    );
    assert!(report(&input).contains("in.json:1:500007"));
    assert!(report(format!(r#"{{"a":"{}"}}"#, "é".repeat(100_000))).len() < 400);
}

#[test]
fn a_report_shows_reasons_and_says_when_there_are_more() {
    let input = r#"["1", "2"]"#;
    let errors = Options::new()
        .max_errors(1)
        .unmarshal_all::<Vec<u16>>(input)
        .unwrap_err();
    let report = errors.report("in.json", input).to_string();
    assert!(report.contains(errors[0].reason()) && !report.contains(errors[0].hint().unwrap()));
    assert!(
        report.ends_with("there are more mistakes, which are not shown"),
        "{report}"
    );
}

#[test]
fn an_error_with_no_line_is_shown_by_its_pointer() {
    let error = from_value::<Vec<bool>>(json!([1])).unwrap_err();
    let report = error.report("in.json", "other text").to_string();
    assert!(
        report.contains("at /0") && !report.contains("other"),
        "{report}"
    );
}

#[test]
fn any_bytes_give_a_clean_report_even_if_they_are_not_the_input() {
    let pieces: [&[u8]; 14] = [
        b"{\"a\":[",
        b"\"",
        b"1",
        b",",
        b"]",
        b"\n",
        b"\r",
        b"\t",
        b"\x1b",
        b"\xe2",
        b"\x80",
        "名".as_bytes(),
        "\u{301}".as_bytes(),
        &[b' '; 61],
    ];
    let mut random = Random(16);
    let mut text =
        || Vec::from_iter((0..random.below(12)).flat_map(|_| pieces[random.below(14)].to_vec()));
    for _ in 0..2000 {
        let (input, other) = (text(), text());
        let errors = unmarshal_all::<Map<Vec<bool>>>(&input).unwrap_err();
        for shown in [input, other] {
            let report = errors.report("in.json", &shown).to_string();
            assert!(
                !report.contains(|c: char| c.is_control() && c != '\n'),
                "{report:?}"
            );
        }
    }
}
