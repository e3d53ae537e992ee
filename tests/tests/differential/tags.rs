//! Tagged enums: absent content, `other` under `embed`, and errors met while looking for a tag.

use std::collections::BTreeMap;
use std::fmt::Debug;

use json_core::ErrorKind::{MissingMember, Unsupported};
use json_core::{
    Decoder, Error, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, RawValue, Result,
    Unmarshalers, marshal,
};

use crate::compare::{check, read_alike, refusal, value_of};
use crate::models::{Closed, Leaf};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Holder<E> {
    id: u8,
    #[json(embed)]
    held: E,
}

macro_rules! calls {
    ($name:ident $(, $required:ident)?) => {
        #[derive(Debug, PartialEq, JsonUnmarshal)]
        #[json(tag = "method", content = "params" $(, $required)?)]
        enum $name {
            Ping,
            Pay(u64),
            Tip(Option<u64>),
            Move(u8, u8),
            Name { name: String },
        }
    };
}
calls!(Call);
calls!(RequiredCall, required);

fn assert_content_is_required<T: JsonUnmarshalOwned + Debug>(options: &Options) {
    for method in ["Pay", "Move", "Name"] {
        let input = format!(r#"{{"id":1,"method":"{method}"}}"#);
        assert_eq!(refusal::<T>(options, &input), (MissingMember, "".into()));
    }
    for rest in [r#""Ping""#, r#""Tip""#, r#""Pay","params":0"#] {
        read_alike::<T>(options, &format!(r#"{{"id":1,"method":{rest}}}"#)).expect(rest);
    }
}

#[test]
fn required_covers_the_content() {
    assert_content_is_required::<RequiredCall>(&Options::new());
    assert_content_is_required::<Holder<RequiredCall>>(&Options::new());
}

#[test]
fn reject_missing_members_covers_the_content() {
    let options = Options::new().reject_missing_members(true);
    assert_content_is_required::<Call>(&options);
    assert_content_is_required::<Holder<Call>>(&options);
}

#[test]
fn content_that_is_not_required_may_be_absent() {
    assert_eq!(value_of::<Call>(r#"{"method":"Pay"}"#), Call::Pay(0));
}

#[test]
fn a_merge_needs_required_content_only_for_a_new_variant() {
    let mut call = RequiredCall::Pay(5);
    json_core::unmarshal_into(r#"{"method":"Pay"}"#, &mut call).unwrap();
    assert_eq!(call, RequiredCall::Pay(5));
    let error = json_core::unmarshal_into(r#"{"method":"Pay"}"#, &mut RequiredCall::Ping);
    assert_eq!(error.unwrap_err().kind(), MissingMember);
}

macro_rules! open_enum {
    ($name:ident $(#[$tagging:meta])?) => {
        #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
        $(#[$tagging])?
        enum $name {
            A { n: u8 },
            #[json(other, default)]
            Unknown(RawValue),
        }
    };
}
open_enum!(OpenExternal);
open_enum!(OpenInternal #[json(tag = "t")]);
open_enum!(OpenAdjacent #[json(tag = "t", content = "c")]);

#[test]
fn an_embedded_default_other_leaves_known_variants_alone() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    enum Open {
        A(u8),
        #[json(other, default)]
        Unknown(RawValue),
    }
    for input in [r#"{"A":7}"#, r#"{"id":1,"A":7}"#, r#"{"A":7,"id":1}"#] {
        assert_eq!(value_of::<Holder<Open>>(input).held, Open::A(7));
        assert_eq!(*value_of::<Holder<Box<Open>>>(input).held, Open::A(7));
        assert_eq!(
            value_of::<Holder<Option<Open>>>(input).held,
            Some(Open::A(7))
        );
    }
    let internal = value_of::<Holder<OpenInternal>>(r#"{"n":7,"id":1,"t":"A"}"#);
    assert_eq!(internal.held, OpenInternal::A { n: 7 });
    let adjacent = value_of::<Holder<OpenAdjacent>>(r#"{"c":{"n":7},"id":1,"t":"A"}"#);
    assert_eq!(adjacent.held, OpenAdjacent::A { n: 7 });
}

#[test]
fn what_an_embedded_other_writes_is_read_back() {
    fn round_trip<E>(unknown: fn(RawValue) -> E, raw: &str)
    where
        Holder<E>: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq,
    {
        let held = unknown(RawValue::parse(raw).unwrap());
        let holder = Holder { id: 1, held };
        let text = marshal(&holder).unwrap();
        assert_eq!(text, format!(r#"{{"id":1,{}"#, &raw[1..]));
        assert_eq!(value_of::<Holder<E>>(&text), holder);
    }
    round_trip(OpenExternal::Unknown, r#"{"B":[1.50]}"#);
    round_trip(OpenInternal::Unknown, r#"{"t":"B","n":[1.50]}"#);
    round_trip(OpenAdjacent::Unknown, r#"{"t":"B","c":[1.50]}"#);
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(tag = "t", case = "ignore")]
enum AnyCase {
    A { x: u8 },
    B { y: u8, next: Option<Box<AnyCase>> },
}

#[test]
fn an_error_before_the_tag_is_the_same_from_a_slice_and_a_reader() {
    for members in [
        r#""y":3,"Y":"#,
        r#""y":3,"Y":tru"#,
        r#""y":"","Y":[}"#,
        r#""y":3,"y":"#,
    ] {
        for padding in [0, 16, 64] {
            let input = format!(r#"{{{members},"t":"B"}}{:padding$}"#, "");
            read_alike::<AnyCase>(&Options::new(), &input).expect_err(&input);
        }
    }
}

#[test]
fn late_tags_in_any_case() {
    check::<AnyCase>(
        r#"["|", {"X?": "$uint", "T": "a"}, {"y": "$uint", "next?": {"x": 1, "t": "A"}, "t": "B"}]"#,
    );
}

#[test]
fn a_key_sees_the_same_pointer_from_a_slice_and_a_reader() {
    /// A name, and the pointers before and after it was read.
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Key(String, String, String);

    impl JsonUnmarshal<'_> for Key {
        fn unmarshal_json(dec: &mut Decoder<'_>) -> Result<Self> {
            let (before, name) = (dec.pointer().to_string(), dec.unmarshal()?);
            Ok(Self(name, before, dec.pointer().to_string()))
        }
    }

    for padding in [0, 64] {
        let input = format!(
            r#"[{{"a":{{"b":1,"\u0063":2}},"d":{{"e":3}}}}]{:padding$}"#,
            ""
        );
        let maps = value_of::<Vec<BTreeMap<Key, BTreeMap<Key, u8>>>>(&input);
        let inner = maps[0].values().flat_map(BTreeMap::keys);
        let after = Vec::from_iter(inner.map(|Key(.., after)| after));
        assert_eq!(after, ["/0/a/b", "/0/a/c", "/0/d/e"]);
    }
}

#[test]
fn a_function_for_an_embedded_type_is_refused_alike_on_every_path() {
    let decline = |_: &mut Decoder<'_>| Err::<Leaf, _>(Error::decline());
    let options = Options::new().unmarshalers(Unmarshalers::new().with(decline));
    for padding in [0, 64] {
        let input = format!(r#"{{"t":"Newtype","x":1}}{:padding$}"#, "");
        assert_eq!(refusal::<Closed>(&options, &input).0, Unsupported);
        let input = format!(r#"{{"t":"Named","stranger":1}}{:padding$}"#, "");
        read_alike::<Closed>(&options, &input).expect_err(&input);
    }
}
