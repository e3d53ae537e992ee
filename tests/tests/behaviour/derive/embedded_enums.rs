//! Tagged enums under `embed`.

use std::collections::BTreeMap;

use json_core::ErrorKind::{MissingMember, UnknownName};
use json_core::{JsonMarshal, JsonUnmarshal, RawValue};

use super::{both_ways, error, fails, fails_at, merged, read, rewrite};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "auth")]
enum Auth {
    Open,
    Token { token: String, ttl: u8 },
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "codec", content = "settings")]
enum Codec {
    Raw,
    Zip(u8),
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(rename_all = "lowercase")]
enum Target {
    File(String),
    Port(u16),
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(reject_unknown)]
struct Link {
    id: u8,
    #[json(embed)]
    auth: Auth,
    #[json(embed)]
    codec: Option<Codec>,
    #[json(embed)]
    target: Target,
}

fn link() -> Link {
    Link {
        id: 1,
        auth: Auth::Token {
            token: "k".into(),
            ttl: 2,
        },
        codec: Some(Codec::Zip(9)),
        target: Target::Port(80),
    }
}

#[test]
fn members_are_lifted_in_place() {
    let text =
        r#"{"id":1,"auth":"Token","token":"k","ttl":2,"codec":"Zip","settings":9,"port":80}"#;
    both_ways(link(), text);
    let bare = Link {
        id: 1,
        auth: Auth::Open,
        codec: None,
        target: Target::File("f".into()),
    };
    both_ways(bare, r#"{"id":1,"auth":"Open","file":"f"}"#);
}

#[test]
fn tags_may_come_last() {
    let text =
        r#"{"settings":9,"ttl":2,"port":80,"token":"k","id":1,"codec":"Zip","auth":"Token"}"#;
    assert_eq!(read::<Link>(text), link());
}

#[test]
fn faults_keep_their_position() {
    fails_at::<Link>(r#"{"ttl":"x","port":80,"auth":"Token"}"#, "/ttl", r#""x""#);
    fails::<Link>(r#"{"ttl":2,"port":80,"auth":"Open"}"#, UnknownName, "/ttl");
    fails_at::<Link>(
        r#"{"auth":"Open","port":80,"file":"f"}"#,
        "/file",
        r#""file""#,
    );
    assert_eq!(error::<Link>(r#"{"port":80}"#).kind(), MissingMember);
    assert_eq!(error::<Link>(r#"{"auth":"Open"}"#).kind(), MissingMember);
}

#[test]
fn merging_follows_the_tag() {
    let same = Auth::Token {
        token: "k".into(),
        ttl: 7,
    };
    assert_eq!(
        merged(link(), r#"{"ttl":7}"#),
        Link {
            auth: same,
            ..link()
        }
    );
    let changed = merged(link(), r#"{"auth":"Open","file":"f"}"#);
    assert_eq!(
        changed,
        Link {
            auth: Auth::Open,
            target: Target::File("f".into()),
            ..link()
        }
    );
}

#[test]
fn a_catch_all_takes_only_what_the_variant_leaves() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Open {
        #[json(embed)]
        rest: BTreeMap<String, RawValue>,
        #[json(embed)]
        auth: Auth,
    }
    let token = rewrite::<Open>(r#"{"z":1,"ttl":2,"auth":"Token"}"#);
    assert_eq!(token, r#"{"auth":"Token","token":"","ttl":2,"z":1}"#);
    assert_eq!(
        rewrite::<Open>(r#"{"ttl":2,"auth":"Open"}"#),
        r#"{"auth":"Open","ttl":2}"#
    );
}

#[test]
fn a_variant_may_hold_another_tagged_enum() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "step")]
    enum Step {
        Connect(Auth),
    }
    let step = || {
        Step::Connect(Auth::Token {
            token: "k".into(),
            ttl: 2,
        })
    };
    both_ways(
        step(),
        r#"{"step":"Connect","auth":"Token","token":"k","ttl":2}"#,
    );
    assert_eq!(
        read::<Step>(r#"{"ttl":2,"token":"k","auth":"Token","step":"Connect"}"#),
        step()
    );
}

#[test]
fn a_fault_before_a_bad_tag_comes_first() {
    #[derive(Debug, JsonUnmarshal)]
    #[json(reject_unknown)]
    #[allow(dead_code)]
    struct Link {
        name: String,
        #[json(embed)]
        auth: Option<Box<Auth>>,
        #[json(embed)]
        codec: Codec,
    }
    fails_at::<Link>(r#"{"name":7,"auth":"Magic"}"#, "/name", "7");
    fails_at::<Link>(
        r#"{"name":"n","spell":1,"auth":"Magic"}"#,
        "/auth",
        r#""Magic""#,
    );
    fails_at::<Link>(r#"{"auth":[1],"name":7}"#, "/auth", "[");
    fails_at::<Link>(
        r#"{"auth":"Token","token":"t","ttl":-1,"codec":2}"#,
        "/ttl",
        "-1",
    );
    fails_at::<Link>(
        r#"{"auth":"Token","token":"t","settings":"","codec":2}"#,
        "/codec",
        "2",
    );

    let lines = r#"{"name":"n","auth":"Magic","ttl":[{}]} {"codec":"Raw"}"#;
    let links = json_core::stream::values::<Link>(lines.as_bytes(), &json_core::Options::new());
    assert_eq!(
        links.map(|link| link.is_ok()).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn an_embed_that_is_read_again_keeps_its_whole_pointer() {
    struct Place(String);

    impl<'de> JsonUnmarshal<'de> for Place {
        fn unmarshal_json(dec: &mut json_core::Decoder<'de>) -> json_core::Result<Self> {
            let pointer = dec.pointer().as_str().into();
            dec.skip_value().map(|()| Self(pointer))
        }
    }

    #[derive(JsonUnmarshal)]
    #[json(untagged)]
    enum Embedded {
        Only { x: Place },
    }

    #[derive(JsonUnmarshal)]
    struct Leaf {
        #[json(embed)]
        embedded: Embedded,
    }

    #[derive(JsonUnmarshal)]
    struct Branch {
        b: Leaf,
    }

    #[derive(JsonUnmarshal)]
    #[json(untagged)]
    enum Tree {
        Small { a: Branch, c: Leaf, size: u8 },
        Large { a: Branch, c: Leaf, size: u16 },
    }

    let text = r#"{"a":{"b":{"x":0}},"c":{"x":0},"size":300}"#;
    let (a, c, size) = match json_core::unmarshal(text).unwrap() {
        Tree::Small { a, c, size } => (a, c, size.into()),
        Tree::Large { a, c, size } => (a, c, size),
    };
    let places = [a.b, c].map(|leaf| match leaf.embedded {
        Embedded::Only { x } => x.0,
    });
    assert_eq!((places, size), (["/a/b/x", "/c/x"].map(String::from), 300));
}
