//! Numbers as serde_json presents them, which is what visitors are written for.

use serde::de::{Expected, Visitor};

use super::super::failure::{Failure, Outcome};
use crate::error::Result;
use crate::impls::numbers::{out_of_range, whole_magnitude};
use crate::text::Decoder;
use crate::typed::spelling::LOOSE_HINT;
use crate::wire::float;
use crate::wire::number::{Decimal, SAFE_DIGITS};

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Unsigned(u64),
    Negative(i64),
    Float(f64),
}

impl Number {
    /// Reads the number at `pos` for a visitor that takes any kind of value.
    pub(crate) fn read_bare(dec: &mut Decoder<'_>, pos: usize) -> Result<(Self, usize)> {
        let (start, decimal) = dec.number(pos)?;
        let number = Self::short(&decimal).map(Ok);
        let number = number.unwrap_or_else(|| Self::any(dec.number_text(start, decimal.end)));
        match number {
            Ok(number) => Ok((number, decimal.end)),
            Err(error) => Err(dec.reject(error, dec.offset_of(start), decimal.end)),
        }
    }

    /// Reads the value at `pos` for a visitor that asks for an integer of up to 64 bits.
    #[inline(never)]
    pub(super) fn read_integer(
        dec: &mut Decoder<'_>,
        pos: usize,
        expected: &dyn Expected,
    ) -> Result<(Self, usize)> {
        if dec.byte(pos) == b'n' {
            return Err(dec.wrong_kind(pos, expected));
        }
        let is_loose = dec.reads_loosely();
        let (number, end) = dec.typed_number(pos, "an integer", |text, decimal| {
            Self::integer(text, decimal, is_loose)
        })?;
        Ok((number.unwrap_or(Self::Unsigned(0)), end))
    }

    /// As [`any`](Self::any), but that an integer never turns into a float.
    pub(super) fn integer(text: &str, decimal: &Decimal, is_loose: bool) -> Result<Self> {
        let number = if decimal.is_integer {
            Self::short(decimal).or_else(|| Self::exact(text))
        } else if let Some(magnitude) = is_loose.then(|| whole_magnitude(text, decimal)).flatten() {
            magnitude.and_then(|magnitude| Self::signed(decimal.negative, magnitude))
        } else {
            return Self::any(text);
        };
        number.ok_or_else(|| out_of_range("an integer of 64 bits"))
    }

    fn signed(negative: bool, magnitude: u128) -> Option<Self> {
        let magnitude = u64::try_from(magnitude).ok()?;
        match negative && magnitude > 0 {
            true => 0_i64.checked_sub_unsigned(magnitude).map(Self::Negative),
            false => Some(Self::Unsigned(magnitude)),
        }
    }

    /// As [`visit`](Self::visit), for a visitor that asked for an integer. It may take a float too.
    pub(super) fn visit_integer<'de, V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.visit(visitor).map_err(|failure| match self {
            Self::Float(value) if value % 1.0 == 0.0 => Failure(failure.0.with_hint(LOOSE_HINT)),
            _ => failure,
        })
    }

    #[inline(always)]
    fn short(decimal: &Decimal) -> Option<Self> {
        let negated = decimal.significand.wrapping_neg().cast_signed();
        match (decimal.is_integer, decimal.negative) {
            (false, _) => float::estimate(decimal).map(Self::Float),
            _ if decimal.digits > SAFE_DIGITS => None,
            (true, false) => Some(Self::Unsigned(decimal.significand)),
            (true, true) => (negated < 0 && negated.unsigned_abs() == decimal.significand)
                .then_some(Self::Negative(negated)),
        }
    }

    fn exact(text: &str) -> Option<Self> {
        let unsigned = text.parse().map(Self::Unsigned);
        unsigned.or_else(|_| text.parse().map(Self::Negative)).ok()
    }

    #[cold]
    fn any(text: &str) -> Result<Self> {
        if let Some(integer) = Self::exact(text).filter(|_| text != "-0") {
            return Ok(integer);
        }
        let value = Some(float::parse::<f64>(text)).filter(|value| value.is_finite());
        value.map(Self::Float).ok_or_else(|| out_of_range("f64"))
    }

    #[inline]
    pub(super) fn visit<'de, V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self {
            Self::Unsigned(value) => visitor.visit_u64(value),
            Self::Negative(value) => visitor.visit_i64(value),
            Self::Float(value) => visitor.visit_f64(value),
        }
    }
}
