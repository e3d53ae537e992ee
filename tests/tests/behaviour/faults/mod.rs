//! Input that is easy to misread or refuse, and the switches that make reading stricter or looser.

mod checked_defaults;
mod cut_streams;
mod defaults;
mod duplicates;
mod exact_numbers;
mod invented_zeros;
mod keys;
mod limits;
mod loose;
mod messages;
#[cfg(feature = "ecosystem")]
mod other_crates;
mod point;
mod saved_files;
mod scalar_trees;
mod strict;
mod written_names;
mod zones;

use std::fmt::Debug;

use json_core::{JsonUnmarshalOwned, Options, Result};

/// Reads with the default options, from a slice and from a reader.
#[track_caller]
fn read<T: JsonUnmarshalOwned + Debug + PartialEq>(input: &str) -> Result<T> {
    tests::unmarshal_both(&Options::new(), input)
}
