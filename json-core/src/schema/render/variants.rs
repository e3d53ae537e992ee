//! Lifts the variants of an enum into the cases of an object, one case for each.

use alloc::{vec, vec::Vec};

use super::Renderer;
use super::cases::{Case, Content, Level, combined};
use super::enums::name_of;
use crate::error::Result;
use crate::schema::derived::{Body, Enum, Other, Style, Tagging, Variant};
use crate::schema::keywords::ANYTHING;

impl Renderer<'_> {
    pub(super) fn lift_enum(&mut self, shape: &Enum, level: Level) -> Result<Vec<Case>> {
        let mut cases = match shape.tagging {
            Tagging::Untagged | Tagging::Discriminant => Vec::new(),
            _ => self.lift_tagged(shape, level)?,
        };
        if level.is_none {
            // No untagged variant may have a member either.
            cases.extend(cases.is_empty().then(Case::default));
            for variant in shape.untagged() {
                let ruled = self.lift_payload(&variant.body, level.leftover())?;
                if !ruled.is_empty() {
                    cases = combined(&cases, "", ruled);
                }
            }
            return Ok(cases);
        }
        let is_implied = shape.untagged().any(|variant| variant.is_default);
        if is_implied && self.is_complete() && !level.requires_all {
            cases.extend(self.lift_enum(shape, level.none())?);
        }
        let mut attempt = level.leftover();
        attempt.requires_all = true;
        for variant in shape.untagged() {
            cases.extend(self.lift_payload(&variant.body, attempt)?);
        }
        Ok(cases)
    }

    /// The cases of the variants that have a tag, and of `other`.
    pub(super) fn lift_tagged(&mut self, shape: &Enum, level: Level) -> Result<Vec<Case>> {
        if level.is_none {
            // With no tag in the input, the default variant's members would be read.
            let variant = shape.default_variant();
            let variant = variant.filter(|variant| self.reads() && !variant.tags.is_empty());
            return self.lift_variant(shape, variant, level);
        }
        let mut cases = Vec::new();
        for variant in shape.tagged() {
            cases.extend(self.lift_variant(shape, Some(variant), level)?);
        }
        cases.extend(self.other_case(shape, level));
        Ok(cases)
    }

    fn other_case(&mut self, shape: &Enum, level: Level) -> Option<Case> {
        let (other, holds) = shape.other().filter(|_| !self.is_for_sending())?;
        let is_raw = holds == Other::Raw;
        let mut case = self.own_case(shape, None, level);
        match (self.reads(), shape.tagging, &mut case.members[..]) {
            (false, ..) if is_raw => case.members.clear(),
            (true, Tagging::External, _) if is_raw => case.needs_leftover = !other.is_default,
            (true, Tagging::Internal(_) | Tagging::Adjacent(..), [tag, content @ ..]) => {
                tag.content = Content::Fixed(self.unknown_tag(shape, holds, level.place));
                tag.is_required = !(is_raw && other.is_default);
                for each in content {
                    each.content = Content::Fixed(ANYTHING);
                }
            }
            _ => return None,
        }
        case.ignores_unknown = true;
        if is_raw {
            // It goes before any other catch-all.
            case.rests = Level { depth: 0, ..level }.catch_all(None).rests;
        }
        Some(case)
    }

    fn lift_variant(
        &mut self,
        shape: &Enum,
        variant: Option<&Variant>,
        level: Level,
    ) -> Result<Vec<Case>> {
        let mut case = self.own_case(shape, variant, level);
        if let Some(variant) = variant.filter(|_| !level.is_none) {
            case.notes.clone_from(&variant.notes);
        }
        if let (Tagging::Internal(_), Some(Variant { body, .. })) = (shape.tagging, variant) {
            // To serde, no member beside the tag of a unit is unknown.
            case.ignores_unknown = level.place.has_serde_forms() && body.known_len() == 0;
            if !case.ignores_unknown {
                return Ok(combined(&[case], "", self.lift_body(body, level)?));
            }
        }
        Ok(vec![case])
    }

    /// The members that the enum itself names, when it is `variant`.
    fn own_case(&mut self, shape: &Enum, variant: Option<&Variant>, level: Level) -> Case {
        let is_implied = variant.is_some_and(|variant| self.is_complete() && variant.is_default);
        let needs_tag = variant.is_some() && !is_implied;
        let mut case = level.case(shape.rejects_unknown);
        let (Tagging::Internal(key) | Tagging::Adjacent(key, _)) = shape.tagging else {
            case.members.extend(shape.tagged().map(|each| {
                let names = Vec::from_iter(each.tags.iter().map(name_of));
                if !variant.is_some_and(|variant| core::ptr::eq(variant, each)) {
                    return level.member(&names, shape.flags, Content::Ruled, false);
                }
                let is_required = needs_tag || self.needs_payload(&each.body, level, false);
                let payload = Content::Payload(each.body.clone());
                level.member(&names, shape.flags, payload, is_required)
            }));
            return case;
        };
        let tag = variant.map(|variant| self.tag(shape, &variant.tags, level.place));
        let tag = tag.map_or(Content::Ruled, Content::Fixed);
        case.members = vec![level.member(&[key], shape.flags, tag, needs_tag)];
        if let Tagging::Adjacent(_, name) = shape.tagging {
            let body = variant.map(|variant| &variant.body);
            let body = body.filter(|body| body.style != Style::Unit || self.is_complete());
            let [always, beside_tag] = [false, shape.is_required]
                .map(|strictly| body.is_some_and(|body| self.needs_payload(body, level, strictly)));
            let content = body.cloned().map_or(Content::Ruled, Content::Payload);
            (case.members).push(level.member(&[name], shape.flags, content, beside_tag));
            if is_implied && beside_tag && !always {
                self.make_optional(&mut case);
            }
        }
        case
    }

    /// Whether a payload that has a member of its own cannot do without it.
    fn needs_payload(&self, body: &Body, level: Level, requires_all: bool) -> bool {
        // serde lets only a newtype's be absent.
        !self.is_complete()
            || level.place.has_serde_forms() && matches!(body.style, Style::Named | Style::Tuple)
            || !self.body_has_zero(body, requires_all || level.requires_all)
    }
}
