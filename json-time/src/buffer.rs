//! Where the formatters write.

/// `POWERS_OF_TEN[n]` is 10 to the `n`.
pub(crate) const POWERS_OF_TEN: [u32; 10] = {
    let (mut powers, mut exponent) = ([1; 10], 1);
    while exponent < powers.len() {
        (powers[exponent], exponent) = (10 * powers[exponent - 1], exponent + 1);
    }
    powers
};

/// Room on the stack for one formatted value. Each formatter replaces what it holds.
#[derive(Clone, Debug)]
pub struct Buffer {
    bytes: [u8; Self::CAPACITY],
    len: usize,
}

impl Buffer {
    /// No format writes more bytes than this: a layout that could is refused when it is compiled.
    pub const CAPACITY: usize = 256;

    /// An empty buffer.
    #[inline]
    pub const fn new() -> Self {
        Self {
            bytes: [0; Self::CAPACITY],
            len: 0,
        }
    }

    /// The text, which is UTF-8.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(self.as_bytes()).expect("formatters write whole characters")
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(crate) fn push(&mut self, ascii: u8) {
        self.bytes[self.len] = ascii;
        self.len += 1;
    }

    #[inline]
    pub(crate) fn push_bytes(&mut self, text: &[u8]) {
        text.iter().for_each(|&byte| self.push(byte));
    }

    /// Writes `value` with as many leading zeros as make it `width` digits long.
    #[inline]
    pub(crate) fn push_number(&mut self, mut value: u64, width: usize) {
        if let (2, ..100) = (width, value) {
            return self.push_bytes(&[b'0' + value as u8 / 10, b'0' + value as u8 % 10]);
        }
        let end = self.len + digit_count(value).max(width);
        for digit in self.bytes[self.len..end].iter_mut().rev() {
            *digit = b'0' + (value % 10) as u8;
            value /= 10;
        }
        self.len = end;
    }

    /// Writes a point and the `digits` decimal places in `value`, less trailing zeros; nothing
    /// for zero.
    #[inline]
    pub(crate) fn push_fraction(&mut self, value: u32, digits: usize) {
        if value != 0 {
            self.push(b'.');
            self.push_trimmed(value, digits);
        }
    }

    /// Writes the `digits` decimal places in `value`, less trailing zeros, but at least one.
    pub(crate) fn push_trimmed(&mut self, mut value: u32, mut digits: usize) {
        while digits > 1 && value.is_multiple_of(10) {
            value /= 10;
            digits -= 1;
        }
        self.push_number(value.into(), digits);
    }
}

impl Default for Buffer {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
pub(crate) fn digit_count(value: u64) -> usize {
    value.checked_ilog10().map_or(1, |log| log as usize + 1)
}
