//! Derived structs, the payloads of variants, and their fields.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::{Place, Renderer};
use crate::error::Result;
use crate::json;
use crate::schema::derived::{Body, Field, Style};
use crate::schema::description::Schema;
use crate::schema::form::Form;
use crate::schema::keywords::{any_of, counted, null, or_null, set};
use crate::schema::traits::Direction;
use crate::table::model::flag;
use crate::value::Value;

impl Renderer<'_> {
    pub(super) fn body(&mut self, body: &Body, place: Place<'static>) -> Result<Value> {
        match (body.style, body.passing().next()) {
            (Style::Named, _) => {
                let cases = self.lift_body(body, self.top(place))?;
                self.objects(cases)
            }
            (Style::Tuple, _) => self.tuple_body(body, place),
            (Style::Newtype, Some((field, schema))) => {
                let rendered = self.render(schema, place.of_field(field))?;
                self.annotated(rendered, &field.notes)
            }
            (Style::Unit | Style::Newtype, _) => Ok(null()),
        }
    }

    /// A variant's payload, where it is a value of its own.
    pub(super) fn payload(&mut self, body: &Body, place: Place<'_>) -> Result<Value> {
        let rendered = self.body(body, place.inner())?;
        let takes_null = self.is_complete() && self.null_zeroes_body(body, place);
        Ok(or_null(rendered, takes_null))
    }

    fn tuple_body(&mut self, body: &Body, place: Place<'static>) -> Result<Value> {
        let mut items = Vec::new();
        for (index, (field, schema)) in body.passing().enumerate() {
            let item = |this: &mut Self| this.field(field, schema, place.inner(), place.is_attempt);
            items.push(self.at(&index.to_string(), item)?);
        }
        let (fields, len) = (Vec::from_iter(body.passing()), items.len());
        // serde's `skip_serializing_if` moves the later elements up.
        let omitted = (fields.iter()).filter(|(field, _)| field.has(flag::OMIT_ZERO));
        if let (omitted @ 1.., false) = (omitted.count(), self.reads()) {
            let array = json!({"type": "array", "items": any_of(items)});
            return Ok(counted(array, &(len - omitted..=len), "Items"));
        }
        let is_serdes = self.is_complete() && place.has_serde_forms();
        let is_needed = |(field, schema): &(&Field, &Schema)| match self.takes_any_length() {
            true => !self.may_be_absent(field, schema, place.is_attempt),
            false => !(is_serdes && field.has(flag::DEFAULTED) && !field.refuses_default),
        };
        let last_needed = fields.iter().rposition(is_needed);
        self.positional(items, last_needed.map_or(0, |last| last + 1))
    }

    /// The value of a member or of a tuple's element, with its documentation and its default.
    pub(super) fn field(
        &mut self,
        field: &Field,
        schema: &Schema,
        place: Place<'_>,
        requires_all: bool,
    ) -> Result<Value> {
        let place = place.of_field(field);
        let rendered = self.render(schema, place)?;
        let takes_null = self.is_complete() && self.null_fills(field, schema, place, requires_all);
        let mut rendered = or_null(rendered, takes_null);
        if let Some(write) = field.default
            && self.is_detailed()
            && !(place.scope.is_unwritten || field.refuses_default)
            && let Some(default) = write(self.options, place.modes)
        {
            set(&mut rendered, "default", default);
        }
        if field.one_way.is_some() && self.is_published() {
            match self.direction {
                Direction::Marshal => set(&mut rendered, "readOnly", true),
                Direction::Unmarshal => set(&mut rendered, "writeOnly", true),
            }
        }
        self.annotated(rendered, &field.notes)
    }

    /// A field that is skipped in this direction, as the other direction publishes it.
    pub(super) fn aside(&mut self, field: &Field, mut place: Place<'_>) -> Result<Option<Value>> {
        let Some((owner, number)) = field.one_way.as_ref().filter(|_| self.is_published()) else {
            return Ok(None);
        };
        let own = self.direction;
        self.direction = match own {
            Direction::Marshal => Direction::Unmarshal,
            Direction::Unmarshal => Direction::Marshal,
        };
        place.scope.is_aside = true;
        let mut rendered = None;
        if let Some(owner) = self.resolve(owner, 0)
            && let Form::Derived(derived) = &*owner.form
        {
            let mut fields = derived.bodies().into_iter().flat_map(|body| body.passing());
            let twin =
                fields.find(|(each, _)| matches!(each.one_way, Some((_, n)) if n == *number));
            rendered = twin.map(|(twin, schema)| self.field(twin, schema, place, true));
        }
        self.direction = own;
        rendered.transpose()
    }
}
