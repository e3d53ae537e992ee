//! The whitespace that starts each line of multiline output.

use super::Encoder;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;

/// Up to this many blanks are written with stores of a fixed size.
const WIDEST: usize = 64;
/// A comma, a line break and those blanks.
pub(super) const LINE: usize = 2 + WIDEST;

/// A prefix and an indent that repeat one byte, as nearly all do. Any other counts as too wide.
#[derive(Clone, Copy, Default)]
pub(super) struct Margin {
    blank: u8,
    prefix: u8,
    indent: u8,
}

impl Margin {
    #[cold]
    pub(super) fn of(options: &Options) -> Result<Self> {
        let (prefix, indent) = (options.get_indent_prefix(), options.get_indent());
        let count = |blank| prefix.matches(blank).count() + indent.matches(blank).count();
        let (spaces, tabs) = (count(' '), count('\t'));
        if spaces + tabs < prefix.len() + indent.len() {
            let message = "`indent` and `indent_prefix` may hold only spaces and tabs";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let width = |text: &str| match spaces == 0 || tabs == 0 {
            true => u8::try_from(text.len()).unwrap_or(u8::MAX),
            false => u8::MAX,
        };
        Ok(Self {
            blank: if tabs == 0 { b' ' } else { b'\t' },
            prefix: width(prefix),
            indent: width(indent),
        })
    }

    /// Stores a comma unless the item `is_first`, a line break and the blanks for `depth`, and
    /// returns their length. `None` if they are too wide.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_line<const N: usize>(
        self,
        room: &mut [u8; N],
        is_first: bool,
        depth: usize,
    ) -> Option<usize> {
        let width = usize::from(self.prefix) + usize::from(self.indent) * depth;
        if width > WIDEST {
            return None;
        }
        let comma = usize::from(!is_first);
        (room[0], room[comma]) = (b',', b'\n');
        room[comma + 1..][..WIDEST].fill(self.blank);
        Some(comma + 1 + width)
    }
}

impl Encoder<'_> {
    /// Ends the line, and indents the next one to the current depth.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new_line(&mut self, pos: usize) -> usize {
        let (margin, depth) = (self.margin, self.depth());
        match margin.next_line(self.room::<LINE>(pos), true, depth) {
            Some(len) => pos + len,
            None => self.wide_line(pos),
        }
    }

    #[inline(never)]
    fn wide_line(&mut self, pos: usize) -> usize {
        let prefix = self.options.get_indent_prefix().as_bytes();
        let indent = self.options.get_indent().as_bytes();
        let len = 1 + prefix.len() + indent.len() * self.path.depth();
        let (start, levels) = self.output.room(pos, len).split_at_mut(1 + prefix.len());
        start[0] = b'\n';
        start[1..].copy_from_slice(prefix);
        match indent {
            [] => {}
            [first, rest @ ..] if rest.iter().all(|byte| byte == first) => levels.fill(*first),
            _ => levels
                .chunks_exact_mut(indent.len())
                .for_each(|level| level.copy_from_slice(indent)),
        }
        pos + len
    }
}
