//! Odd declarations that serde's derives take.

#![allow(dead_code)]

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Bound, Range};

use json_core::{JsonMarshal, marshal, unmarshal};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::like_serde::compare::compare_written;
use crate::like_serde::{Unported, agree, both_refuse, ported};

/// A type with no impls at all, and functions that write it as an empty object.
#[derive(Clone, Copy, Debug, Default)]
struct Bare;

mod bare {
    use super::*;

    pub fn serialize<S: Serializer>(_: &Bare, output: S) -> Result<S::Ok, S::Error> {
        BTreeMap::<u8, u8>::new().serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Bare, D::Error> {
        BTreeMap::<String, u8>::deserialize(input).map(|_| Bare)
    }
}

macro_rules! written {
    ($($item:item)*) => {$(
        #[derive(Serialize, JsonMarshal)]
        #[json(like_serde)]
        $item
    )*};
}

/// For a type that borrows from `$input`.
macro_rules! read_alike {
    ($type:ty, $input:literal) => {{
        let ours: $type = unmarshal($input).unwrap();
        let theirs: $type = serde_json::from_str($input).unwrap();
        assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
        assert_eq!(compare_written(&ours), Ok(()));
    }};
}

#[test]
fn types_with_nothing_in_them() {
    ported! {
        #[serde(deny_unknown_fields)] struct Unit;
        #[serde(deny_unknown_fields)] struct Braces {}
        struct Parentheses();
        #[serde(deny_unknown_fields)] struct AllSkipped { #[serde(skip)] a: u8 }
        struct AllSkippedTuple(#[serde(skip)] u8, #[serde(skip)] u8);
        struct Unread(#[serde(skip_deserializing)] u8);
        enum Never {}
        #[serde(tag = "t")] enum NeverInternal {}
        #[serde(tag = "t", content = "c")] enum NeverAdjacent {}
        #[serde(untagged)] enum NeverUntagged {}
        enum NeverRead { #[serde(skip)] A }
        #[serde(tag = "t", content = "c")] enum Hollow { Braces {}, Parentheses(), Skipped(#[serde(skip)] u8, #[serde(skip)] u8) }
        #[serde(untagged)] enum HollowUntagged { Parentheses(), Braces {}, Skipped(#[serde(skip)] u8) }
        #[serde(tag = "t")] enum HollowInternal { Braces {}, Skipped(#[serde(skip)] u8) }
        struct Sized0<const N: usize>;
        struct Holds { never: Option<Never>, marker: PhantomData<Bare> }
    }
    agree::<Unit>(&["null"]);
    agree::<Braces>(&["{}"]);
    agree::<Parentheses>(&["[]"]);
    agree::<AllSkipped>(&["{}"]);
    agree::<AllSkippedTuple>(&["[]"]);
    agree::<Unread>(&["1"]);
    both_refuse::<Never>(&["null", r#""A""#]);
    both_refuse::<NeverInternal>(&[r#"{"t":"A"}"#]);
    both_refuse::<NeverAdjacent>(&[r#"{"t":"A"}"#]);
    both_refuse::<NeverUntagged>(&["null"]);
    both_refuse::<NeverRead>(&[r#""A""#]);
    agree::<Hollow>(&[
        r#"{"t":"Braces","c":{}}"#,
        r#"{"t":"Parentheses","c":[]}"#,
        r#"{"t":"Skipped","c":[]}"#,
    ]);
    agree::<HollowUntagged>(&["[]", "{}", "null"]);
    agree::<HollowInternal>(&[r#"{"t":"Braces"}"#, r#"{"t":"Skipped"}"#]);
    agree::<Sized0<1>>(&["null"]);
    agree::<Holds>(&[r#"{"never":null,"marker":null}"#]);
}

#[test]
fn functions_in_every_kind_of_variant() {
    fn pair<S: Serializer>(a: &u8, _: &Bare, output: S) -> Result<S::Ok, S::Error> {
        BTreeMap::from([("a", a)]).serialize(output)
    }
    fn unpair<'de, D: Deserializer<'de>>(input: D) -> Result<(u8, Bare), D::Error> {
        #[derive(Deserialize)]
        struct Pair {
            a: u8,
        }
        Pair::deserialize(input).map(|pair| (pair.a, Bare))
    }
    macro_rules! each {
        ($($name:ident $form:tt)*) => {ported! {$(
            #[serde $form]
            enum $name<T> {
                #[serde(serialize_with = "pair", deserialize_with = "unpair")] Named { a: u8, b: Bare },
                Fields { t: T, #[serde(with = "bare")] b: Bare },
                #[serde(with = "bare")] Whole(Bare),
            }
        )*}};
    }
    each!(External() Internal(tag = "k") Adjacent(tag = "k", content = "c") Untagged(untagged));
    agree::<External<u8>>(&[
        r#"{"Named":{"a":1}}"#,
        r#"{"Fields":{"t":1,"b":{}}}"#,
        r#"{"Whole":{}}"#,
    ]);
    agree::<Internal<u8>>(&[
        r#"{"k":"Named","a":1}"#,
        r#"{"k":"Fields","t":1,"b":{}}"#,
        r#"{"k":"Whole"}"#,
    ]);
    agree::<Adjacent<u8>>(&[r#"{"k":"Named","c":{"a":1}}"#, r#"{"k":"Whole","c":{}}"#]);
    agree::<Untagged<u8>>(&[r#"{"a":1}"#, r#"{"t":1,"b":{}}"#, "{}"]);
}

#[test]
fn functions_named_in_odd_ways() {
    fn first<T: Serialize, S: Serializer>(items: &[T], output: S) -> Result<S::Ok, S::Error> {
        items.first().serialize(output)
    }
    written! {
        struct Paths {
            #[serde(serialize_with = "<[_]>::serialize")] long: [u8; 40],
            #[serde(serialize_with = "first::<Paths, _>", skip_serializing_if = "<[_]>::is_empty")] more: Vec<Self>,
            #[serde(skip_serializing_if = "Paths::is_small")] size: u8,
            #[serde(skip_serializing_if = "str::is_empty")] name: String,
        }
    }
    impl Paths {
        fn is_small(size: &u8) -> bool {
            *size < 2
        }
    }
    let paths = |size, more| Paths {
        long: [1; 40],
        more,
        size,
        name: String::new(),
    };
    assert_eq!(compare_written(&paths(2, vec![paths(1, vec![])])), Ok(()));

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Range<u8>")]
    struct RangeDef {
        #[serde(rename = "from")]
        start: u8,
        end: u8,
    }
    ported! {
        #[serde(transparent)] struct Through { #[serde(with = "bare")] only: Bare }
        struct Remote { #[serde(with = "RangeDef")] range: Range<u8>, #[serde(flatten, with = "RangeDef")] lifted: Range<u8> }
    }
    agree::<Through>(&["{}"]);
    agree::<Remote>(&[r#"{"range":{"from":1,"end":2},"from":3,"end":4}"#]);
}

#[test]
fn references_and_lifetimes() {
    macro_rules! same {
        ($type:ty) => {
            $type
        };
    }
    macro_rules! holding {
        ($lifetime:lifetime, $type:ty) => {
            ported! { struct FromMacro<$lifetime> { text: $type } }
        };
    }
    holding!('a, &'a str);
    ported! {
        struct Statics<'a> { a: Option<&'a str>, b: std::option::Option<&'static str> }
        struct Unread<'a, T: 'a> { #[serde(skip_deserializing)] t: Option<&'a T>, #[serde(skip_deserializing)] s: &'static str }
        struct InMacro<'a> { #[serde(borrow = "'a")] text: same!(Cow<'a, str>) }
        struct Part<'a> { name: &'a str }
        #[serde(untagged)]
        enum Parts<'a> { One(#[serde(borrow)] Part<'a>), #[serde(borrow)] Many(Vec<Part<'a>>) }
        #[serde(tag = "t")]
        enum Tagged<'a> { #[serde(borrow)] Part(Part<'a>), Named { name: &'a str } }
        struct Held<'a, 'b> {
            #[serde(borrow)] names: BTreeMap<&'a str, Vec<&'a str>>,
            #[serde(borrow)] bytes: Cow<'a, [u8]>,
            #[serde(borrow)] path: &'a std::path::Path,
            #[serde(borrow)] raw: &'a serde_json::value::RawValue,
            #[serde(borrow)] range: Range<&'a str>,
            #[serde(borrow, flatten)] part: Part<'a>,
            owned: Cow<'b, [Cow<'b, str>]>,
        }
        struct Owning<'a> { text: Cow<'a, str> }
        struct Owner<'a> { inner: Owning<'a>, #[serde(flatten)] lifted: Owning<'a>, marker: PhantomData<&'a ()> }
    }
    read_alike!(FromMacro<'_>, r#"{"text":"a"}"#);
    read_alike!(Statics<'_>, r#"{"a":"a","b":"b"}"#);
    read_alike!(Unread<'_, u8>, "{}");
    read_alike!(InMacro<'_>, r#"{"text":"a"}"#);
    read_alike!(Parts<'_>, r#"[{"name":"a"}]"#);
    read_alike!(Tagged<'_>, r#"{"name":"a","t":"Part"}"#);
    read_alike!(
        Held<'_, '_>,
        r#"{"names":{"a":["b"]},"bytes":"c","path":"d","raw":[1],"range":{"start":"e","end":"f"},"name":"g","owned":["h"]}"#
    );
    agree::<Owner<'static>>(&[r#"{"inner":{"text":"a"},"text":"b","marker":null}"#]);

    written! {
        struct Deep<'a, 'b: 'a, T> where T: 'b + ?Sized {
            t: &'a &'b T, foreign: &'a [Unported], unique: &'a mut Vec<u8>, maybe: Option<&'a Unported>,
            #[serde(flatten)] lifted: &'a Part<'b>, arguments: std::fmt::Arguments<'a>,
        }
    }
    let deep = Deep {
        t: &"t",
        foreign: &[Unported::default()],
        unique: &mut vec![1],
        maybe: None,
        lifted: &Part { name: "n" },
        arguments: format_args!("a"),
    };
    assert_eq!(compare_written(&deep), Ok(()));
}

trait Family: Debug {
    type Member: Debug;
}

impl Family for u8 {
    type Member = Vec<u8>;
}

#[test]
fn parameters_with_bounds_of_their_own() {
    /// Has only serde's impls.
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(bound = "")]
    struct Id<F: Family>(u8, #[serde(skip)] PhantomData<F>);
    #[derive(Debug, Serialize, Deserialize)]
    struct Fixed<const N: usize>(u8);
    ported! {
        struct Projected<F: Family> { member: F::Member, more: Vec<F::Member> }
        #[serde(bound = "")]
        struct Linked<F: Family> { id: Id<F>, ids: Vec<Id<F>>, named: BTreeMap<String, Box<Id<F>>> }
        struct Nested<F> where F: Family {
            #[serde(bound(serialize = "Projected<F>: Serialize", deserialize = "Projected<F>: Deserialize<'de>"))]
            inner: Projected<F>,
        }
        #[serde(bound = "")]
        struct Spanning<F: Family + Serialize + serde::de::DeserializeOwned> { range: Range<F>, bound: Option<Bound<F>> }
        struct Counted<const N: usize> { fixed: Fixed<N> }
        struct Defaulted<T = u8, const N: usize = 1> { #[serde(default)] t: T, #[serde(skip)] unread: Vec<T> }
        enum Skipped<T> { #[serde(skip)] Held(T), Unit }
        struct Keyed<K: Ord, V, S: std::hash::BuildHasher + Default> {
            sorted: BTreeMap<K, V>, #[serde(bound(serialize = "V: Serialize", deserialize = "V: Deserialize<'de>"))] hashed: HashMap<u8, V, S>,
        }
    }
    agree::<Projected<u8>>(&[r#"{"member":[1],"more":[[2]]}"#]);
    agree::<Linked<u8>>(&[r#"{"id":[1],"ids":[[2]],"named":{"n":[3]}}"#]);
    agree::<Nested<u8>>(&[r#"{"inner":{"member":[1],"more":[]}}"#]);
    agree::<Spanning<u8>>(&[r#"{"range":{"start":1,"end":2},"bound":{"Included":3}}"#]);
    agree::<Counted<2>>(&[r#"{"fixed":1}"#]);
    agree::<Defaulted>(&[r#"{"t":1}"#]);
    agree::<Skipped<Bare>>(&[r#""Unit""#]);
    agree::<Keyed<u8, u8, std::hash::RandomState>>(&[r#"{"sorted":{"1":2},"hashed":{"3":4}}"#]);
}

#[test]
fn self_in_field_types() {
    ported! {
        struct Node { next: Option<Box<Self>>, member: <Self as Family>::Member, pair: [u8; Self::WIDTH], span: Option<Box<Range<Self>>> }
        enum Tree<T> where Self: Family { Leaf(T), Branch(Vec<Self>) }
    }
    impl Node {
        const WIDTH: usize = 2;
    }
    impl Family for Node {
        type Member = Unported;
    }
    impl<T: Debug> Family for Tree<T> {
        type Member = ();
    }
    agree::<Node>(&[r#"{"next":{"member":"a","pair":[1,2]},"member":"b","pair":[3,4]}"#]);
    agree::<Tree<u8>>(&[r#"{"Branch":[{"Leaf":1}]}"#]);
}

#[test]
fn flattening_beside_other_attributes() {
    ported! {
        #[derive(Default)] struct Point { x: u8 }
        struct Unwritten<T> { #[serde(flatten, skip_serializing)] t: T }
        struct Unread<T> { #[serde(flatten, skip_deserializing)] t: T }
        struct Tested<T> { #[serde(flatten, skip_serializing_if = "Option::is_none")] t: Option<T> }
        #[serde(deny_unknown_fields)] struct Closed<T> { #[serde(flatten)] t: T }
        #[derive(Default)] #[serde(default)] struct Defaulted { a: u8, #[serde(flatten, rename = "idle")] point: Point }
        enum External<T> { Named { a: T, #[serde(flatten)] point: Point } }
        #[serde(untagged)] enum Untagged { Named { a: u8, #[serde(flatten)] rest: BTreeMap<String, u8> }, Other(Point) }
        #[serde(tag = "t")] enum Internal { Named { #[serde(flatten)] inner: Untagged } }
    }
    agree::<Unwritten<Point>>(&[r#"{"x":1}"#]);
    agree::<Unread<Point>>(&[r#"{"x":1}"#]);
    assert_eq!(
        compare_written(&Tested {
            t: Some(Point { x: 1 })
        }),
        Ok(())
    );
    assert!(unmarshal::<Tested<Point>>("{}").unwrap().t.is_none());
    agree::<Closed<Point>>(&[r#"{"x":1}"#]);
    agree::<Defaulted>(&[r#"{"a":1,"x":2}"#]);
    agree::<External<u8>>(&[r#"{"Named":{"a":1,"x":2}}"#]);
    agree::<Untagged>(&[r#"{"a":1,"x":2}"#]);
    agree::<Internal>(&[r#"{"t":"Named","a":1,"x":2}"#]);
}

#[test]
fn keys_of_every_kind() {
    ported! {
        #[derive(PartialEq, Eq, PartialOrd, Ord)] struct Number(i64);
        #[derive(PartialEq, Eq, PartialOrd, Ord)] #[serde(transparent)] struct Name { text: Unported }
        #[derive(PartialEq, Eq, PartialOrd, Ord)] #[serde(untagged)] enum Either { Number(u8), Text(String) }
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)] #[serde(from = "u8", into = "u8")] struct Converted(u8);
        struct Maps {
            number: BTreeMap<Number, u8>, name: BTreeMap<Name, u8>, either: BTreeMap<Either, u8>,
            converted: BTreeMap<Converted, u8>, flag: BTreeMap<bool, u8>, letter: BTreeMap<char, u8>,
            address: BTreeMap<std::net::IpAddr, u8>, set: BTreeSet<Name>, pairs: BTreeMap<(u8, u8), u8>,
        }
    }
    impl From<u8> for Converted {
        fn from(number: u8) -> Self {
            Self(number)
        }
    }
    impl From<Converted> for u8 {
        fn from(converted: Converted) -> Self {
            converted.0
        }
    }
    agree::<Maps>(&[
        r#"{"number":{"-1":1},"name":{"n":1},"either":{"1":1,"e":2},"converted":{"2":1},"flag":{"true":1},
        "letter":{"l":1},"address":{"::1":1},"set":["s"],"pairs":{}}"#,
    ]);
    assert_eq!(
        compare_written(&BTreeMap::from([(Either::Number(1), 1)])),
        Ok(())
    );
}

#[test]
fn standard_types() {
    use std::{cell, cmp, ffi, num, sync};
    ported! {
        struct Standard {
            a: num::NonZeroU8, b: num::Wrapping<u8>, c: cmp::Reverse<f64>, d: cell::RefCell<Vec<u8>>, e: cell::Cell<u8>,
            f: ffi::CString, g: ffi::OsString, h: std::path::PathBuf, i: sync::atomic::AtomicU8, j: Box<str>, k: char,
            l: i128, m: (u8,), n: std::net::SocketAddr, o: std::collections::VecDeque<u8>, p: std::ops::RangeInclusive<f32>,
        }
    }
    agree::<Standard>(&[
        r#"{"a":1,"b":2,"c":3,"d":[4],"e":5,"f":[65],"g":{"Unix":[66]},"h":"h","i":6,"j":"j","k":"k",
        "l":-7,"m":[8],"n":"[::1]:9","o":[10],"p":{"start":1,"end":2}}"#,
    ]);
}

#[test]
fn defaults_in_tuples() {
    fn nine() -> u8 {
        9
    }
    ported! {
        struct Trailing(u8, #[serde(default)] u8, #[serde(default = "nine")] u8);
        #[derive(Default)] #[serde(default)] struct Whole(u8, String);
        struct Newtype(#[serde(default)] u8);
        struct Holder { newtype: Newtype }
    }
    agree::<Trailing>(&["[1]", "[1,2]", "[1,2,3]"]);
    agree::<Whole>(&["[]", r#"[1,"a"]"#]);
    agree::<Holder>(&[r#"{"newtype":1}"#]);
}

#[test]
fn names_that_hide_the_preludes() {
    #[derive(Debug, Serialize, Deserialize)]
    struct String(u8);
    #[derive(Debug, Serialize, Deserialize)]
    struct Vec<T, const N: usize>(T);
    #[derive(Debug, Serialize, Deserialize)]
    struct Box<T>(T);
    type Result<T> = std::result::Result<T, u8>;
    struct Some;
    struct Ok;
    ported! {
        #[allow(non_snake_case)]
        struct Hidden {
            string: String, vec: Vec<Unported, 1>, boxed: Box<u8>, option: Option<Unported>, result: Result<u8>,
            #[cfg(any())] gone: Bare,
            #[cfg_attr(all(), serde(rename = "\"é\n"))] größe: u8,
        }
    }
    agree::<Hidden>(&[
        r#"{"string":1,"vec":"v","boxed":2,"option":"o","result":{"Err":3},"\"é\n":4}"#,
    ]);
}

#[test]
#[allow(unreachable_patterns)]
fn what_no_table_can_describe_is_left_to_serde() {
    ported! {
        #[repr(C, packed)] struct Packed { a: u8, b: u32 }
        struct Twice {
            #[serde(rename = "v", skip_serializing_if = "Option::is_none")] number: Option<u8>,
            #[serde(rename = "v", skip_serializing_if = "Option::is_none")] text: Option<String>,
        }
        struct Holder { #[serde(flatten)] packed: Packed, twice: Twice }
    }
    written! {
        #[serde(transparent)] struct Word(str);
        struct Tail<T: ?Sized> { head: u8, tail: T }
    }
    agree::<Holder>(&[r#"{"a":1,"b":2,"twice":{"v":3}}"#]);
    let twice = Twice {
        number: None,
        text: Some("t".into()),
    };
    assert_eq!(marshal(&twice).unwrap(), r#"{"v":"t"}"#);
    let tail: &Tail<[u8]> = &Tail { head: 1, tail: [2] };
    assert_eq!(marshal(&tail).unwrap(), r#"{"head":1,"tail":[2]}"#);
    let _: fn(&Word) -> json_core::Result<String> = |word| marshal(&word);
}
