//! `unmarshal_all` in derived types, where mistakes depend on each other. Independent ones are planted
//! by the `safety` tests.

use json_core::ErrorKind::*;
use json_core::{JsonUnmarshal, Map, Options, RawValue};

use crate::errors::{assert_errors, assert_errors_with};

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(required, reject_unknown)]
struct Point {
    x: u8,
    #[json(alias = "why")]
    y: u8,
}

#[test]
fn a_failed_member_is_not_missing_and_may_not_come_again() {
    assert_errors::<Point>(r#"{"x":true}"#, &[(WrongKind, "/x"), (MissingMember, "")]);
    assert_errors::<Point>(
        r#"{"y":-1,"x":{}}"#,
        &[(OutOfRange, "/y"), (WrongKind, "/x")],
    );
    assert_errors::<Point>(
        r#"{"y":true,"why":1,"x":true}"#,
        &[(WrongKind, "/y"), (DuplicateName, "/why")],
    );
    assert_errors::<Point>(
        r#"{"z":1,"z":1}"#,
        &[(UnknownName, "/z"), (DuplicateName, "/z")],
    );
}

#[test]
fn each_of_two_members_with_one_name_may_fail() {
    let repeats = Options::new().allow_duplicate_names(true);
    let twice = [(WrongKind, "/x"), (WrongKind, "/x")];
    assert_errors_with::<Point>(&repeats, r#"{"x":true,"x":1,"y":1,"x":true}"#, &twice);
    assert_errors_with::<Point>(&repeats, r#"{"x":true,"x":true,"y":1}"#, &twice);
}

#[test]
fn v1s_switches_keep_the_first_error() {
    let input = r#"[{"X":true,"y":1},{"x":1,"y":true}]"#;
    let both = [(WrongKind, "/0/X"), (WrongKind, "/1/y")];
    assert_errors_with::<Vec<Point>>(&Options::v1(), input, &both);
    assert_errors_with::<Vec<Point>>(&Options::v1(), &input[..20], &[(UnexpectedEnd, "/1")]);
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(tag = "type", reject_unknown)]
enum Shape {
    Dot(Point),
    Circle {
        #[json(required)]
        radius: u8,
    },
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(reject_unknown)]
struct Drawing {
    #[json(required)]
    layer: u8,
    #[json(embed)]
    shape: Shape,
}

#[test]
fn the_members_of_a_bad_tag_are_neither_unknown_nor_caught() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "type")]
    enum Open {
        Circle { radius: u8 },
    }

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Labelled {
        #[json(embed)]
        shape: Open,
        #[json(embed)]
        labels: Map<String>,
    }
    assert_errors::<Labelled>(
        r#"{"radius":1,"type":"Disc"}"#,
        &[(UnknownVariant, "/type")],
    );

    assert_errors::<Shape>(
        r#"{"radius":true,"type":"Disc"}"#,
        &[(UnknownVariant, "/type")],
    );
    assert_errors::<Drawing>(
        r#"{"type":"Disc","radius":1,"layer":true}"#,
        &[(UnknownVariant, "/type"), (WrongKind, "/layer")],
    );
    assert_errors::<Drawing>(
        r#"{"layer":true}"#,
        &[(WrongKind, "/layer"), (MissingMember, "")],
    );
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
enum Command {
    Move(Point),
    Stop,
}

#[test]
fn an_external_enum_fails_as_one_value() {
    assert_errors::<Vec<Command>>(
        r#"[{"Mvoe":{"x":true}}, {"Move":{"x":true,"y":true}}, {}, 1, "Stop"]"#,
        &[
            (UnknownVariant, "/0/Mvoe"),
            (WrongKind, "/1/Move/x"),
            (WrongKind, "/1/Move/y"),
            (InvalidValue, "/2"),
            (WrongKind, "/3"),
        ],
    );
}

#[test]
fn a_catch_all_goes_on() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Counts {
        total: u8,
        #[json(embed)]
        rest: Map<u8>,
    }
    assert_errors::<Counts>(
        r#"{"a":true,"total":true,"b":true,"a":1}"#,
        &[
            (WrongKind, "/a"),
            (WrongKind, "/total"),
            (WrongKind, "/b"),
            (DuplicateName, "/a"),
        ],
    );

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Raw {
        total: u8,
        #[json(embed)]
        rest: RawValue,
    }
    assert_errors::<Raw>(r#"{"a":1,"total":true,"b":2}"#, &[(WrongKind, "/total")]);
}

#[test]
fn each_embed_that_is_whole_is_validated() {
    fn refuse<T>(_: &T) -> Result<(), &'static str> {
        Err("refused")
    }

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(validate = refuse)]
    struct Left {
        left: u8,
    }

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(validate = refuse)]
    struct Right {
        right: u8,
    }

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(validate = refuse)]
    struct Both {
        #[json(embed)]
        left: Left,
        #[json(embed)]
        right: Right,
    }
    assert_errors::<Both>("{}", &[(Custom, ""), (Custom, "")]);
    assert_errors::<Both>(r#"{"left":true}"#, &[(WrongKind, "/left"), (Custom, "")]);
    assert_errors::<Both>(
        r#"{"left":true,"right":true}"#,
        &[(WrongKind, "/left"), (WrongKind, "/right")],
    );
}

#[test]
fn an_untagged_enum_gives_one_error_and_hides_no_other() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Place {
        Name(String),
        Point(Point),
    }
    assert_errors::<Vec<Place>>(
        r#"[{"x":true,"y":true}, {"x":1,"y":1}, 1]"#,
        &[(WrongKind, "/0/x"), (WrongKind, "/2")],
    );
}

#[test]
fn members_that_are_read_last_keep_their_place_and_their_prefix() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Trip {
        id: u8,
        #[json(embed, prefix = "to_")]
        to: Point,
        #[json(embed, prefix = "tag_")]
        tags: Map<Vec<bool>>,
        size: u8,
    }
    let input = r#"{"tag_a":[1,2],"to_x":true,"id":true,"tag_b":1,"to_y":true,"size":true}"#;
    let pointers = [
        "/tag_a/0", "/tag_a/1", "/to_x", "/id", "/tag_b", "/to_y", "/size",
    ];
    let all = pointers.map(|pointer| (WrongKind, pointer));
    for most in 1..=all.len() {
        assert_errors_with::<Trip>(&Options::new().max_errors(most), input, &all[..most]);
    }
    assert_errors::<Trip>(
        r#"{"to_x":true,"id":true}"#,
        &[
            (WrongKind, "/to_x"),
            (WrongKind, "/id"),
            (MissingMember, ""),
        ],
    );
    assert_errors::<Trip>(
        r#"{"to_x":1,"id":true,"#,
        &[(WrongKind, "/id"), (UnexpectedEnd, "")],
    );
}
