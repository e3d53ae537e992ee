//! Sequences, bytes, tuples and maps.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use crate::schema::form::Collection::{Bytes, List, Set, Slice};
use crate::schema::form::{Form, Size, Wrapper};
use crate::schema::patterns::Alphabet;
use crate::schema::{FormatSchema, JsonSchema, Schema, SchemaAs};
use crate::typed::adapter::Formatted;
use crate::typed::format::{self, Format};
use crate::value::Map;

/// `emitnull` and `emitempty`.
macro_rules! emit_schemas {
    ($generics:tt $type:ty) => {
        formats! {
            $generics $type: format::EmitNull => Schema::of::<Self>().inside(Wrapper::EmitNull);
            $generics $type: format::EmitEmpty => Schema::of::<Self>().inside(Wrapper::EmitEmpty);
        }
    };
}

/// The formats of a type that holds bytes.
macro_rules! byte_schemas {
    ($generics:tt $type:ty, $size:expr) => {
        formats! {
            $generics $type: format::Base64 => Bytes(Alphabet::BASE64).of(Schema::of::<u8>(), $size);
            $generics $type: format::Base64Url => Bytes(Alphabet::BASE64_URL).of(Schema::of::<u8>(), $size);
            $generics $type: format::Base64NoPad => Bytes(Alphabet::BASE64.unpadded()).of(Schema::of::<u8>(), $size);
            $generics $type: format::Base64UrlNoPad => Bytes(Alphabet::BASE64_URL.unpadded()).of(Schema::of::<u8>(), $size);
            $generics $type: format::Base32 => Bytes(Alphabet::BASE32).of(Schema::of::<u8>(), $size);
            $generics $type: format::Base32Hex => Bytes(Alphabet::BASE32_HEX).of(Schema::of::<u8>(), $size);
            $generics $type: format::Base16 => Bytes(Alphabet::BASE16).of(Schema::of::<u8>(), $size);
            $generics $type: format::Array => List.of(Schema::of::<u8>(), $size);
        }
    };
}

/// Every impl for a `$type` of `T`s that may be empty, and so nil.
macro_rules! sequence_schemas {
    ([$($generics:tt)*] $type:ty, $adapter:ty => $kind:ident, $size:expr) => {
        container_schemas!([T, $($generics)*] $type, $adapter, Format => |item| $kind.of(item, $size));
        emit_schemas!([T, $($generics)*] $type);
    };
}

/// Every impl for a map of `K` and `V`, whose adapter holds a `KA` and a `VA`.
macro_rules! map_schemas {
    ([$($hasher:ident)?] $type:ty, $adapter:ty) => {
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
}

sequence_schemas!([] [T], Vec<A> => Slice, Size::Any);
sequence_schemas!([] Vec<T>, Vec<A> => Slice, Size::Any);
container_schemas!([T, const N: usize] [T; N], [A; N], Format => |item| Slice.of(item, Size::Exactly(N)));
sequence_schemas!([] VecDeque<T>, VecDeque<A> => List, Size::Any);
sequence_schemas!([] LinkedList<T>, LinkedList<A> => List, Size::Any);
sequence_schemas!([] BinaryHeap<T>, BinaryHeap<A> => List, Size::Any);
sequence_schemas!([] BTreeSet<T>, BTreeSet<A> => Set, Size::Any);
#[cfg(feature = "std")]
sequence_schemas!([S] HashSet<T, S>, HashSet<A> => Set, Size::Any);

byte_schemas!([][u8], Size::Any);
byte_schemas!([] Vec<u8>, Size::Any);
byte_schemas!([const N: usize] [u8; N], Size::Exactly(N));

map_schemas!([] BTreeMap<K, V>, BTreeMap<KA, VA>);
#[cfg(feature = "std")]
map_schemas!([S] HashMap<K, V, S>, HashMap<KA, VA>);

container_schemas!([T] Map<T>, Map<A>, Format => |value| Form::Map(Schema::of::<String>(), value));
emit_schemas!([V] Map<V>);

#[cfg(feature = "arrayvec")]
const _: () = {
    use arrayvec::ArrayVec;

    sequence_schemas!([const N: usize] ArrayVec<T, N>, ArrayVec<A, N> => Slice, Size::AtMost(N));
    byte_schemas!([const N: usize] ArrayVec<u8, N>, Size::AtMost(N));
};

#[cfg(feature = "smallvec")]
const _: () = {
    use smallvec::SmallVec;

    sequence_schemas!([const N: usize] SmallVec<[T; N]>, SmallVec<[A; N]> => Slice, Size::Any);
    byte_schemas!([const N: usize] SmallVec<[u8; N]>, Size::Any);
};

#[cfg(feature = "bytes")]
const _: () = {
    use super::serde_forms::{also_reading, or_serde};

    fn buffer() -> Schema {
        let vec = Schema::of::<Vec<u8>>;
        or_serde(true, vec(), also_reading(vec(), &["string"]))
    }

    types! {
        [] bytes::Bytes => buffer();
        [] bytes::BytesMut => buffer();
    }
    emit_schemas!([] bytes::Bytes);
    emit_schemas!([] bytes::BytesMut);
    byte_schemas!([] bytes::Bytes, Size::Any);
    byte_schemas!([] bytes::BytesMut, Size::Any);
};

#[cfg(feature = "indexmap")]
const _: () = {
    use indexmap::{IndexMap, IndexSet};

    /// The hasher in the name of an adapter. indexmap has a default one only with `std`.
    #[cfg(feature = "std")]
    type Unused = std::hash::RandomState;
    #[cfg(not(feature = "std"))]
    type Unused = ();

    map_schemas!([S] IndexMap<K, V, S>, IndexMap<KA, VA, Unused>);
    sequence_schemas!([S] IndexSet<T, S>, IndexSet<A, Unused> => Set, Size::Any);
};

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
