//! What the tests share.

mod commenting;
#[cfg(any(test, doctest))]
mod manual;

use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use commenting::with_comments;
use json_core::{Error, JsonUnmarshalOwned, Options, Result};

/// A reader that returns one byte at a time.
pub struct OneByte<'a>(pub &'a [u8]);

impl Read for OneByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(1);
        self.0.read(&mut buffer[..len])
    }
}

/// A reader that returns at most so many bytes at a time.
pub struct Pieces<'a>(pub &'a [u8], pub usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// Everything about an error that must not depend on how the input arrived.
pub fn position(error: &Error) -> impl Debug + PartialEq + use<> {
    (
        error.kind(),
        error.pointer().clone(),
        error.offset(),
        error.line_column(),
    )
}

/// Unmarshals from a slice and from a one-byte reader, which must agree.
#[track_caller]
pub fn unmarshal_both<T: JsonUnmarshalOwned + Debug + PartialEq>(
    options: &Options,
    input: impl AsRef<[u8]>,
) -> Result<T> {
    let from_slice = options.unmarshal::<T>(&input);
    let from_reader = options.unmarshal_read::<T>(OneByte(input.as_ref()));
    assert_eq!(
        from_slice.as_ref().map_err(position),
        from_reader.as_ref().map_err(position)
    );
    from_slice
}

/// The folder of public test data, or `None`, with a notice, where it is not installed.
///
/// # Panics
/// If it is missing and `CI` is set.
pub fn data_dir() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let dir = root.join(std::env::var_os("JSON_TEST_DATA").unwrap_or("../shared/data".into()));
    if dir.is_dir() {
        return Some(dir);
    }
    assert!(
        std::env::var_os("CI").is_none(),
        "{} is missing; set JSON_TEST_DATA",
        dir.display()
    );
    // Written directly, since the test harness hides what `eprintln!` prints.
    let notice = format!(
        "skipping public test data: no {}; set JSON_TEST_DATA\n",
        dir.display()
    );
    io::Write::write_all(&mut io::stderr(), notice.as_bytes()).ok();
    None
}

/// A small seeded generator (SplitMix64), so that every run sees the same cases.
pub struct Random(pub u64);

impl Random {
    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
