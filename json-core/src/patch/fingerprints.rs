//! Hashes of values. Those of containers are kept, so that comparing at every level stays linear.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use hashbrown::HashTable;

use super::values::children;
use crate::keyed_hash::hash;
use crate::value::Value;

#[derive(Default)]
pub(super) struct Fingerprints<'a> {
    /// By address.
    known: HashTable<(usize, u64)>,
    values: PhantomData<&'a Value>,
}

fn join(left: u64, right: u64) -> u64 {
    hash(&(u128::from(left) << 64 | u128::from(right)).to_le_bytes())
}

struct Chain(u64);

impl Hasher for Chain {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = self.0.rotate_left(23) ^ hash(bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn spread(address: usize) -> u64 {
    (address as u64)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(26)
}

impl<'a> Fingerprints<'a> {
    pub(super) fn are_equal(&mut self, left: &'a Value, right: &'a Value) -> bool {
        (children(left).is_none() || self.of(left) == self.of(right)) && left == right
    }

    /// A hash that equal values share.
    pub(super) fn of(&mut self, value: &'a Value) -> u64 {
        let mut pending = Vec::new();
        loop {
            if let Some(print) = self.ready(value) {
                return print;
            }
            pending.push((value, false));
            while let Some((container, are_children_known)) = pending.pop() {
                let items = children(container).into_iter().flatten();
                if are_children_known {
                    self.learn(container);
                } else if self.ready(container).is_none() {
                    pending.push((container, true));
                    let inner = items.filter(|(_, child)| children(child).is_some());
                    pending.extend(inner.map(|(_, child)| (child, false)));
                }
            }
        }
    }

    /// The hash of a scalar, or of a container that has been learned.
    fn ready(&self, value: &Value) -> Option<u64> {
        if children(value).is_none() {
            let mut chain = Chain(0);
            value.hash(&mut chain);
            return Some(chain.finish());
        }
        let address = core::ptr::from_ref(value).addr();
        let found = self.known.find(spread(address), |known| known.0 == address);
        found.map(|known| known.1)
    }

    fn learn(&mut self, container: &Value) {
        let items = children(container).into_iter().flatten();
        let print = items.fold(u64::from(container.is_object()), |print, (name, child)| {
            let child = self.ready(child).unwrap_or_default();
            match name {
                // The order of members does not count.
                Some(name) => print.wrapping_add(join(hash(name.as_bytes()), child)),
                None => join(print, child),
            }
        });
        let address = core::ptr::from_ref(container).addr();
        self.known
            .insert_unique(spread(address), (address, print), |known| spread(known.0));
    }
}
