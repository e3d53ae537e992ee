//! Gives fields their defaults.

use alloc::boxed::Box;

use super::Draft;
use crate::table::model::{Table, flag};
use crate::table::raw::bits::Bits;
use crate::table::raw::memory::{Allocation, Owner, Room, drop_all};
use crate::table::raw::{Maker, Read};

/// A struct's `default`, which is made once for an object and then taken apart.
pub(super) struct Defaults {
    table: &'static Table<Read>,
    value: Allocation,
    taken: Bits,
}

impl Drop for Defaults {
    fn drop(&mut self) {
        let left = (0..self.table.slot_count()).filter(|&slot| !self.taken.has(slot));
        drop_all(left.map(|slot| self.table.slot(slot)).map(|field| {
            // SAFETY: the memory has held the struct, and this field has not been moved out.
            unsafe {
                Owner::new(
                    self.value.start.add(field.offset as usize),
                    field.ops().drop,
                )
            }
        }));
    }
}

impl Draft<'_, '_> {
    /// Gives a slot its `default`, and returns whether there is one that meets its constraints.
    #[inline(never)]
    pub(in crate::table) fn fill_default(&mut self, slot: usize) -> bool {
        let (field, place) = self.0.slot(slot);
        let (ops, mut room) = (field.ops(), Room::new());
        let aside = room.for_value(ops.layout);
        // SAFETY: the maker and the check are for the slot's type, and so are both memories. The
        // new value is dropped unless it is moved.
        unsafe {
            match (field.hook, self.0.node.default) {
                (Some(maker), _) if (maker.make)(aside.start) => {}
                (None, Some(whole)) if field.has(flag::DEFAULTED) => {
                    self.take_default(whole, slot, aside.start)
                }
                _ => return false,
            }
            let owner = Owner::new(aside.start, ops.drop);
            if field.has(flag::CHECKS_DEFAULT) && ops.check.is_some_and(|check| !check(aside.start))
            {
                return false;
            }
            core::mem::forget(owner);
            let had_value = self.0.has_value(slot);
            self.0.done.set(slot);
            match had_value {
                true => aside.replace(place, ops.drop),
                false => place.copy_from_nonoverlapping(aside.start, ops.layout.size()),
            }
        }
        true
    }

    /// # Safety
    /// `whole` makes the struct that is the body, and `out` is memory for the slot's type.
    unsafe fn take_default(&mut self, whole: &Maker, slot: usize, out: *mut u8) {
        let (table, field) = (self.0.table, self.0.table.slot(slot));
        // Only a name that comes twice needs a field again.
        self.0.defaults.take_if(|defaults| defaults.taken.has(slot));
        // SAFETY: the caller's promise; and the field is moved out only once.
        unsafe {
            let defaults = self.0.defaults.get_or_insert_with(|| {
                let (value, taken) = (Allocation::new(whole.layout), Bits::default());
                assert!((whole.make)(value.start));
                Box::new(Defaults {
                    table,
                    value,
                    taken,
                })
            });
            defaults.taken.set(slot);
            let from = defaults.value.start.add(field.offset as usize);
            out.copy_from_nonoverlapping(from, field.ops().layout.size());
        }
    }

    /// Whether the value that was given meets the constraints in its type.
    pub(in crate::table) fn is_valid(&mut self) -> bool {
        if let Some(variant) = self.0.shape_if_enum().and_then(|_| self.held_variant()) {
            self.begin_variant(variant, true);
        }
        assert!(self.0.body_holds == super::Holds::Given && self.0.lent == 0);
        let is_slot_valid = |slot| {
            let (field, place) = self.0.slot(slot);
            // SAFETY: the check is for the slot's type, and the slot holds a value.
            field
                .ops()
                .check
                .is_none_or(|check| unsafe { check(place) })
        };
        (0..self.0.table.slot_count()).all(is_slot_valid) && self.validate().is_ok()
    }
}
