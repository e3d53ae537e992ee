//! Scans what may stand between two tokens when comments are allowed.

use super::string::unfinished_char;
use super::{Cause, Fault, skip_whitespace};

/// Where a scan between two tokens stands, so that it can go on when more bytes have arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gap {
    #[default]
    Blank,
    /// Inside a `//` comment, which ends before a CR or an LF.
    Line,
    /// Inside a `/* */` comment.
    Block,
}

impl Gap {
    /// The index of the first byte from `at` on that is neither whitespace nor part of a comment.
    /// If the bytes run out, the fault says where to go on from, at most three bytes from their
    /// end. Unless the scan is `lenient`, a comment must be UTF-8.
    pub(crate) fn skip(
        &mut self,
        bytes: &[u8],
        mut at: usize,
        lenient: bool,
    ) -> Result<usize, Fault> {
        loop {
            if *self == Self::Blank {
                at = skip_whitespace(bytes, at);
                *self = match bytes.get(at..).unwrap_or_default() {
                    [] | [b'/'] => return Err(Cause::Truncated.at(at)),
                    [b'/', b'/', ..] => Self::Line,
                    [b'/', b'*', ..] => Self::Block,
                    _ => return Ok(at),
                };
                at += 2;
            }
            let rest = &bytes[at..];
            let end = self.end_in(rest);
            let len = end.unwrap_or_else(|| match rest {
                [before @ .., b'*'] if *self == Self::Block => before.len(),
                _ if lenient => rest.len(),
                _ => rest.len() - unfinished_char(rest),
            });
            if !lenient && let Err(error) = core::str::from_utf8(&rest[..len]) {
                return Err(Cause::InvalidUtf8.at(at + error.valid_up_to()));
            }
            at += len;
            if end.is_none() {
                return Err(Cause::Truncated.at(at));
            }
            *self = Self::Blank;
        }
    }

    /// Where the open comment ends in `rest`, the bytes after its opening.
    pub(crate) fn end_in(self, rest: &[u8]) -> Option<usize> {
        match self {
            Self::Blank => Some(0),
            Self::Line => memchr::memchr2(b'\n', b'\r', rest),
            Self::Block => memchr::memchr_iter(b'/', rest)
                .find(|&slash| rest[..slash].ends_with(b"*"))
                .map(|slash| slash + 1),
        }
    }

    /// Whether the input may end here, with `rest` left over by the scan.
    pub(crate) fn may_end(self, rest: &[u8]) -> bool {
        self != Self::Block && rest.is_empty()
    }
}
