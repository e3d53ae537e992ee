//! Joins pieces of text from different places, so that each keeps its meaning.

use alloc::rc::Rc;
use alloc::string::String;

use super::last_line_start;
use crate::wire::pieces::{Piece, pieces};

/// The indentation that some text had, and that which it is to have.
pub(super) struct Shift<'s> {
    pub(super) from: &'s str,
    pub(super) to: Rc<str>,
}

pub(super) struct Output {
    pub(super) text: String,
    pub(super) line_end: &'static str,
    /// Once the text is longer than this, nothing more is added.
    pub(super) limit: usize,
    /// The text ends inside a `//` comment, and this is the indentation for what follows it.
    pub(super) after_comment: Option<Rc<str>>,
}

impl Output {
    /// Adds text that does not end inside a comment. It goes on a new line if it has to.
    pub(super) fn push(&mut self, mut text: &str) {
        if let Some(indent) = self.after_comment.take() {
            text = text.trim_start_matches([' ', '\t']);
            if text.is_empty() {
                self.after_comment = Some(indent);
            } else if !text.starts_with(['\n', '\r']) {
                self.push(self.line_end);
                self.push(&indent);
            }
        }
        if self.text.len() <= self.limit {
            self.text.push_str(text);
        }
    }

    /// Adds `text` with its lines indented anew. Lines inside a comment stay as they are.
    pub(super) fn push_shifted(&mut self, text: &str, Shift { from, to }: &Shift<'_>) {
        let mut copied = 0;
        let shifts = text.len() > from.len() && **from != **to;
        for (piece, range) in pieces(text.as_bytes(), 0).take_while(|_| shifts) {
            if piece == Piece::Whitespace
                && let Some(start) =
                    last_line_start(&text[range.clone()]).map(|at| range.start + at)
                && text[start..range.end].starts_with(from)
            {
                self.push(&text[copied..start]);
                self.push(to);
                copied = start + from.len();
            }
        }
        self.push(&text[copied..]);
    }

    /// Adds whitespace and comments.
    pub(super) fn push_gap(&mut self, gap: &str, shift: &Shift<'_>) {
        self.push_shifted(gap, shift);
        if let Some((Piece::Comment, last)) = pieces(gap.as_bytes(), 0).last()
            && gap[last].starts_with("//")
        {
            self.after_comment = Some(shift.to.clone());
        }
    }
}
