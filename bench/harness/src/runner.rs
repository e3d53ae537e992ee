//! Running the selected rows.
//!
//! Each row gets a process of its own, in which its contenders take turns. Its figures then do not depend on the
//! heap that earlier rows left behind, and it can choose malloc's settings, which cannot be changed back.

use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::arguments::{Arguments, Looping, Mode, USAGE};
use crate::inputs::{self, MissingData};
use crate::report::{self, Table};
use crate::{Group, Outcome, Row, Session, heap, row};

/// Does what the command line asks. A failed check makes the exit code non-zero; a missed target does not.
pub fn main(groups: Vec<Group>) -> ExitCode {
    match run(groups) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(groups: Vec<Group>) -> Result<()> {
    let arguments = Arguments::parse(std::env::args().skip(1))?;
    let groups = row::select(groups, &arguments.filters)?;
    let mut rows = groups
        .iter()
        .flat_map(|group| group.rows.iter().map(|row| (group.name, row)));
    match &arguments.mode {
        Mode::Run => run_all(&groups, &arguments)?,
        Mode::Help => println!("{USAGE}"),
        Mode::List => {
            for group in &groups {
                let names: Vec<_> = group.rows.iter().map(|row| row.name.as_str()).collect();
                println!("{}: {}", group.name, names.join(" "));
            }
        }
        Mode::Loop => {
            let (Some((_, row)), None) = (rows.next(), rows.next()) else {
                bail!("--loop needs filters that select one row; --list shows what they select");
            };
            run_here(row, arguments.duration(), Some(arguments.looping.clone()))?;
            bail!("{} is not a timed row", row.name);
        }
        Mode::Child { group, row } => {
            let (_, row) = rows
                .find(|found| found.0 == group && found.1.name == *row)
                .context("no such row")?;
            match run_here(row, arguments.duration(), None) {
                Err(error) if error.is::<MissingData>() => {}
                outcomes => println!("{}", serde_json::to_string(&outcomes?)?),
            }
        }
    }
    Ok(())
}

fn run_here(row: &Row, duration: Duration, looping: Option<Looping>) -> Result<Vec<Outcome>> {
    if !row.default_malloc {
        heap::keep_freed_memory();
    }
    let mut session = Session {
        duration,
        looping,
        outcomes: Vec::new(),
    };
    (row.work)(&mut session)?;
    for outcome in &mut session.outcomes {
        outcome.name = if outcome.name.is_empty() {
            row.name.clone()
        } else {
            format!("{}, {}", row.name, outcome.name)
        };
    }
    Ok(session.outcomes)
}

/// Returns `None` if the row needs a file that is not there.
fn run_in_child(group: &Group, row: &Row, duration: Duration) -> Result<Option<Vec<Outcome>>> {
    let output = Command::new(std::env::current_exe()?)
        .args([
            "--child",
            group.name,
            &row.name,
            "--seconds",
            &duration.as_secs_f64().to_string(),
        ])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{}", output.status);
    Ok(if output.stdout.is_empty() {
        None
    } else {
        Some(serde_json::from_slice(&output.stdout)?)
    })
}

/// For each of the row's outcomes, that of the run whose score is in the middle.
fn median_of_runs(group: &Group, row: &Row, arguments: &Arguments) -> Result<Option<Vec<Outcome>>> {
    let runs = (0..arguments.runs()).map(|_| run_in_child(group, row, arguments.duration()));
    let Some(runs) = runs.collect::<Result<Option<Vec<_>>>>()? else {
        return Ok(None);
    };
    let mut runs = Vec::from_iter(runs.into_iter().map(Vec::into_iter));
    let next_median = || {
        let mut outcomes: Vec<_> = runs.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
        outcomes.sort_by(|left, right| left.score.total_cmp(&right.score));
        Some(outcomes.swap_remove(outcomes.len() / 2))
    };
    Ok(Some(std::iter::from_fn(next_median).collect()))
}

fn run_all(groups: &[Group], arguments: &Arguments) -> Result<()> {
    if cfg!(debug_assertions) {
        println!("This is a debug build, so its times mean nothing: use --release.");
    }
    if let Err(missing) = inputs::folder() {
        ensure!(std::env::var_os("CI").is_none(), "{missing}, and CI is set");
        println!("{missing}: records are generated, and rows that need other files are skipped.");
    }
    let (mut tables, mut failures) = (Vec::new(), 0);
    for group in groups {
        println!("\n{}: {}", group.name, group.description);
        let mut outcomes = Vec::new();
        for row in &group.rows {
            match median_of_runs(group, row, arguments) {
                Ok(Some(found)) => {
                    found.iter().for_each(|outcome| println!("  {outcome}"));
                    outcomes.extend(found);
                }
                Ok(None) => println!("  {:<34} skipped", row.name),
                Err(error) => {
                    println!("  {:<34} FAILED ({error})", row.name);
                    failures += 1;
                }
            }
        }
        if !outcomes.is_empty() {
            tables.push(Table { group, outcomes });
        }
    }
    let verdicts: Vec<bool> = tables
        .iter()
        .flat_map(|table| &table.outcomes)
        .filter_map(Outcome::is_met)
        .collect();
    println!(
        "\n{} of {} targets met",
        verdicts.iter().filter(|&&met| met).count(),
        verdicts.len()
    );
    ensure!(failures == 0, "{failures} of the rows failed");
    match &arguments.report {
        Some(path) => {
            report::write(path, &tables).with_context(|| format!("cannot write {}", path.display()))
        }
        None => Ok(()),
    }
}
