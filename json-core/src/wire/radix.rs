//! Base32 and hexadecimal, as RFC 4648 has them.

use alloc::vec::Vec;

/// Base32 spells this many bytes as eight digits.
const GROUP: usize = 5;
const INVALID: u8 = u8::MAX;

/// An alphabet of 16 or 32 digits.
pub(crate) struct Radix {
    digits: &'static [u8],
    values: [u8; 256],
}

pub(crate) static BASE32: Radix = Radix::new(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567");
pub(crate) static BASE32_HEX: Radix = Radix::new(b"0123456789ABCDEFGHIJKLMNOPQRSTUV");
pub(crate) static HEX: Radix = Radix::new(b"0123456789abcdef");

impl Radix {
    /// Digits that are written in lower case are read in either.
    const fn new(digits: &'static [u8]) -> Self {
        let (mut values, mut value) = ([INVALID; 256], 0);
        while value < digits.len() {
            values[digits[value] as usize] = value as u8;
            values[digits[value].to_ascii_uppercase() as usize] = value as u8;
            value += 1;
        }
        Self { digits, values }
    }

    pub(crate) fn is_hex(&self) -> bool {
        self.digits.len() == 16
    }

    pub(crate) fn encoded_len(&self, bytes: &[u8]) -> usize {
        if self.is_hex() {
            2 * bytes.len()
        } else {
            8 * bytes.len().div_ceil(GROUP)
        }
    }

    /// Fills `room`, which is [`encoded_len`](Self::encoded_len) long.
    pub(crate) fn encode(&self, bytes: &[u8], room: &mut [u8]) {
        if let Ok(digits) = <&[u8; 16]>::try_from(self.digits) {
            for (pair, byte) in room.as_chunks_mut().0.iter_mut().zip(bytes) {
                *pair = [byte >> 4, byte & 15].map(|half| digits[usize::from(half)]);
            }
            return;
        }
        let eights = room.as_chunks_mut::<8>().0.iter_mut();
        for (digits, group) in eights.zip(bytes.chunks(GROUP)) {
            let bits = (group.iter()).fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            let bits = bits << (8 * (GROUP - group.len()));
            *digits = core::array::from_fn(|at| self.digits[(bits >> (35 - 5 * at)) as usize % 32]);
            digits[(8 * group.len()).div_ceil(5)..].fill(b'=');
        }
    }

    /// Hands each byte of `text` to `take`. `None` if the text is not valid. As in Go, the bits that
    /// are left over need not be zero.
    #[inline]
    pub(crate) fn decode_with(&self, text: &[u8], mut take: impl FnMut(u8)) -> Option<()> {
        let value =
            |digit: u8| Some(self.values[usize::from(digit)]).filter(|&value| value != INVALID);
        if self.is_hex() {
            let (pairs, []) = text.as_chunks() else {
                return None;
            };
            return (pairs.iter())
                .try_for_each(|&[high, low]| Some(value(high)? << 4 | value(low)?).map(&mut take));
        }
        let padding = text.iter().rev().take_while(|&&byte| byte == b'=').count();
        (text.len().is_multiple_of(8) && matches!(padding, 0 | 1 | 3 | 4 | 6)).then_some(())?;
        for digits in text[..text.len() - padding].chunks(8) {
            let bits = (digits.iter())
                .try_fold(0, |bits, &digit| Some(bits << 5 | u64::from(value(digit)?)))?;
            let bytes = (bits << (64 - 5 * digits.len())).to_be_bytes();
            for &byte in &bytes[..5 * digits.len() / 8] {
                take(byte);
            }
        }
        Some(())
    }

    pub(crate) fn decode(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mut bytes = Vec::with_capacity(if self.is_hex() {
            text.len() / 2
        } else {
            text.len() / 8 * GROUP
        });
        self.decode_with(text, |byte| bytes.push(byte))?;
        Some(bytes)
    }
}
