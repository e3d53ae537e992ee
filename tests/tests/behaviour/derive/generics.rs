//! Type, lifetime and const parameters, and the bounds inferred for them.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::marker::PhantomData;

use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned};

use super::{both_ways, read, rewrite, write};

#[derive(Debug, PartialEq)]
struct NoImpl;

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Page<T = u8, const N: usize = 2> {
    items: Vec<T>,
    window: [i16; N],
}

#[test]
fn type_and_const_parameters() {
    both_ways(
        Page {
            items: vec![true],
            window: [1, 2, 3],
        },
        r#"{"items":[true],"window":[1,2,3]}"#,
    );
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t", content = "c")]
    enum Either<L, R, const N: usize>
    where
        L: Debug,
    {
        Left(L),
        Right { page: Page<R, N> },
    }
    both_ways(Either::<_, bool, 0>::Left(1), r#"{"t":"Left","c":1}"#);
    let right = Either::<u8, _, 0>::Right {
        page: Page {
            items: vec![true],
            window: [],
        },
    };
    both_ways(
        right,
        r#"{"t":"Right","c":{"page":{"items":[true],"window":[]}}}"#,
    );
}

#[test]
fn lifetimes_borrow_at_any_depth() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Inner<'de>(Cow<'de, str>);
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Outer<'a, 'b: 'a, T> {
        name: &'a str,
        inner: Vec<Inner<'b>>,
        any: T,
    }
    let input = String::from(r#"{"name":"n","inner":["a","\n"],"any":"t"}"#);
    let outer: Outer<'_, '_, &str> = json_core::unmarshal(&input).unwrap();
    assert!(matches!(
        outer.inner[..],
        [Inner(Cow::Borrowed("a")), Inner(Cow::Owned(_))]
    ));
    assert_eq!(write(&outer), input);
}

#[test]
fn a_static_cow_owns_its_text() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Label {
        text: Cow<'static, str>,
        more: Vec<Option<Cow<'static, str>>>,
    }
    let label = Label {
        text: "t".into(),
        more: vec![Some("m".into())],
    };
    both_ways(label, r#"{"text":"t","more":["m"]}"#);
    assert_eq!(
        read::<Label>("{}"),
        Label {
            text: "".into(),
            more: vec![]
        }
    );
}

#[test]
fn a_static_str_borrows_from_static_input() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Label(&'static str);
    assert_eq!(json_core::unmarshal::<Label>(r#""t""#).unwrap(), Label("t"));
}

#[test]
fn parameters_that_are_never_read_or_written_are_not_bounded() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Handle<'a, Kind, State> {
        id: u8,
        #[json(skip)]
        kind: PhantomData<&'a Kind>,
        #[json(skip)]
        state: Option<State>,
    }
    both_ways(
        Handle::<NoImpl, NoImpl> {
            id: 1,
            kind: PhantomData,
            state: None,
        },
        r#"{"id":1}"#,
    );
}

#[test]
fn associated_types_are_bounded_in_place_of_their_owner() {
    trait Protocol {
        type Request;
        type Reply;
    }
    impl Protocol for NoImpl {
        type Request = u8;
        type Reply = bool;
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Exchange<P: Protocol<Reply = bool>> {
        request: Option<P::Request>,
        reply: <P as Protocol>::Reply,
    }
    let text = r#"{"request":1,"reply":true}"#;
    assert_eq!(
        write(&json_core::unmarshal::<Exchange<NoImpl>>(text).unwrap()),
        text
    );
}

#[test]
fn keys_and_hashers_get_the_bounds_their_collection_needs() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Index<K, V, S> {
        entries: HashMap<K, BTreeSet<V>, S>,
    }
    let text = r#"{"entries":{"1":["a"]}}"#;
    assert_eq!(
        rewrite::<Index<u8, String, std::hash::RandomState>>(text),
        text
    );
}

#[test]
fn recursive_and_mutually_recursive_types() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    #[json(omitempty)]
    struct Block<T> {
        statements: Vec<Statement<T>>,
        next: Option<Box<Self>>,
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    enum Statement<T> {
        Value(T),
        Nested(Block<T>),
        Not(Box<Self>),
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Peano(Option<Box<[Peano; 1]>>);
    let text = r#"{"next":{"statements":[{"Nested":{"statements":[{"Not":{"Value":1}}]}}]}}"#;
    assert_eq!(rewrite::<Block<u8>>(text), text);
    assert_eq!(rewrite::<Peano>("[[null]]"), "[[null]]");
}

#[test]
fn generic_embeds() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Envelope<Body, Extra> {
        id: u8,
        #[json(embed)]
        body: Body,
        #[json(embed)]
        rest: HashMap<String, Extra>,
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Tagged<T> {
        Body(T),
        Page {
            any: T,
            #[json(embed)]
            page: Page<bool, 0>,
        },
    }
    let text = r#"{"id":1,"t":"Body","items":[2],"window":[3,4],"z":true}"#;
    assert_eq!(rewrite::<Envelope<Tagged<Page<u16>>, bool>>(text), text);
}

#[test]
fn attributes_add_the_bounds_they_need() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Mixed<A, B, C, D> {
        #[json(string)]
        quoted: A,
        #[json(default, omitzero)]
        defaulted: B,
        #[json(skip)]
        skipped: C,
        #[json(format = "hex")]
        bytes: D,
    }
    let value = Mixed {
        quoted: 1,
        defaulted: false,
        skipped: (),
        bytes: vec![1_u8],
    };
    both_ways(value, r#"{"quoted":"1","bytes":"01"}"#);
}

#[test]
fn declared_bounds_are_not_repeated() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Stored<T: JsonMarshal + JsonUnmarshalOwned>(T);
    both_ways(Stored(1), "1");
}

#[test]
fn unsized_parameters_behind_pointers() {
    #[derive(JsonMarshal)]
    struct View<'a, T: ?Sized> {
        value: &'a T,
        boxed: Box<dyn JsonMarshal + 'a>,
    }
    assert_eq!(
        write(&View {
            value: "v",
            boxed: Box::new(1)
        }),
        r#"{"value":"v","boxed":1}"#
    );
}

#[test]
fn bound_replaces_what_is_inferred() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(transparent)]
    struct Id<Kind>(u8, PhantomData<Kind>);
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(bound = "")]
    struct Unbounded<Kind>(Id<Kind>);
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(bound(marshal = "T: JsonMarshal", unmarshal = "T: JsonUnmarshal<'de>"))]
    struct Split<Kind, T>(Id<Kind>, T);
    both_ways(Unbounded::<NoImpl>(Id(1, PhantomData)), "1");
    both_ways(Split::<NoImpl, _>(Id(1, PhantomData), true), "[1,true]");
}
