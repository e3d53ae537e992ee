//! Reads the short values of the most common types straight into their memory.

use alloc::string::String;
use core::alloc::Layout;

use super::read_facts::Scalar;
use crate::options::switches::{SCALAR_UNMARSHALER, STRINGIFY_NUMBERS};
use crate::text::Decoder;
use crate::text::decoder::ShortText;

/// Returns the end of the value at `pos`, or `None` if that is left to the type's own reader.
///
/// # Safety
/// `place` is memory for that `scalar`, or for an `Option` of it, and holds one unless it `is_fresh`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) unsafe fn read_short(
    dec: &Decoder<'_>,
    pos: usize,
    (scalar, is_option): (Scalar, bool),
    place: *mut u8,
    is_fresh: bool,
) -> Option<usize> {
    macro_rules! store {
        ($type:ty, $barred:expr, $read:expr) => {{
            if dec.options.has($barred) {
                return None;
            }
            let (value, end) = $read?;
            match is_option {
                true => place.cast::<Option<$type>>().write(Some(value.into())),
                false => place.cast::<$type>().write(value.into()),
            }
            Some(end)
        }};
    }
    const NOT_BARE: u64 = SCALAR_UNMARSHALER | STRINGIFY_NUMBERS;
    // SAFETY: the caller's promise. Only an old string needs to be dropped, and that is kept.
    unsafe {
        match scalar {
            Scalar::Bool => store!(bool, SCALAR_UNMARSHALER, dec.short_bool(pos)),
            Scalar::U32 => store!(u32, NOT_BARE, dec.short_integer::<u32, false>(pos)),
            Scalar::U64 => store!(u64, NOT_BARE, dec.short_integer::<u64, false>(pos)),
            Scalar::I32 => store!(i32, NOT_BARE, dec.short_integer::<i32, true>(pos)),
            Scalar::I64 => store!(i64, NOT_BARE, dec.short_integer::<i64, true>(pos)),
            Scalar::F64 => store!(f64, NOT_BARE, dec.short_float(pos)),
            Scalar::String if is_fresh => store!(String, SCALAR_UNMARSHALER, dec.short_string(pos)),
            Scalar::String if !dec.options.has(SCALAR_UNMARSHALER) => {
                let (text, end) = dec.short_string(pos)?;
                let string = match is_option {
                    true => (*place.cast::<Option<String>>()).get_or_insert_default(),
                    false => &mut *place.cast(),
                };
                assign_short(text, string);
                Some(end)
            }
            _ => None,
        }
    }
}

impl From<ShortText<'_>> for String {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(text: ShortText<'_>) -> Self {
        let mut string = Self::new();
        assign_short(text, &mut string);
        string
    }
}

/// Puts `text` in the place of what `string` has. It copies whole words, since any allocator gives
/// those, and so needs no branch on the length.
#[cfg_attr(not(debug_assertions), inline(always))]
fn assign_short(text: ShortText<'_>, string: &mut String) {
    const WORD: usize = 8;
    let (block, len) = text.parts();
    let room = (len + WORD - 1) & !(WORD - 1);
    if room == 0 {
        return string.clear();
    }
    // SAFETY: `room` is from one word to the whole block, and the string has that much memory. Each
    // word lies inside both, and together they cover the `len` bytes, which are ASCII.
    unsafe {
        if string.capacity() < room {
            let layout = Layout::from_size_align_unchecked(room, 1);
            let memory = alloc::alloc::alloc(layout);
            if memory.is_null() {
                alloc::alloc::handle_alloc_error(layout);
            }
            *string = String::from_raw_parts(memory, 0, room);
        }
        let (bytes, last) = (string.as_mut_vec(), room - WORD);
        for at in [0, last.min(WORD), last.min(2 * WORD), last] {
            (bytes.as_mut_ptr().add(at)).copy_from_nonoverlapping(block.as_ptr().add(at), WORD);
        }
        bytes.set_len(len);
    }
}
