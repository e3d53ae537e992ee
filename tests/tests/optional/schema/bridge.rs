//! Schemas to and from schemars.

use json_core::{AsSerde, JsonMarshal, JsonSchema, JsonUnmarshal, Serde, json, schema};
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};

use crate::schema::judge::{theirs, validator};

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
struct Folder {
    name: String,
    kind: Kind,
    inside: Vec<Folder>,
}

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
enum Kind {
    Plain,
    Shared { with: String },
}

#[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
struct Drive {
    #[json(serde)]
    root: Folder,
    #[json(serde)]
    spare: Option<Vec<Folder>>,
    wrapped: Option<Serde<Kind>>,
}

#[test]
fn a_serde_field_has_its_own_schema() {
    let folder = serde_json::json!({"NAME": "a", "KIND": "Plain", "INSIDE": [{"NAME": "b", "KIND": {"Shared": {"with": "c"}}, "INSIDE": []}]});
    let read = validator(&theirs(&schema::for_unmarshal::<Drive>().unwrap()));
    assert!(
        read.is_valid(&serde_json::json!({"root": folder, "spare": [folder], "wrapped": "Plain"}))
    );
    for wrong in [
        r#"{}"#,
        r#"{"root":{"name":"a"}}"#,
        r#"{"root":{"NAME":"a","KIND":"Plain","INSIDE":[1]}}"#,
    ] {
        assert!(
            !read.is_valid(&serde_json::from_str(wrong).unwrap())
                && json_core::unmarshal::<Drive>(wrong).is_err()
        );
    }
    assert!(!read.is_valid(&serde_json::json!({"root": folder, "wrapped": "Other"})));

    let written = schema::for_marshal::<Drive>().unwrap();
    assert_eq!(
        Vec::from_iter(written["$defs"].as_object().unwrap().keys()),
        ["Kind", "Folder"]
    );
    let for_llm = theirs(&schema::for_llm::<Drive>().unwrap());
    crate::schema::llm::assert_is_for_llm(&for_llm);
    assert!(
        validator(&for_llm)
            .is_valid(&serde_json::json!({"root": folder, "spare": null, "wrapped": null}))
    );
}

#[test]
fn a_serde_type_with_no_schema_allows_anything() {
    #[derive(JsonMarshal, JsonSchema)]
    #[json(like_serde)]
    struct Ported {
        span: Vec<Opaque>,
        kind: Kind,
    }

    #[derive(Serialize)]
    struct Opaque;

    let properties = &schema::for_marshal::<Ported>().unwrap()["properties"];
    assert_eq!(properties["span"], json!({"type": "array"}));
    assert!(properties["kind"]["oneOf"].is_array());
}

described! {
    struct Node {
        #[json(format = "hex")]
        id: [u8; 2],
        #[json(omitempty)]
        next: Vec<Node>,
    }
}

#[test]
fn as_serde_has_a_schema_inside_a_serde_type() {
    #[derive(Serialize, schemars::JsonSchema)]
    struct Graph {
        first: AsSerde<Node>,
        last: AsSerde<Node>,
    }

    let leaf = Node {
        id: [0xca, 0xfe],
        next: Vec::new(),
    };
    let graph = Graph {
        first: AsSerde(Node {
            id: [0, 1],
            next: vec![leaf.clone()],
        }),
        last: AsSerde(leaf),
    };
    let schema = SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<Graph>()
        .to_value();
    assert_eq!(schema["$defs"].as_object().unwrap().len(), 1);
    let (validator, mut value) = (validator(&schema), serde_json::to_value(&graph).unwrap());
    assert!(validator.is_valid(&value));
    value["first"]["next"][0]["id"] = serde_json::json!([202, 254]);
    assert!(!validator.is_valid(&value));
}

#[test]
fn types_may_hold_each_other_across_the_bridge() {
    #[derive(JsonMarshal, JsonSchema)]
    struct Ours {
        #[json(serde)]
        theirs: Theirs,
    }

    #[derive(Serialize, schemars::JsonSchema)]
    struct Theirs {
        ours: Vec<AsSerde<Ours>>,
    }

    let ours = &schema::for_marshal::<Ours>().unwrap()["properties"]["theirs"]["properties"]["ours"]
        ["items"];
    assert_eq!(ours["properties"], json!({"theirs": {}}));
}
