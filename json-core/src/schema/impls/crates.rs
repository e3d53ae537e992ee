//! The types of other crates.

#[cfg(feature = "arrayvec")]
const _: () = {
    use arrayvec::{ArrayString, ArrayVec};

    use crate::schema::form::{Form, Size};

    sequence_schemas!([const N: usize] ArrayVec<T, N>, ArrayVec<A, N> => |item| super::collections::slice(item, Size::AtMost(N)));
    byte_schemas!([const N: usize] ArrayVec<u8, N>, Size::AtMost(N));
    types! {
        [const N: usize] ArrayString<N> => Form::String(Some(N));
    }
};

#[cfg(feature = "smallvec")]
const _: () = {
    use smallvec::SmallVec;

    use crate::schema::form::Size;

    sequence_schemas!([const N: usize] SmallVec<[T; N]>, SmallVec<[A; N]> => |item| super::collections::slice(item, Size::Any));
    byte_schemas!([const N: usize] SmallVec<[u8; N]>, Size::Any);
};

#[cfg(feature = "compact_str")]
types! {
    [] compact_str::CompactString => crate::schema::form::Form::String(None);
}

#[cfg(feature = "bytes")]
const _: () = {
    use ::bytes::{Bytes, BytesMut};

    use super::serde_forms::{also_reading, or_serde};
    use crate::schema::Schema;
    use crate::schema::form::Size;

    fn buffer() -> Schema {
        let vec = Schema::of::<alloc::vec::Vec<u8>>;
        or_serde(true, vec(), move |setting| {
            also_reading(vec(), setting, &["string"])
        })
    }

    types! {
        [] Bytes => buffer();
        [] BytesMut => buffer();
    }
    emit_schemas!([] Bytes);
    emit_schemas!([] BytesMut);
    byte_schemas!([] Bytes, Size::Any);
    byte_schemas!([] BytesMut, Size::Any);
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
    sequence_schemas!([S] IndexSet<T, S>, IndexSet<A, Unused> => |item| super::collections::set(item));
};

#[cfg(feature = "rust_decimal")]
const _: () = {
    use rust_decimal::Decimal;

    use super::serde_forms::{also_reading, like_sample, or_serde};
    use crate::schema::form::{Form, Number};

    fn own() -> Form {
        Form::Number(Number {
            least: Some(Decimal::MIN.mantissa().into()),
            most: Some(Decimal::MAX.mantissa().into()),
            ..Number::default()
        })
    }

    types! {
        [] Decimal => or_serde(true, own().into(), |setting| {
            also_reading(like_sample(|| Decimal::new(15, 1)), setting, &["string", "number"])
        });
    }
};

#[cfg(feature = "url")]
types! {
    // A URL's parser passes over blanks at its ends, and tabs and line breaks anywhere.
    [] url::Url => super::scalars::standard("uri", r"^[\x00- ]*[A-Za-z][A-Za-z0-9+.\t\n\r-]*:");
}

#[cfg(feature = "uuid")]
types! {
    [] uuid::Uuid => crate::schema::Schema::chosen(false, |setting| {
        let hyphenated = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
        super::scalars::standard("uuid", match setting.is_complete {
            true => alloc::format!(r"^((urn:uuid:)?{hyphenated}|\{{{hyphenated}\}}|[0-9a-fA-F]{{32}})$"),
            false => alloc::format!("^{hyphenated}$"),
        })
    });
}

#[cfg(feature = "serde_json")]
types! {
    [] serde_json::Value => crate::schema::form::Form::Any;
}
