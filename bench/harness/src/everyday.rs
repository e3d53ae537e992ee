//! Generated inputs for enums, sparse structs and maps. Variants and members are drawn at random, so that a branch
//! predictor cannot learn them.

use bench_peers::models::sparse::FIELDS;
use fastrand::Rng;

use crate::generate::{WORDS, array, pick};

const LEVELS: [&str; 12] = [
    "Trace",
    "Debug",
    "Information",
    "Notice",
    "Warning",
    "Error",
    "Critical",
    "Alert",
    "Emergency",
    "Audit",
    "Deprecated",
    "Off",
];

fn text(random: &mut Rng) -> String {
    format!(r#""{}-{}""#, pick(random, &WORDS), random.u16(..))
}

/// Has two decimals, and is never whole.
fn decimal(random: &mut Rng) -> String {
    format!(
        "{}.{}{}",
        random.u16(..1000),
        random.u8(..10),
        random.u8(1..10)
    )
}

pub(crate) fn levels(count: usize) -> Vec<u8> {
    array(count, |random, _| format!(r#""{}""#, pick(random, &LEVELS)))
}

pub(crate) fn externally_tagged(count: usize) -> Vec<u8> {
    array(count, |random, _| match command(random) {
        (name, None) => format!(r#""{name}""#),
        (name, Some(content)) => format!(r#"{{"{name}":{content}}}"#),
    })
}

pub(crate) fn adjacently_tagged(count: usize) -> Vec<u8> {
    array(count, |random, _| match command(random) {
        (name, None) => format!(r#"{{"op":"{name}"}}"#),
        (name, Some(content)) => format!(r#"{{"op":"{name}","args":{content}}}"#),
    })
}

fn command(random: &mut Rng) -> (&'static str, Option<String>) {
    match random.u8(..5) {
        0 => ("Stop", None),
        1 => ("Wait", Some(random.u16(..).to_string())),
        2 => ("Say", Some(text(random))),
        3 => {
            let (x, y, relative) = (random.i16(..), random.i16(..), random.bool());
            (
                "Move",
                Some(format!(r#"{{"x":{x},"y":{y},"relative":{relative}}}"#)),
            )
        }
        _ => {
            let (layer, opacity) = (text(random), decimal(random));
            let [r, g, b] = std::array::from_fn(|_| random.u8(..));
            let content =
                format!(r#"{{"layer":{layer},"colour":[{r},{g},{b}],"opacity":{opacity}}}"#);
            ("Paint", Some(content))
        }
    }
}

/// JSON-RPC's requests, notifications, results and errors.
pub(crate) fn messages(count: usize) -> Vec<u8> {
    array(count, |random, id| {
        let (word, line, character) = (pick(random, &WORDS), random.u16(..5000), random.u8(..120));
        let call = format!(
            r#""method":"document/{word}","params":{{"uri":"file:///src/{word}.rs","line":{line},"character":{character}}}"#
        );
        let members = match random.u8(..8) {
            0..3 => format!(r#""id":{id},{call}"#),
            3..5 => call,
            5..7 => format!(r#""id":{id},"result":[{},{}]"#, text(random), text(random)),
            _ => format!(
                r#""id":{id},"error":{{"code":-32601,"message":"there is no method {word}"}}"#
            ),
        };
        format!(r#"{{"jsonrpc":"2.0",{members}}}"#)
    })
}

pub(crate) fn scalars(count: usize) -> Vec<u8> {
    array(count, |random, _| {
        let kind = pick(random, &["bool", "u32", "f64", "String"]);
        scalar(random, kind)
    })
}

fn scalar(random: &mut Rng, rust_type: &str) -> String {
    match rust_type {
        "bool" => random.bool().to_string(),
        "u32" => random.u16(..).to_string(),
        "u64" => random.u64(..1 << 40).to_string(),
        "f64" => decimal(random),
        _ => text(random),
    }
}

/// Each has about a sixth of the fields.
pub(crate) fn listings(count: usize) -> Vec<u8> {
    array(count, |random, _| {
        some_members(random, FIELDS.iter().copied(), 6)
    })
}

/// Objects of about four members, whose values are all of `rust_type`.
pub(crate) fn small_maps(count: usize, rust_type: &'static str) -> Vec<u8> {
    array(count, |random, _| {
        let mut names: Vec<_> = FIELDS.iter().map(|&(name, _)| (name, rust_type)).collect();
        random.shuffle(&mut names);
        some_members(random, names, 18)
    })
}

fn some_members(
    random: &mut Rng,
    fields: impl IntoIterator<Item = (&'static str, &'static str)>,
    one_in: u8,
) -> String {
    let mut members = Vec::new();
    for (name, rust_type) in fields {
        if random.u8(..one_in) == 0 {
            members.push(format!(r#""{name}":{}"#, scalar(random, rust_type)));
        }
    }
    format!("{{{}}}", members.join(","))
}
