//! `with`, `foreign`, and registered functions inside derived types.

use std::collections::BTreeMap;

use json_core::ErrorKind::MissingMember;
use json_core::adapter::{MarshalAs, Plain, UnmarshalAs};
use json_core::{
    Decoder, Encoder, JsonMarshal, JsonUnmarshal, Marshalers, Options, Result, Unmarshalers,
};

use super::{both_ways, error, outcome};

struct YesNo;

impl MarshalAs<bool> for YesNo {
    fn marshal_as(value: &bool, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal(if *value { "yes" } else { "no" })
    }
}

impl<'de> UnmarshalAs<'de, bool> for YesNo {
    fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<bool> {
        Ok(dec.unmarshal::<String>()? == "yes")
    }
}

/// Has no impls.
#[derive(Debug, PartialEq)]
struct Celsius(i16);

fn with_celsius() -> Options {
    let write = |enc: &mut Encoder<'_>, degrees: &Celsius| enc.marshal(&degrees.0);
    let read = |dec: &mut Decoder<'_>| dec.unmarshal().map(Celsius);
    Options::new()
        .marshalers(Marshalers::new().with_foreign(write))
        .unmarshalers(Unmarshalers::new().with_foreign(read))
}

/// Options that write every `T` as `"*"`.
fn hiding<T: JsonMarshal + 'static>() -> Options {
    Options::new()
        .marshalers(Marshalers::new().with(|enc: &mut Encoder<'_>, _: &T| enc.marshal("*")))
}

type Votes = Vec<bool>;

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Poll {
    #[json(with = YesNo)]
    open: bool,
    #[json(with = "BTreeMap<Plain, Option<YesNo>>")]
    named: BTreeMap<u8, Option<bool>>,
    #[json(with = "(_, [YesNo; 1])")]
    pair: (bool, [bool; 1]),
    #[json(with = "Vec<YesNo>")]
    aliased: Votes,
}

fn poll() -> Poll {
    Poll {
        open: true,
        named: [(1, Some(false)), (2, None)].into(),
        pair: (true, [true]),
        aliased: vec![false],
    }
}

#[test]
fn with_follows_the_shape_of_the_field() {
    let text =
        r#"{"open":"yes","named":{"1":"no","2":null},"pair":[true,["yes"]],"aliased":["no"]}"#;
    both_ways(poll(), text);
    assert_eq!(
        error::<Poll>(r#"{"pair":[true,["yes"]]}"#).kind(),
        MissingMember
    );
}

#[test]
fn a_registered_function_beats_an_adapter() {
    let leaves = hiding::<bool>().marshal(&poll()).unwrap();
    assert_eq!(
        leaves,
        r#"{"open":"*","named":{"1":"*","2":null},"pair":["*",["*"]],"aliased":["*"]}"#
    );
    let container = hiding::<Vec<bool>>().marshal(&poll()).unwrap();
    assert!(container.ends_with(r#""aliased":"*"}"#), "{container}");
}

#[test]
fn foreign_reaches_through_containers() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Weather<T> {
        Report {
            #[json(foreign)]
            now: Celsius,
            #[json(foreign)]
            by_city: BTreeMap<String, Vec<Option<Box<Celsius>>>>,
            #[json(foreign)]
            mixed: Box<[(T, Celsius, Box<str>)]>,
        },
    }
    let text = r#"{"t":"Report","now":-4,"by_city":{"Oslo":[null,2]},"mixed":[[true,3,"s"]]}"#;
    let weather = outcome::<Weather<bool>>(&with_celsius(), text).unwrap();
    assert_eq!(with_celsius().marshal(&weather).unwrap(), text);
    for unregistered in [
        error::<Weather<bool>>(text),
        json_core::marshal(&weather).unwrap_err(),
    ] {
        assert_eq!(unregistered.pointer().as_str(), "/now");
        assert!(
            unregistered.to_string().contains("Celsius"),
            "{unregistered}"
        );
    }
}

#[test]
fn foreign_inside_a_borrowing_struct() {
    #[derive(JsonMarshal)]
    struct View<'a> {
        #[json(foreign)]
        readings: &'a [(&'a str, Celsius)],
    }
    let text = with_celsius().marshal(&View {
        readings: &[("Oslo", Celsius(1))],
    });
    assert_eq!(text.unwrap(), r#"{"readings":[["Oslo",1]]}"#);
}

#[test]
fn functions_can_be_registered_for_generic_types() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Pair<A, B, const N: usize>(A, [B; N]);
    #[derive(JsonMarshal)]
    struct Lifted<T> {
        #[json(embed)]
        rest: BTreeMap<String, T>,
    }
    let values = (
        Pair(1_u8, [true]),
        Pair(1_u16, [true]),
        Pair("borrowed", [true]),
    );
    let text = hiding::<Pair<u8, bool, 1>>().marshal(&values).unwrap();
    assert_eq!(text, r#"["*",[1,[true]],["borrowed",[true]]]"#);
    let lifted = [Lifted::<u8> {
        rest: BTreeMap::new(),
    }];
    assert_eq!(hiding::<Lifted<u8>>().marshal(&lifted).unwrap(), r#"["*"]"#);

    let from_number = |dec: &mut Decoder<'_>| Ok(Pair::<u8, bool, 0>(dec.unmarshal()?, []));
    let options = Options::new().unmarshalers(Unmarshalers::new().with(from_number));
    assert_eq!(
        outcome::<[Pair<u8, bool, 0>; 1]>(&options, "[7]").unwrap(),
        [Pair(7, [])]
    );
}

#[test]
fn a_function_can_be_registered_past_twelve_parameters() {
    #[derive(Default, JsonMarshal)]
    struct Wide<
        A = u8,
        B = u8,
        C = u8,
        D = u8,
        E = u8,
        F = u8,
        G = u8,
        H = u8,
        I = u8,
        J = u8,
        K = u8,
        L = u8,
        M = u8,
    >(A, B, C, D, E, F, G, H, I, J, K, L, M);
    assert_eq!(
        hiding::<Wide>().marshal(&<Wide>::default()).unwrap(),
        r#""*""#
    );
}

#[test]
fn quoted_takes_numbers_inside_containers() {
    use json_core::adapter::Quoted;

    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Counts {
        #[json(with = "(_, Vec<Quoted>)")]
        pair: (u8, Vec<u64>),
        #[json(with = "BTreeMap<_, Quoted>", omitzero)]
        by_name: BTreeMap<String, Option<i8>>,
    }

    let counts = Counts {
        pair: (1, vec![u64::MAX]),
        by_name: BTreeMap::from([("a".into(), Some(-1)), ("b".into(), None)]),
    };
    let text = r#"{"pair":[1,["18446744073709551615"]],"by_name":{"a":"-1","b":null}}"#;
    both_ways(counts, text);
    let bare = outcome::<Counts>(&Options::new(), r#"{"pair":[1,[2]]}"#).unwrap_err();
    assert_eq!(bare.kind(), json_core::ErrorKind::WrongKind);
    assert_eq!(bare.pointer(), "/pair/1/0");
}

#[test]
fn a_double_option_keeps_its_rules_under_an_adapter_for_the_whole() {
    use json_core::adapter::{MarshalAs, UnmarshalAs};
    use json_core::{Decoder, Encoder, Result};

    struct Doubled;
    impl MarshalAs<Option<Option<u8>>> for Doubled {
        fn marshal_as(value: &Option<Option<u8>>, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&value.flatten().map(|n| n * 2))
        }
    }
    impl<'de> UnmarshalAs<'de, Option<Option<u8>>> for Doubled {
        fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<Option<Option<u8>>> {
            Ok(Some(Some(dec.unmarshal::<u8>()? / 2)))
        }
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Patch {
        #[json(with = "Doubled", omitempty)]
        n: Option<Option<u8>>,
    }
    both_ways(Patch { n: None }, "{}");
    both_ways(Patch { n: Some(None) }, r#"{"n":null}"#);
    both_ways(Patch { n: Some(Some(2)) }, r#"{"n":4}"#);
}

#[test]
fn an_adapter_may_repeat_a_scalar_that_it_leaves_alone() {
    use std::collections::BTreeMap;

    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Ids(#[json(with = "BTreeMap<String, json_core::adapter::Quoted>")] BTreeMap<String, u8>);
    both_ways(Ids([("a".into(), 1)].into()), r#"{"a":"1"}"#);
}
