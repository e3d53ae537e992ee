//! The attributes of structs and their fields.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use std::num::NonZero;

use json_core::adapter::{Quoted, Text};
use json_core::{Map, Value};

use crate::schema::built_in::judge_fields;

described! {
    pub struct Point {
        x: i8,
        y: i8,
    }

    #[json(rename_all = "camelCase", reject_unknown)]
    struct Names {
        #[json(required, alias = "host", alias = "h")]
        host_name: String,
        #[json(rename(marshal = "out", unmarshal = "in"), alias = "port")]
        two_ways: u8,
        #[json(skip)]
        secret: u8,
        #[json(skip_marshal)]
        password: String,
        #[json(skip_unmarshal)]
        computed: u8,
    }

    #[json(case = "ignore", reject_unknown)]
    struct AnyCase {
        #[json(required)]
        user_id: u8,
        #[json(case = "strict")]
        kind: bool,
    }

    struct Defaults {
        #[json(default = 80, omitzero)]
        port: u16,
        #[json(default = 'x')]
        letter: char,
        #[json(default = Some(1))]
        maybe: Option<u8>,
        #[json(default = "on".into())]
        mode: String,
        #[json(default = 5, reject_null)]
        firm: u8,
    }

    #[derive(Default)]
    #[json(default)]
    struct AllDefaults {
        letter: char,
        #[json(required)]
        id: u8,
    }

    #[json(required)]
    struct Required {
        id: u8,
        any: Value,
        unit: (),
        inner: Point,
        maybe: Option<u8>,
        #[json(required)]
        stated: Option<u8>,
        #[json(omitempty)]
        tags: Vec<bool>,
        #[json(format = "emitnull")]
        list: Vec<u16>,
    }

    #[json(omitzero)]
    struct Omissions {
        count: u8,
        maybe: Option<char>,
        address: Ipv4Addr,
        point: Point,
        patch: Option<Option<u8>>,
        #[json(omitzero = Self::is_one)]
        custom: NonZero<u8>,
    }

    #[json(omitempty)]
    struct Empties {
        count: u8,
        maybe: Option<String>,
        point: Point,
        inner: Sparse,
        any: Value,
        id: Id,
    }

    struct Sparse {
        #[json(omitzero)]
        only: u8,
    }

    struct Modes {
        #[json(reject_null)]
        list: Vec<u16>,
        #[json(reject_null)]
        point: Point,
        #[json(reject_null)]
        id: Id,
        #[json(loose)]
        counts: Map<u8>,
        #[json(loose)]
        inner: Point,
    }

    #[json(reject_null, loose)]
    struct AllModes {
        count: u8,
        blob: Vec<u8>,
        #[json(default = 2)]
        level: u8,
        inner: Point,
    }

    struct Id(u8);

    struct Unit;

    struct Triple(u8, #[json(skip)] u8, #[json(default = 'a')] char, #[json(required)] bool);

    #[json(transparent)]
    struct Through {
        #[json(skip)]
        cached: u8,
        inner: Option<Point>,
    }

    #[json(tag = "kind", rename = "circle")]
    struct Tagged {
        radius: u8,
    }

    struct Holders {
        #[json(string)]
        quoted: Id,
        plain: Id,
        modes: AllModes,
        by_id: BTreeMap<Key, u8>,
    }

    #[derive(Eq, PartialOrd, Ord)]
    struct Key(i8);

    struct Limited {
        #[json(range = 1..=10)]
        stars: u8,
        #[json(len = 1..)]
        name: String,
        #[json(range = 1..)]
        maybe: Option<u8>,
        #[json(len = ..3)]
        few: Vec<u16>,
        #[json(range = 5.., default = 7)]
        level: u8,
        #[json(validate = is_odd)]
        odd: u8,
    }

    #[json(validate = Self::is_ordered)]
    struct Span {
        low: u8,
        high: u8,
    }

    #[json(from = "u8", into = "u16")]
    struct Converted(u16);

    struct Tree {
        #[json(omitzero)]
        parent: Option<Box<Tree>>,
        children: Vec<Tree>,
    }

    struct Page<T> {
        #[json(len = 1..)]
        items: Vec<T>,
        first: T,
        next: Option<Box<Page<T>>>,
    }
}

impl Omissions {
    fn is_one(number: &NonZero<u8>) -> bool {
        number.get() == 1
    }
}

impl Span {
    fn is_ordered(&self) -> Result<(), &'static str> {
        if self.low <= self.high {
            Ok(())
        } else {
            Err("low is above high")
        }
    }
}

fn is_odd(number: &u8) -> Result<(), &'static str> {
    if number % 2 == 1 {
        Ok(())
    } else {
        Err("it is even")
    }
}

impl From<u8> for Converted {
    fn from(small: u8) -> Self {
        Self(u16::from(small) * 2)
    }
}

impl From<Converted> for u16 {
    fn from(converted: Converted) -> Self {
        converted.0
    }
}

#[test]
fn names() {
    judge! {
        Names: [r#"{"host":"a","port":1,"secret":1}"#, r#"{"h":"a","in":1,"computed":[],"password":"a"}"#];
        AnyCase: [r#"{"USERID":1}"#, r#"{"user-id":1,"KIND":true}"#] => IgnoredCase;
        Tagged: [r#"{"kind":"circle"}"#];
    }
}

#[test]
fn absence_and_null() {
    judge! {
        Defaults; AllDefaults; Required; Modes; AllModes; Empties;
        Omissions: [r#"{"address":"192.0.2.1","custom":1,"patch":null}"#];
    }
}

#[test]
fn other_shapes() {
    judge! {
        Id; Unit; Triple; Through; Holders; Converted; Tree; Page<char>; Page<Point>; Page<Triple>; Page<Option<Id>>;
        Span => UsersCode;
        Vec<Span> => UsersCode;
    }
}

#[test]
fn constraints() {
    judge! {
        Limited: [r#"{"stars":1,"name":"a","odd":1}"#] => UsersCode;
    }
    judge_fields! {
        (range = -5..100) i8;
        (range = 5..=255, string) u16;
        (range = -128..-1, string) i32;
        (range = 0.0..1.5) f64;
        (range = 1..=10) Option<f32>;
        (range = 0.0.., format = "nonfinite") f64;
        (len = 2..=3) String;
        (len = 1..=2) Map<u8>;
        (len = 2..) BTreeSet<String> => GrammarsAndSizes;
        (len = 1.., format = "emitnull") Vec<bool>;
        (len = 2..=4) Vec<u8>;
        (len = 2.., format = "base32") Vec<u8>;
        (len = 3..=1000) Vec<u8>;
        (len = 2, format = "hex") Box<[u8]>;
        (pattern = "^[a-z]+$") String;
        (pattern = r"^\d*$") Option<String>;
        (pattern = r"\A(?P<first>\d).\z") String;
    }
}

#[test]
fn adapters() {
    judge_fields! {
        (with = "Vec<Quoted>") Vec<u8>;
        (with = "(Quoted, _)") (i8, u8);
        (with = "BTreeMap<_, Option<Quoted>>") BTreeMap<u8, Option<u8>>;
        (with = "Text") u8 => UsersCode;
        (with = "Option<Text>") Option<u16> => UsersCode;
    }
}
