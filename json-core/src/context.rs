//! What the typed layer keeps during one call. An encoder or decoder carries it and never looks inside.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

/// Rules that a derived type or one of its fields turns on. They reach through containers, and stop
/// at the next derived type, which has its own.
pub mod mode {
    /// `#[json(reject_null)]`.
    pub const REJECT_NULL: u8 = 1;
    /// `#[json(loose)]`.
    pub const LOOSE: u8 = 1 << 1;
    /// `#[json(like_serde)]`: built-in types take serde_json's form.
    pub const SERDE_FORMS: u8 = 1 << 2;
    /// `#[json(strict)]`, which alone goes on into other derived types.
    pub const STRICT: u8 = 1 << 3;
}

/// What the call does with a value that exists already.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Merging {
    /// It makes a new one. Only a name that comes twice meets an earlier value.
    No,
    /// `unmarshal_into`: members that the input does not name must stay.
    Overlay,
    /// A JSON Merge Patch: likewise, and `null` removes a member.
    Patch,
}

/// What a struct has made of the members of its object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Members {
    /// Nothing is known, or it takes any name.
    Unlisted,
    AllKnown,
    SomeIgnored,
}

/// The typed state of a decoder.
pub(crate) struct ReadContext {
    /// The [`mode`]s in force.
    pub(crate) modes: u8,
    /// The `null` that is being read may not give a zero.
    pub(crate) null_is_not_zero: bool,
    pub(crate) attempts: Attempts,
    /// The stream offset of the object that is being offered to an embed.
    pub(crate) offered: u64,
    pub(crate) offer: Option<Box<Offer>>,
    /// The stream offset of the last `"null"` that stood for a quoted number.
    pub(crate) quoted_null: u64,
    pub(crate) merging: Merging,
    /// An old value is merged into only for its memory, and nothing of it may survive.
    pub(crate) reuses: bool,
    /// How many errors `unmarshal_all` is collecting. At any other time it is 0.
    pub(crate) max_errors: usize,
    /// The stream offset of an array or object under a `len`, and how many items it may have.
    pub(crate) most_items: (u64, usize),
}

impl ReadContext {
    pub(crate) const fn new() -> Self {
        Self {
            modes: 0,
            null_is_not_zero: false,
            attempts: Attempts {
                value: u64::MAX,
                count: 0,
                name_filter: (u64::MAX, 0),
                true_duplicate: 0,
                flaws: Flaws::NONE,
                members: Members::Unlisted,
                failed_in_preview: false,
                has_seen_bad_json: false,
                is_optional: false,
                is_explaining: false,
                memo: None,
            },
            offered: u64::MAX,
            offer: None,
            quoted_null: u64::MAX,
            merging: Merging::No,
            reuses: false,
            max_errors: 0,
            most_items: (u64::MAX, usize::MAX),
        }
    }

    /// Each outermost call has budgets of its own.
    #[inline]
    pub(crate) fn end_call(&mut self) {
        if let Some(memo) = &mut self.attempts.memo {
            (memo.needed.wasted, memo.optional.wasted) = (0, 0);
        }
    }
}

/// What counts against a variant that fits, at any depth. The worse comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Flaws {
    pub(crate) has_ignored_member: bool,
    /// It has given a zero to something that the input does not have.
    pub(crate) has_invented_zero: bool,
}

impl Flaws {
    pub(crate) const NONE: Self = Self {
        has_ignored_member: false,
        has_invented_zero: false,
    };

    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            has_ignored_member: self.has_ignored_member || other.has_ignored_member,
            has_invented_zero: self.has_invented_zero || other.has_invented_zero,
        }
    }
}

/// The state of the untagged enums that are trying their variants.
pub(crate) struct Attempts {
    /// The stream offset of the value that the innermost is trying one on.
    pub(crate) value: u64,
    /// How many there are, one inside the other.
    pub(crate) count: usize,
    /// The stream offset of an object, and a Bloom filter of its names.
    pub(crate) name_filter: (u64, u64),
    /// The stream offset of a name that is known to be spelled as one before it.
    pub(crate) true_duplicate: u64,
    /// Those of the try under way.
    pub(crate) flaws: Flaws,
    /// What it has made of the members. This is noted only in a merge.
    pub(crate) members: Members,
    /// It has failed on a look ahead.
    pub(crate) failed_in_preview: bool,
    /// A look ahead has found that the input is not valid, so there is no more of that.
    pub(crate) has_seen_bad_json: bool,
    /// It can only improve on a variant that fits.
    pub(crate) is_optional: bool,
    /// It is made only to find the right error.
    pub(crate) is_explaining: bool,
    pub(crate) memo: Option<Box<Memo>>,
}

/// A value's stream offset, the address of an enum's description, and the switches in force.
pub(crate) type Verdict = (u64, usize, u64);

#[derive(Default)]
pub(crate) struct Memo {
    /// What fitted or else got furthest.
    pub(crate) verdicts: BTreeMap<Verdict, usize>,
    pub(crate) needed: Budget,
    pub(crate) optional: Budget,
    pub(crate) explaining: Budget,
}

/// The bytes that have been read in vain, and the stretch of input that they lie in.
#[derive(Default)]
pub(crate) struct Budget {
    pub(crate) wasted: u64,
    pub(crate) stretch: Range<u64>,
}

/// What an opaque embed has made of the members that it was offered.
#[derive(Default)]
pub(crate) struct Offer {
    /// The stream offsets of the names that it has passed over.
    pub(crate) left: Vec<u64>,
    /// It is a derived type, so it has surely taken the others.
    pub(crate) is_listed: bool,
    pub(crate) has_known_member: bool,
    /// It leaves them all to others too, as serde's untagged enums do.
    pub(crate) leaves_all: bool,
    /// It is all that a variant holds, so no member is anyone else's.
    pub(crate) is_payload: bool,
}
