//! A map as JSON: an object of its own, or a catch-all.

use alloc::string::String;

use super::Map;
use crate::error::Result;
use crate::impls::entries::Store;
use crate::typed::adapter::{Formatted, MarshalAs, Plain, UnmarshalAs};
use crate::typed::format::{Format, MarshalFormat, UnmarshalFormat};
use crate::typed::hooks::Glance;
use crate::typed::slot::write;
use crate::typed::target::read;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// Writes a key as the `String` that it stands for, so that functions registered for that apply.
struct AsString;

impl MarshalAs<str> for AsString {
    writes_as!(|name: &str, enc, pos| write::<String, Plain>(enc, pos, &name.into()));

    #[inline]
    fn __glance(name: &str) -> Glance<'_> {
        Glance::Text(name)
    }
}

/// Read as the `String` that it stands for, which is made only if a function may be registered for that.
impl<'de> JsonUnmarshal<'de> for super::Key {
    reads!('de, |dec, pos| match dec.options.unmarshaler_filter == 0 && dec.byte(pos) == b'"' {
        true => (dec.scanned_string(pos, true)).map(|name| (Self::from_padded(name.padded()), name.span().end)),
        false => read::<String, Plain>(dec, pos).map(|(name, end)| (name.into(), end)),
    });
}

impl<V> Store for Map<V> {
    type Key = super::Key;
    type Value = V;
    type Keys = Map<()>;

    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    fn discard(&mut self, key: &super::Key) -> bool {
        self.remove(key.as_str()).is_some()
    }

    fn discard_all(&mut self, keys: &Self::Keys) {
        self.retain(|key, _| !keys.contains_key(key));
    }

    #[inline]
    fn make_room(&mut self, guess: impl FnOnce() -> usize) {
        self.reserve(guess());
    }

    #[inline]
    fn upsert(
        &mut self,
        key: super::Key,
        visit: impl FnOnce(Option<&mut V>) -> Result<Option<V>>,
    ) -> Result<()> {
        match self.position(key.as_str()) {
            Some(position) => drop(visit(Some(self.value_at_mut(position)))?),
            None => {
                if let Some(value) = visit(None)? {
                    self.push_unique(key, value);
                }
            }
        }
        Ok(())
    }
}

impl<V, A: MarshalAs<V>> MarshalAs<Map<V>> for Map<A> {
    adapts_map!(write Map<V>, str, AsString, A);
}

impl<'de, V, A: UnmarshalAs<'de, V>> UnmarshalAs<'de, Map<V>> for Map<A> {
    adapts_map!(read 'de, Map<V>, Plain, A);

    fn __clone(map: &Map<V>) -> Option<Map<V>> {
        map.iter()
            .map(|(name, value)| Some((name, A::__clone(value)?)))
            .collect()
    }
}

static_parts!([V] Map<V> => V);
measured!([V] Map<V>);

impl<V: JsonMarshal> JsonMarshal for Map<V> {
    marshals_through!(Map<Plain>);
    facts!(V::__facts().in_map());
    registrable_with!(V);
}

impl<'de, V: JsonUnmarshal<'de>> JsonUnmarshal<'de> for Map<V> {
    unmarshals_through!('de, Map<Plain>);
    registrable_with!('de, V);
}

impl<F: Format, V: MarshalFormat<F>> MarshalFormat<F> for Map<V> {
    format_through!(Map<Formatted<F>>);
}

impl<'de, F: Format, V: UnmarshalFormat<'de, F>> UnmarshalFormat<'de, F> for Map<V> {
    format_through!('de, Map<Formatted<F>>);
}

emit_formats!(write [V] Map<V>);
emit_formats!(read [V] Map<V>);
catch_all_map!(Map<V>, str as AsString, write [V: JsonMarshal], read 'de [V: JsonUnmarshal<'de>]);
