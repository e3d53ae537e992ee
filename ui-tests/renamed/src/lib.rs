//! Uses the derives from a `no_std` crate of an old edition, in which `json_core` has another name.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::vec::Vec;

use jc::{JsonMarshal, JsonUnmarshal};

pub mod facade {
    pub use jc as json;
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(crate = jc)]
pub struct Packet<T> {
    #[json(string, default = Id(1), alias = "n")]
    pub id: Id,
    #[json(format = "hex")]
    pub bytes: Vec<u8>,
    #[json(foreign)]
    pub hops: Option<u8>,
    #[json(embed)]
    pub body: Body<T>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(crate = "crate::facade::json", tag = "t")]
pub enum Body<T> {
    Data { value: T },
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
#[json(crate = ::jc, from = "u8", into = "u8")]
pub struct Id(u8);

impl From<u8> for Id {
    fn from(number: u8) -> Self {
        Self(number)
    }
}

impl From<Id> for u8 {
    fn from(id: Id) -> Self {
        id.0
    }
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(crate = jc, reject_null)]
pub struct Settings {
    #[json(range = 1..=9, loose)]
    pub level: u8,
    #[json(len = ..=2, validate = is_sorted)]
    pub ports: Vec<u8>,
    #[json(embed, prefix = "main_")]
    pub link: Link,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(crate = jc)]
pub struct Link {
    pub speed: Speed,
    #[json(marshal_with = negated)]
    pub is_up: bool,
    pub peer: Peer,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(crate = jc, repr)]
pub enum Speed {
    Slow = 1,
    Fast = 10,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(crate = jc)]
pub enum Peer {
    Any,
    #[json(untagged)]
    Numbered(u8),
}

fn is_sorted(ports: &[u8]) -> Result<(), &'static str> {
    ports.is_sorted().then_some(()).ok_or("not sorted")
}

fn negated(flag: &bool, enc: &mut jc::Encoder<'_>) -> jc::Result<()> {
    enc.marshal(&!flag)
}

#[test]
fn rules_on_fields() {
    let text = r#"{"level":"2","ports":"AQI=","main_speed":10,"main_is_up":true,"main_peer":3}"#;
    let settings: Settings = jc::unmarshal(text).unwrap();
    let expected = text.replace(r#""2""#, "2").replace("true", "false");
    assert_eq!(jc::marshal(&settings).unwrap(), expected);
    assert!(jc::unmarshal::<Settings>(&text.replace("AQI=", "AgE=")).is_err());
}

#[test]
fn round_trip() {
    let text = r#"{"id":"7","bytes":"ff","hops":2,"t":"Data","value":true}"#;
    let packet: Packet<bool> = jc::unmarshal(text).unwrap();
    assert_eq!(jc::marshal(&packet).unwrap(), text);
}
