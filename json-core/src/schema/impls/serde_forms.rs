//! The built-in types that take serde's form inside a `like_serde` type.

use super::scalars::{integer, some_string};
use crate::context::mode;
use crate::json;
use crate::options::Options;
use crate::schema::Schema;
use crate::schema::derived::{Body, Field, Shape, Style};
use crate::schema::form::Form;
use crate::schema::probes::Ask;
use crate::typed::adapter::Own;
use crate::typed::traits::JsonMarshal;
use crate::value::Value;

/// `own`, or under `like_serde` the description of serde's form.
pub(super) fn or_serde(has_zero: bool, own: Schema, serde: Schema) -> Schema {
    Schema::chosen(has_zero, move |_, modes| match modes & mode::SERDE_FORMS {
        0 => own.clone(),
        _ => serde.clone(),
    })
}

/// An object of seconds and nanoseconds, under these names.
pub(super) fn seconds_and_nanos(
    seconds: &'static [&'static str],
    nanos: &'static [&'static str],
) -> Schema {
    let fields = [(seconds, u64::MAX), (nanos, u32::MAX.into())].map(|(names, most)| Field {
        names,
        flags: crate::table::model::flag::REQUIRED,
        schema: Some(Form::Integer(integer(0, most.into())).into()),
        ..Field::default()
    });
    let body = Body {
        style: Style::Named,
        fields: fields.map(Into::into).into(),
        rejects_unknown: true,
        ..Body::default()
    };
    Schema::unnamed(
        Shape::Struct(body.into()),
        mode::SERDE_FORMS | mode::REJECT_NULL,
    )
}

/// The shape of what serde writes for a `sample`. It depends on the features of the type's crate,
/// so only the real impl can tell.
pub(super) fn like_sample<T: JsonMarshal>(sample: fn() -> T) -> Schema {
    let written = Ask::<Own, T>::NEW.written(sample, &Options::new(), mode::SERDE_FORMS);
    written.as_ref().map_or_else(Schema::unknown, shape_of)
}

fn shape_of(sample: &Value) -> Schema {
    match sample {
        Value::String(_) => some_string(),
        Value::Number(number) if number.is_integer() => Schema::of::<i64>(),
        Value::Number(_) => Schema::of::<f64>(),
        Value::Array(parts) => Form::Tuple(parts.iter().map(shape_of).collect()).into(),
        _ => Schema::unknown(),
    }
}

/// `written`, and for input these other types too, which the serde impl may take.
pub(super) fn also_reading(written: Schema, types: &'static [&str]) -> Schema {
    Schema::chosen(false, move |renderer, _| {
        let others = types.iter().filter(|_| renderer.is_complete());
        let others = others.map(|name| Form::Text(json!({"type": name})).into());
        Schema::any_of([written.clone()].into_iter().chain(others))
    })
}
