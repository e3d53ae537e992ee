//! Lifts the members of embedded types into the cases of an object.

use alloc::vec::Vec;

use super::cases::{Case, Content, Level, Member, each_with};
use super::{Purpose, Renderer};
use crate::context::mode;
use crate::error::Result;
use crate::schema::derived::{Body, Enum, Shape, Style};
use crate::schema::description::Schema;
use crate::schema::form::{Form, Wrapper};
use crate::schema::keywords::{ANYTHING, NOTHING};
use crate::value::Value;

const MOST_CASES: usize = 4096;

impl Renderer<'_> {
    pub(super) fn one_case() -> Vec<Case> {
        alloc::vec![Case::default()]
    }

    /// Adds the members of `body` to each of the `cases`.
    pub(super) fn lift_body(
        &mut self,
        body: &Body,
        level: &Level,
        cases: Vec<Case>,
    ) -> Result<Vec<Case>> {
        let rejects_unknown = level.rejects_unknown(body.rejects_unknown);
        let mut cases = each_with(cases, |case| case.rejects_unknown |= rejects_unknown);
        if let Some((key, name, flags)) = body.tag {
            let shape = Enum {
                flags,
                ..Enum::default()
            };
            let tag = Content::Fixed(self.tag(&shape, &[name.into()], level.place));
            let member = level.member([key], flags, tag, !self.is_complete());
            cases = each_with(cases, |case| case.members.push(member.clone()));
        }
        for field in &body.fields {
            let (content, is_required) = match (&field.schema, field.embed) {
                (Some(schema), Some(prefix)) => {
                    let mut inner = level.inside(field);
                    inner.depth += 1;
                    inner.prefix += prefix;
                    inner.has_siblings |= body.known_len() > 1;
                    let left_out = (field.has_zero_test && !self.reads()).then(|| cases.clone());
                    cases = self.lift(schema, &inner, cases)?;
                    cases.extend(left_out.into_iter().flatten());
                    continue;
                }
                (None, _) if field.is_unknown && !self.is_published() => continue,
                (None, _) => (Content::Inert(field.clone()), false),
                (Some(schema), None) => {
                    let is_optional = match self.reads() {
                        true => self.may_be_absent(field, schema, level.requires_all),
                        false => self.may_be_omitted(field, schema, level.place.modes),
                    };
                    (Content::Field(field.clone()), !is_optional)
                }
            };
            let member = level.member(field.names, field.flags, content, is_required);
            cases = each_with(cases, |case| case.members.push(member.clone()));
        }
        Ok(cases)
    }

    /// Adds the members of an embedded type.
    fn lift(&mut self, schema: &Schema, level: &Level, cases: Vec<Case>) -> Result<Vec<Case>> {
        let cases = self.nested(|this| this.lift_form(schema, level, cases))?;
        if cases.len() > MOST_CASES {
            let reason = "the embedded enums have too many combinations of variants";
            return Err(self.unsupported(reason, "give one of them a member of its own"));
        }
        Ok(cases)
    }

    fn lift_form(&mut self, schema: &Schema, level: &Level, cases: Vec<Case>) -> Result<Vec<Case>> {
        if let Some(inner) = self.resolve(schema, level.place.modes) {
            return self.lift(&inner, level, cases);
        }
        let with_rest = |cases, entries| {
            let rest = level.rest(entries);
            Ok(each_with(cases, |case| case.rests.push(rest.clone())))
        };
        match &*schema.form {
            Form::Wrapper(inner, Wrapper::Option) => self.lift_option(inner, level, cases),
            Form::Wrapper(inner, Wrapper::Modes(modes)) => {
                self.lift(inner, &level.with(|it| it.place.modes |= modes), cases)
            }
            Form::Wrapper(inner, _) => self.lift(inner, level, cases),
            Form::Custom(inner, _) => {
                let level = level.with(|it| it.place.modes &= !mode::SERDE_FORMS);
                self.lift(inner, &level.leftover(), cases)
            }
            Form::Derived(derived) => {
                let level = level.with(|it| {
                    it.place = it.place.within(derived);
                    it.requires_all |= derived.is_strict;
                });
                match &derived.shape {
                    Shape::Struct(body) => self.lift_payload(body, &level, cases),
                    Shape::Converted(proxy) => self.lift(proxy, &level.leftover(), cases),
                    Shape::Enum(shape) => self.lift_enum(shape, &level, &cases),
                }
            }
            Form::AnyOf(alternatives) => {
                let lifted =
                    (alternatives.iter()).map(|each| self.lift(each, level, cases.clone()));
                Ok(lifted.collect::<Result<Vec<_>>>()?.concat())
            }
            Form::Map(key, value) => with_rest(cases, Some((key.clone(), value.clone()))),
            Form::Keywords(keywords) => self.lift_keywords(keywords, level, cases),
            Form::Any if self.purpose == Purpose::Llm && level.is_leftover() => {
                self.admitted(ANYTHING).map(|_| cases)
            }
            Form::Any => with_rest(cases, None),
            Form::Null => Ok(cases),
            Form::Unsupported(reason, hint) => Err(self.unsupported(reason, hint)),
            // It is never an object.
            _ => Ok(Vec::new()),
        }
    }

    pub(super) fn lift_payload(
        &mut self,
        body: &Body,
        level: &Level,
        cases: Vec<Case>,
    ) -> Result<Vec<Case>> {
        match (body.style, body.passing().next()) {
            (Style::Named, _) => self.lift_body(body, level, cases),
            (Style::Newtype, Some((field, schema))) => {
                self.lift(schema, &level.inside(field).leftover(), cases)
            }
            (Style::Tuple, _) => Ok(Vec::new()),
            (Style::Unit | Style::Newtype, _) => Ok(cases),
        }
    }

    fn lift_option(
        &mut self,
        inner: &Schema,
        level: &Level,
        cases: Vec<Case>,
    ) -> Result<Vec<Case>> {
        let alone = self.lift(inner, level, Self::one_case())?;
        let is_field = |member: &Member| {
            matches!(member.content, Content::Field(_) | Content::Inert(_))
                && !member.level.is_leftover()
        };
        let is_plain = matches!(&alone[..], [only] if only.rests.is_empty() && only.members.iter().all(is_field));
        let is_serdes = self.is_complete() && level.is_like_serde();
        let mut some = level.clone();
        match self.purpose {
            _ if level.is_none => {}
            _ if is_plain && is_serdes => some.is_forgiving = true,
            // One object can say that some members need the others.
            Purpose::Exact | Purpose::Published if is_plain => {
                some.options.push(self.next_option())
            }
            // The root must be one object.
            Purpose::Llm if self.path.as_str().is_empty() => {}
            _ => {
                let none = match is_serdes {
                    true => each_with(cases.clone(), |case| case.ignores_unknown = true),
                    false => self.lift(inner, &level.none(), cases.clone())?,
                };
                return Ok([self.lift(inner, level, cases)?, none].concat());
            }
        }
        self.lift(inner, &some, cases)
    }

    fn lift_keywords(
        &mut self,
        keywords: &Value,
        level: &Level,
        cases: Vec<Case>,
    ) -> Result<Vec<Case>> {
        let schema = self.import(keywords)?;
        let required = schema["required"].as_array().map_or(&[][..], |names| names);
        let properties = schema["properties"].as_object().into_iter().flatten();
        let members = Vec::from_iter(properties.map(|(name, value)| {
            let is_required = required.iter().any(|each| each == name);
            level.member([name], 0, Content::Fixed(value.clone()), is_required)
        }));
        let is_closed =
            schema["additionalProperties"] == NOTHING && schema.get("patternProperties").is_none();
        Ok(each_with(cases, |case| {
            case.members.extend(members.iter().cloned());
            case.rests.extend((!is_closed).then(|| level.rest(None)));
        }))
    }
}
