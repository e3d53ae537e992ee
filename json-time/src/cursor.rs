//! The small reads that the parsers share.

use crate::buffer::POWERS_OF_TEN;
use crate::{Error, Field};

pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    text_len: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            rest: text,
            text_len: text.len(),
        }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline]
    pub fn expected(&self, what: &'static str) -> Error {
        Error::Expected {
            what,
            at: self.text_len - self.rest.len(),
        }
    }

    #[inline]
    pub fn take(&mut self, len: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|byte| wanted(byte)).count())
    }

    pub fn digits(&mut self) -> &'a [u8] {
        self.take_while(u8::is_ascii_digit)
    }

    /// Steps over the next byte if it is one of `choices`.
    #[inline]
    pub fn eat(&mut self, choices: &[u8]) -> bool {
        let found = matches!(self.rest, [byte, ..] if choices.iter().any(|choice| choice == byte));
        self.take(found.into());
        found
    }

    #[inline]
    pub fn expect(&mut self, choices: &[u8], what: &'static str) -> Result<(), Error> {
        self.eat(choices).then_some(()).ok_or(self.expected(what))
    }

    #[inline]
    pub fn expect_end(&self) -> Result<(), Error> {
        self.is_at_end()
            .then_some(())
            .ok_or(self.expected("the end"))
    }

    /// Steps over a sign, if there is one, and says whether it was a minus.
    pub fn sign(&mut self) -> bool {
        !self.eat(b"+") && self.eat(b"-")
    }

    /// Reads `min` to `max` digits.
    #[inline]
    pub fn number(&mut self, min: usize, max: usize, what: &'static str) -> Result<i64, Error> {
        let (mut value, mut len) = (0_u64, 0);
        // No field has more than the nineteen digits that fit, but for zeros in front.
        while let (true, Some(digit @ b'0'..=b'9')) = (len < max, self.rest.get(len)) {
            (value, len) = (value * 10 + u64::from(digit - b'0'), len + 1);
        }
        if len < min {
            return Err(self.expected(what));
        }
        self.take(len);
        value.try_into().map_err(|_| Error::Overflow)
    }

    #[inline]
    pub fn two_digits(&mut self, what: &'static str) -> Result<u8, Error> {
        self.number(2, 2, what).map(|value| value as u8)
    }

    /// Reads one of `points` and the digits after it as nanoseconds, if both are there.
    pub fn fraction(&mut self, points: &[u8]) -> Option<u32> {
        let [point, b'0'..=b'9', ..] = self.rest else {
            return None;
        };
        points.contains(point).then(|| {
            self.take(1);
            nanoseconds(self.digits())
        })
    }

    /// Reads the sign of an offset, as a factor.
    pub fn offset_sign(&mut self) -> Result<i32, Error> {
        match self.rest {
            [] => Err(Error::MissingOffset),
            [b'+' | b'-', ..] => Ok(if self.sign() { -1 } else { 1 }),
            _ => Err(self.expected("an offset")),
        }
    }

    /// Reads an offset's hours, minutes or seconds, which must be below `limit`.
    pub fn offset_part(&mut self, limit: u8) -> Result<i32, Error> {
        match self.two_digits("two digits of an offset")? {
            part if part < limit => Ok(part.into()),
            _ => Err(Error::OutOfRange(Field::Offset)),
        }
    }
}

/// The nanoseconds in these decimal places of a second.
pub(crate) fn nanoseconds(digits: &[u8]) -> u32 {
    let kept = &digits[..digits.len().min(9)];
    let value = (kept.iter()).fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
    value * POWERS_OF_TEN[9 - kept.len()]
}
