//! Decides when enough of a value has arrived for a decoder to read or refuse it.

use crate::error::ErrorKind;
use crate::options::Options;
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::text::Decoder;
use crate::wire::comment::Gap;
use crate::wire::lookahead::Nesting;
use crate::wire::number::is_number_byte;

/// What is known about one value that is arriving.
#[derive(Default)]
pub(super) struct Arrival {
    nesting: Nesting,
    /// The comment that the search is inside, if any.
    gap: Gap,
    /// How much of the value has been searched for a fault.
    searched: usize,
}

impl Arrival {
    /// Whether the value that `input` starts with can be read or refused. Each call must be given
    /// the input of the one before, or more.
    #[inline]
    pub(super) fn is_ready(&mut self, input: &[u8], options: &Options) -> bool {
        input.len() > options.get_max_value_bytes()
            || self.is_complete(input, options)
            || self.shows_fault(input, options)
    }

    /// A broken value may never close, so what has arrived is checked each time it doubles.
    #[inline]
    fn shows_fault(&mut self, input: &[u8], options: &Options) -> bool {
        if input.len() / 2 < self.searched {
            return false;
        }
        self.searched = input.len();
        let fault = Decoder::from_slice(input, options).read_value().err();
        fault.is_some_and(|fault| fault.kind() != ErrorKind::UnexpectedEnd)
    }

    /// Looks for the end of the value, without checking it or scanning a byte twice.
    #[inline]
    fn is_complete(&mut self, input: &[u8], options: &Options) -> bool {
        match input.first() {
            None => false,
            Some(b'"' | b'[' | b'{') => self.finds_closer(input, options),
            Some(b'-' | b'0'..=b'9') => {
                let new = &input[core::mem::replace(&mut self.nesting.scanned, input.len())..];
                !new.iter().copied().all(is_number_byte)
            }
            Some(b'n' | b't') => input.len() >= b"null".len(),
            Some(b'f') => input.len() >= b"false".len(),
            Some(_) => true,
        }
    }

    fn finds_closer(&mut self, input: &[u8], options: &Options) -> bool {
        if self.gap != Gap::Blank && !self.passes_comments(input) {
            return false;
        }
        let by_blocks = input[0] != b'"' && !options.has(GENERAL_PATHS_ONLY);
        if by_blocks && self.nesting.closes_in_blocks(input) {
            return true;
        }
        while let Some(&byte) = input.get(self.nesting.scanned) {
            let nesting = &mut self.nesting;
            let mut next = nesting.scanned + 1;
            match byte {
                b'"' => nesting.in_string = !nesting.in_string,
                b'\\' if nesting.in_string => next += 1,
                _ if nesting.in_string => {
                    let rest = &input[next..];
                    next += memchr::memchr2(b'"', b'\\', rest).unwrap_or(rest.len());
                }
                b'[' | b'{' => nesting.depth += 1,
                b']' | b'}' => nesting.depth -= 1,
                b'/' if options.get_allow_comments() => match self.passes_comments(input) {
                    true => next = next.max(self.nesting.scanned),
                    false => return false,
                },
                _ => {}
            }
            self.nesting.scanned = next;
            if self.nesting.depth == 0 && !self.nesting.in_string {
                return true;
            }
        }
        false
    }

    /// Moves over comments and whitespace, and returns whether something follows them.
    #[cold]
    fn passes_comments(&mut self, input: &[u8]) -> bool {
        let outcome = self.gap.skip(input, self.nesting.scanned, true);
        self.nesting.scanned = outcome.unwrap_or_else(|fault| fault.at);
        outcome.is_ok()
    }
}
