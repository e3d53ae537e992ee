//! A value together with where it stood in the input.

use alloc::string::String;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut, Range};

use crate::typed::adapter::{MarshalAs, QuotableIn, QuotableOut, UnmarshalAs};
use crate::typed::hooks::{Facts, Glance, Optionality, Presence};
use crate::typed::slot::write;
use crate::typed::target::read;

/// Is read and written as a `T`, and remembers where in the input that stood.
///
/// It lets a program point at a value that turns out to be wrong later. Comparing and hashing look
/// only at the value, so it can be a map's key.
///
/// ```
/// use json_core::{Spanned, unmarshal};
///
/// let hosts: Vec<Spanned<String>> = unmarshal(r#"["alpha", "beta"]"#)?;
/// assert_eq!(hosts[1].value, "beta");
/// assert_eq!(hosts[1].span, 10..16);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Spanned<T> {
    /// What was read.
    pub value: T,
    /// Its bytes, quotes and brackets included, counted from the start of the stream. It is `0..0`
    /// for a value that was not in the input, such as the zero of an absent member.
    pub span: Range<u64>,
}

/// A value that was not in any input.
impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        Self { value, span: 0..0 }
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Spanned<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl Borrow<str> for Spanned<String> {
    fn borrow(&self) -> &str {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: PartialOrd> PartialOrd for Spanned<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.value.partial_cmp(&other.value)
    }
}

impl<T: Ord> Ord for Spanned<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl<T: Hash> Hash for Spanned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T, A: MarshalAs<T>> MarshalAs<Spanned<T>> for Spanned<A> {
    writes_as!(|spanned: &Spanned<T>, enc, pos| write::<T, A>(enc, pos, spanned));

    fn is_zero_as(spanned: &Spanned<T>) -> bool {
        A::is_zero_as(spanned)
    }

    fn __presence(spanned: &Spanned<T>) -> Presence {
        A::__presence(spanned)
    }

    fn __glance(spanned: &Spanned<T>) -> Glance<'_> {
        A::__glance(spanned)
    }
}

impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, Spanned<T>> for Spanned<A> {
    reads_as!('de, Spanned<T>, |dec, pos, out| {
        let start = dec.offset_of(pos);
        let (value, end) = read::<T, A>(dec, pos)?;
        let span = start..dec.offset_of(end);
        Ok(out.fill(Spanned { value, span }, end))
    }, merge |spanned, dec, pos| {
        let start = dec.offset_of(pos);
        let end = A::__merge(spanned, dec, pos)?;
        spanned.span = start..dec.offset_of(end);
        Ok(end)
    });

    fn zero_as() -> Option<Spanned<T>> {
        A::zero_as().map(Spanned::from)
    }

    fn __reset(spanned: &mut Spanned<T>) -> bool {
        spanned.span = 0..0;
        A::__reset(spanned)
    }

    fn __optionality() -> Optionality {
        A::__optionality()
    }

    fn __some_none() -> Option<Spanned<T>> {
        A::__some_none().map(Spanned::from)
    }
}

container!([] Spanned<T>, Spanned<Plain>, Spanned<Formatted<F>>, facts: Facts { is_option: false, ..T::__facts() });

impl<T: QuotableOut> QuotableOut for Spanned<T> {}
impl<T: QuotableIn> QuotableIn for Spanned<T> {}
