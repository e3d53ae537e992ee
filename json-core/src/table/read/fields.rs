//! What one field does with a value, with `null`, and with nothing.

use core::mem;

use super::variant::{Allocation, allocate};
use super::{Ops, Owner, Part, Read, release_all};
use crate::error::{Error, Result};
use crate::options::switches::REJECT_MISSING_MEMBERS;
use crate::table::{Field, PATTERN, Place, Table, flag};
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::hooks::Optionality;
use crate::wire::{chunk, simd};

/// The flags under which `null` is not simply the type's business.
pub(super) const NULL_RULES: u16 = flag::REQUIRED | flag::ALL_REQUIRED | flag::DEFAULTED;

/// What came of expecting a field.
pub(super) enum Step {
    /// The member is that field's, and its value starts here.
    Value(&'static Field<Read>, usize),
    Other(Next),
    Failed(Error),
}

/// Whether the object that starts at this stream offset counts as under a container's `required`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn requires_all(dec: &Decoder<'_>, start: u64) -> bool {
    dec.options.has(REJECT_MISSING_MEMBERS) || dec.attempted == start
}

impl Field<Read> {
    /// Every field of a struct or variant has its functions; only tags have none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ops(&self) -> &'static Ops {
        match self.ops {
            Some(ops) => ops,
            None => unreachable!("a tag is never read as a field"),
        }
    }

    /// Goes on to the value if exactly this field's `"name":` is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn predict(&'static self, dec: &mut Decoder<'_>, pos: usize) -> Step {
        self.predict_unless(flag::ESCAPED | flag::LONG | flag::INERT, dec, pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn predict_unless(
        &'static self,
        flags: u16,
        dec: &mut Decoder<'_>,
        mut pos: usize,
    ) -> Step {
        let (pattern, len) = (self.pattern(1), usize::from(self.len) + 3);
        let is_there = match chunk::<PATTERN>(dec.bytes(), pos) {
            _ if self.has(flags) => false,
            Some(input) => simd::common_prefix(input, pattern) >= len,
            None => {
                let is_there;
                (pos, is_there) = dec.goes_on_with(pos, &pattern[..len]);
                is_there
            }
        };
        if !is_there {
            return Step::Other(Next::Item(pos));
        }
        self.enter(dec, pos)
    }

    /// Goes on to the value from this field's `"name":` at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enter(&'static self, dec: &mut Decoder<'_>, pos: usize) -> Step {
        dec.mark_name(pos);
        match dec.after_colon(pos + usize::from(self.len) + 3) {
            Ok(pos) => Step::Value(self, pos),
            Err(error) => Step::Failed(error),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_null_rules(&self) -> bool {
        self.has(NULL_RULES)
    }

    pub(super) fn is_required(&self, requires_all: bool) -> bool {
        let is_excused = || {
            self.has(flag::OMIT_ZERO | flag::OMIT_EMPTY | flag::DEFAULTED)
                || (self.ops().optionality)() != Optionality::Plain
        };
        self.has(flag::REQUIRED)
            || ((requires_all || self.has(flag::ALL_REQUIRED)) && !is_excused())
    }

    /// Reads the value at `pos` into the field, or merges it unless the field `is_fresh`.
    #[inline]
    pub(super) unsafe fn read_value(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
        value: *mut u8,
        is_fresh: bool,
        requires_all: bool,
    ) -> Result<usize> {
        // SAFETY: the functions are those of the field's type.
        unsafe {
            if (requires_all || self.has(NULL_RULES)) && dec.byte(pos) == b'n' {
                return self.read_null(dec, pos, value, is_fresh, requires_all);
            }
            self.step(is_fresh)(dec, pos, value)
        }
    }

    /// Reads an element of a tuple, which replaces what is there and does not merge with it.
    pub(super) unsafe fn read_element(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
        value: *mut u8,
        is_fresh: bool,
        requires_all: bool,
    ) -> Result<usize> {
        // SAFETY: the layout and functions are those of the field's type. After the swap the old
        // value lies aside, where it is dropped.
        unsafe {
            if is_fresh {
                return self.read_value(dec, pos, value, true, requires_all);
            }
            let layout = self.ops().layout;
            let aside = Allocation(allocate(layout), layout);
            let end = self.read_value(dec, pos, aside.0, true, requires_all)?;
            core::ptr::swap_nonoverlapping(aside.0, value, layout.size());
            drop(Owner(aside.0, self.ops().drop));
            Ok(end)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&self, is_fresh: bool) -> super::ReadFn {
        if is_fresh {
            self.ops().read
        } else {
            self.ops().merge
        }
    }

    #[inline(never)]
    unsafe fn read_null(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
        value: *mut u8,
        is_fresh: bool,
        requires_all: bool,
    ) -> Result<usize> {
        let step = self.step(is_fresh);
        let takes_default = (self.ops().optionality)() == Optionality::Plain
            && (is_fresh || !dec.is_ignored_null(pos));
        // SAFETY: the functions are those of the field's type.
        unsafe {
            match self.hook.filter(|_| takes_default) {
                _ if self.is_required(requires_all) => {
                    dec.without_zero(pos, |dec| step(dec, pos, value))
                }
                None => step(dec, pos, value),
                Some(_) => {
                    let end = dec.unit(pos)?;
                    self.fill(value, is_fresh, false);
                    Ok(end)
                }
            }
        }
    }

    /// Gives the field what absence gives it, and returns whether there is such a thing.
    #[inline]
    pub(super) unsafe fn fill(&self, value: *mut u8, is_fresh: bool, requires_all: bool) -> bool {
        // SAFETY: the functions are those of the field's type.
        unsafe {
            match self.hook {
                _ if self.is_required(requires_all) => false,
                Some(default) => default.run(value, is_fresh),
                None => (self.ops().zero)(value, is_fresh),
            }
        }
    }
}

/// The leading fields of a fresh part, which are dropped unless this is forgotten.
pub(super) struct Prefix {
    pub(super) table: &'static Table<Read>,
    pub(super) base: *mut u8,
    pub(super) len: usize,
}

impl Prefix {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn keep(self) -> usize {
        mem::ManuallyDrop::new(self).len
    }
}

impl Drop for Prefix {
    #[cold]
    fn drop(&mut self) {
        // SAFETY: these fields have been initialised, and nothing else owns them.
        unsafe {
            drop_fields(
                Part::root(self.table, Place::at(self.base), true),
                |index| index < self.len,
            )
        };
    }
}

/// Drops the fields that `is_initialised` names.
pub(super) unsafe fn drop_fields(part: Part, is_initialised: impl Fn(usize) -> bool) {
    let indices = (0..part.table.fields.len()).filter(|&index| is_initialised(index));
    // SAFETY: the place is the table's, and these fields are initialised.
    release_all(indices, |index| unsafe { drop_member(part, index) });
}

/// Drops every field and embed of a complete part.
pub(super) unsafe fn drop_part(part: Part) {
    let indices = 0..part.table.fields.len() + part.table.embeds.len();
    // SAFETY: the place is the table's, and all of it is initialised.
    release_all(indices, |index| unsafe { drop_member(part, index) });
}

/// `index` counts the fields and then the embeds.
unsafe fn drop_member(Part { table, place, .. }: Part, index: usize) {
    // SAFETY: the place is the table's.
    drop(unsafe {
        match index.checked_sub(table.fields.len()) {
            None => Owner(place.field(table, index), table.fields[index].ops().drop),
            Some(index) => Owner(place.embed(table, index), table.embeds[index].drop),
        }
    });
}
