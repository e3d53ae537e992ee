//! What must hold for any bytes. Each `check` is a fuzz target, and a seeded property test too.

pub mod against_serde_json;
pub mod case;
pub mod comments;
pub mod edit;
pub mod models;
pub mod nesting;
pub mod prefix;
pub mod reformat;
pub mod time;
pub mod tokens;
pub mod typed;
pub mod untagged;
