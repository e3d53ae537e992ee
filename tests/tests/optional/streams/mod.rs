//! Feeds, async streams and `par_lines`, each held to the blocking iterators.

mod agreement;
mod chunk_writer;
mod parallel;
mod resume;
mod tasks;
mod writing;

use std::fmt::Debug;

use json_core::{JsonMarshal, JsonUnmarshal, Result};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(required)]
struct Row {
    id: u8,
}

/// All that a caller can see of each item.
fn described<T: Debug>(items: impl IntoIterator<Item = Result<T>>) -> Vec<String> {
    let describe = |item| match item {
        Ok(value) => format!("{value:?}"),
        Err(error) => format!("{error:?} at {}", json_core::Error::offset(&error)),
    };
    items.into_iter().map(describe).collect()
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    thread_local! {
        static RUNTIME: tokio::runtime::Runtime =
            tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    }
    RUNTIME.with(|runtime| runtime.block_on(future))
}
