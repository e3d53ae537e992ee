//! Inputs that users of other JSON libraries have reported trouble with.

use json_core::ErrorKind::{DuplicateName, MissingMember, WrongKind};
use json_core::{JsonMarshal, JsonUnmarshal, Map, Options, RawValue, Value, stream};
use tests::OneByte;

use crate::derive::{error, fails, fails_at, read, rewrite, write};

#[test]
fn unknown_members_are_written_back_as_they_came() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Order {
        id: u32,
        #[json(embed)]
        rest: Map<RawValue>,
    }
    let text = r#"{"id":7,"fee":2.50,"geo":{"z":1,"a":2}}"#;
    assert_eq!(rewrite::<Order>(text), text);
}

#[test]
fn a_raw_value_in_a_tagged_enum() {
    #[derive(Debug, JsonUnmarshal)]
    #[json(tag = "kind")]
    enum Message {
        Push { body: RawValue },
    }
    for text in [
        r#"{"kind":"Push","body":[1, 2]}"#,
        r#"{"body":[1, 2],"kind":"Push"}"#,
    ] {
        let Message::Push { body } = read(text);
        assert_eq!(body.as_str(), "[1, 2]");
    }
}

#[test]
fn a_raw_value_in_an_untagged_enum() {
    #[derive(Debug, JsonUnmarshal)]
    #[json(untagged)]
    enum Reply {
        Done { result: RawValue },
        Failed { error: String },
    }
    assert!(
        matches!(read(r#"{"result":{"n":3}}"#), Reply::Done { result } if result.as_str() == r#"{"n":3}"#)
    );
    assert!(matches!(read(r#"{"error":"e"}"#), Reply::Failed { error } if error == "e"));
}

#[test]
fn a_wide_integer_in_an_embed() {
    #[derive(Debug, JsonUnmarshal)]
    struct Context {
        trace: u128,
    }
    #[derive(Debug, JsonUnmarshal)]
    struct Log {
        msg: String,
        #[json(embed)]
        context: Context,
    }
    let log: Log = read(r#"{"msg":"up","trace":77}"#);
    assert_eq!((log.msg.as_str(), log.context.trace), ("up", 77));
}

#[test]
fn a_fault_in_an_optional_embed_is_not_swallowed() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Tls {
        tls_port: u16,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Server {
        host: String,
        #[json(embed)]
        tls: Option<Tls>,
    }
    fails::<Server>(
        r#"{"host":"edge","tls_port":"8443"}"#,
        WrongKind,
        "/tls_port",
    );
}

#[test]
fn reject_unknown_sees_through_nested_embeds() {
    #[derive(Debug, JsonUnmarshal)]
    struct Expiry {
        ttl: u32,
    }
    #[derive(Debug, JsonUnmarshal)]
    struct Policy {
        #[json(embed)]
        expiry: Expiry,
    }
    #[derive(Debug, JsonUnmarshal)]
    #[json(reject_unknown)]
    struct Cache {
        name: String,
        #[json(embed)]
        policy: Policy,
    }
    let cache: Cache = read(r#"{"name":"cache","ttl":30}"#);
    assert_eq!(
        (cache.name.as_str(), cache.policy.expiry.ttl),
        ("cache", 30)
    );
    fails_at::<Cache>(r#"{"ttl":30,"tll":1}"#, "/tll", r#""tll""#);
}

#[test]
fn an_embedded_enum_falls_back_to_its_default_variant() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "auth")]
    enum Auth {
        Token {
            token: String,
        },
        #[json(default)]
        Anonymous,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Server {
        host: String,
        #[json(embed)]
        auth: Auth,
    }
    assert_eq!(
        read::<Server>(r#"{"host":"edge"}"#),
        Server {
            host: "edge".into(),
            auth: Auth::Anonymous
        }
    );
}

#[test]
fn a_shadowed_member_is_not_written() {
    #[derive(JsonMarshal)]
    struct Inner {
        id: u32,
    }
    #[derive(JsonMarshal)]
    struct Outer {
        id: u32,
        #[json(embed)]
        inner: Inner,
    }
    assert_eq!(
        write(&Outer {
            id: 1,
            inner: Inner { id: 2 }
        }),
        r#"{"id":1}"#
    );
}

#[test]
fn the_tag_stays_out_of_the_catch_all() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "kind")]
    enum Item {
        Parcel {
            kg: u8,
            #[json(embed)]
            rest: Map,
        },
    }
    let text = r#"{"kind":"Parcel","kg":3}"#;
    assert_eq!(rewrite::<Item>(text), text);
    assert_eq!(rewrite::<Item>(r#"{"kg":3,"kind":"Parcel"}"#), text);
}

#[test]
fn an_unknown_event_keeps_its_content() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "event", content = "data")]
    enum Event {
        Paid(u32),
        #[json(other)]
        Unknown(RawValue),
    }
    let text = r#"{"event":"Disputed","data":{"case":9}}"#;
    assert!(matches!(read(text), Event::Unknown(_)));
    assert_eq!(rewrite::<Event>(text), text);
}

#[test]
fn an_integer_tag() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "v")]
    enum Record {
        #[json(rename = 1)]
        One { a: u8 },
        #[json(rename = 2)]
        Two { a: u8 },
    }
    assert_eq!(read::<Record>(r#"{"v":1,"a":5}"#), Record::One { a: 5 });
    assert_eq!(read::<Record>(r#"{"v":2,"a":5}"#), Record::Two { a: 5 });
}

#[test]
fn an_absent_tag_takes_the_default_but_an_unknown_one_does_not() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "sink")]
    enum Sink {
        #[json(default)]
        File {
            path: String,
        },
        Socket {
            path: String,
        },
    }
    assert_eq!(
        read::<Sink>(r#"{"path":"out.log"}"#),
        Sink::File {
            path: "out.log".into()
        }
    );
    fails_at::<Sink>(r#"{"path":"out.log","sink":"Pipe"}"#, "/sink", r#""Pipe""#);
}

#[test]
fn a_fault_in_an_embed_has_its_own_line() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Limits {
        burst: u32,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Route {
        name: String,
        #[json(embed)]
        limits: Limits,
    }
    let error = fails::<Route>(
        "{\n\"burst\":\"many\",\n\"name\":\"cart\"\n}",
        WrongKind,
        "/burst",
    );
    assert_eq!(error.line_column(), Some((2, 9)));
}

#[test]
fn an_untagged_enum_reports_the_variant_that_got_furthest() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Upstream {
        Name(String),
        Full { host: String, port: u16 },
    }
    fails::<Upstream>(r#"{"host":"edge","port":"http"}"#, WrongKind, "/port");
}

#[test]
fn a_message_does_not_leak_the_value() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Card {
        pin: u32,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Payment {
        card: Card,
    }
    let error = fails::<Payment>(r#"{"card":{"pin":"made-up-9921"}}"#, WrongKind, "/card/pin");
    assert!(!format!("{error} {error:?}").contains("9921"), "{error:?}");
}

#[test]
fn every_missing_member_is_named_at_once() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(required)]
    struct Signup {
        user: String,
        plan: String,
        seats: u8,
    }
    let error = error::<Signup>(r#"{"seats":2}"#);
    let message = error.to_string();
    assert_eq!(error.kind(), MissingMember);
    assert!(
        message.contains("user") && message.contains("plan"),
        "{message}"
    );
}

#[test]
fn a_duplicate_in_the_catch_all() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Node {
        id: u32,
        #[json(embed)]
        rest: Map,
    }
    fails::<Node>(r#"{"id":1,"zone":"a","zone":"b"}"#, DuplicateName, "/zone");
}

#[test]
fn nan_is_an_error_and_not_null() {
    #[derive(JsonMarshal)]
    struct Gauge {
        load: f64,
    }
    let error = json_core::marshal(&Gauge { load: f64::NAN }).unwrap_err();
    assert_eq!(error.pointer().as_str(), "/load");
}

#[test]
fn floats_survive_a_round_trip() {
    for n in 1..=10_000 {
        let float = f64::from(n) * 1.1;
        assert_eq!(read::<f64>(&write(&float)).to_bits(), float.to_bits());
    }
}

#[test]
fn a_value_keeps_a_long_integer() {
    let text = r#"{"ref":31000000000000000000007}"#;
    assert_eq!(rewrite::<Value>(text), text);
}

#[test]
fn canonical_order_is_by_utf16() {
    let canonical = json_core::canonicalize(r#"{"\uff5a":3.0,"\ud83d\udce6":1e20}"#);
    assert_eq!(canonical.unwrap(), r#"{"📦":100000000000000000000,"ｚ":3}"#);
}

#[test]
fn null_and_absent_are_told_apart() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Patch {
        note: Option<Option<String>>,
    }
    for text in [r#"{"note":null}"#, "{}"] {
        assert_eq!(rewrite::<Patch>(text), text);
    }
}

#[test]
fn a_quoted_option_may_be_absent() {
    #[derive(Debug, JsonUnmarshal)]
    struct Page {
        #[json(string)]
        cursor: Option<u64>,
    }
    assert_eq!(read::<Page>("{}").cursor, None);
}

#[test]
fn a_header_name_matches_with_case_ignored() {
    #[derive(Debug, JsonUnmarshal)]
    struct Headers {
        #[json(case = "ignore")]
        request_id: Option<String>,
    }
    assert_eq!(
        read::<Headers>(r#"{"Request-ID":"r-41"}"#)
            .request_id
            .as_deref(),
        Some("r-41")
    );
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
struct Item {
    n: u8,
}

#[test]
fn a_stream_goes_on_after_an_item_that_does_not_fit() {
    let input = "{\"n\":1}\n{\"n\":\"x\"}\n{\"n\":3}";
    let items = stream::values::<Item>(input.as_bytes(), &Options::new());
    let items: Vec<_> = items
        .map(|item| item.map_err(|error| error.line_column()))
        .collect();
    assert_eq!(
        items,
        [Ok(Item { n: 1 }), Err(Some((2, 6))), Ok(Item { n: 3 })]
    );
}

#[test]
fn array_elements_come_one_at_a_time() {
    let mut reader = OneByte(br#"[{"n":1},{"n":2}]"#);
    let first = stream::elements::<Item>(&mut reader, "", &Options::new()).next();
    assert_eq!(first.unwrap().unwrap(), Item { n: 1 });
    assert!(
        reader.0.ends_with(br#"{"n":2}]"#),
        "the second item was read early"
    );

    let all = stream::elements::<Item>(OneByte(br#"[{"n":1},{"n":2}]"#), "", &Options::new());
    assert_eq!(all.map(|item| item.unwrap().n).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_member_that_is_missing_for_want_of_a_zero_says_so() {
    #[derive(Debug, JsonUnmarshal)]
    struct Peer {
        #[json(required)]
        _name: String,
        _address: std::net::IpAddr,
    }
    let explains = |input| error::<Peer>(input).message().contains("no zero");
    assert!(explains(r#"{"_name":""}"#));
    assert!(!explains(r#"{"_address":"::1"}"#));
}

#[test]
fn bytes_in_an_array_name_the_format_that_reads_them() {
    for error in [
        fails::<Vec<u8>>("[1]", WrongKind, ""),
        fails::<[u8; 1]>("[1]", WrongKind, ""),
    ] {
        assert!(error.message().contains(r#"format = "array""#), "{error}");
    }
}
