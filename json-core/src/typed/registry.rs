//! Functions that are registered at run time to write or read a type, wherever it occurs.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::{Any, TypeId, type_name};
use core::fmt;
use core::hash::{Hash, Hasher};
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::adapter::{Registered, Unregistered};
use super::slot::write;
use super::statics::Identify;
use super::table::scalar::is_scalar;
use super::target::{read, store};
use crate::options::switches::{
    BAD_MARSHALER, BAD_UNMARSHALER, SCALAR_MARSHALER, SCALAR_UNMARSHALER,
};
use crate::{Decoder, Encoder, Error, ErrorKind, JsonMarshal, JsonUnmarshal, Options, Result};

type MarshalFn = dyn Fn(&mut Encoder<'_>, &dyn Any) -> Result<()> + Send + Sync;
type UnmarshalFn = dyn Fn(&mut Decoder<'_>, usize, Destination) -> Lookup + Send + Sync;

struct Entry<F: ?Sized> {
    id: TypeId,
    type_name: &'static str,
    /// Whether values of the type can be told from others at run time.
    is_recognisable: bool,
    function: Arc<F>,
}

impl<F: ?Sized> Entry<F> {
    fn new<T: 'static>(is_recognisable: bool, function: Arc<F>) -> Self {
        Self {
            id: TypeId::of::<T>(),
            type_name: type_name::<T>(),
            is_recognisable,
            function,
        }
    }
}

impl<F: ?Sized> Clone for Entry<F> {
    fn clone(&self) -> Self {
        Self {
            function: Arc::clone(&self.function),
            ..*self
        }
    }
}

/// Functions that write types, for [`Options::marshalers`].
///
/// A function applies to its type wherever that occurs, and beats the type's impl and any
/// `format`. Earlier functions go first. One that returns [`Error::decline`] before it writes
/// passes the value on, to the next function and at last to the default; to call the default
/// itself, it uses `value.marshal_json(enc)`.
///
/// ```
/// use json_core::{Encoder, Error, Marshalers, Options};
///
/// let safe_for_js = Marshalers::new().with(|enc: &mut Encoder<'_>, n: &u64| match n {
///     0..0x20_0000_0000_0000 => Err(Error::decline()),
///     _ => enc.marshal(&n.to_string()),
/// });
/// let text = Options::new().marshalers(safe_for_js).marshal(&[7, u64::MAX])?;
/// assert_eq!(text, r#"[7,"18446744073709551615"]"#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias = "MarshalToFunc")]
pub struct Marshalers(Vec<Entry<MarshalFn>>);

/// Functions that read types, for [`Options::unmarshalers`]. They work as [`Marshalers`] do;
/// the default is `T::unmarshal_json(dec)`. When merging, their result replaces the value.
///
/// ```
/// use json_core::{Decoder, Options, Unmarshalers};
///
/// let from_digit = Unmarshalers::new().with(|dec: &mut Decoder<'_>| Ok(dec.unmarshal::<u8>()? != 0));
/// let flags: Vec<bool> = Options::new().unmarshalers(from_digit).unmarshal("[0, 1]")?;
/// assert_eq!(flags, [false, true]);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias = "UnmarshalFromFunc")]
pub struct Unmarshalers(Vec<Entry<UnmarshalFn>>);

impl Marshalers {
    /// Adds a function for a type that has an impl.
    ///
    /// If the function could not be honoured, calls fail. That is so for a type with a lifetime
    /// or a smart pointer in its name, for a hand-written impl without
    /// [`registrable!`](crate::registrable), and where the type is embedded.
    #[must_use]
    pub fn with<T: JsonMarshal + 'static>(
        self,
        function: impl Fn(&mut Encoder<'_>, &T) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.add(T::__if_static(Identify).is_some(), function)
    }

    /// Adds a function for a type that has no impl, to serve `#[json(foreign)]` and [`Foreign`].
    #[must_use]
    pub fn with_foreign<T: 'static>(
        self,
        function: impl Fn(&mut Encoder<'_>, &T) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.add(true, function)
    }

    fn add<T: 'static>(
        mut self,
        is_recognisable: bool,
        function: impl Fn(&mut Encoder<'_>, &T) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let erased: Arc<MarshalFn> = Arc::new(move |enc, value| match value.downcast_ref() {
            Some(value) => function(enc, value),
            None => Err(Error::decline()),
        });
        self.0.push(Entry::new::<T>(is_recognisable, erased));
        self
    }
}

impl Unmarshalers {
    /// Adds a function for a type that has an impl. The limits of [`Marshalers::with`] apply.
    #[must_use]
    pub fn with<T: JsonUnmarshal<'static> + 'static>(
        self,
        function: impl Fn(&mut Decoder<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        self.add(T::__if_static(Identify).is_some(), function)
    }

    /// Adds a function for a type that has no impl, to serve `#[json(foreign)]` and [`Foreign`].
    #[must_use]
    pub fn with_foreign<T: 'static>(
        self,
        function: impl Fn(&mut Decoder<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        self.add(true, function)
    }

    fn add<T: 'static>(
        mut self,
        is_recognisable: bool,
        function: impl Fn(&mut Decoder<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        let erased: Arc<UnmarshalFn> = Arc::new(move |dec, pos, destination| {
            let mut call = || {
                let loan = dec.lend(pos)?;
                let error = match function(dec) {
                    Ok(value) => {
                        let end = dec.reclaim(&loan)?;
                        // SAFETY: an entry is called only with a destination of its own type.
                        unsafe { store(destination.value, value, destination.is_fresh) };
                        return Ok(Lookup::Read(end));
                    }
                    Err(error) => error,
                };
                let passed = is_declined(&error).then(|| dec.take_back(&loan)).flatten();
                passed
                    .map(Lookup::Passed)
                    .ok_or_else(|| dec.reclaim_failed(&loan, error))
            };
            call().unwrap_or_else(Lookup::Failed)
        });
        self.0.push(Entry::new::<T>(is_recognisable, erased));
        self
    }
}

macro_rules! registry {
    ($registry:ident, $set:ident, $get:ident, $check:ident, $filter:ident, $bad:ident, $scalar:ident) => {
        impl $registry {
            /// A registry with no functions.
            pub const fn new() -> Self {
                Self(Vec::new())
            }

            /// Adds the functions of `later`, to go after these.
            #[must_use]
            pub fn join(mut self, later: Self) -> Self {
                self.0.extend(later.0);
                self
            }

            pub(super) fn has(&self, id: TypeId) -> Option<&'static str> {
                Some(self.0.iter().find(|entry| entry.id == id)?.type_name)
            }

            fn has_named(&self, type_name: &str) -> bool {
                self.0.iter().any(|entry| entry.type_name == type_name)
            }
        }

        // As for `Options`.
        impl UnwindSafe for $registry {}
        impl RefUnwindSafe for $registry {}

        /// Lists the types that have functions.
        impl fmt::Debug for $registry {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.0.iter().map(|entry| entry.type_name)).finish()
            }
        }

        impl Options {
            #[doc = concat!("Sets the [`", stringify!($registry), "`], in place of any earlier ones.")]
            #[must_use]
            pub fn $set(mut self, functions: $registry) -> Self {
                let entries = || functions.0.iter();
                self.$filter = entries().fold(0, |filter, entry| filter | filter_bit(entry.id));
                let is_bad = entries().any(|entry| !entry.is_recognisable);
                let has_scalar = entries().any(|entry| is_scalar(entry.id));
                self.shared_mut().$set = Some(Arc::new(functions));
                self.switch($bad, is_bad).switch($scalar, has_scalar)
            }

            #[doc = concat!("The [`", stringify!($registry), "`], if any were set.")]
            pub fn $get(&self) -> Option<&$registry> {
                self.shared()?.$set.as_ref()?.downcast_ref()
            }

            /// Refuses a registration that would otherwise be ignored.
            #[inline]
            pub(crate) fn $check(&self) -> Result<()> {
                match self.has($bad).then(|| self.$get()).flatten() {
                    Some(functions) => Err(unrecognisable(&functions.0)),
                    None => Ok(()),
                }
            }
        }
    };
}
registry!(
    Marshalers,
    marshalers,
    get_marshalers,
    check_marshalers,
    marshaler_filter,
    BAD_MARSHALER,
    SCALAR_MARSHALER
);
registry!(
    Unmarshalers,
    unmarshalers,
    get_unmarshalers,
    check_unmarshalers,
    unmarshaler_filter,
    BAD_UNMARSHALER,
    SCALAR_UNMARSHALER
);

#[cold]
fn unrecognisable<F: ?Sized>(entries: &[Entry<F>]) -> Error {
    let bad = entries.iter().find(|entry| !entry.is_recognisable);
    let message = alloc::format!(
        "a function is registered for `{}`, which cannot be recognised at run time: a hand-written \
         impl needs `registrable!()`, and the type may name no lifetime or smart pointer",
        bad.map_or("", |entry| entry.type_name),
    );
    Error::new(ErrorKind::Unsupported, message)
}

fn embedded(type_name: &str) -> Error {
    let message = alloc::format!(
        "a function is registered for `{type_name}`, which is embedded here and so is no value of its own"
    );
    Error::new(ErrorKind::Unsupported, message)
}

#[cold]
fn bypassed(type_name: &str) -> Error {
    let message = alloc::format!(
        "a function is registered for `{type_name}`, which here is a generic type under an adapter \
         and cannot be recognised; give its parameters the bound `'static`"
    );
    Error::new(ErrorKind::Unsupported, message)
}

impl Options {
    /// The error for writing the type of this name without a lookup, if it has a marshaler.
    pub(super) fn bypassed_marshaler(&self, name: &str) -> Option<Error> {
        self.get_marshalers()?
            .has_named(name)
            .then(|| bypassed(name))
    }

    /// The error for reading the type of this name without a lookup, if it has an unmarshaler.
    pub(super) fn bypassed_unmarshaler(&self, name: &str) -> Option<Error> {
        self.get_unmarshalers()?
            .has_named(name)
            .then(|| bypassed(name))
    }

    /// The error for embedding this type, if it has a marshaler.
    pub(super) fn embedded_marshaler(&self, id: TypeId) -> Option<Error> {
        self.get_marshalers()?.has(id).map(embedded)
    }

    /// The error for embedding this type, if it has an unmarshaler.
    pub(super) fn embedded_unmarshaler(&self, id: TypeId) -> Option<Error> {
        self.get_unmarshalers()?.has(id).map(embedded)
    }
}

/// A type's bit in a filter. For a type known at compile time this folds to a constant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn filter_bit(id: TypeId) -> u64 {
    struct Fold(u64);

    impl Hasher for Fold {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 ^= bytes.first().copied().map_or(0, u64::from);
        }

        #[inline]
        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut fold = Fold(0);
    id.hash(&mut fold);
    1 << (fold.finish() % 64)
}

/// A refusal that this function made itself, not one that failed further in.
fn is_declined(error: &Error) -> bool {
    error.kind() == ErrorKind::Declined && error.needs_position()
}

/// Has the functions for `value`'s type write it. `None` if there are none, or all decline.
#[inline]
pub(crate) fn marshal_registered(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: Option<&dyn Any>,
) -> Option<Result<usize>> {
    let value = value?;
    if enc.options.marshaler_filter & filter_bit(value.type_id()) == 0 {
        return None;
    }
    call_marshalers(enc, pos, value).transpose()
}

#[inline(never)]
fn call_marshalers(enc: &mut Encoder<'_>, pos: usize, value: &dyn Any) -> Result<Option<usize>> {
    let mut from = 0;
    while let Some(function) = next_function(
        enc.options.get_marshalers().map(|all| &*all.0),
        value.type_id(),
        &mut from,
    ) {
        let loan = enc.lend(pos)?;
        let outcome = function(enc, value);
        if !outcome.as_ref().is_err_and(is_declined) || enc.take_back(&loan).is_none() {
            return enc.reclaim(&loan, outcome).map(Some);
        }
    }
    Ok(None)
}

/// The next function for a type. It is cloned, since it gets the encoder or decoder that owns it.
fn next_function<F: ?Sized>(
    entries: Option<&[Entry<F>]>,
    id: TypeId,
    from: &mut usize,
) -> Option<Arc<F>> {
    let (index, entry) = (*from..)
        .zip(entries?.get(*from..)?)
        .find(|(_, entry)| entry.id == id)?;
    *from = index + 1;
    Some(Arc::clone(&entry.function))
}

/// What came of offering a value to the unmarshalers.
pub(crate) enum Lookup {
    /// A function read it, up to this position.
    Read(usize),
    /// None took it, and it now starts at this position.
    Passed(usize),
    Failed(Error),
}

#[derive(Clone, Copy)]
struct Destination {
    value: *mut u8,
    is_fresh: bool,
}

/// Has the functions for the type `id` read the value at `pos` into uninitialised memory.
///
/// # Safety
/// `value` is valid for writing a value of that very type.
#[inline]
pub(crate) unsafe fn unmarshal_registered(
    dec: &mut Decoder<'_>,
    pos: usize,
    id: Option<TypeId>,
    value: *mut u8,
) -> Lookup {
    offer(
        dec,
        pos,
        id,
        Destination {
            value,
            is_fresh: true,
        },
    )
}

/// As [`unmarshal_registered`], in place of a value that is there.
///
/// # Safety
/// `value` points to a value of that very type, and may be written.
#[inline]
pub(crate) unsafe fn merge_registered(
    dec: &mut Decoder<'_>,
    pos: usize,
    id: Option<TypeId>,
    value: *mut u8,
) -> Lookup {
    offer(
        dec,
        pos,
        id,
        Destination {
            value,
            is_fresh: false,
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn offer(
    dec: &mut Decoder<'_>,
    pos: usize,
    id: Option<TypeId>,
    destination: Destination,
) -> Lookup {
    match id {
        Some(id) if dec.options.unmarshaler_filter & filter_bit(id) != 0 => {
            call_unmarshalers(dec, pos, id, destination)
        }
        _ => Lookup::Passed(pos),
    }
}

#[inline(never)]
fn call_unmarshalers(
    dec: &mut Decoder<'_>,
    mut pos: usize,
    id: TypeId,
    destination: Destination,
) -> Lookup {
    let mut from = 0;
    while let Some(function) = next_function(
        dec.options.get_unmarshalers().map(|all| &*all.0),
        id,
        &mut from,
    ) {
        match function(dec, pos, destination) {
            Lookup::Passed(moved) => pos = moved,
            taken => return taken,
        }
    }
    Lookup::Passed(pos)
}

/// A value of a type with no impl, for a call that has functions registered for it.
///
/// ```
/// use json_core::{Encoder, Foreign, Marshalers, Options};
///
/// let ranges = Marshalers::new()
///     .with_foreign(|enc: &mut Encoder<'_>, r: &std::ops::Range<u8>| enc.marshal(&(r.start, r.end)));
/// assert_eq!(Options::new().marshalers(ranges).marshal(&Foreign(1_u8..5))?, "[1,5]");
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Foreign<T>(pub T);

impl<T: 'static> JsonMarshal for Foreign<T> {
    writes!(|value, enc, pos| write::<T, Registered<Unregistered>>(enc, pos, &value.0));
    crate::registrable!();
}

impl<'de, T: 'static> JsonUnmarshal<'de> for Foreign<T> {
    reads!('de, |dec, pos| {
        read::<T, Registered<Unregistered>>(dec, pos).map(|(value, end)| (Self(value), end))
    });
    crate::registrable!();
}
