//! How a document lies in its one buffer.
//!
//! A node is a tag byte followed by:
//!
//! | Tag | Payload |
//! |---|---|
//! | `NULL`, `FALSE`, `TRUE` | nothing |
//! | `UNSIGNED`, `NEGATIVE`, `FLOAT` | eight bytes |
//! | `DECIMAL` | the significand, the exponent and the sign, in eleven bytes |
//! | `BIG`, `STRING` | a `u32` length, then that much UTF-8 |
//! | `ARRAY` | `u32`s for its size and its count, the elements, then the marks |
//! | `OBJECT` | `u32`s for its size and its count, then names and values in turn |
//!
//! The marks are the offset of every [`STRIDE`]th element after the first, so that indexing skips
//! fewer than that many. Nothing points outside its own node, so a node's bytes are a document.
//!
//! Only this module sees the bytes. It makes a [`Node`] only of one whole node that a [`Writer`]
//! wrote, which is why text can be taken out unchecked.

use alloc::borrow::{Cow, ToOwned};
use alloc::vec::Vec;
use core::iter::FusedIterator;

use crate::text::Decoder;
use crate::text::decoder::{Collector, Padded};
use crate::text::grammar::Container;
use crate::value::tree::{Shape, Tree};
use crate::value::{Number, Repr, TakeNumber};
use crate::wire::exact::ShortDecimal;
use crate::wire::number;

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const UNSIGNED: u8 = 3;
const NEGATIVE: u8 = 4;
const FLOAT: u8 = 5;
const DECIMAL: u8 = 6;
const BIG: u8 = 7;
const STRING: u8 = 8;
const ARRAY: u8 = 9;
const OBJECT: u8 = 10;

const SIZE_AT: usize = 1;
const COUNT_AT: usize = 5;
const TEXT_HEADER: usize = 5;
const HEADER: usize = 9;
const STRIDE: usize = 16;

/// One value in a [`Document`], always behind a reference, as `str` is.
///
/// It has the lookups of [`Value`](crate::Value). Finding an element takes constant time; finding
/// a member takes time in proportion to the number before it, whatever they hold.
#[repr(transparent)]
pub struct Node([u8]);

/// Any JSON value, read-only, in one allocation.
///
/// It is read and dropped much faster than a [`Value`](crate::Value), and holds the same: members
/// in their order, numbers exact. It derefs to its root [`Node`], which has the lookups. Nothing
/// about it recurses, so it takes any depth that `max_depth` allows. Its size is at most 4 GiB.
///
/// ```
/// use json_core::{Document, unmarshal};
///
/// let feed: Document = unmarshal(r#"{"posts": [{"id": 7, "tags": ["rust", "json"]}]}"#)?;
/// assert_eq!(feed["posts"][0]["id"], 7);
/// for post in feed["posts"].elements() {
///     let tags: Vec<String> = post["tags"].unmarshal()?;
///     assert_eq!(tags, ["rust", "json"]);
/// }
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Document(Cow<'static, [u8]>);

impl Document {
    /// The whole value.
    #[inline]
    pub fn root(&self) -> &Node {
        Node::new(&self.0)
    }
}

/// `null`. It does not allocate.
impl Default for Document {
    fn default() -> Self {
        Self(Cow::Borrowed(&[NULL]))
    }
}

/// Copies the node's bytes, and nothing else of its document.
impl ToOwned for Node {
    type Owned = Document;

    fn to_owned(&self) -> Document {
        Document(Cow::Owned(self.0.into()))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn array_at<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let mut array = [0; N];
    array.copy_from_slice(&bytes[at..at + N]);
    array
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn u32_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(array_at(bytes, at)) as usize
}

/// The size of the node that `bytes` starts with.
#[cfg_attr(not(debug_assertions), inline(always))]
fn node_size(bytes: &[u8]) -> usize {
    match bytes[0] {
        NULL..=TRUE => 1,
        UNSIGNED..=FLOAT => HEADER,
        DECIMAL => HEADER + 3,
        BIG | STRING => TEXT_HEADER + u32_at(bytes, SIZE_AT),
        _ => u32_at(bytes, SIZE_AT),
    }
}

impl Node {
    pub(super) const NULL: &'static Self = Self::new(&[NULL]);

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn new(bytes: &[u8]) -> &Self {
        // SAFETY: `Node` is a transparent wrapper of `[u8]`.
        unsafe { &*(core::ptr::from_ref(bytes) as *const Self) }
    }

    /// The text of a `STRING` or `BIG` node.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&self) -> &str {
        debug_assert!(matches!(self.0[0], BIG | STRING));
        // SAFETY: the rest of such a node was copied from a `str`.
        unsafe { core::str::from_utf8_unchecked(&self.0[TEXT_HEADER..]) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn children(&self) -> Elements<'_> {
        Elements {
            rest: &self.0[HEADER..],
            len: u32_at(&self.0, COUNT_AT),
        }
    }

    /// The element at `position`, if this is an array that has it.
    #[inline]
    pub(super) fn element(&self, position: usize) -> Option<&Self> {
        let len = self.as_array().filter(|all| position < all.len)?.len;
        let (mark, marks) = (position / STRIDE, (len - 1) / STRIDE);
        let start = match mark {
            0 => HEADER,
            _ => u32_at(&self.0, self.0.len() - 4 * (marks + 1 - mark)),
        };
        let (rest, len) = (&self.0[start..], len - mark * STRIDE);
        Elements { rest, len }.nth(position % STRIDE)
    }
}

impl<'a> Tree<'a> for &'a Node {
    type Number = Number;
    type Elements = Elements<'a>;
    type Members = Members<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shape(self) -> Shape<'a, Self> {
        let word = || array_at(&self.0, 1);
        match self.0[0] {
            NULL => Shape::Literal(None),
            FALSE => Shape::Literal(Some(false)),
            TRUE => Shape::Literal(Some(true)),
            UNSIGNED => Shape::Number(Number(Repr::Unsigned(u64::from_le_bytes(word())))),
            NEGATIVE => Shape::Number(Number(Repr::Negative(i64::from_le_bytes(word())))),
            FLOAT => Shape::Number(Number(Repr::Float(f64::from_le_bytes(word())))),
            DECIMAL => Shape::Number(Number(Repr::Decimal(ShortDecimal {
                significand: u64::from_le_bytes(word()),
                exponent: i16::from_le_bytes(array_at(&self.0, HEADER)),
                negative: self.0[HEADER + 2] != 0,
            }))),
            BIG => Shape::Number(Number(Repr::Big(self.text().into()))),
            STRING => Shape::String(self.text()),
            ARRAY => Shape::Array(self.children()),
            _ => Shape::Object(Members(self.children())),
        }
    }
}

/// The elements of an array in a [`Document`].
#[derive(Clone, Default)]
pub struct Elements<'a> {
    rest: &'a [u8],
    len: usize,
}

/// The names and values of an object in a [`Document`], in their order.
#[derive(Clone, Default)]
pub struct Members<'a>(Elements<'a>);

impl<'a> Elements<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_node(&mut self) -> &'a Node {
        let node;
        (node, self.rest) = self.rest.split_at(node_size(self.rest));
        Node::new(node)
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = &'a Node;

    #[inline]
    fn next(&mut self) -> Option<&'a Node> {
        self.len = self.len.checked_sub(1)?;
        Some(self.take_node())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, &'a Node);

    #[inline]
    fn next(&mut self) -> Option<(&'a str, &'a Node)> {
        let name = self.0.next()?;
        assert!(name.0[0] == STRING, "a member starts with its name");
        Some((name.text(), self.0.take_node()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Elements<'_> {}
impl ExactSizeIterator for Members<'_> {}
impl FusedIterator for Elements<'_> {}
impl FusedIterator for Members<'_> {}

/// Writes one value. Until a container closes, its header holds the `open` and `count` of the one
/// around it, so no stack is needed.
#[derive(Default)]
pub(super) struct Writer {
    bytes: Vec<u8>,
    /// The offset of the innermost open container.
    open: usize,
    /// How many elements or members have begun in it.
    count: u32,
    /// The marks of the open arrays.
    marks: Vec<[u8; 4]>,
    /// The stream offset at which the value starts.
    start: u64,
    /// On the fast path, the stream offsets at which the window begins and ends.
    window: (u64, u64),
}

impl Writer {
    /// With less room than this left, the next container makes more.
    const LOW_WATER: usize = 256;
    /// The most that is reserved before anything has been read.
    const FIRST_ROOM: u64 = 64 << 10;

    pub(super) fn new(start: u64) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

    /// Has the decoder's fast path write the value at `pos`. If that gives up, nothing has changed.
    #[inline]
    pub(super) fn try_whole(&mut self, dec: &mut Decoder<'_>, pos: usize) -> Option<usize> {
        let (len, marks, outer) = (self.bytes.len(), self.marks.len(), (self.open, self.count));
        self.window = (dec.offset_of(0), dec.offset_of(dec.bytes().len()));
        let end = dec.try_collect(pos, self);
        if end.is_none() {
            self.bytes.truncate(len);
            self.marks.truncate(marks);
            (self.open, self.count) = outer;
        }
        end
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spare(&self) -> usize {
        self.bytes.capacity() - self.bytes.len()
    }

    /// Guesses the final size from the input so far. The window may hold other values too,
    /// so the guess is trusted only so far.
    #[cold]
    fn grow(&mut self, reached: u64, window_end: u64) {
        const TRUST: u64 = 64;
        let (written, read) = (self.bytes.len(), (reached - self.start).max(1));
        let unread = window_end - reached;
        let guess = (written as u64).saturating_mul(unread) / read;
        let (guess, trusted) = (guess.saturating_add(guess / 4), written as u64 * TRUST);
        // Stop short, if need be, where the next step can go all the way and has least to copy.
        let guess = match guess <= trusted {
            true => guess,
            false => trusted.min(guess / (TRUST / 2)),
        };
        // A value at the very start is most often the whole input, and about as large.
        let whole = match (self.start, written) {
            (0, 0) => unread.min(Self::FIRST_ROOM) as usize,
            _ => 0,
        };
        let least = (written / 2).max(3 * Self::LOW_WATER + whole);
        self.bytes
            .reserve_exact(usize::try_from(guess).unwrap_or(0).max(least));
    }

    #[cold]
    fn mark(&mut self) {
        self.marks
            .push(((self.bytes.len() - self.open) as u32).to_le_bytes());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tagged(&mut self, tag: u8, payload: u64) {
        self.append(tag, payload.to_le_bytes(), &[], 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text<const BLOCK: usize>(&mut self, tag: u8, text: Padded<'_>) {
        let (len, header) = (text.len(), (text.len() as u32).to_le_bytes());
        match text.block::<BLOCK>() {
            Some(block) => self.append(tag, header, block, len),
            None => self.append(tag, header, text.as_str().as_bytes(), len),
        }
    }

    /// Writes a node whose body is the first `len` bytes of `source`, all of which is copied.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append<const N: usize>(&mut self, tag: u8, header: [u8; N], source: &[u8], len: usize) {
        assert!(len <= source.len());
        self.bytes.reserve(1 + N + source.len());
        let start = self.bytes.len();
        // SAFETY: there is room for the tag, the header and `source`, and they cover the new length.
        unsafe {
            let node = self.bytes.as_mut_ptr().add(start);
            node.write(tag);
            node.add(1).cast::<[u8; N]>().write(header);
            node.add(1 + N)
                .copy_from_nonoverlapping(source.as_ptr(), source.len());
            self.bytes.set_len(start + 1 + N + len);
        }
    }

    #[cold]
    fn long_number(&mut self, bytes: &[u8], pos: usize) -> Option<usize> {
        let end = number::end_of(bytes, pos)?;
        let text = str::from_utf8(&bytes[pos..end]).ok()?;
        self.take_number(Number::from_valid(text).ok()?);
        Some(end)
    }

    /// Opens the container that is at the stream offset `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open_at(&mut self, container: Container, start: u64, window_end: u64) {
        if self.spare() < Self::LOW_WATER {
            self.grow(start, window_end);
        }
        let outer = u64::from(self.open as u32) | u64::from(self.count) << 32;
        (self.open, self.count) = (self.bytes.len(), 0);
        let is_array = container == Container::Array;
        self.tagged(if is_array { ARRAY } else { OBJECT }, outer);
    }

    #[inline(never)]
    fn write_marks(&mut self) {
        let first = self.marks.len() - (self.count as usize - 1) / STRIDE;
        self.bytes
            .extend_from_slice(self.marks[first..].as_flattened());
        self.marks.truncate(first);
    }

    /// Call once one whole value has been written. `None` if it is too large, as from `close`:
    /// while the whole fits a `u32`, so has every length, count and offset in it.
    pub(super) fn finish(mut self) -> Option<Document> {
        u32::try_from(self.bytes.len()).ok()?;
        debug_assert!(self.count == 0 && node_size(&self.bytes) == self.bytes.len());
        if self.spare() > self.bytes.len() {
            self.bytes.shrink_to_fit();
        }
        Some(Document(Cow::Owned(self.bytes)))
    }
}

impl TakeNumber for Writer {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_number(&mut self, number: Number) {
        match number.0 {
            Repr::Unsigned(value) => self.tagged(UNSIGNED, value),
            Repr::Negative(value) => self.tagged(NEGATIVE, value.cast_unsigned()),
            Repr::Float(value) => self.tagged(FLOAT, value.to_bits()),
            Repr::Decimal(short) => {
                let [low, high] = short.exponent.to_le_bytes();
                let rest = [low, high, short.negative.into(), 0];
                self.append(DECIMAL, short.significand.to_le_bytes(), &rest, 3);
            }
            Repr::Big(text) => self.text::<32>(BIG, Padded::new(&text)),
        }
    }
}

impl Collector for Writer {
    const KEEPS_TEXT: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element(&mut self) {
        // Zero is left out by the same test, once the lowest bits are turned to the top.
        if self.count.rotate_right(STRIDE.ilog2()).wrapping_sub(1) < u32::MAX / STRIDE as u32 {
            self.mark();
        }
        self.count = self.count.wrapping_add(1);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal(&mut self, value: Option<bool>) {
        self.bytes
            .push(value.map_or(NULL, |value| FALSE + u8::from(value)));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, text: Padded<'_>) {
        self.text::<64>(STRING, text);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, name: Padded<'_>) {
        self.count = self.count.wrapping_add(1);
        self.text::<32>(STRING, name);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, bytes: &[u8], pos: usize) -> Option<usize> {
        Number::read_common(bytes, pos, self).or_else(|| self.long_number(bytes, pos))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, container: Container, pos: usize) {
        self.open_at(container, self.window.0 + pos as u64, self.window.1);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, container: Container) -> Option<()> {
        if container == Container::Array && self.count as usize > STRIDE {
            self.write_marks();
        }
        u32::try_from(self.bytes.len()).ok()?;
        let own = (self.bytes.len() - self.open) as u64 | u64::from(self.count) << 32;
        let payload = &mut self.bytes[self.open + 1..self.open + HEADER];
        let outer = u64::from_le_bytes(array_at(payload, 0));
        payload.copy_from_slice(&own.to_le_bytes());
        (self.open, self.count) = (outer as u32 as usize, (outer >> 32) as u32);
        Some(())
    }
}
