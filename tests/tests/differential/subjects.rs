//! The types that are compared, each with the template of its input.

use std::collections::BTreeMap;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, Map, Options, RawValue, Value};

use crate::compare::{check, read_alike, written_alike};
use crate::models::*;

#[test]
fn flat_structs() {
    check::<Plain>(r#""$Plain""#);
    check::<Vec<Leaf>>(r#"["*", "$Leaf"]"#);
    check::<Vec<Newtype<Newtype<Leaf>>>>(r#"["*", "$Leaf"]"#);
    check::<Vec<Id>>(r#"["*", "$uint"]"#);
    check::<Odd>(r#""$Odd""#);
    check::<Demanding>(r#""$Demanding""#);
}

#[test]
fn omitted_members() {
    check::<Omitting>(r#""$Omitting""#);
    check::<Vec<Sparse>>(r#"["*", "$Sparse"]"#);
}

#[test]
fn embeds() {
    check::<Shallow>(r#""$Shallow""#);
    check::<Nested>(r#""$Nested""#);
    check::<Vec<Nested>>(r#"["*", "$Nested"]"#);
}

#[test]
fn embeds_of_plain_structs() {
    check::<Flattened<Wide63>>(r#"{"...": "$Flattened", "...": "$Wide63"}"#);
    check::<Vec<Flattened<Sparse>>>(r#"["*", {"...": "$Sparse", "...": "$Flattened"}]"#);
    check::<Vec<Flattened<Map>>>(
        r#"["*", {"z?": "$any", "...": "$Flattened", "...?": "$unknown"}]"#,
    );
}

#[test]
fn embeds_with_prefixes() {
    check::<Vec<Nearby>>(r#"["*", {"id": 7, "to_x?": 1, "x?": 2}]"#);
    check::<Prefixed<Nearby>>(
        r#"{"é_x?": 1, "a_prefix_that_fills_a_pattern_id": 7,
            "a_prefix_that_fills_a_pattern_to_x?": 2, "é_z?": "$any"}"#,
    );
}

#[test]
fn catch_alls() {
    check::<Catching<BTreeMap<String, Value>>>(r#""$Catching""#);
    check::<Catching<RawValue>>(r#""$Catching""#);
    check::<Catching<Option<Box<Gateway>>>>(r#"{"...": "$Leaf", "z?": "$any"}"#);
    check::<Gateway>(r#""$Gateway""#);
}

#[test]
fn maps_and_dynamic_values() {
    check::<Vec<Map<u32>>>(r#"["*", {"k?": "$uint", "l?": "$uint", "<é?": "$uint"}]"#);
    check::<BTreeMap<u32, RawValue>>(r#"{"1?": "$any", "20?": "$any"}"#);
    check::<Value>(r#""$Plain""#);
}

#[test]
fn enums_of_names() {
    check::<Vec<Name>>(r#"["*", "$Name"]"#);
    check::<Vec<OpenName>>(r#"["*", "$OpenName"]"#);
}

#[test]
fn tagged_enums() {
    check::<External>(r#""$External""#);
    check::<Vec<Target>>(r#"["*", "$Target"]"#);
    check::<Internal>(r#""$Internal""#);
    check::<Vec<Internal>>(r#"["*", "$Internal"]"#);
    check::<Closed>(r#""$Closed""#);
    check::<Adjacent>(r#""$Adjacent""#);
}

#[test]
fn untagged_enums() {
    check::<Vec<Scalar>>(r#"["*", "$Scalar"]"#);
    check::<Vec<Choice>>(r#"["*", "$Choice"]"#);
    check::<Untagged>(r#""$Untagged""#);
    check::<Vec<Untagged>>(r#"["*", "$Untagged"]"#);
}

#[test]
fn enums_in_structs() {
    check::<Enums>(r#""$Enums""#);
    check::<EmbeddedEnums<Sparse>>(r#"{"...": "$EmbeddedEnums", "...": "$Sparse"}"#);
    check::<EmbeddedEnums<Map>>(r#"{"...": "$unknown", "...": "$EmbeddedEnums"}"#);
}

#[test]
fn about_one_word_of_fields() {
    check::<Wide63>(r#""$Wide63""#);
    check::<Wide64>(r#""$Wide64""#);
    check::<Wide65>(r#""$Wide65""#);
    check::<WideEmbed>(r#"{"...": "$Leaf", "...": "$Wide63"}"#);
}

#[test]
fn about_two_words_of_fields() {
    check::<Wide128>(r#""$Wide128""#);
    check::<Wide131>(r#""$Wide131""#);
    check::<WideVariant>(r#""$WideVariant""#);
}

/// The text is long enough that a writer is handed a part before the error.
#[test]
fn errors_in_deep_arrays_of_structs() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Node {
        text: String,
        x: f64,
        next: Vec<Node>,
    }
    let node = |x, next| Node {
        text: "padding".repeat(200),
        x,
        next,
    };
    for options in [Options::new(), Options::new().indent(" ")] {
        for depth in [1, 15, 16, 17, 33] {
            let nest = |x| {
                (0..depth).fold(node(x, vec![]), |inner, _| {
                    node(0.0, vec![node(1.0, vec![]), inner])
                })
            };
            let pointer = "/next/1".repeat(depth) + "/x";
            let error = written_alike(&nest(f64::NAN), &options).unwrap_err();
            assert_eq!(error.pointer().as_str(), pointer);

            let input = written_alike(&nest(2.5), &options).unwrap();
            let error = read_alike::<Node>(&options, &input.replace("2.5", "true")).unwrap_err();
            assert_eq!(error.pointer().as_str(), pointer);
            assert_eq!(error.offset(), input.find("2.5").unwrap() as u64);
        }
    }
}

#[test]
fn an_embedded_variant_that_is_skipped() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Kind {
        #[json(skip)]
        Secret,
        Open,
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Holder {
        id: u32,
        #[json(embed)]
        kind: Kind,
    }
    let kind = Kind::Secret;
    let error = written_alike(&[Holder { id: 1, kind }], &Options::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(error.pointer().as_str(), "/0");
}

/// The decoder foresees names only after many objects, and not near the end of the input.
#[test]
fn an_error_in_a_foreseen_member_of_a_raw_catch_all() {
    #[derive(Debug, JsonUnmarshal)]
    struct Record {
        a: u32,
        #[json(embed)]
        rest: RawValue,
    }
    let records = r#"{"a":1,"x":1},"#.repeat(20);
    let input = format!(r#"[{records}{{"a":1,"x":tru}},{records}{{}}]"#);
    let error = read_alike::<Vec<Record>>(&Options::new(), &input).unwrap_err();
    assert_eq!(error.pointer().as_str(), "/20/x");
}
