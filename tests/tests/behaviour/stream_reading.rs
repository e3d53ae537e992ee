//! `stream::values`, `lines`, `elements` and `Feed`.

use std::fmt::Debug;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::Duration;

use json_core::ErrorKind::{self, *};
use json_core::stream::{self, Feed};
use json_core::{Decoder, JsonUnmarshal, JsonUnmarshalOwned, Options, RawValue, Result};
use json_core::{Unmarshalers, Value};
use tests::{OneByte, Random};

/// A value, or an error's kind, pointer, offset, line and column.
type Item<T> = std::result::Result<T, (ErrorKind, String, u64, u64, u64)>;

fn fault<T>(kind: ErrorKind, pointer: &str, offset: u64, line: u64, column: u64) -> Item<T> {
    Err((kind, pointer.into(), offset, line, column))
}

fn collect<T>(items: impl IntoIterator<Item = Result<T>>) -> Vec<Item<T>> {
    let describe = |error: json_core::Error| {
        let (line, column) = error.line_column().unwrap_or_default();
        let pointer = error.pointer().to_string();
        (error.kind(), pointer, error.offset(), line, column)
    };
    Vec::from_iter(items.into_iter().map(|item| item.map_err(describe)))
}

fn fed<T: JsonUnmarshalOwned>(mut feed: Feed, input: &[u8], chunk_len: usize) -> Vec<Item<T>> {
    let (mut chunks, mut items) = (input.chunks(chunk_len), Vec::new());
    while !feed.is_done() {
        match chunks.next() {
            Some(chunk) => feed.push(chunk).unwrap(),
            None => feed.finish(),
        }
        items.extend(std::iter::from_fn(|| feed.next_value()));
    }
    collect(items)
}

trait Comparable: JsonUnmarshalOwned + Debug + PartialEq {}
impl<T: JsonUnmarshalOwned + Debug + PartialEq> Comparable for T {}

/// The items of `stream::values`, which every other way of reading must agree with.
#[track_caller]
fn values<T: Comparable>(options: &Options, input: impl AsRef<[u8]>) -> Vec<Item<T>> {
    let (input, shown) = (input.as_ref(), input.as_ref().escape_ascii());
    let items = collect(stream::values::<T>(input, options));
    let trickled = collect(stream::values::<T>(OneByte(input), options));
    assert_eq!(trickled, items, "{shown}");
    for chunk_len in [1, 7, usize::MAX] {
        assert_eq!(fed(Feed::new(options), input, chunk_len), items, "{shown}");
    }
    items
}

#[track_caller]
fn lines<T: Comparable>(options: &Options, input: impl AsRef<[u8]>) -> Vec<Item<T>> {
    let (input, shown) = (input.as_ref(), input.as_ref().escape_ascii());
    let items = collect(stream::lines::<T>(input, options));
    let trickled = collect(stream::lines::<T>(OneByte(input), options));
    assert_eq!(trickled, items, "{shown}");
    assert_eq!(fed(Feed::lines(options), input, 7), items, "{shown}");
    items
}

#[track_caller]
fn elements<T: Comparable>(options: &Options, pointer: &str, input: &str) -> Vec<Item<T>> {
    let items = collect(stream::elements::<T>(input.as_bytes(), pointer, options));
    let trickled = stream::elements::<T>(OneByte(input.as_bytes()), pointer, options);
    assert_eq!(collect(trickled), items);
    items
}

const V2: &Options = &Options::new();

#[derive(Debug, PartialEq, JsonUnmarshal)]
struct Row {
    n: u8,
}

fn row(n: u8) -> Item<Row> {
    Ok(Row { n })
}

#[test]
fn values_go_on_after_a_misfit_and_end_at_a_syntax_error() {
    let input = "{\"n\":1}{\"n\":300,\"x\":[{}]}\n [1]\n{\n\"n\":2} {\"n\":3,}\n{\"n\":4}";
    let expected = [
        row(1),
        fault(OutOfRange, "/n", 12, 1, 13),
        fault(WrongKind, "", 27, 2, 2),
        row(2),
        fault(InvalidSyntax, "", 47, 4, 15),
    ];
    assert_eq!(values(V2, input), expected);
}

#[test]
fn a_misfit_that_is_also_broken_yields_both_errors() {
    let expected: [Item<Row>; 2] = [
        fault(WrongKind, "/n", 5, 1, 6),
        fault(UnexpectedEnd, "", 10, 1, 11),
    ];
    assert_eq!(values(V2, "{\"n\":true,"), expected);
}

#[test]
fn bare_values_need_whitespace_between_them() {
    assert_eq!(values(V2, "1 2\n3"), [Ok(1), Ok(2), Ok(3)]);
    let expected = [Ok(true), fault(InvalidSyntax, "", 4, 1, 5)];
    assert_eq!(values(V2, "truefalse"), expected);
}

#[test]
fn untidy_files_read_as_a_clean_one() {
    for input in [
        "{\"n\":1}\n{\"n\":2}\n",
        "{\"n\":1}\n{\"n\":2}",
        "\u{feff}{\"n\":1}\r\n{\"n\":2}\r\n",
        "\u{feff}\n \t\r\n  {\"n\":1} \t\n\n\n{\"n\":2}\n \n",
    ] {
        assert_eq!(values(V2, input), [row(1), row(2)]);
        assert_eq!(lines(V2, input), [row(1), row(2)]);
    }
    for input in ["", "\u{feff}", " \r\n\n"] {
        assert_eq!(values::<Row>(V2, input), []);
        assert_eq!(lines::<Row>(V2, input), []);
    }
    let (strict, refused) = (
        V2.clone().reject_bom(true),
        fault(InvalidSyntax, "", 0, 1, 1),
    );
    assert_eq!(lines(&strict, "\u{feff}1\n2"), [refused.clone(), Ok(2)]);
    assert_eq!(values(&strict, "\u{feff}1\n2"), [refused]);
}

#[test]
fn each_bad_line_yields_one_error() {
    let input = b"{\"n\":\r\n{\"n\":1} {\"n\":2}\n{\"n\":\"x\",]\n\"\xff\"\n{\"n\":3}\n{\"n";
    let expected = [
        fault(UnexpectedEnd, "", 5, 1, 6),
        fault(TrailingData, "", 15, 2, 9),
        fault(WrongKind, "/n", 28, 3, 6),
        fault(InvalidUtf8, "", 35, 4, 2),
        row(3),
        fault(UnexpectedEnd, "", 49, 6, 4),
    ];
    assert_eq!(lines(V2, input), expected);
}

#[test]
fn a_misfit_at_the_end_of_a_joined_file_is_reported() {
    let input = "true\u{feff}{\"n\":1}\n";
    for options in [V2, &Options::v1()] {
        let expected = [fault(WrongKind, "", 0, 1, 1), row(1)];
        assert_eq!(lines(options, input), expected);
    }
}

#[test]
fn no_line_changes_how_a_later_one_is_read() {
    let samples = [
        "1",
        "true // open",
        "/* alone */",
        "/* open",
        r#""a\nb" "#,
        r#"{"a":1,"b":[{"c":2}]}"#,
        r#"{"a":1,"b":[{"c":2}],"a":3}"#,
        r#"{"a":1,"b":[{"c":"#,
        "[] 2",
    ];
    let (options, mut random) = (Options::new().allow_comments(true), Random(7));
    let (mut input, mut expected) = (String::new(), Vec::new());
    for number in 0..400 {
        // Long runs of sound lines let the decoder learn their names.
        let line = random.pick(&samples[..if number % 100 < 80 { 3 } else { 9 }]);
        let line = if number % 2 == 0 { samples[5] } else { line };
        let placed = |(kind, pointer, offset, _, column)| {
            (
                kind,
                pointer,
                input.len() as u64 + offset,
                number + 1,
                column,
            )
        };
        let alone = lines::<Value>(&options, line).into_iter();
        expected.extend(alone.map(|item| item.map_err(placed)));
        input.extend([line, "\n"]);
    }
    assert_eq!(lines::<Value>(&options, input), expected);
}

#[test]
fn what_is_not_json_lines_is_refused_with_its_cause() {
    for (input, cause) in [
        ("1\r2\r", "CR alone"),
        ("1,\n2", "`stream::elements`"),
        ("[\n1\n]", "span lines"),
        ("```json\n1\n```", "code fence"),
    ] {
        let first = stream::lines::<Value>(input.as_bytes(), V2).next();
        let error = first.unwrap().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn the_size_limit_applies_to_each_item() {
    let small = V2.clone().max_value_bytes(5);
    let input = format!("\"abc\"\r\n\"abcd\"\n\"{}\"\n\"e\"", "x".repeat(100));
    let (first, second) = (Ok(String::from("abc")), fault(TooLarge, "", 12, 2, 6));
    let rest = [fault(TooLarge, "", 19, 3, 6), Ok("e".into())];
    let expected = [[first, second], rest].concat();
    assert_eq!(lines(&small, &input), expected);
    assert_eq!(values(&small, &input), expected[..2]);

    let padded = lines(&small, "1          2\n3");
    assert_eq!(padded, [fault(TooLarge, "", 0, 1, 1), Ok(3)]);
    let items = elements(&small, "/1", "[[1, 2, 3, 4], [12345, 6]]");
    assert_eq!(items, [Ok(12345), Ok(6)]);
}

#[test]
fn an_endless_item_is_refused_at_the_limit() {
    let small = V2.clone().max_value_bytes(100_000);
    let endless = || b"[\"".chain(io::repeat(b'x'));
    let errors = [
        stream::values::<Value>(endless(), &small).next(),
        stream::lines::<Value>(endless(), &small).next(),
        stream::elements::<Value>(endless(), "", &small).next(),
    ];
    assert_eq!(
        errors.map(|e| e.unwrap().unwrap_err().kind()),
        [TooLarge; 3]
    );
}

#[test]
fn positions_count_the_whole_of_a_long_stream() {
    let good = "{\"n\":1}\n".repeat(30_000);
    let expected = fault(OutOfRange, "/n", 240_005, 30_001, 6);
    let input = format!("{good}{{\"n\":-1}}\n");
    assert_eq!(values::<Row>(V2, &input)[30_000..], [expected]);
    assert_eq!(lines::<Row>(V2, &input), values(V2, &input));

    let input = format!("{{\"a\":[{}{{\"n\":-1}}]}}", good.replace('\n', ",\n"));
    let expected = fault(OutOfRange, "/a/30000/n", 270_011, 30_001, 6);
    assert_eq!(elements::<Row>(V2, "/a", &input)[30_000..], [expected]);
}

#[test]
fn every_way_of_reading_agrees_on_damaged_streams() {
    let clean = "\u{feff}{\"a\":[1,-2.5e3,\"\\\\\\\"]\"],\"b\":{}}\n12 true\r\n\"\\ud83d\\ude00é\"\n[3,4]null\n";
    let spare = b"{}[]\",:\\\n 0-etu\xff\xef";
    let mut random = Random(3);
    for _ in 0..1500 {
        let mut input = Vec::from(clean);
        for _ in 0..=random.below(3) {
            let (at, byte) = (random.below(input.len()), spare[random.below(spare.len())]);
            match random.below(7) {
                0 => input.truncate(at + 1),
                1 | 2 if at > 0 => drop(input.remove(at)),
                3 | 4 => input.insert(at, byte),
                _ => input[at] = byte,
            }
        }
        let limited = V2.clone().max_value_bytes(1 + random.below(40));
        for options in [V2, &Options::v1(), &limited] {
            values::<RawValue>(options, &input);
            values::<Vec<u32>>(options, &input);
            lines::<Vec<u32>>(options, &input);
        }
    }
}

#[test]
fn elements_follow_names_and_indices() {
    let input = r#"{"a":[0],"a/b":[[9],{"":{"\u007e":[{"n":1},{"n":[]},{"n":2}]}},7],"z":{}}"#;
    let misfit = fault(WrongKind, "/a~1b/1//~0/1/n", 48, 1, 49);
    assert_eq!(elements(V2, "/a~1b/1//~0", input), [row(1), misfit, row(2)]);
    assert_eq!(elements(V2, "", "\u{feff} [1,\r\n2] "), [Ok(1), Ok(2)]);
    assert_eq!(elements::<u8>(V2, "/0", r#"{"0":[]}"#), []);
}

#[test]
fn elements_report_a_pointer_that_leads_to_no_array() {
    let input = r#"{"a":{"b":null},"c":[[1],2]}"#;
    for (pointer, expected) in [
        ("/x", fault::<u8>(MissingMember, "", 0, 1, 1)),
        ("/a/x", fault(MissingMember, "/a", 5, 1, 6)),
        ("/c/2", fault(MissingMember, "/c", 20, 1, 21)),
        ("", fault(WrongKind, "", 0, 1, 1)),
        ("/a/b", fault(WrongKind, "/a/b", 10, 1, 11)),
        ("/c/1", fault(WrongKind, "/c/1", 25, 1, 26)),
        ("/c/1/x", fault(WrongKind, "/c/1", 25, 1, 26)),
        ("/c/00", fault(WrongKind, "/c", 20, 1, 21)),
        ("c", fault(InvalidValue, "", 0, 0, 0)),
    ] {
        assert_eq!(elements(V2, pointer, input), [expected], "{pointer}");
    }
    assert_eq!(
        elements::<u8>(V2, "", ""),
        [fault(UnexpectedEnd, "", 0, 1, 1)]
    );
}

#[test]
fn elements_validate_the_rest_of_the_document() {
    for (input, kind) in [
        (r#"{"a":[1,2"#, UnexpectedEnd),
        (r#"{"a":[1]"#, UnexpectedEnd),
        (r#"{"a":[1,]}"#, InvalidSyntax),
        (r#"{"a":[1],"b":[tru]}"#, InvalidSyntax),
        (r#"{"a":[1],"b":0,"b":0}"#, DuplicateName),
        (r#"{"a":[1]} {}"#, TrailingData),
    ] {
        let items = elements::<u8>(V2, "/a", input);
        assert!(
            matches!(&items[..], [Ok(1), Err(e)] if e.0 == kind),
            "{items:?}"
        );
    }
    let replaced = elements(&Options::v1(), "/a", r#"{"a":[1],"a":[2]}"#);
    assert_eq!(replaced, [Ok(1), fault(DuplicateName, "/a", 9, 1, 10)]);
}

#[test]
fn a_value_on_an_open_pipe_is_returned_at_once() {
    type Items = Box<dyn Iterator<Item = Result<Row>> + Send>;
    let check = |open: fn(io::PipeReader) -> Items, writes: [&str; 2]| {
        let (reader, mut writer) = io::pipe().unwrap();
        let (items, (sender, receiver)) = (open(reader), mpsc::channel());
        std::thread::spawn(move || items.for_each(|item| drop(sender.send(item))));
        for (n, text) in (1..).zip(writes) {
            writer.write_all(text.as_bytes()).unwrap();
            let item = receiver.recv_timeout(Duration::from_secs(60)).unwrap();
            assert_eq!(item.unwrap(), Row { n });
        }
    };
    check(
        |pipe| Box::new(stream::values::<Row>(pipe, &Options::new())),
        [r#"{"n":1}"#, r#"{"n":2}"#],
    );
    check(
        |pipe| Box::new(stream::lines::<Row>(pipe, &Options::new())),
        ["{\"n\":1}\n", "{\"n\":2}\n"],
    );
    check(
        |pipe| Box::new(stream::elements::<Row>(pipe, "/a", &Options::new())),
        [r#"{"a":[{"n":1}"#, r#",{"n":2}"#],
    );
}

#[test]
fn an_io_error_is_the_last_item_and_an_interruption_is_none() {
    struct Failing(Vec<io::ErrorKind>);
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.pop().map_or(Ok(0), |kind| Err(kind.into()))
        }
    }
    let reader = || {
        let interrupted = b"1".chain(Failing(vec![io::ErrorKind::Interrupted]));
        let reset = Failing(vec![io::ErrorKind::ConnectionReset]);
        interrupted.chain(&b"2\n3"[..]).chain(reset)
    };
    let expected = [Ok(12), fault(Io, "", 4, 2, 2)];
    assert_eq!(collect(stream::values::<u8>(reader(), V2)), expected);
    assert_eq!(collect(stream::lines::<u8>(reader(), V2)), expected);
}

#[test]
fn a_feed_gives_values_and_faults_before_the_input_ends() {
    let mut feed = Feed::new(V2);
    feed.push(r#""borrowed"true"#).unwrap();
    assert_eq!(feed.next_value::<&str>().unwrap().unwrap(), "borrowed");
    assert!(feed.next_value::<bool>().unwrap().unwrap());
    feed.push("{\"never closed\": 1\n{}\n").unwrap();
    let error = feed.next_value::<Value>().unwrap().unwrap_err();
    assert_eq!(error.line_column(), Some((2, 1)));
    assert!(feed.is_done() && feed.next_value::<Value>().is_none());
    assert_eq!(feed.push("1").unwrap_err().kind(), InvalidSyntax);

    let mut feed = Feed::new(V2);
    feed.finish();
    assert_eq!(feed.push("1").unwrap_err().kind(), Unsupported);
}

/// Scanning each value again for each byte would take about 10^11 steps.
#[test]
fn a_feed_takes_large_values_a_byte_at_a_time() {
    let text = format!("[\"{}\",{}0]", "\\\"".repeat(100_000), "1,".repeat(100_000));
    for feed in [Feed::new(V2), Feed::lines(V2)] {
        let items = fed::<RawValue>(feed, text.as_bytes(), 1);
        assert_eq!(items, [Ok(text.parse().unwrap())]);
    }
}

/// It has no `registrable!`, panics on 0 and swaps its decoder on 1.
#[derive(Debug, PartialEq)]
struct Unruly;

impl<'de> JsonUnmarshal<'de> for Unruly {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        match dec.unmarshal::<u8>()? {
            0 => panic!("an impl panics"),
            1 => *dec = Decoder::from_slice("2 2", V2),
            _ => {}
        }
        Ok(Self)
    }
}

#[test]
fn an_impl_that_panics_or_swaps_its_decoder_ends_the_items() {
    let mut items = stream::values::<Unruly>(&b"0 2"[..], V2);
    assert!(catch_unwind(AssertUnwindSafe(|| items.next())).is_err());
    assert!(items.next().unwrap().is_err() && items.next().is_none());

    let items = collect(stream::values::<Unruly>(&b"1 2"[..], V2).take(9));
    assert!(
        matches!(&items[..], [Err(_)] | [Err(_), Err(_)]),
        "{items:?}"
    );
}

#[test]
fn a_registration_that_cannot_be_honoured_is_reported_once() {
    let functions = Unmarshalers::new().with(|_: &mut Decoder<'_>| Ok(Unruly));
    let options = V2.clone().unmarshalers(functions);
    let expected = [fault::<u8>(Unsupported, "", 0, 0, 0)];
    assert_eq!(
        collect(stream::values::<u8>(&b"1 2"[..], &options)),
        expected
    );
    assert_eq!(
        collect(stream::lines::<u8>(&b"1\n2"[..], &options)),
        expected
    );
}

#[test]
fn streams_are_send_and_outlive_their_options() {
    fn is_send(_: impl Send + 'static) {}
    let items = stream::values::<u8>(&b"1 2"[..], &Options::new());
    let counted = std::thread::spawn(|| items.count());
    assert_eq!(counted.join().unwrap(), 2);
    is_send(stream::Lines::<std::rc::Rc<u8>, _>::new(io::empty(), V2));
    is_send(stream::Writer::array(io::sink(), V2));
    is_send(Feed::new(V2));
}
