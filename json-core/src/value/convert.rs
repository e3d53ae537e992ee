//! Converts between trees and typed values, by way of their text, so that every attribute and
//! option means just what it does elsewhere. Only the standard scalars and strings go straight across.

use alloc::string::String;
use core::any::Any;
use core::borrow::Borrow;

use super::tree::{Shape, Tree};
use super::write::to_text;
use super::{Number, Repr, Value};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::typed::hooks::Glance;
use crate::typed::statics::IfStatic;
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};
use crate::wire::{float, print};

/// The [`Value`] of what `value` is marshalled as.
///
/// ```
/// use json_core::{json, to_value};
///
/// assert_eq!(to_value(&("x", [1.5, 2.0], None::<u8>))?, json!(["x", [1.5, 2], null]));
/// # Ok::<(), json_core::Error>(())
/// ```
pub fn to_value<T: JsonMarshal + ?Sized>(value: &T) -> Result<Value> {
    Options::new().to_value(value)
}

/// Reads a `T` from a [`Value`] or a reference to one, as from the value's text.
///
/// An error has its pointer. Its offset is into the compact text, and it has no line or column.
///
/// ```
/// use json_core::{from_value, json};
///
/// let reply = json!({"ports": [80, 443], "weights": [1, -1]});
/// assert_eq!(from_value::<Vec<u16>>(&reply["ports"])?, [80, 443]);
/// assert_eq!(from_value::<Vec<u16>>(&reply["weights"]).unwrap_err().pointer().as_str(), "/1");
/// # Ok::<(), json_core::Error>(())
/// ```
pub fn from_value<T: JsonUnmarshalOwned>(value: impl Borrow<Value>) -> Result<T> {
    Options::new().from_value(value)
}

impl Options {
    /// As [`to_value`], marshalling with these options.
    pub fn to_value<T: JsonMarshal + ?Sized>(&self, value: &T) -> Result<Value> {
        let is_plain = self.get_marshalers().is_none() && !self.get_stringify_numbers();
        match is_plain.then(|| scalar_value(value, self.get_format_float_with_point())) {
            Some(Some(scalar)) => Ok(scalar),
            _ => self.read_back(&self.marshal(value)?),
        }
    }

    /// As [`from_value`], unmarshalling with these options.
    pub fn from_value<T: JsonUnmarshalOwned>(&self, value: impl Borrow<Value>) -> Result<T> {
        self.unmarshal_tree(value.borrow())
    }

    /// Reads this crate's own output, to which no unmarshaler or size limit applies.
    #[inline]
    fn read_back(&self, text: &str) -> Result<Value> {
        let options = Options::new()
            .allow_duplicate_names(self.get_allow_duplicate_names())
            .merge_with_legacy_semantics(self.get_merge_with_legacy_semantics())
            .max_depth(self.get_max_depth())
            .max_value_bytes(usize::MAX);
        options.unmarshal(text).map_err(without_line)
    }

    pub(crate) fn unmarshal_tree<'a, T: JsonUnmarshalOwned>(
        &self,
        tree: impl Tree<'a>,
    ) -> Result<T> {
        let is_plain = self.get_unmarshalers().is_none() && !self.get_stringify_numbers();
        match T::__if_static(Scalar(tree.shape(), self.get_max_value_bytes())) {
            Some(Some(scalar)) if is_plain => Ok(scalar),
            _ => {
                let text = to_text(tree, Options::new(), false)?;
                self.unmarshal(&text).map_err(without_line)
            }
        }
    }
}

/// Expands to `$body` for each integer type, which it knows as `$name`.
macro_rules! for_each_integer {
    ($name:ident => $body:expr) => {
        for_each_integer!($name => $body; u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize)
    };
    ($name:ident => $body:expr; $($integer:ty)*) => {{$({
        type $name = $integer;
        $body
    })*}};
}

/// What the text of a standard scalar or a string would be read as. The tests of type fold away.
#[inline]
fn scalar_value<T: JsonMarshal + ?Sized>(value: &T, keeps_point: bool) -> Option<Value> {
    if let Glance::Text(text) = value.__glance() {
        return Some(text.into());
    }
    let value = value.__as_any()?;
    for_each_integer!(Integer => if let Some(&integer) = value.downcast_ref::<Integer>() {
        return Some(integer.into());
    });
    let number = match (value.downcast_ref(), value.downcast_ref()) {
        (Some(&float), _) => Number::from_f64(float)?,
        (_, Some(&float)) => Number::from_f32(float)?,
        _ => return value.downcast_ref().copied().map(Value::Bool),
    };
    // A whole float is written as an integer, and a large one with other digits than its own.
    match number.as_f64().filter(|float| float.abs() < 1e15)? {
        float if keeps_point || (float as i64 as f64).to_bits() != float.to_bits() => {
            Some(number.into())
        }
        whole => Some((whole as i64).into()),
    }
}

/// A tree, and the limit on the size of its text. It gives the standard scalar or `String` that
/// plainly is its value.
struct Scalar<'a, S: Tree<'a>>(Shape<'a, S>, usize);

impl<'a, S: Tree<'a>, T> IfStatic<T> for Scalar<'a, S> {
    type Out = Option<T>;

    #[inline]
    fn run(self) -> Option<T>
    where
        T: 'static,
    {
        fn offer<T: 'static>(place: &mut dyn Any, make: impl FnOnce() -> Option<T>) {
            if let Some(place) = place.downcast_mut() {
                *place = make();
            }
        }
        let (mut scalar, room) = (None, self.1.checked_sub(print::NUMBER_ROOM)?);
        match self.0 {
            Shape::Literal(value) => offer(&mut scalar, || value),
            // No character takes more than six bytes.
            Shape::String(text) if text.len() <= room / 6 => {
                offer(&mut scalar, || Some(String::from(text)))
            }
            Shape::Number(number)
                if number.borrow().is_finite() && !matches!(number.borrow().0, Repr::Big(_)) =>
            {
                let number = number.borrow();
                for_each_integer!(Integer => offer(&mut scalar, || Integer::try_from(number.as_i128()?).ok()));
                offer(&mut scalar, || number.as_f64());
                offer(&mut scalar, || {
                    let value: f32 = float::parse(number.text(&mut [0; print::NUMBER_ROOM]));
                    value.is_finite().then_some(value)
                });
            }
            _ => {}
        }
        scalar
    }
}

/// The caller never sees the text that the line and column would refer to.
pub(crate) fn without_line(mut error: Error) -> Error {
    if let Some(position) = error.position_mut() {
        position.line_column = None;
    }
    error
}
