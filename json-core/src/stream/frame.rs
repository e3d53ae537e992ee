//! Finds out whether a whole value has arrived, without checking it or scanning a byte twice.

use crate::wire::comment::Gap;
use crate::wire::number::is_number_byte;

/// How far the search for the end of one value has come.
#[derive(Default)]
pub(super) struct Frame {
    /// One beyond the input, if that ends in a backslash.
    scanned: usize,
    depth: usize,
    in_string: bool,
    /// The comment that `scanned` is inside, if any.
    gap: Gap,
}

impl Frame {
    /// Whether `input` holds all that a decoder needs to read or refuse the value that it starts
    /// with. Each call must be given the input of the one before, or more.
    pub(super) fn is_complete(&mut self, input: &[u8], allows_comments: bool) -> bool {
        match input.first() {
            None => false,
            Some(b'"' | b'[' | b'{') => self.finds_closer(input, allows_comments),
            Some(b'-' | b'0'..=b'9') => {
                let new = &input[core::mem::replace(&mut self.scanned, input.len())..];
                !new.iter().copied().all(is_number_byte)
            }
            Some(b'n' | b't') => input.len() >= b"null".len(),
            Some(b'f') => input.len() >= b"false".len(),
            Some(_) => true,
        }
    }

    fn finds_closer(&mut self, input: &[u8], allows_comments: bool) -> bool {
        if self.gap != Gap::Blank && !self.passes_comments(input) {
            return false;
        }
        let Self {
            mut scanned,
            mut depth,
            mut in_string,
            ..
        } = *self;
        while let Some(&byte) = input.get(scanned) {
            scanned += 1;
            match byte {
                b'"' => in_string = !in_string,
                b'\\' if in_string => scanned += 1,
                _ if in_string => {
                    let rest = &input[scanned..];
                    scanned += memchr::memchr2(b'"', b'\\', rest).unwrap_or(rest.len());
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                b'/' if allows_comments => {
                    (self.scanned, self.depth, self.in_string) = (scanned - 1, depth, false);
                    if !self.passes_comments(input) {
                        return false;
                    }
                    scanned = scanned.max(self.scanned);
                }
                _ => {}
            }
            if depth == 0 && !in_string {
                return true;
            }
        }
        (self.scanned, self.depth, self.in_string) = (scanned, depth, in_string);
        false
    }

    /// Moves over comments and whitespace, and returns whether something follows them.
    #[cold]
    fn passes_comments(&mut self, input: &[u8]) -> bool {
        let outcome = self.gap.skip(input, self.scanned, true);
        self.scanned = outcome.unwrap_or_else(|fault| fault.at);
        outcome.is_ok()
    }
}
