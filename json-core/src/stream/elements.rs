//! The elements of one array in a document.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::Read;

use super::route::{absent, name_came_twice, refuse};
use super::values::Items;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::pointer::Pointer;
use crate::text::Decoder;
use crate::text::decoder::{Followed, Skipped};
use crate::typed::traits::JsonUnmarshalOwned;

/// Iterates over the elements of the array at the JSON Pointer `pointer`, which is `""` if the
/// whole document is the array.
///
/// An element that does not fit `T` yields its error, and the next element follows. Any other
/// error is the last item:
///
/// - [`MissingMember`](crate::ErrorKind::MissingMember) if nothing is at the pointer,
///   [`WrongKind`](crate::ErrorKind::WrongKind) if something other than an array is, even `null`, and
///   [`InvalidValue`](crate::ErrorKind::InvalidValue) if `pointer` is malformed.
/// - A syntax, limit or I/O error anywhere in the document. After the last element the iterator
///   reads on to the end of the input to check the rest.
/// - [`DuplicateName`](crate::ErrorKind::DuplicateName) if a name on the way to the array comes again,
///   even where duplicates are allowed: the later member would replace what has been yielded.
///
/// The reader needs no `BufReader`. The iterator is `Send` if the reader is; to store it in a
/// struct or return it, use [`Elements::new`].
///
/// ```
/// use json_core::{Options, Result, stream};
///
/// let input = r#"{"data": {"items": [1, 2, 3]}, "next": null}"#.as_bytes();
/// let items = stream::elements::<u32>(input, "/data/items", &Options::new());
/// assert_eq!(items.sum::<Result<u32>>()?, 6);
/// # Ok::<(), json_core::Error>(())
/// ```
pub fn elements<'r, T: JsonUnmarshalOwned>(
    reader: impl Read + 'r,
    pointer: &str,
    options: &Options,
) -> Elements<T, impl Read + 'r> {
    Elements::new(reader, pointer, options)
}

/// The iterator of [`elements`].
#[must_use = "iterators are lazy"]
pub struct Elements<T, R> {
    items: Items<R>,
    route: Route,
    item: PhantomData<fn() -> T>,
}

impl<T: JsonUnmarshalOwned, R: Read> Elements<T, R> {
    /// As [`elements`], but the result's type can be named, and does not mention the lifetime of
    /// `options`.
    pub fn new(reader: R, pointer: &str, options: &Options) -> Self {
        Self {
            items: Items::new(reader, options),
            route: Route {
                pointer: pointer.parse(),
                arrived: false,
            },
            item: PhantomData,
        }
    }

    /// As `next`, but into `item`, which keeps its memory as under
    /// [`unmarshal_reusing`](crate::unmarshal_reusing).
    pub fn next_reusing(&mut self, item: &mut T) -> Option<Result<()>> {
        self.items
            .next(|dec| self.route.seek_element(dec), |dec| dec.reuse(item))
    }
}

impl<T: JsonUnmarshalOwned, R: Read> Iterator for Elements<T, R> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        self.items
            .next(|dec| self.route.seek_element(dec), |dec| dec.unmarshal())
    }
}

impl<T: JsonUnmarshalOwned, R: Read> FusedIterator for Elements<T, R> {}

impl<T, R> fmt::Debug for Elements<T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Elements")
            .field("pointer", &self.route.pointer)
            .finish_non_exhaustive()
    }
}

/// The way to the array and out of it again.
struct Route {
    pointer: Result<Pointer>,
    arrived: bool,
}

impl Route {
    /// Moves to the next element, or else through the rest of the document.
    fn seek_element(&mut self, dec: &mut Decoder<'_>) -> Result<bool> {
        let pointer = self.pointer.as_ref().map_err(Error::clone)?;
        if !self.arrived {
            descend(dec, pointer)?;
            self.arrived = true;
        }
        if dec.peek_kind()?.is_some_and(|kind| !kind.is_end()) {
            return Ok(true);
        }
        ascend(dec, pointer).map(|()| false)
    }
}

/// Reads up to and including the `[` of the array at `pointer`.
fn descend(dec: &mut Decoder<'_>, pointer: &Pointer) -> Result<()> {
    dec.pass_value(|dec, mut pos| {
        for token in pointer.tokens() {
            let start = dec.offset_of(pos);
            pos = match dec.follow(pos, &token)? {
                Followed::Found(pos) => pos,
                Followed::Blocked => return Err(refuse(dec, pos, Some(&token))),
                Followed::Absent(_) => return Err(dec.place(absent(&token), start, dec.depth())),
            };
        }
        match dec.byte(pos) {
            b'[' => dec.skip_token(pos),
            _ => Err(refuse(dec, pos, None)),
        }
    })
}

/// Validates everything from the `]` of the array at `pointer` on.
fn ascend(dec: &mut Decoder<'_>, pointer: &Pointer) -> Result<()> {
    dec.read_token()?;
    let tokens = Vec::from_iter(pointer.tokens());
    dec.pass_on(|dec, end| match dec.leave_followed(end, &tokens)? {
        Skipped::ToEnd(end) => Ok(end),
        Skipped::ToName(_) => Err(name_came_twice(dec)),
    })?;
    dec.expect_end()
}
