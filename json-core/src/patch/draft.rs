//! A document while it is being patched. Its source, a value or a text, is only borrowed, so a
//! patch that fails has changed nothing.
//!
//! A container is split into items only when a path goes through it. A copy shares what it copies,
//! so a patch that multiplies its target meets the size limit before any memory is spent.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::rope::Rope;
use super::text::{ItemText, Layout};
use super::values::string_size;
use crate::options::Options;
use crate::value::Value;

/// An index into [`Draft::containers`].
pub(super) type Id = usize;

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    /// With the length of its JSON.
    Scalar(Source<'a>, u64),
    Container(Id),
}

/// A value as it was given.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Value(&'a Value),
    Text(&'a str),
}

#[derive(Clone)]
pub(super) struct Container<'a> {
    pub(super) source: Source<'a>,
    /// A source's containers are numbered as they open. This is the first that follows this one.
    pub(super) next: Id,
    /// The length of its JSON.
    pub(super) size: u64,
    /// How many levels it has, itself included. It may have fewer if it `is_height_stale`.
    pub(super) height: usize,
    pub(super) is_height_stale: bool,
    pub(super) is_changed: bool,
    /// It may be shared unless this is the draft's epoch.
    pub(super) epoch: usize,
    /// The elements in order or the members by name, once a path has gone through it.
    pub(super) items: Option<Rope<Item<'a>>>,
    pub(super) layout: Layout<'a>,
}

#[derive(Clone)]
pub(super) struct Item<'a> {
    /// Empty in an array.
    pub(super) name: Cow<'a, str>,
    pub(super) node: Node<'a>,
    pub(super) rank: Rank,
    /// The index in [`Draft::item_texts`] of the item whose comments this one has.
    pub(super) comments: Option<usize>,
}

/// The order in which members are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// It has this index in its container's source.
    Original(usize),
    /// The operation with this index put it here.
    Added(usize),
}

pub(super) struct Draft<'a> {
    pub(super) root: Node<'a>,
    pub(super) containers: Vec<Container<'a>>,
    pub(super) item_texts: Vec<ItemText<'a>>,
    /// How many copies have been made.
    pub(super) epoch: usize,
    pub(super) is_text: bool,
    pub(super) is_changed: bool,
    pub(super) options: &'a Options,
}

impl Container<'_> {
    pub(super) fn is_object(&self) -> bool {
        match self.source {
            Source::Value(value) => value.is_object(),
            Source::Text(text) => text.starts_with('{'),
        }
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(is_text: bool, options: &'a Options) -> Self {
        Self {
            root: Node::Scalar(Source::Text("null"), 4),
            containers: Vec::new(),
            item_texts: Vec::new(),
            epoch: 0,
            is_text,
            is_changed: false,
            options,
        }
    }

    /// Numbers a container that has opened. Its size, height and successor are yet to be set.
    pub(super) fn add_container(&mut self, source: Source<'a>) -> Id {
        self.containers.push(Container {
            source,
            next: 0,
            size: 0,
            height: 1,
            is_height_stale: false,
            is_changed: false,
            epoch: self.epoch,
            items: None,
            layout: Layout::default(),
        });
        self.containers.len() - 1
    }

    /// Records that the container `id`, which is inside `outer`, has closed.
    pub(super) fn close_container(&mut self, id: Id, outer: Option<Id>) {
        self.containers[id].next = self.containers.len();
        if let Some(outer) = outer {
            let height = self.containers[id].height + 1;
            let outer = &mut self.containers[outer].height;
            *outer = height.max(*outer);
        }
    }

    /// The items of a container, which is split now if it has not been.
    pub(super) fn items(&mut self, id: Id) -> &mut Rope<Item<'a>> {
        let items = self.containers[id].items.take().unwrap_or_else(|| {
            let mut items = match self.containers[id].source {
                Source::Value(value) => self.split_value(id, value),
                Source::Text(text) => self.split_text(id, text),
            };
            if self.containers[id].is_object() {
                items.sort_by(|left, right| left.name.cmp(&right.name));
            }
            Rope::new(items)
        });
        self.containers[id].items.insert(items)
    }

    /// The items of a container that has been split, in the order in which they are written.
    pub(super) fn written_items(&self, id: Id) -> Vec<&Item<'a>> {
        let container = &self.containers[id];
        let mut items = container.items.as_ref().map_or(Vec::new(), Rope::to_vec);
        if container.is_object() {
            items.sort_unstable_by_key(|item| item.rank);
        }
        items
    }

    /// The container to change in the place of `id`: itself, or a copy if it may be shared.
    pub(super) fn unshared(&mut self, mut id: Id) -> Id {
        self.items(id);
        if self.containers[id].epoch != self.epoch {
            self.containers.push(self.containers[id].clone());
            id = self.containers.len() - 1;
        }
        let container = &mut self.containers[id];
        (container.epoch, container.is_changed) = (self.epoch, true);
        container.is_height_stale = true;
        id
    }

    pub(super) fn source(&self, node: Node<'a>) -> Source<'a> {
        match node {
            Node::Scalar(source, _) => source,
            Node::Container(id) => self.containers[id].source,
        }
    }

    pub(super) fn size(&self, node: Node<'_>) -> u64 {
        match node {
            Node::Scalar(_, size) => size,
            Node::Container(id) => self.containers[id].size,
        }
    }

    /// What an item adds to the size of the container `id`, apart from a comma.
    pub(super) fn item_size(&self, id: Id, item: &Item<'_>) -> u64 {
        let name = match self.containers[id].is_object() {
            true => string_size(&item.name) + 1,
            false => 0,
        };
        let comments = item
            .comments
            .map_or(0, |at| self.item_texts[at].comments_len());
        self.size(item.node).saturating_add(name + comments as u64)
    }

    /// At least the number of levels in `node`.
    pub(super) fn height_bound(&self, node: Node<'_>) -> usize {
        match node {
            Node::Scalar(..) => 0,
            Node::Container(id) => self.containers[id].height,
        }
    }

    /// Makes [`height_bound`](Self::height_bound) exact for `node`.
    pub(super) fn refresh_height(&mut self, node: Node<'_>) {
        let stale = |draft: &Self, node| match node {
            Node::Container(id) if draft.containers[id].is_height_stale => Some((id, false)),
            _ => None,
        };
        let mut pending = Vec::from_iter(stale(self, node));
        while let Some((id, are_children_fresh)) = pending.pop() {
            if !self.containers[id].is_height_stale {
                continue;
            }
            let children = self.written_items(id).into_iter().map(|item| item.node);
            if are_children_fresh {
                let highest = children.map(|child| self.height_bound(child)).max();
                self.containers[id].height = 1 + highest.unwrap_or(0);
                self.containers[id].is_height_stale = false;
            } else {
                pending.push((id, true));
                pending.extend(children.filter_map(|child| stale(self, child)));
            }
        }
    }
}
