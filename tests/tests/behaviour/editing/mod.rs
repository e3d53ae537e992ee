//! Text that people and models write: comments, pointers, prefixes and patches.

mod at;
mod comments;
#[cfg(feature = "ecosystem")]
mod ecosystem;
mod merging;
mod patches;
mod prefixes;
mod saving;
mod saving_safely;
mod texts;
mod unnamed_members;
mod variant_changes;

use json_core::Options;

fn relaxed() -> Options {
    Options::new()
        .allow_comments(true)
        .allow_trailing_commas(true)
}
