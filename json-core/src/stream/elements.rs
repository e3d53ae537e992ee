//! The elements of one array in a document.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::Read;

use super::route::Route;
use super::values::Items;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::pointer::Pointer;
use crate::text::Decoder;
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
    pointer: Result<Pointer>,
    route: Option<Route>,
    item: PhantomData<fn() -> T>,
}

impl<T: JsonUnmarshalOwned, R: Read> Elements<T, R> {
    /// As [`elements`], but the result's type can be named, and does not mention the lifetime of
    /// `options`.
    pub fn new(reader: R, pointer: &str, options: &Options) -> Self {
        Self {
            items: Items::new(reader, options),
            pointer: pointer.parse(),
            route: None,
            item: PhantomData,
        }
    }

    /// As `next`, but into `item`, which keeps its memory as under
    /// [`unmarshal_reusing`](crate::unmarshal_reusing).
    pub fn next_reusing(&mut self, item: &mut T) -> Option<Result<()>> {
        self.next_by(|dec| dec.reuse(item))
    }

    fn next_by<U>(
        &mut self,
        read: impl FnOnce(&mut Decoder<'_>) -> Result<U>,
    ) -> Option<Result<U>> {
        let seek = |dec: &mut Decoder<'_>| {
            let pointer = self.pointer.as_ref().map_err(Error::clone)?;
            let route = self.route.get_or_insert_with(|| Route::new(pointer));
            route.seek_element(dec)
        };
        self.items.next(seek, read)
    }
}

impl<T: JsonUnmarshalOwned, R: Read> Iterator for Elements<T, R> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        self.next_by(|dec| dec.unmarshal())
    }
}

impl<T: JsonUnmarshalOwned, R: Read> FusedIterator for Elements<T, R> {}

impl<T, R> fmt::Debug for Elements<T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Elements")
            .field("pointer", &self.pointer)
            .finish_non_exhaustive()
    }
}
