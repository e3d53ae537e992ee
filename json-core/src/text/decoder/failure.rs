//! Builds errors: says what was found and why it may be there, and gives each its position.

use alloc::format;
use core::fmt::Display;

use super::Decoder;
use super::input::Stop;
use crate::error::{Error, ErrorKind, Trail};
use crate::text::Kind;
use crate::text::grammar::{Container, Expect, Level};
use crate::text::unwind::{Poison, panicked};
use crate::wire::string::find_end;
use crate::wire::{Cause, Fault};

/// What the grammar wanted where it found something else.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Value,
    Name,
    Colon,
    CommaOrBracket,
    CommaOrBrace,
    /// Whitespace between two top-level numbers or literals.
    Gap,
    End,
}

const NOT_UTF8: &str = "the input seems to be UTF-16 or UTF-32, and JSON must be UTF-8";

impl Decoder<'_> {
    /// Stops the decoder for good. The pointer goes through the containers down to `depth`.
    #[cold]
    pub(crate) fn stop(&mut self, error: Error, offset: u64, depth: usize) -> Error {
        let mut error = error.at(self.stack.trail(depth, self.input.window()), offset);
        self.add_line_column(&mut error);
        self.failed.get_or_insert(error).clone()
    }

    pub(super) fn add_line_column(&mut self, error: &mut Error) {
        if let Some(position) = error.position_mut() {
            let in_window = self.lines.locate(position.offset, self.input.window());
            let anchor = || self.anchors.iter().rfind(|it| it.0 == position.offset);
            position.line_column = in_window.or_else(|| Some(anchor()?.1));
        }
    }

    /// Gives a semantic error its position. On trial, what is costly is left for the one error
    /// that is kept.
    #[cold]
    pub(crate) fn place(&mut self, error: Error, offset: u64, depth: usize) -> Error {
        let trail = match self.trials.is_terse && self.trials.depth == Some(depth) {
            true => Trail::default(),
            false => self.stack.trail(depth, self.input.window()),
        };
        let mut error = error.at(trail, offset);
        if !self.is_on_trial() {
            self.add_line_column(&mut error);
        }
        error
    }

    /// A semantic error about the value that starts at the stream offset `start` and has been read
    /// up to `end`.
    #[cold]
    #[inline(never)]
    pub(crate) fn reject(&mut self, error: Error, start: u64, end: usize) -> Error {
        self.settle(end);
        let error = self.place(error, start, self.depth());
        error.spanning(start..self.token_end)
    }

    /// As [`reject`](Self::reject), for the current name.
    #[cold]
    pub(crate) fn reject_name(&mut self, error: Error, end: usize) -> Error {
        self.stack.top.expect = Expect::Colon;
        self.reject(error, self.stack.top.mark, end)
    }

    /// A semantic error about the unread value at `pos`, unless its first token is not even JSON.
    #[cold]
    #[inline(never)]
    pub(crate) fn refuse(&mut self, error: Error, pos: usize) -> Error {
        let start = self.offset_of(pos);
        // A map key is part of its own pointer, so all of it must have arrived.
        if self.is_at_name(pos) {
            return match self.skip_token(pos) {
                Ok(end) => self.reject(error, start, end),
                Err(fatal) => fatal,
            };
        }
        let error = self.place(error, start, self.depth());
        self.abandon(error, pos)
    }

    /// Fails with an error that has its position, before the unread value at `pos`.
    #[cold]
    pub(crate) fn abandon(&mut self, error: Error, pos: usize) -> Error {
        let (start, depth) = (self.offset_of(pos), self.depth());
        match self.skip_token(pos).map(|end| self.settle(end)) {
            Ok(()) if self.depth() == depth => error.spanning(start..self.token_end),
            Ok(()) => error,
            Err(fatal) => fatal,
        }
    }

    /// Refuses the value at `pos` for not being `expected`.
    #[cold]
    #[inline(never)]
    pub(crate) fn wrong_kind(&mut self, pos: usize, expected: impl Display) -> Error {
        self.wrong_kind_with_hint(pos, expected, "")
    }

    /// As [`wrong_kind`](Self::wrong_kind), where an option or attribute would allow the value.
    #[cold]
    pub(crate) fn wrong_kind_with_hint(
        &mut self,
        pos: usize,
        expected: impl Display,
        hint: &'static str,
    ) -> Error {
        if let Some(terse) = self.terse_error(ErrorKind::WrongKind) {
            return self.refuse(terse, pos);
        }
        let found = Kind::of(self.byte(pos)).unwrap_or(Kind::Null);
        let message = format!("expected {expected}, found {found}");
        let error = Error::new(ErrorKind::WrongKind, message).with_hint(hint);
        self.refuse(error, pos)
    }

    /// The input ended, failed or reached the size limit in the middle of a value.
    #[cold]
    #[inline(never)]
    pub(super) fn truncated(&mut self) -> Error {
        let mut offset = self.offset_of(self.bytes().len());
        let error = match self.input.stop() {
            Some(Stop::Io(error)) => error.clone(),
            Some(Stop::Limit) => {
                // The last visible byte is the first one too many.
                offset -= 1;
                self.too_large("a token or value")
            }
            _ if self.is_between_values() && !self.in_call => Error::new(
                ErrorKind::UnexpectedEnd,
                "expected a value, but the input is empty or has ended",
            ),
            _ => Error::new(ErrorKind::UnexpectedEnd, "the input ends inside a value"),
        };
        self.stop(error, offset, self.depth().saturating_sub(1))
    }

    pub(super) fn too_large(&self, what: &str) -> Error {
        let limit = self.options.get_max_value_bytes();
        let message = format!("{what} would take more than {limit} bytes");
        Error::new(ErrorKind::TooLarge, message).with_hint("`max_value_bytes` sets the limit")
    }

    /// A scanner found a fault inside a token.
    #[cold]
    #[inline(never)]
    pub(super) fn fault(&mut self, fault: Fault) -> Error {
        let (offset, byte) = (self.offset_of(fault.at), self.byte(fault.at));
        let syntax = |message: &'static str| Error::new(ErrorKind::InvalidSyntax, message);
        let encoding = |message: &'static str| {
            Error::new(ErrorKind::InvalidUtf8, message)
                .with_hint("`allow_invalid_utf8` would replace it")
        };
        let error = match fault.cause {
            Cause::Truncated => return self.truncated(),
            _ if byte == 0 && offset < 4 => syntax(NOT_UTF8),
            Cause::ControlCharacter => syntax(match byte {
                b'\n' | b'\r' => "a line break inside a string; close the quote, or write `\\n`",
                _ => "a control character inside a string must be escaped",
            }),
            Cause::BadEscape => {
                syntax("invalid escape in a string; a backslash itself is written `\\\\`")
            }
            Cause::LoneSurrogate => encoding("a string escapes a lone surrogate"),
            Cause::InvalidUtf8 => encoding(
                "invalid UTF-8 in a string, perhaps Latin-1 or Windows-1252 text; convert it",
            ),
            Cause::LeadingZero => syntax("a number must not have a leading zero"),
            Cause::MissingDigit if byte.eq_ignore_ascii_case(&b'i') => {
                syntax("expected a digit; JSON has no NaN or Infinity")
            }
            Cause::MissingDigit => syntax(
                "expected a digit in a number; JSON5's `5.` and `-.5` are `5.0` and `-0.5` in JSON",
            ),
            Cause::BadLiteral if self.offset_of(0) == 0 && self.byte(0) == 0xef && offset < 3 => {
                syntax("expected a value, found a broken byte order mark")
            }
            Cause::BadLiteral => syntax(
                "expected `true`, `false` or `null`; strings need double quotes, and JSON has no NaN",
            ),
        };
        // A name with a fault in it is no part of the pointer, however much of it has arrived.
        let name = self.input.window().index_of(self.stack.top.mark);
        let is_in_name = self.stack.top.container == Container::Object
            && name.is_some_and(|name| find_end(&self.bytes()[..fault.at], name + 1).is_err());
        self.stop(error, offset, self.depth() - usize::from(is_in_name))
    }

    /// The byte at `pos` is not what the grammar wants.
    #[cold]
    #[inline(never)]
    pub(super) fn unexpected(&mut self, pos: usize, wanted: Wanted) -> Error {
        let (offset, byte) = (self.offset_of(pos), self.byte(pos));
        let expected = match wanted {
            Wanted::Value => "a value",
            Wanted::Name => "a name",
            Wanted::Colon => "`:`",
            Wanted::CommaOrBracket => "`,` or `]`",
            Wanted::CommaOrBrace => "`,` or `}`",
            Wanted::Gap => "whitespace between two values",
            Wanted::End => "the end of the input",
        };
        let mut message = match byte.is_ascii_graphic() {
            true => format!("expected {expected}, found `{}`", char::from(byte)),
            false => format!("expected {expected}, found byte {byte:#04x}"),
        };
        let (cause, hint) = match (byte, wanted, self.stack.top.container) {
            (b'/' | b'#', ..) if self.options.get_allow_comments() => {
                (Some("a comment starts with `//` or `/*`"), "")
            }
            (b'/' | b'#', ..) => (
                Some("JSON has no comments"),
                "`allow_comments` would accept `//` and `/* */`",
            ),
            (b'}', Wanted::Name, _) | (b']', Wanted::Value, Container::Array) => (
                Some("JSON allows no trailing comma"),
                "`allow_trailing_commas` would accept it",
            ),
            (_, Wanted::End, _) if Kind::of(byte).is_some_and(|kind| !kind.is_end()) => (
                None,
                "for JSON Lines or any other sequence of values, use `stream::values`",
            ),
            _ => (likely_cause(byte, offset, wanted, &self.stack.top), ""),
        };
        if let Some(cause) = cause {
            message.extend(["; ", cause]);
        }
        let (kind, depth) = match wanted {
            Wanted::End => (ErrorKind::TrailingData, 0),
            Wanted::Value | Wanted::Colon => (ErrorKind::InvalidSyntax, self.depth()),
            _ => (ErrorKind::InvalidSyntax, self.depth().saturating_sub(1)),
        };
        self.stop(Error::new(kind, message).with_hint(hint), offset, depth)
    }
}

impl Poison for Decoder<'_> {
    fn poison(&mut self) {
        self.failed.get_or_insert_with(|| panicked(self.token_end));
    }
}

/// Guesses from one byte only, so that a slice and a reader say the same and nothing waits for
/// more input.
fn likely_cause(byte: u8, offset: u64, wanted: Wanted, inside: &Level) -> Option<&'static str> {
    Some(match (byte, wanted) {
        (0x00 | 0xfe | 0xff, _) if offset < 4 => NOT_UTF8,
        (0x1f, Wanted::Value) if offset == 0 => "the input seems to be gzip; decompress it first",
        (b'<', Wanted::Value) if inside.container == Container::None => {
            "the input seems to be HTML or XML, such as a server's error page"
        }
        (0x1e, _) => "this is the record separator of RFC 7464; split the input at each one",
        (b'+', Wanted::Value) => "JSON5 allows `+1`, but a JSON number has no plus sign",
        (b'.', Wanted::Value) => "JSON5 allows `.5`, but JSON needs a digit before the point",
        (
            b'x' | b'X',
            Wanted::CommaOrBracket | Wanted::CommaOrBrace | Wanted::Gap | Wanted::End,
        ) => "JSON5 allows hexadecimal numbers such as `0xC8`, but JSON has only decimal ones",
        (0x1a, _) => "this is a Ctrl-Z, which old DOS and Windows tools put at the end of a file",
        (b'0'..=b'9', Wanted::Name) if inside.mark != 0 => {
            "if this follows a decimal comma, JSON needs a point; a name needs double quotes"
        }
        (b',', Wanted::End) if inside.expect == Expect::AfterBare => {
            "if this is a decimal comma, JSON needs a point"
        }
        (b'`', _) => "if this is a Markdown code fence, remove it",
        (b'\'', _) => "JSON strings take double quotes, not single quotes",
        (0xe2 | 0x91..=0x94, _) => "if this is a curly quote, JSON needs straight double quotes",
        (0xc2 | 0xa0, _) => "if this is a no-break space, JSON needs an ordinary one",
        (0xef, _) => "a byte order mark may stand only at the start of a file",
        (b'_' | b'$' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', Wanted::Name) => {
            "JSON has no bare names: put the name in double quotes"
        }
        (b'N', Wanted::Value) => "JSON has no `NaN`, and `None` or `NULL` is written `null`",
        (b'I', Wanted::Value) => "JSON has no `Infinity`",
        (b'T' | b'F', Wanted::Value) => "`True` and `False` are written `true` and `false`",
        (b'a'..=b'z' | b'A'..=b'Z', Wanted::Value) => "strings need double quotes",
        _ => return None,
    })
}
