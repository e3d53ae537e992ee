//! Takes values into a draft, and makes one of it again.

use alloc::borrow::Cow;
use alloc::vec::{self, Vec};

use super::draft::{Draft, Id, Item, Node, Rank, Source};
use crate::options::Options;
use crate::value::tree::Rest;
use crate::value::{Map, Value};
use crate::wire::print;

/// The members or elements of `value`, if it is an object or an array.
pub(super) fn children(value: &Value) -> Option<Rest<'_, &Value>> {
    match value {
        Value::Array(elements) => Some(Rest::Elements(elements.iter())),
        Value::Object(members) => Some(Rest::Members(members.iter())),
        _ => None,
    }
}

/// The length of the JSON for `text`.
pub(super) fn string_size(text: &str) -> u64 {
    let size = |byte| match byte {
        b'"' | b'\\' | 8 | 9 | 10 | 12 | 13 => 2,
        ..0x20 => 6,
        _ => 1,
    };
    2 + text.bytes().map(size).sum::<u64>()
}

fn scalar_size(value: &Value) -> u64 {
    match value {
        Value::String(text) => string_size(text),
        Value::Number(number) => number.text(&mut [0; print::NUMBER_ROOM]).len() as u64,
        Value::Bool(false) => 5,
        _ => 4,
    }
}

impl<'a> Draft<'a> {
    pub(super) fn of_value(value: &'a Value, options: &'a Options) -> Self {
        let mut draft = Self::new(false, options);
        draft.root = draft.take_value(value);
        draft
    }

    /// Numbers and measures the containers in `value`.
    pub(super) fn take_value(&mut self, value: &'a Value) -> Node<'a> {
        let Some(rest) = children(value) else {
            return Node::Scalar(Source::Value(value), scalar_size(value));
        };
        let root = self.add_container(Source::Value(value));
        let mut open = alloc::vec![(root, rest)];
        while let Some((id, rest)) = open.last_mut() {
            let id = *id;
            let Some((name, child)) = rest.next() else {
                open.pop();
                let outer = open.last().map(|outer| outer.0);
                self.close_container(id, outer);
                // Each item has counted what follows it, a comma or the closing bracket.
                let size = 1 + self.containers[id].size.max(1);
                self.containers[id].size = size;
                if let Some(outer) = outer {
                    self.containers[outer].size += size;
                }
                continue;
            };
            self.containers[id].size += 1 + name.map_or(0, |name| string_size(name) + 1);
            match children(child) {
                Some(rest) => open.push((self.add_container(Source::Value(child)), rest)),
                None => self.containers[id].size += scalar_size(child),
            }
        }
        Node::Container(root)
    }

    /// The items of `value`, which is the source of the container `id`.
    pub(super) fn split_value(&self, id: Id, value: &'a Value) -> Vec<Item<'a>> {
        let mut inner = id + 1;
        let item = |(index, (name, child)): (usize, (Option<&'a str>, &'a Value))| Item {
            name: Cow::Borrowed(name.unwrap_or_default()),
            node: match child {
                Value::Array(_) | Value::Object(_) => {
                    let next = self.containers[inner].next;
                    Node::Container(core::mem::replace(&mut inner, next))
                }
                scalar => Node::Scalar(Source::Value(scalar), scalar_size(scalar)),
            },
            rank: Rank::Original(index),
            comments: None,
        };
        Vec::from_iter(children(value).into_iter().flatten().enumerate().map(item))
    }

    /// The value that a draft of a value has become, unless nothing was changed.
    pub(super) fn into_changed_value(self) -> Option<Value> {
        if !self.is_changed {
            return None;
        }
        let mut open: Vec<(&str, Value, vec::IntoIter<&Item<'a>>)> = Vec::new();
        let (mut name, mut node) = ("", self.root);
        loop {
            let mut finished = match node {
                Node::Container(id) if self.containers[id].is_changed => {
                    let items = self.written_items(id);
                    let empty = match self.containers[id].is_object() {
                        true => Value::Object(Map::with_capacity(items.len())),
                        false => Value::Array(Vec::with_capacity(items.len())),
                    };
                    open.push((name, empty, items.into_iter()));
                    None
                }
                _ => match self.source(node) {
                    Source::Value(value) => Some((name, value.clone())),
                    Source::Text(_) => unreachable!("only a draft of a text holds text"),
                },
            };
            (name, node) = loop {
                let Some((_, container, rest)) = open.last_mut() else {
                    return finished.map(|(_, root)| root);
                };
                match (container, finished) {
                    (Value::Object(members), Some((name, value))) => {
                        members.insert(name.into(), value);
                    }
                    (Value::Array(elements), Some((_, value))) => elements.push(value),
                    _ => {}
                }
                if let Some(item) = rest.next() {
                    break (&*item.name, item.node);
                }
                finished = open.pop().map(|(name, container, _)| (name, container));
            };
        }
    }
}
