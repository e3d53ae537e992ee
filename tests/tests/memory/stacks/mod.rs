//! Input that must not overflow the stack. An overflow aborts, so each test runs itself again in a
//! child process, once for each size of stack.
//!
//! `tests/outside` builds this folder alone: under cargo's default profiles, and for WebAssembly.

mod large;
mod nested_calls;
mod patches;
mod recursive;
mod trees;

use std::process::Command;
use std::{env, thread};

use json_core::{ErrorKind, Result};

/// A thread's stack under musl, the main thread's under Windows, and Rust's default.
const SIZES: [usize; 3] = [128 << 10, 1 << 20, 2 << 20];

/// Tells a child process its size.
const SIZE_VARIABLE: &str = "JSON_TEST_STACK_BYTES";

/// Runs `test`, the body of the calling test, on a stack of each size.
fn on_each_stack(test: fn()) {
    if cfg!(target_family = "wasm") {
        // There is one stack, and no other process.
        return test();
    }
    if let Some(size) = stack_size() {
        let thread = thread::Builder::new().stack_size(size).spawn(test);
        return thread.unwrap().join().unwrap();
    }
    let name = thread::current().name().unwrap().to_owned();
    for size in SIZES {
        let child = Command::new(env::current_exe().unwrap())
            .args(["--exact", &name, "--nocapture"])
            .env(SIZE_VARIABLE, size.to_string())
            .output()
            .unwrap();
        assert!(
            child.status.success() && String::from_utf8_lossy(&child.stdout).contains(" 1 passed"),
            "on a stack of {size} bytes: {}\n{}",
            child.status,
            String::from_utf8_lossy(&child.stderr),
        );
    }
}

/// The size of this child process's stack.
fn stack_size() -> Option<usize> {
    Some(env::var(SIZE_VARIABLE).ok()?.parse().unwrap())
}

/// What opens a level, what lies innermost, and what closes a level.
type Nesting = [&'static str; 3];

const ARRAYS: Nesting = ["[", "", "]"];
const OBJECTS: Nesting = [r#"{"n":"#, "null", "}"];

fn nest([open, core, close]: Nesting, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// The value, or `None` if it was too deep. No other error is allowed.
#[track_caller]
fn unless_too_deep<T>(outcome: Result<T>) -> Option<T> {
    if let Err(error) = &outcome {
        assert_eq!(error.kind(), ErrorKind::TooDeep, "{}", error.message());
    }
    outcome.ok()
}

/// Has `works` try ever shallower depths from `most`, and returns the first that it can handle.
#[track_caller]
fn deepest(most: usize, mut works: impl FnMut(usize) -> bool) -> usize {
    let mut depth = most;
    while !works(depth) {
        assert!(depth > 4, "not even {depth} levels fit");
        depth -= depth / 8 + 1;
    }
    depth
}
