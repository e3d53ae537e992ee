//! Tells which bytes of JSON lie inside strings, a block at a time.

/// What one block leaves to the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct Strings {
    pub(crate) is_inside: bool,
    /// The last byte is a backslash that is not itself escaped.
    pub(crate) is_escaping: bool,
}

impl Strings {
    /// Takes the quotes and backslashes of the next block, which has so many `LANES`. Returns the
    /// lanes from each opening quote up to its closing one, and those that are escaped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next<const LANES: usize>(
        &mut self,
        quotes: u64,
        mut backslashes: u64,
    ) -> (u64, u64) {
        let mut escaped = u64::from(core::mem::take(&mut self.is_escaping));
        while backslashes & !escaped != 0 {
            backslashes &= !escaped;
            let lane = backslashes & backslashes.wrapping_neg();
            (escaped, self.is_escaping) = (escaped | lane << 1, lane >> (LANES - 1) != 0);
            backslashes ^= lane;
        }
        // Each lane, if an odd number of the quotes up to it count.
        let parity =
            (0..LANES.ilog2()).fold(quotes & !escaped, |odd, step| odd ^ odd << (1 << step));
        let inside = parity ^ u64::from(self.is_inside).wrapping_neg();
        self.is_inside = inside >> (LANES - 1) & 1 != 0;
        (inside, escaped)
    }

    /// As [`next`](Self::next), for the bytes of four blocks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_wide(&mut self, blocks: &[u8; super::WIDE]) -> (u64, u64) {
        let lanes = |byte| super::wide(blocks, |block| super::occurrences(block, byte));
        self.next::<{ super::WIDE }>(lanes(b'"'), lanes(b'\\'))
    }
}
