//! Reads what has arrived of a document.

use crate::error::{Category, Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::Decoder;
use crate::text::prefix::Prefix;
use crate::typed::adapter::Plain;
use crate::typed::target::read;
use crate::typed::traits::JsonUnmarshal;

/// Open values are left out one by one, until this many bytes have been read in vain and there have
/// been this many tries. Then the rest are halved, so that deep input takes no more than a few more.
const FREE_BYTES: usize = 4 << 20;
const FREE_TRIES: usize = 16;

/// Reads the beginning of a document, such as a language model's answer so far. `None` means that
/// nothing fits yet.
///
/// - An open array or object counts as closed.
/// - An open string ends at its last whole character, if it is read as a string type, a
///   [`Value`](crate::Value) or a [`Document`](crate::Document).
/// - Any other open string counts as absent. So does an unfinished name, number or literal, since
///   `12` may become `125`, and so does an unfinished value that does not fit its type.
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

type Read<'r, 'de> = &'r mut dyn FnMut(&mut Decoder<'de>, usize) -> Result<usize>;

impl Options {
    /// As [`unmarshal_partial`], with these options.
    pub fn unmarshal_partial<'de, T: JsonUnmarshal<'de>>(
        &self,
        prefix: &'de (impl AsRef<[u8]> + ?Sized),
    ) -> Result<Option<T>> {
        let mut fullest = None;
        self.read_prefix(prefix.as_ref(), &mut |dec, pos| {
            let (value, end) = read::<T, Plain>(dec, pos)?;
            fullest = Some(value);
            Ok(end)
        })?;
        Ok(fullest)
    }

    /// Calls `read` on completions of `text`. The last call that succeeds has the fullest that fits.
    fn read_prefix<'de>(&self, text: &'de [u8], read: Read<'_, 'de>) -> Result<()> {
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
        if fits(prefix.closing(open, &options), read)? {
            return Ok(());
        }
        // What fails before the end of the text comes in sight fails whatever follows.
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
            match fits(prefix.closing(count, &options), read)? {
                true => fitting = count,
                false => failing = count,
            }
        }
        Ok(())
    }
}

fn fits<'de>(dec: Decoder<'de>, read: Read<'_, 'de>) -> Result<bool> {
    match first_error(dec, read) {
        Some(error) if error.category() == Category::Limit => Err(error),
        error => Ok(error.is_none()),
    }
}

/// The error of `read` itself, which Go's v1 would have a later syntax error replace.
fn first_error<'de>(mut dec: Decoder<'de>, read: Read<'_, 'de>) -> Option<Error> {
    let mut first = None;
    let outcome = dec.only_value(|dec, pos| {
        read(dec, pos).inspect_err(|error| first = Some(error.clone().finish()))
    });
    first.or(outcome.err())
}
