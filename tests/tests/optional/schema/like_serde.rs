//! Types that keep serde's attributes and forms.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal};

use crate::schema::fields::Point;

macro_rules! ported {
    ($($item:item)*) => {$(
        #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
        #[json(like_serde)]
        $item
    )*};
}

ported! {
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    struct Reply {
        request_id: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        next_page: Option<String>,
        #[serde(default = "seven", alias = "n")]
        count: u8,
        #[serde(skip_serializing_if = "Vec::is_empty", default)]
        blob: Vec<u8>,
        twice: Option<Option<bool>>,
        #[serde(skip_serializing)]
        token: String,
        #[serde(skip_deserializing)]
        computed: u8,
        own_form: Point,
    }

    struct Page<T> {
        v: T,
    }

    struct Flat {
        id: u8,
        #[serde(flatten)]
        maybe: Option<Inner>,
    }

    struct WithRest {
        #[serde(flatten)]
        inner: Inner,
        #[serde(flatten)]
        rest: BTreeMap<String, bool>,
    }

    struct Inner {
        a: u8,
        b: Option<u8>,
    }

    #[serde(tag = "t", content = "c")]
    enum Message {
        Quit,
        Say(String),
        Maybe(Option<u8>),
        Move { x: Option<u8> },
    }

    #[serde(tag = "t", rename_all = "lowercase")]
    enum Event {
        Inner(Inner),
        #[serde(other)]
        Unknown,
    }

    #[serde(transparent)]
    struct Through {
        inner: Option<u8>,
    }

    struct Trailing(u8, #[serde(default)] u8);

    #[derive(serde_repr::Serialize_repr, serde_repr::Deserialize_repr)]
    #[repr(u8)]
    enum Numbered {
        One = 1,
        Five = 5,
    }

    #[repr(u8)]
    enum Named {
        One = 1,
    }
}

fn seven() -> u8 {
    7
}

#[test]
fn attributes() {
    judge! {
        Reply: [r#"{"requestId":1,"n":2,"token":"","computed":1,"ownForm":{}}"#, r#"{"requestId":1,"token":"","ownForm":{"x":1,"y":2}}"#];
        Flat; WithRest; Message; Event; Through; Trailing; Numbered; Named;
        Page<Through>; Page<Inner>; Vec<Inner>;
    }
}

#[test]
fn built_in_types() {
    judge! {
        Page<u8>; Page<()>; Page<Vec<u8>>; Page<[u8; 2]>; Page<f64>; Page<Option<Option<u8>>>; Page<Result<Vec<u8>, u8>>;
        Page<Duration> => Calendars | SerdeImpls;
        Page<SystemTime> => Calendars | SerdeImpls;
        Page<bytes::Bytes>;
        Page<rust_decimal::Decimal> => SerdeImpls;
        Page<chrono::DateTime<chrono::Utc>> => SerdeImpls;
        Page<chrono::NaiveDate>: [r#"{"v":"2024-02-29"}"#] => SerdeImpls;
        Page<chrono::TimeDelta> => SerdeImpls;
        Page<jiff::Timestamp> => SerdeImpls;
        Page<jiff::SignedDuration>: [r#"{"v":"PT1S"}"#] => SerdeImpls;
        Page<time::Date>: [r#"{"v":[2024,60]}"#, r#"{"v":"2024-02-29"}"#, r#"{"v":["2024","60"]}"#] => SerdeImpls;
    }
}
