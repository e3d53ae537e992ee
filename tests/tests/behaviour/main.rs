//! Behaviour tests, through the public API only. They share one binary because linking is slow.

mod cases;
mod conformance_text;
mod conformance_typed;
mod conversions;
mod derive;
mod document;
mod editing;
mod faults;
mod go_api;
mod handwritten;
mod legacy;
mod map;
mod members;
mod messages;
mod public_data;
mod raw_text;
mod registry;
mod repeated_objects;
mod reports;
mod signatures;
mod std_types;
mod stream_reading;
mod stream_writing;
mod time;
mod tokens;
mod value;
