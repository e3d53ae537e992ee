//! `par_lines`.

use json_core::{ErrorKind, Options, Result, Unmarshalers, stream};
use rayon::prelude::*;
use tests::Random;

use crate::streams::{Row, described};

#[track_caller]
fn assert_as_lines(input: &[u8], options: &Options) {
    let items: Vec<_> = stream::par_lines::<Row>(input, options).collect();
    assert_eq!(
        described(items),
        described(stream::lines::<Row>(input, options))
    );
}

#[test]
fn items_and_positions_are_those_of_lines() {
    let long = format!("{{\"id\": 3, \"pad\": \"{}\"}}", "x".repeat(70_000));
    let lines = [
        "{\"id\": 1}",
        "  {\"id\": 2}\r",
        "",
        "{\"id\": 300}",
        "{\"id\":",
        "{} {}",
        "[",
        "/* a */ {\"id\": 6,} // b",
        "// c",
        "/* d",
        "\u{feff}{\"id\": 4}",
    ];
    let mut random = Random(2);
    let mut input = String::from("\u{feff}");
    for index in 0..30_000 {
        input += match index % 12_000 {
            9_000 => &long,
            _ => lines[random.below(lines.len())],
        };
        input += "\n";
    }
    input += "{\"id\": 5}";
    assert_as_lines(input.as_bytes(), &Options::new());
    let options = Options::new().max_value_bytes(100).reject_bom(true);
    let options = options.allow_comments(true).allow_trailing_commas(true);
    assert_as_lines(input.as_bytes(), &options);
    for short in ["", "\n", "\u{feff}", "1", &long] {
        assert_as_lines(short.as_bytes(), &Options::new());
    }
}

#[test]
fn a_byte_order_mark_is_judged_alike_at_the_start_of_a_block() {
    let input = "\u{feff}{\"id\": -1}\n".repeat(10_000);
    assert_as_lines(input.as_bytes(), &Options::new());
}

#[test]
fn items_may_borrow() {
    let input = String::from_iter((0..30_000).map(|n| format!("\"{n}\"\n")));
    let words: Result<Vec<&str>> = stream::par_lines(&input, &Options::new()).collect();
    let wanted = input.lines().map(|line| line.trim_matches('"'));
    assert!(words.unwrap().into_iter().eq(wanted));
}

#[test]
fn options_that_cannot_be_used_give_one_error() {
    let unrecognisable = Unmarshalers::new().with(|dec| dec.skip_value().map(|()| ""));
    let options = Options::new().unmarshalers(unrecognisable);
    for input in [String::new(), "1\n".repeat(100_000)] {
        let items = stream::par_lines::<u8>(&input, &options);
        let kinds: Vec<_> = items.map(|item| item.unwrap_err().kind()).collect();
        assert_eq!(kinds, [ErrorKind::Unsupported]);
    }
}
