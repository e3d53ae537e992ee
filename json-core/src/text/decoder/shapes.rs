//! Learns the sequences of names that objects have, so that a walk can predict the next name.
//!
//! The sequences form a trie, and no path in it has a name twice. While an object follows a path,
//! each of its names takes one comparison, with no scan and no search for a duplicate. Once it
//! leaves the trie, the names on its path go to [`Names`], which takes over.

use alloc::boxed::Box;
use alloc::vec::Vec;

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
/// Room for a name and its closing quote.
const TEXT: usize = 3 * WIDTH;

/// The index of a node. The first stands for the empty path, and for an object that has left.
type Shape = u16;
const NO_SHAPE: Shape = 0;

#[repr(align(64))]
struct Node {
    text: [u8; TEXT],
    /// For each block of `text`, which bytes count.
    masks: [u16; 3],
    /// Of the name, which is written without escapes.
    len: u8,
    path_len: u8,
    parent: Shape,
    /// The child that was taken last.
    next: Shape,
    /// The first name of the last object inside this member's value.
    inner: Shape,
}

#[derive(Default)]
pub(super) struct Shapes {
    nodes: Vec<Node>,
    /// The nodes, by a hash of their parent and their name.
    table: Box<[Shape]>,
    objects_seen: u8,
    is_off: bool,
}

impl Node {
    const ROOT: Self = Self {
        text: [0; TEXT],
        masks: [0; 3],
        len: 0,
        path_len: 0,
        parent: NO_SHAPE,
        next: NO_SHAPE,
        inner: NO_SHAPE,
    };

    fn name(&self) -> &[u8] {
        &self.text[..self.len.into()]
    }

    /// Whether `input` starts with the name and its closing quote.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn starts(&self, input: &[u8; TEXT]) -> bool {
        self.block_matches(0, input)
            && (self.masks[1] == 0
                || (self.block_matches(1, input) && self.block_matches(2, input)))
    }

    #[inline(always)]
    fn block_matches(&self, block: usize, input: &[u8; TEXT]) -> bool {
        let equal = equal_lanes(&self.text.as_chunks().0[block], &input.as_chunks().0[block]);
        !equal as u16 & self.masks[block] == 0
    }
}

impl Shapes {
    /// Shapes that learn nothing.
    pub(super) fn off() -> Self {
        Self {
            is_off: true,
            ..Self::default()
        }
    }

    /// The node that is likely to come after `from`, or to start an object inside it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn guess(&self, from: Shape, is_first: bool) -> Option<(Shape, &Node)> {
        let from = self.nodes.get(usize::from(from))?;
        let guess = if is_first { from.inner } else { from.next };
        let node = self.nodes.get(usize::from(guess))?;
        (guess != NO_SHAPE).then_some((guess, node))
    }

    /// The nodes from `shape` back to the first name.
    fn path(&self, shape: Shape) -> impl Iterator<Item = &Node> {
        let node = |shape: Shape| (shape != NO_SHAPE).then(|| &self.nodes[usize::from(shape)]);
        core::iter::successors(node(shape), move |child| node(child.parent))
    }

    /// Takes the step that [`guess`](Self::guess) did not foresee, if the trie has or can add it.
    fn step(&mut self, from: Shape, is_first: bool, name: &[u8]) -> Option<Shape> {
        if self.nodes.is_empty() {
            self.objects_seen += u8::from(!self.is_off);
            if self.objects_seen <= WARM_UP {
                return None;
            }
            self.nodes.reserve(32);
            self.nodes.push(Node::ROOT);
            self.table = alloc::vec![NO_SHAPE; 2 * MOST_NODES].into();
        }
        let shape = self.child(if is_first { NO_SHAPE } else { from }, name)?;
        let from = &mut self.nodes[usize::from(from)];
        *(if is_first {
            &mut from.inner
        } else {
            &mut from.next
        }) = shape;
        Some(shape)
    }

    fn child(&mut self, parent: Shape, name: &[u8]) -> Option<Shape> {
        let home = fingerprint(name) as usize ^ usize::from(parent).wrapping_mul(0x9e37);
        for probe in 0..PROBES {
            let slot = home.wrapping_add(probe) % (2 * MOST_NODES);
            let shape = self.table[slot];
            if shape == NO_SHAPE {
                self.table[slot] = self.add(parent, name)?;
                return Some(self.table[slot]);
            }
            let node = &self.nodes[usize::from(shape)];
            if node.parent == parent && node.name() == name {
                return Some(shape);
            }
        }
        None
    }

    fn add(&mut self, parent: Shape, name: &[u8]) -> Option<Shape> {
        let path_len = self.nodes[usize::from(parent)].path_len + 1;
        let fits = self.nodes.len() < MOST_NODES && path_len <= LONGEST_PATH && name.len() < TEXT;
        if !fits || self.path(parent).any(|node| node.name() == name) {
            return None;
        }
        let mut text = [b'"'; TEXT];
        text[..name.len()].copy_from_slice(name);
        let counted = (2_u64 << name.len()) - 1;
        self.nodes.push(Node {
            text,
            masks: [0, 1, 2].map(|block| (counted >> (block * WIDTH)) as u16),
            len: name.len() as u8,
            path_len,
            parent,
            ..Node::ROOT
        });
        Some((self.nodes.len() - 1) as Shape)
    }

    /// Gives `names` those that the object at `depth` has had.
    fn hand_over(&self, shape: Shape, depth: usize, names: &mut Names, input: &[u8]) {
        for node in self.path(shape) {
            names.insert(depth, node.name(), None, input);
        }
    }
}

impl Decoder<'_> {
    /// Reads and marks the name at `pos`, and refuses a duplicate unless those are allowed. Also
    /// tells whether the name is new to its object, all of whose names must be read by this step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scan_walked_name(&mut self, pos: usize) -> Result<(Span, bool)> {
        let top = &mut self.stack.top;
        if let Some((shape, node)) = self.shapes.guess(top.shape, top.mark == 0)
            && let Some(input) = chunk(self.input.bytes(), pos + 1)
            && node.starts(input)
        {
            top.shape = shape;
            let span = Span {
                quote: pos,
                end: pos + usize::from(node.len) + 2,
                is_plain: true,
            };
            self.mark_name(pos);
            return Ok((span, true));
        }
        let (span, is_new) = self.unforeseen_name(pos)?;
        Ok((span, is_new))
    }

    /// Lets the token calls go on with an object that a walk has left, and still find duplicates.
    pub(super) fn recall_walked_names(&mut self) {
        let top = &mut self.stack.top;
        if top.container == Container::Object && top.mark != 0 {
            let shape = core::mem::replace(&mut top.shape, NO_SHAPE);
            self.shapes.hand_over(
                shape,
                self.stack.depth(),
                &mut self.names,
                self.input.bytes(),
            );
        }
    }

    #[inline(never)]
    fn unforeseen_name(&mut self, pos: usize) -> Result<(Span, bool)> {
        let (from, is_first) = (self.stack.top.shape, self.stack.top.mark == 0);
        let span = self.name(pos)?;
        if is_first || from != NO_SHAPE {
            let input = self.input.bytes();
            let name = span.is_plain.then(|| &input[span.quote + 1..span.end - 1]);
            let shape = name.and_then(|name| self.shapes.step(from, is_first, name));
            self.stack.top.shape = shape.unwrap_or(NO_SHAPE);
            if shape.is_some() {
                return Ok((span, true));
            }
            if !is_first {
                self.shapes
                    .hand_over(from, self.stack.depth(), &mut self.names, input);
            }
        }
        // A pass keeps nothing that it does not need, since it may be of any length.
        let is_forgotten = self.limit_slides && self.options.has(ALLOW_DUPLICATE_NAMES);
        let is_new = is_forgotten || self.note_name(span);
        if !is_new && !self.options.has(ALLOW_DUPLICATE_NAMES) {
            return Err(self.duplicate(self.offset_of(span.quote)));
        }
        if self.limit_slides {
            self.check_slid_name(span)?;
        }
        Ok((span, is_new))
    }
}
