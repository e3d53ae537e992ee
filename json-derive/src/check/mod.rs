//! Finds attributes that contradict each other, or that could have no effect.
//!
//! Both derives word a mistake alike, so the compiler shows it once.

mod constraints;
mod embeds;
mod enums;
mod fields;
mod names;
mod repr;
mod unheeded;

use syn::Attribute;

use crate::attr::Keys;
use crate::mistakes::Mistakes;
use crate::model::{Body, Container, Direction, Role, Shape, Style};
use crate::syntax::{self, Word};

/// The container attributes that concern an object's members.
const MEMBER_KEYS: &[&str] = &[
    "rename_all",
    "case",
    "omitzero",
    "omitempty",
    "required",
    "reject_unknown",
];

const ENUM_KEYS: &[&str] = &["content", "untagged", "rename_all_fields", "repr"];

pub fn container(container: &Container<'_>, mistakes: &mut Mistakes) {
    let keys = &container.keys;
    exclusive(
        keys,
        &["text", "from", "try_from"],
        "say how to read the type",
        mistakes,
    );
    exclusive(
        keys,
        &["text", "into"],
        "say how to write the type",
        mistakes,
    );
    exclusive(
        keys,
        &["like_serde", "ignore_serde"],
        "say what becomes of serde's attributes",
        mistakes,
    );
    if !cfg!(feature = "serde") {
        for (key, span) in keys.among(&["like_serde", "impl_serde"]) {
            let message =
                format!("`{key}` needs json-core's `serde` feature; turn it on in Cargo.toml");
            mistakes.at(span, message);
        }
    }
    unheeded::check(container, mistakes);
    let is_tagged_struct = keys.has("tag") && matches!(container.shape, Shape::Struct(_));
    if let (Some((_, span)), false) = (keys.among(&["rename"]).next(), is_tagged_struct) {
        let message = "a type's own name is written only by `tag` on a struct; remove `rename`, \
                       or write `rename_all` to rename fields or variants";
        mistakes.at(span, message);
    }
    let uses_fields =
        !container.converts(Direction::Marshal) || !container.converts(Direction::Unmarshal);
    match &container.shape {
        Shape::Union(keyword) => mistakes.at(
            *keyword,
            "a union does not know which field it holds, so it has no JSON form; use an enum, \
             or implement the trait by hand",
        ),
        _ if !uses_fields => converted(container, mistakes),
        Shape::Struct(body) => structure(container, body, mistakes),
        Shape::Enum(variants) if keys.has("repr") => repr::check(container, variants, mistakes),
        Shape::Enum(variants) => enums::check(container, variants, mistakes),
    }
}

/// Whether serde takes the type, no table can describe it, and nothing but serde has a say in it.
pub fn is_left_to_serde(container: &Container<'_>) -> bool {
    let is_serdes_alone = cfg!(feature = "serde")
        && container.is_like_serde()
        && !container.converts(container.direction)
        && (container.keys.iter()).all(|(key, _)| matches!(key, "like_serde" | "crate"))
        && container.variants().iter().all(|it| it.keys.is_empty())
        && container.fields().all(|field| field.keys.is_empty());
    let repeats_a_name = || {
        let mut clashes = Mistakes::default();
        let bodies = container.bodies().into_iter();
        let objects = bodies.filter(|body| body.style == Style::Named);
        objects.for_each(|body| names::members(body, &mut clashes));
        clashes.into_error().is_some()
    };
    is_serdes_alone
        && (container.input.attrs.iter().any(is_packed)
            || container.may_be_unsized()
            || repeats_a_name())
}

/// Allows at most one of `rivals`.
fn exclusive(keys: &Keys, rivals: &[&str], purpose: &str, mistakes: &mut Mistakes) {
    let mut written = keys.among(rivals);
    if let Some((first, _)) = written.next() {
        for (key, span) in written {
            mistakes.at(
                span,
                format!("`{first}` and `{key}` both {purpose}; keep one"),
            );
        }
    }
}

/// A type that is converted both ways never looks at its fields.
fn converted(container: &Container<'_>, mistakes: &mut Mistakes) {
    let reason = if container.keys.has("text") {
        "`text` reads and writes the type through `FromStr` and `Display`"
    } else {
        "the type is read and written as another type"
    };
    let keys = &container.keys;
    let mut idle: Vec<_> = keys.among(MEMBER_KEYS).collect();
    idle.extend(keys.among(ENUM_KEYS));
    idle.extend(keys.among(&["tag", "default", "transparent"]));
    if let Shape::Enum(variants) = &container.shape {
        idle.extend(variants.iter().flat_map(|variant| variant.keys.iter()));
    }
    idle.extend(container.fields().flat_map(|field| field.keys.iter()));
    for (key, span) in idle {
        mistakes.at(
            span,
            format!("`{key}` has no effect, since {reason}; remove it"),
        );
    }
}

fn structure(container: &Container<'_>, body: &Body<'_>, mistakes: &mut Mistakes) {
    let keys = &container.keys;
    for (key, span) in keys.among(ENUM_KEYS) {
        mistakes.at(
            span,
            format!("`{key}` goes on an enum, not on a struct; remove it"),
        );
    }
    if body.style != Style::Named {
        for (key, span) in keys.among(MEMBER_KEYS).chain(keys.among(&["tag"])) {
            let form = body.style.describe();
            let message = format!(
                "`{key}` concerns an object's members, but this struct is {form}; remove it"
            );
            mistakes.at(span, message);
        }
    } else if let (Some(tag), false) = (&container.attrs.tag, keys.is_from_serde("tag")) {
        names::beside_tag("struct", &tag.value(), body, mistakes);
    }
    if let Some(span) = keys.span("transparent") {
        let kept = body.fields.len() - body.with_role(Role::Skip).count();
        if kept == 0 {
            mistakes.at(span, "`transparent` needs a field to stand for; remove it");
        } else if kept > 1 {
            let message =
                format!("`transparent` needs one field, not {kept}; mark the others `skip`");
            mistakes.at(span, message);
        }
    }
    if let Some(packed) = container.input.attrs.iter().find(|attr| is_packed(attr)) {
        mistakes.over(
            &packed.meta,
            "the fields of a packed struct may be unaligned, so they cannot be read or written \
             in place; convert through an unpacked type with `#[json(from = \"...\", into = \"...\")]`",
        );
    }
    self::body(container, body, mistakes);
}

fn is_packed(attribute: &Attribute) -> bool {
    attribute.path().is_ident("repr")
        && syntax::mentions(
            &attribute.meta,
            &|word| matches!(word, Word::Ident(hint) if hint == "packed"),
        )
}

fn body(container: &Container<'_>, body: &Body<'_>, mistakes: &mut Mistakes) {
    for field in &body.fields {
        if !field.keys.is_empty() {
            fields::check(container, body.style, field, mistakes);
        }
    }
    if body.style == Style::Named {
        names::members(body, mistakes);
        // serde finds such mistakes at run time, and a port must compile.
        if !container.is_like_serde() {
            embeds::check(container, body, mistakes);
        }
    }
}

impl Style {
    fn describe(self) -> &'static str {
        match self {
            Self::Unit => "written as `null`",
            Self::Newtype => "written as its one field",
            Self::Tuple => "written as an array",
            Self::Named => "written as an object",
        }
    }
}
