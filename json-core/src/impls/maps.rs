//! `BTreeMap` and `HashMap`, and the macros that make a type a map.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, btree_map};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
#[cfg(feature = "std")]
use std::collections::{HashMap, hash_map};

/// A key that any name can be, as a catch-all needs.
#[diagnostic::on_unimplemented(
    message = "a map with `{Self}` keys cannot be embedded",
    note = "a catch-all takes members of any name, so its keys must be strings"
)]
pub trait StringKey {}

impl StringKey for String {}
impl StringKey for &str {}
impl StringKey for Box<str> {}
impl StringKey for Rc<str> {}
impl StringKey for Arc<str> {}
impl StringKey for Cow<'_, str> {}

/// The body of the adapter impls for a map that is a `Store` and has `iter` and `is_empty`.
macro_rules! adapts_map {
    (write $type:ty, $key:ty, $key_adapter:ty, $value_adapter:ty) => {
        writes_as!(|map: &$type, enc, pos| {
            $crate::impls::entries::write_map::<$key, _, $key_adapter, $value_adapter>(
                enc,
                pos,
                map.iter(),
            )
        });
        zero_when_empty!($type);
    };
    (read $de:lifetime, $type:ty, $key_adapter:ty, $value_adapter:ident, clone: $clone:expr) => {
        reads_as! { $de, $type, |dec, pos, out| {
            let mut map = <$type>::default();
            let end = Self::__merge(&mut map, dec, pos)?;
            Ok(out.fill(map, end))
        }, merge |map, dec, pos| {
            if dec.context.reuses {
                map.clear();
            }
            $crate::impls::entries::read_map::<$type, $key_adapter, $value_adapter>(map, dec, pos)
        }}

        const __READ_FACTS: $crate::typed::read_facts::ReadFacts<$type> =
            $crate::typed::read_facts::ReadFacts {
                reuse: $crate::typed::read_facts::Reuse::ByMergingOrEmptying,
                check: check_each!($value_adapter, |map| map.values_mut()),
                reset: |map| {
                    map.clear();
                    true
                },
                clone: $clone,
                ..$crate::typed::read_facts::ReadFacts::usual::<Self>()
            };

        #[inline]
        fn zero_as() -> Option<$type> {
            Some(Default::default())
        }
    };
}

/// Makes a map that is a `Store` and has `iter` and `is_empty` a catch-all, under the two lists
/// of generics. `$key` is what `iter` gives references to, and `$key_adapter` writes it.
macro_rules! catch_all_map {
    ($type:ty, $key:ty as $key_adapter:ty, write [$($write:tt)*], read $de:lifetime [$($read:tt)*]) => {
        const _: () = {
            use $crate::typed::adapter::Plain;
            use $crate::impls::entries;
            use $crate::table::raw::CatchAll;
            use $crate::table::write::{Claim, Members};
            use $crate::error::Result;
            use $crate::text::{Decoder, Encoder};

            impl<$($write)*> Members for $type {
                fn has_members(&self) -> bool {
                    !self.is_empty()
                }

                fn write_members(&self, enc: &mut Encoder<'_>, pos: usize, claim: Claim<'_>) -> Result<usize> {
                    entries::write_entries::<$key, _, $key_adapter, Plain>(enc, pos, self.iter(), Some(claim))
                }
            }

            impl<$de, $($read)*> CatchAll<$de> for $type {
                fn empty(&mut self) {
                    self.clear();
                }

                fn read_member(&mut self, dec: &mut Decoder<$de>, pos: usize) -> Result<usize> {
                    if dec.is_patch() && dec.byte(pos) == b'{' {
                        return entries::read_map::<Self, Plain, Plain>(self, dec, pos);
                    }
                    entries::read_entry::<Self, Plain, Plain>(self, dec, pos, false, usize::MAX)
                }
            }

            $crate::table::write::writes_embedded!([$($write)*] $type);
            $crate::table::raw::embeddable!($type, $de [$($read)*]);
        };
    };
}

/// Every impl for `$name<K, V>` or `$name<K, V, S>`, whose `entry` method gives an `$entry`. The
/// bounds are those that building one needs.
macro_rules! map {
    ($name:ident<K, V $(, $hasher:ident: [$($hasher_bound:tt)*])?>, K: $bound:tt, $entry:path, $remove:ident) => {
        map!(@ $name, $name<K, T $(, $hasher)?>, $name<K, () $(, $hasher)?>, [$($hasher: 'static)?],
            [$($hasher: 'static + $($hasher_bound)*)?], $bound, $entry, $remove $(, $hasher)?);
    };
    (@ $name:ident, $type:ty, $keys:ty, [$($write:tt)*], [$($read:tt)*], [$($bound:tt)*], $entry:path, $remove:ident $(, $hasher:ident)?) => {
        const _: () = {
            use $entry as Entry;
            use $crate::error::Result;
            use $crate::typed::adapter::{MarshalAs, UnmarshalAs};
            use $crate::impls::entries::Store;
            use $crate::impls::maps::StringKey;
            use $crate::typed::traits::{JsonMarshal, JsonUnmarshal};

            impl<K: $($bound)*, T, $($read)*> Store for $type {
                type Key = K;
                type Value = T;
                type Keys = $keys;

                #[inline]
                fn count(&self) -> usize {
                    self.len()
                }

                fn discard(&mut self, key: &K) -> bool {
                    self.$remove(key).is_some()
                }

                fn discard_all(&mut self, keys: &$keys) {
                    self.retain(|key, _| !keys.contains_key(key));
                }
                $(
                    #[doc = concat!("Growing would hash each key again with `", stringify!($hasher), "`.")]
                    #[inline]
                    fn make_room(&mut self, guess: impl FnOnce() -> usize) {
                        self.reserve(guess());
                    }
                )?

                #[inline]
                fn upsert(&mut self, key: K, visit: impl FnOnce(Option<&mut T>) -> Result<Option<T>>) -> Result<()> {
                    match self.entry(key) {
                        Entry::Occupied(mut entry) => drop(visit(Some(entry.get_mut()))?),
                        Entry::Vacant(entry) => {
                            if let Some(value) = visit(None)? {
                                entry.insert(value);
                            }
                        }
                    }
                    Ok(())
                }
            }

            impl<K, T, KA: MarshalAs<K>, A: MarshalAs<T>, $($write)*> MarshalAs<$type> for $name<KA, A> {
                adapts_map!(write $type, K, KA, A);
            }

            impl<'de, K: $($bound)*, T, KA: UnmarshalAs<'de, K>, A: UnmarshalAs<'de, T>, $($read)*>
                UnmarshalAs<'de, $type> for $name<KA, A>
            {
                adapts_map!(read 'de, $type, KA, A, clone: |map| {
                    map.iter().map(|(key, value)| fact!(KA.clone)(key).zip(fact!(A.clone)(value))).collect()
                });
            }

            container!([$($write)*] $type, $name<Plain, Plain>, $name<Plain, Formatted<F>> where F: Format,
                key: K, facts: T::__facts().in_map(), read: [K: $($bound)*, $($read)*]);
            measured!([K, T, $($write)*] $type);
            emit_formats!(write [K, T, $($write)*] $type);
            emit_formats!(read [K, T, $($write)*] $type);
            catch_all_map!($type, K as $crate::typed::adapter::Plain,
                write [K: JsonMarshal + StringKey, T: JsonMarshal, $($write)*],
                read 'de [K: JsonUnmarshal<'de> + StringKey + $($bound)*, T: JsonUnmarshal<'de>, $($read)*]);
        };
    };
}

map!(BTreeMap<K, V>, K: [Ord], btree_map::Entry, remove);
#[cfg(feature = "std")]
map!(HashMap<K, V, S: [BuildHasher + Default]>, K: [Eq + Hash], hash_map::Entry, remove);
