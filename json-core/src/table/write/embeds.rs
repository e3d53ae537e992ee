//! What can be embedded beside derived types: catch-alls, pointers, options and adapted values.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::marker::PhantomData;

use super::{Prefixes, Visitor, Writable, Write};
use crate::error::Result;
use crate::table::model::{Embed, Enum, Node, Style, Table, Tagging, Variant};
use crate::text::Encoder;
use crate::text::encoder::Glance;
use crate::typed::adapter::{MarshalAs, Plain};
use crate::typed::hooks::Presence;
use crate::typed::slot::write;
use crate::typed::traits::JsonMarshal;

/// Refuses a name, about to be written at a position, that a catch-all may not write.
pub type Claim<'c> = &'c mut dyn FnMut(&mut Encoder<'_>, &str, usize) -> Result<()>;

/// A catch-all, to the writer.
pub trait Members {
    fn has_members(&self) -> bool;

    /// Writes the members into the open object, each name after it has passed `claim`.
    fn write_members(&self, enc: &mut Encoder<'_>, pos: usize, claim: Claim<'_>) -> Result<usize>;
}

/// Makes a type that has [`Members`] a catch-all, or with `opaque` any type embeddable by its impl.
macro_rules! writes_embedded {
    (opaque $type:ty) => {
        impl $crate::table::Writable for $type {
            const NODE: &'static $crate::table::Node<$crate::table::Write> = &$crate::table::Node::OPAQUE;
        }
    };
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::table::Writable for $type {
            const NODE: &'static $crate::table::Node<$crate::table::Write> = $crate::table::Node::CATCH_ALL;

            #[inline]
            fn members<'v, To: $crate::table::write::Visitor<'v>>(&'v self, to: &mut To) {
                to.catch_all(self);
            }
        }
    };
}
pub(crate) use writes_embedded;

/// A field that the adapter `A` writes.
struct Via<'v, T, A>(&'v T, PhantomData<A>);

/// For a field whose adapter only the compiler can name.
#[inline(always)]
pub fn via<T, A: MarshalAs<T>>(value: &T) -> impl JsonMarshal {
    Via::<T, A>(value, PhantomData)
}

impl<T, A: MarshalAs<T>> JsonMarshal for Via<'_, T, A> {
    writes!(|via, enc, pos| write::<T, A>(enc, pos, via.0));

    #[inline]
    fn is_json_zero(&self) -> bool {
        A::is_zero_as(self.0)
    }

    #[inline]
    fn __presence(&self) -> Presence {
        A::__presence(self.0)
    }

    #[inline]
    fn __glance(&self) -> Glance<'_> {
        A::__glance(self.0)
    }

    facts!(A::__facts());
}

/// The value of an `embed` field.
pub trait Embedded<'v> {
    fn list(self, to: &mut impl Visitor<'v>);
}

impl<'v, T: Writable> Embedded<'v> for &'v T {
    #[inline]
    fn list(self, to: &mut impl Visitor<'v>) {
        if const { T::NODE.is_opaque() } {
            to.opaque::<T, Plain>(self);
        } else {
            to.listed(self);
        }
    }
}

impl<'v, T, A: MarshalAs<T>> Embedded<'v> for Via<'v, T, A> {
    fn list(self, to: &mut impl Visitor<'v>) {
        to.opaque::<T, A>(self.0);
    }
}

#[inline]
pub fn embed<'v, T: Writable>(to: &mut impl Visitor<'v>, prefix: impl Prefixes, value: &'v T) {
    to.embed(prefix, value);
}

/// Embeds what the adapter `A` writes.
pub fn embed_as<'v, T, A: MarshalAs<T>>(
    to: &mut impl Visitor<'v>,
    prefix: impl Prefixes,
    value: &'v T,
) {
    to.embed(prefix, Via::<T, A>(value, PhantomData));
}

impl Node<Write> {
    pub(crate) const CATCH_ALL: &'static Self = &Self::of_catch_all(());
}

impl Embed<Write> {
    pub const OPAQUE: Self = Self::write(&Node::OPAQUE);

    pub(crate) const fn write(node: &'static Node<Write>) -> Self {
        Self::new(node, None, 0, 0, || None)
    }
}

impl Variant<Write> {
    pub const fn write(table: Table<Write>) -> Self {
        Self::new(table, Some(()))
    }
}

impl Enum<Write> {
    pub const fn write(
        tagging: Tagging,
        keys: Table<Write>,
        tags: Table<Write>,
        variants: &'static [Variant<Write>],
    ) -> Self {
        Self::new(tagging, keys, tags, variants, ())
    }

    const fn wrapper(variants: &'static [Variant<Write>]) -> Self {
        Self::write(Tagging::External, Table::EMPTY, Table::EMPTY, variants)
    }
}

impl Writable for () {
    const NODE: &'static Node<Write> = &Node::of_struct(Table::new(Style::Unit, &[], &[]));
}

impl<T: Writable> Writable for Option<T> {
    const NODE: &'static Node<Write> = &Node::of_wrapper(&Enum::<Write>::wrapper(&[
        Variant::write(Table::holding(&[Embed::write(T::NODE)])),
        Variant::write(Table::EMPTY),
    ]));

    #[inline]
    fn members<'v, V: Visitor<'v>>(&'v self, to: &mut V) {
        match self {
            Some(inner) => to.listed(inner),
            None => to.absent(T::NODE),
        }
    }
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T: Writable> Writable for $pointer {
            const NODE: &'static Node<Write> = &Node::of_wrapper(&Enum::<Write>::wrapper(&[
                Variant::write(Table::holding(&[Embed::write(T::NODE)])),
            ]));

            #[inline]
            fn members<'v, V: Visitor<'v>>(&'v self, to: &mut V) {
                to.listed::<T>(self);
            }
        }
    )*};
}
pointers!(&T, Box<T>, Rc<T>, Arc<T>);
