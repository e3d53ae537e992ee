//! Writes each case as one object.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cases::{Case, Content, Member, Rest};
use super::{Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::schema::description::Schema;
use crate::schema::keywords::{
    ANYTHING, NOTHING, and, any_of, distinct, except, one_of_values, push, say,
};
use crate::schema::patterns;
use crate::table::model::{flag, precedence, rules};
use crate::value::{Map, Value};

/// A member, with the names that no other takes from it.
struct Visible<'c> {
    member: &'c Member,
    names: Vec<&'c str>,
    is_required: bool,
}

fn has(name: &str) -> Value {
    json!({"required": [name]})
}

fn all_names<'c>(visible: &[Visible<'c>]) -> impl Iterator<Item = &'c str> {
    visible.iter().flat_map(|each| &each.names).copied()
}

fn known_names(visible: &[Visible<'_>]) -> Value {
    one_of_values(all_names(visible).map(Value::from).collect())
}

fn readable<'v, 'c>(visible: &'v [Visible<'c>]) -> impl Iterator<Item = &'v Visible<'c>> {
    (visible.iter()).filter(|each| !matches!(each.member.content, Content::Ruled))
}

impl Renderer<'_> {
    pub(super) fn objects(&mut self, cases: Vec<Case>) -> Result<Value> {
        let objects = cases.iter().map(|case| {
            let object = self.object(case)?;
            self.annotated(object, &case.notes)
        });
        objects.collect::<Result<Vec<_>>>().map(any_of)
    }

    fn visible<'c>(&self, case: &'c Case) -> Vec<Visible<'c>> {
        let mut winners = BTreeMap::<&str, (usize, usize)>::new();
        for (index, member) in case.members.iter().enumerate() {
            for (position, name) in member.names.iter().enumerate() {
                let is_renamed = position > 0 || member.flags & flag::RENAMED != 0;
                let standing = match &member.content {
                    Content::Inert(field) if field.is_unknown => (usize::MAX, index),
                    _ => (precedence::rank(member.level.depth, is_renamed), index),
                };
                let best = winners.entry(name).or_insert(standing);
                *best = standing.min(*best);
            }
        }
        let visible = case.members.iter().enumerate().map(|(index, member)| {
            let wins = |name: &&str| winners[name].1 == index;
            let spellings = &member.names[..if self.reads() { member.names.len() } else { 1 }];
            let names = Vec::from_iter(spellings.iter().map(String::as_str).filter(wins));
            Visible {
                member,
                // A field that another shadows can never be present under its own name.
                is_required: member.is_required && wins(&&*member.names[0]),
                names: self.accepted(&names).to_vec(),
            }
        });
        visible.filter(|each| !each.names.is_empty()).collect()
    }

    fn object(&mut self, case: &Case) -> Result<Value> {
        let visible = self.visible(case);
        let (others, by_pattern) = self.leftovers(case, &visible)?;
        let is_open = others != NOTHING || !by_pattern.is_empty();
        let mut properties = Map::new();
        for each in &visible {
            let value = self.at(each.names[0], |this| {
                this.content(each.member, case, is_open)
            })?;
            for (name, value) in each.names.iter().zip(value.iter().cycle()) {
                properties.insert(String::from(*name), value.clone());
            }
        }
        let mut object = json!({"type": "object"});
        let mut names = self.leftover_names(case, &visible)?;
        if is_open && self.is_for_sending() {
            // A catch-all is never given an alias, or a name of another variant.
            let mut unlisted = distinct(case.members.iter().flat_map(|member| &member.names));
            unlisted.retain(|name| !properties.contains_key(name));
            names = except(names, unlisted.into_iter().map(Value::from).collect());
        }
        say(&mut object, "properties", properties);
        // For a model every member will be required.
        if self.purpose != Purpose::Llm {
            object = self.with_presence(object, &visible);
        }
        say(&mut object, "patternProperties", by_pattern);
        self.allow_others(&mut object, others);
        say(&mut object, "propertyNames", names);
        if case.needs_leftover {
            let known = known_names(&visible);
            object = and(object, json!({"not": {"propertyNames": known}}));
        }
        Ok(object)
    }

    /// The schema of the object's names, where a catch-all takes only some.
    fn leftover_names(&mut self, case: &Case, visible: &[Visible<'_>]) -> Result<Value> {
        let ([rest], false) = (&case.rests[..], self.purpose == Purpose::Llm) else {
            return Ok(ANYTHING);
        };
        let keys = match &rest.entries {
            Some((key, _)) if rest.level.prefix.is_empty() => self.names(key, rest.level.place)?,
            _ => ANYTHING,
        };
        let mut names = alloc::vec![known_names(visible), keys];
        let folded = visible.iter().filter_map(|each| self.in_any_case(each));
        names.extend(folded.map(|pattern| json!({"pattern": pattern})));
        Ok(any_of(names))
    }

    /// The schema of a member's value, unless the member is not to be listed.
    fn content(&mut self, member: &Member, case: &Case, is_open: bool) -> Result<Option<Value>> {
        let mut place = member.level.place;
        let minds_unknown = is_open || self.rejects_unknown(case);
        Ok(Some(match &member.content {
            Content::Field(field) => {
                place.omits_none = self.omits_none(field);
                let schema = field.schema.clone().unwrap_or_else(Schema::unknown);
                self.field(field, &schema, place, member.level.requires_all)?
            }
            Content::Payload(body) => self.payload(body, place)?,
            Content::Fixed(schema) => schema.clone(),
            Content::Ruled if self.is_complete() && is_open => NOTHING,
            Content::Inert(_) if self.is_complete() => ANYTHING,
            Content::Inert(field) if field.is_unknown && self.reads() && minds_unknown => {
                return Ok(None);
            }
            Content::Inert(field) if self.is_published() => return self.aside(field, place),
            Content::Inert(_) | Content::Ruled => return Ok(None),
        }))
    }

    fn rejects_unknown(&self, case: &Case) -> bool {
        !case.ignores_unknown && (case.rejects_unknown || self.options.get_reject_unknown_members())
    }

    /// The pattern of a member's names, if their case is ignored.
    fn in_any_case(&self, each: &Visible<'_>) -> Option<String> {
        let delimiters_count = self.options.get_match_case_sensitive_delimiter();
        let alternatives =
            (each.names.iter()).map(|name| patterns::in_any_case(name, delimiters_count));
        (self.is_complete() && rules::ignores_case(each.member.flags, self.options))
            .then(|| patterns::whole(&distinct(alternatives)))
    }

    /// The schema of the members that no field takes, and those of some among them, by pattern.
    fn leftovers(&mut self, case: &Case, visible: &[Visible<'_>]) -> Result<(Value, Map)> {
        let mut by_pattern = Map::new();
        let mut others = Value::Bool(self.is_complete() && !self.rejects_unknown(case));
        if self.purpose == Purpose::Llm {
            return Ok((others, by_pattern));
        }
        for prefix in distinct(case.rests.iter().map(|rest| &*rest.level.prefix)) {
            let rests = || case.rests.iter().filter(|rest| rest.level.prefix == prefix);
            let shallowest = rests().min_by_key(|rest| rest.level.depth);
            // A type that is offered the leftovers writes its members whatever else is there.
            let writers = rests().filter(|rest| !self.reads() && rest.level.is_leftover());
            let takers = Vec::from_iter(shallowest.into_iter().chain(writers));
            let values = takers.into_iter().map(|rest| self.rest(rest));
            let value = any_of(values.collect::<Result<Vec<_>>>()?);
            if prefix.is_empty() {
                others = value;
                continue;
            }
            // A pattern applies to the known members too.
            let is_shared = all_names(visible).any(|name| name.starts_with(prefix));
            let pattern = format!("^{}", patterns::literal(prefix));
            by_pattern.insert(pattern, if is_shared { ANYTHING } else { value });
        }
        if others != ANYTHING {
            let folded = readable(visible).filter_map(|each| self.in_any_case(each));
            by_pattern.extend(folded.map(|pattern| (pattern, ANYTHING)));
        }
        Ok((others, by_pattern))
    }

    fn rest(&mut self, rest: &Rest) -> Result<Value> {
        match &rest.entries {
            _ if rest.level.is_none => Ok(NOTHING),
            Some((_, value)) => self.at("*", |this| this.value(value, rest.level.place)),
            None => Ok(ANYTHING),
        }
    }

    /// The condition that the member is present, under any of its names.
    fn is_present(&self, each: &Visible<'_>) -> Value {
        match self.in_any_case(each) {
            Some(pattern) => json!({"not": {"propertyNames": {"not": {"pattern": pattern}}}}),
            None => any_of(each.names.iter().map(|name| has(name))),
        }
    }

    /// Says which members must be there, and which may not be there together.
    fn with_presence(&self, mut object: Value, visible: &[Visible<'_>]) -> Value {
        let mut conditions = Vec::new();
        for each in visible.iter().filter(|each| each.is_required) {
            let has_one_name = each.names.len() == 1 && self.in_any_case(each).is_none();
            match (each.member.level.options.last(), has_one_name) {
                (None, true) => push(&mut object, "required", each.names[0].into()),
                (None, false) => conditions.push(self.is_present(each)),
                (Some(option), true) => {
                    for name in self.openers(*option, each, visible) {
                        push(&mut object["dependentRequired"], name, each.names[0].into());
                    }
                }
                (Some(option), false) => {
                    let is_some = any_of(self.openers(*option, each, visible).into_iter().map(has));
                    conditions.push(json!({"if": is_some, "then": self.is_present(each)}));
                }
            }
        }
        // A name and its alias are duplicates.
        let mut clashes = Vec::new();
        for each in readable(visible).filter(|_| !self.options.get_allow_duplicate_names()) {
            for (index, name) in each.names.iter().enumerate() {
                let earlier = each.names[..index].iter();
                clashes.extend(earlier.map(|earlier| json!({"required": [earlier, name]})));
            }
        }
        conditions.extend((!clashes.is_empty()).then(|| json!({"not": any_of(clashes)})));
        conditions.into_iter().fold(object, and)
    }

    /// The names, other than those of `own`, that make an embedded `Option` `Some`.
    fn openers<'c>(&self, option: usize, own: &Visible<'_>, all: &[Visible<'c>]) -> Vec<&'c str> {
        let is_inside = |each: &&Visible<'_>| {
            let is_passed = self.reads() || !matches!(each.member.content, Content::Inert(_));
            is_passed && each.member.level.options.contains(&option) && each.names != own.names
        };
        (all.iter().filter(is_inside))
            .flat_map(|each| each.names.clone())
            .collect()
    }
}
