//! Derived code draws no warnings, from the compiler or from Clippy.

#![forbid(unsafe_code)]
#![deny(warnings, clippy::pedantic, clippy::nursery, rust_2018_idioms)]
#![deny(unused_qualifications, unused_results, unused_lifetimes, trivial_casts)]

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use json_core::{JsonMarshal, JsonUnmarshal};

use super::write;

#[derive(Default, JsonMarshal, JsonUnmarshal)]
#[json(default, omitzero, validate = Self::check)]
struct Settings {
    ratio: f64,
    #[json(string, alias = "n")]
    count: u64,
    #[deprecated]
    old: bool,
    #[json(skip)]
    _unused: (),
}

impl Settings {
    const fn check(&self) -> Result<(), &'static str> {
        if self.count < 10 {
            Ok(())
        } else {
            Err("too many")
        }
    }
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Id(u8);

#[derive(JsonMarshal, JsonUnmarshal)]
struct Nothing;

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Message<T> {
    #[json(default)]
    Empty,
    Configured(Settings),
    Full {
        #[json(default = 1.5)]
        scale: f32,
        #[json(format = "hex", omitzero = Vec::is_empty)]
        bytes: Vec<u8>,
        #[json(foreign)]
        address: Option<Ipv4Addr>,
        #[json(embed)]
        rest: BTreeMap<String, T>,
    },
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Batch<'a>(Cow<'a, str>, Id, Nothing, Message<bool>);

#[test]
fn strict_lints_leave_the_types_working() {
    let text = r#"["b",1,null,{"t":"Full","scale":2,"address":null,"z":true}]"#;
    assert_eq!(
        write(&json_core::unmarshal::<Batch<'_>>(text).unwrap()),
        text
    );
}
