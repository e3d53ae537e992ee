//! Arrays far larger than the memory that they may use.

use std::io::{self, Read, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use bench_harness::{Group, Outcome, Row, Session, Target, generate, heap};
use json_core::{Encoder, Options, Token, marshal, stream, unmarshal};

use crate::models::records::Record;

const ARRAY_BYTES: usize = 2_000_000_000;

pub fn group() -> Group {
    Group::new(
        "stream",
        "Peak heap while a generated 2 GB array of records passes through, an element at a time.",
        [
            Row::new("read_2gb", read),
            Row::new("write_2gb", write),
            Row::new("write_tokens_2gb", write_tokens),
        ],
    )
}

/// The records that the array repeats.
pub(super) struct Block {
    records: Vec<Record>,
    /// Their text, with a comma before each.
    text: Vec<u8>,
    repeats: usize,
}

impl Block {
    pub(super) fn new() -> Result<Self> {
        let records: Vec<Record> = unmarshal(&generate::records(1_000))?;
        let mut text = marshal(&records)?.into_bytes();
        text.pop();
        text[0] = b',';
        Ok(Self {
            records,
            repeats: ARRAY_BYTES.div_ceil(text.len()),
            text,
        })
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = &Record> {
        (0..self.repeats).flat_map(|_| &self.records)
    }

    /// The text of the whole array.
    pub(super) fn array(&self) -> impl Read + '_ {
        let later_blocks = Repeat {
            block: &self.text,
            rest: &[],
            remaining: self.repeats - 1,
        };
        b"[".chain(&self.text[1..])
            .chain(later_blocks)
            .chain(&b"]\n"[..])
    }
}

struct Repeat<'a> {
    block: &'a [u8],
    rest: &'a [u8],
    remaining: usize,
}

impl Read for Repeat<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() && self.remaining > 0 {
            self.remaining -= 1;
            self.rest = self.block;
        }
        self.rest.read(buffer)
    }
}

/// Accepts only the bytes that `R` holds.
struct Expect<R>(R);

impl<R: Read> Expect<R> {
    fn finish(mut self) -> Result<()> {
        ensure!(self.0.read(&mut [0])? == 0, "the array ended early");
        Ok(())
    }
}

impl<R: Read> Write for Expect<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut wanted = [0; 4096];
        let length = bytes.len().min(wanted.len());
        self.0.read_exact(&mut wanted[..length])?;
        if wanted[..length] == bytes[..length] {
            Ok(length)
        } else {
            Err(io::Error::other("other bytes were expected"))
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read(session: &mut Session) -> Result<()> {
    let block = Block::new()?;
    record_peak(session, || {
        let mut wanted = block.elements();
        for record in stream::elements::<Record>(block.array(), "", &Options::new()) {
            ensure!(
                Some(record?.id) == wanted.next().map(|record| record.id),
                "another record was expected"
            );
        }
        ensure!(wanted.next().is_none(), "the array ended early");
        Ok(())
    })
}

fn write(session: &mut Session) -> Result<()> {
    let block = Block::new()?;
    record_peak(session, || {
        let mut writer = stream::Writer::array(Expect(block.array()), &Options::new());
        block
            .elements()
            .try_for_each(|record| writer.write(record))?;
        writer.finish()?.finish()
    })
}

fn write_tokens(session: &mut Session) -> Result<()> {
    let block = Block::new()?;
    record_peak(session, || {
        let mut output = Expect(block.array());
        let options = Options::new();
        let mut encoder = Encoder::new(&mut output, &options);
        encoder.write_token(Token::BeginArray)?;
        block
            .elements()
            .try_for_each(|record| encoder.marshal(record))?;
        encoder.write_token(Token::EndArray)?;
        encoder.flush()?;
        drop(encoder);
        output.finish()
    })
}

pub(super) fn record_peak(session: &mut Session, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let start = Instant::now();
    let ((), usage) = heap::measure(work)?;
    let speed = ARRAY_BYTES as f64 / 1e6 / start.elapsed().as_secs_f64();
    let outcome =
        Outcome::amount(usage.peak_bytes as f64 / 1024.0, "KiB").target(Target::AtMost(1024.0));
    session.record(outcome.remark(format!("{speed:.0} MB/s while counting and checking")));
    Ok(())
}
