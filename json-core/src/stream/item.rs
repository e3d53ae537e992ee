//! How an item is read, once a stream has found it.

use crate::error::Result;
use crate::text::Decoder;
use crate::typed::adapter::Plain;
use crate::typed::target::read;
use crate::typed::traits::JsonUnmarshal;

/// Reads the item at a position, keeps it, and returns its end. So what finds items need not know
/// their type, and never moves one.
pub(super) type ReadItem<'r, 'de> = &'r mut dyn FnMut(&mut Decoder<'de>, usize) -> Result<usize>;

/// The place for an item that is read afresh.
pub(super) struct NewItem<T>(Option<T>);

impl<T> NewItem<T> {
    pub(super) const EMPTY: Self = Self(None);

    #[inline]
    pub(super) fn read<'de>(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize>
    where
        T: JsonUnmarshal<'de>,
    {
        let (item, end) = read::<T, Plain>(dec, pos)?;
        self.0 = Some(item);
        Ok(end)
    }

    /// The item, unless reading it or what follows it has failed.
    #[inline]
    pub(super) fn finish(self, outcome: Result<()>) -> Option<Result<T>> {
        match outcome {
            Ok(()) => self.0.map(Ok),
            Err(error) => Some(Err(error)),
        }
    }
}
