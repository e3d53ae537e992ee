//! Schemas, with the `jsonschema` crate as the judge of what they allow.

#[macro_use]
mod judge;

mod bridge;
mod built_in;
mod conformance;
mod custom;
mod embeds;
mod enums;
mod excuses;
mod fields;
mod inputs;
mod like_serde;
mod llm;
mod mcp;
mod patterns;
mod published;
mod reading;
mod strictness;
