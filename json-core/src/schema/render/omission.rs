//! Whether a field has a value that is not written.

use super::{Purpose, Renderer};
use crate::schema::derived::{Body, Derived, Field, Holds, Shape, Style, Tagging};
use crate::schema::description::Schema;
use crate::schema::form::{Author, Form, Size, Wrapper};
use crate::table::model::{flag, rules};
use crate::typed::hooks::Optionality;

impl Renderer<'_> {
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
                    _ if each.holds == Some(Holds::Raw) => true,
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
