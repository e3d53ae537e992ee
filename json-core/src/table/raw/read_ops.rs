//! The constructors of tables for reading. They forget the types that safe functions take
//! references to, which changes nothing about how those are called.

use alloc::boxed::Box;
use core::alloc::Layout;
use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

use super::makers::{Build, MakeVariant, Maker};
use super::memory::{Dropper, dropper};
use crate::error::Result;
use crate::table::model::{
    Embed, Enum, Field, Node, Shape, Side, Style, Table, Tagging, Variant, flag,
};
use crate::text::Decoder;
use crate::text::grammar::not_one_value;
use crate::typed::adapter::{Plain, UnmarshalAs};
use crate::typed::hooks::Optionality;
use crate::typed::read_facts::{Blank, Reuse, Scalar};
use crate::typed::statics::Identify;
use crate::typed::target::{read_by_adapter, read_into, zero_into};
use crate::typed::traits::JsonUnmarshal;

/// A function of a reference to a type that has been forgotten.
type ByRef<R> = unsafe fn(*const u8) -> R;

const fn erase<T, R>(function: fn(&T) -> R) -> ByRef<R> {
    // SAFETY: a reference to a sized type is passed as a pointer is.
    unsafe { transmute(function) }
}

/// The side of a table that reads.
pub struct Read;

impl Side for Read {
    type Ops = Ops;
    type FieldHook = &'static Maker;
    type TypeHook = Validator;
    type CatchAll = &'static Ops;
    type Access = Access;
    type Build = Build;
}

/// A type that a table describes.
///
/// A derived impl is for every `Lazy`, which keeps `cargo check` from evaluating its table.
///
/// # Safety
/// Every offset, type, lifetime and function in `NODE` must be that of `Self`, and its tables
/// must list every field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no members to embed",
    label = "cannot be embedded",
    note = "`embed` takes a type that is written as an object: a struct, an enum, a map, a `Value` \
            or a `RawValue`, also inside `Option` or `Box`"
)]
pub unsafe trait Readable<'de, Lazy = ()>: JsonUnmarshal<'de> {
    const NODE: &'static Node<Read>;
}

/// A catch-all, to the reader.
pub(crate) trait CatchAll<'de>: Default {
    /// Reads the member whose name is at `pos`, which has been checked for being a duplicate. A merge
    /// patch gives it an object of all its members there instead.
    fn read_member(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize>;

    fn empty(&mut self) {
        *self = Self::default();
    }

    /// Reads the whole value at `pos`, as the raw value of an `other` variant does.
    fn read_whole(_dec: &mut Decoder<'de>, _pos: usize) -> Result<(Self, usize)> {
        Err(not_one_value())
    }
}

/// Reads the value at a position. The decoder must have the table's `'de`.
pub(super) type Step = unsafe fn(&mut Decoder<'_>, usize, *mut u8) -> Result<usize>;
/// As [`Step`], into a value.
type Merge = unsafe fn(*mut u8, &mut Decoder<'_>, usize) -> Result<usize>;
/// Stores a value, and returns whether there is one to store.
pub(super) type Store = unsafe fn(*mut u8) -> bool;
pub(super) type FieldOf = unsafe fn(*mut u8, usize) -> *mut u8;

pub(super) const fn erase_step<'de, T>(
    step: fn(&mut Decoder<'de>, usize, &mut T) -> Result<usize>,
) -> Step {
    // SAFETY: a reference to a sized type is passed as a pointer is, and lifetimes not at all.
    unsafe { transmute(step) }
}

const fn erase_merge<'de, T>(
    merge: fn(&mut T, &mut Decoder<'de>, usize) -> Result<usize>,
) -> Merge {
    // SAFETY: as in `erase_step`.
    unsafe { transmute(merge) }
}

const fn erase_store<T>(store: fn(&mut T) -> bool) -> Store {
    // SAFETY: a reference to a sized type is passed as a pointer is.
    unsafe { transmute(store) }
}

const fn erase_check<T>(check: Option<fn(&mut T) -> bool>) -> Option<Store> {
    match check {
        Some(check) => Some(erase_store(check)),
        None => None,
    }
}

/// The size of the largest struct that is prefilled, since the binary holds a copy of it.
pub(super) const LARGEST_PREFILLED: usize = 8 << 10;

/// The functions of one type. Those for uninitialised memory initialise it if they succeed.
pub struct Ops {
    /// For uninitialised memory.
    pub(super) read: Step,
    /// The same, for a value that is known not to be short.
    pub(super) read_long: Step,
    /// For a value. That of a catch-all reads one member, from its name on.
    pub(super) merge: Merge,
    /// For uninitialised memory.
    pub(super) zero: Store,
    /// For a value.
    pub(super) reset: Store,
    pub(super) drop: Dropper,
    pub(super) layout: Layout,
    /// The bytes of the zero, if a prefilled struct can hold them; or else null.
    pub(super) blank: *const u8,
    optionality: fn() -> Optionality,
    pub(super) reuse: Reuse,
    /// For a value: whether it meets its constraints.
    pub(super) check: Option<Store>,
}

struct OpsOf<'de, T, A>(PhantomData<(&'de (), T, A)>);

impl<'de, T, A: UnmarshalAs<'de, T>> OpsOf<'de, T, A> {
    const OPS: &'static Ops = &Ops {
        read: match A::__READ_FACTS.scalar().0 {
            Scalar::Other => erase_step(Self::read),
            _ => erase_step(read_into::<T, A>),
        },
        read_long: erase_step(Self::read),
        merge: erase_merge(A::__merge),
        zero: erase_store(zero_into::<T, A>),
        reset: erase_store(A::__READ_FACTS.reset),
        drop: dropper::<T>(),
        layout: Layout::new::<T>(),
        blank: match A::__READ_FACTS.blank {
            Blank::None(zero) | Blank::Empty(zero) if size_of::<T>() <= LARGEST_PREFILLED => {
                zero.cast()
            }
            _ => core::ptr::null(),
        },
        optionality: A::__READ_FACTS.optionality,
        reuse: A::__READ_FACTS.reuse,
        check: erase_check(A::__READ_FACTS.check),
    };

    fn read(dec: &mut Decoder<'de>, pos: usize, out: &mut MaybeUninit<T>) -> Result<usize> {
        match fact!(A.optionality)() {
            Optionality::Nested if dec.byte(pos) == b'n' && Self::some_none(out) => dec.unit(pos),
            _ => read_by_adapter::<T, A>(dec, pos, out),
        }
    }

    /// Stores what `null` gives an `Option<Option<_>>`. That owns nothing, so it need not be dropped.
    #[inline]
    fn some_none(out: &mut MaybeUninit<T>) -> bool {
        match fact!(A.some_none)() {
            Some(null) => out.write(null),
            None => return false,
        };
        true
    }
}

/// The functions of a slot that is filled in some other way, and can only be dropped.
struct Unread<T>(PhantomData<T>);

const UNREAD: Ops = Ops {
    read: |_, _, _| Err(not_one_value()),
    read_long: |_, _, _| Err(not_one_value()),
    merge: |_, _, _| Err(not_one_value()),
    zero: |_| false,
    reset: |_| false,
    drop: None,
    layout: Layout::new::<()>(),
    blank: core::ptr::null(),
    optionality: || Optionality::Plain,
    reuse: Reuse::None,
    check: None,
};

impl<T> Unread<T> {
    const OPS: &'static Ops = &Ops {
        drop: dropper::<T>(),
        layout: Layout::new::<T>(),
        ..UNREAD
    };
}

struct CatchAllOf<'de, T>(PhantomData<(&'de (), T)>);

impl<'de, T: CatchAll<'de>> CatchAllOf<'de, T> {
    const OPS: &'static Ops = &Ops {
        read: erase_step(|dec, pos, out: &mut MaybeUninit<T>| {
            let (value, end) = T::read_whole(dec, pos)?;
            out.write(value);
            Ok(end)
        }),
        merge: erase_merge(T::read_member),
        zero: erase_store(|out: &mut MaybeUninit<T>| {
            out.write(T::default());
            true
        }),
        reset: erase_store(|value: &mut T| {
            value.empty();
            true
        }),
        reuse: Reuse::ByMergingOrEmptying,
        ..*Unread::<T>::OPS
    };
}

/// The functions of an embed whose members a [`Tree`](super::Tree) reads.
struct Listed<'de, T>(PhantomData<(&'de (), T)>);

impl<'de, T: JsonUnmarshal<'de>> Listed<'de, T> {
    const OPS: &'static Ops = &Ops {
        check: erase_check(T::__READ_FACTS.check),
        ..*Unread::<T>::OPS
    };
}

impl Field<Read> {
    /// A field of type `T`, read by the adapter `A`.
    pub const fn read<'de, T, A: UnmarshalAs<'de, T>>(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u32,
    ) -> Self {
        let is_optional = match A::__READ_FACTS.blank {
            Blank::None(_) => true,
            Blank::Empty(_) => flags & (flag::OMIT_ZERO | flag::OMIT_EMPTY) != 0,
            Blank::Unknown => false,
        };
        let is_blank = is_optional && flags & (flag::REQUIRED | flag::DEFAULTED) == 0;
        let flags = if is_blank { flags | flag::BLANK } else { flags };
        Self {
            scalar: A::__READ_FACTS.scalar(),
            ..Self::new(text, len, offset, flags, Some(OpsOf::<'de, T, A>::OPS))
        }
    }

    /// Sets what absence gives. With `None`, that is the same field of the struct's `default`.
    pub const fn default(mut self, default: Option<&'static Maker>) -> Self {
        self.hook = default;
        self.flags = self.flags & !flag::BLANK | flag::DEFAULTED;
        self
    }

    /// A `skip_unmarshal` field, whose name is still known.
    pub const fn unread<T>(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u32,
        default: Option<&'static Maker>,
    ) -> Self {
        let flags = flags & !flag::REQUIRED | flag::INERT;
        Self::new(text, len, offset, flags, Some(Unread::<T>::OPS)).default(default)
    }

    /// A `skip` field, whose name serves only to report that it has no value.
    pub const fn skipped<T>(
        text: &'static str,
        len: usize,
        offset: usize,
        default: Option<&'static Maker>,
    ) -> Self {
        Self::unread::<T>(text, len, offset, flag::NAMELESS, default)
    }

    /// Every slot has its functions; only tags have none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ops(&self) -> &'static Ops {
        self.ops.unwrap_or(&UNREAD)
    }

    #[inline]
    pub(in crate::table) fn optionality(&self) -> Optionality {
        (self.ops().optionality)()
    }
}

fn type_id<'de, T: JsonUnmarshal<'de>>() -> Option<TypeId> {
    T::__if_static(Identify)
}

impl Embed<Read> {
    /// An embedded `T`, declared after `position` of the fields.
    pub const fn read<'de, T: Readable<'de>>(offset: usize, position: usize) -> Self {
        let ops = match T::NODE.shape {
            Shape::CatchAll(ops) => ops,
            _ if T::NODE.is_opaque() => OpsOf::<'de, T, Plain>::OPS,
            _ => Listed::<'de, T>::OPS,
        };
        Self::new(T::NODE, Some(ops), offset, position, type_id::<'de, T>)
    }

    /// An embedded `T` that the adapter `A` reads from an object of its own.
    pub const fn read_as<'de, T, A: UnmarshalAs<'de, T>>(offset: usize, position: usize) -> Self {
        let ops = Some(OpsOf::<'de, T, A>::OPS);
        Self::new(&Node::OPAQUE, ops, offset, position, || None)
    }
}

/// The functions of an enum or a wrapper.
pub struct Access {
    pub(super) variant_of: ByRef<usize>,
    pub(super) field_of: FieldOf,
    pub(super) drop: Dropper,
    pub(super) bare: Option<MakeVariant>,
    /// Of the memory that a payload is read into: the enum's own, or what a `Box` points to.
    pub(super) layout: Layout,
    pub(super) is_box: bool,
}

impl Enum<Read> {
    pub const fn read<T>(
        tagging: Tagging,
        keys: Table<Read>,
        tags: Table<Read>,
        variants: &'static [Variant<Read>],
        variant_of: fn(&T) -> usize,
        field_of: fn(&mut T, usize) -> *mut u8,
    ) -> Self {
        let access = Access {
            variant_of: erase(variant_of),
            // SAFETY: a reference to a sized type is passed as a pointer is.
            field_of: unsafe { transmute::<fn(&mut T, usize) -> *mut u8, FieldOf>(field_of) },
            drop: dropper::<T>(),
            bare: None,
            layout: Layout::new::<T>(),
            is_box: false,
        };
        Self::new(tagging, keys, tags, variants, access)
    }

    const fn wrapper<T>(
        variants: &'static [Variant<Read>],
        variant_of: fn(&T) -> usize,
        inside: fn(&mut T, usize) -> *mut u8,
    ) -> Self {
        let (keys, tags) = (Table::EMPTY, Table::EMPTY);
        Self::read(Tagging::External, keys, tags, variants, variant_of, inside)
    }

    const fn boxing<T>(mut self) -> Self {
        (self.access.layout, self.access.is_box) = (Layout::new::<T>(), true);
        self
    }
}

/// A type's `validate`, and how to drop a value that fails it.
#[derive(Clone, Copy)]
pub struct Validator {
    pub(super) check: ByRef<Result<()>>,
    pub(super) drop: Dropper,
}

impl Node<Read> {
    /// A struct's `default`.
    pub const fn default(mut self, default: &'static Maker) -> Self {
        self.default = Some(default);
        self
    }

    /// `validate = path`.
    pub const fn validate<T>(mut self, validate: fn(&T) -> Result<()>) -> Self {
        self.hook = Some(Validator {
            check: erase(validate),
            drop: dropper::<T>(),
        });
        self.is_validated = true;
        self
    }

    pub(crate) const fn catch_all<'de, T: CatchAll<'de>>() -> Self {
        Self::of_catch_all(CatchAllOf::<'de, T>::OPS)
    }
}

// SAFETY: the payload of `Some` is the `T` itself, and the functions are those of `Option<T>`.
unsafe impl<'de, T: Readable<'de>> Readable<'de> for Option<T> {
    const NODE: &'static Node<Read> = &Node::of_wrapper(&Enum::<Read>::wrapper::<Self>(
        &[
            Variant::read(Table::holding(&[Embed::read::<'de, T>(0, 0)]), Some::<T>),
            Variant::read(Table::EMPTY, |()| None::<T>),
        ],
        |option| usize::from(option.is_none()),
        |option, _| match option {
            Some(inner) => (&raw mut *inner).cast(),
            None => core::ptr::null_mut(),
        },
    ));
}

// SAFETY: a `Box<T>` is a pointer to a `T` in the global allocator, as `boxing` says.
unsafe impl<'de, T: Readable<'de>> Readable<'de> for Box<T> {
    const NODE: &'static Node<Read> = &Node::of_wrapper(
        &Enum::<Read>::wrapper::<Self>(
            &[Variant::new(
                Table::holding(&[Embed::read::<'de, T>(0, 0)]),
                None,
            )],
            |_| 0,
            |inner, _| (&raw mut **inner).cast(),
        )
        .boxing::<T>(),
    );
}

// SAFETY: the table has no fields.
unsafe impl Readable<'_> for () {
    const NODE: &'static Node<Read> = &Node::of_struct(Table::new(Style::Unit, &[], &[]));
}
