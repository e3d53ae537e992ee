//! Options that hold for one call of an encoder or decoder.

use super::traits::{JsonMarshal, JsonUnmarshal};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::{
    ALLOW_COMMENTS, ALLOW_DUPLICATE_NAMES, ALLOW_INVALID_UTF8, ALLOW_TRAILING_COMMAS, MULTILINE,
    SPACED,
};
use crate::text::{Decoder, Encoder};

const LENIENT_TEXT: u64 =
    ALLOW_COMMENTS | ALLOW_DUPLICATE_NAMES | ALLOW_INVALID_UTF8 | ALLOW_TRAILING_COMMAS;

impl Encoder<'_> {
    /// As [`marshal`](Self::marshal), with `options` [joined](Options::join) to the encoder's own
    /// for this one value.
    ///
    /// ```
    /// use json_core::{Encoder, Options};
    ///
    /// let mut out = Vec::new();
    /// let mut enc = Encoder::from_vec(&mut out, &Options::new());
    /// enc.marshal_with(&[1, 2], &Options::new().stringify_numbers(true))?;
    /// enc.marshal(&[3])?;
    /// assert_eq!(out, b"[\"1\",\"2\"]\n[3]\n");
    /// # Ok::<(), json_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `marshal`, and [`Unsupported`](ErrorKind::Unsupported) if `options` would change
    /// the whitespace, or `allow_duplicate_names` where a name comes next.
    pub fn marshal_with<T: JsonMarshal + ?Sized>(
        &mut self,
        value: &T,
        options: &Options,
    ) -> Result<()> {
        let joined = join_for_call(self.options(), options, self.expects_name())?;
        if layout(&joined) != layout(self.options()) {
            let message = "the options of one call cannot change an encoder's whitespace";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.with_options(joined, |enc| enc.marshal(value))
    }
}

impl<'de> Decoder<'de> {
    /// As [`unmarshal`](Self::unmarshal), with `options` [joined](Options::join) to the decoder's
    /// own for this one value. Inside an impl, the size and stack limits of the outer call stay.
    ///
    /// ```
    /// use json_core::{Decoder, Options};
    ///
    /// let mut dec = Decoder::from_slice(r#""1" "2""#, &Options::new());
    /// assert_eq!(dec.unmarshal_with::<u8>(&Options::new().stringify_numbers(true))?, 1);
    /// assert!(dec.unmarshal::<u8>().is_err());
    /// # Ok::<(), json_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `unmarshal`, and [`Unsupported`](ErrorKind::Unsupported) if `options` would change
    /// `allow_duplicate_names` where a name comes next. Inside an impl they also cannot turn on
    /// that switch, `allow_invalid_utf8`, `allow_comments` or `allow_trailing_commas`.
    pub fn unmarshal_with<T: JsonUnmarshal<'de>>(&mut self, options: &Options) -> Result<T> {
        self.with_joined(options, Self::unmarshal)
    }

    /// As [`merge`](Self::merge), with options as for [`unmarshal_with`](Self::unmarshal_with).
    pub fn merge_with<T: JsonUnmarshal<'de>>(
        &mut self,
        value: &mut T,
        options: &Options,
    ) -> Result<()> {
        self.with_joined(options, |dec| dec.merge(value))
    }

    fn with_joined<T>(
        &mut self,
        options: &Options,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        // What stands before the value belongs to the stream, and is read by its rules.
        self.peek_kind()?;
        let joined = join_for_call(&self.options, options, self.stack.top.wants_name())?;
        // An enum's look ahead, or a feed, may have judged the text before the impl was called.
        if self.is_in_call() && joined.flags & !self.options.flags & LENIENT_TEXT != 0 {
            let message = "inside an impl, the options of one call cannot allow more kinds of text";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let own = core::mem::replace(&mut self.options, joined);
        // They cannot undo the strictness of the type whose field this is.
        self.set_rules(self.rules().with_modes(self.context.modes));
        let outcome = read(self);
        self.options = own;
        outcome
    }
}

#[inline]
fn join_for_call(own: &Options, options: &Options, is_name: bool) -> Result<Options> {
    let joined = own.clone().join(options);
    // An object's names are remembered either all or not at all.
    if is_name && (joined.flags ^ own.flags) & ALLOW_DUPLICATE_NAMES != 0 {
        let message = "the options of one call cannot change `allow_duplicate_names` for a name";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(joined)
}

fn layout(options: &Options) -> (u64, Option<[&str; 2]>) {
    let indents = [options.get_indent(), options.get_indent_prefix()];
    let indents = options.has(MULTILINE).then_some(indents);
    (options.flags & SPACED, indents)
}
