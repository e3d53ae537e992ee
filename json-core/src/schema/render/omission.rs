//! Whether a field has a value that is not written.

use super::Renderer;
use crate::schema::derived::{Body, Field, Holds, Shape, Style, Tagging};
use crate::schema::description::Schema;
use crate::schema::form::{Author, Form, Size, Wrapper};
use crate::table::model::{flag, rules};

impl Renderer<'_> {
    /// Whether the field's type is `Option<Option<T>>`, whose outer `None` is never written.
    fn is_patch(&self, schema: &Schema, options_seen: usize) -> bool {
        match &*schema.form {
            Form::Type(..) => {
                self.through(schema, 0, false, |own| self.is_patch(own, options_seen))
            }
            Form::Wrapper(inner, wrapper) => match wrapper {
                Wrapper::Patchable => true,
                Wrapper::Option => options_seen == 1 || self.is_patch(inner, 1),
                Wrapper::Pointer | Wrapper::Cell | Wrapper::Member => false,
                _ => self.is_patch(inner, options_seen),
            },
            Form::Custom(_, Author::Format(own)) => self.is_patch(own, options_seen),
            _ => false,
        }
    }

    /// Whether a `None` in the field is sure to be left out.
    pub(super) fn omits_none(&self, field: &Field) -> bool {
        let omits = rules::omits_zero(field.flags, self.options) || field.has(flag::OMIT_EMPTY);
        !self.reads() && omits && !field.has_zero_test && !field.has(flag::REQUIRED)
    }

    /// Whether some value of the field is not written.
    pub(super) fn may_be_omitted(&self, field: &Field, schema: &Schema, modes: u8) -> bool {
        self.is_patch(schema, 0)
            || rules::omits_zero(field.flags, self.options) && self.field_may_be_zero(field, schema)
            || field.has(flag::OMIT_EMPTY) && self.may_be_empty(schema, modes)
    }

    fn field_may_be_zero(&self, field: &Field, schema: &Schema) -> bool {
        let optionality = match &*schema.form {
            Form::Wrapper(inner, Wrapper::Member) => self.optionality(inner),
            _ => self.optionality(schema),
        };
        rules::may_be_absent(field.flags, optionality)
            && (field.has_zero_test || self.may_be_zero(schema))
    }

    /// Whether `omitzero` takes some value for a zero.
    fn may_be_zero(&self, schema: &Schema) -> bool {
        let body_may_be_zero = |body: &Body| {
            body.passing().all(|(field, schema)| match field.embed {
                Some(_) => self.may_be_zero(schema),
                None => self.field_may_be_zero(field, schema),
            })
        };
        match &*schema.form {
            Form::Type(..) => self.through(schema, 0, false, |own| self.may_be_zero(own)),
            Form::Wrapper(_, Wrapper::Option | Wrapper::Patchable) => true,
            Form::Wrapper(inner, _) | Form::Custom(_, Author::Format(inner)) => {
                self.may_be_zero(inner)
            }
            Form::Custom(..) => true,
            Form::Tuple(parts) => parts.iter().all(|part| self.may_be_zero(part)),
            Form::Sequence(sequence) if matches!(sequence.size, Size::Exactly(1..)) => {
                self.may_be_zero(&sequence.item)
            }
            Form::Derived(derived) => match &derived.shape {
                _ if derived.has_zero_test || derived.is_validated => derived.has_zero_test,
                Shape::Struct(body) => body_may_be_zero(body),
                Shape::Enum(shape) => shape
                    .default()
                    .is_some_and(|variant| body_may_be_zero(&variant.body)),
                Shape::Converted(_) => false,
            },
            _ => self.has_zero(schema),
        }
    }

    /// Whether `omitempty` takes some value for empty.
    fn may_be_empty(&self, schema: &Schema, modes: u8) -> bool {
        let is_legacy = self.options.get_omit_empty_with_legacy_semantics();
        match &*schema.form {
            Form::Type(id, _) | Form::Wrapper(_, Wrapper::Registered(id))
                if self.is_registered(*id) =>
            {
                true
            }
            Form::Chosen { has_zero, .. } if is_legacy => *has_zero,
            Form::Type(..) | Form::Serde(_) | Form::Chosen { .. } => {
                self.through(schema, modes, false, |inner| {
                    self.may_be_empty(inner, modes)
                })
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
            Form::AnyOf(alternatives) => alternatives
                .iter()
                .any(|each| self.may_be_empty(each, modes)),
            Form::Wrapper(_, Wrapper::Option | Wrapper::Patchable) => true,
            Form::Custom(_, Author::Format(own)) if is_legacy => self.may_be_empty(own, modes),
            Form::Wrapper(inner, _) | Form::Custom(inner, _) => self.may_be_empty(inner, modes),
            Form::Derived(derived) => {
                match &derived.shape {
                    Shape::Struct(body) if is_legacy && body.style == Style::Named => false,
                    Shape::Struct(body) => self.body_may_be_empty(body, derived.modes),
                    Shape::Converted(proxy) => self.may_be_empty(proxy, derived.modes),
                    Shape::Enum(shape) => shape.variants.iter().any(|variant| {
                        match (variant.holds, &variant.tags[..]) {
                            (Some(Holds::Raw), _) => true,
                            (_, []) => self.body_may_be_empty(&variant.body, derived.modes),
                            (_, [tag, ..]) => shape.tagging == Tagging::External && *tag == "",
                        }
                    }),
                }
            }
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
