//! What the rules for absent and `null` members need to know of a type.
//!
//! The derive asks the real impls wherever it can name them. This answers for the rest, such as a
//! type parameter.

use super::Renderer;
use crate::context::mode;
use crate::schema::derived::{Body, Derived, Field, Shape, Style};
use crate::schema::description::Schema;
use crate::schema::form::{Author, Form, Size, Wrapper};
use crate::schema::probes::Absence;
use crate::table::model::flag;
use crate::table::model::rules::{self, OnNull};
use crate::typed::hooks::Optionality;

impl Renderer<'_> {
    /// Puts `question` to what `schema` leads to. A type that leads to itself gives `on_cycle`.
    pub(super) fn through<T>(
        &self,
        schema: &Schema,
        modes: u8,
        on_cycle: T,
        question: impl FnOnce(&Schema) -> T,
    ) -> T {
        let id = match &*schema.form {
            Form::Type(id, _) if self.asked.borrow().contains(id) => return on_cycle,
            Form::Type(id, _) => Some(*id),
            _ => None,
        };
        let Some(inner) = self.resolve(schema, modes) else {
            return on_cycle;
        };
        let len = self.asked.borrow().len();
        self.asked.borrow_mut().extend(id);
        let answer = question(&inner);
        self.asked.borrow_mut().truncate(len);
        answer
    }

    fn rejects_null(&self, modes: u8) -> bool {
        self.options.get_reject_null() || modes & mode::REJECT_NULL != 0
    }

    /// Whether an absent member gives a value.
    pub(super) fn has_zero(&self, schema: &Schema) -> bool {
        match &*schema.form {
            Form::Type(..) => self.through(schema, 0, false, |own| self.has_zero(own)),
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
            Form::Wrapper(inner, Wrapper::Member)
                if self.optionality(inner) == Optionality::Plain =>
            {
                false
            }
            Form::Wrapper(inner, _) | Form::Custom(_, Author::Format(inner)) => {
                self.has_zero(inner)
            }
            Form::Custom(..) => schema.has_zero,
            Form::Chosen { has_zero, .. } => *has_zero,
            Form::Derived(derived) => match derived.absence {
                Some(absence) => absence.has_zero,
                None => self.derived_has_zero(derived, false),
            },
            Form::Text(_)
            | Form::AnyOf(_)
            | Form::Keywords(_)
            | Form::Serde(_)
            | Form::Unsupported(..) => false,
        }
    }

    fn derived_has_zero(&self, derived: &Derived, requires_all: bool) -> bool {
        match &derived.shape {
            Shape::Converted(proxy) if derived.modes & mode::SERDE_FORMS != 0 => {
                self.optionality(proxy) != Optionality::Plain
            }
            _ if derived.is_validated => false,
            Shape::Struct(body) => {
                self.body_has_zero(body, requires_all && body.style == Style::Named)
            }
            Shape::Enum(shape) => shape.default().is_some_and(|variant| {
                self.body_has_zero(
                    &variant.body,
                    requires_all && variant.body.style == Style::Named,
                )
            }),
            Shape::Converted(_) => false,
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
            Form::Type(..) => self.through(schema, 0, false, |own| {
                self.embed_has_zero(own, requires_all)
            }),
            Form::Wrapper(inner, wrapper) => {
                *wrapper == Wrapper::Option || self.embed_has_zero(inner, requires_all)
            }
            Form::Derived(derived) => self.derived_has_zero(derived, requires_all),
            _ => true,
        }
    }

    pub(super) fn optionality(&self, schema: &Schema) -> Optionality {
        let is_optional = |inner| self.optionality(inner) != Optionality::Plain;
        let option_if = |is_one| {
            if is_one {
                Optionality::Option
            } else {
                Optionality::Plain
            }
        };
        match &*schema.form {
            Form::Type(..) => {
                self.through(schema, 0, Optionality::Plain, |own| self.optionality(own))
            }
            Form::Wrapper(inner, wrapper) => match wrapper {
                Wrapper::Option if is_optional(inner) => Optionality::Nested,
                Wrapper::Patchable => Optionality::Nested,
                Wrapper::Option | Wrapper::Optional | Wrapper::Member => Optionality::Option,
                Wrapper::Pointer => option_if(is_optional(inner)),
                Wrapper::Cell => Optionality::Plain,
                _ => self.optionality(inner),
            },
            Form::Custom(_, Author::Format(own)) => self.optionality(own),
            Form::Derived(Derived {
                absence: Some(absence),
                ..
            }) => absence.optionality,
            // serde sees an `Option` through a conversion and a `transparent` struct.
            Form::Derived(derived) if derived.modes & mode::SERDE_FORMS != 0 => {
                option_if(match &derived.shape {
                    Shape::Converted(proxy) => is_optional(proxy),
                    Shape::Struct(body) => body.is_transparent && self.body_has_zero(body, false),
                    Shape::Enum(_) => false,
                })
            }
            _ => Optionality::Plain,
        }
    }

    fn absence(&self, field: &Field, schema: &Schema) -> Absence {
        field.absence.unwrap_or_else(|| {
            let optionality = self.optionality(schema);
            let meets_limits = optionality != Optionality::Plain || field.limits.allow_zero();
            let has_zero = meets_limits && self.has_zero(schema);
            Absence {
                has_zero,
                optionality,
            }
        })
    }

    /// Whether the input may leave the field out.
    pub(super) fn may_be_absent(&self, field: &Field, schema: &Schema, requires_all: bool) -> bool {
        let absence = self.absence(field, schema);
        !rules::is_required(field.flags, absence.optionality, requires_all)
            && (absence.has_zero || field.has(flag::DEFAULTED))
    }

    /// Whether `null` gives the field its default or its zero.
    pub(super) fn null_fills(
        &self,
        field: &Field,
        schema: &Schema,
        modes: u8,
        requires_all: bool,
    ) -> bool {
        let absence = self.absence(field, schema);
        let is_zero_refused =
            !absence.has_zero && absence.optionality == Optionality::Plain && self.has_zero(schema);
        match rules::on_null(
            field.flags,
            absence.optionality,
            requires_all,
            self.rejects_null(modes),
        ) {
            OnNull::NoZero => false,
            OnNull::Default => true,
            OnNull::AskType => {
                !is_zero_refused && self.null_is_zero(schema, modes, absence.has_zero)
            }
        }
    }

    /// Whether `null` gives a zero. An adapter that `is_known_to_have_zero` need not say so.
    pub(super) fn null_is_zero(
        &self,
        schema: &Schema,
        modes: u8,
        is_known_to_have_zero: bool,
    ) -> bool {
        let ask = |inner: &Schema, modes| self.null_is_zero(inner, modes, is_known_to_have_zero);
        match &*schema.form {
            Form::Type(..) => self.through(schema, modes, false, |own| ask(own, modes)),
            Form::Wrapper(inner, Wrapper::Modes(more)) => ask(inner, modes | more),
            Form::Wrapper(inner, _) | Form::Custom(_, Author::Format(inner)) => ask(inner, modes),
            Form::Custom(inner, Author::Impl) => self.null_is_zero(inner, modes, false),
            Form::AnyOf(alternatives) => alternatives.iter().any(|each| ask(each, modes)),
            Form::Derived(derived) => {
                self.null_zeroes(derived, derived.modes | modes & mode::REJECT_NULL)
            }
            _ if self.rejects_null(modes) => false,
            Form::Custom(_, Author::Adapter) => schema.has_zero || is_known_to_have_zero,
            _ => self.has_zero(schema),
        }
    }

    fn null_zeroes(&self, derived: &Derived, modes: u8) -> bool {
        let requires_all = self.options.get_reject_missing_members();
        match (&derived.shape, derived.absence) {
            _ if derived.is_validated => false,
            (Shape::Struct(body), _) if body.style == Style::Newtype => {
                self.null_zeroes_body(body, modes)
            }
            _ if self.rejects_null(modes) => false,
            (_, Some(absence)) if !(absence.has_zero && requires_all) => absence.has_zero,
            _ => self.derived_has_zero(derived, requires_all),
        }
    }

    /// Whether `null` gives a struct, or a variant's payload, its zero.
    pub(super) fn null_zeroes_body(&self, body: &Body, modes: u8) -> bool {
        match body.style {
            Style::Unit => false,
            Style::Newtype => body
                .passing()
                .any(|(field, schema)| self.null_fills(field, schema, modes, false)),
            _ if self.rejects_null(modes) => false,
            style => self.body_has_zero(
                body,
                style == Style::Named && self.options.get_reject_missing_members(),
            ),
        }
    }
}
