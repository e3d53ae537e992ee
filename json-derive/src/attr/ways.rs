//! Keys that take one value for each direction, as in `rename(marshal = "a", unmarshal = "b")`.

use darling::ast::NestedMeta;
use syn::{Meta, MetaNameValue};

use crate::model::Direction;

/// The words for the two directions.
pub type Ways = (&'static str, &'static str);

pub const JSON_WAYS: Ways = ("marshal", "unmarshal");
pub const SERDE_WAYS: Ways = ("serialize", "deserialize");

const KEYS: &[&str] = &[
    "rename",
    "rename_all",
    "rename_all_fields",
    "bound",
    "schema_as",
];

/// The list names something other than each direction, at most once.
pub struct Malformed;

/// The item as `key = value` for this direction, or `None` if it speaks only of the other.
pub fn one_way(meta: &Meta, ways: Ways, direction: Direction) -> Result<Option<Meta>, Malformed> {
    let list = match meta {
        Meta::List(list) if KEYS.iter().any(|key| list.path.is_ident(key)) => list,
        _ => return Ok(Some(meta.clone())),
    };
    let (mut marshal, mut unmarshal) = (None, None);
    for item in NestedMeta::parse_meta_list(list.tokens.clone()).map_err(|_| Malformed)? {
        let (slot, pair) = match item {
            NestedMeta::Meta(Meta::NameValue(pair)) if pair.path.is_ident(ways.0) => {
                (&mut marshal, pair)
            }
            NestedMeta::Meta(Meta::NameValue(pair)) if pair.path.is_ident(ways.1) => {
                (&mut unmarshal, pair)
            }
            _ => return Err(Malformed),
        };
        if slot.replace(pair).is_some() {
            return Err(Malformed);
        }
    }
    let path = list.path.clone();
    let chosen = direction.pick(marshal, unmarshal);
    Ok(chosen.map(|pair| Meta::NameValue(MetaNameValue { path, ..pair })))
}
