//! Makes whole schemas, alone or with shared definitions.

use alloc::string::String;
use alloc::vec::Vec;

use super::definitions::{Definition, Definitions, referent};
use super::description::Schema;
use super::keywords::{keywords_of, set};
use super::render::{Purpose, Renderer, llm};
use super::traits::JsonSchema;
use crate::error::Result;
use crate::options::Options;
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
#[derive(Clone)]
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
        self.alone(&Schema::of::<T>(), Purpose::Marshal)
    }

    /// As [`for_unmarshal`](super::for_unmarshal), under these options.
    pub fn for_unmarshal<T: JsonSchema + ?Sized>(&self) -> Result<Value> {
        self.alone(&Schema::of::<T>(), Purpose::Unmarshal)
    }

    /// As [`for_llm`](super::for_llm), under these options.
    pub fn for_llm<T: JsonSchema + ?Sized>(&self) -> Result<Value> {
        self.alone(&Schema::of::<T>(), Purpose::Llm)
    }

    /// The schema of what is written for a `T`, in terms of the shared definitions.
    ///
    /// A type that was added for reading, and is written otherwise, gets a second definition whose
    /// name ends in `Output`.
    ///
    /// # Errors
    /// As for [`for_marshal`](super::for_marshal). The definitions are then as they were.
    pub fn add_marshal<T: JsonSchema + ?Sized>(&mut self) -> Result<Value> {
        self.add(&Schema::of::<T>(), Purpose::Marshal)
    }

    /// The schema of what is accepted for a `T`, in terms of the shared definitions.
    ///
    /// A type that was added for writing, and is read otherwise, gets a second definition whose
    /// name ends in `Input`.
    ///
    /// # Errors
    /// As for [`add_marshal`](Self::add_marshal).
    pub fn add_unmarshal<T: JsonSchema + ?Sized>(&mut self) -> Result<Value> {
        self.add(&Schema::of::<T>(), Purpose::Unmarshal)
    }

    /// The definitions that the added schemas refer to, by name.
    pub fn definitions(&self) -> Map {
        let definitions = Definitions::new(self.shared.clone());
        definitions.publish(Value::Null, &self.path, "", None).1
    }

    fn add(&mut self, schema: &Schema, purpose: Purpose) -> Result<Value> {
        let renderer = Renderer::new(&self.options, purpose, self.shared.clone());
        let (root, all) = renderer.run(schema, true)?;
        let definitions = Definitions::new(all);
        let mut root = definitions.publish(root, &self.path, "", None).0;
        self.shared = definitions.renumbered();
        keywords_of(&mut root);
        Ok(root)
    }

    fn alone(&self, schema: &Schema, purpose: Purpose) -> Result<Value> {
        let renderer = Renderer::new(&self.options, purpose, Vec::new());
        let title = renderer.name_of(schema);
        let (root, all) = renderer.run(schema, true)?;
        let mut definitions = Definitions::new(all);
        let root = definitions.inline(root);
        let (root, at_root) = match definitions.behind(&root) {
            Some(own) => (own.clone(), referent(&root)),
            None => (root, None),
        };
        let (mut root, named) = definitions.publish(root, OWN_DEFINITIONS, "", at_root);
        if !named.is_empty() {
            set(&mut root, "$defs", named);
        }
        if purpose == Purpose::Llm {
            return llm::finish(root);
        }
        let keywords = keywords_of(&mut root);
        if let Some(title) = title.filter(|_| !keywords.contains_key("title")) {
            keywords.shift_insert(0, "title".into(), title.into());
        }
        keywords.shift_insert(0, "$schema".into(), DRAFT.into());
        Ok(root)
    }
}

/// A schema for another library's document, which keeps its definitions at `path`. The root is never
/// a reference, nor the `null` that stands for a zero. The definitions' names are
/// lengthened until `are_free` agrees.
#[cfg(feature = "schemars")]
pub(crate) fn for_guest(
    schema: &Schema,
    direction: super::Direction,
    is_for_schemars: bool,
    path: &str,
    are_free: &dyn Fn(&Map) -> bool,
) -> Result<(Value, Map)> {
    let purpose = match direction {
        super::Direction::Marshal => Purpose::Marshal,
        super::Direction::Unmarshal => Purpose::Unmarshal,
    };
    let options = Options::new();
    let mut renderer = Renderer::new(&options, purpose, Vec::new());
    renderer.is_for_schemars = is_for_schemars;
    let (root, all) = renderer.run(schema, false)?;
    let mut definitions = Definitions::new(all);
    let root = definitions.inline(root);
    let mut root = definitions.behind(&root).cloned().unwrap_or(root);
    let branches = root["anyOf"].as_array();
    if branches.is_some_and(|branches| branches.iter().all(|branch| branch["type"] == "object")) {
        set(&mut root, "type", "object");
    }
    // The host knows nothing of these names, and must not come to use one itself.
    let mut suffix = String::from(".json");
    loop {
        let (root, named) = definitions.publish(root.clone(), path, &suffix, None);
        if are_free(&named) {
            return Ok((root, named));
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

impl core::fmt::Debug for Generator {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Generator")
            .field("options", &self.options)
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}
