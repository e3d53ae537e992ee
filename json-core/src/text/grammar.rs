//! The grammar's state machine and the stack of open containers, shared by reader and writer.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::Kind;
use super::trails::Trails;
use crate::error::{Error, ErrorKind};
use crate::pointer::Pointer;
use crate::wire::string::contents_lossy;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Container {
    /// The top level.
    None,
    Array,
    Object,
}

/// What may come next at one level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expect {
    /// The first element or name, the end, or any top-level value.
    First,
    /// A comma and the next element or name, or the end.
    Next,
    /// A colon and a value.
    Colon,
    /// A top-level value after a number or literal, which must not touch it.
    AfterBare,
    /// The one value that has been lent to user code, its separator already dealt with.
    One,
    /// Nothing: user code has had its one value.
    Done,
    /// Nothing from the token calls: the crate's own code is driving this level.
    Driven,
}

#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// In an array, how many elements have begun. In an object, the stream offset of the current
    /// name, or 0 if there is none.
    pub(crate) mark: u64,
    /// The stream offset of the opening bracket.
    pub(crate) start: u64,
    pub(crate) container: Container,
    pub(crate) expect: Expect,
    /// Where an object stands among the decoder's shapes. Until a level has a name of its
    /// own, it has that of the level around it.
    pub(crate) shape: u16,
}

impl Level {
    pub(crate) const TOP: Self = Self {
        mark: 0,
        start: 0,
        container: Container::None,
        expect: Expect::First,
        shape: 0,
    };

    /// What must stand before the next token, unless that ends the container.
    #[inline]
    pub(crate) fn separator(&self) -> Option<u8> {
        match self.expect {
            Expect::Next => Some(b','),
            Expect::Colon => Some(b':'),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn wants_name(&self) -> bool {
        self.container == Container::Object && matches!(self.expect, Expect::First | Expect::Next)
    }

    /// Whether a token of this kind may come next.
    #[inline]
    pub(crate) fn admits(&self, kind: Kind) -> bool {
        let between_items = matches!(self.expect, Expect::First | Expect::Next);
        match kind {
            Kind::EndArray => between_items && self.container == Container::Array,
            Kind::EndObject => between_items && self.container == Container::Object,
            _ if self.wants_name() => kind == Kind::String,
            _ => !self.is_spent(),
        }
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        matches!(self.expect, Expect::Done | Expect::Driven)
    }

    /// Why a token of this kind may not come next.
    #[cold]
    pub(crate) fn violation(&self, kind: Kind) -> Error {
        let wanted = match (self.expect, self.container) {
            (Expect::One | Expect::Done | Expect::Driven, _) => return not_one_value(),
            (Expect::Colon, _) | (_, Container::None) => "a value",
            (_, Container::Array) => "a value or the end of the array",
            (_, Container::Object) => "a name or the end of the object",
        };
        let message = alloc::format!("expected {wanted}, found {kind}");
        Error::new(ErrorKind::InvalidSyntax, message)
    }

    /// Records that a name or a value begins at `offset`.
    #[inline]
    pub(crate) fn advance(&mut self, offset: u64) {
        self.expect = match (self.expect, self.container) {
            (Expect::One, _) => Expect::Done,
            (_, Container::None) => Expect::First,
            (Expect::Colon, _) => Expect::Next,
            (_, Container::Array) => {
                self.mark += 1;
                Expect::Next
            }
            (_, Container::Object) => {
                self.mark = offset;
                Expect::Colon
            }
        };
    }
}

#[cold]
pub(crate) fn not_one_value() -> Error {
    let message = "an impl or registered function must read or write exactly one value";
    Error::new(ErrorKind::NotOneValue, message)
}

#[cold]
pub(crate) fn too_deep(max_depth: usize) -> Error {
    let message = alloc::format!("nesting is deeper than {max_depth} levels");
    Error::new(ErrorKind::TooDeep, message).with_hint("`max_depth` sets the limit")
}

/// The bytes of a stream that are still in memory.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub(crate) bytes: &'a [u8],
    /// The stream offset of the first byte. It wraps below zero when appending to a `Vec`.
    pub(crate) base: u64,
}

impl Window<'_> {
    /// Its first `len` bytes, or all that there are.
    pub(super) fn before(self, len: usize) -> Self {
        let bytes = self.bytes.get(..len).unwrap_or(self.bytes);
        Self { bytes, ..self }
    }

    pub(crate) fn index_of(&self, offset: u64) -> Option<usize> {
        let index = usize::try_from(offset.wrapping_sub(self.base)).ok()?;
        (index <= self.bytes.len()).then_some(index)
    }
}

/// The open containers. Names stay where they are in the window, and are copied only when the
/// window moves past them, so that keeping a pointer costs one store a member.
pub(crate) struct Stack {
    pub(crate) top: Level,
    depth: usize,
    /// The outermost levels, which most input stays within, and then the rest.
    near: Near,
    far: Vec<Level>,
    saved_names: SavedNames,
    pub(super) trails: Trails,
}

const NEAR_LEVELS: usize = 32;

/// Levels, field by field. Were a level copied whole, the wide load would have to wait for the
/// narrow stores before it.
struct Near {
    marks: [u64; NEAR_LEVELS],
    starts: [u64; NEAR_LEVELS],
    shapes: [u16; NEAR_LEVELS],
    containers: [Container; NEAR_LEVELS],
    expects: [Expect; NEAR_LEVELS],
}

impl Stack {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new() -> Self {
        Self {
            top: Level::TOP,
            depth: 0,
            // As a constant it is cleared where it lies, and not built aside and copied.
            near: const {
                Near {
                    marks: [0; NEAR_LEVELS],
                    starts: [0; NEAR_LEVELS],
                    shapes: [0; NEAR_LEVELS],
                    containers: [Container::None; NEAR_LEVELS],
                    expects: [Expect::First; NEAR_LEVELS],
                }
            },
            far: Vec::new(),
            saved_names: SavedNames::default(),
            trails: Trails::default(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, container: Container, expect: Expect, start: u64) {
        let depth = self.depth;
        let (near, top) = (&mut self.near, &self.top);
        if depth < NEAR_LEVELS {
            near.marks[depth] = top.mark;
            near.starts[depth] = top.start;
            near.shapes[depth] = top.shape;
            near.containers[depth] = top.container;
            near.expects[depth] = top.expect;
        } else {
            self.push_far();
        }
        self.depth = depth + 1;
        (self.top.mark, self.top.container, self.top.expect) = (0, container, expect);
        self.top.start = start;
    }

    #[cold]
    #[inline(never)]
    fn push_far(&mut self) {
        self.far.push(self.top);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self) {
        let (near, top, depth) = (&self.near, &mut self.top, self.depth.wrapping_sub(1));
        if depth >= NEAR_LEVELS {
            return self.pop_far();
        }
        (top.start, top.shape) = (near.starts[depth], near.shapes[depth]);
        top.mark = near.marks[depth];
        (top.container, top.expect) = (near.containers[depth], near.expects[depth]);
        self.depth = depth;
    }

    #[cold]
    #[inline(never)]
    fn pop_far(&mut self) {
        if let Some(parent) = self.far.pop() {
            (self.top, self.depth) = (parent, self.depth - 1);
        }
    }

    /// Goes back to before the current value at `depth`. The names in it will come again, under
    /// others than those that were last saved.
    pub(crate) fn rewind_to(&mut self, depth: usize) {
        while self.depth > depth {
            self.pop();
        }
        self.saved_names.0.truncate(depth + 1);
    }

    /// The level at `depth`, or the top if there are not so many.
    pub(crate) fn level(&self, depth: usize) -> Level {
        match depth.checked_sub(NEAR_LEVELS) {
            _ if depth >= self.depth => self.top,
            Some(far) => self.far[far],
            None => Level {
                mark: self.near.marks[depth],
                start: self.near.starts[depth],
                container: self.near.containers[depth],
                expect: self.near.expects[depth],
                shape: self.near.shapes[depth],
            },
        }
    }

    /// The state of that level.
    #[inline]
    pub(crate) fn expect_mut(&mut self, depth: usize) -> &mut Expect {
        match depth.checked_sub(NEAR_LEVELS) {
            _ if depth >= self.depth => &mut self.top.expect,
            Some(far) => &mut self.far[far].expect,
            None => &mut self.near.expects[depth],
        }
    }

    /// Copies the current names that lie in `leaving`, the part of the window about to go. Where one
    /// has been saved before, so have all around it.
    pub(crate) fn save_names(&mut self, leaving: Window<'_>) {
        for depth in (1..=self.depth).rev() {
            let level = self.level(depth);
            if level.container != Container::Object || level.mark == 0 {
                continue;
            }
            if self.saved_names.get(depth, level.mark).is_some() {
                break;
            }
            if let Some(name) = name_at(level.mark, leaving) {
                self.saved_names.save(depth, level.mark, &name);
            }
        }
    }

    /// The path through the current items of all the containers.
    pub(crate) fn pointer(&self, window: Window<'_>) -> Pointer {
        let mut pointer = Pointer::new();
        for depth in 1..=self.depth {
            let level = &self.level(depth);
            match level.container {
                _ if level.mark == 0 => {}
                Container::Array => pointer.push(itoa::Buffer::new().format(level.mark - 1)),
                _ => pointer.extend(self.name_at(depth, window)),
            }
        }
        pointer
    }

    /// The current name of the object at `depth`, which has one, if all of it is to be had.
    pub(super) fn name_at<'a>(&'a self, depth: usize, window: Window<'a>) -> Option<Cow<'a, str>> {
        let mark = self.level(depth).mark;
        let saved = self.saved_names.get(depth, mark);
        let name = saved.or_else(|| name_at(mark, window))?;
        Some(self.trails.with_prefix(depth, name))
    }
}

/// By depth: the stream offset and text of the last name that left the window.
#[derive(Default)]
pub(super) struct SavedNames(Vec<(u64, String)>);

impl SavedNames {
    pub(super) fn save(&mut self, depth: usize, offset: u64, name: &str) {
        self.0
            .resize(self.0.len().max(depth + 1), (0, String::new()));
        self.0[depth].0 = offset;
        self.0[depth].1.replace_range(.., name);
    }

    pub(super) fn get(&self, depth: usize, offset: u64) -> Option<Cow<'_, str>> {
        let (_, name) = self.0.get(depth).filter(|saved| saved.0 == offset)?;
        Some(name.into())
    }
}

/// The name at a stream offset. One without escapes is borrowed, so that moving the window
/// allocates nothing.
pub(super) fn name_at(offset: u64, window: Window<'_>) -> Option<Cow<'_, str>> {
    let quote = window.index_of(offset)?;
    let rest = window.bytes.get(quote + 1..)?;
    let (name, after) = rest.split_at(memchr::memchr2(b'"', b'\\', rest)?);
    match core::str::from_utf8(name) {
        Ok(name) if after[0] == b'"' && name.bytes().all(|byte| byte >= b' ') => Some(name.into()),
        _ => contents_lossy(window.bytes, quote).map(Cow::Owned),
    }
}
