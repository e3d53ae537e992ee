//! Turns descriptions into the JSON of schemas, under some options.
//!
//! Whether `null` stands for a zero depends on the place as much as on the type. So
//! [`Renderer::render`] never includes that `null`, and each place adds it if it may.

mod absence;
mod bodies;
mod cases;
mod collections;
mod embeds;
mod enums;
mod imports;
pub(super) mod llm;
mod objects;
mod omission;
mod scalars;
mod variants;

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;
use core::cell::RefCell;

use super::definitions::{Definition, reference};
use super::description::Schema;
use super::form::{Author, Form, Setting, Wrapper};
use super::keywords::{ANYTHING, any_of, noted, null, overlaid};
use super::limits::Limits;
use super::traits::Direction;
use crate::context::mode;
use crate::error::{Error, ErrorKind, Result};
use crate::json;
use crate::options::Options;
use crate::pointer::Pointer;
use crate::value::Value;

/// How deep descriptions may nest without a named type between them.
const MOST_NESTED: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Marshal,
    Unmarshal,
    Llm,
}

/// What surrounds a value.
#[derive(Clone, Copy)]
struct Place<'l> {
    modes: u8,
    /// Its numbers are in quotes.
    is_quoted: bool,
    /// It is a member's name.
    is_key: bool,
    /// It is being tried as an untagged variant, and so counts as under `required`.
    is_attempt: bool,
    /// Whether an empty collection is written as `null`, if an attribute or a `Some` decides.
    empty_is_null: Option<bool>,
    /// Its member is left out if it is `None`.
    omits_none: bool,
    limits: &'l Limits,
}

static NO_LIMITS: Limits = Limits::NONE;

impl Place<'_> {
    /// The place of an element or a member of the value.
    fn inner(self) -> Place<'static> {
        Place {
            is_key: false,
            is_attempt: false,
            ..self.converted()
        }
    }

    /// The place of what stands for the whole value.
    fn converted(self) -> Place<'static> {
        Place {
            modes: self.modes,
            is_quoted: self.is_quoted,
            is_key: self.is_key,
            is_attempt: self.is_attempt,
            empty_is_null: None,
            omits_none: false,
            limits: &NO_LIMITS,
        }
    }

    fn with_modes(self, modes: u8) -> Self {
        Self { modes, ..self }
    }
}

/// A definition that is referred to, and has yet to be rendered.
struct Pending {
    number: usize,
    schema: Schema,
    place: Place<'static>,
    path: Pointer,
}

pub(super) struct Renderer<'o> {
    options: &'o Options,
    purpose: Purpose,
    pub(super) is_for_schemars: bool,
    descriptions: RefCell<BTreeMap<TypeId, Schema>>,
    serde_types: RefCell<BTreeMap<TypeId, Schema>>,
    /// The types that a question is being answered for, further up the stack.
    asked: RefCell<Vec<TypeId>>,
    definitions: Vec<Definition>,
    /// The definition of a type under some modes, in quotes or not, and in an attempt or not.
    numbers: BTreeMap<(TypeId, u8, bool, bool), usize>,
    pending: VecDeque<Pending>,
    path: Pointer,
    depth: usize,
    /// How many embedded `Option`s have been numbered.
    optional_embeds: usize,
}

impl<'o> Renderer<'o> {
    /// Its definitions will follow the `earlier` ones.
    pub(super) fn new(options: &'o Options, purpose: Purpose, earlier: Vec<Definition>) -> Self {
        Self {
            options,
            purpose,
            is_for_schemars: false,
            descriptions: RefCell::default(),
            serde_types: RefCell::default(),
            asked: RefCell::default(),
            definitions: earlier,
            numbers: BTreeMap::new(),
            pending: VecDeque::new(),
            path: Pointer::new(),
            depth: 0,
            optional_embeds: 0,
        }
    }

    pub(super) fn name_of(&self, schema: &Schema) -> Option<String> {
        self.resolve(schema, 0)?.name
    }

    /// Returns the root and all definitions. The root has a zero's `null` only if it `may_be_zero`.
    pub(super) fn run(
        mut self,
        schema: &Schema,
        may_be_zero: bool,
    ) -> Result<(Value, Vec<Definition>)> {
        let place = Place {
            modes: 0,
            is_quoted: self.options.get_stringify_numbers(),
            is_key: false,
            is_attempt: false,
            empty_is_null: None,
            omits_none: false,
            limits: &NO_LIMITS,
        };
        let root = match may_be_zero {
            true => self.value(schema, place)?,
            false => self.render(schema, place)?,
        };
        while let Some(next) = self.pending.pop_front() {
            self.path = next.path;
            self.definitions[next.number].schema = self.render(&next.schema, next.place)?;
        }
        Ok((root, self.definitions))
    }

    fn reads(&self) -> bool {
        self.purpose != Purpose::Marshal
    }

    /// Whether every spelling that is read must be described.
    fn is_complete(&self) -> bool {
        self.purpose == Purpose::Unmarshal
    }

    fn direction(&self) -> Direction {
        match self.reads() {
            true => Direction::Unmarshal,
            false => Direction::Marshal,
        }
    }

    fn setting(&self, modes: u8) -> Setting<'o> {
        Setting {
            options: self.options,
            modes,
            reads: self.reads(),
            is_complete: self.is_complete(),
            is_for_schemars: self.is_for_schemars,
        }
    }

    /// What a description that only leads to another stands for.
    fn resolve(&self, schema: &Schema, modes: u8) -> Option<Schema> {
        Some(match &*schema.form {
            Form::Type(id, describe) => {
                let mut descriptions = self.descriptions.borrow_mut();
                let own = descriptions
                    .entry(*id)
                    .or_insert_with(|| describe(self.direction()));
                if let Form::Derived(derived) = &*own.form {
                    self.serde_types
                        .borrow_mut()
                        .extend(derived.serde_types.iter().cloned());
                }
                own.clone()
            }
            Form::Serde(id) => {
                (self.serde_types.borrow().get(id).cloned()).unwrap_or_else(Schema::unknown)
            }
            Form::Chosen { choose, .. } => choose(self.setting(modes)),
            _ => return None,
        })
    }

    fn is_registered(&self, id: TypeId) -> bool {
        match self.reads() {
            true => self
                .options
                .get_unmarshalers()
                .and_then(|all| all.has(id))
                .is_some(),
            false => self
                .options
                .get_marshalers()
                .and_then(|all| all.has(id))
                .is_some(),
        }
    }

    fn unsupported(&self, reason: impl Into<String>, hint: &'static str) -> Error {
        let error = Error::new(ErrorKind::Unsupported, reason.into()).with_hint(hint);
        error.at(self.path.clone(), 0)
    }

    /// Runs `step` for the member or element `token`.
    fn at<T>(&mut self, token: &str, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.path.clone();
        self.path.push(token);
        let outcome = step(self);
        self.path = outer;
        outcome
    }

    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MOST_NESTED {
            let hint = "a hand-written schema that refers to itself needs `Schema::named`";
            return Err(self.unsupported("the schema has no end", hint));
        }
        self.depth += 1;
        let outcome = step(self);
        self.depth -= 1;
        outcome
    }

    /// The schema of an element, an entry's value or the whole input.
    fn value(&mut self, schema: &Schema, place: Place<'_>) -> Result<Value> {
        let rendered = self.render(schema, place)?;
        Ok(self.or_null(rendered, |this| {
            this.null_is_zero(schema, place.modes, false)
        }))
    }

    /// Adds the `null` that stands for a zero or a default, if `is_taken`.
    fn or_null(&self, rendered: Value, is_taken: impl FnOnce(&Self) -> bool) -> Value {
        match self.is_complete() && is_taken(self) {
            true => any_of([rendered, null()]),
            false => rendered,
        }
    }

    fn render(&mut self, schema: &Schema, place: Place<'_>) -> Result<Value> {
        let rendered = self.nested(|this| this.render_form(schema, place))?;
        match schema.keywords.is_empty() {
            true => Ok(rendered),
            false => self.admitted(overlaid(rendered, schema.keywords.clone())),
        }
    }

    fn render_form(&mut self, schema: &Schema, place: Place<'_>) -> Result<Value> {
        match &*schema.form {
            Form::Type(id, _) | Form::Wrapper(_, Wrapper::Registered(id))
                if self.is_registered(*id) =>
            {
                self.anything()
            }
            Form::Type(..) | Form::Serde(_) | Form::Chosen { .. } => {
                let inner = self
                    .resolve(schema, place.modes)
                    .unwrap_or_else(Schema::unknown);
                match (&*schema.form, &inner.name) {
                    (Form::Type(id, _), Some(_)) if !place.is_key => {
                        Ok(self.define(*id, inner, place))
                    }
                    _ => self.render(&inner, place),
                }
            }
            Form::Any => self.anything(),
            Form::Null => Ok(null()),
            Form::Bool if place.is_key => Ok(json!({"enum": ["true", "false"]})),
            Form::Bool => Ok(json!({"type": "boolean"})),
            Form::Integer(integer) => Ok(self.integer(integer, place)),
            Form::Number(number) => Ok(self.number(number, place)),
            Form::String(most) => Ok(self.string(*most, place)),
            Form::Text(keywords) => Ok(noted(keywords.clone(), &place.limits.in_words())),
            Form::Sequence(sequence) => self.sequence(sequence, place),
            Form::Tuple(parts) => self.tuple(parts, place),
            Form::Map(key, value) => self.map(key, value, place),
            Form::AnyOf(alternatives) => {
                let rendered = alternatives.iter().map(|each| self.render(each, place));
                rendered.collect::<Result<Vec<_>>>().map(any_of)
            }
            // A number or a boolean would be in quotes here, which its keywords cannot know.
            Form::Keywords(keywords) if place.is_key && keywords["type"] != "string" => {
                Ok(ANYTHING)
            }
            Form::Keywords(keywords) => self.import(keywords),
            Form::Wrapper(inner, wrapper) => self.wrapped(inner, *wrapper, place),
            Form::Custom(inner, author) => {
                let modes = match author {
                    Author::Impl | Author::Adapter => place.modes & !mode::SERDE_FORMS,
                    Author::Format(_) => place.modes,
                };
                // The constraints are on the Rust value, which may be written in any way.
                let rendered = self.render(inner, place.converted().with_modes(modes))?;
                Ok(noted(rendered, &place.limits.in_words()))
            }
            Form::Derived(derived) => {
                self.derived(derived, place.converted().with_modes(derived.modes))
            }
            Form::Unsupported(reason, hint) => Err(self.unsupported(reason, hint)),
        }
    }

    fn anything(&self) -> Result<Value> {
        match self.purpose {
            Purpose::Llm => Err(self.unsupported(llm::NO_SHAPE, llm::GIVE_SHAPE)),
            _ => Ok(ANYTHING),
        }
    }

    fn wrapped(&mut self, inner: &Schema, wrapper: Wrapper, mut place: Place<'_>) -> Result<Value> {
        match wrapper {
            Wrapper::Option => {
                let has_null = !core::mem::take(&mut place.omits_none) && !place.is_key;
                place.empty_is_null = place.empty_is_null.or(Some(false));
                let some = self.render(inner, place)?;
                return Ok(any_of([some].into_iter().chain(has_null.then(null))));
            }
            Wrapper::Quoted => place.is_quoted = true,
            Wrapper::Modes(modes) => place.modes |= modes,
            Wrapper::EmitNull => place.empty_is_null = Some(true),
            Wrapper::EmitEmpty => place.empty_is_null = Some(false),
            _ => {}
        }
        self.render(inner, place)
    }

    /// Refers to the definition of a named type.
    fn define(&mut self, id: TypeId, schema: Schema, place: Place<'_>) -> Value {
        let modes = match &*schema.form {
            Form::Derived(derived) => derived.modes,
            _ => place.modes,
        };
        let next = self.definitions.len();
        let number = *(self
            .numbers
            .entry((id, modes, place.is_quoted, place.is_attempt)))
        .or_insert(next);
        if number == next {
            self.definitions.push(Definition {
                type_id: Some(id),
                name: schema.name.clone().unwrap_or_default(),
                direction: self.direction(),
                schema: ANYTHING,
            });
            self.pending.push_back(Pending {
                number,
                schema,
                place: place.converted(),
                path: self.path.clone(),
            });
        }
        noted(reference(number), &place.limits.in_words())
    }
}
