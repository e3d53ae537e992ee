//! Steps for serde's maps, whose names are known only once they have been written.

use alloc::string::String;
use core::ops::Range;

use super::Encoder;
use crate::error::Result;
use crate::options::switches::ALLOW_DUPLICATE_NAMES;

impl Encoder<'_> {
    /// Refuses the name written at `text` if the object has had it. All of the object's names must
    /// pass this step, since it compares them as they are spelled.
    #[inline]
    pub(crate) fn remember_written_name(&mut self, text: Range<usize>) -> Result<()> {
        let (depth, pos) = (self.depth(), text.start);
        let (name, names) = (&self.output.bytes()[text], &mut self.names);
        let mut is_new = || names.get_or_insert_default().insert(depth, name, None, &[]);
        match self.options.has(ALLOW_DUPLICATE_NAMES) || is_new() {
            true => Ok(()),
            false => Err(self.duplicate(&self.string_at(pos), pos)),
        }
    }

    /// Sorts the buffered members at these positions by their names.
    pub(crate) fn sort_members(&mut self, members: &mut [(String, Range<usize>)]) {
        if members.is_sorted_by(|left, right| left.0 <= right.0) {
            return;
        }
        let start = members[0].1.start;
        let separator = members[0].1.end..members[1].1.start;
        let unsorted = self.output.bytes()[start..members[members.len() - 1].1.end].to_vec();
        let text = |range: &Range<usize>| &unsorted[range.start - start..range.end - start];
        members.sort_by(|left, right| left.0.cmp(&right.0));
        let mut pos = self.verbatim(start, text(&members[0].1));
        for (_, member) in &members[1..] {
            pos = self.verbatim(pos, text(&separator));
            pos = self.verbatim(pos, text(member));
        }
    }
}
