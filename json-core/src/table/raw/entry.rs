//! Where derived impls enter the engine. These functions are compiled once for each type, so they
//! only forget the type and pass on.

use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};

use super::draft::{Draft, Holds, Home, LocalState, State};
use super::makers::Build;
use super::memory::Room;
use super::read_ops::{LARGEST_PREFILLED, Read, Readable};
use crate::error::Result;
use crate::table::model::{Enum, Node, ScalarKind, Shape, Table, flag};
use crate::table::read;
use crate::text::Decoder;
use crate::typed::adapter::Own;
use crate::typed::read_facts::{IsScalar, ReadFacts, Reuse};
use crate::typed::slot::Brand;
use crate::typed::target::{Filled, Target};

/// The memory of a `Target<'s, _>`, and the node of its type.
pub(in crate::table) struct Vacant<'s, 'de> {
    node: &'static Node<Read>,
    value: *mut u8,
    /// Each of the table's `blanks` holds its zero.
    is_blank: bool,
    _lifetimes: (Brand<'s>, Brand<'de>),
}

/// The draft of a [`Vacant`], or of a [`Given`].
pub(in crate::table) struct Root<'s, 'de>(LocalState, Brand<'s>, Brand<'de>);

impl<'s, 'de> Vacant<'s, 'de> {
    /// `node` must describe the memory of a `T`.
    #[inline(always)]
    pub(super) fn new<T: Readable<'de>>(node: &'static Node<Read>, mut out: Target<'s, T>) -> Self {
        Self::at(node, out.as_mut_ptr())
    }

    #[inline(always)]
    fn at(node: &'static Node<Read>, value: *mut u8) -> Self {
        Self {
            node,
            value,
            is_blank: false,
            _lifetimes: (PhantomData, PhantomData),
        }
    }

    /// Fills the target with its type's zero, if there is one.
    fn zero(self) -> Option<Filled<'s>> {
        let mut root = self.begin();
        read::give_zero(root.draft()).then(|| root.finish(Ok(0)).ok())?
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn node(&self) -> &'static Node<Read> {
        self.node
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn begin(self) -> Root<'s, 'de> {
        self.begin_holding(Holds::Nothing)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_holding(self, holds: Holds) -> Root<'s, 'de> {
        // SAFETY: an entry had a node, and a target or a borrowed value of the same type, and gave both up.
        let mut state = unsafe { State::new(self.node, self.value, holds) };
        state.is_blank = self.is_blank;
        Root(
            LocalState(ManuallyDrop::new(state)),
            PhantomData,
            PhantomData,
        )
    }

    /// Begins the enum with the body of `variant` open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn begin_variant(self, variant: usize) -> Root<'s, 'de> {
        let table = &self.shape().variants[variant].table;
        let mut root = self.begin();
        let state = root.draft().0;
        (state.table, state.home, state.variant) = (table, Home::InPlace, variant as u32);
        root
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
            make(self.value, variant);
            Filled::assume(end)
        }
    }

    /// Fills the target with the variant that an untagged enum has for this `kind` of scalar, which
    /// must hold only a `V`, without a draft.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn fill_scalar<V: IsScalar>(
        self,
        kind: ScalarKind,
        value: V,
        end: usize,
    ) -> Filled<'s> {
        let Some((Build::OfPayload(make), scalar)) = self.shape().choices[kind as usize] else {
            unreachable!("the enum has such a variant");
        };
        assert!(scalar == V::KIND);
        // SAFETY: a `V` is the whole payload, of which the maker makes the value.
        unsafe {
            self.value.cast::<V>().write(value);
            make(self.value, 0);
            Filled::assume(end)
        }
    }
}

impl<'s, 'de> Root<'s, 'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn draft(&mut self) -> Draft<'_, 'de> {
        Draft(&mut self.0.0, PhantomData)
    }

    /// If reading has succeeded, leaves the value in the target. Unless the draft is complete, each slot
    /// of its body must have a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn finish(&mut self, end: Result<usize>) -> Result<Filled<'s>> {
        let end = end?;
        if !self.0.0.complete_in_place() {
            self.hand_over();
        }
        // SAFETY: the value is in the target, and the draft can no longer reach it.
        Ok(unsafe { Filled::assume(end) })
    }

    #[inline(never)]
    fn hand_over(&mut self) {
        if self.0.0.holds == Holds::Nothing {
            self.draft().complete();
        }
        self.0.0.hand_over();
    }
}

#[inline]
pub fn read_table<'s, 'de, T: Readable<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut out: Target<'s, T>,
) -> Result<Filled<'s>> {
    if const { is_sparse::<T>() } {
        write_blanks(&mut out);
    }
    let mut vacant = Vacant::new(T::NODE, out);
    vacant.is_blank = const { is_sparse::<T>() };
    read::read_new(dec, pos, vacant)
}

/// Whether a `T` is better begun with all its optional fields zero, by one copy.
const fn is_sparse<'de, T: Readable<'de>>() -> bool {
    match &T::NODE.shape {
        Shape::Struct(table) if table.is_flat && !T::NODE.is_validated => {
            size_of::<T>() <= LARGEST_PREFILLED && !matches!(table.blanks, [0, 0])
        }
        _ => false,
    }
}

#[inline]
fn write_blanks<'de, T: Readable<'de>>(out: &mut Target<'_, T>) {
    *out.memory() = const {
        let (mut blanks, mut index) = (MaybeUninit::<T>::uninit(), 0);
        while let Shape::Struct(table) = &T::NODE.shape
            && index < table.fields.len()
            && size_of::<T>() <= LARGEST_PREFILLED
        {
            let field = &table.fields[index];
            if let (Some(ops), true) = (field.ops, field.has(flag::BLANK)) {
                let place = (&raw mut blanks as *mut u8).wrapping_add(field.offset as usize);
                // SAFETY: a field that is blank has a constant of its type, and lies at its offset.
                unsafe { place.copy_from_nonoverlapping(ops.blank, ops.layout.size()) };
            }
            index += 1;
        }
        blanks
    };
}

/// A value that is borrowed, and the node of its type.
struct Given<'v, 'de>(Vacant<'v, 'de>);

impl<'v, 'de> Given<'v, 'de> {
    #[inline(always)]
    fn new<T: Readable<'de>>(value: &'v mut T) -> Self {
        Self(Vacant::at(T::NODE, &raw mut *value as _))
    }

    #[inline]
    fn begin(self) -> Root<'v, 'de> {
        self.0.begin_holding(Holds::Given)
    }

    /// Lends `merge` room for another variant. It is apart, to keep that out of a struct's frame.
    #[inline(never)]
    fn merge_enum(self, dec: &mut Decoder<'de>, pos: usize, shape: &Enum<Read>) -> Result<usize> {
        let mut room = Room::new();
        self.merge(dec, pos, room.if_enough(shape.access.layout))
    }

    #[inline(never)]
    fn merge(self, dec: &mut Decoder<'de>, pos: usize, spare: *mut u8) -> Result<usize> {
        let mut root = self.begin();
        let draft = root.draft();
        (draft.0.is_stale, draft.0.spare) = (dec.context.reuses, spare);
        read::read_value(dec, pos, draft)
    }

    #[inline(never)]
    fn check(self) -> bool {
        self.begin().draft().is_valid()
    }

    fn reset(self) -> bool {
        read::give_zero(self.begin().draft())
    }
}

#[inline]
pub fn merge_table<'de, T: Readable<'de>>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    match T::NODE.shape {
        Shape::Enum(shape) => Given::new(value).merge_enum(dec, pos, shape),
        _ => Given::new(value).merge(dec, pos, core::ptr::null_mut()),
    }
}

pub const fn table_facts<'de, T: Readable<'de>>() -> ReadFacts<T> {
    ReadFacts {
        reuse: Reuse::ByMerging,
        check: Some(|value| Given::new(value).check()),
        zero: |out| Vacant::new(T::NODE, out).zero(),
        reset: |value| Given::new(value).reset(),
        ..ReadFacts::usual::<Own>()
    }
}

#[inline]
pub fn table_zero<'de, T: Readable<'de>>() -> Option<T> {
    let mut value = MaybeUninit::<T>::uninit();
    Vacant::at(T::NODE, &raw mut value as _).zero()?;
    // SAFETY: the zero has filled it.
    Some(unsafe { value.assume_init() })
}
