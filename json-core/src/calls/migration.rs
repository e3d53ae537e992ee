//! Finds out which of Go's v1 behaviours an input depends on.

use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Result;
use crate::options::Options;
use crate::options::switches::{DETERMINISTIC, NAMED, V1};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// A hash map of two entries comes out sorted by chance every other time. After this many readings,
/// each with a new seed, it has all but surely shown that it needs `deterministic`.
const UNSORTED_TRIALS: usize = 32;

/// The switches of [`Options::v1`] that `input` needs, to guide a move from Go's v1 behaviour.
///
/// The list is empty exactly when [`Options::new`] reads `input` as a `T`, and writes it back, as
/// `Options::v1` does. Otherwise turning its switches on makes them agree, and none can be left out.
/// Each name is that of a method of [`Options`].
///
/// The input is read and written a few hundred times at most, so run this on samples of traffic.
///
/// ```
/// use json_core::needed_switches;
///
/// assert!(needed_switches::<Vec<String>>(r#"["a"]"#)?.is_empty());
/// assert_eq!(needed_switches::<Vec<String>>(r#"["a<b"]"#)?, ["escape_for_html"]);
/// assert_eq!(needed_switches::<Vec<String>>("[]")?, ["format_nil_slice_as_null"]);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// If `Options::v1` itself cannot read the input or write it back.
pub fn needed_switches<'de, T: JsonMarshal + JsonUnmarshal<'de>>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
) -> Result<Vec<&'static str>> {
    Options::new().needed_switches::<T>(input)
}

/// Reads the input with the first options, and writes the value with the second.
type RoundTrip<'a> = &'a dyn Fn(&Options, &Options) -> Result<String>;

impl Options {
    /// As [`needed_switches`], for the switches that must be added to these options. Their limits
    /// and registered functions hold for both sides of the comparison.
    pub fn needed_switches<'de, T: JsonMarshal + JsonUnmarshal<'de>>(
        &self,
        input: &'de (impl AsRef<[u8]> + ?Sized),
    ) -> Result<Vec<&'static str>> {
        let input = input.as_ref();
        self.find_switches(&|reading, writing| writing.marshal(&reading.unmarshal::<T>(input)?))
    }

    #[inline]
    fn find_switches(&self, round_trip: RoundTrip<'_>) -> Result<Vec<&'static str>> {
        let v1 = self.clone().switch(V1, true);
        let wanted = round_trip(&v1, &v1)?;
        let gives_wanted = |reading: &Options, writing: &Options| {
            round_trip(reading, writing).is_ok_and(|text| text == wanted)
        };
        let agrees = |switches: u64| {
            let options = self.clone().switch(switches, true);
            // Two values that differ may be written alike, each by its own options.
            gives_wanted(&options, &options) && gives_wanted(&options, &v1)
        };
        let unsorted = v1.clone().deterministic(false);
        let needs_sorting = !self.has(DETERMINISTIC)
            && !(0..UNSORTED_TRIALS).all(|_| gives_wanted(&unsorted, &unsorted));
        let sorting = if needs_sorting { DETERMINISTIC } else { 0 };
        let others = V1 & !self.flags & !DETERMINISTIC;
        let needed = sorting | minimise(others, &|switches| agrees(switches | sorting));
        let names = NAMED.iter().filter(|(_, flag)| needed & flag != 0);
        Ok(names.map(|&(name, _)| name).collect())
    }
}

/// Drops switches from `needed`, which is enough, for as long as what is left `is_enough`.
#[inline]
fn minimise(mut needed: u64, is_enough: &dyn Fn(u64) -> bool) -> u64 {
    if is_enough(0) {
        return 0;
    }
    // One switch may be needed only to undo another, so at last they are tried in pairs too.
    loop {
        let before = needed;
        let pairs_under = |high: u64| bits(before & (high - 1)).map(move |low| high | low);
        for dropped in bits(before).chain(bits(before).flat_map(pairs_under)) {
            if needed & dropped == dropped && is_enough(needed & !dropped) {
                needed &= !dropped;
            }
        }
        if needed == before {
            return needed;
        }
    }
}

fn bits(set: u64) -> impl Iterator<Item = u64> {
    (0..u64::BITS)
        .map(|index| 1 << index)
        .filter(move |bit| set & bit != 0)
}
