//! A value with most of what decides the form of JSON. Each release wrote the files from this very
//! text, so it must not change.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use json_core::{JsonMarshal, JsonUnmarshal, Map, RawValue, Value};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
pub struct Archive {
    pub record: Record,
    pub extremes: Extremes,
}

/// What canonical form keeps as it is.
#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(rename_all = "camelCase")]
pub struct Record {
    display_name: String,
    #[json(string)]
    account_id: u64,
    floats: Vec<f64>,
    single: f32,
    #[json(omitzero)]
    absent: Option<u8>,
    #[json(omitempty)]
    empty: Vec<String>,
    #[json(default = 7)]
    zeroed: u8,
    cleared: Option<Option<u8>>,
    bytes: Vec<u8>,
    #[json(format = "hex")]
    digest: [u8; 2],
    by_number: BTreeMap<i32, (char, bool)>,
    set: BTreeSet<String>,
    external: Vec<External>,
    internal: Vec<Internal>,
    adjacent: Vec<Adjacent>,
    untagged: Vec<Untagged>,
    times: Times,
    #[json(embed)]
    home: Host,
    id: uuid::Uuid,
    link: url::Url,
    #[json(serde)]
    span: std::ops::Range<u8>,
    #[json(embed)]
    rest: Map,
}

/// Numbers and spellings that only their own text keeps.
#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
pub struct Extremes {
    integers: (u64, i64, u128, i128),
    price: rust_decimal::Decimal,
    tree: Value,
    raw: RawValue,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Host {
    address: IpAddr,
    port: u16,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Times {
    system: SystemTime,
    #[json(format = "unixmilli")]
    millis: SystemTime,
    #[json(format = "units")]
    wait: Duration,
    #[json(format = "iso8601")]
    period: Duration,
    chrono: chrono::DateTime<chrono::FixedOffset>,
    day: chrono::NaiveDate,
    stamp: jiff::Timestamp,
    zoned: jiff::ZonedDateTime,
    time: time::OffsetDateTime,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
enum External {
    Unit,
    Pair(u8, String),
    Named { size: u8 },
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "type", rename_all = "snake_case")]
enum Internal {
    NoFields,
    Holds(Host),
    Named { size: u8 },
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "op", content = "args")]
enum Adjacent {
    Stop,
    Say(String),
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Untagged {
    Nothing,
    Whole(i64),
    Float(f64),
    Text(String),
    Host(Host),
}

pub fn archive() -> Archive {
    let host = |address: &str| Host {
        address: address.parse().unwrap(),
        port: 443,
    };
    let tree = |text: &str| text.parse::<Value>().unwrap();
    let system = SystemTime::UNIX_EPOCH + Duration::from_millis(1_700_000_000_123);
    let stamp = jiff::Timestamp::new(1_700_000_000, 123_456_789).unwrap();
    let times = Times {
        system,
        millis: system,
        wait: Duration::from_millis(90_500),
        period: Duration::from_secs(3_723),
        chrono: "2024-02-29T23:59:58.5+05:30".parse().unwrap(),
        day: "2024-02-29".parse().unwrap(),
        stamp,
        zoned: stamp.to_zoned_datetime(jiff::tz::TimeZone::fixed(jiff::tz::offset(1))),
        time: time::OffsetDateTime::from_unix_timestamp(-86_401).unwrap(),
    };
    let record = Record {
        display_name: "Åse \"<a>\" \\ \n\u{1} \u{2028} 😀".into(),
        account_id: u64::MAX,
        floats: vec![
            0.0,
            2.0,
            0.1,
            1e20,
            1e21,
            1e-7,
            5e-324,
            f64::MAX,
            0.30000000000000004,
        ],
        single: 0.1,
        absent: None,
        empty: Vec::new(),
        zeroed: 0,
        cleared: Some(None),
        bytes: vec![0, 251, 255, 1],
        digest: [0xca, 0xfe],
        by_number: [(-1, ('é', true)), (10, ('"', false)), (2, ('z', true))].into(),
        set: ["b".into(), "a".into()].into(),
        external: vec![
            External::Unit,
            External::Pair(1, "a".into()),
            External::Named { size: 2 },
        ],
        internal: vec![
            Internal::NoFields,
            Internal::Holds(host("::1")),
            Internal::Named { size: 3 },
        ],
        adjacent: vec![Adjacent::Stop, Adjacent::Say("hi".into())],
        untagged: vec![
            Untagged::Nothing,
            Untagged::Whole(-2),
            Untagged::Float(2.5),
            Untagged::Text("2".into()),
            Untagged::Host(host("10.0.0.1")),
        ],
        times,
        home: host("192.0.2.1"),
        id: uuid::Uuid::from_u128(0x0123_4567_89ab_cdef_0123_4567_89ab_cdef),
        link: "https://example.com/a b?c=d".parse().unwrap(),
        span: 1..3,
        rest: [("z", tree(r#"{"€":[1.5,null],"😀":{},"דּ":true}"#))]
            .into_iter()
            .collect(),
    };
    let extremes = Extremes {
        integers: (u64::MAX, i64::MIN, u128::MAX, i128::MIN),
        price: "1234567890123456.790".parse().unwrap(),
        tree: tree("[9007199254740993,123456789012345678901234567890,0.1,1e300]"),
        raw: RawValue::parse("[1.50,1e999]").unwrap(),
    };
    Archive { record, extremes }
}
