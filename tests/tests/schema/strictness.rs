//! `strict`, and the defaults that reading checks or passes over.

use json_core::{Map, json, schema};

use crate::enums::{Adjacent, External, Internal};
use crate::fields::Point;

described! {
    struct Embedding<T> {
        own: u8,
        #[json(embed)]
        inner: T,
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
}

#[test]
fn null_may_be_a_value_beside_a_default() {
    judge! { Waiting; }
}

#[test]
fn only_an_expression_on_the_field_is_exempt() {
    let schema = schema::for_unmarshal::<Bare<bool>>().unwrap();
    assert_eq!(schema["required"], json!(["name", "items"]));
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
