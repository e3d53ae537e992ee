//! A value that is being read.

mod defaults;
mod fields;

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop};

pub(in crate::table) use fields::{Order, Stop};

use self::defaults::Defaults;
use super::bits::Bits;
use super::memory::{Allocation, Owner, Room, drop_all};
use super::read_ops::{Access, Ops, Read};
use crate::error::Result;
use crate::table::model::{Enum, Field, Node, Shape, Table};
use crate::text::Decoder;
use crate::typed::read_facts::Reuse;

/// What some memory holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// No whole value.
    Nothing,
    /// A value that the draft has built, and drops if it is given up.
    Built,
    /// A value that has another owner. It is merged into, and stays valid whatever happens.
    Given,
}

/// Where the slots of a body lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    /// No body is open.
    Closed,
    /// At their offsets from `base`, in memory that is not the draft's to free.
    InPlace,
    /// At their offsets from `base`, which the draft has allocated.
    Aside,
    /// At their offsets from `base`, which is the state's `spare`.
    Spare,
    /// In the variant that the enum at `base` already has.
    InVariant,
}

/// The state behind a [`Draft`]. `node` describes the memory at `value`, and `table` the *body*:
/// the slots of the struct, or of the variant that has been begun.
pub(super) struct State {
    node: &'static Node<Read>,
    value: *mut u8,
    pub(super) holds: Holds,
    pub(super) table: &'static Table<Read>,
    pub(super) base: *mut u8,
    pub(super) home: Home,
    pub(super) body_holds: Holds,
    /// Each of the table's `blanks` that is not done holds its zero all the same.
    pub(super) is_blank: bool,
    /// The value that was given is only reused for its memory. Outside this module, the draft seems
    /// to have no more than what has been read into it.
    pub(super) is_stale: bool,
    /// Memory for another value of an enum, or null.
    pub(super) spare: *mut u8,
    defaults: Option<Box<Defaults>>,
    pub(super) variant: u32,
    /// How many drafts in a [`Tree`](super::Tree) point into the body.
    pub(super) lent: u32,
    /// The slots that have been read or filled. In a body that holds nothing, just these are
    /// initialised.
    pub(super) done: Bits,
}

impl State {
    /// # Safety
    /// `node` is that of a type which vouches for it, and `value` is memory for that type which
    /// holds what `holds` says. Nothing else uses it while the state lives.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) unsafe fn new(node: &'static Node<Read>, value: *mut u8, holds: Holds) -> Self {
        let (table, home) = match &node.shape {
            Shape::Struct(table) => (table, Home::InPlace),
            _ => (&Table::EMPTY, Home::Closed),
        };
        Self {
            node,
            value,
            holds,
            table,
            base: value,
            home,
            body_holds: holds,
            is_blank: false,
            is_stale: false,
            spare: core::ptr::null_mut(),
            defaults: None,
            variant: 0,
            lent: 0,
            done: Bits::default(),
        }
    }

    /// Hands the value that has been built to a new owner, and returns whether there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn release(&mut self) -> bool {
        assert!(self.lent == 0);
        let is_built = self.holds == Holds::Built;
        if is_built {
            self.holds = Holds::Given;
        }
        is_built
    }

    /// If the body is new, full and in the value's own memory, makes the value of it there, parts the
    /// state from that, and returns true.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn complete_in_place(&mut self) -> bool {
        let is_new = (self.holds, self.home, self.body_holds)
            == (Holds::Nothing, Home::InPlace, Holds::Nothing);
        if !(is_new && self.lent == 0 && self.done.has_first(self.table.slot_count())) {
            return false;
        }
        if let Some(shape) = self.shape_if_enum() {
            let variant = self.variant as usize;
            // SAFETY: the payload is complete, and lies in the enum's memory. Making a variant of it
            // does not panic.
            unsafe { shape.maker(variant)(self.base, variant) };
        }
        (self.holds, self.home) = (Holds::Nothing, Home::Closed);
        (self.node, self.table) = (&Node::OPAQUE, &Table::EMPTY);
        true
    }

    /// Leaves the value that has been built in its memory, and parts the state from that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn hand_over(&mut self) {
        assert!(self.lent == 0 && self.holds == Holds::Built);
        // Any body is part of the value, or else was a later try that is leaked.
        (self.holds, self.home) = (Holds::Nothing, Home::Closed);
        (self.node, self.table) = (&Node::OPAQUE, &Table::EMPTY);
    }

    /// Drops what the state owns, and parts it from its memory.
    #[inline]
    pub(super) fn close(&mut self) {
        if self.owns_anything() {
            self.drop_all();
        }
        (self.node, self.table) = (&Node::OPAQUE, &Table::EMPTY);
        (self.holds, self.home) = (Holds::Nothing, Home::Closed);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn owns_anything(&self) -> bool {
        self.holds == Holds::Built || self.home != Home::Closed && self.body_holds != Holds::Given
    }

    #[cold]
    fn drop_all(&mut self) {
        let is_built = mem::replace(&mut self.holds, Holds::Nothing) == Holds::Built;
        let drop = match (&self.node.shape, self.node.hook) {
            _ if !is_built => None,
            (Shape::Enum(shape) | Shape::Wrapper(shape), _) => shape.access.drop,
            (_, Some(validator)) => validator.drop,
            // No code has seen the struct as a whole, so it is only its slots.
            (_, None) => {
                self.body_holds = Holds::Built;
                None
            }
        };
        // SAFETY: the state has just given up the value that it built. A body is either part of
        // that and not the state's to drop, or lies aside.
        let _value = unsafe { Owner::new(self.value, drop) };
        self.drop_body();
    }

    fn drop_body(&mut self) {
        let (home, done) = (self.home, mem::take(&mut self.done));
        let (table, base) = (mem::replace(&mut self.table, &Table::EMPTY), self.base);
        let holds = mem::replace(&mut self.body_holds, Holds::Given);
        self.home = Home::Closed;
        if home == Home::Closed || holds == Holds::Given {
            return;
        }
        // SAFETY: `begin_variant` allocated the memory, and the body is closed now.
        let reclaim = || unsafe { Allocation::reclaim(base, self.shape().access.layout, true) };
        let _memory = (home == Home::Aside).then(reclaim);
        let slots = (0..table.slot_count()).filter(|&slot| holds == Holds::Built || done.has(slot));
        drop_all(slots.map(|slot| table.slot(slot)).map(|field| {
            // SAFETY: the slot is initialised, and the body that owned it is closed now.
            unsafe { Owner::new(base.add(field.offset as usize), field.ops().drop) }
        }));
    }

    #[inline]
    fn shape_if_enum(&self) -> Option<&'static Enum<Read>> {
        match self.node.shape {
            Shape::Enum(shape) | Shape::Wrapper(shape) => Some(shape),
            _ => None,
        }
    }

    #[inline]
    fn shape(&self) -> &'static Enum<Read> {
        self.shape_if_enum()
            .expect("only an enum or a wrapper has variants")
    }

    #[inline]
    fn variant_in_memory(&self) -> Option<usize> {
        // SAFETY: the memory holds a value of the enum.
        let variant_of = || unsafe { (self.shape().access.variant_of)(self.value) };
        (self.holds != Holds::Nothing).then(variant_of)
    }

    /// The description and the address of a slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn slot(&self, slot: usize) -> (&'static Field<Read>, *mut u8) {
        let field = self.table.slot(slot);
        match self.home {
            Home::InVariant => (field, self.slot_in_variant(slot)),
            _ => (field, self.base.wrapping_add(field.offset as usize)),
        }
    }

    fn slot_in_variant(&self, slot: usize) -> *mut u8 {
        // SAFETY: the enum holds the variant whose table has this slot.
        let borrowed = unsafe { (self.shape().access.field_of)(self.base, slot) };
        // A pointer that came from one exclusive borrow would not outlast the next.
        self.base.with_addr(borrowed.addr())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_value(&self, slot: usize) -> bool {
        self.body_holds != Holds::Nothing || self.done.has(slot)
    }
}

impl Drop for State {
    #[inline]
    fn drop(&mut self) {
        if self.owns_anything() {
            self.drop_all();
        }
    }
}

/// A state that is dropped with no call if there is nothing to do, as after most values.
pub(super) struct LocalState(pub(super) ManuallyDrop<State>);

impl Drop for LocalState {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        #[cold]
        fn release(state: &mut State) {
            let _defaults = state.defaults.take();
            state.close();
            state.done.clear();
        }
        if self.0.owns_anything() | self.0.defaults.is_some() | self.0.done.has_allocated() {
            release(&mut self.0);
        }
    }
}

/// A value that is being read from input that lives for `'de`: a new one, or one that is merged into.
///
/// A struct's body is open from the start, and an enum's from [`begin_variant`](Self::begin_variant).
/// Once each slot of the body has a value, [`complete`](Self::complete) makes the value of them.
/// A step that is taken out of turn panics.
pub(in crate::table) struct Draft<'a, 'de>(
    pub(super) &'a mut State,
    pub(super) PhantomData<fn(&'de ()) -> &'de ()>,
);

impl<'de> Draft<'_, 'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn by_ref(&mut self) -> Draft<'_, 'de> {
        Draft(self.0, PhantomData)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn node(&self) -> &'static Node<Read> {
        self.0.node
    }

    /// The table of the body.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn table(&self) -> &'static Table<Read> {
        self.0.table
    }

    /// Whether there is a whole value, from before or by now.
    #[inline]
    pub(in crate::table) fn holds_value(&self) -> bool {
        self.0.holds != Holds::Nothing && !self.0.is_stale
    }

    /// Whether the body began with no values.
    #[inline]
    pub(in crate::table) fn is_fresh(&self) -> bool {
        self.0.body_holds == Holds::Nothing || self.0.is_stale
    }

    #[inline]
    pub(in crate::table) fn has_value(&self, slot: usize) -> bool {
        !self.is_fresh() || self.0.done.has(slot)
    }

    /// Whether the slot has been read or filled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn is_done(&self, slot: usize) -> bool {
        self.0.done.has(slot)
    }

    /// Whether every slot has a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn is_full(&self) -> bool {
        !self.is_fresh() || self.0.done.has_first(self.0.table.slot_count())
    }

    /// The first slot from `from` on that has no value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn next_empty(&self, from: usize) -> Option<usize> {
        let slot = self.0.done.next_missing(from);
        (slot < self.0.table.slot_count() && self.is_fresh()).then_some(slot)
    }

    /// Reads the value at `pos` into a slot, or merges it if the slot has one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn read(
        &mut self,
        slot: usize,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<usize> {
        let (field, place) = self.0.slot(slot);
        // SAFETY: the functions are those of the slot's type, and `has_value` knows what it holds.
        let outcome = unsafe {
            match self.0.has_value(slot) {
                true => read_over(dec, pos, field.ops(), place),
                false => (field.ops().read)(dec, pos, place),
            }
        };
        match outcome {
            Ok(_) => self.0.done.set(slot),
            Err(_) => self.0.is_blank = false,
        }
        outcome
    }

    /// Reads the value at `pos` for a slot, and drops the one that the slot had.
    pub(in crate::table) fn replace(
        &mut self,
        slot: usize,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<usize> {
        // The merge of an embed takes one member, so a stale one is not reused.
        let is_stale_embed = self.0.has_value(slot) && slot >= self.0.table.fields.len();
        if !self.has_value(slot) && !is_stale_embed {
            return self.read(slot, dec, pos);
        }
        let (field, place) = self.0.slot(slot);
        self.0.done.set(slot);
        // SAFETY: the functions are those of the slot's type, and the slot holds a value.
        unsafe { read_aside(dec, pos, field.ops(), Some(place)) }
    }

    /// Reads the value at `pos` as a slot would, and drops it.
    pub(in crate::table) fn check(
        &self,
        slot: usize,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<usize> {
        // SAFETY: the functions are those of a table with the decoder's lifetime.
        unsafe { read_aside(dec, pos, self.0.table.slot(slot).ops(), None) }
    }

    /// Gives a slot its type's zero, and returns whether there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn fill_zero(&mut self, slot: usize) -> bool {
        let (field, place) = self.0.slot(slot);
        let ops = field.ops();
        // SAFETY: the function is that of the slot's type, and for what the slot holds.
        let is_filled = unsafe {
            match self.0.has_value(slot) {
                false => (ops.zero)(place),
                true if self.0.is_stale && ops.reuse != Reuse::ByMergingOrEmptying => {
                    renew(ops, place)
                }
                true => (ops.reset)(place),
            }
        };
        match is_filled {
            true => self.0.done.set(slot),
            false => self.0.is_blank = false,
        }
        is_filled
    }

    /// Counts as filled the slots that have held their zeros from the start, and returns whether
    /// every slot has a value then.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn keep_blanks(&mut self) -> bool {
        if self.0.is_blank {
            self.0.done.near[0] |= self.0.table.blanks[0];
            self.0.done.near[1] |= self.0.table.blanks[1];
        }
        self.is_full()
    }

    /// Forgets what has been read, so that another value can be merged into the whole body.
    pub(in crate::table) fn reopen(&mut self) {
        assert!(self.0.lent == 0 && self.is_full());
        if self.0.body_holds == Holds::Nothing {
            self.0.body_holds = Holds::Built;
        }
        self.0.is_stale = false;
        self.0.done = Bits::default();
    }

    /// The variant of the value that the enum holds.
    #[inline]
    pub(in crate::table) fn held_variant(&self) -> Option<usize> {
        self.holds_value().then(|| self.0.variant_in_memory())?
    }

    /// The variant whose body is open.
    #[inline]
    pub(in crate::table) fn open_variant(&self) -> Option<usize> {
        (self.0.home != Home::Closed).then_some(self.0.variant as usize)
    }

    /// Opens the body of `variant`. If it `merges`, and the enum holds that variant already, those
    /// are the slots. Otherwise they are new, and any value stays as it is until they are complete.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn begin_variant(&mut self, variant: usize, merges: bool) {
        assert!(self.0.home == Home::Closed);
        let shape = self.0.shape();
        let table = &shape.variants[variant].table;
        (self.0.base, self.0.home, self.0.body_holds) = match self.0.holds {
            Holds::Nothing if !shape.access.is_box => (self.0.value, Home::InPlace, Holds::Nothing),
            _ => self.distant_body(&shape.access, variant, merges),
        };
        (self.0.table, self.0.variant) = (table, variant as u32);
    }

    /// If the new variant that has just been begun is only a flat struct, makes that the body, and
    /// returns true.
    #[inline]
    pub(in crate::table) fn enter_sole_embed(&mut self) -> bool {
        let is_untouched =
            self.0.body_holds == Holds::Nothing && self.0.lent == 0 && self.0.done.is_empty();
        let inner = self.0.table.sole_embed().filter(|_| is_untouched);
        inner.map(|inner| self.0.table = inner).is_some()
    }

    fn distant_body(
        &self,
        access: &Access,
        variant: usize,
        merges: bool,
    ) -> (*mut u8, Home, Holds) {
        match (self.0.variant_in_memory(), access.is_box) {
            // SAFETY: the memory holds a box, which is a pointer.
            (Some(_), true) => (unsafe { *self.0.value.cast() }, Home::InPlace, Holds::Given),
            (Some(held), _) if (merges || self.0.is_stale) && held == variant => {
                (self.0.value, Home::InVariant, Holds::Given)
            }
            _ if !self.0.spare.is_null() => (self.0.spare, Home::Spare, Holds::Nothing),
            _ => {
                let aside = Allocation::new(access.layout);
                (aside.leak(), Home::Aside, Holds::Nothing)
            }
        }
    }

    /// Closes the body of a variant, and drops what is new in it.
    #[inline]
    pub(in crate::table) fn abandon_variant(&mut self) {
        assert!(self.0.lent == 0 && !matches!(self.0.node.shape, Shape::Struct(_)));
        self.0.drop_body();
    }

    /// Makes the value of the body, each slot of which must have a value.
    #[inline(never)]
    pub(in crate::table) fn complete(&mut self) {
        assert!(self.0.lent == 0 && self.0.home != Home::Closed && self.is_full());
        let state = &mut *self.0;
        state.is_stale = false;
        if let Shape::Struct(_) = state.node.shape {
            if state.holds == Holds::Nothing {
                (state.holds, state.body_holds) = (Holds::Built, Holds::Given);
            }
            return;
        }
        let (shape, home) = (state.shape(), mem::replace(&mut state.home, Home::Closed));
        state.table = &Table::EMPTY;
        state.done.clear();
        if mem::replace(&mut state.body_holds, Holds::Given) == Holds::Given {
            return;
        }
        let access = &shape.access;
        let variant = state.variant as usize;
        // SAFETY: the payload is complete. It lies in memory for the whole enum, or else as
        // `begin_variant` allocated it for a box, which is a pointer and holds nothing yet.
        unsafe {
            match access.is_box {
                true => state.value.cast::<*mut u8>().write(state.base),
                false => shape.maker(variant)(state.base, variant),
            }
        }
        match state.holds {
            Holds::Nothing => state.holds = Holds::Built,
            // SAFETY: the new value has just been built in the memory that `begin_variant` chose.
            _ if home != Home::InPlace => unsafe {
                Allocation::reclaim(state.base, access.layout, home == Home::Aside)
                    .replace(state.value, access.drop);
            },
            _ => {}
        }
    }

    /// Runs the type's `validate` on the value, which must be whole.
    #[inline]
    pub(in crate::table) fn validate(&self) -> Result<()> {
        let Some(validator) = self.0.node.hook else {
            return Ok(());
        };
        assert!(self.0.lent == 0 && self.holds_value());
        // SAFETY: the memory holds a value of the type that the function is for.
        unsafe { (validator.check)(self.0.value) }
    }
}

/// Merges the value at `pos` into the one at `place`, or reuses that.
///
/// # Safety
/// `place` holds a value that `ops` is for, in a table with the decoder's lifetime.
#[inline]
unsafe fn read_over(dec: &mut Decoder<'_>, pos: usize, ops: &Ops, place: *mut u8) -> Result<usize> {
    // SAFETY: the caller's promise.
    unsafe {
        match dec.context.reuses && !ops.reuse.merges(dec.byte(pos)) {
            true => read_aside(dec, pos, ops, Some(place)),
            false => (ops.merge)(place, dec, pos),
        }
    }
}

/// Reads the value at `pos` to replace the one at `place`, or with no place to be dropped.
///
/// # Safety
/// As for [`read_over`].
#[inline(never)]
unsafe fn read_aside(
    dec: &mut Decoder<'_>,
    pos: usize,
    ops: &Ops,
    place: Option<*mut u8>,
) -> Result<usize> {
    let mut room = Room::new();
    let aside = room.for_value(ops.layout);
    // SAFETY: the caller's promise; and the memory holds a value once that has been read.
    unsafe {
        let end = (ops.read)(dec, pos, aside.start)?;
        match place {
            Some(place) => aside.replace(place, ops.drop),
            None => drop(Owner::new(aside.start, ops.drop)),
        }
        Ok(end)
    }
}

/// Replaces the value at `place` with a new zero, and returns whether there is one.
///
/// # Safety
/// `place` holds a value that `ops` is for.
#[inline(never)]
unsafe fn renew(ops: &Ops, place: *mut u8) -> bool {
    let mut room = Room::new();
    let aside = room.for_value(ops.layout);
    // SAFETY: the caller's promise; and the memory holds a value if there is a zero.
    unsafe {
        (ops.zero)(aside.start)
            .then(|| aside.replace(place, ops.drop))
            .is_some()
    }
}
