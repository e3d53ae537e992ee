//! Chooses how an embed, or a field of a `like_serde` type, is read or written: by its type's table,
//! by this library's impls, or through an adapter.
//!
//! The answer to each question is a constant whose type makes the row. Unlike a constant that is
//! an argument of [`If`](super::If), it costs the compiler no evaluation, and may name a parameter.

use alloc::borrow::Cow;

use super::Probe;
use crate::table::write::{Prefixes, Visitor, embed, embed_as, via};
use crate::table::{Embed, Field, Read, Readable, Writable};
use crate::typed::adapter::{MarshalAs, Member, Plain, UnmarshalAs};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// Embeds a type by its table.
pub struct Tabled;
/// As [`Tabled`] but for its compile error, which suits a newtype variant.
pub struct BesideTag;
/// Takes this library's impls.
pub struct Native;
/// Takes the adapter `A`, which may lead to serde's impls.
pub struct Bridged;
/// Leaves the choice to the next question.
pub struct Undecided;

impl<T: JsonMarshal + ?Sized> Probe<T> {
    pub const TO_WRITE: Native = Native;
}

impl<'de, T: JsonUnmarshal<'de>> Probe<T> {
    pub const TO_READ: Native = Native;
}

impl<T: Writable> Probe<T> {
    pub const TABLE_TO_WRITE: Tabled = Tabled;
}

impl<'de, T: Readable<'de>> Probe<T> {
    pub const TABLE_TO_READ: Tabled = Tabled;
}

/// This library's impl would tie the input's lifetime to the `Cow`'s.
impl Probe<Cow<'_, str>> {
    pub const TO_OWN: Bridged = Bridged;
}

/// The answers where the inherent constants do not apply.
pub trait NoRoute {
    const TO_WRITE: Bridged = Bridged;
    const TO_READ: Bridged = Bridged;
    const TABLE_TO_WRITE: Undecided = Undecided;
    const TABLE_TO_READ: Undecided = Undecided;
    const TO_OWN: Undecided = Undecided;
}

impl<T: ?Sized> NoRoute for Probe<T> {}

impl Undecided {
    pub const fn or<Next>(self, next: Next) -> Next {
        next
    }
}

macro_rules! decided {
    ($($route:ident),*) => {$(
        impl $route {
            /// For a route that [`If`](super::If) has chosen.
            pub const ROUTE: Self = Self;

            pub const fn or<Next>(self, next: Next) -> Self {
                core::mem::forget(next);
                self
            }
        }
    )*};
}
decided!(Tabled, BesideTag, Bridged);

macro_rules! by_table {
    ($route:ident: $writable:ident, $readable:ident) => {
        impl $route {
            #[inline]
            pub fn embed<'v, T: $writable, A>(
                self,
                to: &mut impl Visitor<'v>,
                prefix: impl Prefixes,
                value: &'v T,
            ) {
                embed(to, prefix, value);
            }

            pub const fn embed_read<'de, T: $readable<'de>, A>(
                self,
                offset: usize,
                position: usize,
            ) -> Embed<Read> {
                Embed::read::<T>(offset, position)
            }
        }
    };
}
by_table!(Tabled: Writable, Readable);
by_table!(BesideTag: WritableBesideTag, ReadableBesideTag);

macro_rules! rows {
    ($route:ident: $adapter:ty, [$($writes:tt)*], [$($reads:tt)*]) => {
        impl $route {
            #[inline]
            pub fn member<T, A>(self, value: &T) -> impl JsonMarshal
            where
                $($writes)*
            {
                via::<T, Member<$adapter>>(value)
            }

            pub const fn read<'de, T, A>(self, text: &'static str, len: usize, offset: usize, flags: u32) -> Field<Read>
            where
                $($reads)*
            {
                Field::read::<T, Member<$adapter>>(text, len, offset, flags)
            }

            pub fn embed<'v, T, A>(self, to: &mut impl Visitor<'v>, prefix: impl Prefixes, value: &'v T)
            where
                $($writes)*
            {
                embed_as::<T, $adapter>(to, prefix, value);
            }

            pub const fn embed_read<'de, T, A>(self, offset: usize, position: usize) -> Embed<Read>
            where
                $($reads)*
            {
                Embed::read_as::<T, $adapter>(offset, position)
            }
        }
    };
}
rows!(Native: Plain, [T: JsonMarshal], [T: JsonUnmarshal<'de>]);
rows!(Bridged: A, [A: MarshalAs<T>], [A: UnmarshalAs<'de, T>]);

macro_rules! beside_tag {
    ($name:ident $(<$de:lifetime>)?: $table:ident) => {
        #[diagnostic::on_unimplemented(
            message = "`{Self}` has no members to put beside the tag",
            label = "not written as an object",
            note = "give the variant's field a name, or add `content = \"...\"` to the enum"
        )]
        pub trait $name $(<$de>)?: $table $(<$de>)? {}

        #[diagnostic::do_not_recommend]
        impl<$($de,)? T: $table $(<$de>)?> $name $(<$de>)? for T {}
    };
}
beside_tag!(WritableBesideTag: Writable);
beside_tag!(ReadableBesideTag<'de>: Readable);
