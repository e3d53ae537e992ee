//! Where the impls of a struct with embeds enter the engine. Under ordinary options, they take its
//! [flattened](crate::table::model::flattened) node, which describes the same memory.

use core::marker::PhantomData;

use super::entry::{Vacant, read_table};
use super::read_ops::{Read, Readable};
use crate::error::Result;
use crate::table::model::flattened::{Flattened, Rows};
use crate::table::read;
use crate::text::Decoder;
use crate::typed::target::{Filled, Target};

/// Declares `$name::FLATTENED`, in the least room that holds the fields.
macro_rules! flattened {
    ($name:ident<$($de:lifetime,)? T: $bound:path>, $side:ty) => {
        struct $name<$($de,)? T, const LEAST: usize = 0, const N: usize = 0>(PhantomData<($(&$de (),)? T,)>);

        impl<$($de,)? T: $bound, const LEAST: usize, const N: usize> $name<$($de,)? T, LEAST, N> {
            const ROWS: &'static Option<Rows<$side, N>> = &Rows::of(T::NODE, LEAST);
            const IN_ROOM: &'static Option<Flattened<$side>> = &Rows::flattened(Self::ROWS);
        }

        impl<$($de,)? T: $bound> $name<$($de,)? T> {
            const FLATTENED: Option<&'static Flattened<$side>> = match (
                $name::<T, 0, 8>::IN_ROOM,
                $name::<T, 9, 32>::IN_ROOM,
                $name::<T, 33, 128>::IN_ROOM,
            ) {
                (Some(flattened), ..) | (_, Some(flattened), _) | (.., Some(flattened)) => Some(flattened),
                _ => None,
            };
        }
    };
}
flattened!(ToRead<'de, T: Readable<'de>>, Read);

#[inline]
pub fn read_embedding<'s, 'de, T: Readable<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut out: Target<'s, T>,
) -> Result<Filled<'s>> {
    match ToRead::<T>::FLATTENED {
        Some(Flattened { node, first }) if read::takes_flattened(dec, pos) => {
            let vacant = Vacant {
                node,
                value: out.as_mut_ptr(),
                is_blank: false,
                _lifetimes: (PhantomData, PhantomData),
            };
            read::read_flattened(dec, pos, vacant, *first)
        }
        _ => read_table(dec, pos, out),
    }
}
