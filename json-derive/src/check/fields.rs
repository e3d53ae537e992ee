//! Checks the attributes of one field against each other.

use darling::util::Override;
use syn::{Expr, ExprLit, Lit, Type};

use super::exclusive;
use crate::attr::{DefaultValue, Format};
use crate::mistakes::Mistakes;
use crate::model::{Container, Field, Role, Style};
use crate::syntax::{Named, ungroup_expr};

/// The attributes that need the field to be a member of an object.
const MEMBER_KEYS: &[&str] = &[
    "rename",
    "alias",
    "case",
    "omitzero",
    "omitempty",
    "embed",
    "skip_marshal",
    "skip_unmarshal",
];

pub const ADAPTER_KEYS: &[&str] = &["format", "with", "foreign", "serde"];

pub fn check(container: &Container<'_>, style: Style, field: &Field<'_>, mistakes: &mut Mistakes) {
    let keys = &field.keys;
    // A tuple may leave an element out one way.
    let misplaced = |&(key, _): &(&str, _)| style != Style::Tuple || !key.starts_with("skip_");
    if style != Style::Named && keys.among(MEMBER_KEYS).any(|key| misplaced(&key)) {
        for (key, span) in keys.among(MEMBER_KEYS).filter(misplaced) {
            let form = style.describe();
            let message = format!(
                "`{key}` is for a member of an object, but what holds this field is {form}; \
                 remove it"
            );
            mistakes.at(span, message);
        }
        return;
    }
    match field.role {
        Role::Embed => embedded(field, mistakes),
        // What is skipped one way, or by serde, may have attributes for the other way.
        Role::Skip
            if keys.is_from_serde("skip")
                || keys.has(field.direction.skip_key()) && !keys.has("skip") => {}
        Role::Skip => skipped(field, mistakes),
        Role::Value => {
            if let Some(span) = keys.span("prefix") {
                let message = "`prefix` goes before the names that `embed` lifts; add `embed`, or write `rename`";
                mistakes.at(span, message);
            }
            one_way(field, mistakes);
            required(field, mistakes);
            omitted_default(container, style, field, mistakes);
            adapters(field, mistakes);
            super::constraints::check(container, field, mistakes);
        }
    }
    quoted_default(field, mistakes);
}

fn embedded(field: &Field<'_>, mistakes: &mut Mistakes) {
    const ALLOWED: &[&str] = &[
        "embed",
        "prefix",
        "schema_as",
        "bound",
        "serde",
        "with",
        "marshal_with",
        "unmarshal_with",
    ];
    adapters(field, mistakes);
    for (key, span) in field.keys.iter().filter(|(key, _)| !ALLOWED.contains(key)) {
        let message = if field.keys.has("embed") {
            format!(
                "`{key}` does not go with `embed`; remove it, or put it on the embedded \
                 type's own fields"
            )
        } else {
            format!(
                "`{key}` cannot apply, since this value's members are lifted into the enum's \
                 object; remove it, or give the field a name"
            )
        };
        mistakes.at(span, message);
    }
}

fn skipped(field: &Field<'_>, mistakes: &mut Mistakes) {
    for (key, span) in field.keys.iter() {
        let message = match key {
            "skip" | "default" | "bound" => continue,
            "required" => "`required` contradicts `skip`: the field is never read; keep one".into(),
            _ => format!("`{key}` has no effect on a `skip` field; remove one of them"),
        };
        mistakes.at(span, message);
    }
}

fn one_way(field: &Field<'_>, mistakes: &mut Mistakes) {
    if !field.keys.has("skip_marshal") {
        return;
    }
    for (key, span) in field.keys.among(&["omitzero", "omitempty"]) {
        let message =
            format!("`{key}` has no effect, since `skip_marshal` never writes the field; keep one");
        mistakes.at(span, message);
    }
}

fn required(field: &Field<'_>, mistakes: &mut Mistakes) {
    if !field.keys.has("required") {
        return;
    }
    for (key, span) in field.keys.iter() {
        let reason = match key {
            "skip_unmarshal" => "the field is never read",
            "omitzero" | "omitempty" => "output without the field could not be read back",
            "default" => "a field that must be present never takes its default",
            _ => continue,
        };
        mistakes.at(
            span,
            format!("`required` contradicts `{key}`: {reason}; keep one"),
        );
    }
}

fn omitted_default(
    container: &Container<'_>,
    style: Style,
    field: &Field<'_>,
    mistakes: &mut Mistakes,
) {
    let Some(DefaultValue::Expr(default)) = &field.attrs.default else {
        return;
    };
    let one_way = field.keys.has("skip_marshal") || field.keys.has("skip_unmarshal");
    let inherited = style == Style::Named && container.keys.has("omitempty") && !one_way;
    if (inherited || field.keys.has("omitempty")) && !is_spelled_as_zero(default) {
        mistakes.over(
            default,
            "with `omitempty`, an empty value would be left out and read back as this default; \
             use `omitzero`, which leaves out only a value equal to the default",
        );
    }
}

/// Recognises the usual ways to write a built-in type's zero.
fn is_spelled_as_zero(expr: &Expr) -> bool {
    let ends_in = |expr: &Expr, names: &[&str]| {
        matches!(ungroup_expr(expr), Expr::Path(path)
            if path.path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name)))
    };
    match ungroup_expr(expr) {
        Expr::Lit(ExprLit { lit, .. }) => match lit {
            Lit::Str(text) => text.value().is_empty(),
            Lit::Int(number) => number.base10_digits() == "0",
            Lit::Float(number) => number.base10_parse::<f64>().is_ok_and(|value| value == 0.0),
            Lit::Bool(flag) => !flag.value,
            _ => false,
        },
        Expr::Macro(call) => call.mac.path.is_ident("vec") && call.mac.tokens.is_empty(),
        Expr::MethodCall(call) => {
            ["into", "to_owned", "to_string"]
                .iter()
                .any(|name| call.method == name)
                && matches!(&*call.receiver, Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if text.value().is_empty())
        }
        Expr::Call(call) if is_standard_constructor(&call.func) => match call.args.first() {
            None => ends_in(&call.func, &["new", "default"]),
            Some(from) => ends_in(&call.func, &["from"]) && is_spelled_as_zero(from),
        },
        other => ends_in(other, &["None", "Null", "ZERO"]),
    }
}

fn is_standard_constructor(function: &Expr) -> bool {
    const OWNERS: &[&str] = &[
        "Default", "String", "Vec", "VecDeque", "HashMap", "HashSet", "BTreeMap", "BTreeSet", "Map",
    ];
    let Expr::Path(function) = ungroup_expr(function) else {
        return false;
    };
    let owner = function.path.segments.iter().nth_back(1);
    owner.is_some_and(|owner| OWNERS.iter().any(|name| owner.ident == name))
}

/// serde's `default = "path"` names a function; here it would be a `&str`.
fn quoted_default(field: &Field<'_>, mistakes: &mut Mistakes) {
    let Some(DefaultValue::Expr(default)) = &field.attrs.default else {
        return;
    };
    let Expr::Lit(ExprLit {
        lit: Lit::Str(text),
        ..
    }) = ungroup_expr(default)
    else {
        return;
    };
    if Named::of(&field.source.ty).is_some_and(|ty| ty.is_scalar() || ty.family().is_some()) {
        mistakes.at(
            text.span(),
            "`default` takes an expression of the field's type, and this one is a `&str`; write \
             `default = function()` to call a function, or `default = \"text\".into()` for a string",
        );
    }
}

fn adapters(field: &Field<'_>, mistakes: &mut Mistakes) {
    let keys = &field.keys;
    exclusive(
        keys,
        ADAPTER_KEYS,
        "decide how the field is read and written",
        mistakes,
    );
    if let Some(adapter) = field.attrs.with.as_ref().filter(|_| keys.has("with")) {
        adapter_path(&adapter.0, mistakes);
    }
    functions(field, mistakes);
    let (Some(span), Some(string)) = (keys.span("string"), &field.attrs.string) else {
        return;
    };
    if let Override::Explicit(_) = string {
        if let Some((key, _)) = keys.among(ADAPTER_KEYS).next() {
            let message =
                format!("`string = \"legacy\"` cannot be combined with `{key}`; keep one");
            mistakes.at(span, message);
        }
    } else if let (Some(Format::Named(name)), Some(format)) = (&field.attrs.format, &field.format)
        && !format.numeric
    {
        let name = name.value();
        let message =
            format!("`string` quotes a number, but format `{name}` does not write one; remove it");
        mistakes.at(span, message);
    }
}

/// A function serves one direction, and leaves the other to any adapter.
fn functions(field: &Field<'_>, mistakes: &mut Mistakes) {
    let keys = &field.keys;
    for (function, skip) in [
        ("marshal_with", "skip_marshal"),
        ("unmarshal_with", "skip_unmarshal"),
    ] {
        if let (Some(span), true) = (keys.span(function), keys.has(skip)) {
            mistakes.at(
                span,
                format!("`{function}` has no effect beside `{skip}`; keep one"),
            );
        }
    }
    if keys.has("marshal_with") && keys.has("unmarshal_with") {
        for (key, span) in keys.among(ADAPTER_KEYS) {
            let message = format!(
                "`{key}` has no effect, since `marshal_with` and `unmarshal_with` decide both \
                 ways; remove it"
            );
            mistakes.at(span, message);
        }
    }
}

/// serde's `with` names functions. One that is not a type's own shows only once names are resolved.
pub fn adapter_path(adapter: &Type, mistakes: &mut Mistakes) {
    let Some(named) = Named::of(adapter).filter(Named::is_spelled_as_function) else {
        return;
    };
    let owner = named.path.segments.iter().nth_back(1);
    if owner.is_some_and(|owner| owner.ident.to_string().starts_with(char::is_uppercase)) {
        mistakes.over(
            adapter,
            "`with` takes an adapter, which is a type; for a function, write \
             `marshal_with = path` or `unmarshal_with = path`",
        );
    }
}
