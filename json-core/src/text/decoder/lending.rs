//! Steps for serde's visitors, which take a string from the input or a transient one.

use super::Decoder;
use super::scanned::Scanned;
use crate::error::Result;
use crate::wire::string::repair;

#[derive(Clone, Copy)]
pub(crate) enum Text<'de, 'a> {
    Input(&'de str),
    Transient(&'a str),
}

impl<'de, 'a> Text<'de, 'a> {
    #[inline(always)]
    fn of(scanned: Scanned<'de, 'a>) -> Self {
        match scanned.borrowed() {
            Some(text) => Self::Input(text),
            None => Self::Transient(scanned.text()),
        }
    }

    #[inline(always)]
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Input(text) => text,
            Self::Transient(text) => text,
        }
    }
}

/// A name as it stands in the input, with its quotes and escapes.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'de, 'a>(Scanned<'de, 'a>);

impl<'de> Spelling<'de, '_> {
    /// Invalid UTF-8, where that is allowed, is replaced.
    pub(crate) fn with_text<T>(self, take: impl FnOnce(Text<'de, '_>) -> T) -> T {
        let (spelling, input) = self.0.spelling();
        match input.and_then(|input| core::str::from_utf8(input).ok()) {
            Some(text) => take(Text::Input(text)),
            None => take(Text::Transient(&repair(spelling))),
        }
    }
}

impl<'de> Decoder<'de> {
    /// Reads the string at `pos`, and returns it with its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn lent_string(
        &mut self,
        pos: usize,
        takes_open: bool,
    ) -> Result<(Text<'de, '_>, usize)> {
        let scanned = self.scanned_string(pos, takes_open)?;
        Ok((Text::of(scanned), scanned.span().end))
    }

    /// As [`lent_string`](Self::lent_string), for a name that [`name_by_shape`](Self::name_by_shape) reads.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn lent_name(
        &mut self,
        pos: usize,
    ) -> Result<(Text<'de, '_>, Spelling<'de, '_>, usize)> {
        let scanned = self.name_by_shape(pos)?.0;
        Ok((Text::of(scanned), Spelling(scanned), scanned.span().end))
    }
}
