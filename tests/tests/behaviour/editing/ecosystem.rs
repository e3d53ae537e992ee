//! Comments, prefixes and merge patches with other crates' types.

use indexmap::IndexMap;
use json_core::patch::merge_typed;
use json_core::{Options, Serde, marshal, unmarshal, unmarshal_partial};
use tests::{Random, with_comments};

use crate::editing::relaxed;

#[derive(Debug, PartialEq, serde::Deserialize)]
struct Reply {
    text: String,
    #[serde(default)]
    calls: Vec<Call>,
    link: Option<std::net::Ipv4Addr>,
}

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Call {
    Stop,
    Stopped,
    Move(u8, u8),
    Find(Query),
}

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(tag = "by")]
enum Query {
    Name {
        name: String,
        extra: serde_json::Value,
    },
}

const REPLY: &str = r#"{"text": "a\né", "link": "10.0.0.12", "calls": ["stopped", {"move": [1, 25]},
    {"find": {"name": "x", "extra": {"a": [1.5, null]}, "by": "Name"}}], "other": [{}]}"#;

#[test]
fn a_serde_type_takes_comments_and_every_prefix() {
    let Serde(whole): Serde<Reply> = unmarshal(REPLY).unwrap();
    for seed in 0..20 {
        let text = with_comments(REPLY, &mut Random(seed));
        assert_eq!(
            relaxed().unmarshal::<Serde<Reply>>(&text).expect(&text).0,
            whole
        );
    }
    for cut in 0..REPLY.len() {
        let so_far = unmarshal_partial::<Serde<Reply>>(&REPLY.as_bytes()[..cut]);
        let Some(Serde(reply)) = so_far.unwrap_or_else(|error| panic!("{error} at {cut}")) else {
            assert!(cut < r#"{"text": ""#.len());
            continue;
        };
        assert!(whole.text.starts_with(&reply.text) && whole.calls.starts_with(&reply.calls));
        assert!(reply.link.is_none() || reply.link == whole.link);
    }
    let so_far = unmarshal_partial(r#"{"a": ["b"#).unwrap();
    assert_eq!(so_far, Some(serde_json::json!({"a": ["b"]})));
}

#[test]
fn a_merge_patch_removes_from_other_crates_maps() {
    let mut map: IndexMap<String, serde_json::Value> =
        unmarshal(r#"{"d":1,"c":{"x":1,"y":2},"b":3,"a":4}"#).unwrap();
    let patch = r#"{"d":null,"c":{"x":null},"e":{"z":null},"b":null}"#;
    merge_typed(patch, &mut map, &Options::new()).unwrap();
    assert_eq!(marshal(&map).unwrap(), r#"{"c":{"y":2},"a":4,"e":{}}"#);
}
