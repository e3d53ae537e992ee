//! Tuples of up to sixteen elements, as arrays.

use crate::error::Result;
use crate::text::grammar::Container;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{MarshalAs, Plain, UnmarshalAs};
use crate::typed::collect::{Check, check};
use crate::typed::fixed::Fixed;
use crate::typed::read_facts::{ReadFacts, is_valid, try_clone};
use crate::typed::slot::write;
use crate::typed::statics::{Lift, Marshal, Unmarshal, both};
use crate::typed::target::read;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

#[cfg_attr(not(debug_assertions), inline(always))]
fn element<'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    array: &mut Fixed,
    checks: &[Check<'de>],
) -> Result<T> {
    let Some(pos) = array.element() else {
        return array.padding(dec, A::zero_as);
    };
    match read::<T, A>(dec, pos) {
        Ok((value, end)) => {
            array.advance(dec, end)?;
            Ok(value)
        }
        Err(error) => Err(array.fail(dec, error, checks)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_element<T, A: MarshalAs<T>>(enc: &mut Encoder<'_>, pos: usize, item: &T) -> Result<usize> {
    let pos = enc.element(pos)?;
    write::<T, A>(enc, pos, item)
}

macro_rules! plain {
    ($type:ident) => {
        Plain
    };
}

/// Each element is named by its type, its adapter and a variable.
macro_rules! tuples {
    () => {};
    ($head:ident $head_adapter:ident $head_item:ident $(, $type:ident $adapter:ident $item:ident)*) => {
        tuples!(@impls [$head, ($($type,)*)] $head $head_adapter $head_item $(, $type $adapter $item)*);
        tuples!($($type $adapter $item),*);
    };
    (@impls [$head:ident, $tail:ty] $($type:ident $adapter:ident $item:ident),*) => {
        impl<$($type, $adapter: MarshalAs<$type>),*> MarshalAs<($($type,)*)> for ($($adapter,)*) {
            writes_as!(|value: &($($type,)*), enc, pos| {
                let ($($item,)*) = value;
                let mut pos = enc.open(pos, Container::Array)?;
                $(pos = write_element::<$type, $adapter>(enc, pos, $item)?;)*
                Ok(enc.close(pos, Container::Array))
            });

            fn is_zero_as(($($item,)*): &($($type,)*)) -> bool {
                $($adapter::is_zero_as($item))&&*
            }
        }

        impl<'de, $($type, $adapter: UnmarshalAs<'de, $type>),*> UnmarshalAs<'de, ($($type,)*)>
            for ($($adapter,)*)
        {
            reads_as!('de, ($($type,)*), |dec, pos, out| {
                if dec.byte(pos) != b'[' {
                    return out.take(dec.zero_from_null(pos, &"an array", Self::zero_as));
                }
                let checks: &[Check<'de>] = &[$(check::<$type, $adapter>),*];
                let mut array = Fixed::open(dec, pos, checks.len())?;
                let tuple = ($(element::<$type, $adapter>(dec, &mut array, checks)?,)*);
                Ok(out.fill(tuple, array.close(dec)?))
            });

            fn zero_as() -> Option<($($type,)*)> {
                Some(($($adapter::zero_as()?,)*))
            }

            const __READ_FACTS: ReadFacts<($($type,)*)> = ReadFacts {
                check: match $($adapter::__READ_FACTS.check.is_some())||* {
                    true => Some(|($($item,)*)| $(is_valid::<$type, $adapter>($item))&&*),
                    false => None,
                },
                clone: |($($item,)*)| Some(($(try_clone::<$type, $adapter>($item)?,)*)),
                ..ReadFacts::usual::<Self>()
            };
        }

        static_parts!([$($type),*] ($($type,)*) => ($head, $tail));

        impl<$($type: JsonMarshal),*> JsonMarshal for ($($type,)*) {
            marshals_through!(($(plain!($type),)*));
            crate::registrable!(|visitor| both::<Marshal, $head, $tail, _>(Lift::<_, Self>::new(visitor)));
        }

        impl<'de, $($type: JsonUnmarshal<'de>),*> JsonUnmarshal<'de> for ($($type,)*) {
            unmarshals_through!('de, ($(plain!($type),)*));
            crate::registrable!(|visitor| {
                both::<Unmarshal<'de>, $head, $tail, _>(Lift::<_, Self>::new(visitor))
            });
        }
    };
}

tuples!(
    T0 A0 v0, T1 A1 v1, T2 A2 v2, T3 A3 v3, T4 A4 v4, T5 A5 v5, T6 A6 v6, T7 A7 v7,
    T8 A8 v8, T9 A9 v9, T10 A10 v10, T11 A11 v11, T12 A12 v12, T13 A13 v13, T14 A14 v14, T15 A15 v15
);
