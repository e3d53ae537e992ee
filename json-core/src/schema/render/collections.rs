//! Sequences, bytes, tuples and maps.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::RangeInclusive;

use super::{Place, Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::options::switches::{
    FORMAT_BYTES_WITH_LEGACY_SEMANTICS, PARSE_BYTES_WITH_LOOSE_RFC4648,
    UNMARSHAL_ARRAY_FROM_ANY_LENGTH,
};
use crate::schema::description::Schema;
use crate::schema::form::{Collection, Form, Sequence, Size, Wrapper};
use crate::schema::keywords::{
    ANYTHING, NOTHING, any_of, counted, distinct, or_null, say, set, with,
};
use crate::schema::llm;
use crate::schema::patterns::{self, Alphabet};
use crate::value::Value;

/// The item, whatever function may be registered for it.
fn plain(item: &Schema) -> &Schema {
    match &*item.form {
        Form::Wrapper(inner, Wrapper::Registered(_)) => plain(inner),
        _ => item,
    }
}

impl Renderer<'_> {
    pub(super) fn takes_any_length(&self) -> bool {
        self.admits(UNMARSHAL_ARRAY_FROM_ANY_LENGTH)
    }

    pub(super) fn sequence(&mut self, sequence: &Sequence, place: Place<'_>) -> Result<Value> {
        let limits = &place.limits.len;
        let len = match sequence.size {
            Size::Any => limits.clone(),
            Size::AtMost(most) => *limits.start()..=most.min(*limits.end()),
            Size::Exactly(_) if self.takes_any_length() => 0..=usize::MAX,
            Size::Exactly(len) => len..=len,
        };
        let is_fixed = matches!(sequence.size, Size::Exactly(_));
        let is_array_anyway =
            place.has_serde_forms() || is_fixed && self.options.get_format_byte_array_as_array();
        let is_byte =
            matches!(*plain(&sequence.item).form, Form::Type(id, _) if id == TypeId::of::<u8>());
        let rendered = match sequence.kind {
            Collection::Bytes(alphabet) => self.bytes(alphabet, &len, place),
            Collection::Slice if !is_array_anyway && is_byte => {
                let string = self.bytes(Alphabet::BASE64, &len, place);
                match self.admits(FORMAT_BYTES_WITH_LEGACY_SEMANTICS) {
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
        let has_null = is_written && place.limits.len.contains(&0) && !self.is_for_sending();
        or_null(rendered, has_null)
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
            let has_zero = self.has_zero(&sequence.item);
            let least = if has_zero { 0 } else { len };
            return self.positional(alloc::vec![item; len.min(MOST_LISTED)], least);
        }
        let mut schema = json!({"type": "array"});
        say(&mut schema, "items", item);
        // Other values that differ may still be written alike.
        if matches!(sequence.kind, Collection::Set)
            && !self.is_complete()
            && self.options.get_marshalers().is_none()
            && let Some(item) = self.resolve(plain(&sequence.item), 0)
            && matches!(*item.form, Form::Integer(_) | Form::String(_) | Form::Bool)
        {
            set(&mut schema, "uniqueItems", true);
        }
        Ok(counted(schema, len, "Items"))
    }

    fn bytes(&self, alphabet: Alphabet, len: &RangeInclusive<usize>, place: Place<'_>) -> Value {
        let schema = json!({"type": "string", "contentEncoding": alphabet.name});
        let alphabets = match self.is_loose(place.modes) {
            true => alphabet.with_relatives(),
            false => alloc::vec![alphabet],
        };
        let broken = Vec::from_iter(alphabets.iter().filter_map(|each| each.with_line_breaks()));
        if self.admits(PARSE_BYTES_WITH_LOOSE_RFC4648) && !broken.is_empty() {
            return with(schema, "pattern", patterns::whole(&distinct(broken)));
        }
        if !self.is_detailed() && *len == (0..=usize::MAX) {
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
        let lengths = |len| (alphabets.iter()).map(move |each| each.encoded_len(len));
        let len = lengths(*len.start()).min().unwrap_or(0)..=lengths(*len.end()).max().unwrap_or(0);
        counted(schema, &len, "Length")
    }

    pub(super) fn tuple(&mut self, parts: &[Schema], place: Place<'_>) -> Result<Value> {
        let mut items = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            items.push(self.at(&index.to_string(), |this| this.value(part, place.inner()))?);
        }
        let is_needed = |part| !(self.takes_any_length() && self.has_zero(part));
        let last_needed = parts.iter().rposition(is_needed);
        self.positional(items, last_needed.map_or(0, |last| last + 1))
    }

    /// An array of these elements in order, of which the first `least` must be there.
    pub(super) fn positional(&self, items: Vec<Value>, least: usize) -> Result<Value> {
        let is_open = self.takes_any_length();
        let most = if is_open { usize::MAX } else { items.len() };
        let mut schema = json!({"type": "array"});
        say(&mut schema, "prefixItems", items);
        self.admitted(counted(schema, &(least..=most), "Items"))
    }

    pub(super) fn map(&mut self, key: &Schema, value: &Schema, place: Place<'_>) -> Result<Value> {
        if self.purpose == Purpose::Llm {
            return Err(self.located(llm::no_names()));
        }
        let mut schema = json!({"type": "object"});
        say(&mut schema, "propertyNames", self.names(key, place)?);
        let value = self.at("*", |this| this.value(value, place.inner()))?;
        self.allow_others(&mut schema, value);
        let schema = counted(schema, &place.limits.len, "Properties");
        Ok(self.or_nil(schema, place, self.options.get_format_nil_map_as_null()))
    }

    /// Some code generators take an object that says nothing of other members for a closed one.
    pub(super) fn allow_others(&self, object: &mut Value, others: Value) {
        match others == ANYTHING && self.is_published() {
            true => set(object, "additionalProperties", json!({})),
            false => say(object, "additionalProperties", others),
        }
    }

    /// The schema of a map's names, which are strings in any case.
    pub(super) fn names(&mut self, key: &Schema, place: Place<'_>) -> Result<Value> {
        let mut place = place.inner();
        (place.is_key, place.scope.is_quoted) = (true, true);
        let names = self.at("*", |this| this.render(key, place))?;
        let says_nothing = names == json!({"type": "string"});
        Ok(if says_nothing { ANYTHING } else { names })
    }
}
