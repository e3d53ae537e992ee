//! Behaviour tests, through the public API only. They share one binary because linking is slow.

mod cases;
mod conformance_text;
mod derive;
mod document;
mod map;
mod conformance_typed;
mod public_data;
mod repeated_objects;
mod time;
mod value;
