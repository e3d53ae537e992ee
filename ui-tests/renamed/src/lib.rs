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

#[test]
fn round_trip() {
    let text = r#"{"id":"7","bytes":"ff","hops":2,"t":"Data","value":true}"#;
    let packet: Packet<bool> = jc::unmarshal(text).unwrap();
    assert_eq!(jc::marshal(&packet).unwrap(), text);
}
