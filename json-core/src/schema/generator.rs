//! Makes whole schemas, alone or with shared definitions.

use alloc::string::String;

use super::definitions::{Document, OWN_DEFINITIONS};
use super::description::Schema;
use super::keywords::keywords_of;
use super::llm;
use super::render::{Purpose, Renderer};
use super::traits::{Direction, JsonSchema};
use crate::error::Result;
use crate::options::Options;
use crate::pointer::Pointer;
use crate::value::{Map, Value};

const DRAFT: &str = "https://json-schema.org/draft/2020-12/schema";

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
    shared: Document,
}

impl Generator {
    /// A generator for JSON that is written and read with `options`.
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            path: OWN_DEFINITIONS.into(),
            shared: Document::default(),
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
        llm::finish(renderer.run(&Schema::of::<T>())?).map_err(|error| error.at(Pointer::new(), 0))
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
        self.shared.published(&self.path, "").1
    }

    fn add(&mut self, schema: &Schema, direction: Direction) -> Result<Value> {
        let mut renderer = Renderer::new(&self.options, Purpose::Published, direction);
        renderer.definitions = self.shared.kept.values().cloned().collect();
        self.shared = Document::new(renderer.run(schema)?);
        Ok(self.shared.published(&self.path, "").0)
    }

    fn exact(&self, schema: &Schema, direction: Direction) -> Result<Value> {
        let renderer = Renderer::new(&self.options, Purpose::Exact, direction);
        let title = renderer.resolve(schema, 0).and_then(|own| own.name);
        let mut root = Document::new(renderer.run(schema)?).standing_alone();
        let keywords = keywords_of(&mut root);
        if let Some(title) = title.filter(|_| !keywords.contains_key("title")) {
            keywords.shift_insert(0, "title".into(), title.into());
        }
        keywords.shift_insert(0, "$schema".into(), DRAFT.into());
        Ok(root)
    }
}

/// A generator for the default options.
impl Default for Generator {
    fn default() -> Self {
        Self::new(&Options::new())
    }
}
