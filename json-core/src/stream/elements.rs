//! The elements of one array in a document.

use alloc::format;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::Read;

use super::values::Items;
use crate::error::Shown;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::pointer::Pointer;
use crate::text::{Decoder, Kind, Token};
use crate::typed::traits::JsonUnmarshalOwned;

/// Iterates over the elements of the array at the JSON Pointer `pointer`, which is `""` if the
/// whole document is the array.
///
/// An element that does not fit `T` yields its error, and the next element follows. Any other
/// error is the last item:
///
/// - [`MissingMember`](ErrorKind::MissingMember) if nothing is at the pointer,
///   [`WrongKind`](ErrorKind::WrongKind) if something other than an array is, even `null`, and
///   [`InvalidValue`](ErrorKind::InvalidValue) if `pointer` is malformed.
/// - A syntax, limit or I/O error anywhere in the document. After the last element the iterator
///   reads on to the end of the input to check the rest.
/// - [`DuplicateName`](ErrorKind::DuplicateName) if a name on the way to the array comes again,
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
}

impl<T: JsonUnmarshalOwned, R: Read> Iterator for Elements<T, R> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        self.items.next(|dec| self.route.seek_element(dec))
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
        if has_item(dec)? {
            return Ok(true);
        }
        ascend(dec, pointer).map(|()| false)
    }
}

#[inline]
fn has_item(dec: &mut Decoder<'_>) -> Result<bool> {
    Ok(dec.peek_kind()?.is_some_and(|kind| !kind.is_end()))
}

/// Reads up to and including the `[` of the array at `pointer`.
fn descend(dec: &mut Decoder<'_>, pointer: &Pointer) -> Result<()> {
    for token in pointer.tokens() {
        let shown = Shown(&token);
        let found = match (dec.peek_kind()?, index(&token)) {
            (Some(Kind::BeginObject), _) => {
                dec.read_token()?;
                seek_member(dec, &token)?.is_some()
            }
            (Some(Kind::BeginArray), Some(index)) => {
                dec.read_token()?;
                seek_index(dec, index)?
            }
            _ => return refuse(dec, format_args!("a value that holds `{shown}`")),
        };
        if !found {
            let message = format!("found no `{shown}` on the way to the array to be streamed");
            let error = Error::new(ErrorKind::MissingMember, message);
            return Err(dec.place(error, dec.stack.top.start, dec.depth() - 1));
        }
    }
    match dec.peek_kind()? {
        Some(Kind::BeginArray) => dec.read_token().map(drop),
        _ => refuse(dec, format_args!("an array to stream")),
    }
}

fn refuse(dec: &mut Decoder<'_>, expected: fmt::Arguments<'_>) -> Result<()> {
    let (_, pos) = dec.begin_value()?;
    Err(dec.wrong_kind(pos, expected))
}

/// RFC 6901 allows no sign and no leading zero.
fn index(token: &str) -> Option<u64> {
    let is_plain = token == "0" || !token.starts_with(['0', '+']);
    token.parse().ok().filter(|_| is_plain)
}

/// Skips members up to and including the name `name`, and returns that name's offset.
fn seek_member(dec: &mut Decoder<'_>, name: &str) -> Result<Option<u64>> {
    while has_item(dec)? {
        if dec.read_token()? == Some(Token::String(name)) {
            return Ok(Some(dec.stack.top.mark));
        }
        dec.skip_value()?;
    }
    Ok(None)
}

fn seek_index(dec: &mut Decoder<'_>, index: u64) -> Result<bool> {
    for _ in 0..index {
        if !has_item(dec)? {
            break;
        }
        dec.skip_value()?;
    }
    has_item(dec)
}

/// Validates everything from the `]` of the array at `pointer` on.
fn ascend(dec: &mut Decoder<'_>, pointer: &Pointer) -> Result<()> {
    dec.read_token()?;
    for token in pointer.tokens().rev() {
        if !dec.stack.top.wants_name() {
            seek_index(dec, u64::MAX)?;
        } else if let Some(offset) = seek_member(dec, &token)? {
            let message = "a name on the way to the streamed array comes twice";
            let error = Error::new(ErrorKind::DuplicateName, message);
            return Err(dec.stop(error, offset, dec.depth()));
        }
        dec.read_token()?;
    }
    dec.expect_end()
}
