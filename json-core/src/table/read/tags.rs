//! Reads the tag of an enum, and looks ahead for it among the members of an object.

use alloc::string::String;

use super::errors::unknown_variant;
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{ALLOW_DUPLICATE_NAMES, GENERAL_PATHS_ONLY, STRINGIFY_NUMBERS};
use crate::table::model::{Enum, Field, Other, flag};
use crate::table::raw::Read;
use crate::text::Decoder;
use crate::text::decoder::{Next, Span};
use crate::wire;

/// What an object says of an enum's variant.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tag {
    #[default]
    Absent,
    Known(usize),
    /// It names no variant, and the enum has `other`.
    Other,
}

/// The flags that say what kind of value a tag is. A string has neither.
pub(super) const KINDS: u32 = flag::INTEGER | flag::BOOLEAN;

/// What follows the brace at `pos`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn first_name(dec: &Decoder<'_>, pos: usize) -> usize {
    match dec.byte(pos + 1) {
        b'"' => pos + 1,
        _ => wire::skip_whitespace(dec.bytes(), pos + 1),
    }
}

impl Enum<Read> {
    /// The variant that the string at `pos` names in its own, plain spelling, and the string's end.
    /// In a merge patch, that may be the variant to remove.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain_name(&self, dec: &Decoder<'_>, pos: usize) -> Option<(usize, usize)> {
        let found = (dec.byte(pos) == b'"').then(|| self.tags.find_quoted(dec.bytes(), pos))?;
        self.plainly_named(dec, pos, found?)
    }

    /// As [`plain_name`](Self::plain_name), where what follows depends on the variant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain_tag(&self, dec: &Decoder<'_>, pos: usize) -> Option<(usize, usize)> {
        match self.tags.find_among_few::<false>(dec, pos, 0) {
            Some(found) => self.plainly_named(dec, pos, found),
            None => self.looked_up_tag(dec, pos),
        }
    }

    #[inline(never)]
    fn looked_up_tag(&self, dec: &Decoder<'_>, pos: usize) -> Option<(usize, usize)> {
        self.plain_name(dec, pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plainly_named(
        &self,
        dec: &Decoder<'_>,
        pos: usize,
        (tag, variant): (&Field<Read>, usize),
    ) -> Option<(usize, usize)> {
        let is_plain = !(dec.options.has(GENERAL_PATHS_ONLY)
            || dec.is_patch()
            || tag.has(KINDS | flag::NAMELESS));
        (is_plain && self.other_holding(variant).is_none())
            .then_some((variant, pos + tag.name.len() + 2))
    }

    /// The variant with this tag, which is a value of this `kind`, or with `None` a name.
    #[inline]
    pub(super) fn variant_named(&self, tag: &[u8], kind: Option<u32>) -> Option<usize> {
        let may_fold = self.tags.has(flag::IGNORE_CASE);
        let folded = || may_fold.then(|| self.tags.find_folded(tag))?;
        let (field, variant) = self.tags.find(tag).or_else(folded)?;
        self.takes_tag(field, variant, kind).then_some(variant)
    }

    /// An `other` variant that holds something has a name only in Rust.
    #[inline]
    fn takes_tag(&self, tag: &Field<Read>, variant: usize, kind: Option<u32>) -> bool {
        kind.is_none_or(|kind| tag.flags & KINDS == kind)
            && matches!(self.other_holding(variant), None | Some(Other::Unit))
    }

    /// To serde, the `other` variant is a unit like any, whose payload can only be `null`.
    pub(super) fn other_as_unit(&self) -> Option<usize> {
        let (variant, holds) = self.other?;
        (matches!(holds, Other::Unit) && self.keys.is_like_serde()).then_some(variant)
    }

    /// Reads the tag at `pos`.
    pub(super) fn read_tag(&self, dec: &mut Decoder<'_>, pos: usize) -> Result<(Tag, usize)> {
        let (start, mut text) = (dec.offset_of(pos), None);
        let takes_any = matches!(self.other, Some((_, Other::Raw)));
        let (variant, end) = match dec.byte(pos) {
            b'"' => {
                let span = *text.insert(dec.string(pos)?.1);
                let may_be_quoted = dec.options.has(STRINGIFY_NUMBERS) || dec.reads_loosely();
                let kind = (!may_be_quoted).then_some(0);
                (self.variant_named(dec.contents(span), kind), span.end)
            }
            b'-' | b'0'..=b'9' if self.tags.has(flag::INTEGER) || takes_any => {
                let (first, decimal) = dec.number(pos)?;
                let digits = &dec.bytes()[first..decimal.end];
                (self.variant_named(digits, Some(flag::INTEGER)), decimal.end)
            }
            b't' if self.tags.has(flag::BOOLEAN) => {
                let end = dec.literal(pos, b"true")?;
                (self.variant_named(b"true", Some(flag::BOOLEAN)), end)
            }
            b'f' if self.tags.has(flag::BOOLEAN) => {
                let end = dec.literal(pos, b"false")?;
                (self.variant_named(b"false", Some(flag::BOOLEAN)), end)
            }
            _ => return Err(dec.wrong_kind(pos, self.tag_kind())),
        };
        match (variant, self.other) {
            (Some(variant), _) => Ok((Tag::Known(variant), end)),
            (None, Some(_)) => Ok((Tag::Other, end)),
            (None, None) => {
                let error = self.unknown(dec, text);
                Err(dec.reject(error, start, end))
            }
        }
    }

    #[cold]
    fn tag_kind(&self) -> &'static str {
        let is_string = |tag: &Field<Read>| !tag.has(KINDS | flag::NAMELESS);
        match self.tags.fields.iter().any(is_string) {
            false if self.tags.has(flag::BOOLEAN) => "a boolean that names a variant",
            false if self.tags.has(flag::INTEGER) => "a number that names a variant",
            _ => "a string that names a variant",
        }
    }

    /// The error for a tag that no variant has. `text` is that tag, if it is a string.
    #[cold]
    pub(super) fn unknown(&self, dec: &mut Decoder<'_>, text: Option<Span>) -> Error {
        dec.terse_error(ErrorKind::UnknownVariant)
            .unwrap_or_else(|| {
                let found = text.map_or(&[][..], |span| dec.contents(span));
                unknown_variant(self, &String::from_utf8_lossy(found))
            })
    }

    /// Finds the tag in the object at `pos`, and returns where that object now starts as well. After
    /// an error, the object has been given up.
    pub(super) fn find_tag(&self, dec: &mut Decoder<'_>, pos: usize) -> Result<(Tag, usize)> {
        match dec.look_ahead(pos, |dec| self.scan_for_tag(dec, pos, "")) {
            (Ok(tag), pos) => Ok((tag, pos)),
            (Err(error), _) if dec.has_failed() => Err(error),
            (Err(error), pos) => Err(dec.abandon(error, pos)),
        }
    }

    /// An exact name beats one that matches with case ignored. Where duplicates are allowed, the
    /// last wins.
    pub(super) fn scan_for_tag(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
        prefix: &str,
    ) -> Result<Tag> {
        let key = &self.keys.fields[0];
        let (mut exact, mut inexact) = (Tag::Absent, None);
        let mut next = dec.open_object(pos)?;
        while let Next::Item(name) = next {
            let span = dec.unique_name(name)?.1;
            let name = dec.contents(span);
            let is_exact = name.strip_prefix(prefix.as_bytes()) == Some(key.name.as_bytes());
            let is_inexact = !is_exact && key.matches_inexactly(prefix, name, &dec.options);
            let (pos, end);
            pos = dec.colon(span.end)?;
            if is_exact {
                (exact, end) = self.read_tag(dec, pos)?;
                if !dec.options.has(ALLOW_DUPLICATE_NAMES) {
                    break;
                }
            } else {
                if is_inexact {
                    inexact = Some(dec.mark_member(pos));
                }
                end = dec.skip_ahead(pos)?;
            }
            next = dec.next_member(end)?;
        }
        match (exact, inexact) {
            (Tag::Absent, Some(member)) => {
                let pos = dec.reenter_member(member);
                Ok(self.read_tag(dec, pos)?.0)
            }
            _ => Ok(exact),
        }
    }

    /// For an externally tagged enum that is embedded: whether the object at `pos` names a variant.
    pub(super) fn scan_for_variant(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
        prefix: &str,
    ) -> Result<bool> {
        let mut next = dec.open_object(pos)?;
        while let Next::Item(name) = next {
            let span = dec.unique_name(name)?.1;
            let name = dec.contents(span).strip_prefix(prefix.as_bytes());
            if name.is_some_and(|name| self.variant_named(name, None).is_some()) {
                return Ok(true);
            }
            let pos = dec.colon(span.end)?;
            let end = dec.skip_ahead(pos)?;
            next = dec.next_member(end)?;
        }
        Ok(false)
    }
}
