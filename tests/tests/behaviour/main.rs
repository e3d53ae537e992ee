//! Behaviour tests, through the public API only. They share one binary because linking is slow.

mod cases;
mod conformance_text;
mod public_data;
