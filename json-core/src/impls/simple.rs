//! Booleans and units.

use core::marker::PhantomData;

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::STRINGIFY_NUMBERS;
use crate::text::Decoder;
use crate::typed::hooks::{Glance, Presence};
use crate::typed::read_facts::{Reuse, ScalarOf};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

impl JsonMarshal for bool {
    writes!(|value, enc, pos| Ok(enc.literal(pos, Some(*value))));
    zero_when!(|value| !value);
    crate::registrable!();
    scalar!(NO_NUMBERS, |value| Glance::Bool(*value));
}

impl<'de> JsonUnmarshal<'de> for bool {
    reads!('de, |dec, pos| match dec.byte(pos) {
        b't' => dec.literal(pos, b"true").map(|end| (true, end)),
        b'f' => dec.literal(pos, b"false").map(|end| (false, end)),
        _ => unusual_bool(dec, pos),
    }, facts { scalar: ScalarOf::ITSELF, reuse: Reuse::ByMerging });
    default_is_zero!();
    crate::registrable!();
}

/// Reads a map's key, or the `null` that stands for `false`.
#[cold]
#[inline(never)]
fn unusual_bool(dec: &mut Decoder<'_>, pos: usize) -> Result<(bool, usize)> {
    if !(dec.options.has(STRINGIFY_NUMBERS) && dec.is_at_name(pos)) {
        return Ok((false, dec.null_as_zero(pos, &"a boolean")?));
    }
    dec.parsed_string(pos, "a boolean", |name| {
        let message = r#"expected the name "true" or "false""#;
        name.parse()
            .map_err(|_| Error::new(ErrorKind::WrongKind, message))
    })
}

impl Decoder<'_> {
    /// Reads the `null` of a type that has no other form.
    #[inline]
    pub(crate) fn unit(&mut self, pos: usize) -> Result<usize> {
        match self.byte(pos) {
            b'n' => self.literal(pos, b"null"),
            _ => Err(self.wrong_kind(pos, "null")),
        }
    }
}

macro_rules! unit {
    ([$($generics:tt)*] $type:ty $(, $registrable:ident)?) => {
        impl<$($generics)*> JsonMarshal for $type {
            writes!(|_value, enc, pos| Ok(enc.literal(pos, None)));
            $(crate::$registrable!();)?

            fn is_json_zero(&self) -> bool {
                true
            }

            fn __presence(&self) -> Presence {
                Presence::Empty
            }
        }

        impl<'de, $($generics)*> JsonUnmarshal<'de> for $type {
            reads!('de, |dec, pos| dec.unit(pos).map(|end| (Self::default(), end)));
            default_is_zero!();
            $(crate::$registrable!();)?
        }
    };
}
unit!([](), registrable);
unit!([T: ?Sized] PhantomData<T>);
