//! Number tokens made from Rust's numbers.

use core::fmt;

use super::Token;
use crate::error::{Error, ErrorKind, Result};
use crate::wire::print::{self, NUMBER_ROOM, Room};

/// The spelling of an integer or a float, for a [`Token`] to borrow. It does not allocate.
///
/// Every integer converts with `From`. A float converts with `TryFrom`, which fails for NaN and
/// the infinities.
///
/// ```
/// use json_core::{NumberToken, Token};
///
/// assert_eq!(NumberToken::from(-7).token(), Token::Number("-7"));
/// assert_eq!(NumberToken::try_from(0.1_f32)?.token(), Token::Number("0.1"));
/// assert!(NumberToken::try_from(f64::NAN).is_err());
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct NumberToken {
    room: Room,
    len: usize,
}

impl NumberToken {
    /// The token, spelled as [`marshal`](crate::marshal) writes the number.
    pub fn token(&self) -> Token<'_> {
        Token::Number(str::from_utf8(&self.room[..self.len]).unwrap_or_default())
    }

    fn of_digits(digits: &str) -> Self {
        const { assert!(NUMBER_ROOM >= <i128 as itoa::Integer>::MAX_STR_LEN) };
        let (mut room, len) = ([0; NUMBER_ROOM], digits.len());
        room[..len].copy_from_slice(digits.as_bytes());
        Self { room, len }
    }
}

macro_rules! from_integers {
    ($($type:ty),*) => {$(
        impl From<$type> for NumberToken {
            #[inline]
            fn from(value: $type) -> Self {
                Self::of_digits(itoa::Buffer::new().format(value))
            }
        }
    )*};
}
from_integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

macro_rules! from_floats {
    ($($type:ty),*) => {$(
        impl TryFrom<$type> for NumberToken {
            type Error = Error;

            #[inline]
            fn try_from(value: $type) -> Result<Self> {
                if !value.is_finite() {
                    return Err(Error::new(ErrorKind::OutOfRange, "JSON has no NaN or infinity"));
                }
                let mut room = [0; NUMBER_ROOM];
                let len = print::float(&mut room, value);
                Ok(Self { room, len })
            }
        }
    )*};
}
from_floats!(f32, f64);

impl fmt::Debug for NumberToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.token().fmt(f)
    }
}
