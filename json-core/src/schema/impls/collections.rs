//! Sequences, bytes, tuples and maps.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use crate::schema::form::{Bytes, Form, Sequence, Size};
use crate::schema::{FormatSchema, JsonSchema, Schema, SchemaAs};
use crate::typed::adapter::Formatted;
use crate::typed::format::Format;
use crate::value::Map;

/// A sequence whose `u8`s are bytes.
pub(super) fn slice(item: Schema, size: Size) -> Sequence {
    Sequence {
        bytes: Bytes::ByDefault,
        size,
        ..Sequence::of(item)
    }
}

pub(super) fn set(item: Schema) -> Sequence {
    Sequence {
        is_set: true,
        ..Sequence::of(item)
    }
}

pub(super) fn bytes(bytes: Bytes, size: Size) -> Sequence {
    Sequence {
        bytes,
        size,
        ..Sequence::of(Schema::of::<u8>())
    }
}

/// `emitnull` and `emitempty`.
macro_rules! emit_schemas {
    ([$($generics:tt)*] $type:ty) => {
        emit_schemas!([$($generics)*] $type, EmitNull);
        emit_schemas!([$($generics)*] $type, EmitEmpty);
    };
    ([$($generics:tt)*] $type:ty, $format:ident) => {
        impl<$($generics)*> $crate::schema::FormatSchema<$crate::typed::format::$format> for $type
        where
            Self: $crate::schema::JsonSchema,
        {
            describes!(format |_| $crate::schema::Schema::of::<Self>().inside($crate::schema::form::Wrapper::$format));
        }
    };
}

/// The formats of a type that holds bytes.
macro_rules! byte_schemas {
    ($generics:tt $type:ty, $size:expr) => {
        const _: () = {
            use $crate::schema::form::Bytes::{In, Never};
            use $crate::schema::impls::collections::bytes;
            use $crate::schema::patterns::Alphabet;
            use $crate::typed::format;

            formats! {
                $generics $type: format::Base64 => bytes(In(Alphabet::BASE64), $size);
                $generics $type: format::Base64Url => bytes(In(Alphabet::BASE64_URL), $size);
                $generics $type: format::Base64NoPad => bytes(In(Alphabet::BASE64.unpadded()), $size);
                $generics $type: format::Base64UrlNoPad => bytes(In(Alphabet::BASE64_URL.unpadded()), $size);
                $generics $type: format::Base32 => bytes(In(Alphabet::BASE32), $size);
                $generics $type: format::Base32Hex => bytes(In(Alphabet::BASE32_HEX), $size);
                $generics $type: format::Base16 => bytes(In(Alphabet::BASE16), $size);
                $generics $type: format::Array => bytes(Never, $size);
            }
        };
    };
}

/// Every impl for a `$type` of `T`s, whose adapter holds an `A`. A `fixed` one is never nil.
macro_rules! sequence_schemas {
    ([$($generics:tt)*] $type:ty, $($rest:tt)*) => {
        sequence_schemas!(fixed [$($generics)*] $type, $($rest)*);
        emit_schemas!([T, $($generics)*] $type);
    };
    (fixed [$($generics:tt)*] $type:ty, $adapter:ty => |$item:ident| $body:expr) => {
        const _: () = {
            use $crate::schema::{FormatSchema, JsonSchema, Schema, SchemaAs};
            use $crate::typed::adapter::Formatted;
            use $crate::typed::format::Format;

            impl<T: JsonSchema, $($generics)*> JsonSchema for $type {
                describes!(type |_| { let $item = Schema::of::<T>(); $body });
            }

            impl<T, A: SchemaAs<T>, $($generics)*> SchemaAs<$type> for $adapter {
                describes!(adapter |direction| { let $item = A::__describe(direction); $body });
            }

            impl<F: Format, T: FormatSchema<F>, $($generics)*> FormatSchema<F> for $type {
                describes!(format |direction| {
                    let $item = <Formatted<F> as SchemaAs<T>>::__describe(direction);
                    // A format of `u8` itself makes each an element.
                    let $item = $item.inside($crate::schema::form::Wrapper::Transparent);
                    $body
                });
            }
        };
    };
}

/// Every impl for a map of `K` and `V`, whose adapter holds a `KA` and a `VA`.
macro_rules! map_schemas {
    ([$($hasher:ident)?] $type:ty, $adapter:ty) => {
        const _: () = {
            use $crate::schema::form::Form;
            use $crate::schema::{FormatSchema, JsonSchema, Schema, SchemaAs};
            use $crate::typed::adapter::Formatted;
            use $crate::typed::format::Format;

            impl<K: JsonSchema, V: JsonSchema, $($hasher)?> JsonSchema for $type {
                describes!(type |_| Form::Map(Schema::of::<K>(), Schema::of::<V>()));
            }

            impl<K, V, KA: SchemaAs<K>, VA: SchemaAs<V>, $($hasher)?> SchemaAs<$type> for $adapter {
                describes!(adapter |direction| Form::Map(KA::__describe(direction), VA::__describe(direction)));
            }

            impl<F: Format, K: JsonSchema, V: FormatSchema<F>, $($hasher)?> FormatSchema<F> for $type {
                describes!(format |direction| Form::Map(Schema::of::<K>(), <Formatted<F> as SchemaAs<V>>::__describe(direction)));
            }

            emit_schemas!([K, V, $($hasher)?] $type);
        };
    };
}

sequence_schemas!([] [T], Vec<A> => |item| slice(item, Size::Any));
sequence_schemas!([] Vec<T>, Vec<A> => |item| slice(item, Size::Any));
sequence_schemas!(fixed [const N: usize] [T; N], [A; N] => |item| slice(item, Size::Exactly(N)));
sequence_schemas!([] VecDeque<T>, VecDeque<A> => |item| Sequence::of(item));
sequence_schemas!([] LinkedList<T>, LinkedList<A> => |item| Sequence::of(item));
sequence_schemas!([] BinaryHeap<T>, BinaryHeap<A> => |item| Sequence::of(item));
sequence_schemas!([] BTreeSet<T>, BTreeSet<A> => |item| set(item));
#[cfg(feature = "std")]
sequence_schemas!([S] HashSet<T, S>, HashSet<A> => |item| set(item));

byte_schemas!([][u8], Size::Any);
byte_schemas!([] Vec<u8>, Size::Any);
byte_schemas!([const N: usize] [u8; N], Size::Exactly(N));

map_schemas!([] BTreeMap<K, V>, BTreeMap<KA, VA>);
#[cfg(feature = "std")]
map_schemas!([S] HashMap<K, V, S>, HashMap<KA, VA>);

impl<V: JsonSchema> JsonSchema for Map<V> {
    describes!(type |_| Form::Map(Schema::of::<String>(), Schema::of::<V>()));
}

impl<V, A: SchemaAs<V>> SchemaAs<Map<V>> for Map<A> {
    describes!(adapter | direction | Form::Map(Schema::of::<String>(), A::__describe(direction)));
}

impl<F: Format, V: FormatSchema<F>> FormatSchema<F> for Map<V> {
    describes!(format | direction | <Map<Formatted<F>> as SchemaAs<Self>>::__describe(direction));
}

emit_schemas!([V] Map<V>);

macro_rules! tuples {
    () => {};
    ($head:ident $head_adapter:ident $(, $type:ident $adapter:ident)*) => {
        impl<$head: JsonSchema, $($type: JsonSchema),*> JsonSchema for ($head, $($type,)*) {
            describes!(type |_| Form::Tuple(alloc::vec![Schema::of::<$head>(), $(Schema::of::<$type>()),*]));
        }

        impl<$head, $head_adapter: SchemaAs<$head>, $($type, $adapter: SchemaAs<$type>),*> SchemaAs<($head, $($type,)*)>
            for ($head_adapter, $($adapter,)*)
        {
            describes!(adapter |direction| {
                Form::Tuple(alloc::vec![$head_adapter::__describe(direction), $($adapter::__describe(direction)),*])
            });
        }

        tuples!($($type $adapter),*);
    };
}

tuples!(
    T0 A0, T1 A1, T2 A2, T3 A3, T4 A4, T5 A5, T6 A6, T7 A7,
    T8 A8, T9 A9, T10 A10, T11 A11, T12 A12, T13 A13, T14 A14, T15 A15
);
