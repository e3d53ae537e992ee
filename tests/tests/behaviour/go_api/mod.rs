//! The parts of Go's API that lie around the main calls.

mod buffers;
mod migration;
mod options;
mod text;
