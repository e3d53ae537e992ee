//! Reads values by their tables, in place.
//!
//! Every `unsafe fn` here takes memory beside a description that must fit it. A [`Part`] or
//! [`Spot`] is *fresh* if its memory is uninitialised: success initialises it, and an error or a
//! panic leaves it owning nothing. Otherwise it holds a value that is merged into, and stays valid.

mod build;
mod enums;
mod fields;
mod finish;
mod object;
mod preview;
mod quick;
mod session;
mod tags;
mod unnamed;
mod untagged;
mod variant;

use core::alloc::Layout;
use core::mem::{self, MaybeUninit};

pub use build::Maker;
pub(crate) use build::dropper;

use super::{Node, Place, Shape, Side, Style, Table};
use crate::error::Result;
use crate::text::Decoder;
use crate::typed::hooks::Optionality;
use crate::typed::target::{Filled, Target};
use crate::typed::traits::JsonUnmarshal;

/// The side of a table that reads.
pub struct Read;

impl Side for Read {
    type Ops = Ops;
    type FieldHook = &'static Maker;
    type TypeHook = unsafe fn(*const u8) -> Result<()>;
    type Wrapper = Wrapper;
    type Rest = Rest;
    const IS_EXCLUSIVE: bool = true;
}

/// A type that a table describes.
///
/// # Safety
/// Every offset, type, lifetime and function in `NODE` must be that of `Self`, and its tables
/// must list every field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no members to embed",
    label = "cannot be embedded",
    note = "`embed` takes a derived struct or tagged enum, also inside `Option` or `Box`, or a \
            catch-all: a map with string keys, or a `RawValue`"
)]
pub unsafe trait Readable<'de>: JsonUnmarshal<'de> {
    const NODE: &'static Node<Read>;
}

/// Reads the value at a position into erased memory. The decoder must have the table's `'de`.
type ReadFn = unsafe fn(&mut Decoder<'_>, usize, *mut u8) -> Result<usize>;
pub(crate) type Dropper = Option<unsafe fn(*mut u8)>;
/// Stores an empty value, in memory that is fresh or not.
type Empty = unsafe fn(*mut u8, bool);

pub struct Ops {
    read: ReadFn,
    merge: ReadFn,
    /// Stores the zero, in memory that is fresh or not, and returns whether there is one.
    zero: unsafe fn(*mut u8, bool) -> bool,
    drop: Dropper,
    layout: Layout,
    optionality: fn() -> Optionality,
}

pub enum Wrapper {
    /// The value inside is built in the option's own memory if that is fresh. For a `None` that
    /// exists it is built aside, since an enum around the option may keep its variant in those bytes.
    Option {
        /// The value inside, or null.
        get: unsafe fn(*mut u8) -> *mut u8,
        /// Moves the value at the second pointer into the option, which owns nothing.
        wrap: unsafe fn(*mut u8, *mut u8),
        none: Empty,
        /// Of the value inside.
        layout: Layout,
    },
    Box(Layout),
}

pub struct Rest {
    empty: Empty,
    /// Reads the member whose name is at the position.
    read: ReadFn,
}

/// A catch-all, to the reader.
pub(crate) trait CatchAll<'de>: Default {
    /// Reads the member whose name is at `pos`, which has been checked for being a duplicate.
    fn read_member(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize>;
}

/// The fields of one struct or variant.
#[derive(Clone, Copy)]
struct Part {
    table: &'static Table<Read>,
    place: Place,
    /// The bit of the first field.
    first: usize,
    is_fresh: bool,
}

/// One whole value.
#[derive(Clone, Copy)]
struct Spot {
    node: &'static Node<Read>,
    value: *mut u8,
    bit: usize,
    is_fresh: bool,
}

impl Spot {
    /// A value that is embedded in no other.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn root(node: &'static Node<Read>, value: *mut u8, is_fresh: bool) -> Self {
        Self {
            node,
            value,
            bit: 0,
            is_fresh,
        }
    }
}

impl Part {
    /// The only part of an object, or one that is no object at all.
    #[inline]
    fn root(table: &'static Table<Read>, place: Place, is_fresh: bool) -> Self {
        Self {
            table,
            place,
            first: super::OWN_BITS,
            is_fresh,
        }
    }
}

/// Drops a complete value unless it is forgotten.
pub(crate) struct Owner(pub(crate) *mut u8, pub(crate) Dropper);

impl Drop for Owner {
    fn drop(&mut self) {
        if let Some(drop) = self.1 {
            // SAFETY: an owner is made only for a complete value, with the function of its type.
            unsafe { drop(self.0) };
        }
    }
}

/// Has `release` take every item, even if it panics at one, as when a `Vec` is dropped.
fn release_all<I: Iterator>(items: I, release: impl FnMut(I::Item)) {
    struct Remaining<I: Iterator, F: FnMut(I::Item)>(I, F);

    impl<I: Iterator, F: FnMut(I::Item)> Remaining<I, F> {
        /// Not `for_each`, after whose panic an adapter may have only half advanced.
        fn release(&mut self) {
            for item in &mut self.0 {
                self.1(item);
            }
        }
    }

    impl<I: Iterator, F: FnMut(I::Item)> Drop for Remaining<I, F> {
        fn drop(&mut self) {
            self.release();
        }
    }

    Remaining(items, release).release();
}

#[inline]
pub fn read_table<'s, 'de, T: Readable<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut out: Target<'s, T>,
) -> Result<Filled<'s>> {
    // SAFETY: `Readable` vouches for the node, and success initialises the target.
    unsafe {
        match read_node(
            dec,
            pos,
            T::NODE,
            out.as_mut_ptr(),
            const { dropper::<T>() },
        ) {
            Ok(end) => Ok(out.assume_filled(end)),
            Err(error) => Err(error),
        }
    }
}

#[inline]
pub fn merge_table<'de, T: Readable<'de>>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    // SAFETY: `Readable` vouches for the node.
    unsafe { merge_node(dec, pos, T::NODE, (&raw mut *value).cast()) }
}

#[inline]
pub fn reset_table<'de, T: Readable<'de>>(value: &mut T) -> bool {
    let spot = Spot::root(T::NODE, (&raw mut *value).cast(), false);
    // SAFETY: `Readable` vouches for the node.
    unsafe { finish::reset_spot(spot, false) }
}

#[inline]
pub fn table_zero<'de, T: Readable<'de>>() -> Option<T> {
    let mut zero = MaybeUninit::<T>::uninit();
    // SAFETY: `Readable` vouches for the node, and success initialises the value.
    unsafe {
        match finish::zero_node(T::NODE, zero.as_mut_ptr().cast(), false) {
            true => Some(zero.assume_init()),
            false => None,
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn read_node(
    dec: &mut Decoder<'_>,
    pos: usize,
    node: &'static Node<Read>,
    value: *mut u8,
    drop: Dropper,
) -> Result<usize> {
    // SAFETY: the node and the memory are passed on together.
    unsafe {
        match &node.shape {
            Shape::Struct(
                table @ Table {
                    style: Style::Named,
                    ..
                },
            ) if node.hook.is_none() && table.modes == dec.context.modes => {
                object::read_struct(dec, pos, table, value)
            }
            Shape::Enum(shape) if node.hook.is_none() => {
                enums::read_enum(dec, pos, Spot::root(node, value, true), shape)
            }
            _ => read_validated(dec, pos, Spot::root(node, value, true), drop),
        }
    }
}

unsafe fn merge_node(
    dec: &mut Decoder<'_>,
    pos: usize,
    node: &'static Node<Read>,
    value: *mut u8,
) -> Result<usize> {
    // SAFETY: the node and the memory are passed on together.
    unsafe { read_validated(dec, pos, Spot::root(node, value, false), None) }
}

/// Reads any type, and then runs its `validate`. A fresh value that fails it is given to `drop`.
unsafe fn read_validated(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    drop: Dropper,
) -> Result<usize> {
    let Some(validate) = spot.node.hook else {
        // SAFETY: passed on.
        return unsafe { read_spot(dec, pos, spot) };
    };
    let start = dec.offset_of(pos);
    // SAFETY: passed on.
    let end = dec.without_zero(pos, |dec| unsafe { read_spot(dec, pos, spot) })?;
    let owner = Owner(spot.value, drop);
    // SAFETY: the value is complete, and the hook is its type's.
    unsafe { validate(spot.value) }.map_err(|error| dec.reject(error, start, end))?;
    mem::forget(owner);
    Ok(end)
}

#[inline]
unsafe fn read_spot(dec: &mut Decoder<'_>, pos: usize, spot: Spot) -> Result<usize> {
    // SAFETY: each part describes the memory, as the node does.
    unsafe {
        match &spot.node.shape {
            Shape::Struct(table) => read_body(
                dec,
                pos,
                Part::root(table, Place::at(spot.value), spot.is_fresh),
            ),
            Shape::Enum(shape) => enums::read_enum(dec, pos, spot, shape),
            Shape::Wrapper(..) | Shape::Rest(_) => {
                Err(dec.wrong_kind(pos, "the members of an embed"))
            }
        }
    }
}

/// Reads a struct, or a variant's payload, from one value.
#[inline]
unsafe fn read_body(dec: &mut Decoder<'_>, pos: usize, part: Part) -> Result<usize> {
    // SAFETY: passed on. A fresh part always lies at offsets from its base.
    unsafe {
        if part.table.modes != dec.context.modes {
            return dec.with_modes(part.table.modes, |dec| read_body(dec, pos, part));
        }
        match part.table.style {
            Style::Named if part.is_fresh => {
                object::read_struct(dec, pos, part.table, part.place.base)
            }
            Style::Named => object::read_object(dec, pos, part),
            _ => unnamed::read(dec, pos, part),
        }
    }
}
