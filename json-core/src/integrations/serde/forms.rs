//! The built-in types that go through their serde impls inside a `like_serde` type.

use super::{read, write};
use crate::error::Result;
use crate::text::{Decoder, Encoder};
use crate::typed::serde_form::{ReadSerdeForm, WriteSerdeForm};

macro_rules! by_serde_impls {
    ($($type:ty),* $(,)?) => {$(
        impl WriteSerdeForm for $type {
            #[inline]
            fn write_serde_form(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
                write::whole(enc, pos, self)
            }
        }

        impl ReadSerdeForm for $type {
            #[inline]
            fn read_serde_form(dec: &mut Decoder<'_>, pos: usize) -> Result<(Self, usize)> {
                read::whole(dec, pos)
            }
        }
    )*};
}

by_serde_impls!(core::time::Duration);
#[cfg(feature = "std")]
by_serde_impls!(std::time::SystemTime);
#[cfg(feature = "bytes")]
by_serde_impls!(bytes::Bytes, bytes::BytesMut);
#[cfg(feature = "rust_decimal")]
by_serde_impls!(rust_decimal::Decimal);
#[cfg(feature = "chrono")]
by_serde_impls!(
    chrono::NaiveDateTime,
    chrono::NaiveDate,
    chrono::NaiveTime,
    chrono::TimeDelta
);
#[cfg(feature = "jiff")]
by_serde_impls!(
    jiff::Timestamp,
    jiff::ZonedDateTime,
    jiff::SignedDuration,
    jiff::civil::DateTime,
    jiff::civil::Date,
    jiff::civil::Time,
);
#[cfg(feature = "time")]
by_serde_impls!(
    time::OffsetDateTime,
    time::UtcDateTime,
    time::Timestamp,
    time::PlainDateTime,
    time::Date,
    time::Time,
    time::SignedDuration,
);

#[cfg(feature = "chrono")]
impl<Tz: chrono::TimeZone> WriteSerdeForm for chrono::DateTime<Tz> {
    fn write_serde_form(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        write::whole(enc, pos, self)
    }
}

/// chrono's own impls for `Utc` and `Local` read a fixed offset too, and convert it.
#[cfg(feature = "chrono")]
impl<Tz: chrono::TimeZone> ReadSerdeForm for chrono::DateTime<Tz>
where
    Self: From<chrono::DateTime<chrono::FixedOffset>>,
{
    fn read_serde_form(dec: &mut Decoder<'_>, pos: usize) -> Result<(Self, usize)> {
        let (fixed, end) = read::whole::<chrono::DateTime<chrono::FixedOffset>>(dec, pos)?;
        Ok((fixed.into(), end))
    }
}
