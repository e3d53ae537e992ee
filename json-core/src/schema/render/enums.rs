//! Enums that are values of their own, and their tags.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::scalars::MAYBE_WHOLE;
use super::{Place, Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::schema::derived::{Enum, Other, Style, Tagging, Variant};
use crate::schema::keywords::{
    ANYTHING, NOTHING, and, any_of, counted, except, list, matching, noted, null, of_types,
    one_of_values, overlaid, type_of,
};
use crate::schema::patterns;
use crate::table::model::flag;
use crate::value::Value;

/// A tag as a member's name.
pub(super) fn name_of(tag: &Value) -> String {
    tag.as_str().map_or_else(|| tag.to_string(), String::from)
}

impl Renderer<'_> {
    pub(super) fn enumeration(&mut self, shape: &Enum, mut place: Place<'static>) -> Result<Value> {
        let mut alternatives = match shape.tagging {
            Tagging::External | Tagging::Discriminant => self.external(shape, place)?,
            Tagging::Untagged => Vec::new(),
            Tagging::Internal(_) | Tagging::Adjacent(..) => {
                // The fields of a tagged variant are no more required for the untagged ones beside it.
                place.is_attempt &= shape.untagged().next().is_none();
                let cases = self.lift_tagged(shape, self.top(place))?;
                alloc::vec![self.objects(cases)?]
            }
        };
        if !self.reads() && matches!(shape.other(), Some((_, Other::Raw))) {
            return Ok(ANYTHING);
        }
        place.is_attempt = self.is_complete();
        for variant in shape.untagged() {
            let payload = self.body(&variant.body, place)?;
            alternatives.push(self.annotated(payload, &variant.notes)?);
        }
        Ok(any_of(alternatives))
    }

    fn external(&mut self, shape: &Enum, place: Place<'static>) -> Result<Vec<Value>> {
        let is_unit = |variant: &&Variant| {
            variant.body.style == Style::Unit || shape.tagging == Tagging::Discriminant
        };
        let (units, with_data): (Vec<_>, Vec<_>) = shape.tagged().partition(is_unit);
        let mut alternatives = alloc::vec![self.unit_names(shape, &units, place)];
        let has_objects = shape.tagging == Tagging::External && !place.is_key;
        if has_objects {
            for variant in &with_data {
                let name = name_of(&variant.tags[0]);
                let payload = self.at(&name, |this| this.payload(&variant.body, place))?;
                let object = self.one_member(shape, &self.tags_of(&[variant]), payload);
                alternatives.push(self.annotated(object, &variant.notes)?);
            }
            if self.is_complete() && !units.is_empty() {
                alternatives.push(self.one_member(shape, &self.tags_of(&units), null()));
            }
        }
        match shape.other().filter(|_| !self.is_for_sending()) {
            Some((variant, Other::Name)) => {
                let held = except(self.body(&variant.body, place)?, self.tags_of(&with_data));
                alternatives.push(self.annotated(held, &variant.notes)?);
            }
            Some((_, holds)) if self.reads() => {
                alternatives.push(self.unknown_tag(shape, holds, place));
                let tags = self.tags_of(&[units, with_data].concat());
                let known = one_of_values(tags.iter().map(name_of));
                let object = json!({"type": "object", "not": {"propertyNames": known}});
                alternatives.extend(has_objects.then_some(object));
            }
            _ => {}
        }
        Ok(alternatives)
    }

    /// The bare tags of the `units`, with their documentation.
    fn unit_names(&self, shape: &Enum, units: &[&Variant], place: Place<'_>) -> Value {
        let names = self.tags(shape, &self.tags_of(units), place);
        if place.is_key || units.iter().all(|unit| unit.notes.is_empty()) {
            return names;
        }
        if self.purpose == Purpose::Exact {
            let each =
                |unit: &&Variant| overlaid(self.tag(shape, &unit.tags, place), unit.notes.clone());
            let each = Value::from_iter(units.iter().map(each));
            return and(names, json!({"anyOf": each}));
        }
        // Code generators make one plain type only of one plain list.
        let mut lines = Vec::new();
        for Variant { tags, notes, .. } in units.iter().filter(|unit| !unit.notes.is_empty()) {
            let mark = notes.get("deprecated").map_or("", |_| " (deprecated)");
            lines.push(match notes.get("description").and_then(Value::as_str) {
                Some(docs) => format!("{}{mark}: {docs}", tags[0]),
                None => format!("{}{mark}", tags[0]),
            });
        }
        noted(names, &lines.join("\n"))
    }

    /// An object whose one member is named for one of the `tags`.
    fn one_member(&self, shape: &Enum, tags: &[Value], payload: Value) -> Value {
        let names = one_of_values(tags.iter().map(name_of));
        let names = any_of([names, self.in_other_cases(shape, tags)]);
        match list(&names, "enum") {
            [Value::String(name)] => json!({
                "type": "object",
                "properties": {name: payload},
                "required": [name],
                "additionalProperties": false,
            }),
            _ => {
                let object = json!({"type": "object", "propertyNames": names, "additionalProperties": payload});
                counted(object, &(1..=1), "Properties")
            }
        }
    }

    /// A name and its aliases, or the name alone where one spelling will do.
    pub(super) fn accepted<'n, T>(&self, names: &'n [T]) -> &'n [T] {
        match self.is_complete() {
            true => names,
            false => &names[..names.len().min(1)],
        }
    }

    fn tags_of(&self, variants: &[&Variant]) -> Vec<Value> {
        let tags = variants.iter().flat_map(|each| self.accepted(&each.tags));
        tags.cloned().collect()
    }

    /// The tag of the one variant that has these `tags`.
    pub(super) fn tag(&self, shape: &Enum, tags: &[Value], place: Place<'_>) -> Value {
        let tags = self.tags(shape, self.accepted(tags), place);
        match list(&tags, "enum") {
            [only] if self.purpose == Purpose::Exact => json!({"const": only}),
            [only] => json!({"type": tags["type"], "const": only}),
            _ => tags,
        }
    }

    fn tags(&self, shape: &Enum, tags: &[Value], place: Place<'_>) -> Value {
        let spellings = |tag| self.spellings(shape, tag, place);
        let values = one_of_values(tags.iter().flat_map(spellings));
        if shape.tagging == Tagging::Discriminant && self.is_loose(place.modes) {
            return any_of([values, matching(patterns::whole(&[MAYBE_WHOLE.into()]))]);
        }
        any_of([values, self.in_other_cases(shape, tags)])
    }

    /// The values that are this tag.
    fn spellings(&self, shape: &Enum, tag: &Value, place: Place<'_>) -> Vec<Value> {
        let is_loose = self.is_loose(place.modes);
        let is_quoted = place.is_key || tag.is_number() && place.scope.is_quoted;
        let is_also_quoted = is_loose || self.is_complete() && place.scope.is_quoted;
        // A tag in a table is read bare even where it is written in quotes.
        let is_also_bare = self.is_complete()
            && !place.is_key
            && (is_loose || shape.tagging != Tagging::Discriminant);
        let bare = (!is_quoted || is_also_bare).then(|| tag.clone());
        let quoted = (is_quoted || is_also_quoted).then(|| name_of(tag).into());
        bare.into_iter().chain(quoted).collect()
    }

    /// The tags as `case = "ignore"` reads them.
    fn in_other_cases(&self, shape: &Enum, tags: &[Value]) -> Value {
        let names = tags.iter().filter_map(Value::as_str);
        let alternatives = Vec::from_iter(names.map(|name| patterns::in_any_case(name, false)));
        let ignores_case = self.is_complete() && shape.flags & flag::IGNORE_CASE != 0;
        match ignores_case && !alternatives.is_empty() {
            true => matching(patterns::whole(&alternatives)),
            false => NOTHING,
        }
    }

    /// A tag that only the `other` variant takes.
    pub(super) fn unknown_tag(&self, shape: &Enum, holds: Other, place: Place<'_>) -> Value {
        let tags = shape.tagged().flat_map(|variant| &variant.tags);
        let known = Vec::from_iter(tags.flat_map(|tag| self.spellings(shape, tag, place)));
        let is_known = |name| known.iter().any(|tag| type_of(tag) == name);
        let mut types = alloc::vec!["string"];
        types.extend((holds == Other::Raw || is_known("integer")).then_some("number"));
        types.extend(is_known("boolean").then_some("boolean"));
        except(of_types(types), known)
    }
}
