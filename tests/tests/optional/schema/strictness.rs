//! `strict`, and the defaults that reading checks or passes over.

use json_core::{Map, json, schema};

use crate::schema::enums::{Adjacent, External, Internal, InternalOther, Untagged};
use crate::schema::fields::Point;

described! {
    #[json(strict)]
    struct Strict<T> {
        id: u8,
        #[json(default = 2)]
        level: u8,
        note: Option<String>,
        inner: T,
    }

    #[json(strict)]
    struct Plain {
        id: u8,
        point: Point,
    }

    #[json(strict)]
    struct Optional {
        #[json(omitzero)]
        id: u8,
    }

    #[json(strict)]
    struct Wrapped(Vec<Point>);

    #[json(strict, tag = "t")]
    enum Command {
        #[json(default)]
        Stop,
        Go { to: Point },
    }

    /// The same type stands inside and outside of a strict one.
    struct Lax<T> {
        before: Point,
        strict: T,
        after: Point,
    }

    struct Around {
        plain: Plain,
        optional: Optional,
        wrapped: Wrapped,
        command: Command,
    }

    struct Embedding<T> {
        own: u8,
        #[json(embed)]
        inner: T,
    }

    #[json(strict)]
    struct StrictEmbedding<T> {
        own: u8,
        #[json(embed)]
        inner: T,
    }
}

#[test]
fn strict_holds_for_every_type_inside() {
    let schema = schema::for_unmarshal::<Strict<Point>>().unwrap();
    assert_eq!(schema["properties"]["inner"]["required"], json!(["x", "y"]));
    judge! {
        Plain; Optional; Wrapped; Command; Around; Vec<Plain>; Vec<Optional>;
        Strict<Point>; Strict<Vec<Point>>; Strict<Map<Option<Point>>>; Strict<(u8, Point)>;
        Strict<External>; Strict<Internal>; Strict<Adjacent>; Strict<Untagged>; Strict<InternalOther>;
        Lax<Plain>; Lax<Optional>; Lax<Wrapped>; Lax<Command>; Lax<Strict<Point>>;
    }
}

#[test]
fn strict_holds_through_embeds() {
    judge! {
        StrictEmbedding<Point>; StrictEmbedding<Option<Point>>; StrictEmbedding<Internal>; StrictEmbedding<Map<Point>>;
        Embedding<Plain>; Embedding<Option<Plain>>; Embedding<Command>;
    }
}

described! {
    #[derive(Default)]
    #[json(default)]
    struct Login {
        #[json(len = 2..)]
        password: String,
        #[json(len = ..3)]
        name: String,
        #[json(range = 1..)]
        tries: Option<u8>,
    }

    #[json(default = Roomy { size: 3 })]
    struct Roomy {
        #[json(range = 1..)]
        size: u8,
    }

    struct Bare<T> {
        #[json(default, len = 1..)]
        name: String,
        #[json(default, len = 1..)]
        items: Vec<T>,
        #[json(default = 0, range = 1..)]
        exempt: u8,
    }

    #[json(untagged)]
    enum Timeout {
        Never,
        Secs(u8),
    }

    struct Waiting {
        #[json(default = Timeout::Secs(30))]
        timeout: Timeout,
        #[json(default = vec![true], format = "emitnull")]
        flags: Vec<bool>,
        #[json(default = vec![true], format = "emitnull", len = 1..)]
        some: Vec<bool>,
    }
}

#[test]
fn a_default_that_breaks_a_constraint_fills_nothing() {
    let schema = schema::for_unmarshal::<Login>().unwrap();
    assert_eq!(schema["required"], json!(["password"]));
    assert_eq!(schema["properties"]["password"].get("default"), None);
    judge! { Login; Roomy; Vec<Login>; Lax<Login>; }
}

#[test]
fn null_may_be_a_value_beside_a_default() {
    judge! { Waiting; }
}

#[test]
fn only_an_expression_on_the_field_is_exempt() {
    let schema = schema::for_unmarshal::<Bare<bool>>().unwrap();
    assert_eq!(schema["required"], json!(["name", "items"]));
    assert!(json_core::unmarshal::<Bare<bool>>(r#"{"name": "a", "items": [true]}"#).is_ok());
    assert!(json_core::unmarshal::<Bare<bool>>(r#"{"name": "a"}"#).is_err());
}

#[test]
fn strict_gives_the_schema_of_the_strict_options() {
    type Inside = (
        Point,
        Map<Vec<Point>>,
        External,
        Internal,
        Adjacent,
        Embedding<Option<Point>>,
    );

    described! {
        #[json(strict)]
        struct Marked(Inside);

        struct Unmarked(Inside);
    }

    let options = json_core::Options::strict();
    let mut expected = schema::Generator::new(&options)
        .for_unmarshal::<Unmarked>()
        .unwrap();
    expected["title"] = "Marked".into();
    assert_eq!(schema::for_unmarshal::<Marked>().unwrap(), expected);
}
