//! Type parameters, bounds and lifetimes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Range;

use json_core::{JsonMarshal, JsonUnmarshal, marshal, unmarshal, unmarshal_read};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::like_serde::{Unported, agree, ported};

ported! {
    struct Wrapper<T> { value: T }
}

#[test]
fn a_generic_type_with_no_impl_uses_serdes() {
    ported! {
        struct Span<T: Ord> { range: Range<T>, by_key: BTreeMap<Unported, T>, wrapped: Vec<Wrapper<T>> }
        struct Outer { wrapped: Wrapper<Unported> }
    }
    agree::<Span<u8>>(&[
        r#"{"range":{"start":1,"end":2},"by_key":{"k":3},"wrapped":[{"value":4}]}"#,
    ]);
    agree::<Outer>(&[r#"{"wrapped":{"value":"u"}}"#]);
}

#[test]
fn a_parameter_needs_no_serde_impl() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Native(u8);
    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(like_serde)]
    #[serde(bound = "T: Serialize + DeserializeOwned")]
    struct Outer<T> {
        wrapped: Option<Box<Wrapper<T>>>,
    }
    let text = r#"{"wrapped":{"value":1}}"#;
    assert_eq!(
        marshal(&unmarshal::<Outer<Native>>(text).unwrap()).unwrap(),
        text
    );
}

#[test]
fn generic_types_may_hold_each_other() {
    ported! {
        struct Tree<T> { value: T, forest: Option<Forest<T>> }
        struct Forest<T> { trees: Vec<Tree<T>>, more: Vec<Forest<T>> }
    }
    agree::<Tree<u8>>(&[r#"{"value":1,"forest":{"trees":[{"value":2}],"more":[]}}"#]);
}

#[test]
fn serdes_bounds_are_honoured() {
    trait Api: std::fmt::Debug {
        type Item: std::fmt::Debug;
    }
    #[derive(Debug)]
    struct Users;
    impl Api for Users {
        type Item = u8;
    }
    ported! {
        #[serde(bound = "")]
        struct Id<T> { id: u8, #[serde(skip)] _of: PhantomData<T> }
        #[serde(bound = "A::Item: Serialize + DeserializeOwned")]
        struct Reply<A: Api> { id: Id<A>, items: Vec<A::Item> }
    }
    agree::<Reply<Users>>(&[r#"{"id":{"id":1},"items":[2]}"#]);
}

#[test]
fn parameters_in_unusual_places() {
    macro_rules! T {
        () => {
            u8
        };
    }
    #[derive(Debug)]
    struct NoImpls;
    ported! {
        #[serde(bound(deserialize = "T::Owned: DeserializeOwned"))]
        struct Shared<'a, T: ?Sized + ToOwned<Owned: std::fmt::Debug>>(Cow<'a, T>);
    }
    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(like_serde)]
    struct Odd<T>(T!(), PhantomData<T>, [NoImpls; 0]);
    agree::<Shared<'static, [u16]>>(&["[1]"]);
    let text = "[1,null,[]]";
    assert_eq!(
        marshal(&unmarshal::<Odd<NoImpls>>(text).unwrap()).unwrap(),
        text
    );
}

#[test]
fn only_what_serde_borrows_is_borrowed() {
    type Text = Cow<'static, str>;
    ported! {
        struct Owned<'a> { text: Cow<'a, str>, more: Vec<Option<Cow<'a, str>>>, aliased: Option<Text>, wrapped: Wrapper<Cow<'a, str>> }
        struct Borrowed<'a, 'b> { #[serde(borrow)] text: Cow<'a, str>, name: Option<&'b str>, bytes: &'b [u8] }
    }
    let input = r#"{"text":"a","more":["b"],"aliased":"c","wrapped":{"value":"d"}}"#;
    let owned: Owned<'static> = unmarshal_read(input.as_bytes()).unwrap();
    assert_eq!(marshal(&owned).unwrap(), input);
    agree::<Owned<'static>>(&[input]);
    let borrowed: Borrowed<'_, '_> = unmarshal(r#"{"text":"a","name":"b","bytes":"c"}"#).unwrap();
    assert!(matches!(borrowed.text, Cow::Borrowed("a")));
    assert_eq!(
        marshal(&borrowed).unwrap(),
        serde_json::to_string(&borrowed).unwrap()
    );
}

#[test]
fn an_empty_bound_relies_on_the_declared_traits() {
    ported! {
        struct Inner<T: DeserializeOwned> {
            #[serde(bound(deserialize = ""))]
            claims: BTreeMap<String, T>,
        }
        struct Outer<T: DeserializeOwned + Serialize> {
            #[serde(bound = "")]
            inner: Inner<T>,
        }
        #[serde(bound = "")]
        struct Batch<T: DeserializeOwned + Serialize> { all: Option<Vec<Outer<T>>> }
        struct Span<T: DeserializeOwned + Serialize> {
            #[serde(bound = "")]
            range: Range<T>,
        }
    }
    agree::<Batch<u8>>(&[r#"{"all":[{"inner":{"claims":{"a":1}}}]}"#]);
    agree::<Span<Unported>>(&[r#"{"range":{"start":"a","end":"b"}}"#]);
}
