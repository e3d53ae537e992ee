//! Long, repetitive text, in which the decoder learns to foresee names and a raw value remembers
//! what reading it showed. The fast paths must give the results and errors of the general ones.

use std::collections::HashMap;

use json_core::{
    Decoder, Document, ErrorKind, JsonUnmarshal, Kind, Map, Options, RawValue, Result, Token,
    marshal, stream, unmarshal,
};
use tests::{Pieces, Random, position};

const NAMES: &[&str] = &[
    "",
    "a",
    r"\u0061",
    "ab",
    "id",
    "é",
    r"\u00e9",
    r#"q\"uote"#,
    "}",
    "name",
    "created_at",
    "a_name_that_is_longer_than_two_blocks",
    "a_name_that_is_longer_than_two_blocks!",
    "a_name_that_is_too_long_for_any_node_of_the_trie_to_hold_it_all_at_once",
];

const SCALARS: &[&str] = &[
    "null",
    "true",
    "false",
    "0",
    "-0",
    "7",
    "-12",
    "1.50",
    "0.1e-3",
    "1E5",
    "9007199254740993",
    "123456789012345678901234567890123456",
    r#""""#,
    r#""a b""#,
    r#""\" \\""#,
    r#""\/""#,
    r#""\ud83d\ude00\n""#,
    r#""thirty-one bytes, with quotes""#,
    r#""thirty-two bytes, with quotes.""#,
    r#""日本語の文章は、三十二バイトよりも長くなります。""#,
];

const DAMAGE: &[&[u8]] = &[
    b"",
    b",",
    b":",
    b"\"",
    b"}",
    b"]",
    b"{",
    b"[",
    b"0",
    b"-",
    b".",
    b"e999",
    b"\\",
    b"\x01",
    b"\xff",
    b"\xe3\x81",
    b"\\ud800",
    b"/**/",
    b" ",
    b",\"a\":0",
    b"\"id\":0,",
];

/// Writes values in one layout. Objects at one depth mostly have the same names.
struct Author {
    random: Random,
    text: String,
    line: &'static str,
    indent: &'static str,
    colon: &'static str,
    first_name: usize,
}

impl Author {
    fn value(&mut self, depth: usize) {
        let kind = match depth {
            0 => 0,
            1 => 1,
            2..4 => self.random.below(8),
            _ => 2,
        };
        let (brackets, count) = match kind {
            0 if depth == 0 => (["[", "]"], 20),
            0 => (["[", "]"], self.random.below(4)),
            1 => (["{", "}"], self.random.pick(&[0, 3, 4, 4, 4, 4])),
            _ => return self.text += self.random.pick(SCALARS),
        };
        self.text += brackets[0];
        for index in 0..count {
            self.text += if index == 0 { "" } else { "," };
            self.new_line(depth + 1);
            if kind == 1 {
                let name = match self.random.below(60) {
                    0 => self.random.pick(NAMES),
                    _ => NAMES[(self.first_name + depth + 3 * index) % NAMES.len()],
                };
                self.text.extend(["\"", name, "\"", self.colon]);
            }
            self.value(depth + 1);
        }
        if count > 0 || self.random.below(4) == 0 {
            self.new_line(depth);
        }
        self.text += brackets[1];
    }

    fn new_line(&mut self, depth: usize) {
        self.text += self.line;
        self.text += &self.indent.repeat(depth);
    }
}

fn input(random: &mut Random) -> Vec<u8> {
    let layouts = [
        ("", ""),
        (" ", ""),
        ("\n", "  "),
        ("\r\n", "\t"),
        ("\n", "            "),
    ];
    let (line, indent) = random.pick(&layouts);
    let mut author = Author {
        random: Random(random.below(1 << 30) as u64),
        text: String::new(),
        line,
        indent,
        colon: random.pick(&[":", ":", ": ", " :  "]),
        first_name: random.below(NAMES.len()),
    };
    author.value(0);
    let mut text = author.text.into_bytes();
    if random.below(2) == 0 {
        let at = random.below(text.len());
        text.splice(
            at..at + random.below(2),
            random.pick(DAMAGE).iter().copied(),
        );
    }
    text
}

fn options(random: &mut Random) -> Options {
    let options = Options::new();
    match random.below(14) {
        0 => options.allow_duplicate_names(true),
        1 => options.allow_invalid_utf8(true),
        2 => options.allow_comments(true).allow_trailing_commas(true),
        3 => options.max_depth(1 + random.below(4)),
        4 => options.max_value_bytes(20 + random.below(200)),
        5 => options.indent(" "),
        6 => options.escape_for_html(true).preserve_raw_strings(true),
        7 => options
            .reorder_raw_objects(true)
            .canonicalize_raw_floats(true),
        _ => options,
    }
}

/// What each way of passing over `text` gives, when it is read with `reading` and written with `writing`.
fn outcomes(text: &[u8], piece: usize, reading: &Options, writing: &Options) -> Vec<String> {
    let pieces = || Pieces(text, piece);
    let skip = |mut dec: Decoder<'_>| dec.skip_value().map(|()| dec.offset().to_string());
    let document = |document: Document| format!("{document} {:?}", document.get(17));
    let raw = |raw: Vec<RawValue>| Ok(format!("{raw:?} {}", writing.marshal(&raw)?));
    let results = [
        reading.validate(text).map(|()| String::new()),
        skip(Decoder::from_slice(text, reading)),
        skip(Decoder::from_reader(&mut pieces(), reading)),
        reading.unmarshal(text).map(document),
        reading.unmarshal_read(pieces()).map(document),
        reading.unmarshal(text).and_then(raw),
        reading.unmarshal_read(pieces()).and_then(raw),
        (reading.unmarshal::<Vec<Map<RawValue>>>(text)).and_then(|maps| writing.marshal(&maps)),
    ];
    let shown = |result: &Result<String>| format!("{:?}", result.as_ref().map_err(position));
    results.iter().map(shown).collect()
}

fn cases() -> u64 {
    std::env::var("JSON_TEST_CASES").map_or(600, |cases| cases.parse().unwrap())
}

#[test]
fn fast_paths_agree_with_general_ones() {
    let cases = cases();
    let mut accepted = 0;
    for seed in 0..cases {
        let random = &mut Random(seed);
        let (text, piece) = (input(random), random.pick(&[7, 300, 5000]));
        let (reading, writing) = (options(random), options(random));
        let general = |options: &Options| options.clone().__general_paths_only();
        let expected = outcomes(&text, piece, &general(&reading), &general(&writing));
        for (way, found) in outcomes(&text, piece, &reading, &writing)
            .iter()
            .enumerate()
        {
            assert_eq!(*found, expected[way], "seed {seed}, way {way}, {reading:?}");
        }
        accepted += u64::from(expected[0].starts_with("Ok"));
    }
    assert!((cases / 5..cases * 4 / 5).contains(&accepted), "{accepted}");
}

#[test]
fn a_raw_value_is_held_to_the_limits_of_the_call_that_writes_it() {
    for depth in [1, 2, 63, 64, 65, 200] {
        let text = format!("{}{}{:40}", "[".repeat(depth), "]".repeat(depth), "");
        let raw: RawValue = unmarshal(&text).unwrap();
        let written = |most| Options::new().max_depth(most).marshal(&[&raw]);
        assert_eq!(written(depth + 1).unwrap(), format!("[{}]", text.trim()));
        assert_eq!(written(depth).unwrap_err().kind(), ErrorKind::TooDeep);
    }
    let twice = format!("{:40}", r#"{"a":1,"a":2}"#);
    let raw: RawValue = Options::v1().unmarshal(&twice).unwrap();
    assert_eq!(marshal(&raw).unwrap_err().kind(), ErrorKind::DuplicateName);
}

#[test]
fn a_raw_value_takes_four_words_and_equals_its_text_however_it_is_kept() {
    assert_eq!(size_of::<RawValue>(), 32);
    let read: RawValue = unmarshal(&format!("{:40}", "[1]")).unwrap();
    assert_eq!(read, RawValue::parse("[1]").unwrap());
    assert_eq!(String::from(read), "[1]");
}

#[test]
fn a_map_reserves_little_more_than_its_members_need() {
    for len in [0, 1, 5, 100, 3000] {
        let members = Vec::from_iter((0..len).map(|at| format!(r#""name {at}":"12:30""#)));
        let text = format!(r#"[{{{}}},{{{}}}]"#, members.join(","), r#""more":"""#);
        let maps: Vec<HashMap<String, String>> = unmarshal(&text).unwrap();
        assert_eq!(maps[0].len(), len);
        assert!(maps[0].capacity() <= 2 * len + 1, "{len}");
    }
}

#[test]
fn every_margin_is_written_in_full() {
    for (prefix, indent) in [
        ("", " "),
        ("\t", "\t"),
        (" ", "\t"),
        ("", " \t"),
        ("  ", ""),
        ("", &" ".repeat(300)),
    ] {
        let mut out = Vec::new();
        let options = Options::new().indent(indent).indent_prefix(prefix);
        let mut enc = json_core::Encoder::from_vec(&mut out, &options);
        let mut expected = String::new();
        for depth in 1..70 {
            enc.write_token(Token::BeginArray).unwrap();
            expected += &format!("[\n{prefix}{}", indent.repeat(depth));
        }
        enc.write_token(Token::Null).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), expected + "null");
    }
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
struct Item {
    n: u8,
}

#[test]
fn the_names_around_a_pointer_are_no_duplicates_of_those_inside() {
    let before = r#"{"x":0},"#.repeat(20);
    let text = format!(r#"[{before}{{"items":[{{"n":"bad","items":0}},{{"n":1}}]}}]"#);
    let options = Options::new();
    let items = Vec::from_iter(stream::elements::<Item>(
        text.as_bytes(),
        "/20/items",
        &options,
    ));
    assert_eq!(items[0].as_ref().unwrap_err().kind(), ErrorKind::WrongKind);
    assert_eq!(items[1].as_ref().unwrap(), &Item { n: 1 });
}

#[derive(Debug, JsonUnmarshal)]
struct Few {
    ab: Option<RawValue>,
    name: Option<Box<Few>>,
    #[json(case = "ignore")]
    createdat: Option<u64>,
}

#[derive(Debug, JsonUnmarshal)]
struct Catching {
    id: Option<u64>,
    #[json(embed)]
    rest: Map<RawValue>,
}

/// Reads each element as one of three types in turn, and goes on after one that does not fit.
fn elements(mut dec: Decoder<'_>, turn: usize) -> Vec<String> {
    let mut outcomes = Vec::new();
    _ = dec.read_token();
    while dec
        .peek_kind()
        .is_ok_and(|kind| kind.is_some_and(|kind| kind != Kind::EndArray))
    {
        let outcome = match outcomes.len() / turn % 3 {
            0 => dec.unmarshal::<Few>().map(|it| format!("{it:?}")),
            1 => dec.unmarshal::<Catching>().map(|it| format!("{it:?}")),
            _ => dec.unmarshal::<Item>().map(|it| format!("{it:?}")),
        };
        outcomes.push(format!("{:?}", outcome.as_ref().map_err(position)));
    }
    outcomes.push(format!("{:?}", dec.peek_kind().as_ref().map_err(position)));
    outcomes
}

#[test]
fn foreseen_unknown_members_are_read_as_any_others() {
    for seed in 0..cases() {
        let random = &mut Random(seed);
        let (text, options, turn) = (input(random), options(random), random.pick(&[1, 9, 20]));
        let general = options.clone().__general_paths_only();
        let expected = elements(Decoder::from_slice(&text, &general), turn);
        let from_slice = elements(Decoder::from_slice(&text, &options), turn);
        assert_eq!(from_slice, expected, "seed {seed}");
        let from_reader = elements(
            Decoder::from_reader(&mut Pieces(&text, 300), &options),
            turn,
        );
        assert_eq!(from_reader, expected, "seed {seed}");
    }
}

#[test]
fn a_foreseen_unknown_member_is_refused_the_second_time() {
    fn last_error<T: json_core::JsonUnmarshalOwned>(last: &str) -> (ErrorKind, String) {
        let usual = r#"{"x":1,"y":2,"id":3,"n":4,"z":5},"#.repeat(30);
        let text = format!("[{usual}{last}]{:64}", "");
        let items = stream::elements::<T>(text.as_bytes(), "", &Options::new());
        let error = items.filter_map(Result::err).last().unwrap();
        (error.kind(), error.pointer().to_string())
    }
    for last in [
        r#"{"x":1,"y":2,"x":1}"#,
        r#"{"x":1,"y":2,"id":3,"n":4,"z":5,"\u0078":1}"#,
        r#"{"x":1,"y":2,"\n":0,"x":1}"#,
        r#"{"x":1,"y":2,"id":[{"a":0}],"n":[{"a":0}],"x":1}"#,
    ] {
        let expected = (ErrorKind::DuplicateName, "/30/x".to_owned());
        assert_eq!(last_error::<Item>(last), expected, "{last}");
        assert_eq!(last_error::<Catching>(last), expected, "{last}");
    }
}
