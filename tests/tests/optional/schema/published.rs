//! The schemas that are published, for OpenAPI and MCP.

#![expect(dead_code, reason = "most types here are only described")]

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::time::{Duration, SystemTime};

use json_core::schema::{self, Generator};
use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal, Map, Value, json};
use schemars::generate::SchemaSettings;

use crate::schema::enums::Level;
use crate::schema::excuses::any_part;
use crate::schema::judge::{theirs, validator};

/// Checks what MCP clients and code generators need.
pub fn assert_is_portable(root: &serde_json::Value) {
    let is_unfit = |schema: &serde_json::Value| {
        let types = schema["type"].as_array();
        let is_object =
            schema["type"] == "object" || types.is_some_and(|all| all.contains(&"object".into()));
        let mut properties = schema["properties"].as_object().into_iter().flatten();
        is_object
            && (!schema["properties"].is_object() || properties.any(|(_, it)| !it.is_object()))
            || schema["enum"].is_array() && types.is_some()
            || schema.get("$comment").is_some()
    };
    assert!(!any_part(root, &is_unfit), "{root}");
}

/// The definition of what to send for a `T`.
fn sent<T: JsonSchema>() -> Value {
    let mut generator = Generator::default();
    let root = generator.add_unmarshal::<T>().unwrap();
    let name = root["$ref"].as_str().unwrap().rsplit('/').next().unwrap();
    generator.definitions()[name].clone()
}

fn both_ways<T: JsonSchema>() -> Map {
    let mut generator = Generator::default();
    generator.add_marshal::<T>().unwrap();
    generator.add_unmarshal::<T>().unwrap();
    generator.definitions()
}

#[test]
fn what_to_send_has_one_spelling() {
    #[derive(JsonSchema)]
    #[json(loose, case = "ignore")]
    struct Order {
        #[json(alias = "client")]
        customer: String,
        level: Level,
        note: Option<String>,
        #[json(default = true)]
        wrapped: bool,
        #[json(omitempty, format = "emitnull")]
        tags: Vec<bool>,
        #[json(omitzero)]
        rush: bool,
        /// It has no zero, so the reader needs it.
        #[json(omitzero)]
        initial: char,
        any: Value,
        labels: BTreeMap<String, Value>,
    }

    let expected = json!({
        "type": "object",
        "properties": {
            "customer": {"type": "string"},
            "level": {"$ref": "#/$defs/Level"},
            "note": {"type": ["string", "null"]},
            "wrapped": {"type": "boolean", "default": true},
            "tags": {"type": "array", "items": {"type": "boolean"}},
            "rush": {"type": "boolean"},
            "initial": {"description": "It has no zero, so the reader needs it.", "type": "string", "minLength": 1, "maxLength": 1},
            "any": {},
            "labels": {"type": "object", "properties": {}, "additionalProperties": {}},
        },
        "required": ["customer", "level", "initial", "any", "labels"],
        "additionalProperties": false,
    });
    assert_eq!(sent::<Order>(), expected);
    let names = json!({"description": "\"high\": As high as it goes.", "type": "string", "enum": ["low", "high"]});
    assert_eq!(Value::from(both_ways::<Level>()), json!({"Level": names}));
}

#[test]
fn a_catch_all_is_not_offered_an_alias() {
    described! {
        struct Open {
            #[json(alias = "n")]
            count: u8,
            #[json(embed)]
            rest: Map<bool>,
        }
    }

    let validator = validator(&theirs(&sent::<Open>()));
    assert!(validator.is_valid(&serde_json::json!({"count": 1, "m": true})));
    assert!(!validator.is_valid(&serde_json::json!({"count": 1, "n": true})));
}

#[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
struct Account {
    #[json(skip_unmarshal)]
    id: bool,
    name: String,
    #[json(skip_marshal, len = 8..)]
    password: String,
}

#[test]
fn a_member_of_one_direction_has_its_type() {
    let expected = |required: [&str; 2]| {
        json!({
            "type": "object",
            "properties": {
                "id": {"type": "boolean", "readOnly": true},
                "name": {"type": "string"},
                "password": {"type": "string", "minLength": 8, "writeOnly": true},
            },
            "required": required,
            "additionalProperties": false,
        })
    };
    assert_eq!(sent::<Account>(), expected(["name", "password"]));
    let mut generator = Generator::default();
    generator.add_marshal::<Account>().unwrap();
    assert_eq!(generator.definitions()["Account"], expected(["id", "name"]));

    generator.add_unmarshal::<Account>().unwrap();
    let definitions = generator.definitions();
    assert_eq!(Vec::from_iter(definitions.keys()), ["Account"]);
    assert_eq!(
        definitions["Account"]["required"],
        json!(["id", "name", "password"])
    );
}

#[test]
fn serdes_skips_are_one_way_too() {
    #[derive(JsonSchema)]
    #[json(like_serde)]
    struct Ported {
        #[serde(skip_deserializing)]
        id: u8,
        #[serde(skip_serializing)]
        token: String,
        #[serde(skip)]
        cache: u8,
    }

    let definitions = both_ways::<Ported>();
    let properties = &definitions["Ported"]["properties"];
    assert_eq!(
        (definitions.len(), properties.as_object().unwrap().len()),
        (1, 2)
    );
    assert!(properties["id"]["readOnly"] == true && properties["token"]["writeOnly"] == true);
}

#[test]
fn a_member_that_is_not_read_needs_no_form() {
    #[derive(JsonUnmarshal, JsonSchema)]
    struct Job {
        #[json(skip_unmarshal)]
        elapsed: Duration,
    }

    assert_eq!(
        sent::<Job>()["properties"]["elapsed"],
        json!({"readOnly": true})
    );
}

#[test]
fn a_type_has_one_definition_unless_its_directions_differ() {
    #[derive(JsonSchema)]
    struct Alike {
        at: SystemTime,
        address: Ipv4Addr,
        blob: Vec<u8>,
        ratio: f32,
        #[json(string)]
        big: u64,
        set: std::collections::BTreeSet<u8>,
        #[json(omitzero)]
        note: Option<String>,
        #[json(omitzero, default = 7)]
        count: u8,
        account: Account,
        shape: crate::schema::enums::Closed,
    }

    #[derive(JsonSchema)]
    struct Unlike {
        #[json(rename(marshal = "out", unmarshal = "in"))]
        two_ways: Level,
    }

    let definitions = both_ways::<(Alike, Unlike)>();
    let split = definitions.keys().filter(|name| name.ends_with("Input"));
    assert_eq!(Vec::from_iter(split), ["UnlikeInput"]);
    assert_eq!(definitions["Alike"]["properties"]["count"]["default"], 7);
}

#[test]
fn integers_have_a_format_where_one_fits() {
    #[derive(JsonSchema)]
    struct Integers(
        u8,
        i32,
        u32,
        #[json(range = 1..=5)] i64,
        u64,
        i128,
        #[json(range = ..=u64::MAX / 2)] u64,
    );

    let integers = sent::<Integers>();
    let formats = integers["prefixItems"].as_array().unwrap().iter();
    assert_eq!(
        Value::from_iter(formats.map(|each| each["format"].clone())),
        json!(["int32", "int32", "int64", "int64", null, null, "int64"])
    );
}

#[test]
#[expect(deprecated, reason = "that is what is described")]
fn attributes_add_keywords() {
    const ORDER: u8 = 1;

    /// A person.
    #[derive(JsonSchema)]
    #[deprecated]
    #[json(schema(title = "Person", "x-tags" = {"kind": [null, -1]}))]
    struct User {
        #[json(schema(format = "email", examples = ["a@example.com"], "x-order" = ORDER + 1))]
        email: String,
        #[deprecated(note = "use `email`")]
        fax: bool,
    }

    let email =
        json!({"type": "string", "format": "email", "examples": ["a@example.com"], "x-order": 2});
    let mut written = Generator::default();
    written.add_marshal::<User>().unwrap();
    for schema in [
        sent::<User>(),
        written.definitions()["User"].clone(),
        schema::for_marshal::<User>().unwrap(),
        Generator::new(&json_core::Options::strict())
            .for_unmarshal::<User>()
            .unwrap(),
    ] {
        let own = ["description", "deprecated", "title", "x-tags"].map(|name| &schema[name]);
        assert_eq!(
            json!(own),
            json!(["A person.", true, "Person", {"kind": [null, -1]}])
        );
        assert_eq!(
            schema["properties"],
            json!({"email": email, "fax": {"type": "boolean", "deprecated": true}})
        );
    }
    let words = "It must be in the format `email`. Examples: [\"a@example.com\"].";
    assert_eq!(
        schema::for_llm::<User>().unwrap()["properties"]["email"],
        json!({"type": "string", "description": words})
    );
}

#[test]
fn what_is_never_written_has_no_default() {
    fn secret() -> String {
        "hunter2".into()
    }

    #[derive(Clone, JsonMarshal, JsonUnmarshal, JsonSchema)]
    struct Login {
        #[json(default = secret())]
        password: String,
    }

    #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
    #[json(impl_serde)]
    struct Settings {
        #[json(skip_marshal, default = secret())]
        key: String,
        #[json(skip_marshal)]
        logins: Vec<Login>,
        source: Source,
        masked: Masked,
        ported: Ported,
        whole: Whole,
    }

    #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
    enum Source {
        File,
        #[json(skip_marshal)]
        Inline(Login),
    }

    #[derive(Clone, JsonMarshal, JsonUnmarshal, JsonSchema)]
    #[json(into = "bool")]
    struct Masked {
        #[json(default = secret())]
        token: String,
        #[json(embed)]
        login: Login,
    }

    impl From<Masked> for bool {
        fn from(_: Masked) -> Self {
            true
        }
    }

    #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
    #[json(like_serde)]
    struct Ported {
        #[serde(skip_serializing, default = "secret")]
        token: String,
    }

    #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
    #[json(default = Whole { token: secret() })]
    struct Whole {
        #[json(skip_marshal)]
        token: String,
    }

    let mut document = openapi();
    document.subschema_for::<Settings>();
    for text in [
        schema::for_unmarshal::<Settings>().unwrap().to_string(),
        schema::for_llm::<Settings>().unwrap().to_string(),
        Value::from(both_ways::<Settings>()).to_string(),
        schemars::schema_for!(Settings).to_value().to_string(),
        serde_json::to_string(document.definitions()).unwrap(),
    ] {
        assert!(
            text.contains("password") && !text.contains("hunter2"),
            "{text}"
        );
    }
    assert_eq!(
        sent::<Login>()["properties"]["password"]["default"],
        "hunter2"
    );
}

/// A generator as aide has it.
fn openapi() -> schemars::SchemaGenerator {
    let settings =
        SchemaSettings::draft07().with(|it| it.definitions_path = "#/components/schemas/".into());
    settings.into_generator()
}

#[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
#[json(impl_serde)]
struct Team<T> {
    level: Level,
    lead: Option<T>,
    teams: Vec<Team<T>>,
}

#[test]
fn in_an_openapi_document_every_type_has_one_name() {
    #[derive(JsonMarshal, JsonSchema)]
    #[json(impl_serde)]
    struct Report {
        level: Level,
        note: Option<String>,
    }

    mod other {
        #[derive(schemars::JsonSchema)]
        pub struct Level(pub bool, pub bool);
    }

    let mut generator = openapi();
    let root = generator.subschema_for::<Team<Account>>().to_value();
    generator.subschema_for::<Report>();
    generator.subschema_for::<other::Level>();
    assert_eq!(root["$ref"], "#/components/schemas/Team_Account");
    let named = generator.take_definitions(false);
    let mut names = Vec::from_iter(named.keys());
    names.sort();
    assert_eq!(
        names,
        ["Account", "Level", "Level2", "Report", "Team_Account"]
    );
    assert_eq!(named["Team_Account"]["properties"]["teams"]["items"], root);
    assert_eq!(named["Level"]["enum"], serde_json::json!(["low", "high"]));
    // It is only a response, so it is described as it is written.
    assert_eq!(
        named["Report"]["required"],
        serde_json::json!(["level", "note"])
    );
    assert_is_portable(&named.into());
}

#[test]
fn each_contract_of_schemars_requires_only_its_own_members() {
    let team = serde_json::json!({"level": "low", "lead": {"name": "a", "password": "12345678"}, "teams": []});
    let written =
        serde_json::to_value(serde_json::from_value::<Team<Account>>(team.clone()).unwrap())
            .unwrap();
    let settings = SchemaSettings::draft2020_12;
    for (settings, own, other) in [
        (settings(), &team, &written),
        (settings().for_serialize(), &written, &team),
    ] {
        let schema = settings
            .into_generator()
            .into_root_schema_for::<Team<Account>>()
            .to_value();
        assert_is_portable(&schema);
        assert_eq!(schema["type"], "object");
        assert!(
            validator(&schema).is_valid(own) && !validator(&schema).is_valid(other),
            "{schema}"
        );
    }
}
