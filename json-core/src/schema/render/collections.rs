//! Sequences, bytes, tuples and maps.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::scalars::counted;
use super::{Place, Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::options::switches::{
    FORMAT_BYTES_WITH_LEGACY_SEMANTICS, PARSE_BYTES_WITH_LOOSE_RFC4648,
    UNMARSHAL_ARRAY_FROM_ANY_LENGTH,
};
use crate::schema::description::Schema;
use crate::schema::form::{Bytes, Form, Sequence, Size, Wrapper};
use crate::schema::keywords::{ANYTHING, NOTHING, any_of, distinct, null, set, with};
use crate::schema::patterns::{self, Alphabet};
use crate::value::Value;

const ITEM_COUNTS: [&str; 2] = ["minItems", "maxItems"];

impl Renderer<'_> {
    pub(super) fn takes_any_length(&self) -> bool {
        self.setting(0).admits(UNMARSHAL_ARRAY_FROM_ANY_LENGTH)
    }

    pub(super) fn sequence(&mut self, sequence: &Sequence, place: Place<'_>) -> Result<Value> {
        let (setting, limits) = (self.setting(place.modes), &place.limits.len);
        let len = match sequence.size {
            Size::Any => limits.clone(),
            Size::AtMost(most) => *limits.start()..=most.min(*limits.end()),
            Size::Exactly(_) if self.takes_any_length() => 0..=usize::MAX,
            Size::Exactly(len) => len..=len,
        };
        let is_fixed = matches!(sequence.size, Size::Exactly(_));
        let is_array_anyway =
            setting.has_serde_forms() || is_fixed && self.options.get_format_byte_array_as_array();
        let rendered = match sequence.bytes {
            Bytes::In(alphabet) => self.bytes(alphabet, &len, place),
            Bytes::ByDefault if !is_array_anyway && self.is_byte(&sequence.item) => {
                let string = self.bytes(Alphabet::BASE64, &len, place);
                match setting.admits(FORMAT_BYTES_WITH_LEGACY_SEMANTICS) {
                    true => any_of([string, self.array(sequence, &len, place)?]),
                    false => string,
                }
            }
            _ => self.array(sequence, &len, place)?,
        };
        let by_option = self.options.get_format_nil_slice_as_null() && !is_fixed;
        Ok(self.or_nil(rendered, place, by_option))
    }

    /// Adds the `null` that an empty collection may be written as. Under `emitnull` it is read too.
    fn or_nil(&self, rendered: Value, place: Place<'_>, by_option: bool) -> Value {
        let is_written = place.empty_is_null.unwrap_or(by_option && !self.reads());
        match is_written && self.purpose != Purpose::Llm && place.limits.len.contains(&0) {
            true => any_of([rendered, null()]),
            false => rendered,
        }
    }

    /// Whether `test` holds for the built-in type that `schema` is, under no adapter.
    fn is_plainly(&self, schema: &Schema, test: fn(&Form) -> bool) -> bool {
        match &*schema.form {
            Form::Wrapper(inner, Wrapper::Registered(_)) => self.is_plainly(inner, test),
            Form::Type(..) => self.resolve(schema, 0).is_some_and(|own| test(&own.form)),
            form => test(form),
        }
    }

    fn is_byte(&self, item: &Schema) -> bool {
        self.is_plainly(
            item,
            |form| matches!(form, Form::Integer(integer) if integer.is_byte),
        )
    }

    fn array(
        &mut self,
        sequence: &Sequence,
        len: &RangeInclusive<usize>,
        place: Place<'_>,
    ) -> Result<Value> {
        let item = self.at("*", |this| this.value(&sequence.item, place.inner()))?;
        if let (Size::Exactly(len), true) = (sequence.size, self.takes_any_length()) {
            // The excess is dropped unread. A long array's elements are not listed one by one.
            const MOST_LISTED: usize = 32;
            let least = if self.has_zero(&sequence.item) {
                0
            } else {
                len
            };
            return Ok(positional(
                alloc::vec![item; len.min(MOST_LISTED)],
                least..=usize::MAX,
            ));
        }
        let mut schema = json!({"type": "array"});
        if item != ANYTHING {
            set(&mut schema, "items", item);
        }
        // Other values that differ may still be written alike.
        let is_distinct =
            |form: &Form| matches!(form, Form::Integer(_) | Form::String(_) | Form::Bool);
        let is_registered = self.options.get_marshalers().is_some();
        if sequence.is_set
            && !self.reads()
            && !is_registered
            && self.is_plainly(&sequence.item, is_distinct)
        {
            set(&mut schema, "uniqueItems", true);
        }
        Ok(counted(schema, len, ITEM_COUNTS))
    }

    fn bytes(&self, alphabet: Alphabet, len: &RangeInclusive<usize>, place: Place<'_>) -> Value {
        let setting = self.setting(place.modes);
        let schema = with(json!({"type": "string"}), "contentEncoding", alphabet.name);
        let alphabets = match setting.is_loose() {
            true => alphabet.with_relatives(),
            false => alloc::vec![alphabet],
        };
        let broken = Vec::from_iter(alphabets.iter().filter_map(|each| each.with_line_breaks()));
        if setting.admits(PARSE_BYTES_WITH_LOOSE_RFC4648) && !broken.is_empty() {
            return with(schema, "pattern", patterns::whole(&distinct(broken)));
        }
        if !self.reads() && *len == (0..=usize::MAX) {
            return schema;
        }
        let encodings = distinct(alphabets.iter().flat_map(|each| each.encodings(len)));
        if encodings.is_empty() {
            return NOTHING;
        }
        let schema = with(schema, "pattern", patterns::whole(&encodings));
        if Alphabet::counts(len) {
            return schema;
        }
        let lengths = |len: usize| {
            alphabets
                .iter()
                .map(move |each| each.encoded_len(len).unwrap_or(usize::MAX))
        };
        let len = lengths(*len.start()).min().unwrap_or(0)
            ..=lengths(*len.end()).max().unwrap_or(usize::MAX);
        counted(schema, &len, ["minLength", "maxLength"])
    }

    pub(super) fn tuple(&mut self, parts: &[Schema], place: Place<'_>) -> Result<Value> {
        let mut items = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            items.push(self.at(&index.to_string(), |this| this.value(part, place.inner()))?);
        }
        let len = match self.takes_any_length() {
            true => {
                parts
                    .iter()
                    .rposition(|part| !self.has_zero(part))
                    .map_or(0, |last| last + 1)..=usize::MAX
            }
            false => parts.len()..=parts.len(),
        };
        Ok(positional(items, len))
    }

    pub(super) fn map(&mut self, key: &Schema, value: &Schema, place: Place<'_>) -> Result<Value> {
        if self.purpose == Purpose::Llm {
            let reason = "a map cannot be a closed object, since its names are not known";
            return Err(self.unsupported(reason, "use a struct, or a `Vec` of entries"));
        }
        let mut schema = json!({"type": "object"});
        if let Some(names) = self.names(key, place)? {
            set(&mut schema, "propertyNames", names);
        }
        let value = self.at("*", |this| this.value(value, place.inner()))?;
        if value != ANYTHING {
            set(&mut schema, "additionalProperties", value);
        }
        let schema = counted(
            schema,
            &place.limits.len,
            ["minProperties", "maxProperties"],
        );
        Ok(self.or_nil(schema, place, self.options.get_format_nil_map_as_null()))
    }

    /// The schema of a map's names, unless any will do.
    pub(super) fn names(&mut self, key: &Schema, place: Place<'_>) -> Result<Option<Value>> {
        let place = Place {
            is_key: true,
            is_quoted: true,
            ..place.inner()
        };
        let names = self.at("*", |this| this.render(key, place))?;
        Ok(Some(names).filter(|names| *names != ANYTHING && *names != json!({"type": "string"})))
    }
}

/// An array whose first elements are these, in order.
pub(super) fn positional(items: Vec<Value>, len: RangeInclusive<usize>) -> Value {
    let mut schema = json!({"type": "array"});
    if !items.is_empty() {
        set(&mut schema, "prefixItems", items);
    }
    counted(schema, &len, ITEM_COUNTS)
}
