//! The backend for every other target: sixteen lanes in an ordinary integer.

use super::{Block, Lanes, WIDTH};

const LOW_SEVEN: u128 = u128::from_le_bytes([0x7f; WIDTH]);

#[derive(Clone, Copy)]
pub(super) struct Vector(u128);

impl Lanes for Vector {
    #[inline]
    fn load(block: &Block) -> Self {
        Self(u128::from_le_bytes(*block))
    }

    #[inline]
    fn equals(self, other: Self) -> Self {
        // Adding 0x7f to a lane's low bits sets its top bit unless they are zero, with no carry.
        let difference = self.0 ^ other.0;
        Self(!(((difference & LOW_SEVEN) + LOW_SEVEN) | difference))
    }

    #[inline]
    fn between(self, low: u8, high: u8) -> Self {
        let reaches = |least: u8| (self.0 & LOW_SEVEN) + Self::splat(0x80 - least).0;
        Self(reaches(low) & !reaches(high + 1) & !self.0)
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    fn mask(self) -> u32 {
        let tops = self.0 & !LOW_SEVEN;
        let gather = |half: u64| (half.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32;
        gather(tops as u64) | gather((tops >> 64) as u64) << 8
    }
}
