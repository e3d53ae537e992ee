//! A map as JSON: an object of its own, or a catch-all.

use alloc::string::String;

use super::Map;
use crate::error::Result;
use crate::impls::entries::Store;
use crate::text::Decoder;
use crate::typed::adapter::{MarshalAs, Plain, UnmarshalAs};
use crate::typed::hooks::Glance;
use crate::typed::slot::write;
use crate::typed::target::{read, read_keyed};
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_new<'de, VA: UnmarshalAs<'de, V>>(
        &mut self,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Option<Result<usize>> {
        let (name, end) = dec.short_string(pos)?;
        let key = super::Key::inline(name.padded())?;
        if dec.options.unmarshaler_filter != 0
            || dec.is_patch()
            || self.contains_key(name.padded().as_str())
        {
            return None;
        }
        dec.mark_name(pos);
        let end = match dec.colon(end) {
            Ok(pos) => read_keyed::<_, V, VA>(dec, pos, &mut self.members, key),
            failed => failed,
        };
        Some(end.inspect(|_| self.pushed()))
    }

    #[inline]
    fn upsert(
        &mut self,
        key: super::Key,
        visit: impl FnOnce(Option<&mut V>) -> Result<Option<V>>,
    ) -> Result<()> {
        match self.get_index_of(key.as_str()) {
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
    adapts_map!(read 'de, Map<V>, Plain, A, clone: |map| {
        map.iter().map(|(name, value)| Some((name, fact!(A.clone)(value)?))).collect()
    });
}

container!([] Map<T>, Map<Plain>, Map<Formatted<F>> where F: Format, facts: T::__facts().in_map());
measured!([V] Map<V>);
emit_formats!(write [V] Map<V>);
emit_formats!(read [V] Map<V>);
catch_all_map!(Map<V>, str as AsString, write [V: JsonMarshal], read 'de [V: JsonUnmarshal<'de>]);
