//! Bytes inside strings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::repeated;

/// Validators compile a counted repeat to as many states, so larger counts are left to `maxLength`.
const MOST_COUNTED: usize = 256;

/// An encoding of RFC 4648.
#[derive(Clone, Copy)]
pub(crate) struct Alphabet {
    /// Its `contentEncoding`.
    pub(crate) name: &'static str,
    /// Its characters, as they stand in a class.
    characters: &'static str,
    /// How many bits one character holds.
    bits: usize,
    is_padded: bool,
}

impl Alphabet {
    pub(crate) const BASE64: Self = Self::new("base64", "A-Za-z0-9+/", 6);
    pub(crate) const BASE64_URL: Self = Self::new("base64url", "A-Za-z0-9_-", 6);
    pub(crate) const BASE32: Self = Self::new("base32", "A-Z2-7", 5);
    pub(crate) const BASE32_HEX: Self = Self::new("base32hex", "0-9A-V", 5);
    pub(crate) const BASE16: Self = Self::new("base16", "0-9a-fA-F", 4);

    const fn new(name: &'static str, characters: &'static str, bits: usize) -> Self {
        Self {
            name,
            characters,
            bits,
            is_padded: true,
        }
    }

    pub(crate) const fn unpadded(mut self) -> Self {
        self.is_padded = false;
        self
    }

    /// The encodings that a loose reading takes for this one.
    pub(crate) fn with_relatives(self) -> Vec<Self> {
        let padded = [Self::BASE64, Self::BASE64_URL];
        match self.bits {
            6 => [padded, padded.map(Self::unpadded)].concat(),
            _ => alloc::vec![self],
        }
    }

    /// The bytes and the characters of a whole group.
    fn group(self) -> (usize, usize) {
        let bytes = (1..).find(|bytes| bytes * 8 % self.bits == 0).unwrap_or(1);
        (bytes, bytes * 8 / self.bits)
    }

    /// How many characters `len` bytes take, or the most that can be counted.
    pub(crate) fn encoded_len(self, len: usize) -> usize {
        let unit = if self.is_padded { self.group().1 } else { 1 };
        let characters = len.checked_mul(8).map(|bits| bits.div_ceil(self.bits));
        characters.map_or(usize::MAX, |count| count.next_multiple_of(unit))
    }

    /// Whether [`encodings`](Self::encodings) holds the length to `len` by itself.
    pub(crate) fn counts(len: &RangeInclusive<usize>) -> bool {
        *len.start() <= MOST_COUNTED && (*len.end() <= MOST_COUNTED || *len.end() == usize::MAX)
    }

    /// Matches its characters in any number, among line breaks. Hexadecimal never has those.
    pub(crate) fn with_line_breaks(self) -> Option<String> {
        (self.bits != 4).then(|| format!(r"[\r\n={}]*", self.characters))
    }

    /// Alternatives that match the encodings of `len` bytes.
    pub(crate) fn encodings(self, len: &RangeInclusive<usize>) -> Vec<String> {
        let (class, (bytes, characters)) = (format!("[{}]", self.characters), self.group());
        let mut endings: Vec<((usize, usize), Vec<String>)> = Vec::new();
        for left in (0..bytes).filter(|left| left <= len.end()) {
            let least = len.start().saturating_sub(left).div_ceil(bytes);
            let groups = match (len.end() - left) / bytes {
                most if most < least => continue,
                _ if *len.start() > MOST_COUNTED => (0, usize::MAX),
                _ if *len.end() > MOST_COUNTED => (least, usize::MAX),
                most => (least, most),
            };
            let used = (left * 8).div_ceil(self.bits);
            let ending = repeated(&class, used, used) + &"=".repeat(self.encoded_len(left) - used);
            match endings.iter_mut().find(|(same, _)| *same == groups) {
                Some((_, others)) => others.push(ending),
                None => endings.push((groups, alloc::vec![ending])),
            }
        }
        let alternative = |((least, most), endings): ((usize, usize), Vec<String>)| {
            let groups = match least == most {
                true => repeated(&class, least * characters, least * characters),
                false => repeated(&format!("({class}{{{characters}}})"), least, most),
            };
            match &endings[..] {
                [only] => groups + only,
                [none, others @ ..] if none.is_empty() => {
                    format!("{groups}({})?", others.join("|"))
                }
                _ => format!("{groups}({})", endings.join("|")),
            }
        };
        endings.into_iter().map(alternative).collect()
    }
}
