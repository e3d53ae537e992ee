//! What each operation does to a draft.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::draft::{Container, Item, Node, Rank, size_limit};
use super::rope::Rope;
use super::text::{scalar_options, split, write};
use super::{Operation, Patch, unlimited};
use crate::error::{Error, ErrorKind, Result, Shown};
use crate::options::Options;
use crate::pointer::Pointer;
use crate::text::Kind;
use crate::text::grammar::too_deep;
use crate::typed::merging::{name_comes_twice, result_too_large};
use crate::value::Value;
use crate::value::convert::without_line;
use crate::value::edit::{holds_no_items, insertion_index, nothing_at};
use crate::wire::exact::Exact;
use crate::wire::outline::{Outline, Part, unquoted};

/// Patches the text of the innermost value that holds all the paths, and reads that back.
pub(super) fn apply_to_value(patch: &Patch, target: &mut Value, options: &Options) -> Result<()> {
    let through_text = |value: &mut Value, depth| {
        let text = of_value().marshal(value)?;
        if let Some(patched) = apply(patch, &text, options, Some(depth))? {
            let reading = of_value().max_stack_bytes(options.get_max_stack_bytes());
            *value = reading.unmarshal(&patched).map_err(without_line)?;
        }
        Ok(())
    };
    let members = patch.iter().map(Operation::members);
    let paths = members.flat_map(|(_, from, path, _)| from.into_iter().chain([path]));
    let parents = paths.map(|path| path.parent().unwrap_or_default());
    let shared = parents.reduce(|shared, path| {
        let pairs = shared.tokens().zip(path.tokens());
        Pointer::from_iter(pairs.map_while(|(left, right)| (left == right).then_some(left)))
    });
    // A limit on the size is about the whole target, and so is an error.
    let is_limited = options.get_max_value_bytes() != Options::new().get_max_value_bytes();
    if let Some(shared) = shared.filter(|shared| !is_limited && *shared != "")
        && let Some(inner) = target.pointer_mut(&shared)
        && let depth @ ..=16 = shared.tokens().count()
        && through_text(inner, depth).is_ok()
    {
        return Ok(());
    }
    through_text(target, 0)
}

/// With its point, a whole float is still a float when it is read.
fn of_value() -> Options {
    unlimited().format_float_with_point(true)
}

/// Applies `patch` to text that is valid. `None` if it changes nothing.
///
/// The text of a `Value` comes with the `depth` at which it stands. Any other is a person's, whose
/// spelling stays when an equal value is put in its place.
pub(super) fn apply(
    patch: &Patch,
    text: &str,
    options: &Options,
    depth: Option<usize>,
) -> Result<Option<String>> {
    let layout = &depth.map_or_else(|| options.clone(), |_| of_value());
    let (scalars, mut values, mut given) = (scalar_options(layout), Vec::new(), text.len());
    for (index, operation) in patch.iter().enumerate() {
        let (_, _, path, value) = operation.members();
        let value = scalars.marshal(&value);
        values.push(value.map_err(|error| blame(error, patch, index))?);
        given += values[index].len() + path.as_str().len();
    }
    let values = Vec::from_iter(values.iter().map(|value| Outline::new(value)));
    let (outline, limit) = (Outline::new(text), size_limit(given, options));
    let mut draft = Draft {
        root: Node::new(outline.root(), Some("")),
        containers: BTreeMap::new(),
        numbers: BTreeMap::new(),
        max_depth: options.get_max_depth().min(Value::MAX_DEPTH),
        depth: depth.unwrap_or(0),
        keeps_spelling: depth.is_none(),
        is_changed: false,
    };
    for (index, (operation, value)) in patch.iter().zip(&values).enumerate() {
        let most = draft.root.size().max(limit as u64);
        match draft.perform(operation, value.root(), Rank::Added(index)) {
            Ok(()) if draft.root.size() <= most => {}
            Ok(()) => return Err(blame(result_too_large(limit), patch, index)),
            Err(error) => return Err(blame(error, patch, index)),
        }
    }
    let written = || write(&draft.root, text, outline.root().text, layout, given, limit);
    draft.is_changed.then(written).transpose()
}

struct Draft<'a> {
    root: Node<'a>,
    /// By the address of their text, what has been taken apart, so that it is done once for all copies.
    containers: BTreeMap<*const u8, Container<'a>>,
    numbers: BTreeMap<*const u8, Exact<'a>>,
    /// How many tokens of each path lead to the root.
    depth: usize,
    max_depth: usize,
    keeps_spelling: bool,
    is_changed: bool,
}

/// Where one token of a path leads.
struct Place<'a> {
    container: Container<'a>,
    index: usize,
    /// The item that is there, or in an array would move on to make room.
    item: Option<Rc<Item<'a>>>,
    is_member: bool,
}

impl<'a> Draft<'a> {
    fn perform(&mut self, operation: &'a Operation, value: Part<'a>, rank: Rank) -> Result<()> {
        let bare = |node| Item::new(None, node, rank);
        match operation {
            Operation::Add { path, .. } | Operation::Replace { path, .. } => {
                let adds = matches!(operation, Operation::Add { .. });
                let places = self.follow(path)?;
                if self.keeps_spelling
                    && (!adds || places.last().is_none_or(|place| place.is_member))
                    && let Some(old) = self.end_of(&places)
                    && self.equals(old, value).unwrap_or(false)
                {
                    return Ok(());
                }
                let item = bare(Node::new(value, None));
                self.put(path, places, &item, adds.then_some(rank))
            }
            Operation::Remove { path } => self.remove(path).map(drop),
            Operation::Move { from, path } if from == path => self.get(from).map(drop),
            Operation::Move { from, path } if from.contains(path) => {
                let message = "a value cannot be moved into itself";
                Err(Error::new(ErrorKind::InvalidValue, message))
            }
            Operation::Move { from, path } => {
                let (item, places) = (self.remove(from)?, self.follow(path)?);
                self.put(path, places, &item, Some(rank))
            }
            Operation::Copy { from, path } => {
                let (node, places) = (self.get(from)?, self.follow(path)?);
                self.put(path, places, &bare(node), Some(rank))
            }
            Operation::Test { path, .. } => {
                let node = self.get(path)?;
                match self.equals(node, value)? {
                    true => Ok(()),
                    false => Err(Error::new(ErrorKind::TestFailed, "another value is there")),
                }
            }
        }
    }

    /// The elements of a container in order, or its members by name.
    fn open(&mut self, node: &Node<'a>) -> Container<'a> {
        if let Some(changed) = &node.changed {
            return changed.clone();
        }
        let known = self.containers.entry(node.part.text.as_ptr());
        let take_apart = || {
            let (mut items, layout) = split(node);
            items.sort_by(|left, right| left.name.cmp(&right.name));
            Container::new(items, layout)
        };
        known.or_insert_with(take_apart).clone()
    }

    /// The place for each token of `path`. Each has an item, but perhaps the last.
    fn follow(&mut self, path: &Pointer) -> Result<Vec<Place<'a>>> {
        let mut places = Vec::new();
        for token in path.tokens().skip(self.depth) {
            let so_far = |len| Pointer::from_iter(path.tokens().take(len));
            let node = self
                .end_of(&places)
                .ok_or_else(|| nothing_at(&so_far(places.len())))?;
            if node.part.height() == 0 {
                let kind = Kind::of(node.part.text.as_bytes()[0]).unwrap_or(Kind::Null);
                return Err(holds_no_items(path, kind));
            }
            let (container, is_member) = (self.open(&node), node.part.is_object());
            let (index, item) = if is_member {
                find(&container.items, &token)?
            } else {
                let index =
                    insertion_index(&token, container.items.len, || so_far(places.len() + 1))?;
                (index, container.items.get(index).cloned())
            };
            places.push(Place {
                container,
                index,
                item,
                is_member,
            });
        }
        Ok(places)
    }

    fn end_of(&self, places: &[Place<'a>]) -> Option<Node<'a>> {
        match places.last() {
            Some(place) => place.item.as_ref().map(|item| item.node.clone()),
            None => Some(self.root.clone()),
        }
    }

    fn get(&mut self, path: &Pointer) -> Result<Node<'a>> {
        let places = self.follow(path)?;
        self.end_of(&places).ok_or_else(|| nothing_at(path))
    }

    /// Takes out the item at the end of `places` if it `removes`, and puts `new` there. That changes
    /// each container on the way.
    fn splice(&mut self, mut places: Vec<Place<'a>>, mut removes: bool, mut new: Option<Item<'a>>) {
        while let Some(mut place) = places.pop() {
            place.container.items.splice(place.index, removes, new);
            let outer = places.last_mut().and_then(|outer| outer.item.take());
            (removes, new) = (true, outer.map(Rc::unwrap_or_clone));
            let node = new.as_mut().map_or(&mut self.root, |item| &mut item.node);
            node.changed = Some(place.container);
        }
        self.is_changed = true;
    }

    fn remove(&mut self, path: &Pointer) -> Result<Rc<Item<'a>>> {
        let places = self.follow(path)?;
        let Some(place) = places.last() else {
            let message = "the whole document cannot be removed";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        };
        let item = place.item.clone().ok_or_else(|| nothing_at(path))?;
        self.splice(places, true, None);
        Ok(item)
    }

    /// Adds the value and comments of `cargo` with the given rank. With none, it only replaces a value.
    fn put(
        &mut self,
        path: &'a Pointer,
        places: Vec<Place<'a>>,
        cargo: &Item<'a>,
        rank: Option<Rank>,
    ) -> Result<()> {
        let node = cargo.node.clone();
        if node.height() > self.max_depth.saturating_sub(self.depth + places.len()) {
            return Err(too_deep(self.max_depth));
        }
        let Some(place) = places.last() else {
            (self.root, self.is_changed) = (node, true);
            return Ok(());
        };
        let replaces = place.is_member || rank.is_none();
        let old = place.item.clone().filter(|_| replaces);
        let name = path.last_token().filter(|_| place.is_member);
        let mut item = match (&old, rank) {
            (Some(old), _) => Item::clone(old),
            (None, Some(rank)) => Item::new(name, node.clone(), rank),
            (None, None) => return Err(nothing_at(path)),
        };
        item.node = node;
        if old.is_none() || cargo.has_comments() {
            item.comments.clone_from(&cargo.comments);
        }
        self.splice(places, old.is_some(), Some(item));
        Ok(())
    }

    /// Takes time in proportion to `value`, which is part of the patch.
    fn equals(&mut self, node: Node<'a>, value: Part<'a>) -> Result<bool> {
        let mut pending = alloc::vec![(node, value)];
        while let Some((node, value)) = pending.pop() {
            if value.height() == 0 && self.scalar_equals(node.part.text, value.text) {
                continue;
            } else if !value.is_like(node.part) {
                return Ok(false);
            }
            let items = self.open(&node).items;
            if items.len != value.entries().count() {
                return Ok(false);
            }
            for (index, entry) in value.entries().enumerate() {
                let item = match value.is_object() {
                    true => find(&items, &unquoted(entry.name))?.1,
                    false => items.get(index).cloned(),
                };
                let Some(item) = item else { return Ok(false) };
                pending.push((item.node.clone(), entry.value));
            }
        }
        Ok(true)
    }

    fn scalar_equals(&mut self, own: &'a str, other: &'a str) -> bool {
        /// No byte of a string has a longer spelling than `\u0000`.
        const LONGEST_ESCAPE: usize = 6;
        match [own, other].map(|text| Kind::of(text.as_bytes()[0])) {
            [Some(Kind::String), Some(Kind::String)] => {
                own.len() <= LONGEST_ESCAPE * other.len() && unquoted(own) == unquoted(other)
            }
            [Some(Kind::Number), Some(Kind::Number)] if own != other => {
                let known = self.numbers.entry(own.as_ptr());
                *known.or_insert_with(|| Exact::of(own)) == Exact::of(other)
            }
            _ => own == other,
        }
    }
}

/// Where the member `name` is or would go, and that member.
fn find<'a>(members: &Rope<'a>, name: &str) -> Result<(usize, Option<Rc<Item<'a>>>)> {
    let index = members.count_before(name);
    let named = |index| members.get(index).filter(|item| item.name == name);
    match named(index + 1) {
        Some(_) => Err(name_comes_twice(name)),
        None => Ok((index, named(index).cloned())),
    }
}

/// Says which operation failed. As for `from_value`, the offset is into the patch's compact text.
#[cold]
fn blame(error: Error, patch: &Patch, index: usize) -> Error {
    let (op, _, path, _) = patch[index].members();
    let (path, reason) = (Shown(path.as_str()), error.reason());
    let message = format!("operation {index} ({op} \"{path}\") failed: {reason}");
    let hint = error.hint().unwrap_or_default().to_string();
    let size = |operation| crate::calls::marshal(operation).map_or(0, |text| text.len() as u64);
    let offset = 1 + index as u64 + patch[..index].iter().map(size).sum::<u64>();
    let pointer = Pointer::from_iter([index.to_string()]);
    let error = Error::new(error.kind(), message).with_hint(hint);
    error.at(pointer, offset).finish()
}
