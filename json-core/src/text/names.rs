//! Remembers the names of the open objects, to refuse duplicates.

use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::error::{Error, ErrorKind, Shown};
use crate::keyed_hash::NameIndex;

/// An object with more names than this gets an index. Up to here the fingerprint
/// needs no secret: names chosen to collide cost at most this many comparisons each.
const MOST_UNINDEXED: usize = 64;

#[derive(Clone, Copy)]
struct Entry {
    /// The length, under sixteen bits of the fingerprint, so that an entry fits two registers.
    key: u64,
    /// An index into the input, or with [`COPIED`] into `Names::copies`.
    start: usize,
}

const LEN_MASK: u64 = u64::MAX >> 16;
const COPIED: usize = 1 << (usize::BITS - 1);

/// The names of one object.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// The object's depth; 0 for no object.
    depth: usize,
    first_entry: usize,
    first_copy: usize,
    /// The length of this object's names and of those of the objects around it.
    bytes: usize,
    /// A Bloom filter of the fingerprints.
    filter: [u64; 4],
}

/// A scope opens with its object's first remembered name, so objects that need none cost nothing.
#[derive(Default)]
pub(crate) struct Names {
    scope: Scope,
    outer: SmallVec<[Scope; 4]>,
    entries: SmallVec<[Entry; 32]>,
    copies: SmallVec<[u8; 64]>,
    /// One for each open scope that has outgrown [`MOST_UNINDEXED`]; values index `entries`.
    indexes: Vec<NameIndex>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn fingerprint(name: &[u8]) -> u64 {
    let (head, tail) = if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
        (u64::from_le_bytes(*head), u64::from_le_bytes(*tail))
    } else if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
        let (head, tail) = (u32::from_le_bytes(*head), u32::from_le_bytes(*tail));
        (head.into(), tail.into())
    } else {
        let append = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
        (name.iter().fold(0, append), 0)
    };
    let mixed = u128::from(head ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from((tail ^ 0xd6e8_feb8_6659_fd93).wrapping_add(name.len() as u64));
    mixed as u64 ^ (mixed >> 64) as u64
}

impl Entry {
    fn text<'a>(&self, input: &'a [u8], copies: &'a [u8]) -> &'a [u8] {
        let is_copied = self.start & COPIED != 0;
        let home = if is_copied { copies } else { input };
        let start = self.start & !COPIED;
        home.get(start..start + (self.key & LEN_MASK) as usize)
            .unwrap_or_default()
    }
}

impl Names {
    /// Adds a name to the object at `depth`, and returns whether it is new there.
    ///
    /// `place` is the name's index in `input`, if it will stay there while the object is open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn insert(
        &mut self,
        depth: usize,
        name: &[u8],
        place: Option<usize>,
        input: &[u8],
    ) -> bool {
        if self.scope.depth != depth {
            self.open(depth);
        }
        let hash = fingerprint(name);
        let key = hash & !LEN_MASK | name.len() as u64;
        if self.entries.len() - self.scope.first_entry >= MOST_UNINDEXED {
            if !self.index(name, key, input) {
                return false;
            }
        } else {
            let bits = 1 << (hash & 63) | 1 << (hash >> 6 & 63);
            let word = &mut self.scope.filter[(hash >> 62) as usize];
            let maybe_seen = *word & bits == bits;
            *word |= bits;
            if maybe_seen && self.contains(name, key, input) {
                return false;
            }
        }
        let start = place.unwrap_or_else(|| self.copy(name));
        self.scope.bytes += name.len();
        self.entries.push(Entry { key, start });
        true
    }

    #[inline]
    fn open(&mut self, depth: usize) {
        self.outer.push(self.scope);
        self.scope = Scope {
            depth,
            first_entry: self.entries.len(),
            first_copy: self.copies.len(),
            bytes: self.scope.bytes,
            filter: [0; 4],
        };
    }

    fn copy(&mut self, name: &[u8]) -> usize {
        let start = self.copies.len();
        self.copies.extend_from_slice(name);
        start | COPIED
    }

    #[inline(never)]
    fn contains(&self, name: &[u8], key: u64, input: &[u8]) -> bool {
        let mut entries = self.entries[self.scope.first_entry..].iter();
        entries.any(|entry| entry.key == key && entry.text(input, &self.copies) == name)
    }

    /// Adds the entry about to be pushed to the scope's index, unless its name is there.
    #[inline(never)]
    fn index(&mut self, name: &[u8], key: u64, input: &[u8]) -> bool {
        let (first, next) = (self.scope.first_entry, self.entries.len());
        if next - first == MOST_UNINDEXED {
            if self.contains(name, key, input) {
                return false;
            }
            let mut index = NameIndex::with_room_for(4 * MOST_UNINDEXED);
            for at in first..next {
                index.insert(self.entries[at].text(input, &self.copies), at, |_| false);
            }
            self.indexes.push(index);
        }
        let is_at = |at: usize| self.entries[at].text(input, &self.copies) == name;
        (self.indexes.last_mut()).is_none_or(|index| index.insert(name, next, is_at))
    }

    /// Forgets the names of the objects deeper than `depth`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close_to(&mut self, depth: usize) {
        while self.scope.depth > depth {
            self.close();
        }
    }

    #[inline(never)]
    fn close(&mut self) {
        if self.entries.len() - self.scope.first_entry > MOST_UNINDEXED {
            self.indexes.pop();
        }
        self.entries.truncate(self.scope.first_entry);
        self.copies.truncate(self.scope.first_copy);
        self.scope = self.outer.pop().unwrap_or_default();
    }

    /// The least input that the names took: their bytes and their quotes.
    pub(crate) fn input_bytes(&self) -> usize {
        self.scope.bytes + 2 * self.entries.len()
    }
}

#[cold]
pub(crate) fn duplicate_name(name: &[u8]) -> Error {
    let name = String::from_utf8_lossy(name);
    let message = alloc::format!("duplicate name \"{}\"", Shown(&name));
    Error::new(ErrorKind::DuplicateName, message)
        .with_hint("`allow_duplicate_names` would accept it")
}
