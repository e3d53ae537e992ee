//! The constructors of tables for reading, and the small typed functions that tables point to.

use alloc::boxed::Box;
use core::alloc::Layout;
use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit, transmute};

use super::fields::NULL_RULES;
use super::{CatchAll, Dropper, Ops, Read, Readable, Rest, Wrapper};
use crate::error::Result;
use crate::table::{Embed, Enum, Field, Node, Style, Table, Tagging, Variant, flag};
use crate::text::Decoder;
use crate::text::grammar::not_one_value;
use crate::typed::adapter::UnmarshalAs;
use crate::typed::hooks::Optionality;
use crate::typed::statics::Identify;
use crate::typed::target::{read_into, store};
use crate::typed::traits::JsonUnmarshal;

/// # Safety
/// `value` points to a `T` that is not used again.
unsafe fn drop_erased<T>(value: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { value.cast::<T>().drop_in_place() }
}

pub(crate) const fn dropper<T>() -> Dropper {
    if mem::needs_drop::<T>() {
        Some(drop_erased::<T>)
    } else {
        None
    }
}

/// Gives back the lifetime that a table had to erase.
///
/// # Safety
/// `D` is `Decoder` with this decoder's own lifetime.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn restore<'a, D>(dec: &'a mut Decoder<'_>) -> &'a mut D {
    // SAFETY: the caller's promise.
    unsafe { &mut *(&raw mut *dec).cast() }
}

/// A function that makes a value, with its types erased.
#[derive(Clone, Copy)]
pub struct Maker {
    function: fn(),
    call: unsafe fn(fn(), *mut u8, bool) -> bool,
}

impl Maker {
    /// Makes a default.
    pub const fn new<T>(make: fn() -> T) -> Self {
        unsafe fn call<T>(function: fn(), value: *mut u8, is_fresh: bool) -> bool {
            // SAFETY: the function gets back the type that it had, and `value` has room for a `T`.
            unsafe { store(value, transmute::<fn(), fn() -> T>(function)(), is_fresh) };
            true
        }
        Self {
            // SAFETY: it is called only by `call`.
            function: unsafe { transmute::<fn() -> T, fn()>(make) },
            call: call::<T>,
        }
    }

    /// Makes a value for a field that is never read, if there is one.
    pub const fn optional<T>(make: fn() -> Option<T>) -> Self {
        unsafe fn call<T>(function: fn(), value: *mut u8, is_fresh: bool) -> bool {
            // SAFETY: as in `new`.
            unsafe {
                let made = transmute::<fn(), fn() -> Option<T>>(function)();
                made.map(|made| store(value, made, is_fresh)).is_some()
            }
        }
        Self {
            // SAFETY: it is called only by `call`.
            function: unsafe { transmute::<fn() -> Option<T>, fn()>(make) },
            call: call::<T>,
        }
    }

    /// Turns a `Payload` into a `T` in the same memory.
    const fn converting<Payload, T>(convert: fn(Payload) -> T) -> Self {
        unsafe fn call<Payload, T>(function: fn(), value: *mut u8, _: bool) -> bool {
            // SAFETY: as in `new`; and `value` holds a `Payload`, which is moved out first.
            unsafe {
                let convert = transmute::<fn(), fn(Payload) -> T>(function);
                value
                    .cast::<T>()
                    .write(convert(value.cast::<Payload>().read()));
            }
            true
        }
        assert!(size_of::<Payload>() <= size_of::<T>() && align_of::<Payload>() <= align_of::<T>());
        Self {
            // SAFETY: it is called only by `call`.
            function: unsafe { transmute::<fn(Payload) -> T, fn()>(convert) },
            call: call::<Payload, T>,
        }
    }

    /// Returns whether a value was made, which only an `optional` maker can fail to do.
    ///
    /// # Safety
    /// `value` has room for what is made, and holds such a value unless it `is_fresh`.
    #[inline]
    pub(super) unsafe fn run(&self, value: *mut u8, is_fresh: bool) -> bool {
        // SAFETY: the caller's promise; `call` was chosen with `function`.
        unsafe { (self.call)(self.function, value, is_fresh) }
    }
}

struct OpsOf<'de, T, A>(PhantomData<(&'de (), T, A)>);

impl<'de, T, A: UnmarshalAs<'de, T>> OpsOf<'de, T, A> {
    const OPS: &'static Ops = &Ops {
        read: Self::read,
        merge: Self::merge,
        zero: Self::zero,
        drop: dropper::<T>(),
        layout: Layout::new::<T>(),
        optionality: A::__optionality,
    };

    /// What `null` gives a field of type `Option<Option<_>>`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn some_none(dec: &Decoder<'de>, pos: usize) -> Option<T> {
        match A::__optionality() {
            Optionality::Nested if dec.byte(pos) == b'n' => A::__some_none(),
            _ => None,
        }
    }

    unsafe fn read(dec: &mut Decoder<'_>, pos: usize, value: *mut u8) -> Result<usize> {
        // SAFETY: a `ReadFn` is given the table's decoder, and memory for the field's type.
        let (dec, out) = unsafe {
            (
                restore::<Decoder<'de>>(dec),
                &mut *value.cast::<MaybeUninit<T>>(),
            )
        };
        let Some(null) = Self::some_none(dec, pos) else {
            return read_into::<T, A>(dec, pos, out);
        };
        let end = dec.unit(pos)?;
        out.write(null);
        Ok(end)
    }

    unsafe fn merge(dec: &mut Decoder<'_>, pos: usize, value: *mut u8) -> Result<usize> {
        // SAFETY: as in `read`, and the memory holds a value.
        let (dec, value) = unsafe { (restore::<Decoder<'de>>(dec), &mut *value.cast::<T>()) };
        let Some(null) = Self::some_none(dec, pos) else {
            return A::__merge(value, dec, pos);
        };
        *value = null;
        dec.unit(pos)
    }

    unsafe fn zero(value: *mut u8, is_fresh: bool) -> bool {
        let value = value.cast::<T>();
        // SAFETY: the memory is for the field's type, and holds a value unless it is fresh.
        unsafe {
            match is_fresh {
                true => A::zero_as().map(|zero| value.write(zero)).is_some(),
                false => A::__reset(&mut *value),
            }
        }
    }
}

/// The functions of a field that is only ever given its default.
struct Unread<T>(PhantomData<T>);

impl<T> Unread<T> {
    const OPS: &'static Ops = &Ops {
        read: |_, _, _| Err(not_one_value()),
        merge: |_, _, _| Err(not_one_value()),
        zero: |_, _| false,
        drop: dropper::<T>(),
        layout: Layout::new::<T>(),
        optionality: || Optionality::Plain,
    };
}

impl Field<Read> {
    /// A field of type `T`, read by the adapter `A`.
    pub const fn read<'de, T, A: UnmarshalAs<'de, T>>(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u16,
    ) -> Self {
        // The drivers' own way with a scalar knows nothing of the rules for `null`.
        let flags = if flags & NULL_RULES == 0 {
            flags
        } else {
            flags & !flag::SCALAR
        };
        Self::new(text, len, offset, flags, Some(OpsOf::<'de, T, A>::OPS))
    }

    /// Sets what absence gives.
    pub const fn default(mut self, default: &'static Maker) -> Self {
        self.hook = Some(default);
        self.flags = self.flags & !flag::SCALAR | flag::DEFAULTED;
        self
    }

    /// A `skip_unmarshal` field, whose name is still known.
    pub const fn unread<T>(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u16,
        default: &'static Maker,
    ) -> Self {
        let flags = flags & !flag::REQUIRED | flag::INERT;
        Self::new(text, len, offset, flags, Some(Unread::<T>::OPS)).default(default)
    }

    /// A `skip` field, whose name serves only to report that it has no value.
    pub const fn skipped<T>(
        text: &'static str,
        len: usize,
        offset: usize,
        default: &'static Maker,
    ) -> Self {
        Self::unread::<T>(text, len, offset, flag::NAMELESS, default)
    }
}

fn type_id<'de, T: JsonUnmarshal<'de>>() -> Option<TypeId> {
    T::__if_static(Identify)
}

impl Embed<Read> {
    /// An embedded `T`, declared after `position` of the fields.
    pub const fn read<'de, T: Readable<'de>>(offset: usize, position: usize) -> Self {
        Self {
            node: T::NODE,
            offset,
            position,
            type_id: type_id::<'de, T>,
            drop: dropper::<T>(),
        }
    }
}

impl Variant<Read> {
    /// A variant whose fields are read as the tuple `Payload`, which `build` must not panic on.
    pub const fn read<Payload, T>(table: Table<Read>, build: fn(Payload) -> T) -> Self {
        Self {
            table,
            build: Some(Maker::converting(build)),
        }
    }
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
        type VariantOf = unsafe fn(*const u8) -> usize;
        type FieldOf = unsafe fn(*mut u8, usize) -> *mut u8;
        Self {
            tagging,
            keys,
            tags,
            variants,
            default: None,
            other: None,
            // SAFETY: a reference to a sized type is passed as a pointer is. Callers pass a `T`.
            variant_of: unsafe { transmute::<fn(&T) -> usize, VariantOf>(variant_of) },
            // SAFETY: as above.
            field_of: unsafe { transmute::<fn(&mut T, usize) -> *mut u8, FieldOf>(field_of) },
            layout: Layout::new::<T>(),
            drop: dropper::<T>(),
        }
    }
}

struct RestOf<'de, T>(PhantomData<(&'de (), T)>);

impl<'de, T: CatchAll<'de>> RestOf<'de, T> {
    unsafe fn empty(value: *mut u8, is_fresh: bool) {
        // SAFETY: the memory is for a `T`.
        unsafe { store(value, T::default(), is_fresh) }
    }

    unsafe fn read(dec: &mut Decoder<'_>, pos: usize, value: *mut u8) -> Result<usize> {
        // SAFETY: a `ReadFn` is given the table's decoder, and the memory holds a `T`.
        unsafe { (*value.cast::<T>()).read_member(restore::<Decoder<'de>>(dec), pos) }
    }
}

impl Node<Read> {
    /// `validate = path`.
    pub const fn validate<T>(mut self, validate: fn(&T) -> Result<()>) -> Self {
        type Erased = unsafe fn(*const u8) -> Result<()>;
        // SAFETY: a reference to a sized type is passed as a pointer is. Callers pass a `T`.
        self.hook = Some(unsafe { transmute::<fn(&T) -> Result<()>, Erased>(validate) });
        self.validated = true;
        self
    }

    pub(crate) const fn catch_all<'de, T: CatchAll<'de>>() -> Self {
        Self::of_rest(Rest {
            empty: RestOf::<'de, T>::empty,
            read: RestOf::<'de, T>::read,
        })
    }
}

struct OptionOf<T>(PhantomData<T>);

impl<T> OptionOf<T> {
    unsafe fn get(option: *mut u8) -> *mut u8 {
        // SAFETY: the memory holds an `Option<T>`.
        let inner = unsafe { (*option.cast::<Option<T>>()).as_mut() };
        // Derived from `option` and not from the borrow, so that it outlasts the next call.
        inner.map_or(core::ptr::null_mut(), |inner| {
            option.with_addr(core::ptr::from_mut(inner).addr())
        })
    }

    unsafe fn wrap(option: *mut u8, inner: *mut u8) {
        // SAFETY: the memory is for an `Option<T>`, and `inner` holds a `T` that is not used again.
        unsafe {
            option
                .cast::<Option<T>>()
                .write(Some(inner.cast::<T>().read()))
        }
    }

    unsafe fn none(option: *mut u8, is_fresh: bool) {
        // SAFETY: the memory is for an `Option<T>`.
        unsafe { store(option, None::<T>, is_fresh) }
    }
}

// SAFETY: the functions are those of `Option<T>`, and the inner node is that of `T`.
unsafe impl<'de, T: Readable<'de>> Readable<'de> for Option<T> {
    const NODE: &'static Node<Read> = &Node::of_wrapper(
        Embed::read::<'de, T>(0, 0),
        Wrapper::Option {
            get: OptionOf::<T>::get,
            wrap: OptionOf::<T>::wrap,
            none: OptionOf::<T>::none,
            layout: Layout::new::<T>(),
        },
    );
}

// SAFETY: a `Box<T>` is a pointer to a `T` in the global allocator, with this layout.
unsafe impl<'de, T: Readable<'de>> Readable<'de> for Box<T> {
    const NODE: &'static Node<Read> = &Node::of_wrapper(
        Embed::read::<'de, T>(0, 0),
        Wrapper::Box(Layout::new::<T>()),
    );
}

// SAFETY: the table has no fields.
unsafe impl Readable<'_> for () {
    const NODE: &'static Node<Read> = &Node::of_struct(Table::new(Style::Unit, &[], &[]));
}
