//! Formatters and parsers for times and durations, which never allocate.
//!
//! This crate serves `json-core` and its derive, and is released in lockstep with them, so its API
//! may change in any release. It knows nothing of JSON and has no time zone database: a
//! [`DateTime`] is a wall clock and an offset.
//!
//! | Text | Where |
//! |---|---|
//! | `2024-02-29T12:00:00.5+05:30` | [`rfc3339`] |
//! | `2024-02-29`, `12:00:00.5`, `2024-02-29T12:00:00.5` | [`civil`] |
//! | Go reference layouts and strftime patterns | [`Layout`] |
//! | `1709188200.12`, as a Unix time or a duration | [`decimal`] |
//! | `1h30m0s` | [`units`] |
//! | `PT1H30M` | [`iso_duration`] |
//!
//! ```
//! use json_time::{Buffer, Layout, rfc3339};
//!
//! const EUROPEAN: Layout<'_> = Layout::new("02/01/2006 15:04");
//!
//! let noon = rfc3339::parse(b"2024-02-29T12:00:00Z", rfc3339::Syntax::Strict)?;
//! let mut text = Buffer::new();
//! EUROPEAN.write(&noon, &mut text)?;
//! assert_eq!(text.as_str(), "29/02/2024 12:00");
//! assert_eq!(EUROPEAN.parse(text.as_bytes())?, noon);
//! # Ok::<(), json_time::Error>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

mod buffer;
mod calendar;
pub mod civil;
mod clock;
mod cursor;
pub mod decimal;
mod duration;
mod error;
pub mod iso_duration;
mod layout;
pub mod rfc3339;
pub mod units;

pub use buffer::Buffer;
pub use calendar::Date;
pub use clock::{DateTime, Time};
pub use duration::Duration;
pub use error::{Error, Field};
pub use layout::{Layout, LayoutError, Parts, Suggestion, named};
