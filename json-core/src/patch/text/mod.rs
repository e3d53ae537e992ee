//! Applies a patch to text, and leaves alone every byte that it can.

mod layout;
mod output;
mod style;
mod write;

use alloc::string::String;

pub(super) use layout::{ItemText, Layout};

use super::Patch;
use super::draft::Draft;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;

/// `text` as a string, if it is one valid value.
pub(super) fn validated<'a>(text: &'a [u8], options: &Options) -> Result<&'a str> {
    options.validate(text)?;
    simdutf8::basic::from_utf8(text).map_err(|_| {
        // Without the line end, a last comment might only be cut short.
        let strict = options.clone().allow_invalid_utf8(false);
        let strict = strict.validate(&[text, b"\n"].concat());
        let error = strict
            .err()
            .unwrap_or_else(|| Error::new(ErrorKind::InvalidUtf8, ""));
        error.reworded("text that is not UTF-8 cannot be edited")
    })
}

/// Applies `patch` to text that is valid.
pub(super) fn edit(text: &str, patch: &Patch, options: &Options) -> Result<String> {
    let mut draft = Draft::new(true, options);
    let root = draft.take_text(text);
    draft.apply(patch)?;
    match draft.is_changed {
        true => write::write(&mut draft, text, root),
        false => Ok(text.into()),
    }
}

/// Where the last line of `whitespace` starts, if that is not its first.
fn last_line_start(whitespace: &str) -> Option<usize> {
    whitespace.rfind(['\n', '\r']).map(|at| at + 1)
}

fn has_line_break(text: &str) -> bool {
    text.contains(['\n', '\r'])
}
