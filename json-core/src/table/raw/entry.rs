//! Where derived impls enter the engine. These functions are compiled once for each type, so they
//! only forget the type and pass on.

use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};

use super::draft::{Draft, Holds, LocalState, State};
use super::memory::Room;
use super::read_ops::{Build, LARGEST_PREFILLED, Read, Readable};
use crate::error::Result;
use crate::table::model::{Enum, Node, Shape, Table, Variant, flag};
use crate::table::read;
use crate::text::Decoder;
use crate::typed::read_facts::{IsScalar, ReadFacts, Reuse};
use crate::typed::slot::Brand;
use crate::typed::target::{Filled, Target};

/// The memory of a `Target<'s, _>`, and the node of its type.
pub(in crate::table) struct Vacant<'s, 'de> {
    pub(super) node: &'static Node<Read>,
    pub(super) value: *mut u8,
    /// Each of the table's `blanks` holds a `None`.
    pub(super) is_blank: bool,
    pub(super) _lifetimes: (Brand<'s>, Brand<'de>),
}

/// The draft of a [`Vacant`].
pub(in crate::table) struct Root<'s, 'de>(LocalState, Brand<'s>, Brand<'de>);

impl<'s, 'de> Vacant<'s, 'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn node(&self) -> &'static Node<Read> {
        self.node
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn begin(self) -> Root<'s, 'de> {
        // SAFETY: an entry had a node and the empty target of one type, and gave both up.
        let mut state = unsafe { State::new(self.node, self.value, Holds::Nothing) };
        state.is_blank = self.is_blank;
        Root(
            LocalState(ManuallyDrop::new(state)),
            PhantomData,
            PhantomData,
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shape(&self) -> &'static Enum<Read> {
        match self.node.shape {
            Shape::Enum(shape) => shape,
            _ => unreachable!("only an enum has variants"),
        }
    }

    /// Reads a struct that is only its one field, without a draft.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn read_only_field(
        self,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<Filled<'s>> {
        let Shape::Struct(Table {
            fields: [field],
            embeds: [],
            ..
        }) = self.node.shape
        else {
            unreachable!("the struct has one field");
        };
        // SAFETY: the function is that of the field, which is all that there is to initialise.
        unsafe {
            match (field.ops().read)(dec, pos, self.value.add(field.offset as usize)) {
                Ok(end) => Ok(Filled::assume(end)),
                Err(error) => Err(error),
            }
        }
    }

    /// Fills the target with a variant that has no slots, without a draft.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn fill_bare(self, variant: usize, end: usize) -> Filled<'s> {
        let make = self.shape().access.bare.expect("some variant has no slots");
        // SAFETY: the maker takes no payload, and initialises the target or panics.
        unsafe {
            (make.call)(make.function, variant, self.value);
            Filled::assume(end)
        }
    }

    /// Fills the target with a variant that holds only `value`, without a draft.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn fill_scalar<V: IsScalar>(
        self,
        variant: u32,
        value: V,
        end: usize,
    ) -> Filled<'s> {
        let variant = variant as usize;
        let Variant { table, build, .. } = &self.shape().variants[variant];
        let ([field], [], Some(Build::OfPayload(make))) = (table.fields, table.embeds, build)
        else {
            unreachable!("the variant has one field");
        };
        assert!(field.scalar() == V::KIND);
        // SAFETY: the field is a `V` and is the whole payload, of which the maker makes the value.
        unsafe {
            self.value
                .add(field.offset as usize)
                .cast::<V>()
                .write(value);
            (make.call)(make.function, variant, self.value);
            Filled::assume(end)
        }
    }
}

impl<'s, 'de> Root<'s, 'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn draft(&mut self) -> Draft<'_, 'de> {
        Draft(&mut self.0.0, PhantomData)
    }

    /// If reading has succeeded, leaves the value, which must be complete, in the target.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn finish(&mut self, end: Result<usize>) -> Result<Filled<'s>> {
        let end = end?;
        self.0.0.hand_over();
        // SAFETY: the value is in the target, and the draft can no longer reach it.
        Ok(unsafe { Filled::assume(end) })
    }

    /// As [`finish`](Self::finish), for a body that has yet to be completed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn complete(&mut self, end: Result<usize>) -> Result<Filled<'s>> {
        if end.is_ok() {
            self.draft().complete();
        }
        self.finish(end)
    }
}

#[inline]
pub fn read_table<'s, 'de, T: Readable<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut out: Target<'s, T>,
) -> Result<Filled<'s>> {
    let vacant = Vacant {
        node: T::NODE,
        value: out.as_mut_ptr(),
        is_blank: const { is_sparse::<T>() },
        _lifetimes: (PhantomData, PhantomData),
    };
    if const { is_sparse::<T>() } {
        // SAFETY: the memory is for a `T`.
        unsafe { write_blanks::<T>(vacant.value) };
    }
    read::read_new(dec, pos, vacant)
}

/// Whether a `T` is better begun with all its optional fields `None`, by one copy.
const fn is_sparse<'de, T: Readable<'de>>() -> bool {
    match &T::NODE.shape {
        Shape::Struct(table) if table.is_flat && !T::NODE.is_validated => {
            size_of::<T>() <= LARGEST_PREFILLED && !matches!(table.blanks, [0, 0])
        }
        _ => false,
    }
}

/// # Safety
/// `out` is memory for a `T`.
#[inline]
unsafe fn write_blanks<'de, T: Readable<'de>>(out: *mut u8) {
    let blanks = const {
        let (mut blanks, mut index) = (MaybeUninit::<T>::uninit(), 0);
        while let Shape::Struct(table) = &T::NODE.shape
            && index < table.fields.len()
            && size_of::<T>() <= LARGEST_PREFILLED
        {
            let field = &table.fields[index];
            if let (Some(ops), true) = (field.ops, field.has(flag::BLANK)) {
                let place = (&raw mut blanks as *mut u8).wrapping_add(field.offset as usize);
                // SAFETY: a field that is blank has a `None` of its type, and lies at its offset.
                unsafe { place.copy_from_nonoverlapping(ops.none, ops.layout.size()) };
            }
            index += 1;
        }
        blanks
    };
    // SAFETY: the caller's promise.
    unsafe { out.cast::<MaybeUninit<T>>().write(blanks) }
}

#[inline]
pub fn merge_table<'de, T: Readable<'de>>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    // SAFETY: `Readable` vouches for the node.
    unsafe { merge(dec, pos, T::NODE, &raw mut *value as _) }
}

/// # Safety
/// As for [`State::new`], with a value that is given.
#[inline(never)]
unsafe fn merge(
    dec: &mut Decoder<'_>,
    pos: usize,
    node: &'static Node<Read>,
    value: *mut u8,
) -> Result<usize> {
    let mut room = Room::new();
    // SAFETY: the caller's promise.
    let mut state = unsafe { State::new(node, value, Holds::Given) };
    state.is_stale = dec.context.reuses;
    if let Shape::Enum(shape) = node.shape {
        state.spare = room.if_enough(shape.access.layout);
    }
    let mut state = LocalState(ManuallyDrop::new(state));
    read::read_value(dec, pos, Draft(&mut state.0, PhantomData))
}

pub const fn table_facts<'de, T: Readable<'de>>() -> ReadFacts<T> {
    ReadFacts::new(Reuse::ByMerging, Some(is_valid::<T>))
}

fn is_valid<'de, T: Readable<'de>>(value: &mut T) -> bool {
    // SAFETY: `Readable` vouches for the node.
    unsafe { check(T::NODE, &raw mut *value as _) }
}

/// # Safety
/// As for [`merge`].
#[inline(never)]
unsafe fn check(node: &'static Node<Read>, value: *mut u8) -> bool {
    // SAFETY: the caller's promise.
    Draft(
        &mut unsafe { State::new(node, value, Holds::Given) },
        PhantomData,
    )
    .is_valid()
}

#[inline]
pub fn reset_table<'de, T: Readable<'de>>(value: &mut T) -> bool {
    // SAFETY: `Readable` vouches for the node.
    unsafe { zero(T::NODE, &raw mut *value as _, Holds::Given) }
}

#[inline]
pub fn zero_table<'s: 's, 'de, T: Readable<'de>>(mut out: Target<'s, T>) -> Option<Filled<'s>> {
    // SAFETY: `Readable` vouches for the node, and success initialises the target.
    unsafe {
        match zero(T::NODE, out.as_mut_ptr(), Holds::Nothing) {
            true => Some(Filled::assume(0)),
            false => None,
        }
    }
}

#[inline]
pub fn table_zero<'de, T: Readable<'de>>() -> Option<T> {
    let mut value = MaybeUninit::<T>::uninit();
    // SAFETY: as in `zero_table`.
    unsafe {
        match zero(T::NODE, &raw mut value as _, Holds::Nothing) {
            true => Some(value.assume_init()),
            false => None,
        }
    }
}

/// Leaves the type's zero at `value`, if it has one.
///
/// # Safety
/// As for [`State::new`].
unsafe fn zero(node: &'static Node<Read>, value: *mut u8, holds: Holds) -> bool {
    // SAFETY: the caller's promise.
    let mut state = unsafe { State::new(node, value, holds) };
    read::give_zero(Draft(&mut state, PhantomData)) && (state.release() || holds == Holds::Given)
}
