//! The way to the array at a pointer and out of the document again. It goes in small steps, since
//! a feed must be able to stop after any token.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::error::{Error, ErrorKind, Result, Shown};
use crate::pointer::{Pointer, array_index};
use crate::text::grammar::Container;
use crate::text::{Decoder, Kind, Token};

pub(super) struct Route {
    tokens: Vec<String>,
    /// How many of the open arrays and objects lie on the way, not counting the array itself.
    entered: usize,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The next value lies on the way, or is the array.
    Entering,
    /// Passing the items before the one that the pointer names.
    Seeking,
    /// Among the array's elements.
    Streaming,
    /// Passing all that follows the array.
    Leaving,
}

impl Route {
    #[inline]
    pub(super) fn new(pointer: &str) -> Result<Self> {
        let pointer: Pointer = pointer.parse()?;
        Ok(Self {
            tokens: pointer.tokens().map(String::from).collect(),
            entered: 0,
            stage: Stage::Entering,
        })
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.stage == Stage::Leaving && self.entered == 0
    }

    /// Whether the next token, which is of this `kind`, begins an element.
    #[inline]
    pub(super) fn is_at_element(&self, kind: Option<Kind>) -> bool {
        self.stage == Stage::Streaming && kind != Some(Kind::EndArray)
    }

    /// Takes one step, which needs only the next token. That is of this `kind`, and no element's.
    pub(super) fn step(&mut self, dec: &mut Decoder<'_>, kind: Option<Kind>) -> Result<()> {
        let is_end = kind.is_none_or(Kind::is_end);
        match self.stage {
            Stage::Entering => self.enter(dec, kind),
            // Only a name or an element of the innermost container on the way needs a look.
            Stage::Seeking if dec.depth() == self.entered => self.seek(dec, is_end),
            Stage::Seeking => dec.skip_some(),
            _ => self.leave(dec),
        }
    }

    /// Moves to the next element, or else through the rest of the document, waiting for input.
    #[cfg(feature = "std")]
    pub(super) fn seek_element(&mut self, dec: &mut Decoder<'_>) -> Result<bool> {
        while !self.is_closed() {
            let kind = dec.peek_kind()?;
            if self.is_at_element(kind) {
                return Ok(true);
            }
            self.step(dec, kind)?;
        }
        dec.expect_end().map(|()| false)
    }

    fn enter(&mut self, dec: &mut Decoder<'_>, kind: Option<Kind>) -> Result<()> {
        self.stage = match (self.tokens.get(self.entered), kind) {
            (None, Some(Kind::BeginArray)) => Stage::Streaming,
            (Some(_), Some(Kind::BeginObject)) => Stage::Seeking,
            (Some(token), Some(Kind::BeginArray)) if array_index::<u64>(token).is_some() => {
                Stage::Seeking
            }
            (token, _) => {
                let (_, pos) = dec.begin_value()?;
                return Err(match token.map(|token| Shown(token)) {
                    Some(token) => {
                        dec.wrong_kind(pos, format_args!("a value that holds `{token}`"))
                    }
                    None => dec.wrong_kind(pos, "an array to stream"),
                });
            }
        };
        self.entered += usize::from(self.stage == Stage::Seeking);
        dec.read_token().map(drop)
    }

    fn seek(&mut self, dec: &mut Decoder<'_>, is_end: bool) -> Result<()> {
        let (token, top) = (&self.tokens[self.entered - 1], dec.stack.top);
        if is_end {
            let token = Shown(token);
            let message = format!("found no `{token}` on the way to the array to be streamed");
            let error = Error::new(ErrorKind::MissingMember, message);
            return Err(dec.place(error, top.start, dec.depth() - 1));
        }
        let is_at_index = top.container == Container::Array && array_index(token) == Some(top.mark);
        if is_at_index || reads_name(dec, token)? {
            self.stage = Stage::Entering;
        }
        Ok(())
    }

    fn leave(&mut self, dec: &mut Decoder<'_>) -> Result<()> {
        if dec.depth() != self.entered {
            dec.skip_some()?;
        } else if reads_name(dec, &self.tokens[self.entered - 1])? {
            // This member would replace the elements that have been given.
            let message = "a name on the way to the streamed array comes twice";
            let error = Error::new(ErrorKind::DuplicateName, message);
            return Err(dec.stop(error, dec.stack.top.mark, dec.depth()));
        }
        self.entered = self.entered.min(dec.depth());
        self.stage = Stage::Leaving;
        Ok(())
    }
}

/// Goes on in a container, and returns whether that was by the name `name`.
fn reads_name(dec: &mut Decoder<'_>, name: &str) -> Result<bool> {
    match dec.expects_name() {
        true => Ok(dec.read_token()? == Some(Token::String(name))),
        false => dec.skip_some().map(|()| false),
    }
}
