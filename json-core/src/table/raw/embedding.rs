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

/// The flattened node of a `T` that has from `LEAST` to `N` fields.
struct Room<'de, T, const LEAST: usize, const N: usize>(PhantomData<(&'de (), T)>);

impl<'de, T: Readable<'de>, const LEAST: usize, const N: usize> Room<'de, T, LEAST, N> {
    const ROWS: &'static Option<Rows<Read, N>> = &Rows::of(T::NODE, LEAST);
    const NAMED: &'static Option<Rows<Read, N>> = &Rows::named(Self::ROWS);
    const FLATTENED: &'static Option<Flattened<Read>> = &Rows::flattened(Self::NAMED);
}

const fn flattened<'de, T: Readable<'de>>() -> Option<&'static Flattened<Read>> {
    match (
        Room::<T, 0, 8>::FLATTENED,
        Room::<T, 9, 32>::FLATTENED,
        Room::<T, 33, 128>::FLATTENED,
    ) {
        (Some(flattened), ..) | (_, Some(flattened), _) | (.., Some(flattened)) => Some(flattened),
        _ => None,
    }
}

#[inline]
pub fn read_embedding<'s, 'de, T: Readable<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: Target<'s, T>,
) -> Result<Filled<'s>> {
    match const { flattened::<T>() } {
        Some(Flattened { node, first }) if read::takes_flattened(dec, pos) => {
            read::read_flattened(dec, pos, Vacant::new(node, out), *first)
        }
        _ => read_table(dec, pos, out),
    }
}
