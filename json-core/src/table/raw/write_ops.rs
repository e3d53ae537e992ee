//! The constructors of tables for writing. They forget the types that safe functions take
//! references to, which changes nothing about how those are called.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::transmute;

use crate::error::{Error, Result};
use crate::table::model::{Embed, Enum, Field, Node, Side, Style, Table, Tagging, Variant, flag};
use crate::text::{Encoder, RawValue};
use crate::typed::adapter::{MarshalAs, Plain};
use crate::typed::hooks::Presence;
use crate::typed::slot::write;
use crate::typed::statics::Identify;
use crate::typed::traits::JsonMarshal;

/// The side of a table that writes.
pub struct Write;

impl Side for Write {
    type Ops = Ops;
    type FieldHook = ByRef<bool>;
    type TypeHook = ByRef<bool>;
    type CatchAll = CatchAll;
    type Access = Access;
    type Build = ();
    type Omissions = Omissions;
}

/// A type that a table describes.
///
/// A derived impl is for every `Lazy`, which keeps `cargo check` from evaluating its table.
///
/// # Safety
/// Every offset, type and function in `NODE` must be that of `Self`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no members to embed",
    label = "cannot be embedded",
    note = "`embed` takes a type that is written as an object: a struct, an enum, a map, a `Value` \
            or a `RawValue`, also inside `Option` or `Box`"
)]
pub unsafe trait Writable<Lazy = ()>: JsonMarshal {
    const NODE: &'static Node<Write>;
}

/// Refuses a name, about to be written at a position, that a catch-all may not write.
pub(crate) type Claim<'c> = &'c mut dyn FnMut(&mut Encoder<'_>, &str, usize) -> Result<()>;

/// A catch-all, to the writer.
pub(crate) trait Members {
    fn has_members(&self) -> bool;

    /// Whether every name passes `test`; false too if the names are not at hand.
    fn all_names(&self, _test: &dyn Fn(&str) -> bool) -> bool {
        false
    }

    /// Writes the members into the open object, each name after it has passed `claim`.
    fn write_members(&self, enc: &mut Encoder<'_>, pos: usize, claim: Claim<'_>) -> Result<usize>;

    fn as_raw(&self) -> Option<&RawValue> {
        None
    }
}

/// A function of a reference to a type that has been forgotten.
pub(super) type ByRef<R> = unsafe fn(*const u8) -> R;

pub(super) const fn erase<T, R>(function: fn(&T) -> R) -> ByRef<R> {
    // SAFETY: a reference to a sized type is passed as a pointer is.
    unsafe { transmute(function) }
}

/// `Err(None)` says that the field is absent, and nothing was written.
pub(in crate::table) type Outcome = Result<usize, Option<Error>>;
type Step = unsafe fn(&mut Encoder<'_>, usize, *const u8) -> Outcome;
type FieldOf = unsafe fn(*const u8, usize) -> *const u8;

type Omissions = unsafe fn(*const u8, usize) -> u64;

/// The functions of one type.
pub struct Ops {
    pub(super) write: Step,
    pub(super) is_zero: ByRef<bool>,
    pub(super) presence: ByRef<Presence>,
}

/// Those of a field that is never written.
pub(super) const UNWRITTEN: &Ops = &Ops {
    write: |_, _, _| Err(None),
    is_zero: |_| true,
    presence: |_| Presence::Absent,
};

struct OpsOf<T, A>(PhantomData<(T, A)>);

impl<T, A: MarshalAs<T>> OpsOf<T, A> {
    const OPS: &'static Ops = &Ops {
        // SAFETY: as in `erase`.
        write: unsafe {
            transmute::<fn(&mut Encoder<'_>, usize, &T) -> Outcome, Step>(Self::write)
        },
        is_zero: erase(A::is_zero_as),
        presence: erase(A::__presence),
    };

    fn write(enc: &mut Encoder<'_>, pos: usize, value: &T) -> Outcome {
        if A::__is_option() && matches!(A::__presence(value), Presence::Absent) {
            return Err(None);
        }
        match write::<T, A>(enc, pos, value) {
            Ok(end) => Ok(end),
            Err(error) => Err(Some(error)),
        }
    }
}

impl Field<Write> {
    /// A field of type `T`, written by the adapter `A`.
    pub const fn write<T, A: MarshalAs<T>>(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u32,
    ) -> Self {
        Self::new(text, len, offset, flags, Some(OpsOf::<T, A>::OPS))
    }

    /// Replaces the test for zero.
    pub const fn zero_if<T>(mut self, is_zero: fn(&T) -> bool) -> Self {
        self.hook = Some(erase(is_zero));
        self.flags |= flag::OWN_ZERO_TEST;
        self
    }
}

fn type_id<T: JsonMarshal>() -> Option<TypeId> {
    T::__if_static(Identify)
}

impl Embed<Write> {
    /// An embedded `T`, declared after `position` of the fields.
    pub const fn write<T: Writable>(offset: usize, position: usize) -> Self {
        let ops = match T::NODE.is_opaque() {
            true => Some(OpsOf::<T, Plain>::OPS),
            false => None,
        };
        Self::new(T::NODE, ops, offset, position, type_id::<T>)
    }

    /// An embedded `T` that the adapter `A` writes as an object of its own.
    pub const fn write_as<T, A: MarshalAs<T>>(offset: usize, position: usize) -> Self {
        let ops = Some(OpsOf::<T, A>::OPS);
        Self::new(&Node::OPAQUE, ops, offset, position, || None)
    }
}

impl Variant<Write> {
    pub const fn write(table: Table<Write>) -> Self {
        Self::new(table, Some(()))
    }
}

/// The functions of an enum or a wrapper.
pub struct Access {
    pub(super) variant_of: ByRef<usize>,
    pub(super) field_of: FieldOf,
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
        let access = Access {
            variant_of: erase(variant_of),
            // SAFETY: as in `erase`.
            field_of: unsafe { transmute::<fn(&T, usize) -> *const u8, FieldOf>(field_of) },
        };
        Self::new(tagging, keys, tags, variants, access)
    }

    const fn wrapper<T>(
        variants: &'static [Variant<Write>],
        variant_of: fn(&T) -> usize,
        inside: fn(&T, usize) -> *const u8,
    ) -> Self {
        let (keys, tags) = (Table::EMPTY, Table::EMPTY);
        Self::write(Tagging::External, keys, tags, variants, variant_of, inside)
    }
}

/// Gives a catch-all back its methods, for as long as it is borrowed.
#[derive(Clone, Copy)]
pub struct CatchAll(pub(super) AsMembers);

type AsMembers = unsafe fn(*const u8) -> *const dyn Members;

impl Node<Write> {
    /// `is_zero = path`.
    pub const fn is_zero<T>(mut self, is_zero: fn(&T) -> bool) -> Self {
        self.hook = Some(erase(is_zero));
        self
    }

    /// For a struct: `omitted(value, word)` has a bit for each of the 64 fields from `64 * word` on,
    /// which is set if that is [`TESTED_AT_ONCE`](flag::TESTED_AT_ONCE) and zero.
    pub const fn omissions<T>(mut self, omitted: fn(&T, usize) -> u64) -> Self {
        // SAFETY: as in `erase`.
        self.omissions = Some(unsafe { transmute::<fn(&T, usize) -> u64, Omissions>(omitted) });
        self
    }

    /// The type has `validate`, and so no zero.
    pub const fn validated(mut self) -> Self {
        self.is_validated = true;
        self
    }

    pub(crate) const fn catch_all<T: Members>() -> Self {
        let cast: fn(&T) -> &dyn Members = |value| value;
        // SAFETY: as in `erase`. A view gives the result only the lifetime of its own borrow.
        let cast = unsafe { transmute::<fn(&T) -> &dyn Members, AsMembers>(cast) };
        Self::of_catch_all(CatchAll(cast))
    }
}

// SAFETY: the one slot of `Some` is the `T` inside.
unsafe impl<T: Writable> Writable for Option<T> {
    const NODE: &'static Node<Write> = &Node::of_wrapper(&Enum::<Write>::wrapper::<Self>(
        &[
            Variant::write(Table::holding(&[Embed::write::<T>(0, 0)])),
            Variant::write(Table::EMPTY),
        ],
        |option| usize::from(option.is_none()),
        |option, _| match option {
            Some(inner) => (&raw const *inner).cast(),
            None => core::ptr::null(),
        },
    ));
}

// SAFETY: the table has no fields.
unsafe impl Writable for () {
    const NODE: &'static Node<Write> = &Node::of_struct(Table::new(Style::Unit, &[], &[]));
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        // SAFETY: the one slot is the `T` behind the pointer.
        unsafe impl<T: Writable> Writable for $pointer {
            const NODE: &'static Node<Write> = &Node::of_wrapper(&Enum::<Write>::wrapper::<Self>(
                &[Variant::write(Table::holding(&[Embed::write::<T>(0, 0)]))],
                |_| 0,
                |pointer, _| core::ptr::from_ref::<T>(pointer).cast(),
            ));
        }
    )*};
}
pointers!(&T, Box<T>, Rc<T>, Arc<T>);
