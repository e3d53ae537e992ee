//! An error as one line, which is short and safe to log whatever the input held.

use core::fmt::{self, Debug, Display, Write as _};

use super::{Error, Trail};
use crate::pointer::Pointer;

/// How many characters of a text are shown.
const LONGEST: usize = 48;

/// Text from the input, made fit for a log line: shortened, with control characters escaped.
pub(crate) struct Shown<'a>(pub(crate) &'a str);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.chars();
        for c in chars.by_ref().take(LONGEST) {
            match c {
                '"' | '\'' | '\\' => f.write_char(c)?,
                _ => Display::fmt(&c.escape_debug(), f)?,
            }
        }
        chars.next().map_or(Ok(()), |_| f.write_char('…'))
    }
}

/// The first and last few tokens of an error's pointer.
pub(crate) struct ShownPointer<'a>(pub(crate) &'a Error);

impl Display for ShownPointer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const EACH_END: usize = 8;
        let steps = self.0.trail().map(Trail::steps).unwrap_or_default();
        for (index, step) in steps.iter().enumerate() {
            if index < EACH_END || index + EACH_END >= steps.len() {
                let mut token = Pointer::new();
                step.push_to(&mut token, LONGEST + 1);
                write!(f, "/{}", Shown(&token.as_str()[1..]))?;
            } else if index == EACH_END {
                f.write_str("/…")?;
            }
        }
        Ok(())
    }
}

impl Error {
    /// Writes `text`, which is the message or the reason, and the position.
    pub(crate) fn show(&self, text: &str, f: &mut dyn fmt::Write) -> fmt::Result {
        // A custom message may repeat part of the input.
        for c in text.chars() {
            match c.is_control() {
                true => write!(f, "{}", c.escape_debug())?,
                false => f.write_char(c)?,
            }
        }
        let Some(position) = &self.0.position else {
            return Ok(());
        };
        f.write_str(" (at ")?;
        if !position.pointer.is_empty() {
            write!(f, "{}, ", ShownPointer(self))?;
        }
        match position.line_column {
            Some((line, column)) => write!(f, "line {line}, column {column})"),
            None => write!(f, "byte {})", position.offset),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.show(self.message(), f)
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}
