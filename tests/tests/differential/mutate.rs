//! Changes that turn valid input into unusual or bad input.

use tests::Random;

use crate::tree::Tree;

/// Values of each kind, numbers that few types hold, tags, and bad syntax.
const MISFITS: &[&str] = &[
    "null",
    "null",
    "true",
    "-1",
    "1.5",
    "1e999",
    "4294967296",
    "\"\"",
    "\"7\"",
    "\"Unit\"",
    "\"named\"",
    "\"\\u004eamed\"",
    "\"\\ud800\"",
    "[]",
    "[null]",
    "{}",
    "{\"z\":1,\"z\":2}",
    "tru",
    "01",
    "]",
    "\"",
    "",
];

/// Names that some types know, and names that none does.
const STRANGERS: &[&str] = &["a", "b", "c", "t", "T", "Unit", "hidden", "stranger", ""];

/// Makes one change, somewhere in `tree`.
pub fn mutate(tree: &mut Tree, random: &mut Random) {
    let descends = random.below(2) == 0;
    match tree {
        Tree::Array(elements) if !elements.is_empty() => {
            let at = random.below(elements.len());
            match random.below(8) {
                0 => drop(elements.remove(at)),
                1 => elements.push(elements[at].clone()),
                2 => elements[at] = misfit(random),
                _ => mutate(&mut elements[at], random),
            }
        }
        Tree::Object(members) if descends && !members.is_empty() => {
            let at = random.below(members.len());
            mutate(&mut members[at].1, random);
        }
        Tree::Object(members) => mutate_members(members, random),
        _ => *tree = misfit(random),
    }
}

fn misfit(random: &mut Random) -> Tree {
    Tree::Scalar(random.pick(MISFITS).into())
}

fn mutate_members(members: &mut Vec<(String, Tree)>, random: &mut Random) {
    let place = random.below(members.len() + 1);
    if members.is_empty() || random.below(8) == 0 {
        return members.insert(place, (random.pick(STRANGERS).into(), misfit(random)));
    }
    let at = random.below(members.len());
    let (name, value) = members[at].clone();
    match random.below(9) {
        0 => members.rotate_left(1),
        1 | 2 => (1..members.len()).for_each(|last| members.swap(last, random.below(last + 1))),
        3 => drop(members.remove(at)),
        4 => members[at].1 = Tree::Scalar("null".into()),
        5 => members[at].0 = respell(&name, random),
        6 => members.insert(place, (respell(&name, random), value)),
        7 => members.insert(place, (name, value)),
        _ => {
            members.insert(place, (name, value));
            mutate(&mut members[place].1, random);
        }
    }
}

/// The same name with an escape, one that matches it when case is ignored, or a near miss.
fn respell(name: &str, random: &mut Random) -> String {
    match (random.below(5), name.bytes().next()) {
        (0 | 1, Some(first)) if first.is_ascii_alphabetic() => {
            format!("\\u{first:04x}{}", &name[1..])
        }
        (2, _) => format!("{name}_"),
        (3, _) => format!("{name}x"),
        _ => name.to_uppercase(),
    }
}

/// Cuts the text short, or changes one byte of it.
pub fn damage(text: &mut Vec<u8>, random: &mut Random) {
    let at = random.below(text.len() + 1);
    match text.get_mut(at) {
        Some(byte) if random.below(2) == 0 => *byte = random.pick(b"\"\\,:{}[] \n0\xff"),
        _ => text.truncate(at),
    }
}

/// Adds whitespace: before, so that a reader's first window ends inside the text, and after, so
/// that whole blocks can be loaded anywhere in it.
pub fn pad(text: &mut Vec<u8>, random: &mut Random) {
    if random.below(16) == 0 {
        let len = 4096usize.saturating_sub(random.below(text.len() + 1));
        text.splice(..0, std::iter::repeat_n(b' ', len));
    }
    text.resize(text.len() + random.pick(&[0, 64]), b' ');
}
