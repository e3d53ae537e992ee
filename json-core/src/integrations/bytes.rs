//! `Bytes` and `BytesMut`, which are written and read as a `Vec<u8>` is.

use alloc::vec::Vec;

use bytes::{Bytes, BytesMut};

use crate::error::Result;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{Own, replace};
use crate::typed::format::{Array, MarshalFormat, UnmarshalFormat};
use crate::typed::slot::write;
use crate::typed::target::read;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

macro_rules! buffers {
    ($($type:ty),*) => {$(
        impl JsonMarshal for $type {
            writes!(|value, enc, pos| serde_form_or!(write(value, enc, pos), write::<[u8], Own>(enc, pos, value)));
            zero_when!(|value| value.is_empty());
            crate::registrable!();
        }

        impl<'de> JsonUnmarshal<'de> for $type {
            reads!('de, |dec, pos| serde_form_or!(read(dec, pos), {
                read::<Vec<u8>, Own>(dec, pos).map(|(bytes, end)| (convert(bytes), end))
            }), merge |value, dec, pos| replace::<Self, Own>(value, dec, pos));
            default_is_zero!();
            crate::registrable!();
        }

        measured!([] $type);
        emit_formats!(write [] $type);
        emit_formats!(read [] $type);
    )*};
}
buffers!(Bytes, BytesMut);

/// Keeps the allocation.
fn convert<T: From<Bytes>>(bytes: Vec<u8>) -> T {
    Bytes::from(bytes).into()
}

macro_rules! buffer_format {
    ($format:ty) => {
        buffer_format!($format, Bytes);
        buffer_format!($format, BytesMut);
    };
    ($format:ty, $type:ty) => {
        impl MarshalFormat<$format> for $type {
            fn marshal_format(&self, enc: &mut Encoder<'_>) -> Result<()> {
                <[u8] as MarshalFormat<$format>>::marshal_format(self, enc)
            }
        }

        impl<'de> UnmarshalFormat<'de, $format> for $type {
            fn unmarshal_format(dec: &mut Decoder<'de>) -> Result<Self> {
                <Vec<u8> as UnmarshalFormat<'de, $format>>::unmarshal_format(dec).map(convert)
            }
        }
    };
}
for_each_encoding!(buffer_format);
buffer_format!(Array);
