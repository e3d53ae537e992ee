//! Behaviour tests, through the public API only. They share one binary because linking is slow.

mod cases;
mod conformance_text;
mod conformance_typed;
mod derive;
mod document;
mod handwritten;
mod map;
mod public_data;
mod registry;
mod repeated_objects;
mod time;
mod std_types;
mod reports;
mod value;
