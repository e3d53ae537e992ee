//! The constructors of tables for writing. They erase the types of functions that take references,
//! which changes nothing about how those are called.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::alloc::Layout;
use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::transmute;

use super::{Claim, FieldOutcome, Members, Ops, Rest, Wrapper, Writable, Write};
use crate::error::Result;
use crate::table::{Embed, Enum, Field, Node, Style, Table, Tagging, Variant};
use crate::text::Encoder;
use crate::typed::adapter::MarshalAs;
use crate::typed::hooks::Presence;
use crate::typed::slot::write;
use crate::typed::statics::Identify;
use crate::typed::traits::JsonMarshal;

/// Erases the type that a function's first parameter refers to.
const fn erase<T, R>(function: fn(&T) -> R) -> unsafe fn(*const u8) -> R {
    // SAFETY: a reference to a sized type is passed as a pointer is. Callers must pass a `T`.
    unsafe { transmute(function) }
}

struct OpsOf<T, A>(PhantomData<(T, A)>);

impl<T, A: MarshalAs<T>> OpsOf<T, A> {
    const OPS: &'static Ops = &Ops {
        write: write_field::<T, A>,
        is_zero: erase(A::is_zero_as),
        presence: erase(A::__presence),
    };
}

/// # Safety
/// `value` points to a `T`.
unsafe fn write_field<T, A: MarshalAs<T>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: *const u8,
) -> FieldOutcome {
    // SAFETY: the caller's promise.
    let value = unsafe { &*value.cast::<T>() };
    if A::__is_option() && matches!(A::__presence(value), Presence::Absent) {
        return Err(None);
    }
    match write::<T, A>(enc, pos, value) {
        Ok(end) => Ok(end),
        Err(error) => Err(Some(error)),
    }
}

impl Field<Write> {
    /// A field of type `T`, written by the adapter `A`.
    pub const fn write<T, A: MarshalAs<T>>(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u16,
    ) -> Self {
        Self::new(text, len, offset, flags, Some(OpsOf::<T, A>::OPS))
    }

    /// Replaces the test for zero.
    pub const fn zero_if<T>(mut self, is_zero: fn(&T) -> bool) -> Self {
        self.hook = Some(erase(is_zero));
        self
    }
}

fn type_id<T: JsonMarshal>() -> Option<TypeId> {
    T::__if_static(Identify)
}

impl Embed<Write> {
    /// An embedded `T`, declared after `position` of the fields.
    pub const fn write<T: Writable>(offset: usize, position: usize) -> Self {
        Self {
            node: T::NODE,
            offset,
            position,
            type_id: type_id::<T>,
            drop: None,
        }
    }
}

impl Variant<Write> {
    pub const fn write(table: Table<Write>) -> Self {
        Self { table, build: None }
    }
}

impl Enum<Write> {
    pub const fn write<T>(
        tagging: Tagging,
        keys: Table<Write>,
        tags: Table<Write>,
        variants: &'static [Variant<Write>],
        variant_of: fn(&T) -> usize,
        field_of: fn(&T, usize) -> *const u8,
    ) -> Self {
        type Erased = unsafe fn(*mut u8, usize) -> *mut u8;
        Self {
            tagging,
            keys,
            tags,
            variants,
            default: None,
            other: None,
            variant_of: erase(variant_of),
            // SAFETY: as in `erase`.
            field_of: unsafe { transmute::<fn(&T, usize) -> *const u8, Erased>(field_of) },
            layout: Layout::new::<T>(),
            drop: None,
        }
    }
}

/// # Safety
/// `value` points to a `T`.
unsafe fn write_members<T: Members>(
    value: *const u8,
    enc: &mut Encoder<'_>,
    pos: usize,
    claim: Claim<'_>,
) -> Result<usize> {
    // SAFETY: the caller's promise.
    unsafe { &*value.cast::<T>() }.write_members(enc, pos, claim)
}

impl Node<Write> {
    /// `is_zero = path`.
    pub const fn is_zero<T>(mut self, is_zero: fn(&T) -> bool) -> Self {
        self.hook = Some(erase(is_zero));
        self
    }

    /// The type has `validate`, and so no zero.
    pub const fn validated(mut self) -> Self {
        self.validated = true;
        self
    }

    pub(crate) const fn catch_all<T: Members>() -> Self {
        Self::of_rest(Rest {
            has_members: erase(T::has_members),
            // SAFETY: the function is called with the value that the node describes.
            all_names: |value, test| unsafe { &*value.cast::<T>() }.all_names(test),
            write: write_members::<T>,
        })
    }

    const fn wrapping<T: Writable, Outer>(get: fn(&Outer) -> *const u8, is_option: bool) -> Self {
        Self::of_wrapper(
            Embed::write::<T>(0, 0),
            Wrapper {
                get: erase(get),
                is_option,
            },
        )
    }
}

// SAFETY: the node leads to the `T` inside, if there is one.
unsafe impl<T: Writable> Writable for Option<T> {
    const NODE: &'static Node<Write> = &Node::wrapping::<T, Self>(
        |option| {
            option
                .as_ref()
                .map_or(core::ptr::null(), crate::__private::erase)
        },
        true,
    );
}

// SAFETY: the table has no fields.
unsafe impl Writable for () {
    const NODE: &'static Node<Write> = &Node::of_struct(Table::new(Style::Unit, &[], &[]));
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        // SAFETY: the node leads to the `T` behind the pointer.
        unsafe impl<T: Writable> Writable for $pointer {
            const NODE: &'static Node<Write> =
                &Node::wrapping::<T, Self>(|pointer| crate::__private::erase::<T>(pointer), false);
        }
    )*};
}
pointers!(&T, Box<T>, Rc<T>, Arc<T>);
