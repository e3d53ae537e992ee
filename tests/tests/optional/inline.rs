//! Inline strings and vectors, held to `String` and `Vec`.

use std::collections::BTreeMap;
use std::fmt::Debug;

use allocation_counter::measure;
use arrayvec::{ArrayString, ArrayVec};
use compact_str::CompactString;
use json_core::adapter::Quoted;
use json_core::format::{Array, Base16, Base32, Base64, Base64UrlNoPad, UnmarshalFormat};
use json_core::{
    Decoder, Encoder, ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Marshalers,
    Options, marshal, stream, unmarshal,
};
use smallvec::SmallVec;
use tests::{Random, position, unmarshal_both};

/// Reads each input as `Inline` and as `Model`, afresh and over `before`, and writes it back.
#[track_caller]
fn assert_alike<Inline, Model>(before: &str, inputs: &[&str])
where
    Inline: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq,
    Model: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq,
{
    fn outcomes<T>(options: &Options, before: &str, input: &str) -> String
    where
        T: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq,
    {
        let mut old: T = unmarshal(before).unwrap();
        let merged = options.unmarshal_into(input, &mut old).map(|()| old);
        let written = |value: T| options.marshal(&value).unwrap();
        let both = [unmarshal_both(options, input), merged];
        let all_errors = options
            .unmarshal_all::<T>(input)
            .err()
            .map(|all| all.to_string());
        format!("{:?} {all_errors:?}", both.map(|read| read.map(written)))
    }
    let general = Options::new().__general_paths_only();
    for options in [Options::new(), Options::v1(), Options::strict(), general] {
        for input in inputs {
            assert_eq!(
                outcomes::<Inline>(&options, before, input),
                outcomes::<Model>(&options, before, input),
                "{input} with {options:?}"
            );
        }
    }
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Point {
    x: u8,
    y: u8,
}

#[test]
fn vectors_are_as_vec() {
    let before = r#"[{"x":1},{"x":2}]"#;
    let inputs = [
        "[]",
        "null",
        "{}",
        r#"[{"y":5}]"#,
        r#"[{"y":5},null,{}]"#,
        r#"[{},{"x":-1},7]"#,
        "[{},",
    ];
    assert_alike::<SmallVec<[Point; 2]>, Vec<Point>>(before, &inputs);
    assert_alike::<SmallVec<[Point; 0]>, Vec<Point>>(before, &inputs);
    assert_alike::<ArrayVec<Point, 3>, Vec<Point>>(before, &inputs);
}

#[test]
fn bytes_are_as_vec() {
    let inputs = [
        r#""""#,
        r#""AQI=""#,
        r#""AQIDBA==""#,
        r#""\u0041QI=""#,
        r#""AQ\nI=""#,
        r#""AQI""#,
        r#""AQ==AQ==""#,
        "[1,2]",
        "null",
        "7",
    ];
    assert_alike::<SmallVec<[u8; 2]>, Vec<u8>>(r#""CQk=""#, &inputs);
    assert_alike::<ArrayVec<u8, 4>, Vec<u8>>(r#""CQk=""#, &inputs);
}

#[test]
fn strings_are_as_string() {
    let inputs = [
        r#""""#,
        r#""é\n""#,
        r#""longer than twenty-four bytes""#,
        r#""\ud800""#,
        "null",
        "1",
    ];
    assert_alike::<CompactString, String>(r#""old""#, &inputs);
    assert_alike::<ArrayString<32>, String>(r#""old""#, &inputs);
    let maps = [r#"{"b":1,"a":2}"#, r#"{"a":1,"\u0061":2}"#];
    assert_alike::<BTreeMap<CompactString, u8>, BTreeMap<String, u8>>("{}", &maps);
    assert_alike::<BTreeMap<ArrayString<1>, u8>, BTreeMap<String, u8>>("{}", &maps);
}

#[test]
fn every_encoding_of_bytes_is_read_as_into_a_vec() {
    fn check<F>(alphabet: &[u8])
    where
        Vec<u8>: for<'de> UnmarshalFormat<'de, F>,
        ArrayVec<u8, 300>: for<'de> UnmarshalFormat<'de, F>,
    {
        let (mut random, mut accepted) = (Random(7), 0);
        for _ in 0..2000 {
            // Lengths and padding lie around the end of the first block of 128.
            let len = [0, 120, 248][random.below(3)] + 2 * random.below(13);
            let mut text = Vec::from_iter((0..len).map(|_| alphabet[random.below(alphabet.len())]));
            let end = [len, len.min(128), len.min(124)][random.below(3)];
            text[end.saturating_sub(random.below(8).saturating_sub(3))..end].fill(b'=');
            let input = [b"\"", &text[..], b"\""].concat();
            let dec = || Decoder::from_slice(&input, &Options::new());
            let model = <Vec<u8>>::unmarshal_format(&mut dec());
            let inline = <ArrayVec<u8, 300>>::unmarshal_format(&mut dec());
            assert_eq!(
                inline.as_deref().map_err(position),
                model.as_deref().map_err(position)
            );
            accepted += usize::from(model.is_ok());
        }
        assert!(accepted > 100, "{accepted}");
    }
    check::<Base64>(b"AZaz09+/");
    check::<Base64UrlNoPad>(b"AZaz09-_");
    check::<Base32>(b"AAZ27");
    check::<Base16>(b"09afAF");
    let mut dec = Decoder::from_slice("[1,2]", &Options::new());
    let numbers = <SmallVec<[u8; 2]> as UnmarshalFormat<Array>>::unmarshal_format(&mut dec);
    assert_eq!(numbers.unwrap()[..], [1, 2]);
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Packet {
    #[json(omitzero)]
    name: CompactString,
    #[json(omitempty)]
    code: ArrayString<4>,
    #[json(omitzero)]
    tags: SmallVec<[CompactString; 2]>,
    #[json(omitzero)]
    body: SmallVec<[u8; 3]>,
    #[json(format = "hex")]
    key: ArrayVec<u8, 2>,
    #[json(format = "base32", omitzero)]
    nonce: ArrayVec<u8, 1>,
    #[json(with = "ArrayVec<Quoted, 2>")]
    ids: ArrayVec<u64, 2>,
    #[json(format = "nonfinite", omitzero)]
    gains: SmallVec<[f32; 1]>,
}

const PACKET: &str = r#"{"name":"ada","code":"né","tags":["a","b"],"body":"AQID","key":"cafe","nonce":"AE======","ids":["1"],"gains":["Infinity"]}"#;

#[test]
fn attributes_reach_through() {
    let packet: Packet = unmarshal_both(&Options::new(), PACKET).unwrap();
    assert_eq!(packet.key[..], [0xca, 0xfe]);
    assert_eq!(marshal(&packet).unwrap(), PACKET);
    let zero: Packet = unmarshal("{}").unwrap();
    assert_eq!(marshal(&zero).unwrap(), r#"{"key":"","ids":[]}"#);

    let count =
        |enc: &mut Encoder<'_>, tags: &SmallVec<[CompactString; 2]>| enc.marshal(&tags.len());
    let options = Options::new().marshalers(Marshalers::new().with(count));
    assert!(options.marshal(&packet).unwrap().contains(r#""tags":2"#));
}

#[test]
fn what_fits_inline_allocates_nothing() {
    let read = |input: &str| measure(|| drop(unmarshal::<Packet>(input).unwrap())).count_total;
    assert_eq!(read(PACKET), 0);
    assert_eq!(read(r#"{"tags":["a","b","c"]}"#), 1);
}

#[test]
fn what_passes_a_fixed_capacity_is_an_error_at_the_value() {
    for (member, pointer) in [
        (r#""code": "néé""#, "/code"),
        (r#""key": "cafe00""#, "/key"),
        (r#""ids": ["1", "2", {"a": []}]"#, "/ids"),
    ] {
        let input = format!("{{{member}}} {{}}");
        let items = Vec::from_iter(stream::values::<Packet>(input.as_bytes(), &Options::new()));
        let [Err(error), Ok(_)] = &items[..] else {
            panic!("{items:?}");
        };
        assert_eq!(
            (error.kind(), error.pointer().as_str(), error.offset()),
            (ErrorKind::WrongLength, pointer, pointer.len() as u64 + 4)
        );
    }
    // Go's v1 cuts an array to its fixed length, and a vector has none.
    let outcome = Options::v1().unmarshal::<ArrayVec<u16, 1>>("[1, 2]");
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::WrongLength);
}

#[derive(Debug, JsonUnmarshal)]
struct Limited {
    #[json(len = ..=1)]
    name: CompactString,
    #[json(len = ..=1)]
    code: ArrayString<8>,
    #[json(len = ..=1)]
    small: SmallVec<[u16; 4]>,
    #[json(len = ..=1)]
    roomy: ArrayVec<u16, 2>,
    #[json(len = ..=3)]
    tight: ArrayVec<u16, 2>,
}

#[test]
fn len_applies_and_the_lower_limit_speaks() {
    assert!(unmarshal::<Limited>(r#"{"name": "é", "code": "é", "tight": [1, 2]}"#).is_ok());
    for (input, kind) in [
        (r#"{"name": "ab"}"#, ErrorKind::Constraint),
        (r#"{"code": "ab"}"#, ErrorKind::Constraint),
        (r#"{"small": [1, 2, "not read"]}"#, ErrorKind::Constraint),
        (r#"{"roomy": [1, 2, 3]}"#, ErrorKind::Constraint),
        (r#"{"tight": [1, 2, 3]}"#, ErrorKind::WrongLength),
    ] {
        assert_eq!(
            unmarshal::<Limited>(input).unwrap_err().kind(),
            kind,
            "{input}"
        );
    }
}
