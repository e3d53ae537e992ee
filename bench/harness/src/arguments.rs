//! The command line.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub(crate) const USAGE: &str = "\
usage: cargo run --release -p bench -- [OPTION]... [FILTER]...

A filter that is a group's name selects that group; any other selects the rows whose name
contains it. `decode encode twitter` runs two rows. With no filter, every row runs.

  --list            print the selected groups and rows
  --seconds N       time each row for N seconds (default 0.5; 10 with --loop)
  --runs N          run each row N times, and give the median of each result
  --loop            repeat only json-core's side of one row, in this process, for a profiler
  --calls N         as --loop, for exactly N calls
  --side NAME       as --loop, for the contender with that heading
  --report FILE.md  write tables of the results to FILE.md, and a chart to FILE.svg

JSON_TEST_DATA names the folder whose `bench` folder holds the input files.";

#[derive(Debug, Default, PartialEq)]
pub(crate) enum Mode {
    #[default]
    Run,
    Help,
    List,
    Loop,
    /// Runs one row for the parent process, and prints its outcomes as JSON.
    Child {
        group: String,
        row: String,
    },
}

/// What [`Mode::Loop`] repeats, and how often.
#[derive(Clone, Debug, Default)]
pub(crate) struct Looping {
    /// A contender's heading. Without one, the first contender runs.
    pub side: Option<String>,
    /// Without a count, the loop runs for the duration.
    pub calls: Option<u64>,
}

#[derive(Debug, Default)]
pub(crate) struct Arguments {
    pub mode: Mode,
    pub filters: Vec<String>,
    pub looping: Looping,
    pub report: Option<PathBuf>,
    duration: Option<Duration>,
    runs: Option<NonZero<usize>>,
}

impl Arguments {
    pub fn parse(mut words: impl Iterator<Item = String>) -> Result<Self> {
        let mut parsed = Self::default();
        while let Some(word) = words.next() {
            let mut value = || {
                words
                    .next()
                    .with_context(|| format!("{word} needs a value"))
            };
            match word.as_str() {
                "--help" | "-h" => parsed.mode = Mode::Help,
                "--list" => parsed.mode = Mode::List,
                "--loop" => parsed.mode = Mode::Loop,
                "--calls" => {
                    parsed.mode = Mode::Loop;
                    parsed.looping.calls =
                        Some(value()?.parse().context("--calls needs a number")?);
                }
                "--side" => {
                    parsed.mode = Mode::Loop;
                    parsed.looping.side = Some(value()?);
                }
                "--child" => {
                    parsed.mode = Mode::Child {
                        group: value()?,
                        row: value()?,
                    }
                }
                "--report" => parsed.report = Some(value()?.into()),
                "--runs" => {
                    parsed.runs = Some(value()?.parse().context("--runs needs a number above 0")?)
                }
                "--seconds" => {
                    let seconds = value()?.parse().context("--seconds needs a number")?;
                    parsed.duration = Some(Duration::try_from_secs_f64(seconds)?);
                }
                option if option.starts_with('-') => bail!("unknown option {option}\n\n{USAGE}"),
                _ => parsed.filters.push(word),
            }
        }
        Ok(parsed)
    }

    pub fn duration(&self) -> Duration {
        let millis = if self.mode == Mode::Loop { 10_000 } else { 500 };
        self.duration.unwrap_or(Duration::from_millis(millis))
    }

    pub fn runs(&self) -> usize {
        self.runs.map_or(1, NonZero::get)
    }
}
