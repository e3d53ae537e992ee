//! Finds names in one table.

use super::{Field, Side, Table, flag, rules};
use crate::options::Options;
use crate::options::switches::MATCH_CASE_SENSITIVE_DELIMITER;
use crate::text::Decoder;
use crate::wire::{self, simd};

/// The hash of a table's index. The derives compute the same. It needs no secret, since the names
/// in a table do not come from the input.
#[inline(always)]
pub(super) const fn hash(name: &[u8]) -> usize {
    let len = name.len();
    if len == 0 {
        return 0;
    }
    let sample = u32::from_le_bytes([len as u8, name[0], name[len / 2], name[len - 1]]);
    let mixed = sample.wrapping_add(name[len.saturating_sub(2)] as u32 * 0x9e37);
    (mixed.wrapping_mul(0x9e37_79b1) >> 16) as usize
}

/// `==`, which is not yet `const`. Names are short, so words beat a call to `memcmp`.
#[inline]
pub(super) const fn same(mut left: &[u8], mut right: &[u8]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    while let ([a, b, c, d, after_left @ ..], [e, f, g, h, after_right @ ..]) = (left, right) {
        if u32::from_ne_bytes([*a, *b, *c, *d]) != u32::from_ne_bytes([*e, *f, *g, *h]) {
            return false;
        }
        (left, right) = (after_left, after_right);
    }
    while let ([a, after_left @ ..], [b, after_right @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (after_left, after_right);
    }
    true
}

/// So many names are sooner compared in turn than looked up. The processor also learns sooner which
/// one is there, and so what follows.
const FEW_NAMES: usize = 12;

/// A field or alias, and the index of its field.
pub(in crate::table) type Named<S> = (&'static Field<S>, usize);

impl<S: Side> Table<S> {
    pub(super) const fn name_count(&self) -> usize {
        self.fields.len() + self.aliases.len()
    }

    /// A name by its place among the fields and then the aliases.
    #[inline]
    pub(super) const fn named(&self, place: usize) -> Named<S> {
        if place < self.fields.len() {
            return (&self.fields[place], place);
        }
        let alias = &self.aliases[place - self.fields.len()];
        (alias, alias.offset as usize)
    }

    /// The field or alias with exactly this name.
    #[inline]
    pub(in crate::table) const fn find(&self, name: &[u8]) -> Option<Named<S>> {
        let slots = self.index.as_chunks::<2>().0;
        let mut slot = hash(name);
        while !slots.is_empty() {
            slot &= slots.len() - 1;
            let Some(place) = u16::from_le_bytes(slots[slot]).checked_sub(1) else {
                break;
            };
            let found = self.named(place as usize);
            if same(found.0.name.as_bytes(), name) {
                return Some(found);
            }
            slot += 1;
        }
        None
    }

    /// The first field from `from` on whose name is at `pos`, if there are few to compare.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn find_among_few<const COLON: bool>(
        &self,
        dec: &Decoder<'_>,
        pos: usize,
        from: usize,
    ) -> Option<Named<S>> {
        let (input, rest) = (dec.ahead(pos)?.first_chunk()?, self.fields.get(from..)?);
        if rest.len() <= FEW_NAMES {
            for (index, field) in rest.iter().enumerate() {
                if field.name.starts::<COLON>(input) {
                    return Some((field, from + index));
                }
            }
        }
        None
    }

    /// The field whose name is the string at `pos`, if that is plainly spelled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn find_quoted(&self, bytes: &[u8], pos: usize) -> Option<Named<S>> {
        let Some(block) = wire::chunk::<{ simd::WIDTH }>(bytes, pos + 1) else {
            return self.find_long(bytes, pos);
        };
        let len = simd::occurrences(block, b'"').trailing_zeros() as usize;
        if len >= simd::WIDTH {
            return self.find_long(bytes, pos);
        }
        let (slots, mut slot) = (self.index.as_chunks::<2>().0, hash(&block[..len]));
        loop {
            slot &= slots.len().wrapping_sub(1);
            let index = usize::from(u16::from_le_bytes(*slots.get(slot)?)).wrapping_sub(1);
            let field = self.fields.get(index)?;
            if simd::equal_lanes(block, field.name.head()).trailing_ones() as usize > len {
                return (!field.has(flag::ESCAPED)).then_some((field, index));
            }
            slot += 1;
        }
    }

    /// As [`find_quoted`](Self::find_quoted), for a name that is longer or near the input's end.
    #[inline(never)]
    fn find_long(&self, bytes: &[u8], pos: usize) -> Option<Named<S>> {
        let close = wire::string::plain_end(bytes, pos + 1);
        let (field, index) = self.find(bytes.get(pos + 1..close)?)?;
        let is_own_name = core::ptr::eq(field, &self.fields[index]);
        (is_own_name && bytes.get(close) == Some(&b'"')).then_some((field, index))
    }

    /// The field whose `"name":` is at `pos`, if that is plainly spelled. It is likely to come after
    /// the `expected` one.
    #[inline(never)]
    pub(in crate::table) fn find_member(
        &self,
        dec: &Decoder<'_>,
        pos: usize,
        expected: usize,
    ) -> Option<usize> {
        if let Some((_, index)) = self.find_among_few::<true>(dec, pos, expected + 1) {
            return Some(index);
        }
        let (field, index) = self.find_quoted(dec.bytes(), pos)?;
        (dec.byte(pos + field.name.len() + 2) == b':').then_some(index)
    }

    /// The one variant whose tag says `case = "ignore"` and matches `tag` so. Options have no say,
    /// since a tag is a value and not a member's name.
    #[cold]
    pub(in crate::table) fn find_folded(&self, tag: &[u8]) -> Option<Named<S>> {
        let names = (0..self.name_count()).map(|place| self.named(place));
        let mut matches = names.filter(|(field, _)| field.matches_tag_inexactly(tag));
        let first = matches.next()?;
        matches.all(|other| other.1 == first.1).then_some(first)
    }
}

impl<S: Side> Field<S> {
    /// Whether this field's `"name":` is at `pos`, plainly spelled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn is_at(&self, dec: &Decoder<'_>, pos: usize) -> bool {
        match dec.ahead(pos).and_then(|ahead| ahead.first_chunk()) {
            Some(input) => self.name.starts::<true>(input),
            None => self.is_near_end_at(dec.bytes(), pos),
        }
    }

    #[cold]
    #[inline(never)]
    fn is_near_end_at(&self, bytes: &[u8], pos: usize) -> bool {
        let (pattern, len) = (self.name.pattern(1), self.name.len() + 3);
        !self.has(flag::SPELLED_OUT)
            && (bytes.get(pos..pos + len)).is_some_and(|input| same(input, &pattern[..len]))
    }

    /// Whether this field ignores case, and under `prefix` has this name if it does.
    #[inline]
    pub(in crate::table) fn matches_inexactly(
        &self,
        prefix: &str,
        name: &[u8],
        options: &Options,
    ) -> bool {
        let delimiters_count = options.has(MATCH_CASE_SENSITIVE_DELIMITER);
        rules::ignores_case(self.flags, options)
            && !self.has(flag::NAMELESS)
            && (!prefix.is_empty() || may_fold_alike(self.name.as_bytes(), name))
            && folds_alike([prefix, self.name.as_str()], name, delimiters_count)
    }

    pub(in crate::table) fn matches_tag_inexactly(&self, tag: &[u8]) -> bool {
        self.has(flag::IGNORE_CASE)
            && !self.has(flag::INTEGER | flag::BOOLEAN | flag::NAMELESS)
            && folds_alike(["", self.name.as_str()], tag, false)
    }
}

/// Rules most pairs out by their first letters.
#[inline]
fn may_fold_alike(left: &[u8], right: &[u8]) -> bool {
    match (left.first(), right.first()) {
        (Some(left), Some(right))
            if left.is_ascii_alphanumeric() && right.is_ascii_alphanumeric() =>
        {
            left.eq_ignore_ascii_case(right)
        }
        _ => true,
    }
}

fn folds_alike([prefix, left]: [&str; 2], right: &[u8], delimiters_count: bool) -> bool {
    let counts = |c: &char| delimiters_count || !matches!(c, '_' | '-');
    let right = right.utf8_chunks().flat_map(|piece| piece.valid().chars());
    (prefix.chars().chain(left.chars()))
        .filter(counts)
        .map(fold)
        .eq(right.filter(counts).map(fold))
}

/// Unicode simple case folding: to upper case and then to lower, where each is one character.
pub(crate) fn fold(c: char) -> char {
    fn single(mut mapped: impl ExactSizeIterator<Item = char>, original: char) -> char {
        let is_single = mapped.len() == 1;
        mapped.next().filter(|_| is_single).unwrap_or(original)
    }
    match c {
        '\0'..='\x7f' => c.to_ascii_lowercase(),
        // The dotless i has `I` as its upper case, but does not fold to `i`.
        '\u{131}' => c,
        _ => {
            let upper = single(c.to_uppercase(), c);
            single(upper.to_lowercase(), upper)
        }
    }
}
