//! A text while it is being changed. The text is only borrowed, so a change that fails harms nothing.
//!
//! A container is split into items only when a change goes through it. A copy shares what it copies,
//! so a patch that multiplies its target meets the size limit before any memory is spent.

use alloc::borrow::Cow;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::rope::Rope;
use super::text::{ItemText, Layout};
use crate::options::Options;
use crate::wire::outline::Part;

#[derive(Clone)]
pub(super) struct Node<'a> {
    /// The value as it was given.
    pub(super) part: Part<'a>,
    /// The indentation of the line that it starts on. A new value has none, and is laid out anew.
    pub(super) indent: Option<&'a str>,
    pub(super) changed: Option<Container<'a>>,
}

#[derive(Clone)]
pub(super) struct Container<'a> {
    pub(super) items: Rope<'a>,
    pub(super) layout: Rc<Layout<'a>>,
}

#[derive(Clone)]
pub(super) struct Item<'a> {
    /// Empty in an array.
    pub(super) name: Cow<'a, str>,
    /// The length of the name's JSON and its colon.
    pub(super) name_size: usize,
    pub(super) node: Node<'a>,
    pub(super) rank: Rank,
    /// The text of the item whose comments this one has.
    pub(super) comments: Option<Rc<ItemText<'a>>>,
}

/// The order in which members are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    First,
    /// It has this index in its container's text.
    Original(usize),
    Added(usize),
}

impl<'a> Container<'a> {
    pub(super) fn new(items: Vec<Item<'a>>, layout: Layout<'a>) -> Self {
        let (items, layout) = (Rope::new(items), layout.into());
        Self { items, layout }
    }
}

impl<'a> Node<'a> {
    pub(super) fn new(part: Part<'a>, indent: Option<&'a str>) -> Self {
        Self {
            part,
            indent,
            changed: None,
        }
    }

    /// The length of its JSON. That of a changed container is counted without its whitespace.
    pub(super) fn size(&self) -> u64 {
        let changed = self.changed.as_ref();
        changed.map_or(self.part.text.len() as u64, |it| {
            it.items.size.saturating_add(1).max(2)
        })
    }

    pub(super) fn height(&self) -> usize {
        let changed = self.changed.as_ref();
        changed.map_or(self.part.height(), |it| it.items.height + 1)
    }
}

impl<'a> Item<'a> {
    /// An item with no comments, and no name unless it is a member.
    pub(super) fn new(name: Option<Cow<'a, str>>, node: Node<'a>, rank: Rank) -> Self {
        Self {
            name_size: name.as_ref().map_or(0, |name| name.len() + r#""":"#.len()),
            name: name.unwrap_or_default(),
            node,
            rank,
            comments: None,
        }
    }

    pub(super) fn has_comments(&self) -> bool {
        self.comments.as_ref().is_some_and(|text| text.has_comments)
    }

    /// With the comma or bracket that follows it.
    pub(super) fn size(&self) -> u64 {
        self.node.size().saturating_add(self.name_size as u64 + 1)
    }
}

/// How long a text may become, when it and the changes to it are so long together.
pub(super) fn size_limit(given: usize, options: &Options) -> usize {
    let allowed = given.saturating_add(given.saturating_mul(16).max(16 << 20));
    let unless_set = Options::new().max_value_bytes(allowed.min(options.get_max_value_bytes()));
    let limit = unless_set.join(options).get_max_value_bytes();
    limit.min(isize::MAX as usize)
}
