//! Questions that derived code asks about a type, and the choice of an adapter by the answer.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use crate::table::{Embed, Readable, Writable, Write};
use crate::typed::adapter::MarshalAs;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned};

/// Tells what a type implements. An inherent item applies where its bounds are met, and elsewhere
/// that of [`NoImpl`] does.
pub struct Probe<T: ?Sized>(PhantomData<T>);

/// Each question is a constant, which is true if the impl beside it applies.
macro_rules! questions {
    ($($(#[$gate:meta])* $name:ident: [$($generics:tt)*] $subject:ty;)*) => {
        $($(#[$gate])* impl<$($generics)*> Probe<$subject> {
            pub const $name: bool = true;
        })*

        pub trait NoImpl {
            const EMBED: Embed<Write> = Embed::OPAQUE;
            $(const $name: bool = false;)*

            fn equals<T>(_: &T, _: &T) -> bool {
                false
            }

            fn copy<T, Copy>(_: &T) -> Option<Copy> {
                None
            }

            fn blank<T: Blank>() -> Option<T> {
                T::zero()
            }
        }
    };
}

questions! {
    MARSHALS: [T: JsonMarshal + ?Sized] T;
    UNMARSHALS: [T: JsonUnmarshalOwned] T;
    READS: [T: JsonUnmarshal<'static>] T;
    ADAPTS: [A: MarshalAs<T>, T] (A, T);
    IS_WRITABLE: [T: Writable] T;
    IS_READABLE: [T: Readable<'static>] T;
    IS_NO_OBJECT: [T: NoObject] T;
    IS_PORTED: [Side, T: Ported<Side> + ?Sized] (Side, T);
    IS_SIZED: [T] T;
    IS_OPTION: [T] Option<T>;
    IS_COW: [] Cow<'_, str>;
    #[cfg(feature = "serde")]
    SERIALIZES: [T: serde::Serialize] T;
    #[cfg(feature = "serde")]
    DESERIALIZES: [T: serde::de::DeserializeOwned] T;
}

impl<T: ?Sized> NoImpl for Probe<T> {}

impl<T: Writable> Probe<T> {
    /// The names that embedding the type adds.
    pub const EMBED: Embed<Write> = Embed::write(T::NODE);
}

impl<T: PartialEq> Probe<T> {
    pub fn equals(value: &T, other: &T) -> bool {
        value == other
    }
}

impl<T: Clone + Into<Copy>, Copy> Probe<(T, Copy)> {
    pub fn copy(value: &T) -> Option<Copy> {
        Some(value.clone().into())
    }
}

impl<T: Default> Probe<T> {
    /// The value of a field that is never read: its `Default`, or else a derived type's zero.
    pub fn blank() -> Option<T> {
        Some(T::default())
    }
}

#[diagnostic::on_unimplemented(message = "a field that is never read needs `{Self}: Default`")]
pub trait Blank: Sized {
    fn zero() -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<'de, T: Readable<'de>> Blank for T {
    fn zero() -> Option<T> {
        T::json_zero()
    }
}

/// A generic `like_serde` type, whatever its parameters.
pub trait Ported<Side> {}

/// A built-in type that is never written as an object, so that embedding it can be refused early.
pub trait NoObject {}

macro_rules! no_objects {
    (@ [$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> NoObject for $type {}
    };
    ($generics:tt $($type:ty),*) => {$(no_objects!(@ $generics $type);)*};
}
no_objects!([] bool, char, String, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
no_objects!([] IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6);
no_objects!([T] Vec<T>, VecDeque<T>, BTreeSet<T>);
no_objects!([T: NoObject] Option<T>, Box<T>);

/// `Yes` or `No`. The one that is not chosen need not suit anything.
pub type If<const TEST: bool, Yes, No> = <Choice<TEST, Yes, No> as Choose>::Chosen;

pub struct Choice<const TEST: bool, Yes: ?Sized, No: ?Sized>(PhantomData<Yes>, PhantomData<No>);

pub trait Choose {
    type Chosen: ?Sized;
}

impl<Yes: ?Sized, No: ?Sized> Choose for Choice<true, Yes, No> {
    type Chosen = Yes;
}

impl<Yes: ?Sized, No: ?Sized> Choose for Choice<false, Yes, No> {
    type Chosen = No;
}
