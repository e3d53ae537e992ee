//! Writes each case as one object.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cases::{Case, Content, Member, Rest};
use super::{Place, Purpose, Renderer};
use crate::error::Result;
use crate::json;
use crate::schema::keywords::{
    ANYTHING, NOTHING, and, any_of, described, distinct, one_of_values, set, with,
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
    with(ANYTHING, "required", [name])
}

impl Renderer<'_> {
    pub(super) fn objects(&mut self, cases: Vec<Case>) -> Result<Value> {
        let objects = cases
            .iter()
            .map(|case| Ok(described(self.object(case)?, &case.docs)));
        objects.collect::<Result<Vec<_>>>().map(any_of)
    }

    fn visible<'c>(&self, case: &'c Case) -> Vec<Visible<'c>> {
        let mut winners = BTreeMap::<&str, (usize, usize)>::new();
        for (index, member) in case.members.iter().enumerate() {
            for (position, name) in member.names.iter().enumerate() {
                let is_renamed = position > 0 || member.flags & flag::RENAMED != 0;
                let standing = (precedence::rank(member.level.depth, is_renamed), index);
                let best = winners.entry(name).or_insert(standing);
                *best = standing.min(*best);
            }
        }
        let visible = case.members.iter().enumerate().map(|(index, member)| {
            let wins = |name: &&str| winners[name].1 == index;
            let spellings = if self.reads() {
                &member.names[..]
            } else {
                &member.names[..1]
            };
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
        let mut properties = Map::new();
        for each in &visible {
            let value = match &each.member.content {
                Content::Ruled
                    if self.is_complete() && (others != NOTHING || !by_pattern.is_empty()) =>
                {
                    NOTHING
                }
                Content::Inert if self.is_complete() => ANYTHING,
                Content::Ruled | Content::Inert => continue,
                _ => self.at(each.names[0], |this| this.content(each.member))?,
            };
            properties.extend(
                each.names
                    .iter()
                    .map(|name| (String::from(*name), value.clone())),
            );
        }
        let mut object = json!({"type": "object"});
        if self.purpose == Purpose::Llm {
            let required = Vec::from_iter(properties.keys().map(String::from));
            object = with(with(object, "properties", properties), "required", required);
            return Ok(with(object, "additionalProperties", false));
        }
        if !properties.is_empty() {
            set(&mut object, "properties", properties);
        }
        object = self.with_presence(object, &visible);
        if !by_pattern.is_empty() {
            set(&mut object, "patternProperties", by_pattern);
        }
        if others != ANYTHING {
            set(&mut object, "additionalProperties", others);
        }
        let known = || {
            one_of_values(
                visible
                    .iter()
                    .flat_map(|each| &each.names)
                    .map(|name| Value::from(*name))
                    .collect(),
            )
        };
        if case.needs_leftover {
            object = and(
                object,
                alloc::vec![with(
                    ANYTHING,
                    "not",
                    with(ANYTHING, "propertyNames", known())
                )],
            );
        }
        if let [
            Rest {
                entries: Some((key, _)),
                level,
            },
        ] = &case.rests[..]
            && level.prefix.is_empty()
            && let Some(keys) = self.names(key, level.place)?
        {
            let folded = visible.iter().filter_map(|each| self.in_any_case(each));
            let folded = folded.map(|pattern| with(ANYTHING, "pattern", pattern));
            set(
                &mut object,
                "propertyNames",
                any_of([known(), keys].into_iter().chain(folded)),
            );
        }
        Ok(object)
    }

    fn content(&mut self, member: &Member) -> Result<Value> {
        let level = &member.level;
        match &member.content {
            Content::Field(field) => match &field.schema {
                Some(schema) => {
                    let place = Place {
                        omits_none: self.omits_none(field),
                        ..level.place
                    };
                    self.field(field, schema, place, level.requires_all)
                }
                None => Ok(ANYTHING),
            },
            Content::Payload(body) => self.payload(body, level.place),
            Content::Fixed(schema) => Ok(schema.clone()),
            Content::Inert | Content::Ruled => Ok(NOTHING),
        }
    }

    /// The pattern of a member's names, if their case is ignored.
    fn in_any_case(&self, each: &Visible<'_>) -> Option<String> {
        let delimiters_count = self.options.get_match_case_sensitive_delimiter();
        let alternatives = each
            .names
            .iter()
            .map(|name| patterns::in_any_case(name, delimiters_count));
        (self.is_complete() && rules::ignores_case(each.member.flags, self.options))
            .then(|| patterns::whole(&distinct(alternatives)))
    }

    /// The schema of the members that no field takes, and those of some among them, by pattern.
    fn leftovers(&mut self, case: &Case, visible: &[Visible<'_>]) -> Result<(Value, Map)> {
        let is_closed = match self.purpose {
            Purpose::Llm => return Ok((NOTHING, Map::new())),
            Purpose::Marshal => true,
            Purpose::Unmarshal => {
                !case.ignores_unknown
                    && (case.rejects_unknown || self.options.get_reject_unknown_members())
            }
        };
        let mut by_pattern = Map::new();
        let mut others = if is_closed { NOTHING } else { ANYTHING };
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
            let is_alone = !visible
                .iter()
                .flat_map(|each| &each.names)
                .any(|name| name.starts_with(prefix));
            by_pattern.insert(
                format!("^{}", patterns::literal(prefix)),
                if is_alone { value } else { ANYTHING },
            );
        }
        if others != ANYTHING {
            let readable = visible
                .iter()
                .filter(|each| !matches!(each.member.content, Content::Ruled));
            by_pattern
                .extend(readable.filter_map(|each| Some((self.in_any_case(each)?, ANYTHING))));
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
            Some(pattern) => {
                json!({"not": {"propertyNames": {"not": {"pattern": Value::from(pattern)}}}})
            }
            None => any_of(each.names.iter().map(|name| has(name))),
        }
    }

    /// Says which members must be there, and which may not be there together.
    fn with_presence(&self, mut object: Value, visible: &[Visible<'_>]) -> Value {
        let (mut required, mut dependent, mut conditions) =
            (Vec::new(), Map::<Vec<&str>>::new(), Vec::new());
        for each in visible.iter().filter(|each| each.is_required) {
            let has_one_name = each.names.len() == 1 && self.in_any_case(each).is_none();
            let option = each.member.level.options.last();
            let openers = (visible.iter()).filter(|other| {
                option.is_some_and(|option| other.member.level.options.contains(option))
            });
            let openers = openers
                .filter(|other| self.reads() || !matches!(other.member.content, Content::Inert));
            let openers = openers
                .flat_map(|other| &other.names)
                .filter(|name| !each.names.contains(name));
            match (option, has_one_name) {
                (None, true) => required.push(each.names[0]),
                (None, false) => conditions.push(self.is_present(each)),
                (Some(_), true) => {
                    openers.for_each(|name| dependent.entry(name).or_default().push(each.names[0]))
                }
                (Some(_), false) => {
                    let is_some = with(ANYTHING, "if", any_of(openers.map(|name| has(name))));
                    conditions.push(with(is_some, "then", self.is_present(each)));
                }
            }
        }
        // A name and its alias are duplicates.
        let mut clashes = Vec::new();
        let read = visible
            .iter()
            .filter(|each| !matches!(each.member.content, Content::Ruled));
        for each in read.filter(|_| !self.options.get_allow_duplicate_names()) {
            for (index, name) in each.names.iter().enumerate() {
                clashes.extend(
                    each.names[..index]
                        .iter()
                        .map(|earlier| with(ANYTHING, "required", [*earlier, *name])),
                );
            }
        }
        if !clashes.is_empty() {
            conditions.push(with(ANYTHING, "not", any_of(clashes)));
        }
        if !required.is_empty() {
            set(&mut object, "required", required);
        }
        if !dependent.is_empty() {
            set(
                &mut object,
                "dependentRequired",
                Value::from_iter(dependent),
            );
        }
        and(object, conditions)
    }
}
