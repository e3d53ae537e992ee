//! What the rules for absent, omitted and `null` members need to know of a type.
//!
//! The derive asks the real impls wherever it can name them. This answers for the rest, such as a
//! type parameter.

use super::{Place, Purpose, Renderer};
use crate::context::mode;
use crate::schema::derived::{Body, Derived, Field, Other, Shape, Style, Tagging};
use crate::schema::description::Schema;
use crate::schema::form::{Author, Form, Size, Wrapper};
use crate::schema::probes::Absence;
use crate::table::model::flag;
use crate::table::model::rules::{self, OnNull};
use crate::typed::hooks::Optionality;

impl Renderer<'_> {
    /// Puts `question` to what `schema` leads to. A type that leads to itself gives the default.
    fn through<T: Default>(
        &self,
        schema: &Schema,
        modes: u8,
        question: impl FnOnce(&Schema) -> T,
    ) -> T {
        let id = match *schema.form {
            Form::Type(id, _) if self.asked.borrow().contains(&Some(id)) => return T::default(),
            Form::Type(id, _) => Some(id),
            _ => None,
        };
        self.asked.borrow_mut().push(id);
        let answer = self.resolve(schema, modes).as_ref().map(question);
        self.asked.borrow_mut().pop();
        answer.unwrap_or_default()
    }

    fn rejects_null(&self, place: Place<'_>) -> bool {
        self.options.get_reject_null()
            || place.scope.is_strict
            || place.modes & mode::REJECT_NULL != 0
    }

    /// Whether every struct at this place counts as `required`, as all do in what to send.
    pub(super) fn requires_all(&self, place: Place<'_>) -> bool {
        self.options.get_reject_missing_members() || place.scope.is_strict || self.is_for_sending()
    }

    /// Whether an absent member gives a value or, in writing, `omitzero` takes some value for zero.
    pub(super) fn has_zero(&self, schema: &Schema) -> bool {
        match &*schema.form {
            Form::Type(..) => self.through(schema, 0, |own| self.has_zero(own)),
            Form::Any
            | Form::Null
            | Form::Bool
            | Form::Number(_)
            | Form::String(_)
            | Form::Map(..) => true,
            Form::Integer(integer) => !integer.is_non_zero,
            Form::Sequence(sequence) => match sequence.size {
                Size::Exactly(1..) => self.has_zero(&sequence.item),
                _ => true,
            },
            Form::Tuple(parts) => parts.iter().all(|part| self.has_zero(part)),
            Form::Wrapper(_, Wrapper::Option | Wrapper::Optional | Wrapper::Patchable) => true,
            // To serde, only an `Option` may be absent.
            Form::Wrapper(inner, Wrapper::Member) if self.reads() => self.is_optional(inner),
            Form::Wrapper(inner, _) | Form::Custom(_, Author::Format(inner)) => {
                self.has_zero(inner)
            }
            Form::Custom(..) => schema.has_zero || !self.reads(),
            Form::Chosen { has_zero, .. } => *has_zero,
            Form::Derived(derived) => match derived.absence {
                Some((has_zero, _)) if !(has_zero && derived.is_strict) => has_zero,
                _ => self.derived_has_zero(derived, false),
            },
            Form::Text(_)
            | Form::AnyOf(_)
            | Form::Keywords(_)
            | Form::Serde(_)
            | Form::Unsupported(..) => false,
        }
    }

    fn derived_has_zero(&self, derived: &Derived, requires_all: bool) -> bool {
        let requires_all = requires_all || derived.is_strict;
        let has_zero =
            |body: &Body| self.body_has_zero(body, requires_all && body.style == Style::Named);
        match &derived.shape {
            _ if derived.has_zero_test && !self.reads() => true,
            Shape::Converted(proxy) => {
                derived.modes & mode::SERDE_FORMS != 0 && self.is_optional(proxy)
            }
            _ if derived.is_validated => false,
            Shape::Struct(body) => has_zero(body),
            Shape::Enum(shape) => shape.default_variant().is_some_and(|it| has_zero(&it.body)),
        }
    }

    /// Whether every field can do without its member.
    pub(super) fn body_has_zero(&self, body: &Body, requires_all: bool) -> bool {
        body.passing().all(|(field, schema)| match field.embed {
            Some(_) => self.embed_has_zero(schema, requires_all),
            None => self.may_be_absent(field, schema, requires_all),
        })
    }

    fn embed_has_zero(&self, schema: &Schema, requires_all: bool) -> bool {
        match &*schema.form {
            Form::Type(..) => self.through(schema, 0, |own| self.embed_has_zero(own, requires_all)),
            Form::Wrapper(inner, wrapper) => {
                *wrapper == Wrapper::Option || self.embed_has_zero(inner, requires_all)
            }
            Form::Derived(derived) => self.derived_has_zero(derived, requires_all),
            _ => true,
        }
    }

    fn is_optional(&self, schema: &Schema) -> bool {
        self.optionality(schema) != Optionality::Plain
    }

    pub(super) fn optionality(&self, schema: &Schema) -> Optionality {
        match &*schema.form {
            Form::Type(..) => (self.through(schema, 0, |own| Some(self.optionality(own))))
                .unwrap_or(Optionality::Plain),
            Form::Wrapper(inner, wrapper) => match wrapper {
                Wrapper::Option if self.is_optional(inner) => Optionality::Nested,
                Wrapper::Patchable => Optionality::Nested,
                Wrapper::Option | Wrapper::Optional => Optionality::Option,
                Wrapper::Pointer | Wrapper::Member if self.is_optional(inner) => {
                    Optionality::Option
                }
                Wrapper::Pointer | Wrapper::Member | Wrapper::Cell => Optionality::Plain,
                _ => self.optionality(inner),
            },
            Form::Custom(_, Author::Format(own)) => self.optionality(own),
            // serde sees an `Option` through a conversion and a `transparent` struct.
            Form::Derived(derived)
                if derived.modes & mode::SERDE_FORMS != 0
                    && derived.bodies().iter().all(|body| body.is_transparent)
                    && self.has_zero(schema) =>
            {
                Optionality::Option
            }
            _ => Optionality::Plain,
        }
    }

    /// Whether the field has a zero that meets its constraints, and whether it is an `Option`.
    fn absence(&self, field: &Field, schema: &Schema) -> Absence {
        if let Some(asked) = field.absence {
            return asked;
        }
        let meets_limits = self.is_optional(schema) || field.limits.allow_zero();
        let has_zero = meets_limits && self.has_zero(schema);
        (has_zero, self.optionality(schema))
    }

    /// Whether the input may leave the field out, which is also when `omitzero` may.
    pub(super) fn may_be_absent(&self, field: &Field, schema: &Schema, requires_all: bool) -> bool {
        let (has_zero, optionality) = self.absence(field, schema);
        let is_filled = match field.has(flag::DEFAULTED) {
            true => !field.refuses_default,
            false => has_zero || field.has_zero_test,
        };
        is_filled && !rules::is_required(field.flags, optionality, requires_all)
    }

    /// Whether `null` gives the field its default or its zero.
    pub(super) fn null_fills(
        &self,
        field: &Field,
        schema: &Schema,
        place: Place<'_>,
        requires_all: bool,
    ) -> bool {
        let (has_zero, optionality) = self.absence(field, schema);
        let rejects_null = self.rejects_null(place);
        let is_zero_refused =
            !has_zero && optionality == Optionality::Plain && self.has_zero(schema);
        match rules::on_null(field.flags, optionality, requires_all, rejects_null) {
            OnNull::NoZero => false,
            OnNull::Default => !field.refuses_default,
            OnNull::AskType => !is_zero_refused && self.null_is_zero(schema, place, has_zero),
        }
    }

    /// Whether `null` gives a zero. An adapter that is known to have one need not say so.
    pub(super) fn null_is_zero(&self, schema: &Schema, place: Place<'_>, has_zero: bool) -> bool {
        let ask = |inner: &Schema| self.null_is_zero(inner, place, has_zero);
        match &*schema.form {
            _ if self.rejects_null(place) => false,
            Form::Type(..) => self.through(schema, place.modes, ask),
            Form::Wrapper(inner, Wrapper::Modes(more)) => {
                self.null_is_zero(inner, place.with_modes(place.modes | more), has_zero)
            }
            Form::Wrapper(inner, _) | Form::Custom(_, Author::Format(inner)) => ask(inner),
            Form::Custom(inner, Author::Impl) => self.null_is_zero(inner, place, false),
            Form::Custom(_, Author::Adapter) => schema.has_zero || has_zero,
            Form::AnyOf(alternatives) => alternatives.iter().any(ask),
            Form::Derived(derived) => {
                let place = place.within(derived);
                let requires_all = self.requires_all(place);
                match (&derived.shape, derived.absence) {
                    _ if derived.is_validated || self.rejects_null(place) => false,
                    (Shape::Struct(body), _) if body.style == Style::Newtype => {
                        self.null_zeroes_body(body, place)
                    }
                    (_, Some((has_zero, _))) if !(has_zero && requires_all) => has_zero,
                    _ => self.derived_has_zero(derived, requires_all),
                }
            }
            _ => self.has_zero(schema),
        }
    }

    /// Whether `null` gives a struct, or a variant's payload, its zero.
    pub(super) fn null_zeroes_body(&self, body: &Body, place: Place<'_>) -> bool {
        match (body.style, body.passing().next()) {
            (Style::Newtype, Some((field, schema))) => self.null_fills(field, schema, place, false),
            (Style::Unit | Style::Newtype, _) => false,
            _ if self.rejects_null(place) => false,
            (style, _) => {
                self.body_has_zero(body, style == Style::Named && self.requires_all(place))
            }
        }
    }

    /// Whether the schema is to leave out the `null` of a `None` that is never written.
    pub(super) fn omits_none(&self, field: &Field) -> bool {
        let omits = rules::omits_zero(field.flags, self.options) || field.has(flag::OMIT_EMPTY);
        let is_exact = self.purpose == Purpose::Exact && !self.reads();
        is_exact && omits && !field.has_zero_test && !field.has(flag::REQUIRED)
    }

    /// Whether some value of the field is not written, as the outer `None` of two never is.
    pub(super) fn may_be_omitted(&self, field: &Field, schema: &Schema, modes: u8) -> bool {
        let omits_zero = rules::omits_zero(field.flags, self.options);
        self.optionality(schema) == Optionality::Nested
            || omits_zero && self.may_be_absent(field, schema, false)
            || field.has(flag::OMIT_EMPTY) && self.may_be_empty(schema, modes)
    }

    /// Whether `omitempty` takes some value for empty.
    fn may_be_empty(&self, schema: &Schema, modes: u8) -> bool {
        let is_legacy = self.options.get_omit_empty_with_legacy_semantics();
        let ask = |inner: &Schema| self.may_be_empty(inner, modes);
        match &*schema.form {
            _ if self.is_registered(schema) => true,
            Form::Chosen { has_zero, .. } if is_legacy => *has_zero,
            Form::Type(..) | Form::Serde(_) | Form::Chosen { .. } => {
                self.through(schema, modes, ask)
            }
            Form::Any | Form::Null | Form::String(_) | Form::Map(..) | Form::Unsupported(..) => {
                true
            }
            Form::Bool | Form::Integer(_) | Form::Number(_) => is_legacy && self.has_zero(schema),
            Form::Text(keywords) => {
                keywords["format"] == "json-pointer"
                    || keywords.as_object().is_some_and(|all| all.len() == 1)
            }
            Form::Keywords(keywords) => !matches!(
                keywords["type"].as_str(),
                Some("integer" | "number" | "boolean")
            ),
            Form::Sequence(sequence) => !matches!(sequence.size, Size::Exactly(1..)),
            Form::Tuple(parts) => parts.is_empty(),
            Form::AnyOf(alternatives) => alternatives.iter().any(ask),
            Form::Wrapper(_, Wrapper::Option | Wrapper::Patchable) => true,
            Form::Custom(_, Author::Format(own)) if is_legacy => ask(own),
            Form::Wrapper(inner, _) | Form::Custom(inner, _) => ask(inner),
            Form::Derived(Derived { shape, modes, .. }) => match shape {
                Shape::Struct(body) if is_legacy && body.style == Style::Named => false,
                Shape::Struct(body) => self.body_may_be_empty(body, *modes),
                Shape::Converted(proxy) => self.may_be_empty(proxy, *modes),
                Shape::Enum(shape) => shape.variants.iter().any(|each| match &each.tags[..] {
                    _ if each.holds == Some(Other::Raw) => true,
                    [] => self.body_may_be_empty(&each.body, *modes),
                    [tag, ..] => shape.tagging == Tagging::External && *tag == "",
                }),
            },
        }
    }

    fn body_may_be_empty(&self, body: &Body, modes: u8) -> bool {
        body.tag.is_none()
            && body.passing().all(|(field, schema)| match body.style {
                Style::Named if field.embed.is_none() => self.may_be_omitted(field, schema, modes),
                Style::Tuple => field.has(flag::OMIT_ZERO),
                _ => self.may_be_empty(schema, modes),
            })
    }
}
