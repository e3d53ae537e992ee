//! Prints numbers: integers here, three digits at a time, and floats in `shortest`.

mod shortest;

pub(crate) use shortest::{decimal, few_places, float, millionths};

/// Room for any number of up to 64 bits, and for the whole words that printing it stores.
pub(crate) const NUMBER_ROOM: usize = 40;
pub(crate) type Room = [u8; NUMBER_ROOM];

/// By value: three digits, and how many are left without the zeros at the end, or -128 if none.
/// Both tables have 1,024 entries, so that a mask can stand in for a bounds check.
static TRIPLES: [[u8; 4]; 1024] = digit_table(false);
/// By value: its digits without the zeros in front, and in the last byte how many there are.
static LEADING: [[u8; 4]; 1024] = digit_table(true);

const fn digit_table(is_leading: bool) -> [[u8; 4]; 1024] {
    let (mut table, mut value) = ([[0; 4]; 1024], 0);
    while value < 1000 {
        let [a, b, c] = [
            b'0' + (value / 100) as u8,
            b'0' + (value / 10 % 10) as u8,
            b'0' + (value % 10) as u8,
        ];
        table[value] = match (is_leading, [a, b, c]) {
            (true, [b'0', b'0', _]) => [c, 0, 0, 1],
            (true, [b'0', _, _]) => [b, c, 0, 2],
            (false, [b'0', b'0', b'0']) => [a, b, c, i8::MIN.cast_unsigned()],
            (false, [_, b'0', b'0']) => [a, b, c, 1],
            (false, [_, _, b'0']) => [a, b, c, 2],
            _ => [a, b, c, 3],
        };
        value += 1;
    }
    table
}

/// Stores a table's entry, and returns its count. No number is long enough for the mask to matter.
#[cfg_attr(not(debug_assertions), inline(always))]
fn store(room: &mut Room, at: usize, entry: [u8; 4]) -> usize {
    room[at % 32..][..4].copy_from_slice(&entry);
    usize::from(entry[3])
}

/// Prints a value below 10^9.
#[cfg_attr(not(debug_assertions), inline(always))]
fn leading_nine(room: &mut Room, at: usize, value: u32) -> usize {
    if value < 1_000 {
        return at + store(room, at, LEADING[value as usize]);
    }
    // Loads come before stores, and lengths from comparisons rather than from a table: a load may
    // have to wait until the address of every store before it is known.
    if value < 1_000_000 {
        let last = TRIPLES[value as usize % 1_000];
        store(room, at, LEADING[value as usize / 1_000]);
        let at = at + 1 + usize::from(value >= 10_000) + usize::from(value >= 100_000);
        store(room, at, last);
        return at + 3;
    }
    let last = six_digits(value % 1_000_000);
    store(room, at, LEADING[(value / 1_000_000).min(999) as usize]);
    let at = at + 1 + usize::from(value >= 10_000_000) + usize::from(value >= 100_000_000);
    store_six(room, at, last)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn six_digits(value: u32) -> [[u8; 4]; 2] {
    [
        TRIPLES[(value / 1_000) as usize],
        TRIPLES[(value % 1_000) as usize],
    ]
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn store_six(room: &mut Room, at: usize, [high, low]: [[u8; 4]; 2]) -> usize {
    let room = &mut room[at % 32..][..7];
    room[..4].copy_from_slice(&high);
    room[3..].copy_from_slice(&low);
    at + 6
}

/// Prints a value of 10^15 or more.
#[inline]
fn long(room: &mut Room, at: usize, value: u64) -> usize {
    let (high, low) = (value / 1_000_000_000_000, value % 1_000_000_000_000);
    let middle = six_digits((low / 1_000_000) as u32 % 1_000_000);
    let last = six_digits((low % 1_000_000) as u32);
    let at = leading_nine(room, at, high as u32);
    let at = store_six(room, at, middle);
    store_six(room, at, last)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn digits(room: &mut Room, at: usize, value: u64) -> usize {
    match value {
        ..1_000_000_000 => leading_nine(room, at, value as u32),
        1_000_000_000..1_000_000_000_000_000 => {
            let last = six_digits((value % 1_000_000) as u32);
            let at = leading_nine(room, at, (value / 1_000_000) as u32);
            store_six(room, at, last)
        }
        _ => long(room, at, value),
    }
}

/// Prints an integer and returns its length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn integer(room: &mut Room, negative: bool, magnitude: u64) -> usize {
    room[0] = b'-';
    digits(room, usize::from(negative), magnitude)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn unsigned(room: &mut Room, value: u64) -> usize {
    digits(room, 0, value)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn signed(room: &mut Room, value: i64) -> usize {
    if value < 0 {
        negative(room, value)
    } else {
        digits(room, 0, value.cast_unsigned())
    }
}

#[inline(never)]
fn negative(room: &mut Room, value: i64) -> usize {
    integer(room, true, value.unsigned_abs())
}
