//! Writes each case as one object.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cases::{Case, Content, Member, Rest};
use super::{Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::schema::keywords::{
    ANYTHING, NOTHING, and, any_of, distinct, except, one_of_values, push, say,
};
use crate::schema::patterns;
use crate::table::model::{flag, precedence, rules};
use crate::value::{Map, Value};

fn has(name: &str) -> Value {
    json!({"required": [name]})
}

impl Case {
    fn names(&self) -> impl Iterator<Item = &String> {
        self.members.iter().flat_map(|member| &member.names)
    }

    fn readable(&self) -> impl Iterator<Item = &Member> {
        (self.members.iter()).filter(|member| !matches!(member.content, Content::Ruled))
    }
}

impl Renderer<'_> {
    pub(super) fn objects(&mut self, cases: Vec<Case>) -> Result<Value> {
        let objects = cases.into_iter().map(|case| self.object(case));
        objects.collect::<Result<Vec<_>>>().map(any_of)
    }

    /// Leaves each member the names that no other takes from it, and drops those that have none.
    fn settle_names(&self, members: &mut Vec<Member>) {
        let mut winners = BTreeMap::<String, (usize, usize)>::new();
        for (index, member) in members.iter().enumerate() {
            for (position, name) in member.names.iter().enumerate() {
                let is_renamed = position > 0 || member.flags & flag::RENAMED != 0;
                let standing = match &member.content {
                    Content::Field(field) if field.is_unknown => (usize::MAX, index),
                    _ => (precedence::rank(member.level.depth, is_renamed), index),
                };
                let best = winners.entry(name.clone()).or_insert(standing);
                *best = standing.min(*best);
            }
        }
        for (index, member) in members.iter_mut().enumerate() {
            let wins = |name: &String| winners[name].1 == index;
            // A field that another shadows can never be present under its own name.
            member.is_required &= wins(&member.names[0]);
            if !self.reads() {
                member.names.truncate(1);
            }
            member.names.retain(wins);
            member.names = self.accepted(&member.names).to_vec();
        }
        members.retain(|member| !member.names.is_empty());
    }

    fn object(&mut self, mut case: Case) -> Result<Value> {
        let mut unlisted = distinct(case.names().cloned());
        self.settle_names(&mut case.members);
        let (others, by_pattern) = self.leftovers(&case)?;
        let is_open = others != NOTHING || !by_pattern.is_empty();
        let mut properties = Map::new();
        for member in &case.members {
            let content = |this: &mut Self| this.content(member, &case, is_open);
            if let Some(value) = self.at(&member.names[0], content)? {
                properties.extend(member.names.iter().map(|name| (name, value.clone())));
            }
        }
        let mut object = json!({"type": "object"});
        let mut names = self.leftover_names(&case)?;
        if is_open && self.is_for_sending() {
            // A catch-all is never given an alias, or a name of another variant.
            unlisted.retain(|name| !properties.contains_key(name));
            names = except(names, unlisted.iter().map(Value::from).collect());
        }
        say(&mut object, "properties", properties);
        // For a model every member will be required.
        if self.purpose != Purpose::Llm {
            object = self.with_presence(object, &case);
        }
        say(&mut object, "patternProperties", by_pattern);
        self.allow_others(&mut object, others);
        say(&mut object, "propertyNames", names);
        if case.needs_leftover {
            let only_known = json!({"propertyNames": one_of_values(case.names())});
            object = and(object, json!({"not": only_known}));
        }
        self.annotated(object, &case.notes)
    }

    /// The schema of the object's names, where a catch-all takes only some.
    fn leftover_names(&mut self, case: &Case) -> Result<Value> {
        let ([rest], false) = (&case.rests[..], self.purpose == Purpose::Llm) else {
            return Ok(ANYTHING);
        };
        let keys = match &rest.entries {
            Some((key, _)) if rest.prefix.is_empty() => self.names(key, rest.level.place)?,
            _ => ANYTHING,
        };
        let mut names = alloc::vec![one_of_values(case.names()), keys];
        let folded = (case.members.iter()).filter_map(|each| self.in_any_case(each));
        names.extend(folded.map(|pattern| json!({"pattern": pattern})));
        Ok(any_of(names))
    }

    /// The schema of a member's value, unless the member is not to be listed.
    fn content(&mut self, member: &Member, case: &Case, is_open: bool) -> Result<Option<Value>> {
        let mut place = member.level.place;
        let minds_unknown = is_open || self.rejects_unknown(case);
        Ok(Some(match &member.content {
            Content::Field(field) => match &field.schema {
                Some(schema) => {
                    place.omits_none = self.omits_none(field);
                    self.field(field, schema, place, member.level.requires_all)?
                }
                None if self.is_complete() => ANYTHING,
                None if field.is_unknown && self.reads() && minds_unknown => return Ok(None),
                None => return self.aside(field, place),
            },
            Content::Payload(body) => self.payload(body, place)?,
            Content::Fixed(schema) => schema.clone(),
            Content::Ruled if self.is_complete() && is_open => NOTHING,
            Content::Ruled => return Ok(None),
        }))
    }

    fn rejects_unknown(&self, case: &Case) -> bool {
        !case.ignores_unknown && (case.rejects_unknown || self.options.get_reject_unknown_members())
    }

    /// The pattern of a member's names, if their case is ignored.
    fn in_any_case(&self, each: &Member) -> Option<String> {
        let delimiters_count = self.options.get_match_case_sensitive_delimiter();
        let alternatives =
            (each.names.iter()).map(|name| patterns::in_any_case(name, delimiters_count));
        (self.is_complete() && rules::ignores_case(each.flags, self.options))
            .then(|| patterns::whole(&distinct(alternatives)))
    }

    /// The schema of the members that no field takes, and those of some among them, by pattern.
    fn leftovers(&mut self, case: &Case) -> Result<(Value, Map)> {
        let mut by_pattern = Map::new();
        let mut others = Value::Bool(self.is_complete() && !self.rejects_unknown(case));
        if self.purpose == Purpose::Llm {
            return Ok((others, by_pattern));
        }
        for prefix in distinct(case.rests.iter().map(|rest| &*rest.prefix)) {
            let rests = || case.rests.iter().filter(|rest| rest.prefix == prefix);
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
            let is_shared = case.names().any(|name| name.starts_with(prefix));
            let pattern = format!("^{}", patterns::literal(prefix));
            by_pattern.insert(pattern, if is_shared { ANYTHING } else { value });
        }
        if others != ANYTHING {
            let folded = case.readable().filter_map(|each| self.in_any_case(each));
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
    fn is_present(&self, each: &Member) -> Value {
        match self.in_any_case(each) {
            Some(pattern) => json!({"not": {"propertyNames": {"not": {"pattern": pattern}}}}),
            None => any_of(each.names.iter().map(|name| has(name))),
        }
    }

    /// Says which members must be there, and which may not be there together.
    fn with_presence(&self, mut object: Value, case: &Case) -> Value {
        let mut conditions = Vec::new();
        for each in case.members.iter().filter(|each| each.is_required) {
            let (name, option) = (Value::from(&each.names[0]), each.options.first());
            let has_one_name = each.names.len() == 1 && self.in_any_case(each).is_none();
            // The other members of its `Option`, any of which makes that `Some`.
            let openers = (case.members.iter())
                .filter(|other| option.is_some_and(|option| other.options.contains(option)))
                .filter(|other| match &other.content {
                    Content::Field(field) if field.schema.is_none() => self.reads(),
                    _ => other.names != each.names,
                })
                .flat_map(|other| &other.names);
            match (option, has_one_name) {
                (None, true) => push(&mut object, "required", name),
                (None, false) => conditions.push(self.is_present(each)),
                (Some(_), true) => openers
                    .for_each(|other| push(&mut object["dependentRequired"], other, name.clone())),
                (Some(_), false) => {
                    let is_some = any_of(openers.map(|name| has(name)));
                    conditions.push(json!({"if": is_some, "then": self.is_present(each)}));
                }
            }
        }
        // A name and its alias are duplicates.
        let mut clashes = Vec::new();
        for each in case.readable() {
            for (index, name) in each.names.iter().enumerate() {
                let earlier = each.names[..index].iter();
                clashes.extend(earlier.map(|earlier| json!({"required": [earlier, name]})));
            }
        }
        let may_clash = !clashes.is_empty() && !self.options.get_allow_duplicate_names();
        conditions.extend(may_clash.then(|| json!({"not": any_of(clashes)})));
        conditions.into_iter().fold(object, and)
    }
}
