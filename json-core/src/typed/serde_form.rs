//! Lets built-in types take serde_json's form inside a `like_serde` type.

use crate::context::mode::SERDE_FORMS;
use crate::text::{Decoder, Encoder};

/// A built-in type that serde writes otherwise. The bridge implements this with serde's own impl,
/// so the form follows the features of the type's crate, as it does under serde_json.
#[cfg(feature = "serde")]
pub(crate) trait WriteSerdeForm {
    fn write_serde_form(&self, enc: &mut Encoder<'_>, pos: usize) -> crate::error::Result<usize>;
}

#[cfg(feature = "serde")]
pub(crate) trait ReadSerdeForm: Sized {
    fn read_serde_form(dec: &mut Decoder<'_>, pos: usize) -> crate::error::Result<(Self, usize)>;
}

/// The step `$own`, or under `like_serde` that of the type's serde form.
#[cfg(feature = "serde")]
macro_rules! serde_form_or {
    (write($value:ident, $enc:ident, $pos:ident), $own:expr) => {
        match $enc.has_serde_forms() {
            true => $crate::typed::serde_form::WriteSerdeForm::write_serde_form($value, $enc, $pos),
            false => $own,
        }
    };
    (read($dec:ident, $pos:ident), $own:expr) => {
        serde_form_or!(read($dec, $pos, from Self), $own)
    };
    (read($dec:ident, $pos:ident, from $source:ty), $own:expr) => {
        match $dec.has_serde_forms() {
            true => <$source as $crate::typed::serde_form::ReadSerdeForm>::read_serde_form($dec, $pos)
                .map(|(value, end)| (Self::from(value), end)),
            false => $own,
        }
    };
}

#[cfg(not(feature = "serde"))]
macro_rules! serde_form_or {
    ($way:ident $arguments:tt, $own:expr) => {
        $own
    };
}

impl Encoder<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_serde_forms(&self) -> bool {
        cfg!(feature = "serde") && self.modes & SERDE_FORMS != 0
    }

    /// Runs hand-written code, which keeps its own form inside a `like_serde` type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_own_form<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        match cfg!(feature = "serde") {
            true => self.with_modes(self.modes & !SERDE_FORMS, write),
            false => write(self),
        }
    }
}

impl Decoder<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_serde_forms(&self) -> bool {
        cfg!(feature = "serde") && self.context.modes & SERDE_FORMS != 0
    }

    /// Runs hand-written code, which keeps its own form inside a `like_serde` type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_own_form<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        match cfg!(feature = "serde") {
            true => self.with_modes(self.context.modes & !SERDE_FORMS, read),
            false => read(self),
        }
    }
}
