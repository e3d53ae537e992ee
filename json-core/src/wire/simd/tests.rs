//! Holds the host's backend and the portable one to plain loops.

use super::{Block, Lanes, Strings, WIDE, WIDTH, occurrences};

#[allow(
    clippy::duplicate_mod,
    reason = "on some targets it is also the native backend"
)]
#[path = "portable.rs"]
mod portable;

fn scalar(block: &Block, class: impl Fn(u8) -> bool) -> u32 {
    (0..WIDTH).fold(0, |mask, lane| mask | u32::from(class(block[lane])) << lane)
}

fn check<V: Lanes>(block: &Block) {
    let lanes = V::load(block);
    let stop = |byte| byte < 0x20 || b"\"\\".contains(&byte);
    assert_eq!(lanes.escapable().mask(), scalar(block, stop));
    let solid = |byte| !b" \t\r\n".contains(&byte);
    assert_eq!(super::non_whitespace(block), scalar(block, solid));
    let markup = |byte| b"<>&\xe2".contains(&byte);
    assert_eq!(super::markup(block), scalar(block, markup));
    let nesting = |byte| b"[]{}/".contains(&byte);
    assert_eq!(super::nesting_marks(block), scalar(block, nesting));
    for (low, high) in [(0, b' '), (b'0', b'9')] {
        let inside = |byte| (low..=high).contains(&byte);
        assert_eq!(lanes.between(low, high).mask(), scalar(block, inside));
    }
    let folded = lanes.or(V::splat(0x20)).is(0xe2).or(lanes.is(b'{'));
    let is_folded = |byte| b"\xc2\xe2{".contains(&byte);
    assert_eq!(folded.mask(), scalar(block, is_folded));
    let ends_ascii = |byte| stop(byte) || byte >= 0x80;
    assert_eq!(super::ascii_stops(block), scalar(block, ends_ascii));
    assert_eq!(lanes.mask(), scalar(block, |byte| byte >= 0x80));
}

#[test]
fn every_byte_in_every_lane_beside_every_kind_of_neighbour() {
    for background in [0, 0x1f, b' ', b'!', b'"', b'a', 0x7f, 0x80, 0xff] {
        for lane in 0..WIDTH {
            for byte in 0..=u8::MAX {
                let mut block = [background; WIDTH];
                block[lane] = byte;
                check::<super::Vector>(&block);
                check::<portable::Vector>(&block);
            }
        }
    }
}

#[test]
fn common_prefix_stops_at_the_first_difference() {
    let left: [u8; 32] = core::array::from_fn(|index| index as u8 * 8);
    assert_eq!(super::common_prefix(&left, &left), 32);
    for index in 0..32 {
        let mut right = left;
        right[index] ^= 0x80;
        assert_eq!(super::common_prefix(&left, &right), index);
    }
}

#[test]
fn strings_agree_with_a_plain_loop_across_the_borders_of_blocks() {
    for (number, place) in (0..3_usize.pow(7)).flat_map(|number| [(number, 12), (number, 60)]) {
        let mut text = [b'a'; 2 * WIDE];
        (0..7).for_each(|at| text[place + at] = b"a\"\\"[number / 3_usize.pow(at as u32) % 3]);
        let [mut narrow, mut wide] = [Strings::default(); 2];
        let lanes = |block, byte| u64::from(occurrences(block, byte));
        let by_16 = [0, 1, 2, 3, 4, 5, 6, 7].map(|index| &text.as_chunks().0[index]);
        let by_16 = by_16.map(|block| {
            narrow
                .next::<WIDTH>(lanes(block, b'"'), lanes(block, b'\\'))
                .0
        });
        let by_64 = [0, 1].map(|index| wide.next_wide(&text.as_chunks().0[index]).0);
        let (mut inside, mut escaped) = (false, false);
        for (at, &byte) in text.iter().enumerate() {
            (inside, escaped) = (
                inside ^ (byte == b'"' && !escaped),
                byte == b'\\' && !escaped,
            );
            let found = [
                by_16[at / WIDTH] >> (at % WIDTH),
                by_64[at / WIDE] >> (at % WIDE),
            ];
            assert_eq!(found.map(|lanes| lanes & 1 != 0), [inside; 2]);
        }
    }
}
