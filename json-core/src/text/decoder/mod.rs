//! The decoder.
//!
//! Its crate-private steps take `pos`, an index into the window, and return the index after what
//! they read. Any step may refill and so move the window: a position that must outlive a step is
//! kept as a stream offset. A step that reads a value starts at the value's first byte.
//!
//! A syntax, limit or I/O error stops the decoder for good. A semantic error leaves `pos` and the
//! stack between two tokens, so that the rest of the value can be skipped.

mod arriving;
mod calls;
mod comments;
mod completed;
mod containers;
mod failure;
mod fast;
#[allow(unsafe_code)]
mod input;
mod lines;
mod masked;
#[allow(unsafe_code)]
mod parked;
mod refill;
mod resume;
#[cfg(feature = "std")]
mod reuse;
mod rewind;
mod scalars;
#[allow(unsafe_code)]
mod scanned;
mod seek;
mod shapes;
mod short;
mod sink;
mod tokens;
mod trials;
mod unknown;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use arriving::Arrived;
pub(crate) use calls::ReadValue;
pub(crate) use completed::OPEN_STRING_END;
pub(crate) use containers::Next;
pub(crate) use fast::{Collector, FAST_PATH_DEPTH};
pub(crate) use lines::Bookmark;
pub(crate) use masked::Kept;
pub(crate) use parked::Parked;
pub(crate) use rewind::Mark;
pub(crate) use scalars::Span;
#[cfg(feature = "serde")]
pub(crate) use scanned::Scanned;
pub(crate) use scanned::{InlineStr, Padded, ShortText};
pub(crate) use sink::Sink;
pub(crate) use tokens::BYTE_ORDER_MARK;
pub(crate) use trials::Trial;
pub(crate) use unknown::{Identity, UnknownNames};

use super::grammar::{Container, Expect, Stack};
use super::names::Names;
use super::stack_budget::StackBudget;
use crate::context::ReadContext;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::pointer::Pointer;
use input::{Input, Source};

/// Reads a stream of JSON values as tokens, raw values or typed values, in any mix.
///
/// It checks the grammar, that names are unique, and UTF-8. It never reads from its reader once
/// the value asked for is complete, so it works on a live socket, and it needs no `BufReader`.
///
/// After a [semantic](crate::Category::Semantic) error the decoder stands behind the value that
/// did not fit, and can go on. After any other, every call returns that error again, unless
/// [`resume`](Self::resume) can clear it.
///
/// ```
/// use json_core::{Decoder, Kind, Options, Token};
///
/// let mut dec = Decoder::from_slice("[1, 2, 3]", &Options::new());
/// assert_eq!(dec.read_token()?, Some(Token::BeginArray));
/// let mut sum = 0;
/// while dec.peek_kind()? != Some(Kind::EndArray) {
///     sum += dec.unmarshal::<u32>()?;
/// }
/// assert_eq!((sum, dec.pointer().as_str()), (6, "/2"));
/// # Ok::<(), json_core::Error>(())
/// ```
#[doc(alias = "Deserializer")]
pub struct Decoder<'de> {
    input: Input<'de>,
    pub(crate) options: Options,
    pub(crate) stack: Stack,
    names: Names,
    shapes: shapes::Shapes,
    /// The stream offset up to which the fast path has read in vain.
    fast_path_from: u64,
    /// By depth, how much whitespace came before the last item.
    gaps: [u8; 16],
    /// The contents of the last string that could not be used where it lay.
    scratch: Vec<u8>,
    /// The cursor, between steps that do not pass it by value.
    pos: usize,
    /// `pos` is at the next token, which has been checked against the grammar.
    peeked: bool,
    /// The stream offset after the last token.
    token_end: u64,
    /// A public call is under way, and has set the size limit and the stack budget.
    in_call: bool,
    comments: comments::Comments,
    /// The rest of the value is skipped after a semantic error, and the caller may go on.
    resumes: bool,
    pub(crate) stack_budget: StackBudget,
    failed: Option<Error>,
    /// The input ended or failed between two top-level values, so [`resume`](Self::resume) may go on.
    is_idle: bool,
    lines: lines::Lines,
    anchors: lines::Anchors,
    trials: trials::Trials,
    ends: Option<Box<rewind::Ends>>,
    pub(crate) context: ReadContext,
}

impl<'de> Decoder<'de> {
    /// A decoder over `input`, which results may borrow from.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_slice(input: &'de (impl AsRef<[u8]> + ?Sized), options: &Options) -> Self {
        Self::new(Source::Slice(input.as_ref()), options)
    }

    /// A decoder that streams from `reader`.
    #[cfg(feature = "std")]
    pub fn from_reader(reader: &'de mut dyn std::io::Read, options: &Options) -> Self {
        Self::new(Source::Reader(reader, Vec::new()), options)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(source: Source<'de>, options: &Options) -> Self {
        Self {
            input: Input::new(source),
            options: options.clone(),
            stack: Stack::new(),
            names: Names::default(),
            shapes: shapes::Shapes::default(),
            fast_path_from: 0,
            gaps: [0; 16],
            scratch: Vec::new(),
            pos: 0,
            peeked: false,
            token_end: 0,
            in_call: false,
            resumes: false,
            comments: comments::Comments::default(),
            stack_budget: StackBudget::UNLIMITED,
            failed: None,
            is_idle: false,
            lines: lines::Lines::default(),
            anchors: Vec::new(),
            trials: trials::Trials::default(),
            ends: None,
            context: ReadContext::new(),
        }
    }

    /// The options in force. Under the `string` attribute and in a map key, `stringify_numbers`
    /// reads as on.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The number of bytes up to the end of the last token read.
    pub fn offset(&self) -> u64 {
        self.token_end
    }

    /// How many arrays and objects are open.
    #[inline]
    pub fn depth(&self) -> usize {
        self.stack.depth()
    }

    /// Whether the next token must be a member's name, or the end of its object. It is `false` in an
    /// impl that has read nothing yet, even for a map's key.
    #[doc(alias = "StackIndex")]
    pub fn expects_name(&self) -> bool {
        self.stack.top.wants_name()
    }

    /// The value or member that the last token belongs to. In an impl that has read nothing yet,
    /// the value that it is about to read.
    pub fn pointer(&self) -> Pointer {
        self.stack.pointer(self.input.window())
    }

    /// The bytes after the last token that have been taken from the reader, or the rest of the
    /// slice. Whitespace and separators that [`peek_kind`](Self::peek_kind) passed may be missing.
    pub fn unread_buffer(&self) -> &[u8] {
        let window = self.input.window();
        &window.bytes[window.index_of(self.token_end).unwrap_or(0)..]
    }

    /// The visible part of the window.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn bytes(&self) -> &[u8] {
        self.input.bytes()
    }

    /// The byte at `pos`, or 0, which no token starts with.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn byte(&self, pos: usize) -> u8 {
        self.bytes().get(pos).copied().unwrap_or(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offset_of(&self, pos: usize) -> u64 {
        self.input.base.wrapping_add(pos as u64)
    }

    /// The position of a stream offset that is still in the window.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pos_of(&self, offset: u64) -> usize {
        offset.wrapping_sub(self.input.base) as usize
    }

    /// Whether a syntax, limit or I/O error has stopped the decoder.
    #[inline]
    pub(crate) fn has_failed(&self) -> bool {
        self.failed.is_some()
    }

    /// The error that has stopped the decoder, if any.
    #[inline]
    pub(crate) fn check_usable(&self) -> Result<()> {
        self.failed.clone().map_or(Ok(()), Err)
    }

    /// Whether `error` is the one that has stopped the decoder. If the rest of a value that did not
    /// fit turns out to be broken, the decoder has stopped too, but has yet to say why.
    pub(crate) fn has_failed_with(&self, error: &Error) -> bool {
        let identity = |error: &Error| (error.kind(), error.offset());
        self.failed.as_ref().map(identity) == Some(identity(error))
    }

    /// Whether the caller is user code that a public call has lent the decoder to.
    pub(crate) fn is_in_call(&self) -> bool {
        self.in_call
    }

    /// Whether the next thing is a top-level value of the stream.
    fn is_between_values(&self) -> bool {
        let top = &self.stack.top;
        top.container == Container::None && matches!(top.expect, Expect::First | Expect::AfterBare)
    }

    /// Stores the cursor after a token.
    #[inline]
    pub(crate) fn settle(&mut self, pos: usize) {
        self.pos = pos;
        self.peeked = false;
        self.token_end = self.offset_of(pos);
    }
}

impl fmt::Debug for Decoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder")
            .field("offset", &self.offset())
            .field("pointer", &self.pointer())
            .finish_non_exhaustive()
    }
}
