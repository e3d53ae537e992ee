//! The x86-64 backend. It is compiled only where SSE2 is enabled for the whole build.

use core::arch::x86_64::{
    __m128i, _mm_add_epi8, _mm_cmpeq_epi8, _mm_cmpgt_epi8, _mm_loadu_si128, _mm_movemask_epi8,
    _mm_or_si128,
};

use super::{Block, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Vector(__m128i);

impl Lanes for Vector {
    #[inline(always)]
    fn load(block: &Block) -> Self {
        // SAFETY: SSE2 is enabled, and the unaligned load reads exactly the block.
        Self(unsafe { _mm_loadu_si128(block.as_ptr().cast()) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: SSE2 is enabled.
        Self(unsafe { _mm_cmpeq_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn between(self, low: u8, high: u8) -> Self {
        // Bytes compare only as signed, so `low` is moved to the least of those.
        let (shift, past) = (Self::splat(0x80 - low), Self::splat(0x81 + (high - low)));
        // SAFETY: SSE2 is enabled.
        Self(unsafe { _mm_cmpgt_epi8(past.0, _mm_add_epi8(self.0, shift.0)) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: SSE2 is enabled.
        Self(unsafe { _mm_or_si128(self.0, other.0) })
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        // SAFETY: SSE2 is enabled.
        unsafe { _mm_movemask_epi8(self.0) }.cast_unsigned()
    }
}
