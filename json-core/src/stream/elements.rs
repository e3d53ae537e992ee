//! The elements of one array in a document.

use std::io::Read;

use super::route::Route;
use super::values::Values;
use crate::error::Result;
use crate::options::Options;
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
    items: Values<T, R>,
    route: Result<Route>,
}

impl<T: JsonUnmarshalOwned, R: Read> Elements<T, R> {
    /// As [`elements`], but the result's type can be named, and does not mention the lifetime of
    /// `options`.
    pub fn new(reader: R, pointer: &str, options: &Options) -> Self {
        Self {
            items: Values::new(reader, options),
            route: Route::new(pointer),
        }
    }

    #[inline]
    fn next_by(
        &mut self,
        read: impl FnOnce(&mut Decoder<'_>, usize) -> Result<usize>,
    ) -> Option<Result<()>> {
        let route = self.route.as_mut().map_err(|malformed| malformed.clone());
        self.items
            .seek_and_read(|dec| route?.seek_element(dec), read)
    }
}

blocking_iterator!(Elements);
