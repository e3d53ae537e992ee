//! Lifts the variants of an enum into the cases of an object, one case for each.

use alloc::vec::Vec;

use super::Renderer;
use super::cases::{Case, Content, Level, Member, each_with};
use super::enums::name_of;
use crate::error::Result;
use crate::schema::derived::{Body, Enum, Other, Style, Tagging, Variant};
use crate::schema::keywords::ANYTHING;

impl Renderer<'_> {
    pub(super) fn lift_enum(
        &mut self,
        shape: &Enum,
        level: &Level,
        cases: &[Case],
    ) -> Result<Vec<Case>> {
        let mut lifted = match shape.tagging {
            Tagging::Untagged | Tagging::Discriminant => Vec::new(),
            _ => self.lift_tagged(shape, level, cases)?,
        };
        if level.is_none {
            // No untagged variant may have a member either.
            if lifted.is_empty() {
                lifted = cases.to_vec();
            }
            for variant in shape.untagged() {
                let ruled = self.lift_payload(&variant.body, &level.leftover(), lifted.clone())?;
                if !ruled.is_empty() {
                    lifted = ruled;
                }
            }
            return Ok(lifted);
        }
        let is_implied = shape.untagged().any(|variant| variant.is_default);
        if is_implied && self.is_complete() && !level.requires_all {
            lifted.extend(self.lift_enum(shape, &level.none(), cases)?);
        }
        for variant in shape.untagged() {
            let level = level.leftover().with(|it| it.requires_all = true);
            lifted.extend(self.lift_payload(&variant.body, &level, cases.to_vec())?);
        }
        Ok(lifted)
    }

    /// The cases of the variants that have a tag, and of `other`.
    pub(super) fn lift_tagged(
        &mut self,
        shape: &Enum,
        level: &Level,
        cases: &[Case],
    ) -> Result<Vec<Case>> {
        let rejects_unknown = level.rejects_unknown(shape.rejects_unknown);
        let cases = each_with(cases.to_vec(), |case| {
            case.rejects_unknown |= rejects_unknown
        });
        if level.is_none {
            // With no tag in the input, the default variant's members would be read.
            let variant = shape.default_variant();
            let variant = variant.filter(|variant| self.reads() && !variant.tags.is_empty());
            return self.lift_variant(shape, variant, level, cases);
        }
        let mut lifted = Vec::new();
        for variant in shape.tagged() {
            lifted.extend(self.lift_variant(shape, Some(variant), level, cases.clone())?);
        }
        let Some((other, holds)) = shape.other().filter(|_| !self.is_for_sending()) else {
            return Ok(lifted);
        };
        let is_raw = holds == Other::Raw;
        let mut members = self.own_members(shape, None, level);
        match (self.reads(), shape.tagging, &mut members[..]) {
            (false, ..) if is_raw => members.clear(),
            (true, Tagging::External, _) if is_raw => {}
            (true, Tagging::Internal(_) | Tagging::Adjacent(..), [tag, content @ ..]) => {
                tag.content = Content::Fixed(self.unknown_tag(shape, holds, level.place));
                tag.is_required = !(is_raw && other.is_default);
                for each in content {
                    each.content = Content::Fixed(ANYTHING);
                }
            }
            _ => return Ok(lifted),
        }
        let raw = is_raw.then(|| level.with(|it| it.depth = 0).rest(None));
        lifted.extend(each_with(cases, |case| {
            case.members.extend(members.iter().cloned());
            case.rests.splice(0..0, raw.clone());
            case.ignores_unknown = true;
            case.needs_leftover |=
                self.reads() && shape.tagging == Tagging::External && !other.is_default;
        }));
        Ok(lifted)
    }

    fn lift_variant(
        &mut self,
        shape: &Enum,
        variant: Option<&Variant>,
        level: &Level,
        cases: Vec<Case>,
    ) -> Result<Vec<Case>> {
        let members = self.own_members(shape, variant, level);
        let cases = each_with(cases, |case| {
            case.members.extend(members.iter().cloned());
            if let Some(variant) = variant.filter(|_| case.notes.is_empty() && !level.is_none) {
                case.notes.clone_from(&variant.notes);
            }
        });
        match (shape.tagging, variant) {
            // To serde, no member beside the tag of a unit is unknown.
            (Tagging::Internal(_), Some(variant))
                if level.is_like_serde() && variant.body.known_len() == 0 =>
            {
                Ok(each_with(cases, |case| case.ignores_unknown = true))
            }
            (Tagging::Internal(_), Some(variant)) => self.lift_body(&variant.body, level, cases),
            _ => Ok(cases),
        }
    }

    /// The members that the enum itself names, when it is `variant`.
    fn own_members(
        &mut self,
        shape: &Enum,
        variant: Option<&Variant>,
        level: &Level,
    ) -> Vec<Member> {
        let is_implied = variant.is_some_and(|variant| self.is_complete() && variant.is_default);
        let tag = variant.map_or(Content::Ruled, |variant| {
            Content::Fixed(self.tag(shape, &variant.tags, level.place))
        });
        let needs_tag = variant.is_some() && !is_implied;
        match shape.tagging {
            Tagging::Internal(key) => alloc::vec![level.member([key], shape.flags, tag, needs_tag)],
            Tagging::Adjacent(key, name) => {
                let mut level = level.clone();
                let body = variant
                    .map(|variant| &variant.body)
                    .filter(|body| body.style != Style::Unit || self.is_complete());
                let needs_content = |requires_all| {
                    body.is_some_and(|body| self.needs_payload(body, &level, requires_all))
                };
                let (always, beside_tag) = (needs_content(false), needs_content(shape.is_required));
                if is_implied && beside_tag && !always {
                    level.options.push(self.next_option());
                }
                let content = body.cloned().map_or(Content::Ruled, Content::Payload);
                alloc::vec![
                    level.member([key], shape.flags, tag, needs_tag),
                    level.member([name], shape.flags, content, beside_tag)
                ]
            }
            _ => Vec::from_iter(shape.tagged().map(|each| {
                let names = each.tags.iter().map(name_of);
                if !variant.is_some_and(|variant| core::ptr::eq(variant, each)) {
                    return level.member(names, shape.flags, Content::Ruled, false);
                }
                let is_required = needs_tag || self.needs_payload(&each.body, level, false);
                let payload = Content::Payload(each.body.clone());
                level.member(names, shape.flags, payload, is_required)
            })),
        }
    }

    /// Whether a payload that has a member of its own cannot do without it.
    fn needs_payload(&self, body: &Body, level: &Level, requires_all: bool) -> bool {
        // serde lets only a newtype's be absent.
        !self.is_complete()
            || level.is_like_serde() && matches!(body.style, Style::Named | Style::Tuple)
            || !self.body_has_zero(body, requires_all || level.requires_all)
    }

    pub(super) fn next_option(&mut self) -> usize {
        self.optional_embeds += 1;
        self.optional_embeds
    }
}
