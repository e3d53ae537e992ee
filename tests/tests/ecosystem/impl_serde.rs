//! Types with `impl_serde` and no wrapper, in query strings, TOML and serde_json.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use json_core::{Decoder, JsonMarshal, JsonUnmarshal, Kind, Map, Number, Serde, Value, json};
use rust_decimal::Decimal;
use serde::de::{DeserializeOwned, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(impl_serde, rename_all = "camelCase")]
struct Search {
    is_active: bool,
    code: String,
    #[json(embed)]
    page: Page,
    #[json(embed, prefix = "near_")]
    near: Option<Point>,
    sort: Option<Order>,
    #[json(format = "sec")]
    timeout: Option<Duration>,
    #[json(string)]
    id: Option<u64>,
    owner: Option<UserId>,
    price: Option<Decimal>,
}

#[derive(Debug, Default, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Page {
    #[json(range = 1..=100, default = 20, alias = "limit")]
    size: u8,
    #[json(omitzero)]
    after: u64,
    #[json(omitzero)]
    shift: i64,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Point {
    x: f64,
    y: f32,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(rename_all = "lowercase")]
enum Order {
    Newest,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, JsonMarshal, JsonUnmarshal)]
#[json(impl_serde)]
struct UserId(u32);

fn query<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_urlencoded::from_str(text).map_err(|error| error.to_string())
}

#[track_caller]
fn reads_back<T: Serialize + DeserializeOwned + Debug + PartialEq>(value: T, text: &str) {
    assert_eq!(serde_urlencoded::to_string(&value).unwrap(), text);
    assert_eq!(query::<T>(text).unwrap(), value);
    let toml = toml::to_string(&value).unwrap();
    assert_eq!(toml::from_str::<T>(&toml).unwrap(), value);
    for read in json::<T>(&serde_json::to_string(&value).unwrap()) {
        assert_eq!(read.unwrap(), value);
    }
}

/// serde_json as it is without its `raw_value` feature, for the outermost value.
struct WithoutRawValue<D>(D);

macro_rules! forward {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.0.$method(visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for WithoutRawValue<D> {
    type Error = D::Error;

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        visitor.visit_newtype_struct(self.0)
    }

    forward!(deserialize_any deserialize_option deserialize_u64 deserialize_map);
    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct struct enum identifier ignored_any
    }
}

/// Reads by each way that serde_json has: from its text, value by value, and from its tree.
fn json<T: DeserializeOwned>(text: &str) -> [Result<T, String>; 3] {
    let tree = json_core::unmarshal::<serde_json::Value>(text).unwrap();
    [
        serde_json::from_str(text),
        T::deserialize(WithoutRawValue(&mut serde_json::Deserializer::from_str(
            text,
        ))),
        serde_json::from_value(tree),
    ]
    .map(|outcome| outcome.map_err(|error| error.to_string()))
}

#[test]
fn a_query_reads_back_as_it_was_written() {
    let page = |size, after, shift| Page { size, after, shift };
    let few = Search {
        is_active: true,
        code: "007".into(),
        page: page(5, 0, 0),
        ..Search::default()
    };
    reads_back(few, "isActive=true&code=007&size=5");
    let all = Search {
        is_active: false,
        code: "true".into(),
        page: page(100, i64::MAX as u64, i64::MIN),
        near: Some(Point { x: 2.0, y: -0.1 }),
        sort: Some(Order::Newest),
        timeout: Some(Duration::from_millis(1500)),
        id: Some(7),
        owner: Some(UserId(8)),
        price: Some(Decimal::new(1999, 2)),
    };
    reads_back(
        all,
        "isActive=false&code=true&size=100&after=9223372036854775807&shift=-9223372036854775808\
         &near_x=2.0&near_y=-0.1&sort=newest&timeout=1.5&id=7&owner=8&price=19.99",
    );
    let read = query::<Search>("utm=1&limit=3&after=18446744073709551615").unwrap();
    assert_eq!(read.page, page(3, u64::MAX, 0));
    assert_eq!(query::<Search>("").unwrap().page.size, 20);
}

#[test]
fn a_tag_a_catch_all_and_a_parameter_are_followed() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(impl_serde, tag = "by")]
    enum Filter<T> {
        Age { value: T },
        Name { value: String, exact: bool },
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(impl_serde)]
    struct Listing {
        page: u8,
        #[json(embed)]
        filter: Filter<u8>,
        desc: bool,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(impl_serde)]
    struct Scores {
        name: String,
        #[json(embed)]
        rest: BTreeMap<String, u8>,
    }
    reads_back(Filter::Age { value: 7_u8 }, "by=Age&value=7");
    let filter = || Filter::Name {
        value: "7".into(),
        exact: true,
    };
    reads_back(filter(), "by=Name&value=7&exact=true");
    let listing = Listing {
        page: 2,
        filter: filter(),
        desc: true,
    };
    reads_back(listing, "page=2&by=Name&value=7&exact=true&desc=true");
    for read in json::<Filter<u8>>(r#"{"value":"7","exact":true,"by":"Name"}"#) {
        assert_eq!(read.unwrap(), filter());
    }
    let rest = BTreeMap::from([("a".into(), 2)]);
    reads_back(
        Scores {
            name: "1".into(),
            rest,
        },
        "name=1&a=2",
    );
}

#[test]
fn an_error_names_its_member_and_has_no_hint() {
    let mut errors = Vec::new();
    for text in [
        "size=0",
        "size=300",
        "size=five",
        "size=-1",
        "size=1&size=2",
    ] {
        errors.push(query::<Search>(text).unwrap_err());
    }
    for text in [r#"{"size":"5"}"#, r#"{"size":0}"#, r#"{"size":1.0}"#] {
        errors.extend(json::<Search>(text).map(Result::unwrap_err));
    }
    let error = toml::from_str::<Search>("size = '5'").unwrap_err();
    errors.push(error.message().into());
    for error in errors {
        assert!(
            error.contains("size") && !error.contains("loose") && !error.contains("allow_"),
            "{error}"
        );
    }
}

#[test]
fn asking_refuses_nothing_that_the_type_takes() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Either {
        Number(u8),
        Name(Order),
    }
    #[derive(Debug, PartialEq)]
    struct Count(u8);
    impl<'de> JsonUnmarshal<'de> for Count {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> json_core::Result<Self> {
            match dec.peek_kind()? {
                Some(Kind::String) => Ok(Self(dec.unmarshal::<String>()?.len() as u8)),
                _ => dec.unmarshal().map(Self),
            }
        }
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(impl_serde)]
    struct Mixed {
        either: Vec<Either>,
        counts: Vec<Count>,
        pair: (u8, String),
        #[json(loose)]
        loose: u8,
        #[json(format = "nonfinite")]
        limit: f64,
        zero: u8,
        list: Vec<u16>,
        inner: Option<Box<Mixed>>,
    }
    let text = r#"{"either":[1,"newest"],"counts":[1,"ab"],"pair":[1,"b"],"loose":"5",
        "limit":"Infinity","zero":null,"list":null,"inner":{"inner":null,"list":[null]}}"#;
    for read in json::<Mixed>(text) {
        assert_eq!(read.unwrap(), json_core::unmarshal(text).unwrap());
    }
}

#[test]
fn a_newtype_is_a_field_or_a_key_of_a_serde_type() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Theirs {
        owner: UserId,
    }
    reads_back(Theirs { owner: UserId(7) }, "owner=7");
    let read: BTreeMap<UserId, u8> = serde_json::from_str(r#"{"7":1}"#).unwrap();
    assert_eq!(read, BTreeMap::from([(UserId(7), 1)]));
}

#[test]
fn the_dynamic_types_have_serdes_traits() {
    let value = json!({"b": [1, -2, 2.0, "2.0"], "a": {"t": true}});
    let text = r#"{"b":[1,-2,2.0,"2.0"],"a":{"t":true}}"#;
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
    assert_eq!(json_core::marshal(&Serde(&value)).unwrap(), text);
    assert_eq!(json::<Value>(text), [(); 3].map(|()| Ok(value.clone())));
    let table: Map = toml::from_str(&toml::to_string(&value).unwrap()).unwrap();
    assert_eq!(Value::from(table), value);
    let bytes = postcard::to_allocvec(&Number::from(7)).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(Number::from(7)));
    assert!(serde_json::to_string(&Value::from(f64::NAN)).is_err());
}

#[test]
fn a_float_in_quotes_keeps_its_own_form() {
    #[derive(JsonMarshal)]
    #[json(impl_serde)]
    struct Rates(f64, #[json(string)] f64);
    assert_eq!(
        serde_json::to_string(&Rates(2.0, 2.0)).unwrap(),
        r#"[2.0,"2"]"#
    );
    assert_eq!(
        json_core::marshal(&Serde((2.0, 2.0_f32))).unwrap(),
        "[2.0,2.0]"
    );
}

#[test]
fn a_decimal_is_exact_or_refused() {
    for digits in [
        "123456789012345678901234",
        "1234567890123456.78",
        "100000000000000000000001",
    ] {
        let [from_text, by_values, from_tree] = json::<Search>(&format!(r#"{{"price":{digits}}}"#));
        assert_eq!(from_text.unwrap().price.unwrap().to_string(), digits);
        for error in [by_values, from_tree, query(&format!("price={digits}"))] {
            assert!(error.unwrap_err().contains("(at /price)"), "{digits}");
        }
    }
    for read in json::<Search>(r#"{"price":1234567890123.45,"near_x":0.30000000000000004}"#) {
        assert_eq!(read.unwrap().price.unwrap().to_string(), "1234567890123.45");
    }
}

#[test]
fn a_private_name_in_the_input_is_only_a_name() {
    for name in [
        "$serde_json::private::Number",
        "$serde_json::private::RawValue",
        "$__toml_private_datetime",
    ] {
        let object = json!({ name: "1" });
        for value in [
            object.clone(),
            json!({"in": object}),
            json!({name: null, "b": 1}),
        ] {
            assert_eq!(
                json::<Value>(&value.to_string()),
                [(); 3].map(|()| Ok(value.clone()))
            );
        }
        assert_eq!(query(&format!("{name}=1")), Ok(object));
    }
}

#[test]
fn a_toml_date_is_text_also_through_serdes_buffer() {
    #[derive(Deserialize)]
    struct Theirs {
        #[serde(flatten)]
        rest: Map,
    }
    let theirs: Theirs = toml::from_str("day = 2024-02-29").unwrap();
    assert_eq!(Value::from(theirs.rest), json!({"day": "2024-02-29"}));
}

#[test]
fn many_names_in_one_query_do_not_spoil_the_next() {
    for count in [5000, 400] {
        let names = Vec::from_iter((0..count).map(|number| format!("n{number}=1")));
        assert!(query::<Search>(&names.join("&")).is_ok());
        assert_eq!(
            query::<Search>(&format!("size={}", count / 100))
                .unwrap()
                .page
                .size,
            (count / 100) as u8
        );
    }
}
