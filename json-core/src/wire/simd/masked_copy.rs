//! Copies and checks up to 64 bytes of a string with no branch on its length, on x86-64 processors
//! that turn out to have AVX-512.
//!
//! It is assembly so that it can be inlined into code that is compiled for any processor.

use super::WIDE;

/// Knows whether this processor can do that.
#[derive(Clone, Copy)]
pub(crate) struct MaskedCopy(bool);

impl MaskedCopy {
    /// Processors from before VBMI2 are left out, since wide vectors slow their clock.
    #[inline]
    pub(crate) fn detect(is_wanted: bool) -> Self {
        #[cfg(all(target_arch = "x86_64", feature = "std"))]
        let is_wanted = is_wanted
            && std::is_x86_feature_detected!("avx512vbmi2")
            && std::is_x86_feature_detected!("bmi2");
        Self(is_wanted && cfg!(all(target_pointer_width = "64", not(miri))))
    }

    /// Copies `text` to the start of `out`, and returns the lanes of its quotes, backslashes and
    /// control characters. `None` unless it has 1 to [`WIDE`] bytes and the processor can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn copy(self, text: &[u8], out: &mut [u8]) -> Option<u64> {
        // An empty slice points to no page, which makes even a load of nothing slow.
        if !self.0 || !(1..=WIDE).contains(&text.len()) || out.len() < text.len() {
            return None;
        }
        #[cfg(all(target_arch = "x86_64", feature = "std"))]
        {
            #[repr(align(64))]
            struct Constants(#[expect(dead_code)] [[u8; WIDE]; 3]);
            // With one bit flipped, a quote is the next byte after the control characters.
            const CONSTANTS: &Constants = &Constants([[b'\\'; WIDE], [2; WIDE], [b' '; WIDE]]);
            let mut lanes = u64::MAX;
            // SAFETY: the features have been detected, and VBMI2 implies the rest. The mask has a lane for each byte of `text`,
            // so the load and the store touch only so many bytes, which both slices have.
            unsafe {
                core::arch::asm!(
                    // A masked load does not teach the processor what to fetch next.
                    "prefetcht0 [{text}]",
                    "bzhi {lanes}, {lanes}, {len}",
                    "kmovq k1, {lanes}",
                    "vmovdqu8 zmm16 {{k1}}{{z}}, [{text}]",
                    "vmovdqu8 [{out}] {{k1}}, zmm16",
                    "vpcmpeqb k2, zmm16, [{constants}]",
                    "vpxord zmm16, zmm16, [{constants} + 64]",
                    "vpcmpleub k1 {{k1}}, zmm16, [{constants} + 128]",
                    "korq k1, k1, k2",
                    "kmovq {lanes}, k1",
                    lanes = inout(reg) lanes,
                    len = in(reg) text.len(),
                    text = in(reg) text.as_ptr(),
                    out = in(reg) out.as_mut_ptr(),
                    constants = in(reg) CONSTANTS,
                    out("zmm16") _,
                    out("k1") _,
                    out("k2") _,
                    options(nostack),
                );
            }
            Some(lanes)
        }
        #[cfg(not(all(target_arch = "x86_64", feature = "std")))]
        None
    }
}
