//! Writes and reads the entries of any map, as an object of its own or as a catch-all.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::error::Result;
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, DETERMINISTIC, FORMAT_NIL_MAP_AS_NULL, MERGE_WITH_LEGACY_SEMANTICS,
    SCALAR_MARSHALER,
};
use crate::table::write::Claim;
use crate::text::decoder::Next;
use crate::text::grammar::{Container, Expect};
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{MarshalAs, UnmarshalAs, replace};
use crate::typed::collect::Mistakes;
use crate::typed::hooks::Glance;
use crate::typed::slot::write;
use crate::typed::target::read;
use crate::wire::lookahead::count_members;

/// The most memory that a map takes on a guess, before any entry has been read.
const MOST_GUESSED_BYTES: usize = 1 << 20;

/// A map that entries can be read into.
pub(crate) trait Store: Default {
    type Key;
    type Value;
    /// A set of the same keys.
    type Keys: Store<Key = Self::Key, Value = ()>;

    fn count(&self) -> usize;

    /// Removes an entry, and returns whether it was there. The others keep their order.
    fn discard(&mut self, key: &Self::Key) -> bool;

    fn discard_all(&mut self, keys: &Self::Keys);

    /// Prepares for about as many new entries as `guess` gives, if that saves the map any work.
    #[inline]
    fn make_room(&mut self, _guess: impl FnOnce() -> usize) {}

    /// Reads the member whose name is at `pos`, if the map has a quicker way with it. That is only for a
    /// name that is new, and plainly spelled.
    #[inline]
    fn read_new<'de, VA: UnmarshalAs<'de, Self::Value>>(
        &mut self,
        _: &mut Decoder<'de>,
        _pos: usize,
    ) -> Option<Result<usize>> {
        None
    }

    /// Gives `visit` the value at `key`, if there is one. If not, what it returns is inserted.
    fn upsert(
        &mut self,
        key: Self::Key,
        visit: impl FnOnce(Option<&mut Self::Value>) -> Result<Option<Self::Value>>,
    ) -> Result<()>;
}

/// Writes a map as an object.
#[inline]
pub(crate) fn write_map<'a, K: ?Sized + 'a, V: 'a, KA: MarshalAs<K>, VA: MarshalAs<V>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
) -> Result<usize> {
    if entries.len() == 0 {
        return match enc.options().has(FORMAT_NIL_MAP_AS_NULL) {
            true => Ok(enc.literal(pos, None)),
            false => enc.empty(pos, Container::Object),
        };
    }
    let pos = enc.open(pos, Container::Object)?;
    let pos = write_entries::<K, V, KA, VA>(enc, pos, entries, None)?;
    Ok(enc.close(pos, Container::Object))
}

/// Writes entries into the open object. A catch-all has each name pass `claim`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_entries<'a, K: ?Sized + 'a, V: 'a, KA: MarshalAs<K>, VA: MarshalAs<V>>(
    enc: &mut Encoder<'_>,
    mut pos: usize,
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
    mut claim: Option<Claim<'_>>,
) -> Result<usize> {
    if enc.options().has(DETERMINISTIC) && entries.len() > 1 {
        return write_sorted::<K, V, KA, VA>(enc, pos, entries, claim);
    }
    for (key, value) in entries {
        let mut begun = None;
        if let Glance::Text(name) = key_of::<K, KA>(enc, key) {
            if let Some(claim) = &mut claim {
                claim(enc, name, pos)?;
            }
            begun = enc.try_entry::<false>(pos, name, VA::__glance(value));
        }
        let claim = claim.as_mut().map(|claim| &mut **claim as _);
        pos = match begun {
            Some((end, true)) => end,
            Some((start, false)) => write::<V, VA>(enc, start, value)?,
            None => write_any_entry::<K, V, KA, VA>(enc, pos, (key, value), claim)?,
        };
    }
    Ok(pos)
}

/// A key that is its own name has passed `claim` already.
#[inline(never)]
fn write_any_entry<K: ?Sized, V, KA: MarshalAs<K>, VA: MarshalAs<V>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    (key, value): (&K, &V),
    mut claim: Option<Claim<'_>>,
) -> Result<usize> {
    let mut digits = itoa::Buffer::new();
    let start = match (key_of::<K, KA>(enc, key), &claim) {
        (Glance::Text(name), _) => match enc.try_entry::<true>(pos, name, VA::__glance(value)) {
            Some((end, true)) => return Ok(end),
            Some((start, false)) => start,
            None => begin_named(enc, pos, name)?,
        },
        (Glance::Unsigned(key), None) => enc.member(pos, digits.format(key))?,
        (Glance::Signed(key), None) => enc.member(pos, digits.format(key))?,
        (Glance::Bool(_) | Glance::Distinct, None) => {
            let start = enc.separate(pos)?;
            let end = enc.key(start, &mut |enc, pos| write::<K, KA>(enc, pos, key))?;
            enc.mark_name(start);
            enc.colon(end)
        }
        _ => {
            let name = name_of::<K, KA>(enc, pos, key)?;
            begin_member(enc, pos, name, &mut claim)?
        }
    };
    write::<V, VA>(enc, start, value)
}

#[inline(never)]
fn begin_named(enc: &mut Encoder<'_>, pos: usize, name: &str) -> Result<usize> {
    enc.unmark_name();
    enc.member(pos, name)
}

#[inline(never)]
fn write_sorted<'a, K: ?Sized + 'a, V: 'a, KA: MarshalAs<K>, VA: MarshalAs<V>>(
    enc: &mut Encoder<'_>,
    mut pos: usize,
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
    mut claim: Option<Claim<'_>>,
) -> Result<usize> {
    let mut named = Vec::with_capacity(entries.len());
    for (key, value) in entries {
        named.push((name_of::<K, KA>(enc, pos, key)?, value));
    }
    named.sort_by(|left, right| left.0.cmp(&right.0));
    for (name, value) in named {
        pos = begin_member(enc, pos, name, &mut claim)?;
        pos = write::<V, VA>(enc, pos, value)?;
    }
    Ok(pos)
}

/// A registered function may write any key in any way.
#[inline]
fn key_of<'k, K: ?Sized, KA: MarshalAs<K>>(enc: &Encoder<'_>, key: &'k K) -> Glance<'k> {
    match KA::__glance(key) {
        text @ Glance::Text(_) if !enc.options().has(SCALAR_MARSHALER) => text,
        key if enc.options().marshaler_filter == 0 => key,
        _ => Glance::Unknown,
    }
}

/// The name that `key` is written as: borrowed if it is the key itself, and so no duplicate.
/// Any other key is written at `pos`, to be overwritten.
#[inline]
fn name_of<'k, K: ?Sized, KA: MarshalAs<K>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    key: &'k K,
) -> Result<Cow<'k, str>> {
    if let Glance::Text(name) = key_of::<K, KA>(enc, key) {
        return Ok(Cow::Borrowed(name));
    }
    enc.key(pos, &mut |enc, pos| write::<K, KA>(enc, pos, key))?;
    Ok(Cow::Owned(enc.string_at(pos)))
}

#[inline(never)]
fn begin_member(
    enc: &mut Encoder<'_>,
    pos: usize,
    name: Cow<'_, str>,
    claim: &mut Option<Claim<'_>>,
) -> Result<usize> {
    match (claim, &name) {
        (Some(claim), _) => claim(enc, &name, pos)?,
        (None, Cow::Owned(name)) => enc.remember_name(name, pos)?,
        (None, Cow::Borrowed(_)) => {}
    }
    enc.member(pos, &name)
}

/// Reads an object into `map`, merging with what it holds; `null` empties it.
#[inline]
pub(crate) fn read_map<
    'de,
    M: Store,
    KA: UnmarshalAs<'de, M::Key>,
    VA: UnmarshalAs<'de, M::Value>,
>(
    map: &mut M,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    if dec.byte(pos) != b'{' {
        let end = dec.null_as_empty(pos, &"an object", FORMAT_NIL_MAP_AS_NULL)?;
        *map = M::default();
        return Ok(end);
    }
    // An empty map finds duplicates itself. One that has entries, or that goes on without those that
    // fail, needs a set of the new keys.
    let is_strict = !dec.options.has(ALLOW_DUPLICATE_NAMES);
    let mut new_keys =
        (is_strict && (map.count() > 0 || dec.context.max_errors > 0)).then(M::Keys::default);
    let (mut mistakes, start) = (Mistakes::inside(dec), dec.offset_of(pos));
    let most = dec.most_items(start);
    if map.count() == 0 {
        let affordable = MOST_GUESSED_BYTES / size_of::<(M::Key, M::Value)>().max(1);
        map.make_room(|| count_members(dec.bytes(), pos).min(most).min(affordable));
    }
    let mut next = dec.open_object(pos)?;
    loop {
        let name = match (next, &mut new_keys) {
            (Next::Item(pos), None) => dec.keep_name_for_skipping(pos),
            (Next::Item(pos), Some(new_keys)) => dec
                .keep_name_for_skipping(pos)
                .and_then(|pos| note_key::<M::Keys, KA>(new_keys, dec, pos)),
            (Next::End(end), _) => return mistakes.finish(dec, end),
        };
        let outcome = match name {
            Ok(pos) => {
                read_entry::<M, KA, VA>(map, dec, pos, is_strict && new_keys.is_none(), most)
            }
            failed => failed,
        };
        let end = match outcome {
            Ok(end) => end,
            // Only one entry too many is a fault of the whole object.
            Err(error) if error.offset() == start => return Err(mistakes.end_with(error)),
            Err(error) => mistakes.skip(dec, error)?,
        };
        next = match dec.next_member(end) {
            Ok(next) => next,
            Err(fatal) => return Err(mistakes.end_with(fatal)),
        };
    }
}

/// Adds the key at `pos` to `keys`, and returns where it now starts.
fn note_key<'de, Keys: Store<Value = ()>, KA: UnmarshalAs<'de, Keys::Key>>(
    keys: &mut Keys,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    let (key, end) = read_key::<Keys::Key, KA>(dec, pos)?;
    keys.upsert(key, |seen| match seen {
        Some(()) => Err(dec.synonym(start, end)),
        None => Ok(Some(())),
    })?;
    Ok(dec.pos_of(start))
}

/// The keys that the rest of a merge patch's object removes, after the member that ends at `end`.
/// They go in one pass, since in an ordered map each removal moves all that follows it.
#[cold]
fn later_removals<'de, Keys: Store<Value = ()>, KA: UnmarshalAs<'de, Keys::Key>>(
    dec: &mut Decoder<'de>,
    end: usize,
) -> Result<Keys> {
    let (mut keys, hold) = (Keys::default(), dec.hold(end));
    for name in dec.later_null_names(end) {
        match read_key::<Keys::Key, KA>(dec, name) {
            Ok((key, _)) => keys.upsert(key, |_| Ok(Some(())))?,
            Err(fatal) if dec.has_failed() => return Err(fatal),
            // It is a field's name, or else is refused in its turn.
            Err(_) => {}
        }
        dec.rewind(&hold);
    }
    dec.release(hold);
    Ok(keys)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_key<'de, K, KA: UnmarshalAs<'de, K>>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<(K, usize)> {
    dec.mark_name(pos);
    let key = dec.stringified(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |dec| read::<K, KA>(dec, pos),
    );
    if key.is_err() {
        dec.stack.top.expect = Expect::Colon;
    }
    key
}

/// Reads the member whose name is at `pos`. A key that is there already is a duplicate if the map
/// `is_new`, and is merged into otherwise. The map stops at `most` entries.
#[inline]
pub(crate) fn read_entry<
    'de,
    M: Store,
    KA: UnmarshalAs<'de, M::Key>,
    VA: UnmarshalAs<'de, M::Value>,
>(
    map: &mut M,
    dec: &mut Decoder<'de>,
    pos: usize,
    is_new: bool,
    most: usize,
) -> Result<usize> {
    let (start, is_full) = (dec.offset_of(pos), map.count() >= most);
    if !is_full && let Some(outcome) = map.read_new::<VA>(dec, pos) {
        return outcome;
    }
    let (key, mut end) = read_key::<M::Key, KA>(dec, pos)?;
    if let Some(end) = dec.removal_after(end)? {
        if map.discard(&key) && !dec.options.has(ALLOW_DUPLICATE_NAMES) {
            map.discard_all(&later_removals::<M::Keys, KA>(dec, end)?);
        }
        return Ok(end);
    }
    map.upsert(
        key,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |old| match old {
            Some(_) if is_new => Err(dec.synonym(start, end)),
            Some(old) => {
                end = merge_value::<M::Value, VA>(old, dec, end)?;
                Ok(None)
            }
            None => {
                let (pos, value);
                pos = dec.colon(end)?;
                (value, end) = read::<M::Value, VA>(dec, pos)?;
                if is_full {
                    dec.settle(end);
                    return Err(dec.too_many_items(most));
                }
                Ok(Some(value))
            }
        },
    )?;
    Ok(end)
}

/// Merges the value of the member whose name ends at `name_end` into `old`.
#[inline(never)]
fn merge_value<'de, V, VA: UnmarshalAs<'de, V>>(
    old: &mut V,
    dec: &mut Decoder<'de>,
    name_end: usize,
) -> Result<usize> {
    let pos = dec.colon(name_end)?;
    match dec.options.has(MERGE_WITH_LEGACY_SEMANTICS) {
        true => replace::<V, VA>(old, dec, pos),
        false => VA::__merge(old, dec, pos),
    }
}
