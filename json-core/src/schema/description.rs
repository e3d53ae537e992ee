//! The description that a type gives of its JSON.

use alloc::rc::Rc;
use alloc::string::String;
use core::fmt;

use super::form::{Author, Collection, Form, Size};
use super::traits::JsonSchema;
use crate::value::{Map, Value};

/// A description of some JSON, from which a [`Generator`](super::Generator) makes a schema.
///
/// Build it from [`of`](Self::of) where you can, naming the types that your impl passes to the
/// encoder or decoder. It then follows the options, as those calls do.
///
/// ```
/// use json_core::json;
/// use json_core::schema::Schema;
///
/// let audience = Schema::any_of([Schema::of::<String>(), Schema::of::<Vec<String>>()]);
/// let answer = Schema::new(json!({"type": "string", "enum": ["yes", "no"]})).named("Answer");
/// ```
#[derive(Clone)]
pub struct Schema {
    pub(crate) form: Rc<Form>,
    pub(super) name: Option<String>,
    pub(super) keywords: Map,
    /// What a hand-written description says. That of any other follows from its form.
    pub(super) has_zero: bool,
}

impl Schema {
    /// These keywords, as they stand, whatever the options. Any `$defs` among them join the others.
    pub fn new(keywords: Value) -> Self {
        Form::Keywords(keywords).into()
    }

    /// The JSON of a `T`, which may be the type that is being described.
    pub fn of<T: JsonSchema + ?Sized>() -> Self {
        Form::Type(typeid::of::<T>(), T::__describe).into()
    }

    /// Whatever fits one of the `alternatives`.
    pub fn any_of(alternatives: impl IntoIterator<Item = Self>) -> Self {
        Form::AnyOf(alternatives.into_iter().collect()).into()
    }

    /// An array of `items`.
    pub fn array_of(items: Self) -> Self {
        Collection::List.of(items, Size::Any)
    }

    /// Adds a keyword, such as `pattern` or `description`, or replaces its value.
    #[must_use]
    pub fn with(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        self.keywords.insert(keyword.into(), value.into());
        self
    }

    /// Lets a type's schema be a definition of this name. One that refers to itself needs that.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Says that the impl has `json_zero`, or the adapter `zero_as`, so that a member may be absent.
    #[must_use]
    pub fn with_zero(mut self) -> Self {
        self.has_zero = true;
        self
    }

    /// Marks the description as that of code which is not this crate's.
    pub(crate) fn by(mut self, author: Author) -> Self {
        let (name, has_zero) = (self.name.take(), self.has_zero);
        Self {
            name,
            has_zero,
            ..Form::Custom(self, author).into()
        }
    }
}

impl From<Form> for Schema {
    fn from(form: Form) -> Self {
        Self {
            form: Rc::new(form),
            name: None,
            keywords: Map::new(),
            has_zero: false,
        }
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema")
            .field("name", &self.name)
            .field("keywords", &self.keywords)
            .finish_non_exhaustive()
    }
}
