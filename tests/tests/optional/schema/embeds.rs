//! Embeds, their precedence, and catch-alls.

use std::collections::BTreeMap;

use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal, Map, RawValue, Value};

use crate::schema::enums::{
    Adjacent, AdjacentOther, Closed, External, ExternalOther, ExternalRaw, Internal,
    InternalFallback, InternalOther, InternalRaw,
};
use crate::schema::fields::Point;

/// Judges a struct that has a field of its own, and embeds the type.
macro_rules! judge_embeds {
    ($($(($($attribute:tt)*))? : $type:ty $(=> $($excuse:ident)|+)?;)*) => {
        let mut faults = Vec::new();
        $({
            #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
            struct Outer {
                id: u8,
                #[json(embed, $($($attribute)*)?)]
                inner: $type,
            }

            let subject = crate::schema::judge::Subject::of::<Outer>().named(stringify!($type));
            faults.extend(subject.judge(&[], &[$($(crate::schema::excuses::Excuse::$excuse),+)?]));
        })*
        assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    };
}

described! {
    struct Address {
        #[json(required, alias = "town")]
        city: String,
        letter: char,
        floor: u8,
    }

    struct Shadowed {
        #[json(required)]
        id: String,
        #[json(rename = "x")]
        renamed: bool,
        #[json(embed)]
        point: Option<Point>,
    }

    struct Nested {
        initial: char,
        #[json(embed)]
        address: Option<Box<Address>>,
    }

    #[json(reject_unknown)]
    struct Strict {
        only: u8,
    }

    struct WithRest {
        letter: char,
        #[json(embed)]
        rest: Map<bool>,
    }

    struct Twice {
        #[json(embed, prefix = "home_")]
        home: Address,
        #[json(embed, prefix = "work_")]
        work: Option<Address>,
    }

    struct TwoEnums {
        #[json(embed)]
        first: Closed,
        #[json(embed)]
        second: External,
    }

    struct Newtype(Point);

    #[json(untagged)]
    enum Either {
        Left { left: u8 },
        Right { right: char },
    }

    #[json(tag = "t")]
    struct SameTag {
        size: u8,
    }

    #[json(tag = "t")]
    enum Beside {
        SameTag(SameTag),
        Either(Either),
        Maybe(Option<Point>),
        Any(Value),
    }

    enum Implied {
        #[json(default)]
        Count(u8),
        Letter(char),
    }
}

#[test]
fn structs() {
    judge! { Twice: [r#"{"home_town":"a","home_letter":"a"}"#]; }
    judge_embeds! {
        : Point;
        : Box<Address>;
        : Option<Address>;
        : Option<Nested>;
        : Shadowed;
        : Strict;
        : Option<Strict>;
    }
}

#[test]
fn catch_alls() {
    judge_embeds! {
        : Map<u8>;
        : RawValue;
        : WithRest;
        : Option<WithRest>;
        : BTreeMap<i8, bool>;
        : Value;
        (prefix = "z"): Map<u8>;
    }
}

#[test]
fn enums() {
    judge! { TwoEnums; Beside; }
    judge_embeds! {
        : External;
        : Internal;
        : Adjacent;
        : Implied;
        : Option<Internal>;
        : Option<Closed>;
        : Option<External>;
        : InternalOther;
        : InternalRaw;
        : ExternalRaw;
        : ExternalOther;
        : InternalFallback;
        : AdjacentOther;
        (prefix = "a_"): Adjacent;
    }
}

#[test]
fn types_that_are_offered_the_leftovers() {
    judge_embeds! {
        : Newtype;
        : Either;
        : Option<Either>;
    }
}
