//! Cuts text into tokens and what lies between them, without checking anything. The text is known
//! to be valid, perhaps with comments and trailing commas, but it may stop anywhere.

use alloc::vec::Vec;
use core::ops::Range;

use super::comment::Gap;
use super::skip_whitespace;
use super::string::find_end;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Whitespace,
    Comment,
    /// A bracket, a brace, a comma or a colon.
    Punctuation(u8),
    String,
    /// A string that the text stops inside.
    OpenString,
    /// A number or a literal.
    Bare,
}

/// The pieces of `text` from the index `at` on, each with its place.
pub(crate) fn pieces(text: &[u8], mut at: usize) -> impl Iterator<Item = (Piece, Range<usize>)> {
    core::iter::from_fn(move || {
        let (piece, end) = piece_at(text, at)?;
        Some((piece, core::mem::replace(&mut at, end)..end))
    })
}

#[inline]
fn piece_at(text: &[u8], at: usize) -> Option<(Piece, usize)> {
    let comment = |gap: Gap| {
        let len = gap.end_in(&text[at + 2..]);
        (Piece::Comment, len.map_or(text.len(), |len| at + 2 + len))
    };
    Some(match text.get(at..)? {
        [] => return None,
        [b' ' | b'\t' | b'\n' | b'\r', ..] => (Piece::Whitespace, skip_whitespace(text, at)),
        [b'/', b'/', ..] => comment(Gap::Line),
        [b'/', b'*', ..] => comment(Gap::Block),
        [b'/', ..] => (Piece::Comment, at + 1),
        [byte @ (b'[' | b']' | b'{' | b'}' | b',' | b':'), ..] => {
            (Piece::Punctuation(*byte), at + 1)
        }
        [b'"', ..] => match find_end(text, at + 1) {
            Ok(end) => (Piece::String, end),
            Err(_) => (Piece::OpenString, text.len()),
        },
        [_, rest @ ..] => {
            let goes_on = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
            let len = 1 + rest.iter().take_while(goes_on).count();
            (Piece::Bare, at + len)
        }
    })
}

/// `text` without its comments and trailing commas.
pub(crate) fn plain_json(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    let mut last_comma = None;
    for (piece, range) in pieces(text, 0) {
        match (piece, last_comma) {
            (Piece::Comment, _) => continue,
            (Piece::Whitespace, _) => {}
            (Piece::Punctuation(b','), _) => last_comma = Some(plain.len()),
            (Piece::Punctuation(b']' | b'}'), Some(comma)) => {
                plain.remove(comma);
                last_comma = None;
            }
            _ => last_comma = None,
        }
        plain.extend_from_slice(&text[range]);
    }
    plain
}
