//! What must hold on any input, under any fault, and whatever safe code does.

// The derives must pass this too.
#![deny(unsafe_code)]

#[path = "../../fuzz/src/lib.rs"]
mod checks;
#[expect(unsafe_code, reason = "an allocator")]
mod heap;

mod depth;
mod embed_cost;
mod error_cost;
mod faults;
mod floats;
mod laws;
mod misuse;
mod ownership;
mod planted;
mod properties;
mod saved_files;
mod size;
mod text;
