//! Makes whole schemas, alone or with shared definitions.

use alloc::string::String;
use alloc::vec::Vec;

use super::definitions::{Definition, Definitions, referent};
use super::description::Schema;
use super::keywords::{keywords_of, say};
use super::llm;
use super::portable::make_portable;
use super::render::{Purpose, Renderer};
use super::traits::{Direction, JsonSchema};
use crate::error::Result;
use crate::options::Options;
use crate::pointer::Pointer;
use crate::value::{Map, Value};

const DRAFT: &str = "https://json-schema.org/draft/2020-12/schema";
const OWN_DEFINITIONS: &str = "#/$defs/";

/// Makes schemas that are true under some [`Options`].
///
/// The `for_` methods each give a schema that stands alone. The `add_` methods give a part of a
/// larger document, such as OpenAPI's, in which every derived type is a reference to one of the
/// shared [`definitions`](Self::definitions).
///
/// ```
/// use json_core::schema::Generator;
/// use json_core::{JsonSchema, JsonUnmarshal, Options, json};
///
/// #[derive(JsonUnmarshal, JsonSchema)]
/// struct User {
///     name: String,
/// }
///
/// let mut generator = Generator::new(&Options::strict()).definitions_at("#/components/schemas/");
/// let body = generator.add_unmarshal::<Vec<User>>()?;
/// assert_eq!(body, json!({"type": "array", "items": {"$ref": "#/components/schemas/User"}}));
/// assert_eq!(generator.definitions()["User"]["required"], json!(["name"]));
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    options: Options,
    path: String,
    shared: Vec<Definition>,
}

impl Generator {
    /// A generator for JSON that is written and read with `options`.
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            path: OWN_DEFINITIONS.into(),
            shared: Vec::new(),
        }
    }

    /// Says where the document will hold the shared definitions: `#/$defs/` by default. Call it
    /// before anything is added.
    #[must_use]
    pub fn definitions_at(mut self, path: &str) -> Self {
        self.path = alloc::format!("{}/", path.trim_end_matches('/'));
        self
    }

    /// As [`for_marshal`](super::for_marshal), under these options.
    pub fn for_marshal<T: JsonSchema + ?Sized>(&self) -> Result<Value> {
        self.exact(&Schema::of::<T>(), Direction::Marshal)
    }

    /// As [`for_unmarshal`](super::for_unmarshal), under these options.
    pub fn for_unmarshal<T: JsonSchema + ?Sized>(&self) -> Result<Value> {
        self.exact(&Schema::of::<T>(), Direction::Unmarshal)
    }

    /// As [`for_llm`](super::for_llm), under these options.
    pub fn for_llm<T: JsonSchema + ?Sized>(&self) -> Result<Value> {
        let renderer = Renderer::new(&self.options, Purpose::Llm, Direction::Unmarshal);
        let (root, all) = renderer.run(&Schema::of::<T>())?;
        llm::finish(standing_alone(llm::unrolled(root, &all)))
            .map_err(|error| error.at(Pointer::new(), 0))
    }

    /// The schema of what is written for a `T`, in terms of the shared definitions.
    ///
    /// A type has one definition if its directions differ only in `readOnly` and `writeOnly`
    /// members. Otherwise the one that is added second ends in `Output` or `Input`.
    ///
    /// # Errors
    /// As for [`for_marshal`](super::for_marshal). The definitions are then as they were.
    pub fn add_marshal<T: JsonSchema + ?Sized>(&mut self) -> Result<Value> {
        self.add(&Schema::of::<T>(), Direction::Marshal)
    }

    /// The schema of what to send for a `T`, in terms of the shared definitions. It has one
    /// spelling of each value: no aliases, no unknown members, and `null` only for an `Option`.
    ///
    /// # Errors
    /// As for [`add_marshal`](Self::add_marshal).
    pub fn add_unmarshal<T: JsonSchema + ?Sized>(&mut self) -> Result<Value> {
        self.add(&Schema::of::<T>(), Direction::Unmarshal)
    }

    /// The definitions that the added schemas refer to, by name.
    pub fn definitions(&self) -> Map {
        let (root, definitions) = Definitions::new((Value::Null, self.shared.clone()));
        let mut named = definitions.publish(root, &self.path, "", None).1;
        named.values_mut().for_each(make_portable);
        named
    }

    fn add(&mut self, schema: &Schema, direction: Direction) -> Result<Value> {
        let mut renderer = Renderer::new(&self.options, Purpose::Published, direction);
        renderer.definitions.clone_from(&self.shared);
        let (root, definitions) = Definitions::new(renderer.run(schema)?);
        let mut root = definitions.publish(root, &self.path, "", None).0;
        self.shared = definitions.into_vec();
        make_portable(&mut root);
        Ok(root)
    }

    fn exact(&self, schema: &Schema, direction: Direction) -> Result<Value> {
        let renderer = Renderer::new(&self.options, Purpose::Exact, direction);
        let title = renderer.resolve(schema, 0).and_then(|own| own.name);
        let mut root = standing_alone(renderer.run(schema)?);
        let keywords = keywords_of(&mut root);
        if let Some(title) = title.filter(|_| !keywords.contains_key("title")) {
            keywords.shift_insert(0, "title".into(), title.into());
        }
        keywords.shift_insert(0, "$schema".into(), DRAFT.into());
        Ok(root)
    }
}

/// The root, with the definitions that it needs.
fn standing_alone(rendered: (Value, Vec<Definition>)) -> Value {
    let (root, mut definitions) = Definitions::new(rendered);
    let root = definitions.inline(root);
    let (root, at_root) = match definitions.behind(&root) {
        Some(own) => (own.clone(), referent(&root)),
        None => (root, None),
    };
    let (mut root, named) = definitions.publish(root, OWN_DEFINITIONS, "", at_root);
    say(&mut root, "$defs", named);
    root
}

/// A schema for another library's document, which keeps its definitions at `path`. The root is never
/// a reference. The definitions' names are lengthened until each `is_free`.
#[cfg(feature = "schemars")]
pub(crate) fn for_guest(
    rendered: (Value, Vec<Definition>),
    path: &str,
    is_free: &dyn Fn(&str, &Value) -> bool,
) -> (Value, Map) {
    let (root, mut definitions) = Definitions::new(rendered);
    let root = definitions.inline(root);
    let mut root = definitions.behind(&root).cloned().unwrap_or(root);
    let branches = root["anyOf"].as_array();
    if branches.is_some_and(|branches| branches.iter().all(|branch| branch["type"] == "object")) {
        say(&mut root, "type", "object");
    }
    // The host knows nothing of these names, and must not come to use one itself.
    let mut suffix = String::from(".json");
    loop {
        let (mut root, mut named) = definitions.publish(root.clone(), path, &suffix, None);
        make_portable(&mut root);
        named.values_mut().for_each(make_portable);
        if named.iter().all(|(name, schema)| is_free(name, schema)) {
            return (root, named);
        }
        suffix.push('_');
    }
}

/// A generator for the default options.
impl Default for Generator {
    fn default() -> Self {
        Self::new(&Options::new())
    }
}
