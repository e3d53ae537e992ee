//! Takes text apart and writes it again, and leaves alone every byte that it can.

mod layout;
mod output;
mod style;
mod write;

use alloc::vec::Vec;

pub(super) use layout::{ItemText, Layout, split};
pub(super) use write::write;

use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::wire::pieces::{Piece, pieces};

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

/// `text` with a `null` on a line after it, if it holds no value.
pub(super) fn with_placeholder(text: &[u8]) -> Option<Vec<u8>> {
    let inside = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let is_blank = |(piece, _)| matches!(piece, Piece::Whitespace | Piece::Comment);
    pieces(inside, 0).all(is_blank).then(|| {
        let line_end = line_end(text).as_bytes();
        match inside {
            [] | [.., b'\n' | b'\r'] => [text, b"null", line_end].concat(),
            _ => [text, line_end, b"null", line_end].concat(),
        }
    })
}

/// The options for writing what is new, before it is laid out.
pub(super) fn scalar_options(options: &Options) -> Options {
    super::unlimited()
        .escape_for_html(options.get_escape_for_html())
        .escape_for_js(options.get_escape_for_js())
        .format_float_with_point(options.get_format_float_with_point())
}

pub(super) fn has_comment(text: &str) -> bool {
    pieces(text.as_bytes(), 0).any(|(piece, _)| piece == Piece::Comment)
}

/// What the first line of `text` ends with.
fn line_end(text: &[u8]) -> &'static str {
    match memchr::memchr2(b'\n', b'\r', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

/// Where the last line of `whitespace` starts, if that is not its first.
fn last_line_start(whitespace: &str) -> Option<usize> {
    whitespace.rfind(['\n', '\r']).map(|at| at + 1)
}

fn has_line_break(text: &str) -> bool {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some()
}
