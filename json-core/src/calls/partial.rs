//! Reads what has arrived of a document.

use crate::error::{Category, Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::Decoder;
use crate::text::decoder::ReadValue;
use crate::text::prefix::Prefix;
use crate::typed::traits::JsonUnmarshal;

/// A search goes step by step until it has read this many bytes in vain and made this many tries.
/// Then it takes larger steps, so that long or deep input takes no more than a few more.
const FREE_BYTES: usize = 4 << 20;
const FREE_TRIES: usize = 16;

/// Reads the beginning of a document, such as a language model's answer so far. `None` means that
/// nothing fits yet.
///
/// - An open array or object counts as closed.
/// - An open string ends at its last whole character, if it is read straight into a string type, a
///   [`Value`](crate::Value) or a [`Document`](crate::Document).
/// - Any other open string counts as absent. So does an unfinished name, number or literal, since
///   `12` may become `125`.
/// - An unfinished value that does not fit its type stays as it was when it last did, or else is
///   absent.
///
/// ```
/// use json_core::{Value, json, unmarshal_partial};
///
/// let so_far = |prefix| unmarshal_partial::<Value>(prefix);
/// assert_eq!(so_far(r#"{"title": "Du"#)?, Some(json!({"title": "Du"})));
/// assert_eq!(so_far(r#"{"title": "Dune", "year": 19"#)?, Some(json!({"title": "Dune"})));
/// assert_eq!(so_far("")?, None);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// Each call reads all of `prefix`, and may do so several times.
///
/// # Errors
///
/// If no continuation could make the text valid, a finished value does not fit, or a limit is passed.
pub fn unmarshal_partial<'de, T: JsonUnmarshal<'de>>(
    prefix: &'de (impl AsRef<[u8]> + ?Sized),
) -> Result<Option<T>> {
    Options::new().unmarshal_partial(prefix)
}

impl Options {
    /// As [`unmarshal_partial`], with these options.
    pub fn unmarshal_partial<'de, T: JsonUnmarshal<'de>>(
        &self,
        prefix: &'de (impl AsRef<[u8]> + ?Sized),
    ) -> Result<Option<T>> {
        let mut fullest = None;
        let text = prefix.as_ref();
        self.read_prefix(text, &mut |dec, pos| dec.keep_at(pos, &mut fullest))?;
        Ok(fullest)
    }

    /// Calls `read` on completions of `text`. The last call that succeeds has the fullest that fits.
    #[inline]
    fn read_prefix<'de>(&self, text: &'de [u8], read: ReadValue<'_, 'de>) -> Result<()> {
        self.check_unmarshalers()?;
        let prefix = Prefix::new(text, self)?;
        // The text is within the limit, and its closers do not count.
        let options = self.clone().max_value_bytes(usize::MAX);
        let open = prefix.open_values();
        if open == 0 {
            return match prefix.settled() {
                [] => Ok(()),
                whole => Decoder::from_slice(whole, &options).only_value(read),
            };
        }
        let Some(mut misfit) = misfit_of(prefix.closing(open, &options), read)? else {
            return Ok(());
        };
        // What fails before it reaches the end of the text fails whatever follows.
        if let Some(error) = first_error(Decoder::from_slice(prefix.settled(), &options), read)
            && error.kind() != ErrorKind::UnexpectedEnd
            && !(error.category() == Category::Semantic && prefix.is_open_at(error.offset()))
        {
            return Err(error);
        }
        let single_steps = FREE_TRIES.max(FREE_BYTES / text.len());
        let (mut fitting, mut failing) = (0, open);
        while fitting + 1 < failing {
            let count = match open - failing < single_steps {
                true => failing - 1,
                false => fitting.midpoint(failing),
            };
            match misfit_of(prefix.closing(count, &options), read)? {
                None => fitting = count,
                Some(error) => (failing, misfit) = (count, error),
            }
        }
        // The outermost value that is left out may have fitted, and been shown, a moment ago.
        let opening = prefix.at_opening(fitting);
        if misfit_of(opening.closing(failing, &options), read)?.is_some() && !is_fickle(&misfit) {
            return Ok(());
        }
        let mut state = prefix;
        for tries in 0..2 * single_steps {
            let is_at_string = state.open_string().map(|at| at as u64) == Some(misfit.offset());
            state = state.earlier(tries >= single_steps || is_at_string && !is_fickle(&misfit));
            if state.end() <= opening.end() {
                break;
            }
            match misfit_of(state.closing(state.open_values(), &options), read)? {
                Some(error) => misfit = error,
                None => break,
            }
        }
        Ok(())
    }
}

/// Whether a check has failed that may have passed when there was less to see.
fn is_fickle(misfit: &Error) -> bool {
    matches!(misfit.kind(), ErrorKind::Constraint | ErrorKind::Custom)
}

/// Why the completed text does not fit, if it does not.
#[inline]
fn misfit_of<'de>(dec: Decoder<'de>, read: ReadValue<'_, 'de>) -> Result<Option<Error>> {
    match first_error(dec, read) {
        Some(error) if error.category() == Category::Limit => Err(error),
        misfit => Ok(misfit),
    }
}

/// The error of `read` itself, which Go's v1 would have a later syntax error replace.
#[inline]
fn first_error<'de>(mut dec: Decoder<'de>, read: ReadValue<'_, 'de>) -> Option<Error> {
    let mut first = None;
    let outcome = dec.only_value(|dec, pos| {
        read(dec, pos).inspect_err(|error| first = Some(error.clone().finish()))
    });
    first.or(outcome.err())
}
