//! Joins pieces of text from different places, so that each keeps its meaning.

use alloc::borrow::Cow;
use alloc::string::String;

use super::last_line_start;
use crate::wire::pieces::{Piece, pieces};

/// The indentation that some text had, and that which it is to have.
#[derive(Clone, Copy)]
pub(super) struct Shift<'s> {
    pub(super) from: &'s str,
    pub(super) to: &'s str,
}

impl Shift<'_> {
    /// `text` with its lines indented anew. Lines inside a comment stay as they are.
    pub(super) fn apply<'t>(self, text: &'t str) -> Cow<'t, str> {
        if self.from == self.to {
            return text.into();
        }
        let mut shifted = String::with_capacity(text.len());
        for (piece, range) in pieces(text.as_bytes(), 0) {
            let part = &text[range];
            if piece == Piece::Whitespace
                && let Some(start) = last_line_start(part)
                && let Some(deeper) = part[start..].strip_prefix(self.from)
            {
                shifted.extend([&part[..start], self.to, deeper]);
            } else {
                shifted.push_str(part);
            }
        }
        shifted.into()
    }
}

pub(super) struct Output {
    pub(super) text: String,
    line_end: &'static str,
    /// The text ends inside a `//` comment, and this is the indentation for what follows it.
    after_comment: Option<String>,
}

impl Output {
    pub(super) fn new(text: String, line_end: &'static str) -> Self {
        Self {
            text,
            line_end,
            after_comment: None,
        }
    }

    /// Adds text that does not end inside a comment. It goes on a new line if it has to.
    pub(super) fn push(&mut self, mut text: &str) {
        if let Some(indent) = self.after_comment.take() {
            text = text.trim_start_matches([' ', '\t']);
            if text.is_empty() {
                self.after_comment = Some(indent);
            } else if !text.starts_with(['\n', '\r']) {
                self.text.extend([self.line_end, &indent]);
            }
        }
        self.text.push_str(text);
    }

    /// Adds whitespace and comments.
    pub(super) fn push_gap(&mut self, gap: &str, shift: Shift<'_>) {
        self.push(&shift.apply(gap));
        if let Some((Piece::Comment, last)) = pieces(gap.as_bytes(), 0).last()
            && gap[last].starts_with("//")
        {
            self.after_comment = Some(shift.to.into());
        }
    }
}
