//! At every chunk size, the async streams give what the blocking ones do.

use std::fmt::Debug;
use std::io::{self, Read};
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_util::{StreamExt, stream::iter};
use json_core::stream::{self, AsyncReader, Chunks, Feed};
use json_core::{Decoder, ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Options, Result, Value};
use tests::Random;
use tokio::io::{AsyncRead, ReadBuf};

use crate::streams::{Row, block_on, described};

/// Gives its bytes `size` at a time, and then ends or fails.
#[derive(Clone, Copy)]
struct Source<'a> {
    bytes: &'a [u8],
    size: usize,
    fails: bool,
}

impl<'a> Iterator for Source<'a> {
    type Item = io::Result<&'a [u8]>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.bytes.split_off(..self.size.min(self.bytes.len()))? {
            [] => self.fails.then(|| Err(io::ErrorKind::TimedOut.into())),
            chunk => Some(Ok(chunk)),
        }
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.size = self.size.min(buffer.len());
        self.next().transpose()?.unwrap_or_default().read(buffer)
    }
}

impl AsyncRead for Source<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let count = self.read(buffer.initialize_unfilled())?;
        buffer.advance(count);
        Poll::Ready(Ok(()))
    }
}

#[derive(Clone, Copy, Debug)]
enum Shape<'a> {
    Values,
    Lines,
    Elements(&'a str),
}

/// Returns the blocking stream's items, which both async streams must give at each of the `sizes`.
#[track_caller]
fn agreed<T: JsonUnmarshalOwned + Debug>(
    shape: Shape<'_>,
    options: &Options,
    (bytes, fails): (&[u8], bool),
    sizes: impl IntoIterator<Item = usize>,
) -> Vec<String> {
    let source = |size| Source { bytes, size, fails };
    let whole = source(usize::MAX);
    let wanted = match shape {
        Shape::Values => described(stream::values::<T>(whole, options)),
        Shape::Lines => described(stream::lines::<T>(whole, options)),
        Shape::Elements(at) => described(stream::elements::<T>(whole, at, options)),
    };
    for size in sizes {
        let (chunks, reader) = (iter(source(size)), source(size));
        let (chunks, reader): (Chunks<_, T>, AsyncReader<_, T>) = match shape {
            Shape::Values => (
                Chunks::values(chunks, options),
                AsyncReader::values(reader, options),
            ),
            Shape::Lines => (
                Chunks::lines(chunks, options),
                AsyncReader::lines(reader, options),
            ),
            Shape::Elements(at) => (
                Chunks::elements(chunks, at, options),
                AsyncReader::elements(reader, at, options),
            ),
        };
        for items in [
            block_on(chunks.collect::<Vec<_>>()),
            block_on(reader.collect()),
        ] {
            let input = String::from_utf8_lossy(&bytes[..bytes.len().min(300)]);
            assert_eq!(
                described(items),
                wanted,
                "{shape:?} of {input:?} by {size}, failing: {fails}, {options:?}"
            );
        }
    }
    wanted
}

const DOCUMENT: &str = "\u{feff} {\"skip\": [1.5e3, {\"rows\": \"]\\\"\"}, null], \"a/b\": [true,\n \
    {\"x\": \"rows\", \"r\\u006fws\" : [ {\"id\": 1} ,\r\n{\"id\": \"é\", \"z\": [[]]}, {}, -12, {\"id\":2}],\n \
    \"y\": {\"rows\": false}}, \"rows\"], \"end\": 0}\n";
const ROWS: Shape = Shape::Elements("/a~1b/1/rows");
const SEQUENCE: &str = "\u{feff}{\"id\": 1}\r\n\n{\"id\": [2, \"]\\\\\"]}\n 12 \ntrue\n\"é\"{\"id\":3}\n{\"id\":\n4}\n-5";

fn samples() -> [(Shape<'static>, &'static str); 3] {
    [
        (ROWS, DOCUMENT),
        (Shape::Values, SEQUENCE),
        (Shape::Lines, SEQUENCE),
    ]
}

#[test]
fn whole_inputs_agree_at_every_size() {
    for (shape, input) in samples() {
        let input = (input.as_bytes(), false);
        let rows = agreed::<Row>(shape, &Options::new(), input, 1..=input.0.len());
        assert!(rows[0] == "Row { id: 1 }" && rows[1].starts_with("WrongKind"));
        agreed::<Value>(shape, &Options::v1(), input, 1..=input.0.len());
    }
}

#[test]
fn inputs_that_end_or_fail_anywhere_agree() {
    for (shape, input) in samples() {
        for len in 0..=input.len() {
            let prefix = &input.as_bytes()[..len];
            agreed::<Row>(shape, &Options::new(), (prefix, false), [1, 7, 999]);
            let items = agreed::<Row>(shape, &Options::new(), (prefix, true), [1, 7, 999]);
            assert!(items.last().unwrap().starts_with("Io"), "{items:?}");
        }
    }
}

#[test]
fn comments_and_trailing_commas_agree() {
    let document = "\u{feff}/* é */ {/*]*/\"skip\"/**/:// \"\n[1/*,*/,],\"rows\" /*:*/ : /**/ [ // é [\r\
        {\"id\": 1 /*}*/,} /*,*/ , /* ** */ {\"id\": \"//\"}, 7// 8\n, /**/ ] , /**/ } // end";
    let sequence = "// {\n{\"id\": 1,} /* é */\n/**/ [2, /*]*/] // é\n3/* a\nb */4 /**/";
    let lenient = Options::new()
        .allow_comments(true)
        .allow_trailing_commas(true);
    for (shape, input) in [
        (Shape::Elements("/rows"), document),
        (Shape::Values, sequence),
        (Shape::Lines, sequence),
    ] {
        let input = input.as_bytes();
        let rows = agreed::<Row>(shape, &lenient, (input, false), 1..=input.len());
        assert!(rows[0] == "Row { id: 1 }" && rows[2].starts_with("WrongKind"));
        for len in 0..=input.len() {
            let damaged = [&input[..len], b"\xff", &input[len..]].concat();
            agreed::<Row>(shape, &lenient, (&damaged, false), [1, 999]);
            agreed::<Row>(shape, &lenient, (&input[..len], false), [1, 999]);
            agreed::<Row>(shape, &lenient, (&input[..len], true), [1, 999]);
        }
        let no_commas = lenient.clone().allow_trailing_commas(false);
        agreed::<Row>(shape, &no_commas, (input, false), [1, 999]);
    }
}

#[test]
fn byte_order_marks_agree_wherever_they_stand() {
    let joined = "\u{feff}\u{feff}1\u{feff}2 \u{feff}\u{feff}[]\n\u{feff}";
    for input in [joined, &joined[3..], " \u{feff}1", "1 \u{fefe}"] {
        for options in [Options::new(), Options::new().reject_bom(true)] {
            for len in 0..=input.len() {
                for shape in [Shape::Values, Shape::Lines, Shape::Elements("")] {
                    let prefix = (&input.as_bytes()[..len], false);
                    agreed::<Value>(shape, &options, prefix, [1, 2, 99]);
                }
            }
        }
    }
}

#[test]
fn a_finished_feed_is_done_unless_it_ended_inside_a_comment() {
    for (input, is_done) in [
        ("", true),
        ("1 // a", true),
        ("1 /* a", false),
        ("/", false),
    ] {
        let mut feed = Feed::new(&Options::new().allow_comments(true));
        feed.push(input).unwrap();
        while feed.next_value::<u8>().transpose().unwrap().is_some() {}
        feed.finish();
        assert_eq!(feed.is_done(), is_done, "{input}");
        let last = feed.next_value::<u8>();
        assert_eq!(last.map(|last| last.is_err()), (!is_done).then_some(true));
    }
}

#[test]
fn every_pointer_agrees() {
    let pointers = "|/|x|/~2|/skip|/skip/1|/skip/1/rows|/skip/3|/skip/01|/skip/-|/a~1b|/a~1b/0/0|\
                    /a~1b/1/x|/a~1b/1/y/rows|/a~1b/1/none|/end|/end/0";
    for pointer in pointers.split('|') {
        let input = (DOCUMENT.as_bytes(), false);
        agreed::<Value>(
            Shape::Elements(pointer),
            &Options::new(),
            input,
            [1, 5, 999],
        );
    }
    let twice = (&br#"{"a": {"b": [1], "b": 2}, "a": 3}"#[..], false);
    for options in [Options::new(), Options::v1()] {
        let items = agreed::<u8>(Shape::Elements("/a/b"), &options, twice, 1..40);
        assert!(items[1].starts_with("DuplicateName"), "{items:?}");
    }
}

#[test]
fn damaged_inputs_agree_under_any_limits() {
    const PIECES: &[&str] = &[
        "",
        ",",
        ":",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "\\",
        "\n",
        " ",
        "0",
        "e",
        "\u{feff}",
        "\"id\":1,",
        "\"skip\":0,",
        "null",
        "/*]*/",
        "//",
        "/",
    ];
    let mut random = Random(19);
    for round in 0..3000 {
        let (shape, input) = samples()[round % 3];
        let mut input = Vec::from(input);
        for _ in 0..random.below(3) {
            let at = random.below(input.len());
            let piece = PIECES[random.below(PIECES.len())];
            input.splice(at..at + random.below(2), piece.bytes());
        }
        let options = match random.below(6) {
            0 => Options::v1(),
            1 => Options::new().max_value_bytes(random.below(40)),
            2 => Options::new().max_depth(random.below(8)),
            3 => Options::strict().reject_bom(round % 4 == 0),
            4 => Options::new()
                .allow_comments(true)
                .allow_trailing_commas(true),
            _ => Options::new(),
        };
        let (input, sizes) = ((&input[..], round % 5 == 0), [1, 2 + random.below(60)]);
        match round % 2 {
            0 => agreed::<Row>(shape, &options, input, sizes),
            _ => agreed::<Value>(shape, &options, input, sizes),
        };
    }
}

/// What an impl can learn of its place.
#[derive(Debug)]
struct Place(#[expect(dead_code, reason = "it is compared as text")] String);

impl<'de> JsonUnmarshal<'de> for Place {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        let place = format!("{} {} {}", dec.pointer(), dec.depth(), dec.offset());
        dec.skip_value().map(|()| Self(place))
    }
}

#[test]
fn what_has_left_the_buffer_still_counts() {
    let filler = "{\"id\": 1},\n".repeat(1000);
    let members = String::from_iter((0..200).map(|n| format!("\"member {n}\": {n},\n")));
    let rows = format!("\n {{{members} \"rows\": [{filler} {{\"id\": -1}}, {filler} {{}}]");
    for (pointer, tail, last) in [
        ("/outer/rows", "}}", "MissingMember"),
        ("/outer/rows", ", \"member 7\": 0}}", "DuplicateName"),
        ("/outer/none", "}}", "MissingMember"),
        ("/outer/rows", "}} x", "TrailingData"),
    ] {
        let input = format!("{{\"outer\": {rows}{tail}");
        let (shape, input) = (Shape::Elements(pointer), (input.as_bytes(), false));
        let items = agreed::<Row>(shape, &Options::new(), input, [1, 100, 4000]);
        assert!(items.last().unwrap().starts_with(last), "{tail}");
        agreed::<Place>(shape, &Options::new(), input, [100]);
    }
}

#[test]
fn a_long_stream_of_values_agrees() {
    let round =
        "{\"id\": 1, \"x\": {\"a\": 1, \"b\": 2}}\n7 {\"x\": {\"a\": 1}}/*\n*/\"é\"\u{feff}";
    let input = round.repeat(300) + "{\"id\": -1, \"x\": {\"a\": 1, \"a\": 2}}";
    let (options, input) = (
        Options::new().allow_comments(true),
        (input.as_bytes(), false),
    );
    let items = agreed::<Row>(Shape::Values, &options, input, [1, 100, 4000]);
    assert_eq!(items.len(), 4 * 300 + 2);
    assert!(items.last().unwrap().starts_with("DuplicateName"));
    agreed::<Place>(Shape::Values, &options, input, [100]);
}

#[test]
fn a_feed_gives_each_element_as_soon_as_it_is_whole() {
    let mut feed = Feed::elements("/a", &Options::new());
    let mut arrivals = Vec::new();
    for (at, byte) in r#"{"a":["x",[1],20,true]}"#.bytes().enumerate() {
        feed.push([byte]).unwrap();
        while let Some(element) = feed.next_value::<&json_core::RawStr>() {
            arrivals.push(format!("{} at {at}", element.unwrap()));
        }
    }
    assert_eq!(
        arrivals,
        ["\"x\" at 8", "[1] at 12", "20 at 16", "true at 20"]
    );
    assert!(!feed.is_done());
    feed.push(" ]").unwrap();
    let error = feed.next_value::<u8>().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TrailingData);
    assert!(feed.is_done() && feed.next_value::<u8>().is_none());
    assert_eq!(feed.push("1").unwrap_err().offset(), error.offset());
}

#[test]
fn a_value_is_seen_to_end_with_the_chunk_that_ends_it() {
    const TEXT: [&str; 8] = ["a", "]", "{", "\\\"", "\\\\", "/*", "é", "plain text"];
    let mut random = Random(5);
    for _ in 0..2000 {
        let mut value = String::from("0");
        for _ in 0..=random.below(6) {
            let text = String::from_iter((0..random.below(30)).map(|_| TEXT[random.below(8)]));
            value = match random.below(5) {
                0 | 1 => format!("{{\"{text}\":{value}}}"),
                2 | 3 => format!("[{value},\"{text}\",[]]"),
                _ => format!("[/*\"]*/{value}]"),
            };
        }
        let (input, size) = (value.repeat(2), 1 + random.below(300));
        let options = Options::new().allow_comments(true);
        for options in [options.clone(), options.__general_paths_only()] {
            let (mut feed, mut arrived, mut count) = (Feed::new(&options), 0, 0);
            for chunk in input.as_bytes().chunks(size) {
                feed.push(chunk).unwrap();
                arrived += chunk.len();
                while let Some(read) = feed.next_value::<Value>() {
                    count += read.map(|_| 1).unwrap();
                }
                assert_eq!(count, arrived / value.len(), "{value} by {size}");
            }
        }
    }
}

#[test]
fn a_feed_of_elements_holds_little_of_whatever_it_passes() {
    let blank = " \n".repeat(500);
    let sibling = "[\"text\", 1.5],".repeat(70);
    let script = [
        ("", &blank),
        ("{\"before\"", &blank),
        (":", &blank),
        ("[", &sibling),
        ("0], \"rows\": [", &sibling),
        ("/*", &sibling),
        ("*/", &blank),
        ("0], \"after\": [", &sibling),
        ("0]}", &blank),
    ];
    let options = Options::new().allow_comments(true);
    let (mut feed, mut count) = (Feed::elements("/rows", &options), 0);
    let usage = allocation_counter::measure(|| {
        for (once, repeated) in script {
            for chunk in [once].into_iter().chain([&**repeated; 200]) {
                feed.push(chunk).unwrap();
                while let Some(element) = feed.next_value::<&json_core::RawStr>() {
                    count += element.map(|_| 1).unwrap();
                }
            }
        }
    });
    assert_eq!(count, 70 * 200 + 1);
    assert!(usage.bytes_max < 16 << 10, "{usage:?}");
}
