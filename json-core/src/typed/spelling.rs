//! The spellings that either an option or a [mode] can ask for.

use crate::context::mode;
use crate::options::switches::ALLOW_LOOSE_VALUES;
use crate::text::Decoder;

/// The hint for a value that only a loose reading takes.
pub(crate) const LOOSE_HINT: &str = "`allow_loose_values` or `#[json(loose)]` would accept it";

impl Decoder<'_> {
    /// Whether other spellings of a value are read too. Ask once the usual one has failed.
    #[inline]
    pub(crate) fn reads_loosely(&self) -> bool {
        self.options.has(ALLOW_LOOSE_VALUES) || self.context.modes & mode::LOOSE != 0
    }
}
