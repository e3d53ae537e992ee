//! The AArch64 backend. It is compiled only where NEON is enabled for the whole build.

use core::arch::aarch64::{
    uint8x16_t, vaddv_u8, vandq_u8, vceqq_u8, vcgeq_u8, vget_high_u8, vget_low_u8, vld1q_u8,
    vorrq_u8, vsubq_u8,
};

use super::{Block, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Vector(uint8x16_t);

impl Lanes for Vector {
    #[inline(always)]
    fn load(block: &Block) -> Self {
        // SAFETY: NEON is enabled, and the load reads exactly the block.
        Self(unsafe { vld1q_u8(block.as_ptr()) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vceqq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn between(self, low: u8, high: u8) -> Self {
        let (low, width) = (Self::splat(low), Self::splat(high - low));
        // SAFETY: NEON is enabled.
        Self(unsafe { vcgeq_u8(width.0, vsubq_u8(self.0, low.0)) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vorrq_u8(self.0, other.0) })
    }

    /// NEON cannot gather top bits, so each lane gets its bit's weight and each half is summed.
    #[inline(always)]
    fn mask(self) -> u32 {
        let weights = Self::load(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        // SAFETY: NEON is enabled.
        unsafe {
            let bits = vandq_u8(vcgeq_u8(self.0, Self::splat(0x80).0), weights.0);
            u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
    }
}
