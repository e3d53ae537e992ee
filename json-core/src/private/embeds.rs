//! Embeds a type by its table if it has one, and else through an adapter.

use crate::table::write::{Place, Visitor, embed, embed_as};
use crate::table::{Embed, Read, Readable, Writable};
use crate::typed::adapter::{MarshalAs, UnmarshalAs};

/// The `_beside_tag` functions are for a newtype variant, and differ only in their compile error.
pub struct Embedder<const HAS_TABLE: bool>;

impl Embedder<true> {
    #[inline]
    pub fn write<'v, T: Writable, A>(to: &mut impl Visitor<'v>, at: impl Place, value: &'v T) {
        embed(to, at, value);
    }

    pub const fn read<'de, T: Readable<'de>, A>(offset: usize, position: usize) -> Embed<Read> {
        Embed::read::<T>(offset, position)
    }

    #[inline]
    pub fn write_beside_tag<'v, T: WritableBesideTag, A>(
        to: &mut impl Visitor<'v>,
        at: impl Place,
        value: &'v T,
    ) {
        embed(to, at, value);
    }

    pub const fn read_beside_tag<'de, T: ReadableBesideTag<'de>, A>(
        offset: usize,
        position: usize,
    ) -> Embed<Read> {
        Embed::read::<T>(offset, position)
    }
}

impl Embedder<false> {
    pub fn write<'v, T, A: MarshalAs<T>>(to: &mut impl Visitor<'v>, at: impl Place, value: &'v T) {
        embed_as::<T, A>(to, at, value);
    }

    pub const fn read<'de, T, A: UnmarshalAs<'de, T>>(
        offset: usize,
        position: usize,
    ) -> Embed<Read> {
        Embed::read_as::<T, A>(offset, position)
    }

    pub fn write_beside_tag<'v, T, A: MarshalAs<T>>(
        to: &mut impl Visitor<'v>,
        at: impl Place,
        value: &'v T,
    ) {
        embed_as::<T, A>(to, at, value);
    }

    pub const fn read_beside_tag<'de, T, A: UnmarshalAs<'de, T>>(
        offset: usize,
        position: usize,
    ) -> Embed<Read> {
        Embed::read_as::<T, A>(offset, position)
    }
}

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
