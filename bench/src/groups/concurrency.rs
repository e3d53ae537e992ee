//! The async and parallel streams against the blocking ones.

use std::convert::Infallible;
use std::io::{self, Read};
use std::time::Instant;

use anyhow::{Result, ensure};
use bench_harness::{Group, Outcome, Row, Session, Target, generate};
use bench_peers::Contender;
use futures_util::{Stream, StreamExt, stream::iter};
use json_core::stream::{self, AsyncReader, Chunks, Writer};
use json_core::{Options, unmarshal};
use rayon::prelude::*;

use super::streams::{Block, record_peak};
use crate::models::records::Record;

/// What an HTTP client typically hands over at a time.
const CHUNK: usize = 16 << 10;

pub fn async_streams() -> Group {
    Group::new(
        "async",
        "Records through `Chunks` and `AsyncReader` on tokio, over the blocking iterator; and peak heap for 2 GB.",
        [
            Row::new("elements", |session| race(session, Shape::Elements)),
            Row::new("values", |session| race(session, Shape::Values)),
            Row::new("lines", |session| race(session, Shape::Lines)),
            Row::new("array_2gb", long_array),
        ],
    )
}

pub fn parallel() -> Group {
    Group::new(
        "parallel",
        "`par_lines` on two threads over `lines`, by the wall clock, on 200,000 records.",
        [Row::new("sum", sum), Row::new("collect", collect)],
    )
}

#[derive(Clone, Copy)]
enum Shape {
    Elements,
    Values,
    Lines,
}

fn json_lines(count: usize) -> Result<Vec<u8>> {
    let mut lines = Writer::lines(Vec::new(), &Options::new());
    for record in unmarshal::<Vec<Record>>(&generate::records(count))? {
        lines.write(&record)?;
    }
    Ok(lines.finish()?)
}

fn sum_ids(records: impl Iterator<Item = json_core::Result<Record>>) -> json_core::Result<u64> {
    records.map(|record| Ok(record?.id)).sum()
}

fn sum_ids_async(
    mut records: impl Stream<Item = json_core::Result<Record>> + Unpin,
) -> Result<u64> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    runtime.block_on(async {
        let mut sum = 0;
        while let Some(record) = records.next().await {
            sum += record?.id;
        }
        Ok(sum)
    })
}

fn race(session: &mut Session, shape: Shape) -> Result<()> {
    let text = match shape {
        Shape::Elements => generate::records(10_000),
        _ => json_lines(10_000)?,
    };
    let (text, options) = (&text[..], &Options::new());
    let blocking = || match shape {
        Shape::Elements => sum_ids(stream::elements(text, "", options)),
        Shape::Values => sum_ids(stream::values(text, options)),
        Shape::Lines => sum_ids(stream::lines(text, options)),
    };
    let chunks = || {
        let source = iter(text.chunks(CHUNK).map(Ok::<_, Infallible>));
        sum_ids_async(match shape {
            Shape::Elements => Chunks::elements(source, "", options),
            Shape::Values => Chunks::values(source, options),
            Shape::Lines => Chunks::lines(source, options),
        })
    };
    let reader = || {
        sum_ids_async(match shape {
            Shape::Elements => AsyncReader::elements(text, "", options),
            Shape::Values => AsyncReader::values(text, options),
            Shape::Lines => AsyncReader::lines(text, options),
        })
    };
    for (name, ours) in [
        ("Chunks", Contender::new("async", chunks)),
        ("AsyncReader", Contender::new("async", reader)),
    ] {
        let outcome = session.race(text.len(), ours, vec![Contender::new("blocking", blocking)])?;
        session.record(outcome.named(name).target(Target::AtLeast(0.7)));
    }
    let wanted = blocking()?;
    ensure!([chunks()?, reader()?] == [wanted; 2], "the records differ");
    Ok(())
}

/// The peak heap of one pass, and the speed of another beside that of a blocking one.
fn long_array(session: &mut Session) -> Result<()> {
    let (block, options) = (Block::new()?, &Options::new());
    let wanted: u64 = block.elements().map(|record| record.id).sum();
    let chunks = || {
        let mut array = block.array();
        let source = iter(std::iter::from_fn(move || {
            let mut chunk = Vec::with_capacity(CHUNK);
            let read = array.by_ref().take(CHUNK as u64).read_to_end(&mut chunk);
            read.map(|len| (len > 0).then_some(chunk)).transpose()
        }));
        sum_ids_async(Chunks::elements(source, "", options))
    };
    let blocking = || Ok(sum_ids(stream::elements(block.array(), "", options))?);
    record_peak(session, || check(chunks()?, wanted))?;
    let bytes = io::copy(&mut block.array(), &mut io::sink())? as usize;
    let outcome = wall_clock_race(
        bytes,
        1,
        wanted,
        [("async", &chunks), ("blocking", &blocking)],
    )?;
    session.record(outcome.named("speed").target(Target::AtLeast(0.7)));
    Ok(())
}

fn sum(session: &mut Session) -> Result<()> {
    let parallel = |text: &[u8]| {
        let records = stream::par_lines::<Record>(text, &Options::new());
        records.map(|record| Ok(record?.id)).sum()
    };
    let serial = |text: &[u8]| sum_ids(stream::lines(text, &Options::new()));
    let outcome = two_threads_against_one(parallel, serial)?;
    session.record(outcome.target(Target::AtLeast(1.6)));
    Ok(())
}

/// Joining the threads' records, and freeing them, is left to one thread.
fn collect(session: &mut Session) -> Result<()> {
    let parallel = |text: &[u8]| {
        let records: Vec<_> = stream::par_lines(text, &Options::new()).collect();
        sum_ids(records.into_iter())
    };
    let serial = |text: &[u8]| {
        let records: Vec<_> = stream::lines(text, &Options::new()).collect();
        sum_ids(records.into_iter())
    };
    let outcome = two_threads_against_one(parallel, serial)?;
    session.record(outcome);
    Ok(())
}

type SumIds = fn(&[u8]) -> json_core::Result<u64>;

fn two_threads_against_one(parallel: SumIds, serial: SumIds) -> Result<Outcome> {
    let text = json_lines(200_000)?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let contenders: [Timed<'_>; 2] = [
        ("par_lines", &|| Ok(threads.install(|| parallel(&text))?)),
        ("lines", &|| Ok(serial(&text)?)),
    ];
    wall_clock_race(text.len(), 11, serial(&text)?, contenders)
}

type Timed<'a> = (&'static str, &'a dyn Fn() -> Result<u64>);

/// The median of `rounds`, each scored by the first's speed over the second's. A session's own
/// clock sees one thread only, and its rounds are too many for 2 GB.
fn wall_clock_race(
    bytes: usize,
    rounds: usize,
    wanted: u64,
    contenders: [Timed<'_>; 2],
) -> Result<Outcome> {
    let speed = |(name, work): Timed<'_>| -> Result<(String, f64)> {
        let start = Instant::now();
        check(work()?, wanted)?;
        let seconds = start.elapsed().as_secs_f64();
        Ok((name.to_owned(), bytes as f64 / 1e6 / seconds))
    };
    let mut scored = Vec::new();
    for _ in 0..rounds {
        let figures = [speed(contenders[0])?, speed(contenders[1])?];
        scored.push((figures[0].1 / figures[1].1, figures));
    }
    scored.sort_by(|left, right| left.0.total_cmp(&right.0));
    let (ratio, figures) = scored.swap_remove(rounds / 2);
    Ok(Outcome::ratio(figures.into(), "MB/s", ratio))
}

fn check(sum: u64, wanted: u64) -> Result<()> {
    ensure!(sum == wanted, "other records were expected");
    Ok(())
}
