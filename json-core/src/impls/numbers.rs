//! Finds the number that a typed value is read from, bare or in quotes.

use alloc::format;

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{STRINGIFY_NUMBERS, STRINGIFY_WITH_LEGACY_SEMANTICS};
use crate::text::Decoder;
use crate::typed::spelling::LOOSE_HINT;
use crate::wire::number::{self, Decimal};

impl Decoder<'_> {
    /// Whether the number at `pos` is to be in quotes. A loose reading takes it as it comes.
    #[inline]
    pub(crate) fn expects_quoted_number(&self, pos: usize) -> bool {
        match self.reads_loosely() {
            true => self.byte(pos) == b'"',
            false => self.options.has(STRINGIFY_NUMBERS),
        }
    }

    /// Reads the number at `pos`, in quotes if the options say so, and has `convert` make a value
    /// of its text. The value is `None` for a `null` that stands for zero.
    pub(crate) fn typed_number<T>(
        &mut self,
        pos: usize,
        type_name: &str,
        convert: impl FnOnce(&str, &Decimal) -> Result<T>,
    ) -> Result<(Option<T>, usize)> {
        let start = self.offset_of(pos);
        let is_legacy = self.options.has(STRINGIFY_WITH_LEGACY_SEMANTICS);
        let (value, end) = match (self.byte(pos), self.expects_quoted_number(pos)) {
            (b'-' | b'0'..=b'9', false) => {
                let (first, decimal) = self.number(pos)?;
                let text = self.number_text(first, decimal.end);
                (convert(text, &decimal), decimal.end)
            }
            (b'"', true) => {
                let (text, span) = self.string(pos)?;
                if is_legacy && text == "null" {
                    self.context.quoted_null = start;
                    return Ok((None, span.end));
                }
                let value = convert_quoted(text, is_legacy, type_name, convert);
                (value, span.end)
            }
            _ => return Ok((None, self.not_a_number(pos, type_name)?)),
        };
        match value {
            Ok(value) => Ok((Some(value), end)),
            Err(error) => Err(self.reject(error, start, end)),
        }
    }

    #[cold]
    fn not_a_number(&mut self, pos: usize, type_name: &str) -> Result<usize> {
        let (quotes, hint) = match self.byte(pos) {
            b'"' if matches!(type_name, "f32" | "f64") => (
                "",
                "a quoted number needs `#[json(string)]` or `stringify_numbers`, or else \
                 `#[json(loose)]` or `allow_loose_values`; a name such as \"NaN\" needs \
                 `format = \"nonfinite\"`",
            ),
            b'"' => (
                "",
                "a quoted number needs `#[json(string)]` or `stringify_numbers`, or else \
                 `#[json(loose)]` or `allow_loose_values`",
            ),
            b'-' | b'0'..=b'9' => (
                " in quotes",
                "`#[json(string)]` or `stringify_numbers` asks for the quotes, and \
                 `#[json(loose)]` or `allow_loose_values` would do without",
            ),
            _ => return self.null_as_zero(pos, &format_args!("a number for {type_name}")),
        };
        Err(self.wrong_kind_with_hint(pos, format_args!("a number{quotes} for {type_name}"), hint))
    }
}

/// The magnitude of a number that is exactly whole, however it is spelled, found from its digits.
/// The inner `None` is for one beyond 128 bits.
pub(crate) fn whole_magnitude(text: &str, decimal: &Decimal) -> Option<Option<u128>> {
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    let mut digits = mantissa.bytes().filter(u8::is_ascii_digit);
    let places = usize::try_from(-decimal.exponent.min(0)).unwrap_or(usize::MAX);
    let mut fraction = digits.by_ref().rev().take(places);
    if fraction.any(|digit| digit != b'0') {
        return None;
    }
    // After this many zeros, any magnitude but 0 has overflowed.
    let zeros = core::iter::repeat_n(b'0', decimal.exponent.clamp(0, 40) as usize);
    Some(digits.chain(zeros).try_fold(0_u128, |sum, digit| {
        sum.checked_mul(10)?.checked_add((digit - b'0').into())
    }))
}

/// The error for an integer that is written with a fraction or an exponent.
#[cold]
pub(crate) fn not_an_integer(type_name: &str, is_whole: bool) -> Error {
    let message = format!("expected an integer for {type_name}, found a fraction or an exponent");
    Error::new(ErrorKind::WrongKind, message).with_hint(if is_whole { LOOSE_HINT } else { "" })
}

fn convert_quoted<T>(
    text: &str,
    is_legacy: bool,
    type_name: &str,
    convert: impl FnOnce(&str, &Decimal) -> Result<T>,
) -> Result<T> {
    if let Some(decimal) = number::scan_whole(text) {
        return convert(text, &decimal);
    }
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let zeros = digits.as_bytes().windows(2);
    let zeros = zeros
        .take_while(|pair| matches!(pair, [b'0', b'0'..=b'9']))
        .count();
    let trimmed = [sign, &digits[zeros..]].concat();
    let hint = match number::scan_whole(&trimmed) {
        Some(decimal) if is_legacy => return convert(&trimmed, &decimal),
        None if text != "null" => "",
        _ => "`stringify_with_legacy_semantics` would accept it",
    };
    let message = format!("expected a number for {type_name} between the quotes");
    Err(Error::new(ErrorKind::InvalidValue, message).with_hint(hint))
}

#[cold]
pub(crate) fn out_of_range(type_name: &str) -> Error {
    let message = format!("the number is out of range for {type_name}");
    Error::new(ErrorKind::OutOfRange, message)
}
