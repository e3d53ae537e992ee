//! Joining options, and options for one call.

use std::collections::BTreeMap;

use json_core::{
    Decoder, Encoder, ErrorKind, JsonMarshal, JsonUnmarshal, Marshalers, Options, Result, Token,
    Unmarshalers, marshal, unmarshal,
};

#[test]
fn only_what_was_set_is_joined() {
    let earlier = Options::v1().max_depth(5).max_value_bytes(9).indent(" ");
    let shown = format!("{earlier:?}");
    assert_eq!(
        format!("{:?}", earlier.clone().join(&Options::new())),
        shown
    );
    assert_eq!(format!("{:?}", Options::new().join(&earlier)), shown);

    let set = |options: Options| {
        let options = options.escape_for_html(false).space_after_colon(false);
        options.max_depth(1024).indent_prefix("\t")
    };
    assert_eq!(
        format!("{:?}", earlier.clone().join(&set(Options::new()))),
        format!("{:?}", set(earlier))
    );
}

#[test]
fn later_functions_replace_earlier_ones() {
    let word = |word: &'static str| move |enc: &mut Encoder<'_>, _: &u8| enc.marshal(word);
    let bytes = Options::new().marshalers(Marshalers::new().with(word("byte")));
    let flags = Marshalers::new().with(|enc: &mut Encoder<'_>, _: &bool| enc.marshal("flag"));
    let flags = Options::new().marshalers(flags);
    let reading = Unmarshalers::new().with(|dec: &mut Decoder<'_>| dec.skip_value().map(|()| 9_u8));

    let joined = bytes.join(&Options::new().unmarshalers(reading));
    assert_eq!(joined.marshal(&(1_u8, true)).unwrap(), r#"["byte",true]"#);
    let joined = joined.join(&flags);
    assert_eq!(joined.marshal(&(1_u8, true)).unwrap(), r#"[1,"flag"]"#);
    assert_eq!(joined.unmarshal::<u8>("[]").unwrap(), 9);
}

#[derive(Debug, PartialEq)]
struct Ids(Vec<u64>);

impl JsonMarshal for Ids {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal_with(&self.0, &Options::new().stringify_numbers(true))
    }
}

impl<'de> JsonUnmarshal<'de> for Ids {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        let options = Options::strict().stringify_numbers(true);
        dec.unmarshal_with(&options).map(Self)
    }
}

#[test]
fn an_impl_can_change_the_options_for_its_own_value() {
    let (value, text) = ((1, Ids(vec![2]), 3), r#"[1,["2"],3]"#);
    assert_eq!(marshal(&value).unwrap(), text);
    assert_eq!(unmarshal::<(i32, Ids, i32)>(text).unwrap(), value);
    let error = unmarshal::<(i32, Ids, i32)>("[null,[null],3]").unwrap_err();
    assert_eq!(error.pointer(), "/1/0");

    let pretty = Options::new().indent(" ").marshal(&[Ids(vec![2])]);
    assert_eq!(pretty.unwrap(), "[\n [\n  \"2\"\n ]\n]");
}

#[test]
fn the_options_of_a_call_end_with_it_even_if_it_fails() {
    let lenient = Options::new().allow_duplicate_names(true);
    let mut dec = Decoder::from_slice(r#"{"a":1,"a":2} {"b":"x"} {"a":1,"a":2}"#, &Options::new());
    let mut map = BTreeMap::from([("z", 0)]);
    dec.merge_with(&mut map, &lenient).unwrap();
    assert_eq!(map, BTreeMap::from([("a", 2), ("z", 0)]));
    let error = dec.merge_with(&mut map, &lenient).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongKind);
    assert_eq!(
        dec.skip_value().unwrap_err().kind(),
        ErrorKind::DuplicateName
    );
}

#[test]
fn a_call_cannot_change_what_belongs_to_the_stream() {
    let lenient = Options::new().allow_duplicate_names(true);
    let mut out = Vec::new();
    let mut enc = Encoder::from_vec(&mut out, &Options::new().escape_for_html(true));
    enc.write_token(Token::BeginObject).unwrap();
    for options in [&lenient, &Options::new().indent(" ")] {
        let error = enc.marshal_with("a", options).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
    enc.marshal("a").unwrap();
    enc.marshal_with("<", &lenient).unwrap();
    enc.write_token(Token::EndObject).unwrap();
    assert_eq!(out, b"{\"a\":\"\\u003c\"}\n");

    let mut dec = Decoder::from_slice(&out, &Options::new());
    dec.read_token().unwrap();
    let error = dec.unmarshal_with::<String>(&lenient).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(dec.unmarshal::<String>().unwrap(), "a");
}

#[test]
fn an_impl_cannot_allow_text_that_the_outer_call_refuses() {
    let lenient = Unmarshalers::new().with(|dec| {
        dec.unmarshal_with::<u8>(&Options::new().allow_comments(true))
            .map(u16::from)
    });
    let options = Options::new().unmarshalers(lenient);
    let error = options.unmarshal::<Vec<u16>>("[1]").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Unsupported, 1));
    assert_eq!(
        options.allow_comments(true).unmarshal::<u16>("1").unwrap(),
        1
    );
}
