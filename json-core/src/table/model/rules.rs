//! What a field's [flags](flag) mean for a member that is absent, `null` or omitted. Readers,
//! writers and schemas all ask here.

use super::flag;
use crate::options::Options;
use crate::options::switches::{MATCH_CASE_INSENSITIVE_NAMES, OMIT_ZERO_STRUCT_FIELDS};
use crate::typed::hooks::Optionality;

/// The flags under which `null` is not simply the type's business.
pub(crate) const NULL_RULES: u32 = flag::REQUIRED | flag::ALL_REQUIRED | flag::DEFAULTED;

/// The flags by which a field's author expects it to be absent at times.
const MAY_BE_LEFT_OUT: u32 = flag::OMIT_ZERO | flag::OMIT_EMPTY | flag::DEFAULTED;

/// Whether the member must be present even if its type has a zero. With `requires_all`, the
/// container counts as `required`.
#[inline]
pub(crate) fn is_required(flags: u32, optionality: Optionality, requires_all: bool) -> bool {
    let is_excused = flags & MAY_BE_LEFT_OUT != 0 || optionality != Optionality::Plain;
    flags & flag::REQUIRED != 0 || (requires_all || flags & flag::ALL_REQUIRED != 0) && !is_excused
}

/// Whether the zero that an absent member gets is one that no writer under `options` left out.
#[inline]
pub(crate) fn invents_zero(flags: u32, optionality: Optionality, options: &Options) -> bool {
    flags & (MAY_BE_LEFT_OUT | flag::UNWRITTEN) == 0
        && optionality == Optionality::Plain
        && !omits_zero(flags, options)
}

/// What `null` gives a field.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnNull {
    /// Whatever the type makes of it.
    AskType,
    /// An error, unless `null` is one of the type's own values.
    NoZero,
    /// The field's default, unless `null` is one of the type's own values.
    Default,
}

/// `rejects_null` is the option, or the attribute of the container.
#[inline]
pub(crate) fn on_null(
    flags: u32,
    optionality: Optionality,
    requires_all: bool,
    rejects_null: bool,
) -> OnNull {
    let has_default = flags & flag::DEFAULTED != 0 && optionality == Optionality::Plain;
    match has_default && !rejects_null && flags & flag::REJECTS_NULL == 0 {
        _ if is_required(flags, optionality, requires_all) => OnNull::NoZero,
        true => OnNull::Default,
        false => OnNull::AskType,
    }
}

#[inline]
pub(crate) fn omits_zero(flags: u32, options: &Options) -> bool {
    flags & flag::OMIT_ZERO != 0 || options.has(OMIT_ZERO_STRUCT_FIELDS)
}

#[inline]
pub(crate) fn ignores_case(flags: u32, options: &Options) -> bool {
    let by_option = options.has(MATCH_CASE_INSENSITIVE_NAMES) && flags & flag::STRICT_CASE == 0;
    by_option || flags & flag::IGNORE_CASE != 0
}
