//! Lifts the members of embedded types into the cases of an object. Each type gives its own cases,
//! which are then combined with those of its siblings.

use alloc::{vec, vec::Vec};

use super::cases::{Case, Content, Level, Member, combined};
use super::{Place, Purpose, Renderer};
use crate::context::mode;
use crate::error::Result;
use crate::schema::derived::{Body, Enum, Shape, Style};
use crate::schema::description::Schema;
use crate::schema::form::{Form, Wrapper};
use crate::schema::keywords::{NOTHING, list};
use crate::schema::llm;
use crate::value::Value;

const MOST_CASES: usize = 4096;

impl Renderer<'_> {
    /// The level of an object's own members.
    pub(super) fn top(&self, place: Place<'_>) -> Level {
        Level {
            place: place.inner(),
            requires_all: place.is_attempt || self.requires_all(place),
            ..Level::default()
        }
    }

    /// The cases of a body with named fields.
    pub(super) fn lift_body(&mut self, body: &Body, level: Level) -> Result<Vec<Case>> {
        let mut cases = vec![level.case(body.rejects_unknown)];
        if let Some((key, name, flags)) = body.tag {
            let shape = Enum {
                flags,
                ..Enum::default()
            };
            let tag = Content::Fixed(self.tag(&shape, &[name.into()], level.place));
            cases[0].members = vec![level.member(&[key], flags, tag, !self.is_complete())];
        }
        for field in &body.fields {
            if let (Some(schema), Some(prefix)) = (&field.schema, field.embed) {
                let mut inner = level;
                inner.depth += 1;
                inner.place.scope.is_unwritten |= field.is_unwritten;
                inner.has_siblings |= body.known_len() > 1;
                let mut embedded = self.lift(schema, inner)?;
                if cases.len() * embedded.len() > MOST_CASES {
                    let reason = "the embedded enums have too many combinations of variants";
                    return Err(self.unsupported(reason, "give one of them a member of its own"));
                }
                // A test may leave all of its members out.
                embedded.extend(field.has_zero_test.then(Case::default));
                cases = combined(&cases, prefix, embedded);
            } else if !field.is_unknown || self.is_published() {
                let is_required = match &field.schema {
                    None => false,
                    Some(own) if self.reads() => {
                        !self.may_be_absent(field, own, level.requires_all)
                    }
                    Some(own) => !self.may_be_omitted(field, own, level.place.modes),
                };
                let content = Content::Field(field.clone());
                let member = level.member(field.names, field.flags, content, is_required);
                (cases.iter_mut()).for_each(|case| case.members.push(member.clone()));
            }
        }
        Ok(cases)
    }

    /// The cases of an embedded type. One that is never an object has none.
    fn lift(&mut self, schema: &Schema, level: Level) -> Result<Vec<Case>> {
        self.nested(|this| match this.resolve(schema, level.place.modes) {
            Some(inner) => this.lift(&inner, level),
            None => this.lift_form(&schema.form, level),
        })
    }

    fn lift_form(&mut self, form: &Form, mut level: Level) -> Result<Vec<Case>> {
        match form {
            Form::Wrapper(inner, Wrapper::Option) => self.lift_option(inner, level),
            Form::Wrapper(inner, Wrapper::Modes(modes)) => {
                level.place.modes |= modes;
                self.lift(inner, level)
            }
            Form::Wrapper(inner, _) => self.lift(inner, level),
            Form::Custom(inner, _) => {
                level.place.modes &= !mode::SERDE_FORMS;
                self.lift(inner, level.leftover())
            }
            Form::Derived(derived) => {
                level.place = level.place.within(derived);
                level.requires_all |= derived.is_strict;
                match &derived.shape {
                    Shape::Struct(body) => self.lift_payload(body, level),
                    Shape::Converted(proxy) => self.lift(proxy, level.leftover()),
                    Shape::Enum(shape) => self.lift_enum(shape, level),
                }
            }
            Form::AnyOf(alternatives) => {
                let lifted = alternatives.iter().map(|each| self.lift(each, level));
                Ok(lifted.collect::<Result<Vec<_>>>()?.concat())
            }
            Form::Map(key, value) => Ok(vec![level.catch_all(Some((key.clone(), value.clone())))]),
            Form::Keywords(keywords) => Ok(vec![case_of(&self.import(keywords)?, level)]),
            Form::Any if self.purpose == Purpose::Llm && level.is_leftover() => {
                Err(self.located(llm::no_shape()))
            }
            Form::Any => Ok(vec![level.catch_all(None)]),
            Form::Null => Ok(vec![Case::default()]),
            Form::Unsupported(reason, hint) => Err(self.unsupported(reason, hint)),
            _ => Ok(Vec::new()),
        }
    }

    pub(super) fn lift_payload(&mut self, body: &Body, mut level: Level) -> Result<Vec<Case>> {
        match (body.style, body.passing().next()) {
            (Style::Named, _) => self.lift_body(body, level),
            (Style::Newtype, Some((field, schema))) => {
                level.place.scope.is_unwritten |= field.is_unwritten;
                self.lift(schema, level.leftover())
            }
            (Style::Tuple, _) => Ok(Vec::new()),
            (Style::Unit | Style::Newtype, _) => Ok(vec![Case::default()]),
        }
    }

    fn lift_option(&mut self, inner: &Schema, level: Level) -> Result<Vec<Case>> {
        let mut cases = self.lift(inner, level)?;
        let is_field =
            |each: &Member| matches!(each.content, Content::Field(_)) && !each.level.is_leftover();
        let is_plain = matches!(&cases[..], [only] if only.rests.is_empty() && only.members.iter().all(is_field));
        let is_serdes = self.is_complete() && level.place.has_serde_forms();
        match self.purpose {
            _ if level.is_none => {}
            // serde leaves it `None` if a member is missing.
            _ if is_plain && is_serdes => {
                (cases[0].members.iter_mut()).for_each(|member| member.is_required = false)
            }
            // One object can say that some members need the others.
            Purpose::Exact | Purpose::Published if is_plain => self.make_optional(&mut cases[0]),
            // The root must be one object.
            Purpose::Llm if self.path.as_str().is_empty() => {}
            _ if is_serdes => cases.push(Case {
                ignores_unknown: true,
                ..Case::default()
            }),
            _ => cases.extend(self.lift(inner, level.none())?),
        }
        Ok(cases)
    }

    /// Lets the members of `case` be absent, if all of them are.
    pub(super) fn make_optional(&mut self, case: &mut Case) {
        self.optional_embeds += 1;
        (case.members.iter_mut()).for_each(|member| member.options.push(self.optional_embeds));
    }
}

/// The members that a hand-written schema lists, and a catch-all unless it allows no others.
fn case_of(schema: &Value, level: Level) -> Case {
    let mut case = level.catch_all(None);
    if schema["additionalProperties"] == NOTHING && schema.get("patternProperties").is_none() {
        case.rests.clear();
    }
    for (name, value) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = list(schema, "required").iter().any(|each| each == name);
        let content = Content::Fixed(value.clone());
        (case.members).push(level.member(&[name], 0, content, is_required));
    }
    case
}
