//! What each operation does to a draft.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::draft::{Draft, Id, Item, Node, Rank, Source};
use super::values::children;
use super::{Operation, Patch};
use crate::error::{Error, ErrorKind, Result, Shown};
use crate::pointer::{Pointer, array_index};
use crate::text::Kind;
use crate::text::grammar::too_deep;
use crate::typed::merging::{name_comes_twice, result_too_large};
use crate::value::Value;
use crate::value::depth::check_room_to_drop;
use crate::value::edit::{holds_no_items, insertion_index, nothing_at};
use crate::wire::string::contents_lossy;

/// A value on its way to a new place, with the comments that go with it.
type Cargo<'a> = (Node<'a>, Option<usize>);

/// The place of an item in a container.
enum Slot {
    Taken(usize),
    Free(usize),
}

impl<'a> Draft<'a> {
    pub(super) fn apply(&mut self, patch: &'a Patch) -> Result<()> {
        for (index, operation) in patch.iter().enumerate() {
            let before = self.size(self.root);
            self.perform(operation, Rank::Added(index))
                .and_then(|()| self.check_growth(before, self.size(self.root)))
                .map_err(|error| blame(error, patch, index))?;
        }
        Ok(())
    }

    /// Refuses a size that is past the limit, unless it is no more than it was `before`.
    pub(super) fn check_growth(&self, before: u64, size: u64) -> Result<()> {
        let limit = self.options.get_max_value_bytes().min(isize::MAX as usize);
        if size <= before.max(limit as u64) {
            return Ok(());
        }
        Err(result_too_large(limit))
    }

    fn perform(&mut self, operation: &'a Operation, rank: Rank) -> Result<()> {
        match operation {
            Operation::Add { path, value } => self.set(path, value, Some(rank)),
            Operation::Replace { path, value } => self.set(path, value, None),
            Operation::Remove { path } => self.remove(path).map(drop),
            Operation::Move { from, path } if from == path => self.get(from).map(drop),
            Operation::Move { from, path } if from.contains(path) => {
                let message = "a value cannot be moved into itself";
                Err(Error::new(ErrorKind::InvalidValue, message))
            }
            Operation::Move { from, path } => {
                let cargo = self.remove(from)?;
                self.put(path, cargo, Some(rank))
            }
            Operation::Copy { from, path } => {
                let node = self.get(from)?;
                self.epoch += 1;
                self.put(path, (node, None), Some(rank))
            }
            Operation::Test { path, value } => {
                let node = self.get(path)?;
                match self.equals(node, value)? {
                    true => Ok(()),
                    false => Err(Error::new(ErrorKind::TestFailed, "another value is there")),
                }
            }
        }
    }

    /// The node's container, on the way along `path`.
    fn container(&self, node: Node<'a>, path: &Pointer) -> Result<Id> {
        let kind = match node {
            Node::Container(id) => return Ok(id),
            Node::Scalar(Source::Value(value), _) => value.kind(),
            Node::Scalar(Source::Text(text), _) => {
                Kind::of(text.as_bytes()[0]).unwrap_or(Kind::Null)
            }
        };
        Err(holds_no_items(path, kind))
    }

    /// The place for `token` in a container. In an array it is free only if `inserts`.
    fn slot(&mut self, id: Id, token: &str, inserts: bool, path: &Pointer) -> Result<Slot> {
        let is_object = self.containers[id].is_object();
        let items = self.items(id);
        if !is_object {
            let index = insertion_index(token, items.len(), path)?;
            return Ok(match inserts || index == items.len() {
                true => Slot::Free(index),
                false => Slot::Taken(index),
            });
        }
        let index = items.partition_point(|item| *item.name < *token);
        let has_name = |index| index < items.len() && items.get(index).name == token;
        if has_name(index) && has_name(index + 1) {
            return Err(name_comes_twice(token));
        }
        Ok(match has_name(index) {
            true => Slot::Taken(index),
            false => Slot::Free(index),
        })
    }

    fn index(&mut self, id: Id, token: &str, path: &Pointer) -> Result<usize> {
        match self.slot(id, token, false, path)? {
            Slot::Taken(index) => Ok(index),
            Slot::Free(_) => Err(nothing_at(path)),
        }
    }

    fn get(&mut self, path: &Pointer) -> Result<Node<'a>> {
        path.tokens().try_fold(self.root, |node, token| {
            let id = self.container(node, path)?;
            let index = self.index(id, &token, path)?;
            Ok(self.items(id).get(index).node)
        })
    }

    /// Makes the containers along `path` ready to change. Returns them, from the root, and the
    /// innermost again.
    fn open_path(&mut self, path: &Pointer) -> Result<(Vec<Id>, Id)> {
        let mut id = self.unshared(self.container(self.root, path)?);
        self.root = Node::Container(id);
        let mut chain = alloc::vec![id];
        let mut tokens = path.tokens();
        tokens.next_back();
        for token in tokens {
            let index = self.index(id, &token, path)?;
            let child = self.items(id).get(index).node;
            let child = self.unshared(self.container(child, path)?);
            self.items(id).get_mut(index).node = Node::Container(child);
            chain.push(child);
            id = child;
        }
        Ok((chain, id))
    }

    fn resize(&mut self, chain: &[Id], removed: u64, added: u64) {
        for &id in chain {
            let size = &mut self.containers[id].size;
            *size = size.saturating_sub(removed).saturating_add(added);
        }
    }

    fn remove(&mut self, path: &Pointer) -> Result<Cargo<'a>> {
        let Some(token) = path.last_token() else {
            let message = "the whole document cannot be removed";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        };
        self.is_changed = true;
        let (chain, id) = self.open_path(path)?;
        let index = self.index(id, &token, path)?;
        let item = self.items(id).remove(index);
        let comma = u64::from(self.items(id).len() > 0);
        self.resize(&chain, self.item_size(id, &item) + comma, 0);
        Ok((item.node, item.comments))
    }

    /// As [`put`](Self::put), but text that holds `value` already keeps its spelling.
    fn set(&mut self, path: &'a Pointer, value: &'a Value, rank: Option<Rank>) -> Result<()> {
        let may_insert = |token: Cow<'_, str>| array_index::<usize>(&token).is_some();
        if self.is_text
            && !(rank.is_some() && path.last_token().is_some_and(may_insert))
            && let Ok(old) = self.get(path)
            && self.equals(old, value).unwrap_or(false)
        {
            return Ok(());
        }
        let node = self.take_value(value);
        self.put(path, (node, None), rank)
    }

    /// Adds an item of the given rank. With none, it only replaces one.
    fn put(&mut self, path: &'a Pointer, cargo: Cargo<'a>, rank: Option<Rank>) -> Result<()> {
        let (node, comments) = cargo;
        self.is_changed = true;
        let Some(token) = path.last_token() else {
            self.root = node;
            return self.check_depth(0, node);
        };
        let (chain, id) = self.open_path(path)?;
        let (index, removed, comma) = match (self.slot(id, &token, rank.is_some(), path)?, rank) {
            (Slot::Taken(index), _) => {
                let old = self.items(id).get(index).clone();
                let has_any = |&at: &usize| self.item_texts[at].has_comments();
                let comments = comments.filter(has_any).or(old.comments);
                let item = self.items(id).get_mut(index);
                (item.node, item.comments) = (node, comments);
                (index, self.item_size(id, &old), 0)
            }
            (Slot::Free(index), Some(rank)) => {
                let comma = u64::from(self.items(id).len() > 0);
                let item = Item {
                    name: token,
                    node,
                    rank,
                    comments,
                };
                self.items(id).insert(index, item);
                (index, 0, comma)
            }
            (Slot::Free(_), None) => return Err(nothing_at(path)),
        };
        let new = self.items(id).get(index).clone();
        self.resize(
            &chain,
            removed,
            self.item_size(id, &new).saturating_add(comma),
        );
        self.check_depth(chain.len(), node)?;
        for (&id, height) in chain.iter().rev().zip(self.height_bound(node) + 1..) {
            self.containers[id].height = self.containers[id].height.max(height);
        }
        Ok(())
    }

    /// Refuses to put `node` inside `depth` containers if that nests too deep.
    fn check_depth(&mut self, depth: usize, node: Node<'a>) -> Result<()> {
        let limit = self.options.get_max_depth().min(Value::MAX_DEPTH);
        let check = |draft: &Self| match draft.height_bound(node) {
            height if height > limit.saturating_sub(depth) => Err(too_deep(limit)),
            _ if draft.is_text => Ok(()),
            height => check_room_to_drop(depth + height, draft.options),
        };
        check(self).or_else(|_| {
            self.refresh_height(node);
            check(self)
        })
    }

    fn equals(&mut self, node: Node<'a>, value: &Value) -> Result<bool> {
        let mut pending = alloc::vec![(node, value)];
        while let Some((node, value)) = pending.pop() {
            let (id, rest) = match (node, children(value)) {
                (Node::Container(id), Some(rest)) => (id, rest),
                (Node::Scalar(source, _), None) if scalar_equals(source, value) => continue,
                _ => return Ok(false),
            };
            if self.containers[id].is_object() != value.is_object() {
                return Ok(false);
            }
            let mut count = 0;
            for (name, child) in rest {
                let index = match name.map(|name| self.slot(id, name, false, &Pointer::new())) {
                    Some(Ok(Slot::Taken(index))) => index,
                    Some(Err(error)) => return Err(error),
                    None if count < self.items(id).len() => count,
                    _ => return Ok(false),
                };
                pending.push((self.items(id).get(index).node, child));
                count += 1;
            }
            if count != self.items(id).len() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn scalar_equals(source: Source<'_>, value: &Value) -> bool {
    /// No byte of a string has a longer spelling than `\u0000`.
    const LONGEST_ESCAPE: usize = 6;
    match (source, value) {
        (Source::Value(own), _) => own == value,
        (Source::Text(text), Value::String(other)) => {
            text.starts_with('"')
                && text.len() <= 2 + LONGEST_ESCAPE * other.len()
                && contents_lossy(text.as_bytes(), 0).as_ref() == Some(other)
        }
        (Source::Text(text), _) => {
            !text.starts_with('"') && text.parse().is_ok_and(|own: Value| own == *value)
        }
    }
}

/// Says which operation failed. As for `from_value`, the offset is into the patch's compact text.
#[cold]
fn blame(error: Error, patch: &Patch, index: usize) -> Error {
    let (op, path) = (patch[index].parts().op, Shown(patch[index].path().as_str()));
    let message = format!(
        "operation {index} ({op} \"{path}\") failed: {}",
        error.reason()
    );
    let hint = error.hint().unwrap_or_default().to_string();
    let size = |operation| crate::calls::marshal(operation).map_or(0, |text| text.len() as u64);
    let offset = 1 + index as u64 + patch[..index].iter().map(size).sum::<u64>();
    let pointer = Pointer::from_iter([index.to_string()]);
    let error = Error::new(error.kind(), message).with_hint(hint);
    error.at(pointer, offset).finish()
}
