//! A value together with where it stood in the input.

use alloc::string::String;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::Range;

use crate::typed::adapter::{MarshalAs, QuotableIn, QuotableOut, UnmarshalAs};
use crate::typed::hooks::Facts;
use crate::typed::read_facts::ReadFacts;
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

wrapper!(Spanned<T>, value);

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
    same_to_write!(spanned: Spanned<T>, [A], is_zero_as = is_zero_as, presence, glance);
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

    const __READ_FACTS: ReadFacts<Spanned<T>> = ReadFacts {
        reset: |spanned| {
            spanned.span = 0..0;
            fact!(A.reset)(spanned)
        },
        optionality: A::__READ_FACTS.optionality,
        some_none: || fact!(A.some_none)().map(Spanned::from),
        ..ReadFacts::usual::<Self>()
    };
}

container!([] Spanned<T>, Spanned<Plain>, Spanned<Formatted<F>>, facts: Facts { is_option: false, ..T::__facts() });

impl<T: QuotableOut> QuotableOut for Spanned<T> {}
impl<T: QuotableIn> QuotableIn for Spanned<T> {}
