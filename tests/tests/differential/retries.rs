//! Honest input stays within the budget for trying untagged variants.

use std::fmt::Debug;

use json_core::{Decoder, Error, JsonUnmarshal, JsonUnmarshalOwned, Options, Result};

use crate::compare::read_alike;

/// Declares a module with an untagged union of eight tagged enums, and a test of it.
macro_rules! union {
    ($module:ident: $($name:ident $variant:ident $tag:literal),*) => {
        mod $module {
            #[derive(Debug, PartialEq, json_core::JsonUnmarshal)]
            #[json(untagged)]
            enum Union {
                $($name($name),)*
            }
            $(
                #[derive(Debug, PartialEq, json_core::JsonUnmarshal)]
                #[json(tag = $tag)]
                enum $name {
                    $variant { child: Option<Box<Union>>, rows: Vec<String> },
                }
            )*

            #[test]
            fn twelve_levels_are_read() {
                super::read_twelve_levels(|child: Option<Union>, rows| {
                    Union::E8(E8::T8 { child: child.map(Box::new), rows })
                });
            }
        }
    };
}
union!(one_tag: E1 T1 "t", E2 T2 "t", E3 T3 "t", E4 T4 "t", E5 T5 "t", E6 T6 "t", E7 T7 "t", E8 T8 "t");
union!(own_tags: E1 T1 "a", E2 T2 "b", E3 T3 "c", E4 T4 "d", E5 T5 "e", E6 T6 "f", E7 T7 "g", E8 T8 "t");

/// Each level is the last variant, with its tag first or last. The innermost holds 100 KB.
fn read_twelve_levels<T>(node: fn(Option<T>, Vec<String>) -> T)
where
    T: JsonUnmarshalOwned + Debug + PartialEq,
{
    let rows = vec!["x".repeat(97); 1000];
    let text = json_core::marshal(&rows).unwrap();
    let expected = (1..12).fold(node(None, rows), |child, _| node(Some(child), Vec::new()));
    for (open, close) in [(r#"{"t":"T8","#, "}"), ("{", r#","t":"T8"}"#)] {
        let leaf = format!(r#"{open}"rows":{text}{close}"#);
        let input = (1..12).fold(leaf, |child, _| {
            format!(r#"{open}"rows":[],"child":{child}{close}"#)
        });
        assert!(read_alike::<T>(&Options::new(), &input).expect(open) == expected);
    }
}

/// Takes only the number `N`.
#[derive(Debug, PartialEq)]
struct Version<const N: u8>;

impl<const N: u8> JsonUnmarshal<'_> for Version<N> {
    fn unmarshal_json(dec: &mut Decoder<'_>) -> Result<Self> {
        match dec.unmarshal::<u8>()? == N {
            true => Ok(Self),
            false => Err(Error::custom("another version")),
        }
    }
}

macro_rules! records {
    ($($variant:ident $number:literal)*) => {
        /// The variants differ in the name of a member.
        #[derive(Debug, PartialEq, JsonUnmarshal)]
        #[json(untagged)]
        #[allow(non_snake_case, reason = "each field is named after its variant")]
        enum ByName {
            $($variant { rows: Vec<String>, $variant: u8 },)*
        }

        /// The variants differ in the value of a member.
        #[derive(Debug, PartialEq, JsonUnmarshal)]
        #[json(untagged)]
        enum ByValue {
            $($variant { rows: Vec<String>, version: Version<$number> },)*
        }
    };
}
records! {
    V0 0 V1 1 V2 2 V3 3 V4 4 V5 5 V6 6 V7 7 V8 8 V9 9 V10 10 V11 11 V12 12 V13 13 V14 14 V15 15
    V16 16 V17 17 V18 18 V19 19 V20 20 V21 21 V22 22 V23 23 V24 24 V25 25 V26 26 V27 27 V28 28
    V29 29 V30 30 V31 31 V32 32 V33 33 V34 34 V35 35 V36 36 V37 37 V38 38 V39 39 V40 40 V41 41
    V42 42 V43 43 V44 44 V45 45 V46 46 V47 47 V48 48 V49 49 V50 50 V51 51 V52 52 V53 53 V54 54
    V55 55 V56 56 V57 57 V58 58 V59 59 V60 60 V61 61 V62 62 V63 63 V64 64 V65 65 V66 66 V67 67
    V68 68 V69 69 V70 70 V71 71 V72 72 V73 73 V74 74 V75 75 V76 76 V77 77 V78 78 V79 79
}

/// An object of 200 KB that ends with `last`.
fn record(last: &str) -> String {
    let rows = vec![format!("\"{}\"", "x".repeat(997)); 200].join(",");
    format!(r#"{{"rows":[{rows}],{last}}}"#)
}

#[test]
fn a_large_record_whose_names_fit_a_late_variant() {
    let read = read_alike::<ByName>(&Options::new(), &record(r#""V70":1"#)).unwrap();
    assert!(matches!(read, ByName::V70 { rows, V70: 1 } if rows.len() == 200));
}

#[test]
fn a_large_record_whose_values_fit_a_late_variant() {
    let read = read_alike::<ByValue>(&Options::new(), &record(r#""version":70"#)).unwrap();
    assert!(matches!(read, ByValue::V70 { rows, .. } if rows.len() == 200));
}
