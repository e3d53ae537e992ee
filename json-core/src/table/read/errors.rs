//! The errors that only derived types have.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::tags::KINDS;
use crate::error::{Error, ErrorKind, Shown, suggest};
use crate::table::model::{Enum, Field, flag};
use crate::table::raw::Read;
use crate::text::Decoder;

/// `has_no_zero` says that one of the members is not `required`, so its type is the reason.
#[cold]
pub(super) fn missing_members(dec: &mut Decoder<'_>, names: &[String], has_no_zero: bool) -> Error {
    if let Some(terse) = dec.terse_error(ErrorKind::MissingMember) {
        return terse;
    }
    let hint = match dec.options.get_reject_missing_members() {
        true => {
            "under `reject_missing_members` a field needs `default` or an `Option` to be absent"
        }
        false if has_no_zero => {
            "a field whose type has no zero needs `default` or an `Option` to be absent"
        }
        false => "",
    };
    Error::missing(names.into()).with_hint(hint)
}

/// `by` is the attribute or option that refuses the name.
#[cold]
pub(super) fn unknown_name(name: &str, known: &[String], by: &str) -> Error {
    let expected = suggest::expected(name, known.iter().map(String::as_str));
    let message = format!("the name \"{}\" is unknown{expected}", Shown(name));
    Error::new(ErrorKind::UnknownName, message).with_hint(format!("`{by}` refuses it"))
}

#[cold]
pub(super) fn ambiguous_name(name: &str) -> Error {
    let name = Shown(name);
    let message = format!("the name \"{name}\" matches several fields when case is ignored");
    Error::new(ErrorKind::AmbiguousName, message).with_hint(
        "`case = \"strict\"` takes a field out, and `report_errors_with_legacy_semantics` gives it \
         to the first",
    )
}

/// `found` is the tag, if that is a string.
#[cold]
pub(super) fn unknown_variant(shape: &Enum<Read>, found: &str) -> Error {
    let tags = (shape.tags.fields.iter()).filter(|tag| !tag.has(flag::NAMELESS));
    if shape.tags.has(KINDS) {
        return unknown_among(&mut tags.map(|tag| match tag.has(KINDS) {
            true => tag.name.as_str().into(),
            false => format!("{:?}", tag.name.as_str()),
        }));
    }
    let names = Vec::from_iter(tags.map(|tag| tag.name.as_str()));
    let error = Error::new(ErrorKind::UnknownVariant, "unknown variant");
    (error.suggesting(found, move || names.clone())).with_hint(OTHER_HINT)
}

const OTHER_HINT: &str = "an `other` variant would take it";

/// The error for an unknown variant of an enum whose `tags` are not all strings.
#[cold]
pub(crate) fn unknown_among(tags: &mut dyn Iterator<Item = String>) -> Error {
    const MOST_LISTED: usize = 12;
    let listed = Vec::from_iter(tags.take(MOST_LISTED)).join(", ");
    let more = tags.next().map_or("", |_| ", …");
    let message = format!("unknown variant; expected {listed}{more}");
    Error::new(ErrorKind::UnknownVariant, message).with_hint(OTHER_HINT)
}

#[cold]
pub(super) fn wrong_struct_tag(name: &Field<Read>) -> Error {
    let message = format!("expected the tag {:?}", name.name.as_str());
    Error::new(ErrorKind::UnknownVariant, message)
}

#[cold]
pub(super) fn variant_holds_data() -> Error {
    let message =
        "this variant holds data, so it must be an object with the variant as its one name";
    Error::new(ErrorKind::WrongKind, message)
}

#[cold]
pub(super) fn not_one_member() -> Error {
    let message = "expected an object with exactly one member, named for the variant";
    Error::new(ErrorKind::InvalidValue, message)
}

#[cold]
pub(super) fn two_variants() -> Error {
    let message = "the object names two variants of one enum";
    Error::new(ErrorKind::InvalidValue, message)
}

#[cold]
pub(super) fn skipped_field_has_no_zero() -> Error {
    let message = "the type of a skipped field has no zero";
    Error::new(ErrorKind::MissingMember, message).with_hint("give the `skip` field a `default`")
}

#[cold]
pub(super) fn too_many_retries(factor: usize) -> Error {
    let message =
        format!("trying each form that a value may have takes more than {factor} times the input");
    Error::new(ErrorKind::TooManyRetries, message)
        .with_hint("`max_retry_factor` sets the limit for untagged enums and opaque embeds")
}
