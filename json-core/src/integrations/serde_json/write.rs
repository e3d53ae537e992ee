//! Writes serde_json's `Value` as its own impl would, without remembering names that cannot repeat.

use serde_json::Value as Theirs;

use crate::error::Result;
use crate::impls::sequences::write_elements;
use crate::integrations::serde::ViaSerde;
use crate::options::switches::{DETERMINISTIC, GENERAL_PATHS_ONLY};
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::typed::adapter::Own;
use crate::typed::slot::write;

#[inline(never)]
pub(super) fn value(enc: &mut Encoder<'_>, pos: usize, whole: &Theirs) -> Result<usize> {
    match whole {
        Theirs::Null => Ok(enc.literal(pos, None)),
        Theirs::Bool(value) => Ok(enc.literal(pos, Some(*value))),
        Theirs::String(text) => Ok(enc.string(pos, text)),
        Theirs::Array(elements) => write_elements::<Theirs, Own>(enc, pos, elements),
        Theirs::Object(members) if !enc.options().has(DETERMINISTIC | GENERAL_PATHS_ONLY) => {
            let mut pos = enc.open(pos, Container::Object)?;
            for (name, member) in members {
                pos = enc.member(pos, name)?;
                pos = value(enc, pos, member)?;
            }
            Ok(enc.close(pos, Container::Object))
        }
        _ => write::<Theirs, ViaSerde>(enc, pos, whole),
    }
}
