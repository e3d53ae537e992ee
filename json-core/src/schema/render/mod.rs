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
mod objects;
mod scalars;
mod variants;

use alloc::borrow::ToOwned;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::cell::RefCell;

use super::definitions::{Definition, reference};
use super::derived::{Derived, Field, Shape};
use super::description::Schema;
use super::form::{Author, Form, Wrapper};
use super::keywords::{ANYTHING, any_of, noted, null, or_null, overlaid};
use super::limits::Limits;
use super::llm;
use super::traits::Direction;
use crate::context::mode;
use crate::error::{Error, ErrorKind, Result};
use crate::json;
use crate::options::Options;
use crate::pointer::Pointer;
use crate::value::{Map, Value};

/// How deep descriptions may nest without a named type between them.
const MOST_NESTED: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Just what is written, or all that is read.
    Exact,
    /// What to send, in one spelling. What is written is said in the same way where it can be, so
    /// that a type needs only one definition.
    Published,
    Llm,
}

/// What holds for every type inside a value.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Scope {
    is_strict: bool,
    /// It is never written, so its defaults may be secrets.
    is_unwritten: bool,
    /// It is a member of the other direction alone, which need not have a form.
    is_aside: bool,
    /// Its numbers are in quotes.
    is_quoted: bool,
}

/// What surrounds a value.
#[derive(Clone, Copy, Default)]
struct Place<'l> {
    modes: u8,
    scope: Scope,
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

impl<'l> Place<'l> {
    /// The place of an element or a member of the value.
    fn inner(mut self) -> Place<'static> {
        (self.is_key, self.is_attempt) = (false, false);
        self.converted()
    }

    /// The place of what stands for the whole value.
    fn converted(self) -> Place<'static> {
        Place {
            modes: self.modes,
            scope: self.scope,
            is_key: self.is_key,
            is_attempt: self.is_attempt,
            ..Place::default()
        }
    }

    /// The place inside a derived type, where only its own modes hold.
    fn within(mut self, derived: &Derived) -> Place<'static> {
        self.scope.is_strict |= derived.is_strict;
        self.converted().with_modes(derived.modes)
    }

    fn has_serde_forms(self) -> bool {
        self.modes & mode::SERDE_FORMS != 0
    }

    fn with_modes(self, modes: u8) -> Self {
        Self { modes, ..self }
    }

    fn of_field(mut self, field: &'l Field) -> Self {
        self.scope.is_unwritten |= field.is_unwritten;
        self.limits = &field.limits;
        self
    }
}

pub(crate) struct Renderer<'o> {
    pub(super) options: &'o Options,
    purpose: Purpose,
    direction: Direction,
    /// The schema is a part of one that this crate has asked schemars for.
    #[cfg_attr(not(feature = "schemars"), expect(dead_code))]
    pub(crate) is_for_schemars: bool,
    /// Another library's generator, which is to define the derived types inside the root.
    pub(crate) host: Option<&'o mut dyn Any>,
    descriptions: RefCell<BTreeMap<(TypeId, Direction), Schema>>,
    serde_types: RefCell<BTreeMap<(TypeId, Direction), Schema>>,
    /// The types that a question is being answered for, further up the stack.
    asked: RefCell<Vec<Option<TypeId>>>,
    pub(super) definitions: Vec<Definition>,
    /// The definition of a type in one kind of place.
    numbers: BTreeMap<(TypeId, Direction, u8, Scope, bool), usize>,
    /// The definitions that are referred to, and have yet to be rendered.
    pending: VecDeque<(usize, Schema, Place<'static>, Pointer)>,
    path: Pointer,
    depth: usize,
    /// How many embedded `Option`s have been numbered.
    optional_embeds: usize,
}

impl<'o> Renderer<'o> {
    pub(crate) fn new(options: &'o Options, purpose: Purpose, direction: Direction) -> Self {
        Self {
            options,
            purpose,
            direction,
            is_for_schemars: false,
            host: None,
            descriptions: RefCell::default(),
            serde_types: RefCell::default(),
            asked: RefCell::default(),
            definitions: Vec::new(),
            numbers: BTreeMap::new(),
            pending: VecDeque::new(),
            path: Pointer::new(),
            depth: 0,
            optional_embeds: 0,
        }
    }

    /// Returns the root and all definitions.
    pub(crate) fn run(mut self, schema: &Schema) -> Result<(Value, Vec<Definition>)> {
        let mut place = Place::default();
        place.scope.is_quoted = self.options.get_stringify_numbers();
        let root = self.value(schema, place)?;
        while let Some((number, schema, place, path)) = self.pending.pop_front() {
            (self.path, self.direction) = (path, self.definitions[number].direction);
            self.definitions[number].schema = self.render(&schema, place)?;
        }
        Ok((root, self.definitions))
    }

    fn reads(&self) -> bool {
        self.direction == Direction::Unmarshal
    }

    /// Whether every spelling that is read must be described.
    pub(super) fn is_complete(&self) -> bool {
        self.purpose == Purpose::Exact && self.reads()
    }

    fn is_published(&self) -> bool {
        self.purpose == Purpose::Published
    }

    /// Whether there is to be one spelling of each value that is read.
    fn is_for_sending(&self) -> bool {
        self.purpose != Purpose::Exact && self.reads()
    }

    /// Whether patterns and bounds are to say just what fits, even where a `format` implies it.
    pub(super) fn is_detailed(&self) -> bool {
        self.is_complete() || self.is_published()
    }

    /// Whether the further spellings that this switch lets in must be described.
    pub(super) fn admits(&self, switch: u64) -> bool {
        self.is_complete() && self.options.has(switch)
    }

    pub(super) fn is_loose(&self, modes: u8) -> bool {
        self.is_complete() && (self.options.get_allow_loose_values() || modes & mode::LOOSE != 0)
    }

    /// What a description that only leads to another stands for.
    pub(super) fn resolve(&self, schema: &Schema, modes: u8) -> Option<Schema> {
        let direction = self.direction;
        Some(match &*schema.form {
            Form::Type(id, describe) => {
                let mut descriptions = self.descriptions.borrow_mut();
                let own = descriptions.entry((*id, direction));
                let own = own.or_insert_with(|| describe(direction));
                if let Form::Derived(derived) = &*own.form {
                    let known = derived.serde_types.iter().flatten().cloned();
                    let known = known.map(|(id, schema)| ((id, direction), schema));
                    self.serde_types.borrow_mut().extend(known);
                }
                own.clone()
            }
            Form::Serde(id) => {
                let known = self.serde_types.borrow().get(&(*id, direction)).cloned();
                known.unwrap_or_else(Schema::unknown)
            }
            Form::Chosen { choose, .. } => choose(self, modes),
            _ => return None,
        })
    }

    fn is_registered(&self, schema: &Schema) -> bool {
        let (Form::Type(id, _) | Form::Wrapper(_, Wrapper::Registered(id))) = *schema.form else {
            return false;
        };
        match self.reads() {
            true => (self.options.get_unmarshalers()).is_some_and(|all| all.has(id)),
            false => (self.options.get_marshalers()).is_some_and(|all| all.has(id)),
        }
    }

    fn located(&self, error: Error) -> Error {
        error.at(self.path.clone(), 0)
    }

    fn unsupported(&self, reason: &str, hint: &'static str) -> Error {
        self.located(Error::new(ErrorKind::Unsupported, reason.to_owned()).with_hint(hint))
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
        let takes_null = self.is_complete() && self.null_is_zero(schema, place, false);
        Ok(or_null(rendered, takes_null))
    }

    fn render(&mut self, schema: &Schema, place: Place<'_>) -> Result<Value> {
        let rendered = self.nested(|this| this.render_form(schema, place))?;
        self.annotated(rendered, &schema.keywords)
    }

    /// Adds keywords that a doc comment, an attribute or a hand-written impl gives.
    fn annotated(&self, schema: Value, keywords: &Map) -> Result<Value> {
        match keywords.is_empty() {
            true => Ok(schema),
            false => self.admitted(overlaid(schema, keywords.clone())),
        }
    }

    /// Holds a schema to the rules of the purpose, while an error can still say where it stands.
    fn admitted(&self, mut schema: Value) -> Result<Value> {
        if self.purpose == Purpose::Llm {
            llm::tighten(&mut schema).map_err(|error| self.located(error))?;
        }
        Ok(schema)
    }

    fn render_form(&mut self, schema: &Schema, place: Place<'_>) -> Result<Value> {
        match &*schema.form {
            _ if self.is_registered(schema) => self.admitted(ANYTHING),
            Form::Type(..) | Form::Serde(_) | Form::Chosen { .. } => {
                let inner = (self.resolve(schema, place.modes)).unwrap_or_else(Schema::unknown);
                match (&*schema.form, &inner.name) {
                    (Form::Type(id, _), Some(_)) if !place.is_key => {
                        Ok(self.define(*id, inner, place))
                    }
                    _ => self.render(&inner, place),
                }
            }
            Form::Any => self.admitted(ANYTHING),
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
            Form::Derived(derived) => match &derived.shape {
                Shape::Struct(body) => self.body(body, place.within(derived)),
                Shape::Enum(shape) => self.enumeration(shape, place.within(derived)),
                Shape::Converted(proxy) => self.render(proxy, place.within(derived)),
            },
            Form::Unsupported(..) if place.scope.is_aside => Ok(ANYTHING),
            Form::Unsupported(reason, hint) => Err(self.unsupported(reason, hint)),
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
            Wrapper::Quoted => place.scope.is_quoted = true,
            Wrapper::Modes(modes) => place.modes |= modes,
            Wrapper::EmitNull => place.empty_is_null = Some(true),
            Wrapper::EmitEmpty => place.empty_is_null = Some(false),
            _ => {}
        }
        self.render(inner, place)
    }

    /// Refers to the definition of a named type.
    fn define(&mut self, id: TypeId, schema: Schema, place: Place<'_>) -> Value {
        let (words, mut place) = (place.limits.in_words(), place.converted());
        if let Form::Derived(derived) = &*schema.form {
            place = place.within(derived);
            // The host has one definition of a type, which must be that for an ordinary place.
            if self.depth > 1
                && !(place.scope.is_quoted || place.scope.is_unwritten)
                && let (Some(host), Some(share)) = (&mut self.host, derived.share)
                && let Some(shared) = share(*host)
            {
                return noted(shared, &words);
            }
        }
        let (next, direction) = (self.definitions.len(), self.direction);
        let kind = (id, direction, place.modes, place.scope, place.is_attempt);
        let number = *self.numbers.entry(kind).or_insert(next);
        if number == next {
            self.definitions.push(Definition {
                type_id: Some(id),
                name: schema.name.clone().unwrap_or_default(),
                direction,
                schema: ANYTHING,
            });
            (self.pending).push_back((number, schema, place, self.path.clone()));
        }
        noted(reference(number), &words)
    }
}
