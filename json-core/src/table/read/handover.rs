//! What the loop and the general step both know: which of them may read an object, and how far it is read.

use core::ops::Range;

use super::tags::Tag;
use crate::context::Merging;
use crate::error::Result;
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::table::raw::Draft;
use crate::text::Decoder;
use crate::text::decoder::{Next, UnknownNames};

/// How far the loop has come in one object.
#[derive(Default)]
pub(super) struct Progress {
    /// The stream offset of the `{`.
    pub(super) start: u64,
    /// The field to expect next.
    pub(super) expected: usize,
    /// The stream offsets of the member that is the tag, if the object is an enum's.
    pub(super) tag: Range<u64>,
    /// Which of an enum's own members have been read.
    pub(super) passed_tag: bool,
    pub(super) passed_content: bool,
    pub(super) unknown: UnknownNames,
}

impl Progress {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(start: u64, expected: usize) -> Self {
        Self {
            start,
            expected,
            ..Self::default()
        }
    }

    /// The tag that has chosen the draft's variant, if there is one.
    #[inline]
    pub(super) fn tag_of(&self, draft: &Draft<'_, '_>) -> Option<Tag> {
        let variant = draft.open_variant().filter(|_| !self.tag.is_empty());
        variant.map(Tag::Known)
    }

    /// Goes on past the member whose name is at `pos`, if that is the tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pass_tag(&mut self, dec: &mut Decoder<'_>, pos: usize) -> Option<Result<Next>> {
        if dec.offset_of(pos) != self.tag.start || self.passed_tag {
            return None;
        }
        self.passed_tag = true;
        dec.mark_name(pos);
        Some(dec.next_member(dec.pos_of(self.tag.end)))
    }
}

/// Whether the loop may read the object at the stream offset `start` with no more ado.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_ordinary(dec: &Decoder<'_>, start: u64) -> bool {
    !has_no_loop(dec) && dec.context.attempts.value != start && dec.context.offered != start
}

/// Only the general step goes on after a mistake, and knows what a merge patch would lose.
#[cfg_attr(not(debug_assertions), inline(always))]
fn has_no_loop(dec: &Decoder<'_>) -> bool {
    dec.options.has(GENERAL_PATHS_ONLY) || dec.context.max_errors > 0 || dec.is_patch()
}

/// Whether only the general step may read the object at the stream offset `start`. It alone tells
/// an embed's owner, or a merge that tries variants, what has become of each member.
#[inline]
pub(super) fn needs_step(dec: &Decoder<'_>, start: u64) -> bool {
    has_no_loop(dec)
        || dec.context.offered == start
        || dec.context.merging != Merging::No && dec.is_on_trial()
}
