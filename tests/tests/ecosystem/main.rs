//! Each optional feature, against the real crate.

mod as_serde;
mod common_types;
mod extractors;
mod impl_serde;
mod like_serde;
mod serde_limits;
mod serde_misuse;
mod serde_read;
mod serde_values;
mod serde_write;
mod stored;

use json_core::{ErrorKind, Result};

/// The kind and pointer of the error.
#[track_caller]
fn fault<T: std::fmt::Debug>(outcome: Result<T>) -> (ErrorKind, String) {
    let error = outcome.unwrap_err();
    (error.kind(), error.pointer().to_string())
}

fn at(kind: ErrorKind, pointer: &str) -> (ErrorKind, String) {
    (kind, pointer.into())
}
