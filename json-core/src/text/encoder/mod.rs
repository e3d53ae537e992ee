//! The encoder.
//!
//! Its crate-private steps take `pos`, an index into the buffer, and return the index after what
//! they wrote. Inside a value the buffer is emptied only just before a comma, so a member that
//! came out empty is always still there to take back.
//!
//! The common steps make one test, which [`Output`] passes only if there is room, nothing is due
//! to the writer, and the options are ordinary.

mod calls;
mod containers;
mod copy;
mod margin;
mod members;
#[allow(unsafe_code)]
mod output;
mod path;
mod reorder;
#[cfg(feature = "std")]
mod reuse;
mod scalars;
mod scopes;
mod tokens;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::grammar::Level;
use super::names::Names;
use super::stack_budget::StackBudget;
use super::unwind::{Poison, panicked};
use crate::error::{Error, Result, Trail};
use crate::options::Options;
use crate::options::switches::{EXTRA_ESCAPES, MULTILINE, SPACE_AFTER_COLON};
use crate::pointer::Pointer;
use crate::wire::simd::MaskedCopy;
use margin::Margin;
pub use members::Glance;
pub(crate) use output::Room;
use output::{Home, Output};
use path::Path;
pub(crate) use scopes::FAILED;

/// Writes a stream of JSON values from tokens, raw values or typed values, in any mix.
///
/// It places commas and colons, and checks the grammar and that names are unique. Each top-level
/// value is ended with a newline and handed to the writer.
///
/// A call that fails writes nothing and leaves the encoder usable, unless the writer failed or
/// had already been given part of the value. Then every call returns that error again.
///
/// ```
/// use json_core::{Encoder, Options, Token};
///
/// let mut out = Vec::new();
/// let mut enc = Encoder::from_vec(&mut out, &Options::new());
/// enc.write_token(Token::BeginObject)?;
/// enc.write_token(Token::String("primes"))?;
/// enc.marshal(&[2, 3, 5])?;
/// assert!(enc.write_token(Token::EndArray).is_err());
/// enc.write_token(Token::EndObject)?;
/// assert_eq!(out, b"{\"primes\":[2,3,5]}\n");
/// # Ok::<(), json_core::Error>(())
/// ```
#[doc(alias = "Serializer")]
pub struct Encoder<'a> {
    output: Output<'a>,
    options: Options,
    path: Path,
    /// The innermost object has no member yet.
    is_first: bool,
    /// What the token calls may write next. Its mark is not used.
    level: Level,
    /// The depth at which user code has been lent a value.
    lent_at: Option<usize>,
    margin: Margin,
    /// It is off if the options ask for more escapes.
    masked: MaskedCopy,
    /// Made when first needed: the names of fields and of most keys cannot be duplicates.
    names: Option<Box<Names>>,
    /// The names that the open serde structs have written.
    #[cfg(feature = "serde")]
    pub(crate) field_names: Vec<&'static str>,
    /// A typed call is under way, and has set the stack budget.
    in_call: bool,
    stack_budget: StackBudget,
    failed: Option<Error>,
    /// The [modes](crate::context::mode) in force.
    pub(crate) modes: u8,
    latched: Option<Error>,
    /// The stream offset at which the first struct with a `tag` has its members.
    struct_tag: Option<u64>,
}

impl<'a> Encoder<'a> {
    /// An encoder that streams to `writer`, which needs no `BufWriter`.
    #[cfg(feature = "std")]
    pub fn new(writer: &'a mut dyn std::io::Write, options: &Options) -> Self {
        Self::with_home(Home::Writer(writer, Vec::new()), options)
    }

    /// An encoder that appends to `out`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_vec(out: &'a mut Vec<u8>, options: &Options) -> Self {
        Self::with_home(Home::Vec(out), options)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_home(home: Home<'a>, options: &Options) -> Self {
        // What may unwind comes first, so that the encoder can be built in its place.
        let (margin, failed) = match options.has(MULTILINE).then(|| Margin::of(options)) {
            Some(Ok(margin)) => (margin, None),
            other => (Margin::default(), other.and_then(Result::err)),
        };
        let masked = MaskedCopy::detect(!options.has(EXTRA_ESCAPES));
        let options = (options.clone()).switch(SPACE_AFTER_COLON, options.get_space_after_colon());
        Self {
            margin,
            masked,
            output: Output::new(home, &options),
            options,
            path: Path::default(),
            is_first: false,
            level: Level::TOP,
            lent_at: None,
            names: None,
            #[cfg(feature = "serde")]
            field_names: Vec::new(),
            in_call: false,
            modes: 0,
            latched: None,
            struct_tag: None,
            stack_budget: StackBudget::UNLIMITED,
            failed,
        }
    }

    /// The options in force. Under the `string` attribute and in a map key, `stringify_numbers`
    /// reads as on.
    #[inline]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The number of bytes that this encoder has written, buffered or not.
    pub fn offset(&self) -> u64 {
        self.offset_of(self.output.len())
    }

    /// How many arrays and objects are open.
    #[inline]
    pub fn depth(&self) -> usize {
        self.path.depth()
    }

    /// Whether the next token must be a member's name, or the end of its object. It is `false` in an
    /// impl that has written nothing yet, even for a map's key.
    #[doc(alias = "StackIndex")]
    pub fn expects_name(&self) -> bool {
        self.level.wants_name()
    }

    /// The value or member that the last token belongs to. In an impl that has written nothing
    /// yet, the value that it is about to write.
    pub fn pointer(&self) -> Pointer {
        let mut pointer = Pointer::new();
        (1..=self.depth())
            .filter_map(|depth| self.path.step(depth, self.output.window()))
            .for_each(|step| step.push_to(&mut pointer, usize::MAX));
        pointer
    }

    /// Hands what is buffered to the writer, and flushes the writer. Inside an impl, whose output
    /// may yet be taken back, it flushes only what the writer already has.
    pub fn flush(&mut self) -> Result<()> {
        self.check_usable()?;
        #[cfg(feature = "std")]
        {
            if !self.in_call {
                self.drain(self.output.len())?;
            }
            (self.output.flush_writer()).map_err(|error| self.stop(error.into()))?;
        }
        Ok(())
    }

    /// Whether the output goes to a writer, rather than staying in memory.
    #[inline]
    pub(crate) fn has_writer(&self) -> bool {
        self.output.has_writer()
    }

    /// Hands everything before `pos` to the writer, if there is one, and returns the new cursor.
    #[inline(never)]
    fn drain(&mut self, pos: usize) -> Result<usize> {
        self.output.set_len(pos);
        #[cfg(feature = "std")]
        if self.output.has_writer() {
            self.path.save_names(self.output.window().before(pos));
            let drained = self.poisoned_by_panic(|enc| enc.output.drain());
            drained.map_err(|error| self.stop(error.into()))?;
        }
        Ok(self.output.len())
    }

    #[inline]
    fn check_usable(&self) -> Result<()> {
        self.failed.clone().map_or(Ok(()), Err)
    }

    /// The way through the containers down to `depth`.
    fn trail(&mut self, depth: usize) -> Trail {
        self.path.trail(depth, self.output.window())
    }

    /// Stops the encoder for good.
    #[cold]
    fn stop(&mut self, error: Error) -> Error {
        let error = self.blame_value(error, self.offset(), self.depth());
        self.failed.get_or_insert(error).clone()
    }

    /// Gives an error that has no position that of the value at the stream offset `start`. An impl
    /// may have swallowed or replaced the error that stopped the encoder, so that one comes first.
    #[cold]
    pub(crate) fn blame_value(&mut self, error: Error, start: u64, depth: usize) -> Error {
        let error = self.failed.clone().unwrap_or(error);
        match error.needs_position() {
            true => error.at_output(self.trail(depth), start),
            false => error,
        }
    }

    /// Gives an error about the value that would start at `pos` its position.
    #[cold]
    #[inline(never)]
    pub(crate) fn reject(&mut self, error: Error, pos: usize) -> Error {
        error.at_output(self.trail(self.depth()), self.offset_of(pos))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offset_of(&self, pos: usize) -> u64 {
        self.output.base.wrapping_add(pos as u64)
    }

    /// What has been written from the stream offset `start` up to `end`, if it is still buffered.
    #[inline]
    pub(crate) fn written_since(&self, start: u64, end: usize) -> Option<&[u8]> {
        let window = self.output.window();
        window.bytes.get(window.index_of(start)?..end)
    }
}

impl Poison for Encoder<'_> {
    fn poison(&mut self) {
        let offset = self.offset();
        self.failed.get_or_insert_with(|| panicked(offset));
    }
}

impl fmt::Debug for Encoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder")
            .field("offset", &self.offset())
            .field("pointer", &self.pointer())
            .finish_non_exhaustive()
    }
}
