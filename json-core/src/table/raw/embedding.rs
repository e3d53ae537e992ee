//! Where the impls of a struct with embeds enter the engine. Under ordinary options, they take its
//! [flattened](crate::table::model::flattened) node, which describes the same memory.

use core::marker::PhantomData;

use super::entry::{Vacant, items_of, read_table, write_table};
use super::read_ops::{Read, Readable};
use super::view::View;
use super::write_ops::{Writable, Write};
use crate::error::Result;
use crate::table::model::flattened::{Flattened, Order, Rows};
use crate::table::{read, write};
use crate::text::{Decoder, Encoder};
use crate::typed::hooks::SliceWriter;
use crate::typed::slot::{Slot, Written};
use crate::typed::target::{Filled, Target};

/// Declares `$name::FLATTENED`, in the least room that holds the fields.
macro_rules! flattened {
    ($name:ident<$($de:lifetime,)? T: $bound:path>, $side:ty, $order:expr) => {
        struct $name<$($de,)? T, const LEAST: usize = 0, const N: usize = 0>(PhantomData<($(&$de (),)? T,)>);

        impl<$($de,)? T: $bound, const LEAST: usize, const N: usize> $name<$($de,)? T, LEAST, N> {
            const ROWS: &'static Option<Rows<$side, N>> = &Rows::of(T::NODE, $order, LEAST);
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
flattened!(ToRead<'de, T: Readable<'de>>, Read, Order::OwnFirst);
flattened!(ToWrite<T: Writable>, Write, Order::Declared);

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

#[inline]
pub fn write_embedding<'s, T: Writable>(value: &T, slot: Slot<'s, '_>) -> Result<Written<'s>> {
    if let Some(Flattened { node, .. }) = ToWrite::<T>::FLATTENED {
        let view = View {
            node,
            value: &raw const *value as *const u8,
            borrow: PhantomData,
        };
        match write::write_flattened(slot.enc, slot.pos, view) {
            Some(Ok(end)) => return Ok(Written::at(end)),
            Some(Err(error)) => return Err(error),
            None => {}
        }
    }
    write_table(value, slot)
}

#[inline]
pub fn embedding_slice_writer<T: Writable>() -> Option<SliceWriter<T>> {
    fn write_all<T: Writable>(
        enc: &mut Encoder<'_>,
        pos: usize,
        items: &[T],
    ) -> Option<Result<usize>> {
        let node = &ToWrite::<T>::FLATTENED?.node;
        write::write_flattened_items(enc, pos, items_of!(items: T, node))
    }
    Some(SliceWriter(write_all::<T>))
}
