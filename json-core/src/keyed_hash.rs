//! The hash for tables whose keys come from the input: SipHash under a secret key, so that
//! nobody can choose names that collide.

#[cfg(feature = "std")]
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    use std::hash::{BuildHasher, Hasher, RandomState};
    use std::sync::LazyLock;

    static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    let mut hasher = KEY.build_hasher();
    hasher.write(bytes);
    hasher.finish()
}

/// Without `std` there is no source of randomness but where the program was loaded.
#[cfg(not(feature = "std"))]
#[expect(deprecated, reason = "its replacement is not in core")]
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    use core::hash::{Hasher, SipHasher};

    static ANCHOR: u8 = 0;
    let data = (&raw const ANCHOR).addr() as u64;
    let mut hasher = SipHasher::new_with_keys(data, data.rotate_left(32));
    hasher.write(bytes);
    hasher.finish()
}
