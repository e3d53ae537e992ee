//! Untagged enums.

use json_core::ErrorKind::{DuplicateName, MissingMember, UnknownName, WrongKind};
use json_core::{Category, JsonMarshal, JsonUnmarshal};

use super::{both_ways, error, fails, fails_at, read};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Circle {
    radius: u8,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Shape {
    Nothing,
    Count(u128),
    Name(String),
    Pair(u8, u8),
    Round(Circle),
    Ring {
        #[json(embed)]
        outer: Band,
        hole: u8,
    },
    Box {
        width: u8,
        label: Option<String>,
        #[json(default = 1, omitzero)]
        depth: u8,
    },
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Band {
    band: u8,
}

#[test]
fn each_variant_is_its_payload() {
    both_ways(Shape::Nothing, "null");
    both_ways(Shape::Count(u128::MAX), &u128::MAX.to_string());
    both_ways(Shape::Name("n".into()), r#""n""#);
    both_ways(Shape::Pair(1, 2), "[1,2]");
    both_ways(Shape::Round(Circle { radius: 1 }), r#"{"radius":1}"#);
    both_ways(
        Shape::Ring {
            outer: Band { band: 2 },
            hole: 1,
        },
        r#"{"band":2,"hole":1}"#,
    );
}

#[test]
fn fields_count_as_required_unless_optional_or_defaulted() {
    let expected = Shape::Box {
        width: 4,
        label: None,
        depth: 1,
    };
    assert_eq!(read::<Shape>(r#"{"width":4}"#), expected);
    assert_eq!(read::<Shape>(r#"{"hole":1,"width":4}"#), expected);
    assert_eq!(error::<Shape>("{}").kind(), MissingMember);
}

#[test]
fn a_struct_in_a_field_keeps_its_own_rules() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Holder {
        Holds { circle: Circle },
    }
    assert_eq!(
        read::<Holder>(r#"{"circle":{}}"#),
        Holder::Holds {
            circle: Circle { radius: 0 }
        }
    );
}

#[test]
fn the_first_variant_that_fits_wins() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Number {
        Small(u8),
        Large(u64),
        Real(f64),
    }
    let expected = [Number::Small(1), Number::Large(300), Number::Real(0.5)];
    assert_eq!(read::<[Number; 3]>("[1,300,0.5]"), expected);
}

#[test]
fn the_error_is_from_the_variant_that_got_furthest() {
    fails_at::<Shape>(r#"[1,"two"]"#, "/1", r#""two""#);
    fails_at::<Vec<Shape>>("[null,[1,true]]", "/1/1", "true");
}

#[test]
fn a_syntax_error_is_not_retried() {
    fails::<Shape>(r#"{"width":1,"width":2}"#, DuplicateName, "/width");
    assert_eq!(
        error::<Shape>(r#"{"width":1,}"#).category(),
        Category::Syntax
    );
}

#[test]
fn reject_unknown_tells_variants_apart() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged, reject_unknown)]
    enum Query {
        Short { a: u8 },
        Long { a: u8, b: u8 },
    }
    assert_eq!(
        read::<Query>(r#"{"a":1,"b":2}"#),
        Query::Long { a: 1, b: 2 }
    );
    fails::<Query>(r#"{"a":1,"b":2,"c":3}"#, UnknownName, "/c");
}

#[test]
fn the_default_variant_is_the_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(untagged)]
    enum Limit {
        Named(String),
        #[json(default)]
        Count(u8),
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Plan {
        #[json(omitzero)]
        limit: Limit,
    }
    both_ways(
        Plan {
            limit: Limit::Count(0),
        },
        "{}",
    );
    both_ways(
        Plan {
            limit: Limit::Named(String::new()),
        },
        r#"{"limit":""}"#,
    );
}

#[test]
fn strings_are_borrowed() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Id<'a> {
        Number(u8),
        Text(&'a str),
    }
    assert_eq!(
        json_core::unmarshal::<Id<'_>>(r#""n""#).unwrap(),
        Id::Text("n")
    );
}

#[test]
fn nested_retries_end() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Nest {
        Left { inner: Box<Nest>, left: u8 },
        Right { inner: Box<Nest>, right: u8 },
        Leaf(u8),
    }
    let nest = |leaf: &str| {
        (0..60).fold(leaf.to_owned(), |inner, _| {
            format!(r#"{{"inner":{inner},"right":1}}"#)
        })
    };
    assert!(matches!(read(&nest("1")), Nest::Right { right: 1, .. }));
    assert!(json_core::unmarshal::<Nest>(&nest("true")).is_err());
}

#[test]
fn the_furthest_fault_is_found_at_any_depth() {
    #[derive(Debug, JsonUnmarshal)]
    #[json(untagged)]
    #[allow(dead_code)]
    enum Nest {
        Left { i: Box<Nest>, l: u8 },
        Right { i: Box<Nest>, r: u8 },
        Leaf(u8),
    }
    let nest = |depth: usize, core: &str| {
        format!(
            r#"{}{core}{}"#,
            r#"{"i":"#.repeat(depth),
            r#","r":1}"#.repeat(depth)
        )
    };
    for depth in [0, 1, 2, 3, 20] {
        let at = |rest: &str| "/i".repeat(depth) + rest;
        fails::<Nest>(&nest(depth, r#"{"i":true}"#), WrongKind, &at("/i"));
        fails::<Nest>(
            &nest(depth, r#"{"i":true,"l":"","r":""}"#),
            WrongKind,
            &at("/i"),
        );
        fails::<Nest>(&nest(depth, r#"{"i":1,"r":""}"#), WrongKind, &at("/r"));
    }
    // Past the budget for that, the fault is still one of the input and not of the search.
    let padded = format!(r#"{{"pad":"{}","i":true}}"#, "x".repeat(20_000));
    assert_eq!(
        error::<Nest>(&nest(100, &padded)).category(),
        Category::Semantic
    );
}

#[test]
fn the_fields_of_a_tuple_variant_are_required() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Span {
        Closed(u8, u8),
        Open(u8, Option<u8>),
    }
    assert_eq!(read::<Span>("[1,2]"), Span::Closed(1, 2));
    assert_eq!(read::<Span>("[1,null]"), Span::Open(1, None));
    fails::<Span>("[null,1]", WrongKind, "/0");
    let padded = super::outcome::<Span>(&json_core::Options::v1(), "[1]");
    assert_eq!(padded.unwrap(), Span::Open(1, None));
}

#[test]
fn a_variant_that_fails_only_its_validation_got_furthest() {
    fn ordered(range: &Range) -> Result<(), &'static str> {
        (range.low <= range.high).then_some(()).ok_or("unordered")
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(validate = ordered)]
    struct Range {
        low: u8,
        high: u8,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Extent {
        Circle(Circle),
        Range(Range),
    }
    let refused = error::<Extent>(r#"{"low":2,"high":1}"#);
    assert_eq!(refused.message(), "unordered");
}

#[test]
fn a_tag_is_heeded_inside_a_variant_that_was_taken_by_default() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    enum Colour {
        Red,
        #[json(untagged)]
        Named(String),
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "kind")]
    enum Fill {
        #[json(default)]
        Solid { colour: Colour },
        #[json(untagged)]
        Gray(u8),
    }
    let colour = Colour::Red;
    assert_eq!(read::<Fill>(r#"{"colour":"Red"}"#), Fill::Solid { colour });
}
