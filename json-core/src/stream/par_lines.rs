//! JSON Lines on every core.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::{fmt, iter};

use rayon::iter::plumbing::UnindexedConsumer;
use rayon::prelude::*;

use super::feed_lines::LineCursor;
use crate::error::Result;
use crate::options::Options;
use crate::text::decoder::Bookmark;
use crate::typed::traits::JsonUnmarshal;

/// A thread takes about this many bytes at a time.
const BLOCK: usize = 64 << 10;

/// Reads [JSON Lines](https://jsonlines.org) that are in memory, on rayon's threads.
///
/// It gives the items of [`lines`](super::lines), and `collect` keeps their order. An error's
/// position counts from the start of `input`. Items may borrow from it.
///
/// ```
/// use json_core::{Options, Result, stream};
/// use rayon::prelude::*;
///
/// let rows = stream::par_lines::<Vec<u32>>("[1, 2]\n[3]\n", &Options::new());
/// assert_eq!(rows.collect::<Result<Vec<_>>>()?, [vec![1, 2], vec![3]]);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// Collecting into a `Result` stops at whichever error a thread meets first, which need not be the
/// first in the input.
#[doc(alias = "jsonl", alias = "ndjson", alias = "parallel")]
pub fn par_lines<'de, T: JsonUnmarshal<'de> + Send>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
    options: &Options,
) -> ParLines<'de, T> {
    ParLines {
        input: input.as_ref(),
        options: options.clone(),
        item: PhantomData,
    }
}

/// The parallel iterator of [`par_lines`].
#[must_use = "iterators are lazy"]
pub struct ParLines<'de, T> {
    input: &'de [u8],
    options: Options,
    item: PhantomData<fn() -> T>,
}

impl<'de, T: JsonUnmarshal<'de> + Send> ParallelIterator for ParLines<'de, T> {
    type Item = Result<T>;

    fn drive_unindexed<C: UnindexedConsumer<Result<T>>>(self, consumer: C) -> C::Result {
        if let Err(error) = self.options.check_unmarshalers() {
            return rayon::iter::once(Err(error.finish())).drive_unindexed(consumer);
        }
        let blocks = cut(self.input).into_par_iter();
        let items = blocks.flat_map_iter(|(block, start)| {
            let mut cursor = LineCursor::new(&self.options, start);
            iter::from_fn(move || {
                let mut item = None;
                let outcome = cursor.next(block, true, &mut |dec, pos| dec.keep_at(pos, &mut item));
                outcome?.map(|()| item).transpose()
            })
        });
        items.drive_unindexed(consumer)
    }
}

/// Cuts `input` into blocks of whole lines, each with its place in the whole.
fn cut(input: &[u8]) -> Vec<(&[u8], Bookmark)> {
    let mut rest = input;
    let blocks = Vec::from_iter(iter::from_fn(|| {
        let beyond = rest.get(BLOCK..).unwrap_or_default();
        let len = memchr::memchr(b'\n', beyond).map_or(rest.len(), |at| BLOCK + at + 1);
        rest.split_off(..len).filter(|block| !block.is_empty())
    }));
    let count_newlines = |block: &&[u8]| memchr::memchr_iter(b'\n', block).count() as u64;
    let newlines: Vec<u64> = blocks.par_iter().map(count_newlines).collect();
    let (mut offset, mut lines) = (0, 0);
    let placed = iter::zip(blocks, newlines).map(|(block, newlines)| {
        let start = Bookmark::at_line(offset, lines);
        (offset, lines) = (offset + block.len() as u64, lines + newlines);
        (block, start)
    });
    placed.collect()
}

impl<T> fmt::Debug for ParLines<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParLines")
            .field("bytes", &self.input.len())
            .finish_non_exhaustive()
    }
}
