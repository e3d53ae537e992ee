//! Learns a text's habits from the first place that shows each.

use super::{has_line_break, last_line_start, line_end};
use crate::options::Options;
use crate::wire::pieces::{Piece, pieces};

/// A habit that does not show this early is not looked for.
const MOST_PIECES: usize = 2048;

pub(super) struct Style<'a> {
    pub(super) line_end: &'static str,
    /// The indentation for one level.
    pub(super) indent: &'a str,
    pub(super) colon: &'static str,
    /// What follows a comma, and stands inside braces, on one line.
    pub(super) after_comma: &'static str,
    pub(super) inside_braces: &'static str,
    /// An array of scalars stays on one line.
    pub(super) has_inline_scalars: bool,
}

/// The colon between `before` and `after`, if those are usual.
pub(super) fn usual_colon(before: &str, after: &str) -> Option<&'static str> {
    match (before, after) {
        ("", "") => Some(":"),
        ("", " ") => Some(": "),
        (" ", " ") => Some(" : "),
        _ => None,
    }
}

fn space_if(is_spaced: bool) -> &'static str {
    if is_spaced { " " } else { "" }
}

impl<'a> Style<'a> {
    /// The habits of `root`, the value in `text`. Those that it does not show come from `options`.
    pub(super) fn of(text: &str, root: &'a str, options: &'a Options) -> Self {
        let (mut indent, mut colon, mut after_comma) = (None, None, None);
        let (mut inside_braces, mut has_inline_scalars) = (None, None);
        // The last token, the indentation of its line, and the whitespace before and after it.
        let (mut last, mut last_indent, mut before, mut after) = (Piece::Bare, "", "", "");
        let (mut line_indent, mut is_new_line) = ("", false);
        for (piece, range) in pieces(root.as_bytes(), 0).take(MOST_PIECES) {
            match (last, piece) {
                (_, Piece::Whitespace) => {
                    after = &root[range];
                    if let Some(start) = last_line_start(after) {
                        (line_indent, is_new_line) = (&after[start..], true);
                    }
                    continue;
                }
                (_, Piece::Comment) => continue,
                (_, Piece::Punctuation(b']' | b'}')) => {}
                (Piece::Punctuation(b':'), _) => colon = colon.or(usual_colon(before, after)),
                (Piece::Punctuation(b','), _) if !is_new_line => {
                    after_comma.get_or_insert(space_if(!after.is_empty()));
                }
                (Piece::Punctuation(bracket @ (b'[' | b'{')), _) => {
                    if is_new_line {
                        indent = indent.or(line_indent.strip_prefix(last_indent));
                    } else if bracket == b'{' {
                        inside_braces.get_or_insert(space_if(!after.is_empty()));
                    }
                    if bracket == b'[' && matches!(piece, Piece::String | Piece::Bare) {
                        has_inline_scalars.get_or_insert(!is_new_line);
                    }
                }
                _ => {}
            }
            (last, last_indent, before, after) = (piece, line_indent, after, "");
            is_new_line = false;
        }
        let is_spaced = options.get_space_after_colon() || has_line_break(root);
        let colon = colon.unwrap_or(if is_spaced { ": " } else { ":" });
        let is_spaced = colon != ":" || options.get_space_after_comma();
        Self {
            line_end: line_end(text.as_bytes()),
            indent: indent.unwrap_or(match options.get_multiline() {
                true => options.get_indent(),
                false => "  ",
            }),
            colon,
            after_comma: after_comma.unwrap_or(space_if(is_spaced)),
            inside_braces: inside_braces.unwrap_or_default(),
            has_inline_scalars: has_inline_scalars.unwrap_or(false),
        }
    }
}
