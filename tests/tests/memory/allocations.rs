//! What calls allocate, and how much heap streams hold.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Read, Write};

use json_core::stream::{self, Feed, Writer};
use json_core::{Decoder, Encoder, JsonMarshal, JsonUnmarshal, Options};
use json_core::{marshal, marshal_append, marshal_write, unmarshal};

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    allocations: usize,
    held: isize,
    peak: isize,
}

thread_local! {
    /// For each thread, since tests run side by side.
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, held: 0, peak: 0 }) };
}

fn record(allocations: usize, bytes: isize) {
    let mut usage = USAGE.get();
    usage.allocations += allocations;
    usage.held += bytes;
    usage.peak = usage.peak.max(usage.held);
    USAGE.set(usage);
}

/// The default `realloc` goes through `alloc`, so growing counts as allocating.
struct Counting;

// SAFETY: every call is passed on to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(0, -(layout.size() as isize));
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.take();
    (work(), USAGE.get())
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Record<S> {
    id: u64,
    name: S,
    score: f64,
    active: bool,
    parent: Option<i32>,
}

const RECORD: Record<&str> = Record {
    id: 1234567,
    name: "Zoë Lovelace",
    score: 98.25,
    active: true,
    parent: None,
};
const TEXT: &str =
    r#"{"id":1234567,"name":"Zoë Lovelace","score":98.25,"active":true,"parent":null}"#;

/// The streams are over 4 MB, sixteen times what they may hold.
const COUNT: usize = 55_000;
const MOST_HEAP: isize = 256 << 10;

/// Yields `text` so many times, without holding them all.
struct Repeated<'a> {
    text: &'a [u8],
    times: usize,
    rest: &'a [u8],
}

fn repeated(text: &str, times: usize) -> Repeated<'_> {
    Repeated {
        text: text.as_bytes(),
        times,
        rest: &[],
    }
}

impl Read for Repeated<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() && self.times > 0 {
            (self.rest, self.times) = (self.text, self.times - 1);
        }
        self.rest.read(buffer)
    }
}

/// Counts bytes and keeps none.
struct Tally(usize);

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn marshal_of_a_small_record_allocates_once() {
    let (text, usage) = measure(|| marshal(&RECORD).unwrap());
    assert_eq!((text.as_str(), usage.allocations), (TEXT, 1));
}

#[test]
fn marshal_append_with_room_never_allocates() {
    let mut out = Vec::with_capacity(256);
    let ((), usage) = measure(|| marshal_append(&mut out, &RECORD).unwrap());
    assert_eq!((&out[..], usage.allocations), (TEXT.as_bytes(), 0));
}

#[test]
fn a_borrowing_unmarshal_never_allocates() {
    let with_unknown = TEXT.replacen('{', r#"{"extra": {"a": [1, "\n"], "b": 2}, "#, 1);
    for input in [TEXT, &with_unknown] {
        let (record, usage) = measure(|| unmarshal::<Record<&str>>(input).unwrap());
        assert_eq!((record, usage.allocations), (RECORD, 0));
    }
}

#[test]
fn copying_tokens_makes_no_allocation_for_each() {
    let item = r#"{"a":["\n\u00e9",-1.5e3,null],"b":{"c":true}},"#;
    let ((tokens, written), usage) = measure(|| {
        let mut input = b"[".chain(repeated(item, COUNT)).chain(&b"0]"[..]);
        let (mut output, mut tokens) = (Tally(0), 0);
        let mut dec = Decoder::from_reader(&mut input, &Options::new());
        let mut enc = Encoder::new(&mut output, &Options::new());
        while let Some(token) = dec.read_token().unwrap() {
            enc.write_token(token).unwrap();
            tokens += 1;
        }
        (tokens, output.0)
    });
    assert_eq!(tokens, 13 * COUNT + 3);
    assert_eq!(written, (item.len() - 4) * COUNT + 4);
    assert!(
        usage.allocations < 100 && usage.peak < MOST_HEAP,
        "{usage:?}"
    );
}

#[track_caller]
fn assert_reads_in_little_heap<I>(open: impl FnOnce() -> I)
where
    I: Iterator<Item = json_core::Result<Record<String>>>,
{
    let (count, usage) = measure(|| open().filter(|r| r.as_ref().unwrap().active).count());
    assert_eq!(count, COUNT);
    // One for each record's name.
    assert!(usage.allocations < COUNT + 100, "{usage:?}");
    assert!(usage.peak < MOST_HEAP, "{usage:?}");
}

#[test]
fn long_streams_are_read_in_little_heap() {
    let (line, element, options) = (format!("{TEXT}\n"), format!("{TEXT},"), Options::new());
    let array = || {
        b"[".chain(repeated(&element, COUNT - 1))
            .chain(TEXT.as_bytes())
    };
    let skipped = b"{\"skipped\":".chain(array());
    let document = skipped.chain(&b"],\"items\":"[..]).chain(array());
    let document = document.chain(&b"]}"[..]);
    assert_reads_in_little_heap(|| stream::elements(document, "/items", &options));
    assert_reads_in_little_heap(|| stream::values(repeated(&line, COUNT), &options));
    assert_reads_in_little_heap(|| stream::lines(repeated(&line, COUNT), &options));
}

#[test]
fn a_feed_keeps_neither_values_nor_blanks_nor_overlong_lines() {
    let options = Options::new().max_value_bytes(1000);
    let overlong = "x".repeat(100);
    for (mut feed, chunk, expected) in [
        (Feed::new(&options), TEXT, (COUNT, 0)),
        (Feed::new(&options), " \r\n\t\n\n\n\n", (0, 0)),
        (Feed::lines(&options), &overlong, (0, 1)),
    ] {
        let (mut values, mut errors) = (0, 0);
        let ((), usage) = measure(|| {
            for _ in 0..COUNT {
                feed.push(chunk).unwrap();
                while let Some(item) = feed.next_value::<Record<&str>>() {
                    *(if item.is_ok() {
                        &mut values
                    } else {
                        &mut errors
                    }) += 1;
                }
            }
        });
        assert_eq!((values, errors), expected);
        assert!(usage.allocations < 100 && usage.peak < 8 << 10, "{usage:?}");
    }
}

#[test]
fn long_streams_are_written_in_little_heap() {
    let records = Vec::from_iter((0..COUNT).map(|_| RECORD));
    let write_each = |mut writer: Writer<Tally>| {
        records.iter().for_each(|r| writer.write(r).unwrap());
        writer.finish().unwrap().0
    };
    let whole = || {
        let mut output = Tally(0);
        marshal_write(&mut output, &records).unwrap();
        output.0
    };
    for ((written, usage), brackets) in [
        (
            measure(|| write_each(Writer::lines(Tally(0), &Options::new()))),
            0,
        ),
        (
            measure(|| write_each(Writer::array(Tally(0), &Options::new()))),
            2,
        ),
        (measure(whole), 1),
    ] {
        assert_eq!(written, (TEXT.len() + 1) * COUNT + brackets);
        assert!(
            usage.allocations < 100 && usage.peak < MOST_HEAP,
            "{usage:?}"
        );
    }
}

#[test]
fn a_number_of_up_to_nineteen_digits_is_held_without_allocating() {
    for text in [
        "-65.613616999999977",
        "1234567890123456.789",
        "0.00001234567890123456789000",
        "1e-400",
    ] {
        let (value, usage) = measure(|| unmarshal::<json_core::Value>(text).unwrap());
        assert_eq!((value.is_f64(), usage.allocations), (true, 0), "{text}");
    }
}

#[test]
fn a_warm_loop_that_reuses_its_value_allocates_nothing() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "type")]
    enum Payment {
        Card { number: String },
        Cash,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    enum Origin {
        Shop(String),
        Web { url: String },
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Order {
        items: Vec<Record<String>>,
        note: Option<String>,
        gift: Option<Box<Record<String>>>,
        payment: Payment,
        origin: Origin,
    }
    let lines = ["first\\n", "2nd", "the third"].map(|text| {
        format!(
            r#"{{"items":[{{"id":1,"name":"{text}"}},{{"name":"x{text}"}}],"note":"{text}",
            "gift":{{"name":"{text}"}},"payment":{{"type":"Card","number":"{text}"}},
            "origin":{{"Web":{{"url":"{text}"}}}}}}"#
        )
    });
    let mut order: Order = unmarshal(&lines[0]).unwrap();
    for is_warm in [false, true] {
        for line in &lines {
            let (result, usage) = measure(|| json_core::unmarshal_reusing(line, &mut order));
            result.unwrap();
            assert_eq!(order, unmarshal(line).unwrap());
            assert!(!is_warm || usage.allocations == 0, "{usage:?} for {line}");
        }
    }
}

#[test]
fn streams_reuse_an_item_and_go_on_past_a_bad_one() {
    type Item = Record<String>;
    fn check(mut next: impl FnMut(&mut Item) -> Option<json_core::Result<()>>) {
        let mut item: Item = unmarshal(r#"{"name":"room for any name","parent":1}"#).unwrap();
        let memory = item.name.as_ptr();
        next(&mut item).unwrap().unwrap();
        assert_eq!(item, unmarshal(ITEMS[0]).unwrap());
        assert!(next(&mut item).unwrap().is_err());
        next(&mut item).unwrap().unwrap();
        assert_eq!(item, unmarshal(ITEMS[2]).unwrap());
        assert_eq!(item.name.as_ptr(), memory);
        assert!(next(&mut item).is_none());
    }
    const ITEMS: [&str; 3] = [r#"{"id":1,"name":"a"}"#, r#"{"id":"x"}"#, r#"{"name":"c"}"#];
    let (lines, array) = (ITEMS.join("\n") + "\n", format!("[{}]", ITEMS.join(",")));

    let mut values = stream::values(lines.as_bytes(), &Options::new());
    check(|item| values.next_reusing(item));
    let mut each_line = stream::lines(lines.as_bytes(), &Options::new());
    check(|item| each_line.next_reusing(item));
    let mut elements = stream::elements(array.as_bytes(), "", &Options::new());
    check(|item| elements.next_reusing(item));
    let mut feed = Feed::lines(&Options::new());
    feed.push(lines.as_bytes()).unwrap();
    check(|item| feed.next_reusing(item));
}
