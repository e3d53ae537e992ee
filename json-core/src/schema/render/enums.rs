//! Enums that are values of their own, and their tags.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::cases::Level;
use super::scalars::MAYBE_WHOLE;
use super::{Place, Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::schema::derived::{Enum, Holds, Style, Tag, Tagging, Variant};
use crate::schema::keywords::{
    ANYTHING, NOTHING, and, any_of, described, matching, noted, null, one_of_values, with,
};
use crate::schema::patterns;
use crate::table::model::flag;
use crate::value::{Map, Value};

/// A tag as a member's name.
pub(super) fn name_of(tag: &Tag) -> String {
    tag.as_str().map_or_else(|| tag.to_string(), String::from)
}

/// Of the kind `schema`, but none of `values`.
fn except(schema: Value, values: Vec<Value>) -> Value {
    match values.is_empty() {
        true => schema,
        false => with(schema, "not", with(ANYTHING, "enum", values)),
    }
}

impl Renderer<'_> {
    pub(super) fn enumeration(&mut self, shape: &Enum, place: Place<'static>) -> Result<Value> {
        let mut alternatives = match shape.tagging {
            Tagging::External | Tagging::Discriminant => self.external(shape, place)?,
            Tagging::Untagged => Vec::new(),
            Tagging::Internal(_) | Tagging::Adjacent(..) => {
                // The fields of a tagged variant are no more required for the untagged ones beside it.
                let is_attempt = place.is_attempt && shape.untagged().next().is_none();
                let place = Place {
                    is_attempt,
                    ..place
                };
                let cases = self.lift_tagged(shape, &Level::top(self, place), &Self::one_case())?;
                alloc::vec![self.objects(cases)?]
            }
        };
        if !self.reads() && matches!(shape.other(), Some((_, Holds::Raw))) {
            return Ok(ANYTHING);
        }
        for variant in shape.untagged() {
            let is_attempt = self.is_complete();
            let payload = self.body(
                &variant.body,
                Place {
                    is_attempt,
                    ..place
                },
            )?;
            alternatives.push(described(payload, &variant.docs));
        }
        Ok(any_of(alternatives))
    }

    fn external(&mut self, shape: &Enum, place: Place<'static>) -> Result<Vec<Value>> {
        let (units, with_data): (Vec<_>, Vec<_>) = shape
            .tagged()
            .partition(|variant| variant.body.style == Style::Unit);
        let mut alternatives = alloc::vec![self.unit_names(shape, &units, place)];
        let has_objects = shape.tagging == Tagging::External && !place.is_key;
        if has_objects {
            for variant in with_data {
                let name = name_of(&variant.tags[0]);
                let payload = self.at(&name, |this| this.payload(&variant.body, place))?;
                alternatives.push(described(
                    self.one_member(shape, &[variant], payload),
                    &variant.docs,
                ));
            }
            if self.is_complete() && !units.is_empty() {
                alternatives.push(self.one_member(shape, &units, null()));
            }
        }
        match shape.other() {
            None => {}
            Some(_) if self.purpose == Purpose::Llm => {}
            Some((variant, Holds::Name)) => {
                let held = self.body(&variant.body, place)?;
                let taken = shape
                    .tagged()
                    .filter(|variant| variant.body.style != Style::Unit);
                let held = except(
                    held,
                    taken.flat_map(|variant| variant.tags.clone()).collect(),
                );
                alternatives.push(described(held, &variant.docs));
            }
            Some((_, holds)) if self.reads() => {
                alternatives.push(self.unknown_tag(shape, holds, place));
                let names = shape
                    .tagged()
                    .flat_map(|variant| &variant.tags)
                    .map(|tag| name_of(tag).into());
                let all_known = with(ANYTHING, "propertyNames", one_of_values(names.collect()));
                alternatives
                    .extend(has_objects.then(|| with(json!({"type": "object"}), "not", all_known)));
            }
            Some(_) => {}
        }
        Ok(alternatives)
    }

    /// The bare tags of the `units`, with their documentation.
    fn unit_names(&self, shape: &Enum, units: &[&Variant], place: Place<'_>) -> Value {
        let names = self.tags(shape, units, place);
        if place.is_key || units.iter().all(|unit| unit.docs.is_empty()) {
            return names;
        }
        if self.purpose == Purpose::Llm {
            let documented = units.iter().filter(|unit| !unit.docs.is_empty());
            let lines = documented.map(|unit| alloc::format!("{}: {}", unit.tags[0], unit.docs));
            return noted(names, &Vec::from_iter(lines).join("\n"));
        }
        let each = units
            .iter()
            .map(|unit| described(self.tag(shape, unit, place), &unit.docs));
        and(
            names,
            alloc::vec![with(ANYTHING, "anyOf", Vec::from_iter(each))],
        )
    }

    /// An object whose one member has the name of one of the `variants`.
    fn one_member(&self, shape: &Enum, variants: &[&Variant], payload: Value) -> Value {
        let tags = variants
            .iter()
            .flat_map(|variant| self.accepted(&variant.tags));
        let names = Vec::from_iter(tags.map(|tag| Value::from(name_of(tag))));
        let object = json!({"type": "object"});
        let names = any_of([one_of_values(names), self.in_other_cases(shape, variants)]);
        match names["enum"].as_array().map(|names| &names[..]) {
            Some([name @ Value::String(text)]) => {
                let object = with(
                    object,
                    "properties",
                    Map::from_iter([(text.clone(), payload)]),
                );
                with(
                    with(object, "required", [name.clone()]),
                    "additionalProperties",
                    false,
                )
            }
            _ => {
                let object = with(
                    with(object, "propertyNames", names),
                    "additionalProperties",
                    payload,
                );
                with(with(object, "minProperties", 1), "maxProperties", 1)
            }
        }
    }

    /// A name and its aliases, or the name alone where one spelling will do.
    pub(super) fn accepted<'n, T>(&self, names: &'n [T]) -> &'n [T] {
        &names[..if self.is_complete() {
            names.len()
        } else {
            names.len().min(1)
        }]
    }

    /// The tag of one variant.
    pub(super) fn tag(&self, shape: &Enum, variant: &Variant, place: Place<'_>) -> Value {
        let tags = self.tags(shape, &[variant], place);
        match tags["enum"].as_array().map(|values| &values[..]) {
            Some([only]) if self.purpose != Purpose::Llm => with(ANYTHING, "const", only.clone()),
            _ => tags,
        }
    }

    fn tags(&self, shape: &Enum, variants: &[&Variant], place: Place<'_>) -> Value {
        let tags = variants
            .iter()
            .flat_map(|variant| self.accepted(&variant.tags));
        let values = tags.flat_map(|tag| self.spellings(shape, tag, place));
        let is_loose =
            shape.tagging == Tagging::Discriminant && self.setting(place.modes).is_loose();
        let loose = is_loose.then(|| matching(patterns::whole(&[MAYBE_WHOLE.into()])));
        any_of(
            [
                one_of_values(values.collect()),
                self.in_other_cases(shape, variants),
            ]
            .into_iter()
            .chain(loose),
        )
    }

    /// The values that are this tag.
    fn spellings(&self, shape: &Enum, tag: &Tag, place: Place<'_>) -> Vec<Value> {
        let is_integer = tag.is_number();
        let is_loose = self.setting(place.modes).is_loose();
        let is_quoted = place.is_key || is_integer && place.is_quoted;
        let is_also_quoted = is_loose || self.is_complete() && place.is_quoted;
        // A tag in a table is read bare even where it is written in quotes.
        let is_also_bare = self.is_complete()
            && !place.is_key
            && (is_loose || shape.tagging != Tagging::Discriminant);
        let bare = (!is_quoted || is_also_bare).then(|| tag.clone());
        bare.into_iter()
            .chain((is_quoted || is_also_quoted).then(|| name_of(tag).into()))
            .collect()
    }

    /// The tags as `case = "ignore"` reads them.
    fn in_other_cases(&self, shape: &Enum, variants: &[&Variant]) -> Value {
        let names = variants
            .iter()
            .flat_map(|variant| &variant.tags)
            .filter_map(Value::as_str);
        let alternatives = Vec::from_iter(names.map(|name| patterns::in_any_case(name, false)));
        match self.is_complete() && shape.flags & flag::IGNORE_CASE != 0 && !alternatives.is_empty()
        {
            true => matching(patterns::whole(&alternatives)),
            false => NOTHING,
        }
    }

    /// A tag that only the `other` variant takes.
    pub(super) fn unknown_tag(&self, shape: &Enum, holds: Holds, place: Place<'_>) -> Value {
        let tags = shape.tagged().flat_map(|variant| &variant.tags);
        let known = Vec::from_iter(tags.flat_map(|tag| self.spellings(shape, tag, place)));
        let kinds = [
            ("string", Value::is_string as fn(&Value) -> bool),
            ("number", Value::is_number),
            ("boolean", Value::is_boolean),
        ];
        let is_taken = |(name, is_kind): &(&str, fn(&Value) -> bool)| {
            *name == "string"
                || holds == Holds::Raw && *name == "number"
                || known.iter().any(is_kind)
        };
        let kinds = Vec::from_iter(kinds.into_iter().filter(is_taken).map(|(name, _)| name));
        let schema = match kinds[..] {
            [only] => with(ANYTHING, "type", only),
            _ => with(ANYTHING, "type", kinds),
        };
        except(schema, known)
    }
}
