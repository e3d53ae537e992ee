//! The four kinds of base64, each on the fastest engine that the target has.

use alloc::vec::Vec;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurposeConfig};

#[derive(Clone, Copy)]
pub(super) struct Base64Kind {
    pub(super) url_safe: bool,
    pub(super) padded: bool,
}

const fn config(padded: bool) -> GeneralPurposeConfig {
    let padding = match padded {
        true => DecodePaddingMode::RequireCanonical,
        false => DecodePaddingMode::RequireNone,
    };
    GeneralPurposeConfig::new()
        .with_encode_padding(padded)
        .with_decode_padding_mode(padding)
        .with_decode_allow_trailing_bits(true)
}

impl Base64Kind {
    /// The kind that `text` is, if it is base64 at all.
    pub(super) fn of(text: &[u8]) -> Self {
        Self {
            url_safe: memchr::memchr2(b'-', b'_', text).is_some(),
            padded: text.ends_with(b"="),
        }
    }

    /// A slice is too short for the length to overflow.
    pub(super) fn encoded_len(self, bytes: &[u8]) -> usize {
        base64::encoded_len(bytes.len(), self.padded).unwrap_or(0)
    }

    /// Cannot fail, given [`encoded_len`](Self::encoded_len) bytes of room.
    pub(super) fn encode(self, bytes: &[u8], room: &mut [u8]) {
        let _ = self.engine().encode_slice(bytes, room);
    }

    pub(super) fn decode(self, text: &[u8]) -> Option<Vec<u8>> {
        self.engine().decode(text).ok()
    }

    #[cfg(any(feature = "arrayvec", feature = "smallvec"))]
    pub(super) fn decode_into<'r>(self, text: &[u8], room: &'r mut [u8]) -> Option<&'r [u8]> {
        let len = self.engine().decode_slice(text, room).ok()?;
        Some(&room[..len])
    }

    #[cfg(all(
        feature = "std",
        any(
            target_arch = "x86_64",
            all(target_arch = "aarch64", target_feature = "neon")
        )
    ))]
    fn engine(self) -> &'static impl Engine {
        use base64::engine::Simd;

        static ENGINES: std::sync::LazyLock<[[Simd; 2]; 2]> = std::sync::LazyLock::new(|| {
            let configs = [config(false), config(true)];
            [configs.map(Simd::standard), configs.map(Simd::url_safe)]
        });
        &ENGINES[usize::from(self.url_safe)][usize::from(self.padded)]
    }

    #[cfg(not(all(
        feature = "std",
        any(
            target_arch = "x86_64",
            all(target_arch = "aarch64", target_feature = "neon")
        )
    )))]
    fn engine(self) -> &'static impl Engine {
        use base64::alphabet::{Alphabet, STANDARD, URL_SAFE};
        use base64::engine::GeneralPurpose;

        const fn pair(alphabet: &Alphabet) -> [GeneralPurpose; 2] {
            [
                GeneralPurpose::new(alphabet, config(false)),
                GeneralPurpose::new(alphabet, config(true)),
            ]
        }
        static ENGINES: [[GeneralPurpose; 2]; 2] = [pair(&STANDARD), pair(&URL_SAFE)];
        &ENGINES[usize::from(self.url_safe)][usize::from(self.padded)]
    }
}
