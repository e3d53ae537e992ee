//! Valid inputs of a chosen size, each shaped to make some shortcut in a parser quadratic.

fn object(names: impl Iterator<Item = String>) -> String {
    let members: Vec<_> = (1..)
        .zip(names)
        .map(|(number, name)| format!("\"{name}\":{number}"))
        .collect();
    format!("{{{}}}", members.join(","))
}

/// An object of `count` members, numbered from 1 and in no sorted order. The final one is named `last`.
pub fn many_names(count: usize) -> String {
    // An odd multiplier maps the 32-bit integers onto themselves, so the names are distinct.
    let names = (1..count as u32).map(|index| format!("{:08x}", index.wrapping_mul(0x9e37_79b1)));
    object(names.chain(["last".to_owned()]))
}

/// Names of one length that share their first, middle and last 16 bytes: they collide under any hash that samples.
pub fn names_with_equal_ends(count: usize) -> String {
    let same = "0123456789abcdef";
    object((0..count).map(|index| {
        format!(
            "{same}{:04}{same}{:04}{same}",
            index % 10_000,
            index / 10_000
        )
    }))
}

/// Names made of the same 8-byte words in different orders, the words all hashing alike as polynomials in 31.
/// They collide under Java's string hash, and under any sum or exclusive or of bytes or words. At most 9! of them.
pub fn names_with_equal_sums(count: usize) -> String {
    let word = |bits: usize| {
        (0..4)
            .map(|bit| if bits >> bit & 1 == 0 { "Aa" } else { "BB" })
            .collect::<String>()
    };
    object((0..count).map(|mut permutation| {
        let mut words: Vec<String> = (0..9).map(word).collect();
        let mut name = String::new();
        for choices in (1..=words.len()).rev() {
            name += &words.remove(permutation % choices);
            permutation /= choices;
        }
        name
    }))
}

/// The point halfway between 1 and the next `f64`, then `zeros` zeros, then a 1 that makes it round up.
pub fn float_decided_by_its_last_digit(zeros: usize) -> String {
    format!(
        "1.00000000000000011102230246251565404236316680908203125{}1",
        "0".repeat(zeros)
    )
}

/// Internally tagged objects, each with its tag after its child.
pub fn nested_tag_last(depth: usize) -> String {
    nest(
        depth,
        r#"{"child":"#,
        r#"{"type":"Leaf"}"#,
        r#","weight":1,"type":"Branch"}"#,
    )
}

/// Objects that show which variant they are only after their child.
pub fn nested_untagged(depth: usize) -> String {
    nest(depth, r#"{"child":"#, "0", r#","right":1}"#)
}

/// Objects whose members all need swapping, with a kilobyte at each level so that moving bytes again shows.
pub fn nested_unsorted(depth: usize) -> String {
    nest(
        depth,
        r#"{"b":"#,
        "0",
        &format!(r#","a":"{}"}}"#, "x".repeat(1000)),
    )
}

fn nest(depth: usize, open: &str, core: &str, close: &str) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// An array of `count` empty strings, under a name of `count` bytes.
pub fn strings_under_a_long_name(count: usize) -> String {
    let (name, strings) = ("n".repeat(count), vec![r#""""#; count].join(","));
    format!(r#"{{"{name}":[{strings}]}}"#)
}
