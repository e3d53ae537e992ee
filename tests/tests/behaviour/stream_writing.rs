//! `stream::Writer`.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use json_core::stream::Writer;
use json_core::{Encoder, ErrorKind, JsonMarshal, Options, RawValue, Result, Token, json};

fn text(writer: Writer<Vec<u8>>) -> String {
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn an_array_is_written_as_marshal_writes_it() {
    let styles = [
        Options::new(),
        Options::new().space_after_comma(true),
        Options::new().indent("  ").indent_prefix("\t"),
    ];
    for options in styles {
        for len in [0, 1, 3000] {
            let items = Vec::from_iter((0..len).map(|n| json!({"n": [n, {}]})));
            let mut writer = Writer::array(Vec::new(), &options);
            items.iter().for_each(|item| writer.write(item).unwrap());
            assert_eq!(text(writer), options.marshal(&items).unwrap() + "\n");
        }
    }
}

#[test]
fn each_line_is_one_line_and_is_handed_over_at_once() {
    let mut writer = Writer::lines(Vec::new(), &Options::new().indent("  "));
    writer
        .write(&RawValue::parse("{\n\"a\": [1,\n2]}").unwrap())
        .unwrap();
    assert_eq!(writer.get_ref(), b"{\"a\":[1,2]}\n");
    writer.write("x\ny").unwrap();
    assert_eq!(text(writer), "{\"a\":[1,2]}\n\"x\\ny\"\n");
    assert_eq!(text(Writer::lines(Vec::new(), &Options::new())), "");
}

#[test]
fn a_failed_item_leaves_nothing_however_long_it_is() {
    let mut bad = vec![0.5; 50_000];
    bad.push(f64::NAN);
    let mut array = Writer::array(Vec::new(), &Options::new());
    let mut lines = Writer::lines(Vec::new(), &Options::new());
    for (writer, pointer, offset) in [(&mut array, "/1/50000", 4), (&mut lines, "/50000", 3)] {
        writer.write(&bad).unwrap_err();
        writer.write(&10).unwrap();
        writer.flush().unwrap();
        let error = writer.write(&bad).unwrap_err();
        assert_eq!(error.pointer(), pointer);
        assert_eq!(error.offset(), offset + 1 + 4 * 50_000);
        writer.write(&20).unwrap();
    }
    assert_eq!([text(array), text(lines)], ["[10,20]\n", "10\n20\n"]);
}

enum Unruly {
    LeavesOpen,
    ClosesTheArray,
    Panics,
}

impl JsonMarshal for Unruly {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        match self {
            Self::LeavesOpen => enc.write_token(Token::BeginArray),
            Self::ClosesTheArray => enc.write_token(Token::EndArray),
            Self::Panics => {
                enc.write_token(Token::BeginObject)?;
                panic!("an impl panics")
            }
        }
    }
}

#[test]
fn an_unruly_impl_cannot_break_the_array() {
    let mut writer = Writer::array(Vec::new(), &Options::new());
    writer.write(&1).unwrap();
    for item in [Unruly::LeavesOpen, Unruly::ClosesTheArray] {
        assert_eq!(
            writer.write(&item).unwrap_err().kind(),
            ErrorKind::NotOneValue
        );
    }
    assert!(catch_unwind(AssertUnwindSafe(|| writer.write(&Unruly::Panics))).is_err());
    writer.write(&2).unwrap();
    assert_eq!(text(writer), "[1,2]\n");
}

/// Takes one byte a call, and fails only on the third call.
#[derive(Debug)]
struct FailsOnce(usize);

impl Write for FailsOnce {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        self.0 += 1;
        match self.0 {
            3 => Err(io::ErrorKind::StorageFull.into()),
            _ => Ok(1),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_writer_that_has_failed_never_reports_success() {
    let mut lines = Writer::lines(FailsOnce(0), &Options::new());
    assert_eq!(lines.write("first").unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(lines.write(&2).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(lines.finish().unwrap_err().kind(), ErrorKind::Io);

    let mut array = Writer::array(FailsOnce(0), &Options::new());
    array.write("first").unwrap();
    let error = io::Error::from(array.finish().unwrap_err());
    assert_eq!(error.kind(), io::ErrorKind::StorageFull);
}
