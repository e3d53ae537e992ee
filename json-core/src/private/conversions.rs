//! The calls of a derived type that is read or written as something else: another type, text, or
//! its discriminant.

use alloc::format;
use alloc::string::ToString;
use core::any::type_name;
use core::fmt::Display;
use core::marker::PhantomData;
use core::str::FromStr;

use crate::context::mode;
use crate::error::{Error, ErrorKind, Result};
use crate::impls::numbers::out_of_range;
use crate::table::raw::read_table;
use crate::table::read::unknown_among;
use crate::table::write::write_derived;
use crate::table::{Readable, Writable};
use crate::text::{Decoder, Encoder, Kind};
use crate::typed::adapter::{MarshalAs, Own, Text, UnmarshalAs, replace_whole};
use crate::typed::slot::{Slot, Written};
use crate::typed::traits::JsonUnmarshal;

/// `A`, except that `null` does not give a zero.
struct Present<A>(PhantomData<A>);

impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for Present<A> {
    reads_as!('de, T, |dec, pos, out| dec.without_zero(pos, |dec| A::__read(dec, pos, out)),
        merge |value, dec, pos| dec.without_zero(pos, |dec| A::__merge(value, dec, pos)));
}

/// Writes what stands for a derived type, in that type's `modes`.
pub fn marshal_as<T, A: MarshalAs<T>>(value: &T, enc: &mut Encoder<'_>, modes: u8) -> Result<()> {
    enc.with_modes(modes, |enc| enc.marshal_as::<T, A>(value))
}

/// Reads what stands for a derived type, in that type's `modes`.
pub fn unmarshal_as<'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    modes: u8,
) -> Result<T> {
    dec.with_modes(modes, Decoder::unmarshal_as::<T, Present<A>>)
}

/// Merges an object into the proxy that `value` is written as, and has `convert` make a value of that.
pub fn merge_by_proxy<'de, T: JsonUnmarshal<'de>, Proxy, A: UnmarshalAs<'de, Proxy>>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    modes: u8,
    proxy_of: impl FnOnce(&T) -> Option<Proxy>,
    convert: impl FnOnce(Proxy) -> Result<T>,
) -> Result<()> {
    let Some(mut proxy) = dec.merges_next_object()?.then(|| proxy_of(value)).flatten() else {
        return dec.replace_whole(value, T::unmarshal_json);
    };
    dec.with_modes(modes, |dec| dec.merge_as::<Proxy, A>(&mut proxy))?;
    *value = convert(proxy)?;
    Ok(())
}

pub fn marshal_text<T: Display>(value: &T, enc: &mut Encoder<'_>) -> Result<()> {
    enc.marshal_as::<T, Text>(value)
}

pub fn unmarshal_text<T: FromStr<Err: Display>>(dec: &mut Decoder<'_>) -> Result<T> {
    dec.unmarshal_as::<T, Text>()
}

/// Reads an enum with `repr`, whose `variant` is chosen by an integer of type `I`.
pub fn unmarshal_discriminant<'de, T: JsonUnmarshal<'de>, I: JsonUnmarshal<'de>>(
    dec: &mut Decoder<'de>,
    modes: u8,
    variant: fn(I) -> Result<T>,
) -> Result<T> {
    if dec.peek_kind()? == Some(Kind::Null)
        && let Some(zero) = T::json_zero()
    {
        // Whatever holds the enum may refuse `null` too.
        let modes = modes | dec.context.modes & mode::REJECT_NULL;
        return dec
            .with_modes(modes, Decoder::unmarshal_as::<I, Own>)
            .map(|_| zero);
    }
    variant(unmarshal_as::<I, Own>(dec, modes)?)
}

/// The integer as the `other` variant holds it.
pub fn narrowed<I, Held: TryFrom<I>>(integer: I) -> Result<Held> {
    Held::try_from(integer).map_err(|_| out_of_range(type_name::<Held>()))
}

#[cold]
pub fn unknown_discriminant<T>(known: &[&dyn Display]) -> Result<T> {
    Err(unknown_among(&mut known.iter().map(ToString::to_string)))
}

#[cold]
pub fn skipped_variant(name: &str) -> Result<()> {
    let message = format!("the variant `{name}` cannot be written");
    let error = Error::new(ErrorKind::Unsupported, message);
    Err(error.with_hint("it is marked `skip` or `skip_marshal`"))
}

/// A type's table, whatever its impls do.
pub struct ByTable;

impl<T: Writable> MarshalAs<T> for ByTable {
    writes_as!(|value: &T, enc, pos| Written::end(write_derived(value, Slot { enc, pos })));
}

impl<'de, T: Readable<'de>> UnmarshalAs<'de, T> for ByTable {
    reads_as!('de, T, |dec, pos, out| read_table(dec, pos, out),
        merge |value, dec, pos| replace_whole::<T, Self>(value, dec, pos));
}

/// Stands in for a `with` that turns out to name no type.
pub struct NotAnAdapter;

#[diagnostic::on_unimplemented(
    message = "`with` takes an adapter, which is a type, and this is not one",
    label = "not a type",
    note = "for a function, write `marshal_with = path` or `unmarshal_with = path`"
)]
pub trait HasAdapter {}

impl<T: HasAdapter> MarshalAs<T> for NotAnAdapter {
    fn marshal_as(_: &T, _: &mut Encoder<'_>) -> Result<()> {
        Err(crate::text::grammar::not_one_value())
    }
}

impl<'de, T: HasAdapter> UnmarshalAs<'de, T> for NotAnAdapter {
    fn unmarshal_as(_: &mut Decoder<'de>) -> Result<T> {
        Err(crate::text::grammar::not_one_value())
    }
}
