//! Learns the sequences of names that objects have, to predict the next name.
//!
//! The sequences form a trie, and no path in it has a name twice. While an object follows a path,
//! each of its names takes one comparison, with no scan and no search for a duplicate. Once it
//! leaves the trie, the names on its path go to [`Names`], which takes over.
//!
//! A node stands for some text of the input. For the steps that is a name in its quotes. For the
//! fast path it is all that lies between two values, or between one and the end of its object. So the
//! two never start alike, and neither can take the other's node for its own.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::scanned::{InlineStr, Padded};
use super::{Decoder, Span};
use crate::error::Result;
use crate::options::switches::ALLOW_DUPLICATE_NAMES;
use crate::text::grammar::Container;
use crate::text::names::{Names, fingerprint};
use crate::wire::chunk;
use crate::wire::simd::{WIDTH, equal_lanes};

/// Learning starts after this many objects, so that small inputs allocate nothing.
const WARM_UP: u8 = 12;
/// These bound the memory and the time that any input can spend here.
const MOST_NODES: usize = 1024;
const LONGEST_PATH: u8 = 64;
const PROBES: usize = 4;
const LONGEST_TEXT: usize = 4 * WIDTH;

/// The index of a node. The first stands for the empty path, and for an object that has left.
pub(super) type Shape = u16;
pub(super) const NO_SHAPE: Shape = 0;

#[repr(C, align(64))]
pub(super) struct Node {
    text: [u8; LONGEST_TEXT],
    /// For each half of `text`, the bytes that do not count.
    spare: [u32; 2],
    /// The child that was taken last.
    next: Shape,
    /// The start of the last object inside this member's value.
    inner: Shape,
    parent: Shape,
    len: u8,
    path_len: u8,
    /// Unescaped. The end of an object has none, and is on no path.
    name: Option<InlineStr<5>>,
}

#[derive(Default)]
pub(super) struct Shapes {
    nodes: Vec<Node>,
    /// The nodes, by a hash of their parent and their text.
    table: Box<[Shape]>,
    objects_seen: u8,
}

impl Node {
    fn new(parent: Shape, path_len: u8, text: &[u8], name: Option<&[u8]>) -> Option<Self> {
        let mut padded = [0; LONGEST_TEXT];
        padded.get_mut(..text.len())?.copy_from_slice(text);
        let spare = u64::MAX << 1 << (text.len() - 1);
        Some(Self {
            text: padded,
            spare: [spare as u32, (spare >> 32) as u32],
            next: NO_SHAPE,
            inner: NO_SHAPE,
            parent,
            len: text.len() as u8,
            path_len,
            name: match name {
                Some(name) => Some(InlineStr::new(str::from_utf8(name).ok()?)?),
                None => None,
            },
        })
    }

    /// The length of the text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn len(&self) -> usize {
        self.len.into()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn name(&self) -> Option<Padded<'_>> {
        self.name.as_ref().map(InlineStr::padded)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn starts(&self, input: &[u8; LONGEST_TEXT]) -> bool {
        self.half_matches(0, input) && (self.len() <= 2 * WIDTH || self.half_matches(1, input))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn half_matches(&self, half: usize, input: &[u8; LONGEST_TEXT]) -> bool {
        let (own, input, block) = (self.text.as_chunks().0, input.as_chunks().0, 2 * half);
        let low = equal_lanes(&own[block], &input[block]);
        low | equal_lanes(&own[block + 1], &input[block + 1]) << WIDTH | self.spare[half]
            == u32::MAX
    }
}

impl Shapes {
    /// The node that last came after `from`, or started an object inside it, if its text is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn predict(
        &self,
        from: Shape,
        is_first: bool,
        bytes: &[u8],
        pos: usize,
    ) -> Option<(Shape, &Node)> {
        let from = self.nodes.get(usize::from(from))?;
        let guess = if is_first { from.inner } else { from.next };
        let node = self.nodes.get(usize::from(guess))?;
        node.starts(chunk(bytes, pos)?).then_some((guess, node))
    }

    /// The names from `shape` back to the first.
    fn path(&self, shape: Shape) -> impl Iterator<Item = &[u8]> {
        let node = |shape: Shape| (shape != NO_SHAPE).then(|| &self.nodes[usize::from(shape)]);
        let nodes = core::iter::successors(node(shape), move |child| node(child.parent));
        nodes.filter_map(|node| Some(node.name()?.as_str().as_bytes()))
    }

    /// Takes the step over `text` that was not predicted, if the trie has or can add it.
    #[inline]
    pub(super) fn learn(
        &mut self,
        from: Shape,
        is_first: bool,
        text: &[u8],
        name: Option<&[u8]>,
    ) -> Option<Shape> {
        self.warm_up()?;
        let has_parent = !is_first && name.is_some();
        let parent = if has_parent { from } else { NO_SHAPE };
        let shape = self.child(parent, text, name)?;
        let from = &mut self.nodes[usize::from(from)];
        match is_first {
            true => from.inner = shape,
            false => from.next = shape,
        }
        Some(shape)
    }

    /// The start of the paths that belong to one reader of unknown members. Nothing is a guess for it.
    #[inline]
    pub(super) fn root_of(&mut self, [first, second]: [usize; 2], flags: u64) -> Option<Shape> {
        self.warm_up()?;
        // No text of the input that a node stands for starts with the first word.
        let words = [u64::MAX, flags, second as u64, first as u64].map(u64::to_le_bytes);
        self.child(NO_SHAPE, words.as_flattened(), None)
    }

    /// Counts an object, and gives `None` until it is time to learn.
    #[inline]
    fn warm_up(&mut self) -> Option<()> {
        if self.nodes.is_empty() {
            self.objects_seen += 1;
            (self.objects_seen > WARM_UP).then(|| self.begin())?;
        }
        Some(())
    }

    /// The first node is the guess until there is a better one. As a bare closing brace, it is
    /// right wherever it matches.
    #[cold]
    fn begin(&mut self) {
        self.nodes.reserve(32);
        self.nodes.extend(Node::new(NO_SHAPE, 0, b"}", None));
        self.table = alloc::vec![NO_SHAPE; 2 * MOST_NODES].into();
    }

    fn child(&mut self, parent: Shape, text: &[u8], name: Option<&[u8]>) -> Option<Shape> {
        let hash = fingerprint(name.unwrap_or(text)) as usize;
        let home = hash ^ (usize::from(parent) * 0x9e37 + text.len() * 0x79b9);
        for probe in 0..PROBES {
            let slot = home.wrapping_add(probe) % (2 * MOST_NODES);
            let shape = self.table[slot];
            if shape == NO_SHAPE {
                self.table[slot] = self.add(parent, text, name)?;
                return Some(self.table[slot]);
            }
            let node = &self.nodes[usize::from(shape)];
            if node.parent == parent && node.text.get(..node.len()) == Some(text) {
                return Some(shape);
            }
        }
        None
    }

    #[inline(never)]
    fn add(&mut self, parent: Shape, text: &[u8], name: Option<&[u8]>) -> Option<Shape> {
        let path_len = self.nodes[usize::from(parent)].path_len + 1;
        let fits = self.nodes.len() < MOST_NODES && path_len <= LONGEST_PATH;
        if !fits || name.is_some_and(|name| self.path(parent).any(|earlier| earlier == name)) {
            return None;
        }
        self.nodes.push(Node::new(parent, path_len, text, name)?);
        Some((self.nodes.len() - 1) as Shape)
    }

    /// Gives `names` those that the object at `depth` has had.
    #[inline(never)]
    pub(super) fn hand_over(&self, shape: Shape, depth: usize, names: &mut Names, input: &[u8]) {
        for name in self.path(shape) {
            names.insert(depth, name, None, input);
        }
    }
}

impl Decoder<'_> {
    /// Reads and marks the name at `pos`, and refuses a duplicate unless those are allowed. Also
    /// tells whether the name is new to its object, all of whose names must be read by this step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scan_name_by_shape(&mut self, pos: usize) -> Result<(Span, bool)> {
        let (top, input) = (&mut self.stack.top, self.input.bytes());
        if let Some((shape, node)) = self.shapes.predict(top.shape, top.mark == 0, input, pos) {
            top.shape = shape;
            let span = Span::plain(pos, pos + node.len());
            self.mark_name(pos);
            return Ok((span, true));
        }
        let (span, is_new) = self.unpredicted_name(pos)?;
        Ok((span, is_new))
    }

    /// Lets the token calls go on with an object that was read by shape, and still find duplicates.
    pub(super) fn recall_shape_names(&mut self) {
        let top = &mut self.stack.top;
        if top.container == Container::Object && top.mark != 0 {
            let shape = core::mem::replace(&mut top.shape, NO_SHAPE);
            self.hand_over_names(shape);
        }
    }

    /// Remembers one by one the names that have led the innermost object to `shape`.
    #[inline]
    pub(super) fn hand_over_names(&mut self, shape: Shape) {
        let (depth, input) = (self.stack.depth(), self.input.bytes());
        self.shapes.hand_over(shape, depth, &mut self.names, input);
    }

    /// Steps on by the name just read. If the object leaves the trie there, its names are handed over.
    #[inline]
    pub(super) fn learn_name(&mut self, from: Shape, is_first: bool, span: Span) -> Option<Shape> {
        let text = &self.input.bytes()[span.quote..span.end];
        let name = span.is_plain.then(|| &text[1..text.len() - 1]);
        let shape = name.and_then(|name| self.shapes.learn(from, is_first, text, Some(name)));
        if shape.is_none() && !is_first {
            self.hand_over_names(from);
        }
        shape
    }

    #[inline(never)]
    fn unpredicted_name(&mut self, pos: usize) -> Result<(Span, bool)> {
        let (from, is_first) = (self.stack.top.shape, self.stack.top.mark == 0);
        let span = self.name(pos)?;
        if is_first || from != NO_SHAPE {
            let shape = self.learn_name(from, is_first, span);
            self.stack.top.shape = shape.unwrap_or(NO_SHAPE);
            if shape.is_some() {
                return Ok((span, true));
            }
        }
        let is_new = self.note_name(span);
        if !is_new && !self.options.has(ALLOW_DUPLICATE_NAMES) {
            return Err(self.duplicate(self.offset_of(span.quote)));
        }
        Ok((span, is_new))
    }
}
