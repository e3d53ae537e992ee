//! What schemas look like: their order, their definitions and their words.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime};

use json_core::schema::{self, Generator};
use json_core::{ErrorKind, JsonSchema, Options, Value, json};
use tests::Random;

use crate::schema::judge::{theirs, validator};

described! {
    /// A service.
    ///
    /// It has:
    ///   - an indented line
    #[json(rename_all = "camelCase")]
    struct Service {
        /// What it is called.
        #[json(len = 1..=64)]
        name: String,
        #[json(default = 443)]
        port: u16,
        level: Level,
        started_at: Option<SystemTime>,
        #[json(omitempty)]
        key: Vec<u8>,
        #[json(embed)]
        owner: Owner,
    }

    struct Owner {
        owner: String,
    }

    #[json(rename_all = "lowercase")]
    enum Level {
        Low,
        High,
    }

    struct Pair<T> {
        left: T,
        right: T,
    }

    struct Tree {
        children: Vec<Tree>,
    }
}

#[test]
fn what_is_written_reads_well() {
    let expected = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Service",
        "description": "A service.\n\nIt has:\n  - an indented line",
        "type": "object",
        "properties": {
            "name": {"description": "What it is called.", "type": "string", "minLength": 1, "maxLength": 64},
            "port": {"type": "integer", "minimum": 0, "maximum": 65535},
            "level": {"type": "string", "enum": ["low", "high"]},
            "startedAt": {"type": ["string", "null"], "format": "date-time"},
            "key": {"type": "string", "contentEncoding": "base64"},
            "owner": {"type": "string"},
        },
        "required": ["name", "port", "level", "startedAt", "owner"],
        "additionalProperties": false,
    });
    assert_eq!(
        schema::for_marshal::<Service>().unwrap().to_string(),
        expected.to_string()
    );
}

#[test]
fn strict_input_is_nullable_only_for_an_option() {
    let schema = Generator::new(&Options::strict())
        .for_unmarshal::<Service>()
        .unwrap();
    let properties = &schema["properties"];
    assert_eq!(
        properties["port"],
        json!({"type": "integer", "minimum": 0, "maximum": 65535, "default": 443})
    );
    assert_eq!(properties["startedAt"]["type"], json!(["string", "null"]));
    assert_eq!(
        (&schema["type"], &properties["name"]["type"]),
        (&json!("object"), &json!("string"))
    );
    assert_eq!(schema["required"], json!(["name", "level", "owner"]));
}

#[test]
fn a_member_is_required_if_no_value_is_left_out() {
    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "it is only described")]
    struct Omissions {
        #[json(omitzero)]
        no_zero: Ipv4Addr,
        #[json(omitempty)]
        never_empty: u8,
        #[json(omitempty)]
        always_has_members: Owner,
        #[json(omitzero)]
        maybe: Option<bool>,
        patch: Option<Option<bool>>,
    }

    let schema = schema::for_marshal::<Omissions>().unwrap();
    assert_eq!(
        schema["required"],
        json!(["no_zero", "never_empty", "always_has_members"])
    );
    assert_eq!(schema["properties"]["maybe"], json!({"type": "boolean"}));
    assert_eq!(
        schema["properties"]["patch"],
        json!({"type": ["boolean", "null"]})
    );
}

fn names(definitions: &Value) -> Vec<&str> {
    definitions
        .as_object()
        .into_iter()
        .flat_map(|all| all.keys())
        .collect()
}

#[test]
fn only_shared_and_recursive_types_are_definitions() {
    assert_eq!(
        names(&schema::for_marshal::<Pair<Pair<Level>>>().unwrap()["$defs"]),
        ["Pair_Level", "Level"]
    );
    assert_eq!(
        names(&schema::for_marshal::<Vec<Tree>>().unwrap()["$defs"]),
        ["Tree"]
    );
    let tree = schema::for_marshal::<Tree>().unwrap();
    assert_eq!(
        (&tree["properties"]["children"]["items"], tree.get("$defs")),
        (&json!({"$ref": "#"}), None)
    );
}

#[test]
fn two_types_of_one_name_get_two_definitions() {
    mod other {
        #[derive(json_core::JsonSchema)]
        #[expect(dead_code, reason = "it is only described")]
        pub struct Owner {
            id: u8,
        }
    }

    let schema = schema::for_marshal::<(Owner, other::Owner)>().unwrap();
    assert_eq!(
        schema["prefixItems"],
        json!([{"$ref": "#/$defs/Owner"}, {"$ref": "#/$defs/Owner2"}])
    );
    assert_eq!(schema["$defs"]["Owner2"]["required"], json!(["id"]));
}

#[test]
fn shared_definitions_are_split_only_where_the_directions_differ() {
    let mut generator = Generator::new(&Options::strict()).definitions_at("#/components/schemas");
    let target = |schema: json_core::Result<Value>| {
        schema.unwrap()["$ref"]
            .as_str()
            .unwrap()
            .replace("#/components/schemas/", "")
    };
    assert_eq!(target(generator.add_unmarshal::<Tree>()), "Tree");
    assert_eq!(target(generator.add_marshal::<Tree>()), "Tree");
    assert_eq!(target(generator.add_marshal::<Service>()), "Service");
    assert!(generator.add_marshal::<(Owner, Duration)>().is_err());
    assert_eq!(target(generator.add_unmarshal::<Service>()), "ServiceInput");
    assert_eq!(target(generator.add_marshal::<Service>()), "Service");

    let definitions = Value::from(generator.definitions());
    assert_eq!(
        names(&definitions),
        ["Tree", "Service", "Level", "ServiceInput"]
    );
    assert_eq!(
        definitions["ServiceInput"]["properties"]["level"]["$ref"],
        "#/components/schemas/Level"
    );
}

#[test]
fn a_default_that_changes_is_not_shown() {
    static NEXT: AtomicU32 = AtomicU32::new(0);

    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "it is only described")]
    struct Ticket {
        #[json(default = NEXT.fetch_add(1, Ordering::Relaxed))]
        id: u32,
    }

    assert_eq!(
        schema::for_unmarshal::<Ticket>().unwrap()["properties"]["id"].get("default"),
        None
    );
}

#[test]
fn a_type_with_no_form_is_an_error_that_says_where() {
    let error = schema::for_marshal::<Pair<BTreeMap<String, Duration>>>().unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::Unsupported, "/left/*")
    );
}

#[test]
fn the_pattern_of_a_quoted_integer_is_exact() {
    thread_local!(static RANGE: std::cell::Cell<(i16, i16)> = const { std::cell::Cell::new((0, 0)) });

    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "it is only described")]
    struct Quoted(#[json(string, range = RANGE.get().0..=RANGE.get().1)] i16);

    let mut random = Random(1);
    for _ in 0..60 {
        let ends = [(); 2]
            .map(|()| random.pick(&[1, -1]) * (random.below(1200) >> random.below(10)) as i16);
        let (least, most) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        RANGE.set((least, most));
        let validator = validator(&theirs(&schema::for_unmarshal::<Quoted>().unwrap()));
        for number in -1250..1250 {
            assert_eq!(
                validator.is_valid(&number.to_string().into()),
                (least..=most).contains(&number),
                "{number} in {least}..={most}"
            );
        }
    }
}
