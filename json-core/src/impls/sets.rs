//! Sets, queues and lists: arrays that are never bytes, and are always replaced when merging.

use alloc::collections::{BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::vec::Vec;
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
#[cfg(feature = "std")]
use std::collections::HashSet;

use super::sequences::{write_elements, write_nil};
use crate::error::Result;
use crate::options::switches::DETERMINISTIC;
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::typed::adapter::MarshalAs;
use crate::typed::slot::write;

/// Writes a collection; one whose order `is_arbitrary` is sorted under `deterministic`.
pub(crate) fn write_collection<'a, T: 'a, A: MarshalAs<T>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    items: impl ExactSizeIterator<Item = &'a T>,
    is_arbitrary: bool,
) -> Result<usize> {
    if items.len() == 0 {
        return write_nil(enc, pos);
    }
    if !is_arbitrary || !enc.options().has(DETERMINISTIC) {
        return write_elements::<T, A>(enc, pos, items);
    }
    enc.buffered(|enc| {
        let mut elements = Vec::with_capacity(items.len());
        let mut end = enc.open(pos, Container::Array)?;
        for item in items {
            let start = enc.element(end)?;
            end = write::<T, A>(enc, start, item)?;
            elements.push((None, start..end));
        }
        enc.sort_items(&elements);
        Ok(enc.close(end, Container::Array))
    })
}

/// Every impl for `$name<T>` or `$name<T, S>`. The bounds are those that building one needs.
macro_rules! collection {
    (
        $name:ident<T $(, $hasher:ident: [$($hasher_bound:tt)*])?>, T: $bound:tt,
        arbitrary: $is_arbitrary:literal
    ) => {
        collection!(@ $name, $name<T $(, $hasher)?>, [$($hasher: 'static)?],
            [$($hasher: 'static + $($hasher_bound)*)?], $bound, $is_arbitrary);
    };
    (@ $name:ident, $type:ty, [$($write:tt)*], [$($read:tt)*], [$($bound:tt)*], $is_arbitrary:literal) => {
        const _: () = {
            use $crate::typed::adapter::{MarshalAs, UnmarshalAs};
            use $crate::typed::read_facts::ReadFacts;
            use $crate::impls::{sequences, sets};

            impl<T, A: MarshalAs<T>, $($write)*> MarshalAs<$type> for $name<A> {
                writes_as!(|value: &$type, enc, pos| {
                    sets::write_collection::<T, A>(enc, pos, value.iter(), $is_arbitrary)
                });
                zero_when_empty!($type);
            }

            impl<'de, T: $($bound)*, A: UnmarshalAs<'de, T>, $($read)*> UnmarshalAs<'de, $type> for $name<A> {
                reads_as!('de, $type, |dec, pos, out| {
                    let mut items = alloc::vec::Vec::new();
                    let end = sequences::read_elements::<T, A>(dec, pos, &mut items)?;
                    Ok(out.fill(items.into_iter().collect(), end))
                }, merge |value, dec, pos| $crate::typed::adapter::replace::<$type, Self>(value, dec, pos));

                fn zero_as() -> Option<$type> {
                    Some(Default::default())
                }

                const __READ_FACTS: ReadFacts<$type> =
                    ReadFacts::usual::<Self>().cloned_by(|items| items.iter().map(fact!(A.clone)).collect());
            }

            container!([$($write)*] $type, $name<Plain>, $name<Formatted<F>> where F: Format,
                read: [T: $($bound)*, $($read)*]);
            measured!([T, $($write)*] $type);
            emit_formats!(write [T, $($write)*] $type);
            emit_formats!(read [T, $($write)*] $type);
        };
    };
}

collection!(VecDeque<T>, T: [], arbitrary: false);
collection!(LinkedList<T>, T: [], arbitrary: false);
collection!(BTreeSet<T>, T: [Ord], arbitrary: false);
collection!(BinaryHeap<T>, T: [Ord], arbitrary: true);
#[cfg(feature = "std")]
collection!(HashSet<T, S: [BuildHasher + Default]>, T: [Eq + Hash], arbitrary: true);
