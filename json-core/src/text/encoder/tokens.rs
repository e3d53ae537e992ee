//! The public calls that write tokens and raw values.

use super::Encoder;
use super::path::ARRAY;
use crate::error::{Error, ErrorKind, Result};
use crate::text::grammar::{Container, Expect};
use crate::text::{Kind, Token};
use crate::wire::number;

impl Encoder<'_> {
    /// Writes one token. One that the grammar forbids, a duplicate name or a malformed number is
    /// an error, and leaves the encoder as it was.
    pub fn write_token(&mut self, token: Token<'_>) -> Result<()> {
        self.check_next(token.kind())?;
        let len = self.output.len();
        let end = match token {
            Token::EndArray => self.close_token(len, Container::Array),
            Token::EndObject => self.close_token(len, Container::Object),
            Token::BeginArray => self.open_token(len, Container::Array)?,
            Token::BeginObject => self.open_token(len, Container::Object)?,
            Token::Null => self.begin_token().map(|pos| self.literal(pos, None))?,
            Token::Bool(value) => self
                .begin_token()
                .map(|pos| self.literal(pos, Some(value)))?,
            Token::String(text) => {
                if self.level.wants_name() {
                    self.remember_name(text, len)?;
                }
                self.begin_token().map(|pos| self.string(pos, text))?
            }
            Token::Number(text) => {
                let Some(decimal) = number::scan_whole(text) else {
                    let message = "a number token does not hold a JSON number";
                    return Err(self.reject(Error::new(ErrorKind::InvalidSyntax, message), len));
                };
                let pos = self.begin_token()?;
                self.raw_number(pos, text.as_bytes(), &decimal)
            }
        };
        self.settle(end)
    }

    #[inline]
    fn begin_token(&mut self) -> Result<usize> {
        let pos = self.delimit()?;
        self.advance(pos);
        Ok(pos)
    }

    fn open_token(&mut self, len: usize, container: Container) -> Result<usize> {
        self.check_nesting(len)?;
        let pos = self.begin_token()?;
        let end = self.open(pos, container)?;
        (self.level.container, self.level.expect) = (container, Expect::First);
        Ok(end)
    }

    fn close_token(&mut self, len: usize, container: Container) -> usize {
        let end = self.close(len, container);
        self.level.container = match self.path.mark {
            ARRAY.. => Container::Array,
            _ if self.depth() == 0 => Container::None,
            _ => Container::Object,
        };
        self.level.expect = match self.depth() {
            depth if self.lent_at == Some(depth) => Expect::Done,
            0 => Expect::First,
            _ => Expect::Next,
        };
        end
    }

    /// Validates the text of one value and writes it with this encoder's whitespace and escaping.
    /// Its numbers keep their spelling and its members their order, unless an option says otherwise.
    pub fn write_value(&mut self, raw: impl AsRef<[u8]>) -> Result<()> {
        self.write_value_bytes(raw.as_ref())
    }

    #[inline]
    fn write_value_bytes(&mut self, raw: &[u8]) -> Result<()> {
        // Unlike a typed number, a raw one does not become a name.
        let first = raw.trim_ascii_start().first().copied();
        if self.level.wants_name()
            && let Some(kind) = first.and_then(Kind::of)
        {
            self.check_next(kind)?;
        }
        self.value(&mut |enc, pos| enc.raw(pos, raw))
    }
}
