//! The built-in types that go through their serde impls inside a `like_serde` type.

use serde::{Serialize, de::DeserializeOwned};

use super::{read, write};
use crate::error::Result;
use crate::text::{Decoder, Encoder};
use crate::typed::serde_form::{ReadSerdeForm, WriteSerdeForm};

impl<T: Serialize> WriteSerdeForm for T {
    #[inline]
    fn write_serde_form(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        write::whole(enc, pos, self)
    }
}

impl<T: DeserializeOwned> ReadSerdeForm for T {
    #[inline]
    fn read_serde_form(dec: &mut Decoder<'_>, pos: usize) -> Result<(Self, usize)> {
        read::whole(dec, pos)
    }
}
