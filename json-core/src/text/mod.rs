//! JSON as text: tokens, raw values, and the encoder and decoder that check the grammar.
//!
//! The layers above drive an [`Encoder`] or [`Decoder`] through crate-private steps that take the
//! cursor as an argument and return the new one, which keeps it in a register.

mod calls;
pub(crate) mod decoder;
pub(crate) mod encoder;
pub(crate) mod grammar;
pub(crate) mod names;
mod number_token;
pub(crate) mod prefix;
mod quoting;
#[allow(unsafe_code)]
mod raw;
#[allow(unsafe_code)]
pub(crate) mod stack_budget;
mod token;
mod trails;
pub(crate) mod unwind;

pub use calls::{canonicalize, reformat, validate};
pub use decoder::Decoder;
pub use encoder::Encoder;
pub use number_token::NumberToken;
pub use quoting::{quote, unquote};
pub use raw::{RawStr, RawValue};
pub use token::{Kind, Token};
