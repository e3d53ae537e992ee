//! Every kind of enum.

use std::collections::BTreeMap;

use json_core::adapter::Quoted;
use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal, RawValue};

use crate::schema::fields::Point;

/// Declares an enum with a variant of each shape.
macro_rules! with_variants {
    ($($name:ident($($attribute:tt)*) { $($more:tt)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal, JsonSchema)]
        #[json($($attribute)*)]
        #[allow(dead_code, reason = "a variant that is skipped is never made")]
        pub enum $name {
            Stop,
            /// Goes somewhere.
            Move { x: u8, to: char },
            Wrap(Point),
            $($more)*
        }
    )*};
}

with_variants! {
    External(rename_all = "snake_case") { #[json(alias = "n")] Count(u8), Pair(u8, bool), #[json(skip)] Hidden }
    Internal(tag = "t") { #[json(alias = "w")] Wait { #[json(required)] secs: u8 }, Rest(json_core::Map<u8>) }
    Adjacent(tag = "t", content = "c") { Count(u8), Letter(char), Pair(u8, bool), Maybe(Option<u8>) }
    Untagged(untagged) { Count(u8), Pair(char, bool), List(Vec<Untagged>) }
    Closed(tag = "t", reject_unknown, rename_all_fields = "UPPERCASE") { #[json(default)] Idle { since: u8 } }
    Firm(tag = "t", content = "c", required, reject_unknown) { Idle, #[json(default)] Count(u8) }
    ExternalOther(rename_all = "lowercase") { #[json(other)] Unknown }
    ExternalRaw(rename_all = "lowercase") { #[json(other)] Unknown(RawValue) }
    InternalOther(tag = "t") { #[json(other)] Unknown }
    InternalRaw(tag = "t") { #[json(other)] Unknown(RawValue) }
    AdjacentOther(tag = "t", content = "c") { #[json(other, default)] Unknown }
    AdjacentRaw(tag = "t", content = "c") { #[json(other)] Unknown(RawValue) }
    AnyCase(tag = "kind", case = "ignore") {}
    ExternalAnyCase(case = "ignore") {}
    Numbered(tag = "v") { #[json(rename = 1, alias = 2)] One, #[json(rename = true)] Yes { ok: u8 }, #[json(other)] Unknown }
    Fallback(rename_all = "lowercase") { #[json(untagged)] Count(u8), #[json(untagged)] Named { name: char } }
    InternalFallback(tag = "t") { #[json(untagged)] Text(String), #[json(untagged)] Named { name: char } }
    OneWay(tag = "t", content = "c") { #[json(skip_marshal)] In, #[json(skip_unmarshal)] Out, #[json(with = "Quoted")] Id(u8) }
}

described! {
    #[derive(Eq, PartialOrd, Ord)]
    #[json(rename_all = "lowercase")]
    pub enum Level {
        #[json(default, alias = "quiet")]
        Low,
        /// As high as it goes.
        High,
    }

    #[derive(Eq, PartialOrd, Ord)]
    enum Codes {
        #[json(rename = 1)]
        One,
        #[json(rename = false)]
        No,
        Word,
    }

    enum Open {
        Known,
        #[json(other)]
        Other(String),
    }

    #[json(repr)]
    #[repr(u8)]
    enum Priority {
        #[json(default)]
        Low = 1,
        High = 10,
    }

    #[json(repr)]
    #[repr(i16)]
    enum Status {
        Lost = 404,
        #[json(other)]
        Other(i16),
    }

    #[json(repr)]
    #[repr(u8)]
    enum Coarse {
        Zero,
        #[json(other)]
        Other,
    }

    #[json(untagged)]
    enum OrDefault {
        Point(Point),
        Tagged(Box<Closed>),
        Beside(Adjacent),
        #[json(default)]
        Count(u8),
    }
}

#[test]
fn tags() {
    judge! {
        External: [r#"{"n":1}"#, r#""hidden""#, r#"{"stop":null}"#];
        Internal: [r#"{"t":"w","secs":1}"#];
        Adjacent; Closed; Firm; Numbered;
        OneWay: [r#"{"t":"In"}"#, r#"{"t":"Out"}"#];
        AnyCase: [r#"{"KIND":"stop"}"#] => IgnoredCase;
        ExternalAnyCase: [r#""STOP""#, r#"{"wrap":{}}"#] => IgnoredCase;
    }
}

#[test]
fn names_and_discriminants() {
    judge! {
        Level: [r#""quiet""#];
        Codes; Open; Priority; Status; Coarse;
        BTreeMap<Level, u8>;
        BTreeMap<Codes, u8>;
    }
}

#[test]
fn others() {
    judge! {
        ExternalOther => OrderOfMembers;
        ExternalRaw => OrderOfMembers;
        InternalOther; InternalRaw; AdjacentOther; AdjacentRaw;
    }
}

#[test]
fn without_tags() {
    judge! { Untagged; OrDefault; Fallback; InternalFallback; }
}
