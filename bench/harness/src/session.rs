//! Measuring contenders against each other.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bench_peers::Contender;

use crate::arguments::Looping;
use crate::clock::processor_time;
use crate::{Outcome, heap};

/// Long enough to hide the clock's cost, short enough to fit between a busy machine's interruptions.
const TURN_SECONDS: f64 = 0.002;
const MIN_ROUNDS: usize = 4;
/// Beside a call this long, what the one before it left undone does not count.
const LONG_CALL_SECONDS: f64 = 0.25;

/// What a row measures with, and where its outcomes go.
pub struct Session {
    pub(crate) duration: Duration,
    /// Set to repeat one contender alone, for a profiler.
    pub(crate) looping: Option<Looping>,
    pub(crate) outcomes: Vec<Outcome>,
}

impl Session {
    /// Adds a line to the table.
    pub fn record(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    /// MB/s over `bytes` for each contender, scored by the speed of `ours` over that of the fastest other.
    pub fn race<'a>(
        &self,
        bytes: usize,
        ours: Contender<'a>,
        others: Vec<Contender<'a>>,
    ) -> Result<Outcome> {
        let mut contenders = others;
        contenders.insert(0, ours);
        let seconds = self.seconds_each(&mut contenders)?;
        let speeds = seconds.iter().map(|seconds| bytes as f64 / 1e6 / seconds);
        Ok(Outcome::ratio(
            headed(&contenders, speeds),
            "MB/s",
            least(&seconds[1..]) / seconds[0],
        ))
    }

    /// Peak heap for each contender, scored by the peak of `ours` over the lowest other.
    pub fn compare_peaks<'a>(
        &self,
        ours: Contender<'a>,
        others: Vec<Contender<'a>>,
    ) -> Result<Outcome> {
        let mut contenders = others;
        contenders.insert(0, ours);
        let peaks = peak_kibibytes(&mut contenders)?;
        let ratio = peaks[0] / least(&peaks[1..]);
        Ok(Outcome::ratio(headed(&contenders, peaks), "KiB", ratio))
    }

    /// Time and peak heap for one piece of work at two sizes, each scored by the larger over the smaller.
    pub fn growth<'a>(&self, small: Contender<'a>, large: Contender<'a>) -> Result<[Outcome; 2]> {
        // The larger goes first, since that is the one to profile.
        let mut contenders = [large, small];
        let mut peaks = peak_kibibytes(&mut contenders)?;
        let mut seconds = self.seconds_each(&mut contenders)?;
        contenders.reverse();
        peaks.reverse();
        seconds.reverse();
        // A few bytes against none is not growth.
        let memory_ratio = peaks[1].max(1.0) / peaks[0].max(1.0);
        let milliseconds = seconds.iter().map(|seconds| seconds * 1e3);
        Ok([
            Outcome::ratio(
                headed(&contenders, milliseconds),
                "ms",
                seconds[1] / seconds[0],
            )
            .named("time"),
            Outcome::ratio(headed(&contenders, peaks), "KiB", memory_ratio).named("heap"),
        ])
    }

    /// The time that each contender's work takes, from rounds in which they all take a turn.
    pub fn seconds_each(&self, contenders: &mut [Contender<'_>]) -> Result<Vec<f64>> {
        if let Some(looping) = &self.looping {
            self.loop_and_exit(looping, contenders)?;
        }
        let start = Instant::now();
        let mut latest = vec![f64::INFINITY; contenders.len()];
        let mut order: Vec<usize> = (0..contenders.len()).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut rounds = Vec::new();
        while rounds.len() < MIN_ROUNDS || start.elapsed() < self.duration {
            random.shuffle(&mut order);
            for &index in &order {
                // malloc puts off some of the work of freeing. After an untimed call, each contender pays for
                // its own and not for that of the one before.
                if rounds.is_empty() || latest[index] < LONG_CALL_SECONDS {
                    contenders[index].run(1)?;
                }
                latest[index] = take_turn(&mut contenders[index], latest[index])?.1;
            }
            rounds.push(latest.clone());
        }
        Ok(quiet_medians(rounds))
    }

    /// Exits, so that the row's checks stay out of the profile.
    fn loop_and_exit(&self, looping: &Looping, contenders: &mut [Contender<'_>]) -> Result<()> {
        let names: Vec<_> = contenders.iter().map(|contender| contender.name).collect();
        let side = looping.side.as_deref().unwrap_or(names[0]);
        let index = names.iter().position(|name| *name == side);
        let contender = &mut contenders
            [index.with_context(|| format!("the row's sides are {}", names.join(", ")))?];
        if let Some(calls) = looping.calls {
            contender.run(calls)?;
            println!("{side}: {calls} calls");
            std::process::exit(0)
        }
        let (start, mut calls, mut best) = (Instant::now(), 0, f64::INFINITY);
        while calls == 0 || start.elapsed() < self.duration {
            let turn = take_turn(contender, best)?;
            (calls, best) = (calls + turn.0, best.min(turn.1));
        }
        println!(
            "{}: {calls} calls, {:.3} µs each at best",
            contender.name,
            best * 1e6
        );
        std::process::exit(0)
    }
}

/// Makes as many calls as fill a turn if each takes `expected` seconds. Returns their number, and what each took.
fn take_turn(contender: &mut Contender<'_>, expected: f64) -> Result<(u64, f64)> {
    let calls = (TURN_SECONDS / expected.max(1e-9)) as u64 + 1;
    let start = processor_time();
    contender.run(calls)?;
    Ok((
        calls,
        (processor_time() - start).as_secs_f64() / calls as f64,
    ))
}

/// Each contender's median time in the fastest quarter of the rounds. All are judged by the same rounds: on a shared
/// machine, a contender's own best turn may come from a quiet moment that the others never had.
fn quiet_medians(mut rounds: Vec<Vec<f64>>) -> Vec<f64> {
    let slowness = |round: &[f64]| round.iter().product::<f64>();
    rounds.sort_by(|a, b| slowness(a).total_cmp(&slowness(b)));
    rounds.truncate((rounds.len() / 4).max(3));
    let median = |contender: usize| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[contender]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    (0..rounds[0].len()).map(median).collect()
}

/// Measures each contender's first call, so that buffers which it keeps for later calls are counted.
fn peak_kibibytes(contenders: &mut [Contender<'_>]) -> Result<Vec<f64>> {
    let peak = |contender: &mut Contender<'_>| {
        Ok(heap::measure(|| contender.run(1))?.1.peak_bytes as f64 / 1024.0)
    };
    contenders.iter_mut().map(peak).collect()
}

fn headed(
    contenders: &[Contender<'_>],
    figures: impl IntoIterator<Item = f64>,
) -> Vec<(String, f64)> {
    contenders
        .iter()
        .map(|contender| contender.name.to_owned())
        .zip(figures)
        .collect()
}

fn least(figures: &[f64]) -> f64 {
    figures.iter().copied().fold(f64::INFINITY, f64::min)
}
