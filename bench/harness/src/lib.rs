//! Everything in the benchmark that does not call `json-core`: inputs, measurements, the command line and reports.

mod arguments;
pub mod awkward;
pub mod build_cost;
mod chart;
mod clock;
mod everyday;
pub mod generate;
pub mod heap;
mod inputs;
mod outcome;
mod report;
mod row;
mod runner;
mod session;

pub use inputs::Input;
pub use outcome::{Outcome, Target};
pub use row::{Group, Row};
pub use runner::main;
pub use session::Session;

/// The name under which this library's figures appear.
pub const OURS: &str = "json-core";

fn workspace_root() -> &'static std::path::Path {
    let harness = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    harness.ancestors().nth(2).unwrap_or(harness)
}
