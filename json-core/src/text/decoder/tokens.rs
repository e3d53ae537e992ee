//! The public calls that read tokens and raw values.

use super::Decoder;
use super::failure::Wanted;
use super::lines::{Bookmark, Lines};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::REJECT_BOM;
use crate::text::grammar::{Container, Expect, not_one_value};
use crate::text::{Kind, RawStr, Token};

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

impl Decoder<'_> {
    /// The kind of the next token, which stays unread. `None` at a clean end of the input, and in
    /// an impl that has read its one value.
    #[inline]
    pub fn peek_kind(&mut self) -> Result<Option<Kind>> {
        self.check_usable()?;
        if !self.peeked && !self.find_next()? {
            return Ok(None);
        }
        Ok(Kind::of(self.byte(self.pos)))
    }

    /// Moves `pos` over whitespace and a separator to a token that the grammar allows.
    fn find_next(&mut self) -> Result<bool> {
        let top = self.stack.top;
        if top.is_spent() {
            return Ok(false);
        }
        if top.container == Container::None {
            return self.find_top_level();
        }
        let mut pos = self.token(self.pos)?;
        let separated = top.separator() == Some(self.byte(pos));
        if separated {
            pos = self.token(pos + 1)?;
        }
        self.admit(pos, separated).map(|()| true)
    }

    /// Peeks at the token at `pos` if the grammar allows it, given whether a separator came before.
    #[inline]
    pub(super) fn admit(&mut self, pos: usize, separated: bool) -> Result<()> {
        let top = self.stack.top;
        let needs_separator = top.separator().is_some() && !separated;
        let fits = match Kind::of(self.byte(pos)).filter(|&kind| top.admits(kind)) {
            Some(kind) if kind.is_end() => !separated || self.closes_after_comma(pos),
            Some(_) => !needs_separator,
            None => false,
        };
        if !fits {
            let wanted = match (needs_separator, top.container) {
                (true, _) if top.expect == Expect::Colon => Wanted::Colon,
                (true, Container::Array) => Wanted::CommaOrBracket,
                (true, _) => Wanted::CommaOrBrace,
                _ if top.wants_name() => Wanted::Name,
                _ => {
                    self.stack.top.advance(0);
                    Wanted::Value
                }
            };
            return Err(self.unexpected(pos, wanted));
        }
        (self.pos, self.peeked) = (pos, true);
        Ok(())
    }

    /// Peeks at the next top-level value, and returns whether there is one.
    fn find_top_level(&mut self) -> Result<bool> {
        if !self.reaches_top_level()? {
            self.is_idle = true;
            return self.require_end().map(|()| false);
        }
        if self.stack.top.expect == Expect::AfterBare
            && self.offset_of(self.pos) == self.token_end
            && Kind::of(self.byte(self.pos)).is_some_and(Kind::is_bare)
        {
            return Err(self.unexpected(self.pos, Wanted::Gap));
        }
        self.admit(self.pos, false).map(|()| true)
    }

    /// Moves over all that may come before a top-level value, and returns whether something follows.
    pub(super) fn reaches_top_level(&mut self) -> Result<bool> {
        while self.cross_blank()? {
            let (mut pos, rest) = (self.pos, self.arrived_rest());
            let is_first = self.offset_of(pos) == 0;
            if rest[0] != BYTE_ORDER_MARK[0] || !(is_first || self.skips_later_marks()) {
                return Ok(true);
            }
            let is_cut = rest.len() < BYTE_ORDER_MARK.len() && BYTE_ORDER_MARK.starts_with(rest);
            if is_cut && self.input.stop().is_none() {
                // A reader brings more or stops. Input that is pushed does neither.
                if !self.refill(&mut pos) && self.input.stop().is_none() {
                    return Ok(false);
                }
                self.pos = pos;
            } else if is_first {
                self.pos = self.byte_order_mark(pos)?;
            } else if rest.starts_with(BYTE_ORDER_MARK) {
                self.pos += BYTE_ORDER_MARK.len();
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Files that were joined end to end each bring their own byte order mark.
    fn skips_later_marks(&self) -> bool {
        // A slice may be a later piece of a stream, whose earlier pieces this decoder has not seen.
        let has_had_value = self.token_end > self.input.slice().map_or(0, |_| self.input.base);
        has_had_value && !self.options.has(REJECT_BOM)
    }

    #[cold]
    fn byte_order_mark(&mut self, pos: usize) -> Result<usize> {
        let end = self.split_literal(pos, BYTE_ORDER_MARK)?;
        if self.options.has(REJECT_BOM) {
            let message = "the input starts with a byte order mark";
            let error = Error::new(ErrorKind::InvalidSyntax, message);
            return Err(self.stop(error.with_hint("`reject_bom` refuses it"), 0, 0));
        }
        self.lines = Lines::starting_at(Bookmark::at_line(self.offset_of(end), 0));
        Ok(end)
    }

    /// Reads the next token; `None` at a clean end of the input. It does not allocate for each.
    pub fn read_token(&mut self) -> Result<Option<Token<'_>>> {
        let Some(kind) = self.peek_kind()? else {
            return match self.stack.top.is_spent() {
                true => Err(not_one_value()),
                false => Ok(None),
            };
        };
        let pos = self.pos;
        if kind.is_end() {
            let end = self.leave_object(pos);
            self.settle(end);
            return Ok(Some(match kind {
                Kind::EndArray => Token::EndArray,
                _ => Token::EndObject,
            }));
        }
        let call = self.begin_call(kind);
        let token = match kind {
            Kind::String => {
                let span = match call.is_name {
                    true => self.token_name(pos)?,
                    false => self.string_or_open(pos, true)?.1,
                };
                self.end_call(&call, span.end)?;
                let text = simdutf8::basic::from_utf8(self.contents(span));
                return Ok(Some(Token::String(text.unwrap_or_default())));
            }
            Kind::Number => {
                let (start, decimal) = self.number(pos)?;
                self.end_call(&call, decimal.end)?;
                return Ok(Some(Token::Number(self.number_text(start, decimal.end))));
            }
            Kind::Null => Token::Null,
            Kind::Bool => Token::Bool(self.byte(pos) == b't'),
            Kind::BeginArray => Token::BeginArray,
            _ => Token::BeginObject,
        };
        let end = self.skip_token(pos)?;
        self.end_call(&call, end)?;
        Ok(Some(token))
    }

    /// Reads a name outside any value whose size is limited as a whole.
    pub(super) fn token_name(&mut self, pos: usize) -> Result<super::Span> {
        let span = self.unique_name(pos)?.1;
        if self.names.input_bytes() > self.options.get_max_value_bytes() {
            let error = self.too_large("the names of the open objects");
            return Err(self.stop(error, self.offset_of(span.quote), self.depth()));
        }
        Ok(span)
    }

    /// Reads the next value, or name, and returns its text as it stands in the input, less any
    /// comments and trailing commas.
    pub fn read_value(&mut self) -> Result<&RawStr> {
        let (call, pos) = self.begin_value()?;
        let (text, _, end) = self.raw(pos)?;
        let (first, len) = (text.as_ptr(), text.len());
        self.end_call(&call, end)?;
        // Text that had to be changed lies in the scratch buffer.
        let bytes = match first == self.scratch.as_ptr() {
            true => &self.scratch,
            false => &self.bytes()[end - len..end],
        };
        let text = simdutf8::basic::from_utf8(bytes).unwrap_or("null");
        Ok(RawStr::from_valid(text))
    }

    /// Validates and skips the next value, or name. It holds one token at a time, so outside a
    /// typed call `max_value_bytes` limits the tokens and not the value.
    pub fn skip_value(&mut self) -> Result<()> {
        if self.in_call {
            let (call, pos) = self.begin_value()?;
            if !call.is_name {
                self.leave_offered_member();
            }
            let end = self.skip(pos)?;
            return self.end_call(&call, end);
        }
        self.peek_value()?;
        let depth = self.depth();
        self.skip_some()?;
        self.skip_to_depth(depth)
    }

    /// Skips the next token, or all of the array or object that it opens if the fast path can.
    pub(crate) fn skip_some(&mut self) -> Result<()> {
        let Some(kind) = self.peek_kind()?.filter(|kind| !kind.is_end()) else {
            return self.read_token().map(drop);
        };
        let whole = match kind {
            Kind::BeginArray | Kind::BeginObject => self.try_collect(self.pos, &mut ()),
            _ => None,
        };
        let call = self.begin_call(kind);
        let end = match whole {
            Some(end) => end,
            None if call.is_name => self.token_name(self.pos)?.end,
            None => self.skip_token(self.pos)?,
        };
        self.end_call(&call, end)
    }

    /// Skips the rest of each container that is open below `depth`, innermost first.
    pub(super) fn skip_to_depth(&mut self, depth: usize) -> Result<()> {
        for outer in (depth..self.depth()).rev() {
            self.recall_shape_names();
            while self.depth() > outer {
                self.skip_some()?;
            }
        }
        Ok(())
    }
}
