//! Functions that are registered at run time to write or read a type, wherever it occurs.

mod lookup;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::{Any, TypeId, type_name};
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use lookup::is_declined;
pub(crate) use lookup::{Lookup, filter_bit, marshal_registered, unmarshal_registered};

use super::adapter::{Registered, UnmarshalAs, Unregistered};
use super::slot::write;
use super::statics::Identify;
use super::target::read;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::{
    BAD_MARSHALER, BAD_UNMARSHALER, SCALAR_MARSHALER, SCALAR_UNMARSHALER,
};
use crate::text::{Decoder, Encoder};
use crate::typed::read_facts::is_scalar;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

type MarshalFn = Arc<dyn Fn(&mut Encoder<'_>, &dyn Any) -> Result<()> + Send + Sync>;
type UnmarshalFn = Arc<dyn Fn(&mut Decoder<'_>, usize, *mut u8, bool) -> Lookup + Send + Sync>;

#[derive(Clone)]
struct Entry<F> {
    id: TypeId,
    type_name: &'static str,
    /// Whether values of the type can be told from others at run time.
    is_recognisable: bool,
    /// Whether the engine would otherwise handle them without asking for a function.
    is_scalar: bool,
    function: F,
}

impl<F> Entry<F> {
    fn new<T: 'static>(is_recognisable: bool, is_scalar: bool, function: F) -> Self {
        Self {
            id: TypeId::of::<T>(),
            type_name: type_name::<T>(),
            is_recognisable,
            is_scalar,
            function,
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
/// the default is `T::unmarshal_json(dec)`. When merging, their result replaces the value, and
/// an object is refused, since the members that it does not name would be lost.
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
        let is_recognisable = T::__if_static(Identify).is_some();
        self.add(is_recognisable, T::__facts().is_scalar, function)
    }

    /// Adds a function for a type that has no impl, to serve `#[json(foreign)]` and [`Foreign`].
    #[must_use]
    pub fn with_foreign<T: 'static>(
        self,
        function: impl Fn(&mut Encoder<'_>, &T) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.add(true, true, function)
    }

    fn add<T: 'static>(
        mut self,
        is_recognisable: bool,
        is_scalar: bool,
        function: impl Fn(&mut Encoder<'_>, &T) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let erased: MarshalFn = Arc::new(move |enc, value| match value.downcast_ref() {
            Some(value) => function(enc, value),
            None => Err(Error::decline()),
        });
        self.0
            .push(Entry::new::<T>(is_recognisable, is_scalar, erased));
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
        let erased: UnmarshalFn = Arc::new(move |dec, pos, place, is_fresh| {
            let mut call = || {
                let would_lose = !is_fresh && dec.merges_object(pos);
                let loan = dec.lend(pos)?;
                let error = match dec.in_own_form(&function) {
                    Ok(_) if would_lose => super::merging::cannot_merge(),
                    Ok(value) => {
                        let end = dec.reclaim(&loan)?;
                        // SAFETY: an entry is called only with a place of its own type.
                        unsafe {
                            match is_fresh {
                                true => place.cast::<T>().write(value),
                                false => *place.cast::<T>() = value,
                            }
                        }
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
        let entry = Entry::new::<T>(is_recognisable, is_scalar(TypeId::of::<T>()), erased);
        self.0.push(entry);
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
            #[inline]
            pub fn join(mut self, later: Self) -> Self {
                self.0.extend(later.0);
                self
            }

            pub(crate) fn has(&self, id: TypeId) -> bool {
                self.0.iter().any(|entry| entry.id == id)
            }

            /// The error for embedding this type, if it has a function.
            pub(crate) fn embedded(&self, id: TypeId) -> Option<Error> {
                Some(embedded(self.0.iter().find(|entry| entry.id == id)?.type_name))
            }

            /// The error for handling the type of this name without a lookup, if it has a function.
            pub(crate) fn bypassed(&self, type_name: &str) -> Option<Error> {
                self.0.iter().any(|entry| entry.type_name == type_name).then(|| bypassed(type_name))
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
            #[inline]
            pub fn $set(mut self, functions: $registry) -> Self {
                let entries = || functions.0.iter();
                self.$filter = entries().fold(0, |filter, entry| filter | filter_bit(entry.id));
                let is_bad = entries().any(|entry| !entry.is_recognisable);
                let has_scalar = entries().any(|entry| entry.is_scalar);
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
fn unrecognisable<F>(entries: &[Entry<F>]) -> Error {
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
    }, merge |value, dec, pos| Registered::<Unregistered>::__merge(&mut value.0, dec, pos));
    crate::registrable!();
}
