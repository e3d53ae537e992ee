//! Derived structs, the payloads of variants, and their fields.

use alloc::rc::Rc;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::ops::Bound::Unbounded;

use super::cases::Level;
use super::collections::positional;
use super::scalars::counted;
use super::{NO_LIMITS, Place, Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::schema::derived::{Body, Derived, Field, Shape, Style};
use crate::schema::description::Schema;
use crate::schema::keywords::{any_of, described, keywords_of, noted, null, set, with};
use crate::table::model::flag;
use crate::value::Value;

impl Renderer<'_> {
    pub(super) fn derived(&mut self, derived: &Derived, place: Place<'static>) -> Result<Value> {
        let rendered = match &derived.shape {
            Shape::Struct(body) => self.body(body, place)?,
            Shape::Enum(shape) => self.enumeration(shape, place)?,
            Shape::Converted(proxy) => self.render(proxy, place)?,
        };
        Ok(described(rendered, &derived.docs))
    }

    pub(super) fn body(&mut self, body: &Rc<Body>, place: Place<'static>) -> Result<Value> {
        match (body.style, body.passing().next()) {
            (Style::Named, _) => {
                let cases = self.lift_body(body, &Level::top(self, place), Self::one_case())?;
                self.objects(cases)
            }
            (Style::Tuple, _) => self.tuple_body(body, place),
            (Style::Newtype, Some((field, schema))) => {
                let rendered = self.limited(field, schema, place)?;
                Ok(described(rendered, &field.docs))
            }
            (Style::Unit | Style::Newtype, _) => Ok(null()),
        }
    }

    /// A variant's payload, where it is a value of its own.
    pub(super) fn payload(&mut self, body: &Rc<Body>, place: Place<'_>) -> Result<Value> {
        let rendered = self.body(body, place.inner())?;
        Ok(self.or_null(rendered, |this| this.null_zeroes_body(body, place.modes)))
    }

    fn tuple_body(&mut self, body: &Body, place: Place<'static>) -> Result<Value> {
        let mut items = Vec::new();
        for (index, (field, schema)) in body.passing().enumerate() {
            let item = |this: &mut Self| this.field(field, schema, place.inner(), place.is_attempt);
            items.push(self.at(&index.to_string(), item)?);
        }
        let (fields, len) = (Vec::from_iter(body.passing()), items.len());
        // serde's `skip_serializing_if` moves the later elements up.
        let omitted = fields
            .iter()
            .filter(|(field, _)| field.has(flag::OMIT_ZERO))
            .count();
        if !self.reads() && omitted > 0 {
            let array = with(json!({"type": "array"}), "items", any_of(items));
            return Ok(counted(
                array,
                &(len - omitted..=len),
                ["minItems", "maxItems"],
            ));
        }
        let is_serdes = self.is_complete() && self.setting(place.modes).has_serde_forms();
        let is_needed = |(field, schema): &(&Field, &Schema)| match self.takes_any_length() {
            true => !self.may_be_absent(field, schema, place.is_attempt),
            false => !(is_serdes && field.has(flag::DEFAULTED)),
        };
        let least = fields
            .iter()
            .rposition(is_needed)
            .map_or(0, |last| last + 1);
        Ok(positional(
            items,
            least..=if self.takes_any_length() {
                usize::MAX
            } else {
                len
            },
        ))
    }

    /// The value of a member or of a tuple's element, with its documentation and its default.
    pub(super) fn field(
        &mut self,
        field: &Field,
        schema: &Schema,
        place: Place<'_>,
        requires_all: bool,
    ) -> Result<Value> {
        let rendered = self.limited(field, schema, place)?;
        let mut rendered = self.or_null(rendered, |this| {
            this.null_fills(field, schema, place.modes, requires_all)
        });
        let write_default = field.default.filter(|_| self.is_complete());
        if let Some(default) = write_default.and_then(|write| write(self.options, place.modes)) {
            set(&mut rendered, "default", default);
        }
        Ok(described(rendered, &field.docs))
    }

    /// A field's value, held to its constraints.
    fn limited(&mut self, field: &Field, schema: &Schema, place: Place<'_>) -> Result<Value> {
        let limits = &field.limits;
        if self.purpose != Purpose::Llm {
            return self.render(schema, Place { limits, ..place });
        }
        let mut rendered = self.render(
            schema,
            Place {
                limits: &NO_LIMITS,
                ..place
            },
        )?;
        // The bounds of the type would contradict the words.
        for (bound, keyword) in [(&limits.range.0, "minimum"), (&limits.range.1, "maximum")] {
            if *bound != Unbounded {
                keywords_of(&mut rendered).remove(keyword);
            }
        }
        Ok(noted(rendered, &limits.in_words()))
    }
}
