//! Derived code means the same wherever it lands.

use json_core::{JsonMarshal, JsonUnmarshal};

use super::{both_ways, rewrite};

#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types, unused_macros)]
#[allow(clippy::upper_case_acronyms)]
mod shadowed {
    pub struct Option;
    pub struct Some;
    pub struct None;
    pub struct Result;
    pub struct Ok;
    pub struct Err;
    pub struct Default;
    pub struct Plain;
    pub struct usize;
    pub struct bool;
    pub struct value;
    pub struct visitor;
    pub struct enc;
    pub struct dec;
    pub mod core {}
    pub mod std {}
    pub mod json_core {}
    macro_rules! offset_of {
        () => {};
    }

    fn always<T>(_: &T) -> ::core::result::Result<(), u8> {
        ::core::result::Result::Ok(())
    }

    #[derive(::core::fmt::Debug, ::json_core::JsonMarshal, ::json_core::JsonUnmarshal)]
    #[json(validate = always)]
    pub struct Field<V> {
        #[json(default = 1, omitzero)]
        a: u8,
        #[json(default, string)]
        b: u8,
        #[json(skip)]
        c: u8,
        #[json(embed)]
        d: Node<V>,
    }

    #[derive(::core::fmt::Debug, ::json_core::JsonMarshal, ::json_core::JsonUnmarshal)]
    #[json(tag = "t")]
    pub enum Node<T> {
        Ok { e: T, f: Table },
        Err,
        Error,
        Out,
        NODE,
    }

    #[derive(
        ::core::fmt::Debug,
        ::core::clone::Clone,
        ::json_core::JsonMarshal,
        ::json_core::JsonUnmarshal,
    )]
    #[json(try_from = "u8", into = "u8", validate = always)]
    pub enum Table {
        Error(u8),
    }

    impl ::core::convert::From<u8> for Table {
        fn from(number: u8) -> Self {
            Self::Error(number)
        }
    }

    impl ::core::convert::From<Table> for u8 {
        fn from(Table::Error(number): Table) -> Self {
            number
        }
    }
}

#[test]
fn shadowed_prelude_names() {
    let text = r#"{"b":"2","t":"Ok","e":true,"f":3}"#;
    assert_eq!(rewrite::<shadowed::Field<bool>>(text), text);
}

#[test]
fn raw_and_non_ascii_identifiers() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(rename_all = "camelCase")]
    struct Words {
        r#type: r#Kind,
        r#in_use: bool,
        été_chaud: u8,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[allow(non_camel_case_types)]
    enum r#Kind {
        r#fn { r#mod: u8 },
    }
    let words = Words {
        r#type: Kind::r#fn { r#mod: 1 },
        in_use: true,
        été_chaud: 2,
    };
    both_ways(
        words,
        r#"{"type":{"fn":{"mod":1}},"inUse":true,"étéChaud":2}"#,
    );
}

#[test]
fn cfg_gated_fields_and_variants() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Gated(
        #[cfg(not(test))] Missing,
        Choice,
        #[cfg_attr(test, json(string))] u8,
    );
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Choice {
        #[cfg(not(test))]
        Gone(Missing),
        Here {
            #[cfg(not(test))]
            gone: Missing,
            here: u8,
        },
    }
    both_ways(
        Gated(Choice::Here { here: 1 }, 2),
        r#"[{"Here":{"here":1}},"2"]"#,
    );
}

#[test]
fn types_declared_by_a_macro() {
    macro_rules! declare {
        ($name:ident { $(#[$meta:meta])* $field:ident: $ty:ty = $default:expr }, $rename:expr, $tag:expr, $format:expr, $test:path) => {
            #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
            enum $name<T> {
                #[json(rename = $tag)]
                Only {
                    $(#[$meta])*
                    #[json(rename = $rename, default = $default, format = $format)]
                    $field: $ty,
                    #[json(omitzero = $test)]
                    local: Option<T>,
                },
            }
        };
    }
    declare!(Made { #[json(alias = "b")] bytes: Vec<u8> = vec![1] }, "a", -4, "hex", Option::is_none);
    both_ways(
        Made::<u8>::Only {
            bytes: vec![2],
            local: None,
        },
        r#"{"-4":{"a":"02"}}"#,
    );
    assert_eq!(rewrite::<Made<u8>>(r#"{"-4":{}}"#), r#"{"-4":{"a":"01"}}"#);
}

#[test]
fn a_public_type_may_hold_private_ones() {
    mod inner {
        use json_core::{JsonMarshal, JsonUnmarshal};

        #[derive(Debug, JsonMarshal, JsonUnmarshal)]
        struct Private<T> {
            a: T,
        }

        #[derive(Debug, JsonMarshal, JsonUnmarshal)]
        pub struct Public<T> {
            #[json(embed)]
            lifted: Private<T>,
            wrapper: Wrapper,
        }

        #[derive(Debug, JsonMarshal, JsonUnmarshal)]
        pub struct Wrapper(Private<u8>);
    }
    let text = r#"{"a":1,"wrapper":{"a":2}}"#;
    assert_eq!(rewrite::<inner::Public<u8>>(text), text);
}

#[test]
fn layout_and_drop_do_not_matter() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[repr(C, align(256))]
    struct Aligned {
        small: u8,
        text: String,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[repr(u8)]
    enum Guard {
        Held(u8, Aligned) = 7,
    }
    impl Drop for Guard {
        fn drop(&mut self) {
            let Self::Held(_, aligned) = self;
            assert_eq!(std::ptr::from_mut(aligned).addr() % 256, 0);
        }
    }
    let guard = Guard::Held(
        1,
        Aligned {
            small: 2,
            text: "t".into(),
        },
    );
    both_ways(guard, r#"{"Held":[1,{"small":2,"text":"t"}]}"#);
}
