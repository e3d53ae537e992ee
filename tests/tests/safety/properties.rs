//! The checks of the fuzz targets, on seeded input.

use std::io::Read;
use std::panic::catch_unwind;

use json_core::{Options, Value};
use tests::{Random, position, with_comments};

use crate::checks::case::HEADER;
use crate::checks::models::EXAMPLES;
use crate::checks::{
    against_serde_json, comments, edit, nesting, prefix, reformat, time, tokens, typed, untagged,
};

const CASES: usize = 1000;

const SCALARS: [&str; 16] = [
    "null",
    "true",
    "false",
    "0",
    "-0",
    "7",
    "-1.50",
    "1E21",
    "5e-324",
    "18446744073709551616",
    r#""""#,
    r#""a""#,
    r#""\u0061""#,
    r#""<é\n\ud83d\ude00>""#,
    r#""\ud800""#,
    r#""a text that is longer than two vectors are""#,
];

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

fn random_json(random: &mut Random, depth: usize) -> String {
    let (kind, len) = (
        random.below(if depth == 0 { 1 } else { 4 }),
        random.below(5),
    );
    let comma = pick(random, &[",", ", ", "\r\n,\t"]);
    let mut items = |name: fn(&mut Random) -> String| {
        Vec::from_iter((0..len).map(|_| name(random) + &random_json(random, depth - 1))).join(comma)
    };
    match kind {
        0 => pick(random, &SCALARS).into(),
        1 => format!("[{}]", items(|_| String::new())),
        _ => format!(
            "{{{}}}",
            items(|random| {
                format!(
                    "\"{}{}\":",
                    pick(random, &["", "a", "\\u0061", "é", "\u{e000}", "😀", "~/"]),
                    random.below(9)
                )
            })
        ),
    }
}

/// Leaves a third of all texts as they are.
fn damaged(random: &mut Random, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.below(3) {
        let at = random.below(bytes.len() + 1);
        let end = bytes.len().min(at + random.below(8));
        let new = match random.below(4) {
            0 => vec![random.bits() as u8],
            1 => bytes[at..end].repeat(2),
            2 => pick(random, &SCALARS).into(),
            _ => pick(random, &["", ",", ":", "\"", "\\", "{", "}", "[", "]", " "]).into(),
        };
        bytes.splice(at..end, new);
    }
    bytes
}

/// Few switches are on, or little input would be accepted.
fn header(random: &mut Random, choice: u8) -> [u8; HEADER] {
    let [a, b, c, d] = ((random.bits() & random.bits() & random.bits()) as u32).to_le_bytes();
    let padding = [0, 0, 0, random.bits() as u8][random.below(4)];
    [
        a,
        b,
        c,
        d,
        random.bits() as u8,
        random.below(20) as u8,
        padding,
        choice,
    ]
}

fn run(check: fn(&[u8]), data: &[u8]) {
    assert!(
        catch_unwind(|| check(data)).is_ok(),
        "for b\"{}\"",
        data.escape_ascii()
    );
}

fn run_on_any_json(check: fn(&[u8]), seed: u64) {
    let mut random = Random(seed);
    for case in 0..CASES {
        let text = random_json(&mut random, 3);
        run(
            check,
            &[
                &header(&mut random, case as u8)[..],
                &damaged(&mut random, &text),
            ]
            .concat(),
        );
    }
}

#[test]
fn tokens_agree_with_every_other_way_of_reading() {
    run_on_any_json(tokens::check, 1);
}

#[test]
fn reformatting_and_canonicalising_are_idempotent() {
    run_on_any_json(reformat::check, 2);
}

#[test]
fn dynamic_values_agree_with_serde_json() {
    run_on_any_json(against_serde_json::check, 3);
}

#[test]
fn nested_calls_discarded_errors_and_small_stacks_change_no_verdict() {
    run_on_any_json(nesting::check, 7);
}

#[test]
fn an_untagged_value_reads_back_as_itself() {
    run_on_any_json(untagged::check, 8);
}

#[test]
fn typed_values_survive_reading_merging_and_writing() {
    let mut random = Random(4);
    for choice in (0..EXAMPLES.len()).cycle().take(2 * CASES) {
        let text = pick(&mut random, EXAMPLES[choice]);
        run(
            typed::check,
            &[
                &header(&mut random, choice as u8)[..],
                &damaged(&mut random, text),
            ]
            .concat(),
        );
    }
}

/// Runs a check whose first choices are the models, and whose others take any JSON.
fn run_on_commented_json(check: fn(&[u8]), choices: usize, cases: usize, seed: u64) {
    let mut random = Random(seed);
    for choice in (0..choices).cycle().take(cases) {
        let text = match EXAMPLES.get(choice) {
            Some(examples) => pick(&mut random, examples)
                .split('\0')
                .next()
                .unwrap()
                .into(),
            None => random_json(&mut random, 3),
        };
        let text = with_comments(&text, &mut random);
        let header = header(&mut random, choice as u8);
        run(check, &[&header[..], &damaged(&mut random, &text)].concat());
    }
}

#[test]
fn comments_change_no_result() {
    run_on_commented_json(comments::check, comments::WAYS.len(), 3 * CASES, 7);
}

#[test]
fn every_prefix_is_accepted() {
    run_on_commented_json(prefix::check, prefix::CHECKS.len(), CASES / 2, 8);
}

#[test]
fn a_text_is_edited_as_its_value_is() {
    let mut random = Random(9);
    for _ in 0..CASES {
        let mut text = random_json(&mut random, 3);
        match (random.below(4), Options::v1().indent("  ").reformat(&text)) {
            (0, _) => {}
            (1, indented) => text = with_comments(&indented.unwrap(), &mut random),
            _ => text = with_comments(&text, &mut random),
        }
        let script = Vec::from_iter((0..4 * random.below(12)).map(|_| random.bits() as u8));
        let header = header(&mut random, 0);
        run(
            edit::check,
            &[&header, text.as_bytes(), &[0], &script].concat(),
        );
    }
}

#[test]
fn times_survive_reading_and_writing() {
    let mut random = Random(5);
    for _ in 0..CASES {
        let text = pick(
            &mut random,
            &[
                "2024-02-29T23:59:60.123456789+05:30",
                "-1709188200.125",
                "1h30m0.5s",
                "PT1H30M0,5S",
                "Thu, 29 Feb 2024 12:00:00 +0100",
                "29/02/2024 3PM\n02/01/2006 3PM",
                "2024 060 -0700\n%Y %j %z",
            ],
        );
        run(time::check, &damaged(&mut random, text));
    }
}

#[test]
fn a_slice_and_a_reader_agree_at_every_split() {
    let mut random = Random(6);
    for _ in 0..CASES / 5 {
        let text = random_json(&mut random, 2);
        let input = damaged(&mut random, &text);
        let options = [Options::new(), Options::v1()][random.below(2)].clone();
        let whole = options.unmarshal::<Value>(&input);
        for (head, tail) in (0..input.len()).map(|at| input.split_at(at)) {
            let split = options.unmarshal_read::<Value>(head.chain(tail));
            let outcome = |result: &json_core::Result<Value>| {
                result
                    .clone()
                    .map_err(|error| (position(&error), error.message().to_owned()))
            };
            assert_eq!(
                outcome(&split),
                outcome(&whole),
                "{}|{}",
                head.escape_ascii(),
                tail.escape_ascii()
            );
        }
    }
}
